#include "culling.h"

#include "shaders.h"

enum {
    GROUP_SIZE = 256,
    PYRAMID_TILE = 32
};

/// As cull.wgsl declares it.
typedef struct GpuCulling {
    ReedVec4 planes[VIEW_LIMIT][PLANE_COUNT];
    ReedMat4 to_clip;
    ReedVec3 eye;
    float error_per_metre, error_anywhere;
    uint32_t object_count, draw_count, view_count;
    uint32_t width, height, blended_count, tests_occlusion;
} GpuCulling;

static ReedPipeline create_step(const Culling *culling, ReedShader shader, const char *entry) {
    return reed_pipeline_create_compute(culling->gpu,
                                        &(ReedComputeDesc){shader, entry, {culling->layout}});
}

void culling_create(Culling *culling, ReedGpu *gpu) {
    uint32_t instances = REED_BUFFER_STORAGE | REED_BUFFER_VERTEX;
    *culling = (Culling){
        .gpu = gpu,
        .draws = reed_buffer_create(gpu, "draws", REED_BUFFER_STORAGE | REED_BUFFER_INDIRECT, 0),
        .visible = reed_buffer_create(gpu, "visible meshes", instances, 0),
        .blended = reed_buffer_create(gpu, "blended meshes", instances, 0),
        .uniforms = reed_buffer_create(gpu, "culling", REED_BUFFER_UNIFORM, sizeof(GpuCulling)),
        .batches = reed_buffer_create(gpu, "batches", REED_BUFFER_STORAGE, 0),
        .templates = reed_buffer_create(gpu, "draw templates", REED_BUFFER_STORAGE, 0),
        .verdicts = reed_buffer_create(gpu, "culling verdicts", REED_BUFFER_STORAGE, 0),
        .counters = reed_buffer_create(gpu, "draw counters", REED_BUFFER_STORAGE, 0),
        .layout = REED_LAYOUT(gpu, REED_SLOT_UNIFORM, REED_SLOT_STORAGE, REED_SLOT_STORAGE,
                              REED_SLOT_STORAGE, REED_SLOT_STORAGE, REED_SLOT_WRITTEN_STORAGE,
                              REED_SLOT_WRITTEN_STORAGE, REED_SLOT_WRITTEN_STORAGE,
                              REED_SLOT_WRITTEN_STORAGE, REED_SLOT_STORAGE, REED_SLOT_STORAGE),
        .pyramid = reed_buffer_create(gpu, "depth pyramid", REED_BUFFER_STORAGE, 0),
        .pyramid_layout = REED_LAYOUT(gpu, REED_SLOT_DEPTH, REED_SLOT_WRITTEN_STORAGE),
    };

    ReedShader shader = shader_load(gpu, "cull.wgsl");
    culling->early =
        (Round){create_step(culling, shader, "classify"), create_step(culling, shader, "allocate"),
                create_step(culling, shader, "scatter")};
    culling->late = (Round){create_step(culling, shader, "classify_late"),
                            create_step(culling, shader, "allocate_late"),
                            create_step(culling, shader, "scatter_late")};
    culling->order_blended = create_step(culling, shader, "order_blended");

    ReedComputeDesc pyramid = {
        shader_load(gpu, "pyramid.wgsl"), "build_pyramid", {culling->pyramid_layout}};
    culling->build_pyramid = reed_pipeline_create_compute(gpu, &pyramid);
}

void culling_destroy(Culling *culling) {
    draw_list_free(&culling->list);
}

static uint32_t tile_count(uint32_t pixels) {
    return (pixels + PYRAMID_TILE - 1) / PYRAMID_TILE;
}

void culling_set_targets(Culling *culling, const Targets *targets) {
    // Each level has a quarter of the squares of the one before, so a third of the pixels is room.
    size_t pixel_count = (size_t)tile_count(targets->width) * tile_count(targets->height) *
                         PYRAMID_TILE * PYRAMID_TILE;
    reed_buffer_reserve(culling->gpu, culling->pyramid, pixel_count / 3 * sizeof(float));
    REED_BIND(culling->gpu, &culling->pyramid_bindings, culling->pyramid_layout,
              {.texture = targets->depth}, {culling->pyramid});
    culling->bindings_are_stale = true;
}

static bool upload_draw_list(Culling *culling, Objects *objects, const GpuView *camera) {
    ReedGpu *gpu = culling->gpu;
    DrawList *list = &culling->list;
    bool grew = false;

    if (objects->models->batches_changed) {
        objects->models->batches_changed = false;
        draw_list_build(list, objects->models);
        grew |= reed_range_write(gpu, culling->batches, (ReedRange){0, list->batches.count},
                                 list->batches.items, sizeof(GpuBatch));
        grew |= reed_range_write(gpu, culling->templates, (ReedRange){0, list->templates.count},
                                 list->templates.items, sizeof(ReedIndirectDraw));
    }

    draw_list_sort_blended(list, objects, camera->eye, camera->forward);
    grew |= reed_range_write(gpu, culling->blended, (ReedRange){0, list->blended.count},
                             list->blended.items, sizeof(uint32_t));
    return grew;
}

