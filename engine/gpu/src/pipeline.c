#include "internal.h"

#include <reed/name.h>

typedef struct VertexInput {
    WGPUVertexBufferLayout buffers[REED_VERTEX_BUFFER_LIMIT];
    WGPUVertexAttribute attributes[REED_VERTEX_BUFFER_LIMIT * REED_ATTRIBUTE_LIMIT];
    uint32_t buffer_count;
} VertexInput;

/// Any thread. False when it is a user's, and wrong.
static bool shader_parse(ReedGpu *gpu, Shader *shader) {
    reed_mutex_lock(shader->lock);
    if (!shader->module) {
        WGPUShaderSourceWGSL wgsl = {{.sType = WGPUSType_ShaderSourceWGSL},
                                     string_view(shader->source)};
        WGPUShaderModuleDescriptor descriptor = {&wgsl.chain, string_view(shader->label)};
        gpu_report = shader->is_users ? &shader->report : NULL;
        shader->module = wgpuDeviceCreateShaderModule(gpu->device, &descriptor);
        gpu_report = NULL;
    }
    reed_mutex_unlock(shader->lock);
    return shader->report.length == 0;
}

static ReedShader add_shader(ReedGpu *gpu, const char *label, const char *source, bool is_users) {
    Shader *shader = REED_NEW(Shader);
    *shader = (Shader){reed_duplicate(reed_string(label)), reed_duplicate(reed_string(source)),
                       is_users, .holders = 1, reed_mutex_create()};

    ReedHandle handle = object_add(gpu, (Object){OBJECT_SHADER, .shader = shader});
    return REED_HANDLE_AS(ReedShader, handle);
}

ReedShader reed_shader_create(ReedGpu *gpu, const char *label, const char *source) {
    return add_shader(gpu, label, source, false);
}

ReedShader reed_shader_try(ReedGpu *gpu, const char *source) {
    return add_shader(gpu, USER_SHADER_LABEL, source, true);
}

void reed_shader_destroy(ReedGpu *gpu, ReedShader shader) {
    object_destroy(gpu, REED_HANDLE_AS(ReedHandle, shader));
}

void shader_release(Shader *shader) {
    if (--shader->holders > 0) {
        return;
    }

    if (shader->module) {
        wgpuShaderModuleRelease(shader->module);
    }
    reed_text_free(&shader->report);
    reed_mutex_destroy(shader->lock);
    reed_free(shader->source);
    reed_free(shader->label);
    reed_free(shader);
}

static WGPUPipelineLayout create_layout(ReedGpu *gpu, const char *label,
                                        const ReedLayout groups[REED_GROUP_LIMIT]) {
    SlotCounts sum = {0};
    WGPUBindGroupLayout layouts[REED_GROUP_LIMIT];
    uint32_t count = 0;
    for (; count < REED_GROUP_LIMIT && groups[count].generation; count++) {
        const Layout *layout = &FIND(gpu, groups[count], OBJECT_LAYOUT)->layout;
        layouts[count] = layout->native;
        sum.uniforms += layout->counts.uniforms;
        sum.storages += layout->counts.storages;
        sum.samplers += layout->counts.samplers;
        sum.textures += layout->counts.textures;
        sum.written_textures += layout->counts.written_textures;
    }
    gpu_check_slots(gpu, label, &sum);

    WGPUPipelineLayoutDescriptor descriptor = {.bindGroupLayoutCount = count,
                                               .bindGroupLayouts = layouts};
    return wgpuDeviceCreatePipelineLayout(gpu->device, &descriptor);
}

/// Returns how many there are.
static uint32_t describe_constants(const Pipeline *pipeline,
                                   WGPUConstantEntry constants[REED_CONSTANT_LIMIT]) {
    uint32_t count = 0;
    for (; count < REED_CONSTANT_LIMIT && pipeline->desc.constants[count].name; count++) {
        ReedConstant constant = pipeline->desc.constants[count];
        constants[count] =
            (WGPUConstantEntry){.key = string_view(constant.name), .value = constant.value};
    }
    return count;
}

