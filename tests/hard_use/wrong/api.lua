-- The whole API, read from the definitions that `reed api` writes from reflection.

---@class Slot A parameter or a field.
---@field name string
---@field type string
---@field is_optional boolean
---@field doc string

---@class Member A function, or a field to read and assign.
---@field owner string A class, as "reed.Animator", or a table, as "reed.audio".
---@field name string
---@field slots Slot[]
---@field is_field boolean?
---@field is_method boolean?

---@type Member[], table<string, Slot[]>
local members, classes = {}, {}

local class, doc, parameters = nil, "", {}
for line in require("wrong.plan").definitions:gmatch("[^\n]+") do
  local tag, name, mark, type, rest = line:match("^%-%-%-@(%a+) ([%w_.]+)(%??):? ?(%S*) ?(.*)")
  local owner, separator, called = line:match("^function ([%w_.]+)([.:])([%w_]+)%(")
  local slot = tag and { name = name, type = type, is_optional = mark == "?", doc = doc .. rest }

  if tag == "class" then
    class, doc = name, ""
    classes[class] = classes[class] or {}
  elseif tag == "field" then
    table.insert(classes[class], slot)
    table.insert(members, { owner = class, name = name, slots = { slot }, is_field = true })
  elseif tag == "param" then
    table.insert(parameters, slot)
  elseif owner then
    local is_method = separator == ":"
    owner = is_method and "reed." .. owner or owner
    table.insert(members, { owner = owner, name = called, slots = parameters, is_method = is_method })
    doc, parameters = "", {}
  elseif line:find("^%-%-%-[^@]") then
    doc = line
  end
end

return { members = members, classes = classes }
