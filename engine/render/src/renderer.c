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
    sky_create(&renderer->sky, &renderer->models.materials.textures);
    posing_create(&renderer->posing, gpu);
    culling_create(&renderer->culling, gpu);
    lighting_create(&renderer->lighting, &renderer->sky);
    cameras_create(&renderer->cameras, gpu);
    screen_create(&renderer->screen, gpu);

    Materials *materials = &renderer->models.materials;
    renderer->layouts = (ReedRenderLayouts){REED_LAYOUT(gpu, REED_SLOT_UNIFORM),
                                            renderer->lighting.layout,
                                            materials->layout,
                                            materials,
                                            renderer,
                                            renderer->lighting.features};
    mesh_passes_create(&renderer->mesh_passes, &renderer->objects, &renderer->layouts);
    lamp_shadows_create(&renderer->lamp_shadows, gpu);
    probes_create(&renderer->probes, gpu, &renderer->layouts);

#define ADD_PASS(pass) reed_renderer_add_pass(renderer, &(pass));
    ENGINE_PASSES(ADD_PASS)
#undef ADD_PASS
    graph_prepare(&renderer->graph, settings);

    reed_gpu_set_owner(renderer->gpu, outer_owner);
    return renderer;
}

void reed_renderer_destroy(ReedRenderer *renderer) {
    offered_passes_stop(renderer);
    graph_free(&renderer->graph, renderer->gpu);
    REED_ARRAY_EACH(viewer, &renderer->viewers) {
        viewer_destroy(*viewer);
    }
    REED_ARRAY_FREE(&renderer->viewers);
    REED_ARRAY_FREE(&renderer->cameras.extras);
    mesh_pipelines_free(&renderer->mesh_passes.pipelines);
    culling_destroy(&renderer->culling);
    posing_destroy(&renderer->posing);
    probes_destroy(&renderer->probes);
    lamp_shadows_destroy(&renderer->lamp_shadows);
    REED_ARRAY_FREE(&renderer->disturbances.list);
    model_lights_free(&renderer->model_lights);
    decals_free(&renderer->decals, &renderer->models.materials);
    lights_free(&renderer->lights);
    objects_destroy(&renderer->objects);
    sky_destroy(&renderer->sky);
    models_destroy(&renderer->models);
    reed_gpu_destroy_owned(renderer->gpu, renderer);
    reed_free(renderer);
}

void *reed_renderer_add_pass(ReedRenderer *renderer, const ReedRenderPass *pass) {
    return graph_add(&renderer->graph, renderer->gpu, pass, &renderer->layouts);
}

/// A game sends its settings with every frame, so those that must wait for pipelines come again.
static void change_settings(ReedRenderer *renderer, const ReedRenderSettings *layer) {
    ReedRenderSettings wanted = reed_render_settings_complete(layer);
    const ReedType *type = REED_TYPE(ReedRenderSettings);
    if (reed_type_hash(type, &wanted, 0) == reed_type_hash(type, &renderer->settings, 0)) {
        return;
    }

    culling_update(&renderer->culling, &renderer->objects);
    if (graph_prepare(&renderer->graph, &wanted)) {
        renderer->settings = wanted;
        materials_set_anisotropy(&renderer->models.materials, wanted.anisotropy);
    }
}

