#include "importing.h"

#include <reed/project_import.reflect.h>

static void *create(ReedEditor *editor) {
    return reed_reimporter_create(reed_editor_host(editor), reed_editor_project(editor));
}

static void destroy(void *reimporter) {
    reed_reimporter_destroy(reimporter);
}

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedEditorExtension extension = {create, destroy, &reed_project_import_functions};
    reed_host_provide(host, REED_EDITOR_EXTENSION_SERVICE, &extension);
    reed_host_provide(host, REED_DIALOG_SERVICE, &importing_dialog);
    return true;
}

REED_MODULE(project_import, .dependencies = {"document", "gui"}, .startup = startup);
