#pragma once

#include <reed/embedded.h>

extern const ReedEmbeddedFile viewport_shader_files[];
