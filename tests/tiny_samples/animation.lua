test.case("Space fades to the curl, of 0.4 radians a bone", function()
  test.input("key down Space")
  reed.wait(1)
  local animator = test.find("stalk1").animator
  local bend = animator:bone("bone2").rotation:inverse() * animator:bone("bone3").rotation
  test.near(bend, reed.quat(math.deg(-0.4), 0, 0), 2.4)
end)
