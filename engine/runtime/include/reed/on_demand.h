/// Starting a module whose loading phase is None.
#pragma once

#include <reed/module.h>

/// Starts a module of the project or of a plugin, unless it runs already.
REED_FUNCTION(.name = "modules.start")
REED_API void reed_module_demand(ReedHost *host, const char *name, ReedError *error);

/// Whether a module of the project or of a plugin has started.
REED_FUNCTION(.name = "modules.is_running")
REED_API bool reed_module_is_running(ReedHost *host, const char *name);
