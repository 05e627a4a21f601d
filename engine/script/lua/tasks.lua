-- Timers, tweens and coroutines. Each is a task, which is stepped once a tick, in the order of
-- starting, from the tick after the one in which it started.

---@type table<string, any>
local internals = ...
local guard, rethrow, status, convert =
  internals.guard, internals.rethrow, internals.status, internals.convert
local create, resume, yield, running =
  coroutine.create, coroutine.resume, coroutine.yield, coroutine.running
local coroutine_status, error, getmetatable, ipairs, pairs, pcall, setmetatable, type =
  coroutine.status, error, getmetatable, ipairs, pairs, pcall, setmetatable, type
local cos, floor, max, min, pi, sin = math.cos, math.floor, math.max, math.min, math.pi, math.sin
local tick = reed.tick

---Sixty sixtieths do not add up to exactly one.
local TOLERANCE <const> = 1e-9

---@class RunningTask: reed.Task
---@field [string] any
local Task = {}
local task_metatable = { __index = Task, __metatable = "task" }

function Task:cancel()
  self.done = true
end

---@type RunningTask[]
local tasks = {}

---A task, those that it starts, and so on, share a family. When one of them runs away they all end,
---since tasks that multiply are each innocent.
---@type { stopped: boolean? }?
local running_family

---The file whose top level is running.
---@type string?
local running_file

---@param path? string
---@param is_starting boolean
---@return string? outer
function internals.enter_file(path, is_starting)
  for _, task in ipairs(is_starting and tasks or {}) do
    task.done = task.done or task.file == path
  end

  local outer = running_file
  running_file = path
  return outer
end

---The tasks that are coroutines, by their coroutine.
---@type table<thread, RunningTask>
local task_of = setmetatable({}, { __mode = "k" })

---@param value any
---@param wanted string
---@param name string
local function check(value, wanted, name)
  if type(value) ~= wanted or value ~= value then
    local found = value ~= value and "NaN" or type(value)
    error(('"%s" must be a %s, not %s'):format(name, wanted, found), 0)
  end
end

local OPTION_TYPES <const> = { unscaled = "boolean", delay = "number", on_done = "function" }

---@param options? table
---@return table
local function check_options(options)
  check(options or {}, "table", "options")
  for key, value in pairs(options or {}) do
    if OPTION_TYPES[key] then
      check(value, OPTION_TYPES[key], key)
    elseif key ~= "ease" then
      error(('the options are delay, ease, on_done and unscaled, not "%s"'):format(key), 0)
    end
  end
  return options or {}
end

