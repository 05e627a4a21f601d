#include <reed/panel.h>

#include <stdio.h>

static ReedOpenPanel *find(const ReedWorkspace *workspace, const char *name) {
    for (uint32_t i = 0; i < workspace->panel_count; i++) {
        if (strcmp(workspace->panels[i].panel->name, name) == 0) {
            return &workspace->panels[i];
        }
    }
    return NULL;
}

void *reed_workspace_find(const ReedWorkspace *workspace, const char *name) {
    const ReedOpenPanel *open = find(workspace, name);
    return open ? open->state : NULL;
}

void reed_workspace_show(ReedWorkspace *workspace, const char *name) {
    ReedOpenPanel *open = find(workspace, name);
    if (open) {
        open->is_wanted = true;
        reed_gui_request_frame(workspace->gui, 0);
    }
}

void reed_workspace_run(ReedWorkspace *workspace, const char *command) {
    workspace->run(workspace, command);
}

void reed_workspace_menu_item(ReedWorkspace *workspace, const char *command) {
    ReedGuiMenuItem item = workspace->describe(workspace, command);
    if (item.label && reed_gui_menu_item(workspace->gui, &item)) {
        reed_workspace_run(workspace, command);
    }
}

void reed_workspace_tool(ReedWorkspace *workspace, const char *command, ReedIcon icon) {
    ReedGuiMenuItem item = workspace->describe(workspace, command);
    char tooltip[256];
    snprintf(tooltip, sizeof tooltip, item.shortcut ? "%s  (%s)" : "%s",
             item.label ? item.label : command, item.shortcut);

    ReedGuiButton button = {.icon = icon,
                            .tooltip = tooltip,
                            .is_flat = true,
                            .is_on = item.is_checked,
                            .is_disabled = item.is_disabled};
    if (reed_gui_button(workspace->gui, command, &button)) {
        reed_workspace_run(workspace, command);
    }
}
