#include "offered_dialogs.h"

#include "dialogs.h"

#include <stdio.h>

static const ReedDialog *find(const ReedHost *host, ReedName name) {
    REED_SERVICE_EACH(ReedDialog, dialog, host, REED_DIALOG_SERVICE) {
        if (strcmp(dialog->name, reed_name_text(name)) == 0) {
            return dialog;
        }
    }
    return NULL;
}

static bool want(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)editor, (void)argument, (void)error;
    ((OfferedDialog *)user)->is_wanted = true;
    return true;
}

static const char *lasting(const char *text) {
    return text ? reed_name_text(reed_name(text)) : NULL;
}

void offered_dialogs_install(OfferedDialogs *dialogs, ReedWorkspace *workspace) {
    REED_SERVICE_EACH(ReedDialog, dialog, workspace->host, REED_DIALOG_SERVICE) {
        if (reed_editor_find_command(workspace->editor, dialog->name)) {
            continue;
        }

        OfferedDialog *offered = REED_NEW(OfferedDialog);
        offered->name = reed_name(dialog->name);
        REED_ARRAY_PUSH(dialogs, offered);

        char title[128];
        snprintf(title, sizeof title, "%.120s\u2026", dialog->title);
        reed_editor_add_command(
            workspace->editor, &(ReedCommand){lasting(dialog->name), lasting(title),
                                              lasting(dialog->menu), .run = want, .user = offered});
    }
}

static void close_dialog(OfferedDialog *offered, const ReedDialog *dialog) {
    if (offered->is_open && dialog && dialog->close) {
        dialog->close(offered->state);
    }
    *offered = (OfferedDialog){offered->name};
}

static void draw(OfferedDialog *offered, const ReedDialog *dialog, ReedWorkspace *workspace) {
    ReedGui *gui = workspace->gui;
    if (!offered->is_open) {
        offered->state = dialog->open ? dialog->open(workspace) : workspace;
        offered->is_open = true;
    }

    float width = dialog->width > 0 ? dialog->width : DIALOG_WIDTH;
    if (!dialogs_begin(gui, dialog->name, dialog->title, width)) {
        return;
    }
    if (!dialog->draw(offered->state, gui)) {
        reed_gui_close_popup(gui);
        close_dialog(offered, dialog);
    }
    reed_gui_end_popup(gui);
}

void offered_dialogs_draw(OfferedDialogs *dialogs, ReedWorkspace *workspace) {
    REED_ARRAY_EACH(offered, dialogs) {
        const ReedDialog *dialog =
            (*offered)->is_wanted ? find(workspace->host, (*offered)->name) : NULL;
        if (dialog) {
            draw(*offered, dialog, workspace);
            return;
        }
    }
}

void offered_dialogs_free(OfferedDialogs *dialogs, const ReedWorkspace *workspace) {
    REED_ARRAY_EACH(offered, dialogs) {
        close_dialog(*offered, find(workspace->host, (*offered)->name));
        reed_free(*offered);
    }
    REED_ARRAY_FREE(dialogs);
}
