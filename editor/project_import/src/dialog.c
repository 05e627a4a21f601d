// The Import dialog: a path, over the folders and the importable files beside it.
#include "importing.h"

#include <stdio.h>

#define WIDTH 540.0f
#define LIST_HEIGHT (9 * REED_GUI_ROW_HEIGHT)

typedef struct Entry {
    const char *name;
    bool is_folder, is_accepted;
} Entry;

typedef struct ImportDialog {
    ReedWorkspace *workspace;
    ReedText path;
    ReedImportOptions options;
    bool takes_focus;

    ReedPath folder; ///< That is listed.
    REED_ARRAY(Entry) entries;
    ReedArena names;

    ReedError failure;
    char report[160]; ///< Of an import that lost something. The dialog stays to say so.
} ImportDialog;

static void add_entry(void *user, const char *name) {
    ImportDialog *dialog = user;
    ReedPath path = reed_path_join(dialog->folder.text, name);
    Entry entry = {reed_arena_string(&dialog->names, reed_string(name)),
                   reed_file_info(path.text).kind == REED_FILE_FOLDER,
                   reed_project_importer_of(dialog->workspace->host, path.text) != NULL};
    if (entry.is_folder || entry.is_accepted) {
        REED_ARRAY_PUSH(&dialog->entries, entry);
    }
}

/// A relative one starts from the project.
static ReedPath typed_path(const ImportDialog *dialog) {
    const char *root = reed_project_root(reed_editor_project(dialog->workspace->editor));
    ReedPath typed = reed_path_normalize(reed_text_string(&dialog->path).text);
    return reed_path_normalize(reed_path_join(root, typed.text).text);
}

static void follow_path(ImportDialog *dialog) {
    ReedPath path = typed_path(dialog);
    bool is_folder = reed_file_info(path.text).kind == REED_FILE_FOLDER;
    ReedPath folder = is_folder ? path : reed_path_parent(path.text);
    dialog->failure.message[0] = '\0';
    if (strcmp(folder.text, dialog->folder.text) == 0) {
        return;
    }

    dialog->folder = folder;
    dialog->entries.count = 0;
    reed_arena_reset(&dialog->names);
    REED_ARRAY_PUSH(&dialog->entries, (Entry){"..", true});
    reed_folder_list(folder.text, add_entry, dialog);
}

static void go_to(ImportDialog *dialog, const char *path) {
    dialog->path.length = 0;
    reed_text_add(&dialog->path, reed_path_normalize(path).text);
    follow_path(dialog);
}

static void *open_dialog(ReedWorkspace *workspace) {
    ImportDialog *dialog = REED_NEW(ImportDialog);
    dialog->workspace = workspace;
    dialog->takes_focus = true;
    go_to(dialog, reed_project_root(reed_editor_project(workspace->editor)));
    return dialog;
}

static void close_dialog(void *state) {
    ImportDialog *dialog = state;
    reed_text_free(&dialog->path);
    reed_arena_free(&dialog->names);
    REED_ARRAY_FREE(&dialog->entries);
    reed_free(dialog);
}

static void draw_entries(ImportDialog *dialog, ReedGui *gui) {
    ReedPath chosen = typed_path(dialog);
    const char *clicked = NULL;
    reed_gui_begin_region(gui, "files",
                          &(ReedGuiRegion){{0, LIST_HEIGHT}, .background = REED_GUI_WELL});
    ReedGuiRows rows = reed_gui_begin_rows(gui, dialog->entries.count, REED_GUI_ROW_HEIGHT);
    for (uint32_t i = rows.first; i < rows.end; i++) {
        const Entry *entry = &dialog->entries.items[i];
        ReedGuiRow row = {i, entry->name,
                          .icon = entry->is_folder ? REED_ICON_FOLDER : REED_ICON_FILE,
                          .icon_color = entry->is_accepted ? REED_GUI_ACCENT : REED_GUI_DIM,
                          .is_selected = !entry->is_folder &&
                                         strcmp(entry->name, reed_path_name(chosen.text)) == 0};
        clicked = reed_gui_row(gui, &row) ? entry->name : clicked;
    }
    reed_gui_end_rows(gui, &rows);
    reed_gui_end_region(gui);

    if (clicked) {
        go_to(dialog, reed_path_join(dialog->folder.text, clicked).text);
    }
}

static void draw_formats(const ReedHost *host, ReedGui *gui) {
    ReedText text = {0};
    REED_SERVICE_EACH(ReedProjectImporter, importer, host, REED_PROJECT_IMPORTER_SERVICE) {
        reed_text_format(&text, "%s%s", text.length ? ", " : "Plugins import: ", importer->title);
    }
    reed_text_format(&text, "%s. For a model, an image or a sound, drop it on the Assets panel.",
                     text.length ? "" : "No plugin that is loaded has an importer");
    reed_gui_paragraph(gui, text.text, REED_GUI_DIM);
    reed_text_free(&text);
}

/// Returns whether there is something to tell the user.
static bool run(ImportDialog *dialog) {
    ReedNameArray paths = {0};
    ReedProblems losses = {0};
    bool is_done = importing_run(dialog->workspace->editor, typed_path(dialog).text,
                                 &dialog->options, &paths, &losses, &dialog->failure);
    uint32_t loss_count = losses.warning_count + losses.error_count;
    if (is_done && loss_count > 0) {
        snprintf(dialog->report, sizeof dialog->report,
                 "It is imported, with %u %s. The Console says what was left behind.", loss_count,
                 loss_count == 1 ? "warning" : "warnings");
    }

    reed_problems_flush(&losses, "import");
    reed_problems_free(&losses);
    REED_ARRAY_FREE(&paths);
    return !is_done || loss_count > 0;
}

static void draw_failure(const ReedError *failure, ReedGui *gui) {
    ReedText text = {0};
    reed_text_add(&text, reed_path_name(failure->file));
    if (failure->line > 0) {
        reed_text_format(&text, ", line %u", failure->line);
    }
    reed_text_format(&text, "%s%s", text.length ? ": " : "", failure->message);
    reed_gui_paragraph(gui, text.text, REED_GUI_ERROR);
    reed_text_free(&text);
}

static bool draw(void *state, ReedGui *gui) {
    ImportDialog *dialog = state;
    if (*dialog->report) {
        reed_gui_paragraph(gui, dialog->report, REED_GUI_WARNING);
        return reed_gui_answers(gui, "OK", NULL, NULL) == REED_ANSWER_NONE;
    }

    draw_formats(dialog->workspace->host, gui);
    ReedGuiTextField field = {"A file or a folder", REED_ICON_FOLDER,
                              .takes_focus = dialog->takes_focus};
    ReedGuiEdit edit = reed_gui_text_field(gui, "path", &dialog->path, &field);
    dialog->takes_focus = false;
    if (edit.changed) {
        follow_path(dialog);
    }

    draw_entries(dialog, gui);
    reed_gui_checkbox(gui, "replace", "Replace files that are in the way", &dialog->options.replace,
                      false);
    if (*dialog->failure.message) {
        draw_failure(&dialog->failure, gui);
    }

    ReedAnswer answer = reed_gui_answers(gui, "Import", NULL, "Cancel");
    return answer == REED_ANSWER_YES || edit.entered ? run(dialog) : answer != REED_ANSWER_NO;
}

const ReedDialog importing_dialog = {"import_files", "Import", "File",      WIDTH,
                                     open_dialog,    draw,     close_dialog};
