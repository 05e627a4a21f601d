#include "renderer.h"

REED_MODULE(render, .types = &reed_render_types);

ReedRenderer *reed_renderer_create(ReedGpu *gpu, const ReedRenderSettings *settings) {
    ReedRenderer *renderer = REED_NEW(ReedRenderer);
    renderer->gpu = gpu;
    renderer->settings = reed_render_settings_complete(settings);
    settings = &renderer->settings;
    const void *outer_owner = reed_gpu_set_owner(renderer->gpu, renderer);

    models_create(&renderer->models, gpu, settings->anisotropy);
    objects_create(&renderer->objects, &renderer->models);
    sky_create(&renderer->sky, gpu);
    posing_create(&renderer->posing, gpu);
    culling_create(&renderer->culling, gpu);
    sight_create(&renderer->sight, &renderer->culling);
    lighting_create(&renderer->lighting, &renderer->sky);
    mesh_passes_create(&renderer->mesh_passes, &renderer->models, renderer->lighting.layout,
                       settings->shadow_size);
    lighting_bind(&renderer->lighting, renderer->mesh_passes.view_uniforms,
                  renderer->mesh_passes.shadow_atlas);
    post_create(&renderer->post, gpu);

    reed_gpu_set_owner(renderer->gpu, outer_owner);
    return renderer;
}

void reed_renderer_destroy(ReedRenderer *renderer) {
    offered_passes_stop(renderer);
    added_passes_free(&renderer->added_passes, renderer->gpu);
    sight_destroy(&renderer->sight);
    culling_destroy(&renderer->culling);
    posing_destroy(&renderer->posing);
    sky_destroy(&renderer->sky);
    lights_free(&renderer->lights);
    objects_destroy(&renderer->objects);
    models_destroy(&renderer->models);
    reed_gpu_destroy_owned(renderer->gpu, renderer);
    reed_free(renderer);
}

void *reed_renderer_add_pass(ReedRenderer *renderer, const ReedRenderPass *pass) {
    ReedRenderLayouts layouts = {renderer->mesh_passes.view_layout, renderer->lighting.layout,
                                 renderer->models.materials.layout, &renderer->models.materials};
    void *owner = reed_allocate(1);
    const void *outer_owner = reed_gpu_set_owner(renderer->gpu, owner);
    void *state = pass->create(renderer->gpu, &layouts);
    reed_gpu_set_owner(renderer->gpu, outer_owner);

    REED_ARRAY_PUSH(&renderer->added_passes, (AddedPass){pass, state, owner});
    return state;
}

void reed_renderer_apply(ReedRenderer *renderer, const ReedRenderChanges *changes) {
    offered_passes_update(renderer);
    const void *outer_owner = reed_gpu_set_owner(renderer->gpu, renderer);
    if (renderer->objects.awaiting_pose.count > 0) {
        // The last list was not drawn, and its poses are about to be overwritten.
        objects_upload(&renderer->objects);
        posing_run(&renderer->posing, &renderer->objects);
        reed_gpu_submit(renderer->gpu);
    }

    REED_ARRAY_EACH(upload, &changes->added_models) {
        models_add(&renderer->models, upload->id, upload->data);
    }
    REED_ARRAY_EACH(upload, &changes->added_materials) {
        materials_add(&renderer->models.materials, upload);
    }
    REED_ARRAY_EACH(variant, &changes->added_variants) {
        models_add_variant(&renderer->models, variant);
    }
    REED_ARRAY_EACH(change, &changes->instances) {
        objects_change(&renderer->objects, change);
    }
    REED_ARRAY_EACH(move, &changes->moves) {
        objects_move(&renderer->objects, move->id, &move->transform);
    }
    posing_apply(&renderer->posing, &renderer->objects, changes);
    REED_ARRAY_EACH(change, &changes->lights) {
        lights_change(&renderer->lights, change);
    }
    REED_ARRAY_EACH(id, &changes->removed_models) {
        models_remove(&renderer->models, *id);
    }
    REED_ARRAY_EACH(id, &changes->removed_materials) {
        materials_remove(&renderer->models.materials, *id);
    }

    if (changes->panorama_changed) {
        sky_set_panorama(&renderer->sky, changes->panorama);
    }
    if (changes->settings) {
        renderer->settings = reed_render_settings_complete(changes->settings);
    }
    renderer->instance_revision += changes->instances.count > 0;
    renderer->camera = changes->camera;
    renderer->sky_look = changes->sky;
    added_passes_apply(&renderer->added_passes, changes);
    reed_gpu_set_owner(renderer->gpu, outer_owner);
}

static void resize(ReedRenderer *renderer, uint32_t width, uint32_t height) {
    if (targets_resize(&renderer->targets, renderer->gpu, width, height)) {
        sight_set_depth(&renderer->sight, renderer->targets.depth, width, height);
        lighting_set_targets(&renderer->lighting, &renderer->targets);
        post_set_targets(&renderer->post, &renderer->targets);
    }
}

