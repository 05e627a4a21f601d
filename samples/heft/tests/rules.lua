local pilot = require("tests.helpers.pilot")
local progress = require("shared.progress")

---@param chamber integer
local function start_in(chamber)
  progress.start({ chamber = chamber, seconds = 0, throws = 0 })
  reed.wait(0.2)
end

test.case("a door closes when the player steps off its plate", function()
  start_in(1)
  local door = test.find("Porch door").door
  pilot.walk({ 3, -9 })
  test.wait_until(function() return door.openness == 1 end, 2)

  test.input("key down Left Shift")
  pilot.walk({ 0, -16.5 })
  test.input("key down W")
  reed.wait(1)
  test.equal(door.openness, 0)
  test.greater(pilot.feet().z, -18.5, "even a sprint is too slow")
end)

test.case("a stone in hand stays inside the walls, and can be called back", function()
  start_in(1)
  local stone = test.find("Porch stone").transform
  local home = stone.world_position
  pilot.lift("Porch stone")
  pilot.walk({ 0, -5 }, { 0, -0.8 })
  test.less(stone.world_position.z, -0.25)

  test.press("R")
  reed.wait(0.2)
  test.equal(pilot.held(), nil)
  test.near(stone.world_position, home, 0.05)
end)

test.case("one stone does not hold the seesaw down", function()
  start_in(3)
  local seesaw = test.find("Seesaw").transform
  test.find("Near stone").rigid_body:teleport(seesaw:to_world(1.2, 0.5, 3.4))
  test.input("key down W")
  test.wait_until(function() return seesaw.rotation:degrees().x < 10 end, 6)
  reed.wait(1)
  test.less(pilot.feet().y, 1)
end)
