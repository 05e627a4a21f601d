#include "feed.h"

#include "cameras.h"

#include <reed/asset_failure.h>
#include <reed/render_choices.h>
#include <reed/scene.h>
#include <reed/visuals.h>

/// How many entities show the model, and the name of the first.
static uint32_t find_users(const Feed *feed, ReedName path, ReedName *first) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < feed->models.count; i++) {
        if (feed->models.items[i] && feed->models.items[i]->path.id == path.id && count++ == 0) {
            *first = reed_entity_name(feed->world, reed_entity_at(feed->world, i));
        }
    }
    return count;
}

static void report_failure(void *user, ReedName path, const ReedError *cause) {
    const Feed *feed = user;
    const ReedAssetUse *use = reed_scene_asset_use(feed->world, path);
    ReedAssetUse unplaced = {.path = path};
    uint32_t count = find_users(feed, path, &unplaced.entity);

    ReedError error;
    reed_asset_use_explain(use ? use : &unplaced, cause, &error);
    reed_log_error(REED_LOG_ERROR, "assets", &error);
    if (count > 1) {
        reed_log(REED_LOG_INFO, "assets", "%u entities show a placeholder for \"%s\"", count,
                 reed_name_text(path));
    }
}

static bool preload(void *user, const ReedAssetUse *use) {
    Feed *feed = user;
    if (strcmp(use->kind, reed_material_asset_type.kind) == 0) {
        return render_assets_preload_material(&feed->assets, use->path);
    }
    return strcmp(use->kind, "model") != 0 || render_assets_preload(&feed->assets, use->path);
}

void feed_start(Feed *feed, ReedWorld *world, ReedAssets *assets) {
    feed->world = world;
    feed->assets = (RenderAssets){assets, report_failure, feed};
    feed->assets.materials = (RenderMaterials){assets, report_failure, feed};
    feed->cameras.assets = assets;
    feed->meshes = REED_COLUMN(world, ReedMesh);
    feed->mesh_watch = reed_watch_create(REED_COLUMN(world, ReedMesh));
    lighting_feed_start(&feed->lighting, world);
    feed_looks_start(feed);
    reed_scene_set_asset_loader(world, preload, feed);
}

void feed_free(Feed *feed) {
    feed_looks_free(&feed->looks);
    motion_free(&feed->motion);
    feed_cameras_free(&feed->cameras);
    render_assets_free(&feed->assets);
    reed_hand_over_free(&feed->hand_over);
    REED_ARRAY_FREE(&feed->models);
    reed_bitset_free(&feed->unsent);
    reed_bitset_free(&feed->waiting);
}

/// A hidden entity keeps its model loaded, so that it can be shown without delay.
static void request_model(Feed *feed, uint32_t index) {
    const ReedMesh *mesh = reed_column_get(feed->meshes, reed_entity_at(feed->world, index));
    REED_ARRAY_EXTEND(&feed->models, index + 1);

    RenderModel *old = feed->models.items[index];
    feed->models.items[index] =
        mesh && mesh->model.id != 0 ? render_assets_acquire_for(&feed->assets, mesh) : NULL;
    if (old) {
        render_assets_release(&feed->assets, old);
    }
}

bool feed_request_assets(Feed *feed) {
    const ReedBitset *changed = reed_watch_take(feed->mesh_watch);
    REED_BITSET_EACH(index, changed) {
        request_model(feed, index);
    }
    reed_bitset_add_all(&feed->unsent, changed);
    feed_cameras_request(&feed->cameras, feed->world);

    feed_looks_request_assets(feed);
    render_assets_set_sky(&feed->assets, current_environment(feed->world).sky);
    return render_assets_check(&feed->assets);
}

void feed_reload(Feed *feed) {
    render_assets_reload(&feed->assets);
    REED_ARRAY_EACH(target, &feed->cameras.targets) {
        target->has_reported &= !reed_asset_renew(feed->cameras.assets, &target->asset);
    }
}

