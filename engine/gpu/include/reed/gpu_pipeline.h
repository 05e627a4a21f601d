/// Shaders, pipelines and what is bound to them. They go with their owner, if not before.
#pragma once

#include <reed/gpu.h>

REED_HANDLE(ReedShader);
REED_HANDLE(ReedLayout);
REED_HANDLE(ReedBindings);
REED_HANDLE(ReedPipeline);

#define REED_SLOT_LIMIT 32
#define REED_OFFSET_ALIGNMENT 256
#define REED_GROUP_LIMIT 4
#define REED_CONSTANT_LIMIT 8
#define REED_VERTEX_BUFFER_LIMIT 4
#define REED_ATTRIBUTE_LIMIT 8
#define REED_COLOR_LIMIT 4

/// `source` is WGSL, in valid UTF-8. Both strings are copied. It is parsed for its first pipeline,
/// and an error then fails the device. Unlike in WebGPU, `var<workgroup>` does not start as zeros,
/// and both sides of `&&` and `||` are evaluated.
REED_API ReedShader reed_shader_create(ReedGpu *gpu, const char *label, const char *source);

/// The same for WGSL that may be wrong, such as a user's. Its errors, and those of its pipelines,
/// leave the device as it was, and show in reed_pipeline_state.
REED_API ReedShader reed_shader_try(ReedGpu *gpu, const char *source);

/// Its pipelines live on.
REED_API void reed_shader_destroy(ReedGpu *gpu, ReedShader shader);

/// What a shader declares at one `@binding`. Only compute shaders see those that are written.
typedef enum ReedSlot {
    REED_SLOT_END,
    REED_SLOT_UNIFORM,
    REED_SLOT_STORAGE,
    REED_SLOT_WRITTEN_STORAGE,
    REED_SLOT_SAMPLER,
    REED_SLOT_COMPARISON_SAMPLER,
    REED_SLOT_TEXTURE,
    REED_SLOT_CUBE,
    REED_SLOT_CUBE_ARRAY,
    REED_SLOT_UINT_TEXTURE,
    REED_SLOT_DEPTH,
    REED_SLOT_SAMPLES, ///< A `texture_multisampled_2d<f32>`.
    REED_SLOT_WRITTEN_RGBA32_UINT,
    REED_SLOT_WRITTEN_RGBA8,
    REED_SLOT_WRITTEN_RGBA16F,
    REED_SLOT_WRITTEN_RGBA16F_ARRAY,
} ReedSlot;

/// The slots of one `@group`, numbered from zero, as in `REED_LAYOUT(gpu, REED_SLOT_UNIFORM)`.
#define REED_LAYOUT(gpu, ...) \
    reed_layout_create(gpu, (const ReedSlot[REED_SLOT_LIMIT]){__VA_ARGS__})
REED_API ReedLayout reed_layout_create(ReedGpu *gpu, const ReedSlot slots[REED_SLOT_LIMIT]);

/// Set the one member that suits the slot.
typedef struct ReedBinding {
    ReedBuffer buffer;
    ReedTexture texture;
    ReedSampler sampler;
    /// Where in the buffer it starts: a multiple of REED_OFFSET_ALIGNMENT. A shader gets all from
    /// there on, but of uniforms, on many devices, only 64 KiB.
    uint32_t offset;
} ReedBinding;

/// Replaces `*bindings`, which may be null, with one resource for each slot of the layout.
#define REED_BIND(gpu, bindings, layout, ...) \
    reed_bindings_replace(gpu, bindings, layout, (const ReedBinding[REED_SLOT_LIMIT]){__VA_ARGS__})
REED_API void reed_bindings_replace(ReedGpu *gpu, ReedBindings *bindings, ReedLayout layout,
                                    const ReedBinding resources[REED_SLOT_LIMIT]);
REED_API void reed_bindings_destroy(ReedGpu *gpu, ReedBindings bindings);

/// Bindings that the device keeps for as long as they are asked for, so that a pass can ask as it
/// draws and never track what has changed. They are good until the next sweep.
#define REED_BINDINGS(gpu, layout, ...) \
    reed_bindings_get(gpu, layout, (const ReedBinding[REED_SLOT_LIMIT]){__VA_ARGS__})
REED_API ReedBindings reed_bindings_get(ReedGpu *gpu, ReedLayout layout,
                                        const ReedBinding resources[REED_SLOT_LIMIT]);

/// After each frame: destroys those that have not been asked for in the last few.
REED_API void reed_bindings_sweep(ReedGpu *gpu);

/// The value of a WGSL `override`.
typedef struct ReedConstant {
    const char *name;
    double value;
} ReedConstant;

