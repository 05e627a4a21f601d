local sound = require("shared.sound")

---@class Stone: reed.Component
---@field chamber integer
---@field private home reed.Vec3
---@field private power number
---@field private grip reed.Grip
local Stone = reed.component("stone", {
  chamber = reed.field.integer(1, { doc = "The chamber in which it can be called back." }),
})

local LEAST_THUD <const> = 1.2

function Stone:start()
  self.home, self.power = self.entity.transform.world_position, 0
  self.grip = reed.find_all("grip")[1].grip
end

---@param dt number
function Stone:update(dt)
  -- A held stone passes through the player, who could otherwise stand on it and fly.
  local held = self.grip.held == self.entity
  local layer = held and "held" or "stone"
  if self.entity.collider.layer ~= layer then
    self.entity.collider.layer = layer
  end

  self.power = self.power + ((held and 1 or 0) - self.power) * 8 * dt
  self.entity.appearance:set("power", self.power)
end

---@param contact reed.Contact
function Stone:on_collision_enter(_, contact)
  if contact.speed > LEAST_THUD and self.grip.held ~= self.entity then
    sound.at("assets/sounds/thud.ogg", contact.point, math.min(contact.speed / 6, 1))
    self.entity.particle_emitter:emit(math.floor(contact.speed * 2))
  end
end

---@param chamber integer
function Stone:on_recall(chamber)
  if chamber == self.chamber then
    local body, transform = self.entity.rigid_body, self.entity.transform
    body:teleport(self.home)
    body.velocity, body.angular_velocity = reed.vec3(), reed.vec3()
    transform.rotation = reed.quat()
    transform:skip_interpolation()
    self.power = 3
    self.entity.particle_emitter:emit(20)
  end
end
