// The forward pipeline. The surface passes have left depth alone, for culling and ambient
// occlusion. Opaque meshes are now drawn again and shaded, into "samples", for resolve.c.
#include "renderer.h"

void reed_raster_shade_forward(ReedRasterDesc *desc, const ReedRenderLayouts *layouts,
                               uint32_t sample_count) {
    desc->groups[0] = layouts->lighting;
    desc->color = REED_LIT_FORMAT;
    desc->depth =
        (ReedDepthState){REED_DEPTH_FORMAT, .reversed = true, .read_only = sample_count == 1};
    desc->sample_count = sample_count;

    size_t count = 0;
    while (desc->constants[count].name) {
        count++;
        REED_ASSERT(count + 1 < REED_CONSTANT_LIMIT);
    }
    desc->constants[count] = (ReedConstant){"SAMPLE_COUNT", sample_count};
    desc->constants[count + 1] = (ReedConstant){"LIGHT_FEATURES", layouts->light_features};
}

bool forward_is_on(void *state, const ReedRenderFrame *frame) {
    (void)state;
    return frame->pipeline == REED_PIPELINE_FORWARD;
}

/// With one sample the prepass's depth serves, and only the nearest fragments are shaded.
static ReedRasterPass describe_targets(const ReedRenderFrame *frame) {
    ReedTextureDesc desc = {.format = REED_LIT_FORMAT,
                            .usage = REED_TEXTURE_TARGET,
                            .sample_count = frame->sample_count};
    ReedRasterPass pass = {"forward shading", reed_frame_target(frame, "samples", desc),
                           reed_frame_texture(frame, "depth"),
                           .reads_depth = frame->sample_count == 1};
    if (frame->sample_count > 1) {
        desc.format = REED_DEPTH_FORMAT;
        pass.depth = reed_frame_target(frame, "sample depth", desc);
    }
    reed_frame_publish(frame, "sample depth", (ReedBinding){.texture = pass.depth});
    return pass;
}

static void draw_opaque(void *state, const ReedRenderFrame *frame) {
    MeshPasses *passes = &((ReedRenderer *)state)->mesh_passes;
    const Sight *sight = &frame->viewer->sight;
    MeshStyle style = {MESH_FORWARD, .is_multisampled = frame->sample_count > 1};

    ReedRasterPass pass = describe_targets(frame);
    mesh_passes_begin(passes, &pass, frame->lighting, sight->visible);
    mesh_passes_draw_opaque(passes, sight, 0, style);
    mesh_passes_draw_opaque(passes, sight, LATE_LIST, style);
    reed_pass_end(passes->gpu);
}

const ReedRenderPass forward_pass = {
    "forward shading", .reads = {"lighting", "depth", "late draws"},
    .writes = {"samples", "sample depth"}, .is_on = forward_is_on, .draw = draw_opaque};
