-- The `test` table. `reed api` takes its definitions from here.

---@type table<string, function>, table<string, function>
local engine, internals = ...
local running, wait, wait_ticks = coroutine.running, reed.wait, reed.wait_ticks

---Only in the files under tests/; see [Testing games](testing.md).
---@class test
test = {}

---@class reed.TestOptions
---@field scene? string Where it starts, in place of the project's start scene.
---@field seed? integer Of `math.random`.
---@field timeout? number The most seconds of game time that it may take.
---@field size? integer[] The window's width and height, which are also those of screenshots.
---@field set? string[] Overrides of the project's settings, as for `--set`.
---@field skip? string A reason not to run it.

---@class reed.ScreenshotOptions
---@field tolerance? number The share of pixels that may differ; 0.002 unless given.
---@field threshold? integer How far a channel may be off, of 255, before its pixel differs; 12 unless given.

local TEST_OPTIONS <const> = {
  scene = "string", seed = "number", timeout = "number", size = "table", set = "table", skip = "string",
}
local SCREENSHOT_OPTIONS <const> = { tolerance = "number", threshold = "number" }
local SHOWN_LENGTH <const>, SHOWN_DEPTH <const> = 200, 3

---@type table<string, function>
local cases = {}

-- A file that is reloaded declares its tests afresh.
local enter_file = internals.enter_file

---@param path? string
---@param is_starting boolean
---@return string? outer
function internals.enter_file(path, is_starting)
  if is_starting and path == engine.chosen_file() then
    cases = {}
  end
  return enter_file(path, is_starting)
end

---The test's coroutine, once it has begun.
---@type thread?
local thread

---@param format string
local function raise(format, ...)
  error(format:format(...), 0)
end

---@param value any
---@param wanted string
---@param name string
local function check(value, wanted, name)
  if type(value) ~= wanted then
    raise('"%s" must be a %s, not %s', name, wanted, type(value))
  end
end

---@param options any
---@param types table<string, string>
---@param names string
local function check_options(options, types, names)
  check(options, "table", "options")
  for key, value in pairs(options) do
    check(value, types[key] or raise('the options are %s, not "%s"', names, key), key)
  end
end

---@param name string
local function check_in_test(name)
  if running() ~= thread then
    raise("test.%s works only in the function that is given to test.case", name)
  end
end

---@param where thread
local function note_place(where)
  local file, line = internals.place(where)
  if file then
    engine.note_place(file, line)
  end
end

---Declares a test, which gets a game and a save folder of its own.
---@param name string
---@param options reed.TestOptions
---@param body function
---@overload fun(name: string, body: function)
function test.case(name, options, body)
  if body == nil then
    options, body = {}, options
  end
  check(name, "string", "name")
  check(body, "function", "body")
  check_options(options, TEST_OPTIONS, "scene, seed, set, size, skip and timeout")
  if name == "" or name:find("%c") then
    raise("a test's name must be one line of text")
  elseif running() == thread then
    raise("a test cannot declare another")
  elseif cases[name] then
    raise('there is a test called "%s" already', name)
  end

  cases[name] = body
  note_place((running()))
  engine.declare(name, options.scene or "", options.skip == "" and "skipped" or options.skip or "")
  if options.seed then
    engine.set_seed(options.seed)
  end
  if options.timeout then
    engine.set_timeout(options.timeout)
  end
  if options.size then
    engine.set_size(options.size[1], options.size[2])
  end
  for key, assignment in pairs(options.set or {}) do
    if math.type(key) ~= "integer" then
      raise('"set" is a list such as { "%s=%s" }', key, assignment)
    end
    engine.set(assignment)
  end
end

---Changes the scene, and waits until the new one has run for a tick.
---@param path string
---@param arguments? any
function test.load(path, arguments)
  check_in_test("load")
  reed.scene.change(path, arguments)
  wait_ticks(1)
end

---The entity with this id or name. Fails if there is none.
---@param name string
---@return reed.Entity
function test.find(name)
  return reed.find(name) or raise('there is no entity "%s"', name)
end

---Gives the next tick a line of scripted input, such as "key down W". It does not wait.
---@param line string
function test.input(line)
  check_in_test("input")
  engine.input(line)
end

