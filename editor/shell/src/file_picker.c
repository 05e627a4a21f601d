#include "file_picker.h"

#include <stdio.h>

#define SHOWN_ROWS 9

static void add_file(void *user, const char *path) {
    FilePicker *picker = user;
    bool wants_entities = reed_path_is_scene(picker->suffix) || reed_path_is_prefab(picker->suffix);
    if (wants_entities ? reed_path_is_scene(path) || reed_path_is_prefab(path)
                       : reed_path_has_suffix(path, picker->suffix)) {
        const char *copy = reed_arena_string(&picker->arena, reed_string(path));
        REED_ARRAY_PUSH(&picker->files, copy);
    }
}

static bool writes(const FilePicker *picker) {
    return picker->command.argument == REED_ARGUMENT_NEW_FILE;
}

/// Scenes come first. One who writes a file is shown the others of its kind.
static void find_matches(FilePicker *picker) {
    const char *search = reed_text_string(&picker->chooser.text).text;
    picker->matches.count = 0;
    for (int prefabs = 0; prefabs < 2; prefabs++) {
        for (uint32_t i = 0; i < picker->files.count; i++) {
            const char *file = picker->files.items[i];
            bool fits = writes(picker) ? reed_path_has_suffix(file, picker->suffix)
                                       : reed_gui_matches(search, file);
            if (fits && reed_path_is_prefab(file) == prefabs) {
                REED_ARRAY_PUSH(&picker->matches, i);
            }
        }
    }
}

/// A path like the example's, but named after the entity that was selected last.
static void suggest_prefab(FilePicker *picker, ReedEditor *editor) {
    uint32_t count;
    const ReedName *ids = reed_editor_selection(editor, &count);
    const ReedDocumentEntity *entity =
        count > 0 ? reed_document_entity(reed_editor_document(editor), ids[count - 1]) : NULL;
    if (!entity || entity->name.id == 0) {
        return;
    }

    ReedText *text = &picker->chooser.text;
    text->length = 0;
    reed_text_format(text, "%s/", picker->folder.text);
    for (const char *at = reed_name_text(entity->name); *at; at++) {
        bool is_plain = (unsigned char)*at > ' ' && !strchr("./\\:*?\"<>|", *at);
        reed_text_format(text, "%c", !is_plain ? '_' : reed_lower_case(*at));
    }
}

void file_picker_start(FilePicker *picker, ReedEditor *editor, const ReedCommand *command) {
    file_picker_free(picker);
    picker->command = *command;
    picker->takes_focus = true;

    const char *example = command->example ? command->example : "";
    ReedName current = reed_document_info(reed_editor_document(editor)).path;
    if (strcmp(command->name, "save_as") == 0 && current.id) {
        example = reed_name_text(current);
    }

    // The example's folder and suffix are kept for a name that is typed over it.
    const char *suffix = strchr(reed_path_name(example), '.');
    picker->suffix = reed_path_is_prefab(example)             ? ".prefab.json"
                     : !suffix || reed_path_is_scene(example) ? ".scene.json"
                                                              : suffix;
    reed_project_walk(reed_editor_project(editor), ".", add_file, picker);
    picker->folder = reed_path_parent(example);
    if (writes(picker)) {
        size_t length = suffix ? (size_t)(suffix - example) : strlen(example);
        reed_text_append(&picker->chooser.text, (ReedString){example, length});
    }
    picker->never_replaces = strcmp(command->name, "make_prefab") == 0;
    if (picker->never_replaces) {
        suggest_prefab(picker, editor);
    }
    find_matches(picker);
}

void file_picker_free(FilePicker *picker) {
    reed_text_free(&picker->chooser.text);
    reed_arena_free(&picker->arena);
    REED_ARRAY_FREE(&picker->files);
    REED_ARRAY_FREE(&picker->matches);
    *picker = (FilePicker){0};
}

