// Keeps the UI's last drawing on the GPU, and draws it over each frame.
#include "drawing.h"

#define VERTICES_PER_QUAD 6

enum {
    VIEW_GROUP,
    ATLAS_GROUP,
    IMAGE_GROUP
};

typedef struct Slot {
    ReedTexture texture;
    ReedBindings bindings;
    uint64_t key; ///< Of a shared texture, or else zero.
} Slot;

typedef struct Pass {
    ReedGpu *gpu;
    ReedRenderMaterials *materials;
    ReedLayout atlas_layout, image_layout;
    ReedPipeline pipeline;

    ReedBuffer quads;
    REED_ARRAY(Batch) batches;
    Slot atlas;
    uint32_t atlas_side;
    REED_ARRAY(Slot) images; ///< The first is a stand-in, for batches that have none.
} Pass;

static void empty_slot(const Pass *pass, Slot *slot) {
    reed_bindings_destroy(pass->gpu, slot->bindings);
    if (slot->key != 0) {
        reed_render_texture_release(pass->materials, slot->key);
    } else {
        reed_texture_destroy(pass->gpu, slot->texture);
    }
    *slot = (Slot){0};
}

static void create_atlas(Pass *pass, uint32_t side) {
    empty_slot(pass, &pass->atlas);
    pass->atlas_side = side;
    pass->atlas.texture =
        reed_texture_create(pass->gpu, &(ReedTextureDesc){"glyphs", side, side, REED_FORMAT_R8});
    REED_BIND(pass->gpu, &pass->atlas.bindings, pass->atlas_layout,
              {.texture = pass->atlas.texture},
              {.sampler = reed_sampler_get(pass->gpu, &(ReedSamplerDesc){0})});
}

static void change_image(Pass *pass, ImageChange change) {
    REED_ARRAY_EXTEND(&pass->images, change.slot + 1);
    Slot *slot = &pass->images.items[change.slot];
    empty_slot(pass, slot);
    if (change.texture) {
        slot->key = change.texture->key;
        slot->texture = slot->key != 0
                            ? reed_render_texture_acquire(pass->materials, change.texture)
                            : reed_texture_upload(pass->gpu, change.texture);
        REED_BIND(pass->gpu, &slot->bindings, pass->image_layout, {.texture = slot->texture});
    }
}

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    Pass *pass = REED_NEW(Pass);
    pass->gpu = gpu;
    pass->materials = layouts->materials;
    pass->atlas_layout = REED_LAYOUT(gpu, REED_SLOT_TEXTURE, REED_SLOT_SAMPLER);
    pass->image_layout = REED_LAYOUT(gpu, REED_SLOT_TEXTURE);
    pass->quads = reed_buffer_create(gpu, "ui quads", REED_BUFFER_VERTEX, sizeof(Quad));

    ReedVertexLayout quad = {sizeof(Quad),
                             .per_instance = true,
                             {{REED_ATTRIBUTE_FLOAT4, offsetof(Quad, start)},
                              {REED_ATTRIBUTE_FLOAT4, offsetof(Quad, source_start)},
                              {REED_ATTRIBUTE_FLOAT4, offsetof(Quad, clip_start)},
                              {REED_ATTRIBUTE_UNORM16X4, offsetof(Quad, color)},
                              {REED_ATTRIBUTE_UNORM16X4, offsetof(Quad, border_color)},
                              {REED_ATTRIBUTE_FLOAT4, offsetof(Quad, radius)},
                              {REED_ATTRIBUTE_UINT32, offsetof(Quad, kind)}}};
    pass->pipeline = reed_pipeline_create_raster(
        gpu, &(ReedRasterDesc){reed_shader_load(gpu, ui_shader_files, "ui.wgsl"),
                               "ui_vertex",
                               "ui_fragment",
                               {layouts->view, pass->atlas_layout, pass->image_layout},
                               .buffers = {quad},
                               .color = REED_PICTURE_FORMAT,
                               .blends = true});

    ReedTextureData blank = {.width = 1, .height = 1, .mip_count = 1, .texels = &(uint32_t){0}};
    change_image(pass, (ImageChange){0, &blank});
    create_atlas(pass, 1);
    return pass;
}

static void destroy(void *state) {
    Pass *pass = state;
    REED_ARRAY_EACH(slot, &pass->images) {
        empty_slot(pass, slot);
    }
    empty_slot(pass, &pass->atlas);
    reed_buffer_destroy(pass->gpu, pass->quads);

    REED_ARRAY_FREE(&pass->images);
    REED_ARRAY_FREE(&pass->batches);
    reed_free(pass);
}

static void apply(void *state, const void *changes) {
    Pass *pass = state;
    const Drawing *drawing = changes;
    for (uint32_t i = 0; i < drawing->image_change_count; i++) {
        change_image(pass, drawing->image_changes[i]);
    }

    if (drawing->atlas_rows) {
        if (drawing->atlas_side != pass->atlas_side) {
            create_atlas(pass, drawing->atlas_side);
        }
        reed_texture_write_region(pass->gpu, pass->atlas.texture, drawing->atlas_region,
                                  drawing->atlas_rows, drawing->atlas_side);
    }

    pass->batches.count = 0;
    if (drawing->quad_count > 0) {
        reed_buffer_put(pass->gpu, pass->quads, 0, drawing->quads,
                        drawing->quad_count * sizeof(Quad));
        REED_ARRAY_APPEND(&pass->batches, drawing->batches, drawing->batch_count);
    }
}

static void draw(void *state, const ReedRenderFrame *frame) {
    Pass *pass = state;
    ReedGpu *gpu = pass->gpu;
    if (pass->batches.count == 0) {
        return;
    }

    reed_pass_begin_raster(
        gpu, &(ReedRasterPass){"ui", reed_frame_texture(frame, "screen"), .keeps = true});
    reed_pass_set_pipeline(gpu, pass->pipeline);
    reed_pass_set_bindings(gpu, VIEW_GROUP, frame->output_view);
    reed_pass_set_bindings(gpu, ATLAS_GROUP, pass->atlas.bindings);
    reed_pass_set_vertices(gpu, 0, pass->quads);
    REED_ARRAY_EACH(batch, &pass->batches) {
        reed_pass_set_bindings(gpu, IMAGE_GROUP, pass->images.items[batch->image].bindings);
        reed_pass_draw_instances(gpu, VERTICES_PER_QUAD, batch->first, batch->count);
    }
    reed_pass_end(gpu);
}

const ReedRenderPass ui_pass = {
    "ui",           REED_SCOPE_SCREEN, .changes = {"screen"}, .create = create, .destroy = destroy,
    .apply = apply, .draw = draw};
