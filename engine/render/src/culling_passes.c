// The two rounds of a camera's culling, as passes.
#include "renderer.h"

static void cull(void *state, const ReedRenderFrame *frame) {
    const ReedRenderer *renderer = state;
    Sight *sight = &frame->viewer->sight;
    ReedTexture depth = reed_frame_target(
        frame, "early depth",
        (ReedTextureDesc){.format = REED_DEPTH_FORMAT, .usage = REED_TEXTURE_TARGET});
    if (frame->age == 0) {
        sight_set_depth(sight, depth, frame->width, frame->height);
    }

    SightDesc desc = sight_describe_camera(&frame->viewer->views, frame->settings);
    desc.leaves_out_deformed = frame->viewer->leaves_out_deformed;
    desc.layers = render_layers_seen(&renderer->objects.layers, frame->camera);
    sight_prepare(sight, &renderer->objects, &desc);
    sight_cull(sight);
}

const ReedRenderPass culling_pass = {"culling", .reads = {"poses"},
                                     .writes = {"draws", "early depth"}, .draw = cull};

static void cull_late(void *state, const ReedRenderFrame *frame) {
    (void)state;
    sight_cull_late(&frame->viewer->sight);
    reed_frame_publish(frame, "pyramid", (ReedBinding){frame->viewer->sight.pyramid});
}

const ReedRenderPass late_culling_pass = {"late culling", .reads = {"early depth"},
                                          .writes = {"pyramid", "late draws"}, .draw = cull_late};
