/// A layer's model as one piece: every part at rest and in the model's space, with those that share
/// a material joined, and with levels of detail that all of them take together.
#pragma once

#include "changes.h"

typedef struct MergedPart {
    ReedMaterialData material;
    ReedMeshLevel levels[REED_MESH_LEVEL_LIMIT]; ///< Their indices count from the first vertex.
} MergedPart;

typedef struct Merged {
    REED_ARRAY(ReedVec3) positions;
    REED_ARRAY(ReedVertex) vertices;
    ReedIndexArray indices;
    REED_ARRAY(MergedPart) parts; ///< None when the model has no triangles.

    uint32_t level_count;
    float level_errors[REED_MESH_LEVEL_LIMIT];
    ReedModelData textures; ///< Has only the textures of the parts' materials.
} Merged;

/// The result points into `look`. Points and lines are left out.
Merged merged_create(const Look *look);
void merged_free(Merged *merged);
