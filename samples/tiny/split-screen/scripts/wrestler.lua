---A ball that one player rolls, with a camera of its own behind it.
---@class Wrestler: reed.Component
---@field view reed.Entity
---@field private home reed.Vec3
local Wrestler = reed.component("wrestler", { view = reed.field.entity() })

function Wrestler:start()
  self.home = self.entity.transform.position
end

function Wrestler:update()
  local entity = self.entity
  local stick = reed.input.vector(entity.id .. "_x", entity.id .. "_y")
  local right = self.view.transform.right
  local ahead = reed.vec3(0, 1, 0):cross(right)
  entity.rigid_body:add_force((right * stick.x + ahead * stick.y) * 12)

  if entity.transform.position.y < -6 then
    entity.rigid_body:teleport(self.home + reed.vec3(0, 2, 0))
    entity.rigid_body.velocity = reed.vec3()
  end
end

---Runs after physics, so the camera is never a tick behind.
function Wrestler:late_update()
  local view = self.view.transform
  view.position = self.entity.transform.position - view.forward * 7 + reed.vec3(0, 0.6, 0)
end
