#include "import.h"

#include <reed/accents.h>
#include <reed/source_files.h>
#include <reed/unicode.h>

#include <stdlib.h>

/// The scripts from here on, Chinese and Japanese among them, have no letter case to speak of.
#define FIRST_CASELESS_LETTER 0x2e80

/// The files whose paths end alike, in any letter case.
typedef struct Ending {
    uint64_t key;
    uint32_t file;
} Ending;

typedef struct Index {
    ReedSourceFiles files; ///< First, so that the files are their index.
    ReedArena *arena;

    /// One for each file's name, for that with its folder, and so on up; sorted by key.
    Ending *endings;
    uint32_t ending_count;
} Index;

typedef struct Listing {
    const char *folder;
    ReedArena *arena;
    REED_ARRAY(const char *) paths;
    REED_ARRAY(Ending) endings;
} Listing;

/// Equal for paths that differ only by case, since it passes over the letters that it cannot fold.
static uint64_t folded_key(const char *path) {
    uint64_t key = 0;
    ReedPath composed = reed_path_compose_accents(path);
    for (ReedString rest = reed_string(composed.text); rest.length > 0;) {
        uint32_t letter = reed_utf8_next(&rest);
        uint32_t folded = letter < 0x80 ? (uint32_t)reed_lower_case((char)letter) : 0;
        key = reed_hash_integer(key + (letter >= FIRST_CASELESS_LETTER ? letter : folded));
    }
    return key;
}

/// What follows the first folder, or null when only the name is left.
static const char *shorter_ending(const char *path) {
    const char *slash = strchr(path, '/');
    return slash ? slash + 1 : NULL;
}

static void list_file(void *user, const char *path) {
    Listing *listing = user;
    ReedPath target = reed_path_absolute(reed_path_join(listing->folder, path).text);
    if (!reed_path_inside(listing->folder, target.text)) {
        return;
    }

    uint32_t file = listing->paths.count;
    REED_ARRAY_PUSH(&listing->paths, reed_arena_string(listing->arena, reed_string(path)));
    for (const char *ending = path; ending; ending = shorter_ending(ending)) {
        REED_ARRAY_PUSH(&listing->endings, (Ending){folded_key(ending), file});
    }
}

static int compare_endings(const void *left, const void *right) {
    const Ending *a = left, *b = right;
    return a->key != b->key ? (a->key < b->key ? -1 : 1)
                            : (a->file > b->file) - (a->file < b->file);
}

const ReedSourceFiles *reed_source_files(ReedImportJob *job, const char *folder) {
    ReedArena *arena = job->arena;
    Listing listing = {reed_arena_string(arena, reed_string(reed_path_absolute(folder).text)),
                       arena};
    reed_folder_walk(listing.folder, list_file, &listing);

    Index *index = REED_ARENA_NEW(arena, Index, 1);
    *index = (Index){{listing.folder, .count = listing.paths.count}, arena};
    if (listing.paths.count > 0) {
        qsort(listing.endings.items, listing.endings.count, sizeof(Ending), compare_endings);
        index->files.paths = (const char *const *)reed_arena_copy(
            arena, (const void *)listing.paths.items, listing.paths.count * sizeof(char *));
        index->endings =
            reed_arena_copy(arena, listing.endings.items, listing.endings.count * sizeof(Ending));
        index->ending_count = listing.endings.count;
    }

    REED_ARRAY_FREE(&listing.paths);
    REED_ARRAY_FREE(&listing.endings);
    return &index->files;
}

static uint32_t first_with_key(const Index *index, uint64_t key) {
    uint32_t low = 0, high = index->ending_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (index->endings[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/// Zero when `path` does not end in `wanted`. All of the path beats a part, and then its own case.
static int rate_match(const char *path, const char *wanted) {
    for (const char *ending = path; ending; ending = shorter_ending(ending)) {
        if (reed_path_same_but_for_case(ending, wanted)) {
            return 1 + (strcmp(ending, wanted) == 0) + (ending == path ? 2 : 0);
        }
    }
    return 0;
}

static const char *find_ending(const Index *index, const char *wanted) {
    const char *best = NULL;
    int best_rating = 0;
    uint64_t key = folded_key(wanted);
    for (uint32_t i = first_with_key(index, key);
         i < index->ending_count && index->endings[i].key == key; i++) {
        const char *path = index->files.paths[index->endings[i].file];
        int rating = rate_match(path, wanted);
        best = rating > best_rating ? path : best;
        best_rating = REED_MAX(rating, best_rating);
    }
    return best;
}

const char *reed_source_find(const ReedSourceFiles *files, const char *name) {
    const Index *index = (const Index *)files;
    ReedPath tidy = reed_path_normalize(name);
    for (const char *ending = tidy.text; ending; ending = shorter_ending(ending)) {
        const char *path = find_ending(index, ending);
        if (path) {
            return reed_arena_format(index->arena, "%s/%s", files->folder, path);
        }
    }
    return NULL;
}
