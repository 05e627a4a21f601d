---Turns its entity about its own Y axis.
---@class Spinner: reed.Component
---@field speed number
local Spinner = reed.component("spinner", {
  speed = reed.field.number(120, { doc = "Degrees a second." }),
})

---@param dt number
function Spinner:update(dt)
  self.entity.transform:rotate(0, self.speed * dt, 0)
end

---Moves its entity there and back for ever. With a kinematic body, it carries what stands on it.
---@class Shuttle: reed.Component
---@field travel reed.Vec3
---@field seconds number
---@field rest number
local Shuttle = reed.component("shuttle", {
  travel = reed.field.vec3({ 0, 1, 0 }, { doc = "From where it starts to where it turns back." }),
  seconds = reed.field.number(1, { min = 0.1, doc = "For one way." }),
  rest = reed.field.number(0, { min = 0, doc = "The seconds that it waits at each end." }),
})

function Shuttle:start()
  local transform = self.entity.transform
  local from, to = transform.position, transform.position + self.travel

  self:start_coroutine(function()
    while true do
      local options = { ease = "in_out_sine", delay = self.rest }
      reed.wait_until(self:tween(transform, { position = to }, self.seconds, options))
      from, to = to, from
    end
  end)
end
