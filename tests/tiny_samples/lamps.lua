test.case("a lamp goes round at 25 degrees a second", function()
  local lamp = test.find("Lamp 1").transform
  local flat = reed.vec3(1, 0, 1)
  local before = lamp.position * flat
  reed.wait_ticks(60)
  test.near(lamp.position * flat, reed.quat(0, 25, 0) * before, 0.01)
end)
