// From "resolved" to "picture": grading and the tone curve, then FXAA, then scaling.
#include "engine_passes.h"
#include "renderer.h"
#include "shaders.h"
#include "texel_step.h"

#include <reed/color_table.h>

/// As finish.wgsl has them.
enum {
    SHARPENS = 1 << 0,
    BLOOMS = 1 << 1,
    GRADES = 1 << 2,
    LOOKS_UP = 1 << 3,
    STEP_SET_COUNT = 1 << 4,
};

typedef struct GpuFinish {
    ReedVec3 curve_low;
    uint32_t curve_size;
    ReedVec3 curve_high;
    uint32_t cube_size;
    ReedVec4 cube_low, cube_high;

    ReedVec3 balance;
    float contrast, saturation, vignette, table_strength, sharpening;
    float bloom_threshold, bloom_intensity;
    uint32_t curve, steps;
} GpuFinish;

typedef struct Post {
    ReedGpu *gpu;
    TexelStep finish, fxaa, rescale;
    ReedPipeline lean_finishes[REED_TONE_MAPPING_NONE + 1][STEP_SET_COUNT];
    ReedBuffer uniforms, table_entries;
    GpuFinish table; ///< Only its fields about the table are set.
} Post;

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    (void)layouts;
    ReedLayout finish =
        REED_LAYOUT(gpu, REED_SLOT_UNIFORM, REED_SLOT_UNIFORM, REED_SLOT_TEXTURE, REED_SLOT_TEXTURE,
                    REED_SLOT_SAMPLER, REED_SLOT_WRITTEN_RGBA8, REED_SLOT_STORAGE);
    ReedLayout filter =
        REED_LAYOUT(gpu, REED_SLOT_TEXTURE, REED_SLOT_SAMPLER, REED_SLOT_WRITTEN_RGBA8);

    Post *post = REED_NEW(Post);
    post->gpu = gpu;
    post->finish = texel_step_create(gpu, "finish.wgsl", "finish_picture", finish);
    post->fxaa = texel_step_create(gpu, "post.wgsl", "fxaa", filter);
    post->rescale = texel_step_create(gpu, "post.wgsl", "rescale", filter);
    post->uniforms = reed_buffer_create(gpu, "grading", REED_BUFFER_UNIFORM, sizeof(GpuFinish));
    post->table_entries = reed_buffer_create(gpu, "colour table", REED_BUFFER_STORAGE, 0);
    return post;
}

void reed_changes_set_color_table(ReedRenderChanges *changes, const ReedColorTable *table) {
    *(const ReedColorTable **)reed_changes_send(changes, &post_pass, sizeof(void *)) = table;
}

static void apply(void *state, const void *message) {
    Post *post = state;
    const ReedColorTable *table = *(const ReedColorTable *const *)message;
    post->table = (GpuFinish){0};
    if (table) {
        post->table = (GpuFinish){table->curve_domain.low,
                                  table->curve_size,
                                  table->curve_domain.high,
                                  table->cube_size,
                                  reed_vec4(table->cube_domain.low, 0),
                                  reed_vec4(table->cube_domain.high, 0)};
        reed_buffer_put(post->gpu, post->table_entries, 0, table->entries,
                        reed_color_table_count(table) * sizeof(ReedVec3));
    }
}

/// Each end of the range is half a stop more of red or blue and less of the other, at equal
/// luminance.
static ReedVec3 balance_of(const ReedRenderSettings *settings) {
    ReedVec3 shift = {exp2f(settings->warmth / 2), 1, exp2f(-settings->warmth / 2)};
    float luminance = reed_vec3_dot(shift, reed_vec3(0.2126f, 0.7152f, 0.0722f));
    ReedColor tint = settings->tint;
    return reed_vec3_scale(reed_vec3(shift.x * tint.r, tint.g, shift.z * tint.b), 1 / luminance);
}

