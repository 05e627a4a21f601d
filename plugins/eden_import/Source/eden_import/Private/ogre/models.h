/// From an Ogre mesh, with its skeleton and materials, to a model in the project.
#pragma once

#include "../game.h"

typedef struct Model {
    const char *path;
    Words clips;
} Model;

/// The model of the mesh file that the game calls `name`; or null, with a loss that blames `user`.
const Model *model_named(Game *game, const char *name, const char *user);

/// Converts every mesh, since the game's code may name any of them.
void models_bring_all(Game *game);
