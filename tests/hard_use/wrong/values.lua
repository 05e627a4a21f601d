-- Makes up arguments. Most are of the right type, so that a call gets past its first check.
local classes, plan = require("wrong.api").classes, require("wrong.plan")
local words = require("wrong.words")
local random = math.random

local values = {}

---@param list any[]
---@return any
local function pick(list)
  return list[random(math.max(#list, 1))]
end
values.pick = pick

local USUAL_NUMBERS <const> = { 0, 1, 1, 2, 3, 0.5, 0.25, 0.01, -1, 10, 90 }
local ODD_NUMBERS <const> = {
  -0.0, 1e-45, 1e-20, -1e-7, 255, 65536, 1e6, -1e6, 1e12, 1e20, -1e20, 3e38, -3e38, 1e300,
  0x7fffffff, -0x80000000, 0xffffffff, math.maxinteger, math.mininteger, 1 / 0, -1 / 0, 0 / 0,
}

-- None leads out of the test's own folder, in which the project lies one level down.
local ODD_STRINGS <const> = {
  "", " ", ".", "..", "../out", "a/../..", "a//b/", "a\0b", "\xff\xfe", "\xe2\x82", "é😀\u{202e}", "a\nb", "%s%n",
  "{", "{1}", "#", "#0", "#99999999999", "crate/", "builtin:", "builtin:cube", "#12345", "nul", "-1",
  ("x"):rep(300), ("é"):rep(3000), ("a/"):rep(3000),
}

---What calls have given, by class. These go stale as later calls destroy things.
---@type table<string, any[]>
local kept = {}
local KEPT_LIMIT <const> = 24

---@param class string
---@param value any
function values.keep(class, value)
  kept[class] = kept[class] or {}
  kept[class][math.min(#kept[class] + 1, random(KEPT_LIMIT))] = value
end

---@param value any
function values.remember(value)
  if type(value) == "string" then
    values.keep("string", value:find("^[/\\]") and "" or value)
  elseif type(value) == "userdata" or type(value) == "table" then
    values.keep("any", value)
    if getmetatable(value) == "task" then
      values.keep("reed.Task", value)
    elseif type(value) == "table" and not getmetatable(value) then
      values.remember(pick(value))
    end
  end
end

---@return any
function values.wrong()
  local loop = {}
  loop[1], loop.name, loop.parent = loop, loop, loop
  local deep = {}
  for _ = 1, random(8) == 1 and 300 or 1 do
    deep = { deep }
  end

  local function fail()
    error("from a metamethod")
  end
  local choices = {
    true, false, pick(ODD_NUMBERS), pick(ODD_STRINGS), {}, loop, deep, { [true] = 1, [2.5] = {} },
    { 0 / 0, 1 / 0, "z" }, { 1, nil, 3 }, print, error, coroutine.yield, coroutine.create(print),
    setmetatable({}, { __index = fail, __newindex = fail, __len = fail, __pairs = fail, __tostring = fail }),
    reed.vec2(1, 2), reed.vec3(), reed.quat(), reed.color(1, 1, 1), reed.vec3(3e38, 1, 0) * 10,
    pick(kept.any or {}), pick(kept.any or {}), pick(kept["reed.Entity"] or {}),
  }
  return choices[random(26)]
end

---@return number
local function number()
  return pick(random(6) == 1 and ODD_NUMBERS or USUAL_NUMBERS)
end

---The words that suit a slot: files with its name in theirs, and what its description quotes.
---@param slot Slot
---@return string[]
local function hints(slot)
  if not slot.hints then
    slot.hints = {}
    for word in slot.doc:gmatch('"(.-)"') do
      table.insert(slot.hints, word)
    end
    for _, path in ipairs(plan.files) do
      table.insert(slot.hints, path:find(slot.name, 1, true) and path or nil)
    end
    for _, word in ipairs(words[slot.name] or {}) do
      table.insert(slot.hints, word)
    end
  end
  return slot.hints
end

---@param slot Slot
---@return string
local function text(slot)
  local lists = { ODD_STRINGS, ODD_STRINGS, plan.files, words.name }
  return random(4) > 1 and pick(hints(slot)) or pick(pick(lists))
end

---@param class string
---@param depth integer
---@return table
function values.fields(class, depth)
  local fields, slots = {}, classes[class]
  for _, slot in ipairs(slots) do
    if slot.name ~= "entity" and not slot.doc:find("Read%-only") and random(#slots) <= 2 then
      fields[slot.name] = values.of(slot, depth + 1)
    end
  end
  return fields
end

---How to get a value of each type. A driver adds the classes that it has.
---@type table<string, fun(slot: Slot): any>
values.makers = {
  number = number,
  integer = function() return random(6) == 1 and pick(ODD_NUMBERS) or random(0, 4) end,
  boolean = function() return random(3) > 1 end,
  string = text,
  ["reed.Vec2"] = function() return reed.vec2(number(), number()) end,
  ["reed.Vec3"] = function() return reed.vec3(number(), number(), number()) end,
  ["reed.Quat"] = function() return reed.quat(number(), number(), number(), number()) end,
  ["reed.Color"] = function() return reed.color(number(), number(), number()) end,
}

---@param name string
---@param slot Slot
---@param depth integer
---@return any
function values.of_type(name, slot, depth)
  local item = name:match("^(.*)%[%]$")
  if item then
    local list = {}
    for i = 1, random(0, 3) do
      list[i] = values.of_type(item, slot, depth + 1)
    end
    return list
  elseif kept[name] and random(5) == 1 then
    return pick(kept[name])
  elseif values.makers[name] then
    local is_made, value = pcall(values.makers[name], slot)
    values.keep(name, is_made and value)
    return is_made and value
  elseif name:find("^fun") then
    return values.makers["function"]()
  elseif classes[name] then
    return values.fields(name, depth)
  elseif name:find('"') then
    return name:match('"(.*)"')
  end

  -- What takes anything mostly wants a plain value, or the fields of something.
  local plain = { "number", "string", "boolean", "reed.Vec3", "number[]" }
  return values.of_type(pick((depth > 2 or random(2) == 1) and plain or values.class_names), slot, depth + 1)
end

values.class_names = {}
for name, slots in pairs(classes) do
  table.insert(values.class_names, #slots > 0 and name or nil)
end
table.sort(values.class_names)

---@param slot Slot
---@param depth? integer
---@return any
function values.of(slot, depth)
  if random(10) == 1 or (depth or 0) > 4 then
    return values.wrong()
  end

  local types = {}
  for name in slot.type:gmatch("[^|]+") do
    table.insert(types, name)
  end
  return values.of_type(random(3) > 1 and not slot.type:find('"') and types[1] or pick(types), slot, depth or 0)
end

return values
