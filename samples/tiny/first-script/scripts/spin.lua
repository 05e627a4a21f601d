---Turns its entity about the vertical. The entity's children go round with it.
---@class Spin: reed.Component
---@field speed number Degrees a second. A scene may give each entity its own.
local Spin = reed.component("spin", { speed = 30 })

---Called in every tick, with the seconds that the tick lasts.
---@param dt number
function Spin:update(dt)
  self.entity.transform:rotate(0, self.speed * dt, 0)
end
