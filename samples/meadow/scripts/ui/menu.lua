local progress = require("shared.progress")

---Serves every menu. A button does what ACTIONS lists under the button's name.
---@class Menu: reed.Component
---@field main reed.Entity
---@field options reed.Entity?
---@field resumes boolean
local Menu = reed.component("menu", {
  main = reed.field.entity({ doc = "The panel that shows first." }),
  options = reed.field.entity({ doc = "The panel that the button Options shows in its place." }),
  resumes = reed.field.boolean(false, { doc = "Whether backing out goes on with the game." }),
})

local FIRST_LEVEL <const> = "scenes/morning.scene.json"

---@type table<string, fun(menu: Menu)>
local ACTIONS <const> = {
  Play = function(menu)
    menu:set_out({ level = FIRST_LEVEL, seconds = 0 })
  end,
  Continue = function(menu)
    menu:set_out(progress.load())
  end,
  Options = function(menu)
    menu:show_options(true)
  end,
  Back = function(menu)
    menu:show_options(false)
  end,
  Resume = function()
    reed.scene.pop()
  end,
  -- These menus lie on top of a level, so they go first, and then the level is replaced.
  Retry = function()
    local journey = reed.scene.arguments
    reed.scene.pop()
    progress.travel(journey)
  end,
  Leave = function()
    reed.scene.pop()
    reed.scene.change("scenes/title.scene.json")
  end,
  Home = function()
    reed.scene.change("scenes/title.scene.json")
  end,
  Quit = function()
    reed.quit()
  end,
}

function Menu:update()
  local backs_out = reed.input.pressed("back") or reed.input.pressed("pause")
  if backs_out and self.options and self.options.active then
    self:show_options(false)
  elseif backs_out and self.resumes then
    reed.scene.pop()
  end
end

---@param child reed.Entity
function Menu:on_child_click(child)
  reed.audio.play("assets/sounds/click.ogg")
  local action = ACTIONS[child.name]
  if action then
    action(self)
  end
end

function Menu:on_child_focus()
  reed.audio.play("assets/sounds/tick.ogg")
end

---@param shown boolean
function Menu:show_options(shown)
  self.main:set_active(not shown)
  self.options:set_active(shown)
  reed.ui.focus(shown and self.options:child("Master") or self.main:child("Options"))
end

---@param journey Journey
function Menu:set_out(journey)
  self.main:set_active(false)
  self:start_coroutine(function()
    reed.wait_until(self.entity:child("Curtain").curtain:close())
    progress.travel(journey)
  end)
end

---Offers Continue only when there is a saved game.
---@class Title: reed.Component
---@field music string
local Title = reed.component("title", { music = reed.field.asset("sound") })

function Title:start()
  local has_save = progress.load() ~= nil
  local first = self.entity:child(has_save and "Continue" or "Play")
  self.entity:child("Continue"):set_active(has_save)
  first.ui_element.style = "primary"
  reed.ui.focus(first)
  reed.audio.play_music(self.music)
end
