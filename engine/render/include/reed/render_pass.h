/// The passes that make a frame, the engine's own and those of other modules alike. A module
/// provides a ReedRenderPass as the service REED_RENDER_PASS_SERVICE, and sends it changes through
/// the hand-over. docs/render-passes.md lists the names that the engine's passes use.
#pragma once

#include <reed/embedded.h>
#include <reed/gpu_commands.h>
#include <reed/renderer.h>
#include <reed/text.h>

#define REED_RENDER_PASS_SERVICE "render pass"

#define REED_GBUFFER_FORMAT REED_FORMAT_RGBA32_UINT
#define REED_DEPTH_FORMAT REED_FORMAT_DEPTH32F
#define REED_SHADOW_FORMAT REED_FORMAT_DEPTH16
#define REED_LIT_FORMAT REED_FORMAT_RGBA16F
#define REED_MOTION_FORMAT REED_FORMAT_RGBA16F
#define REED_PICTURE_FORMAT REED_FORMAT_RGBA8
#define REED_PICTURE_USAGE (REED_TEXTURE_TARGET | REED_TEXTURE_STORAGE)

/// How to draw into a cascade. The bias covers the texels that a filtered lookup reaches on a
/// slope.
#define REED_SHADOW_DEPTH_STATE \
    ((ReedDepthState){REED_SHADOW_FORMAT, .unclipped = true, .slope_bias = 1.5f})

/// A buffer of ReedVertex: its normal, tangent, both sets of coordinates, and colour.
#define REED_VERTEX_LAYOUT \
    ((ReedVertexLayout){sizeof(ReedVertex), \
                        false, \
                        {{REED_ATTRIBUTE_SNORM16X2, offsetof(ReedVertex, normal)}, \
                         {REED_ATTRIBUTE_SNORM8X4, offsetof(ReedVertex, tangent)}, \
                         {REED_ATTRIBUTE_FLOAT4, offsetof(ReedVertex, uv)}, \
                         {REED_ATTRIBUTE_UNORM16X4, offsetof(ReedVertex, color)}}})

/// The camera, and the sun for each shadow cascade.
#define REED_VIEW_LIMIT 5
#define REED_VIEW_PLANE_COUNT 19

/// The most names in each of a pass's lists.
#define REED_PASS_NAME_LIMIT 12

typedef struct ReedViewer ReedViewer;
typedef struct Materials ReedRenderMaterials;
typedef struct Material ReedRenderMaterial;

/// What a pass may put in its pipelines.
typedef struct ReedRenderLayouts {
    ReedLayout view;                ///< In `@group(0)`, what view.wgsl declares.
    ReedLayout lighting;            ///< That, and what shading.wgsl declares.
    ReedLayout material;            ///< In `@group(2)`, what material.wgsl declares.
    ReedRenderMaterials *materials; ///< Outlives the pass.
    ReedRenderer *renderer;
    uint32_t light_features; ///< As the latest ReedRenderFrame has it.
} ReedRenderLayouts;

/// A point of view. Like the shaders, it measures positions from the camera.
typedef struct ReedRenderView {
    ReedBindings bindings; ///< For the `view` layout.
    ReedRegion region;     ///< Its part of the picture, or of "shadows".
    ReedMat4 to_clip;

    /// REED_VIEW_PLANE_COUNT planes that face in on all that can matter to it. Some are zeroed.
    const ReedVec4 *planes;
} ReedRenderView;

typedef enum ReedCameraRole {
    REED_CAMERA_UNSEEN, ///< It draws to a texture, or for another pass.
    REED_CAMERA_MAIN,
    REED_CAMERA_INSET, ///< It draws to a part of the screen, after the main one.
} ReedCameraRole;

/// One camera's frame. Outside a camera's scope, that of the main camera at the size of the screen.
typedef struct ReedRenderFrame {
    ReedViewer *viewer;
    ReedCameraRole role;
    const ReedRenderCamera *camera; ///< Shaders measure positions from it.
    const ReedRenderSettings *settings;
    ReedRenderPipeline pipeline;
    uint32_t sample_count; ///< Of the forward pipeline's targets; otherwise one.
    uint32_t age;          ///< The frames that this camera has drawn at this size since a cut.
    uint32_t repeats;      ///< How many of those showed the scene just as it is now.
    bool is_temporal;      ///< Its view is jittered, and it will be blended with the frames before.
    float time, earlier_time; ///< Seconds of the game: now, and in this camera's last frame.

    uint32_t width, height; ///< At which the scene is drawn.
    ReedBindings view;
    ReedBindings lighting; ///< For passes that read "lighting".

    /// For those too: the least value of shading.wgsl's LIGHT_FEATURES that gives the right light.
    /// It changes only on a software device, where leaving out the rest saves much compiling.
    uint32_t light_features;

    uint32_t output_width, output_height; ///< Of "picture".
    ReedBindings output_view;             ///< For drawing into that.

    ReedRenderView views[REED_VIEW_LIMIT]; ///< The camera's comes first.
    uint32_t view_count;                   ///< One when there are no shadows.
} ReedRenderFrame;

/// A sphere of the world that a lamp or a box of probes has drawn, and keeps.
typedef struct ReedCasterQuery {
    ReedVec3 center;
    float radius;
    bool counts_sway;    ///< Whether what only moves with time, as in the wind, has changed too.
    bool is_for_shadows; ///< A lamp asks, so what casts none does not count.
} ReedCasterQuery;

typedef enum ReedPassScope {
    REED_SCOPE_CAMERA, ///< For each camera, in a batch of that camera's own.
    REED_SCOPE_SCENE,  ///< Once, before any camera.
    REED_SCOPE_SCREEN, ///< Once, after them all.
} ReedPassScope;

