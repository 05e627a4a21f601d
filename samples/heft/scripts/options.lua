---@class Options: reed.Component
local Options = reed.component("options")

local QUALITIES <const> = { "lowest", "low", "medium", "high", "highest" }

---What each control changes, by its name.
---@type table<string, fun(value: any)>
local CHANGES <const> = {
  ["Music"] = function(value) reed.audio.set_player_volume("music", value) end,
  ["Effects"] = function(value) reed.audio.set_player_volume("effects", value) end,
  ["Look speed"] = function(value) reed.settings.set("look_speed", value) end,
  ["Quality"] = function(value) reed.settings.quality = QUALITIES[value] end,
  ["Invert look"] = function(value) reed.settings.set("invert_look", value) end,
  ["Full screen"] = function(value) reed.settings.fullscreen = value end,
}

function Options:start()
  local menu = self.entity
  menu:child("Music").ui_slider.value = reed.audio.player_volume("music")
  menu:child("Effects").ui_slider.value = reed.audio.player_volume("effects")
  menu:child("Look speed").ui_slider.value = reed.settings.get("look_speed", 1)
  menu:child("Invert look").ui_toggle.on = reed.settings.get("invert_look", false)
  menu:child("Full screen").ui_toggle.on = reed.settings.fullscreen
  for index, quality in ipairs(QUALITIES) do
    if quality == reed.settings.quality then
      menu:child("Quality").ui_dropdown.selected = index
    end
  end
end

---@param control reed.Entity
---@param value any
function Options:on_child_change(control, value)
  CHANGES[control.name](value)
end

function Options:update()
  if reed.input.pressed("back") then
    reed.scene.pop()
  end
end
