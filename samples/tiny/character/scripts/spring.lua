---Launches a character that steps into its trigger.
---@class Spring: reed.Component
---@field speed number Metres a second, upwards.
local Spring = reed.component("spring", { speed = 12 })

---@param other reed.Entity
function Spring:on_trigger_enter(other)
  if other.character then
    other.character.velocity = reed.vec3(0, self.speed, 0)
  end
end
