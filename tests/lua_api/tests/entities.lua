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

test.case("a prefab is spawned under a parent, and is whole at once", function()
  local parent = reed.create { components = { transform = { position = vec3(5, 0, 0) } } }
  local lamp = reed.spawn("prefabs/lamp.prefab.json", { parent = parent, components = { light = { range = 4 } } })
  test.equal({ lamp.parent, lamp.light.range, lamp.light.intensity }, { parent, 4, 3 })
  test.equal(lamp:child("Bulb").transform.world_position, vec3(5, 2, 0))
end)

local Counter = reed.component("counter", { count = 0 })
function Counter:update() self.count = self.count + 1 end

local function updates_in_three_ticks(entity)
  reed.wait_ticks(1)
  local before = entity.counter.count
  reed.wait_ticks(3)
  return entity.counter.count - before
end

test.case("an inactive entity does not update", function()
  local entity = reed.create { components = { counter = {} } }
  entity:set_active(false)
  test.equal(updates_in_three_ticks(entity), 0)
  entity:set_active(true)
  test.equal(updates_in_three_ticks(entity), 3)
end)

test.case("a pushed scene has its arguments, and pauses all but what is kept", function()
  local below, kept = reed.create { components = { counter = {} } }, reed.create { components = { counter = {} } }
  kept:keep_across_scenes()
  reed.scene.push("scenes/main.scene.json", { door = 2 })
  test.equal({ updates_in_three_ticks(below), updates_in_three_ticks(kept) }, { 0, 3 })
  test.equal(reed.scene.arguments, { door = 2 })
  reed.scene.pop()
  test.equal(updates_in_three_ticks(below), 3)
end)
