#include "importing.h"

#include <reed/project_import.reflect.h>

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedEditorExtension extension = {.functions = &reed_project_import_functions};
    reed_host_provide(host, REED_EDITOR_EXTENSION_SERVICE, &extension);
    reed_host_provide(host, REED_DIALOG_SERVICE, &importing_dialog);
    return true;
}

REED_MODULE(project_import, .dependencies = {"document", "gui"}, .startup = startup);
