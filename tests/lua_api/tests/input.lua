local input = reed.input

local function send(line)
  test.input(line)
  reed.wait_ticks(1)
end

local Listener = reed.component("listener", {})
local heard = {}
for _, event in ipairs { "hover_enter", "hover_exit", "press", "release", "focus", "blur", "submit" } do
  Listener["on_" .. event] = function(_, text)
    table.insert(heard, text and event .. " " .. text or event)
  end
end

local function take_heard()
  local taken = heard
  heard = {}
  table.sort(taken)
  return table.concat(taken, ", ")
end

test.case("a gamepad comes, is worked and goes", function()
  send("gamepad 2 connect")
  assert(input.gamepad_added(2) and not input.gamepad_added(1))
  send("gamepad 2 down x")
  assert(input.gamepad_pressed("x", 2) and input.gamepad_down("x", 2) and not input.gamepad_down("x", 1))
  send("gamepad 2 up x")
  assert(input.gamepad_released("x", 2) and not input.gamepad_down("x", 2))

  input.set_dead_zone(0.5)
  send("gamepad 2 axis leftx 0.75")
  test.near(input.gamepad_axis("leftx", 2), 0.5, 0.01)
  send("gamepad 2 disconnect")
  assert(input.gamepad_removed(2) and not input.gamepad_connected(2))
end)

test.case("the mouse, the window and bindings", function()
  send("mouse down right")
  assert(not input.mouse_released("right"))
  send("mouse up right")
  assert(input.mouse_released("right"))
  send("window resize 300 200")
  assert(reed.window.resized() and not reed.window.minimized())
  send("window minimize")
  assert(reed.window.minimized() and not reed.window.resized())

  input.bind("jump", "J")
  input.reset_bindings()
  test.contains(input.bindings("jump"), "Space")
end)

test.case("a text field hears of the pointer, the focus and Return", function()
  local field = reed.create { components = { ui_text_field = {}, listener = {} } }
  reed.wait_ticks(1)
  local rect = reed.ui.rect(field)
  local middle = rect.position + rect.size / 2

  send(("mouse move %f %f"):format(middle.x, middle.y))
  test.equal(take_heard(), "hover_enter")
  send("mouse down left")
  test.equal(take_heard(), "focus, press")
  send("mouse up left")
  test.equal(take_heard(), "release")
  send("mouse move 5000 5000")
  test.equal(take_heard(), "hover_exit")

  test.type("Ana")
  test.press("Return")
  reed.ui.focus()
  reed.wait_ticks(1)
  test.equal(take_heard(), "blur, submit Ana")
end)
