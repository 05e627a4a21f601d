local vec3 = reed.vec3

test.case("rotations and vectors", function()
  test.near(reed.axis_rotation(vec3(0, 2, 0), 90) * vec3(1, 0, 0), vec3(0, 0, -1), 1e-5)
  test.near(reed.look_rotation(vec3(3, 0, 0)) * vec3(0, 0, -1), vec3(1, 0, 0), 1e-5)
  test.near(vec3(0, 0, 0):move_toward(vec3(3, 4, 0), 2.5), vec3(1.5, 2, 0), 1e-5)
  test.equal(vec3(0, 0, 0):move_toward(vec3(3, 4, 0), 9), vec3(3, 4, 0))
end)

test.case("parents keep the transform or the place", function()
  local parent = reed.create { components = { transform = { position = vec3(5, 0, 0), rotation = reed.quat(0, 90, 0) } } }
  local carried, kept = reed.create(), reed.create()
  carried:set_parent(parent, false)
  kept:set_parent(parent, true)
  test.near(carried.transform.world_position, vec3(5, 0, 0), 1e-5)
  test.near(carried.transform.world_rotation, reed.quat(0, 90, 0), 0.1)
  test.near(kept.transform.world_position, vec3(0, 0, 0), 1e-5)

  carried.transform.world_rotation = reed.quat(0, 30, 0)
  test.near(carried.transform.rotation, reed.quat(0, -60, 0), 0.1)
end)

test.case("groups gain and lose members", function()
  local ant, bee = reed.create(), reed.create()
  ant:set_in_group("bugs")
  bee:set_in_group("bugs")
  ant:set_in_group("bugs", false)
  test.equal({ reed.find_group("bugs"), ant:in_group("bugs") }, { { bee }, false })
end)

test.case("a preloaded scene is changed to", function()
  local ground = test.find("Ground")
  reed.scene.preload("scenes/main.scene.json")
  test.load("scenes/main.scene.json")
  assert(not ground.alive and test.find("Ground").alive)
end)
