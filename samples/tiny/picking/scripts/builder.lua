---Builds with the block under the pointer. It goes on the camera's entity.
---@class Builder: reed.Component
---@field color reed.Color Of new blocks.
local Builder = reed.component("builder", { color = reed.color("#ef6f5e") })

function Builder:update()
  local ray = self.entity.camera:screen_to_ray(reed.input.mouse_position())
  local hit = reed.physics.raycast(ray.origin, ray.direction, 100)
  if not hit then
    return
  end

  -- The normal points out of the face that was hit, and so at the free cell beside it.
  local cell = hit.entity.transform.position + hit.normal
  reed.debug.box(cell, { 1, 1, 1 }, { size = 3 })

  if reed.input.mouse_pressed("left") then
    reed.create({ name = "Block", components = {
      transform = { position = cell },
      mesh = { model = "builtin:cube", color = self.color },
      collider = {},
    } })
  elseif reed.input.mouse_pressed("right") then
    hit.entity:destroy()
  end
end
