-- `reed test` runs each case in a game of its own.

test.case("the hero walks, and picks up a coin", function()
  local hero = test.find("Hero")
  local start = hero.transform.world_position
  test.press("W", 0.5)
  test.greater(hero.transform.world_position:distance(start), 1)

  hero.transform.world_position = test.find("Jetty coin").transform.world_position
  test.wait_until(function() return hero.collector.found > 0 end)
  test.equal(reed.find("Jetty coin"), nil)
end)
