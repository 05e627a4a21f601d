#include "line_pass.h"

#include <reed/debug_output.h>

enum {
    QUAD_VERTEX_COUNT = 6
};

typedef struct Lines {
    const ReedDebugLine *items;
    uint32_t count;
} Lines;

typedef struct LinePass {
    ReedGpu *gpu;
    ReedPipeline pipeline;
    ReedLayout depth_layout;
    ReedBuffer lines;
    uint32_t line_count;
} LinePass;

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    LinePass *pass = REED_NEW(LinePass);
    pass->gpu = gpu;
    pass->lines = reed_buffer_create(gpu, "debug lines", REED_BUFFER_VERTEX, 0);
    pass->depth_layout = REED_LAYOUT(gpu, REED_SLOT_DEPTH);

    ReedRasterDesc desc = {
        .shader = reed_shader_load(gpu, debug_shader_files, "lines.wgsl"),
        .vertex_entry = "line_vertex",
        .fragment_entry = "line_fragment",
        .groups = {layouts->view, pass->depth_layout},
        .buffers = {{sizeof(ReedDebugLine),
                     true,
                     {{REED_ATTRIBUTE_FLOAT4, offsetof(ReedDebugLine, from)},
                      {REED_ATTRIBUTE_FLOAT3, offsetof(ReedDebugLine, to)},
                      {REED_ATTRIBUTE_UNORM8X4, offsetof(ReedDebugLine, color)}}}},
        .color = REED_PICTURE_FORMAT,
        .blends = true,
    };
    pass->pipeline = reed_pipeline_create_raster(gpu, &desc);
    return pass;
}

static void apply(void *state, const void *changes) {
    LinePass *pass = state;
    const Lines *lines = changes;

    pass->line_count = lines->count;
    reed_buffer_put(pass->gpu, pass->lines, 0, lines->items, lines->count * sizeof *lines->items);
}

static void draw(void *state, const ReedRenderFrame *frame) {
    LinePass *pass = state;
    ReedGpu *gpu = pass->gpu;
    if (pass->line_count == 0 || frame->role == REED_CAMERA_UNSEEN) {
        return;
    }

    reed_pass_begin_raster(
        gpu,
        &(ReedRasterPass){"debug drawing", reed_frame_texture(frame, "picture"), .keeps = true});
    reed_pass_set_pipeline(gpu, pass->pipeline);
    reed_pass_set_bindings(gpu, 0, frame->output_view);
    REED_PASS_BIND(gpu, 1, pass->depth_layout, {.texture = reed_frame_texture(frame, "depth")});
    reed_pass_set_vertices(gpu, 0, pass->lines);
    reed_pass_draw_instances(gpu, QUAD_VERTEX_COUNT, 0, pass->line_count);
    reed_pass_end(gpu);
}

const ReedRenderPass line_pass = {"debug drawing",  .reads = {"depth"},   .changes = {"picture"},
                                  .create = create, .destroy = reed_free, .apply = apply,
                                  .draw = draw};

void reed_debug_send(const ReedDebugOutput *output, ReedRenderChanges *changes) {
    Lines *lines = reed_changes_send(changes, &line_pass, sizeof *lines);
    if (output->lines.count > 0) {
        size_t size = output->lines.count * sizeof *lines->items;
        *lines = (Lines){reed_arena_copy(&changes->arena, output->lines.items, size),
                         output->lines.count};
    }
}
