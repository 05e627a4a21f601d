---Sinks into the ground while its circuit has power.
---@class Door: reed.Component
---@field seconds number
---@field openness number
---@field private slab reed.Entity
---@field private way integer 1 while it opens, -1 while it closes, and otherwise 0.
local Door = reed.component("door", {
  seconds = reed.field.number(1.2, { min = 0.1, doc = "How long it takes to open." }),
  openness = reed.field.number(0, { min = 0, max = 1 }),
})

local TRAVEL <const> = 4.18
local DOORWAY <const> = reed.vec3(2.6, 5, 1)

function Door:start()
  self.slab, self.way = self.entity:child("Slab"), 0
  for _, plate in ipairs(self.entity.circuit.terminals) do
    reed.create({ name = "Trail", parent = self.entity, components = { trail = { plate = plate } } })
  end
end

---@return boolean
function Door:is_blocked()
  local transform = self.entity.transform
  local middle = transform:to_world(0, DOORWAY.y / 2, 0)
  return #reed.physics.overlap_box(middle, DOORWAY, transform.world_rotation, { layers = { "player", "stone" } }) > 0
end

---@param dt number
function Door:update(dt)
  local opens = self.entity.circuit.powered or (self.openness > 0.5 and self:is_blocked())
  local way = opens and (self.openness < 1 and 1 or 0) or (self.openness > 0 and -1 or 0)
  if way ~= self.way then
    self.way = way
    self.entity.particle_emitter.playing = way ~= 0
    self.slab.appearance:set("power", opens and 1 or 0)
    if way ~= 0 then
      self.entity.audio_emitter:play()
    end
  end

  if way ~= 0 then
    self.openness = math.min(math.max(self.openness + way * dt / self.seconds, 0), 1)
    local eased = self.openness ^ 2 * (3 - 2 * self.openness)
    self.slab.transform.position = reed.vec3(0, -TRAVEL * eased, 0)
  end
end
