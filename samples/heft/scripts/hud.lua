---Names each chamber, and says what the hands can do.
---@class Hud: reed.Component
---@field player reed.Entity
---@field private showing reed.Task?
local Hud = reed.component("hud", { player = reed.field.entity() })

local PROMPTS <const> = {
  keys = { lift = "E  Lift", carry = "E  Put down      Left click  Throw", stuck = "Stuck?  R  calls the stones back" },
  gamepad = { lift = "X  Lift", carry = "X  Put down      RT  Throw", stuck = "Stuck?  Y  calls the stones back" },
}

---@param dt number
function Hud:update(dt)
  ---@type Player
  local player = self.player.player
  local prompts = reed.input.gamepad_connected() and PROMPTS.gamepad or PROMPTS.keys
  local text = player.eyes.grip.held and prompts.carry
    or player.target and prompts.lift
    or player.chamber > 1 and player.seconds % 60 > 54 and prompts.stuck
  if text then
    self.entity:child("Keys").ui_text.text = text
  end

  local prompt = self.entity:child("Prompt").ui_element
  prompt.opacity = math.min(math.max(prompt.opacity + (text and 8 or -8) * dt, 0), 1)
  self.entity:child("Dot").ui_element.scale = player.target and 1.8 or 1
end

---@param title string
---@param hint string
function Hud:on_announce(title, hint)
  self.entity:child("Heading").ui_text.text = title
  self.entity:child("Hint").ui_text.text = hint
  if self.showing then
    self.showing:cancel()
  end

  local banner = self.entity:child("Banner").ui_element
  self.showing = self:start_coroutine(function()
    reed.wait_until(self:tween(banner, { opacity = 1 }, 0.5))
    reed.wait(6)
    self:tween(banner, { opacity = 0 }, 1)
  end)
end