static WGPUComputePipeline make_compute(ReedGpu *gpu, const Pipeline *pipeline) {
    WGPUConstantEntry constants[REED_CONSTANT_LIMIT];
    WGPUComputePipelineDescriptor descriptor = {
        .label = string_view(pipeline->compute_entry),
        .layout = pipeline->layout,
        .compute = {.module = pipeline->shader->module,
                    .entryPoint = string_view(pipeline->compute_entry),
                    .constantCount = describe_constants(pipeline, constants),
                    .constants = constants},
    };
    return wgpuDeviceCreateComputePipeline(gpu->device, &descriptor);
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

/// Returns how many there are, with any gaps. Only the first blends.
static uint32_t describe_colors(const ReedRasterDesc *desc,
                                WGPUColorTargetState targets[REED_COLOR_LIMIT]) {
    static const WGPUBlendState over = {
        {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha},
        {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha}};

    uint32_t count = 0;
    for (uint32_t i = 0; i < REED_COLOR_LIMIT; i++) {
        ReedFormat format = i == 0 ? desc->color : desc->more_colors[i - 1];
        targets[i] = (WGPUColorTargetState){.format = native_format(format),
                                            .blend = i == 0 && desc->blends ? &over : NULL,
                                            .writeMask = WGPUColorWriteMask_All};
        count = format != REED_FORMAT_NONE ? i + 1 : count;
    }
    return count;
}

static WGPURenderPipeline make_raster(ReedGpu *gpu, const Pipeline *pipeline) {
    const ReedRasterDesc *desc = &pipeline->desc;
    WGPUConstantEntry constants[REED_CONSTANT_LIMIT];
    uint32_t constant_count = describe_constants(pipeline, constants);

    VertexInput input = {0};
    describe_vertices(desc, &input);

    WGPUShaderModule shader = pipeline->shader->module;
    WGPUColorTargetState targets[REED_COLOR_LIMIT];
    WGPUFragmentState fragment = {.module = shader,
                                  .entryPoint = string_view(desc->fragment_entry),
                                  .constantCount = constant_count,
                                  .constants = constants,
                                  .targetCount = describe_colors(desc, targets),
                                  .targets = targets};
    WGPUDepthStencilState depth = describe_depth(&desc->depth);

    WGPURenderPipelineDescriptor descriptor = {
        .label = string_view(desc->vertex_entry),
        .layout = pipeline->layout,
        .vertex = {.module = shader,
                   .entryPoint = string_view(desc->vertex_entry),
                   .constantCount = constant_count,
                   .constants = constants,
                   .bufferCount = input.buffer_count,
                   .buffers = input.buffers},
        .primitive = describe_primitive(desc),
        .depthStencil = desc->depth.format != REED_FORMAT_NONE ? &depth : NULL,
        .multisample = {.count = REED_MAX(desc->sample_count, 1), .mask = UINT32_MAX},
        .fragment = desc->fragment_entry ? &fragment : NULL,
    };
    return wgpuDeviceCreateRenderPipeline(gpu->device, &descriptor);
}

void pipeline_compile(ReedGpu *gpu, Pipeline *pipeline) {
    if (!shader_parse(gpu, pipeline->shader)) {
        reed_text_append(&pipeline->report, reed_text_string(&pipeline->shader->report));
        return;
    }

    gpu_report = pipeline->shader->is_users ? &pipeline->report : NULL;
    if (pipeline->compute_entry) {
        pipeline->compute = make_compute(gpu, pipeline);
    } else {
        pipeline->raster = make_raster(gpu, pipeline);
    }
    gpu_report = NULL;
}

void pipeline_release(ReedGpu *gpu, Pipeline *pipeline) {
    compiler_withdraw(&gpu->compiler, pipeline);
    if (pipeline->compute) {
        wgpuComputePipelineRelease(pipeline->compute);
    }
    if (pipeline->raster) {
        wgpuRenderPipelineRelease(pipeline->raster);
    }
    wgpuPipelineLayoutRelease(pipeline->layout);
    shader_release(pipeline->shader);
    reed_text_free(&pipeline->report);
    reed_free(pipeline);
}

static const char *keep(const char *name) {
    return name ? reed_name_text(reed_name(name)) : NULL;
}

static void keep_constants(Pipeline *pipeline, const ReedConstant constants[REED_CONSTANT_LIMIT]) {
    for (size_t i = 0; i < REED_CONSTANT_LIMIT; i++) {
        pipeline->desc.constants[i] = (ReedConstant){keep(constants[i].name), constants[i].value};
    }
}

static ReedPipeline add_pipeline(ReedGpu *gpu, Pipeline *pipeline, ReedShader shader,
                                 const ReedLayout groups[REED_GROUP_LIMIT]) {
    pipeline->shader = FIND(gpu, shader, OBJECT_SHADER)->shader;
    pipeline->shader->holders++;
    pipeline->layout = create_layout(gpu, pipeline->shader->label, groups);
    if (!gpu->defers_pipelines) {
        compiler_request(gpu, pipeline);
    }

    ReedHandle handle = object_add(gpu, (Object){OBJECT_PIPELINE, .pipeline = pipeline});
    return REED_HANDLE_AS(ReedPipeline, handle);
}

ReedPipeline reed_pipeline_create_compute(ReedGpu *gpu, const ReedComputeDesc *desc) {
    Pipeline *pipeline = REED_NEW(Pipeline);
    pipeline->compute_entry = keep(desc->entry);
    keep_constants(pipeline, desc->constants);
    return add_pipeline(gpu, pipeline, desc->shader, desc->groups);
}

ReedPipeline reed_pipeline_create_raster(ReedGpu *gpu, const ReedRasterDesc *desc) {
    Pipeline *pipeline = REED_NEW(Pipeline);
    pipeline->desc = *desc;
    pipeline->desc.vertex_entry = keep(desc->vertex_entry);
    pipeline->desc.fragment_entry = keep(desc->fragment_entry);
    keep_constants(pipeline, desc->constants);
    return add_pipeline(gpu, pipeline, desc->shader, desc->groups);
}

void reed_pipeline_destroy(ReedGpu *gpu, ReedPipeline pipeline) {
    object_destroy(gpu, REED_HANDLE_AS(ReedHandle, pipeline));
}
