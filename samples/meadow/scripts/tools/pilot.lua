---Plays the game along walkthrough/route.lua, and prints the keys and mouse motion that do the
---same as a file for `reed play --input`. No scene of the game itself has one.
---@class Pilot: reed.Component
---@field private held table<string, boolean>
---@field private walk_speed number?
local Pilot = reed.component("pilot")

local DEGREES_A_TICK <const> = 6
local PATIENCE_TICKS <const> = 1200

---@param text string
local function record(text)
  print(reed.tick() .. " " .. text)
end

function Pilot:start()
  self.held = {}
  self.entity:keep_across_scenes()
  reed.scene.change("scenes/title.scene.json")

  print("# From the title to the win. Recorded by walkthrough/record.scene.json.")
  self:start_coroutine(function()
    local finished, problem = pcall(require("walkthrough.route"), self)
    reed.quit()
    assert(finished, problem)
  end)
end

---@return reed.Entity
function Pilot:hero()
  return reed.find_tagged("hero")
end

---Calls `step` once a tick until it returns true.
---@param step fun(): boolean?
function Pilot:repeat_until(step)
  for _ = 1, PATIENCE_TICKS do
    if step() then
      return
    end
    reed.wait_ticks()
  end
  error("the pilot is stuck at " .. tostring(self:hero().transform.world_position))
end

---@private
---@param key string
---@param down boolean
function Pilot:hold(key, down)
  if down ~= (self.held[key] or false) then
    record(("key %s %s"):format(down and "down" or "up", key))
    self.held[key] = down
  end
end

---Turns the camera towards a direction by whole pixels, and gives the degrees that are left.
---@private
---@param way reed.Vec3
---@return number
function Pilot:look(way)
  local camera = reed.camera.current()
  local angles, sensitivity = camera.transform.rotation:degrees(), camera.camera_rig.sensitivity
  local right = (angles.y - math.deg(math.atan(-way.x, -way.z)) + 180) % 360 - 180
  local turn = math.max(-DEGREES_A_TICK, math.min(right, DEGREES_A_TICK))
  local pixels = math.floor(turn / sensitivity + 0.5)

  if math.abs(pixels) > 2 then
    record(("mouse delta %d 0"):format(pixels))
    camera.transform.rotation = reed.quat(angles.x, angles.y - pixels * sensitivity, 0)
  end
  return math.abs(right)
end

---Does for one tick what W and Left Shift do.
---@private
---@param walks boolean
---@param sprints? boolean
function Pilot:drive(walks, sprints)
  self:hold("W", walks)
  self:hold("Left Shift", sprints or false)

  local character = self:hero().character
  self.walk_speed = self.walk_speed or character.walk_speed
  character.walk_speed = sprints and character.run_speed or self.walk_speed
  if walks and character.player then
    local yaw = reed.camera.current().transform.rotation:degrees().y
    character:move(reed.quat(0, yaw, 0) * reed.vec3(0, 0, -1))
  end
end

---@private
---@param x number
---@param z number
---@return reed.Vec3
function Pilot:way_to(x, z)
  local position = self:hero().transform.world_position
  return reed.vec3(x - position.x, 0, z - position.z)
end

---@param x number
---@param z number
---@param sprints? boolean
function Pilot:go(x, z, sprints)
  self:repeat_until(function()
    local way = self:way_to(x, z)
    if way:length() < 0.3 then
      return true
    end
    self:drive(self:look(way) < math.min(25 * way:length(), 90), sprints)
  end)
end

---Stands still until something is so.
---@param condition fun(): boolean?
function Pilot:wait(condition)
  self:repeat_until(function()
    if condition() then
      return true
    end
    self:drive(false)
  end)
end

---Stops, faces a place, and leaps to it after a run-up of so many metres.
---@param x number
---@param z number
---@param run_up number
function Pilot:leap(x, z, run_up)
  local character = self:hero().character
  self:wait(function()
    local is_still = character.grounded and character.velocity:length() < 0.1
    return self:look(self:way_to(x, z)) < 1 and is_still
  end)

  local take_off = self:way_to(x, z):length() - run_up
  self:push(function() return self:way_to(x, z):length() <= take_off end)
  record("key down Space")
  record("key up Space")
  character:jump()
  self:go(x, z)
  self:wait(function() return character.grounded end)
end

---Walks until something is so: straight on, or in a direction if one is given.
---@param condition fun(): boolean?
---@param way? reed.Vec3
function Pilot:push(condition, way)
  self:repeat_until(function()
    if condition() then
      return true
    end
    self:drive(not way or self:look(way) < 5)
  end)
end

---@param name string
function Pilot:click(name)
  record("click " .. name)
  reed.find_all("menu")[1]:send("child_click", reed.find(name))
end

---Lets go of the keys, and waits for a scene.
---@param name string
function Pilot:await_scene(name)
  self:hold("W", false)
  self:hold("Left Shift", false)
  self:repeat_until(function() return reed.scene.path == ("scenes/%s.scene.json"):format(name) end)
  print("\n# " .. name)
  reed.wait(0.5)
end
