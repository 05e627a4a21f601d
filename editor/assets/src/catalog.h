/// The module's state in each editor, with or without a window.
#pragma once

#include <reed/catalog.h>
#include <reed/map.h>

/// One look at the whole project.
typedef struct Listing {
    const ReedProject *project;
    REED_ARRAY(ReedCatalogEntry) entries;
    ReedMap by_path; ///< Each index plus one, under the hash of its path.
    ReedArena arena;
    uint64_t hash;
    double seconds; ///< That it took.
} Listing;

/// Fills the listing afresh. Any thread.
void listing_scan(Listing *listing);
void listing_free(Listing *listing);
uint64_t hash_path(const char *path);

struct ReedCatalog {
    ReedEditor *editor;
    Listing shown, scanned; ///< The second belongs to the job while one runs.
    uint64_t revision;

    ReedJobs *jobs;
    ReedJobGroup scan;
    bool is_scanning;
    double next_scan_time;
    uint64_t shown_files_revision, scanned_files_revision;

    ReedNameArray selection;
    ReedMap selected; ///< By the hash of the path.

    ReedGame *studio;
    ReedName heard;
};

extern const ReedEditorExtension catalog_extension;

/// Whether the editor has changed files since the last look.
bool catalog_is_behind(const ReedCatalog *catalog);

bool catalog_is_selected(const ReedCatalog *catalog, const char *path);

/// A game with no scripts or scene, for thumbnails and sounds. Null when it cannot be made.
ReedGame *catalog_studio(ReedCatalog *catalog, ReedError *error);

/// `name` in `folder`, either of which may be empty.
ReedPath path_in(const char *folder, const char *name);
ReedPath folder_of(const char *path);

/// `path`, or else the like with the first number that is not taken, as in `crate 2.glb`.
ReedPath free_path(const ReedEditor *editor, const char *path);

/// What a new file of this kind is called; null for a kind that cannot be made.
const char *new_file_suffix(const char *kind);
