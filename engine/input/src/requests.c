/// What the game asks of the outside. It is kept until the frame loop passes it on, and nothing
/// that comes of it returns except as events.
#include "internal.h"

#include <reed/unicode.h>

void reed_input_capture_mouse(ReedInput *input, bool captured) {
    input->wishes.mouse_captured = captured;
}

bool reed_input_mouse_captured(const ReedInput *input) {
    return input->wishes.mouse_captured;
}

void reed_input_accept_text(ReedInput *input, bool accepted) {
    input->wishes.text_accepted = accepted;
}

void reed_input_intercept_close(ReedInput *input, bool intercepted) {
    input->close_intercepted = intercepted;
}

void reed_input_set_window_title(ReedInput *input, const char *title) {
    ReedString kept = {title, REED_MIN(strlen(title), sizeof input->wishes.title - 1)};
    kept.length = reed_utf8_valid_length(kept);
    memcpy(input->wishes.title, kept.text, kept.length);
    input->wishes.title[kept.length] = '\0';
}

void reed_input_rumble(ReedInput *input, float low, float high, float seconds, uint32_t gamepad) {
    for (uint32_t i = 1; i <= REED_GAMEPAD_LIMIT; i++) {
        if (gamepad == 0 || gamepad == i) {
            input->rumbles[i] = (Rumble){true, low, high, seconds};
        }
    }
}

void reed_input_send_requests(ReedInput *input, ReedWindow *window) {
    const Wishes *wishes = &input->wishes;
    if (wishes->mouse_captured != input->granted.mouse_captured) {
        reed_window_capture_mouse(window, wishes->mouse_captured);
    }
    if (wishes->text_accepted != input->granted.text_accepted) {
        reed_window_accept_text(window, wishes->text_accepted);
    }
    if (strcmp(wishes->title, input->granted.title) != 0) {
        reed_window_set_title(window, wishes->title);
    }
    input->granted = *wishes;

    for (uint32_t i = 1; i <= REED_GAMEPAD_LIMIT; i++) {
        Rumble *rumble = &input->rumbles[i];
        if (rumble->pending) {
            reed_window_rumble(window, i, rumble->low, rumble->high, rumble->seconds);
            rumble->pending = false;
        }
    }
}
