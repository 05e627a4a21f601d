local entities = {
  { name = "Comic", components = { appearance = {}, wipe = {}, screen_effect = {
    shader = "assets/comic.wgsl", stage = "light", parameters = { wipe = 0.38 } } } },
  { name = "Camera", components = {
    transform = { position = { 0, 5.5, 10 }, rotation = { -25, 0, 0 } }, camera = { fov = 26 } } },
  { name = "Sun", components = {
    transform = { rotation = { -40, -60, 0 } }, light = { type = "directional" } } },
  { name = "Hint", components = { ui_text = { text = "Drag to compare" },
    ui_element = { anchor = "bottom", offset = { 0, -24 }, style = "hud" } } },
}

---@param shape string
---@param color string
---@param position number[]
---@param scale number[]
local function place(shape, color, position, scale)
  table.insert(entities, { name = shape, components = {
    transform = { position = position, rotation = { 0, 30, 0 }, scale = scale },
    mesh = { model = "builtin:" .. shape, color = color } } })
end

place("plane", "#fff0cf", { 0, 0, 0 }, { 200, 1, 200 })
place("sphere", "#ef5350", { -1, 1.1, 0.5 }, { 2.2, 2.2, 2.2 })
place("cube", "#4fa6e6", { 1.5, 0.8, -0.6 }, { 1.6, 1.6, 1.6 })
place("cone", "#ffc838", { 1.5, 2.2, -0.6 }, { 1.4, 1.2, 1.4 })
place("cylinder", "#3fd8a5", { -3.2, 1, -1 }, { 1.2, 2, 1.2 })
place("sphere", "#b282f0", { 2.7, 0.5, 1.5 }, { 1, 1, 1 })

return { format = 1, entities = entities }
