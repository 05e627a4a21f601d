#include "renderer.h"
#include "shaders.h"

#define SAMPLING(takes_slopes) \
    "const SAMPLER_TAKES_SLOPES = " takes_slopes ";\n#include \"sloped_sampling.wgsl\"\n"

enum {
    LIST_LIMIT = VIEW_LIMIT + 1,
    TILE_LIMIT = 1 << 21,

    /// Workgroups take their work in turns. These many keep a large GPU full.
    TRIANGLE_GROUPS = 1024,
    TILE_GROUPS = 8192,
    SOFTWARE_GROUPS = 64,

    /// A smaller picture, such as a probe's, is not worth so many dispatches.
    FEWEST_PIXELS = 256 * 256 + 1,

    GROUP_RASTERIZER = GROUP_MATERIAL + 1
};

/// The bindings of rasterizer.wgsl.
enum {
    BOUND_JOB,
    BOUND_SETUP,
    BOUND_DRAWS,
    BOUND_TRAITS,
    BOUND_VISIBLE,
    BOUND_INDICES,
    BOUND_POSITIONS,
    BOUND_VERTICES,
    BOUND_STARTS,
    BOUND_QUEUED,
    BOUND_TILES,
    BOUND_DEPTHS,
    BOUND_OWNERS,
    BOUND_ATLAS,
    BOUND_DRAWN_DEPTH,
    BOUND_GBUFFER
};

/// As rasterizer.wgsl declares them.
enum {
    IS_COMPUTED = 1,
    IS_TWO_SIDED = 2,
    IS_MIRRORED = 4
};

typedef struct GpuCanvas {
    ReedMat4 to_clip;
    ReedVec2 size;
    uint32_t start, stride;
    float slope_bias;
    uint32_t is_camera, padding[2];
} GpuCanvas;

typedef struct GpuSetup {
    GpuCanvas canvases[LIST_LIMIT];
    uint32_t draw_count, late_list, atlas_stride, padding;
} GpuSetup;

static void create_pipelines(Rasterizer *rasterizer, const ReedRenderer *renderer) {
    static const char *const entries[RASTER_STEP_COUNT] = {
        "number_triangles", "opaque_triangles", "opaque_tiles", "cutout_triangles",
        "cutout_tiles",     "pack_atlas",       "fill_gbuffer"};

    // In compute shaders, lavapipe's anisotropic filter takes slopes from other threads.
    bool takes_slopes =
        !reed_gpu_info(renderer->gpu)->is_software || renderer->models.materials.anisotropy == 1;
    const ReedEmbeddedFile files[] = {
        {.name = "sampling.wgsl", .text = takes_slopes ? SAMPLING("true") : SAMPLING("false")},
        {0}};

    ReedSlot slots[REED_SLOT_LIMIT] = {[BOUND_DRAWN_DEPTH] = REED_SLOT_DEPTH,
                                       [BOUND_GBUFFER] = REED_SLOT_WRITTEN_RGBA32_UINT};
    for (int i = 0; i < BOUND_DRAWN_DEPTH; i++) {
        slots[i] = i < BOUND_DRAWS    ? REED_SLOT_UNIFORM
                   : i < BOUND_STARTS ? REED_SLOT_STORAGE
                                      : REED_SLOT_WRITTEN_STORAGE;
    }

    ReedGpu *gpu = renderer->gpu;
    rasterizer->layout = reed_layout_create(gpu, slots);
    ReedComputeDesc desc = {reed_shader_load(gpu, files, "rasterizer.wgsl"),
                            .groups = {renderer->layouts.view,
                                       renderer->mesh_passes.pipelines.objects_layout,
                                       renderer->layouts.material, rasterizer->layout}};
    for (int i = 0; i < RASTER_STEP_COUNT; i++) {
        desc.entry = entries[i];
        rasterizer->steps[i] = reed_pipeline_create_compute(gpu, &desc);
    }

    rasterizer->merge_layout = REED_LAYOUT(gpu, REED_SLOT_STORAGE);
    ReedRasterDesc merge = {shader_load(gpu, "merge_depth.wgsl"), "merge_vertex", "merge_fragment",
                            .groups = {renderer->layouts.view, rasterizer->merge_layout},
                            .depth = {REED_DEPTH_FORMAT, .reversed = true}};
    rasterizer->merge = reed_pipeline_create_raster(gpu, &merge);
}

