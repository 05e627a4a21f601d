#include "renderer.h"
#include "shaders.h"

void cameras_create(Cameras *cameras, ReedGpu *gpu) {
    cameras->halving_layout = REED_LAYOUT(gpu, REED_SLOT_TEXTURE, REED_SLOT_SAMPLER);
    ReedRasterDesc desc = {shader_load(gpu, "halve.wgsl"),
                           "halve_vertex",
                           "halve_fragment",
                           {cameras->halving_layout},
                           .color = REED_FORMAT_RGBA8_SRGB};
    cameras->halving = reed_pipeline_create_raster(gpu, &desc);
}

ReedRegion cameras_region(const ReedRenderer *renderer, const ReedRenderCamera *camera) {
    return reed_render_camera_region(camera, renderer->screen.width, renderer->screen.height);
}

static void make_mips(const Cameras *cameras, ReedGpu *gpu, ReedTexture texture, uint32_t count) {
    ReedBindings bindings = {0};
    ReedTexture larger = reed_texture_view(gpu, texture, REED_SHAPE_2D, 0, 0);
    for (uint32_t mip = 1; mip < count; mip++) {
        ReedTexture smaller = reed_texture_view(gpu, texture, REED_SHAPE_2D, mip, 0);
        REED_BIND(gpu, &bindings, cameras->halving_layout, {.texture = larger},
                  linear_sampler(gpu));

        reed_pass_begin_raster(gpu, &(ReedRasterPass){"camera mips", smaller});
        reed_pass_set_pipeline(gpu, cameras->halving);
        reed_pass_set_bindings(gpu, 0, bindings);
        reed_pass_draw(gpu, 3);
        reed_pass_end(gpu);
        reed_texture_destroy(gpu, larger);
        larger = smaller;
    }
    reed_texture_destroy(gpu, larger);
    reed_bindings_destroy(gpu, bindings);
}

/// A texture that nothing shows is not on the GPU, and its camera then costs nothing.
static void draw_to_texture(ReedRenderer *renderer, const ReedExtraCamera *extra) {
    ReedTexture texture = texture_find(&renderer->models.materials.textures, extra->texture);
    if (!texture.generation) {
        return;
    }

    ReedTextureDesc desc = reed_texture_describe(renderer->gpu, texture);
    Shot shot = {FIRST_EXTRA_VIEWER + extra->id, extra->camera, desc.width, desc.height};
    const ReedRenderFrame *frame = viewer_draw(renderer, &shot);
    reed_texture_copy(renderer->gpu, reed_frame_texture(frame, "picture"), texture, 0, 0);
    make_mips(&renderer->cameras, renderer->gpu, texture, desc.mip_count);
    reed_gpu_end_batch(renderer->gpu);

    // It came before the main camera, for which particles move.
    if (frame->age == 0) {
        reed_frame_ask_for_another(frame);
    }
}

static void draw_to_screen(ReedRenderer *renderer, uint64_t viewer, const ReedRenderCamera *camera,
                           ReedCameraRole role) {
    ReedRegion region = cameras_region(renderer, camera);
    Shot shot = {viewer, *camera, region.width, region.height, .role = role};
    const ReedRenderFrame *frame = viewer_draw(renderer, &shot);
    reed_texture_copy(renderer->gpu, reed_frame_texture(frame, "picture"), renderer->screen.texture,
                      region.x, region.y);
    reed_gpu_end_batch(renderer->gpu);
}

void cameras_draw(ReedRenderer *renderer) {
    REED_ARRAY_EACH(extra, &renderer->cameras.extras) {
        if (extra->texture != 0) {
            draw_to_texture(renderer, extra);
        }
    }

    ReedRegion main = cameras_region(renderer, &renderer->camera);
    if (main.width < renderer->screen.width || main.height < renderer->screen.height) {
        screen_clear(&renderer->screen);
    }
    draw_to_screen(renderer, MAIN_VIEWER, &renderer->camera, REED_CAMERA_MAIN);

    REED_ARRAY_EACH(extra, &renderer->cameras.extras) {
        if (extra->texture == 0) {
            draw_to_screen(renderer, FIRST_EXTRA_VIEWER + extra->id, &extra->camera,
                           REED_CAMERA_INSET);
        }
    }
}
