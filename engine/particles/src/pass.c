// The render pass: one dispatch moves every particle and writes its quads, and a few draws follow.
#include "splats.h"

enum {
    VEC4_SIZE = 16,
    QUAD_SIZE = 64, ///< Two of particle.wgsl's edges.
    QUADS_PER_DRAW = 16384,
    GROUPS_PER_ROW = 4096 ///< As simulate.wgsl has it.
};

typedef struct Pass {
    ReedGpu *gpu;
    PassAssets assets;
    Streams streams;
    Plan plan;
    Splats splats;

    ReedBuffer emitters, births, triangles, edges, indices;
    ReedBuffer states[2];
    uint32_t newest_state;

    ReedLayout simulate_layout, draw_layout;
    ReedComputeDesc simulate_desc;
    ReedPipeline simulate, draw;
} Pass;

static ReedBuffer create_indices(ReedGpu *gpu) {
    static const uint32_t corners[] = {0, 1, 2, 2, 1, 3};
    size_t count = REED_COUNT(corners) * QUADS_PER_DRAW;
    uint32_t *indices = REED_NEW_ARRAY(uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        indices[i] = 4 * (uint32_t)(i / REED_COUNT(corners)) + corners[i % REED_COUNT(corners)];
    }

    ReedBuffer buffer =
        reed_buffer_create(gpu, "quad indices", REED_BUFFER_INDEX, count * sizeof *indices);
    reed_buffer_write(gpu, buffer, 0, indices, count * sizeof *indices);
    reed_free(indices);
    return buffer;
}

static void create_pipelines(Pass *pass, const ReedRenderLayouts *layouts) {
    ReedGpu *gpu = pass->gpu;
    pass->simulate_layout =
        REED_LAYOUT(gpu, REED_SLOT_STORAGE, REED_SLOT_STORAGE, REED_SLOT_STORAGE, REED_SLOT_STORAGE,
                    REED_SLOT_WRITTEN_STORAGE, REED_SLOT_WRITTEN_STORAGE, REED_SLOT_DEPTH);
    pass->draw_layout = REED_LAYOUT(gpu, REED_SLOT_STORAGE, REED_SLOT_DEPTH);

    pass->simulate_desc =
        (ReedComputeDesc){reed_shader_load(gpu, particle_shaders, "simulate.wgsl"),
                          "simulate",
                          {layouts->lighting, pass->simulate_layout},
                          {{"LIGHT_FEATURES", layouts->light_features}}};
    ReedRasterDesc draw = {
        .shader = reed_shader_load(gpu, particle_shaders, "draw.wgsl"),
        .vertex_entry = "particle_vertex",
        .fragment_entry = "particle_fragment",
        .groups = {layouts->view, pass->draw_layout, pass->assets.picture_layout},
        .color = REED_LIT_FORMAT,
        .blends = true,
        .depth = {REED_DEPTH_FORMAT, .reversed = true, .read_only = true}};
    pass->simulate = reed_pipeline_create_compute(gpu, &pass->simulate_desc);
    pass->draw = reed_pipeline_create_raster(gpu, &draw);
}

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    Pass *pass = REED_NEW(Pass);
    *pass = (Pass){
        .gpu = gpu,
        .emitters =
            reed_buffer_create(gpu, "particle emitters", REED_BUFFER_STORAGE, sizeof(GpuEmitter)),
        .births = reed_buffer_create(gpu, "particle births", REED_BUFFER_STORAGE, 0),
        .triangles = reed_buffer_create(gpu, "emitting surfaces", REED_BUFFER_STORAGE, 0),
        .edges = reed_buffer_create(gpu, "particle quads", REED_BUFFER_STORAGE, 0),
        .indices = create_indices(gpu),
        .states = {reed_buffer_create(gpu, "particles", REED_BUFFER_STORAGE, 0),
                   reed_buffer_create(gpu, "particles", REED_BUFFER_STORAGE, 0)},
    };
    pass_assets_create(&pass->assets, gpu, layouts->materials);
    splats_create(&pass->splats, gpu, layouts->view, pass->assets.picture_layout);
    create_pipelines(pass, layouts);
    return pass;
}

static void destroy(void *state) {
    Pass *pass = state;
    pass_assets_destroy(&pass->assets);
    streams_free(&pass->streams);
    REED_ARRAY_FREE(&pass->plan.emitters);
    REED_ARRAY_FREE(&pass->plan.births);
    REED_ARRAY_FREE(&pass->plan.runs);
    reed_free(pass);
}

static void apply(void *state, const void *changes) {
    Pass *pass = state;
    streams_apply(&pass->streams, &pass->assets, changes);
}

