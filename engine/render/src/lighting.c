#include "lighting.h"

#include "renderer.h"
#include "shaders.h"

#include <reed/log.h>

/// As light.wgsl and clusters.wgsl have them.
enum {
    SLAB_COUNT = 128 + 64 + 128,
    LIGHTS_PER_MASK = 128,
    WORDS_PER_MASK = 4,
    SLABS_PER_GROUP = 64
};

enum {
    REFLECTANCE_SIZE = 64
};

/// As lighting.wgsl declares it.
typedef struct GpuLighting {
    struct {
        ReedVec4 direction, color;
    } suns[REED_SUN_LIMIT];
    ReedMat4 cascades[CASCADE_COUNT];
    float cascade_ends[CASCADE_COUNT], cascade_texels[CASCADE_COUNT];
    uint32_t sun_count, light_count;
    float ambient, padding;
} GpuLighting;

static ReedTexture tabulate_reflectance(ReedGpu *gpu) {
    ReedTexture table = reed_texture_create(
        gpu, &(ReedTextureDesc){"reflectance table", REFLECTANCE_SIZE, REFLECTANCE_SIZE,
                                REED_FORMAT_RGBA16F, REED_TEXTURE_STORAGE});
    ReedLayout layout = REED_LAYOUT(gpu, REED_SLOT_WRITTEN_RGBA16F);
    ReedComputeDesc desc = {shader_load(gpu, "reflectance.wgsl"), "tabulate", {layout}};
    ReedPipeline pipeline = reed_pipeline_create_compute(gpu, &desc);

    ReedBindings bindings = {0};
    REED_BIND(gpu, &bindings, layout, {.texture = table});
    reed_pass_begin_compute(gpu, "reflectance");
    reed_pass_set_pipeline(gpu, pipeline);
    reed_pass_set_bindings(gpu, 0, bindings);
    dispatch_texels(gpu, REFLECTANCE_SIZE, REFLECTANCE_SIZE, 1);
    reed_pass_end(gpu);
    return table;
}

void lighting_create(Lighting *lighting, const Sky *sky) {
    ReedGpu *gpu = sky->gpu;
    *lighting = (Lighting){
        .gpu = gpu,
        .sky = sky,
        .layout = REED_LAYOUT(gpu, REED_SLOT_UNIFORM, REED_SLOT_UNIFORM, REED_SLOT_STORAGE,
                              REED_SLOT_STORAGE, REED_SLOT_DEPTH, REED_SLOT_COMPARISON_SAMPLER,
                              REED_SLOT_CUBE, REED_SLOT_CUBE, REED_SLOT_TEXTURE, REED_SLOT_SAMPLER),
        .uniforms = reed_buffer_create(gpu, "lighting", REED_BUFFER_UNIFORM, sizeof(GpuLighting)),
        .lights = reed_buffer_create(gpu, "lights", REED_BUFFER_STORAGE,
                                     REED_LOCAL_LIGHT_LIMIT * sizeof(GpuLight)),
        .slab_masks = reed_buffer_create(gpu, "light clusters", REED_BUFFER_STORAGE,
                                         SLAB_COUNT * REED_LOCAL_LIGHT_LIMIT / 8),
        .reflectance = tabulate_reflectance(gpu),
        .cluster_layout = REED_LAYOUT(gpu, REED_SLOT_UNIFORM, REED_SLOT_UNIFORM, REED_SLOT_STORAGE,
                                      REED_SLOT_WRITTEN_STORAGE),
        .target_layout =
            REED_LAYOUT(gpu, REED_SLOT_UINT_TEXTURE, REED_SLOT_DEPTH, REED_SLOT_WRITTEN_RGBA16F),
    };

    ReedComputeDesc cluster = {
        shader_load(gpu, "clusters.wgsl"), "mark_slabs", {lighting->cluster_layout}};
    ReedComputeDesc deferred = {shader_load(gpu, "deferred.wgsl"),
                                "light_pixels",
                                {lighting->layout, sky->layout, lighting->target_layout}};
    lighting->cluster = reed_pipeline_create_compute(gpu, &cluster);
    lighting->deferred = reed_pipeline_create_compute(gpu, &deferred);
}

static void warn_of_excess(Lighting *lighting, const Lights *lights) {
    bool has_excess =
        lights->suns.count > REED_SUN_LIMIT || lights->locals.count > REED_LOCAL_LIGHT_LIMIT;
    if (has_excess && !lighting->has_warned) {
        reed_log(REED_LOG_WARNING, "render",
                 "the scene has %u directional lights and %u others; only %d and %d can shine",
                 lights->suns.count, lights->locals.count, REED_SUN_LIMIT, REED_LOCAL_LIGHT_LIMIT);
    }
    lighting->has_warned = has_excess;
}

