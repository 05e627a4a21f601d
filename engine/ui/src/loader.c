#include "loader.h"

#include <reed/asset_failure.h>
#include <reed/hash.h>

#define DOCUMENT_SIZE_LIMIT REED_MIB(64)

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

    uint64_t hash = reed_hash_bytes(warning.message, strlen(warning.message), 0);
    if (reed_map_set(&loader->warnings, hash, 1) == 0) {
        reed_log_error(REED_LOG_WARNING, UI_LOG, &warning);
    }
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

/// Passes over the whole object, since the format may stand anywhere in it.
static bool check_format(ReedJsonReader *reader, uint32_t newest) {
    size_t start = reed_json_offset(reader);
    if (!reed_json_read_object(reader, "the file")) {
        return false;
    }

    uint32_t format = 0;
    for (ReedString key; reed_json_next_key(reader, &key);) {
        reed_string_like(key, "format") ? reed_json_read_format(reader, newest, &format)
                                        : reed_json_skip(reader);
    }
    if (reader->error_count > 0) {
        return false;
    }

    reed_json_seek(reader, start);
    if (format == 0) {
        reed_json_report(reader, start, "the file lacks its version; add \"format\": %u", newest);
    }
    return true;
}

bool document_read(const char *path, ReedString bytes, uint32_t newest, DocumentReader *read,
                   void *document, ReedProblems *problems) {
    ReedJsonReader reader;
    reed_json_open(&reader, path, bytes, problems);
    bool is_usable = check_format(&reader, newest);
    if (is_usable) {
        read(&reader, document);
    }
    reed_json_close(&reader);
    return is_usable;
}

bool document_load(const ReedProject *project, const char *path, uint32_t newest,
                   DocumentReader *read, void *document, ReedProblems *problems) {
    ReedBytes bytes;
    ReedError error;
    if (!reed_project_read(project, path, DOCUMENT_SIZE_LIMIT, &bytes, &error)) {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
        return false;
    }

    bool is_usable =
        document_read(path, reed_bytes_string(bytes), newest, read, document, problems);
    reed_free(bytes.data);
    return is_usable;
}
