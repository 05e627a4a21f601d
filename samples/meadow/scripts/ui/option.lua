local options = require("shared.options")

---Ties a slider, toggle or drop-down to the option that has its entity's name.
---@class OptionControl: reed.Component
local OptionControl = reed.component("option")

function OptionControl:on_enable()
  local entity = self.entity
  local value = options[entity.name].get()
  if entity.ui_slider then
    entity.ui_slider.value = value
  elseif entity.ui_toggle then
    entity.ui_toggle.on = value
  else
    entity.ui_dropdown.selected = value
  end
end

---@param value number|boolean
function OptionControl:on_change(value)
  options[self.entity.name].set(value)
  reed.audio.play("assets/sounds/tick.ogg")
end