static void start(Rasterizer *rasterizer, const ReedRenderer *renderer) {
    ReedGpu *gpu = renderer->gpu;
    create_pipelines(rasterizer, renderer);
    rasterizer->traits = reed_buffer_create(gpu, "draw traits", REED_BUFFER_STORAGE, 0);
    rasterizer->no_depth =
        reed_texture_create(gpu, &(ReedTextureDesc){"no depth", 1, 1, REED_DEPTH_FORMAT});
    rasterizer->no_gbuffer = reed_texture_create(
        gpu, &(ReedTextureDesc){"no g-buffer", 1, 1, REED_GBUFFER_FORMAT, REED_TEXTURE_STORAGE});
}

static bool may_be_wanted(const ReedGpu *gpu, const ReedRenderSettings *settings) {
    return settings->rasterizer == REED_RASTERIZER_AUTO
               ? reed_gpu_info(gpu)->rasterizes_slowly
               : settings->rasterizer == REED_RASTERIZER_COMPUTE;
}

static bool prepare(void *state, const ReedRenderSettings *settings) {
    ReedRenderer *renderer = state;
    Rasterizer *rasterizer = &renderer->rasterizer;
    if (!may_be_wanted(renderer->gpu, settings)) {
        return true;
    }
    if (!rasterizer->layout.generation) {
        start(rasterizer, renderer);
    }

    bool is_ready = reed_pipeline_is_done(renderer->gpu, rasterizer->merge);
    for (int i = 0; i < RASTER_STEP_COUNT; i++) {
        is_ready &= reed_pipeline_is_done(renderer->gpu, rasterizer->steps[i]);
    }
    return is_ready;
}

static void destroy(void *state) {
    Rasterizer *rasterizer = &((ReedRenderer *)state)->rasterizer;
    REED_ARRAY_FREE(&rasterizer->drawn);
    REED_ARRAY_FREE(&rasterizer->shaded);
    REED_ARRAY_FREE(&rasterizer->jobs);
}

/// Draws that are not the rasteriser's have no triangles to it, so a run may reach across them.
static void add_run(DrawRuns *runs, const DrawRun *run, bool joins_any) {
    if (runs->count > 0) {
        DrawRun *last = &runs->items[runs->count - 1];
        if (joins_any || last->material == run->material) {
            last->count = run->first + run->count - last->first;
            return;
        }
    }
    REED_ARRAY_PUSH(runs, *run);
}

static void read_draw_list(Rasterizer *rasterizer, const Culling *culling) {
    uint32_t *traits = REED_NEW_ARRAY(uint32_t, culling->list.templates.count);
    rasterizer->drawn.count = rasterizer->shaded.count = 0;
    rasterizer->revision = culling->revision;

    REED_ARRAY_EACH(run, &culling->list.runs) {
        if (!draw_run_is_standard(run)) {
            continue;
        }
        for (uint32_t i = run->first; i < run->first + run->count; i++) {
            traits[i] = IS_COMPUTED | (run->material->two_sided ? IS_TWO_SIDED : 0) |
                        (run->mirrored ? IS_MIRRORED : 0);
        }
        add_run(&rasterizer->drawn, run, run->kind < DRAW_CUTOUT);
        if (run->kind != DRAW_BLENDED) {
            add_run(&rasterizer->shaded, run, false);
        }
    }

    reed_buffer_put(culling->gpu, rasterizer->traits, 0, traits,
                    culling->list.templates.count * sizeof *traits);
    reed_free(traits);
}

static bool draws_camera(const ReedRenderFrame *frame) {
    return frame->pipeline == REED_PIPELINE_DEFERRED;
}

static uint32_t atlas_side(const ReedRenderFrame *frame) {
    return frame->view_count > 1 ? 2 * frame->views[1].region.width : 0;
}

static size_t atlas_row_size(const ReedRenderFrame *frame) {
    return reed_copy_row_size(atlas_side(frame) * sizeof(uint16_t));
}

