test.case("an orbit turns at its own speed", function()
  local orbit = test.find("Inner orbit").transform
  local before = orbit.rotation
  reed.wait_ticks(60)
  test.near(orbit.rotation, reed.quat(0, 75, 0) * before, 0.1)
end)
