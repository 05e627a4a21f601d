/// The global rendering settings.
#pragma once

#include "data.h"

/// Writes the prefab of the sky, the sun and the picture's settings, once. Gives its path.
const char *rendering_import(Game *game);

/// The fields of a `camera` with this horizontal field of view, in degrees.
const char *camera_fields(Game *game, float horizontal_fov);

/// The components of a camera that looks where Piccolo's editor does at first. That takes its
/// field of view from the `camera_res` of the level's character, which may be missing.
const char *overview_components(Game *game, Data camera);

/// Writes the six faces of a cube map as one panorama. Null when it has none, or after a loss.
/// `brightness` is as sky_brightness gives it.
const char *sky_import(Game *game, Data cube, float *brightness);

/// The average over all directions, with the peaks cut off as Reed's are. Zero after a loss.
float sky_brightness(Game *game, Data cube);
