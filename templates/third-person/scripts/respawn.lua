---Puts a character that has fallen off back where it started.
---@class Respawn: reed.Component
---@field below number The height under which it has fallen off.
---@field private home reed.Vec3
local Respawn = reed.component("respawn", { below = -10.0 })

function Respawn:start()
  self.home = self.entity.transform.world_position
end

function Respawn:update()
  local transform = self.entity.transform
  if transform.world_position.y < self.below then
    transform.world_position = self.home
    transform:skip_interpolation()
    self.entity.character.velocity = reed.vec3(0, 0, 0)
  end
end
