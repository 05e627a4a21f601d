-- A pickup's trigger is on the layer "for_hero", which reed.json lets nothing else touch.
local effects = require("shared.effects")

---One of the lights that the beacon needs.
---@class Spark: reed.Component
local Spark = reed.component("spark")

---The chime climbs a pentatonic scale, in semitones, as more are found.
local SCALE <const> = { -5, -3, 0, 2, 4, 7, 9, 12 }

function Spark:on_trigger_enter()
  reed.broadcast("spark_found")
  effects.spawn("sparkle", self.entity.transform.world_position)

  local step = math.min(reed.find_tagged("level").level.sparks, #SCALE)
  reed.audio.play("assets/sounds/spark.ogg", { pitch = 2 ^ ((SCALE[step] - 5) / 12) })
  self.entity:destroy()
end

---Gives back a heart, and waits for a hero who needs one.
---@class Heart: reed.Component
local Heart = reed.component("heart")

---@param other reed.Entity
function Heart:on_trigger_enter(other)
  local hero = other.hero
  if hero.hearts < hero.most_hearts then
    hero.hearts = hero.hearts + 1
    local burst = effects.spawn("sparkle", self.entity.transform.world_position)
    burst.particle_emitter.color = reed.color("#ff6a88")
    reed.audio.play("assets/sounds/heal.ogg")
    self.entity:destroy()
  end
end
