-- An island of blocks. The sea has no collider, so rays pass through it.
local LAYERS = { "#f1d9a0", "#8cc269", "#62a85c", "#dfe6ea" }

local entities = {
  { name = "Camera", components = {
    transform = { position = { 16, 18, 24 }, rotation = { -32, 34, 0 } },
    camera = { projection = "orthographic", size = 11 }, builder = {} } },
  { name = "Sun", components = {
    transform = { rotation = { -55, -15, 0 } }, light = { type = "directional" } } },
  { name = "Sea", components = {
    transform = { scale = { 200, 1, 200 } },
    mesh = { model = "builtin:plane", color = "#4aa8c9" } } },
  { name = "Hint", components = { ui_text = { text = "Left click builds, right click digs" },
    ui_element = { anchor = "bottom", offset = { 0, -24 }, style = "hud" } } },
}

for x = -7, 7 do
  for z = -7, 7 do
    local shore = 6.6 - reed.vec2(x, z):length()
    local hill = 3.9 - 0.7 * reed.vec2(x, z):distance({ -2, -1 })
    for y = 0, shore > 0 and math.floor(math.max(hill, 0)) or -1 do
      local shade = reed.color(LAYERS[y + 1]) * (0.88 + 0.12 * math.random())
      table.insert(entities, { name = "Land", components = {
        transform = { position = { x, y, z } },
        mesh = { model = "builtin:cube", color = shade }, collider = {} } })
    end
  end
end

return { format = 1, entities = entities }
