-- Walking, jumping, stairs and the camera need no script: they are `character` and `camera_rig`.
local entities = {
  { id = "hero", name = "Hero", components = {
    transform = { position = { 3, 0, 3.5 } },
    character = { player = true, face_motion = true, jump_grace = 0.1, height = 1.4 } } },
  { name = "Body", parent = "hero", components = {
    transform = { position = { 0, 0.7, 0 }, scale = { 0.7, 0.7, 0.7 } },
    mesh = { model = "builtin:capsule", color = "#ef6f5e" } } },
  { name = "Visor", parent = "hero", components = {
    transform = { position = { 0, 1.05, -0.2 }, scale = { 0.55, 0.25, 0.4 } },
    mesh = { model = "builtin:sphere", color = "#2b3040" } } },
  { name = "Camera", components = {
    transform = { rotation = { -16, 25, 0 } }, camera = { fov = 45 },
    camera_rig = { mode = "third_person", target = "hero", distance = 9, height = 1.3 } } },
  { name = "Sun", components = {
    transform = { rotation = { -45, 75, 0 } }, light = { type = "directional" } } },
  { name = "Haze", components = { fog = { density = 0.015, start = 20 } } },
  { name = "Spring", components = {
    transform = { position = { 6, 0, 0 }, scale = { 1.6, 0.2, 1.6 } }, spring = {},
    mesh = { model = "builtin:cylinder", color = "#ffb838" }, collider = { trigger = true } } },
  { name = "Hint", components = { ui_text = { text = "W, A, S and D walk, Space jumps" },
    ui_element = { anchor = "bottom", offset = { 0, -24 }, style = "hud" } } },
}

---@param name string
---@param shape string
---@param color string|reed.Color
---@param transform table
local function solid(name, shape, color, transform)
  table.insert(entities, { name = name, components = { transform = transform,
    mesh = { model = "builtin:" .. shape, color = color }, collider = { shape = "convex" } } })
end

solid("Lawn", "cube", "#9ccb86", { position = { 0, -0.5, 0 }, scale = { 900, 1, 900 } })
solid("Tower", "cylinder", "#fff4e0", { position = { 0, 2.25, 0 }, scale = { 3.4, 4.5, 3.4 } })

for step = 1, 18 do
  local turn = reed.quat(0, 18 * (step - 1), 0)
  solid("Step", "cube", reed.color("#3fb8a5"):lerp(reed.color("#9a72d0"), step / 18), {
    position = turn * reed.vec3(2.7, 0.25 * step - 0.125, 0),
    rotation = turn,
    scale = { 2.2, 0.25, 1.2 } })
end

return { format = 1, entities = entities }
