// The running game has the window's events from Play, or from a click on its picture, until
// Shift+Escape, a click elsewhere or a pause.
#include "panel.h"

#define RELEASE_CHORD "Shift+Escape"

static void push(const Panel *panel, ReedEvent event) {
    reed_input_push(reed_game_input(panel->game), &event);
}

static void push_pointer(const Panel *panel) {
    ReedVec2 pixel = point_scale(panel_from_window(panel, panel->input->pointer),
                                 reed_gui_scale(panel->frame.gui));
    push(panel, (ReedEvent){REED_EVENT_MOUSE_POSITION, .x = pixel.x, .y = pixel.y});
}

void game_input_start(Panel *panel) {
    Devices *devices = &panel->devices;
    devices->game_has_focus = true;
    devices->is_captured = false;

    // The game's first tick comes before the first frame that shows it.
    if (panel->preview.width > 0) {
        push(panel, (ReedEvent){REED_EVENT_WINDOW_SIZE, .x = (float)panel->preview.width,
                                .y = (float)panel->preview.height});
    }
    if (devices->display_size.x > 0) {
        push(panel, devices->display_size);
    }
    for (size_t i = 0; i < REED_GAMEPAD_LIMIT; i++) {
        if (devices->gamepads[i].down) {
            push(panel, devices->gamepads[i]);
        }
    }
    push_pointer(panel);
}

/// Returns whether a game is to hear of the event even while it has no input.
static bool note_device(Devices *devices, const ReedEvent *event) {
    if (event->kind == REED_EVENT_FOCUS_LOST || event->kind == REED_EVENT_FOCUS_GAINED) {
        devices->is_in_background = event->kind == REED_EVENT_FOCUS_LOST;
    }

    if (event->kind == REED_EVENT_DISPLAY_SIZE) {
        devices->display_size = *event;
    } else if (event->kind == REED_EVENT_GAMEPAD && event->gamepad - 1u < REED_GAMEPAD_LIMIT) {
        devices->gamepads[event->gamepad - 1] = *event;
    } else {
        return false;
    }
    return true;
}

static void pass_on(const Panel *panel, const ReedEvent *event) {
    switch (event->kind) {
    case REED_EVENT_MOUSE_POSITION:
        push_pointer(panel);
        break;
    case REED_EVENT_MOUSE_WHEEL:
        if (panel->frame.is_hovered || panel->devices.is_captured) {
            push(panel, *event);
        }
        break;
    case REED_EVENT_CLOSE:
    case REED_EVENT_WINDOW_SIZE:
    case REED_EVENT_ACTION:
        break;
    default:
        push(panel, *event);
        break;
    }
}

static bool is_function_key(const char *chord) {
    return chord[0] == 'F' && chord[1] >= '1' && chord[1] <= '9';
}

static void decide_focus(Panel *panel) {
    Play *play = &panel->viewport->play;
    bool can_have =
        panel->is_visible && play_shows_game_camera(panel->viewport) && !play->is_paused;

    for (size_t i = 0; i < REED_MOUSE_BUTTON_COUNT && !panel->devices.is_captured; i++) {
        if (panel->input->buttons[i].was_pressed) {
            play->has_input = can_have && panel->frame.is_hovered;
        }
    }
    if (play->has_input && reed_gui_take_chord(panel->frame.gui, RELEASE_CHORD)) {
        play->has_input = false;
    }

    // Losing the focus releases all that the game takes to be held.
    if (play->has_input != panel->devices.game_has_focus) {
        panel->devices.game_has_focus = play->has_input;
        push(panel, (ReedEvent){play->has_input ? REED_EVENT_FOCUS_GAINED : REED_EVENT_FOCUS_LOST});
        push_pointer(panel);
    }
}

static void meet_requests(Panel *panel) {
    ReedGui *gui = panel->frame.gui;
    ReedInput *input = reed_game_input(panel->game);
    bool has_input = panel->viewport->play.has_input;
    panel->devices.is_captured = has_input && reed_input_mouse_captured(input);
    reed_input_send_device_requests(input, panel->workspace->window);
    if (!has_input) {
        return;
    }

    // Crouching with Ctrl while walking with W must not close the scene.
    if (!is_function_key(reed_gui_chord(gui))) {
        reed_gui_take_chord(gui, reed_gui_chord(gui));
    }
    reed_gui_claim_keys(gui);

    if (panel->devices.is_captured) {
        reed_gui_capture_pointer(gui);
    }
    if (reed_input_text_accepted(input)) {
        reed_gui_accept_text(gui);
    }
}

void game_input_update(Panel *panel) {
    bool is_running = panel_is_running(panel);
    if (is_running) {
        decide_focus(panel);
    }

    for (uint32_t i = 0; i < panel->input->event_count; i++) {
        const ReedEvent *event = &panel->input->events[i];
        bool is_of_device = note_device(&panel->devices, event);
        if (is_running && (is_of_device || panel->viewport->play.has_input)) {
            pass_on(panel, event);
        }
    }

    if (is_running) {
        meet_requests(panel);
    }
}
