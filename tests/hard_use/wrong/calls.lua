-- Uses members of the API, each in its turn, and counts how that went.
local api, plan, values = require("wrong.api"), require("wrong.plan"), require("wrong.values")
local random = math.random

local calls = {}

---@type Member[]
local members = {}
local turn, depth = 0, 0

---@param owner string
---@return any
local function find_table(owner)
  local found = _ENV
  for name in owner:gmatch("[^.]+") do
    found = found and rawget(found, name)
  end
  return found
end

---Takes the wanted members, of the tables that are there and the classes that can be made.
---@param wanted fun(title: string): any
function calls.choose(wanted)
  for _, member in ipairs(api.members) do
    member.title = member.owner .. "." .. member.name
    local is_at_hand = find_table(member.owner) or values.makers[member.owner]
    if is_at_hand and wanted(member.title) then
      table.insert(members, random(#members + 1), member)
    end
  end
end

---@param value any
---@param level integer
---@return string
local function show(value, level)
  if type(value) == "string" then
    return ("%q"):format(value:sub(1, 40))
  elseif type(value) ~= "table" or getmetatable(value) or level > 3 then
    return select(2, pcall(tostring, value))
  end

  local parts = {}
  for key, item in pairs(value) do
    table.insert(parts, ("%s = %s"):format(key, show(item, level + 1)))
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

---@param member Member
---@param receiver any
---@param home any A sound thing of the member's class, in which to find a method.
local function use(member, receiver, home, ...)
  if member.is_field then
    values.remember(receiver[member.name])
    member.has_worked = true
    receiver[member.name] = ...
  elseif member.is_method then
    values.remember(home[member.name](receiver, ...))
  else
    values.remember(home[member.name](...))
  end
  member.has_worked = true
end

---Makes a call in a coroutine, so that one which waits comes back.
---@param body function
function calls.protect(body, ...)
  coroutine.resume(coroutine.create(body), ...)
end

---@param member Member
local function call(member)
  local home = find_table(member.owner) or values.of_type(member.owner, member.slots[1], 0)
  local receiver = member.is_method and random(10) == 1 and values.wrong() or home

  local arguments, count = {}, #member.slots + (random(10) == 1 and random(-1, 1) or 0)
  for i = 1, count do
    local slot = member.slots[i]
    if not slot then
      arguments[i] = values.wrong()
    elseif not slot.is_optional or random(2) == 1 then
      arguments[i] = values.of(slot)
    end
  end

  if plan.is_traced then
    print(member.title, show(receiver ~= find_table(member.owner) and receiver, 0), show(arguments, 0))
  end
  member.is_called = true
  calls.protect(use, member, receiver, home, table.unpack(arguments, 1, count))
end

---Uses the next member. Callbacks call this too, so that calls come in the middle of others.
function calls.next()
  if depth < 3 and not calls.are_done() then
    turn, depth = turn + 1, depth + 1
    pcall(call, turn % 2 == 1 and values.pick(members) or members[turn // 2 % #members + 1])
    depth = depth - 1
  end
end

---@return boolean
function calls.are_done()
  return turn >= 2 * #members * plan.rounds
end

---@return function
values.makers["function"] = function()
  return function()
    calls.next()
    return values.wrong()
  end
end

function calls.report()
  local called, worked = 0, 0
  for _, member in ipairs(members) do
    called = called + (member.is_called and 1 or 0)
    worked = worked + (member.has_worked and 1 or 0)
    if plan.is_traced and not member.has_worked then
      print("never worked:", member.title)
    end
  end
  print(("members: %d, called: %d, worked: %d"):format(#members, called, worked))
end

return calls
