---Marks where the stone in hand would strike, if it were thrown now.
---@class Aim: reed.Component
---@field player reed.Entity
local Aim = reed.component("aim", { player = reed.field.entity() })

local STEP <const> = 0.1
local STEPS <const> = 30
local RADIUS <const> = 0.25

---@param stone reed.Entity
---@param velocity reed.Vec3
---@return reed.Vec3?
local function impact(stone, velocity)
  local position, gravity = stone.transform.world_position, reed.physics.gravity
  local options = { layers = { "default", "stone" }, ignore = stone }
  for _ = 1, STEPS do
    local shift = (velocity + gravity * STEP / 2) * STEP
    local hit = reed.physics.sphere_cast(position, RADIUS, shift, shift:length(), options)
    if hit then
      return hit.point
    end
    position, velocity = position + shift, velocity + gravity * STEP
  end
  return nil
end

function Aim:late_update()
  ---@type Player
  local player = self.player.player
  local stone = player.eyes.grip.held
  local point = stone and impact(stone, player:throw_velocity())
  self.entity.ui_element.opacity = point and 0.9 or 0
  if point then
    self.entity.transform.world_position = point
  end
end
