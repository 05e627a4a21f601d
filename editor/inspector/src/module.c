#include "state.h"

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    reed_host_provide(host, REED_PANEL_SERVICE, &inspector_panel);

    const ReedInspector *const tables[] = {engine_inspectors, animation_inspectors};
    for (size_t i = 0; i < REED_COUNT(tables); i++) {
        for (const ReedInspector *custom = tables[i]; custom->type; custom++) {
            reed_host_provide(host, REED_INSPECTOR_SERVICE, custom);
        }
    }
    return true;
}

REED_MODULE(inspector, .dependencies = {"assets", "document", "gui"}, .startup = startup);