/// In these descriptions a list ends at its first zeroed item. Their strings are copied.
typedef struct ReedComputeDesc {
    ReedShader shader;
    const char *entry;
    ReedLayout groups[REED_GROUP_LIMIT];
    ReedConstant constants[REED_CONSTANT_LIMIT];
} ReedComputeDesc;

/// It may still be compiling on return: see reed_pipeline_state.
REED_API ReedPipeline reed_pipeline_create_compute(ReedGpu *gpu, const ReedComputeDesc *desc);

typedef enum ReedAttributeFormat {
    REED_ATTRIBUTE_END,
    REED_ATTRIBUTE_UINT32,
    REED_ATTRIBUTE_FLOAT2,
    REED_ATTRIBUTE_FLOAT3,
    REED_ATTRIBUTE_FLOAT4,
    REED_ATTRIBUTE_UNORM8X4,
    REED_ATTRIBUTE_SNORM8X4,
    REED_ATTRIBUTE_SNORM16X2,
    REED_ATTRIBUTE_UNORM16X4,
} ReedAttributeFormat;

typedef struct ReedAttribute {
    ReedAttributeFormat format;
    uint32_t offset;
} ReedAttribute;

/// Attributes get their `@location`s in order, counting on from one buffer to the next.
typedef struct ReedVertexLayout {
    uint32_t stride;
    bool per_instance;
    ReedAttribute attributes[REED_ATTRIBUTE_LIMIT];
} ReedVertexLayout;

typedef enum ReedPrimitive {
    REED_PRIMITIVE_TRIANGLES,
    REED_PRIMITIVE_LINES,
    REED_PRIMITIVE_POINTS,
} ReedPrimitive;

typedef enum ReedCull {
    REED_CULL_NONE,
    REED_CULL_BACK,
    REED_CULL_FRONT,
} ReedCull;

typedef struct ReedDepthState {
    ReedFormat format;
    bool reversed; ///< Greater is nearer.
    bool read_only;
    bool unclipped; ///< Clamps depth instead of clipping at the near and far planes.
    float slope_bias;
} ReedDepthState;

typedef struct ReedRasterDesc {
    ReedShader shader;
    const char *vertex_entry;
    const char *fragment_entry; ///< Null draws depth alone.
    ReedLayout groups[REED_GROUP_LIMIT];
    ReedConstant constants[REED_CONSTANT_LIMIT];
    ReedVertexLayout buffers[REED_VERTEX_BUFFER_LIMIT];

    ReedPrimitive primitive;
    ReedCull cull;
    bool clockwise; ///< Which way front faces wind.
    ReedFormat color;
    bool blends; ///< The shader gives premultiplied alpha.
    ReedDepthState depth;
    ReedFormat more_colors[REED_COLOR_LIMIT - 1]; ///< From `@location(1)` on. They never blend.
    uint32_t sample_count;                        ///< Of the targets; zero selects one.
} ReedRasterDesc;

/// As reed_pipeline_create_compute.
REED_API ReedPipeline reed_pipeline_create_raster(ReedGpu *gpu, const ReedRasterDesc *desc);
REED_API void reed_pipeline_destroy(ReedGpu *gpu, ReedPipeline pipeline);

/// During play, new pipelines compile on other threads. Draws with one that is not ready are
/// dropped, but a dispatch waits. At other times everything waits. Returns what was set before.
REED_API bool reed_gpu_set_playing(ReedGpu *gpu, bool is_playing);

/// How often play has had to wait for a pipeline.
REED_API uint32_t reed_gpu_stall_count(const ReedGpu *gpu);

/// How often it has dropped draws for one. What is drawn to be kept must then be drawn again.
REED_API uint32_t reed_gpu_drop_count(const ReedGpu *gpu);

/// For a caller that draws with a stand-in while the right pipeline compiles.
REED_API void reed_gpu_count_drop(ReedGpu *gpu);

typedef enum ReedPipelineState {
    REED_PIPELINE_COMPILING, ///< Only during play.
    REED_PIPELINE_READY,
    REED_PIPELINE_BROKEN, ///< Only from reed_shader_try. Whatever uses it is dropped.
} ReedPipelineState;

/// For a broken one, fills `error`, with the place in its source if there is one.
REED_API ReedPipelineState reed_pipeline_state(ReedGpu *gpu, ReedPipeline pipeline,
                                               ReedError *error);

/// Whether it has finished compiling, well or badly.
static inline bool reed_pipeline_is_done(ReedGpu *gpu, ReedPipeline pipeline) {
    return reed_pipeline_state(gpu, pipeline, NULL) != REED_PIPELINE_COMPILING;
}
