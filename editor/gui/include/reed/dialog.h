/// Dialogs that block the editor's window. A module offers one as it starts, and the window gives
/// it a command, and so a menu item:
///
///     static const ReedDialog dialog = {"bake", "Bake", "Tools", .draw = draw};
///     reed_host_provide(host, REED_DIALOG_SERVICE, &dialog);
///
/// Main thread only.
#pragma once

#include <reed/panel.h>

#define REED_DIALOG_SERVICE "dialog"

/// `open` and `close` are optional.
typedef struct ReedDialog {
    const char *name; ///< Of the command that opens it, and the scope of its widgets.
    const char *title;
    const char *menu; ///< As a ReedCommand's.
    float width;      ///< Zero selects the usual.

    /// Gives the state that the others get; without it they get the workspace.
    void *(*open)(ReedWorkspace *workspace);

    /// Returns whether it stays open.
    bool (*draw)(void *state, ReedGui *gui);
    void (*close)(void *state);
} ReedDialog;

typedef enum ReedAnswer {
    REED_ANSWER_NONE,
    REED_ANSWER_YES,   ///< Also Enter.
    REED_ANSWER_OTHER, ///< Has no key, since it may lose work.
    REED_ANSWER_NO,    ///< Also Escape.
} ReedAnswer;

/// The row of buttons that ends a dialog. A null label leaves out its button, but not its key.
REED_API ReedAnswer reed_gui_answers(ReedGui *gui, const char *yes, const char *other,
                                     const char *no);

/// A bar that is filled from 0 to 1.
REED_API void reed_gui_progress(ReedGui *gui, const char *id, float fraction);
