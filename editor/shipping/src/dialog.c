#include "dialog.h"

#include "run.h"

#include <reed/json_tree.h>
#include <reed/json_writer.h>
#include <reed/launch.h>
#include <reed/process.h>

#define WIDTH 600.0f
#define PROBLEMS_HEIGHT 150.0f
#define POLL_SECONDS 0.25

/// Where the last export went, which is the user's business and not the project's.
#define MEMORY_FILE ".reed/export.json"
#define MEMORY_FORMAT 1
#define MEMORY_SIZE_LIMIT REED_MIB(1)

typedef struct Form {
    ReedEditor *editor;
    ReedText folder;
    ReedError error; ///< Has a message while there is one to show.
    ExportRun run;
} Form;

static ReedPath memory_path(const Form *form) {
    return reed_path_join(reed_project_root(reed_editor_project(form->editor)), MEMORY_FILE);
}

static void recall_folder(Form *form) {
    ReedBytes bytes;
    if (!reed_file_read(memory_path(form).text, MEMORY_SIZE_LIMIT, &bytes, NULL)) {
        return;
    }

    ReedArena arena = {0};
    const ReedJsonValue *memory =
        reed_json_parse(MEMORY_FILE, reed_bytes_string(bytes), &arena, NULL);
    if (reed_json_number_or(reed_json_member(memory, "format"), 0) == MEMORY_FORMAT) {
        reed_text_add(&form->folder, reed_json_string_or(reed_json_member(memory, "folder"), ""));
    }
    reed_arena_free(&arena);
    reed_free(bytes.data);
}

static void remember_folder(const Form *form) {
    ReedJsonWriter writer = {0};
    reed_json_begin_object(&writer);
    reed_json_write_key(&writer, "format");
    reed_json_write_number(&writer, MEMORY_FORMAT);
    reed_json_write_key(&writer, "folder");
    reed_json_write_string(&writer, reed_text_string(&form->folder));
    reed_json_end_object(&writer);

    reed_file_write_cache(memory_path(form).text, reed_text_string(&writer.text), NULL);
    reed_text_free(&writer.text);
}

static void *open_form(ReedWorkspace *workspace) {
    Form *form = REED_NEW(Form);
    form->editor = workspace->editor;
    recall_folder(form);
    if (form->folder.length == 0) {
        const char *root = reed_project_root(reed_editor_project(form->editor));
        reed_text_format(&form->folder, "../%s-", reed_path_name(root));
        for (const char *letter = reed_platform_name(); *letter; letter++) {
            reed_text_format(&form->folder, "%c", reed_lower_case(*letter));
        }
    }
    return form;
}

static void close_form(void *state) {
    Form *form = state;
    export_run_free(&form->run);
    reed_text_free(&form->folder);
    reed_free(form);
}

static void draw_problems(ReedGui *gui, const ExportRun *run) {
    if (run->problems.length == 0 || run->is_cancelled) {
        return;
    }

    reed_gui_begin_region(gui, "problems",
                          &(ReedGuiRegion){{0, PROBLEMS_HEIGHT}, 2 * REED_GUI_GAP, REED_GUI_WELL});
    reed_gui_mark(gui, "errors", reed_gui_room(gui));
    reed_gui_push_font(gui, REED_GUI_FONT_CODE);
    reed_gui_paragraph(gui, run->problems.text,
                       run->has_succeeded ? REED_GUI_WARNING : REED_GUI_ERROR);
    reed_gui_pop_font(gui);
    reed_gui_end_region(gui);
}

static bool draw_question(Form *form, ReedGui *gui) {
    reed_gui_paragraph(gui,
                       "Makes a game that runs without Reed. Choose a new or empty folder, or one "
                       "with an earlier export to replace.",
                       0);
    reed_gui_space(gui, 0, REED_GUI_GAP);

    ReedGuiTextField field = {.hint = "Folder",
                              .icon = REED_ICON_FOLDER,
                              .takes_focus = reed_gui_popup_is_new(gui),
                              .keeps_focus = true};
    ReedGuiEdit edit = reed_gui_text_field(gui, "folder", &form->folder, &field);
    const char *folder = reed_text_string(&form->folder).text;
    reed_gui_label(gui, reed_editor_whole_path(form->editor, folder).text, REED_GUI_DIM);

    if (form->error.message[0] != '\0') {
        reed_gui_paragraph(gui, form->error.message, REED_GUI_ERROR);
    }
    draw_problems(gui, &form->run);

    const char *action = reed_editor_is_modified(form->editor) ? "Save and Export" : "Export";
    ReedAnswer answer = reed_gui_answers(gui, action, NULL, "Cancel");
    if (answer == REED_ANSWER_YES || edit.entered) {
        form->error.message[0] = '\0';
        export_run_start(&form->run, form->editor, folder, &form->error);
        remember_folder(form);
        reed_gui_request_frame(gui, 0);
    }
    return answer != REED_ANSWER_NO && !edit.cancelled;
}

static void draw_progress(ExportRun *run, ReedGui *gui) {
    reed_gui_label(gui, run->is_cancelled ? "Stopping\u2026" : "Exporting\u2026", 0);
    reed_gui_progress(gui, "progress", run->fraction);
    reed_gui_label(gui, run->task + strspn(run->task, " "), REED_GUI_DIM);

    if (reed_gui_answers(gui, NULL, NULL, "Stop") == REED_ANSWER_NO) {
        export_run_cancel(run);
    }
    reed_gui_request_frame(gui, POLL_SECONDS);
}

static bool draw_success(Form *form, ReedGui *gui) {
    reed_gui_paragraph(gui, reed_text_string(&form->run.summary).text, REED_GUI_SUCCESS);
    draw_problems(gui, &form->run);
    if (form->error.message[0] != '\0') {
        reed_gui_paragraph(gui, form->error.message, REED_GUI_ERROR);
    }

    ReedAnswer answer = reed_gui_answers(gui, "Close", "Show Folder", NULL);
    if (answer == REED_ANSWER_OTHER) {
        reed_launch(NULL, form->run.folder.text, &form->error);
    }
    return answer == REED_ANSWER_NONE || answer == REED_ANSWER_OTHER;
}

static bool draw(void *state, ReedGui *gui) {
    Form *form = state;
    export_run_poll(&form->run);
    if (form->run.process) {
        draw_progress(&form->run, gui);
        return true;
    }
    return form->run.has_succeeded ? draw_success(form, gui) : draw_question(form, gui);
}

const ReedDialog export_dialog = {"export",  "Export Game", "File",    WIDTH,
                                  open_form, draw,          close_form};
