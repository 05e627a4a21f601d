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
    ReedRenderFog fog;
    float padding[3];
    ReedVec3 ambient;
    uint32_t sun_count, light_count;
    float sun_radius;
    uint32_t shadow_filter;
    float occlusion_scale, occlusion_radius;
    uint32_t probe_box_count, end_padding[2];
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
        .layout =
            REED_LAYOUT(gpu, REED_SLOT_UNIFORM, REED_SLOT_UNIFORM, REED_SLOT_STORAGE,
                        REED_SLOT_STORAGE, REED_SLOT_DEPTH, REED_SLOT_COMPARISON_SAMPLER,
                        REED_SLOT_CUBE, REED_SLOT_CUBE, REED_SLOT_TEXTURE, REED_SLOT_SAMPLER,
                        REED_SLOT_DEPTH, REED_SLOT_UNIFORM, REED_SLOT_TEXTURE, REED_SLOT_UNIFORM,
                        REED_SLOT_STORAGE, REED_SLOT_STORAGE, REED_SLOT_CUBE_ARRAY),
        .features = reed_gpu_info(gpu)->is_software ? 0 : ALL_LIGHT_FEATURES,
        .uniforms = reed_buffer_create(gpu, "lighting", REED_BUFFER_UNIFORM, sizeof(GpuLighting)),
        .lights = reed_buffer_create(gpu, "lights", REED_BUFFER_STORAGE,
                                     REED_LOCAL_LIGHT_LIMIT * sizeof(GpuLight)),
        .slab_masks = reed_buffer_create(gpu, "light clusters", REED_BUFFER_STORAGE,
                                         SLAB_COUNT * REED_LOCAL_LIGHT_LIMIT / 8),
        .reflectance = tabulate_reflectance(gpu),
        .no_shadows =
            reed_texture_create(gpu, &(ReedTextureDesc){"no shadows", 1, 1, REED_SHADOW_FORMAT}),
        .cluster_layout = REED_LAYOUT(gpu, REED_SLOT_UNIFORM, REED_SLOT_UNIFORM, REED_SLOT_STORAGE,
                                      REED_SLOT_WRITTEN_STORAGE),
    };

    ReedComputeDesc cluster = {
        shader_load(gpu, "clusters.wgsl"), "mark_slabs", {lighting->cluster_layout}};
    lighting->cluster = reed_pipeline_create_compute(gpu, &cluster);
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

static void upload_lamps(Lighting *lighting, const Lights *lights) {
    warn_of_excess(lighting, lights);
    if (lighting->uploaded_revision != lights->revision) {
        lighting->uploaded_revision = lights->revision;
        lighting->light_count = REED_MIN(lights->locals.count, REED_LOCAL_LIGHT_LIMIT);
        reed_buffer_write(lighting->gpu, lighting->lights, 0, lights->locals.items,
                          lighting->light_count * sizeof(GpuLight));
    }
}

static void describe_suns(GpuLighting *uniforms, const ReedRenderer *renderer, const Views *views) {
    uniforms->sun_count = REED_MIN(renderer->lights.suns.count, REED_SUN_LIMIT);
    uniforms->sun_radius = renderer->daylight.light.radius;
    for (uint32_t i = 0; i < uniforms->sun_count; i++) {
        const ReedLightChange *sun =
            i == 0 ? renderer_sun(renderer) : &renderer->lights.suns.items[i];
        uniforms->suns[i].direction = reed_vec4(reed_vec3_scale(sun->direction, -1), 0);
        uniforms->suns[i].color = reed_vec4(sun->color, sun->casts_shadows);
    }
    for (uint32_t i = 0; i + 1 < views->count; i++) {
        uniforms->cascades[i] = views->uniforms[1 + i].to_clip;
        uniforms->cascade_ends[i] = views->cascade_ends[i];
        uniforms->cascade_texels[i] = views->cascade_texels[i];
    }
}