/// The camera's pixels come first, and then the atlas.
static size_t depths_size(const ReedRenderFrame *frame) {
    size_t side = atlas_side(frame);
    return ((size_t)frame->width * frame->height + side * side) * sizeof(uint32_t);
}

static bool is_wanted(void *state, const ReedRenderFrame *frame) {
    const ReedRenderer *renderer = state;
    const ReedGpuInfo *info = reed_gpu_info(renderer->gpu);
    bool is_small = frame->settings->rasterizer == REED_RASTERIZER_AUTO &&
                    frame->width * frame->height < FEWEST_PIXELS;
    if (!may_be_wanted(renderer->gpu, frame->settings) || !renderer->rasterizer.layout.generation ||
        is_small) {
        return false;
    }

    size_t largest = REED_MAX(reed_buffer_size(renderer->gpu, renderer->models.vertices),
                              reed_buffer_size(renderer->gpu, renderer->models.indices));
    return (draws_camera(frame) || frame->view_count > 1) &&
           REED_MAX(largest, depths_size(frame)) <= info->storage_size_limit;
}

static GpuSetup describe_setup(const ReedRenderFrame *frame, uint32_t draw_count) {
    GpuSetup setup = {.draw_count = draw_count,
                      .late_list = frame->view_count,
                      .atlas_stride = (uint32_t)(atlas_row_size(frame) / sizeof(uint32_t))};
    for (uint32_t i = 0; i < frame->view_count; i++) {
        ReedRegion region = frame->views[i].region;
        uint32_t stride = i == 0 ? frame->width : atlas_side(frame);
        setup.canvases[i] =
            (GpuCanvas){frame->views[i].to_clip,
                        {(float)region.width, (float)region.height},
                        i == 0 ? 0 : frame->width * frame->height + region.y * stride + region.x,
                        stride,
                        REED_SHADOW_DEPTH_STATE.slope_bias,
                        i == 0};
    }
    setup.canvases[setup.late_list] = setup.canvases[0];
    return setup;
}

/// Cameras take turns with all of it, but for the size of their pictures.
static void gather_resources(ReedRenderer *renderer, const ReedRenderFrame *frame) {
    Rasterizer *rasterizer = &renderer->rasterizer;
    const Sight *sight = &frame->viewer->sight;
    const Models *models = &renderer->models;
    uint32_t draw_count = renderer->culling.list.templates.count;
    size_t job_limit = 3 * (size_t)rasterizer->drawn.count + rasterizer->shaded.count + 3;
    const ReedRenderFrame *scene = &renderer->scene->frame;

    const struct {
        int slot;
        const char *name;
        size_t size;
    } own[] = {
        {BOUND_JOB, "raster jobs", job_limit * sizeof(GpuRasterJob)},
        {BOUND_SETUP, "raster setup", sizeof(GpuSetup)},
        {BOUND_STARTS, "triangle numbers",
         ((size_t)LIST_LIMIT * draw_count + 1) * sizeof(uint32_t)},
        {BOUND_QUEUED, "tile counts", job_limit * sizeof(uint32_t[2])},
        {BOUND_TILES, "tiles", TILE_LIMIT * sizeof(uint32_t[2])},
        {BOUND_DEPTHS, "raster depths", depths_size(frame)},
        {BOUND_OWNERS, "pixel owners", (size_t)frame->width * frame->height * sizeof(uint32_t)},
        {BOUND_ATLAS, "packed shadows", atlas_row_size(frame) * atlas_side(frame)},
    };

    ReedBinding *bound = rasterizer->resources;
    for (size_t i = 0; i < REED_COUNT(own); i++) {
        uint32_t usage = own[i].slot < BOUND_DRAWS ? REED_BUFFER_UNIFORM : REED_BUFFER_STORAGE;
        bound[own[i].slot].buffer = reed_frame_storage(scene, own[i].name, usage, own[i].size);
    }
    bound[BOUND_DRAWS].buffer = sight->draws;
    bound[BOUND_TRAITS].buffer = rasterizer->traits;
    bound[BOUND_VISIBLE].buffer = sight->visible;
    bound[BOUND_INDICES].buffer = models->indices;
    bound[BOUND_POSITIONS].buffer = models->positions;
    bound[BOUND_VERTICES].buffer = models->vertices;
    bound[BOUND_DRAWN_DEPTH].texture = rasterizer->no_depth;
    bound[BOUND_GBUFFER].texture = rasterizer->no_gbuffer;

    GpuSetup setup = describe_setup(frame, draw_count);
    reed_buffer_write(renderer->gpu, bound[BOUND_SETUP].buffer, 0, &setup, sizeof setup);
    rasterizer->jobs.count = REED_MIN(rasterizer->jobs.count, (uint32_t)job_limit);
    REED_ARRAY_EXTEND(&rasterizer->jobs, job_limit);
    rasterizer->next_job = 0;
}

