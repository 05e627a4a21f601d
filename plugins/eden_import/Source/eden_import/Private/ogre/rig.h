/// The part of writing a model that makes it move: bones, morph targets and clips.
#pragma once

#include "mesh.h"
#include "models.h"
#include "skeleton.h"

typedef struct Conversion {
    Game *game;
    ReedArena *arena; ///< Lasts as long as the conversion.
    const char *label;
    Mesh mesh;
    Skeleton skeleton; ///< It has no bones unless the mesh is skinned.

    Model *model;
    ReedGlb *glb;
    uint32_t node;
    uint32_t *bone_nodes; ///< By handle.
} Conversion;

/// Gives the node its skin and morph targets. A part that cannot be used is a loss.
void rig_add(Conversion *conversion);

/// Fills in the bindings and the morphs of a surface of these vertices.
void rig_bind(Conversion *conversion, Vertices *vertices, ReedGlbSurface *surface);

void rig_add_clips(Conversion *conversion);
