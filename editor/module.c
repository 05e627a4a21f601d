// The module that `reed edit` starts. It brings in the editor's own.
#include <reed/module.h>

REED_API extern const ReedModule reed_module_document, reed_module_gui, reed_module_viewport,
    reed_module_inspector, reed_module_assets, reed_module_plugin_manager,
    reed_module_project_import, reed_module_shipping, reed_module_shell;

static bool startup(ReedHost *host, ReedError *error) {
    static const ReedModule *const modules[] = {
        &reed_module_document,       &reed_module_gui,      &reed_module_viewport,
        &reed_module_inspector,      &reed_module_assets,   &reed_module_plugin_manager,
        &reed_module_project_import, &reed_module_shipping, &reed_module_shell};
    for (size_t i = 0; i < REED_COUNT(modules); i++) {
        reed_host_add(host, modules[i]);
    }
    return reed_host_start(host, "shell", error);
}

REED_MODULE(editor, .dependencies = {"runtime"}, .startup = startup);
