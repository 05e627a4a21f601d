#include "catalog.h"

#include <reed/clock.h>
#include <reed/hash.h>

#include <stdlib.h>

typedef struct Visit {
    Listing *listing;
    const char *folder;
    const char *place; ///< The folder's, on the disk.
} Visit;

uint64_t hash_path(const char *path) {
    return reed_hash_bytes(path, strlen(path), 0);
}

static void add_entry(const Visit *visit, ReedString name, ReedFileInfo info) {
    Listing *listing = visit->listing;
    const char *path = reed_arena_format(&listing->arena, "%s%s%.*s", visit->folder,
                                         *visit->folder ? "/" : "", REED_STRING_ARGS(name));
    REED_ARRAY_PUSH(&listing->entries,
                    (ReedCatalogEntry){path, path + strlen(path) - name.length, info});
}

static void add_found(void *user, const char *name) {
    const Visit *visit = user;
    ReedPath place = reed_path_join(visit->place, name);
    ReedFileInfo info = reed_file_info(place.text);

    // A link to a folder could lead round in a circle, and dragged paths are one a line.
    bool is_listed = info.kind == REED_FILE_FOLDER
                         ? strcmp(reed_path_absolute(place.text).text, place.text) == 0
                         : info.kind == REED_FILE_REGULAR;
    if (is_listed && !strchr(name, '\n')) {
        add_entry(visit, reed_string(name), info);
    }
}

/// What follows `folder` in `path`, or null when it is not inside.
static const char *path_below(const char *folder, const char *path) {
    size_t length = strlen(folder);
    return length == 0                                                 ? path
           : strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1
                                                                       : NULL;
}

/// The folders on the way to the content of a plugin that lies outside the project.
static void add_mounts(const Visit *visit, uint32_t first) {
    const Listing *listing = visit->listing;
    uint32_t count;
    const ReedMount *mounts = reed_project_mounts(listing->project, &count);
    for (uint32_t i = 0; i < count; i++) {
        const char *rest = path_below(visit->folder, reed_name_text(mounts[i].path));
        ReedString name = {rest, rest ? strcspn(rest, "/") : 0};
        bool is_new = name.length > 0;
        for (uint32_t k = first; is_new && k < listing->entries.count; k++) {
            is_new = !reed_string_equal(name, reed_string(listing->entries.items[k].name));
        }
        if (is_new) {
            add_entry(visit, name, (ReedFileInfo){REED_FILE_FOLDER});
        }
    }
}

static ReedPath place_of(const ReedProject *project, const char *folder) {
    uint32_t count;
    const ReedMount *mounts = reed_project_mounts(project, &count);
    for (uint32_t i = 0; i < count; i++) {
        const char *mounted = reed_name_text(mounts[i].path);
        const char *rest = strcmp(mounted, folder) == 0 ? "" : path_below(mounted, folder);
        if (rest) {
            return reed_path_absolute(path_in(reed_name_text(mounts[i].folder), rest).text);
        }
    }
    return reed_path_absolute(path_in(reed_project_root(project), folder).text);
}

/// Takes either case as the same, and puts "rock 9" before "rock 10".
static int compare_names(const char *a, const char *b) {
    while (*a && *b) {
        size_t a_digits = reed_is_digit(*a) ? strspn(a, "0123456789") : 0;
        size_t b_digits = a_digits > 0 ? strspn(b, "0123456789") : 0;
        int order = b_digits == 0 ? (uint8_t)reed_lower_case(*a) - (uint8_t)reed_lower_case(*b)
                    : a_digits != b_digits ? (int)a_digits - (int)b_digits
                                           : strncmp(a, b, a_digits);
        if (order != 0) {
            return order;
        }
        a += REED_MAX(b_digits, 1);
        b += REED_MAX(b_digits, 1);
    }
    return (uint8_t)*a - (uint8_t)*b;
}

static int compare_entries(const void *left, const void *right) {
    const ReedCatalogEntry *a = left;
    const ReedCatalogEntry *b = right;
    int order = (b->info.kind == REED_FILE_FOLDER) - (a->info.kind == REED_FILE_FOLDER);
    order = order != 0 ? order : compare_names(a->name, b->name);
    return order != 0 ? order : strcmp(a->name, b->name);
}

static void list_folder(Listing *listing, uint32_t index) {
    uint32_t first = listing->entries.count;
    ReedPath place = place_of(listing->project, listing->entries.items[index].path);
    Visit visit = {listing, listing->entries.items[index].path, place.text};
    reed_folder_list(place.text, add_found, &visit);
    add_mounts(&visit, first);

    ReedCatalogEntry *folder = &listing->entries.items[index];
    ReedCatalogEntry *children = listing->entries.items + first;
    folder->first_child = first;
    folder->child_count = listing->entries.count - first;
    qsort(children, folder->child_count, sizeof *children, compare_entries);
    for (uint32_t i = 0; i < folder->child_count; i++) {
        folder->folder_count += children[i].info.kind == REED_FILE_FOLDER;
    }
}

void listing_scan(Listing *listing) {
    double start = reed_clock_seconds();
    reed_arena_reset(&listing->arena);
    reed_map_free(&listing->by_path);
    listing->entries.count = 0;
    listing->hash = 0;
    REED_ARRAY_PUSH(&listing->entries, (ReedCatalogEntry){"", "", {REED_FILE_FOLDER}});

    for (uint32_t i = 0; i < listing->entries.count; i++) {
        ReedCatalogEntry entry = listing->entries.items[i];
        uint64_t facts[] = {hash_path(entry.path), entry.info.size, (uint64_t)entry.info.modified};
        reed_map_set(&listing->by_path, facts[0], i + 1);

        // A folder's time also changes with hidden files, such as those of a save under way.
        bool is_folder = entry.info.kind == REED_FILE_FOLDER;
        listing->hash =
            reed_hash_bytes(facts, is_folder ? sizeof facts[0] : sizeof facts, listing->hash);
        if (is_folder) {
            list_folder(listing, i);
        }
    }
    listing->seconds = reed_clock_seconds() - start;
}

void listing_free(Listing *listing) {
    REED_ARRAY_FREE(&listing->entries);
    reed_map_free(&listing->by_path);
    reed_arena_free(&listing->arena);
}
