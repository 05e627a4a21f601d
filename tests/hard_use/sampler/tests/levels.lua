test.case("the next level has a señal", function()
  test.load(reed.scene.next_level)
  test.equal(test.find("Señal").transform.position, reed.vec3(1, 2, 3))
end)
