/// Passes that other modules add to the renderer's frame. A module provides a ReedRenderPass as
/// the service REED_RENDER_PASS_SERVICE, and sends it changes through the hand-over.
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
#define REED_PICTURE_FORMAT REED_FORMAT_RGBA8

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

/// Within a stage, passes run in the order in which they were added.
typedef enum ReedRenderStage {
    REED_STAGE_START,   ///< Before any mesh is culled or drawn.
    REED_STAGE_LIT,     ///< After blended meshes, to draw into `lit`.
    REED_STAGE_OVERLAY, ///< After tone mapping and anti-aliasing, to draw into `picture`.

    /// After opaque meshes and before lighting, to draw into `gbuffer`, `depth` and `shadows`.
    REED_STAGE_SURFACES,
} ReedRenderStage;

typedef struct Materials ReedRenderMaterials;
typedef struct Material ReedRenderMaterial;

/// What a pass may put in its pipelines.
typedef struct ReedRenderLayouts {
    ReedLayout view;                ///< In `@group(0)`, what view.wgsl declares.
    ReedLayout lighting;            ///< That, and what shading.wgsl declares.
    ReedLayout material;            ///< In `@group(2)`, what material.wgsl declares.
    ReedRenderMaterials *materials; ///< Outlives the pass.
} ReedRenderLayouts;

/// A point of view. Like the shaders, it measures positions from the camera.
typedef struct ReedRenderView {
    ReedBindings bindings; ///< For the `view` layout.
    ReedRegion region;     ///< Its part of the picture, or of `shadows`.
    ReedMat4 to_clip;

    /// REED_VIEW_PLANE_COUNT planes that face in on all that can matter to it. Some are zeroed.
    const ReedVec4 *planes;
} ReedRenderView;

typedef struct ReedRenderFrame {
    uint32_t width, height;
    const ReedRenderCamera *camera; ///< Shaders measure positions from it.
    const ReedRenderSettings *settings;
    ReedBindings view, lighting;

    ReedRenderView views[REED_VIEW_LIMIT]; ///< The camera's comes first.
    uint32_t view_count;                   ///< One when there are no shadows.
    ReedTexture shadows;

    /// For occlusion.wgsl, from REED_STAGE_SURFACES on. It is new whenever the targets are.
    ReedBuffer pyramid;

    ReedTexture gbuffer;  ///< surface.wgsl has its layout.
    ReedTexture depth;    ///< Reversed: greater is nearer, and the sky is zero.
    ReedTexture lit;      ///< Linear light, times the view's exposure.
    ReedTexture picture;  ///< Encoded as sRGB.
    bool has_new_targets; ///< Those four are new to the pass, so bindings of them must be made
                          ///< again.
} ReedRenderFrame;

struct ReedRenderPass {
    ReedRenderStage stage;

    /// Compiles every pipeline that it will use, and returns the state that the others get.
    void *(*create)(ReedGpu *gpu, const ReedRenderLayouts *layouts);

    /// Frees the state, and destroys its buffers, textures and bindings.
    void (*destroy)(void *state);

    /// Takes in what was sent with reed_changes_send, which lasts only until this returns. It is
    /// not called in a frame for which nothing was sent.
    void (*apply)(void *state, const void *changes);

    /// Records its GPU passes. A frame may be drawn more than once, or not at all.
    void (*draw)(void *state, const ReedRenderFrame *frame);

    /// Optional: adds what it drew in the last frame. It may wait for the GPU.
    void (*count)(void *state, ReedRenderStatistics *statistics);
};

/// Compiles one of `files`, with each that it names in a line `#include "name.wgsl"`, once. Names
/// that are not among `files` are the engine's own, from engine/render/shaders.
REED_API ReedShader reed_shader_load(ReedGpu *gpu, const ReedEmbeddedFile *files, const char *name);

/// Appends the text that reed_shader_load compiles.
REED_API void reed_shader_expand(const ReedEmbeddedFile *files, const char *name, ReedText *source);

/// A material on the GPU, which equal ones share, those of meshes too. The textures that `data`
/// names come from `model`. Release it before the pass is destroyed.
REED_API ReedRenderMaterial *reed_render_material_acquire(ReedRenderMaterials *materials,
                                                          const ReedMaterialData *data,
                                                          const ReedModelData *model);
REED_API void reed_render_material_release(ReedRenderMaterials *materials,
                                           ReedRenderMaterial *material);

/// For the `material` layout.
REED_API ReedBindings reed_render_material_bindings(const ReedRenderMaterial *material);

/// A texture with every mip that the device can hold. The caller destroys it.
REED_API ReedTexture reed_texture_upload(ReedGpu *gpu, const ReedTextureData *data);
