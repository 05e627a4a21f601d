/// What a game asks of input during a tick. Any thread may ask; one thread at a time may change.
///
/// "Pressed" and "released" hold for exactly one tick, and both hold when a tap fits within it.
/// A name that means nothing fills `error` and reads as untouched. Gamepads count from one, and
/// gamepad 0 is any of them.
#pragma once

#include <reed/array.h>
#include <reed/input_settings.h>

typedef struct ReedInput ReedInput;

/// Whether any control of the action is held.
REED_FUNCTION(.name = "input.down", .predicate = true)
REED_API bool reed_input_down(const ReedInput *input, const char *action, ReedError *error);

/// Whether the action went down this tick.
REED_FUNCTION(.name = "input.pressed", .predicate = true)
REED_API bool reed_input_pressed(const ReedInput *input, const char *action, ReedError *error);

/// Whether the action went up this tick.
REED_FUNCTION(.name = "input.released", .predicate = true)
REED_API bool reed_input_released(const ReedInput *input, const char *action, ReedError *error);

/// An axis, from -1 to 1; or how hard an action is held, from 0 to 1.
REED_FUNCTION(.name = "input.axis")
REED_API float reed_input_axis(const ReedInput *input, const char *axis, ReedError *error);

/// Two axes as a vector no longer than one, so that a diagonal is no faster.
REED_FUNCTION(.name = "input.vector")
REED_API ReedVec2 reed_input_vector(const ReedInput *input, const char *x_axis, const char *y_axis,
                                    ReedError *error);

/// Whether a key, such as "W" or "Left Shift", is held.
REED_FUNCTION(.name = "input.key_down", .predicate = true)
REED_API bool reed_input_key_down(const ReedInput *input, const char *key, ReedError *error);

/// Whether a key went down this tick.
REED_FUNCTION(.name = "input.key_pressed", .predicate = true)
REED_API bool reed_input_key_pressed(const ReedInput *input, const char *key, ReedError *error);

/// Whether a key went up this tick.
REED_FUNCTION(.name = "input.key_released", .predicate = true)
REED_API bool reed_input_key_released(const ReedInput *input, const char *key, ReedError *error);

/// Whether a key went down this tick, or repeated as it does when held in a text field.
REED_FUNCTION(.name = "input.key_typed", .predicate = true)
REED_API bool reed_input_key_typed(const ReedInput *input, const char *key, ReedError *error);

/// Whether a mouse button is held: "left", "middle", "right", "back" or "forward".
REED_FUNCTION(.name = "input.mouse_down", .predicate = true)
REED_API bool reed_input_mouse_down(const ReedInput *input, const char *button, ReedError *error);

/// Whether a mouse button went down this tick.
REED_FUNCTION(.name = "input.mouse_pressed", .predicate = true)
REED_API bool reed_input_mouse_pressed(const ReedInput *input, const char *button,
                                       ReedError *error);

/// Whether a mouse button went up this tick.
REED_FUNCTION(.name = "input.mouse_released", .predicate = true)
REED_API bool reed_input_mouse_released(const ReedInput *input, const char *button,
                                        ReedError *error);

/// The pointer, in pixels from the window's top left.
REED_FUNCTION(.name = "input.mouse_position")
REED_API ReedVec2 reed_input_mouse_position(const ReedInput *input);

/// How far the mouse moved this tick, right and down.
REED_FUNCTION(.name = "input.mouse_delta")
REED_API ReedVec2 reed_input_mouse_delta(const ReedInput *input);

/// The notches that the wheel turned this tick: x to the right, y away from the player.
REED_FUNCTION(.name = "input.mouse_wheel")
REED_API ReedVec2 reed_input_mouse_wheel(const ReedInput *input);

/// Hides the pointer and keeps it in the window, so that the mouse can move without end.
REED_FUNCTION(.name = "input.capture_mouse")
REED_API void reed_input_capture_mouse(ReedInput *input,
                                       bool captured REED_PARAMETER(.initial = true));

/// Whether the game has asked to capture the mouse.
REED_FUNCTION(.name = "input.mouse_captured")
REED_API bool reed_input_mouse_captured(const ReedInput *input);

/// Turns typing on or off. It starts off, because it may bring up an input method.
REED_FUNCTION(.name = "input.accept_text")
REED_API void reed_input_accept_text(ReedInput *input,
                                     bool accepted REED_PARAMETER(.initial = true));

/// What was typed this tick, as UTF-8.
REED_FUNCTION(.name = "input.text")
REED_API const char *reed_input_text(const ReedInput *input);

/// The names of the UI entities that scripted input clicks this tick.
REED_API const ReedNameArray *reed_input_clicks(const ReedInput *input);

/// Whether a gamepad's button, such as "a" or "dpup", is held.
REED_FUNCTION(.name = "input.gamepad_down", .predicate = true)
REED_API bool reed_input_gamepad_down(const ReedInput *input, const char *button,
                                      uint32_t gamepad REED_PARAMETER(.optional = true),
                                      ReedError *error);

