/// Object definitions become prefabs, and levels become scenes of their instances.
#pragma once

#include "data.h"

/// Each is written once, and gives its path in the project; null when the value is missing.
const char *definition_import(Game *game, Data definition);
const char *level_import(Game *game, Data data);
