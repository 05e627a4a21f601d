// Opens the panels that modules offer, at any time, and closes those of a module that is swapped.
#include "shell.h"

#include <reed/swap.h>

static bool is_open(const ReedWorkspace *workspace, const ReedPanel *panel) {
    for (uint32_t i = 0; i < workspace->panel_count; i++) {
        if (workspace->panels[i].panel == panel) {
            return true;
        }
    }
    return false;
}

static void open_panels(Shell *shell) {
    ReedWorkspace *workspace = &shell->workspace;
    shell->host_revision = reed_host_revision(workspace->host);

    uint32_t first = workspace->panel_count;
    REED_SERVICE_EACH(ReedPanel, panel, workspace->host, REED_PANEL_SERVICE) {
        if (!is_open(workspace, panel)) {
            workspace->panels = reed_reallocate(
                workspace->panels, ((size_t)workspace->panel_count + 1) * sizeof(ReedOpenPanel));
            workspace->panels[workspace->panel_count++] = (ReedOpenPanel){panel};
        }
    }
    layout_attach(&shell->layout, workspace);
    commands_install(shell);

    for (uint32_t i = first; i < workspace->panel_count; i++) {
        ReedOpenPanel *open = &workspace->panels[i];
        open->state = open->panel->create ? open->panel->create(workspace) : workspace;
    }
    reed_gui_request_frame(workspace->gui, 0);
}

/// With no `swap`, closes them all. A tab stays in the layout, for when its panel comes back.
static void close_panels(void *self, ReedSwap *swap) {
    Shell *shell = self;
    ReedWorkspace *workspace = &shell->workspace;
    for (uint32_t i = workspace->panel_count; i-- > 0;) {
        ReedOpenPanel *open = &workspace->panels[i];
        if (swap && !REED_SWAP_DROPS(swap, open->panel, open->panel->draw)) {
            continue;
        }

        if (open->panel->destroy) {
            open->panel->destroy(open->state);
        }
        memmove(open, open + 1, (--workspace->panel_count - i) * sizeof *open);
    }

    REED_ARRAY_EACH(tab, &shell->layout.tabs) {
        tab->open = NULL;
    }
    layout_attach(&shell->layout, workspace);
}

static bool join(void *self, ReedSwap *swap, ReedError *error) {
    (void)swap, (void)error;
    open_panels(self);
    return true;
}

void panels_start(Shell *shell) {
    reed_host_follow(shell->workspace.host,
                     &(ReedFollower){shell, REED_FOLLOWER_WINDOW, close_panels, .join = join});
    open_panels(shell);
}

void panels_poll(Shell *shell) {
    reed_editor_poll(shell->workspace.editor);
    if (shell->host_revision != reed_host_revision(shell->workspace.host)) {
        open_panels(shell);
    }
}

void panels_stop(Shell *shell) {
    reed_host_unfollow(shell->workspace.host, shell);
    close_panels(shell, NULL);
    reed_free(shell->workspace.panels);
    reed_free(shell->panel_commands);
}
