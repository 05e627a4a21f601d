---Turns its entity about the vertical.
---@class Spinner: reed.Component
---@field speed number Degrees a second.
local Spinner = reed.component("spinner", { speed = 120.0 })

---@param dt number
function Spinner:update(dt)
  self.entity.transform:rotate(0, self.speed * dt, 0)
end
