/// What the game tells the renderer: a list of changes to a scene that stays on the GPU. The
/// renderer knows nothing of entities, and a still world sends an empty list.
#pragma once

#include <reed/arena.h>
#include <reed/array.h>
#include <reed/gpu.h>
#include <reed/jobs.h>
#include <reed/map.h>
#include <reed/material.h>
#include <reed/render_settings.h>

/// The most point and spot lights, and the most directional ones, that shine at once.
#define REED_LOCAL_LIGHT_LIMIT 16384
#define REED_SUN_LIMIT 4

/// The most boxes of probes, the most of those with reflections, and the most probes in all.
#define REED_PROBE_BOX_LIMIT 128
#define REED_REFLECTION_PROBE_LIMIT 32
#define REED_PROBE_LIMIT 4096

/// The most layers that meshes can be on, and the most cameras besides the main one.
#define REED_RENDER_LAYER_LIMIT 32
#define REED_EXTRA_CAMERA_LIMIT 64

/// The sender picks the ids of models, instances and lights, each kind apart. A model's is never
/// zero. Instance ids index an array, so they should be small.
typedef struct ReedModelUpload {
    uint32_t id;
    const ReedModelData *data; ///< Valid until the list has been applied.
} ReedModelUpload;

/// What one frame of play may upload, which is about a millisecond's copying. Small uploads have a
/// reserve besides, so that they need not wait for large ones.
#define REED_UPLOAD_BUDGET REED_MIB(4)
#define REED_UPLOAD_RESERVE REED_MIB(1)
#define REED_SMALL_UPLOAD REED_KIB(256)

/// Zeroed, it has no limit.
typedef struct ReedUploadBudget {
    bool is_limited;
    size_t spent;
} ReedUploadBudget;

/// Spends up to `size` bytes, and returns how many. The rest should wait for a later frame.
REED_API size_t reed_upload_budget_take(ReedUploadBudget *budget, size_t size);

/// The bytes that a model takes of an upload: its geometry, and room for its skins and morphs.
REED_API size_t reed_model_upload_size(const ReedModelData *model);

/// The start of a large upload that a later list will add, which then has less left to do. Once
/// begun, it is in every list until that one. All that it points to is valid until it is applied.
typedef struct ReedUploadAhead {
    ReedModelUpload model;                  ///< It comes first. May be zeroed.
    const ReedTextureData *const *textures; ///< Null ones are skipped.
    uint32_t texture_count;
    size_t size; ///< How many bytes of it all are to be on the GPU by now.
} ReedUploadAhead;

/// A material for variants and decals to use. Its id is never zero.
typedef struct ReedMaterialUpload {
    uint32_t id;
    ReedCookedMaterial file; ///< What it points to is valid until the list has been applied.
} ReedMaterialUpload;

/// A model that has the geometry of another, which outlasts it, but other materials.
typedef struct ReedModelVariant {
    uint32_t id, model;

    /// For each of the model's materials, the id of one to take its place, or zero. Points and
    /// lines keep their own. Valid until the list has been applied.
    const uint32_t *materials;
} ReedModelVariant;

/// Adds an instance, or replaces or removes the one with this id. It is then in its rest pose.
typedef struct ReedInstanceChange {
    uint32_t id;
    uint32_t model; ///< Zero removes it.
    bool casts_shadows;
    ReedVec3 tint; ///< Multiplies its base colours; each channel is from 0 to 1.
    ReedAffine transform;
    float light_strength; ///< Multiplies the lights that the model has.
    ReedName layer;       ///< For cameras to choose by. None is "default".
} ReedInstanceChange;

#define REED_APPEARANCE_VALUE_LIMIT 16

typedef struct ReedKeyedValue {
    uint32_t key; ///< From reed_shader_key.
    ReedVec4 value;
} ReedKeyedValue;

/// Replaces what the instance and the decal with this id have of their own, or will have.
typedef struct ReedAppearanceChange {
    uint32_t id;
    ReedColor flash;              ///< Its alpha is how far it covers the surface.
    const ReedKeyedValue *values; ///< Valid until the list has been applied.
    uint32_t value_count;
} ReedAppearanceChange;

/// Adds a decal, or replaces or removes the one with this id.
typedef struct ReedDecalChange {
    uint32_t id;
    uint32_t material; ///< Zero removes it.
    ReedAffine box;    ///< From a cube a metre wide, down whose -Y it projects.
    ReedColor color;
    float steepest; ///< Radians between a normal and +Y at which it has faded out.
    int32_t order;
} ReedDecalChange;

