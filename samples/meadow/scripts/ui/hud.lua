---Shows the hero's hearts, the sparks that have been found, the level's name and hints.
---@class Hud: reed.Component
---@field private level Level
---@field private hero Hero
---@field private hearts reed.Entity[]
---@field private count reed.Entity
---@field private hint reed.Entity
---@field private hint_seconds number How much longer the hint stays.
local Hud = reed.component("hud")

local FULL <const> = reed.color("#ffffff")
local EMPTY <const> = reed.color(0.05, 0.05, 0.05, 0.45)
local FADE_SECONDS <const> = 0.25

function Hud:start()
  self.level = reed.find_tagged("level").level
  self.hero = reed.find_tagged("hero").hero
  self.hearts = self.entity:child("Hearts"):children()
  self.count = self.entity:child("Count")
  self.hint = self.entity:child("Hint")

  local banner = self.entity:child("Banner")
  banner.ui_text.key = self.level.title
  self:tween(banner.ui_element, { opacity = 0 }, 1, { delay = 2.5 })
  self:on_hint("hint.goal", { count = self.level.total }, 5)

  local controls = self.entity:child("Controls")
  local keys = reed.input.gamepad_connected() and "controls.gamepad" or "controls.keyboard"
  controls:child("Keys").ui_text.key = keys
  self:tween(controls.ui_element, { opacity = 0 }, 1, { delay = 9 })
end

---@param dt number
function Hud:late_update(dt)
  for index, heart in ipairs(self.hearts) do
    heart.ui_image.color = index <= self.hero.hearts and FULL or EMPTY
  end
  self.count.ui_text.text = ("%d / %d"):format(self.level.sparks, self.level.total)

  self.hint_seconds = self.hint_seconds - dt
  self.hint.ui_element.opacity = math.max(0, math.min(self.hint_seconds / FADE_SECONDS, 1))
end

---@param key string
---@param arguments? table
---@param seconds? number
function Hud:on_hint(key, arguments, seconds)
  self.hint:child("Words").ui_text:translate(key, arguments)
  self.hint_seconds = seconds or 4
end

function Hud:on_spark_found()
  local counter = self.entity:child("Sparks").ui_element
  counter.scale = 1.35
  self:tween(counter, { scale = 1 }, 0.4, { ease = "out_back" })
end
