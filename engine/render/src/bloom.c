// Spreads the brightest light. "bloom" has half the size of "resolved", and is exposed in full.
#include "engine_passes.h"
#include "texel_step.h"

#include <stdio.h>

enum {
    LEVEL_LIMIT = 10,
    /// Levels go down to about this many texels high, so the glow reaches as far at any size.
    LEAST_HEIGHT = 8,
};

typedef struct Bloom {
    ReedGpu *gpu;
    TexelStep gather, shrink, grow;
    ReedBuffer uniforms;
} Bloom;

/// As bloom.wgsl declares it.
typedef struct GpuBloom {
    float threshold, spread, padding[2];
} GpuBloom;

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    (void)layouts;
    ReedLayout layout =
        REED_LAYOUT(gpu, REED_SLOT_UNIFORM, REED_SLOT_UNIFORM, REED_SLOT_TEXTURE, REED_SLOT_TEXTURE,
                    REED_SLOT_SAMPLER, REED_SLOT_WRITTEN_RGBA16F);
    Bloom *bloom = REED_NEW(Bloom);
    *bloom = (Bloom){gpu, texel_step_create(gpu, "bloom.wgsl", "gather_glare", layout),
                     texel_step_create(gpu, "bloom.wgsl", "shrink", layout),
                     texel_step_create(gpu, "bloom.wgsl", "grow", layout),
                     reed_buffer_create(gpu, "bloom", REED_BUFFER_UNIFORM, sizeof(GpuBloom))};
    return bloom;
}

static bool is_on(void *state, const ReedRenderFrame *frame) {
    (void)state;
    return frame->settings->bloom && frame->settings->bloom_intensity > 0;
}

static ReedTexture level_target(const ReedRenderFrame *frame, const char *way, uint32_t level,
                                ReedTextureDesc whole) {
    char name[32];
    snprintf(name, sizeof name, "bloom %s %u", way, level);
    uint32_t divisor = 2u << level;
    return reed_frame_target(frame, name,
                             (ReedTextureDesc){NULL, (whole.width + divisor - 1) / divisor,
                                               (whole.height + divisor - 1) / divisor,
                                               REED_LIT_FORMAT, REED_TEXTURE_STORAGE});
}

static ReedTexture run(const Bloom *bloom, const ReedRenderFrame *frame, TexelStep *step,
                       ReedTexture source, ReedTexture level, ReedTexture result) {
    TEXEL_STEP_RUN(step, result, {bloom->uniforms}, {reed_frame_buffer(frame, "adaptation")},
                   {.texture = source}, {.texture = level}, linear_sampler(bloom->gpu),
                   {.texture = result});
    return result;
}

static void draw(void *state, const ReedRenderFrame *frame) {
    Bloom *bloom = state;
    GpuBloom uniforms = {frame->settings->bloom_threshold, frame->settings->bloom_spread};
    reed_buffer_write(bloom->gpu, bloom->uniforms, 0, &uniforms, sizeof uniforms);

    ReedTexture last = reed_frame_texture(frame, "resolved");
    ReedTextureDesc whole = reed_texture_describe(bloom->gpu, last);
    uint32_t count = 2;
    while (count < LEVEL_LIMIT && whole.height >> count >= 2 * LEAST_HEIGHT) {
        count++;
    }

    ReedTexture levels[LEVEL_LIMIT];
    reed_pass_begin_compute(bloom->gpu, "bloom");
    for (uint32_t i = 0; i < count; i++) {
        last = levels[i] = run(bloom, frame, i == 0 ? &bloom->gather : &bloom->shrink, last, last,
                               level_target(frame, "down", i, whole));
    }
    for (uint32_t i = count - 1; i-- > 0;) {
        last =
            run(bloom, frame, &bloom->grow, last, levels[i], level_target(frame, "up", i, whole));
    }
    reed_pass_end(bloom->gpu);
    reed_frame_publish(frame, "bloom", (ReedBinding){.texture = last});
}

const ReedRenderPass bloom_pass = {"bloom",
                                   .reads = {"resolved", "adaptation"},
                                   .writes = {"bloom"},
                                   .create = create,
                                   .destroy = reed_free,
                                   .is_on = is_on,
                                   .draw = draw};
