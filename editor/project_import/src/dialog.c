// The Import dialog: a path, over the folders and the importable files beside it.
#include "importing.h"

#define WIDTH 600.0f
#define POLL_SECONDS 0.1
#define LIST_HEIGHT (9 * REED_GUI_ROW_HEIGHT)
#define NOTE_HEIGHT (3 * REED_GUI_ROW_HEIGHT)

/// A click that came during one long frame takes this many: to point, to press and to let go.
#define CLICK_FRAMES 3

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

    Importing *running;
    uint32_t frames_since_end;
    ReedError failure;
    ReedProblems losses; ///< The dialog stays to list them.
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

static ReedPath typed_path(const ImportDialog *dialog) {
    return reed_editor_whole_path(dialog->workspace->editor, reed_text_string(&dialog->path).text);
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
    if (dialog->running) {
        importing_stop(dialog->running);
        importing_finish(dialog->running, NULL, &dialog->losses, NULL);
    }
    reed_problems_flush(&dialog->losses, "import");
    reed_problems_free(&dialog->losses);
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
        reed_text_format(&text, "%s%s", text.length ? ", " : "You can import ", importer->title);
    }
    reed_text_format(&text, "%s. For a model, an image or a sound, drop it on the Assets panel.",
                     text.length ? "" : "No plugin that is loaded has an importer");
    reed_gui_paragraph(gui, text.text, REED_GUI_DIM);
    reed_text_free(&text);
}

/// Lines break after a straight quote, even an opening one, and not after a curved one.
static void add_with_curved_quotes(ReedText *text, const char *message) {
    for (const char *letter = message; *letter; letter++) {
        bool opens = letter == message || letter[-1] == ' ' || letter[-1] == '(';
        reed_text_append(text, *letter == '"' ? reed_string(opens ? "\u201c" : "\u201d")
                                              : (ReedString){letter, 1});
    }
}

static void draw_problem(const ReedError *problem, ReedGuiColor color, ReedGui *gui) {
    ReedText text = {0};
    reed_text_add(&text, reed_path_name(problem->file));
    if (problem->line > 0) {
        reed_text_format(&text, ", line %u", problem->line);
    }
    reed_text_add(&text, text.length ? ": " : "");
    add_with_curved_quotes(&text, problem->message);
    reed_gui_paragraph(gui, text.text, color);
    reed_text_free(&text);
}

/// Each of these three is a page, and returns whether the dialog stays open.
static bool draw_losses(ImportDialog *dialog, ReedGui *gui) {
    uint32_t count = dialog->losses.warning_count + dialog->losses.error_count;
    ReedText heading = {0};
    reed_text_format(&heading, "Imported %s with %u warning%s, which the Console will also list.",
                     reed_path_name(typed_path(dialog).text), count, count == 1 ? "" : "s");
    reed_gui_paragraph(gui, heading.text, REED_GUI_WARNING);
    reed_text_free(&heading);

    reed_gui_begin_region(gui, "losses",
                          &(ReedGuiRegion){{0, LIST_HEIGHT}, 2 * REED_GUI_GAP, REED_GUI_WELL});
    REED_ARRAY_EACH(loss, &dialog->losses.list) {
        draw_problem(&loss->error, 0, gui);
    }
    reed_gui_end_region(gui);
    return reed_gui_answers(gui, "OK", NULL, NULL) == REED_ANSWER_NONE;
}

static bool draw_progress(ImportDialog *dialog, ReedGui *gui) {
    ImportingProgress progress = importing_progress(dialog->running);
    reed_gui_request_frame(gui, progress.has_ended ? 0 : POLL_SECONDS);
    dialog->frames_since_end = progress.has_ended ? dialog->frames_since_end + 1 : 0;
    if (dialog->frames_since_end > CLICK_FRAMES) {
        bool is_done = importing_finish(dialog->running, NULL, &dialog->losses, &dialog->failure);
        dialog->running = NULL;
        dialog->frames_since_end = 0;
        return !is_done || dialog->losses.list.count > 0;
    }

    reed_gui_label(gui, "Importing\u2026", 0);
    reed_gui_progress(gui, "progress", progress.fraction);
    reed_gui_label(gui, progress.task, REED_GUI_DIM);
    if (reed_gui_answers(gui, NULL, NULL, "Stop") == REED_ANSWER_NO) {
        importing_stop(dialog->running);
    }
    return true;
}

static bool draw_question(ImportDialog *dialog, ReedGui *gui) {
    ReedGuiTextField field = {"A file or a folder", REED_ICON_FOLDER,
                              .takes_focus = dialog->takes_focus};
    ReedGuiEdit edit = reed_gui_text_field(gui, "path", &dialog->path, &field);
    dialog->takes_focus = false;
    if (edit.changed) {
        follow_path(dialog);
    }

    draw_entries(dialog, gui);
    reed_gui_checkbox(gui, "replace", "Replace my files and changes where the source has its own",
                      &dialog->options.replace, false);

    // Its height is fixed, so that an error moves nothing under the pointer.
    reed_gui_begin_region(gui, "note", &(ReedGuiRegion){{0, NOTE_HEIGHT}});
    if (*dialog->failure.message) {
        draw_problem(&dialog->failure, REED_GUI_ERROR, gui);
    } else {
        draw_formats(dialog->workspace->host, gui);
    }
    reed_gui_end_region(gui);

    ReedAnswer answer = reed_gui_answers(gui, "Import", NULL, "Cancel");
    if (answer == REED_ANSWER_YES || edit.entered) {
        dialog->failure.message[0] = '\0';
        dialog->running = importing_start(dialog->workspace->editor, typed_path(dialog).text,
                                          &dialog->options, &dialog->failure);
        reed_gui_request_frame(gui, 0);
    }
    return answer != REED_ANSWER_NO;
}

static bool draw(void *state, ReedGui *gui) {
    ImportDialog *dialog = state;
    return dialog->running                 ? draw_progress(dialog, gui)
           : dialog->losses.list.count > 0 ? draw_losses(dialog, gui)
                                           : draw_question(dialog, gui);
}

const ReedDialog importing_dialog = {"import_files", "Import", "File",      WIDTH,
                                     open_dialog,    draw,     close_dialog};