/// Whether a gamepad's button went down this tick.
REED_FUNCTION(.name = "input.gamepad_pressed", .predicate = true)
REED_API bool reed_input_gamepad_pressed(const ReedInput *input, const char *button,
                                         uint32_t gamepad REED_PARAMETER(.optional = true),
                                         ReedError *error);

/// Whether a gamepad's button went up this tick.
REED_FUNCTION(.name = "input.gamepad_released", .predicate = true)
REED_API bool reed_input_gamepad_released(const ReedInput *input, const char *button,
                                          uint32_t gamepad REED_PARAMETER(.optional = true),
                                          ReedError *error);

/// A stick's axis such as "leftx", from -1 to 1, right and down; or a trigger, from 0 to 1.
REED_FUNCTION(.name = "input.gamepad_axis")
REED_API float reed_input_gamepad_axis(const ReedInput *input, const char *axis,
                                       uint32_t gamepad REED_PARAMETER(.optional = true),
                                       ReedError *error);

/// Whether the gamepad is plugged in.
REED_FUNCTION(.name = "input.gamepad_connected")
REED_API bool reed_input_gamepad_connected(const ReedInput *input,
                                           uint32_t gamepad REED_PARAMETER(.optional = true));

/// Whether the gamepad was plugged in this tick.
REED_FUNCTION(.name = "input.gamepad_added")
REED_API bool reed_input_gamepad_added(const ReedInput *input,
                                       uint32_t gamepad REED_PARAMETER(.optional = true));

/// Whether the gamepad was pulled out this tick.
REED_FUNCTION(.name = "input.gamepad_removed")
REED_API bool reed_input_gamepad_removed(const ReedInput *input,
                                         uint32_t gamepad REED_PARAMETER(.optional = true));

/// The kind of gamepad, such as "xboxone", "ps5" or "standard"; nothing when there is none.
REED_FUNCTION(.name = "input.gamepad_type")
REED_API const char *reed_input_gamepad_type(const ReedInput *input,
                                             uint32_t gamepad REED_PARAMETER(.optional = true));

/// Runs the slow and the fast motor, each from 0 to 1. Gamepad 0 is all of them.
REED_FUNCTION(.name = "input.rumble")
REED_API void reed_input_rumble(ReedInput *input, float low, float high,
                                float seconds REED_PARAMETER(.min = 0),
                                uint32_t gamepad REED_PARAMETER(.optional = true));

/// Sets how far a stick leans before it counts, from 0 to 0.9.
REED_FUNCTION(.name = "input.set_dead_zone")
REED_API void reed_input_set_dead_zone(ReedInput *input,
                                       float dead_zone REED_PARAMETER(.min = 0, .max = 0.9));

/// The names of all actions, with the halves of axes as NAME- and NAME+.
REED_FUNCTION(.name = "input.actions")
REED_API void reed_input_actions(const ReedInput *input,
                                 ReedNameArray *actions REED_PARAMETER(.of = ReedName));

/// The controls of an action.
REED_FUNCTION(.name = "input.bindings")
REED_API void reed_input_bindings(const ReedInput *input, const char *action,
                                  ReedNameArray *controls REED_PARAMETER(.of = ReedName),
                                  ReedError *error);

/// Replaces the controls of an action. The player's settings keep them.
REED_FUNCTION(.name = "input.bind")
REED_API void reed_input_bind(ReedInput *input, const char *action,
                              const ReedNameArray *controls REED_PARAMETER(.of = ReedName),
                              ReedError *error);

/// Gives every action the project's controls again.
REED_FUNCTION(.name = "input.reset_bindings")
REED_API void reed_input_reset_bindings(ReedInput *input);

/// The first control pressed this tick, named as bindings name it; nothing when there is none.
REED_FUNCTION(.name = "input.pressed_control")
REED_API const char *reed_input_pressed_control(const ReedInput *input);

/// The window's size in pixels. Minimising leaves it as it was.
REED_FUNCTION(.name = "window.size")
REED_API ReedVec2 reed_input_window_size(const ReedInput *input);

/// The size in pixels of the desktop that the window is on.
REED_FUNCTION(.name = "window.display_size")
REED_API ReedVec2 reed_input_display_size(const ReedInput *input);

/// Whether the window's size changed this tick.
REED_FUNCTION(.name = "window.resized")
REED_API bool reed_input_window_resized(const ReedInput *input);

/// Whether the window has the keyboard. Losing it releases everything that is held.
REED_FUNCTION(.name = "window.focused")
REED_API bool reed_input_window_focused(const ReedInput *input);

/// Whether the window is minimised.
REED_FUNCTION(.name = "window.minimized")
REED_API bool reed_input_window_minimized(const ReedInput *input);

/// Whether the player asked this tick to close the window.
REED_FUNCTION(.name = "window.close_requested")
REED_API bool reed_input_close_requested(const ReedInput *input);

/// While this is on, a request to close the window does not end the game.
REED_FUNCTION(.name = "window.intercept_close")
REED_API void reed_input_intercept_close(ReedInput *input,
                                         bool intercepted REED_PARAMETER(.initial = true));

/// Sets the window's title.
REED_FUNCTION(.name = "window.set_title")
REED_API void reed_input_set_window_title(ReedInput *input, const char *title);
