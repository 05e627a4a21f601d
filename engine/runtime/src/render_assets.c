#include "render_assets.h"

#include "asset_drop.h"
#include "upload_budget.h"

/// An unused model stays this many frames at least, so that one which comes and goes, such as a
/// bullet's, is not loaded each time.
enum {
    GRACE_FRAMES = 1800
};

static void lend(RenderAssets *assets, ReedAsset *asset) {
    REED_ARRAY_PUSH(&assets->lent, *asset);
    *asset = (ReedAsset){0};
}

static void take_back_lent(RenderAssets *assets) {
    REED_ARRAY_EACH(asset, &assets->lent) {
        asset_drop(assets->assets, asset);
    }
    assets->lent.count = 0;
}

static void free_model(RenderAssets *assets, RenderModel *model) {
    asset_drop(assets->assets, &model->asset);
    REED_ARRAY_FREE(&model->material_names);
    REED_ARRAY_FREE(&model->choices);
    reed_free(model);
}

void render_assets_free(RenderAssets *assets) {
    take_back_lent(assets);
    asset_drop(assets->assets, &assets->sky);
    REED_ARRAY_EACH(model, &assets->models) {
        free_model(assets, *model);
    }
    REED_ARRAY_EACH(variant, &assets->variants) {
        free_model(assets, *variant);
    }

    render_materials_free(&assets->materials);
    REED_ARRAY_FREE(&assets->variants);
    reed_map_free(&assets->by_path);
    REED_ARRAY_FREE(&assets->models);
    REED_ARRAY_FREE(&assets->loading);
    REED_ARRAY_FREE(&assets->retired);
    REED_ARRAY_FREE(&assets->lent);
}

static void start_loading(RenderAssets *assets, RenderModel *model) {
    model->coming_id = ++assets->last_id;
    model->asset = reed_asset_load(assets->assets, REED_ASSET_MODEL, model->path);
    model->is_placeholder = false;
}

