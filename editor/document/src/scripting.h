#pragma once

#include <reed/embedded.h>

/// The one file of lua/.
extern const ReedEmbeddedFile editor_lua_files[];
