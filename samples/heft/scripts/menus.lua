local progress = require("shared.progress")

---What all menus share. Each is a scene that is pushed over the ruin.
---@class Menu: reed.Component
local Menu = reed.component("menu")

---What each button does, by its name.
---@type table<string, fun()>
local BUTTONS <const> = {
  ["New game"] = function() progress.start({ chamber = 1, seconds = 0, throws = 0 }) end,
  ["Continue"] = function() progress.start(progress.read()) end,
  ["Leave to title"] = progress.start,
  ["Options"] = function() reed.scene.push("scenes/options.scene.json") end,
  ["Resume"] = reed.scene.pop,
  ["Back"] = reed.scene.pop,
  ["Quit"] = reed.quit,
}

function Menu:start()
  reed.input.capture_mouse(false)
end

---@param control reed.Entity
function Menu:on_child_click(control)
  reed.audio.play("assets/sounds/click.ogg")
  local action = BUTTONS[control.name]
  if action then
    action()
  end
end

---@class Title: reed.Component
local Title = reed.component("title")

function Title:start()
  local has_save = progress.read() ~= nil
  self.entity:child("Continue"):set_active(has_save)
  reed.ui.focus(self.entity:child(has_save and "Continue" or "New game"))
end

---@class Pause: reed.Component
local Pause = reed.component("pause")

function Pause:update()
  if reed.input.pressed("back") or reed.input.pressed("pause") then
    reed.scene.pop()
  end
end

---@class Ending: reed.Component
local Ending = reed.component("ending")

function Ending:start()
  local result = reed.scene.arguments
  local seconds = math.floor(result.seconds)
  self.entity:child("Result").ui_text.text = ("Time %d:%02d  ·  Throws %d"):format(seconds // 60, seconds % 60, result.throws)
end
