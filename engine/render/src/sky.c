#include "sky.h"

#include "materials.h"
#include "renderer.h"
#include "shaders.h"

#define LARGEST_HALF 65000.0f

/// A panorama's own sun casts no shadows. Where a directional light stands for it, the panorama is
/// cut off at this brightness, so that the sun does not count twice.
#define BRIGHTEST_BESIDE_A_SUN 8.0f

/// The cube maps follow a sky that changes once its colours are this share off, or its low sun
/// this many radians. The eye sees neither step.
#define COLOR_STEP 0.004f
#define SUN_STEP 0.004f

enum {
    LARGEST_IRRADIANCE = 16
};

void sky_create(Sky *sky, Textures *textures) {
    ReedGpu *gpu = textures->gpu;
    *sky = (Sky){
        .gpu = gpu,
        .textures = textures,
        .layout = REED_LAYOUT(gpu, REED_SLOT_UNIFORM, REED_SLOT_TEXTURE, REED_SLOT_SAMPLER),
        .capture_layout = REED_LAYOUT(gpu, REED_SLOT_WRITTEN_RGBA16F_ARRAY),
        .uniforms = reed_buffer_create(gpu, "sky", REED_BUFFER_UNIFORM, sizeof(GpuSky)),
    };
    ReedComputeDesc capture = {
        shader_load(gpu, "sky_capture.wgsl"), "capture", {sky->capture_layout, sky->layout}};
    sky->capture = reed_pipeline_create_compute(gpu, &capture);
    cube_filter_create(&sky->filter, gpu);
    sky_set_panorama(sky, NULL);
}

void sky_destroy(Sky *sky) {
    texture_release(sky->textures, sky->panorama_key);
}

void sky_set_panorama(Sky *sky, const ReedTextureData *panorama) {
    static const uint8_t black[4] = {0};
    static const ReedTextureData none = {1, 1, 1, 1, REED_TEXEL_RGBA8, black};

    uint64_t old_key = sky->panorama_key;
    sky->panorama_key = panorama ? panorama->key : none.key;
    sky->panorama = texture_acquire(sky->textures, panorama ? panorama : &none);
    if (old_key != 0) {
        texture_release(sky->textures, old_key);
    }
    sky->has_panorama = panorama != NULL;
    sky->is_baked = false;

    ReedSampler sampler = reed_sampler_get(sky->gpu, &(ReedSamplerDesc){.u = REED_ADDRESS_REPEAT});
    REED_BIND(sky->gpu, &sky->bindings, sky->layout, {sky->uniforms}, {.texture = sky->panorama},
              {.sampler = sampler});
}

static void resize(Sky *sky, uint32_t size) {
    cube_remake_source(&sky->captured, sky->gpu, size);
    cube_remake(&sky->reflection, sky->gpu, "sky reflection", size, REFLECTION_MIP_COUNT, 0);
    cube_remake(&sky->irradiance, sky->gpu, "sky irradiance",
                REED_MIN(size / 4, LARGEST_IRRADIANCE), 1, 0);
    sky->is_baked = false;
}

static void bake(Sky *sky) {
    ReedGpu *gpu = sky->gpu;
    reed_pass_begin_compute(gpu, "sky");
    reed_pass_set_pipeline(gpu, sky->capture);
    REED_PASS_BIND(gpu, 0, sky->capture_layout, {.texture = sky->captured.faces[0]});
    reed_pass_set_bindings(gpu, 1, sky->bindings);
    dispatch_texels(gpu, sky->captured.size, sky->captured.size, CUBE_FACE_COUNT);
    cube_filter_run(&sky->filter, &sky->captured, &sky->reflection, 0, &sky->irradiance);
    reed_pass_end(gpu);

    // Probes use the filter too, and it runs once a batch.
    reed_gpu_submit(gpu);
    sky->is_baked = true;
    sky->bake_count++;
}

static GpuSky describe(const ReedRenderer *renderer) {
    const ReedRenderSky *look = &renderer->sky_look;
    const Daylight *day = &renderer->daylight;
    bool has_sun = renderer->lights.suns.count > 0;
    if (renderer->sky.has_panorama) {
        float brightest = has_sun ? BRIGHTEST_BESIDE_A_SUN * look->intensity : LARGEST_HALF;
        return (GpuSky){.intensity = look->intensity,
                        .rotation = look->rotation,
                        .has_panorama = true,
                        .brightest = REED_CLAMP(brightest, 1e-6f, LARGEST_HALF)};
    }

    ReedVec3 to_sun =
        has_sun ? reed_vec3_scale(renderer->lights.suns.items[0].direction, -1) : (ReedVec3){0};
    return (GpuSky){day->zenith,  look->intensity, day->horizon,   look->rotation,   day->ground,
                    look->clouds, day->glow,       false,          day->cloud_light, LARGEST_HALF,
                    to_sun,       day->stars,      day->sun_color, day->moon};
}

static bool is_near(ReedVec3 a, ReedVec3 b, float share) {
    return reed_vec3_distance(a, b) <= share * reed_vec3_length(b);
}

/// Only the glow of a low sun shows where it is, so by day a moving sun needs no baking.
static bool looks_baked(const GpuSky *wanted, const GpuSky *baked) {
    return wanted->intensity == baked->intensity && wanted->rotation == baked->rotation &&
           wanted->clouds == baked->clouds && wanted->brightest == baked->brightest &&
           is_near(wanted->zenith, baked->zenith, COLOR_STEP) &&
           is_near(wanted->horizon, baked->horizon, COLOR_STEP) &&
           is_near(wanted->ground, baked->ground, COLOR_STEP) &&
           is_near(wanted->cloud_light, baked->cloud_light, COLOR_STEP) &&
           (wanted->glow.x == 0 || is_near(wanted->sun_direction, baked->sun_direction, SUN_STEP));
}

static void draw(void *state, const ReedRenderFrame *frame) {
    ReedRenderer *renderer = state;
    Sky *sky = &renderer->sky;
    uint32_t size = cube_size_for(frame->settings->reflection_size);
    if (size != sky->reflection.size) {
        resize(sky, size);
    }

    GpuSky wanted = describe(renderer);
    reed_buffer_write(sky->gpu, sky->uniforms, 0, &wanted, sizeof wanted);
    if (!sky->is_baked || !looks_baked(&wanted, &sky->baked)) {
        sky->baked = wanted;
        bake(sky);
    }
}

const ReedRenderPass sky_pass = {"sky", REED_SCOPE_SCENE, .writes = {"sky"}, .draw = draw};
