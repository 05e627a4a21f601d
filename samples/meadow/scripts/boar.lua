local effects = require("shared.effects")

---Grazes until the hero comes into its range, then paws the ground and charges. Its whole life is
---one coroutine, which reads from top to bottom.
---@class Boar: reed.Component
---@field range number
---@field stamina number
---@field private home reed.Vec3
---@field private hero reed.Entity
---@field private animator reed.Animator
---@field private life reed.Task
local Boar = reed.component("boar", {
  range = reed.field.number(8, { min = 0, doc = "The metres around its home that it guards." }),
  stamina = reed.field.number(3.5, { min = 0, doc = "The seconds that a charge can last." }),
})

local REACH <const> = 1.15
local HEIGHT <const> = 0.6
local STROLL_RADIUS <const> = 2.5
local CHASE_SLACK <const> = 1.3

function Boar:start()
  self.home = self.entity.transform.world_position
  self.hero = reed.find_tagged("hero")
  self.animator = self.entity:child("Body").animator
  self.life = self:start_coroutine(self.live, self)
end

function Boar:late_update()
  self.animator:set_number("speed", self.entity.character.velocity:length())
end

---@private
function Boar:live()
  local heading = 0
  while true do
    heading = heading + 130
    local spot = self.home + reed.quat(0, heading, 0) * reed.vec3(0, 0, STROLL_RADIUS)
    self:graze(spot)

    if self:sees_hero() then
      self:warn()
      self:charge()
      reed.wait(1.5)
    end
  end
end

---Strolls to a spot and eats there for a while, unless the hero turns up.
---@private
---@param spot reed.Vec3
function Boar:graze(spot)
  local until_time = reed.time.elapsed + 7
  repeat
    local way = self:way_to(spot)
    if way:length() > 0.5 then
      self.entity.character:move(way)
    end
    reed.wait_ticks()
  until self:sees_hero() or reed.time.elapsed > until_time
end

---@private
function Boar:warn()
  local alarm = self.entity:child("Alarm")
  alarm:set_active(true)
  self.animator:play("paw")
  reed.audio.play("assets/sounds/snort.ogg", { follow = self.entity, min_distance = 8 })

  local until_time = reed.time.elapsed + 0.8
  repeat
    -- So short a step only turns it.
    self.entity.character:move(self:way_to(self.hero.transform.world_position) * 0.001)
    reed.wait_ticks()
  until reed.time.elapsed > until_time

  alarm:set_active(false)
  self.animator:play("graze")
end

---It runs the way that it faces and turns slowly, so a nimble player can dodge it.
---@private
function Boar:charge()
  local character, transform = self.entity.character, self.entity.transform
  local tired = reed.time.elapsed + self.stamina
  character.sprinting = true

  while self:sees_hero(CHASE_SLACK) and self:has_ground_ahead() and reed.time.elapsed < tired do
    local target = self.hero.transform.world_position
    local way = self:way_to(target)
    if way:length() < REACH and target.y < transform.world_position.y + HEIGHT then
      self.hero:send("hit", way:normalized())
      break
    end

    character:move(transform.forward:lerp(way:normalized(), 0.6):normalized())
    reed.wait_ticks()
  end
  character.sprinting = false
end

---A hero who lands on its back bounces off, and leaves it dizzy.
---@param other reed.Entity
function Boar:on_stomped(other)
  local velocity = other.character.velocity
  other.character.velocity = reed.vec3(velocity.x, 8, velocity.z)
  effects.spawn("bonk", self.entity.transform:to_world(0, 1.1, -0.4))

  self.life:cancel()
  self.entity.character.sprinting = false
  self.entity:child("Alarm"):set_active(false)
  self.life = self:start_coroutine(function()
    self.animator:play("dizzy")
    reed.wait(4)
    self.animator:play("graze")
    self:live()
  end)
end

---@param name string
function Boar:on_animation_event(name)
  if name == "gallop" then
    self.entity:child("Dust").particle_emitter:emit(4)
    local hoofbeat = { follow = self.entity, min_distance = 5, pitch = 0.8 }
    reed.audio.play("assets/sounds/land.ogg", hoofbeat)
  end
end

---@private
---@param slack? number Multiplies its range.
---@return boolean
function Boar:sees_hero(slack)
  local distance = self.home:distance(self.hero.transform.world_position)
  return self.hero.character.player and distance < self.range * (slack or 1)
end

---The water lies at height zero, and a boar will not run into it.
---@private
---@return boolean
function Boar:has_ground_ahead()
  local above = self.entity.transform:to_world(0, 3, -1.5)
  return reed.physics.raycast(above, { 0, -1, 0 }, above.y, { layers = "default" }) ~= nil
end

---The level way from here to a place.
---@private
---@param place reed.Vec3
---@return reed.Vec3
function Boar:way_to(place)
  return (place - self.entity.transform.world_position) * reed.vec3(1, 0, 1)
end

---A trigger on a boar's back.
---@class BoarBack: reed.Component
local BoarBack = reed.component("boar_back")

---@param other reed.Entity
function BoarBack:on_trigger_stay(other)
  local boar = self.entity.parent
  local is_above = other.transform.world_position.y > boar.transform.world_position.y + HEIGHT
  if is_above and other.character.velocity.y < 0 then
    boar:send("stomped", other)
  end
end
