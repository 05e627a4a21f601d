---Ends the game when a stone strikes it.
---@class Bell: reed.Component
---@field rung boolean
local Bell = reed.component("bell", { rung = false })

local LEAST_SPEED <const> = 1.5

---@param other reed.Entity
---@param contact reed.Contact
function Bell:on_collision_enter(other, contact)
  if not other.stone or contact.speed < LEAST_SPEED then
    return
  end

  reed.audio.play("assets/sounds/bell.ogg", { follow = self.entity, min_distance = 15 })
  if not self.rung then
    self.rung = true
    self.entity.appearance:set("power", 1)
    self.entity:child("Sparks").particle_emitter:play()
    reed.broadcast("bell_rung")
  end
end
