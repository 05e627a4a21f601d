---Piccolo's Lua component: runs `source` whole in every tick, with Piccolo's globals.
---@class PiccoloScript: reed.Component
---@field source string
---@field private run function?
---@field private warned table<string, boolean>
local Script = reed.component("piccolo_script", { source = "" })

---The axis of Reed's that each of Piccolo's becomes, and its direction.
local AXES = { x = { "x", 1 }, y = { "z", -1 }, z = { "y", 1 } }

local BASE_LIBRARY = {
  assert = assert, error = error, getmetatable = getmetatable, ipairs = ipairs, next = next,
  pairs = pairs, pcall = pcall, print = print, rawequal = rawequal, rawget = rawget,
  rawlen = rawlen, rawset = rawset, select = select, setmetatable = setmetatable,
  tonumber = tonumber, tostring = tostring, type = type, xpcall = xpcall,
}

local MOTOR_NUMBERS = {
  move_speed = true, max_move_speed_ratio = true, max_sprint_speed_ratio = true,
  move_acceleration = true, sprint_acceleration = true, jump_height = true,
}

---@param transform reed.Transform
---@param field "position"|"scale"
---@param axis string One of Piccolo's.
---@param value number
local function set_axis(transform, field, axis, value)
  local old = transform[field]
  local parts = { x = old.x, y = old.y, z = old.z }
  local name, sign = table.unpack(AXES[axis])
  parts[name] = field == "position" and value * sign or value
  transform[field] = reed.vec3(parts.x, parts.y, parts.z)
end

---@param path string
function Script:warn(path)
  if not self.warned[path] then
    self.warned[path] = true
    print(('%s: its Piccolo script uses "%s", which was not imported'):format(self.entity.name, path))
  end
end

---@param entity reed.Entity
---@param path string
---@return boolean
function Script:get_bool(entity, path)
  if path == "MotorComponent.m_is_moving" and entity.piccolo_motor then
    return entity.piccolo_motor.is_moving
  end
  self:warn(path)
  return false
end

---@param entity reed.Entity
---@param path string
---@param value number
function Script:set_float(entity, path, value)
  local number = path:match("^MotorComponent%.m_motor_res%.m_(.+)$")
  local field, axis = path:match("^TransformComponent%.m_transform%.m_(%a+)%.([xyz])$")
  if MOTOR_NUMBERS[number] and entity.piccolo_motor then
    entity.piccolo_motor[number] = value
  elseif field == "position" or field == "scale" then
    set_axis(entity.transform, field, axis, value)
  else
    self:warn(path)
  end
end

---@param path string
function Script:invoke(path)
  -- The one method that Piccolo reflects only writes to its log.
  if path ~= "MotorComponent.getOffStuckDead" then
    self:warn(path)
  end
end

function Script:start()
  local globals = setmetatable({
    GameObject = self.entity,
    get_bool = function(entity, path) return self:get_bool(entity, path) end,
    set_float = function(entity, path, value) self:set_float(entity, path, value) end,
    invoke = function(_, path) self:invoke(path) end,
  }, { __index = BASE_LIBRARY })
  globals._G = globals

  self.warned = {}
  self.run = assert(load(self.source, "=the Piccolo script of " .. self.entity.name, "t", globals))
end

function Script:update()
  self.run()
end
