// Blended meshes, from far to near.
#include "renderer.h"

/// The inside of a two-sided object goes under its outside, as the far wall of a glass does.
static void draw_blended_run(MeshPasses *passes, const Sight *sight, DrawRun run, MeshStyle style) {
    bool is_two_sided = run.material->two_sided;
    DrawRun part = run;
    part.count = is_two_sided ? 1 : run.count;

    for (; part.first < run.first + run.count; part.first += part.count) {
        for (int side = !is_two_sided; side < 2; side++) {
            style.cull = side == 0 ? REED_CULL_FRONT : REED_CULL_BACK;
            mesh_passes_set_style(passes, &part, style);
            sight_draw(sight, BLENDED_LIST, part);
        }
    }
}

void mesh_passes_draw_blended(MeshPasses *passes, const ReedRenderFrame *frame,
                              const ReedRasterPass *pass) {
    const Sight *sight = &frame->viewer->sight;
    reed_render_show_through(passes->pipelines.layouts->materials, frame);
    mesh_passes_begin(passes, pass, frame->lighting, sight->blended);
    REED_ARRAY_EACH(run, &sight->blended_order.runs) {
        draw_blended_run(passes, sight, *run,
                         (MeshStyle){MESH_BLENDED, .is_multisampled = frame->sample_count > 1});
    }
    reed_pass_end(passes->gpu);
    reed_render_show_through(passes->pipelines.layouts->materials, NULL);
}

static bool has_one_sample(void *state, const ReedRenderFrame *frame) {
    (void)state;
    return frame->sample_count == 1;
}

static void draw_blended(void *state, const ReedRenderFrame *frame) {
    ReedRasterPass pass = {"blending", reed_frame_texture(frame, "backdrop"),
                           reed_frame_texture(frame, "depth"), .keeps = true, .reads_depth = true};
    reed_frame_publish(frame, "lit", (ReedBinding){.texture = pass.color});
    if (frame->viewer->sight.blended_order.objects.count > 0) {
        mesh_passes_draw_blended(&((ReedRenderer *)state)->mesh_passes, frame, &pass);
    }
}

const ReedRenderPass blending_pass = {"blending",
                                      .reads = {"lighting", "depth", "late draws"},
                                      .takes = {"backdrop"},
                                      .writes = {"lit"},
                                      .is_on = has_one_sample,
                                      .draw = draw_blended};
