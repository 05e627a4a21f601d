/// Cooked models, ready for the GPU. They follow glTF: +Y up, metres, counter-clockwise front
/// faces, and texture coordinates from the top left.
#pragma once

#include <reed/alpha_mode.h>
#include <reed/arena.h>
#include <reed/color.h>
#include <reed/model_animation.h>
#include <reed/texture.h>

#define REED_MESH_LEVEL_LIMIT 8

/// All of a vertex but its position, which is kept apart because shadows need nothing else.
typedef struct ReedVertex {
    int16_t normal[2]; ///< See reed_normal_encode.
    int8_t tangent[4]; ///< Out of 127. As in glTF, the bitangent is w × cross(normal, tangent).
    ReedVec2 uv[2];
    uint16_t color[4]; ///< Linear, out of 65535.
} ReedVertex;

typedef enum ReedTopology {
    REED_TOPOLOGY_TRIANGLES,
    REED_TOPOLOGY_LINES,
    REED_TOPOLOGY_POINTS,
    REED_TOPOLOGY_COUNT,
} ReedTopology;

typedef struct ReedMeshLevel {
    uint32_t first_index, index_count; ///< The indices count from the mesh's `first_vertex`.
    float error; ///< How far it strays from level zero, in the mesh's units. It never falls.
} ReedMeshLevel;

/// Geometry with one material, at several levels of detail, finest first.
typedef struct ReedMeshData {
    uint32_t first_vertex, vertex_count;
    uint32_t material;
    ReedTopology topology;
    ReedVec3 center; ///< Of a sphere around every level.
    float radius;
    uint32_t level_count;
    ReedMeshLevel levels[REED_MESH_LEVEL_LIMIT];

    /// Its vertices name only joints and morph targets below these. Unless both are zero, each
    /// vertex has a deformer; and unless `joint_count` is, each has an influence.
    uint32_t joint_count, target_count;
    uint32_t first_deformer;
} ReedMeshData;

/// Whether it is skinned or has morph targets.
static inline bool reed_mesh_deforms(const ReedMeshData *mesh) {
    return mesh->joint_count > 0 || mesh->target_count > 0;
}

typedef enum ReedPartMotion {
    REED_PART_STILL,   ///< No pose moves it.
    REED_PART_RIGID,   ///< It follows `node`, and may be morphed.
    REED_PART_SKINNED, ///< It follows `skin`, and may be morphed. `node` is its main joint.
    REED_PART_MOTION_COUNT,
} ReedPartMotion;

/// One appearance of a mesh in the model.
typedef struct ReedPartData {
    /// From the mesh's space to the model's, at rest. It leaves out morph targets, and all
    /// joints but the main one: reed_model_posed_point gives where a vertex really is.
    ReedAffine transform;
    uint32_t mesh;

    ReedPartMotion motion;
    uint32_t node;
    ReedAffine offset; ///< From the mesh's space to the node's.
    uint32_t skin;
    uint32_t first_morph; ///< The weight of its mesh's first morph target.
} ReedPartData;

typedef enum ReedWrap {
    REED_WRAP_REPEAT,
    REED_WRAP_CLAMP,
    REED_WRAP_MIRROR,
    REED_WRAP_COUNT,
} ReedWrap;

/// The channels are glTF's: occlusion in red, roughness in green, metalness in blue.
typedef enum ReedMapKind {
    REED_MAP_BASE_COLOR,
    REED_MAP_METALLIC_ROUGHNESS,
    REED_MAP_NORMAL,
    REED_MAP_OCCLUSION,
    REED_MAP_EMISSIVE,

    REED_MAP_FIRST_LOBE,
    REED_MAP_SPECULAR = REED_MAP_FIRST_LOBE, ///< In alpha.
    REED_MAP_SPECULAR_COLOR,
    REED_MAP_CLEAR_COAT,           ///< In red.
    REED_MAP_CLEAR_COAT_ROUGHNESS, ///< In green.
    REED_MAP_CLEAR_COAT_NORMAL,
    REED_MAP_SHEEN,
    REED_MAP_SHEEN_ROUGHNESS, ///< In alpha.
    REED_MAP_ANISOTROPY,      ///< A direction in red and green, and a strength in blue.
    REED_MAP_TRANSMISSION,    ///< In red.
    REED_MAP_THICKNESS,       ///< In green.

    REED_MAP_FIRST_SHADER, ///< The textures of a material file's shader, in its order.
    REED_MAP_COUNT = REED_MAP_FIRST_SHADER + 4,
} ReedMapKind;

/// Whether its image is sRGB. A shader says for its own.
static inline bool reed_material_map_is_color(ReedMapKind map) {
    return map == REED_MAP_BASE_COLOR || map == REED_MAP_EMISSIVE ||
           map == REED_MAP_SPECULAR_COLOR || map == REED_MAP_SHEEN;
}

/// Whether its image holds directions.
static inline bool reed_material_map_is_normal(ReedMapKind map) {
    return map == REED_MAP_NORMAL || map == REED_MAP_CLEAR_COAT_NORMAL;
}

typedef struct ReedMaterialMap {
    uint64_t texture; ///< A ReedTextureData's key, or zero for none.
    ReedWrap wrap_u, wrap_v;
    uint32_t nearest; ///< Nonzero to magnify without blending.
    uint32_t uv_set;
    ReedVec3 u, v; ///< Each coordinate is the dot product of one of these with (u, v, 1).
} ReedMaterialMap;

