#include "sightlines.h"

#include "shaders.h"

#include <reed/clock.h>

#define COLLECTING_INTERVAL 0.1

enum {
    WORKGROUP_SIZE = 64
};

struct Sightlines {
    ReedGpu *gpu;
    ReedPipeline pipeline;
    ReedLayout layout;
    ReedBuffer point_buffer, answer_buffer;

    REED_ARRAY(ReedVec4) points; ///< As sightlines.wgsl declares them.
    ReedIndexArray entities, answers;
    bool is_asked, is_answered;
    bool is_fresh; ///< The answers came since the last call to collect them.
    double collected_at;
    ReedBitset seen;
};

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    Sightlines *sightlines = REED_NEW(Sightlines);
    sightlines->gpu = gpu;
    sightlines->layout =
        REED_LAYOUT(gpu, REED_SLOT_STORAGE, REED_SLOT_WRITTEN_STORAGE, REED_SLOT_DEPTH);
    sightlines->point_buffer = reed_buffer_create(gpu, "points to see", REED_BUFFER_STORAGE, 0);
    sightlines->answer_buffer = reed_buffer_create(gpu, "points hidden", REED_BUFFER_STORAGE, 0);

    ReedComputeDesc desc = {.shader =
                                reed_shader_load(gpu, viewport_shader_files, "sightlines.wgsl"),
                            .entry = "test_points",
                            .groups = {layouts->view, sightlines->layout}};
    sightlines->pipeline = reed_pipeline_create_compute(gpu, &desc);
    return sightlines;
}

static void destroy(void *state) {
    Sightlines *sightlines = state;
    REED_ARRAY_FREE(&sightlines->points);
    REED_ARRAY_FREE(&sightlines->entities);
    REED_ARRAY_FREE(&sightlines->answers);
    reed_bitset_free(&sightlines->seen);
    reed_free(sightlines);
}

void sightlines_begin(Sightlines *sightlines) {
    sightlines->points.count = sightlines->entities.count = 0;
    sightlines->is_asked = sightlines->is_answered = false;
}

void sightlines_ask(Sightlines *sightlines, ReedEntity entity, ReedVec3 position, float radius) {
    REED_ARRAY_PUSH(&sightlines->points, reed_vec4(position, radius));
    REED_ARRAY_PUSH(&sightlines->entities, entity.index);
    sightlines->is_asked = true;
}

static void draw(void *state, const ReedRenderFrame *frame) {
    Sightlines *sightlines = state;
    ReedGpu *gpu = sightlines->gpu;
    if (!sightlines->is_asked || frame->role != REED_CAMERA_MAIN) {
        return;
    }

    uint32_t count = sightlines->points.count;
    reed_buffer_put(gpu, sightlines->point_buffer, 0, sightlines->points.items,
                    count * sizeof(ReedVec4));
    reed_buffer_reserve(gpu, sightlines->answer_buffer, count * sizeof(uint32_t));

    reed_pass_begin_compute(gpu, "sightlines");
    reed_pass_set_pipeline(gpu, sightlines->pipeline);
    reed_pass_set_bindings(gpu, 0, frame->output_view);
    REED_PASS_BIND(gpu, 1, sightlines->layout, {sightlines->point_buffer},
                   {sightlines->answer_buffer}, {.texture = reed_frame_texture(frame, "depth")});
    reed_pass_dispatch(gpu, (count + WORKGROUP_SIZE - 1) / WORKGROUP_SIZE, 1, 1);
    reed_pass_end(gpu);

    sightlines->is_asked = false;
    sightlines->is_answered = sightlines->is_fresh = true;
}

void sightlines_collect(Sightlines *sightlines) {
    double now = reed_clock_seconds();
    bool may_wait = sightlines->is_fresh && now < sightlines->collected_at + COLLECTING_INTERVAL;
    sightlines->is_fresh = false;
    if (!sightlines->is_answered || may_wait) {
        return;
    }

    uint32_t count = sightlines->entities.count;
    REED_ARRAY_EXTEND(&sightlines->answers, count);
    bool is_read = reed_buffer_read(sightlines->gpu, sightlines->answer_buffer,
                                    sightlines->answers.items, count * sizeof(uint32_t));
    reed_bitset_clear(&sightlines->seen);
    for (uint32_t i = 0; is_read && i < count; i++) {
        if (!sightlines->answers.items[i]) {
            reed_bitset_add(&sightlines->seen, sightlines->entities.items[i]);
        }
    }
    sightlines->is_answered = false;
    sightlines->collected_at = now;
}

bool sightlines_are_behind(const Sightlines *sightlines) {
    return sightlines->is_answered;
}

bool sightlines_see(const Sightlines *sightlines, ReedEntity entity) {
    return reed_bitset_has(&sightlines->seen, entity.index);
}

const ReedRenderPass sightlines_pass = {"sightlines", .reads = {"depth"}, .create = create,
                                        .destroy = destroy, .draw = draw};
