// The "motion" of meshes. What stands still is not drawn: its motion follows from the camera's, and
// from its depth. Blended meshes have left none, so they are all drawn, into "motion depth".
#include "renderer.h"
#include "shaders.h"
#include "texel_step.h"

enum {
    GROUP_SIZE = 256,
    MOVERS_HEADER_SIZE = 16,
};

/// The movers of one batch.
typedef struct Crowd {
    uint32_t count, first_draw;
} Crowd;

/// How a batch's vertices move, in the order in which their draws come.
typedef enum Gait {
    GAIT_RIGID,
    GAIT_DEFORMED,
    GAIT_SHAPED, ///< By its material's shader.
    GAIT_COUNT,
} Gait;

typedef struct MotionPass {
    ReedRenderer *renderer;
    TexelStep list_movers;
    ReedLayout layout;
    ReedPipeline pipelines[2]; ///< For rigid meshes, and for those that are deformed.
    ReedBuffer movers, draws, listed;

    REED_ARRAY(Crowd) crowds; ///< By batch.
    ReedIndexArray batches;   ///< Those that have movers.
    REED_ARRAY(ReedIndirectDraw) templates;
    uint32_t draw_ends[GAIT_COUNT];
} MotionPass;

ReedTexture reed_frame_motion(const ReedRenderFrame *frame) {
    ReedTexture motion = reed_frame_texture(frame, "motion");
    if (motion.generation || !frame->is_temporal || frame->age == 0 || frame->repeats > 0) {
        return motion;
    }

    ReedGpu *gpu = frame->viewer->renderer->gpu;
    motion = reed_frame_target(
        frame, "motion",
        (ReedTextureDesc){.format = REED_MOTION_FORMAT, .usage = REED_TEXTURE_TARGET});
    reed_pass_begin_raster(gpu, &(ReedRasterPass){"motion", motion});
    reed_pass_end(gpu);
    return motion;
}

static ReedRasterDesc describe(const MotionPass *pass, bool is_deformed) {
    ReedRasterDesc desc = mesh_pipelines_base(&pass->renderer->mesh_passes.pipelines);
    desc.vertex_entry = "shaped_motion_vertex";
    desc.fragment_entry = "motion_fragment";
    desc.groups[GROUP_VIEW] = pass->layout;
    desc.constants[0] = (ReedConstant){"DEFORMED", is_deformed};
    desc.constants[1] = (ReedConstant){"MIXED", true};
    desc.color = REED_MOTION_FORMAT;
    desc.depth.read_only = true;
    return desc;
}

static ReedPipeline pipeline_for(MotionPass *pass, bool is_deformed) {
    ReedGpu *gpu = pass->renderer->gpu;
    if (!pass->pipelines[is_deformed].generation) {
        ReedRasterDesc desc = describe(pass, is_deformed);
        desc.shader = shader_load(gpu, "motion.wgsl");
        desc.vertex_entry = "motion_vertex";
        desc.groups[GROUP_MATERIAL] = (ReedLayout){0};
        desc.buffers[SLOT_VERTICES] = (ReedVertexLayout){0};
        pass->pipelines[is_deformed] = reed_pipeline_create_raster(gpu, &desc);
        reed_shader_destroy(gpu, desc.shader);
    }
    return pass->pipelines[is_deformed];
}

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    ReedLayout listing = REED_LAYOUT(gpu, REED_SLOT_STORAGE, REED_SLOT_STORAGE,
                                     REED_SLOT_WRITTEN_STORAGE, REED_SLOT_WRITTEN_STORAGE);
    MotionPass *pass = REED_NEW(MotionPass);
    *pass = (MotionPass){layouts->renderer,
                         texel_step_create(gpu, "list_movers.wgsl", "list_movers", listing),
                         REED_LAYOUT(gpu, REED_SLOT_UNIFORM, REED_SLOT_STORAGE, REED_SLOT_DEPTH),
                         .movers = reed_buffer_create(gpu, "movers", REED_BUFFER_STORAGE, 0),
                         .draws = reed_buffer_create(gpu, "movers' draws",
                                                     REED_BUFFER_STORAGE | REED_BUFFER_INDIRECT, 0),
                         .listed = reed_buffer_create(gpu, "seen movers",
                                                      REED_BUFFER_STORAGE | REED_BUFFER_VERTEX, 0)};

    if (!reed_gpu_info(gpu)->is_software) {
        pipeline_for(pass, false);
        pipeline_for(pass, true);
        mesh_pipelines_warm(&pass->renderer->mesh_passes.pipelines,
                            (MeshStyle){MESH_BLENDED_MOTION});
    }
    return pass;
}

