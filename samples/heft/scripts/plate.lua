---Switches its terminal on while enough weight rests on it.
---@class Plate: reed.Component
---@field needs number
---@field private disc reed.Entity
---@field private depth number From 0, when it is up, to 1.
local Plate = reed.component("plate", {
  needs = reed.field.number(40, { min = 0, doc = "Kilograms." }),
})

local SENSED <const> = reed.vec3(1.3, 0.1, 1.5)
local TRAVEL <const> = 0.06

function Plate:start()
  self.disc, self.depth = self.entity:child("Disc"), 0
end

---@return number kilograms
function Plate:load()
  local sum = 0
  local above = self.entity.transform:to_world(0, 0.12, 0)
  for _, entity in ipairs(reed.physics.overlap_box(above, SENSED, nil, { layers = { "stone", "player" } })) do
    sum = sum + (entity.rigid_body or entity.character).mass
  end
  return sum
end

---@param dt number
function Plate:update(dt)
  local terminal, pressed = self.entity.terminal, self:load() >= self.needs
  local depth = math.min(math.max(self.depth + (pressed and 5 or -5) * dt, 0), 1)
  if depth == self.depth then
    return
  end

  self.depth = depth
  self.disc.transform.position = reed.vec3(0, -TRAVEL * depth, 0)
  for _, child in ipairs(self.entity:children()) do
    child.appearance:set("power", depth)
  end

  -- It switches only at the ends of its travel, so that a bouncing stone does not make it chatter.
  if depth == (terminal.on and 0 or 1) then
    terminal.on = pressed
    self.entity.particle_emitter.playing = pressed
    reed.audio.play("assets/sounds/chime.ogg", { follow = self.entity, min_distance = 8, pitch = pressed and 1 or 0.67 })
  end
end