RenderModel *render_assets_acquire(RenderAssets *assets, ReedName path) {
    RenderModel *model = reed_map_get_pointer(&assets->by_path, path.id);
    if (!model) {
        model = REED_NEW(RenderModel);
        model->path = path;
        model->key = path.id;
        start_loading(assets, model);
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

bool render_assets_preload_material(RenderAssets *assets, ReedName path) {
    RenderMaterial *material = render_materials_acquire(&assets->materials, path);
    material->users--;
    return render_material_has_arrived(&assets->materials, material);
}

void render_assets_set_sky(RenderAssets *assets, ReedName path) {
    if (path.id == assets->sky_path.id) {
        return;
    }

    asset_drop(assets->assets, &assets->sky);
    assets->sky_path = path;
    assets->sky_changed = true;
    assets->sky_sent_ahead = 0;
    if (path.id != 0) {
        assets->sky = reed_asset_load(assets->assets, REED_ASSET_TEXTURE, path);
    }
}

void render_assets_reload(RenderAssets *assets) {
    render_materials_reload(&assets->materials);
    if (reed_assets_have_new(assets->assets, assets->sky_path)) {
        ReedName path = assets->sky_path;
        assets->sky_path = (ReedName){0};
        render_assets_set_sky(assets, path);
    }

    // One that is partly uploaded is finished first.
    REED_ARRAY_EACH(item, &assets->models) {
        RenderModel *model = *item;
        if (!reed_assets_have_new(assets->assets, model->path) || model->sent_ahead > 0) {
            continue;
        }

        if (!model->asset.generation) {
            REED_ARRAY_PUSH(&assets->loading, model);
        }
        asset_drop(assets->assets, &model->asset);
        start_loading(assets, model);
    }
}

/// Reports and drops the asset if it has failed.
static bool report_failure(RenderAssets *assets, ReedAsset *asset, ReedName path) {
    const ReedError *error = asset->generation ? reed_asset_error(assets->assets, *asset) : NULL;
    if (error) {
        assets->on_failure(assets->user, path, error);
        asset_drop(assets->assets, asset);
    }
    return error != NULL;
}

bool render_assets_check(RenderAssets *assets) {
    bool any = report_failure(assets, &assets->sky, assets->sky_path);
    any |= render_materials_check(&assets->materials);
    REED_ARRAY_EACH(item, &assets->loading) {
        RenderModel *model = *item;
        if (report_failure(assets, &model->asset, model->path)) {
            model->asset = reed_asset_load(assets->assets, REED_ASSET_MODEL,
                                           reed_name(REED_PLACEHOLDER_MODEL));
            any = model->is_placeholder = true;
        }
    }
    return any;
}

static void send_model(RenderAssets *assets, RenderModel *model, const ReedModelData *data,
                       ReedRenderChanges *changes) {
    if (model->id != 0) {
        REED_ARRAY_PUSH(&assets->retired, model->id);
        assets->has_replaced = true;
        model->replaced_frame = assets->frame;
    }

    model->id = model->coming_id;
    REED_ARRAY_PUSH(&changes->added_models, (ReedModelUpload){model->id, data});
    model->material_names.count = 0;
    for (uint32_t i = 0; i < data->material_count; i++) {
        bool is_named = i < data->source_material_count;
        REED_ARRAY_PUSH(&model->material_names,
                        reed_name(is_named ? data->strings + data->materials[i].name : ""));
    }

    bool is_outdated = reed_asset_is_outdated(assets->assets, model->asset);
    lend(assets, &model->asset);
    if (is_outdated) {
        start_loading(assets, model);
    }
}

static bool hand_over_models(RenderAssets *assets, ReedRenderChanges *changes) {
    bool has_sent = false;
    REED_ARRAY_EACH(item, &assets->loading) {
        RenderModel *model = *item;
        const ReedModelData *data = reed_asset_model(assets->assets, model->asset);
        if (data &&
            upload_fits(
                changes, &model->sent_ahead,
                (ReedUploadAhead){{model->coming_id, data}, data->textures, data->texture_count})) {
            send_model(assets, model, data, changes);
            has_sent = true;
        }
    }
    REED_ARRAY_REMOVE_IF(model, &assets->loading, !(*model)->asset.generation);
    return has_sent;
}

/// The old sky stays while the new one loads.
static void hand_over_sky(RenderAssets *assets, ReedRenderChanges *changes) {
    const ReedTextureData *data =
        assets->sky.generation ? reed_asset_texture(assets->assets, assets->sky) : NULL;
    if (assets->sky_changed && (data || !assets->sky.generation) &&
        upload_fits(changes, &assets->sky_sent_ahead, (ReedUploadAhead){.textures = &data, 1})) {
        changes->panorama = data;
        changes->panorama_changed = true;
        assets->sky_changed = false;
        lend(assets, &assets->sky);
    }
}

static void evict_unused(RenderAssets *assets, RenderModels *models, ReedRenderChanges *changes) {
    for (uint32_t i = models->count; i-- > 0;) {
        RenderModel *model = models->items[i];
        bool is_stale = assets->forgets_unused || assets->frame - model->last_use >= GRACE_FRAMES;
        if (model->users > 0 || model->id == 0 || model->asset.generation || !is_stale) {
            continue;
        }

        if (model->base) {
            render_variant_release_parts(model);
        }
        REED_ARRAY_PUSH(&changes->removed_models, model->id);
        reed_map_set_pointer(&assets->by_path, model->key, NULL);
        REED_ARRAY_REMOVE_SWAP(models, i);
        free_model(assets, model);
    }
}

bool render_assets_hand_over(RenderAssets *assets, ReedRenderChanges *changes) {
    take_back_lent(assets);
    if (++assets->frame % GRACE_FRAMES == 0 || assets->forgets_unused) {
        evict_unused(assets, &assets->variants, changes);
        evict_unused(assets, &assets->models, changes);
        render_materials_evict_unused(&assets->materials, changes);
    }
    assets->forgets_unused = assets->has_replaced = false;

    changes->budget.is_limited = assets->spreads_uploads;
    hand_over_sky(assets, changes);
    bool has_arrivals = hand_over_models(assets, changes);
    if (render_materials_hand_over(&assets->materials, changes) || has_arrivals ||
        assets->has_new_variants) {
        has_arrivals |= render_variants_hand_over(assets, changes);
    }

    REED_ARRAY_APPEND(&changes->removed_models, assets->retired.items, assets->retired.count);
    assets->retired.count = 0;
    return has_arrivals;
}
