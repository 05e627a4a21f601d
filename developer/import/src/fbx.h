/// FBX. assimp gives its polygons and materials. It finds bones by name, reorders blend shapes and
/// loses their weights, and joins all keys with straight lines, so what moves is read here.
#pragma once

#include "assimp.h"
#include "fbx_records.h"

bool fbx_read(Draft *draft, ReedString source);

/// The nine numbers of a node that clips can change: its translation, degrees and scale.
enum {
    FBX_TRANSLATION = 0,
    FBX_ROTATION = 3,
    FBX_SCALE = 6,
    FBX_PLACE_SIZE = 9,
};

extern const char *const fbx_place_properties[3];

static inline ReedVec3 fbx_vector(const double *numbers) {
    return reed_vec3((float)numbers[0], (float)numbers[1], (float)numbers[2]);
}

typedef struct FbxNode {
    uint64_t id;
    const struct aiNode *twin;
    uint32_t parent;
    double rest[FBX_PLACE_SIZE];

    /// The parts of its transform that never change.
    ReedVec3 to_rotation_pivot, to_scaling_pivot, scaling_pivot;
    ReedQuat pre_rotation, post_rotation;
    uint32_t rotation_order;
    bool ignores_parent_scale;
    ReedAffine geometric; ///< Places its mesh, but not its children.

    bool is_z_up; ///< Its own axes are Blender's, and are turned to Y up.
} FbxNode;

typedef struct FbxScene {
    FbxFile file;
    AssimpMeshes meshes;
    ReedAffine to_engine; ///< From the file's axes and units.
    bool is_from_blender;

    REED_ARRAY(FbxNode) nodes;      ///< Beside the draft's.
    ReedMap nodes_by_id;            ///< Plus one.
    ReedMap shapes;                 ///< From a geometry's id to what fbx_add_parts made of it.
    REED_ARRAY(uint64_t) morph_ids; ///< The blend shape channel of each of the draft's morphs.
} FbxScene;

/// Adds every node under assimp's root to the draft.
void fbx_add_nodes(FbxScene *scene, const struct aiNode *root);

/// The draft's form of a node whose nine numbers are `place`. `parent_scale` is the parent's three.
ReedNodeData fbx_place_node(const FbxScene *scene, const FbxNode *node, const double *place,
                            const double *parent_scale);

/// From a node's space in the file to its space in the draft.
ReedAffine fbx_node_space(const FbxScene *scene, const FbxNode *node);

/// Adds a node's meshes, with their skin and morph targets.
void fbx_add_parts(FbxScene *scene, uint32_t node);

void fbx_add_clips(FbxScene *scene);

typedef enum FbxJoin {
    FBX_HELD,      ///< The key's value, until the next key.
    FBX_HELD_NEXT, ///< The next key's value.
    FBX_STRAIGHT,
    FBX_CURVED,
} FbxJoin;

typedef struct FbxKey {
    double time, value;
    FbxJoin join;                 ///< To the next key.
    double slopes[2], weights[2]; ///< Out of this key, and into the next.
} FbxKey;

/// One number over time, in seconds. It has at least one key.
typedef struct FbxCurve {
    const FbxKey *keys;
    uint32_t count;
} FbxCurve;

/// In the draft's arena. Null when it has no keys.
const FbxCurve *fbx_read_curve(FbxFile *file, const FbxRecord *record, double ticks_per_second);

/// The last key that is not after `time`, or else the first.
const FbxKey *fbx_curve_key(const FbxCurve *curve, double time);
double fbx_curve_value(const FbxCurve *curve, double time);

/// Refuses a file whose arrays put it past a limit, without holding any in memory.
bool fbx_survey(FbxFile *file);