/// Ignored when there is no such instance.
typedef struct ReedInstanceMove {
    uint32_t id;
    ReedAffine transform;
} ReedInstanceMove;

/// Gives an instance a pose, which it keeps until it gets another or is replaced. Ignored when
/// there is no such instance, or its model has other counts. With no nodes, it returns to rest.
typedef struct ReedPoseChange {
    uint32_t id;
    uint32_t first_node, node_count;     ///< In `pose_nodes`.
    uint32_t first_weight, weight_count; ///< In `pose_weights`.
} ReedPoseChange;

typedef enum ReedRenderLightKind {
    REED_RENDER_LIGHT_NONE, ///< Removes it.
    REED_RENDER_LIGHT_SUN,
    REED_RENDER_LIGHT_POINT,
    REED_RENDER_LIGHT_SPOT,
} ReedRenderLightKind;

/// Adds a light, or replaces or removes the one with this id.
typedef struct ReedLightChange {
    uint32_t id;
    ReedRenderLightKind kind;
    ReedVec3 position, direction;
    ReedVec3 color; ///< One makes white a white surface that faces a sun, or a lamp a metre away.
    float range;
    float inner_angle, outer_angle; ///< Radians from a spot's axis.
    bool casts_shadows;             ///< Of the suns, only one can.
    float radius; ///< Softens its shadows: a lamp's in metres, and a sun's as a tangent.
    bool is_even; ///< A lamp that only `range` dims, and not the inverse square.
} ReedLightChange;

/// Adds a box of probes, or replaces or removes the one with this id.
typedef struct ReedProbeChange {
    uint32_t id;
    uint32_t counts[3]; ///< Along each of its axes. Zeros remove it.
    ReedVec3 center;
    ReedQuat rotation;
    ReedVec3 extent; ///< From the middle to a corner.
    float blend_distance, intensity;
    uint32_t bounces;
    bool reflects;       ///< It has one probe, which also gives reflections,
    bool projects;       ///< and those lie on the sides of the box.
    bool follows_meshes; ///< It looks again once meshes in it have changed,
    bool is_live;        ///< or all the time.
} ReedProbeChange;

/// Each probe stands in the middle of a cell of its box. They count along x, then y, then z.
REED_API ReedVec3 reed_probe_position(const ReedProbeChange *box, uint32_t index);

typedef struct ReedRenderCamera {
    ReedVec3 position;
    ReedQuat rotation;
    float vertical_fov;        ///< Radians.
    float orthographic_height; ///< Metres from the picture's bottom to top; zero for perspective.
    float near, far;
    uint32_t owner; ///< Any number but zero, by which effects may choose it.
    uint32_t take;  ///< It changes at a cut, after which nothing is kept of the frames before.

    /// Its part of the screen, as shares from the top left. A zeroed size selects all.
    ReedVec2 corner, size;

    /// Of names. It sees the first, or every layer if there are none, except for the second.
    ReedList layers, hidden_layers;
} ReedRenderCamera;

/// As the `fog` component has it. With no density there is none.
typedef struct ReedRenderFog {
    ReedVec3 color;
    float density, height, thickness, start, sun_glow, sky_cover;
} ReedRenderFog;

/// Whether its lists of layers let it. The zero name is the layer "default".
REED_API bool reed_render_camera_sees(const ReedRenderCamera *camera, ReedName layer);

/// Its pixels on a screen of this size: at least one, and none outside. Neighbours meet exactly.
REED_API ReedRegion reed_render_camera_region(const ReedRenderCamera *camera, uint32_t width,
                                              uint32_t height);

/// A camera that draws to a texture, or else over the main camera's picture.
typedef struct ReedExtraCamera {
    uint32_t id; ///< The same from frame to frame.
    int32_t priority;
    uint64_t texture; ///< The key of a target, or zero.
    ReedRenderCamera camera;
} ReedExtraCamera;

typedef struct ReedRenderSky {
    ReedVec3 zenith, horizon, ground; ///< Of the procedural sky.
    float clouds;
    float intensity;
    ReedVec3 ambient; ///< Scales the sky's light on surfaces, but not the sky itself.
    float rotation;   ///< Radians about +Y.
    bool follows_sun;
    float moonlight, stars;
    ReedRenderFog fog;
} ReedRenderSky;

typedef struct ReedRenderPass ReedRenderPass;

