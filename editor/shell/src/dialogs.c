#include "shell.h"

#include <stdio.h>

void dialogs_ask(Dialogs *dialogs, Question question) {
    dialogs->question = question;
    dialogs->resumed = QUESTION_NONE;
}

void dialogs_pick_file(Dialogs *dialogs, ReedEditor *editor, const char *command) {
    file_picker_start(&dialogs->picker, editor, reed_editor_find_command(editor, command));
    dialogs->question = QUESTION_FILE;
}

void dialogs_report(Dialogs *dialogs, const char *title, const ReedError *error,
                    bool offers_save_as) {
    dialogs->question = QUESTION_FAILURE;
    dialogs->failure_title = reed_name_text(reed_name(title));
    dialogs->failure = *error;
    dialogs->offers_save_as = offers_save_as;
}

void dialogs_free(Dialogs *dialogs) {
    file_picker_free(&dialogs->picker);
}

static void draw_file(ReedGui *gui, const char *path, const char *note) {
    reed_gui_icon(gui, REED_ICON_FILE, REED_GUI_DIM);
    reed_gui_same_line(gui);
    reed_gui_label(gui, path, 0);
    if (note) {
        reed_gui_same_line(gui);
        reed_gui_label(gui, note, REED_GUI_DIM);
    }
}

static ReedDocument *first_conflict(ReedEditor *editor) {
    uint32_t count;
    ReedDocument *const *documents = reed_editor_documents(editor, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (reed_document_info(documents[i]).has_conflict) {
            return documents[i];
        }
    }
    return NULL;
}

static ReedAnswer draw_quit(Shell *shell) {
    ReedGui *gui = shell->workspace.gui;
    uint32_t count;
    ReedDocument *const *documents = reed_editor_documents(shell->workspace.editor, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (reed_document_info(documents[i]).is_modified) {
            draw_file(gui, document_path(documents[i]), NULL);
        }
    }
    return reed_gui_answers(gui, "Save", "Don't Save", "Cancel");
}

static ReedAnswer draw_close(Shell *shell) {
    ReedGui *gui = shell->workspace.gui;
    draw_file(gui, document_path(reed_editor_document(shell->workspace.editor)), NULL);
    return reed_gui_answers(gui, "Save", "Don't Save", "Cancel");
}

static void finish_leaving(Shell *shell, Question question, ReedAnswer answer) {
    bool quits = question == QUESTION_QUIT;
    if (answer == REED_ANSWER_NO) {
        return;
    }
    if (answer == REED_ANSWER_YES && !(quits ? commands_save_all(shell) : commands_save(shell))) {
        shell->dialogs.resumed = question;
        return;
    }

    if (quits) {
        reed_editor_discard_edits(shell->workspace.editor);
        shell->is_closing = true;
    } else {
        commands_run(shell, "close", "discard");
    }
}

static ReedAnswer draw_recover(Shell *shell) {
    ReedGui *gui = shell->workspace.gui;
    reed_gui_paragraph(gui, "The editor ended before these edits were saved.", REED_GUI_DIM);

    uint32_t count;
    const ReedRecovery *recoveries = reed_editor_recoveries(shell->workspace.editor, &count);
    for (uint32_t i = 0; i < count; i++) {
        const ReedRecovery *recovery = &recoveries[i];
        char note[64];
        snprintf(note, sizeof note, " %u %s%s", recovery->steps,
                 recovery->steps == 1 ? "edit" : "edits",
                 recovery->file_changed ? ", but the file has changed" : "");
        draw_file(gui, recovery->path.id ? reed_name_text(recovery->path) : "Untitled scene", note);
    }
    return reed_gui_answers(gui, "Recover", "Discard", "Not Now");
}

static void finish_recover(Shell *shell, Question question, ReedAnswer answer) {
    (void)question;
    ReedError error;
    if (answer == REED_ANSWER_OTHER) {
        reed_editor_discard_recoveries(shell->workspace.editor);
    } else if (answer == REED_ANSWER_YES && !reed_editor_recover(shell->workspace.editor, &error)) {
        dialogs_report(&shell->dialogs, "Could not recover every edit", &error, false);
    }
}

static ReedAnswer draw_conflict(Shell *shell) {
    ReedGui *gui = shell->workspace.gui;
    const ReedDocument *document = first_conflict(shell->workspace.editor);
    if (!document) {
        return REED_ANSWER_NO;
    }

    draw_file(gui, document_path(document), NULL);
    reed_gui_paragraph(gui,
                       "You have unsaved edits to it here. If you keep them, the next save "
                       "replaces the file. If you reload it, Undo brings them back.",
                       REED_GUI_DIM);
    return reed_gui_answers(gui, "Keep My Edits", "Reload", NULL);
}

