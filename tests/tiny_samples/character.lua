test.case("the spring throws the hero higher than the tower", function()
  local hero = test.find("Hero").transform
  hero.position = test.find("Spring").transform.position
  test.wait_until(function() return hero.position.y > 4.5 end, 2)
end)
