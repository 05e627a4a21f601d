/// Loading the files that layout depends on: fonts, themes and string tables.
#pragma once

#include <reed/asset_type.h>
#include <reed/map.h>
#include <reed/ui.h>

#define UI_LOG "ui"

extern const ReedAssetType font_type, theme_type, string_table_type;

typedef struct Loaded {
    const ReedAssetType *type;
    ReedAsset asset; ///< Null if it is the loader's own.
    const void *data;
    ReedName path;
} Loaded;

/// Zeroed but for the first three members, it is ready.
typedef struct Loader {
    ReedUiDesc desc;
    ReedWorld *world;
    bool is_silent; ///< It reads files by itself, and says nothing of their faults.

    REED_ARRAY(Loaded) held;
    REED_ARRAY(ReedAsset) old_fonts;
    ReedMap places;   ///< In `held`, plus one, by type and path.
    ReedMap warnings; ///< Hashes of those given.
} Loader;

/// The asset's data, which lasts until a reload; or null, which is reported once. It waits
/// for the load, so that no tick depends on how long that takes.
const void *loader_get(Loader *loader, const ReedAssetType *type, ReedName path);

/// Has loader_get give the newest versions, and returns whether any is new. The data of old fonts
/// lasts, since shaped text points into it.
bool loader_reload(Loader *loader);

/// Logs why the asset, which has settled, has failed, if it has.
void loader_report(const Loader *loader, ReedAsset asset, ReedName path);

/// Logs a warning, unless it has logged the same before.
void loader_warn(Loader *loader, const char *format, ...) REED_PRINTF(2, 3);

void loader_free(Loader *loader);
