// The render passes of layers: which layers are drawn when, and for what purpose.
#include "pass.h"

#include "casters.h"

#include <reed/layer_pass.h>

enum {
    FEWEST_COLUMNS = 64, ///< Of culling workgroups, for however small a picture.
    PIXELS_PER_COLUMN = 64,
    LISTS_SIZE = 1024,
    TOTAL_COUNT = 3,
};

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    Pass *pass = REED_NEW(Pass);
    pass->gpu = gpu;
    pass->pipelines = (Pipelines){gpu, *layouts};
    return pass;
}

static void start(Pass *pass) {
    ReedGpu *gpu = pass->gpu;
    pipelines_start(&pass->pipelines);
    pass->jobs = reed_buffer_create(gpu, "selected cells", REED_BUFFER_STORAGE, 0);
    pass->lists = reed_buffer_create(gpu, "instance lists", REED_BUFFER_STORAGE, LISTS_SIZE);
    pass->drawn = reed_buffer_create(gpu, "drawn instances", REED_BUFFER_STORAGE, 0);
    pass->draws =
        reed_buffer_create(gpu, "instance draws", REED_BUFFER_STORAGE | REED_BUFFER_INDIRECT, 0);
    pass->fleck_depths = reed_buffer_create(gpu, "fleck depths", REED_BUFFER_STORAGE, 0);
    pass->totals = reed_buffer_create(gpu, "instance totals", REED_BUFFER_STORAGE,
                                      TOTAL_COUNT * sizeof(uint64_t));
}

static void destroy(void *state) {
    Pass *pass = state;
    copies_free(pass);

    ReedBuffer buffers[] = {pass->jobs,  pass->lists,  pass->drawn,
                            pass->draws, pass->totals, pass->fleck_depths};
    for (size_t i = 0; i < REED_COUNT(buffers); i++) {
        reed_buffer_destroy(pass->gpu, buffers[i]);
    }
    reed_free(pass);
}

static void apply(void *state, const void *message) {
    Pass *pass = state;
    const LayerChanges *changes = message;
    if (!pass->lists.generation) {
        start(pass);
    }

    pass->earlier_gusts_passed = pass->weather.gusts_passed;
    pass->weather = changes->weather;
    pass->debug_view = changes->debug_view;
    copies_update(pass, changes);
}

/// Layers that are left out count as dropped, so that no lamp or probe keeps a picture without
/// them.
static bool can_draw(const Pass *pass) {
    if (pass->layers.count > 0 && !pipelines_can_cull(&pass->pipelines)) {
        reed_gpu_count_drop(pass->gpu);
        return false;
    }
    return pass->layers.count > 0;
}

static void draw_layers(Pass *pass, const ReedRenderFrame *frame, Purpose purpose) {
    if (!can_draw(pass)) {
        return;
    }

    GpuLayer uniforms;
    uniforms_set_frame(&uniforms, frame, &pass->weather);
    uniforms.debug_view = pass->debug_view;
    // A page has one buffer for all of a frame's purposes, and each sees the last write to it.
    if (frame->is_temporal) {
        uniforms.earlier_gusts_passed = pass->earlier_gusts_passed;
    }
    size_t depths_size = (size_t)frame->width * frame->height * sizeof(float);
    reed_buffer_reserve(pass->gpu, pass->fleck_depths, depths_size);
    reed_buffer_clear(pass->gpu, pass->fleck_depths);
    reed_buffer_clear(pass->gpu, pass->totals);

    uint32_t columns = REED_MAX(frame->width * frame->height / PIXELS_PER_COLUMN, FEWEST_COLUMNS);
    REED_ARRAY_EACH(copy, &pass->layers) {
        if (shape_has_anything_for(&copy->shape, purpose) &&
            reed_render_camera_sees(frame->camera, copy->shown.render_layer) &&
            uniforms_set_layer(&uniforms, frame, &copy->shown, &copy->shape, &pass->weather)) {
            copy_draw(pass, frame, copy, &uniforms, purpose, columns);
        }
    }
}

