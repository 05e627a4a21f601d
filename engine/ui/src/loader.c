#include "loader.h"

#include <reed/asset_failure.h>
#include <reed/hash.h>

/// A game that makes up keys could otherwise fill the log, and the memory.
#define WARNING_LIMIT 100

void loader_report(const Loader *loader, ReedAsset asset, ReedName path) {
    const ReedError *cause = reed_asset_error(loader->desc.assets, asset);
    if (cause) {
        reed_asset_report(loader->world, REED_NO_ENTITY, path, cause);
    }
}

static Loaded load(const Loader *loader, const ReedAssetType *type, ReedName path) {
    if (loader->is_silent) {
        ReedProblems problems = {0};
        void *data = type->load(loader->desc.project, reed_name_text(path), &problems);
        reed_problems_free(&problems);
        return (Loaded){type, .data = data};
    }

    ReedAssets *assets = loader->desc.assets;
    ReedAsset asset = reed_asset_load_as(assets, type, path);
    reed_asset_wait(assets, asset);
    loader_report(loader, asset, path);
    return (Loaded){type, asset, reed_asset_data(assets, asset), path};
}

const void *loader_get(Loader *loader, const ReedAssetType *type, ReedName path) {
    uint64_t key = reed_hash_bytes(&path, sizeof path, (uintptr_t)type);
    if (reed_map_get(&loader->places, key) == 0) {
        Loaded loaded = load(loader, type, path);
        REED_ARRAY_PUSH(&loader->held, loaded);
        reed_map_set(&loader->places, key, loader->held.count);
    }
    return loader->held.items[reed_map_get(&loader->places, key) - 1].data;
}

bool loader_reload(Loader *loader) {
    ReedAssets *assets = loader->desc.assets;
    bool has_changed = false;
    REED_ARRAY_EACH(loaded, &loader->held) {
        if (!reed_asset_is_outdated(assets, loaded->asset)) {
            continue;
        }

        ReedAsset newest = reed_asset_load_as(assets, loaded->type, loaded->path);
        if (loaded->type == &font_type) {
            REED_ARRAY_PUSH(&loader->old_fonts, loaded->asset);
        } else {
            reed_asset_release(assets, loaded->asset);
        }
        loaded->asset = newest;
        loaded->data = reed_asset_data(assets, newest);
        has_changed = true;
    }
    return has_changed;
}

void loader_warn(Loader *loader, const char *format, ...) {
    if (loader->warnings.count >= WARNING_LIMIT) {
        return;
    }

    ReedError warning;
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(&warning, NULL, format, arguments);
    va_end(arguments);

    reed_log_once(&loader->warnings, REED_LOG_WARNING, UI_LOG, &warning);
}

void loader_free(Loader *loader) {
    REED_ARRAY_EACH(loaded, &loader->held) {
        if (!loader->is_silent) {
            reed_asset_release(loader->desc.assets, loaded->asset);
        } else if (loaded->data) {
            loaded->type->free((void *)loaded->data);
        }
    }
    REED_ARRAY_EACH(asset, &loader->old_fonts) {
        reed_asset_release(loader->desc.assets, *asset);
    }
    REED_ARRAY_FREE(&loader->old_fonts);
    REED_ARRAY_FREE(&loader->held);
    reed_map_free(&loader->places);
    reed_map_free(&loader->warnings);
}
