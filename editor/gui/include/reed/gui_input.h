/// The pointer, the keyboard, and dragging things from panel to panel.
///
/// A frame sees one key or button change at most, and the rest wait their turn. So however slow
/// frames are, every click is seen, where it was made and with the modifiers that it had.
#pragma once

#include <reed/desktop.h>
#include <reed/gui.h>
#include <reed/name.h>

typedef struct ReedGuiButtonState {
    bool is_down, was_pressed, was_released;
    bool was_double_clicked;
    bool has_dragged; ///< It has moved a few points since the press. Still set at the release.
    ReedVec2 press_position;
} ReedGuiButtonState;

typedef struct ReedGuiInput {
    double seconds;   ///< Since the last frame, not counting sleep.
    ReedVec2 pointer; ///< Where it is.
    ReedVec2 motion;  ///< How far the mouse moved, even while captured.
    ReedVec2 wheel;   ///< In notches: right, and away from the user.
    ReedGuiButtonState buttons[REED_MOUSE_BUTTON_COUNT];
    bool control, shift, alt;
    bool is_typing;            ///< A text field has the keyboard.
    bool keys[REED_KEY_COUNT]; ///< Which are held, by their place; see reed_key_from_name.

    /// This frame's events as the window gave them, in pixels.
    const ReedEvent *events;
    uint32_t event_count;
} ReedGuiInput;

/// This frame's.
REED_API const ReedGuiInput *reed_gui_input(const ReedGui *gui);

/// The key pressed or repeated in this frame, with its modifiers and by the user's layout, as in
/// "Ctrl+Shift+Alt+Z", "F2" or "Escape". Empty when there is none, or once it has been taken.
REED_API const char *reed_gui_chord(const ReedGui *gui);

/// True if reed_gui_chord is `chord`, which then starts no command. It does not ask who has the
/// focus; see reed_gui_has_keyboard.
REED_API bool reed_gui_take_chord(ReedGui *gui, const char *chord);

/// Whether the panel or popup being drawn has the focus, and no text field has the keyboard.
REED_API bool reed_gui_has_keyboard(ReedGui *gui);

/// Gives the focus to the panel being drawn.
REED_API void reed_gui_take_focus(ReedGui *gui);

/// In this frame, only function keys and those of the Play menu start commands: for
/// flying, and for a game that is being played.
REED_API void reed_gui_claim_keys(ReedGui *gui);

/// After this frame, text events come even though no field has the keyboard.
REED_API void reed_gui_accept_text(ReedGui *gui);

/// Whether the pointer is over the region or panel being drawn, with no popup in the way.
REED_API bool reed_gui_region_is_hovered(ReedGui *gui);

typedef struct ReedGuiWidget {
    ReedRect rect;
    bool is_hovered;
    bool is_active; ///< Held or typed in.
} ReedGuiWidget;

/// The one that was added last.
REED_API ReedGuiWidget reed_gui_last_widget(ReedGui *gui);

/// These two last for this frame. A captured pointer is hidden, and comes back where it was.
REED_API void reed_gui_set_cursor(ReedGui *gui, ReedCursor cursor);
REED_API void reed_gui_capture_pointer(ReedGui *gui);

/// What is dragged is text, of some kind.
#define REED_DRAG_ASSETS "assets"     ///< Project-relative paths, one a line.
#define REED_DRAG_ENTITIES "entities" ///< The document's ids, one a line.
#define REED_DRAG_FILES "files"       ///< From the desktop: absolute paths, one a line.

/// True when the user starts to drag the last widget. Answer with reed_gui_start_drag.
REED_API bool reed_gui_drag_began(ReedGui *gui);

/// The drag goes on until the button is let go or Escape is pressed, whatever becomes of the
/// widget. `label` follows the pointer.
REED_API void reed_gui_start_drag(ReedGui *gui, const char *kind, const char *text,
                                  const char *label);

typedef struct ReedGuiDrop {
    const char *text; ///< Null unless something of that kind is over the place. Lasts the frame.
    bool is_dropped;  ///< It was let go in this frame; else it only hovers.
} ReedGuiDrop;

/// What is being dragged over `rect`, in the region being drawn. The first to ask gets a drop.
REED_API ReedGuiDrop reed_gui_drop_target(ReedGui *gui, const char *kind, ReedRect rect);

/// Refills `names` with the lines of a drop's text, of which null has none.
REED_API void reed_gui_drop_names(const char *text, ReedNameArray *names);