static void upload(Pass *pass) {
    Plan *plan = &pass->plan;
    plan->emitters.items[0].emitter_count = plan->emitters.count;
    reed_buffer_put(pass->gpu, pass->emitters, 0, plan->emitters.items,
                    plan->emitters.count * sizeof(GpuEmitter));
    reed_buffer_put(pass->gpu, pass->births, 0, plan->births.items,
                    plan->births.count * sizeof(GpuBirth));
    reed_buffer_reserve(pass->gpu, pass->edges, (size_t)plan->quad_count * QUAD_SIZE);

    pass->newest_state ^= 1;
    reed_buffer_reserve(pass->gpu, pass->states[pass->newest_state],
                        (size_t)plan->state_size * VEC4_SIZE);

    PassAssets *assets = &pass->assets;
    if (assets->triangles_changed) {
        reed_buffer_put(pass->gpu, pass->triangles, 0, assets->triangles.items,
                        assets->triangles.count * sizeof(GpuTriangle));
        assets->triangles_changed = false;
    }
}

static void choose_dense_runs(Plan *plan) {
    REED_ARRAY_EACH(run, &plan->runs) {
        if (run->count >= DENSE_QUAD_COUNT && !run->has_trails &&
            plan->dense_count < DENSE_RUN_LIMIT) {
            run->is_dense = true;
            run->slot = plan->dense_count++;
        }
    }
}

static void simulate(Pass *pass, const ReedRenderFrame *frame) {
    ReedGpu *gpu = pass->gpu;
    uint32_t groups = pass->plan.group_count;
    if (pass->simulate_desc.constants[0].value != frame->light_features) {
        pass->simulate_desc.constants[0].value = frame->light_features;
        reed_pipeline_destroy(gpu, pass->simulate);
        pass->simulate = reed_pipeline_create_compute(gpu, &pass->simulate_desc);
    }

    reed_pass_begin_compute(gpu, "particle motion");
    reed_pass_set_pipeline(gpu, pass->simulate);
    reed_pass_set_bindings(gpu, 0, frame->lighting);
    REED_PASS_BIND(gpu, 1, pass->simulate_layout, {pass->emitters}, {pass->births},
                   {pass->triangles}, {pass->states[pass->newest_state ^ 1]},
                   {pass->states[pass->newest_state]}, {pass->edges},
                   {.texture = reed_frame_texture(frame, "depth")});
    reed_pass_dispatch(gpu, REED_MIN(groups, GROUPS_PER_ROW),
                       (groups + GROUPS_PER_ROW - 1) / GROUPS_PER_ROW, 1);
    reed_pass_end(gpu);
}

static void begin_quads(const Pass *pass, const ReedRenderFrame *frame) {
    ReedGpu *gpu = pass->gpu;
    ReedTexture depth = reed_frame_texture(frame, "depth");
    reed_pass_begin_raster(gpu, &(ReedRasterPass){"particles", reed_frame_texture(frame, "lit"),
                                                  depth, .keeps = true, .reads_depth = true});
    reed_pass_set_pipeline(gpu, pass->draw);
    reed_pass_set_bindings(gpu, 0, frame->view);
    REED_PASS_BIND(gpu, 1, pass->draw_layout, {pass->edges}, {.texture = depth});
    reed_pass_set_indices(gpu, pass->indices);
}

static void draw_run(const Pass *pass, const QuadRun *run) {
    reed_pass_set_bindings(pass->gpu, 2, run->picture);
    if (run->is_dense) {
        splats_draw_rest(&pass->splats, run);
        return;
    }

    for (uint32_t done = 0; done < run->count; done += QUADS_PER_DRAW) {
        uint32_t count = REED_MIN(run->count - done, QUADS_PER_DRAW);
        reed_pass_draw_indexed(
            pass->gpu,
            &(ReedIndirectDraw){6 * count, 1, .base_vertex = (int32_t)(4 * (run->first + done))});
    }
}

/// A dense run breaks the raster pass, so that it keeps its place among the others.
static void draw_quads(const Pass *pass, const ReedRenderFrame *frame) {
    const Plan *plan = &pass->plan;
    for (uint32_t i = 0; i < plan->runs.count; i++) {
        const QuadRun *run = &plan->runs.items[i];
        if (run->is_dense && i > 0) {
            reed_pass_end(pass->gpu);
        }
        if (run->is_dense) {
            splats_run(&pass->splats, run, pass->edges, frame);
        }
        if (run->is_dense || i == 0) {
            begin_quads(pass, frame);
        }
        draw_run(pass, run);
    }
    reed_pass_end(pass->gpu);
}

static void draw(void *state, const ReedRenderFrame *frame) {
    Pass *pass = state;
    streams_plan(&pass->streams, &pass->assets, frame, &pass->plan);
    if (pass->plan.quad_count == 0) {
        return;
    }

    upload(pass);
    REED_ARRAY_REMOVE_IF(run, &pass->plan.runs, run->is_hidden);
    if (splats_fit(&pass->splats, frame)) {
        choose_dense_runs(&pass->plan);
    }
    splats_prepare(&pass->splats, &pass->plan, frame);
    simulate(pass, frame);
    if (pass->plan.runs.count > 0) {
        draw_quads(pass, frame);
    }
}

const ReedRenderPass particle_pass = {"particles",        .reads = {"lighting", "depth"},
                                      .changes = {"lit"}, .create = create,
                                      .destroy = destroy, .apply = apply,
                                      .draw = draw};
