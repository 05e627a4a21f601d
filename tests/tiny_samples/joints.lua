test.case("the ball brings bricks down, and Space puts them back", function()
  local function height()
    local sum = 0
    for _, entity in ipairs(reed.find_all("rigid_body")) do
      sum = sum + (entity.name == "Brick" and entity.transform.position.y or 0)
    end
    return sum
  end

  local standing = height()
  test.wait_until(function() return height() < 0.8 * standing end, 5)
  test.press("Space")
  test.near(height(), standing, 0.01 * standing)
end)
