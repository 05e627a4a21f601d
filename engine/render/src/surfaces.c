// Opaque meshes, in two rounds: into the G-buffer, or for the forward pipeline into depth alone.
#include "renderer.h"

/// Draws list zero over nothing, or LATE_LIST over that.
static void draw_surfaces(ReedRenderer *renderer, const ReedRenderFrame *frame, uint32_t list) {
    MeshPasses *passes = &renderer->mesh_passes;
    const Sight *sight = &frame->viewer->sight;
    bool is_shared = sight->computed_depths.generation != 0;
    if (is_shared && list == LATE_LIST && sight->culling->list.is_all_standard) {
        return;
    }

    // Only the depth says where nothing is, and clearing a target that compute writes is slow.
    MeshStyle style = {MESH_DEPTH};
    ReedRasterPass pass = {"depth prepass", .depth = reed_frame_texture(frame, "early depth"),
                           .keeps = list == LATE_LIST, .keeps_colors = is_shared};
    if (frame->pipeline == REED_PIPELINE_DEFERRED) {
        uint32_t usage = REED_TEXTURE_TARGET | (is_shared ? REED_TEXTURE_STORAGE : 0);
        style.purpose = MESH_GBUFFER;
        pass.name = "g-buffer";
        pass.color = reed_frame_target(
            frame, "gbuffer", (ReedTextureDesc){.format = REED_GBUFFER_FORMAT, .usage = usage});
    }

    mesh_passes_begin(passes, &pass, frame->view, sight->visible);
    mesh_passes_draw_opaque(passes, sight, list, style);
    reed_pass_end(passes->gpu);
}

static void draw_early(void *state, const ReedRenderFrame *frame) {
    draw_surfaces(state, frame, 0);
}

/// Drawing on the CPU takes long to compile, so there only what the scene has now is made.
static bool warm(ReedRenderer *renderer, MeshStyle style) {
    MeshPasses *passes = &renderer->mesh_passes;
    if (!reed_gpu_info(passes->gpu)->is_software) {
        return mesh_pipelines_warm(&passes->pipelines, style);
    }

    bool is_ready = true;
    REED_ARRAY_EACH(run, &renderer->culling.list.runs) {
        if (style.purpose != MESH_SHADOW &&
            (run->kind == DRAW_BLENDED) == (style.purpose == MESH_BLENDED)) {
            style.cull = style.purpose == MESH_BLENDED ? REED_CULL_BACK : draw_run_cull(run);
            is_ready &=
                reed_pipeline_is_done(passes->gpu, mesh_passes_pipeline(passes, run, style));
        }
    }
    return is_ready;
}

static bool prepare(void *state, const ReedRenderSettings *settings) {
    bool has_samples = reed_render_sample_count(settings) > 1;
    bool is_forward = settings->pipeline == REED_PIPELINE_FORWARD;
    bool is_ready = warm(state, (MeshStyle){MESH_SHADOW});
    is_ready &= warm(state, (MeshStyle){is_forward ? MESH_DEPTH : MESH_GBUFFER});
    is_ready &= warm(state, (MeshStyle){MESH_BLENDED, .is_multisampled = has_samples});
    is_ready &=
        !is_forward || warm(state, (MeshStyle){MESH_FORWARD, .is_multisampled = has_samples});
    return is_ready;
}

const ReedRenderPass early_surface_pass = {"early surfaces", .reads = {"draws"},
                                           .changes = {"early depth"}, .prepare = prepare,
                                           .draw = draw_early};

static void draw_late(void *state, const ReedRenderFrame *frame) {
    draw_surfaces(state, frame, LATE_LIST);
    reed_frame_publish(frame, "depth",
                       (ReedBinding){.texture = reed_frame_texture(frame, "early depth")});
}

const ReedRenderPass late_surface_pass = {"late surfaces", .reads = {"late draws"},
                                          .takes = {"early depth"}, .writes = {"depth", "gbuffer"},
                                          .draw = draw_late};
