#include <reed/dialog.h>

#define LEAST_WIDTH 88.0f
#define PADDING 24.0f

static float width_of(ReedGui *gui, const char *label) {
    return label ? fmaxf(reed_gui_measure_text(gui, label).x + PADDING, LEAST_WIDTH) : 0;
}

static bool button(ReedGui *gui, const char *label, float from_right, bool is_primary) {
    if (!label) {
        return false;
    }

    reed_gui_align_right(gui, from_right);
    return reed_gui_button(
        gui, label,
        &(ReedGuiButton){label, .width = width_of(gui, label), .is_primary = is_primary});
}

ReedAnswer reed_gui_answers(ReedGui *gui, const char *yes, const char *other, const char *no) {
    reed_gui_space(gui, 0, 2 * REED_GUI_GAP);
    reed_gui_space(gui, 0, 0);

    float gap = 2 * REED_GUI_GAP;
    ReedAnswer answer =
        button(gui, other, reed_gui_room(gui).width, false) ? REED_ANSWER_OTHER : REED_ANSWER_NONE;
    if (button(gui, no, width_of(gui, no) + gap + width_of(gui, yes), false) ||
        reed_gui_take_chord(gui, "Escape")) {
        answer = REED_ANSWER_NO;
    }
    if (button(gui, yes, width_of(gui, yes), true) || reed_gui_take_chord(gui, "Return") ||
        reed_gui_take_chord(gui, "Keypad Enter")) {
        answer = REED_ANSWER_YES;
    }
    return answer;
}

void reed_gui_progress(ReedGui *gui, const char *id, float fraction) {
    const float height = 8;
    ReedRect bar = reed_gui_room(gui);
    bar.height = height;
    reed_gui_mark(gui, id, bar);
    reed_gui_draw_rect(gui, bar, REED_GUI_WELL, height / 2, 0);
    bar.width = fmaxf(bar.width * fraction, height);
    reed_gui_draw_rect(gui, bar, REED_GUI_ACCENT, height / 2, 0);
    reed_gui_space(gui, 0, height);
}