---@param device string
---@param control string
---@param seconds? number
local function hold(device, control, seconds)
  check(seconds or 0, "number", "seconds")
  if seconds and not (seconds >= 0) then
    raise('"seconds" must be at least 0, not %s', seconds)
  end
  engine.input(("%s down %s"):format(device, control))
  wait(seconds or 0, { unscaled = true })
  engine.input(("%s up %s"):format(device, control))
  if not engine.has_quit() then
    wait_ticks(1)
  end
end

---Holds a control such as "Space", "mouse left" or "gamepad a" for a tick or for `seconds`, and lets go.
---@param control string
---@param seconds? number
function test.press(control, seconds)
  check_in_test("press")
  check(control, "string", "control")
  local device, button = control:lower():match("^%s*(%a+%s*%d*)%s+(%S+)%s*$")
  if device and (device:find("^mouse") or device:find("^gamepad")) then
    hold(device, button, seconds)
  else
    hold("key", control, seconds)
  end
end

---Holds an action, whatever its bindings, for a tick or for `seconds`, and lets go.
---@param action string
---@param seconds? number
function test.act(action, seconds)
  check_in_test("act")
  check(action, "string", "action")
  hold("action", action, seconds)
end

---Clicks the UI element of this name, and waits a tick. Fails if a player could not have.
---@param name string
function test.click(name)
  check_in_test("click")
  engine.click(name)
  wait_ticks(1)
end

---Types text, and waits a tick.
---@param text string
function test.type(text)
  check_in_test("type")
  engine.type(text)
  wait_ticks(1)
end

---Waits until `condition` gives a true value, and gives that. Fails after `seconds`, or 10.
---@param condition fun(): any
---@param seconds? number
---@return any
function test.wait_until(condition, seconds)
  check_in_test("wait_until")
  check(condition, "function", "condition")
  seconds = seconds or 10
  check(seconds, "number", "seconds")

  local last_tick = reed.tick() + seconds / reed.time.unscaled_delta - 1e-6
  local result = condition()
  while not result do
    if reed.tick() >= last_tick then
      raise("the condition was still %s after %s s", result, seconds)
    end
    wait_ticks(1)
    result = condition()
  end
  return result
end

---Whether the game ends with this tick. A test that waits any longer fails.
---@return boolean
function test.has_quit()
  return engine.has_quit()
end

---Compares this tick's picture with tests/screenshots/NAME.png, and waits a tick.
---@param name string
---@param options? reed.ScreenshotOptions
function test.screenshot(name, options)
  check_in_test("screenshot")
  options = options or {}
  check_options(options, SCREENSHOT_OPTIONS, "threshold and tolerance")
  engine.screenshot(name, options.tolerance or 0.002, options.threshold or 12)
  wait_ticks(1)
end

---Components are tables too, but are the same only as themselves.
---@param value any
---@return boolean
local function is_plain_table(value)
  return type(value) == "table" and type(getmetatable(value)) ~= "string"
end

