// The deferred pipeline's pass for materials with further lobes.
#include "renderer.h"

static bool is_opaque_and_lobed(const DrawRun *run) {
    return run->kind < DRAW_BLENDED && material_has(run->material, PROGRAM_LOBED);
}

static bool has_lobes_to_draw(void *state, const ReedRenderFrame *frame) {
    const ReedRenderer *renderer = state;
    bool has_any = false;
    REED_ARRAY_EACH(run, &renderer->culling.list.runs) {
        has_any |= is_opaque_and_lobed(run);
    }
    return has_any && frame->pipeline == REED_PIPELINE_DEFERRED;
}

/// The G-buffer had no room for their lobes, so they are drawn again as the forward pipeline would.
static void draw_lobes(void *state, const ReedRenderFrame *frame) {
    ReedRenderer *renderer = state;
    MeshPasses *passes = &renderer->mesh_passes;
    const Sight *sight = &frame->viewer->sight;
    ReedRasterPass pass = {"lobes", reed_frame_texture(frame, "backdrop"),
                           reed_frame_texture(frame, "depth"), .keeps = true, .reads_depth = true};

    mesh_passes_begin(passes, &pass, frame->lighting, sight->visible);
    REED_ARRAY_EACH(run, &renderer->culling.list.runs) {
        MeshStyle style = {MESH_FORWARD, .cull = draw_run_cull(run)};
        if (is_opaque_and_lobed(run) && mesh_passes_set_own_style(passes, run, style)) {
            sight_draw(sight, 0, *run);
            sight_draw(sight, LATE_LIST, *run);
        }
    }
    reed_pass_end(renderer->gpu);
}

const ReedRenderPass lobe_pass = {"lobes",
                                  .reads = {"lighting", "depth", "late draws"},
                                  .writes = {"lobes"},
                                  .changes = {"backdrop"},
                                  .is_on = has_lobes_to_draw,
                                  .draw = draw_lobes};
