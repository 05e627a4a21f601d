test.case("the ripples' source is a quarter round after three seconds", function()
  reed.wait(3)
  test.near(test.find("Sheet").appearance:get("source"), reed.vec3(0, 0, -1), 0.03)
end)
