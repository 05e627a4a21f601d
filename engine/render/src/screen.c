#include "screen.h"

#include "renderer.h"
#include "shaders.h"

void screen_create(Screen *screen, ReedGpu *gpu) {
    *screen = (Screen){gpu, .layout = REED_LAYOUT(gpu, REED_SLOT_TEXTURE)};
    ReedFormat format = reed_surface_format(gpu);
    if (format == REED_FORMAT_NONE) {
        return;
    }

    bool encodes = format == REED_FORMAT_BGRA8_SRGB || format == REED_FORMAT_RGBA8_SRGB;
    ReedRasterDesc desc = {.shader = shader_load(gpu, "present.wgsl"),
                           .vertex_entry = "present_vertex",
                           .fragment_entry = "present_fragment",
                           .groups = {screen->layout},
                           .constants = {{"WINDOW_ENCODES_SRGB", encodes}},
                           .color = format};
    screen->present = reed_pipeline_create_raster(gpu, &desc);
}

void screen_resize(Screen *screen, uint32_t width, uint32_t height) {
    if (screen->width != width || screen->height != height) {
        reed_texture_destroy(screen->gpu, screen->texture);
        screen->texture = reed_texture_create(
            screen->gpu,
            &(ReedTextureDesc){"picture", width, height, REED_PICTURE_FORMAT, REED_PICTURE_USAGE});
        screen->width = width;
        screen->height = height;
    }
}

void screen_clear(const Screen *screen) {
    reed_pass_begin_raster(screen->gpu,
                           &(ReedRasterPass){"clearing", screen->texture, .clear_alpha = 1});
    reed_pass_end(screen->gpu);
}

void screen_present(const Screen *screen, ReedTexture window_image) {
    ReedGpu *gpu = screen->gpu;
    reed_pass_begin_raster(gpu, &(ReedRasterPass){"presenting", window_image});
    reed_pass_set_pipeline(gpu, screen->present);
    REED_PASS_BIND(gpu, 0, screen->layout, {.texture = screen->texture});
    reed_pass_draw(gpu, 3);
    reed_pass_end(gpu);
}

/// The cameras have put their pictures there.
static void publish(void *state, const ReedRenderFrame *frame) {
    const Screen *screen = &((ReedRenderer *)state)->screen;
    reed_frame_publish(frame, "screen", (ReedBinding){.texture = screen->texture});
}

const ReedRenderPass screen_pass = {"screen", REED_SCOPE_SCREEN, .reads = {"picture"},
                                    .writes = {"screen"}, .draw = publish};
