/// The Assets panel.
#pragma once

#include "live_materials.h"
#include "thumbnails.h"

#include <reed/assets_panel.h>

typedef struct TreeRow {
    uint32_t entry, depth;
} TreeRow;

/// The dialog that asks what a new file is to be called, or an old one.
typedef struct Naming {
    const char *kind; ///< Of the new file; null when `path` is renamed.
    ReedName path;    ///< Or the folder of the new file.
    ReedName suffix;
    ReedText name;
    ReedError error;
    bool opens;
} Naming;

/// The dialog that says what went wrong, or what is left for the user to do.
typedef struct Report {
    const char *title, *advice;
    ReedProblems problems;
    bool opens;
} Report;

/// What a command that makes files is run with.
typedef struct Maker {
    struct Browser *browser;
    const char *kind;
} Maker;

#define MAKER_COUNT 7

typedef struct Browser {
    ReedWorkspace *workspace;
    ReedEditor *editor;
    ReedGui *gui;
    ReedCatalog *catalog;
    Thumbnails thumbnails;
    LiveMaterials materials;

    ReedName folder;
    ReedText search;
    bool starts_search;
    ReedMap open_folders; ///< By the hash of the path.

    /// These are made again when the catalog's revision has changed, or `is_stale` is set.
    ReedIndexArray tiles;
    REED_ARRAY(TreeRow) tree;
    uint64_t listed_revision, seen_revision;
    bool is_stale;

    ReedName cursor, anchor; ///< The tile that keys move from, and where a range starts.
    bool reveals_cursor, reveals_folder;
    ReedName opened; ///< To be opened once the frame's tiles are drawn.

    Naming naming;
    Report report;
    Maker makers[MAKER_COUNT];
} Browser;

extern const ReedPanel browser_panel;

static inline const ReedCatalogEntry *browser_entry(const Browser *browser, uint32_t index) {
    return &browser->catalog->shown.entries.items[index];
}

static inline bool entry_is_folder(const ReedCatalogEntry *entry) {
    return entry->info.kind == REED_FILE_FOLDER;
}

/// Shows a folder's contents, and ends any search.
void browser_enter(Browser *browser, const char *folder);

/// Puts the cursor on a file, in its folder, as soon as the catalog has it.
void browser_reveal(Browser *browser, const char *path);

void tree_rebuild(Browser *browser);
void tree_draw(Browser *browser);
void grid_draw(Browser *browser);

// What the user asks for. Each reports its own failure.
void chores_add_commands(Browser *browser);
void chores_fill_new_menu(Browser *browser);
void chores_offer_menu(Browser *browser); ///< For a right click in the region being drawn.
void chores_handle_keys(Browser *browser);
void chores_open(Browser *browser, ReedName path);

/// Lets files, and entities as a prefab, be dropped into `folder` at `rect`.
void chores_take_drops(Browser *browser, const char *folder, ReedRect rect);

void prompts_ask_new_name(Browser *browser, const char *kind);
void prompts_ask_other_name(Browser *browser, ReedName path);
void prompts_report_failure(Browser *browser, const char *title, const ReedError *error);

/// Takes the mentions that a move has left, and shows them if there are any.
void prompts_report_mentions(Browser *browser, ReedProblems *mentions);
void prompts_draw(Browser *browser);
void prompts_release(Browser *browser);