static void prepare_frame(ReedRenderer *renderer, uint32_t width, uint32_t height, Views *views) {
    const ReedRenderSettings *settings = &renderer->settings;
    resize(renderer, width, height);

    views_set_camera(views, &renderer->camera, width, height, exp2f(settings->exposure));

    const ReedLightChange *sun =
        renderer->lights.suns.count > 0 ? renderer->lights.suns.items : NULL;
    float shadow_distance = fminf(settings->shadow_distance, renderer->camera.far);
    if (sun && sun->casts_shadows && shadow_distance > 0) {
        views_add_cascades(views, reed_vec3_scale(sun->direction, -1), shadow_distance,
                           renderer->mesh_passes.shadow_size);
    }

    objects_upload(&renderer->objects);
    bool objects_grew = renderer->bound_growth != renderer->models.growth;
    renderer->bound_growth = renderer->models.growth;
    culling_update(&renderer->culling, &renderer->objects);
    SightDesc sight = sight_describe_camera(views, settings);
    sight_prepare(&renderer->sight, &renderer->objects, &sight);
    mesh_passes_prepare(&renderer->mesh_passes, &renderer->objects, objects_grew, views);
    lighting_prepare(&renderer->lighting, &renderer->lights, views, renderer->sky_look.ambient);
    sky_update(&renderer->sky, &renderer->sky_look, sun);
}

static ReedRenderView describe_view(const ReedRenderer *renderer, const Views *views,
                                    uint32_t index) {
    const MeshPasses *passes = &renderer->mesh_passes;
    ReedRegion picture = {0, 0, renderer->targets.width, renderer->targets.height};
    return (ReedRenderView){passes->view_bindings[index],
                            index == 0 ? picture : mesh_passes_cascade_region(passes, index - 1),
                            views->uniforms[index].to_clip, views->planes[index]};
}

static void draw_stage(const ReedRenderer *renderer, const Views *views, ReedRenderStage stage) {
    const Targets *targets = &renderer->targets;
    ReedRenderFrame frame = {.width = targets->width,
                             .height = targets->height,
                             .camera = &renderer->camera,
                             .settings = &renderer->settings,
                             .view = renderer->mesh_passes.view_bindings[0],
                             .lighting = renderer->lighting.bindings,
                             .view_count = views->count,
                             .shadows = renderer->mesh_passes.shadow_atlas,
                             .pyramid = renderer->sight.pyramid,
                             .gbuffer = targets->gbuffer,
                             .depth = targets->depth,
                             .lit = targets->lit,
                             .picture = targets->picture};
    for (uint32_t i = 0; i < frame.view_count; i++) {
        frame.views[i] = describe_view(renderer, views, i);
    }
    added_passes_draw(&renderer->added_passes, stage, frame);
}

void reed_renderer_draw(ReedRenderer *renderer, uint32_t width, uint32_t height,
                        ReedTexture window_image) {
    REED_ASSERT(width > 0 && height > 0);
    const void *outer_owner = reed_gpu_set_owner(renderer->gpu, renderer);
    Views views;
    prepare_frame(renderer, width, height, &views);

    const Targets *targets = &renderer->targets;
    draw_stage(renderer, &views, REED_STAGE_START);
    posing_run(&renderer->posing, &renderer->objects);
    sight_cull(&renderer->sight);
    mesh_passes_draw_shadows(&renderer->mesh_passes, &renderer->sight);
    mesh_passes_draw_gbuffer(&renderer->mesh_passes, &renderer->sight, targets, 0);
    sight_cull_late(&renderer->sight);
    mesh_passes_draw_gbuffer(&renderer->mesh_passes, &renderer->sight, targets, LATE_LIST);
    draw_stage(renderer, &views, REED_STAGE_SURFACES);
    lighting_run(&renderer->lighting, targets);
    mesh_passes_draw_blended(&renderer->mesh_passes, &renderer->sight, targets,
                             renderer->lighting.bindings);
    draw_stage(renderer, &views, REED_STAGE_LIT);
    post_run(&renderer->post, targets, &renderer->settings);
    draw_stage(renderer, &views, REED_STAGE_OVERLAY);

    if (window_image.generation) {
        post_present(&renderer->post, window_image);
    }
    reed_gpu_submit(renderer->gpu);
    reed_gpu_set_owner(renderer->gpu, outer_owner);
}

ReedTexture reed_renderer_picture(ReedRenderer *renderer, uint32_t width, uint32_t height) {
    const void *outer_owner = reed_gpu_set_owner(renderer->gpu, renderer);
    resize(renderer, width, height);
    reed_gpu_set_owner(renderer->gpu, outer_owner);
    return renderer->targets.picture;
}

bool reed_renderer_read_picture(ReedRenderer *renderer, ReedImage *image) {
    return reed_texture_read(renderer->gpu, renderer->targets.picture, image);
}

ReedRenderStatistics reed_renderer_read_statistics(ReedRenderer *renderer) {
    ReedRenderStatistics statistics = sight_read_statistics(&renderer->sight);
    added_passes_count(&renderer->added_passes, &statistics);
    return statistics;
}
