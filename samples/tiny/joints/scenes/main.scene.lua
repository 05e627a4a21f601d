-- A wrecking ball, on a chain of hinges that starts out level.
local LINKS, LINK_LENGTH, TOP = 10, 0.5, 7
local BRICKS = { "#ef6f5e", "#f6b44b", "#fff4e0" }

local entities = {
  { name = "Camera", components = {
    transform = { position = { -7, 7, 15 }, rotation = { -13, -27, 0 } }, camera = { fov = 31 } } },
  { name = "Sun", components = {
    transform = { rotation = { -45, -70, 0 } }, light = { type = "directional" } } },
  { name = "Haze", components = { fog = { density = 0.02, start = 25 } } },
  { name = "Floor", components = {
    transform = { position = { 0, -0.5, 0 }, scale = { 900, 1, 900 } }, collider = {},
    mesh = { model = "builtin:cube", color = "#8cc7bd" } } },
  { name = "Beam", components = {
    transform = { position = { 0, TOP, -1.2 }, scale = { 0.4, 0.4, 3.2 } },
    mesh = { model = "builtin:cube", color = "#f6b44b" } } },
  { name = "Mast", components = {
    transform = { position = { 0, TOP / 2, -3 }, scale = { 0.6, TOP + 0.6, 0.6 } }, collider = {},
    mesh = { model = "builtin:cube", color = "#f6b44b" } } },
  { name = "Hint", components = { again = {}, ui_text = { text = "Space starts again" },
    ui_element = { anchor = "bottom", offset = { 0, -24 }, style = "hud" } } },
}

---Adds a body that is hinged, at its right end, to the one before.
---@param index integer
---@param shape string
---@param size number[]
---@param mass number
local function hang(index, shape, size, mass)
  local previous = index > 1 and "link" .. index - 1 or nil -- With none, it holds on to the world.
  table.insert(entities, { id = "link" .. index, components = {
    transform = { position = { (1 - index) * LINK_LENGTH - size[1] / 2, TOP, 0 }, scale = size },
    mesh = { model = "builtin:" .. shape, color = "#566080" },
    collider = { shape = "convex" },
    rigid_body = { mass = mass },
    joint = { type = "hinge", other = previous, anchor = { 0.5, 0, 0 }, axis = { 0, 0, 1 } } } })
end

for i = 1, LINKS do
  hang(i, "cube", i % 2 == 0 and { LINK_LENGTH, 0.24, 0.08 } or { LINK_LENGTH, 0.08, 0.24 }, 10)
end
hang(LINKS + 1, "sphere", { 1.5, 1.5, 1.5 }, 150)

for row = 0, 7 do
  for i = 0, 7 do
    table.insert(entities, { name = "Brick", components = {
      transform = {
        position = { 1.2 + i // 4 * 0.52, 0.25 + row * 0.5, (i % 4 - 1.5) * 0.82 },
        scale = { 0.5, 0.5, 0.8 } },
      mesh = { model = "builtin:cube", color = BRICKS[(row + i) % #BRICKS + 1] },
      collider = {}, rigid_body = { mass = 2 } } })
  end
end

return { format = 1, entities = entities }
