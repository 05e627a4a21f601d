/// The questions that stop the user: one at a time, each with a safe answer on Escape.
#pragma once

#include "file_picker.h"
#include "offered_dialogs.h"

#define DIALOG_WIDTH 460.0f

typedef enum Question {
    QUESTION_NONE,
    QUESTION_QUIT,     ///< With unsaved edits.
    QUESTION_CLOSE,    ///< The same, for the document on show.
    QUESTION_RECOVER,  ///< The journal has edits.
    QUESTION_CONFLICT, ///< A file with edits here has changed on disk.
    QUESTION_FILE,
    QUESTION_FAILURE,
    QUESTION_COUNT,
} Question;

typedef struct Dialogs {
    Question question;
    Question resumed; ///< Quitting or closing, which goes on once a file has been picked and saved.
    bool has_offered_recovery;

    FilePicker picker;
    const char *failure_title;
    ReedError failure;
    bool offers_save_as;

    OfferedDialogs offered; ///< These wait while there is a question.
} Dialogs;

void dialogs_ask(Dialogs *dialogs, Question question);

/// Asks for the argument of a command, and then runs it.
void dialogs_pick_file(Dialogs *dialogs, ReedEditor *editor, const char *command);

/// `title` and `error` are copied.
void dialogs_report(Dialogs *dialogs, const char *title, const ReedError *error,
                    bool offers_save_as);

/// As reed_gui_begin_dialog, but opens it if need be.
bool dialogs_begin(ReedGui *gui, const char *id, const char *title, float width);

struct Shell;
void dialogs_draw(struct Shell *shell);
void dialogs_free(Dialogs *dialogs);
