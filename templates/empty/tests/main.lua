-- `reed test` runs each case in a game of its own.

test.case("the start scene has a camera, and runs for a second", function()
  reed.wait(1)
  test.not_equal(reed.camera.current(), nil)
end)
