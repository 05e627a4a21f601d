-- Calls the game's API while the game runs, so that its systems get whatever was accepted.
local api, calls, values = require("wrong.api"), require("wrong.calls"), require("wrong.values")
local random = math.random

local CALLS_A_TICK <const>, ENTITY_LIMIT <const> = 40, 60

local Meddler = reed.component("meddler", {
  other = reed.field.entity(), place = reed.vec3(), list = { 1 }, mood = reed.field.enum{ "a", "b" },
})
for _, slot in ipairs(api.classes["reed.Component"]) do
  if slot.type:find("^fun") and not slot.name:find("update") then
    Meddler[slot.name] = function() return random(4) == 1 and calls.next() end
  end
end

---What a component needs to do its work.
local KITS <const> = {
  animator = { mesh = { model = "puppet.gltf" }, animator = { machine = "assets/puppet.machine.json" } },
  appearance = { mesh = { model = "builtin:cube", material = "assets/striped.material.json" } },
  audio_emitter = { audio_emitter = { sound = "assets/sound.wav", autoplay = true } },
  camera_rig = { camera = {} },
  collider = { rigid_body = {} },
  instance_layer = { collider = {}, instance_layer = { layer = "assets/grass.instances" } },
  joint = { collider = {}, rigid_body = {} },
  rigid_body = { collider = {} },
}

---@type reed.Entity[]
local entities = {}

---Mostly one that is there already, with all that earlier calls did to it.
---@param component string
---@return reed.Entity
local function entity_with(component)
  local entity = random(4) > 1 and values.pick(reed.find_all(component))
  if not entity then
    entity = reed.create({ components = KITS[component] })
    pcall(entity.add, entity, component)
    pcall(entity.add, entity, random(3) == 1 and "meddler" or "transform")

    local place = random(ENTITY_LIMIT)
    entities[place], place = entity, entities[place]
    values.keep("reed.Entity", place and place:destroy() or place or entity)
  end
  return entity
end

local components = { "meddler" }
for _, slot in ipairs(api.classes["reed.Entity"]) do
  local fields = api.classes[slot.type]
  if fields and slot.type ~= "reed.Entity" then
    table.insert(components, slot.name)
    values.makers[slot.type] = function()
      local entity = entity_with(slot.name)
      return entity.alive and entity[slot.name]
    end
  end
end

values.makers["reed.Entity"] = function() return entity_with(values.pick(components)) end
values.makers["reed.Component"] = function() return entity_with("meddler").meddler end
values.makers["reed.Task"] = function() return reed.after(0.1, calls.next) end
calls.choose(function(title) return title ~= "reed.quit" end)

reed.every(0, function()
  for _ = 1, CALLS_A_TICK do
    calls.next()
  end
  if calls.are_done() then
    calls.report()
    reed.quit()
  end
end, { unscaled = true })
