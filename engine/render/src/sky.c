#include "sky.h"

#include "materials.h"
#include "renderer.h"
#include "shaders.h"

#define LARGEST_HALF 65000.0f

/// A panorama's own sun casts no shadows. Where a directional light stands for it, the panorama is
/// cut off at this brightness, so that the sun does not count twice.
#define BRIGHTEST_BESIDE_A_SUN 8.0f

enum {
    CUBE_SIZE = 256,
    CAPTURE_MIP_COUNT = 8,
    REFLECTION_MIP_COUNT = 6,
    IRRADIANCE_SIZE = 16,
    FACE_COUNT = 6,
};

typedef struct Baker {
    Sky *sky;
    ReedShader shader;
    ReedLayout layout;
} Baker;

static ReedTexture create_cube(ReedGpu *gpu, const char *label, uint32_t size, uint32_t mip_count) {
    return reed_texture_create(gpu, &(ReedTextureDesc){label, size, size, REED_FORMAT_RGBA16F,
                                                       REED_TEXTURE_STORAGE, REED_SHAPE_CUBE,
                                                       .mip_count = mip_count});
}

static ReedPipeline create_pipeline(const Baker *baker, const char *entry) {
    ReedComputeDesc desc = {baker->shader, entry, {baker->layout, baker->sky->layout}};
    return reed_pipeline_create_compute(baker->sky->gpu, &desc);
}

/// Adds a step that fills one mip of `target`, whose largest has `size` texels a side.
static void add_step(const Baker *baker, ReedPipeline pipeline, ReedTexture source,
                     ReedTexture target, uint32_t size, uint32_t mip) {
    ReedGpu *gpu = baker->sky->gpu;

    // Smooth surfaces get most of the mips; shading.wgsl inverts this.
    float share = (float)mip / (REFLECTION_MIP_COUNT - 1);
    float roughness = share * share;
    ReedBuffer uniforms =
        reed_buffer_create(gpu, "roughness", REED_BUFFER_UNIFORM, sizeof roughness);
    reed_buffer_write(gpu, uniforms, 0, &roughness, sizeof roughness);

    BakeStep step = {pipeline, .size = size >> mip};
    REED_BIND(gpu, &step.bindings, baker->layout, {.texture = source},
              {.sampler = reed_sampler_get(gpu, &(ReedSamplerDesc){0})},
              {.texture = reed_texture_view(gpu, target, REED_SHAPE_ARRAY, mip, 0)}, {uniforms});
    REED_ARRAY_PUSH(&baker->sky->steps, step);
}

static void plan_bake(Sky *sky) {
    ReedGpu *gpu = sky->gpu;
    Baker baker = {sky, shader_load(gpu, "sky_bake.wgsl"),
                   REED_LAYOUT(gpu, REED_SLOT_CUBE, REED_SLOT_SAMPLER,
                               REED_SLOT_WRITTEN_RGBA16F_ARRAY, REED_SLOT_UNIFORM)};
    ReedPipeline resample = create_pipeline(&baker, "resample");
    ReedPipeline blur = create_pipeline(&baker, "blur_reflection");

    // The capture reads no cube, but its layout must be given one.
    ReedTexture captured = create_cube(gpu, "captured sky", CUBE_SIZE, CAPTURE_MIP_COUNT);
    add_step(&baker, create_pipeline(&baker, "capture"), sky->irradiance, captured, CUBE_SIZE, 0);
    for (uint32_t mip = 1; mip < CAPTURE_MIP_COUNT; mip++) {
        ReedTexture larger = reed_texture_view(gpu, captured, REED_SHAPE_CUBE, mip - 1, 0);
        add_step(&baker, resample, larger, captured, CUBE_SIZE, mip);
    }

    for (uint32_t mip = 0; mip < REFLECTION_MIP_COUNT; mip++) {
        add_step(&baker, mip == 0 ? resample : blur, captured, sky->reflection, CUBE_SIZE, mip);
    }
    add_step(&baker, create_pipeline(&baker, "gather_irradiance"), captured, sky->irradiance,
             IRRADIANCE_SIZE, 0);
}

