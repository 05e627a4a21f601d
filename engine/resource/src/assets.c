#include "asset_store.h"

#include <reed/clock.h>
#include <reed/hash.h>

#include <stdio.h>

#define QUIET_SECONDS 0.5
#define POLL_SECONDS 0.001

Asset *asset_find(const ReedAssets *assets, ReedAsset handle) {
    Asset **asset = reed_pool_get(&assets->pool, REED_HANDLE_AS(ReedHandle, handle));
    REED_ASSERT(asset);
    return *asset;
}

static void free_asset(Asset *asset) {
    if (asset->data) {
        asset->type->free(asset->data);
    }
    reed_problems_free(&asset->problems);
    REED_ARRAY_FREE(&asset->sources);
    cook_free(&asset->cook);
    reed_free(asset);
}

static void run_job(void *user) {
    Asset *asset = user;
    ReedCook *cook = &asset->cook;
    if (asset->abandoned) {
        return;
    }

    Sources *outer = sources_gather(&asset->sources);
    if (asset->type) {
        asset->data = asset->type->load(cook->kitchen->project, cook->path, &asset->problems);
        cook->outcome = asset->data ? COOK_DONE : COOK_FAILED;
    } else {
        cook_run(cook);
    }
    sources_gather(outer);
}

void asset_start_job(ReedAssets *assets, Asset *asset) {
    asset->cook.importer = reed_host_service(assets->host, REED_IMPORTER_SERVICE);
    asset->cook.format = reed_source_format_of(assets->host, asset->cook.path);
    reed_jobs_start(assets->kitchen.jobs, &asset->job, run_job, asset);
}

/// Only this thread may touch the host, so a job that needs the importer ends and is run again.
static bool restart_with_importer(ReedAssets *assets, Asset *asset) {
    ReedError error;
    if (!reed_host_service(assets->host, REED_IMPORTER_SERVICE) &&
        !reed_host_start_service(assets->host, "import", REED_IMPORTER_SERVICE, &error)) {
        return reed_error_set(&asset->cook.error, asset->cook.path,
                              "it is not cooked, and the importer is not available: %s",
                              error.message);
    }
    asset_start_job(assets, asset);
    return true;
}

static void log_warnings(ReedAssets *assets, const ReedCook *cook) {
    for (size_t offset = 0; offset < cook->warnings.length; assets->warning_count++) {
        const char *message = cook->warnings.text + offset;
        offset += strlen(message) + 1;

        ReedError warning;
        reed_error_set(&warning, cook->path, "%s", message);
        reed_log_error(REED_LOG_WARNING, "assets", &warning);
    }
}

static void log_problems(ReedAssets *assets, Asset *asset) {
    const ReedProblem *fatal = NULL;
    REED_ARRAY_EACH(problem, &asset->problems.list) {
        fatal = !asset->data && problem->level == REED_LOG_ERROR ? problem : fatal;
    }

    REED_ARRAY_EACH(problem, &asset->problems.list) {
        if (problem == fatal) {
            asset->cook.error = problem->error;
        } else {
            reed_log_error(problem->level, "assets", &problem->error);
            assets->error_count += problem->level == REED_LOG_ERROR;
            assets->warning_count += problem->level != REED_LOG_ERROR;
        }
    }
    reed_problems_free(&asset->problems);
}

bool asset_has_loaded(ReedAssets *assets, Asset *asset) {
    if (!reed_jobs_finished(assets->kitchen.jobs, &asset->job)) {
        return false;
    }
    if (asset->abandoned || asset->cook.outcome != COOK_NEEDS_IMPORTER) {
        return true;
    }

    if (restart_with_importer(assets, asset)) {
        return false;
    }
    asset->cook.outcome = COOK_FAILED;
    return true;
}

bool asset_conclude(ReedAssets *assets, Asset *asset, bool logs) {
    asset->state = asset->cook.outcome == COOK_DONE ? REED_ASSET_READY : REED_ASSET_FAILED;
    bool has_errors = asset->state == REED_ASSET_FAILED || asset->problems.error_count > 0;
    if (logs && asset->type) {
        log_problems(assets, asset);
    } else if (logs && asset->state == REED_ASSET_READY) {
        log_warnings(assets, &asset->cook);
    }
    return has_errors;
}

