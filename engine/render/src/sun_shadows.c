// Draws meshes into a camera's cascades.
#include "renderer.h"

/// Cameras take turns with one atlas, which holds the cascades two by two.
static void draw_shadows(void *state, const ReedRenderFrame *frame) {
    ReedRenderer *renderer = state;
    if (frame->view_count == 1) {
        return;
    }

    uint32_t side = 2 * frame->views[1].region.width;
    ReedTexture atlas = reed_frame_target(
        &renderer->scene->frame, "shadow atlas",
        (ReedTextureDesc){NULL, side, side, REED_SHADOW_FORMAT, REED_TEXTURE_TARGET});
    reed_frame_publish(frame, "shadows", (ReedBinding){.texture = atlas});

    MeshPasses *passes = &renderer->mesh_passes;
    const Sight *sight = &frame->viewer->sight;
    bool is_begun = sight->computed_shadows.generation != 0;
    if (is_begun) {
        reed_texture_copy_from(passes->gpu, atlas, sight->computed_shadows);
    }
    if (is_begun && sight->culling->list.is_all_standard) {
        return;
    }

    mesh_passes_begin(passes,
                      &(ReedRasterPass){"shadows", .depth = atlas, is_begun, .clear_depth = 1},
                      frame->views[1].bindings, sight->visible);
    mesh_passes_draw_shadows(passes, sight, frame->views, 1, frame->view_count - 1);
    reed_pass_end(passes->gpu);
}

const ReedRenderPass shadow_pass = {"shadows", .reads = {"draws"}, .writes = {"shadows"},
                                    .draw = draw_shadows};
