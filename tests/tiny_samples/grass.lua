test.case("a click mows a circle's share of the lawn", function()
  local layer = test.find("Lawn").instance_layer
  test.equal(layer.count, 12000)
  test.input(("mouse move %d %d"):format(reed.window.size().x // 2, reed.window.size().y // 2))
  test.press("mouse left")
  test.near(12000 - layer.count, 12000 * (0.6 / 4.8) ^ 2, 10)
end)
