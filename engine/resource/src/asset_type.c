#include <reed/asset_type.h>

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
        for (size_t i = 0; i < REED_ASSET_SUFFIX_LIMIT && type->suffixes[i]; i++) {
            if (reed_path_has_suffix(path, type->suffixes[i])) {
                return type;
            }
        }
    }
    return NULL;
}
