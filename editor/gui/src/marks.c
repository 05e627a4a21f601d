#include "internal.h"

/// Keeps a user's text to one line, and free of the tab that follows a path.
static void add_flattened(ReedText *text, const char *added) {
    size_t start = text->length;
    reed_text_add(text, added ? added : "");
    for (size_t i = start; i < text->length; i++) {
        text->text[i] = (unsigned char)text->text[i] < ' ' ? ' ' : text->text[i];
    }
}

void marks_push(ReedGui *gui, const char *name) {
    if (gui->keeps_marks) {
        REED_ARRAY_PUSH(&gui->scope_lengths, (uint32_t)gui->scope.length);
        add_flattened(&gui->scope, name);
        reed_text_add(&gui->scope, "/");
    }
}

void marks_pop(ReedGui *gui) {
    if (gui->keeps_marks) {
        gui->scope.length = gui->scope_lengths.items[--gui->scope_lengths.count];
    }
}

void marks_add(ReedGui *gui, const char *name, ReedRect rect, const char *text) {
    if (!gui->keeps_marks) {
        return;
    }

    ReedRect clip = region_clip();
    float left = fmaxf(rect.x, clip.x) * gui->scale;
    float top = fmaxf(rect.y, clip.y) * gui->scale;
    float right = fminf(rect.x + rect.width, clip.x + clip.width) * gui->scale;
    float bottom = fminf(rect.y + rect.height, clip.y + clip.height) * gui->scale;
    if (!(left <= right && top <= bottom)) {
        return;
    }

    reed_text_format(&gui->marks, "%ld %ld %ld %ld ", lroundf(left), lroundf(top),
                     lroundf(right - left), lroundf(bottom - top));
    reed_text_append(&gui->marks, reed_text_string(&gui->scope));
    add_flattened(&gui->marks, name);
    reed_text_add(&gui->marks, "\t");
    add_flattened(&gui->marks, text);
    reed_text_add(&gui->marks, "\n");
}

void reed_gui_mark(ReedGui *gui, const char *name, ReedRect rect) {
    marks_add(gui, name, rect, NULL);
}

const char *reed_gui_marks(const ReedGui *gui) {
    return reed_text_string(&gui->marks).text;
}