static void show_progress(ReedAssets *assets) {
    const char *category = reed_project_pack(assets->kitchen.project) ? "load" : "cook";
    if (assets->loading.count == 0) {
        if (assets->showing_progress) {
            reed_log_progress(category, "", 1);
        }
        assets->showing_progress = false;
        assets->started_count = 0;
        return;
    }
    if (reed_clock_seconds() - assets->start_time < QUIET_SECONDS) {
        return;
    }

    uint32_t finished = assets->started_count - assets->loading.count;
    float done = (float)finished;
    REED_ARRAY_EACH(asset, &assets->loading) {
        done += (*asset)->cook.progress * 0.99f;
    }

    char task[256];
    snprintf(task, sizeof task, "%s (%u of %u)", assets->loading.items[0]->cook.path, finished + 1,
             assets->started_count);
    reed_log_progress(category, task, done / (float)assets->started_count);
    assets->showing_progress = true;
}

ReedAssets *reed_assets_create(const ReedProject *project, ReedHost *host, ReedJobs *jobs) {
    ReedAssets *assets = REED_NEW(ReedAssets);
    assets->kitchen = (Kitchen){project, jobs, reed_mutex_create()};
    assets->host = host;
    assets->pool.item_size = sizeof(Asset *);
    return assets;
}

void reed_assets_destroy(ReedAssets *assets) {
    assets_drop_origins(assets, NULL);
    for (uint32_t i = 0; i < assets->pool.generations.count; i++) {
        Asset **asset = reed_pool_slot(&assets->pool, i);
        if (asset) {
            (*asset)->users = 1;
            reed_asset_release(assets, REED_HANDLE_AS(ReedAsset, (*asset)->handle));
        }
    }
    REED_ARRAY_EACH(asset, &assets->loading) {
        reed_jobs_wait(assets->kitchen.jobs, &(*asset)->job);
    }
    reed_assets_update(assets);

    REED_ARRAY_FREE(&assets->origins);
    REED_ARRAY_FREE(&assets->newest);
    reed_map_free(&assets->versions);
    reed_map_free(&assets->new_paths);
    REED_ARRAY_FREE(&assets->loading);
    reed_map_free(&assets->by_key);
    reed_pool_free(&assets->pool);
    reed_map_free(&assets->kitchen.textures);
    reed_mutex_destroy(assets->kitchen.mutex);
    reed_free(assets);
}

void reed_assets_update(ReedAssets *assets) {
    uint32_t kept = 0;
    REED_ARRAY_EACH(asset, &assets->loading) {
        if (!asset_has_loaded(assets, *asset)) {
            assets->loading.items[kept++] = *asset;
        } else if ((*asset)->abandoned) {
            free_asset(*asset);
        } else {
            asset_note_origin(assets, *asset, asset_conclude(assets, *asset, true));
        }
    }
    assets->loading.count = kept;
    show_progress(assets);
}

bool reed_assets_are_loading(const ReedAssets *assets) {
    return assets->loading.count > 0;
}

void reed_assets_wait(ReedAssets *assets) {
    // Taking jobs here would be faster by one thread, but nothing would then show progress.
    for (reed_assets_update(assets); assets->loading.count > 0; reed_assets_update(assets)) {
        reed_clock_sleep(POLL_SECONDS);
    }
}

void reed_asset_wait(ReedAssets *assets, ReedAsset handle) {
    Asset *asset = asset_find(assets, handle);
    while (asset->state == REED_ASSET_LOADING) {
        reed_jobs_wait(assets->kitchen.jobs, &asset->job);
        reed_assets_update(assets);
    }
}

uint64_t asset_key(ReedAssetKind kind, const ReedAssetType *type, ReedName path) {
    uint64_t identity[] = {(uintptr_t)type, (uint64_t)kind << 32 | path.id};
    return reed_hash_bytes(identity, sizeof identity, 0);
}

Asset *asset_create(ReedAssets *assets, ReedAssetKind kind, const ReedAssetType *type,
                    ReedName path) {
    Asset *asset = REED_NEW(Asset);
    asset->cook.kitchen = &assets->kitchen;
    asset->cook.kind = kind;
    asset->cook.path = reed_name_text(path);
    asset->type = type;
    asset->key = asset_key(kind, type, path);
    asset->version = (uint32_t)REED_MAX(reed_map_get(&assets->versions, asset->key), 1) - 1;
    asset->handle = reed_pool_add(&assets->pool);
    *(Asset **)reed_pool_get(&assets->pool, asset->handle) = asset;
    return asset;
}

/// An outdated asset has lost its key to a newer one.
static void give_up_key(ReedAssets *assets, const Asset *asset) {
    if (reed_map_get_pointer(&assets->by_key, asset->key) == asset) {
        reed_map_set(&assets->by_key, asset->key, 0);
    }
}

static void begin_loading(ReedAssets *assets, Asset *asset, const ReedAssetType *type) {
    asset->type = type;
    asset->state = REED_ASSET_LOADING;
    asset->key = asset_key(asset->cook.kind, type, reed_name(asset->cook.path));
    if (!asset->is_outdated) {
        reed_map_set_pointer(&assets->by_key, asset->key, asset);
    }

    if (assets->started_count++ == 0) {
        assets->start_time = reed_clock_seconds();
    }
    REED_ARRAY_PUSH(&assets->loading, asset);
    asset_start_job(assets, asset);
}

