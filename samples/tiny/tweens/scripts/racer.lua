---Goes to the other end of its lane and back, at the pace of one easing curve.
---@class Racer: reed.Component
---@field ease string
local Racer = reed.component("racer", { ease = "linear" })

function Racer:start()
  local transform = self.entity.transform
  local goal = transform.position * reed.vec3(-1, 1, 1)
  self:tween(transform, { position = goal }, 2, {
    ease = self.ease,
    delay = 0.5,
    on_done = function() self:start() end,
  })
end