static void begin_pass(const ReedRenderer *renderer, const ReedRenderFrame *frame,
                       const char *name) {
    ReedGpu *gpu = renderer->gpu;
    reed_pass_begin_compute(gpu, name);
    reed_pass_set_bindings(gpu, GROUP_VIEW, frame->view);
    mesh_passes_bind_objects(&renderer->mesh_passes);
    reed_pass_set_bindings(gpu, GROUP_MATERIAL,
                           renderer->rasterizer.drawn.items->material->bindings);
}

static void set_job(Rasterizer *rasterizer, ReedGpu *gpu, GpuRasterJob job) {
    job.queue = rasterizer->next_job++;
    rasterizer->resources[BOUND_JOB].offset = job.queue * sizeof job;
    rasterizer->jobs.items[job.queue] = job;
    reed_pass_set_bindings(gpu, GROUP_RASTERIZER,
                           reed_bindings_get(gpu, rasterizer->layout, rasterizer->resources));
}

/// With the late jobs of the last frame, which are most likely the same, so that the device can
/// skip the write.
static void send_jobs(const Rasterizer *rasterizer, ReedGpu *gpu) {
    reed_buffer_write(gpu, rasterizer->resources[BOUND_JOB].buffer, 0, rasterizer->jobs.items,
                      rasterizer->jobs.count * sizeof(GpuRasterJob));
}

static void run_step(const Rasterizer *rasterizer, ReedGpu *gpu, RasterStep step, uint32_t columns,
                     uint32_t rows) {
    reed_pass_set_pipeline(gpu, rasterizer->steps[step]);
    reed_pass_dispatch(gpu, columns, rows, 1);
}

static void number_triangles(ReedRenderer *renderer, uint32_t list_count) {
    set_job(&renderer->rasterizer, renderer->gpu,
            (GpuRasterJob){.draw_count = list_count * renderer->culling.list.templates.count});
    run_step(&renderer->rasterizer, renderer->gpu, RASTER_NUMBER, 1, 1);
}

/// `job` says which lists. Blended runs are only ever in those of cascades.
static void draw_lists(ReedRenderer *renderer, GpuRasterJob job, uint32_t list_count,
                       bool has_cascades) {
    Rasterizer *rasterizer = &renderer->rasterizer;
    ReedGpu *gpu = renderer->gpu;
    bool is_software = reed_gpu_info(gpu)->is_software;

    REED_ARRAY_EACH(run, &rasterizer->drawn) {
        if (run->kind == DRAW_BLENDED && !has_cascades) {
            break;
        }

        bool cuts = run->kind >= DRAW_CUTOUT;
        job.first_draw = run->first;
        job.draw_count = run->count;
        set_job(rasterizer, gpu, job);
        reed_pass_set_bindings(gpu, GROUP_MATERIAL, run->material->bindings);
        run_step(rasterizer, gpu, cuts ? RASTER_CUTOUT_TRIANGLES : RASTER_OPAQUE_TRIANGLES,
                 is_software ? SOFTWARE_GROUPS : TRIANGLE_GROUPS, list_count);
        run_step(rasterizer, gpu, cuts ? RASTER_CUTOUT_TILES : RASTER_OPAQUE_TILES,
                 is_software ? SOFTWARE_GROUPS : TILE_GROUPS, 1);
    }
}

