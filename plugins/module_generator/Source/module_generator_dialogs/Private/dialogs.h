#pragma once

#include <reed/dialog.h>

extern const ReedDialog new_plugin_dialog, new_module_dialog;
