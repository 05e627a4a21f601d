test.case("the middle pin follows the wave", function()
  reed.wait(0.5)
  test.near(test.find("Pin 0 0").transform.position.y, 1 + math.cos(3 * reed.time.elapsed), 0.001)
end)
