// Files that an import used to make, and no longer does. One goes only if the user has neither
// changed it nor put it to a use of their own.
#include "import.h"

#include <stdlib.h>

/// What a binary glTF has before its JSON.
#define GLB_HEADER_SIZE 20

typedef struct Sweep {
    ReedImport *import;
    ReedMap unused;  ///< From a path's key to its Recorded.
    ReedMap changes; ///< From a path's key to its staged file.
    REED_ARRAY(const Recorded *) rescued;
} Sweep;

static void note_mention(Sweep *sweep, const char *path) {
    uint64_t found = reed_map_set(&sweep->unused, key_of(path), 0);
    if (found) {
        REED_ARRAY_PUSH(&sweep->rescued, (const Recorded *)(uintptr_t)found);
    }
}

/// glTF spells a space, and often any letter beyond ASCII, as "%20" and the like.
static void decode_percents(char *text) {
    for (char *mark = text; (mark = strchr(mark, '%')); mark++) {
        if (strspn(mark + 1, "0123456789abcdefABCDEF") >= 2) {
            *mark = (char)strtol((const char[]){mark[1], mark[2], '\0'}, NULL, 16);
            memmove(mark + 1, mark + 3, strlen(mark + 3) + 1);
        }
    }
}

/// Takes whatever stands between two quotes for a path, from the project or from `folder`.
static void note_mentions(Sweep *sweep, char *text, const char *folder) {
    for (char *end; (end = strpbrk(text, "\"'")); text = end + 1) {
        *end = '\0';
        if (strchr(text, '.') && !strchr(text, '\n') && end - text < REED_PATH_CAPACITY) {
            note_mention(sweep, reed_path_normalize(text).text);
            decode_percents(text);
            note_mention(sweep, reed_path_normalize(reed_path_join(folder, text).text).text);
        }
    }
}

static void search(Sweep *sweep, const char *path) {
    bool is_glb = reed_path_has_suffix(path, ".glb");
    bool is_text = reed_path_has_suffix(path, ".json") || reed_path_has_suffix(path, ".lua") ||
                   reed_path_has_suffix(path, ".gltf");
    if (sweep->unused.count == 0 || !(is_glb || is_text) ||
        reed_path_has_suffix(path, REED_IMPORT_RECORD_SUFFIX)) {
        return;
    }

    const char *staged = reed_map_get_pointer(&sweep->changes, key_of(path));
    ReedBytes bytes = {0};
    staged ? reed_file_read(staged, FILE_SIZE_LIMIT, &bytes, NULL)
           : reed_project_read(sweep->import->job.project, path, FILE_SIZE_LIMIT, &bytes, NULL);

    size_t start = is_glb ? GLB_HEADER_SIZE : 0;
    if (bytes.size > start) {
        note_mentions(sweep, bytes.data + start, reed_path_parent(path).text);
    }
    reed_free(bytes.data);
}

static void search_unless_left_over(void *user, const char *path) {
    Sweep *sweep = user;
    if (!reed_map_get(&sweep->unused, key_of(path))) {
        search(sweep, path);
    }
}

static bool is_untouched(const ReedImport *import, const Recorded *file) {
    ReedBytes bytes = {0};
    bool is_same =
        reed_project_read(import->job.project, file->path, FILE_SIZE_LIMIT, &bytes, NULL) &&
        reed_hash_bytes(bytes.data, bytes.size, 0) == file->hash;
    reed_free(bytes.data);
    return is_same;
}

/// On a disk that ignores letter case, a file that was renamed only in that is not left over.
static void excuse_namesakes(Sweep *sweep) {
    const ReedProject *project = sweep->import->job.project;
    REED_ARRAY_EACH(file, &sweep->import->next.files) {
        ReedPath found;
        if (sweep->unused.count > 0 && reed_project_resolve(project, file->path, &found, NULL)) {
            reed_map_set(&sweep->unused, key_of(reed_project_path_of(project, found.text).text), 0);
        }
    }
}

static void keep_all(ReedImport *import) {
    import->next.memory = settings_unite(&import->arena, import->next.memory, import->last.memory);
    REED_ARRAY_EACH(file, &import->last.files) {
        if (!record_find(&import->next, file->path)) {
            record_add(&import->next, *file);
        }
    }
}

void plan_leftovers(ReedImport *import) {
    if (import->is_partial) {
        keep_all(import);
        return;
    }

    Sweep sweep = {import};
    REED_ARRAY_EACH(file, &import->last.files) {
        if (!record_find(&import->next, file->path) && file_kind_of(file->path) != FILE_SETTINGS &&
            is_untouched(import, file)) {
            reed_map_set_pointer(&sweep.unused, key_of(file->path), file);
        }
    }
    excuse_namesakes(&sweep);

    if (sweep.unused.count > 0) {
        REED_ARRAY_EACH(change, &import->result.changes) {
            reed_map_set_pointer(&sweep.changes, key_of(change->path), change->staged);
        }
        reed_project_walk(import->job.project, ".", search_unless_left_over, &sweep);
    }
    for (uint32_t i = 0; i < sweep.rescued.count; i++) {
        record_add(&import->next, *sweep.rescued.items[i]);
        search(&sweep, sweep.rescued.items[i]->path);
    }

    REED_ARRAY_EACH(file, &import->last.files) {
        if (reed_map_get(&sweep.unused, key_of(file->path))) {
            REED_ARRAY_PUSH(&import->result.changes, (ReedImportChange){file->path, NULL, true});
        }
    }
    reed_map_free(&sweep.unused);
    reed_map_free(&sweep.changes);
    REED_ARRAY_FREE(&sweep.rescued);
}
