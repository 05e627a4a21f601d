#include "post.h"

#include "shaders.h"

static ReedPipeline create_step(const Post *post, ReedShader shader, const char *entry) {
    return reed_pipeline_create_compute(post->gpu,
                                        &(ReedComputeDesc){shader, entry, {post->layout}});
}

static ReedPipeline create_present(const Post *post, ReedFormat format) {
    bool encodes = format == REED_FORMAT_BGRA8_SRGB || format == REED_FORMAT_RGBA8_SRGB;
    ReedRasterDesc desc = {.shader = shader_load(post->gpu, "present.wgsl"),
                           .vertex_entry = "present_vertex",
                           .fragment_entry = "present_fragment",
                           .groups = {post->present_layout},
                           .constants = {{"WINDOW_ENCODES_SRGB", encodes}},
                           .color = format};
    return reed_pipeline_create_raster(post->gpu, &desc);
}

void post_create(Post *post, ReedGpu *gpu) {
    *post = (Post){
        .gpu = gpu,
        .layout = REED_LAYOUT(gpu, REED_SLOT_TEXTURE, REED_SLOT_SAMPLER, REED_SLOT_WRITTEN_RGBA8),
        .present_layout = REED_LAYOUT(gpu, REED_SLOT_TEXTURE),
    };

    ReedShader shader = shader_load(gpu, "post.wgsl");
    post->tone_curves[REED_TONE_MAPPING_NEUTRAL] = create_step(post, shader, "tone_map_neutral");
    post->tone_curves[REED_TONE_MAPPING_NONE] = create_step(post, shader, "tone_map_none");
    post->fxaa = create_step(post, shader, "fxaa");

    if (reed_surface_format(gpu) != REED_FORMAT_NONE) {
        post->present = create_present(post, reed_surface_format(gpu));
    }
}

static void bind_step(const Post *post, ReedBindings *bindings, ReedTexture from, ReedTexture to) {
    ReedSampler sampler = reed_sampler_get(post->gpu, &(ReedSamplerDesc){0});
    REED_BIND(post->gpu, bindings, post->layout, {.texture = from}, {.sampler = sampler},
              {.texture = to});
}

void post_set_targets(Post *post, const Targets *targets) {
    bind_step(post, &post->lit_to_picture, targets->lit, targets->picture);
    bind_step(post, &post->lit_to_aliased, targets->lit, targets->aliased);
    bind_step(post, &post->aliased_to_picture, targets->aliased, targets->picture);
    REED_BIND(post->gpu, &post->picture, post->present_layout, {.texture = targets->picture});
}

static void run_step(ReedGpu *gpu, const Targets *targets, ReedPipeline step,
                     ReedBindings bindings) {
    reed_pass_set_pipeline(gpu, step);
    reed_pass_set_bindings(gpu, 0, bindings);
    dispatch_texels(gpu, targets->width, targets->height, 1);
}

void post_run(const Post *post, const Targets *targets, const ReedRenderSettings *settings) {
    bool smooths = settings->antialiasing == REED_ANTIALIASING_FXAA;

    reed_pass_begin_compute(post->gpu, "post-processing");
    run_step(post->gpu, targets, post->tone_curves[settings->tone_mapping],
             smooths ? post->lit_to_aliased : post->lit_to_picture);
    if (smooths) {
        run_step(post->gpu, targets, post->fxaa, post->aliased_to_picture);
    }
    reed_pass_end(post->gpu);
}

void post_present(const Post *post, ReedTexture window_image) {
    reed_pass_begin_raster(post->gpu, &(ReedRasterPass){"presenting", window_image});
    reed_pass_set_pipeline(post->gpu, post->present);
    reed_pass_set_bindings(post->gpu, 0, post->picture);
    reed_pass_draw(post->gpu, 3);
    reed_pass_end(post->gpu);
}