static ReedAsset load(ReedAssets *assets, ReedAssetKind kind, const ReedAssetType *type,
                      ReedName path) {
    Asset *asset = reed_map_get_pointer(&assets->by_key, asset_key(kind, type, path));
    if (!asset) {
        asset = asset_create(assets, kind, type, path);
        begin_loading(assets, asset, type);
    }

    asset->users++;
    return REED_HANDLE_AS(ReedAsset, asset->handle);
}

ReedAsset reed_asset_load(ReedAssets *assets, ReedAssetKind kind, ReedName path) {
    return load(assets, kind, NULL, path);
}

ReedAsset reed_asset_load_as(ReedAssets *assets, const ReedAssetType *type, ReedName path) {
    return load(assets, REED_ASSET_MODEL, type, path);
}

void reed_asset_release(ReedAssets *assets, ReedAsset handle) {
    Asset *asset = asset_find(assets, handle);
    if (--asset->users > 0) {
        return;
    }

    give_up_key(assets, asset);
    reed_pool_remove(&assets->pool, asset->handle);
    if (asset->state == REED_ASSET_LOADING) {
        asset->abandoned = true;
    } else {
        free_asset(asset);
    }
}

void reed_assets_leave(ReedAssets *assets, const ReedSwap *swap) {
    reed_assets_wait(assets);
    assets_drop_origins(assets, swap);
    for (uint32_t i = 0; i < assets->pool.generations.count; i++) {
        Asset **slot = reed_pool_slot(&assets->pool, i);
        Asset *asset = slot ? *slot : NULL;
        if (!asset || !asset->type || !REED_SWAP_DROPS(swap, asset->type, asset->type->load)) {
            continue;
        }

        if (asset->data) {
            asset->type->free(asset->data);
        }
        give_up_key(assets, asset);
        reed_error_set(&asset->cook.error, asset->cook.path, "no module loads it any longer");
        asset->awaited_kind = reed_name(asset->type->kind);
        asset->state = REED_ASSET_FAILED;
        asset->type = NULL;
        asset->data = NULL;
    }
}

void reed_assets_join(ReedAssets *assets) {
    for (uint32_t i = 0; i < assets->pool.generations.count; i++) {
        Asset **slot = reed_pool_slot(&assets->pool, i);
        const ReedAssetType *type =
            slot && (*slot)->awaited_kind.id != 0
                ? reed_asset_type_named(assets->host, reed_name_text((*slot)->awaited_kind))
                : NULL;
        if (type) {
            (*slot)->awaited_kind = (ReedName){0};
            begin_loading(assets, *slot, type);
        }
    }
}

ReedAssetState reed_asset_state(const ReedAssets *assets, ReedAsset asset) {
    return asset_find(assets, asset)->state;
}

const ReedModelData *reed_asset_model(const ReedAssets *assets, ReedAsset handle) {
    const Asset *asset = asset_find(assets, handle);
    bool has =
        asset->state == REED_ASSET_READY && !asset->type && asset->cook.kind == REED_ASSET_MODEL;
    return has ? &asset->cook.model : NULL;
}

const ReedTextureData *reed_asset_texture(const ReedAssets *assets, ReedAsset handle) {
    const Asset *asset = asset_find(assets, handle);
    bool has = asset->state == REED_ASSET_READY && asset->cook.kind != REED_ASSET_MODEL;
    return has ? &asset->cook.texture : NULL;
}

const void *reed_asset_data(const ReedAssets *assets, ReedAsset handle) {
    const Asset *asset = asset_find(assets, handle);
    return asset->state == REED_ASSET_READY ? asset->data : NULL;
}

const ReedError *reed_asset_error(const ReedAssets *assets, ReedAsset handle) {
    const Asset *asset = asset_find(assets, handle);
    return asset->state == REED_ASSET_FAILED ? &asset->cook.error : NULL;
}

void reed_asset_visit_cooked(const ReedAssets *assets, ReedAsset handle,
                             const ReedCookedVisitor *visitor) {
    const Asset *asset = asset_find(assets, handle);
    REED_ASSERT(asset->state == REED_ASSET_READY && asset->cook.entry.data);
    cook_visit(&asset->cook, visitor);
}

uint32_t reed_assets_error_count(const ReedAssets *assets) {
    return assets->error_count;
}

uint32_t reed_assets_warning_count(const ReedAssets *assets) {
    return assets->warning_count;
}