static void upload(Lighting *lighting, Lights *lights, const Views *views, float ambient) {
    warn_of_excess(lighting, lights);
    if (lights->locals_changed) {
        lights->locals_changed = false;
        lighting->light_count = REED_MIN(lights->locals.count, REED_LOCAL_LIGHT_LIMIT);
        reed_buffer_write(lighting->gpu, lighting->lights, 0, lights->locals.items,
                          lighting->light_count * sizeof(GpuLight));
    }

    GpuLighting uniforms = {.sun_count = REED_MIN(lights->suns.count, REED_SUN_LIMIT),
                            .light_count = lighting->light_count,
                            .ambient = ambient};
    for (uint32_t i = 0; i < uniforms.sun_count; i++) {
        const ReedLightChange *sun = &lights->suns.items[i];
        uniforms.suns[i].direction = reed_vec4(reed_vec3_scale(sun->direction, -1), 0);
        uniforms.suns[i].color = reed_vec4(sun->color, 0);
    }
    for (uint32_t i = 0; i + 1 < views->count; i++) {
        uniforms.cascades[i] = views->uniforms[1 + i].to_clip;
        uniforms.cascade_ends[i] = views->cascade_ends[i];
        uniforms.cascade_texels[i] = views->cascade_texels[i];
    }
    reed_buffer_write(lighting->gpu, lighting->uniforms, 0, &uniforms, sizeof uniforms);
}

static void cluster(const Lighting *lighting, ReedBuffer view) {
    ReedGpu *gpu = lighting->gpu;
    uint32_t mask_count = (lighting->light_count + LIGHTS_PER_MASK - 1) / LIGHTS_PER_MASK;
    if (mask_count == 0) {
        return;
    }

    reed_pass_begin_compute(gpu, "lighting");
    reed_pass_set_pipeline(gpu, lighting->cluster);
    REED_PASS_BIND(gpu, 0, lighting->cluster_layout, {view}, {lighting->uniforms},
                   {lighting->lights}, {lighting->slab_masks});
    reed_pass_dispatch(gpu, mask_count * WORDS_PER_MASK, SLAB_COUNT / SLABS_PER_GROUP, 1);
    reed_pass_end(gpu);
}

static void prepare(void *state, const ReedRenderFrame *frame) {
    ReedRenderer *renderer = state;
    Lighting *lighting = &renderer->lighting;
    ReedViewer *viewer = frame->viewer;
    ReedGpu *gpu = lighting->gpu;
    upload(lighting, &renderer->lights, &viewer->views, renderer->sky_look.ambient);
    cluster(lighting, viewer->uniforms);

    viewer->frame.lighting = REED_BINDINGS(
        gpu, lighting->layout, {viewer->uniforms}, {lighting->uniforms}, {lighting->lights},
        {lighting->slab_masks}, {.texture = reed_frame_texture(frame, "shadows")},
        {.sampler = reed_sampler_get(gpu, &(ReedSamplerDesc){.compares = true})},
        {.texture = lighting->sky->reflection}, {.texture = lighting->sky->irradiance},
        {.texture = lighting->reflectance},
        {.sampler = reed_sampler_get(gpu, &(ReedSamplerDesc){0})});
}

const ReedRenderPass lighting_pass = {"lighting", .reads = {"shadows", "sky"},
                                      .writes = {"lighting"}, .draw = prepare};

static bool is_deferred(void *state, const ReedRenderFrame *frame) {
    (void)state;
    return frame->pipeline == REED_PIPELINE_DEFERRED;
}

static void light_gbuffer(void *state, const ReedRenderFrame *frame) {
    const Lighting *lighting = &((ReedRenderer *)state)->lighting;
    ReedGpu *gpu = lighting->gpu;
    ReedTexture lit = reed_frame_target(
        frame, "backdrop",
        (ReedTextureDesc){.format = REED_LIT_FORMAT, .usage = REED_PICTURE_USAGE});

    reed_pass_begin_compute(gpu, "lighting");
    reed_pass_set_pipeline(gpu, lighting->deferred);
    reed_pass_set_bindings(gpu, 0, frame->lighting);
    reed_pass_set_bindings(gpu, 1, lighting->sky->bindings);
    REED_PASS_BIND(gpu, 2, lighting->target_layout,
                   {.texture = reed_frame_texture(frame, "gbuffer")},
                   {.texture = reed_frame_texture(frame, "depth")}, {.texture = lit});
    dispatch_texels(gpu, frame->width, frame->height, 1);
    reed_pass_end(gpu);
}

const ReedRenderPass deferred_pass = {
    "deferred lighting", .reads = {"lighting", "gbuffer", "depth"}, .writes = {"backdrop"},
    .is_on = is_deferred, .draw = light_gbuffer};
