/// Choosing a file of the project to open, or a path to write one to.
#pragma once

#include <reed/dialog.h>
#include <reed/gui_chooser.h>

#include <reed/arena.h>
#include <reed/editor.h>

typedef struct FilePicker {
    ReedCommand command; ///< That the path is for.
    ReedGuiChooser chooser;
    ReedArena arena;
    REED_ARRAY(const char *) files;
    ReedIndexArray matches;

    ReedPath folder; ///< Both are given to a typed name that has none.
    const char *suffix;
    ReedPath path; ///< The answer.
    bool takes_focus;
    bool is_confirming;  ///< It has said that the file exists.
    bool never_replaces; ///< Its command refuses a path that is taken.
} FilePicker;

void file_picker_start(FilePicker *picker, ReedEditor *editor, const ReedCommand *command);

/// Fills a dialog. With REED_ANSWER_YES, `path` is set.
ReedAnswer file_picker_draw(FilePicker *picker, ReedWorkspace *workspace);
void file_picker_free(FilePicker *picker);