static void destroy(void *state) {
    MotionPass *pass = state;
    REED_ARRAY_FREE(&pass->crowds);
    REED_ARRAY_FREE(&pass->batches);
    REED_ARRAY_FREE(&pass->templates);
    reed_free(pass);
}

/// NO_BATCH for a mover that is gone, or that has left no depth to be followed by.
static uint32_t batch_of(const Objects *objects, const GpuMover *mover) {
    uint32_t batch =
        mover->object != NO_OBJECT ? objects->list.items[mover->object].batch : NO_BATCH;
    const Mesh *mesh = batch != NO_BATCH ? objects->models->batches.items[batch].mesh : NULL;
    bool is_solid =
        mesh && !mesh_is_blended(mesh) && mesh->data.topology == REED_TOPOLOGY_TRIANGLES;
    return is_solid ? batch : NO_BATCH;
}

static void count_crowds(MotionPass *pass, const Objects *objects) {
    REED_ARRAY_EACH(batch, &pass->batches) {
        pass->crowds.items[*batch].count = 0;
    }
    pass->batches.count = 0;
    REED_ARRAY_EXTEND(&pass->crowds, objects->models->batches.count);

    REED_ARRAY_EACH(mover, &objects->movers.list) {
        uint32_t batch = batch_of(objects, mover);
        if (batch != NO_BATCH && pass->crowds.items[batch].count++ == 0) {
            REED_ARRAY_PUSH(&pass->batches, batch);
        }
    }
}

static Gait gait_of(const Mesh *mesh) {
    return program_moves_vertices(mesh->material->program) ? GAIT_SHAPED
           : reed_mesh_deforms(&mesh->data)                ? GAIT_DEFORMED
                                                           : GAIT_RIGID;
}

/// Each level of a batch has room for all of its movers. `room` counts the places given out.
static void add_draws(MotionPass *pass, Gait gait, uint32_t *room) {
    const ReedRenderer *renderer = pass->renderer;
    const DrawList *list = &renderer->culling.list;
    REED_ARRAY_EACH(batch, &pass->batches) {
        if (gait_of(renderer->models.batches.items[*batch].mesh) != gait) {
            continue;
        }

        Crowd *crowd = &pass->crowds.items[*batch];
        const GpuBatch *levels = &list->batches.items[*batch];
        crowd->first_draw = pass->templates.count;
        for (uint32_t level = 0; level < levels->level_count; level++, *room += crowd->count) {
            ReedIndirectDraw draw = list->templates.items[levels->levels[level].draw];
            draw.first_instance = *room;
            REED_ARRAY_PUSH(&pass->templates, draw);
        }
    }
}

static void upload(MotionPass *pass) {
    ReedGpu *gpu = pass->renderer->gpu;
    Objects *objects = &pass->renderer->objects;
    count_crowds(pass, objects);

    uint32_t room = 0;
    pass->templates.count = 0;
    for (Gait gait = 0; gait < GAIT_COUNT; gait++) {
        add_draws(pass, gait, &room);
        pass->draw_ends[gait] = pass->templates.count;
    }
    reed_buffer_reserve(gpu, pass->listed, room * sizeof(uint32_t));
    reed_buffer_put(gpu, pass->draws, 0, pass->templates.items,
                    pass->templates.count * sizeof(ReedIndirectDraw));

    REED_ARRAY_EACH(mover, &objects->movers.list) {
        uint32_t batch = batch_of(objects, mover);
        mover->first_draw = batch != NO_BATCH ? pass->crowds.items[batch].first_draw : NO_BATCH;
    }

    uint32_t count = objects->movers.list.count;
    reed_buffer_reserve(gpu, pass->movers, MOVERS_HEADER_SIZE + (count + 1) * sizeof(GpuMover));
    reed_buffer_write(gpu, pass->movers, 0, &count, sizeof count);
    reed_buffer_write(gpu, pass->movers, MOVERS_HEADER_SIZE, objects->movers.list.items,
                      count * sizeof(GpuMover));
}

static void list_movers(MotionPass *pass, const ReedRenderFrame *frame) {
    ReedGpu *gpu = pass->renderer->gpu;
    reed_pass_begin_compute(gpu, "motion");
    reed_pass_set_pipeline(gpu, texel_step_pipeline(&pass->list_movers));
    REED_PASS_BIND(gpu, 0, pass->list_movers.layout, {frame->viewer->sight.verdicts},
                   {pass->movers}, {pass->draws}, {pass->listed});
    reed_pass_dispatch(
        gpu, (pass->renderer->objects.movers.list.count + GROUP_SIZE - 1) / GROUP_SIZE, 1, 1);
    reed_pass_end(gpu);
}

