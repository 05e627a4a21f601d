#include "internal.h"
#include "shaders.h"

#include <reed/hash.h>

#define FIRST_BUFFER_SIZE REED_KIB(256)

/// As in gui.wgsl.
typedef struct Screen {
    ReedVec2 size, white;
    float scale;
    float padding[3];
} Screen;

static ReedPipeline create_pipeline(const Painter *painter, ReedGpu *gpu, ReedFormat format) {
    bool is_srgb = format == REED_FORMAT_BGRA8_SRGB || format == REED_FORMAT_RGBA8_SRGB;

    ReedRasterDesc desc = {
        .shader = reed_shader_create(gpu, gui_shaders[0].name, gui_shaders[0].text),
        .vertex_entry = "place",
        .fragment_entry = "paint",
        .groups = {painter->layout},
        .constants = {{"IS_SRGB", is_srgb}},
        .buffers = {{sizeof(Vertex),
                     .attributes = {{REED_ATTRIBUTE_FLOAT2, offsetof(Vertex, position)},
                                    {REED_ATTRIBUTE_FLOAT2, offsetof(Vertex, uv)},
                                    {REED_ATTRIBUTE_UNORM8X4, offsetof(Vertex, color)}}}},
        .color = format,
        .blends = true,
    };
    return reed_pipeline_create_raster(gpu, &desc);
}

void painter_create(Painter *painter, ReedGpu *gpu) {
    painter->layout = REED_LAYOUT(gpu, REED_SLOT_UNIFORM, REED_SLOT_TEXTURE, REED_SLOT_SAMPLER);
    painter->pipeline = create_pipeline(painter, gpu, reed_surface_format(gpu));

    painter->uniforms = reed_buffer_create(gpu, "gui screen", REED_BUFFER_UNIFORM, sizeof(Screen));
    painter->vertices =
        reed_buffer_create(gpu, "gui vertices", REED_BUFFER_VERTEX, FIRST_BUFFER_SIZE);
    painter->indices = reed_buffer_create(gpu, "gui indices", REED_BUFFER_INDEX, FIRST_BUFFER_SIZE);
}

/// Bindings keep their textures alive, so they last only while those are on show.
static void drop_unused_bindings(Painter *painter, ReedGpu *gpu) {
    for (uint32_t i = painter->textures.count; i-- > 0;) {
        TextureBindings *entry = &painter->textures.items[i];
        if (entry->is_used) {
            entry->is_used = false;
        } else {
            reed_bindings_destroy(gpu, entry->bindings);
            REED_ARRAY_REMOVE_SWAP(&painter->textures, i);
        }
    }
}

void painter_destroy(Painter *painter, ReedGpu *gpu) {
    drop_unused_bindings(painter, gpu);
    REED_ARRAY_FREE(&painter->textures);
    reed_buffer_destroy(gpu, painter->uniforms);
    reed_buffer_destroy(gpu, painter->vertices);
    reed_buffer_destroy(gpu, painter->indices);
}

static ReedBindings bindings_for(Painter *painter, ReedGpu *gpu, ReedTexture texture) {
    REED_ARRAY_EACH(entry, &painter->textures) {
        if (memcmp(&entry->texture, &texture, sizeof texture) == 0) {
            entry->is_used = true;
            return entry->bindings;
        }
    }

    TextureBindings added = {texture, .is_used = true};
    REED_BIND(gpu, &added.bindings, painter->layout, {.buffer = painter->uniforms},
              {.texture = texture}, {.sampler = reed_sampler_get(gpu, &(ReedSamplerDesc){0})});
    REED_ARRAY_PUSH(&painter->textures, added);
    return added.bindings;
}

static const Picture *current_picture(ReedGui *gui) {
    Picture *picture = &gui->picture;
    if (picture->is_current) {
        return picture;
    }

    imgui_flatten(gui);
    uint64_t hash = reed_hash_bytes(&gui->scale, sizeof gui->scale, 0);
    hash = reed_hash_bytes(picture->vertices.items, picture->vertices.count * sizeof(Vertex), hash);
    hash = reed_hash_bytes(picture->batches.items, picture->batches.count * sizeof(Batch), hash);
    picture->hash = hash;
    picture->is_current = true;
    return picture;
}

bool reed_gui_has_changed(ReedGui *gui) {
    return current_picture(gui)->hash != gui->painter.painted_hash;
}

static ReedRegion to_pixels(ReedRect clip, const Screen *screen) {
    float left = REED_CLAMP(roundf(clip.x * screen->scale), 0, screen->size.x);
    float top = REED_CLAMP(roundf(clip.y * screen->scale), 0, screen->size.y);
    float right = REED_CLAMP(roundf((clip.x + clip.width) * screen->scale), left, screen->size.x);
    float bottom = REED_CLAMP(roundf((clip.y + clip.height) * screen->scale), top, screen->size.y);
    return (ReedRegion){(uint32_t)left, (uint32_t)top, (uint32_t)(right - left),
                        (uint32_t)(bottom - top)};
}

static void paint(ReedGui *gui, ReedPipeline pipeline, ReedTexture image, uint32_t width,
                  uint32_t height) {
    ReedGpu *gpu = gui->gpu;
    Painter *painter = &gui->painter;
    const Picture *picture = current_picture(gui);
    painter->painted_hash = picture->hash;

    Screen screen = {{(float)width, (float)height}, picture->white, gui->scale};
    reed_buffer_put(gpu, painter->uniforms, 0, &screen, sizeof screen);
    reed_buffer_put(gpu, painter->vertices, 0, picture->vertices.items,
                    picture->vertices.count * sizeof(Vertex));
    reed_buffer_put(gpu, painter->indices, 0, picture->indices.items,
                    picture->indices.count * sizeof(uint32_t));

    reed_pass_begin_raster(gpu, &(ReedRasterPass){"editor", image});
    reed_pass_set_pipeline(gpu, pipeline);
    reed_pass_set_vertices(gpu, 0, painter->vertices);
    reed_pass_set_indices(gpu, painter->indices);
    REED_ARRAY_EACH(batch, &picture->batches) {
        reed_pass_set_scissor(gpu, to_pixels(batch->clip, &screen));
        reed_pass_set_bindings(gpu, 0, bindings_for(painter, gpu, batch->texture));
        reed_pass_draw_indexed(gpu, &(ReedIndirectDraw){batch->index_count, 1, batch->first_index});
    }
    reed_pass_end(gpu);
    drop_unused_bindings(painter, gpu);
}

void reed_gui_render(ReedGui *gui, ReedTexture image, uint32_t width, uint32_t height) {
    paint(gui, gui->painter.pipeline, image, width, height);
}

bool reed_gui_save_picture(ReedGui *gui, const char *path, ReedError *error) {
    ReedTextureDesc desc = {"gui picture", (uint32_t)lroundf(gui->size.x * gui->scale),
                            (uint32_t)lroundf(gui->size.y * gui->scale), REED_FORMAT_RGBA8,
                            REED_TEXTURE_TARGET};
    ReedTexture texture = reed_texture_create(gui->gpu, &desc);
    paint(gui, create_pipeline(&gui->painter, gui->gpu, desc.format), texture, desc.width,
          desc.height);

    ReedImage image = {0};
    bool saved = reed_texture_read(gui->gpu, texture, &image)
                     ? reed_image_write_png(&image, path, error)
                     : reed_gpu_check(gui->gpu, error);
    reed_image_free(&image);
    reed_texture_destroy(gui->gpu, texture);
    return saved;
}
