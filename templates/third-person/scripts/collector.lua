---Counts the pickups that its entity has found.
---@class Collector: reed.Component
---@field found integer
---@field private total integer
local Collector = reed.component("collector", { found = reed.field.integer(0) })

function Collector:start()
  self.total = #reed.find_all("pickup")
end

function Collector:collect()
  self.found = self.found + 1
  print(("Picked up %d of %d."):format(self.found, self.total))

  if self.found == self.total then
    print("That was the last one. Well done!")
  end
end
