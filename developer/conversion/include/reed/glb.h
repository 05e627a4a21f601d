/// Writing a model as binary glTF, for importers. All is in Reed's axes and units, and all that is
/// passed in is copied. The same calls give the same bytes. One thread at a time.
#pragma once

#include <reed/material.h>
#include <reed/model.h>
#include <reed/text.h>

/// Nodes, materials and skins are numbered from one, and zero is none.
typedef struct ReedGlb ReedGlb;

typedef struct ReedGlbNode {
    const char *name;
    uint32_t parent; ///< An earlier node.
    ReedVec3 position;
    ReedQuat rotation; ///< All zeros selects the identity.
    ReedVec3 scale;    ///< All zeros selects ones.
} ReedGlbNode;

/// How all of a material's maps are read. Zeroed, they repeat and are smooth.
typedef struct ReedGlbSampler {
    ReedWrap wrap_u, wrap_v;
    bool nearest; ///< Magnified texels stay square.
} ReedGlbSampler;

/// The joints that move a vertex, as places in its skin from zero. The weights need not sum to one.
typedef struct ReedGlbBinding {
    uint16_t joints[4];
    float weights[4];
} ReedGlbBinding;

/// Triangles of one material, counter-clockwise from the front. Each array has an item for each
/// vertex, and all but `positions` may be null. Equal vertices are joined and unused ones dropped.
typedef struct ReedGlbSurface {
    uint32_t node, material;

    uint32_t vertex_count;
    const ReedVec3 *positions, *normals;
    const ReedVec2 *coordinates; ///< From the top left of the image.
    const ReedColor *colors;
    const ReedGlbBinding *bindings;
    const ReedVec4 *tangents; ///< As in glTF. Null derives them from the coordinates.

    /// For each morph target of the node, how far it moves each vertex.
    const ReedVec3 *const *morphs;

    const uint32_t *indices; ///< Null takes the vertices in order.
    uint32_t index_count;
} ReedGlbSurface;

typedef enum ReedGlbProperty {
    REED_GLB_POSITION, ///< Three floats a key.
    REED_GLB_ROTATION, ///< Four.
    REED_GLB_SCALE,    ///< Three.
    REED_GLB_WEIGHTS,  ///< One for each morph target of the node.
} ReedGlbProperty;

/// Keys with straight lines between them. Those that repeat both neighbours are dropped.
typedef struct ReedGlbTrack {
    uint32_t node;
    ReedGlbProperty property;
    uint32_t key_count;
    const float *times; ///< Seconds, rising.
    const float *values;
} ReedGlbTrack;

/// `path` is where in the project the file will be. Release with reed_glb_finish.
REED_API ReedGlb *reed_glb_create(const char *path);

/// Appends the file's bytes, and releases the writer. Null `bytes` only releases it.
REED_API void reed_glb_finish(ReedGlb *glb, ReedText *bytes);

/// Copies it, and returns its number.
REED_API uint32_t reed_glb_add_node(ReedGlb *glb, const ReedGlbNode *node);

/// Start `material` with reed_type_initialize, since zero is not every field's default. Its maps
/// are paths in the project, as in a material file. glTF has no place for its shader.
REED_API uint32_t reed_glb_add_material(ReedGlb *glb, const char *name,
                                        const ReedMaterial *material, ReedGlbSampler sampler);

/// `joints` are nodes, at least one. `inverse_binds` take the model's space to each joint's.
REED_API uint32_t reed_glb_add_skin(ReedGlb *glb, const uint32_t *joints,
                                    const ReedAffine *inverse_binds, uint32_t count);

/// These two come before the node's surfaces, which then all need `bindings` or `morphs`.
REED_API void reed_glb_set_skin(ReedGlb *glb, uint32_t node, uint32_t skin);
REED_API void reed_glb_add_morph(ReedGlb *glb, uint32_t node, const char *name, float weight);

/// Fails, adding nothing, when an index or a joint is out of range, or a number is not finite.
REED_API bool reed_glb_add_surface(ReedGlb *glb, const ReedGlbSurface *surface, ReedError *error);

/// Tracks go to the clip that was added last. A clip with none is left out.
REED_API void reed_glb_add_clip(ReedGlb *glb, const char *name);
REED_API void reed_glb_add_track(ReedGlb *glb, const ReedGlbTrack *track);
