#include "renderer.h"
#include "temporal.h"

enum {
    IDLE_FRAME_LIMIT = 120,
    OUTPUT_VIEW = VIEW_LIMIT
};

ReedViewer *viewer_find(ReedRenderer *renderer, uint64_t id) {
    REED_ARRAY_EACH(viewer, &renderer->viewers) {
        if ((*viewer)->id == id) {
            return *viewer;
        }
    }

    ReedViewer *viewer = REED_NEW(ReedViewer);
    viewer->renderer = renderer;
    viewer->id = id;
    viewer->uniforms = reed_buffer_create(renderer->gpu, "views", REED_BUFFER_UNIFORM,
                                          (OUTPUT_VIEW + 1) * sizeof(GpuView));
    sight_create(&viewer->sight, &renderer->culling);
    REED_ARRAY_PUSH(&renderer->viewers, viewer);
    return viewer;
}

void viewer_destroy(ReedViewer *viewer) {
    resources_sweep(viewer, true);
    REED_ARRAY_FREE(&viewer->resources);
    sight_destroy(&viewer->sight);
    reed_buffer_destroy(viewer->renderer->gpu, viewer->uniforms);
    reed_free(viewer);
}

void viewers_sweep(ReedRenderer *renderer) {
    for (uint32_t i = renderer->viewers.count; i-- > 0;) {
        if (++renderer->viewers.items[i]->idle_frames > IDLE_FRAME_LIMIT) {
            viewer_destroy(renderer->viewers.items[i]);
            REED_ARRAY_REMOVE_SWAP(&renderer->viewers, i);
        }
    }
}

/// What is drawn for another pass to use has the size that was asked for.
static uint32_t scaled(const ReedViewer *viewer, const Shot *shot, uint32_t side, float scale) {
    float limit = (float)reed_gpu_info(viewer->renderer->gpu)->texture_side_limit;
    return shot->goal ? side : (uint32_t)REED_CLAMP(roundf((float)side * scale), 1, limit);
}

static void describe_frame(ReedViewer *viewer, const Shot *shot) {
    const ReedRenderSettings *settings =
        shot->settings ? shot->settings : &viewer->renderer->settings;
    ReedRenderFrame frame = {.viewer = viewer,
                             .role = shot->role,
                             .camera = &viewer->camera,
                             .settings = settings,
                             .pipeline = settings->pipeline,
                             .sample_count = reed_render_sample_count(settings),
                             .width = scaled(viewer, shot, shot->width, settings->scale),
                             .height = scaled(viewer, shot, shot->height, settings->scale),
                             .output_width = shot->width,
                             .output_height = shot->height};

    const ReedRenderFrame *last = &viewer->frame;
    bool goes_on = frame.width == last->width && frame.height == last->height &&
                   frame.output_width == last->output_width &&
                   frame.output_height == last->output_height &&
                   shot->camera.take == viewer->camera.take;
    frame.time = viewer->renderer->time;
    frame.earlier_time = goes_on ? last->time : frame.time;
    frame.age = goes_on ? last->age + 1 : 0;
    frame.repeats = REED_MIN(viewer->renderer->repeats, frame.age);
    frame.is_temporal = !shot->goal && settings->antialiasing == REED_ANTIALIASING_TEMPORAL;
    viewer->camera = shot->camera;
    viewer->frame = frame;
}

static void upload_views(ReedViewer *viewer, uint32_t first) {
    Views *views = &viewer->views;
    for (uint32_t i = 0; i < views->count; i++) {
        views->uniforms[i].time = viewer->frame.time;
        views->uniforms[i].earlier_time = viewer->frame.earlier_time;
    }
    reed_buffer_write(viewer->renderer->gpu, viewer->uniforms, first * sizeof(GpuView),
                      views->uniforms, views->count * sizeof(GpuView));
}

static void place_views(ReedViewer *viewer) {
    const ReedRenderFrame *frame = &viewer->frame;
    const ReedRenderSettings *settings = frame->settings;
    float exposure = exp2f(settings->exposure);
    ReedGpu *gpu = viewer->renderer->gpu;
    Views *views = &viewer->views;

    views_set_camera(views, frame->camera, frame->output_width, frame->output_height, exposure);
    GpuView *camera = &views->uniforms[0];
    camera->scene_jitter = frame->is_temporal ? temporal_jitter(frame) : (ReedVec2){0};
    upload_views(viewer, OUTPUT_VIEW);

    // The scene has the picture's shape, however its sides were rounded.
    camera->size = (ReedVec2){(float)frame->width, (float)frame->height};
    views->regions[0] = (ReedRegion){0, 0, frame->width, frame->height};
    camera->jitter = camera->scene_jitter;
    camera->to_clip = view_shifted(camera, camera->jitter);
    camera->frame = frame->is_temporal ? frame->age : 0;
    camera->mip_bias = frame->is_temporal ? fminf(log2f(settings->scale), 0) : 0;
    camera->level_error = settings->lod_error * 2 * reed_vec3_length(camera->up) / camera->size.y;

    const ReedLightChange *sun = renderer_sun(viewer->renderer);
    float shadow_distance = fminf(settings->shadow_distance, frame->camera->far);
    if (settings->sun_shadows && sun && sun->casts_shadows && shadow_distance > 0) {
        views_add_cascades(views, reed_vec3_scale(sun->direction, -1), shadow_distance,
                           cascade_size(gpu, settings));
    }
}

static ReedBindings bind_view(const ReedViewer *viewer, uint32_t index) {
    return REED_BINDINGS(viewer->renderer->gpu, viewer->renderer->layouts.view,
                         {viewer->uniforms, .offset = index * sizeof(GpuView)});
}

void viewer_publish_views(ReedViewer *viewer) {
    ReedRenderFrame *frame = &viewer->frame;
    const Views *views = &viewer->views;
    upload_views(viewer, 0);
    frame->view_count = views->count;
    for (uint32_t i = 0; i < views->count; i++) {
        frame->views[i] = (ReedRenderView){bind_view(viewer, i), views->regions[i],
                                           views->uniforms[i].to_clip, views->planes[i]};
    }
    frame->view = frame->views[0].bindings;
    frame->output_view = bind_view(viewer, OUTPUT_VIEW);
}

void viewer_begin(ReedViewer *viewer, const Shot *shot) {
    viewer->idle_frames = 0;
    viewer->leaves_out_deformed = shot->leaves_out_deformed;
    resources_sweep(viewer, false);
    describe_frame(viewer, shot);
    place_views(viewer);
    viewer_publish_views(viewer);
}

ReedRenderSettings viewer_plain_settings(const ReedRenderer *renderer) {
    ReedRenderSettings settings = renderer->settings;
    settings.pipeline = REED_PIPELINE_DEFERRED;
    settings.antialiasing = REED_ANTIALIASING_NONE;
    settings.ambient_occlusion = REED_AMBIENT_OCCLUSION_OFF;
    settings.rasterizer = REED_RASTERIZER_HARDWARE;
    settings.scale = 1;
    settings.shadow_distance = 0;
    settings.culling = true;
    return settings;
}

const ReedRenderFrame *viewer_draw(ReedRenderer *renderer, const Shot *shot) {
    ReedViewer *viewer = viewer_find(renderer, shot->viewer);
    viewer_begin(viewer, shot);
    graph_draw(&renderer->graph, REED_SCOPE_CAMERA, &viewer->frame, shot->goal);
    return &viewer->frame;
}

void reed_frame_ask_for_another(const ReedRenderFrame *frame) {
    frame->viewer->renderer->wants_another = true;
}