static void apply_looks(ReedRenderer *renderer, const ReedRenderChanges *changes) {
    Materials *materials = &renderer->models.materials;
    REED_ARRAY_EACH(change, &changes->appearances) {
        appearances_change(&materials->extensions.appearances, change);
        objects_take_appearance(&renderer->objects, change->id);
        renderer->decals.has_changed |= reed_map_get(&renderer->decals.places, change->id) != 0;
    }
    appearances_upload(&materials->extensions.appearances);

    REED_ARRAY_EACH(change, &changes->decals) {
        decals_change(&renderer->decals, materials, change);
    }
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

    REED_ARRAY_EACH(upload, &changes->ahead) {
        models_send_ahead(&renderer->models, upload);
    }
    renderer->objects.movers.is_wanted =
        renderer->settings.antialiasing == REED_ANTIALIASING_TEMPORAL;
    REED_ARRAY_EACH(upload, &changes->added_models) {
        models_add(&renderer->models, upload->id, upload->data);
    }
    REED_ARRAY_EACH(upload, &changes->added_materials) {
        materials_add(&renderer->models.materials, upload);
    }
    REED_ARRAY_EACH(variant, &changes->added_variants) {
        models_add_variant(&renderer->models, variant);
    }
    disturbances_note(&renderer->disturbances, &renderer->objects, changes);
    apply_looks(renderer, changes);
    REED_ARRAY_EACH(change, &changes->instances) {
        objects_change(&renderer->objects, change);
    }
    posing_apply(&renderer->posing, &renderer->objects, changes);
    disturbances_note(&renderer->disturbances, &renderer->objects, changes);
    REED_ARRAY_EACH(change, &changes->probes) {
        probes_change(&renderer->probes, change);
    }
    model_lights_apply(&renderer->model_lights, &renderer->lights, &renderer->objects, changes);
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
    textures_sweep(&renderer->models.materials.textures);
    renderer->instance_revision += changes->instances.count > 0;
    renderer->time = changes->time;
    renderer->repeats = 0;
    renderer->camera = changes->camera;
    renderer->cameras.extras.count = 0;
    REED_ARRAY_APPEND(&renderer->cameras.extras, changes->extra_cameras.items,
                      changes->extra_cameras.count);
    renderer->sky_look = changes->sky;
    renderer->daylight = daylight_at(
        &changes->sky, renderer->lights.suns.count > 0 ? renderer->lights.suns.items : NULL);
    renderer->budget = changes->budget;
    graph_apply(&renderer->graph, changes);
    if (changes->settings) {
        change_settings(renderer, changes->settings);
    }
    reed_gpu_set_owner(renderer->gpu, outer_owner);
}

ReedUploadBudget *reed_renderer_upload_budget(ReedRenderer *renderer) {
    return &renderer->budget;
}

void reed_renderer_draw(ReedRenderer *renderer, uint32_t width, uint32_t height,
                        ReedTexture window_image) {
    REED_ASSERT(width > 0 && height > 0);
    const void *outer_owner = reed_gpu_set_owner(renderer->gpu, renderer);
    renderer->wants_another = false;
    screen_resize(&renderer->screen, width, height);
    objects_note_shaped(&renderer->objects);
    objects_upload(&renderer->objects);
    culling_update(&renderer->culling, &renderer->objects);

    Shot shot = {MAIN_VIEWER, renderer->camera, width, height};
    renderer->scene = viewer_find(renderer, SCENE_VIEWER);
    viewer_begin(renderer->scene, &shot);
    graph_draw(&renderer->graph, REED_SCOPE_SCENE, &renderer->scene->frame, NULL);
    cameras_draw(renderer);
    graph_draw(&renderer->graph, REED_SCOPE_SCREEN, &renderer->scene->frame, NULL);

    if (window_image.generation) {
        screen_present(&renderer->screen, window_image);
    }
    reed_gpu_submit(renderer->gpu);
    renderer->repeats++;
    objects_end_frame(&renderer->objects);
    disturbances_clear(&renderer->disturbances,
                       renderer->lamp_shadows.capacity > 0 || renderer->probes.boxes.count > 0);
    viewers_sweep(renderer);
    reed_bindings_sweep(renderer->gpu);
    reed_gpu_set_owner(renderer->gpu, outer_owner);
}

bool reed_renderer_is_settled(const ReedRenderer *renderer) {
    return !renderer->wants_another;
}

void reed_renderer_draw_still(ReedRenderer *renderer, uint32_t width, uint32_t height) {
    enum {
        FRAME_LIMIT = 256
    };

    REED_ARRAY_EACH(viewer, &renderer->viewers) {
        (*viewer)->frame.width = 0;
    }
    for (uint32_t count = 0; count == 0 || (renderer->wants_another && count < FRAME_LIMIT);
         count++) {
        reed_renderer_draw(renderer, width, height, (ReedTexture){0});
    }
}

ReedTexture reed_renderer_picture(ReedRenderer *renderer, uint32_t width, uint32_t height) {
    const void *outer_owner = reed_gpu_set_owner(renderer->gpu, renderer);
    screen_resize(&renderer->screen, width, height);
    reed_gpu_set_owner(renderer->gpu, outer_owner);
    return renderer->screen.texture;
}

bool reed_renderer_read_picture(ReedRenderer *renderer, ReedImage *image) {
    return reed_texture_read(renderer->gpu, renderer->screen.texture, image);
}

ReedRenderStatistics reed_renderer_read_statistics(ReedRenderer *renderer) {
    ReedRenderStatistics statistics =
        sight_read_statistics(&viewer_find(renderer, MAIN_VIEWER)->sight);
    statistics.commands = renderer->culling.list.runs.count;
    graph_count(&renderer->graph, &statistics);
    return statistics;
}
