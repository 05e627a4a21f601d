---A trigger that fills one chamber. Its position is where a saved game starts.
---@class Chamber: reed.Component
---@field number integer
---@field resume integer
---@field title string
---@field hint string
local Chamber = reed.component("chamber", {
  number = reed.field.integer(1, { min = 1 }),
  resume = reed.field.integer(1, { min = 1, doc = "The chamber that has the stones for this one." }),
  title = "",
  hint = "",
})

---@param player reed.Entity
function Chamber:on_trigger_enter(player)
  player:send("enter_chamber", self)
end
