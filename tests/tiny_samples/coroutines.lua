test.case("the tower reaches the third peg in the fewest moves", function()
  local discs = reed.find_group("discs")
  local hanoi = reed.find_all("hanoi")[1].hanoi
  test.wait_until(function() return hanoi.moves == 2 ^ #discs - 1 end, 50)
  for _, disc in ipairs(discs) do
    test.near(disc.transform.position.x, 3.2, 0.001)
  end
end)
