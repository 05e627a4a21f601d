#include "catalog.h"

#include <reed/assets.reflect.h>
#include <reed/clock.h>
#include <reed/gui_widgets.h>

/// The pause between looks at the disk is this long, or so many times as long as a look took.
#define LEAST_PAUSE_SECONDS 0.4
#define PAUSE_FACTOR 30

#define STUDIO_FOLDER "studio"

ReedPath path_in(const char *folder, const char *name) {
    return reed_path_join(*folder ? folder : ".", name);
}

ReedPath folder_of(const char *path) {
    return strchr(path, '/') ? reed_path_parent(path) : (ReedPath){""};
}

static void *create(ReedEditor *editor) {
    ReedCatalog *catalog = REED_NEW(ReedCatalog);
    catalog->editor = editor;
    catalog->shown.project = catalog->scanned.project = reed_editor_project(editor);
    catalog->jobs = reed_jobs_create(1);
    return catalog;
}

static void destroy(void *state) {
    ReedCatalog *catalog = state;
    if (catalog->studio) {
        reed_game_destroy(catalog->studio);
    }

    reed_jobs_destroy(catalog->jobs);
    listing_free(&catalog->shown);
    listing_free(&catalog->scanned);
    REED_ARRAY_FREE(&catalog->selection);
    reed_map_free(&catalog->selected);
    reed_free(catalog);
}

const ReedEditorExtension catalog_extension = {create, destroy, &reed_assets_functions};

ReedCatalog *reed_editor_catalog(const ReedEditor *editor) {
    return reed_editor_extension(editor, &catalog_extension);
}

ReedGame *catalog_studio(ReedCatalog *catalog, ReedError *error) {
    if (!catalog->studio) {
        ReedProject *project = reed_editor_project(catalog->editor);
        ReedPath saves = reed_path_join(reed_project_cache_folder(project), STUDIO_FOLDER);
        catalog->studio = reed_game_create(
            &(ReedGameDesc){reed_editor_host(catalog->editor), project, saves.text}, error);
    }
    return catalog->studio;
}

static void scan(void *listing) {
    listing_scan(listing);
}

static void start_scan(ReedCatalog *catalog) {
    catalog->is_scanning = true;
    catalog->scanned_files_revision = reed_editor_files_revision(catalog->editor);
    reed_jobs_start(catalog->jobs, &catalog->scan, scan, &catalog->scanned);
}

static void finish_scan(ReedCatalog *catalog) {
    reed_jobs_wait(catalog->jobs, &catalog->scan);
    catalog->is_scanning = false;
    catalog->shown_files_revision = catalog->scanned_files_revision;
    catalog->next_scan_time =
        reed_clock_seconds() + fmax(LEAST_PAUSE_SECONDS, PAUSE_FACTOR * catalog->scanned.seconds);

    if (catalog->scanned.hash != catalog->shown.hash) {
        Listing old = catalog->shown;
        catalog->shown = catalog->scanned;
        catalog->scanned = old;
        catalog->revision++;
    }
}

void reed_catalog_refresh(ReedCatalog *catalog) {
    reed_jobs_wait(catalog->jobs, &catalog->scan);
    start_scan(catalog);
    finish_scan(catalog);
}

bool catalog_is_behind(const ReedCatalog *catalog) {
    return catalog->revision == 0 ||
           catalog->shown_files_revision != reed_editor_files_revision(catalog->editor);
}

bool reed_catalog_poll(ReedCatalog *catalog) {
    if (catalog->is_scanning && reed_jobs_finished(catalog->jobs, &catalog->scan)) {
        finish_scan(catalog);
    }

    bool is_behind = catalog_is_behind(catalog);
    if (!catalog->is_scanning && (is_behind || reed_clock_seconds() >= catalog->next_scan_time)) {
        start_scan(catalog);
    }
    return is_behind;
}

uint64_t reed_catalog_revision(const ReedCatalog *catalog) {
    return catalog->revision;
}

const ReedCatalogEntry *reed_catalog_entries(const ReedCatalog *catalog, uint32_t *count) {
    *count = catalog->shown.entries.count;
    return catalog->shown.entries.items;
}

const ReedCatalogEntry *reed_catalog_find(const ReedCatalog *catalog, const char *path) {
    uint64_t place = reed_map_get(&catalog->shown.by_path, hash_path(path));
    return place > 0 ? &catalog->shown.entries.items[place - 1] : NULL;
}

ReedFileType reed_catalog_type(const ReedCatalog *catalog, const ReedCatalogEntry *entry) {
    return entry->info.kind == REED_FILE_FOLDER
               ? reed_file_type_named("folder")
               : reed_file_type_of(reed_editor_host(catalog->editor), entry->path);
}

void reed_catalog_search(const ReedCatalog *catalog, const char *search, const char *kind,
                         ReedIndexArray *found) {
    ReedText words = {0};
    found->count = 0;

    for (uint32_t i = 1; i < catalog->shown.entries.count; i++) {
        const ReedCatalogEntry *entry = &catalog->shown.entries.items[i];
        ReedFileType type = reed_catalog_type(catalog, entry);
        if (kind && strcmp(kind, type.kind) != 0) {
            continue;
        }

        words.length = 0;
        reed_text_add(&words, entry->path);
        reed_text_add(&words, " ");
        reed_text_add(&words, kind ? "" : type.title);
        if (reed_gui_matches(search, words.text)) {
            REED_ARRAY_PUSH(found, i);
        }
    }
    reed_text_free(&words);
}

void reed_catalog_select(ReedCatalog *catalog, const ReedName *paths, uint32_t count) {
    // The paths may be the selection's own.
    ReedNameArray selection = {0};
    reed_map_free(&catalog->selected);
    for (uint32_t i = 0; i < count; i++) {
        if (!reed_map_set(&catalog->selected, hash_path(reed_name_text(paths[i])), true)) {
            REED_ARRAY_PUSH(&selection, paths[i]);
        }
    }
    REED_ARRAY_FREE(&catalog->selection);
    catalog->selection = selection;

    if (count > 0) {
        reed_editor_select(catalog->editor, NULL, 0, REED_SELECT_REPLACE);
        reed_editor_select_running(catalog->editor, REED_NO_ENTITY);
    }
}

const ReedName *reed_catalog_selection(const ReedCatalog *catalog, uint32_t *count) {
    *count = catalog->selection.count;
    return catalog->selection.items;
}

bool catalog_is_selected(const ReedCatalog *catalog, const char *path) {
    return reed_map_get(&catalog->selected, hash_path(path)) != 0;
}
