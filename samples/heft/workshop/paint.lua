-- Paints every plant afresh with the instance brush:
--   reed edit --script workshop/paint.lua --headless
local brush = editor.brush

local FLOORS <const> = { "Porch ground", "West bank", "East bank", "Balance ground", "Terrace" }
local TERRACE <const> = 3.85
local UNPAVED <const> = { kind = "map", file = "workshop/growth.png", distance = 160 }
local YAW <const> = { kind = "yaw" }

local plants = editor.find("plants") or editor.create({ id = "plants", name = "Plants" })

---Makes a layer or empties it, and sets the brush up for it.
---@param name string
---@param layer table
---@param settings table
---@return string id
local function begin(name, layer, settings)
  local model = ("assets/models/%s.glb"):format(name)
  local id = brush.add_layer({ name = name, folder = "layers", model = model, parent = plants })
  layer.material = layer.material or "assets/materials/leaf.material.json"
  brush.configure_layer(name, layer)
  brush.clear(name)
  brush.reset()
  brush.configure({ surfaces = "colliders", area_cap = 0, noise_weight = 0.3, noise_size = 2 })
  brush.configure(settings)
  return id --[[@as string]]
end

---@param name string
local function fill_floors(name)
  for _, floor in ipairs(FLOORS) do
    brush.fill(name, floor)
  end
end

---@param amount number
---@param metres number
---@return table
local function patches(amount, metres)
  return { kind = "patches", amount = amount, distance = metres }
end

local mown = {}

mown[1] = begin("grass", { sway = 0.2 }, { fill_density = 16, noise_weight = 0.5, modifiers = {
  UNPAVED, YAW, { kind = "tint", color = "#ffe098", amount = 0.8 } } })
fill_floors("grass")

mown[2] = begin("flowers", { sway = 0.15 }, { fill_density = 2.5, modifiers = { UNPAVED, YAW, patches(0.3, 2.5) } })
fill_floors("flowers")
brush.configure({ seed = 7, color = "#b890ff", fill_density = 2, modifiers = { UNPAVED, YAW, patches(0.2, 3.7) } })
fill_floors("flowers")

-- Ferns follow the feet of the walls.
mown[3] = begin("fern", { sway = 0.08 }, { size = 0.9, density = 2, interval = 0.6, projection = "down",
  normal_height = 0.6, modifiers = { UNPAVED, YAW, { kind = "scale", min = 0.7, max = 1.5 }, { kind = "spacing", distance = 0.8 } } })
for _, room in ipairs({ { 6.2, 0.8, 17.2, 0 }, { 8.2, 19.8, 39.2, 0 }, { 7.2, 41.8, 57.2, 0 }, { 7.2, 59.8, 71.6, TERRACE } }) do
  local x, near, far, y = table.unpack(room)
  for _, side in ipairs({ -1, 1 }) do
    brush.paint("fern", { { side * 3.2, y, -near }, { side * x, y, -near }, { side * x, y, -far }, { side * 3.2, y, -far } })
  end
end

begin("reeds", { sway = 0.12 }, { size = 1, density = 16, projection = "down", normal_height = 0.2, modifiers = { YAW } })
for _, spot in ipairs({ { -3.6, -32.6 }, { -3.7, -31 }, { 3.6, -25.6 }, { 3.5, -32.7 }, { 2.2, -33 } }) do
  brush.paint("reeds", { { spot[1], -0.32, spot[2] } })
end

begin("lily", { shadows = false }, { fill_density = 1.6, modifiers = {
  YAW, patches(0.4, 2), { kind = "spacing", distance = 0.6 }, { kind = "lift", min = 0.25, max = 0.26 } } })
brush.fill("lily", "Pool bed")

-- Ivy climbs in strands, from a point on a wall's foot.
begin("ivy", {}, { size = 0.4, density = 1, interval = 0.55, normal_height = 0.5, ray_layers = { "default" }, modifiers = {
  YAW, { kind = "align" }, { kind = "slope", min = 60, max = 120 }, { kind = "lift", min = 0.03, max = 0.1 } } })

---@param foot reed.Vec3
---@param along reed.Vec3 The way that the wall runs.
---@param height number
local function climb(foot, along, height)
  for _ = 1, 3 do
    local lean, top = (math.random() - 0.5) * 4, height * (0.6 + math.random() * 0.4)
    brush.paint("ivy", { foot + reed.vec3(0, 0.4, 0), foot + along * lean * 0.3 + reed.vec3(0, top / 2, 0), foot + along * lean + reed.vec3(0, top, 0) })
  end
end

local X <const>, Z <const> = reed.vec3(1, 0, 0), reed.vec3(0, 0, 1)
for _, foot in ipairs({ { -3.4, 18 }, { 3.2, 18 }, { 6, 18 }, { -3, 0 }, { 4, 0 }, { -4, 19 }, { 6, 19 }, { -7, 40 }, { -3, 40 }, { 2.8, 40 }, { 8.2, 40 }, { 4, 41 }, { -5, 41 } }) do
  climb(reed.vec3(foot[1], 0, -foot[2]), X, 4.6)
end
for _, foot in ipairs({ { -7, 2 }, { -7, 9 }, { 7, 9 }, { 7, 16 }, { -9, 26.5 }, { -9, 32.5 }, { 9, 26.5 }, { 9, 34 }, { -8, 48.5 }, { -8, 56 }, { 8, 43 }, { 8, 47.5 }, { 8, 55 } }) do
  climb(reed.vec3(foot[1], 0, -foot[2]), Z, 4)
end
for _, x in ipairs({ -6.5, -3, 2.6, 5.5 }) do
  climb(reed.vec3(x, 0, -58), X, 4.4)
end
for _, foot in ipairs({ { -4.8, 0, -9.56 }, { 4.8, 0, -4.56 }, { -6.6, 0, -22.56 }, { 6.6, 0, -27.56 }, { -2.5, TERRACE, -67.4 }, { 2.5, TERRACE, -67.4 } }) do
  climb(reed.vec3(table.unpack(foot)), X * 0.1, 4.4)
end

-- Trees crowd the walls, and thin out into the distance. Fewer stand towards the sun.
begin("tree", { sway = 0.015, material = "assets/materials/tree.material.json" }, {
  size = 25, density = 14, interval = 0.5, projection = "down", noise_size = 20, object_size = 1.15, modifiers = {
    { kind = "lua", file = "workshop/outside.lua" }, YAW, { kind = "scale" },
    { kind = "tint", color = "#ffd070", amount = 0.7 }, { kind = "spacing", distance = 7 } } })
for _, x in ipairs({ -24, -36, 24, 20, -60, -85, 60 }) do
  brush.paint("tree", { { x, -0.5, 20 }, { x, -0.5, -170 } })
end

for _, id in ipairs(mown) do
  editor.set(id, "entity", "groups", { "mown" })
end
for _, name in ipairs(brush.layers()) do
  print(name, brush.count(name))
end
editor.save()
