#include "splats.h"

enum {
    SUM_SIZE = 16,
    TILE_SIZE = 8,
    CHUNKS_PER_RUN = 2048 ///< Enough for the highest `limit`.
};

/// As splat_sums.wgsl declares it.
typedef struct GpuRun {
    _Alignas(REED_OFFSET_ALIGNMENT) uint32_t first;
    uint32_t count, first_chunk, is_additive;
} GpuRun;

static uint32_t chunk_count(const QuadRun *run) {
    return (run->count + QUADS_PER_CHUNK - 1) / QUADS_PER_CHUNK;
}

static size_t sums_size(const ReedRenderFrame *frame) {
    return (size_t)frame->width * frame->height * SUM_SIZE;
}

static ReedPipeline create_step(ReedGpu *gpu, const char *file, const char *entry,
                                ReedComputeDesc desc) {
    desc.shader = reed_shader_load(gpu, particle_shaders, file);
    desc.entry = entry;
    return reed_pipeline_create_compute(gpu, &desc);
}

void splats_create(Splats *splats, ReedGpu *gpu, ReedLayout view, ReedLayout picture) {
    *splats = (Splats){
        .gpu = gpu,
        .runs = reed_buffer_create(gpu, "dense runs", REED_BUFFER_UNIFORM,
                                   DENSE_RUN_LIMIT * sizeof(GpuRun)),
        .sums = reed_buffer_create(gpu, "particle light", REED_BUFFER_STORAGE, 0),
        .draws =
            reed_buffer_create(gpu, "particle draws", REED_BUFFER_STORAGE | REED_BUFFER_INDIRECT,
                               sizeof(ReedIndirectDraw) * DENSE_RUN_LIMIT * CHUNKS_PER_RUN),
        .splat_layout =
            REED_LAYOUT(gpu, REED_SLOT_WRITTEN_STORAGE, REED_SLOT_UNIFORM, REED_SLOT_DEPTH,
                        REED_SLOT_WRITTEN_STORAGE, REED_SLOT_WRITTEN_STORAGE),
        .merge_layout =
            REED_LAYOUT(gpu, REED_SLOT_WRITTEN_STORAGE, REED_SLOT_UNIFORM, REED_SLOT_TEXTURE),
        .store_layout = REED_LAYOUT(gpu, REED_SLOT_WRITTEN_STORAGE, REED_SLOT_WRITTEN_RGBA16F),
    };
    splats->splat = create_step(gpu, "splat.wgsl", "splat",
                                (ReedComputeDesc){.groups = {view, splats->splat_layout, picture}});
    splats->merge = create_step(gpu, "splat_merge.wgsl", "merge",
                                (ReedComputeDesc){.groups = {view, splats->merge_layout}});
    splats->store = create_step(gpu, "splat_merge.wgsl", "store",
                                (ReedComputeDesc){.groups = {view, splats->store_layout}});
}

bool splats_fit(const Splats *splats, const ReedRenderFrame *frame) {
    return sums_size(frame) <= reed_gpu_info(splats->gpu)->storage_size_limit;
}

void splats_prepare(Splats *splats, const Plan *plan, const ReedRenderFrame *frame) {
    GpuRun runs[DENSE_RUN_LIMIT] = {0};
    REED_ARRAY_EACH(run, &plan->runs) {
        if (run->is_dense) {
            runs[run->slot] =
                (GpuRun){run->first, run->count, run->slot * CHUNKS_PER_RUN, run->is_additive};
        }
    }

    if (plan->dense_count > 0) {
        reed_buffer_reserve(splats->gpu, splats->sums, sums_size(frame));
        reed_buffer_write(splats->gpu, splats->runs, 0, runs, plan->dense_count * sizeof *runs);
        reed_buffer_clear(splats->gpu, splats->draws);
    }
}

static void run_over_pixels(ReedGpu *gpu, ReedPipeline step, ReedBindings bindings,
                            const ReedRenderFrame *frame) {
    reed_pass_set_pipeline(gpu, step);
    reed_pass_set_bindings(gpu, 1, bindings);
    reed_pass_dispatch(gpu, (frame->width + TILE_SIZE - 1) / TILE_SIZE,
                       (frame->height + TILE_SIZE - 1) / TILE_SIZE, 1);
}

void splats_run(const Splats *splats, const QuadRun *run, ReedBuffer edges,
                const ReedRenderFrame *frame) {
    ReedGpu *gpu = splats->gpu;
    ReedBinding uniforms = {splats->runs, .offset = run->slot * sizeof(GpuRun)};
    ReedBinding lit = {.texture = reed_frame_texture(frame, "lit")};

    reed_pass_begin_compute(gpu, "small particles");
    reed_pass_set_pipeline(gpu, splats->splat);
    reed_pass_set_bindings(gpu, 0, frame->view);
    REED_PASS_BIND(gpu, 1, splats->splat_layout, {splats->sums}, uniforms,
                   {.texture = reed_frame_texture(frame, "depth")}, {edges}, {splats->draws});
    reed_pass_set_bindings(gpu, 2, run->picture);
    reed_pass_dispatch(gpu, (run->count + WORKGROUP_SIZE - 1) / WORKGROUP_SIZE, 1, 1);

    run_over_pixels(gpu, splats->merge,
                    REED_BINDINGS(gpu, splats->merge_layout, {splats->sums}, uniforms, lit), frame);
    run_over_pixels(gpu, splats->store,
                    REED_BINDINGS(gpu, splats->store_layout, {splats->sums}, lit), frame);
    reed_pass_end(gpu);
}

void splats_draw_rest(const Splats *splats, const QuadRun *run) {
    reed_pass_draw_indirect(splats->gpu, splats->draws, run->slot * CHUNKS_PER_RUN,
                            chunk_count(run));
}