void sky_create(Sky *sky, ReedGpu *gpu) {
    *sky = (Sky){
        .gpu = gpu,
        .layout = REED_LAYOUT(gpu, REED_SLOT_UNIFORM, REED_SLOT_TEXTURE, REED_SLOT_SAMPLER),
        .reflection = create_cube(gpu, "sky reflection", CUBE_SIZE, REFLECTION_MIP_COUNT),
        .irradiance = create_cube(gpu, "sky irradiance", IRRADIANCE_SIZE, 1),
        .uniforms = reed_buffer_create(gpu, "sky", REED_BUFFER_UNIFORM, sizeof(GpuSky)),
    };
    sky_set_panorama(sky, NULL);
    plan_bake(sky);
}

void sky_destroy(Sky *sky) {
    REED_ARRAY_FREE(&sky->steps);
}

void sky_set_panorama(Sky *sky, const ReedTextureData *panorama) {
    static const uint8_t black[4] = {0};
    static const ReedTextureData none = {1, 1, 1, 1, REED_TEXEL_RGBA8, black};

    reed_texture_destroy(sky->gpu, sky->panorama);
    sky->panorama = reed_texture_upload(sky->gpu, panorama ? panorama : &none);
    sky->has_panorama = panorama != NULL;
    sky->is_baked = false;

    ReedSampler sampler = reed_sampler_get(sky->gpu, &(ReedSamplerDesc){.u = REED_ADDRESS_REPEAT});
    REED_BIND(sky->gpu, &sky->bindings, sky->layout, {sky->uniforms}, {.texture = sky->panorama},
              {.sampler = sampler});
}

static void bake(Sky *sky) {
    reed_pass_begin_compute(sky->gpu, "sky");
    reed_pass_set_bindings(sky->gpu, 1, sky->bindings);
    REED_ARRAY_EACH(step, &sky->steps) {
        reed_pass_set_pipeline(sky->gpu, step->pipeline);
        reed_pass_set_bindings(sky->gpu, 0, step->bindings);
        dispatch_texels(sky->gpu, step->size, step->size, FACE_COUNT);
    }
    reed_pass_end(sky->gpu);
    sky->is_baked = true;
}

static bool same_bits(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

void sky_update(Sky *sky, const ReedRenderSky *look, const ReedLightChange *sun) {
    GpuSky wanted = {look->zenith,
                     look->intensity,
                     look->horizon,
                     look->rotation,
                     look->ground,
                     look->clouds,
                     .has_panorama = sky->has_panorama};
    wanted.brightest = LARGEST_HALF;
    if (sun && sky->has_panorama) {
        wanted.brightest =
            REED_CLAMP(BRIGHTEST_BESIDE_A_SUN * look->intensity, 1e-6f, LARGEST_HALF);
    } else if (sun) {
        wanted.sun_direction = reed_vec3_scale(sun->direction, -1);
        wanted.sun_color = sun->color;
    }
    if (sky->is_baked && same_bits(&wanted, &sky->shown, sizeof wanted)) {
        return;
    }

    // Only the background shows where the sun is, so a moving sun needs no baking.
    sky->shown.sun_direction = wanted.sun_direction;
    sky->is_baked &= same_bits(&wanted, &sky->shown, sizeof wanted);
    sky->shown = wanted;

    reed_buffer_write(sky->gpu, sky->uniforms, 0, &wanted, sizeof wanted);
    if (!sky->is_baked) {
        bake(sky);
    }
}

static void draw(void *state, const ReedRenderFrame *frame) {
    (void)frame;
    ReedRenderer *renderer = state;
    sky_update(&renderer->sky, &renderer->sky_look, renderer_sun(renderer));
}

const ReedRenderPass sky_pass = {"sky", REED_SCOPE_SCENE, .writes = {"sky"}, .draw = draw};
