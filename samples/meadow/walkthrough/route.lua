-- The way through the game, for scripts/tools/pilot.lua. Places are x and z.
local SPRINT <const> = true
local NORTH <const> = reed.vec3(0, 0, -1)
local EAST <const> = reed.vec3(1, 0, 0)
local WEST <const> = -EAST

---Stepping onto something that still moves would make the recording fail at the least change.
local SETTLING_SECONDS <const> = 0.8

---@param entity reed.Entity
---@return reed.Vec3
local function place(entity)
  return entity.transform.world_position
end

---@return boolean
local function beacon_is_lit()
  return reed.find("Beacon").beacon.lit
end

---Gets behind a crate, and pushes it so far.
---@param pilot Pilot
---@param crate reed.Entity
---@param way reed.Vec3
---@param metres number
local function shove(pilot, crate, way, metres)
  local start = place(crate)
  local behind = start - way * 1.4
  pilot:go(behind.x, behind.z)
  pilot:push(function()
    return (place(crate) - start):dot(way) > metres - 0.15 or crate.rigid_body.type == "kinematic"
  end, way)
  pilot:wait(function() return crate.rigid_body.velocity:length() < 0.05 end)
end

---@param pilot Pilot
local function morning(pilot)
  pilot:go(0.6, 25)
  pilot:go(4.5, 23.5, SPRINT)
  pilot:go(12, 24, SPRINT)
  pilot:go(2, 23.7, SPRINT)
  pilot:go(-7, 23.8, SPRINT)
  pilot:go(-13, 21, SPRINT)
  pilot:go(-7, 23.8, SPRINT)
  pilot:go(-2, 24, SPRINT)
  pilot:go(0, 18)

  local deck = reed.find("Deck").transform
  pilot:push(function() return deck.up.z < -0.04 end, NORTH)
  pilot:wait(function() return deck.up.z < -0.99 end)
  reed.wait(SETTLING_SECONDS)
  pilot:go(0, 7)
  pilot:go(9, 3.5, SPRINT)

  pilot:go(11.2, -0.3)
  pilot:leap(12.8, -2.8, 0)
  pilot:leap(15.3, -5.2, 0.5)
  pilot:leap(13.7, -8.2, 0.6)
  pilot:go(9, -6.5)
  pilot:go(0, -3, SPRINT)
  pilot:go(-8, -3, SPRINT)
  pilot:go(-10, 1, SPRINT)
  pilot:go(-3, -2, SPRINT)
  pilot:go(-7, -4.5, SPRINT)

  local crate = reed.find("Crate")
  shove(pilot, crate, NORTH, 3.5)
  pilot:go(-5.6, -9)
  shove(pilot, crate, WEST, 3.5)

  pilot:go(-2, -13)
  pilot:go(-2, -20)
  pilot:go(-8, -26, SPRINT)
  pilot:go(2, -25, SPRINT)
  pilot:go(4, -27, SPRINT)
  pilot:push(beacon_is_lit, NORTH)
end

---@param pilot Pilot
local function dusk(pilot)
  local crates = reed.find_all("crate")
  pilot:go(-10, 36)
  pilot:go(-5, 35)
  pilot:go(-4, 31.8)
  pilot:leap(-3.6, 29, 0.2)
  pilot:leap(-1.4, 26.4, 0.8)
  pilot:leap(-1.6, 23.2, 0.6)
  pilot:leap(0.3, 20.6, 0.6)

  pilot:go(0, 15.3)
  shove(pilot, crates[1], WEST, 3.2)
  reed.wait(SETTLING_SECONDS)
  pilot:go(-8.5, 13.9)
  pilot:leap(-10, 11.8, 0)
  pilot:go(-10, 7.4)
  pilot:leap(-10, 5.2, 0.1)

  pilot:go(-7, 8.5)
  pilot:go(0, 9.5)
  pilot:go(11, 13, SPRINT)
  pilot:go(10, 16, SPRINT)
  pilot:go(3, 14, SPRINT)
  pilot:go(7, 6, SPRINT)
  pilot:go(3, 5, SPRINT)
  pilot:go(3, 0.2, SPRINT)

  local raft = reed.find("Raft")
  pilot:wait(function() return place(raft).z < -3 end)
  pilot:wait(function() return place(raft).z > -2.35 end)
  pilot:go(3, -2.3)
  pilot:wait(function() return place(raft).z < -7.85 end)
  pilot:go(3, -15.5)

  pilot:go(0, -17.5)
  pilot:go(-7, -17)
  shove(pilot, crates[2], NORTH, 3.5)
  pilot:go(1, -18)
  shove(pilot, crates[3], NORTH, 2.5)
  pilot:go(3, -20.6)
  shove(pilot, crates[3], EAST, 2.5)

  pilot:go(1, -23)
  pilot:wait(function() return place(reed.find("Bars")).y < -3.3 end)
  pilot:go(1, -33)
  pilot:push(beacon_is_lit, NORTH)
end

---@param pilot Pilot
return function(pilot)
  pilot:await_scene("title")
  pilot:click("Play")
  pilot:await_scene("morning")
  morning(pilot)
  pilot:await_scene("dusk")
  dusk(pilot)
  pilot:wait(function() return reed.find("Won") ~= nil end)
  reed.wait(2)
  pilot:click("Quit")
end
