#include "sight.h"

enum {
    GROUP_SIZE = 256,
    PYRAMID_TILE = 32
};

/// As cull.wgsl declares them.
typedef struct GpuSightView {
    ReedVec4 planes[PLANE_COUNT];
    uint32_t plane_count, casters_only, padding[2];
} GpuSightView;

typedef struct GpuSight {
    ReedMat4 to_clip;
    ReedVec3 eye;
    float error_per_metre, error_anywhere;
    uint32_t object_count, draw_count, view_count;
    uint32_t width, height, blended_count, tests_occlusion;
    uint32_t layers, has_camera, leaves_out_deformed, padding;
    GpuSightView views[VIEW_LIMIT];
} GpuSight;

void sight_create(Sight *sight, const Culling *culling) {
    ReedGpu *gpu = culling->gpu;
    uint32_t instances = REED_BUFFER_STORAGE | REED_BUFFER_VERTEX;
    *sight = (Sight){
        .culling = culling,
        .draws = reed_buffer_create(gpu, "draws", REED_BUFFER_STORAGE | REED_BUFFER_INDIRECT, 0),
        .visible = reed_buffer_create(gpu, "visible meshes", instances, 0),
        .blended = reed_buffer_create(gpu, "blended meshes", instances, 0),
        .uniforms = reed_buffer_create(gpu, "culling", REED_BUFFER_UNIFORM, sizeof(GpuSight)),
        .verdicts = reed_buffer_create(gpu, "culling verdicts", REED_BUFFER_STORAGE, 0),
        .counters = reed_buffer_create(gpu, "draw counters", REED_BUFFER_STORAGE, 0),
        .pyramid = reed_buffer_create(gpu, "depth pyramid", REED_BUFFER_STORAGE, 0),
    };
}

void sight_destroy(Sight *sight) {
    ReedGpu *gpu = sight->culling->gpu;
    ReedBuffer buffers[] = {sight->draws,    sight->visible,  sight->blended, sight->uniforms,
                            sight->verdicts, sight->counters, sight->pyramid};
    for (size_t i = 0; i < REED_COUNT(buffers); i++) {
        reed_buffer_destroy(gpu, buffers[i]);
    }
    blended_order_free(&sight->blended_order);
}

static uint32_t tile_count(uint32_t pixels) {
    return (pixels + PYRAMID_TILE - 1) / PYRAMID_TILE;
}

void sight_set_depth(Sight *sight, ReedTexture depth, uint32_t width, uint32_t height) {
    ReedGpu *gpu = sight->culling->gpu;
    sight->depth = depth;
    sight->width = width;
    sight->height = height;

    // Each level has a quarter of the squares of the one before, so a third of the pixels is room.
    size_t pixel_count =
        (size_t)tile_count(width) * tile_count(height) * PYRAMID_TILE * PYRAMID_TILE;
    reed_buffer_reserve(gpu, sight->pyramid, pixel_count / 3 * sizeof(float));
}

SightDesc sight_describe_camera(const Views *views, const ReedRenderSettings *settings) {
    const GpuView *camera = &views->uniforms[0];
    float error = settings->lod_error * 2 * reed_vec3_length(camera->up) / camera->size.y;
    SightDesc desc = {
        .eye = camera->eye,
        .layers = UINT32_MAX,
        .view_count = views->count,
        .error_per_metre = camera->is_orthographic ? 0 : error,
        .error_anywhere = camera->is_orthographic ? error : 0,
        .camera = camera,
        .tests_occlusion = settings->culling,
    };

    for (uint32_t i = 0; i < views->count; i++) {
        uint32_t plane_count = i == 0 ? CAMERA_PLANE_COUNT : PLANE_COUNT;
        desc.views[i] = (SightView){views->planes[i], settings->culling ? plane_count : 0, i > 0};
    }
    return desc;
}

static void sort_blended(Sight *sight, const Objects *objects, const GpuView *camera) {
    BlendedOrder *order = &sight->blended_order;
    blended_order_sort(order, objects, camera->eye, camera->forward);
    reed_buffer_put(sight->culling->gpu, sight->blended, 0, order->objects.items,
                    order->objects.count * sizeof(uint32_t));
}

static uint32_t first_draw(const Sight *sight, uint32_t list) {
    uint32_t place = list < LATE_LIST ? list : sight->view_count + list - LATE_LIST;
    return place * sight->culling->list.templates.count;
}

static void reserve_results(Sight *sight) {
    ReedGpu *gpu = sight->culling->gpu;
    size_t batched_count = first_draw(sight, BLENDED_LIST);
    size_t draw_count = batched_count + sight->blended_order.objects.count;
    size_t list_size = sight->object_count * sizeof(uint32_t);

    // Only many views that each saw millions of objects could fill the largest buffer.
    size_t visible_size =
        REED_MIN(list_size * sight->view_count, reed_gpu_info(gpu)->storage_size_limit & ~3ull);

    reed_buffer_reserve(gpu, sight->verdicts, list_size);
    reed_buffer_reserve(gpu, sight->counters, (1 + batched_count) * sizeof(uint32_t));
    reed_buffer_reserve(gpu, sight->draws, draw_count * sizeof(ReedIndirectDraw));
    reed_buffer_reserve(gpu, sight->visible, visible_size);
}

