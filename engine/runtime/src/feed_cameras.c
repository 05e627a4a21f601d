#include "feed_cameras.h"

#include <reed/log.h>
#include <reed/rank.h>
#include <reed/scene.h>
#include <reed/target.h>

void feed_cameras_free(FeedCameras *feed) {
    REED_ARRAY_EACH(target, &feed->targets) {
        reed_asset_release(feed->assets, target->asset);
    }
    REED_ARRAY_FREE(&feed->targets);
}

static HeldTarget *hold(FeedCameras *feed, ReedName path) {
    REED_ARRAY_EACH(target, &feed->targets) {
        if (target->path.id == path.id) {
            return target;
        }
    }

    HeldTarget target = {path, reed_asset_load(feed->assets, REED_ASSET_TEXTURE, path)};
    REED_ARRAY_PUSH(&feed->targets, target);
    return &feed->targets.items[feed->targets.count - 1];
}

static void report(const FeedCameras *feed, HeldTarget *target) {
    const ReedError *error = reed_asset_error(feed->assets, target->asset);
    const ReedTextureData *texture = reed_asset_texture(feed->assets, target->asset);
    if (target->has_reported || !(error || (texture && !texture->is_target))) {
        return;
    }

    target->has_reported = true;
    if (error) {
        reed_log_error(REED_LOG_ERROR, "assets", error);
    } else {
        reed_log(REED_LOG_ERROR, "assets",
                 "a camera cannot draw into the image \"%s\"; its target must be a file named *%s",
                 reed_name_text(target->path), REED_TARGET_SUFFIX);
    }
}

void feed_cameras_request(FeedCameras *feed, ReedWorld *world) {
    const ReedColumn *cameras = REED_COLUMN(world, ReedCamera);
    REED_BITSET_EACH(index, &cameras->present) {
        const ReedCamera *camera = reed_column_get_active(cameras, index);
        if (camera && camera->target.id != 0) {
            hold(feed, camera->target)->is_wanted = true;
        }
    }

    for (uint32_t i = feed->targets.count; i-- > 0;) {
        HeldTarget *target = &feed->targets.items[i];
        if (target->is_wanted) {
            target->is_wanted = false;
            report(feed, target);
        } else {
            reed_asset_release(feed->assets, target->asset);
            REED_ARRAY_REMOVE_SWAP(&feed->targets, i);
        }
    }
}

/// Fills in `texture` for a camera that has one.
static bool is_drawn(FeedCameras *feed, ReedWorld *world, ReedEntity entity, ReedEntity current,
                     uint64_t *texture) {
    const ReedCamera *camera = REED_GET(world, entity, ReedCamera);
    if (camera->target.id == 0) {
        return entity.index != current.index && !camera_fills_window(camera) &&
               reed_entity_scene_height(world, entity) >= reed_entity_scene_height(world, current);
    }

    const ReedTextureData *data =
        reed_asset_texture(feed->assets, hold(feed, camera->target)->asset);
    *texture = data && data->is_target ? data->key : 0;
    return *texture != 0;
}

/// Keeps the list in order of priority.
static void insert(ReedRenderChanges *changes, const ReedExtraCamera *extra) {
    REED_ARRAY_PUSH(&changes->extra_cameras, *extra);
    ReedExtraCamera *list = changes->extra_cameras.items;
    for (uint32_t i = changes->extra_cameras.count - 1;
         i > 0 && list[i - 1].priority > extra->priority; i--) {
        list[i] = list[i - 1];
        list[i - 1] = *extra;
    }
}

void feed_cameras_send(FeedCameras *feed, ReedWorld *world, const Motion *motion, float progress,
                       ReedRenderChanges *changes) {
    const ReedColumn *cameras = REED_COLUMN(world, ReedCamera);
    ReedEntity current = reed_camera_current(world);

    REED_BITSET_EACH(index, &cameras->present) {
        const ReedCamera *camera = reed_column_get_active(cameras, index);
        ReedExtraCamera extra = {index};
        if (!camera ||
            !is_drawn(feed, world, reed_entity_at(world, index), current, &extra.texture)) {
            continue;
        }

        if (changes->extra_cameras.count == REED_EXTRA_CAMERA_LIMIT) {
            if (!feed->has_warned) {
                reed_log(REED_LOG_WARNING, "render",
                         "only %d cameras can draw besides the current one; the rest are left out",
                         REED_EXTRA_CAMERA_LIMIT);
            }
            feed->has_warned = true;
            return;
        }

        ReedAffine place = motion_transform(motion, index, progress);
        extra.priority = camera->priority;
        extra.camera = camera_describe(camera, &place);
        extra.camera.owner = index + 1;
        extra.camera.take = motion_take(motion, reed_entity_at(world, index));
        insert(changes, &extra);
    }
}