typedef struct ReedPassChanges {
    const ReedRenderPass *pass;
    const void *data;
} ReedPassChanges;

/// The lists are applied in the order of their members, and each from first to last. One thread at
/// a time adds to them.
typedef struct ReedRenderChanges {
    REED_ARRAY(ReedUploadAhead) ahead;
    REED_ARRAY(ReedModelUpload) added_models;
    REED_ARRAY(ReedMaterialUpload) added_materials;
    REED_ARRAY(ReedModelVariant) added_variants;
    REED_ARRAY(ReedAppearanceChange) appearances;
    REED_ARRAY(ReedDecalChange) decals;
    REED_ARRAY(ReedInstanceChange) instances;
    REED_ARRAY(ReedInstanceMove) moves;
    REED_ARRAY(ReedPoseChange) poses; ///< See reed_changes_add_pose.
    REED_ARRAY(ReedAffine) pose_nodes;
    REED_ARRAY(float) pose_weights;
    REED_ARRAY(ReedLightChange) lights;
    REED_ARRAY(ReedProbeChange) probes;
    ReedIndexArray removed_models;    ///< No instance may still show them.
    ReedIndexArray removed_materials; ///< Variants and decals that have them keep them.

    /// An equirectangular image to replace the procedural sky, or null to bring that back. Valid
    /// until the list has been applied.
    const ReedTextureData *panorama;
    bool panorama_changed;

    /// These are sent whole, every frame.
    float time; ///< Seconds of the game.
    ReedRenderCamera camera;
    REED_ARRAY(ReedExtraCamera) extra_cameras; ///< From the lowest priority up.
    ReedRenderSky sky;

    /// Null keeps those that the renderer has. It completes them itself. Valid until the list has
    /// been applied.
    const ReedRenderSettings *settings;

    REED_ARRAY(ReedPassChanges) passes;
    ReedArena arena; ///< Lasts as long as the list, for whatever the changes point to.
    ReedJobs *jobs;  ///< Threads that the renderer may borrow to apply the list, or null.

    ReedUploadBudget budget; ///< What is left of it goes to the passes, as they apply the list.
    ReedMap kept_textures, kept_before; ///< For reed_changes_keep_texture alone.
} ReedRenderChanges;

/// Sends a texture ahead within the budget, and says whether all of it will be on the GPU once this
/// list is applied. Then reed_render_texture_acquire costs nothing. It stays there for as long as
/// this is called for every list, or it is acquired. `texture` is valid until the list is applied.
REED_API bool reed_changes_keep_texture(ReedRenderChanges *changes, const ReedTextureData *texture);

/// Adds a zeroed message of `size` bytes for the pass's `apply`, and returns it to be filled. It is
/// in the list's arena.
REED_API void *reed_changes_send(ReedRenderChanges *changes, const ReedRenderPass *pass,
                                 size_t size);

typedef struct ReedColorTable ReedColorTable;

/// Replaces the table that grades the picture; null removes it. Valid until the list is applied.
REED_API void reed_changes_set_color_table(ReedRenderChanges *changes, const ReedColorTable *table);

/// Makes room for a pose of the instance `id`, which shows `model`, and gives its index in `poses`.
/// A null `model` returns the instance to rest. The room is not initialised, so this is quick: add
/// every pose on one thread, and then fill them on many.
REED_API uint32_t reed_changes_add_pose(ReedRenderChanges *changes, uint32_t id,
                                        const ReedModelData *model);

/// The room of that pose, valid until another is added. Any thread.
static inline ReedPose reed_changes_pose(const ReedRenderChanges *changes, uint32_t index) {
    const ReedPoseChange *change = &changes->poses.items[index];
    return (ReedPose){changes->pose_nodes.items + change->first_node,
                      changes->pose_weights.items + change->first_weight};
}

/// Two lists: the game fills one while the renderer reads the other. Zeroed, it is ready.
typedef struct ReedHandOver {
    ReedRenderChanges lists[2];
    uint32_t filling;
} ReedHandOver;

/// The list that the game is filling.
static inline ReedRenderChanges *reed_hand_over_changes(ReedHandOver *hand_over) {
    return &hand_over->lists[hand_over->filling];
}

/// Gives the renderer the filled list, valid until the next swap, and the game an empty one.
REED_API const ReedRenderChanges *reed_hand_over_swap(ReedHandOver *hand_over);

/// Releases both of its lists.
REED_API void reed_hand_over_free(ReedHandOver *hand_over);
