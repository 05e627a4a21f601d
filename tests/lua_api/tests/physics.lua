local vec3 = reed.vec3
local DOWN = vec3(0, -1, 0)

local function create(position, components)
  components.transform = components.transform or {}
  components.transform.position = position
  return reed.create { components = components }
end

-- A metre cube of 6 kg, whose moment of inertia is 1.
local function floating_cube(x)
  local body = { mass = 6, gravity_scale = 0, damping = 0, angular_damping = 0 }
  return create(vec3(x, 10, 0), { collider = {}, rigid_body = body }).rigid_body
end

local Touched = reed.component("touched", {})
for _, event in ipairs { "enter", "stay", "exit" } do
  Touched["on_collision_" .. event] = function(self, other)
    self.heard = self.heard or {}
    if self.heard[#self.heard] ~= event .. " " .. other.name then
      table.insert(self.heard, event .. " " .. other.name)
    end
  end
end

test.case("a collision is entered, stayed in and left", function()
  local crate = create(vec3(0, 0.6, 0), { collider = {}, rigid_body = {}, touched = {} })
  test.wait_until(function() return crate.rigid_body.sleeping end)
  crate.transform.position = vec3(0, 5, 0)
  reed.wait_ticks(2)
  test.equal(crate.touched.heard, { "enter Ground", "stay Ground", "exit Ground" })
end)

test.case("shapes are cast and overlapped", function()
  local box = create(vec3(5, 2, 0), { collider = {} })
  local physics, above, turned = reed.physics, vec3(0, 5, 0), reed.quat(0, 0, 45)
  test.near(physics.sphere_cast(above, 1, DOWN, 10).distance, 4, 0.01)
  test.near(physics.box_cast(above, vec3(2, 2, 2), turned, DOWN, 10).distance, 5 - math.sqrt(2), 0.05)
  test.near(physics.capsule_cast(above, vec3(0, 3, 0), 0.5, DOWN, 10).distance, 2.5, 0.01)

  local hits = physics.raycast_all(vec3(5, 5, 0), DOWN)
  test.equal({ #hits, hits[1].entity, hits[2].entity.name }, { 2, box, "Ground" })
  test.equal(physics.overlap_box(vec3(4, 2, 0), vec3(1.2, 1, 1)), { box })
  test.equal(physics.overlap_box(vec3(4, 2, 0), vec3(0.8, 1, 1)), {})
  test.equal(physics.overlap_capsule(vec3(0, 2, 0), vec3(4, 2, 0), 0.6), { box })
end)

test.case("forces and impulses push and turn", function()
  local pushed, levered, twisted = floating_cube(0), floating_cube(3), floating_cube(6)
  local struck, spun = floating_cube(9), floating_cube(12)
  pushed:add_force(360, 0, 0)
  levered:add_force_at(vec3(0, 120, 0), vec3(3.5, 10, 0))
  twisted:add_torque(0, 0, 60)
  struck:add_impulse_at(vec3(0, 2, 0), vec3(9.5, 10, 0))
  spun:add_angular_impulse(0, 0, 1)
  reed.wait_ticks(2)

  test.near(pushed.velocity, vec3(1, 0, 0), 1e-3)
  for _, body in ipairs { levered, twisted, struck, spun } do
    test.near(body.angular_velocity, vec3(0, 0, math.deg(1)), 0.5)
  end
end)

test.case("a rope hangs from its far anchor", function()
  local joint = { type = "distance", other_anchor = vec3(0, 9, 0), limited = true, min = 0, max = 4 }
  local weight = create(vec3(0, 7, 0), { collider = {}, rigid_body = {}, joint = joint })
  reed.wait(2)
  test.near(weight.transform.position, vec3(0, 5, 0), 0.05)
end)

test.case("a character slides off only what is past its slope limit", function()
  create(vec3(0, 20, 0), { transform = { rotation = reed.quat(0, 0, 30) }, collider = { size = vec3(20, 0.2, 20) } })
  local sure = create(vec3(0, 20.3, 2), { character = { slope_limit = 35 } })
  local unsure = create(vec3(0, 20.3, -2), { character = { slope_limit = 25 } })
  reed.wait(1)
  test.near(sure.transform.position.x, 0, 0.05)
  test.less(unsure.transform.position.x, -0.5)
end)

local Watcher = reed.component("watcher", {})
function Watcher:update() self.before = self.entity.transform.position.x end
function Watcher:late_update() self.step = self.before and self.entity.transform.position.x - self.before end

test.case("bodies move between update and late_update", function()
  local body = { velocity = vec3(6, 0, 0), damping = 0 }
  local crate = create(vec3(0, 10, 0), { collider = {}, rigid_body = body, watcher = {} })
  reed.wait_ticks(3)
  test.near(crate.watcher.step, 0.1, 1e-4)
end)

test.case("a ray says what it hit, and heeds each option", function()
  local zone = create(vec3(0, 8, 0), { collider = { trigger = true } })
  local crate = create(vec3(0, 5, 0), { collider = {} })
  local ice = create(vec3(0, 2, 0), { collider = { layer = "ice" } })
  local function cast(distance, options) return reed.physics.raycast(vec3(0, 10, 0), DOWN, distance, options) end

  local hit = cast(20)
  test.equal(hit.entity, crate)
  test.near(hit.distance, 4.5, 1e-4)
  test.near(hit.point, vec3(0, 5.5, 0), 1e-4)
  test.near(hit.normal, vec3(0, 1, 0), 1e-4)
  test.equal(cast(4), nil)
  test.equal(cast(20, { triggers = true }).entity, zone)
  test.equal(cast(20, { layers = { "ice" } }).entity, ice)
  test.equal(cast(20, { ignore = { crate, ice } }).entity.name, "Ground")
end)

test.case("a character jumps to its height and lands", function()
  local hero = create(vec3(0, 0, 0), { character = { jump_height = 2 } })
  test.wait_until(function() return hero.character.grounded end)
  hero.character:jump()
  reed.wait(math.sqrt(2 * 2 / 9.81))
  assert(not hero.character.grounded)
  test.near(hero.transform.position.y, 2, 0.02)
  reed.wait(0.7)
  assert(hero.character.grounded)
end)
