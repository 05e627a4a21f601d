// The fields that name an asset or an entity.
#include "sheet.h"

#include <reed/asset_type.h>
#include <reed/color_table.h>

typedef struct Target {
    const char *label, *tooltip;
    ReedIcon icon;
    bool is_set, is_missing;
} Target;

typedef struct Clicks {
    ReedRect rect;
    bool goes, clears;
} Clicks;

/// A click on the field itself opens the popup "choices".
static Clicks draw_target(ReedSheet *sheet, const ReedField *field, const void *value,
                          Target target, const char *go_tooltip) {
    bool is_mixed = reed_sheet_is_mixed(sheet, value, field->size);
    bool can_go = target.is_set && !target.is_missing && !is_mixed && go_tooltip;
    bool can_clear = target.is_set || is_mixed;
    bool is_missing = target.is_missing && !is_mixed;

    ReedGuiButton button = {
        .label = is_mixed ? MIXED_TEXT
                 : is_missing
                     ? reed_arena_format(&sheet->inspector->frame, "Missing: %s", target.label)
                 : target.is_set ? target.label
                                 : "None",
        .tooltip = is_mixed ? NULL : target.tooltip,
        .icon = is_missing ? REED_ICON_WARNING : target.icon,
        .color = is_missing                   ? REED_GUI_ERROR
                 : target.is_set && !is_mixed ? 0
                                              : REED_GUI_FAINT,
        .width = fmaxf(sheet->width - (float)(can_go + can_clear) * TOOL_WIDTH, TOOL_WIDTH),
        .is_field = true,
    };
    if (reed_gui_button(sheet->gui, field->name, &button)) {
        reed_gui_open_popup(sheet->gui, "choices");
    }

    Clicks clicks = {reed_gui_last_widget(sheet->gui).rect};
    clicks.goes = can_go && sheet_tool(sheet, "go to", REED_ICON_RIGHT, go_tooltip);
    clicks.clears = can_clear && sheet_tool(sheet, "clear", REED_ICON_CLOSE, "Clear");
    return clicks;
}

static void draw_drop_frame(ReedGui *gui, ReedRect rect, bool is_welcome) {
    reed_gui_draw_rect(gui, rect, is_welcome ? REED_GUI_ACCENT : REED_GUI_ERROR, REED_GUI_GAP, 1);
}

/// A field may ask for a kind that no file is known to be of, and then takes any file.
static bool is_known_kind(const Inspector *inspector, const char *kind) {
    return reed_file_type_named(kind).title != kind ||
           reed_asset_type_named(inspector->workspace->host, kind);
}

/// A colour table may be an image too.
static bool takes_strips(const char *kind) {
    return strcmp(kind, reed_color_table_asset_type.kind) == 0;
}

static bool suits(const Inspector *inspector, const char *kind, const char *path) {
    return !is_known_kind(inspector, kind) ||
           (takes_strips(kind) &&
            reed_color_table_is_strip(reed_editor_project(inspector->editor), path)) ||
           strcmp(reed_file_type_of(inspector->workspace->host, path).kind, kind) == 0;
}

void asset_take_drop(ReedSheet *sheet, const ReedField *field, ReedRect rect,
                     ReedNameArray *paths) {
    ReedGuiDrop drop = reed_gui_drop_target(sheet->gui, REED_DRAG_ASSETS, rect);
    reed_gui_drop_names(drop.text, paths);

    REED_ARRAY_REMOVE_IF(path, paths,
                         !suits(sheet->inspector, field->asset, reed_name_text(*path)));
    if (drop.text && !drop.is_dropped) {
        draw_drop_frame(sheet->gui, rect, paths->count > 0);
    }
    paths->count = drop.is_dropped ? paths->count : 0;
}

static void fill_assets(Inspector *inspector, const char *search, void *user) {
    const char *kind = ((const ReedField *)user)->asset;
    ReedFileType type = reed_file_type_named(kind);
    ReedIndexArray found = {0};
    reed_catalog_search(inspector->catalog, search,
                        is_known_kind(inspector, kind) && !takes_strips(kind) ? kind : NULL,
                        &found);

    uint32_t count;
    const ReedCatalogEntry *entries = reed_catalog_entries(inspector->catalog, &count);
    REED_ARRAY_EACH(index, &found) {
        const ReedCatalogEntry *entry = &entries[*index];
        const char *folder = reed_arena_string(
            &inspector->frame, (ReedString){entry->path, (size_t)(entry->name - entry->path)});
        if (entry->info.kind == REED_FILE_REGULAR && suits(inspector, kind, entry->path) &&
            !picker_offer(inspector, (Choice){entry->name, folder, NULL, type.icon, type.color,
                                              reed_name(entry->path)})) {
            break;
        }
    }
    REED_ARRAY_FREE(&found);

    const char *shape;
    for (uint32_t i = 0; strcmp(kind, "model") == 0 && (shape = reed_builtin_model(i)); i++) {
        if (reed_gui_matches(search, shape)) {
            picker_offer(inspector, (Choice){shape, .icon = type.icon, .name = reed_name(shape)});
        }
    }
}

