// A file: its form if it has one, and otherwise facts about it.
#include "sheet.h"

#include <reed/asset_type.h>
#include <reed/number.h>
#include <reed/target.h>

#define PICTURE_SIZE 64.0f
#define PREVIEW_SIZE 160.0f
#define LOADING_FRAME_SECONDS 0.03
#define FACT_LIMIT 200

static bool has_kind(ReedFileType type, const char *kind) {
    return strcmp(type.kind, kind) == 0;
}

static const char *size_text(Inspector *inspector, uint64_t size) {
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB"};
    double amount = (double)size;
    size_t unit = 0;
    for (; amount >= 1024 && unit + 1 < REED_COUNT(units); unit++) {
        amount /= 1024;
    }
    return reed_arena_format(&inspector->frame, "%s %s",
                             reed_number_format(round(amount * 10) / 10).text, units[unit]);
}

static void draw_title(Inspector *inspector, const ReedCatalogEntry *entry, ReedFileType type) {
    ReedGui *gui = inspector->gui;
    ReedRect room = reed_gui_room(gui);
    reed_assets_panel_draw_thumbnail(inspector->workspace, entry->path,
                                     (ReedRect){room.x, room.y, PICTURE_SIZE, PICTURE_SIZE});

    float left = PICTURE_SIZE + 2 * REED_GUI_GAP;
    ReedRect line = {room.x + left, room.y, room.width - left, PICTURE_SIZE / 3};
    reed_gui_push_font(gui, REED_GUI_FONT_BOLD);
    reed_gui_draw_text_in(gui, line, entry->name, REED_GUI_TEXT, 0);
    reed_gui_pop_font(gui);

    line.y += line.height;
    const char *size = entry->info.kind == REED_FILE_FOLDER
                           ? reed_arena_format(&inspector->frame, "%u item%s", entry->child_count,
                                               entry->child_count == 1 ? "" : "s")
                           : size_text(inspector, entry->info.size);
    reed_gui_draw_text_in(gui, line,
                          reed_arena_format(&inspector->frame, "%s, %s", type.title, size),
                          REED_GUI_DIM, 0);

    line.y += line.height;
    reed_gui_draw_text_in(gui, line, entry->path, REED_GUI_FAINT, 0);
    reed_gui_mark(gui, entry->name, line);
    reed_gui_space(gui, room.width, PICTURE_SIZE + REED_GUI_GAP);
}

static bool draw_action(ReedGui *gui, const char *id, ReedGuiButton button) {
    bool was_clicked = reed_gui_button(gui, id, &button);
    reed_gui_same_line(gui);
    return was_clicked;
}

static bool draw_listen_action(Inspector *inspector, ReedName path, ReedError *error) {
    bool is_heard = reed_editor_assets_heard(inspector->editor).id == path.id;
    if (is_heard) {
        reed_gui_request_frame(inspector->gui, REED_LISTENING_FRAME_SECONDS);
    }

    ReedGuiButton button = {is_heard ? "Stop" : "Listen",
                            .icon = is_heard ? REED_ICON_STOP : REED_ICON_PLAY};
    if (!draw_action(inspector->gui, "listen", button)) {
        return true;
    }
    reed_gui_request_frame(inspector->gui, 0);
    return reed_editor_assets_listen(inspector->editor, is_heard ? (ReedName){0} : path, error);
}

