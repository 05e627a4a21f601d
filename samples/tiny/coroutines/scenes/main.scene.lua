local entities = {
  { name = "Camera", components = {
    transform = { position = { 0, 6.5, 13 }, rotation = { -22, 0, 0 } }, camera = { fov = 27 } } },
  { name = "Sun", components = {
    transform = { rotation = { -50, -40, 0 } }, light = { type = "directional" } } },
  { name = "Table", components = {
    transform = { scale = { 400, 1, 400 } },
    mesh = { model = "builtin:plane", color = "#f4e2c4" } } },
  { name = "Hanoi", components = { hanoi = {}, ui_text = {},
    ui_element = { anchor = "bottom", offset = { 0, -24 }, style = "hud" } } },
}

for peg = -1, 1 do
  table.insert(entities, { name = "Peg", components = {
    transform = { position = { 3.2 * peg, 1.35, 0 }, scale = { 0.25, 2.7, 0.25 } },
    mesh = { model = "builtin:cylinder", color = "#8a6248" } } })
end

for i, color in ipairs({ "#9a72d0", "#4f86d6", "#3fb8a5", "#ffc838", "#ef5350" }) do
  local width = 3.2 - 0.44 * i
  table.insert(entities, { name = "Disc " .. i, groups = { "discs" }, components = {
    transform = { position = { -3.2, 0.4 * i - 0.2, 0 }, scale = { width, 0.38, width } },
    mesh = { model = "builtin:cylinder", color = color } } })
end

return { format = 1, entities = entities }
