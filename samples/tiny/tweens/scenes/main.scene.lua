local EASES = { "linear", "in_cubic", "out_cubic", "in_out_back", "out_elastic", "out_bounce" }
local COLORS = { "#ef5350", "#ff9040", "#ffc838", "#3fb8a5", "#4f86d6", "#9a72d0" }

local entities = {
  { name = "Camera", components = {
    transform = { position = { -0.4, 12, 10 }, rotation = { -50, 0, 0 } },
    camera = { projection = "orthographic", size = 7.5 } } },
  { name = "Sun", components = {
    transform = { rotation = { -55, -50, 0 } }, light = { type = "directional" } } },
  { name = "Floor", components = {
    transform = { scale = { 60, 1, 60 } },
    mesh = { model = "builtin:plane", color = "#39435c" } } },
}

for i, ease in ipairs(EASES) do
  local z = 1.4 * (i - 3.5)
  table.insert(entities, { name = "Lane", components = {
    transform = { position = { 0, 0, z }, scale = { 7, 0.1, 1.15 } },
    mesh = { model = "builtin:cube", color = "#f4ead8" },
    ui_text = { text = ease, size = 32 }, ui_element = { anchor = "right" },
    ui_follow = { offset = { -3.9, 0, 0 } } } })
  table.insert(entities, { name = ease, components = {
    transform = { position = { -3, 0.45, z + 0.15 }, scale = { 0.8, 0.8, 0.8 } },
    mesh = { model = "builtin:sphere", color = COLORS[i] }, racer = { ease = ease } } })
end

return { format = 1, entities = entities }
