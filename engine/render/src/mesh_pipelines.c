#include "mesh_pipelines.h"

#include "shaders.h"

#include <reed/hash.h>

void mesh_pipelines_create(MeshPipelines *pipelines, ReedGpu *gpu,
                           const ReedRenderLayouts *layouts) {
    *pipelines = (MeshPipelines){
        gpu, layouts, REED_LAYOUT(gpu, REED_SLOT_STORAGE, REED_SLOT_STORAGE, REED_SLOT_STORAGE),
        REED_LAYOUT(gpu, REED_SLOT_UNIFORM, REED_SLOT_STORAGE)};
}

void mesh_pipelines_free(MeshPipelines *pipelines) {
    reed_map_free(&pipelines->by_style);
}

const char *mesh_shader_name(MeshPurpose purpose) {
    static const char *const names[] = {[MESH_GBUFFER] = "gbuffer.wgsl",
                                        [MESH_DEPTH] = "shadow.wgsl",
                                        [MESH_FORWARD] = "forward.wgsl",
                                        [MESH_BLENDED] = "forward.wgsl",
                                        [MESH_BLENDED_MOTION] = "blended_motion.wgsl",
                                        [MESH_SHADOW] = "shadow.wgsl"};
    return names[purpose];
}

ReedRasterDesc mesh_pipelines_base(const MeshPipelines *pipelines) {
    const ReedRenderLayouts *layouts = pipelines->layouts;
    return (ReedRasterDesc){
        .vertex_entry = "mesh_vertex",
        .groups = {layouts->view, pipelines->objects_layout, layouts->material},
        .buffers = {{sizeof(uint32_t), true, {{REED_ATTRIBUTE_UINT32}}},
                    {sizeof(ReedVec3), false, {{REED_ATTRIBUTE_FLOAT3}}},
                    REED_VERTEX_LAYOUT},
        .depth = {REED_DEPTH_FORMAT, .reversed = true},
    };
}

/// An opaque mesh that keeps its shape needs neither its material nor its vertices' other
/// attributes for that.
static void draw_depth_alone(ReedRasterDesc *desc, MeshStyle style) {
    bool tests_alpha = style.kind == DRAW_CUTOUT;
    desc->fragment_entry = tests_alpha ? "cutout_shadow_fragment" : NULL;
    if (!tests_alpha && !style.is_shaped) {
        desc->vertex_entry = "shadow_vertex";
        desc->groups[GROUP_MATERIAL] = (ReedLayout){0};
        desc->buffers[SLOT_VERTICES] = (ReedVertexLayout){0};
    }
    if (style.purpose == MESH_SHADOW) {
        desc->depth = REED_SHADOW_DEPTH_STATE;
    }
}

static void draw_shaded(ReedRasterDesc *desc, MeshStyle style, const ReedRenderLayouts *layouts) {
    reed_raster_shade_forward(desc, layouts, style.is_multisampled ? REED_MSAA_SAMPLE_COUNT : 1);
    if (style.purpose == MESH_BLENDED) {
        desc->fragment_entry = "blended_fragment";
        desc->blends = true;
        desc->depth.read_only = true;
    }
}

ReedRasterDesc mesh_pipelines_describe(const MeshPipelines *pipelines, MeshStyle style) {
    ReedRasterDesc desc = mesh_pipelines_base(pipelines);
    desc.cull = style.cull;
    desc.clockwise = style.mirrored;
    desc.primitive = style.kind == DRAW_LINES    ? REED_PRIMITIVE_LINES
                     : style.kind == DRAW_POINTS ? REED_PRIMITIVE_POINTS
                                                 : REED_PRIMITIVE_TRIANGLES;
    desc.constants[0] = (ReedConstant){"DEFORMED", style.deformed};
    desc.constants[1] = (ReedConstant){"MAPPED", style.kind != DRAW_PLAIN};
    desc.constants[2] =
        (ReedConstant){"BUMPED", style.kind > DRAW_MAPPED && style.kind < DRAW_LINES};
    desc.constants[3] = (ReedConstant){"MIRRORED", style.mirrored};

    desc.fragment_entry = style.kind == DRAW_CUTOUT ? "cutout_fragment" : "opaque_fragment";

    if (mesh_style_is_depth_alone(style)) {
        draw_depth_alone(&desc, style);
    } else if (style.purpose == MESH_GBUFFER) {
        desc.color = REED_GBUFFER_FORMAT;
    } else if (style.purpose == MESH_BLENDED_MOTION) {
        desc.vertex_entry = "moving_vertex";
        desc.fragment_entry = "moving_fragment";
        desc.groups[GROUP_VIEW] = pipelines->movers_layout;
        desc.color = REED_MOTION_FORMAT;
    } else {
        draw_shaded(&desc, style, pipelines->layouts);
    }
    return desc;
}

MeshStyle mesh_style_simplest(const MeshPipelines *pipelines, MeshStyle style) {
    bool is_lit = style.purpose == MESH_FORWARD || style.purpose == MESH_BLENDED;
    style.light_features = is_lit ? (uint8_t)pipelines->layouts->light_features : 0;
    if (style.kind >= DRAW_LINES) {
        style.cull = REED_CULL_NONE;
        style.mirrored = false;
    } else if (mesh_style_is_depth_alone(style)) {
        style.kind = style.kind >= DRAW_CUTOUT ? DRAW_CUTOUT : DRAW_PLAIN;
        // A shader reads the normal and the side, which a mirror changes.
        style.mirrored &=
            style.cull != REED_CULL_NONE || style.is_shaped || style.kind == DRAW_CUTOUT;
    }
    return style;
}

ReedPipeline mesh_pipelines_get(MeshPipelines *pipelines, MeshStyle style) {
    style = mesh_style_simplest(pipelines, style);
    uint64_t key = reed_hash_bytes(&style, sizeof style, 0);
    uint64_t known = reed_map_get(&pipelines->by_style, key);
    if (known) {
        return REED_HANDLE_UNPACK(ReedPipeline, known);
    }

    ReedShader *shader = &pipelines->shaders[style.purpose];
    if (!shader->generation) {
        *shader = shader_load(pipelines->gpu, mesh_shader_name(style.purpose));
    }

    ReedRasterDesc desc = mesh_pipelines_describe(pipelines, style);
    desc.shader = *shader;
    ReedPipeline pipeline = reed_pipeline_create_raster(pipelines->gpu, &desc);
    reed_map_set(&pipelines->by_style, key, REED_HANDLE_PACK(pipeline));
    return pipeline;
}

static bool is_drawn(MeshStyle style) {
    if (style.purpose == MESH_SHADOW) {
        return style.kind < DRAW_LINES;
    }
    bool is_for_blended = style.purpose == MESH_BLENDED || style.purpose == MESH_BLENDED_MOTION;
    return is_for_blended == (style.kind == DRAW_BLENDED);
}

bool mesh_pipelines_warm(MeshPipelines *pipelines, MeshStyle style) {
    bool is_ready = true;
    ReedCull two_sided = style.purpose == MESH_BLENDED ? REED_CULL_FRONT : REED_CULL_NONE;
    for (unsigned kind = 0; kind < DRAW_KIND_COUNT; kind++) {
        style.kind = (DrawKind)kind;
        for (unsigned bits = 0; bits < 8 && is_drawn(style); bits++) {
            style.cull = bits & 1 ? two_sided : REED_CULL_BACK;
            style.mirrored = bits & 2;
            style.deformed = bits & 4;
            is_ready &= reed_pipeline_is_done(pipelines->gpu, mesh_pipelines_get(pipelines, style));
        }
    }
    return is_ready;
}
