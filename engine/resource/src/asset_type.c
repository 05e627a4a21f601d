#include <reed/source_format.h>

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
