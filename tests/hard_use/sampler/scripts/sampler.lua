-- Prints what it can see of the other files.
local Sampler = reed.component("sampler", { motto = "" })

local VERSE <const> = [[één
twee]]

function Sampler:start()
  print(self.motto, #VERSE:gsub(" ", ""), reed.tr("coins", { count = 2 }), require("Weather.wind").speed)
  print(reed.time.unscaled_delta)
  if reed.save.exists("slot") then
    print(reed.save.read("slot").bag[1], reed.settings.get("hero"), reed.settings.frame_cap)
  end
end

function Sampler:update()
  local puppet = reed.find("Puppet")
  if puppet and reed.input.pressed("wave") then
    puppet.animator:trigger("wave")
    print(reed.input.text())
  end
end
