---The saved game: the level that the player has reached, and the best time so far.
local progress = {}

local VERSION <const> = 1

---@class Journey
---@field level string The scene of the level that is under way.
---@field seconds number The time that the levels before it took.

---The journey that can be continued, if there is one.
---@return Journey?
function progress.load()
  local journey, version = reed.save.read("journey")
  return version == VERSION and journey or nil
end

---@param journey Journey
function progress.save(journey)
  reed.save.write("journey", journey, VERSION)
end

---Goes to the start of a journey's level.
---@param journey Journey
function progress.travel(journey)
  reed.scene.change(journey.level, journey)
end

---Ends the journey.
---@param seconds number The time that it took.
---@return number best The shortest that any has taken.
function progress.finish(seconds)
  local best = math.min(seconds, reed.save.read("best time") or math.huge)
  reed.save.write("best time", best, VERSION)
  reed.save.delete("journey")
  return best
end

return progress
