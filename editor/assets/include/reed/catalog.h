/// The project's files as the editor last saw them, and those of them that are selected. Paths are
/// project-relative, and that of the project's own folder is empty. Main thread only.
#pragma once

#include <reed/editor.h>
#include <reed/gui.h>
#include <reed/gui_icons.h>

typedef struct ReedCatalog ReedCatalog;

/// It lasts as long as the editor, and is empty until its first refresh or poll has ended.
REED_API ReedCatalog *reed_editor_catalog(const ReedEditor *editor);

/// Looks at the disk now.
REED_API void reed_catalog_refresh(ReedCatalog *catalog);

/// Looks at the disk from time to time, on a background job. True while it is known to be behind.
REED_API bool reed_catalog_poll(ReedCatalog *catalog);

/// Changes when any file has come, gone or changed. Entries last until it does.
REED_API uint64_t reed_catalog_revision(const ReedCatalog *catalog);

typedef struct ReedCatalogEntry {
    const char *path, *name;
    ReedFileInfo info;

    /// What a folder holds lies side by side: its folders first, and each sort by name.
    uint32_t first_child, child_count, folder_count;
} ReedCatalogEntry;

/// The first is the project's folder.
REED_API const ReedCatalogEntry *reed_catalog_entries(const ReedCatalog *catalog, uint32_t *count);

/// Null when there is none with exactly this path.
REED_API const ReedCatalogEntry *reed_catalog_find(const ReedCatalog *catalog, const char *path);

/// Refills `found` with the indices of the entries whose path or kind holds each word of `search`.
/// With a `kind`, it keeps to those of that kind.
REED_API void reed_catalog_search(const ReedCatalog *catalog, const char *search, const char *kind,
                                  ReedIndexArray *found);

/// Selecting any file leaves no entity selected, so that the inspector shows the file.
REED_API void reed_catalog_select(ReedCatalog *catalog, const ReedName *paths, uint32_t count);

/// In the order of selecting. Valid until it changes.
REED_API const ReedName *reed_catalog_selection(const ReedCatalog *catalog, uint32_t *count);

/// A module provides a ReedFileType under this name to give its kind of asset a title and an icon.
#define REED_FILE_TYPE_SERVICE "file type"

typedef struct ReedFileType {
    /// As fields name it, such as "model" or "sound"; or else "folder", "settings" or "file".
    const char *kind;
    const char *title;
    ReedIcon icon;
    ReedGuiColor color;
    size_t suffix_length; ///< Of ".png" or ".prefab.json".
} ReedFileType;

/// As reed_file_type_of, but it knows folders too.
REED_API ReedFileType reed_catalog_type(const ReedCatalog *catalog, const ReedCatalogEntry *entry);

/// Goes by the path's form alone, so it never says "folder".
REED_API ReedFileType reed_file_type_of(const ReedHost *host, const char *path);

/// A kind that the editor does not know is its own title, and the result then points at `kind`.
REED_API ReedFileType reed_file_type_named(const char *kind);

/// The file's name, without a suffix such as ".prefab.json", which says no more than its icon does.
REED_API ReedString reed_file_short_name(const ReedHost *host, const char *path);