---@param value any
---@param depth integer
---@return string
local function spell(value, depth)
  if type(value) == "string" then
    return (("%q"):format(value):gsub("\\\n", "\\n"))
  elseif not is_plain_table(value) then
    return tostring(value)
  elseif depth == SHOWN_DEPTH then
    return "{...}"
  end

  local parts, length = {}, 0
  for key, item in pairs(value) do
    local label = key == #parts + 1 and ""
      or type(key) == "string" and key .. " = "
      or ("[%s] = "):format(spell(key, depth + 1))
    parts[#parts + 1] = label .. spell(item, depth + 1)
    length = length + #parts[#parts]
    if length > SHOWN_LENGTH then
      break
    end
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

---@param value any
---@return string
local function show(value)
  local text = spell(value, 0)
  return #text > SHOWN_LENGTH and text:sub(1, utf8.offset(text, 0, SHOWN_LENGTH) - 1) .. "..." or text
end

---@param message? string
---@param format string
local function fail(message, format, ...)
  raise("%s%s", message and ("%s: "):format(message) or "", format:format(...))
end

---Where two values first differ, such as ".bag[2]", and what each has there. Nothing if they do not.
---@param a any
---@param b any
---@param seen table<table, table<table, boolean>>
---@return string? path
---@return any
---@return any
local function find_difference(a, b, seen)
  if a == b or seen[a] and seen[a][b] then
    return nil
  elseif not is_plain_table(a) or not is_plain_table(b) then
    return "", a, b
  end

  seen[a] = seen[a] or {}
  seen[a][b] = true
  for _, keys in ipairs({ a, b }) do
    for key in pairs(keys) do
      local path, left, right = find_difference(a[key], b[key], seen)
      if path then
        return (type(key) == "string" and "." .. key or "[" .. show(key) .. "]") .. path, left, right
      end
    end
  end
end

---Fails unless the two are equal. Tables are compared by what they hold.
---@param actual any
---@param expected any
---@param message? string
function test.equal(actual, expected, message)
  local path, left, right = find_difference(actual, expected, {})
  if path then
    fail(message, "expected %s%s, but got %s", show(right), path ~= "" and " at " .. path or "", show(left))
  end
end

---Fails if the two are equal.
---@param actual any
---@param unwanted any
---@param message? string
function test.not_equal(actual, unwanted, message)
  if not find_difference(actual, unwanted, {}) then
    fail(message, "expected anything but %s, and got that", show(unwanted))
  end
end

---@type table<string, fun(a: any, b: any): number>
local distances = {
  number = function(a, b) return math.abs(a - b) end,
  vec2 = function(a, b) return (a - b):length() end,
  vec3 = function(a, b) return (a - b):length() end,
  color = function(a, b)
    return math.max(math.abs(a.r - b.r), math.abs(a.g - b.g), math.abs(a.b - b.b), math.abs(a.a - b.a))
  end,
  quat = function(a, b)
    local turn = a:inverse() * b
    return math.deg(2 * math.atan(reed.vec3(turn.x, turn.y, turn.z):length(), math.abs(turn.w)))
  end,
}

---@param value any
---@return string
local function kind_of(value)
  return type(value) == "userdata" and getmetatable(value) or type(value)
end

---Fails unless two numbers, vectors or colours are within `tolerance`, or two rotations within so many degrees.
---@param actual any
---@param expected any
---@param tolerance number
---@param message? string
function test.near(actual, expected, tolerance, message)
  check(tolerance, "number", "tolerance")
  local distance = distances[kind_of(expected)]
    or raise('"expected" must be a number, a vector, a rotation or a colour, not %s', show(expected))
  if kind_of(actual) ~= kind_of(expected) or not (distance(actual, expected) <= tolerance) then
    fail(message, "expected %s within %s, but got %s", show(expected), tolerance, show(actual))
  end
end

---Fails unless `actual` is a number below `limit`.
---@param actual number
---@param limit number
---@param message? string
function test.less(actual, limit, message)
  check(limit, "number", "limit")
  if type(actual) ~= "number" or not (actual < limit) then
    fail(message, "expected less than %s, but got %s", limit, show(actual))
  end
end

---Fails unless `actual` is a number above `limit`.
---@param actual number
---@param limit number
---@param message? string
function test.greater(actual, limit, message)
  check(limit, "number", "limit")
  if type(actual) ~= "number" or not (actual > limit) then
    fail(message, "expected more than %s, but got %s", limit, show(actual))
  end
end

---Fails unless a string has `part` in it, or a list has an item equal to it.
---@param whole string|any[]
---@param part any
---@param message? string
function test.contains(whole, part, message)
  local is_found = type(whole) == "string" and type(part) == "string" and whole:find(part, 1, true) ~= nil
  for _, item in ipairs(is_plain_table(whole) and whole or {}) do
    is_found = is_found or not find_difference(item, part, {})
  end
  if not is_found then
    fail(message, "expected to find %s in %s", show(part), show(whole))
  end
end

---@type fun(delta: number, unscaled_delta: number): boolean
local advance
local has_passed, is_over = false, false

local function run()
  local case = cases[engine.chosen()] or raise('there is no test called "%s"', engine.chosen())
  case()
  has_passed = true
end

---@param delta number
---@param unscaled_delta number
return function(delta, unscaled_delta)
  is_over = is_over or engine.is_taken_over()
  if is_over then
    return
  end

  if not thread then
    thread, advance = internals.drive_coroutine(run)
  end
  is_over = advance(delta, unscaled_delta)
  if is_over then
    engine.finish(has_passed)
  else
    note_place(thread)
  end
end
