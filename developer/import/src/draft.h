/// A model on its way from a source file to cooked data. Readers fill it; the steps declared here
/// then finish it, in order.
#pragma once

#include "geometry.h"
#include "rig.h"

#include <reed/importer.h>
#include <reed/text.h>

#define NODE_LIMIT (1 << 20)
#define NODE_DEPTH_LIMIT 512
#define CORNER_LIMIT (3 << 25) ///< Of all faces together, counting a shared mesh once.

/// A small file can name the same data many times over, so the work of reading it is counted, in
/// numbers unpacked. Looking something up counts as STEP_COST of those.
#define WORK_LIMIT (1 << 29)
#define STEP_COST 16

typedef struct Level {
    Geometry geometry;
    float error;
} Level;

typedef struct Mesh {
    Level levels[REED_MESH_LEVEL_LIMIT]; ///< Readers fill the first.
    uint32_t level_count;
    uint32_t material;
    ReedTopology topology;
    uint32_t joint_count, target_count;
    uint32_t group; ///< Merged meshes that move as one share this, and are neighbours; else zero.
} Mesh;

/// What a file says of a mesh's normals.
typedef enum Normals {
    NORMALS_NONE,
    NORMALS_AT_REST, ///< Its morph targets may lack them.
    NORMALS_GIVEN,
} Normals;

/// An encoded image in the model file, or a file beside it.
typedef struct ImageSource {
    const char *name; ///< Null for no image. When `bytes` is empty, its path.
    ReedString bytes;
    bool search; ///< The path may be from another machine, so also look for the name nearby.
} ImageSource;

/// What one map of one material is made from.
typedef struct MapSource {
    uint32_t material;
    ReedMapKind kind;
    ImageSource image;
    ImageSource channels[4]; ///< Grey images that each replace one channel.
    bool may_be_height;      ///< A grey `image` is a height map rather than a normal map.
} MapSource;

typedef struct Material {
    ReedMaterialData data;
    const ReedTextureData *textures[REED_MAP_COUNT];
    uint32_t unlit_copy; ///< For its points and lines. Zero until one needs it.
} Material;

struct Draft {
    ReedCook *cook;
    ReedArena *arena;
    const char *path;
    ReedError *error;

    REED_ARRAY(Mesh) meshes;
    REED_ARRAY(ReedPartData) parts;
    REED_ARRAY(Material) materials;
    REED_ARRAY(MapSource) maps;
    REED_ARRAY(ReedModelLight) lights;
    Rig rig;
    ReedText strings;
    uint32_t source_material_count;
    uint64_t corner_count, work;

    REED_ARRAY(char *) files; ///< What draft_read has read.
};

void draft_free(Draft *draft);

/// Fills the draft's error and returns false.
bool draft_fail(Draft *draft, const char *format, ...) REED_PRINTF(2, 3);

/// Each fails when a number is not finite, or is beyond COORDINATE_LIMIT.
bool draft_check_point(Draft *draft, ReedVec3 point);
bool draft_check_transform(Draft *draft, const ReedAffine *transform);

/// These count what is about to be read, and fail past WORK_LIMIT and CORNER_LIMIT.
bool draft_spend(Draft *draft, uint64_t work);
bool draft_count_corners(Draft *draft, uint64_t count);

/// What a whole file comes to, by the counts that it gives.
typedef struct Totals {
    uint64_t nodes, parts, corners, keys, work;
} Totals;

/// Fails if one is past its limit. Reading as far as that limit might take gigabytes.
bool draft_check_totals(Draft *draft, Totals totals);

/// As reed_cook_read, but the bytes belong to the draft.
bool draft_read(Draft *draft, const char *path, ReedString *bytes, ReedError *error);

/// Gives its offset in `strings`.
uint32_t draft_add_name(Draft *draft, const char *name);

/// Brings every number into its range, and gives the material's index.
uint32_t draft_add_material(Draft *draft, const char *name, ReedMaterialData data);

/// Takes over the geometry of the mesh's first level. An empty one adds nothing.
bool draft_add_mesh(Draft *draft, Mesh mesh, Normals normals);

/// Gives normals to the morph deltas that have none, from the faces around their vertices.
bool draft_turn_normals(Draft *draft, Geometry *triangles, bool is_flat);

/// Readers fill the `mesh`, `node`, `offset` and `skin`; draft_settle_parts does the rest.
bool draft_add_part(Draft *draft, ReedPartData part);

/// Completes the vertices, and joins meshes that are shown once, and that look and move alike.
bool draft_merge(Draft *draft);

/// Cooks `maps`. An image that is missing or broken is a warning.
void draft_cook_textures(Draft *draft);

void draft_build_levels(Draft *draft);

/// The result is in the arena.
ReedModelData draft_pack(Draft *draft);

/// The shares of a model's progress at which the long steps begin.
#define PROGRESS_TEXTURES 0.1f
#define PROGRESS_LEVELS 0.55f