static void finish_conflict(Shell *shell, Question question, ReedAnswer answer) {
    (void)question;
    ReedEditor *editor = shell->workspace.editor;
    ReedDocument *document = first_conflict(editor);
    ReedResolution resolution =
        answer == REED_ANSWER_OTHER ? REED_RESOLVE_RELOAD : REED_RESOLVE_KEEP;
    ReedError error;
    if (document && !reed_editor_resolve(editor, document, resolution, &error)) {
        dialogs_report(&shell->dialogs, "Could not reload", &error, false);
    }
}

static ReedAnswer draw_picker(Shell *shell) {
    return file_picker_draw(&shell->dialogs.picker, &shell->workspace);
}

static void finish_picker(Shell *shell, Question question, ReedAnswer answer) {
    (void)question;
    Dialogs *dialogs = &shell->dialogs;
    Question resumed = dialogs->resumed;
    dialogs->resumed = QUESTION_NONE;
    if (answer == REED_ANSWER_YES &&
        commands_run(shell, dialogs->picker.command.name, dialogs->picker.path.text) && resumed) {
        finish_leaving(shell, resumed, REED_ANSWER_YES);
    }
}

static ReedAnswer draw_failure(Shell *shell) {
    ReedGui *gui = shell->workspace.gui;
    const Dialogs *dialogs = &shell->dialogs;
    if (*dialogs->failure.file) {
        char line[32];
        snprintf(line, sizeof line, " line %u", dialogs->failure.line);
        draw_file(gui, dialogs->failure.file, dialogs->failure.line > 0 ? line : NULL);
    }

    reed_gui_paragraph(gui, dialogs->failure.message, REED_GUI_ERROR);
    if (dialogs->offers_save_as) {
        reed_gui_paragraph(gui, "The file is as it was, and your edits are still here.",
                           REED_GUI_DIM);
    }
    return reed_gui_answers(gui, "OK", dialogs->offers_save_as ? "Save As\u2026" : NULL, NULL);
}

static void finish_failure(Shell *shell, Question question, ReedAnswer answer) {
    (void)question;
    if (answer == REED_ANSWER_OTHER) {
        dialogs_pick_file(&shell->dialogs, shell->workspace.editor, "save_as");
    } else {
        shell->dialogs.resumed = QUESTION_NONE;
    }
}

static const struct {
    const char *id, *title;
    ReedAnswer (*draw)(Shell *shell);
    void (*finish)(Shell *shell, Question question, ReedAnswer answer);
} forms[QUESTION_COUNT] = {
    [QUESTION_QUIT] = {"quit", "Save your changes before quitting?", draw_quit, finish_leaving},
    [QUESTION_CLOSE] = {"close", "Save your changes before closing?", draw_close, finish_leaving},
    [QUESTION_RECOVER] = {"recover", "Recover unsaved edits?", draw_recover, finish_recover},
    [QUESTION_CONFLICT] = {"conflict", "This file has changed on disk", draw_conflict,
                           finish_conflict},
    [QUESTION_FILE] = {"file", NULL, draw_picker, finish_picker},
    [QUESTION_FAILURE] = {"failure", NULL, draw_failure, finish_failure},
};

/// The questions that nobody asked for wait until the user's hands are free.
static Question next_question(Shell *shell) {
    ReedEditor *editor = shell->workspace.editor;
    if (!shell->dialogs.has_offered_recovery) {
        shell->dialogs.has_offered_recovery = true;
        uint32_t count;
        reed_editor_recoveries(editor, &count);
        return count > 0 ? QUESTION_RECOVER : QUESTION_NONE;
    }

    bool is_busy =
        reed_editor_is_in_transaction(editor) || reed_gui_input(shell->workspace.gui)->is_typing;
    return !is_busy && first_conflict(editor) ? QUESTION_CONFLICT : QUESTION_NONE;
}

bool dialogs_begin(ReedGui *gui, const char *id, const char *title, float width) {
    if (reed_gui_begin_dialog(gui, id, title, width)) {
        return true;
    }
    reed_gui_open_popup(gui, id);
    return reed_gui_begin_dialog(gui, id, title, width);
}

void dialogs_draw(Shell *shell) {
    ReedGui *gui = shell->workspace.gui;
    Dialogs *dialogs = &shell->dialogs;
    dialogs->question = dialogs->question ? dialogs->question : next_question(shell);
    Question question = dialogs->question;
    if (!question) {
        offered_dialogs_draw(&dialogs->offered, &shell->workspace);
        return;
    }

    const char *title = question == QUESTION_FILE      ? dialogs->picker.command.title
                        : question == QUESTION_FAILURE ? dialogs->failure_title
                                                       : forms[question].title;
    if (!dialogs_begin(gui, forms[question].id, title, DIALOG_WIDTH)) {
        return;
    }

    ReedAnswer answer = forms[question].draw(shell);
    if (answer) {
        reed_gui_close_popup(gui);
    }
    reed_gui_end_popup(gui);

    if (answer) {
        dialogs->question = QUESTION_NONE;
        forms[question].finish(shell, question, answer);
    }
}
