-- Sumo for two: push the other ball off the ring.
local entities = {
  { name = "Sun", components = {
    transform = { rotation = { -50, 70, 0 } }, light = { type = "directional" } } },
  { name = "Sea", components = {
    transform = { position = { 0, -4, 0 }, scale = { 4000, 1, 4000 } },
    mesh = { model = "builtin:plane", color = "#58b8c0" }, fog = { density = 0.01, start = 15 } } },
  { name = "Ring", components = {
    transform = { position = { 0, -2, 0 }, scale = { 9, 4, 9 } }, collider = { shape = "convex" },
    mesh = { model = "builtin:cylinder", color = "#f4e0b8" } } },
  { name = "Middle", components = { transform = { scale = { 2.5, 0.02, 2.5 } },
    mesh = { model = "builtin:cylinder", color = "#f6b44b" } } },
  { name = "Divider", components = { ui_image = { color = "#2b3040" },
    ui_element = { size = { 6, 0 }, relative_size = { 0, 1 } } } },
}

---@param id string
---@param color string
---@param half integer 0 for the left of the window, and 1 for the right.
---@param keys string
local function player(id, color, half, keys)
  local turn = reed.quat(0, 180 * half, 0)
  table.insert(entities, { id = id, components = {
    transform = { position = turn * reed.vec3(0.9 - 0.4 * half, 0.5, 2.5) },
    mesh = { model = "builtin:sphere", color = color }, wrestler = { view = id .. "_view" },
    collider = { shape = "sphere", bounce = 0.6 }, rigid_body = { damping = 0.6 } } })
  table.insert(entities, { id = id .. "_view", components = {
    transform = { rotation = turn * reed.quat(-20, 0, 0) },
    camera = { fov = 50, area_position = { half / 2, 0 }, area_size = { 0.5, 1 } } } })
  table.insert(entities, { name = "Hint", components = { ui_text = { text = keys },
    ui_element = { anchor = "top", relative_offset = { half / 2 - 0.25, 0.04 }, style = "hud" } } })
end

player("red", "#ef5350", 0, "W, A, S and D")
player("blue", "#4f76e6", 1, "The arrows")

return { format = 1, entities = entities }
