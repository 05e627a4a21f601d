-- Triggers that the hero walks into.

---The end of a level. It lights for a hero who brings every spark.
---@class Beacon: reed.Component
---@field lit boolean
local Beacon = reed.component("beacon", { lit = false })

function Beacon:on_trigger_enter()
  local level = reed.find_tagged("level").level
  if level:sparks_missing() > 0 then
    reed.broadcast("hint", "hint.missing", { count = level:sparks_missing() })
  elseif level.outcome == "playing" then
    self.lit = true
    self.entity:child("Fire"):set_active(true)
    reed.audio.play("assets/sounds/fanfare.ogg")
    reed.broadcast("beacon_lit")
  end
end

---@class Sign: reed.Component
---@field hint string
local Sign = reed.component("sign", {
  hint = reed.field.string("", { doc = "The translation key of what it says." }),
})

function Sign:on_trigger_stay()
  reed.broadcast("hint", self.hint, nil, 0.5)
end

---@class Water: reed.Component
local Water = reed.component("water")

---@param other reed.Entity
function Water:on_trigger_enter(other)
  other:send("soaked")
end
