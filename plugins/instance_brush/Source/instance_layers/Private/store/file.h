#pragma once

#include <reed/layer.h>

/// Enough for the most instances, each alone in its cell and with custom values.
#define LAYER_FILE_SIZE_LIMIT ((size_t)48 * REED_LAYER_INSTANCE_LIMIT)
