test.case("a key sounds a bar that the tune has not reached", function()
  local bar = test.find("Bar 7").audio_emitter
  test.press("7")
  test.wait_until(function() return bar.playing end, 1.5)
end)
