-- Replacements for functions of Lua's standard library.

local create, resume, close, status =
  coroutine.create, coroutine.resume, coroutine.close, coroutine.status
local error, type, move = error, type, table.move

---@param thread thread
---@param succeeded boolean
---@return any ...
local function pass_on(thread, succeeded, ...)
  if succeeded then
    return ...
  end
  if status(thread) == "dead" then
    local is_closed, problem = close(thread)
    if not is_closed then
      error(problem, 0)
    end
  end
  error((...), 0)
end

---Goes through `resume`, which the watchdog follows.
---@param body function
---@return function
function coroutine.wrap(body)
  local thread = create(body)
  return function(...)
    return pass_on(thread, resume(thread, ...))
  end
end

local SHORT_RUN <const> = 8

---@param a any
---@param b any
---@return boolean
local function less_than(a, b)
  return a < b
end

---@param list any[]
---@param first integer
---@param last integer
---@param before fun(a: any, b: any): boolean
local function insertion_sort(list, first, last, before)
  for next = first + 1, last do
    local item, place = list[next], next
    while place > first and before(item, list[place - 1]) do
      list[place] = list[place - 1]
      place = place - 1
    end
    list[place] = item
  end
end

---@param list any[]
---@param spare any[]
---@param first integer
---@param last integer
---@param before fun(a: any, b: any): boolean
local function merge_sort(list, spare, first, last, before)
  if last - first < SHORT_RUN then
    return insertion_sort(list, first, last, before)
  end

  local middle = (first + last) // 2
  merge_sort(list, spare, first, middle, before)
  merge_sort(list, spare, middle + 1, last, before)
  move(list, first, middle, 1, spare)

  local left, left_end, right, place = 1, middle - first + 1, middle + 1, first
  while left <= left_end do
    if right <= last and before(list[right], spare[left]) then
      list[place], right = list[right], right + 1
    else
      list[place], left = spare[left], left + 1
    end
    place = place + 1
  end
end

---Stable, where Lua's own may pick its pivots by the clock. An error leaves the list as it was.
---@param list any[]
---@param before? fun(a: any, b: any): boolean
function table.sort(list, before)
  if type(list) ~= "table" then
    error("bad argument #1 to 'sort' (table expected, got " .. type(list) .. ")", 2)
  end

  local count = #list
  local sorted = move(list, 1, count, 1, {})
  merge_sort(sorted, {}, 1, count, before or less_than)
  move(sorted, 1, count, 1, list)
end
