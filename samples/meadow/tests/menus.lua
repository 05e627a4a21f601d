local progress = require("shared.progress")

local function wait_for_scene(name)
  test.wait_until(function() return reed.scene.path == ("scenes/%s.scene.json"):format(name) end)
end

test.case("Play starts the first level, and saves", function()
  test.equal(test.find("Continue").active, false)
  test.click("Play")
  wait_for_scene("morning")
  test.equal(progress.load().level, "scenes/morning.scene.json")
end)

test.case("Continue goes to the saved level", function()
  progress.save({ level = "scenes/dusk.scene.json", seconds = 100 })
  test.load("scenes/title.scene.json")
  test.click("Continue")
  wait_for_scene("dusk")
  test.near(test.find("Level").level.seconds, 100, 1)
end)

test.case("a gamepad alone starts the game", function()
  test.press("gamepad a")
  wait_for_scene("morning")
end)

test.case("the options change the language", function()
  test.click("Options")
  test.click("Language")
  test.click("Español")
  test.equal(reed.ui.language, "es")
  test.equal(reed.settings.get("language"), "es")
end)

test.case("Quit ends the game", function()
  test.click("Quit")
  test.equal(test.has_quit(), true)
end)

test.case("pausing stops the clock", { scene = "scenes/morning.scene.json" }, function()
  local level = test.find("Level").level
  test.press("Escape")
  local seconds = level.seconds
  reed.wait(0.5)
  test.equal(level.seconds, seconds)

  test.click("Resume")
  reed.wait(0.5)
  test.near(level.seconds, seconds + 0.5, 0.05)
end)
