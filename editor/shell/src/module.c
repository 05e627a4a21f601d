#include "shell.h"

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedEditorWindow window = {window_run};
    reed_host_provide(host, REED_EDITOR_WINDOW_SERVICE, &window);
    reed_host_provide(host, REED_EDITOR_EXTENSION_SERVICE, &log_book_extension);

    reed_host_provide(host, REED_PANEL_SERVICE, &outliner_panel);
    reed_host_provide(host, REED_PANEL_SERVICE, &console_panel);
    reed_host_provide(host, REED_PANEL_SERVICE, &profiler_panel);
    return true;
}

REED_MODULE(shell,
            .dependencies = {"assets", "document", "gui", "inspector", "viewport", "plugin_manager",
                             "project_import", "shipping"},
            .startup = startup);
