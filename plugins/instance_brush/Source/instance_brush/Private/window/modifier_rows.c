// The chain of modifiers.
#include "panel.h"

#define BUTTONS_WIDTH (3 * (REED_GUI_FIELD_HEIGHT + REED_GUI_GAP))
#define POPUP_WIDTH 220.0f

typedef struct Chain {
    ReedBrushModifier items[MODIFIER_LIMIT];
    uint32_t count;
} Chain;

static bool draw_fields(BrushPanel *panel, const ReedBrushModifierType *type,
                        ReedBrushModifier *modifier) {
    const ReedType *form = REED_TYPE(ReedBrushModifier);
    if (!rows_begin(panel->gui, "fields")) {
        return false;
    }

    bool is_changed = false;
    for (const ReedField *field = form->fields; field < form->fields + form->field_count; field++) {
        const char *asset = type == &lua_modifier ? "script" : "texture";
        is_changed |= modifier_uses(type, field->name) &&
                      row_field(panel, form, modifier, field->name, asset).changed;
    }
    rows_end(panel->gui);
    return is_changed;
}

static void swap_with_next(Chain *chain, uint32_t place) {
    if (place < chain->count - 1) {
        ReedBrushModifier modifier = chain->items[place];
        chain->items[place] = chain->items[place + 1];
        chain->items[place + 1] = modifier;
    }
}

static bool draw_buttons(ReedGui *gui, Chain *chain, uint32_t place) {
    reed_gui_align_right(gui, BUTTONS_WIDTH);
    bool goes_up = reed_gui_tool(gui, "up", REED_ICON_UP, "Run it earlier", false);
    reed_gui_same_line(gui);
    bool goes_down = reed_gui_tool(gui, "down", REED_ICON_DOWN, "Run it later", false);
    reed_gui_same_line(gui);
    bool is_removed = reed_gui_tool(gui, "remove", REED_ICON_CLOSE, "Remove it", false);

    if (goes_up || goes_down) {
        swap_with_next(chain, place - goes_up);
    } else if (is_removed) {
        chain->count--;
        memmove(&chain->items[place], &chain->items[place + 1],
                (chain->count - place) * sizeof *chain->items);
    }
    return goes_up || goes_down || is_removed;
}

static bool draw_modifier(BrushPanel *panel, Chain *chain, uint32_t place) {
    ReedGui *gui = panel->gui;
    ReedBrushModifier *modifier = &chain->items[place];
    const ReedBrushModifierType *type = modifier_type(panel->workspace->host, modifier->kind, NULL);
    reed_gui_label(gui, type ? type->title : reed_name_text(modifier->kind),
                   type ? REED_GUI_TEXT : REED_GUI_ERROR);
    reed_gui_tooltip(gui, type ? type->description : "No plugin provides it.");
    return draw_buttons(gui, chain, place) || (type && draw_fields(panel, type, modifier));
}

static bool draw_add_button(BrushPanel *panel, Chain *chain) {
    ReedGui *gui = panel->gui;
    ReedGuiButton button = {"Add Modifier", .icon = REED_ICON_ADD, .width = -1,
                            .is_disabled = chain->count == MODIFIER_LIMIT};
    if (reed_gui_button(gui, "add_modifier", &button)) {
        reed_gui_open_popup(gui, "kinds");
    }
    if (!reed_gui_begin_popup(gui, "kinds", POPUP_WIDTH)) {
        return false;
    }

    uint32_t before = chain->count;
    REED_SERVICE_EACH(ReedBrushModifierType, type, panel->workspace->host,
                      REED_BRUSH_MODIFIER_SERVICE) {
        if (reed_gui_menu_item(gui, &(ReedGuiMenuItem){type->title}) &&
            chain->count < MODIFIER_LIMIT) {
            chain->items[chain->count++] = modifier_default(type);
        }
        reed_gui_tooltip(gui, type->description);
    }
    reed_gui_end_popup(gui);
    return chain->count != before;
}

void modifier_rows_draw(BrushPanel *panel) {
    ReedList *list = &panel->tool->brush->settings.modifiers;
    Chain chain;
    const ReedBrushModifier *items = reed_list_items(*list, sizeof *items, &chain.count);
    for (uint32_t i = 0; i < chain.count; i++) {
        chain.items[i] = items[i];
    }

    bool is_changed = false;
    for (uint32_t i = 0; i < chain.count; i++) {
        reed_gui_push_index(panel->gui, i);
        reed_gui_push_scope(panel->gui, reed_name_text(chain.items[i].kind));
        is_changed |= draw_modifier(panel, &chain, i);
        reed_gui_pop_scope(panel->gui);
        reed_gui_pop_scope(panel->gui);
    }

    if (draw_add_button(panel, &chain) || is_changed) {
        *list = reed_list_intern(chain.items, sizeof *items, chain.count);
    }
}
