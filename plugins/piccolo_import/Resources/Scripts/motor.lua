---Piccolo's motor. It drives its entity's `character`; with none, it passes through everything and
---lands at a height of zero. The entity faces +Z.
---@class PiccoloMotor: reed.Component
---@field controlled boolean Whether it follows the player's input.
---@field move_speed number Metres a second, at a ratio of 1.
---@field max_move_speed_ratio number The ratio that walking reaches.
---@field max_sprint_speed_ratio number The ratio that sprinting reaches.
---@field move_acceleration number The ratio gained each second up to a walk, and lost in stopping.
---@field sprint_acceleration number The same, between a walk and a sprint.
---@field jump_height number Metres; 0 cannot jump.
---@field is_moving boolean Whether it moved in this tick.
---@field private ratio number
---@field private way reed.Vec3 Where it is going over the ground, no longer than 1.
---@field private speed number
---@field private is_jumping boolean
---@field private rise number Metres a second, when it has no character.
---@field private camera reed.Entity?
---@field private animators reed.Animator[]
local Motor = reed.component("piccolo_motor", {
  controlled = false,
  move_speed = 0.0,
  max_move_speed_ratio = 0.0,
  max_sprint_speed_ratio = 0.0,
  move_acceleration = 0.0,
  sprint_acceleration = 0.0,
  jump_height = 0.0,
  is_moving = false,
})

local UP = reed.vec3(0, 1, 0)

---@param value number
---@param goal number
---@param step number
---@return number
local function approach(value, goal, step)
  return value < goal and math.min(value + step, goal) or math.max(value - step, goal)
end

function Motor:start()
  self.ratio, self.speed, self.rise = 0, 0, 0
  self.way = reed.vec3()
  self.is_jumping = false

  self.animators = {}
  for _, child in ipairs(self.entity:children()) do
    self.animators[#self.animators + 1] = child.animator
    self.camera = child.camera and child or self.camera
  end
end

---@param is_walking boolean
---@param dt number
function Motor:accelerate(is_walking, dt)
  local walk = self.max_move_speed_ratio
  if not is_walking then
    self.ratio = approach(self.ratio, 0, self.move_acceleration * dt)
  elseif self.ratio < walk then
    self.ratio = approach(self.ratio, walk, self.move_acceleration * dt)
  else
    local goal = reed.input.down("sprint") and math.max(self.max_sprint_speed_ratio, walk) or walk
    self.ratio = approach(self.ratio, goal, self.sprint_acceleration * dt)
  end
end

---Turns the entity to face where its camera looks, and leaves the camera as it is.
function Motor:face_view()
  local view = self.camera.transform
  local rotation = view.world_rotation
  self.entity.transform.world_rotation = reed.look_rotation(view.right:cross(UP))
  view.world_rotation = rotation
end

---A jump keeps the direction and the speed that it began with.
---@param dt number
function Motor:steer(dt)
  local stick = reed.input.vector("move_x", "move_y")
  local is_walking = stick.x ~= 0 or stick.y ~= 0
  self:accelerate(is_walking, dt)
  if self.is_jumping then
    return
  end

  if is_walking then
    if self.camera then
      self:face_view()
    end
    self.way = self.entity.transform.world_rotation * reed.vec3(-stick.x, 0, stick.y)
  end
  self.speed = self.move_speed * self.ratio
end

---@param character reed.Character
---@param jumps boolean
function Motor:walk(character, jumps)
  character.walk_speed = math.abs(self.speed)
  character:move(self.speed < 0 and -self.way or self.way)
  if jumps and character.grounded then
    self.is_jumping = true
    character.jump_height = self.jump_height
    character:jump()
  end
end

---@param jumps boolean
---@param dt number
function Motor:glide(jumps, dt)
  local gravity = reed.physics.gravity:length()
  if jumps and not self.is_jumping then
    self.is_jumping = true
    self.rise = math.sqrt(2 * gravity * self.jump_height)
  end

  local position = self.entity.transform.world_position + self.way * self.speed * dt
  if self.is_jumping then
    local height = position.y + (self.rise - gravity * dt / 2) * dt
    self.rise = self.rise - gravity * dt
    self.is_jumping = height > 0 or self.rise > 0
    position = reed.vec3(position.x, self.is_jumping and height or 0, position.z)
  end
  self.entity.transform.world_position = position
end

---@param dt number
function Motor:update(dt)
  if not self.controlled then
    return
  end

  local character = self.entity.character
  if character and character.grounded then
    self.is_jumping = false
  end
  self:steer(dt)

  local jumps = self.jump_height > 0 and (reed.input.down("jump") or reed.input.pressed("jump"))
  if character then
    self:walk(character, jumps)
  else
    self:glide(jumps, dt)
  end

  self.is_moving = self.speed ~= 0 or self.is_jumping
  for _, animator in ipairs(self.animators) do
    animator:set_number("speed", self.speed * self.way:length())
    animator:set_boolean("jumping", self.is_jumping)
  end
end
