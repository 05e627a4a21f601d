#include "live_materials.h"

#include <reed/material.h>

/// The stamp of a document is even.
#define FILE_STAMP 1

static void tell_games(LiveMaterials *materials, ReedCatalog *catalog, ReedName path,
                       const ReedMaterial *value) {
    ReedGame *const games[] = {reed_editor_preview(catalog->editor),
                               reed_editor_running_game(catalog->editor),
                               value ? catalog_studio(catalog, NULL) : catalog->studio};
    for (size_t i = 0; i < REED_COUNT(games); i++) {
        if (games[i]) {
            reed_game_set_material(games[i], path, value);
        }
    }
    materials->revision++;
}

/// Returns how many materials are open.
static uint32_t follow_documents(LiveMaterials *materials, ReedCatalog *catalog) {
    uint32_t count, open_count = 0;
    ReedDocument *const *documents = reed_editor_documents(catalog->editor, &count);
    for (uint32_t i = 0; i < count; i++) {
        ReedDocumentInfo info = reed_document_info(documents[i]);
        if (info.form != REED_TYPE(ReedMaterial)) {
            continue;
        }

        // Opening a file changes nothing.
        uint64_t stamp = info.revision << 1;
        uint64_t before =
            reed_map_set(&materials->stamps, hash_path(reed_name_text(info.path)), stamp);
        if (before != stamp && (before != FILE_STAMP || info.is_modified)) {
            ReedMaterial value;
            reed_document_read(documents[i], REED_DOCUMENT_DATA, info.form, &value);
            tell_games(materials, catalog, info.path, &value);
        }
        open_count++;
    }
    return open_count;
}

/// The running game watches the disk for itself.
static void follow_assets(LiveMaterials *materials, ReedCatalog *catalog, bool has_news) {
    ReedGame *const games[] = {reed_editor_preview(catalog->editor), catalog->studio};
    bool is_reloading = false;
    for (size_t i = 0; i < REED_COUNT(games); i++) {
        if (games[i] && has_news) {
            reed_assets_reload_quietly(reed_game_assets(games[i]),
                                       games[i] == catalog->studio ||
                                           reed_editor_running_game(catalog->editor));
            reed_game_reload_assets(games[i]);
        }
        is_reloading |= games[i] && reed_assets_are_reloading(reed_game_assets(games[i]));
    }

    materials->revision += materials->is_reloading && !is_reloading;
    materials->is_reloading = is_reloading;
}

/// A material whose document has been closed goes back to its file.
static void follow_files(LiveMaterials *materials, ReedCatalog *catalog) {
    REED_ARRAY_EACH(entry, &catalog->shown.entries) {
        if (!reed_path_has_suffix(entry->name, reed_material_asset_type.suffixes[0]) ||
            reed_editor_find_document(catalog->editor, reed_name(entry->path))) {
            continue;
        }

        uint64_t before = reed_map_set(&materials->stamps, hash_path(entry->path), FILE_STAMP);
        if (before != FILE_STAMP && materials->catalog_revision != 0) {
            tell_games(materials, catalog, reed_name(entry->path), NULL);
        }
    }
}

void live_materials_update(LiveMaterials *materials, ReedCatalog *catalog) {
    uint32_t open_count = materials->editor_revision == reed_editor_revision(catalog->editor)
                              ? materials->open_count
                              : follow_documents(materials, catalog);
    if (catalog->revision != materials->catalog_revision || open_count < materials->open_count) {
        follow_files(materials, catalog);
    }

    const ReedDocument *settings =
        reed_editor_find_document(catalog->editor, reed_name(REED_PROJECT_FILE));
    uint64_t settings_revision = settings ? reed_document_info(settings).revision : 0;
    follow_assets(materials, catalog,
                  catalog->revision != materials->catalog_revision ||
                      settings_revision != materials->settings_revision);
    materials->settings_revision = settings_revision;

    materials->open_count = open_count;
    materials->editor_revision = reed_editor_revision(catalog->editor);
    materials->catalog_revision = catalog->revision;
}

void live_materials_free(LiveMaterials *materials) {
    reed_map_free(&materials->stamps);
}