/// Empty when nothing is typed or chosen.
static ReedPath path_of(const FilePicker *picker) {
    if (!writes(picker)) {
        const ReedIndexArray *matches = &picker->matches;
        return matches->count > 0 ? reed_path_normalize(
                                        picker->files.items[matches->items[picker->chooser.chosen]])
                                  : (ReedPath){""};
    }

    const char *typed = reed_text_string(&picker->chooser.text).text;
    typed += strspn(typed, " ");
    ReedPath path = {""};
    if (*typed) {
        bool is_whole =
            reed_path_has_suffix(typed, ".json") || reed_path_has_suffix(typed, picker->suffix);
        snprintf(path.text, sizeof path.text, "%s%s", typed, is_whole ? "" : picker->suffix);
        path = reed_path_join(strpbrk(typed, "/\\") ? "." : picker->folder.text, path.text);
        path = reed_path_normalize(path.text);
    }
    return path;
}

/// True when a file is opened by a click.
static bool draw_files(FilePicker *picker, ReedGui *gui) {
    ReedGuiChooser *chooser = &picker->chooser;
    bool is_picked = false;
    ReedGuiRows rows = reed_gui_chooser_begin_list(chooser, gui, picker->matches.count, SHOWN_ROWS);
    for (uint32_t i = rows.first; i < rows.end; i++) {
        const char *file = picker->files.items[picker->matches.items[i]];
        ReedGuiRow row = {i, file,
                          .icon = reed_path_is_prefab(file) ? REED_ICON_PREFAB : REED_ICON_SCENE,
                          .icon_color = reed_path_is_prefab(file) ? REED_GUI_PREFAB : REED_GUI_DIM,
                          .is_selected = strcmp(file, picker->path.text) == 0};
        if (!reed_gui_row(gui, &row)) {
            continue;
        }

        chooser->chosen = i;
        is_picked = !writes(picker);
        if (writes(picker)) {
            chooser->text.length = 0;
            reed_text_add(&chooser->text, file);
            picker->is_confirming = false;
        }
    }
    reed_gui_chooser_end_list(gui, &rows, writes(picker) ? NULL : "No file matches");
    return is_picked;
}

static bool would_replace(const FilePicker *picker, ReedEditor *editor) {
    ReedName current = reed_document_info(reed_editor_document(editor)).path;
    ReedPath found;
    return writes(picker) && !picker->never_replaces &&
           strcmp(picker->path.text, reed_name_text(current)) != 0 &&
           reed_project_resolve(reed_editor_project(editor), picker->path.text, &found, NULL);
}

ReedAnswer file_picker_draw(FilePicker *picker, ReedWorkspace *workspace) {
    ReedGui *gui = workspace->gui;
    reed_gui_chooser_move(&picker->chooser, gui, picker->matches.count);

    ReedGuiTextField field = {writes(picker) ? "A name, or a path in the project" : "Search",
                              writes(picker) ? REED_ICON_EDIT : REED_ICON_SEARCH,
                              .takes_focus = picker->takes_focus, .keeps_focus = true};
    picker->takes_focus = false;
    ReedGuiEdit edit = reed_gui_text_field(gui, "path", &picker->chooser.text, &field);
    if (edit.changed) {
        picker->chooser.chosen = 0;
        picker->is_confirming = false;
        find_matches(picker);
    }

    bool is_picked = draw_files(picker, gui) || edit.entered;
    picker->path = path_of(picker);
    if (writes(picker)) {
        char note[REED_PATH_CAPACITY + 64];
        snprintf(note, sizeof note, picker->is_confirming ? "%s exists. Replace it?" : "%s",
                 picker->path.text);
        reed_gui_label(gui, note, picker->is_confirming ? REED_GUI_WARNING : REED_GUI_DIM);
    }

    const char *yes = picker->is_confirming ? "Replace" : writes(picker) ? "Save" : "Open";
    ReedAnswer answer = reed_gui_answers(gui, yes, NULL, "Cancel");
    if (answer != REED_ANSWER_YES && !is_picked) {
        return answer;
    }

    if (!picker->is_confirming && would_replace(picker, workspace->editor)) {
        picker->is_confirming = true;
        return REED_ANSWER_NONE;
    }
    return *picker->path.text ? REED_ANSWER_YES : REED_ANSWER_NONE;
}
