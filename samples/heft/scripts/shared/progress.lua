---The saved game, which is the furthest chamber and what it took to get there.
local progress = {}

local SLOT <const> = "progress"
local LEVEL <const> = "scenes/ruin.scene.json"

---@class Progress
---@field chamber integer
---@field seconds number
---@field throws integer

---@return Progress?
function progress.read()
  return (reed.save.read(SLOT))
end

---@param state Progress
function progress.write(state)
  reed.save.write(SLOT, state, 1)
end

function progress.forget()
  reed.save.delete(SLOT)
end

---Leaves the menu on top and loads the ruin afresh. With no `state`, the title comes up over it.
---@param state? Progress
function progress.start(state)
  reed.scene.pop()
  reed.scene.change(LEVEL, state)
end

return progress
