/// The gui's one shader, which the build embeds.
#pragma once

#include <reed/embedded.h>

extern const ReedEmbeddedFile gui_shaders[];
