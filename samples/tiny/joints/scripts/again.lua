---Starts the scene afresh when Space is pressed.
---@class Again: reed.Component
local Again = reed.component("again")

function Again:update()
  if reed.input.key_pressed("Space") then
    reed.scene.change(reed.scene.path)
  end
end
