#include "internal.h"

#include <reed/name.h>

/// One of the two has a shader. Their names are interned.
typedef struct DeferredPipeline {
    ReedComputeDesc compute;
    ReedRasterDesc raster;
} DeferredPipeline;

typedef struct VertexInput {
    WGPUVertexBufferLayout buffers[REED_VERTEX_BUFFER_LIMIT];
    WGPUVertexAttribute attributes[REED_VERTEX_BUFFER_LIMIT * REED_ATTRIBUTE_LIMIT];
    uint32_t buffer_count;
} VertexInput;

ReedShader reed_shader_create(ReedGpu *gpu, const char *label, const char *source) {
    WGPUShaderSourceWGSL wgsl = {{.sType = WGPUSType_ShaderSourceWGSL}, string_view(source)};
    WGPUShaderModuleDescriptor descriptor = {&wgsl.chain, string_view(label)};
    WGPUShaderModule shader = wgpuDeviceCreateShaderModule(gpu->device, &descriptor);

    ReedHandle handle = object_add(gpu, (Object){OBJECT_SHADER, .shader = shader});
    return REED_HANDLE_AS(ReedShader, handle);
}

static WGPUPipelineLayout create_layout(ReedGpu *gpu, const ReedLayout groups[REED_GROUP_LIMIT]) {
    WGPUBindGroupLayout layouts[REED_GROUP_LIMIT];
    uint32_t count = 0;
    for (; count < REED_GROUP_LIMIT && groups[count].generation; count++) {
        layouts[count] = FIND(gpu, groups[count], OBJECT_LAYOUT)->layout;
    }

    WGPUPipelineLayoutDescriptor descriptor = {.bindGroupLayoutCount = count,
                                               .bindGroupLayouts = layouts};
    return wgpuDeviceCreatePipelineLayout(gpu->device, &descriptor);
}

static Object make_compute(ReedGpu *gpu, const ReedComputeDesc *desc) {
    WGPUComputePipelineDescriptor descriptor = {
        .label = string_view(desc->entry),
        .layout = create_layout(gpu, desc->groups),
        .compute = {.module = FIND(gpu, desc->shader, OBJECT_SHADER)->shader,
                    .entryPoint = string_view(desc->entry)},
    };
    WGPUComputePipeline pipeline = wgpuDeviceCreateComputePipeline(gpu->device, &descriptor);
    wgpuPipelineLayoutRelease(descriptor.layout);
    return (Object){OBJECT_COMPUTE_PIPELINE, .compute = pipeline};
}

static void describe_vertices(const ReedRasterDesc *desc, VertexInput *input) {
    static const WGPUVertexFormat formats[] = {
        [REED_ATTRIBUTE_UINT32] = WGPUVertexFormat_Uint32,
        [REED_ATTRIBUTE_FLOAT2] = WGPUVertexFormat_Float32x2,
        [REED_ATTRIBUTE_FLOAT3] = WGPUVertexFormat_Float32x3,
        [REED_ATTRIBUTE_FLOAT4] = WGPUVertexFormat_Float32x4,
        [REED_ATTRIBUTE_UNORM8X4] = WGPUVertexFormat_Unorm8x4,
        [REED_ATTRIBUTE_SNORM8X4] = WGPUVertexFormat_Snorm8x4,
        [REED_ATTRIBUTE_SNORM16X2] = WGPUVertexFormat_Snorm16x2,
        [REED_ATTRIBUTE_UNORM16X4] = WGPUVertexFormat_Unorm16x4,
    };

    uint32_t location = 0;
    for (uint32_t i = 0; i < REED_VERTEX_BUFFER_LIMIT && desc->buffers[i].stride > 0; i++) {
        const ReedVertexLayout *from = &desc->buffers[i];
        WGPUVertexBufferLayout *to = &input->buffers[input->buffer_count++];
        *to = (WGPUVertexBufferLayout){
            .stepMode =
                from->per_instance ? WGPUVertexStepMode_Instance : WGPUVertexStepMode_Vertex,
            .arrayStride = from->stride,
            .attributes = &input->attributes[location],
        };

        for (; to->attributeCount < REED_ATTRIBUTE_LIMIT; to->attributeCount++, location++) {
            ReedAttribute attribute = from->attributes[to->attributeCount];
            if (attribute.format == REED_ATTRIBUTE_END) {
                break;
            }
            input->attributes[location] =
                (WGPUVertexAttribute){formats[attribute.format], attribute.offset, location};
        }
    }
}

static WGPUPrimitiveState describe_primitive(const ReedRasterDesc *desc) {
    static const WGPUPrimitiveTopology topologies[] = {
        [REED_PRIMITIVE_TRIANGLES] = WGPUPrimitiveTopology_TriangleList,
        [REED_PRIMITIVE_LINES] = WGPUPrimitiveTopology_LineList,
        [REED_PRIMITIVE_POINTS] = WGPUPrimitiveTopology_PointList,
    };
    static const WGPUCullMode culls[] = {[REED_CULL_NONE] = WGPUCullMode_None,
                                         [REED_CULL_BACK] = WGPUCullMode_Back,
                                         [REED_CULL_FRONT] = WGPUCullMode_Front};

    return (WGPUPrimitiveState){.topology = topologies[desc->primitive],
                                .frontFace = desc->clockwise ? WGPUFrontFace_CW : WGPUFrontFace_CCW,
                                .cullMode = culls[desc->cull],
                                .unclippedDepth = desc->depth.unclipped};
}

