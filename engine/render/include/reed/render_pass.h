/// Passes that other modules add to the renderer's frame. A module provides a ReedRenderPass as
/// the service REED_RENDER_PASS_SERVICE, and sends it changes through the hand-over.
#pragma once

#include <reed/embedded.h>
#include <reed/gpu_commands.h>
#include <reed/render_changes.h>

#define REED_RENDER_PASS_SERVICE "render pass"

#define REED_GBUFFER_FORMAT REED_FORMAT_RGBA32_UINT
#define REED_DEPTH_FORMAT REED_FORMAT_DEPTH32F
#define REED_LIT_FORMAT REED_FORMAT_RGBA16F
#define REED_PICTURE_FORMAT REED_FORMAT_RGBA8

/// Within a stage, passes run in the order in which they were added.
typedef enum ReedRenderStage {
    REED_STAGE_START,   ///< Before any mesh is culled or drawn.
    REED_STAGE_LIT,     ///< After blended meshes, to draw into `lit`.
    REED_STAGE_OVERLAY, ///< After tone mapping and anti-aliasing, to draw into `picture`.
} ReedRenderStage;

/// What a pass may put in `@group(0)` of its pipelines.
typedef struct ReedRenderLayouts {
    ReedLayout view;     ///< What view.wgsl declares.
    ReedLayout lighting; ///< That, and what shading.wgsl declares.
} ReedRenderLayouts;

typedef struct ReedRenderFrame {
    uint32_t width, height;
    const ReedRenderCamera *camera; ///< Shaders measure positions from it.
    ReedBindings view, lighting;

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
};

/// Compiles one of `files`, with each that it names in a line `#include "name.wgsl"`, once. Names
/// that are not among `files` are the engine's own, from engine/render/shaders.
REED_API ReedShader reed_shader_load(ReedGpu *gpu, const ReedEmbeddedFile *files, const char *name);

/// A texture with every mip that the device can hold. The caller destroys it.
REED_API ReedTexture reed_texture_upload(ReedGpu *gpu, const ReedTextureData *data);
