/// Models, materials and images. Each is written once, and these give its path in the project.
#pragma once

#include "animation.h"

#include <reed/import_image.h>

typedef struct Model {
    const char *path; ///< Null after a loss.
    bool is_animated;
} Model;

/// Converts the mesh at an absolute path. One that is bound to bones gets the skeleton and the
/// clips of `animation`, if there is one. With a null `path`, the model has only those.
Model model_import(Game *game, const char *path, const Animation *animation);

/// Whether the mesh at an absolute path has been converted.
bool model_is_imported(Game *game, const char *path);

/// An empty name selects Piccolo's default material. Null when there is none.
const char *material_import(Game *game, const char *name, const char *user);

/// Null for an empty name, and after a loss.
const char *image_import(Game *game, const char *name, const char *user);

/// Decodes the image that a value names, and gives its absolute path in the game. Null for an empty
/// name, and after a loss.
const char *image_read(Game *game, Data name, ReedLinearImage *image);

/// Writes a PNG.
const char *image_write(Game *game, const char *name, const ReedLinearImage *image);