static WGPUDepthStencilState describe_depth(const ReedDepthState *depth) {
    WGPUStencilFaceState no_stencil = {WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                       WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
    return (WGPUDepthStencilState){
        .format = native_format(depth->format),
        .depthWriteEnabled = depth->read_only ? WGPUOptionalBool_False : WGPUOptionalBool_True,
        .depthCompare =
            depth->reversed ? WGPUCompareFunction_GreaterEqual : WGPUCompareFunction_LessEqual,
        .stencilFront = no_stencil,
        .stencilBack = no_stencil,
        .depthBiasSlopeScale = depth->slope_bias,
    };
}

static Object make_raster(ReedGpu *gpu, const ReedRasterDesc *desc) {
    WGPUConstantEntry constants[REED_CONSTANT_LIMIT];
    uint32_t constant_count = 0;
    for (; constant_count < REED_CONSTANT_LIMIT && desc->constants[constant_count].name;
         constant_count++) {
        ReedConstant constant = desc->constants[constant_count];
        constants[constant_count] =
            (WGPUConstantEntry){.key = string_view(constant.name), .value = constant.value};
    }

    VertexInput input = {0};
    describe_vertices(desc, &input);

    WGPUShaderModule shader = FIND(gpu, desc->shader, OBJECT_SHADER)->shader;
    WGPUBlendComponent over = {WGPUBlendOperation_Add, WGPUBlendFactor_One,
                               WGPUBlendFactor_OneMinusSrcAlpha};
    WGPUBlendState blend = {over, over};
    WGPUColorTargetState target = {.format = native_format(desc->color),
                                   .blend = desc->blends ? &blend : NULL,
                                   .writeMask = WGPUColorWriteMask_All};
    WGPUFragmentState fragment = {.module = shader,
                                  .entryPoint = string_view(desc->fragment_entry),
                                  .constantCount = constant_count,
                                  .constants = constants,
                                  .targetCount = desc->color != REED_FORMAT_NONE,
                                  .targets = &target};
    WGPUDepthStencilState depth = describe_depth(&desc->depth);

    WGPURenderPipelineDescriptor descriptor = {
        .label = string_view(desc->vertex_entry),
        .layout = create_layout(gpu, desc->groups),
        .vertex = {.module = shader,
                   .entryPoint = string_view(desc->vertex_entry),
                   .constantCount = constant_count,
                   .constants = constants,
                   .bufferCount = input.buffer_count,
                   .buffers = input.buffers},
        .primitive = describe_primitive(desc),
        .depthStencil = desc->depth.format != REED_FORMAT_NONE ? &depth : NULL,
        .multisample = {.count = 1, .mask = UINT32_MAX},
        .fragment = desc->fragment_entry ? &fragment : NULL,
    };
    WGPURenderPipeline pipeline = wgpuDeviceCreateRenderPipeline(gpu->device, &descriptor);
    wgpuPipelineLayoutRelease(descriptor.layout);
    return (Object){OBJECT_RASTER_PIPELINE, .raster = pipeline};
}

void pipeline_realize(ReedGpu *gpu, ReedPipeline pipeline) {
    Object *object = reed_pool_get(&gpu->objects, REED_HANDLE_AS(ReedHandle, pipeline));
    if (!object || object->kind != OBJECT_DEFERRED_PIPELINE) {
        return;
    }

    DeferredPipeline *deferred = object->deferred;
    Object made = deferred->compute.shader.generation ? make_compute(gpu, &deferred->compute)
                                                      : make_raster(gpu, &deferred->raster);
    made.owner = object->owner;
    *object = made;
    reed_free(deferred);
}

static const char *keep(const char *name) {
    return name ? reed_name_text(reed_name(name)) : NULL;
}

static ReedPipeline add_pipeline(ReedGpu *gpu, const DeferredPipeline *description) {
    DeferredPipeline *deferred = REED_NEW(DeferredPipeline);
    *deferred = *description;
    deferred->compute.entry = keep(deferred->compute.entry);
    deferred->raster.vertex_entry = keep(deferred->raster.vertex_entry);
    deferred->raster.fragment_entry = keep(deferred->raster.fragment_entry);
    for (size_t i = 0; i < REED_CONSTANT_LIMIT; i++) {
        deferred->raster.constants[i].name = keep(deferred->raster.constants[i].name);
    }

    ReedHandle handle = object_add(gpu, (Object){OBJECT_DEFERRED_PIPELINE, .deferred = deferred});
    ReedPipeline pipeline = REED_HANDLE_AS(ReedPipeline, handle);
    if (!gpu->defers_pipelines) {
        pipeline_realize(gpu, pipeline);
    }
    return pipeline;
}

ReedPipeline reed_pipeline_create_compute(ReedGpu *gpu, const ReedComputeDesc *desc) {
    return add_pipeline(gpu, &(DeferredPipeline){.compute = *desc});
}

ReedPipeline reed_pipeline_create_raster(ReedGpu *gpu, const ReedRasterDesc *desc) {
    return add_pipeline(gpu, &(DeferredPipeline){.raster = *desc});
}