static void draw_early(void *state, const ReedRenderFrame *frame) {
    ReedRenderer *renderer = state;
    Rasterizer *rasterizer = &renderer->rasterizer;
    ReedGpu *gpu = renderer->gpu;
    if (rasterizer->revision != renderer->culling.revision) {
        read_draw_list(rasterizer, &renderer->culling);
    }
    if (rasterizer->drawn.count == 0) {
        return;
    }

    gather_resources(renderer, frame);
    const ReedBinding *bound = rasterizer->resources;
    reed_buffer_clear(gpu, bound[BOUND_OWNERS].buffer);
    reed_buffer_clear(gpu, bound[BOUND_DEPTHS].buffer);

    uint32_t first_list = !draws_camera(frame);
    uint32_t side = atlas_side(frame);
    begin_pass(renderer, frame, "rasterising");
    number_triangles(renderer, frame->view_count);
    draw_lists(renderer, (GpuRasterJob){.first_list = first_list, .list_step = 1},
               frame->view_count - first_list, side > 0);
    if (side > 0) {
        run_step(rasterizer, gpu, RASTER_PACK_ATLAS, (side + 63) / 64, (side + 7) / 8);
    }
    reed_pass_end(gpu);

    Sight *sight = &frame->viewer->sight;
    sight->computed_shadows = side > 0 ? bound[BOUND_ATLAS].buffer : (ReedBuffer){0};
    sight->computed_depths = draws_camera(frame) ? bound[BOUND_DEPTHS].buffer : (ReedBuffer){0};
    send_jobs(rasterizer, gpu);
}

const ReedRenderPass early_rasterizer_pass = {"early rasterising", .changes = {"draws"},
                                              .prepare = prepare,  .destroy = destroy,
                                              .is_on = is_wanted,  .draw = draw_early};

static bool has_begun(void *state, const ReedRenderFrame *frame) {
    (void)state;
    return frame->viewer->sight.computed_depths.generation != 0;
}

static void fill_gbuffer(ReedRenderer *renderer, const ReedRenderFrame *frame) {
    Rasterizer *rasterizer = &renderer->rasterizer;
    ReedGpu *gpu = renderer->gpu;
    rasterizer->resources[BOUND_DRAWN_DEPTH].texture = reed_frame_texture(frame, "depth");
    rasterizer->resources[BOUND_GBUFFER].texture = reed_frame_texture(frame, "gbuffer");

    begin_pass(renderer, frame, "materials");
    REED_ARRAY_EACH(run, &rasterizer->shaded) {
        set_job(rasterizer, gpu, (GpuRasterJob){run->first, run->count});
        reed_pass_set_bindings(gpu, GROUP_MATERIAL, run->material->bindings);
        run_step(rasterizer, gpu, RASTER_FILL_GBUFFER, (frame->width + 15) / 16,
                 (frame->height + 7) / 8);
    }
    reed_pass_end(gpu);
}

static void merge_depth(const Rasterizer *rasterizer, ReedGpu *gpu, const ReedRenderFrame *frame) {
    reed_pass_begin_raster(gpu, &(ReedRasterPass){"merging depth",
                                                  .depth = reed_frame_texture(frame, "depth"),
                                                  .keeps = true});
    reed_pass_set_pipeline(gpu, rasterizer->merge);
    reed_pass_set_bindings(gpu, GROUP_VIEW, frame->view);
    REED_PASS_BIND(gpu, 1, rasterizer->merge_layout, rasterizer->resources[BOUND_DEPTHS]);
    reed_pass_draw(gpu, 3);
    reed_pass_end(gpu);
}

static void draw_late(void *state, const ReedRenderFrame *frame) {
    ReedRenderer *renderer = state;
    Rasterizer *rasterizer = &renderer->rasterizer;
    ReedGpu *gpu = renderer->gpu;
    uint32_t late_list = frame->view_count;

    begin_pass(renderer, frame, "late rasterising");
    number_triangles(renderer, late_list + 1);
    draw_lists(renderer, (GpuRasterJob){.first_list = late_list}, 1, false);
    draw_lists(renderer, (GpuRasterJob){.list_step = late_list, .leaves_numbers = true}, 2, false);
    reed_pass_end(gpu);

    fill_gbuffer(renderer, frame);
    merge_depth(rasterizer, gpu, frame);
    send_jobs(rasterizer, gpu);
}

const ReedRenderPass late_rasterizer_pass = {"late rasterising", .reads = {"late draws"},
                                             .changes = {"depth", "gbuffer"}, .is_on = has_begun,
                                             .draw = draw_late};