static void draw_actions(Inspector *inspector, ReedName path, ReedFileType type,
                         ReedDocument *document) {
    ReedGui *gui = inspector->gui;
    ReedEditor *editor = inspector->editor;
    ReedError error;
    bool is_done = true;

    if (inspector->trail.file.id == path.id &&
        draw_action(gui, "back", (ReedGuiButton){"Back", .icon = REED_ICON_LEFT})) {
        inspector_go_back(inspector);
    }
    if (document) {
        bool is_modified = reed_document_info(document).is_modified;
        ReedGuiButton save = {is_modified ? "Save" : "Saved", .icon = REED_ICON_SAVE,
                              .is_primary = is_modified, .is_disabled = !is_modified};
        is_done = !draw_action(gui, "save", save) || reed_editor_save(editor, document, &error);
    } else if (has_kind(type, "sound")) {
        is_done = draw_listen_action(inspector, path, &error);
    } else if (has_kind(type, "scene") || has_kind(type, "prefab") || has_kind(type, "script")) {
        is_done = !draw_action(gui, "open", (ReedGuiButton){"Open", .icon = REED_ICON_EDIT}) ||
                  reed_editor_assets_open(editor, reed_name_text(path), &error);
    }

    if (reed_gui_button(
            gui, "show",
            &(ReedGuiButton){"Show", "Show it in the Assets panel", REED_ICON_FOLDER})) {
        reed_assets_panel_reveal(inspector->workspace, reed_name_text(path));
    }
    if (!is_done) {
        inspector_refuse(inspector, path, &error);
    }
    inspector_draw_refusal(inspector, path, 0);
}

static void draw_problem(Inspector *inspector, const ReedProblem *problem) {
    ReedGui *gui = inspector->gui;
    const ReedError *error = &problem->error;
    bool is_error = problem->level == REED_LOG_ERROR;
    ReedGuiColor color = is_error ? REED_GUI_ERROR : REED_GUI_WARNING;

    reed_gui_push_scope(gui, "problem");
    reed_gui_icon(gui, is_error ? REED_ICON_ERROR : REED_ICON_WARNING, color);
    reed_gui_same_line(gui);
    reed_gui_label(gui, error->file[0] ? error->file : is_error ? "Error" : "Warning", color);
    reed_gui_indent(gui, REED_GUI_ICON_SIZE + REED_GUI_GAP);
    reed_gui_paragraph(gui, error->message, REED_GUI_DIM);
    reed_gui_indent(gui, -(REED_GUI_ICON_SIZE + REED_GUI_GAP));
    reed_gui_pop_scope(gui);
}

static void draw_problems(Inspector *inspector) {
    REED_ARRAY_EACH(problem, &inspector->workbench.problems.list) {
        draw_problem(inspector, problem);
    }
}

static void write_fact(ReedText *text, const ReedJsonValue *value) {
    if (value->kind == REED_JSON_NUMBER) {
        reed_text_add(text, reed_number_format(round(value->number * 1000) / 1000 + 0.0).text);
        reed_text_add(text, value->key && strcmp(value->key, "duration") == 0 ? " s" : "");
    } else if (value->kind == REED_JSON_STRING) {
        reed_text_append(text, value->string);
    } else if (value->kind < REED_JSON_ARRAY) {
        reed_text_add(text, value->boolean ? "Yes" : "No");
    } else if (value->count == 0) {
        reed_text_add(text, "None");
    }

    for (uint32_t i = 0; i < value->count; i++) {
        reed_text_add(text, i > 0 ? ", " : "");
        write_fact(text, &value->items[i]);
    }
}

static void draw_fact(Inspector *inspector, const char *name, const char *text) {
    ReedGui *gui = inspector->gui;
    ReedRect row = reed_gui_room(gui);
    reed_gui_push_scope(gui, name);
    reed_gui_label(gui, name, REED_GUI_DIM);
    reed_gui_move_to(gui, (ReedVec2){row.x + sheet_label_width(row), row.y});
    reed_gui_label(gui, text, 0);
    reed_gui_tooltip(gui, text);
    reed_gui_pop_scope(gui);
}

/// A value that holds lists or objects gets a row for each.
static void draw_facts(Inspector *inspector, const ReedJsonValue *fact) {
    const char *name = inspector_title(inspector, fact->key);
    bool spreads = fact->count > 0 && fact->items[0].kind >= REED_JSON_STRING;
    for (uint32_t i = 0; i < (spreads ? REED_MIN(fact->count, FACT_LIMIT) : 1); i++) {
        const ReedJsonValue *value = spreads ? &fact->items[i] : fact;
        inspector->text.length = 0;
        if (spreads && value->key) {
            reed_text_format(&inspector->text, "%s  ", value->key);
        }
        write_fact(&inspector->text, value);
        draw_fact(inspector, i == 0 ? name : "", reed_text_string(&inspector->text).text);
    }
}

