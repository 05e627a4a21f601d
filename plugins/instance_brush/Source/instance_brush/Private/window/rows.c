// Rows of labels and fields, made from reflection.
#include "panel.h"

#include <stdio.h>

#define LABEL_WEIGHT 0.8f
#define LISTED_FILE_LIMIT 14

/// Past this a field's limit is only there to keep it sane, and a bar up to it would look empty.
#define LONGEST_BAR 400

typedef struct Label {
    char text[64];
} Label;

static Label label_for(const char *name) {
    Label label;
    const char *color = strstr(name, "color");
    snprintf(label.text, sizeof label.text, "%.*s%s",
             (int)(color ? (size_t)(color - name) : strlen(name)), name, color ? "colour" : "");
    for (char *letter = label.text; *letter; letter++) {
        *letter = (char)(*letter == '_' ? ' ' : *letter);
    }
    if (*label.text >= 'a' && *label.text <= 'z') {
        *label.text = (char)(*label.text - 'a' + 'A');
    }
    return label;
}

bool rows_begin(ReedGui *gui, const char *id) {
    static const ReedGuiColumn columns[] = {{.weight = LABEL_WEIGHT}, {0}};
    return reed_gui_begin_table(gui, id, columns, REED_COUNT(columns));
}

void rows_end(ReedGui *gui) {
    reed_gui_end_table(gui);
}

void row_label(ReedGui *gui, const char *name, const char *tooltip) {
    reed_gui_next_cell(gui);
    reed_gui_label(gui, label_for(name).text, REED_GUI_DIM);
    reed_gui_tooltip(gui, tooltip);
    reed_gui_next_cell(gui);
}

static ReedGuiEdit edit_number(BrushPanel *panel, const ReedField *field, void *value) {
    const ReedBrushSettings *settings = &panel->tool->brush->settings;
    bool is_integer = field->kind == REED_KIND_UINT32;
    double min = field->has_min ? field->min : 0;
    double max = value == &settings->density ? settings->density_limit
                 : field->has_max            ? field->max
                                             : UINT32_MAX;

    double number = is_integer ? *(uint32_t *)value : (double)*(float *)value;
    bool has_bar = min == 0 && (max <= LONGEST_BAR || value == &settings->density);
    ReedGuiNumber options = {min, has_bar ? max : INFINITY, .is_integer = is_integer};
    ReedGuiEdit edit = reed_gui_number(panel->gui, field->name, &number, &options);

    number = REED_CLAMP(number, min, max);
    if (edit.changed && is_integer) {
        *(uint32_t *)value = (uint32_t)number;
    } else if (edit.changed) {
        *(float *)value = (float)number;
    }
    return edit;
}

static bool edit_enum(ReedGui *gui, const ReedField *field, int32_t *value) {
    const ReedType *type = field->type;
    if (!reed_gui_begin_choice(gui, field->name,
                               label_for(reed_type_enum_name(type, *value)).text)) {
        return false;
    }

    int32_t before = *value;
    for (const ReedEnumValue *item = type->values; item < type->values + type->value_count;
         item++) {
        Label label = label_for(item->name);
        if (reed_gui_menu_item(
                gui, &(ReedGuiMenuItem){label.text, .is_checked = item->value == before})) {
            *value = item->value;
        }
        reed_gui_tooltip(gui, item->doc);
    }
    reed_gui_end_popup(gui);
    return *value != before;
}

static bool offer_file(ReedGui *gui, const char *path, ReedIcon icon, ReedName *chosen) {
    bool is_chosen = reed_gui_menu_item(gui, &(ReedGuiMenuItem){path, .icon = icon});
    *chosen = is_chosen ? reed_name(path) : *chosen;
    return is_chosen;
}

bool choose_file(BrushPanel *panel, const char *kind, ReedName *path) {
    static const char *const shapes[] = {"builtin:cube", "builtin:sphere"};
    ReedGui *gui = panel->gui;
    ReedCatalog *catalog = reed_editor_catalog(panel->editor);
    bool is_new = reed_gui_popup_is_new(gui);
    if (is_new) {
        reed_catalog_refresh(catalog);
        panel->text.length = 0;
    }

    reed_gui_text_field(gui, "search", &panel->text,
                        &(ReedGuiTextField){"Search", REED_ICON_SEARCH, .takes_focus = is_new});
    const char *search = reed_text_string(&panel->text).text;
    reed_catalog_search(catalog, search, kind, &panel->files);

    uint32_t count;
    const ReedCatalogEntry *entries = reed_catalog_entries(catalog, &count);
    ReedIcon icon = reed_file_type_named(kind).icon;
    bool is_chosen = false;
    for (uint32_t i = 0; i < REED_MIN(panel->files.count, LISTED_FILE_LIMIT); i++) {
        is_chosen |= offer_file(gui, entries[panel->files.items[i]].path, icon, path);
    }

    if (panel->files.count > LISTED_FILE_LIMIT) {
        reed_gui_label(gui, "Search to see the others", REED_GUI_FAINT);
    }
    for (size_t i = 0; i < REED_COUNT(shapes) && strcmp(kind, "model") == 0; i++) {
        is_chosen |= reed_gui_matches(search, shapes[i]) && offer_file(gui, shapes[i], icon, path);
    }
    return is_chosen;
}

static bool edit_file(BrushPanel *panel, const char *id, const char *kind, ReedName *path) {
    ReedGui *gui = panel->gui;
    ReedName before = *path;
    if (reed_gui_begin_choice(gui, id,
                              path->id != 0 ? reed_path_name(reed_name_text(*path)) : "None")) {
        choose_file(panel, kind, path);
        if (strcmp(kind, "model") != 0 && reed_gui_menu_item(gui, &(ReedGuiMenuItem){"None"})) {
            *path = (ReedName){0};
        }
        reed_gui_end_popup(gui);
        return path->id != before.id;
    }

    ReedGuiDrop drop = reed_gui_drop_target(gui, REED_DRAG_ASSETS, reed_gui_last_widget(gui).rect);
    if (drop.is_dropped &&
        strcmp(reed_file_type_of(panel->workspace->host, drop.text).kind, kind) == 0) {
        *path = reed_name_intern((ReedString){drop.text, strcspn(drop.text, "\n")});
    }
    return path->id != before.id;
}

ReedGuiEdit row_field(BrushPanel *panel, const ReedType *type, void *value, const char *name,
                      const char *asset) {
    const ReedField *field = reed_type_find_field(type, reed_string(name));
    void *part = (char *)value + field->offset;
    row_label(panel->gui, name, field->doc);

    bool is_changed;
    switch (field->kind) {
    case REED_KIND_BOOL:
        return reed_gui_checkbox(panel->gui, name, NULL, part, false);
    case REED_KIND_COLOR:
        return reed_gui_color(panel->gui, name, part, true, false);
    case REED_KIND_ENUM:
        is_changed = edit_enum(panel->gui, field, part);
        break;
    case REED_KIND_NAME:
        is_changed = edit_file(panel, name, asset ? asset : field->asset, part);
        break;
    default:
        return edit_number(panel, field, part);
    }
    return (ReedGuiEdit){is_changed, is_changed};
}

ReedGuiEdit row_fields(BrushPanel *panel, const ReedType *type, void *value,
                       const char *const *names) {
    ReedGuiEdit all = {0};
    for (; *names; names++) {
        ReedGuiEdit edit = row_field(panel, type, value, *names, NULL);
        all.changed |= edit.changed;
        all.finished |= edit.finished;
        all.cancelled |= edit.cancelled;
    }
    return all;
}
