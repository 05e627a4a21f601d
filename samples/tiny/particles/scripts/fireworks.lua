local COLORS = { "#ff5060", "#ffc050", "#50e0c0", "#6090ff", "#d070ff" }

---Sends up one rocket after another.
---@class Show: reed.Component
---@field fired integer
local Show = reed.component("show", { fired = reed.field.integer(0) })

function Show:start()
  self:every(0.5, function()
    self.fired = self.fired + 1
    local rocket = reed.spawn("prefabs/rocket.prefab.json")
    rocket:child("Stars").particle_emitter.color = COLORS[self.fired % #COLORS + 1]
    rocket.rocket.goal = reed.vec3(self.fired * 13 % 34 - 17, math.random(13, 22), 0)
  end)
end

---Climbs, bursts, and is gone with its last star.
---@class Rocket: reed.Component
---@field goal reed.Vec3
local Rocket = reed.component("rocket", { goal = reed.vec3(0, 20, 0) })

function Rocket:start()
  local entity = self.entity
  self:start_coroutine(function()
    local climb = self:tween(entity.transform, { position = self.goal }, 1.2, { ease = "out_quad" })
    reed.wait_until(climb)
    entity.particle_emitter:stop()

    local stars = entity:child("Stars").particle_emitter
    stars:play()
    reed.wait_until(function() return stars.done end)
    entity:destroy()
  end)
end
