local progress = require("shared.progress")

---The rules of a level: it counts sparks and time, pauses, and ends in a win or a loss.
---@class Level: reed.Component
---@field title string
---@field music string
---@field sparks integer
---@field total integer
---@field seconds number
---@field outcome "playing"|"won"|"lost"
---@field private journey Journey
local Level = reed.component("level", {
  title = reed.field.string("", { doc = "The translation key of the level's name." }),
  music = reed.field.asset("sound"),
  sparks = reed.field.integer(0, { doc = "How many have been found." }),
  total = reed.field.integer(0, { doc = "How many there are. The level counts them itself." }),
  seconds = reed.field.number(0, { doc = "Since the start of the journey." }),
  outcome = reed.field.enum({ "playing", "won", "lost" }),
})

function Level:awake()
  -- There are no arguments when the level is played on its own, as from the editor.
  self.journey = reed.scene.arguments or { level = reed.scene.path, seconds = 0 }
  self.seconds = self.journey.seconds
  self.total = #reed.find_all("spark")
end

function Level:start()
  progress.save(self.journey)
  reed.audio.play_music(self.music, { fade = 2 })
end

---@param dt number
function Level:update(dt)
  if self.outcome ~= "playing" then
    return
  end

  self.seconds = self.seconds + dt
  if reed.input.pressed("pause") then
    reed.scene.push("scenes/pause.scene.json", self.journey)
  end
end

---@return integer
function Level:sparks_missing()
  return self.total - self.sparks
end

function Level:on_spark_found()
  self.sparks = self.sparks + 1
  if self:sparks_missing() == 0 then
    reed.broadcast("hint", "hint.all_found")
  end
end

function Level:on_beacon_lit()
  self.outcome = "won"
  reed.audio.stop_music(0.5)

  self:start_coroutine(function()
    reed.wait(4)
    if reed.scene.next_level then
      reed.wait_until(self.entity:child("Curtain").curtain:close())
      progress.travel({ level = reed.scene.next_level, seconds = self.seconds })
    else
      self:show_ending()
    end
  end)
end

---@param seconds number
---@return string
local function clock(seconds)
  return ("%d:%02d"):format(seconds // 60, seconds // 1 % 60)
end

---This menu is spawned rather than pushed, so that the level goes on behind it.
---@private
function Level:show_ending()
  local best = progress.finish(self.seconds)
  local times = reed.spawn("prefabs/ui/won.prefab.json"):child("Times").ui_text
  times:translate("won.times", { time = clock(self.seconds), best = clock(best) })
  reed.audio.play_music(self.music, { fade = 4 })
  reed.camera.current().camera_rig.capture_mouse = false
end

function Level:on_hero_fainted()
  self.outcome = "lost"
  reed.audio.stop_music(0.5)
  reed.audio.play("assets/sounds/lament.ogg")

  self:after(2, function()
    reed.scene.push("scenes/lost.scene.json", self.journey)
  end)
end
