/// Targets: textures that a camera draws. Their files load as images do, wherever an image may be
/// named, and give a blank texture whose `is_target` is set.
#pragma once

#include <reed/resource.reflect.h>

#define REED_TARGET_SUFFIX ".target.json"
#define REED_TARGET_FORMAT 1

/// A texture for a camera to draw into.
REED_STRUCT()
typedef struct ReedTarget {
    /// The version of the file's format.
    uint32_t format REED_FIELD(.initial = REED_TARGET_FORMAT, .min = 1);
    /// In pixels.
    uint32_t width REED_FIELD(.initial = 512, .min = 1, .max = 4096);
    /// In pixels.
    uint32_t height REED_FIELD(.initial = 512, .min = 1, .max = 4096);
} ReedTarget;
