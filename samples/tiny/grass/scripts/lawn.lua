---Sows its layer of instances, and mows it under the pointer.
---@class Lawn: reed.Component
---@field tufts integer
local Lawn = reed.component("lawn", { tufts = reed.field.integer(12000) })

function Lawn:start()
  -- Turning by the golden angle spreads points evenly, as in a sunflower.
  local tufts = {}
  for i = 1, self.tufts do
    local turn = reed.quat(0, i * 137.508, 0)
    local position = turn * reed.vec3(4.8 * math.sqrt(i / self.tufts), 0, 0)
    local lush = 0.5 + 0.5 * math.sin(position.x * 1.1) * math.cos(position.z * 1.3)
    tufts[i] = {
      position = position,
      rotation = turn,
      scale = reed.vec3(1, 1, 1) * (0.6 + 0.4 * lush + 0.3 * math.random()),
      color = reed.color("#fff0a0"):lerp(reed.color("#a0e8c0"), lush),
    }
  end

  local layer = self.entity.instance_layer
  layer:configure({ model = "plugins/instance_brush/Content/tuft.obj", sway = 0.3 })
  layer:add(tufts)
end

function Lawn:update()
  local ray = reed.camera.current().camera:screen_to_ray(reed.input.mouse_position())
  local hit = reed.physics.raycast(ray.origin, ray.direction, 100)
  if hit and reed.input.mouse_down("left") then
    self.entity.instance_layer:erase(hit.point, 0.6)
  end
end
