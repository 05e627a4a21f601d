---Vanishes when a collector touches it. Its entity needs a collider that is a trigger.
---@class Pickup: reed.Component
local Pickup = reed.component("pickup")

---@param other reed.Entity
function Pickup:on_trigger_enter(other)
  if other.collector then
    other.collector:collect()
    self.entity:destroy()
  end
end
