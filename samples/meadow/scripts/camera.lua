local options = require("shared.options")

---Applies the player's options to the engine's `camera_rig`, and takes over after a win.
---@class GameCamera: reed.Component
---@field private sensitivity number The rig's own, which the option multiplies.
---@field private turn_speed number The same, for a gamepad's stick.
local GameCamera = reed.component("game_camera")

function GameCamera:start()
  self.sensitivity = self.entity.camera_rig.sensitivity
  self.turn_speed = self.entity.camera_rig.turn_speed
  self:on_scene_changed()
end

---This is heard on coming back from the pause menu, where the options may have changed.
function GameCamera:on_scene_changed()
  local rig = self.entity.camera_rig
  rig.sensitivity = self.sensitivity * options.Sensitivity.get()
  rig.turn_speed = self.turn_speed * options.Sensitivity.get()
  rig.invert_y = options.Invert.get()
end

function GameCamera:on_beacon_lit()
  local transform, easing = self.entity.transform, { ease = "in_out_sine" }
  local yaw = transform.rotation:degrees().y
  self:tween(transform, { rotation = reed.quat(-4, yaw + 28, 0) }, 3.5, easing)
  self:tween(self.entity.camera_rig, { distance = 8, height = 2.2 }, 3.5, easing)
end
