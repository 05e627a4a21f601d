---Moves its entity there and back. With a kinematic body, it carries what stands on it.
---@class Shuttle: reed.Component
---@field travel reed.Vec3 From where it starts to where it turns back.
---@field period number Seconds for the round trip.
---@field private home reed.Vec3
---@field private seconds number
local Shuttle = reed.component("shuttle", {
  travel = reed.vec3(0, 2, 0),
  period = reed.field.number(7, { min = 0.1 }),
})

function Shuttle:start()
  self.home = self.entity.transform.position
  self.seconds = 0
end

---@param dt number
function Shuttle:update(dt)
  self.seconds = self.seconds + dt
  local share = (1 - math.cos(2 * math.pi * self.seconds / self.period)) / 2
  self.entity.transform.position = self.home + self.travel * share
end
