---A colour over the whole window, which hides a change of scene. It opens by itself.
---@class Curtain: reed.Component
---@field private fade reed.Task
local Curtain = reed.component("curtain")

local SECONDS <const> = 0.5

function Curtain:start()
  self.entity.ui_element.opacity = 1
  self.fade = self:tween(self.entity.ui_element, { opacity = 0 }, SECONDS)
end

---@return reed.Task
function Curtain:close()
  self.fade:cancel()
  return self:tween(self.entity.ui_element, { opacity = 1 }, SECONDS)
end