struct ReedRenderPass {
    const char *name;
    ReedPassScope scope;

    /// For each name, the passes that write it run first, then those that change it, then those
    /// that read it, and last one that takes it, to draw over it or give it another name. Where
    /// that leaves a choice, the pass that was added first goes first. A pass that makes a cycle,
    /// or needs a name that none writes, is left out, and the log says why.
    const char *writes[REED_PASS_NAME_LIMIT];
    const char *changes[REED_PASS_NAME_LIMIT];
    const char *reads[REED_PASS_NAME_LIMIT];
    const char *takes[REED_PASS_NAME_LIMIT];

    /// Compiles every pipeline that it will use, and returns the state that the others get.
    /// Without it, they get the renderer.
    void *(*create)(ReedGpu *gpu, const ReedRenderLayouts *layouts);

    /// Frees the state. What `create` made on the device then goes by itself. What the pass made
    /// later stays as long as the renderer, unless this destroys it.
    void (*destroy)(void *state);

    /// Takes in what was sent with reed_changes_send, which lasts only until this returns. It is
    /// not called in a frame for which nothing was sent.
    void (*apply)(void *state, const void *changes);

    /// Optional: makes the pipelines that these settings need, and says whether they are ready.
    /// During play, frames keep the old settings until every pass is ready for the new.
    bool (*prepare)(void *state, const ReedRenderSettings *settings);

    /// Optional: whether it runs in this frame. If not, what it writes is the null handle.
    bool (*is_on)(void *state, const ReedRenderFrame *frame);

    /// Records its GPU passes. A frame may be drawn more than once, or not at all. It may run on
    /// another thread while the game ticks, so it touches only its state and the frame.
    void (*draw)(void *state, const ReedRenderFrame *frame);

    /// Optional: adds what it drew in the last frame. It may wait for the GPU.
    void (*count)(void *state, ReedRenderStatistics *statistics);

    /// Optional, for the shadows of lamps and probes: draws its casters into "shadows" for each of
    /// the frame's views but the first. The frame's camera stands at the light and sees nothing.
    void (*draw_casters)(void *state, const ReedRenderFrame *frame);

    /// Optional: a hash of all that it draws in a sphere. Those shadows are kept until it changes.
    uint64_t (*hash_casters)(void *state, const ReedCasterQuery *query);

    /// Optional: a pass that comes and goes with this one, and gets the same state.
    const ReedRenderPass *sequel;
};

/// The reed_frame functions are for `is_on` and `draw`, and copy their names.

/// What a pass has published under a name, for this camera or for the scene; null if none has.
REED_API ReedTexture reed_frame_texture(const ReedRenderFrame *frame, const char *name);
REED_API ReedBuffer reed_frame_buffer(const ReedRenderFrame *frame, const char *name);

/// Gives a name, for this frame, to a texture or a buffer that the caller has.
REED_API void reed_frame_publish(const ReedRenderFrame *frame, const char *name,
                                 ReedBinding resource);

/// These three give what the renderer keeps under a name for each camera, and the first two publish
/// it. It starts zeroed, and keeps its contents for as long as a pass asks for it in every frame. A
/// target is made anew when its description changes; a zero size there selects the frame's.
REED_API ReedTexture reed_frame_target(const ReedRenderFrame *frame, const char *name,
                                       ReedTextureDesc desc);
REED_API ReedBuffer reed_frame_storage(const ReedRenderFrame *frame, const char *name,
                                       uint32_t usage, size_t size);
REED_API void *reed_frame_memory(const ReedRenderFrame *frame, const char *name, size_t size);

/// Returns the texture that a name has, and gives the name another like it, to be filled. That is
/// how a pass changes a picture that it must also sample, or keeps the last frame's.
REED_API ReedTexture reed_frame_flip(const ReedRenderFrame *frame, const char *name);

/// Makes a description suit "samples" and "sample depth", for a shader that includes
/// forward_shading.wgsl. It takes group zero, and the next free constant.
REED_API void reed_raster_shade_forward(ReedRasterDesc *desc, const ReedRenderLayouts *layouts,
                                        uint32_t sample_count);

/// Where a pass that moves things says how: for each pixel, the metres from its point to where that
/// was in the last frame. It starts as zeros. Null when this frame has no use for it. Ask between
/// GPU passes, from a pass that changes "depth" or "motion".
REED_API ReedTexture reed_frame_motion(const ReedRenderFrame *frame);

/// Says that the picture would get better if it were drawn again, with nothing changed.
REED_API void reed_frame_ask_for_another(const ReedRenderFrame *frame);

/// Compiles one of `files`, with each that it names in a line `#include "name.wgsl"`, once. Names
/// that are not among `files`, which may be null, are the engine's own, from engine/render/shaders.
/// Asserts that there is such a file.
REED_API ReedShader reed_shader_load(ReedGpu *gpu, const ReedEmbeddedFile *files, const char *name);

/// Appends the text that reed_shader_load compiles.
REED_API void reed_shader_expand(const ReedEmbeddedFile *files, const char *name, ReedText *source);

/// A texture on the GPU that all with its key share, as a camera's target must be. Release it
/// before the pass is destroyed.
REED_API ReedTexture reed_render_texture_acquire(ReedRenderMaterials *materials,
                                                 const ReedTextureData *data);
REED_API void reed_render_texture_release(ReedRenderMaterials *materials, uint64_t key);

/// A texture with every mip that the device can hold. The caller destroys it.
REED_API ReedTexture reed_texture_upload(ReedGpu *gpu, const ReedTextureData *data);