static void draw_range(MotionPass *pass, bool is_deformed, uint32_t first, uint32_t end) {
    if (end > first) {
        reed_pass_set_pipeline(pass->renderer->gpu, pipeline_for(pass, is_deformed));
        reed_pass_draw_indirect(pass->renderer->gpu, pass->draws, first, end - first);
    }
}

static void draw_shaped(MotionPass *pass) {
    Models *models = &pass->renderer->models;
    REED_ARRAY_EACH(batch, &pass->batches) {
        const Mesh *mesh = models->batches.items[*batch].mesh;
        if (gait_of(mesh) != GAIT_SHAPED) {
            continue;
        }

        bool is_deformed = reed_mesh_deforms(&mesh->data);
        ReedRasterDesc desc = describe(pass, is_deformed);
        ReedMaterialPipeline own = {NULL, "motion.wgsl", &desc,
                                    NULL, &is_deformed,  sizeof is_deformed};
        if (reed_render_material_use(&models->materials, mesh->material, &own)) {
            reed_pass_draw_indirect(models->gpu, pass->draws, pass->crowds.items[*batch].first_draw,
                                    mesh->data.level_count);
        }
    }
}

static void draw_opaque(MotionPass *pass, const ReedRenderFrame *frame, ReedTexture motion) {
    ReedRenderer *renderer = pass->renderer;
    ReedTexture depth = reed_frame_texture(frame, "depth");
    ReedBindings view = REED_BINDINGS(renderer->gpu, pass->layout, {frame->viewer->uniforms},
                                      {pass->movers}, {.texture = depth});
    mesh_passes_begin(
        &renderer->mesh_passes,
        &(ReedRasterPass){"motion", motion, depth, .keeps = true, .reads_depth = true}, view,
        pass->listed);
    draw_range(pass, false, 0, pass->draw_ends[GAIT_RIGID]);
    draw_range(pass, true, pass->draw_ends[GAIT_RIGID], pass->draw_ends[GAIT_DEFORMED]);
    draw_shaped(pass);
    reed_pass_end(renderer->gpu);
}

static void draw_blended(MotionPass *pass, const ReedRenderFrame *frame, ReedTexture motion) {
    MeshPasses *passes = &pass->renderer->mesh_passes;
    const Sight *sight = &frame->viewer->sight;
    ReedTexture depth = reed_frame_target(
        frame, "motion depth",
        (ReedTextureDesc){.format = REED_DEPTH_FORMAT, .usage = REED_TEXTURE_TARGET});
    reed_texture_copy(passes->gpu, reed_frame_texture(frame, "depth"), depth, 0, 0);

    ReedBindings view = REED_BINDINGS(passes->gpu, passes->pipelines.movers_layout,
                                      {frame->viewer->uniforms}, {pass->movers});
    mesh_passes_begin(passes, &(ReedRasterPass){"blended motion", motion, depth, .keeps = true},
                      view, sight->blended);
    REED_ARRAY_EACH(run, &sight->blended_order.runs) {
        if (run->kind == DRAW_BLENDED) {
            mesh_passes_set_style(passes, run,
                                  (MeshStyle){MESH_BLENDED_MOTION, .cull = draw_run_cull(run)});
            sight_draw(sight, BLENDED_LIST, *run);
        }
    }
    reed_pass_end(passes->gpu);
}

static void draw(void *state, const ReedRenderFrame *frame) {
    MotionPass *pass = state;
    bool has_movers = pass->renderer->objects.movers.list.count > 0;
    bool has_blended = frame->viewer->sight.blended_order.objects.count > 0;
    ReedTexture motion = has_movers || has_blended ? reed_frame_motion(frame) : (ReedTexture){0};
    reed_frame_publish(frame, "motion depth",
                       (ReedBinding){.texture = reed_frame_texture(frame, "depth")});
    if (!motion.generation) {
        return;
    }

    upload(pass);
    if (has_movers) {
        list_movers(pass, frame);
        draw_opaque(pass, frame, motion);
    }
    if (has_blended) {
        draw_blended(pass, frame, motion);
    }
}

const ReedRenderPass motion_pass = {"motion",
                                    .reads = {"depth", "late draws"},
                                    .writes = {"motion", "motion depth"},
                                    .create = create,
                                    .destroy = destroy,
                                    .draw = draw};
