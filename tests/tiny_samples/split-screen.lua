test.case("one player's key rolls that player's ball alone", function()
  local red, blue = test.find("red").transform, test.find("blue").transform
  reed.wait(1)
  local red_home, blue_home = red.position, blue.position
  test.press("D", 0.5)
  test.greater(red.position:distance(red_home), 0.3)
  test.near(blue.position, blue_home, 0.01)
end)
