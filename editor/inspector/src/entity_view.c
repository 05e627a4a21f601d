// The selected entities, or that of the running game.
#include "sheet.h"

#define ADD_BUTTON_WIDTH 190.0f

static void draw_notice(Inspector *inspector, ReedIcon icon, ReedGuiColor color, const char *text) {
    ReedGui *gui = inspector->gui;
    ReedRect rect = reed_gui_room(gui);
    rect.height = REED_GUI_FIELD_HEIGHT;
    reed_gui_draw_rect(gui, rect, reed_gui_fade(color, 0.14f), REED_GUI_GAP, 0);

    reed_gui_move_to(gui, (ReedVec2){rect.x + REED_GUI_GAP, rect.y});
    reed_gui_icon(gui, icon, color);
    reed_gui_same_line(gui);
    reed_gui_label(gui, text, color);
}

static void draw_notices(Inspector *inspector) {
    const Subject *subject = &inspector->subject;
    if (subject->game) {
        draw_notice(inspector, REED_ICON_PLAY, REED_GUI_WARNING,
                    "Running game: changes end at Stop");
        return;
    }

    if (reed_document_info(subject->document).is_read_only) {
        draw_notice(inspector, REED_ICON_LOCKED, REED_GUI_WARNING,
                    "Written in Lua: Save As to edit");
    }
    if (subject->count > 1) {
        draw_notice(
            inspector, REED_ICON_COPY, REED_GUI_ACCENT,
            reed_arena_format(&inspector->frame, "%u entities%s", subject->count,
                              subject->surveyed + 1 < subject->count ? ", comparing\u2026" : ""));
    }
}

static void draw_properties(Inspector *inspector, Part *part) {
    ReedGui *gui = inspector->gui;
    ReedSheet sheet;
    reed_gui_push_scope(gui, "entity");
    sheet_begin(&sheet, inspector, part);

    ReedEntityProperties *properties = (ReedEntityProperties *)sheet.value;
    const ReedField *active = reed_type_find_field(sheet.top.type, reed_string("active"));
    ReedRect row = sheet_next_row(&sheet);
    reed_gui_move_to(gui, (ReedVec2){row.x + REED_GUI_GAP, row.y});
    value_draw(&sheet, active, &properties->active);
    reed_gui_tooltip(gui, active->doc);

    float left = TOOL_WIDTH + 2;
    reed_gui_move_to(gui, (ReedVec2){row.x + left, row.y});
    sheet.width = row.width - left;
    reed_gui_push_font(gui, REED_GUI_FONT_BOLD);
    name_draw(&sheet, reed_type_find_field(sheet.top.type, reed_string("name")), &properties->name);
    reed_gui_pop_font(gui);

    reed_sheet_field(&sheet, "tag");
    reed_sheet_field(&sheet, "groups");
    sheet_end(&sheet);
    reed_gui_pop_scope(gui);
}

static bool add_component(const Subject *subject, ReedName id, ReedName component,
                          const void *unused, ReedError *error) {
    (void)unused;
    if (!subject->game) {
        return reed_edit_add_component(subject->document, id, reed_name_text(component), error);
    }

    ReedColumn *column =
        reed_world_find_column(reed_game_world(subject->game), reed_name_string(component));
    if (column) {
        reed_column_add(column, subject->entity);
    }
    return true;
}

static void fill_components(Inspector *inspector, const char *search, void *user) {
    (void)user;
    ReedTypeList types = reed_editor_components(inspector->editor);
    for (uint32_t i = 0; i < types.count; i++) {
        const ReedType *type = types.items[i];
        const Part *part = subject_find_part(&inspector->subject, reed_name(type->name));
        const char *title = inspector_title(inspector, type->name);
        if ((!part || !part->is_shared) &&
            (reed_gui_matches(search, title) || reed_gui_matches(search, type->name))) {
            bool is_script = script_notes_file(&inspector->notes, type).id != 0;
            picker_offer(inspector, (Choice){title, is_script ? "Script" : NULL,
                                             script_notes_summary(&inspector->notes, type),
                                             section_icon(inspector, type), REED_GUI_ACCENT,
                                             reed_name(type->name)});
        }
    }
}

static void draw_adder(Inspector *inspector) {
    ReedGui *gui = inspector->gui;
    reed_gui_space(gui, 0, REED_GUI_GAP);
    ReedRect room = reed_gui_room(gui);
    float width = fminf(ADD_BUTTON_WIDTH, room.width);
    reed_gui_move_to(gui, (ReedVec2){room.x + floorf((room.width - width) / 2), room.y});
    if (reed_gui_button(gui, "add component",
                        &(ReedGuiButton){"Add Component", .icon = REED_ICON_ADD, .width = width})) {
        reed_gui_open_popup(gui, "components");
    }

    const Choice *choice = picker_draw(inspector, "components", "Search", fill_components, NULL);
    if (choice) {
        editing_for_each(inspector, "Add", choice->name, add_component, NULL);
    }
    reed_gui_space(gui, 0, REED_GUI_GAP);
}

/// A script that is dropped anywhere on the panel adds the first component that it declares.
static void take_script(Inspector *inspector, ReedRect panel) {
    ReedGuiDrop drop = reed_gui_drop_target(inspector->gui, REED_DRAG_ASSETS, panel);
    ReedTypeList types = reed_editor_components(inspector->editor);
    for (uint32_t i = 0; drop.text && i < types.count; i++) {
        if (strcmp(reed_name_text(script_notes_file(&inspector->notes, types.items[i])),
                   drop.text) != 0) {
            continue;
        }

        if (drop.is_dropped) {
            editing_for_each(inspector, "Add", reed_name(types.items[i]->name), add_component,
                             NULL);
        } else {
            reed_gui_draw_rect(inspector->gui, panel, REED_GUI_ACCENT, REED_GUI_GAP, 1);
        }
        return;
    }
}

void entity_view_draw(Inspector *inspector) {
    Subject *subject = &inspector->subject;
    ReedRect panel = reed_gui_room(inspector->gui);
    draw_notices(inspector);
    draw_properties(inspector, &subject->parts.items[0]);
    if (subject->count == 1) {
        prefab_view_draw(inspector);
    }

    bool hides_any = false;
    for (uint32_t i = 1; i < subject->parts.count; i++) {
        hides_any |= !subject->parts.items[i].is_shared;
        if (subject->parts.items[i].is_shared) {
            section_draw(inspector, &subject->parts.items[i]);
        }
    }
    if (hides_any) {
        reed_gui_space(inspector->gui, 0, 0);
        reed_gui_paragraph(inspector->gui, "Components that only some of them have are not shown.",
                           REED_GUI_FAINT);
    }

    draw_adder(inspector);
    panel.height = fmaxf(panel.height, reed_gui_room(inspector->gui).y - panel.y);
    take_script(inspector, panel);
}
