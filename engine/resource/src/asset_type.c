// Tells what a file is from its name.
#include "builtin.h"

#include <reed/source_format.h>
#include <reed/target.h>

static bool has_any_suffix(const char *path, const char *const *suffixes) {
    for (size_t i = 0; i < REED_ASSET_SUFFIX_LIMIT && suffixes[i]; i++) {
        if (reed_path_has_suffix(path, suffixes[i])) {
            return true;
        }
    }
    return false;
}

const ReedAssetType *reed_asset_type_named(const ReedHost *host, const char *kind) {
    REED_SERVICE_EACH(ReedAssetType, type, host, REED_ASSET_TYPE_SERVICE) {
        if (strcmp(type->kind, kind) == 0) {
            return type;
        }
    }
    return NULL;
}

const ReedAssetType *reed_asset_type_of(const ReedHost *host, const char *path) {
    REED_SERVICE_EACH(ReedAssetType, type, host, REED_ASSET_TYPE_SERVICE) {
        if (has_any_suffix(path, type->suffixes)) {
            return type;
        }
    }
    return NULL;
}

const ReedSourceFormat *reed_source_format_of(const ReedHost *host, const char *path) {
    REED_SERVICE_EACH(ReedSourceFormat, format, host, REED_SOURCE_FORMAT_SERVICE) {
        if (has_any_suffix(path, format->suffixes)) {
            return format;
        }
    }
    return NULL;
}

bool reed_asset_kind_of(const ReedHost *host, const char *path, ReedAssetKind *kind) {
    const ReedSourceFormat *format = host ? reed_source_format_of(host, path) : NULL;
    if (format) {
        *kind = format->convert_model ? REED_ASSET_MODEL : REED_ASSET_TEXTURE;
        return true;
    }

    static const char *const models[] = {".gltf", ".glb", ".fbx", ".obj", NULL};
    static const char *const images[] = {".png", ".jpg", ".jpeg", ".hdr", REED_TARGET_SUFFIX, NULL};
    if (builtin_is_named(path) || has_any_suffix(path, models)) {
        *kind = REED_ASSET_MODEL;
        return true;
    }
    if (has_any_suffix(path, images)) {
        *kind = REED_ASSET_TEXTURE;
        return true;
    }
    return false;
}
