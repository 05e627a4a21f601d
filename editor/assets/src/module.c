#include "browser.h"

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    reed_host_provide(host, REED_EDITOR_EXTENSION_SERVICE, &catalog_extension);
    reed_host_provide(host, REED_PANEL_SERVICE, &browser_panel);
    return true;
}

REED_MODULE(assets, .dependencies = {"document", "gui"}, .startup = startup);