static bool reserve_results(Culling *culling, size_t object_count) {
    ReedGpu *gpu = culling->gpu;
    size_t batched_count = culling_first_draw(culling, BLENDED_LIST);
    size_t draw_count = batched_count + culling->list.blended.count;

    bool grew = reed_buffer_reserve(gpu, culling->verdicts, object_count * sizeof(uint32_t));
    grew |= reed_buffer_reserve(gpu, culling->counters, (1 + batched_count) * sizeof(uint32_t));
    grew |= reed_buffer_reserve(gpu, culling->draws, draw_count * sizeof(ReedIndirectDraw));
    grew |= reed_buffer_reserve(gpu, culling->visible,
                                object_count * culling->view_count * sizeof(uint32_t));
    return grew;
}

void culling_prepare(Culling *culling, Objects *objects, bool objects_grew, const Views *views,
                     const ReedRenderSettings *settings) {
    const GpuView *camera = &views->uniforms[0];
    culling->view_count = views->count;

    bool grew = upload_draw_list(culling, objects, camera);
    grew |= reserve_results(culling, objects->list.count);
    if (grew || objects_grew || culling->bindings_are_stale) {
        culling->bindings_are_stale = false;
        REED_BIND(culling->gpu, &culling->bindings, culling->layout, {culling->uniforms},
                  {objects->buffer}, {culling->batches}, {culling->templates}, {culling->blended},
                  {culling->verdicts}, {culling->counters}, {culling->draws}, {culling->visible},
                  {culling->pyramid}, {objects->deformations});
    }

    float error = settings->lod_error * 2 * reed_vec3_length(camera->up) / camera->size.y;
    GpuCulling uniforms = {
        .to_clip = camera->to_clip,
        .eye = camera->eye,
        .error_per_metre = camera->is_orthographic ? 0 : error,
        .error_anywhere = camera->is_orthographic ? error : 0,
        .object_count = objects->list.count,
        .draw_count = culling->list.templates.count,
        .view_count = views->count,
        .width = (uint32_t)camera->size.x,
        .height = (uint32_t)camera->size.y,
        .tests_occlusion = settings->culling,
        .blended_count = culling->list.blended.count,
    };
    if (settings->culling) {
        memcpy(uniforms.planes, views->planes, sizeof uniforms.planes);
    }
    reed_buffer_write(culling->gpu, culling->uniforms, 0, &uniforms, sizeof uniforms);
}

static void run_step(ReedGpu *gpu, ReedPipeline step, uint32_t count) {
    if (count > 0) {
        reed_pass_set_pipeline(gpu, step);
        reed_pass_dispatch(gpu, (count + GROUP_SIZE - 1) / GROUP_SIZE, 1, 1);
    }
}

static void run_round(const Culling *culling, const Round *round, const Objects *objects,
                      uint32_t list_count) {
    reed_pass_set_bindings(culling->gpu, 0, culling->bindings);
    run_step(culling->gpu, round->classify, objects->list.count);
    run_step(culling->gpu, round->allocate, list_count * culling->list.templates.count);
    run_step(culling->gpu, round->scatter, objects->list.count);
}

void culling_run_early(Culling *culling, const Objects *objects) {
    reed_buffer_clear(culling->gpu, culling->counters);
    reed_pass_begin_compute(culling->gpu, "culling");
    run_round(culling, &culling->early, objects, VIEW_LIMIT);
    reed_pass_end(culling->gpu);
}

void culling_run_late(Culling *culling, const Objects *objects, const Targets *targets) {
    ReedGpu *gpu = culling->gpu;
    reed_pass_begin_compute(gpu, "culling");
    reed_pass_set_pipeline(gpu, culling->build_pyramid);
    reed_pass_set_bindings(gpu, 0, culling->pyramid_bindings);
    reed_pass_dispatch(gpu, tile_count(targets->width), tile_count(targets->height), 1);

    run_round(culling, &culling->late, objects, 1);
    run_step(gpu, culling->order_blended, culling->list.blended.count);
    reed_pass_end(gpu);
}

ReedRenderStatistics culling_read_statistics(const Culling *culling) {
    uint32_t count = culling_first_draw(culling, BLENDED_LIST) + culling->list.blended.count;
    ReedIndirectDraw *draws = REED_NEW_ARRAY(ReedIndirectDraw, count);
    reed_buffer_read(culling->gpu, culling->draws, draws, count * sizeof *draws);

    ReedRenderStatistics statistics = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint64_t triangles = (uint64_t)draws[i].instance_count * (draws[i].index_count / 3);
        if (i < culling_first_draw(culling, 1) || i >= culling_first_draw(culling, LATE_LIST)) {
            statistics.meshes += draws[i].instance_count;
            statistics.triangles += triangles;
        } else {
            statistics.shadow_triangles += triangles;
        }
    }

    reed_free(draws);
    return statistics;
}
