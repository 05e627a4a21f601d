/// The `builtin:` shapes, which need no file and no importer.
#pragma once

#include <reed/arena.h>
#include <reed/error.h>
#include <reed/model.h>

bool builtin_is_named(const char *path);

/// The model points into `arena`.
bool builtin_build(const char *path, ReedArena *arena, ReedModelData *model, ReedError *error);
