---Moves the effect's edge to wherever the player drags.
---@class Wipe: reed.Component
local Wipe = reed.component("wipe")

function Wipe:update()
  if reed.input.mouse_down("left") then
    self.entity.appearance:set("wipe", reed.input.mouse_position().x / reed.window.size().x)
  end
end