---@param owner? reed.Component
---@param task table
---@return RunningTask
local function start(owner, task)
  task.owner, task.started, task.done = owner, tick(), false
  task.family, task.file = running_family, not owner and running_file or nil
  tasks[#tasks + 1] = setmetatable(task, task_metatable)
  return task
end

---@param task RunningTask
local function step_timer(task)
  task.done = not task.interval
  task.seconds = max(task.seconds + (task.interval or 0), 0)
  task.callback(task.owner or task, task)
end

---@param owner? reed.Component
---@param seconds number
---@param callback function
---@param options? reed.TimerOptions
---@param repeats boolean
---@return reed.Task
local function start_timer(owner, seconds, callback, options, repeats)
  check(seconds, "number", "seconds")
  check(callback, "function", "callback")
  return start(owner, {
    step = step_timer,
    seconds = seconds,
    interval = repeats and seconds,
    callback = callback,
    unscaled = check_options(options).unscaled,
  })
end

---@param t number
---@return number
local function bounce_in(t)
  local x = (1 - t) * 2.75
  local centre, floor_height = 2.625, 0.984375
  if x < 1 then
    centre, floor_height = 0, 0
  elseif x < 2 then
    centre, floor_height = 1.5, 0.75
  elseif x < 2.5 then
    centre, floor_height = 2.25, 0.9375
  end
  return 1 - (x - centre) ^ 2 - floor_height
end

---@type table<string, fun(t: number): number>
local easings = { linear = function(t) return t end }
for name, ease in pairs({
  quad = function(t) return t * t end,
  cubic = function(t) return t * t * t end,
  sine = function(t) return 1 - cos(t * pi / 2) end,
  back = function(t) return t * t * (2.70158 * t - 1.70158) end,
  elastic = function(t) return t == 0 and 0 or -2 ^ (10 * t - 10) * sin((t - 1.075) * pi / 0.15) end,
  bounce = bounce_in,
}) do
  easings["in_" .. name] = ease
  easings["out_" .. name] = function(t) return 1 - ease(1 - t) end
  easings["in_out_" .. name] = function(t)
    return t < 0.5 and ease(2 * t) / 2 or 1 - ease(2 - 2 * t) / 2
  end
end

---@param track { from: any, to: any, is_whole: boolean? }
---@param t number
---@return any
local function blend(track, t)
  local from, to = track.from, track.to
  if type(from) == "number" then
    local number = from + (to - from) * t
    return track.is_whole and floor(number + 0.5) or number
  end
  if type(from) == "userdata" and getmetatable(from) ~= "entity" then
    return from:lerp(to, t)
  end
  return from
end

---@param task RunningTask
---@param delta number
local function step_tween(task, delta)
  local target = task.target
  local target_status = status(target)
  if target_status == "gone" or target_status == "paused" then
    task.done = target_status == "gone"
    return
  end

  task.elapsed = task.elapsed + delta
  if task.elapsed < 0 then
    return
  end

  task.done = task.elapsed >= task.duration - TOLERANCE
  local t = task.done and 1 or task.ease(min(task.elapsed / task.duration, 1))
  for _, track in ipairs(task.tracks) do
    if track.from == nil then
      track.from = target[track.key]
    end
    if task.done then
      target[track.key] = track.to
    elseif t >= 0 and t <= 1 or pcall(convert, target, track.key, blend(track, t)) then
      target[track.key] = blend(track, t)
    else
      -- The easing overshoots the field's limits, so the value rests at the nearer end.
      target[track.key] = t > 1 and track.to or track.from
    end
  end

  if task.done and task.on_done then
    task.on_done(task.owner or task, task)
  end
end

---@param owner? reed.Component
---@param target table|userdata
---@param values table<string, any>
---@param seconds number
---@param options? reed.TweenOptions
---@return reed.Task
local function start_tween(owner, target, values, seconds, options)
  check(type(target) == "userdata" and {} or target, "table", "target")
  check(values, "table", "values")
  check(seconds, "number", "seconds")
  options = check_options(options)

  local ease = options.ease or "linear"
  if type(ease) ~= "function" and not easings[ease] then
    error(('there is no easing "%s"; they are named like "out_quad"'):format(ease), 0)
  end

  local tracks = {}
  for key, value in pairs(values) do
    if type(value) == "number" or type(target[key]) == "number" then
      check(value, type(target[key]), key)
    end
    local to, is_whole = convert(target, key, value)
    tracks[#tracks + 1] = { key = key, to = to, is_whole = is_whole }
  end

  return start(owner, {
    step = step_tween,
    target = target,
    tracks = tracks,
    duration = seconds,
    elapsed = -(options.delay or 0),
    ease = easings[ease] or ease,
    on_done = options.on_done,
    unscaled = options.unscaled,
  })
end

---@param task RunningTask
local function continue(task, ...)
  task.seconds, task.unscaled, task.started = nil, nil, tick()
  local succeeded, problem = resume(task.thread, ...)
  if not succeeded then
    rethrow(task.thread, problem)
  end
  task.done = task.done or coroutine_status(task.thread) == "dead"
end

---@param task RunningTask
local function step_coroutine(task)
  continue(task)
end

---@param owner? reed.Component
---@param body function
---@return reed.Task
local function start_coroutine(owner, body, ...)
  check(body, "function", "body")
  local task = start(owner, { step = step_coroutine, thread = create(body) })
  task_of[task.thread] = task
  if not guard(owner, continue, task, ...) then
    task.done = true
  end
  return task
end

---@return RunningTask
local function waiting_task()
  return task_of[running()]
    or error("only a function given to start_coroutine can wait; use a timer elsewhere", 0)
end

---@param seconds number
---@param options? reed.TimerOptions
function reed.wait(seconds, options)
  check(seconds, "number", "seconds")
  local task = waiting_task()
  task.seconds, task.unscaled = seconds, options and check_options(options).unscaled
  yield()
end

---@param count? integer
function reed.wait_ticks(count)
  check(count or 1, "number", "count")
  waiting_task()
  for _ = 1, count or 1 do
    yield()
  end
end

---@param condition reed.Task|fun(): any
function reed.wait_until(condition)
  local is_task = getmetatable(condition) == "task"
  if not is_task then
    check(condition, "function", "condition")
  end

  waiting_task()
  while not (is_task and condition.done or not is_task and condition()) do
    yield()
  end
end

---@param task RunningTask
---@param delta number
local function step(task, delta)
  local owner_status = task.owner and status(task.owner) or "running"
  if owner_status ~= "running" then
    task.done = owner_status == "gone"
    return
  end

  if task.seconds then
    task.seconds = task.seconds - delta
    if task.seconds > TOLERANCE or delta == 0 then
      return
    end
  end

  running_family = task.family or {}
  local succeeded, ran_away = guard(task.owner, task.step, task, delta)
  task.family, task.done = running_family, task.done or not succeeded
  running_family.stopped = ran_away
  running_family = nil
end

---@param task RunningTask
---@return boolean
local function is_over(task)
  task.done = task.done or task.family and task.family.stopped or false
  return task.done
end

---@param delta number
---@param unscaled_delta number
function internals.step_tasks(delta, unscaled_delta)
  running_file = nil
  local now = tick()
  running_family = nil
  for index = 1, #tasks do
    local task = tasks[index]
    if not is_over(task) and task.started ~= now then
      step(task, task.unscaled and unscaled_delta or delta)
    end
  end

  local kept = 0
  for index = 1, #tasks do
    local task = tasks[index]
    tasks[index] = nil
    if not is_over(task) then
      kept = kept + 1
      tasks[kept] = task
    end
  end
end

---Makes a coroutine that can wait as any other does, but that its caller steps.
---@param body function
---@return thread
---@return fun(delta: number, unscaled_delta: number): boolean step Gives whether it has ended.
function internals.drive_coroutine(body)
  local task = { step = step_coroutine, thread = create(body), done = false }
  task_of[task.thread] = task
  return task.thread, function(delta, unscaled_delta)
    if not is_over(task) then
      step(task, task.unscaled and unscaled_delta or delta)
    end
    return task.done
  end
end

---Each takes the component that owns the task, or nil, before its other arguments.
---@type table<string, fun(owner: reed.Component?, ...): reed.Task>
local starters = {
  after = function(owner, seconds, callback, options)
    return start_timer(owner, seconds, callback, options, false)
  end,
  every = function(owner, seconds, callback, options)
    return start_timer(owner, seconds, callback, options, true)
  end,
  tween = start_tween,
  start_coroutine = start_coroutine,
}

---The methods that every component starts with.
---@type table<string, function>
internals.component_methods = {}

for name, starter in pairs(starters) do
  reed[name] = function(...)
    return starter(nil, ...)
  end
  internals.component_methods[name] = function(self, ...)
    if type(self) ~= "table" or not status(self) then
      error(("write self:%s(...), with a colon"):format(name), 0)
    end
    return starter(self, ...)
  end
end
