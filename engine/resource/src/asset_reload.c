// An asset never changes. When its files do, a successor loads beside it and then takes its key, so
// whatever points into the old one stays good until its holder lets it go.
#include "asset_store.h"

static uint64_t key_of(const Origin *origin) {
    return asset_key(origin->kind, origin->type, origin->path);
}

static bool check_whole(const Asset *asset, ReedError *error) {
    return asset->state == REED_ASSET_READY && (!asset->type || !asset->type->check_whole ||
                                                asset->type->check_whole(asset->data, error));
}

/// An origin that is known keeps its old stamps, since others may have the version that they tell.
void asset_note_origin(ReedAssets *assets, Asset *asset, bool has_errors) {
    if (asset->sources.count > 0 && !reed_map_get(&assets->versions, asset->key)) {
        reed_map_set(&assets->versions, asset->key, asset->version + 1);
        REED_ARRAY_PUSH(&assets->origins,
                        (Origin){asset->cook.kind, asset->type, reed_name(asset->cook.path),
                                 asset->sources, has_errors, check_whole(asset, NULL)});
        asset->sources = (Sources){0};
    }
}

static void release_newest(ReedAssets *assets) {
    REED_ARRAY_EACH(asset, &assets->newest) {
        reed_asset_release(assets, *asset);
    }
    assets->newest.count = 0;
}

/// The caller becomes its one user.
static Asset *take_successor(ReedAssets *assets, Origin *origin) {
    Asset *successor = origin->successor;
    origin->successor = NULL;
    assets->successor_count--;
    successor->users = 1;
    return successor;
}

void assets_drop_origins(ReedAssets *assets, const ReedSwap *swap) {
    release_newest(assets);
    for (uint32_t i = assets->origins.count; i-- > 0;) {
        Origin *origin = &assets->origins.items[i];
        if (origin->successor) {
            Asset *successor = take_successor(assets, origin);
            successor->abandoned = true;
            reed_jobs_wait(assets->kitchen.jobs, &successor->job);
            successor->state = REED_ASSET_FAILED;
            reed_asset_release(assets, REED_HANDLE_AS(ReedAsset, successor->handle));
            assets->must_look_again = true;
        }

        if (!swap || (origin->type && REED_SWAP_DROPS(swap, origin->type, origin->type->load))) {
            reed_map_set(&assets->versions, key_of(origin), 0);
            REED_ARRAY_FREE(&origin->sources);
            REED_ARRAY_REMOVE_SWAP(&assets->origins, i);
        }
    }
}

void reed_assets_reload(ReedAssets *assets) {
    assets->must_look_again = assets->successor_count > 0 || assets->loading.count > 0;
    if (assets->successor_count > 0) {
        return;
    }

    REED_ARRAY_EACH(origin, &assets->origins) {
        if (sources_have_changed(&origin->sources, assets->kitchen.project)) {
            origin->successor = asset_create(assets, origin->kind, origin->type, origin->path);
            assets->successor_count++;
            asset_start_job(assets, origin->successor);
        }
    }
    if (assets->successor_count > 0) {
        release_newest(assets);
    }
}

void reed_assets_reload_quietly(ReedAssets *assets, bool is_quiet) {
    assets->reloads_quietly = is_quiet;
}

bool reed_assets_are_reloading(const ReedAssets *assets) {
    return assets->successor_count > 0 || assets->must_look_again;
}

/// Deleting a file is no mistake in itself, since what loaded it may be long done with it.
static bool is_deleted(const ReedAssets *assets, const Origin *origin) {
    ReedPath found;
    return !reed_project_resolve(assets->kitchen.project, reed_name_text(origin->path), &found,
                                 NULL);
}

/// One with errors is taken only in place of another that has some, and likewise a part of a file.
static void take_in(ReedAssets *assets, Origin *origin) {
    Asset *successor = take_successor(assets, origin);
    ReedAsset handle = REED_HANDLE_AS(ReedAsset, successor->handle);
    REED_ARRAY_FREE(&origin->sources);
    origin->sources = successor->sources;
    successor->sources = (Sources){0};

    bool is_gone = successor->cook.outcome != COOK_DONE && is_deleted(assets, origin);
    if (is_gone && !assets->reloads_quietly) {
        reed_log(REED_LOG_INFO, "reload", "%s is gone", reed_name_text(origin->path));
    }

    bool logs = !assets->reloads_quietly && !is_gone;
    bool has_errors = asset_conclude(assets, successor, logs);
    bool is_whole = check_whole(successor, &successor->cook.error);
    bool is_useless = successor->state == REED_ASSET_FAILED || (origin->is_whole && !is_whole);
    if (logs && is_useless) {
        reed_log_error(REED_LOG_ERROR, "reload", &successor->cook.error);
    }
    if (is_useless || (has_errors && !origin->has_errors)) {
        reed_asset_release(assets, handle);
        return;
    }

    Asset *old = reed_map_get_pointer(&assets->by_key, successor->key);
    if (old) {
        old->is_outdated = true;
    }
    origin->has_errors = has_errors;
    origin->is_whole = is_whole;
    assets->revision++;
    reed_map_set(&assets->versions, successor->key, ++successor->version + 1);
    reed_map_set_pointer(&assets->by_key, successor->key, successor);
    REED_ARRAY_PUSH(&assets->newest, handle);
    if (!reed_map_set(&assets->new_paths, origin->path.id, true) && logs) {
        reed_log(REED_LOG_INFO, "reload", "%s", reed_name_text(origin->path));
    }
}

static bool successors_have_loaded(ReedAssets *assets) {
    bool have_all = assets->successor_count > 0;
    for (uint32_t i = 0; assets->successor_count > 0 && i < assets->origins.count; i++) {
        Asset *successor = assets->origins.items[i].successor;
        have_all &= !successor || asset_has_loaded(assets, successor);
    }
    return have_all;
}

bool reed_assets_take_reloaded(ReedAssets *assets) {
    reed_map_free(&assets->new_paths);
    reed_assets_update(assets);
    if (assets->must_look_again && assets->successor_count == 0 && assets->loading.count == 0) {
        reed_assets_reload(assets);
    }
    if (!successors_have_loaded(assets)) {
        return false;
    }

    REED_ARRAY_EACH(origin, &assets->origins) {
        if (origin->successor) {
            take_in(assets, origin);
        }
    }
    return assets->new_paths.count > 0;
}

uint64_t reed_assets_revision(const ReedAssets *assets) {
    return assets->revision;
}

uint32_t reed_asset_version(const ReedAssets *assets, ReedAsset asset) {
    return asset.generation ? asset_find(assets, asset)->version : 0;
}

bool reed_assets_have_new(const ReedAssets *assets, ReedName path) {
    return path.id != 0 && reed_map_get(&assets->new_paths, path.id);
}

bool reed_asset_is_outdated(const ReedAssets *assets, ReedAsset asset) {
    return asset.generation && asset_find(assets, asset)->is_outdated;
}

bool reed_asset_renew(ReedAssets *assets, ReedAsset *asset) {
    if (!reed_asset_is_outdated(assets, *asset)) {
        return false;
    }

    ReedAsset old = *asset;
    const Asset *was = asset_find(assets, old);
    ReedName path = reed_name(was->cook.path);
    *asset = was->type ? reed_asset_load_as(assets, was->type, path)
                       : reed_asset_load(assets, was->cook.kind, path);
    reed_asset_release(assets, old);
    return true;
}