bool asset_pick(ReedSheet *sheet, const ReedField *field, ReedName *path) {
    const Choice *choice =
        picker_draw(sheet->inspector, "choices", "Search", fill_assets, (void *)field);
    *path = choice ? choice->name : *path;
    return choice != NULL;
}

static bool is_built_in(const char *path) {
    return reed_string_starts_with(reed_string(path), "builtin:");
}

/// A file may be named in another letter case, which only the disk can tell.
static bool is_missing(const Inspector *inspector, const char *path) {
    ReedPath found;
    return *path && !is_built_in(path) && !reed_catalog_find(inspector->catalog, path) &&
           !reed_project_resolve(reed_editor_project(inspector->editor), path, &found, NULL);
}

void asset_draw(ReedSheet *sheet, const ReedField *field, ReedName *value) {
    Inspector *inspector = sheet->inspector;
    const char *path = reed_name_text(*value);
    const char *name = reed_arena_string(&inspector->frame,
                                         reed_file_short_name(inspector->workspace->host, path));
    Target target = {name, path, reed_file_type_named(field->asset).icon, value->id != 0,
                     is_missing(inspector, path)};
    Clicks clicks =
        draw_target(sheet, field, value, target, is_built_in(path) ? NULL : "Inspect this file");
    if (clicks.goes) {
        inspector->next_file = *value;
    }

    ReedName chosen = {0};
    ReedNameArray dropped = {0};
    asset_take_drop(sheet, field, clicks.rect, &dropped);
    if (asset_pick(sheet, field, &chosen) || clicks.clears || dropped.count > 0) {
        name_set(sheet, field, value, dropped.count > 0 ? dropped.items[0] : chosen);
    }
    REED_ARRAY_FREE(&dropped);
}

static const char *label_of(const ReedDocumentEntity *entity) {
    return entity ? reed_name_text(entity->name.id != 0 ? entity->name : entity->id) : NULL;
}

static const char *running_label(ReedWorld *world, ReedEntity entity) {
    ReedName name = reed_entity_name(world, entity);
    return name.id != 0 ? reed_name_text(name) : "(unnamed)";
}

static void fill_entities(Inspector *inspector, const char *search, void *user) {
    (void)user;
    const Subject *subject = &inspector->subject;
    bool has_room = true;
    if (subject->game) {
        ReedWorld *world = reed_game_world(subject->game);
        REED_BITSET_EACH(index, reed_world_entities(world)) {
            ReedEntity entity = reed_entity_at(world, index);
            if (has_room && reed_gui_matches(search, running_label(world, entity))) {
                has_room =
                    picker_offer(inspector, (Choice){running_label(world, entity),
                                                     .icon = REED_ICON_ENTITY, .entity = entity});
            }
        }
        return;
    }

    for (const ReedDocumentEntity *entity = reed_document_first(subject->document);
         entity && has_room; entity = reed_document_next(entity, NULL)) {
        if (reed_gui_matches(search, label_of(entity))) {
            has_room = picker_offer(
                inspector, (Choice){label_of(entity), label_of(entity->parent),
                                    .icon = entity->prefab.id ? REED_ICON_PREFAB : REED_ICON_ENTITY,
                                    .entity = reed_reference_to(entity->id)});
        }
    }
}

static Target describe_entity(const Subject *subject, ReedEntity value) {
    Target target = {.icon = REED_ICON_ENTITY, .is_set = !reed_entity_is_null(value)};
    if (target.is_set && subject->game) {
        ReedWorld *world = reed_game_world(subject->game);
        target.is_missing = !reed_entity_is_alive(world, value);
        target.label = target.is_missing ? "destroyed" : running_label(world, value);
    } else if (target.is_set) {
        ReedName id = reed_reference_id(value);
        const ReedDocumentEntity *entity = reed_document_entity(subject->document, id);
        target.is_missing = !entity;
        target.label = entity ? label_of(entity) : reed_name_text(id);
    }
    return target;
}

void entity_draw(ReedSheet *sheet, const ReedField *field, ReedEntity *value) {
    Inspector *inspector = sheet->inspector;
    const Subject *subject = &inspector->subject;
    Clicks clicks = draw_target(sheet, field, value, describe_entity(subject, *value), "Select it");
    if (clicks.goes) {
        inspector->next_entity = *value;
    }

    ReedGuiDrop drop = reed_gui_drop_target(sheet->gui, REED_DRAG_ENTITIES, clicks.rect);
    if (drop.text && !drop.is_dropped) {
        draw_drop_frame(sheet->gui, clicks.rect, !subject->game);
    }

    const Choice *choice = picker_draw(inspector, "choices", "Search", fill_entities, NULL);
    if (drop.text && drop.is_dropped && !subject->game) {
        *value =
            reed_reference_to(reed_name_intern((ReedString){drop.text, strcspn(drop.text, "\n")}));
    } else if (choice || clicks.clears) {
        *value = choice ? choice->entity : REED_NO_ENTITY;
    } else {
        return;
    }
    reed_sheet_touch(sheet, value, sizeof *value, REED_EDIT_AT_ONCE);
}
