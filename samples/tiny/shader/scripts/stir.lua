---Leads the shader's parameter `source` round a circle.
---@class Stir: reed.Component
local Stir = reed.component("stir")

function Stir:update()
  local turn = reed.quat(0, 30 * reed.time.elapsed, 0)
  self.entity.appearance:set("source", turn * reed.vec3(1, 0, 0))
end
