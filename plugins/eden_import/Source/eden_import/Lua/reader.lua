-- Runs in the sandbox before a game's files. It gives each file globals of its own, and describes
-- the records that the file made as JSON.
--
-- In EDEN all files share their globals, so a scene sees those of the scenes played before it.
-- Here it sees the blueprints' and, once all have run, what only one other scene defines.

local concat, ipairs, next, print, sort, tostring, type =
  table.concat, ipairs, next, print, table.sort, tostring, type

---@type table<string, table>, string[]
local globals, order = {}, {}
---@type table, table, table<string, boolean>, string[]
local own, common, wanting, stand_ins = {}, {}, {}, {}
local current, may_borrow = "", false

---@param key any
---@return any
local function borrow(key)
  local found
  for _, file in ipairs(order) do
    local value = file ~= current and globals[file][key] or nil
    if found and type(value) == "table" and value.Components then
      stand_ins[#stand_ins + 1] = key
      return { Name = key }
    end
    found = found or value
  end
  return found
end

---Text that is not UTF-8 is taken for Latin-1.
---@param value any
---@return string
local function quote(value)
  local text = tostring(value)
  if not utf8.len(text) then
    text = text:gsub("[\128-\255]", function(letter) return utf8.char(letter:byte()) end)
  end
  return '"' .. text:gsub('[\0-\31"\\]', function(letter) return ("\\u%04x"):format(letter:byte()) end) .. '"'
end

---@param value any
---@return table
local function as_table(value)
  return type(value) == "table" and value or {}
end

---@param value any
---@return boolean
local function is_plain(value)
  return type(value) == "string" or type(value) == "number" or type(value) == "boolean"
end

---@param values any
---@return string
local function describe_values(values)
  local members = {}
  for key, value in next, as_table(values) do
    if type(key) == "string" then
      members[#members + 1] = quote(key) .. ":" .. (is_plain(value) and quote(value) or "null")
    end
  end
  sort(members)
  return "{" .. concat(members, ",") .. "}"
end

---A run of gaps in the list becomes one null.
---@param list any
---@param member string What each record has besides its name.
---@param describe fun(value: any): string
---@return string
local function describe_records(list, member, describe)
  local places, items = {}, {}
  for place in next, as_table(list) do
    places[#places + 1] = math.type(place) == "integer" and place or nil
  end
  sort(places)

  for index, place in ipairs(places) do
    items[#items + 1] = place > (places[index - 1] or 0) + 1 and "null" or nil
    local record = as_table(list[place])
    items[#items + 1] = is_plain(record.Name)
        and '{"name":' .. quote(record.Name) .. ',"parts":' .. describe(record[member]) .. "}"
      or "null"
  end
  return "[" .. concat(items, ",") .. "]"
end

---@param components any
---@return string
local function describe_components(components)
  return describe_records(components, "Arguments", describe_values)
end

local reader = {}

---@param file string
---@param borrows boolean
function reader.begin(file, borrows)
  own, stand_ins, current, may_borrow = {}, {}, file, borrows
end

---Says whether the file read a global that it had not set.
---@param file string
function reader.is_wanting(file)
  print(wanting[file] or false)
end

---@param list_name string
function reader.finish(list_name)
  order[#order + 1] = not globals[current] and current or nil
  globals[current] = own
  common = list_name == "Blueprints" and own or common

  local names = {}
  for index, name in ipairs(stand_ins) do
    names[index] = quote(name)
  end
  local list = own[list_name]
  print('{"records":' .. (type(list) == "table" and describe_records(list, "Components", describe_components) or "null")
    .. ',"layers":' .. describe_values(as_table(own.CollisionLayers).Layers)
    .. ',"stand_ins":[' .. concat(names, ",") .. "]}")
end

EDEN_READER = reader
setmetatable(_G, {
  __metatable = false,
  __newindex = function(_, key, value) own[key] = value end,
  __index = function(_, key)
    if own[key] ~= nil then
      return own[key]
    elseif common[key] ~= nil then
      return common[key]
    end
    wanting[current] = true
    return may_borrow and borrow(key) or nil
  end,
})