static Purpose surface_purpose(ReedRenderPipeline pipeline) {
    return pipeline == REED_PIPELINE_FORWARD ? PURPOSE_DEPTH : PURPOSE_GBUFFER;
}

static Purpose shading_purpose(uint32_t sample_count) {
    return sample_count > 1 ? PURPOSE_MULTISAMPLED : PURPOSE_SHADED;
}

static bool is_ready_for(Pass *pass, Purpose purpose) {
    Pipelines *pipelines = &pass->pipelines;
    bool is_ready = true;
    REED_ARRAY_EACH(copy, &pass->layers) {
        is_ready &= reed_pipeline_is_done(pass->gpu, pipelines_fleck(pipelines, purpose));
        REED_ARRAY_EACH(part, &copy->shape.parts) {
            is_ready &= reed_pipeline_is_done(
                pass->gpu, pipelines_mesh(pipelines, purpose, part->style, pass->debug_view));
        }
    }
    return is_ready;
}

static bool has_anything_moved(const Pass *pass) {
    bool wind_has_blown =
        pass->earlier_gusts_passed != pass->weather.gusts_passed && pass->weather.wind.strength > 0;
    bool has_moved = false;
    REED_ARRAY_EACH(copy, &pass->layers) {
        has_moved |= (wind_has_blown && copy->shown.layer.settings.sway > 0) ||
                     copy->shape.has_shader ||
                     memcmp((const void *)&copy->earlier_place, (const void *)&copy->shown.place,
                            sizeof(ReedAffine)) != 0;
    }
    return has_moved;
}

static void draw(void *state, const ReedRenderFrame *frame) {
    Purpose moving =
        frame->pipeline == REED_PIPELINE_FORWARD ? PURPOSE_MOVING_DEPTH : PURPOSE_MOVING_GBUFFER;
    bool tells_motion = has_anything_moved(state) && reed_frame_motion(frame).generation &&
                        is_ready_for(state, moving);
    draw_layers(state, frame, tells_motion ? moving : surface_purpose(frame->pipeline));
}

/// Shading needs every page's shadows and depth, and by then the lists have been reused. So the
/// forward pipeline culls twice.
static void shade(void *state, const ReedRenderFrame *frame) {
    if (frame->pipeline == REED_PIPELINE_FORWARD) {
        pipelines_follow_light(&((Pass *)state)->pipelines, frame->light_features);
        draw_layers(state, frame, shading_purpose(frame->sample_count));
    }
}

/// Further lobes cull again too, but count into a buffer that nothing reads.
static void shade_late(Pass *pass, const ReedRenderFrame *frame, Purpose purpose) {
    bool has_any = false;
    REED_ARRAY_EACH(copy, &pass->layers) {
        has_any |= shape_has_anything_for(&copy->shape, purpose);
    }
    if (has_any) {
        pipelines_follow_light(&pass->pipelines, frame->light_features);
        ReedBuffer totals = pass->totals;
        pass->totals = reed_frame_storage(frame, "instances counted again", REED_BUFFER_STORAGE,
                                          TOTAL_COUNT * sizeof(uint64_t));
        draw_layers(pass, frame, purpose);
        pass->totals = totals;
    }
}

static void shade_lobes(void *state, const ReedRenderFrame *frame) {
    if (frame->pipeline == REED_PIPELINE_DEFERRED) {
        shade_late(state, frame, PURPOSE_LOBES);
    }
}

static void shade_glass(void *state, const ReedRenderFrame *frame) {
    Pass *pass = state;
    reed_render_show_through(pass->pipelines.layouts.materials, frame);
    shade_late(pass, frame, PURPOSE_GLASS);
    reed_render_show_through(pass->pipelines.layouts.materials, NULL);
}

