// From the lit picture to the finished one: tone mapping and anti-aliasing.
#include "engine_passes.h"
#include "shaders.h"

typedef struct Post {
    ReedGpu *gpu;
    ReedLayout layout;
    ReedPipeline tone_curves[REED_TONE_MAPPING_NONE + 1], fxaa;
} Post;

static ReedPipeline create_step(const Post *post, ReedShader shader, const char *entry) {
    return reed_pipeline_create_compute(post->gpu,
                                        &(ReedComputeDesc){shader, entry, {post->layout}});
}

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    (void)layouts;
    Post *post = REED_NEW(Post);
    post->gpu = gpu;
    post->layout = REED_LAYOUT(gpu, REED_SLOT_TEXTURE, REED_SLOT_SAMPLER, REED_SLOT_WRITTEN_RGBA8);

    ReedShader shader = shader_load(gpu, "post.wgsl");
    post->tone_curves[REED_TONE_MAPPING_NEUTRAL] = create_step(post, shader, "tone_map_neutral");
    post->tone_curves[REED_TONE_MAPPING_NONE] = create_step(post, shader, "tone_map_none");
    post->fxaa = create_step(post, shader, "fxaa");
    return post;
}

static void run_step(const Post *post, const ReedRenderFrame *frame, ReedPipeline step,
                     const char *from, const char *to) {
    ReedGpu *gpu = post->gpu;
    ReedTextureDesc desc = {NULL, frame->output_width, frame->output_height, REED_PICTURE_FORMAT,
                            REED_PICTURE_USAGE};
    reed_pass_set_pipeline(gpu, step);
    REED_PASS_BIND(gpu, 0, post->layout, {.texture = reed_frame_texture(frame, from)},
                   {.sampler = reed_sampler_get(gpu, &(ReedSamplerDesc){0})},
                   {.texture = reed_frame_target(frame, to, desc)});
    dispatch_texels(gpu, desc.width, desc.height, 1);
}

static void draw(void *state, const ReedRenderFrame *frame) {
    const Post *post = state;
    bool smooths = frame->settings->antialiasing == REED_ANTIALIASING_FXAA;

    reed_pass_begin_compute(post->gpu, "post-processing");
    run_step(post, frame, post->tone_curves[frame->settings->tone_mapping], "lit",
             smooths ? "aliased picture" : "picture");
    if (smooths) {
        run_step(post, frame, post->fxaa, "aliased picture", "picture");
    }
    reed_pass_end(post->gpu);
}

const ReedRenderPass post_pass = {"post-processing", .reads = {"lit"},     .writes = {"picture"},
                                  .create = create,  .destroy = reed_free, .draw = draw};
