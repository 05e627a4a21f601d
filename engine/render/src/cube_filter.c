#include "cube_filter.h"

#include "shaders.h"

enum {
    SMALLEST_CUBE = 1 << (REFLECTION_MIP_COUNT - 1)
};

/// As cube_filter.wgsl declares it, spaced to share a buffer.
typedef struct FilterStep {
    _Alignas(REED_OFFSET_ALIGNMENT) float roughness;
    uint32_t first_layer;
} FilterStep;

/// After one for each mip of the reflection comes one for single cubes.
enum {
    PLAIN_STEP = REFLECTION_MIP_COUNT,
    STEP_COUNT
};

uint32_t cube_size_for(uint32_t size) {
    uint32_t chosen = SMALLEST_CUBE;
    while (2 * chosen <= size) {
        chosen *= 2;
    }
    return chosen;
}

void cube_remake(Cube *cube, ReedGpu *gpu, const char *label, uint32_t size, uint32_t mip_count,
                 uint32_t array_count) {
    for (uint32_t mip = 0; mip < cube->mip_count; mip++) {
        reed_texture_destroy(gpu, cube->faces[mip]);
        reed_texture_destroy(gpu, cube->mips[mip]);
    }
    reed_texture_destroy(gpu, cube->texture);

    ReedTextureDesc desc = {label,
                            size,
                            size,
                            REED_FORMAT_RGBA16F,
                            REED_TEXTURE_STORAGE,
                            array_count > 0 ? REED_SHAPE_CUBE_ARRAY : REED_SHAPE_CUBE,
                            CUBE_FACE_COUNT * array_count,
                            mip_count};
    *cube = (Cube){reed_texture_create(gpu, &desc), size, mip_count};
    for (uint32_t mip = 0; mip < mip_count; mip++) {
        cube->faces[mip] = reed_texture_view(gpu, cube->texture, REED_SHAPE_ARRAY, mip, 0);
        if (array_count == 0) {
            cube->mips[mip] = reed_texture_view(gpu, cube->texture, REED_SHAPE_CUBE, mip, 0);
        }
    }
}

void cube_remake_source(Cube *cube, ReedGpu *gpu, uint32_t size) {
    cube_remake(cube, gpu, "captured light", size, (uint32_t)log2f((float)size), 0);
}

void cube_filter_create(CubeFilter *filter, ReedGpu *gpu) {
    ReedShader shader = shader_load(gpu, "cube_filter.wgsl");
    ReedLayout layout = REED_LAYOUT(gpu, REED_SLOT_CUBE, REED_SLOT_SAMPLER,
                                    REED_SLOT_WRITTEN_RGBA16F_ARRAY, REED_SLOT_UNIFORM);
    *filter = (CubeFilter){
        gpu,
        layout,
        reed_pipeline_create_compute(gpu, &(ReedComputeDesc){shader, "resample", {layout}}),
        reed_pipeline_create_compute(gpu, &(ReedComputeDesc){shader, "blur_reflection", {layout}}),
        reed_pipeline_create_compute(gpu,
                                     &(ReedComputeDesc){shader, "gather_irradiance", {layout}}),
        reed_buffer_create(gpu, "cube filter", REED_BUFFER_UNIFORM,
                           STEP_COUNT * sizeof(FilterStep)),
    };
}

static void fill_mip(const CubeFilter *filter, ReedPipeline pipeline, ReedTexture source,
                     const Cube *target, uint32_t mip, uint32_t step) {
    ReedGpu *gpu = filter->gpu;
    reed_pass_set_pipeline(gpu, pipeline);
    REED_PASS_BIND(gpu, 0, filter->layout, {.texture = source}, linear_sampler(gpu),
                   {.texture = target->faces[mip]},
                   {filter->steps, .offset = step * (uint32_t)sizeof(FilterStep)});
    dispatch_texels(gpu, target->size >> mip, target->size >> mip, CUBE_FACE_COUNT);
}

void cube_filter_run(const CubeFilter *filter, const Cube *source, const Cube *reflection,
                     uint32_t index, const Cube *irradiance) {
    FilterStep steps[STEP_COUNT] = {0};
    for (uint32_t mip = 0; mip < REFLECTION_MIP_COUNT; mip++) {
        // Smooth surfaces get most of the mips; sky_light.wgsl inverts this.
        float share = (float)mip / (REFLECTION_MIP_COUNT - 1);
        steps[mip] = (FilterStep){share * share, index * CUBE_FACE_COUNT};
    }
    reed_buffer_write(filter->gpu, filter->steps, 0, steps, sizeof steps);

    for (uint32_t mip = 1; mip < source->mip_count; mip++) {
        fill_mip(filter, filter->resample, source->mips[mip - 1], source, mip, PLAIN_STEP);
    }
    for (uint32_t mip = 0; mip < REFLECTION_MIP_COUNT; mip++) {
        fill_mip(filter, mip == 0 ? filter->resample : filter->blur, source->texture, reflection,
                 mip, mip);
    }
    if (irradiance) {
        fill_mip(filter, filter->gather, source->texture, irradiance, 0, PLAIN_STEP);
    }
}
