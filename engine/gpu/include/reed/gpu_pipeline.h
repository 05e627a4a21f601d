/// Shaders, pipelines and what is bound to them. All but bindings last as long as their owner.
#pragma once

#include <reed/gpu.h>

REED_HANDLE(ReedShader);
REED_HANDLE(ReedLayout);
REED_HANDLE(ReedBindings);
REED_HANDLE(ReedPipeline);

#define REED_SLOT_LIMIT 16
#define REED_OFFSET_ALIGNMENT 256
#define REED_GROUP_LIMIT 4
#define REED_CONSTANT_LIMIT 8
#define REED_VERTEX_BUFFER_LIMIT 4
#define REED_ATTRIBUTE_LIMIT 8

/// `source` is WGSL.
REED_API ReedShader reed_shader_create(ReedGpu *gpu, const char *label, const char *source);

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
    REED_SLOT_UINT_TEXTURE,
    REED_SLOT_DEPTH,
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
    uint32_t offset; ///< Where in the buffer it starts: a multiple of REED_OFFSET_ALIGNMENT.
} ReedBinding;

/// Replaces `*bindings`, which may be null, with one resource for each slot of the layout.
#define REED_BIND(gpu, bindings, layout, ...) \
    reed_bindings_replace(gpu, bindings, layout, (const ReedBinding[REED_SLOT_LIMIT]){__VA_ARGS__})
REED_API void reed_bindings_replace(ReedGpu *gpu, ReedBindings *bindings, ReedLayout layout,
                                    const ReedBinding resources[REED_SLOT_LIMIT]);
REED_API void reed_bindings_destroy(ReedGpu *gpu, ReedBindings bindings);

/// The value of a WGSL `override`.
typedef struct ReedConstant {
    const char *name;
    double value;
} ReedConstant;

/// In these descriptions a list ends at its first zeroed item.
typedef struct ReedComputeDesc {
    ReedShader shader;
    const char *entry;
    ReedLayout groups[REED_GROUP_LIMIT];
} ReedComputeDesc;

REED_API ReedPipeline reed_pipeline_create_compute(ReedGpu *gpu, const ReedComputeDesc *desc);

/// Makes a pipeline from WGSL that may be wrong, such as a user's, in place of `desc->shader`. An
/// error leaves the device as it was, gives the null handle, and has its place in `source`.
REED_API ReedPipeline reed_pipeline_try_compute(ReedGpu *gpu, const char *source,
                                                const ReedComputeDesc *desc, ReedError *error);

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
} ReedRasterDesc;

REED_API ReedPipeline reed_pipeline_create_raster(ReedGpu *gpu, const ReedRasterDesc *desc);