static GpuFinish describe(const Post *post, const ReedRenderFrame *frame, bool blooms) {
    const ReedRenderSettings *settings = frame->settings;
    GpuFinish finish = post->table;
    finish.balance = balance_of(settings);
    finish.contrast = settings->contrast;
    finish.saturation = settings->saturation;
    finish.vignette = settings->vignette;
    finish.table_strength = settings->color_table_strength;
    finish.sharpening = settings->sharpening;
    finish.bloom_threshold = settings->bloom_threshold;
    finish.bloom_intensity = settings->bloom_intensity;
    finish.curve = settings->tone_mapping;

    ReedColor tint = settings->tint;
    bool sharpens = frame->is_temporal && finish.sharpening > 0;
    bool grades = finish.contrast != 1 || finish.saturation != 1 || finish.vignette > 0 ||
                  settings->warmth != 0 || tint.r != 1 || tint.g != 1 || tint.b != 1;
    bool looks_up = finish.curve_size + finish.cube_size > 0 && finish.table_strength > 0;
    finish.steps = sharpens * SHARPENS | blooms * BLOOMS | grades * GRADES | looks_up * LOOKS_UP;
    return finish;
}

/// A software device takes every branch of a shader, so it gets one with only the steps in use.
static void choose_lean_finish(Post *post, const GpuFinish *finish) {
    ReedPipeline *lean = &post->lean_finishes[finish->curve][finish->steps];
    if (!lean->generation) {
        ReedComputeDesc desc = {shader_load(post->gpu, post->finish.file),
                                post->finish.entry,
                                {post->finish.layout},
                                .constants = {{"STEPS", finish->steps}, {"CURVE", finish->curve}}};
        *lean = reed_pipeline_create_compute(post->gpu, &desc);
        reed_shader_destroy(post->gpu, desc.shader);
    }
    post->finish.pipeline = *lean;
}

static ReedTexture picture_target(const ReedRenderFrame *frame, const char *name, uint32_t width,
                                  uint32_t height) {
    return reed_frame_target(
        frame, name,
        (ReedTextureDesc){NULL, width, height, REED_PICTURE_FORMAT, REED_PICTURE_USAGE});
}

static ReedTexture filter(TexelStep *step, ReedTexture source, ReedTexture result) {
    TEXEL_STEP_RUN(step, result, {.texture = source}, linear_sampler(step->gpu),
                   {.texture = result});
    return result;
}

static void draw(void *state, const ReedRenderFrame *frame) {
    Post *post = state;
    ReedGpu *gpu = post->gpu;
    ReedTexture resolved = reed_frame_texture(frame, "resolved");
    ReedTexture bloom = reed_frame_texture(frame, "bloom");
    GpuFinish finish = describe(post, frame, bloom.generation != 0);
    reed_buffer_write(gpu, post->uniforms, 0, &finish, sizeof finish);
    if (reed_gpu_info(gpu)->is_software) {
        choose_lean_finish(post, &finish);
    }

    ReedTextureDesc size = reed_texture_describe(gpu, resolved);
    ReedTexture picture = picture_target(frame, "graded picture", size.width, size.height);
    reed_pass_begin_compute(gpu, "post-processing");
    TEXEL_STEP_RUN(&post->finish, picture, {post->uniforms},
                   {reed_frame_buffer(frame, "adaptation")}, {.texture = resolved},
                   {.texture = bloom.generation ? bloom : resolved}, linear_sampler(gpu),
                   {.texture = picture}, {post->table_entries});

    if (frame->settings->antialiasing == REED_ANTIALIASING_FXAA) {
        picture = filter(&post->fxaa, picture,
                         picture_target(frame, "smoothed picture", size.width, size.height));
    }
    if (size.width != frame->output_width || size.height != frame->output_height) {
        picture = filter(
            &post->rescale, picture,
            picture_target(frame, "scaled picture", frame->output_width, frame->output_height));
    }
    reed_pass_end(gpu);
    reed_frame_publish(frame, "picture", (ReedBinding){.texture = picture});
}

const ReedRenderPass post_pass = {
    "post-processing",     .reads = {"resolved", "bloom", "adaptation"},
    .writes = {"picture"}, .create = create,
    .destroy = reed_free,  .apply = apply,
    .draw = draw};
