#include "side_shadows.h"

#include "renderer.h"
#include "shaders.h"

#include <float.h>

ReedPipeline side_shadows_create_eraser(ReedGpu *gpu) {
    // The far plane is the greatest depth, so the reversed test always lets it through.
    return reed_pipeline_create_raster(
        gpu, &(ReedRasterDesc){shader_load(gpu, "clear_depth.wgsl"), "clear_vertex",
                               .depth = {REED_SHADOW_FORMAT, .reversed = true, .unclipped = true}});
}

/// They take the places of a camera's cascades, and that camera sees nothing.
static void place_views(ReedViewer *viewer, const SideShadows *shadows) {
    Views *views = &viewer->views;
    views->planes[0][0] = (ReedVec4){0, 0, 0, -FLT_MAX};
    views->count = 1 + shadows->count;

    for (uint32_t i = 0; i < shadows->count; i++) {
        const SideView *view = &shadows->views[i];
        views->uniforms[1 + i] = (GpuView){.to_clip = view->to_clip, .eye = shadows->eye.position};
        memcpy(views->planes[1 + i], view->planes, sizeof view->planes);
        views->regions[1 + i] = view->region;
    }
    viewer_publish_views(viewer);
}

static void erase(ReedRenderer *renderer, const SideShadows *shadows) {
    ReedGpu *gpu = renderer->gpu;
    reed_pass_set_pipeline(gpu, renderer->lamp_shadows.eraser);
    for (uint32_t i = 0; i < shadows->count; i++) {
        ReedRegion region = shadows->views[i].region;
        reed_pass_set_viewport(gpu, region.x, region.y, region.width, region.height);
        reed_pass_draw(gpu, 3);
    }
}

static void draw_meshes(ReedRenderer *renderer, ReedViewer *viewer, const SideShadows *shadows) {
    const ReedRenderFrame *frame = &viewer->frame;
    SightDesc desc = sight_describe_camera(&viewer->views, frame->settings);
    desc.camera = NULL;
    desc.tests_occlusion = false;
    sight_prepare(&viewer->sight, &renderer->objects, &desc);
    sight_cull(&viewer->sight);

    MeshPasses *passes = &renderer->mesh_passes;
    mesh_passes_begin(passes,
                      &(ReedRasterPass){shadows->name, .depth = shadows->atlas, .keeps = true},
                      frame->views[1].bindings, viewer->sight.visible);
    erase(renderer, shadows);
    mesh_passes_draw_shadows(passes, &viewer->sight, frame->views, 1, shadows->count);
    reed_pass_end(renderer->gpu);
}

void side_shadows_draw(ReedRenderer *renderer, const SideShadows *shadows) {
    ReedRenderSettings settings = viewer_plain_settings(renderer);
    ReedViewer *viewer = viewer_find(renderer, SIDE_SHADOW_VIEWER);
    uint32_t side = shadows->views[0].region.width;
    viewer_begin(viewer, &(Shot){SIDE_SHADOW_VIEWER, shadows->eye, side, side, &settings});
    place_views(viewer, shadows);
    draw_meshes(renderer, viewer, shadows);

    reed_frame_publish(&viewer->frame, "shadows", (ReedBinding){.texture = shadows->atlas});
    reed_frame_publish(&viewer->frame, "pyramid", (ReedBinding){viewer->sight.pyramid});
    REED_ARRAY_EACH(added, &renderer->graph.passes) {
        if (added->pass->draw_casters) {
            added->pass->draw_casters(added->state, &viewer->frame);
        }
    }
    reed_gpu_end_batch(renderer->gpu);
}

uint64_t added_casters_hash(const ReedRenderer *renderer, const ReedCasterQuery *query) {
    uint64_t hash = 0;
    REED_ARRAY_EACH(added, &renderer->graph.passes) {
        if (added->pass->hash_casters) {
            hash += added->pass->hash_casters(added->state, query);
        }
    }
    return hash;
}
