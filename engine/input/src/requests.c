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

void reed_input_set_filter_wishes(ReedInput *input, const ReedFilterWishes *wishes) {
    input->wishes.filter = *wishes;
}

static bool accepts_text(const Wishes *wishes) {
    return wishes->text_accepted || wishes->filter.accepts_text;
}

bool reed_input_text_accepted(const ReedInput *input) {
    return accepts_text(&input->wishes);
}

void reed_input_copy(ReedInput *input, ReedString text) {
    input->clipboard.text.length = 0;
    reed_text_append(&input->clipboard.text, text);
    input->clipboard.has_copy = true;
}

void reed_input_paste(ReedInput *input) {
    input->clipboard.wants_paste = true;
}

void clipboard_paste(ReedInput *input, ReedString text) {
    for (uint32_t i = 0; input->clipboard.wants_paste && text.length > 0 && i < REED_PASTE_LIMIT;
         i++) {
        reed_input_push(input, &(ReedEvent){REED_EVENT_TEXT, reed_utf8_next(&text)});
    }
    input->clipboard.wants_paste = false;
}

static void share_clipboard(ReedInput *input) {
    Clipboard *clipboard = &input->clipboard;
    if (clipboard->has_copy) {
        reed_clipboard_set(reed_text_string(&clipboard->text).text);
    }
    if (clipboard->wants_paste) {
        char *text = reed_clipboard_get();
        clipboard_paste(input, reed_string(text));
        reed_free(text);
    }
    clipboard->has_copy = false;
    clipboard->is_shared = true;
}

void reed_input_send_device_requests(ReedInput *input, ReedWindow *window) {
    share_clipboard(input);
    for (uint32_t i = 1; i <= REED_GAMEPAD_LIMIT; i++) {
        Rumble *rumble = &input->rumbles[i];
        if (rumble->pending) {
            reed_window_rumble(window, i, rumble->low, rumble->high, rumble->seconds);
            rumble->pending = false;
        }
    }
}

static void send_filter_wishes(const ReedFilterWishes *wishes, const ReedFilterWishes *granted,
                               ReedWindow *window) {
    if (wishes->hides_pointer != granted->hides_pointer) {
        reed_window_show_pointer(window, !wishes->hides_pointer);
    }
    if (wishes->caret.x != granted->caret.x || wishes->caret.y != granted->caret.y ||
        wishes->caret_height != granted->caret_height) {
        reed_window_set_caret(window, wishes->caret.x, wishes->caret.y, wishes->caret_height);
    }
}

void reed_input_send_requests(ReedInput *input, ReedWindow *window) {
    Wishes due = input->wishes;
    due.mouse_captured &= !input->ignores_player;

    if (due.mouse_captured != input->granted.mouse_captured) {
        reed_window_capture_mouse(window, due.mouse_captured);
    }
    if (accepts_text(&due) != accepts_text(&input->granted)) {
        reed_window_accept_text(window, accepts_text(&due));
    }
    if (strcmp(due.title, input->granted.title) != 0) {
        reed_window_set_title(window, due.title);
    }
    send_filter_wishes(&due.filter, &input->granted.filter, window);
    input->granted = due;

    reed_input_send_device_requests(input, window);
}
