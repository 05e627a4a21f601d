/// Writing scenes and prefabs.
#pragma once

#include "records.h"

/// Writes a prefab for each. It comes before any scene.
void blueprints_write(Game *game, const Listing *listing);

/// Writes a prefab for each, since the game's code may name any of them.
void particle_systems_write(Game *game);

void scene_write(Game *game, const Listing *listing, const char *path);
