local pilot = require("tests.helpers.pilot")

---@param name string
---@return reed.Vec3
local function at(name)
  return test.find(name).transform.world_position
end

---@param name string
local function wait_for_door(name)
  test.wait_until(function() return test.find(name).door.openness == 1 end, 3)
end

local function porch()
  pilot.lift("Porch stone")
  pilot.put(at("Porch plate"))
  wait_for_door("Porch door")
  pilot.walk({ 0, -12 }, { 0, -21 })
end

local function cistern()
  pilot.lift("Low stone")
  pilot.walk({ 0, -22.5 })
  pilot.throw(at("High stone") + reed.vec3(0, 0.4, 0))
  pilot.walk({ 2, -26 }, { 2, -30 })
  pilot.lift("High stone")
  pilot.walk({ 3, -31 }, { 5.2, -33.5 })
  pilot.throw(at("Target"))
  test.equal(test.find("High plate").terminal.on, true)
  test.equal(test.find("Cistern door").door.openness, 0, "one plate of two is not enough")

  pilot.walk({ 2, -31 })
  pilot.lift("Low stone")
  pilot.walk({ -2.5, -35 })
  pilot.put(at("Low plate"))
  wait_for_door("Cistern door")
  pilot.walk({ 0, -38 }, { 0, -43 })
end

---@param side number
local function load_tray(side)
  pilot.walk({ side * 1.2, -47 })
  pilot.put(test.find("Seesaw").transform:to_world(side * 1.2, 0, 3.4))
end

local function balance()
  pilot.lift("Near stone")
  pilot.put(at("Vault plate"))
  wait_for_door("Vault door")
  pilot.walk({ 6, -51 })
  pilot.lift("Vault stone")
  pilot.walk({ 5, -50 })
  load_tray(1)
  pilot.lift("Near stone")
  load_tray(-1)
  pilot.walk({ -3.5, -48 })
  pilot.lift("Far stone")
  pilot.walk({ -3, -48 }, { 0, -47.5 }, { 0, -62 })
end

test.case("from the title to the bell", { timeout = 180 }, function()
  reed.wait(0.5)
  test.click("New game")
  reed.wait(0.5)
  porch()
  cistern()
  balance()
  test.equal(reed.save.read("progress").chamber, 3)

  pilot.walk({ 0, -63.5 })
  pilot.throw(at("Bell") - reed.vec3(0, 1.4, 0))
  test.wait_until(function() return reed.scene.path == "scenes/ending.scene.json" end, 5)
  test.contains(test.find("Result").ui_text.text, "Throws 3")
  test.equal(reed.save.exists("progress"), false)
end)