static void send_meshes(Feed *feed, ReedRenderChanges *changes, float progress) {
    REED_BITSET_EACH(index, &feed->motion.changed) {
        if (reed_bitset_has(&feed->meshes->present, index) &&
            !reed_bitset_has(&feed->unsent, index)) {
            REED_ARRAY_PUSH(
                &changes->moves,
                (ReedInstanceMove){index, motion_transform(&feed->motion, index, progress)});
        }
    }

    REED_BITSET_EACH(index, &feed->unsent) {
        const ReedMesh *mesh = reed_column_get_active(feed->meshes, index);
        const RenderModel *model = feed->models.items[index];
        reed_bitset_put(&feed->waiting, index, model && model->id == 0);

        ReedInstanceChange change = {index};
        if (mesh && model) {
            // While its materials load, a mesh shows its model's own.
            uint32_t id = model->id == 0 && model->base ? model->base->id : model->id;
            change = (ReedInstanceChange){index,
                                          id,
                                          mesh->shadows,
                                          reed_color_rgb(mesh->color),
                                          motion_transform(&feed->motion, index, progress),
                                          mesh->lights,
                                          mesh->render_layer};
        }
        REED_ARRAY_PUSH(&changes->instances, change);
    }
    reed_bitset_clear(&feed->unsent);
}

static ReedRenderCamera describe_camera(Feed *feed, float progress, float tick_seconds) {
    ReedEntity entity = reed_camera_current(feed->world);
    const ReedCamera *camera = REED_GET(feed->world, entity, ReedCamera);
    if (camera) {
        ReedAffine place =
            camera_rig_view(feed->world, entity, &feed->motion, progress, tick_seconds);
        ReedRenderCamera described = camera_describe(camera, &place);
        described.owner = entity.index + 1;
        described.take = motion_take(&feed->motion, entity);
        return described;
    }

    if (!feed->has_warned_of_camera) {
        reed_log(REED_LOG_WARNING, "render",
                 "no entity has a camera, so the view is from [0, 2, 8]");
        feed->has_warned_of_camera = true;
    }

    ReedCamera fallback;
    reed_type_initialize(REED_TYPE(ReedCamera), &fallback);
    ReedAffine place = REED_AFFINE_IDENTITY;
    place.origin = reed_vec3(0, 2, 8);
    return camera_describe(&fallback, &place);
}

static void resend_replaced(Feed *feed) {
    for (uint32_t i = 0; i < feed->models.count; i++) {
        if (feed->models.items[i] && feed->models.items[i]->replaced_frame == feed->assets.frame) {
            reed_bitset_add(&feed->unsent, i);
        }
    }
}

ReedRenderChanges *feed_begin_frame(Feed *feed, float progress, float tick_seconds) {
    ReedRenderChanges *changes = reed_hand_over_changes(&feed->hand_over);
    if (render_assets_hand_over(&feed->assets, changes)) {
        reed_bitset_add_all(&feed->unsent, &feed->waiting);
    }
    if (feed->assets.has_replaced) {
        resend_replaced(feed);
    }

    motion_begin_frame(&feed->motion, feed->world);
    changes->jobs = reed_world_jobs(feed->world);
    send_meshes(feed, changes, progress);
    lighting_feed_send(&feed->lighting, &feed->motion, progress, changes);
    feed_looks_send(feed, changes, progress);
    changes->camera = describe_camera(feed, progress, tick_seconds);
    feed_cameras_send(&feed->cameras, feed->world, &feed->motion, progress, changes);

    ReedRenderSettings *settings = REED_ARENA_NEW(&changes->arena, ReedRenderSettings, 1);
    reed_world_render_settings(feed->world, settings);
    changes->settings = settings;
    return changes;
}

const ReedRenderChanges *feed_end_frame(Feed *feed) {
    motion_end_frame(&feed->motion);
    return reed_hand_over_swap(&feed->hand_over);
}
