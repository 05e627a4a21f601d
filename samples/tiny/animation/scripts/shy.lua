---Curls up while Space is held.
---@class Shy: reed.Component
local Shy = reed.component("shy")

function Shy:update()
  -- Asking for the clip that is playing changes nothing, so this can be called in every tick.
  self.entity.animator:cross_fade(reed.input.key_down("Space") and "curl" or "sway", 0.5)
end
