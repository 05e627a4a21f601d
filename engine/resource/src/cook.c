#include "cook.h"

#include "builtin.h"
#include "cache.h"

#include <reed/hash.h>
#include <reed/target.h>

#define LFS_POINTER "version https://git-lfs"

/// Stands for the contents of a file that could not be read.
enum {
    MISSING_HASH = 0
};

const char *reed_cook_path(const ReedCook *cook) {
    return cook->path;
}

const ReedSourceFormat *reed_cook_source_format(const ReedCook *cook) {
    return cook->format;
}

ReedArena *reed_cook_arena(ReedCook *cook) {
    return &cook->arena;
}

ReedJobs *reed_cook_jobs(ReedCook *cook) {
    return cook->kitchen->jobs;
}

void reed_cook_progress(ReedCook *cook, float fraction) {
    cook->progress = fraction;
}

static void append_with_nul(ReedText *list, const char *text) {
    reed_text_append(list, (ReedString){text, strlen(text) + 1});
}

void reed_cook_warn(ReedCook *cook, const char *format, ...) {
    ReedError warning;
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(&warning, NULL, format, arguments);
    va_end(arguments);
    append_with_nul(&cook->new_warnings, warning.message);
}

/// From the project's folder, for a path that the source gives from its own.
static ReedPath dependency_path(const ReedCook *cook, const char *path) {
    ReedPath folder = reed_path_parent(reed_path_normalize(cook->path).text);
    bool has_drive = path[0] != '\0' && path[1] == ':';
    ReedPath joined = reed_path_join(has_drive ? "." : folder.text, reed_path_normalize(path).text);
    return reed_path_normalize(joined.text);
}

static uint64_t read_dependency(const ReedCook *cook, const char *path, ReedBytes *bytes,
                                ReedError *error) {
    bool found = reed_project_read(cook->kitchen->project, dependency_path(cook, path).text,
                                   REED_SOURCE_SIZE_LIMIT, bytes, error);
    return found ? reed_hash_bytes(bytes->data, bytes->size, 0) | 1 : MISSING_HASH;
}

bool reed_cook_read(ReedCook *cook, const char *path, ReedBytes *bytes, ReedError *error) {
    uint64_t hash = read_dependency(cook, path, bytes, error);
    append_with_nul(&cook->dependency_paths, path);
    REED_ARRAY_PUSH(&cook->dependency_hashes, hash);
    return hash != MISSING_HASH;
}

static ReedString next_text_list(EntryReader *reader) {
    uint32_t size;
    const char *list = entry_next(reader, 1, &size);
    reader->failed |= size > 0 && list[size - 1] != '\0';
    return (ReedString){list, reader->failed ? 0 : size};
}

static bool dependencies_unchanged(const ReedCook *cook, ReedString paths, const uint64_t *hashes,
                                   uint32_t count) {
    size_t offset = 0;
    for (uint32_t i = 0; i < count; i++, offset += strlen(paths.text + offset) + 1) {
        if (offset >= paths.length) {
            return false;
        }

        ReedBytes bytes;
        uint64_t hash = read_dependency(cook, paths.text + offset, &bytes, NULL);
        reed_free(bytes.data);
        if (hash != hashes[i]) {
            return false;
        }
    }
    return true;
}

/// Makes the result from `cook->entry`, which may be out of date unless it is fresh.
static bool use_entry(ReedCook *cook, bool is_fresh) {
    EntryReader reader = entry_open(cook->entry);
    uint32_t count;
    ReedString paths = next_text_list(&reader);
    const uint64_t *hashes = entry_next(&reader, sizeof(uint64_t), &count);
    cook->warnings = next_text_list(&reader);

    if (!is_fresh && !dependencies_unchanged(cook, paths, hashes, count)) {
        return false;
    }
    if (cook->kind != REED_ASSET_MODEL) {
        return texture_read(&reader, &cook->texture);
    }
    return model_read(&reader, &cook->model) && cook_gather_textures(cook);
}

static bool import(ReedCook *cook, ReedString source, uint64_t key) {
    if (reed_string_starts_with(source, LFS_POINTER)) {
        return reed_error_set(&cook->error, cook->path,
                              "this is only a Git LFS pointer; fetch the file with `git lfs pull`");
    }

    bool is_model = cook->kind == REED_ASSET_MODEL;
    bool done = is_model ? cook->importer->cook_model(cook, source, &cook->model, &cook->error)
                         : cook->importer->cook_texture(cook, source, cook->kind, &cook->texture,
                                                        &cook->error);
    if (!done) {
        return false;
    }

    ReedText entry = entry_begin();
    entry_add(&entry, cook->dependency_paths.text, cook->dependency_paths.length);
    entry_add(&entry, cook->dependency_hashes.items,
              cook->dependency_hashes.count * sizeof(uint64_t));
    entry_add(&entry, cook->new_warnings.text, cook->new_warnings.length);
    if (is_model) {
        model_write(&entry, &cook->model);
    } else {
        cook->texture.key = key;
        texture_write(&entry, &cook->texture);
    }

    reed_free(cook->entry.data);
    cook->entry = entry_finish(&entry, cook_cache_folder(cook), key);
    return use_entry(cook, true) ||
           reed_error_set(&cook->error, cook->path, "importing it gave data that cannot be drawn");
}