static uint32_t features_of(const GpuLighting *uniforms, const LampShadows *lamp_shadows) {
    uint32_t shadows = (uniforms->cascade_ends[0] > 0 ? HAS_SUN_SHADOWS : 0) |
                       (lamp_shadows->capacity > 0 ? HAS_LAMP_SHADOWS : 0);
    return shadows | (uniforms->light_count > 0 ? HAS_LAMPS : 0) |
           (shadows && uniforms->shadow_filter == REED_SHADOW_FILTER_SOFT ? HAS_SOFT_SHADOWS : 0) |
           (uniforms->occlusion_scale > 0 ? HAS_OCCLUSION : 0) |
           (uniforms->probe_box_count > 0 ? HAS_PROBES : 0) |
           (uniforms->fog.density > 0 ? HAS_FOG : 0) |
           (uniforms->sun_count > 1 ? HAS_MORE_SUNS : 0);
}

void lighting_upload(ReedRenderer *renderer, const ReedRenderFrame *frame) {
    Lighting *lighting = &renderer->lighting;
    upload_lamps(lighting, &renderer->lights);

    const ReedRenderSettings *settings = frame->settings;
    GpuLighting uniforms = {.fog = settings->fog ? renderer->sky_look.fog
                                                 : (ReedRenderFog){.density = 0},
                            .light_count = lighting->light_count,
                            .ambient = renderer->sky_look.ambient,
                            .shadow_filter = settings->shadow_filter,
                            .occlusion_radius = settings->ambient_occlusion_radius,
                            .probe_box_count = renderer->probes.shown_count};
    if (reed_frame_texture(frame, "occlusion").generation) {
        uniforms.occlusion_scale =
            settings->ambient_occlusion == REED_AMBIENT_OCCLUSION_HALF ? 0.5f : 1;
    }
    describe_suns(&uniforms, renderer, &frame->viewer->views);
    lighting->features |= features_of(&uniforms, &renderer->lamp_shadows);
    reed_buffer_write(lighting->gpu, lighting->uniforms, 0, &uniforms, sizeof uniforms);
}

static ReedBinding texture_or(ReedTexture texture, ReedTexture stand_in) {
    return (ReedBinding){.texture = texture.generation ? texture : stand_in};
}

ReedBindings lighting_bindings(const ReedRenderer *renderer, const LightingInputs *inputs) {
    const Lighting *lighting = &renderer->lighting;
    const Probes *probes = &renderer->probes;
    ReedGpu *gpu = lighting->gpu;
    return REED_BINDINGS(
        gpu, lighting->layout, {inputs->view}, {lighting->uniforms}, {lighting->lights},
        {lighting->slab_masks}, texture_or(inputs->shadows, lighting->no_shadows),
        {.sampler = reed_sampler_get(gpu, &(ReedSamplerDesc){.compares = true})},
        {.texture = lighting->sky->reflection.texture},
        {.texture = lighting->sky->irradiance.texture}, {.texture = lighting->reflectance},
        linear_sampler(gpu), texture_or(renderer->lamp_shadows.atlas, lighting->no_shadows),
        {renderer->lamp_shadows.uniforms}, texture_or(inputs->occlusion, lighting->reflectance),
        {probes->uniforms},
        {inputs->probe_lights.generation ? inputs->probe_lights : probes->lights},
        {probes->surfels}, {.texture = probes->reflections.texture});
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
    lighting_upload(renderer, frame);
    cluster(lighting, viewer->uniforms);

    LightingInputs inputs = {viewer->uniforms, reed_frame_texture(frame, "shadows"),
                             reed_frame_texture(frame, "occlusion")};
    viewer->frame.lighting = lighting_bindings(renderer, &inputs);
    viewer->frame.light_features = renderer->layouts.light_features = lighting->features;
}

const ReedRenderPass lighting_pass = {
    "lighting", .reads = {"shadows", "lamp shadows", "sky", "probes", "occlusion"},
    .writes = {"lighting"}, .draw = prepare};