static void write_uniforms(const Sight *sight, const SightDesc *desc) {
    GpuSight uniforms = {
        .to_clip = desc->camera ? desc->camera->to_clip : (ReedMat4){{{0}}},
        .eye = desc->eye,
        .error_per_metre = desc->error_per_metre,
        .error_anywhere = desc->error_anywhere,
        .object_count = sight->object_count,
        .draw_count = sight->culling->list.templates.count,
        .view_count = desc->view_count,
        .width = sight->width,
        .height = sight->height,
        .blended_count = sight->blended_order.objects.count,
        .tests_occlusion = desc->tests_occlusion,
        .layers = desc->layers,
        .has_camera = sight->has_camera,
        .leaves_out_deformed = desc->leaves_out_deformed,
    };

    for (uint32_t i = 0; i < desc->view_count; i++) {
        const SightView *view = &desc->views[i];
        REED_ASSERT(view->plane_count <= PLANE_COUNT);
        uniforms.views[i].plane_count = view->plane_count;
        uniforms.views[i].casters_only = view->casters_only;
        for (uint32_t plane = 0; plane < view->plane_count; plane++) {
            uniforms.views[i].planes[plane] = view->planes[plane];
        }
    }
    reed_buffer_write(sight->culling->gpu, sight->uniforms, 0, &uniforms,
                      offsetof(GpuSight, views) + desc->view_count * sizeof(GpuSightView));
}

void sight_prepare(Sight *sight, const Objects *objects, const SightDesc *desc) {
    REED_ASSERT(desc->view_count > 0 && desc->view_count <= VIEW_LIMIT);
    sight->objects = objects;
    sight->computed_depths = sight->computed_shadows = (ReedBuffer){0};
    sight->view_count = desc->view_count;
    sight->object_count = objects->list.count;
    sight->has_camera = desc->camera != NULL;

    if (desc->camera) {
        sort_blended(sight, objects, desc->camera);
    }
    reserve_results(sight);
    write_uniforms(sight, desc);
}

static void run_step(ReedGpu *gpu, ReedPipeline step, uint32_t count) {
    if (count > 0) {
        reed_pass_set_pipeline(gpu, step);
        reed_pass_dispatch(gpu, (count + GROUP_SIZE - 1) / GROUP_SIZE, 1, 1);
    }
}

static void run_round(const Sight *sight, const Round *round, uint32_t list_count) {
    const Culling *culling = sight->culling;
    ReedGpu *gpu = culling->gpu;
    REED_PASS_BIND(gpu, 0, culling->layout, {sight->uniforms}, {sight->objects->buffer},
                   {culling->batches}, {culling->templates}, {sight->blended}, {sight->verdicts},
                   {sight->counters}, {sight->draws}, {sight->visible}, {sight->pyramid},
                   {sight->objects->deformations});
    run_step(gpu, round->classify, sight->object_count);
    run_step(gpu, round->allocate, list_count * sight->culling->list.templates.count);
    run_step(gpu, round->scatter, sight->object_count);
}

void sight_cull(const Sight *sight) {
    ReedGpu *gpu = sight->culling->gpu;
    reed_buffer_clear(gpu, sight->counters);
    reed_pass_begin_compute(gpu, "culling");
    run_round(sight, &sight->culling->early, sight->view_count);
    reed_pass_end(gpu);
}

void sight_cull_late(const Sight *sight) {
    REED_ASSERT(sight->has_camera);
    const Culling *culling = sight->culling;
    ReedGpu *gpu = culling->gpu;
    reed_pass_begin_compute(gpu, "culling");
    reed_pass_set_pipeline(gpu, culling->build_pyramid);
    REED_PASS_BIND(
        gpu, 0, culling->pyramid_layout, {.texture = sight->depth}, {sight->pyramid},
        {sight->computed_depths.generation ? sight->computed_depths : culling->no_depths});
    reed_pass_dispatch(gpu, tile_count(sight->width), tile_count(sight->height), 1);

    run_round(sight, &culling->late, 1);
    run_step(gpu, culling->order_blended, sight->blended_order.objects.count);
    reed_pass_end(gpu);
}

void sight_draw(const Sight *sight, uint32_t list, DrawRun run) {
    reed_pass_draw_indirect(sight->culling->gpu, sight->draws, first_draw(sight, list) + run.first,
                            run.count);
}

ReedRenderStatistics sight_read_statistics(const Sight *sight) {
    uint32_t count = first_draw(sight, BLENDED_LIST) + sight->blended_order.objects.count;
    ReedIndirectDraw *draws = REED_NEW_ARRAY(ReedIndirectDraw, count);
    reed_buffer_read(sight->culling->gpu, sight->draws, draws, count * sizeof *draws);

    ReedRenderStatistics statistics = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint64_t triangles = (uint64_t)draws[i].instance_count * (draws[i].index_count / 3);
        if (i < first_draw(sight, 1) || i >= first_draw(sight, LATE_LIST)) {
            statistics.meshes += draws[i].instance_count;
            statistics.triangles += triangles;
        } else {
            statistics.shadow_triangles += triangles;
        }
    }

    reed_free(draws);
    return statistics;
}
