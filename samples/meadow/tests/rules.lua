local MORNING <const> = { scene = "scenes/morning.scene.json" }

local function teleport_to(entity)
  test.find("Hero").transform.world_position = entity.transform.world_position
  reed.wait_ticks(3)
end

test.case("Pip jumps, and lands in the same place", MORNING, function()
  local hero = test.find("Hero")
  test.wait_until(function() return hero.character.grounded end)
  local ground = hero.transform.world_position

  test.act("jump", 0.25)
  test.greater(hero.transform.world_position.y, ground.y + 0.5)
  test.wait_until(function() return hero.character.grounded end)
  test.near(hero.transform.world_position, ground, 0.05)
end)

test.case("the beacon waits for every spark, and then leads to dusk", MORNING, function()
  local level, beacon = test.find("Level").level, test.find("Beacon")
  teleport_to(beacon)
  test.equal(beacon.beacon.lit, false)

  for _, spark in ipairs(reed.find_all("spark")) do
    teleport_to(spark)
  end
  test.equal(level.sparks, level.total)

  teleport_to(beacon)
  test.equal(level.outcome, "won")
  test.wait_until(function() return reed.scene.path == "scenes/dusk.scene.json" end)
end)

test.case("losing the last heart offers another try", MORNING, function()
  local hero = test.find("Hero")
  hero.hero.hearts = 1
  hero:send("soaked")
  test.equal(test.find("Level").level.outcome, "lost")

  test.wait_until(function() return reed.find("Retry") end)
  test.click("Retry")
  reed.wait_ticks(1)
  test.equal(test.find("Hero").hero.hearts, 3)
end)
