/// Keeps the materials of the editor's games as they are in the editor, and their other assets as
/// they are on the disk.
#pragma once

#include "catalog.h"

/// Zeroed, it is ready.
typedef struct LiveMaterials {
    ReedMap
        stamps; ///< By the hash of the path: of the document, or else the file, that games have.
    uint64_t editor_revision, catalog_revision, settings_revision;
    bool is_reloading;
    uint32_t open_count;
    uint64_t revision; ///< Changes with any material, and when other assets have been reloaded.
} LiveMaterials;

void live_materials_update(LiveMaterials *materials, ReedCatalog *catalog);
void live_materials_free(LiveMaterials *materials);
