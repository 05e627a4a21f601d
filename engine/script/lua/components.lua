-- Checks the declarations of components and systems, and hands them to the engine.

---@type table<string, any>
local internals = ...
local error, getmetatable, ipairs, pairs, setmetatable, type =
  error, getmetatable, ipairs, pairs, setmetatable, type
local sort = table.sort

local NAME_LENGTH_LIMIT <const> = 40
local OPTION_TYPES <const> = { min = "number", max = "number", doc = "string", was = "string" }
local ICON_OPTION_TYPES <const> =
  { icon = "string", icon_color = "string", icon_order = "integer", icon_in_viewport = "boolean" }

---@class FieldDescription
---@field kind string
---@field [string] any

local field_metatable = { __metatable = "field" }

---@param format string
local function fail(format, ...)
  error(format:format(...), 0)
end

---@param source table
---@param target table
---@return table target
local function copy_into(source, target)
  for key, value in pairs(source) do
    target[key] = value
  end
  return target
end

---@param description FieldDescription
---@param options? reed.FieldOptions
---@return FieldDescription
local function describe(description, options)
  if type(options or {}) ~= "table" then
    fail("a field's options must be a table, not a %s", type(options))
  end
  for key, value in pairs(options or {}) do
    if type(value) ~= OPTION_TYPES[key] then
      fail('a field\'s options are the numbers min and max and the strings doc and was, not "%s"', key)
    end
    description[key] = value
  end
  return setmetatable(description, field_metatable)
end

reed.field = {}

---The kind that each function of reed.field gives when it is called with nothing.
---@type table<function|string, function>
local makers = {}

for _, kind in ipairs({ "number", "integer", "boolean", "string", "vec2", "vec3", "quat", "color" }) do
  local blank = reed[kind] and reed[kind]()
  reed.field[kind] = function(default, options)
    return describe({ kind = kind, default = default or blank }, options)
  end
end

---@param options? reed.FieldOptions
---@return FieldDescription
function reed.field.entity(options)
  return describe({ kind = "entity" }, options)
end

for kind, maker in pairs(reed.field) do
  makers[kind], makers[maker] = maker, maker
end

---@param kind string
---@param default? string
---@param options? reed.FieldOptions
---@return FieldDescription
function reed.field.asset(kind, default, options)
  if type(kind) ~= "string" then
    fail('an asset field names its kind, as in reed.field.asset("sound")')
  end
  return describe({ kind = "string", asset = kind, default = default }, options)
end

---@param values string[]
---@param default? string
---@param options? reed.FieldOptions
---@return FieldDescription
function reed.field.enum(values, default, options)
  if type(values) ~= "table" or #values == 0 then
    fail('an enum field lists its values, as in reed.field.enum{"idle", "chase"}')
  end

  local seen = {}
  for index = 1, #values do
    local value = values[index]
    if type(value) ~= "string" or seen[value:lower()] then
      fail("the values of an enum must be strings that differ, unlike number %d", index)
    end
    seen[value:lower()] = true
  end
  return describe({ kind = "enum", values = copy_into(values, {}), default = default }, options)
end

---@param default any
---@return FieldDescription?
local function infer(default)
  local kind = type(default) == "userdata" and getmetatable(default) or type(default)
  if getmetatable(default) == "field" then
    return default
  elseif kind == "function" then
    return makers[default] and default()
  elseif kind == "table" then
    local item = type(default[1]) ~= "table" and infer(default[1])
    return item and reed.field.list(item, default) or nil
  end
  return kind ~= "entity" and makers[kind] and makers[kind](default) or nil
end

---@param item FieldDescription|function|string
---@param default? any[]
---@param options? reed.FieldOptions
---@return FieldDescription
function reed.field.list(item, default, options)
  item = makers[item] and makers[item]() or item
  if getmetatable(item) ~= "field" or item.is_list then
    fail('a list names the type of its items, as in reed.field.list("number"); lists do not nest')
  end

  local description = copy_into(item, {})
  description.is_list, description.default = true, default
  return describe(description, options)
end

---@param name any
---@param what string
local function check_name(name, what)
  if type(name) ~= "string" or not name:find("^[%a_][%w_]*$") or #name > NAME_LENGTH_LIMIT then
    fail('the name of a %s has up to %d letters, digits and underscores, unlike "%s"',
      what, NAME_LENGTH_LIMIT, name)
  end
end

---@param name string
---@param options any
---@return table options With the colour as a number.
local function check_icon(name, options)
  if type(options) ~= "table" then
    fail('the options of "%s" must be a table, not a %s', name, type(options))
  end

  local checked = copy_into(options, {})
  for key, value in pairs(checked) do
    local wanted = ICON_OPTION_TYPES[key]
      or fail('a component takes icon, icon_color, icon_order and icon_in_viewport, not "%s"', key)
    if (math.type(value) or type(value)) ~= wanted then
      fail('the %s of "%s" must be of type %s', key, name, wanted)
    end
    if not checked.icon then
      fail('"%s" has an %s but no icon', name, key)
    end
  end

  local color = checked.icon_color
  if color then
    checked.icon_color = color:find("^#%x%x%x%x%x%x$") and tonumber(color:sub(2), 16)
      or fail('an icon_color is written as "#ffd480", unlike "%s"', color)
  end
  return checked
end

---@param name string
---@param fields? table<string, any>
---@param options? reed.ComponentOptions
---@return reed.Component
function reed.component(name, fields, options)
  check_name(name, "component")
  if type(fields or {}) ~= "table" then
    fail('the fields of "%s" must be a table, not a %s', name, type(fields))
  end

  local descriptions, taken = {}, { entity = "self.entity" }
  for key, default in pairs(fields or {}) do
    check_name(key, "field")
    if taken[key:lower()] then
      fail('the field "%s" cannot be told from %s; give it another name', key, taken[key:lower()])
    end
    taken[key:lower()] = '"' .. key .. '"'

    local description = infer(default)
      or fail('the type of "%s" does not follow from its default; declare it with reed.field, '
        .. "or set it in init to keep it private", key)
    descriptions[#descriptions + 1] = copy_into(description, { name = key })
  end
  sort(descriptions, function(a, b) return a.name < b.name end)

  return internals.declare_component(name, descriptions, copy_into(internals.component_methods, {}),
    check_icon(name, options or {}))
end

---@param name string
---@param options? reed.SystemOptions
---@return reed.System
function reed.system(name, options)
  check_name(name, "system")
  if type(options or {}) ~= "table" then
    fail('the aspect of "%s" must be a table, not a %s', name, type(options))
  end

  local aspect, priority = { all = {}, one = {}, exclude = {} }, 0
  for key, value in pairs(options or {}) do
    if aspect[key] and (type(value) == "string" or type(value) == "table") then
      aspect[key] = type(value) == "string" and { value } or copy_into(value, {})
    elseif key == "priority" and math.type(value) == "integer" then
      priority = value
    else
      fail('a system takes the lists all, one and exclude and an integer priority, not "%s"', key)
    end
  end

  return internals.declare_system(name, aspect, { enabled = true }, priority)
end