static bool prepare(void *state, const ReedRenderSettings *settings) {
    bool is_ready = is_ready_for(state, surface_purpose(settings->pipeline));
    if (settings->pipeline == REED_PIPELINE_FORWARD) {
        is_ready &= is_ready_for(state, shading_purpose(reed_render_sample_count(settings)));
    }
    return is_ready;
}

static Nearby nearby_of(const Pass *pass, const GpuCopy *copy, const ReedCasterQuery *query) {
    return find_nearby(&copy->shown, copy->pages.table, &copy->shape, &pass->weather, query);
}

static void draw_casters(void *state, const ReedRenderFrame *frame) {
    Pass *pass = state;
    if (!can_draw(pass)) {
        return;
    }

    ReedCasterQuery query = {frame->camera->position, frame->camera->far, .is_for_shadows = true};
    GpuLayer uniforms;
    uniforms_set_frame(&uniforms, frame, &pass->weather);

    REED_ARRAY_EACH(copy, &pass->layers) {
        uint32_t cells = nearby_of(pass, copy, &query).cell_count;
        if (cells > 0 &&
            uniforms_set_layer(&uniforms, frame, &copy->shown, &copy->shape, &pass->weather)) {
            // It would be measured from the light, and a camera may be anywhere.
            uniforms.draw_distance = FARTHEST_EYE;
            copy_draw(pass, frame, copy, &uniforms, PURPOSE_SHADOW,
                      cells * (frame->view_count - 1));
        }
    }
}

static uint64_t hash_casters(void *state, const ReedCasterQuery *query) {
    Pass *pass = state;
    uint64_t hash = 0;
    REED_ARRAY_EACH(copy, &pass->layers) {
        Nearby nearby = nearby_of(pass, copy, query);
        hash += nearby.hash + (nearby.cell_count > 0 ? copy->pages.missing : 0);

        // As with meshes, probes do not follow parameters, which often change in every frame.
        if (nearby.cell_count > 0 && query->is_for_shadows && copy->shape.has_shader) {
            hash += reed_render_appearance_hash(pass->pipelines.layouts.materials,
                                                copy->shown.appearance);
        }
    }
    return hash;
}

static void count(void *state, ReedRenderStatistics *statistics) {
    const Pass *pass = state;
    uint64_t totals[TOTAL_COUNT];
    if (pass->layers.count > 0 &&
        reed_buffer_read(pass->gpu, pass->totals, totals, sizeof totals)) {
        statistics->meshes += totals[0];
        statistics->triangles += totals[1];
        statistics->shadow_triangles += totals[2];
    }
}

/// Reading "backdrop" puts it before blended meshes. It draws there only once that has been copied.
static const ReedRenderPass glass_pass = {
    "instance layer glass", .reads = {"lighting", "pyramid", "depth", "backdrop", "refracted"},
    .draw = shade_glass};

static const ReedRenderPass lobe_pass = {
    "instance layer lobes", .reads = {"lighting", "pyramid", "depth"},
    .changes = {"backdrop", "lobes"}, .draw = shade_lobes, .sequel = &glass_pass};

static const ReedRenderPass shading_pass = {
    "instance layer shading", .reads = {"lighting", "pyramid"},
    .changes = {"samples", "sample depth"}, .draw = shade, .sequel = &lobe_pass};

const ReedRenderPass reed_layer_pass = {
    "instance layers",
    .reads = {"pyramid"},
    .changes = {"depth", "gbuffer", "shadows"},
    .create = create,
    .destroy = destroy,
    .apply = apply,
    .draw = draw,
    .count = count,
    .draw_casters = draw_casters,
    .hash_casters = hash_casters,
    .prepare = prepare,
    .sequel = &shading_pass,
};

ReedLayerMemory reed_layer_pass_memory(const void *state) {
    const Pass *pass = state;
    ReedLayerMemory memory = {.uploaded = pass->uploaded, .working = pass->drawn_size};
    REED_ARRAY_EACH(copy, &pass->layers) {
        memory.stored += pages_size(&copy->pages);
    }
    return memory;
}