static void draw_preview(Inspector *inspector, const char *path) {
    ReedRect room = reed_gui_room(inspector->gui);
    float size = fminf(PREVIEW_SIZE, room.width);
    reed_assets_panel_draw_thumbnail(
        inspector->workspace, path,
        (ReedRect){room.x + floorf((room.width - size) / 2), room.y, size, size});
    reed_gui_space(inspector->gui, room.width, size);
}

static void draw_asset(Inspector *inspector, ReedName path, ReedFileType type) {
    if (!workbench_learn_facts(&inspector->workbench, path)) {
        reed_gui_label(inspector->gui, "Loading\u2026", REED_GUI_DIM);
        reed_gui_request_frame(inspector->gui, LOADING_FRAME_SECONDS);
    }
    if (inspector->workbench.problems.list.count == 0 &&
        (has_kind(type, "model") || has_kind(type, "texture") || has_kind(type, "prefab"))) {
        draw_preview(inspector, reed_name_text(path));
    }
    draw_problems(inspector);

    const ReedJsonValue *facts = inspector->workbench.facts;
    for (uint32_t i = 0; facts && i < facts->count; i++) {
        draw_facts(inspector, &facts->items[i]);
    }

    ReedTypeList types = reed_editor_components(inspector->editor);
    for (uint32_t i = 0; has_kind(type, "script") && i < types.count; i++) {
        if (script_notes_file(&inspector->notes, types.items[i]).id == path.id) {
            draw_fact(inspector, "Component", inspector_title(inspector, types.items[i]->name));
        }
    }
}

static void draw_form(Inspector *inspector, ReedDocument *document) {
    Subject *subject = &inspector->subject;
    subject_show_file(subject, document);
    Part *form = &subject->parts.items[0];
    if (!inspector->editing.is_open &&
        !workbench_find_problems(&inspector->workbench, document,
                                 inspector_for(inspector, form->component.type))) {
        reed_gui_request_frame(inspector->gui, LOADING_FRAME_SECONDS);
    }
    if (inspector->workbench.problems.list.count > 0) {
        draw_problems(inspector);
        reed_gui_separator(inspector->gui);
    }

    ReedSheet sheet;
    reed_gui_push_scope(inspector->gui, form->component.type->name);
    sheet_begin(&sheet, inspector, form);
    sheet_draw_scope(&sheet);
    sheet_end(&sheet);
    reed_gui_pop_scope(inspector->gui);

    for (uint32_t i = 1; i < subject->parts.count; i++) {
        section_draw(inspector, &subject->parts.items[i]);
    }
}

/// One that cannot be opened is tried again when any file changes, and shows its problem meanwhile.
static ReedDocument *find_form(Inspector *inspector, ReedName path, ReedFileType type) {
    const ReedAssetType *asset = reed_asset_type_named(inspector->workspace->host, type.kind);
    if (!has_kind(type, "settings") && !(asset && asset->form) &&
        !reed_path_has_suffix(reed_name_text(path), REED_TARGET_SUFFIX)) {
        return NULL;
    }

    ReedDocument *open = reed_editor_find_document(inspector->editor, path);
    if (open) {
        return open;
    }

    uint64_t attempt = reed_catalog_revision(inspector->catalog) << 32 | path.id;
    ReedDocument *document =
        attempt == inspector->failed_attempt
            ? NULL
            : reed_editor_open_file(inspector->editor, reed_name_text(path), NULL);
    inspector->failed_attempt = document ? 0 : attempt;
    return document;
}

void file_view_draw(Inspector *inspector, ReedName path) {
    const ReedCatalogEntry *entry = reed_catalog_find(inspector->catalog, reed_name_text(path));
    if (!entry) {
        return;
    }

    bool is_folder = entry->info.kind == REED_FILE_FOLDER;
    ReedFileType type = reed_catalog_type(inspector->catalog, entry);
    ReedDocument *document = find_form(inspector, path, type);
    draw_title(inspector, entry, type);
    draw_actions(inspector, path, type, document);
    reed_gui_separator(inspector->gui);

    if (document) {
        draw_form(inspector, document);
    } else if (!is_folder) {
        draw_asset(inspector, path, type);
    }
}
