#include "render_assets.h"

/// An unused model stays this many frames at least, so that one which comes and goes, such as a
/// bullet's, is not loaded each time.
enum {
    GRACE_FRAMES = 1800
};

static void drop(RenderAssets *assets, ReedAsset *asset) {
    if (asset->generation) {
        reed_asset_release(assets->assets, *asset);
        *asset = (ReedAsset){0};
    }
}

static void lend(RenderAssets *assets, ReedAsset *asset) {
    REED_ARRAY_PUSH(&assets->lent, *asset);
    *asset = (ReedAsset){0};
}

static void take_back_lent(RenderAssets *assets) {
    REED_ARRAY_EACH(asset, &assets->lent) {
        drop(assets, asset);
    }
    assets->lent.count = 0;
}

void render_assets_free(RenderAssets *assets) {
    take_back_lent(assets);
    drop(assets, &assets->sky);
    REED_ARRAY_EACH(model, &assets->models) {
        drop(assets, &(*model)->asset);
        reed_free(*model);
    }

    reed_map_free(&assets->by_path);
    REED_ARRAY_FREE(&assets->models);
    REED_ARRAY_FREE(&assets->loading);
    REED_ARRAY_FREE(&assets->lent);
}

RenderModel *render_assets_acquire(RenderAssets *assets, ReedName path) {
    RenderModel *model = reed_map_get_pointer(&assets->by_path, path.id);
    if (!model) {
        model = REED_NEW(RenderModel);
        model->path = path;
        model->asset = reed_asset_load(assets->assets, REED_ASSET_MODEL, path);
        reed_map_set_pointer(&assets->by_path, path.id, model);
        REED_ARRAY_PUSH(&assets->models, model);
        REED_ARRAY_PUSH(&assets->loading, model);
    }

    model->users++;
    return model;
}

void render_assets_release(RenderAssets *assets, RenderModel *model) {
    model->users--;
    model->last_use = assets->frame;
}

bool render_assets_preload(RenderAssets *assets, ReedName path) {
    RenderModel *model = render_assets_acquire(assets, path);
    render_assets_release(assets, model);
    return model->id != 0 || reed_asset_state(assets->assets, model->asset) != REED_ASSET_LOADING;
}

void render_assets_set_sky(RenderAssets *assets, ReedName path) {
    if (path.id == assets->sky_path.id) {
        return;
    }

    drop(assets, &assets->sky);
    assets->sky_path = path;
    assets->sky_changed = true;
    if (path.id != 0) {
        assets->sky = reed_asset_load(assets->assets, REED_ASSET_TEXTURE, path);
    }
}

/// Reports and drops the asset if it has failed.
static bool report_failure(RenderAssets *assets, ReedAsset *asset, ReedName path) {
    const ReedError *error = asset->generation ? reed_asset_error(assets->assets, *asset) : NULL;
    if (error) {
        assets->on_failure(assets->user, path, error);
        drop(assets, asset);
    }
    return error != NULL;
}

bool render_assets_check(RenderAssets *assets) {
    bool any = report_failure(assets, &assets->sky, assets->sky_path);
    REED_ARRAY_EACH(item, &assets->loading) {
        RenderModel *model = *item;
        if (report_failure(assets, &model->asset, model->path)) {
            model->asset = reed_asset_load(assets->assets, REED_ASSET_MODEL,
                                           reed_name(REED_PLACEHOLDER_MODEL));
            any = true;
        }
    }
    return any;
}

static bool hand_over_models(RenderAssets *assets, ReedRenderChanges *changes) {
    uint32_t before = assets->loading.count;
    assets->loading.count = 0;

    for (uint32_t i = 0; i < before; i++) {
        RenderModel *model = assets->loading.items[i];
        const ReedModelData *data = reed_asset_model(assets->assets, model->asset);
        if (data) {
            model->id = ++assets->last_id;
            REED_ARRAY_PUSH(&changes->added_models, (ReedModelUpload){model->id, data});
            lend(assets, &model->asset);
        } else {
            assets->loading.items[assets->loading.count++] = model;
        }
    }
    return assets->loading.count < before;
}

/// The old sky stays while the new one loads.
static void hand_over_sky(RenderAssets *assets, ReedRenderChanges *changes) {
    const ReedTextureData *data =
        assets->sky.generation ? reed_asset_texture(assets->assets, assets->sky) : NULL;
    if (assets->sky_changed && (data || !assets->sky.generation)) {
        changes->panorama = data;
        changes->panorama_changed = true;
        assets->sky_changed = false;
        lend(assets, &assets->sky);
    }
}

static void evict_unused(RenderAssets *assets, ReedRenderChanges *changes) {
    for (uint32_t i = assets->models.count; i-- > 0;) {
        RenderModel *model = assets->models.items[i];
        if (model->users == 0 && model->id != 0 &&
            assets->frame - model->last_use >= GRACE_FRAMES) {
            REED_ARRAY_PUSH(&changes->removed_models, model->id);
            reed_map_set_pointer(&assets->by_path, model->path.id, NULL);
            REED_ARRAY_REMOVE_SWAP(&assets->models, i);
            reed_free(model);
        }
    }
}

bool render_assets_hand_over(RenderAssets *assets, ReedRenderChanges *changes) {
    take_back_lent(assets);
    if (++assets->frame % GRACE_FRAMES == 0) {
        evict_unused(assets, changes);
    }

    hand_over_sky(assets, changes);
    return hand_over_models(assets, changes);
}
