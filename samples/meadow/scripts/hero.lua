local effects = require("shared.effects")

---Pip. The engine's `character` does the walking; this animates it, and takes the knocks.
---@class Hero: reed.Component
---@field hearts integer
---@field most_hearts integer
---@field private body reed.Entity
---@field private dry_land reed.Vec3 Where to go back to after a fall into the water.
---@field private rise number The last tick's upward speed.
---@field private is_pushing boolean
---@field private is_safe boolean
---@field private recovery reed.Task?
local Hero = reed.component("hero", {
  hearts = reed.field.integer(3, { min = 0 }),
  most_hearts = reed.field.integer(3, { min = 1 }),
})

local UP <const> = reed.vec3(0, 1, 0)
local DRY_HEIGHT <const> = 0.65
local HARD_LANDING_SPEED <const> = 4
local STUN_SECONDS <const> = 0.5
local BLINKS <const> = 5
local SORE <const> = reed.color("#ff8080")
local WELL <const> = reed.color("#ffffff")

function Hero:start()
  self.body = self.entity:child("Body")
  self.dry_land = self.entity.transform.world_position
  self.rise = 0
  self.is_pushing = false
  self.is_safe = false
end

function Hero:late_update()
  local character = self.entity.character
  local position = self.entity.transform.world_position
  if character.ground and character.ground.tag == "ground" and position.y > DRY_HEIGHT then
    self.dry_land = position
  end

  self:animate(character)
  self.rise = character.velocity.y
  self.is_pushing = false
end

---Tells assets/hero.machine.json what the character is doing. The machine picks the clips.
---@private
---@param character reed.Character
function Hero:animate(character)
  local animator, velocity = self.body.animator, character.velocity
  animator:set_number("speed", reed.vec2(velocity.x, velocity.z):length())
  animator:set_boolean("grounded", character.grounded)
  animator:set_boolean("pushing", self.is_pushing)

  if character.player and velocity.y > 0 and self.rise <= 0 then
    animator:trigger("jump")
    reed.audio.play("assets/sounds/jump.ogg", { pitch = 0.95 + 0.1 * math.random() })
  elseif character.grounded and self.rise < -HARD_LANDING_SPEED then
    self.entity:child("Dust").particle_emitter:emit(9)
    reed.audio.play("assets/sounds/land.ogg")
  end
end

---@param name string
function Hero:on_animation_event(name)
  if name == "step" then
    self.entity:child("Dust").particle_emitter:emit(self.entity.character.sprinting and 3 or 1)
    reed.audio.play("assets/sounds/step.ogg", { pitch = 0.85 + 0.3 * math.random() })
  end
end

---@param other reed.Entity
---@param contact reed.Contact
function Hero:on_collision_stay(other, contact)
  local faces_it = contact.normal:dot(self.entity.transform.forward) < -0.6
  if other.crate and faces_it and reed.input.vector("move_x", "move_y"):length() > 0 then
    self.is_pushing = true
  end
end

---@param away reed.Vec3 The direction of the blow.
function Hero:on_hit(away)
  if not self.is_safe then
    self.entity.character.velocity = away * 7 + UP * 6
    self:lose_heart()
  end
end

function Hero:on_soaked()
  local transform = self.entity.transform
  local place = transform.world_position
  effects.spawn("splash", reed.vec3(place.x, 0, place.z))

  transform.world_position = self.dry_land
  transform:skip_interpolation()
  self.entity.character.velocity = reed.vec3()
  if not self.is_safe then
    self:lose_heart()
  end
end

---Takes the controls away for a moment, and then keeps the hero from harm for a little longer.
---@private
function Hero:lose_heart()
  self.hearts = self.hearts - 1
  reed.audio.play("assets/sounds/hurt.ogg")
  reed.input.rumble(0.7, 0.4, 0.25)
  if self.hearts == 0 then
    self:stop("faint")
    reed.broadcast("hero_fainted")
    return
  end

  self:stop("hurt")
  self.recovery = self:start_coroutine(function()
    reed.wait(STUN_SECONDS)
    self.entity.character.player = true
    for blink = 1, 2 * BLINKS do
      self.body.mesh.color = blink % 2 == 1 and SORE or WELL
      reed.wait(0.12)
    end
    self.is_safe = false
  end)
end

---@private
---@param state string What the animator is to play meanwhile.
function Hero:stop(state)
  self.is_safe = true
  self.entity.character.player = false
  self.body.animator:play(state, { fade = 0.08 })
end

function Hero:on_beacon_lit()
  if self.recovery then
    self.recovery:cancel()
    self.body.mesh.color = WELL
  end
  self:stop("cheer")

  local transform = self.entity.transform
  local camera_yaw = reed.camera.current().transform.rotation:degrees().y
  self:tween(transform, { rotation = reed.quat(0, camera_yaw + 190, 0) }, 0.5)
end