enum {
    REED_MATERIAL_TWO_SIDED = 1 << 0,
    REED_MATERIAL_UNLIT = 1 << 1,
    REED_MATERIAL_SHADER_ONLY = 1 << 2, ///< It gives its shader to the material that it replaces.
};

/// What glTF's extensions add to its metallic-roughness model.
typedef struct ReedLobes {
    ReedVec3 specular_color;
    float specular;
    ReedVec3 sheen;
    float sheen_roughness;
    ReedVec3 absorption; ///< The light that crosses a metre is exp(-absorption) of itself.
    float thickness;     ///< In the mesh's units. Zero is a thin wall.
    float transmission, ior;
    float anisotropy, anisotropy_angle; ///< Radians from the tangent, towards the bitangent.
    float clear_coat, clear_coat_roughness, clear_coat_normal_scale;
} ReedLobes;

/// It has no padding, so equal materials are equal bytes.
typedef struct ReedMaterialData {
    uint32_t name; ///< An offset into the model's `strings`.
    uint32_t flags;
    ReedColor base_color;
    ReedVec3 emissive;
    float metallic, roughness;
    float normal_scale, occlusion_strength;
    ReedAlphaMode alpha_mode;
    float alpha_cutoff;
    ReedLobes lobes;
    ReedMaterialMap maps[REED_MAP_COUNT];
} ReedMaterialData;

typedef enum ReedModelLightKind {
    REED_MODEL_LIGHT_DIRECTIONAL,
    REED_MODEL_LIGHT_POINT,
    REED_MODEL_LIGHT_SPOT,
    REED_MODEL_LIGHT_KIND_COUNT,
} ReedModelLightKind;

/// A light that shines down its node's -Z.
typedef struct ReedModelLight {
    ReedModelLightKind kind;
    uint32_t node;
    ReedAffine transform; ///< From the node's space to the model's, at rest.
    ReedVec3 color;       ///< One makes white a white surface that faces it from a metre away.
    float range;          ///< In metres. Zero has no end.
    float inner_angle, outer_angle; ///< Radians from a spot's axis.
} ReedModelLight;

/// The model's default scene, and its clips. It owns none of what it points to.
typedef struct ReedModelData {
    const ReedVec3 *positions;
    const ReedVertex *vertices;
    const uint32_t *indices;
    const ReedMeshData *meshes;
    const ReedPartData *parts;
    const ReedMaterialData *materials;
    const char *strings; ///< NUL-terminated names, one after another.
    uint32_t vertex_count, index_count, mesh_count, part_count;
    uint32_t material_count, string_size;

    const ReedModelLight *lights;
    uint32_t light_count;

    const ReedNodeData *nodes;
    const ReedMorphData *morphs;
    const ReedSkinData *skins;
    const ReedJointData *joints;
    uint32_t node_count, morph_count, skin_count, joint_count;

    const ReedDeformer *deformers;
    const ReedInfluence *influences;
    const ReedMorphDelta *deltas;
    uint32_t deformer_count, influence_count, delta_count;

    const ReedClipData *clips;
    const ReedChannelData *channels;
    const float *key_times;
    const ReedVec4 *key_values;
    uint32_t clip_count, channel_count, key_time_count, key_value_count;

    uint32_t source_material_count; ///< The first ones, from the file; the rest are defaults.
    uint32_t bone_count;            ///< How many different nodes are joints.
    ReedBounds bounds;              ///< Tight around every part, at rest.

    /// What the materials' keys refer to. The loader fills these.
    const ReedTextureData *const *textures;
    uint32_t texture_count;
} ReedModelData;

/// White, opaque, half rough and not metal, with no maps.
REED_API ReedMaterialData reed_material_default(void);

/// Whether it needs more than the metallic-roughness model.
REED_API bool reed_material_has_lobes(const ReedMaterialData *material);

/// ReedLobes.absorption, for a volume that turns white light to `color` over `distance`.
REED_API ReedVec3 reed_absorption(ReedVec3 color, float distance);

/// Maps a direction onto an octahedron, unfolded about +Z, in two signed 16-bit fractions.
REED_API void reed_normal_encode(ReedVec3 normal, int16_t encoded[2]);
REED_API ReedVec3 reed_normal_decode(const int16_t encoded[2]);

/// At full detail, counting a mesh once for each part that shows it.
REED_API uint64_t reed_model_triangle_count(const ReedModelData *model);

/// The bytes of its positions, vertices and indices.
static inline size_t reed_model_geometry_size(const ReedModelData *model) {
    return model->vertex_count * (sizeof(ReedVec3) + sizeof(ReedVertex)) +
           model->index_count * sizeof(uint32_t);
}

/// Null when the model has no such texture.
REED_API const ReedTextureData *reed_model_texture(const ReedModelData *model, uint64_t key);

/// Fills a pose that has room for the model's nodes and morphs.
REED_API void reed_model_rest_pose(const ReedModelData *model, ReedPose pose);

/// The same, in new room.
REED_API ReedPose reed_model_make_rest_pose(const ReedModelData *model, ReedArena *arena);

/// Where a vertex of the part's mesh is in the model's space, as the renderer would draw it.
/// `vertex` counts from the mesh's `first_vertex`.
REED_API ReedVec3 reed_model_posed_point(const ReedModelData *model, ReedPose pose,
                                         const ReedPartData *part, uint32_t vertex);

/// Tight around every part at full detail, or empty. It visits every vertex.
REED_API ReedBounds reed_model_posed_bounds(const ReedModelData *model, ReedPose pose);
