/// From Ogre's materials to Reed's.
#pragma once

#include "../game.h"

#include <reed/glb.h>

typedef struct Material {
    ReedMaterial look;
    ReedGlbSampler sampler;
    bool has_vertex_colors, is_additive;
} Material;

/// One that no script defines is plain white, and a loss that blames `user`.
const Material *material_named(Game *game, const char *name, const char *user);

/// What the material of that name calls its image, or null.
const char *material_image_name(Game *game, const char *name);

/// Ogre's colours are shown as they are, so they are sRGB.
ReedColor color_from_display(float red, float green, float blue, float alpha);
