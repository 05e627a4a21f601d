---@class Flower
---@field position reed.Vec3
---@field color string

local PETALS = { "#ff7088", "#fff4e0", "#b088f0", "#ff9848" }

---Plants a flower at each click, and has them all again in the next run.
---@class Garden: reed.Component
---@field private save { visits: integer, flowers: Flower[] }
local Garden = reed.component("garden")

---@param flower Flower
local function show(flower)
  local root = reed.create({ name = "Flower", components = {
    transform = { position = flower.position } } })

  ---@type fun(color: string, position: reed.Vec3|number[], scale: number[])
  local function blob(color, position, scale)
    reed.create({ parent = root, components = { transform = { position = position, scale = scale },
      mesh = { model = "builtin:sphere", color = color } } })
  end

  blob("#4c9a50", { 0, 0.3, 0 }, { 0.08, 0.9, 0.08 })
  blob("#ffd040", { 0, 0.76, 0 }, { 0.26, 0.18, 0.26 })
  for angle = 60, 360, 60 do
    blob(flower.color, reed.quat(0, angle, 0) * reed.vec3(0.24, 0.72, 0), { 0.28, 0.1, 0.28 })
  end
end

function Garden:start()
  local first = { position = reed.vec3(0, 0.2, 0), color = PETALS[1] }
  self.save = reed.save.read("garden") or { visits = 0, flowers = { first } }
  self.save.visits = self.save.visits + 1
  reed.save.write("garden", self.save)

  self.entity.ui_text.text = ("Visit %d. Click to plant, and come back."):format(self.save.visits)
  for _, flower in ipairs(self.save.flowers) do
    show(flower)
  end
end

function Garden:update()
  local ray = reed.camera.current().camera:screen_to_ray(reed.input.mouse_position())
  local hit = reed.physics.raycast(ray.origin, ray.direction, 100)
  if hit and reed.input.mouse_pressed("left") then
    local flower = { position = hit.point, color = PETALS[math.random(#PETALS)] }
    show(flower)
    table.insert(self.save.flowers, flower)
    reed.save.write("garden", self.save)
  end
end
