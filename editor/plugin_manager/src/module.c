#include "manager.h"

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    reed_host_provide(host, REED_EDITOR_EXTENSION_SERVICE, &plugin_manager_extension);
    reed_host_provide(host, REED_PANEL_SERVICE, &plugin_manager_panel);
    return true;
}

REED_MODULE(plugin_manager, .dependencies = {"document", "gui"}, .startup = startup);
