-- Prints what it can see of the other files.
local Sampler = reed.component("sampler", { motto = "" })

local VERSE <const> = [[één
twee]]

function Sampler:start()
  print(self.motto, #VERSE:gsub(" ", ""), reed.tr("coins", { count = 2 }), require("Weather.wind").speed)
  print(reed.time.unscaled_delta)
end

function Sampler:update()
  local puppet = reed.find("Puppet")
  if puppet and reed.input.pressed("wave") then
    puppet.animator:trigger("wave")
    print(reed.input.text())
  end
end
