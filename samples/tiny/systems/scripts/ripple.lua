---Only data: the system below gives it behaviour.
---@class Pin: reed.Component
---@field distance number Metres from the middle of the pond.
reed.component("pin", { distance = 0 })

local TROUGH, CREST = reed.color("#27408f"), reed.color("#7ff0d0")

---One call a tick moves every entity that has all three components.
---@class Ripple: reed.System
local Ripple = reed.system("ripple", { all = { "pin", "transform", "mesh" } })

---@param _ number
---@param entities reed.Entity[]
---@param pins Pin[]
---@param transforms reed.Transform[]
---@param meshes reed.Mesh[]
function Ripple:update(_, entities, pins, transforms, meshes)
  local time = reed.time.elapsed
  for i = 1, #entities do
    local height = (1 + math.cos(pins[i].distance * 0.8 - time * 3)) / 2
    local position = transforms[i].position
    transforms[i].position = reed.vec3(position.x, 2 * height, position.z)
    meshes[i].color = TROUGH:lerp(CREST, height * height)
  end
end
