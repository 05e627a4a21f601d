local effects = require("shared.effects")

---A crate cannot be pulled, so one that is pushed out of use goes back to where it began.
---@class Crate: reed.Component
---@field range number
---@field private home reed.Vec3
local Crate = reed.component("crate", {
  range = reed.field.number(6.5, { min = 0, doc = "The metres that it may stray." }),
})

local GREATEST_DROP <const> = 0.22

function Crate:start()
  self.home = self.entity.transform.world_position
end

function Crate:update()
  local body, position = self.entity.rigid_body, self.entity.transform.world_position
  self.entity.audio_emitter.volume = math.min(body.velocity:length(), 1)

  if position:distance(self.home) > self.range or position.y < self.home.y - GREATEST_DROP then
    effects.spawn("poof", position)
    effects.spawn("poof", self.home)
    body:teleport(self.home)
    body.velocity = reed.vec3()
    self.entity.transform:skip_interpolation()
  end
end

---Draws the first crate that reaches it into its middle, and keeps it there.
---@class Plate: reed.Component
---@field pressed boolean
local Plate = reed.component("plate", { pressed = false })

---@param crate reed.Entity
function Plate:on_trigger_enter(crate)
  if self.pressed then
    return
  end

  self.pressed = true
  crate.rigid_body.type = "kinematic"
  crate.rigid_body.velocity = reed.vec3()
  local seat = self.entity.transform:to_world(0, crate.collider.size.y / 2, 0)
  self:tween(crate.transform, { world_position = seat }, 0.4, { ease = "out_quad" })
  self:tween(self.entity:child("Rune").mesh, { color = reed.color("#ffe066") }, 0.4)

  self.entity.particle_emitter:play()
  self.entity.audio_emitter:play()
  reed.broadcast("plate_pressed")
end

---Sinks its bars once all of its plates are pressed.
---@class Gate: reed.Component
---@field plates reed.Entity[]
---@field open boolean
local Gate = reed.component("gate", { plates = reed.field.list(reed.field.entity()), open = false })

function Gate:on_plate_pressed()
  for _, entity in ipairs(self.plates) do
    if self.open or not entity.plate.pressed then
      return
    end
  end

  self.open = true
  local bars = self.entity:child("Bars").transform
  self:tween(bars, { position = reed.vec3(0, -4.3, 0) }, 1.7, { ease = "in_out_sine" })
  self.entity.particle_emitter:play()
  self.entity.audio_emitter:play()
  reed.broadcast("hint", "hint.gate_open")
end

---Knocks, and raises dust, when its body strikes something other than a character.
---@class Thud: reed.Component
local Thud = reed.component("thud")

---@param other reed.Entity
---@param contact reed.Contact
function Thud:on_collision_enter(other, contact)
  if contact.speed > 1.5 and not other.character then
    effects.spawn("thud", contact.point)
  end
end
