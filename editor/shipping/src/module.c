#include "dialog.h"

#include <reed/editor_export.h>
#include <reed/shipping.reflect.h>

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedEditorExtension extension = {.functions = &reed_shipping_functions};
    reed_host_provide(host, REED_EDITOR_EXTENSION_SERVICE, &extension);
    reed_host_provide(host, REED_DIALOG_SERVICE, &export_dialog);
    return true;
}

REED_MODULE(shipping, .dependencies = {"document", "gui"}, .startup = startup);
