---Plays as a person does, with the mouse and the keys alone, so that a test's input can be saved.
local pilot = {}

---@return reed.Entity
local function eyes()
  return test.find("Eyes")
end

---@return reed.Vec3
function pilot.feet()
  return test.find("Player").transform.world_position
end

---@return reed.Entity?
function pilot.held()
  return eyes().grip.held
end

---Turns at an even pace. Gives the degrees that are left to turn.
---@param direction reed.Vec3
---@return number
local function turn_towards(direction)
  local now, goal = eyes().transform.rotation:degrees(), reed.look_rotation(direction):degrees()
  local turn = reed.vec3((now.y - goal.y + 180) % 360 - 180, now.x - goal.x, 0)
  local pixels = reed.vec3():move_toward(turn, 6) / eyes().camera_rig.sensitivity
  if pixels:length() > 1 then
    test.input(("mouse delta %.0f %.0f"):format(pixels.x, pixels.y))
  end
  reed.wait_ticks(1)
  return turn:length()
end

---@param point reed.Vec3
function pilot.look_at(point)
  repeat until turn_towards(point - eyes().transform.world_position) < 0.3
end

---Walks through places on the map, each given as {x, z}.
---@param ... number[]
function pilot.walk(...)
  for _, place in ipairs({ ... }) do
    local function way()
      return reed.vec3(place[1] - pilot.feet().x, 0, place[2] - pilot.feet().z)
    end
    repeat until turn_towards(way()) < 6

    local deadline = reed.tick() + 120 + way():length() * 20
    test.input("key down W")
    while way():length() > 0.3 do
      assert(reed.tick() < deadline, ("stuck at %s on the way to %g, %g"):format(pilot.feet(), place[1], place[2]))
      turn_towards(way())
    end
    test.input("key up W")
  end
  reed.wait(0.2)
end

---Walks straight up to something, until it is `distance` away on the map.
---@param point reed.Vec3
---@param distance number
local function approach(point, distance)
  local away = pilot.feet() - point
  local stand = point + reed.vec3(away.x, 0, away.z):normalized() * distance
  pilot.walk({ stand.x, stand.z })
end

---@param name string
function pilot.lift(name)
  local stone = test.find(name)
  approach(stone.transform.world_position, 1.5)
  pilot.look_at(stone.transform.world_position)
  test.press("E")
  test.equal(pilot.held(), stone)
  pilot.look_at(eyes().transform:to_world(0, 0, -1) * reed.vec3(1, 0, 1) + reed.vec3(0, pilot.feet().y + 1.6, 0))
end

---Puts the stone down over a point.
---@param point reed.Vec3
function pilot.put(point)
  approach(point, 1.45)
  pilot.look_at(reed.vec3(point.x, pilot.feet().y + 1.4, point.z))
  reed.wait(0.3)
  test.press("E")
  reed.wait(0.7)
end

---Throws the stone on the flatter of the two arcs through a point.
---@param point reed.Vec3
function pilot.throw(point)
  local player = test.find("Player").player
  local speed, gravity = player.throw_speed, -reed.physics.gravity.y
  pilot.look_at(point)
  for _ = 1, 2 do
    reed.wait(0.3)
    local way = point - pilot.held().transform.world_position
    local flat = reed.vec3(way.x, 0, way.z)
    local root = math.sqrt(speed ^ 4 - gravity * (gravity * flat:dot(flat) + 2 * way.y * speed ^ 2))
    local pitch = math.atan(speed ^ 2 - root, gravity * flat:length()) - math.rad(player.loft)
    pilot.look_at(eyes().transform.world_position + flat:normalized() + reed.vec3(0, math.tan(pitch), 0))
  end
  reed.wait(0.3)
  test.press("mouse left")
  reed.wait(2)
end

return pilot
