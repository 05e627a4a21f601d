#include <reed/gui_chooser.h>

#define PAGE 10
#define LIST_SHARE 0.5f

bool reed_gui_chooser_move(ReedGuiChooser *chooser, ReedGui *gui, uint32_t count) {
    int step = reed_gui_take_chord(gui, "Down") - reed_gui_take_chord(gui, "Up") +
               PAGE * (reed_gui_take_chord(gui, "PageDown") - reed_gui_take_chord(gui, "PageUp"));

    int64_t chosen = REED_MIN((int64_t)chooser->chosen + step, (int64_t)count - 1);
    chooser->chosen = (uint32_t)REED_MAX(chosen, 0);
    chooser->reveals |= step != 0;
    return step != 0 && count > 0;
}

ReedGuiRows reed_gui_chooser_begin_list(ReedGuiChooser *chooser, ReedGui *gui, uint32_t count,
                                        uint32_t shown) {
    float fitting = floorf(reed_gui_screen(gui).height * LIST_SHARE / REED_GUI_ROW_HEIGHT);
    float height = fmaxf(fminf((float)shown, fitting), 2) * REED_GUI_ROW_HEIGHT;
    reed_gui_begin_region(gui, "list", &(ReedGuiRegion){{0, height}});

    ReedGuiRows rows = reed_gui_begin_rows(gui, count, REED_GUI_ROW_HEIGHT);
    if (chooser->reveals) {
        chooser->reveals = false;
        reed_gui_reveal_row(gui, &rows, chooser->chosen);
    }
    return rows;
}

void reed_gui_chooser_end_list(ReedGui *gui, const ReedGuiRows *rows, const char *if_empty) {
    reed_gui_end_rows(gui, rows);
    if (rows->count == 0) {
        reed_gui_placeholder(gui, NULL, if_empty);
    }
    reed_gui_end_region(gui);
}
