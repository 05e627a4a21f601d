#include "render_assets.h"

#include "upload_budget.h"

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

static void free_model(RenderAssets *assets, RenderModel *model) {
    drop(assets, &model->asset);
    REED_ARRAY_FREE(&model->material_names);
    REED_ARRAY_FREE(&model->choices);
    reed_free(model);
}

void render_assets_free(RenderAssets *assets) {
    take_back_lent(assets);
    drop(assets, &assets->sky);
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
    REED_ARRAY_FREE(&assets->lent);
}

RenderModel *render_assets_acquire(RenderAssets *assets, ReedName path) {
    RenderModel *model = reed_map_get_pointer(&assets->by_path, path.id);
    if (!model) {
        model = REED_NEW(RenderModel);
        model->path = path;
        model->key = path.id;
        model->coming_id = ++assets->last_id;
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

bool render_assets_preload_material(RenderAssets *assets, ReedName path) {
    RenderMaterial *material = render_materials_acquire(&assets->materials, path);
    material->users--;
    return render_material_has_arrived(&assets->materials, material);
}

void render_assets_set_sky(RenderAssets *assets, ReedName path) {
    if (path.id == assets->sky_path.id) {
        return;
    }

    drop(assets, &assets->sky);
    assets->sky_path = path;
    assets->sky_changed = true;
    assets->sky_sent_ahead = 0;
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

static bool hand_over_models(RenderAssets *assets, ReedRenderChanges *changes, size_t *budget) {
    uint32_t before = assets->loading.count;
    assets->loading.count = 0;

    for (uint32_t i = 0; i < before; i++) {
        RenderModel *model = assets->loading.items[i];
        const ReedModelData *data = reed_asset_model(assets->assets, model->asset);
        if (data &&
            upload_fits(
                changes, budget, &model->sent_ahead,
                (ReedUploadAhead){{model->coming_id, data}, data->textures, data->texture_count})) {
            model->id = model->coming_id;
            REED_ARRAY_PUSH(&changes->added_models, (ReedModelUpload){model->id, data});
            for (uint32_t k = 0; k < data->material_count; k++) {
                REED_ARRAY_PUSH(&model->material_names,
                                reed_name(k < data->source_material_count
                                              ? data->strings + data->materials[k].name
                                              : ""));
            }
            lend(assets, &model->asset);
        } else {
            assets->loading.items[assets->loading.count++] = model;
        }
    }
    return assets->loading.count < before;
}

/// The old sky stays while the new one loads.
static void hand_over_sky(RenderAssets *assets, ReedRenderChanges *changes, size_t *budget) {
    const ReedTextureData *data =
        assets->sky.generation ? reed_asset_texture(assets->assets, assets->sky) : NULL;
    if (assets->sky_changed && (data || !assets->sky.generation) &&
        upload_fits(changes, budget, &assets->sky_sent_ahead,
                    (ReedUploadAhead){.textures = &data, 1})) {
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
        if (model->users > 0 || model->id == 0 || !is_stale) {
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

    size_t budget = assets->spreads_uploads ? UPLOAD_BYTES_PER_FRAME : SIZE_MAX;
    hand_over_sky(assets, changes, &budget);
    bool has_arrivals = hand_over_models(assets, changes, &budget);
    if (render_materials_hand_over(&assets->materials, changes, &budget) || has_arrivals ||
        assets->has_new_variants) {
        has_arrivals |= render_variants_hand_over(assets, changes);
    }
    return has_arrivals;
}