static CookOutcome load_file(ReedCook *cook) {
    ReedBytes source;
    if (!reed_project_read(cook->kitchen->project, cook->path, REED_SOURCE_SIZE_LIMIT, &source,
                           &cook->error)) {
        return COOK_FAILED;
    }

    // A model's path is part of its key: the same bytes refer to other files from another folder.
    // So may an image in a module's format.
    uint64_t key = (uint64_t)REED_COOK_VERSION << 8 | cook->kind;
    if (cook->kind == REED_ASSET_MODEL || cook->format) {
        key = reed_hash_bytes(cook->path, strlen(cook->path), key);
    }
    if (cook->format) {
        key = reed_hash_bytes(&cook->format->version, sizeof cook->format->version, key);
    }
    key = reed_hash_bytes(source.data, source.size, key) | 1;

    reed_free(cook->entry.data);
    CookOutcome outcome = COOK_NEEDS_IMPORTER;
    if (entry_load(cook_cache_folder(cook), key, &cook->entry) && use_entry(cook, false)) {
        outcome = COOK_DONE;
    } else if (cook->importer) {
        outcome = import(cook, reed_bytes_string(source), key) ? COOK_DONE : COOK_FAILED;
        reed_arena_free(&cook->arena);
    }

    reed_free(source.data);
    return outcome;
}

static ReedPath path_in_pack(const ReedCook *cook, const char *found) {
    static const char *const folders[] = {[REED_ASSET_MODEL] = ".reed/models",
                                          [REED_ASSET_TEXTURE] = ".reed/images",
                                          [REED_ASSET_COLOR_MAP] = ".reed/color_maps",
                                          [REED_ASSET_DATA_MAP] = ".reed/data_maps",
                                          [REED_ASSET_NORMAL_MAP] = ".reed/normal_maps"};
    ReedPath source = reed_project_path_of(cook->kitchen->project, found);
    return reed_path_join(folders[cook->kind], source.text);
}

static bool load_packed(ReedCook *cook, const ReedPack *pack) {
    ReedPath found;
    ReedError *error = &cook->error;
    if (!reed_project_resolve(cook->kitchen->project, cook->path, &found, error)) {
        return false;
    }

    ReedPath cooked = path_in_pack(cook, found.text);
    if (reed_pack_kind(pack, cooked.text) != REED_FILE_REGULAR) {
        return reed_error_set(error, cook->path,
                              "it was not cooked for this use; an export tells models and images "
                              "by their suffixes, and other maps by the materials that name them");
    }

    // This stands unless a step knows better.
    reed_error_set(error, NULL, "the pack %s is damaged; install the game again",
                   reed_pack_path(pack));
    return (entry_unpack(pack, cooked.text, &cook->entry, error) && use_entry(cook, true)) ||
           reed_error_blame(error, cook->path);
}

void cook_visit(const ReedCook *cook, const ReedCookedVisitor *visitor) {
    if (cook->texture.is_target) {
        return;
    }

    ReedPath found;
    if (reed_project_resolve(cook->kitchen->project, cook->path, &found, NULL)) {
        visitor->add(visitor->user, path_in_pack(cook, found.text).text,
                     reed_bytes_string(cook->entry));
    }
    cook_visit_textures(cook, visitor);

    EntryReader reader = entry_open(cook->entry);
    ReedString paths = next_text_list(&reader);
    for (size_t offset = 0; offset < paths.length; offset += strlen(paths.text + offset) + 1) {
        visitor->note_source(visitor->user, dependency_path(cook, paths.text + offset).text);
    }
}

void cook_run(ReedCook *cook) {
    const ReedPack *pack = reed_project_pack(cook->kitchen->project);
    if (cook->kind == REED_ASSET_MODEL && builtin_is_named(cook->path)) {
        bool built = builtin_build(cook->path, &cook->arena, &cook->model, &cook->error);
        cook->outcome = built ? COOK_DONE : COOK_FAILED;
    } else if (cook->kind != REED_ASSET_MODEL &&
               reed_path_has_suffix(cook->path, REED_TARGET_SUFFIX)) {
        cook->outcome = target_load(cook) ? COOK_DONE : COOK_FAILED;
    } else if (pack) {
        cook->outcome = load_packed(cook, pack) ? COOK_DONE : COOK_FAILED;
    } else {
        cook->outcome = load_file(cook);
    }
}

void cook_free(ReedCook *cook) {
    cook_release_textures(cook);
    REED_ARRAY_FREE(&cook->dependency_hashes);
    reed_text_free(&cook->dependency_paths);
    reed_text_free(&cook->new_warnings);
    reed_arena_free(&cook->arena);
    reed_free(cook->entry.data);
}
