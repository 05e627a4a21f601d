---What the player can choose, by the name of its control in the options menu. Every `set` keeps
---the choice for later runs.

---@class Option
---@field get fun(): any
---@field set fun(value: any)

---@param bus string
---@return Option
local function volume(bus)
  return {
    get = function() return reed.audio.player_volume(bus) end,
    set = function(value) reed.audio.set_player_volume(bus, value) end,
  }
end

---@param name string
---@param default any
---@return Option
local function setting(name, default)
  return {
    get = function() return reed.settings.get(name, default) end,
    set = function(value) reed.settings.set(name, value) end,
  }
end

---In the order of the drop-down's options.
local LANGUAGES <const> = { "en", "es" }

---In the order of the slider's steps.
local QUALITIES <const> = { "lowest", "low", "medium", "high", "highest" }

-- Scripts load before the first scene, so the title already has the player's language.
reed.ui.language = reed.settings.get("language", "en")

---@type table<string, Option>
return {
  Master = volume("master"),
  Music = volume("music"),
  Effects = volume("effects"),
  Sensitivity = setting("sensitivity", 1.0),
  Invert = setting("invert", false),
  Fullscreen = {
    get = function() return reed.settings.fullscreen end,
    set = function(value) reed.settings.fullscreen = value end,
  },
  Quality = {
    get = function()
      for step, name in ipairs(QUALITIES) do
        if name == reed.settings.quality then
          return step
        end
      end
    end,
    set = function(step)
      reed.settings.quality = QUALITIES[math.floor(step + 0.5)]
    end,
  },
  Language = {
    get = function() return reed.ui.language == LANGUAGES[2] and 2 or 1 end,
    set = function(index)
      reed.ui.language = LANGUAGES[index]
      reed.settings.set("language", LANGUAGES[index])
    end,
  },
}
