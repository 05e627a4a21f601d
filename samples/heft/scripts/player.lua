local progress = require("shared.progress")
local sound = require("shared.sound")

---Lifts and throws stones, and keeps the score. The carrying itself is the C module Grip.
---@class Player: reed.Component
---@field eyes reed.Entity
---@field reach number
---@field throw_speed number
---@field loft number
---@field chamber integer The chamber whose stones the player can call back.
---@field furthest integer
---@field seconds number
---@field throws integer
---@field target reed.Entity? The stone that could be lifted.
---@field private stride number
local Player = reed.component("player", {
  eyes = reed.field.entity(),
  reach = reed.field.number(2.6, { min = 0, doc = "Metres from the eyes to a stone that can be lifted." }),
  throw_speed = reed.field.number(12, { min = 0, doc = "Metres a second." }),
  loft = reed.field.number(20, { doc = "Degrees above the line of sight at which a stone is thrown." }),
  chamber = reed.field.integer(0),
  furthest = reed.field.integer(0),
  seconds = 0,
  throws = reed.field.integer(0),
})

local UNLADEN <const> = { run_speed = 5.5, jump_height = 0.85 }
local LADEN <const> = { run_speed = 4, jump_height = 0.3 }
local STRIDE <const> = 1.9
local SENSITIVITY <const> = 0.12
local WATER_LEVEL <const> = -0.1

function Player:start()
  self.stride = 0
  reed.audio.play_music("assets/sounds/music.ogg", { fade = 3 })

  ---@type Progress?
  local state = reed.scene.arguments
  if not state then
    self.enabled = false -- Under the title, the ruin is only scenery.
    self.entity:child("HUD"):set_active(false)
    reed.scene.push("scenes/title.scene.json")
    return
  end

  self.seconds, self.throws = state.seconds, state.throws
  for _, entity in ipairs(reed.find_all("chamber")) do
    if entity.chamber.number == state.chamber then
      self.entity.transform.world_position = entity.transform.world_position
      self.entity.transform:skip_interpolation()
    end
  end
  self:take_control()
end

function Player:take_control()
  local rig = self.eyes.camera_rig
  rig.sensitivity = SENSITIVITY * reed.settings.get("look_speed", 1)
  rig.invert_y = reed.settings.get("invert_look", false)
  reed.input.capture_mouse(true)
end

Player.on_scene_changed = Player.take_control

---@param chamber Chamber
function Player:on_enter_chamber(chamber)
  self.chamber = chamber.resume
  if chamber.number > self.furthest then
    self.furthest = chamber.number
    progress.write({ chamber = chamber.resume, seconds = self.seconds, throws = self.throws })
    reed.broadcast("announce", chamber.title, chamber.hint)
  end
end

---@return reed.Entity?
function Player:stone_in_reach()
  local eyes = self.eyes.transform
  local hit = reed.physics.raycast(eyes.world_position, eyes.forward, self.reach, { ignore = self.entity })
  if not (hit and hit.entity.stone) then
    -- A near miss counts too.
    hit = reed.physics.sphere_cast(eyes.world_position, 0.2, eyes.forward, self.reach - 0.2, { ignore = self.entity })
  end
  return hit and hit.entity.stone and hit.entity or nil
end

---@return reed.Vec3
function Player:throw_velocity()
  return self.eyes.transform.world_rotation * reed.quat(self.loft, 0, 0) * reed.vec3(0, 0, -self.throw_speed)
end

function Player:use_hands()
  local grip = self.eyes.grip
  self.target = not grip.held and self:stone_in_reach() or nil

  if grip.held and reed.input.pressed("throw") then
    grip:release(self:throw_velocity())
    self.throws = self.throws + 1
    reed.audio.play("assets/sounds/throw.ogg")
  elseif grip.held and reed.input.pressed("grab") then
    grip:release(reed.vec3())
  elseif self.target and (reed.input.pressed("grab") or reed.input.pressed("throw")) then
    grip.held = self.target
    reed.audio.play("assets/sounds/lift.ogg")
  elseif reed.input.pressed("recall") then
    grip:release(reed.vec3())
    reed.broadcast("recall", self.chamber)
    reed.audio.play("assets/sounds/chime.ogg", { pitch = 0.5 })
  end
end

---@param dt number
function Player:walk(dt)
  local character, feet = self.entity.character, self.entity.transform.world_position
  local gait = self.eyes.grip.held and LADEN or UNLADEN
  character.run_speed, character.jump_height = gait.run_speed, gait.jump_height

  self.stride = self.stride + (character.grounded and character.velocity:length() * dt or 0)
  if self.stride > STRIDE then
    self.stride = 0
    sound.at(feet.y < WATER_LEVEL and "assets/sounds/splash.ogg" or "assets/sounds/step.ogg", feet, 0.6)
  end
end

---@param dt number
function Player:update(dt)
  self.seconds = self.seconds + dt
  self:use_hands()
  self:walk(dt)
  if reed.input.pressed("pause") then
    reed.scene.push("scenes/pause.scene.json")
  end
end

function Player:on_bell_rung()
  progress.forget()
  local result = { seconds = self.seconds, throws = self.throws }
  self:after(4, function()
    self.entity:child("HUD"):set_active(false)
    reed.scene.push("scenes/ending.scene.json", result)
  end)
end
