/// The canonical form of scenes, for merges that are no import.
#pragma once

#include "trees.h"

#include <reed/reflect.h>

/// A user's scene or prefab in canonical form, with nothing taken away. The components that are not
/// among `engine_types` only have their fields put in order. With a `path`, each value that will
/// not load is logged as a warning about that file.
Value canonical_scene(ReedArena *arena, ReedTypeList types, ReedTypeList engine_types,
                      const Value *document, const char *path);
