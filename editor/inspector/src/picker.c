// A popup with a search field over a list.
#include "state.h"

#define WIDTH 300.0f
#define SHOWN_ROWS 12

/// Typing narrows a longer list.
#define CHOICE_LIMIT 1000

bool picker_offer(Inspector *inspector, Choice choice) {
    Picker *picker = &inspector->picker;
    choice.label = reed_arena_string(&picker->arena, reed_string(choice.label));
    choice.detail =
        choice.detail ? reed_arena_string(&picker->arena, reed_string(choice.detail)) : NULL;
    choice.tooltip =
        choice.tooltip ? reed_arena_string(&picker->arena, reed_string(choice.tooltip)) : NULL;

    // A component's icon goes with its script or module, which may be saved while this is open.
    choice.icon = choice.icon ? reed_arena_string(&picker->arena, reed_string(choice.icon)) : NULL;
    REED_ARRAY_PUSH(&picker->choices, choice);
    return picker->choices.count < CHOICE_LIMIT;
}

static void refill(Inspector *inspector, PickerFiller *fill, void *user) {
    Picker *picker = &inspector->picker;
    const char *search = reed_text_string(&picker->chooser.text).text;
    reed_arena_reset(&picker->arena);
    picker->choices.count = 0;
    fill(inspector, search, user);

    // Enter takes what was typed in full, before anything that only holds it.
    picker->chooser.chosen = 0;
    picker->chooser.reveals = true;
    for (uint32_t i = picker->choices.count; i-- > 0;) {
        const Choice *choice = &picker->choices.items[i];
        if (reed_string_like(reed_string(search), choice->label) && !choice->is_new) {
            picker->chooser.chosen = i;
        }
    }
}

static const Choice *draw_choices(Picker *picker, ReedGui *gui, const char *if_empty) {
    const Choice *clicked = NULL;
    uint32_t count = picker->choices.count;
    reed_gui_chooser_move(&picker->chooser, gui, count);

    ReedGuiRows rows =
        reed_gui_chooser_begin_list(&picker->chooser, gui, count, REED_MIN(count, SHOWN_ROWS));
    for (uint32_t i = rows.first; i < rows.end; i++) {
        const Choice *choice = &picker->choices.items[i];
        ReedGuiRow row = {i,
                          choice->label,
                          choice->detail,
                          choice->icon,
                          .icon_color = choice->color,
                          .is_selected = i == picker->chooser.chosen};
        clicked = reed_gui_row(gui, &row) ? choice : clicked;
        reed_gui_tooltip(gui, choice->tooltip);
    }
    reed_gui_chooser_end_list(gui, &rows, if_empty);

    if (count >= CHOICE_LIMIT) {
        reed_gui_label(gui, "There are more. Type to find them.", REED_GUI_DIM);
    }
    return clicked;
}

const Choice *picker_draw(Inspector *inspector, const char *id, const char *hint,
                          PickerFiller *fill, void *user) {
    ReedGui *gui = inspector->gui;
    Picker *picker = &inspector->picker;
    if (!reed_gui_begin_dropdown(gui, id, reed_gui_last_widget(gui).rect, WIDTH)) {
        return NULL;
    }

    bool is_new = reed_gui_popup_is_new(gui);
    picker->chooser.text.length = is_new ? 0 : picker->chooser.text.length;
    ReedGuiTextField field = {hint, REED_ICON_SEARCH, .takes_focus = is_new, .keeps_focus = true};
    ReedGuiEdit edit = reed_gui_text_field(gui, "search", &picker->chooser.text, &field);
    if (is_new || edit.changed) {
        refill(inspector, fill, user);
    }

    const Choice *choice =
        draw_choices(picker, gui, picker->chooser.text.length > 0 ? "Nothing matches" : "None yet");
    if (edit.entered && picker->choices.count > 0) {
        choice = &picker->choices.items[picker->chooser.chosen];
    }
    if (choice || edit.cancelled) {
        reed_gui_close_popup(gui);
    }
    reed_gui_end_popup(gui);
    return choice;
}
