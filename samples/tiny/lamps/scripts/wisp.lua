---Circles the middle of the world, and bobs as it goes.
---@class Wisp: reed.Component
---@field angle number Degrees round the circle.
local Wisp = reed.component("wisp", { angle = 0 })

---@param dt number
function Wisp:update(dt)
  self.angle = self.angle + 25 * dt
  local height = 1.5 + 0.4 * math.sin(math.rad(self.angle * 4))
  self.entity.transform.position = reed.quat(0, self.angle, 0) * reed.vec3(2.2, height, 0)
end
