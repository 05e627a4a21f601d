/// Models on the GPU. All of their geometry shares three buffers, so that one command can draw
/// any number of different meshes.
#pragma once

#include "materials.h"
#include "rigs.h"

#include <reed/ranges.h>

#define NO_BATCH UINT32_MAX

typedef struct Mesh {
    ReedMeshData data; ///< Its first vertex and indices count from the start of the buffers.
    ReedBounds bounds; ///< Around every level.
    Material *material;
    uint32_t batches[2]; ///< For plain and for mirrored objects; NO_BATCH until one is needed.
} Mesh;

/// The objects that show one mesh and wind the same way. It has a draw for each level of detail.
typedef struct Batch {
    const Mesh *mesh; ///< Null in a free slot.
    bool mirrored;
} Batch;

typedef struct Model {
    bool is_variant; ///< It owns its meshes alone, and the rest is another model's.
    ReedRange vertices, indices;
    size_t sent_size; ///< How much of its geometry is on the GPU.
    REED_ARRAY(Mesh) meshes;
    REED_ARRAY(ReedPartData) parts;
    REED_ARRAY(ReedModelLight) lights;

    /// The rest is zero in a model that no pose can move.
    PartRig *part_rigs;
    uint32_t node_count, morph_count;
    uint32_t deformation_size; ///< In rows, for all of its parts.
    ReedRange rig, rest_nodes, rest_weights;
    Rows unsent_rig; ///< All of its rows, until the last has been sent.
} Model;

typedef struct Models {
    ReedGpu *gpu;
    Materials materials;
    ReedBuffer positions, vertices, indices;
    ReedRanges vertex_ranges, index_ranges;
    ReedMap by_id;

    ReedBuffer rigs;  ///< Rows.
    ReedBuffer poses; ///< Floats: each model's rest pose, and the poses that were last sent.
    ReedRanges rig_ranges, pose_ranges;

    REED_ARRAY(Batch) batches;
    ReedIndexArray free_batches;
    bool batches_changed; ///< Cleared by whoever builds the draws from them.
} Models;

void models_create(Models *models, ReedGpu *gpu, uint32_t anisotropy);
void models_destroy(Models *models);

void models_send_ahead(Models *models, const ReedUploadAhead *upload);
void models_add(Models *models, uint32_t id, const ReedModelData *data);
void models_add_variant(Models *models, const ReedModelVariant *variant);
void models_remove(Models *models, uint32_t id);

/// Makes room for floats in `poses`. Return the result to `pose_ranges`.
ReedRange models_take_pose_room(Models *models, uint32_t count);

/// Asserts that there is such a model.
Model *models_find(const Models *models, uint32_t id);

/// The batch for objects of this mesh, which lasts as long as its model.
uint32_t models_batch(Models *models, Mesh *mesh, bool mirrored);

/// How far a level is taken to stray, with the mesh's material, in the mesh's units.
float mesh_level_error(const Mesh *mesh, uint32_t level);

static inline bool mesh_is_blended(const Mesh *mesh) {
    return mesh->material->alpha_mode == REED_ALPHA_BLEND;
}
