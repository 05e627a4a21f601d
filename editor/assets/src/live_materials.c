#include "live_materials.h"

#include <reed/color_table.h>
#include <reed/material.h>

const ReedDocument *find_document(const ReedEditor *editor, const char *path) {
    uint32_t count;
    ReedDocument *const *documents = reed_editor_documents(editor, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(reed_name_text(reed_document_info(documents[i]).path), path) == 0) {
            return documents[i];
        }
    }
    return NULL;
}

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

        // Opening a file changes nothing, and the stamp of a file is odd.
        uint64_t stamp = info.revision << 1;
        uint64_t before =
            reed_map_set(&materials->stamps, hash_path(reed_name_text(info.path)), stamp);
        if (before != stamp && (before % 2 == 0 || info.is_modified)) {
            ReedMaterial value;
            reed_document_read(documents[i], REED_DOCUMENT_DATA, info.form, &value);
            tell_games(materials, catalog, info.path, &value);
        }
        open_count++;
    }
    return open_count;
}

/// Only an image that has changed is opened, to see whether it is a colour table's strip.
static bool is_changed_shader_or_table(LiveMaterials *materials, const ReedCatalog *catalog,
                                       const ReedCatalogEntry *entry) {
    bool is_image = reed_path_has_suffix(entry->name, ".png");
    if (!is_image && !reed_path_has_suffix(entry->name, reed_shader_asset_type.suffixes[0]) &&
        !reed_path_has_suffix(entry->name, reed_color_table_asset_type.suffixes[0])) {
        return false;
    }

    uint64_t stamp = (uint64_t)entry->info.modified << 1 | 1;
    return reed_map_set(&materials->stamps, hash_path(entry->path), stamp) != stamp &&
           materials->catalog_revision != 0 &&
           (!is_image ||
            reed_color_table_is_strip(reed_editor_project(catalog->editor), entry->path));
}

/// Any shader may include the one that has changed, so all are read again.
static void follow_shaders(LiveMaterials *materials, ReedCatalog *catalog) {
    bool has_changed = false;
    REED_ARRAY_EACH(entry, &catalog->shown.entries) {
        has_changed |= is_changed_shader_or_table(materials, catalog, entry);
    }

    ReedGame *const games[] = {reed_editor_preview(catalog->editor),
                               reed_editor_running_game(catalog->editor), catalog->studio};
    for (size_t i = 0; has_changed && i < REED_COUNT(games); i++) {
        if (games[i]) {
            reed_game_reload_shaders(games[i]);
            materials->revision++;
        }
    }
}

static void follow_files(LiveMaterials *materials, ReedCatalog *catalog) {
    REED_ARRAY_EACH(entry, &catalog->shown.entries) {
        if (!reed_path_has_suffix(entry->name, reed_material_asset_type.suffixes[0]) ||
            find_document(catalog->editor, entry->path)) {
            continue;
        }

        uint64_t stamp = (uint64_t)entry->info.modified << 1 | 1;
        if (reed_map_set(&materials->stamps, hash_path(entry->path), stamp) != stamp &&
            materials->catalog_revision != 0) {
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
        follow_shaders(materials, catalog);
    }

    materials->open_count = open_count;
    materials->editor_revision = reed_editor_revision(catalog->editor);
    materials->catalog_revision = catalog->revision;
}

void live_materials_free(LiveMaterials *materials) {
    reed_map_free(&materials->stamps);
}
