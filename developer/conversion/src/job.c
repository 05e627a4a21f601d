// What an importer calls.
#include "import.h"

#include <reed/unicode.h>

/// Bytes of a file's name, which leaves room for a number and a suffix on any file system.
#define NAME_LIMIT 100

bool import_fail(ReedImport *import, const ReedError *error) {
    if (!import->has_failed) {
        import->failure = *error;
    }
    import->has_failed = true;
    return false;
}

bool import_progress(ReedImport *import, const char *task, float fraction) {
    const ReedImportDesc *desc = &import->desc;
    if (desc->progress && !import->has_failed && !desc->progress(desc->user, task, fraction)) {
        ReedError error;
        reed_error_set(&error, NULL, "the import was stopped, and has changed nothing");
        import_fail(import, &error);
    }
    return !import->has_failed;
}

bool reed_import_progress(ReedImportJob *job, const char *task, float fraction) {
    return import_progress(import_of(job), task, REED_CLAMP(fraction, 0, 1) * IMPORTER_SHARE);
}

void reed_import_lose_error(ReedImportJob *job, const ReedError *loss) {
    ReedImport *import = import_of(job);
    uint64_t key = reed_hash_text(loss->message, key_of(loss->file) + loss->line);
    if (!reed_map_set(&import->known_losses, key, true)) {
        reed_problems_add(&import->result.losses, REED_LOG_WARNING, loss);
    }
}

void reed_import_lose(ReedImportJob *job, const char *file, const char *format, ...) {
    ReedError loss;
    va_list list;
    va_start(list, format);
    reed_error_set_list(&loss, file ? file : reed_path_name(job->source), format, list);
    va_end(list);
    reed_import_lose_error(job, &loss);
}

static bool is_safe_in_names(char letter) {
    return (uint8_t)letter > ' ' && !strchr("\"#%'*/:<>?\\|\x7f", letter);
}

/// Windows keeps these for devices, whatever suffix follows.
static bool is_device_name(const char *name) {
    ReedString stem = {name, strcspn(name, ".")};
    if (stem.length == 4 && name[3] >= '1' && name[3] <= '9') {
        stem.length--;
        return reed_string_like(stem, "com") || reed_string_like(stem, "lpt");
    }
    return reed_string_like(stem, "aux") || reed_string_like(stem, "con") ||
           reed_string_like(stem, "nul") || reed_string_like(stem, "prn");
}

static uint64_t key_in_any_case(const char *text) {
    uint64_t key = 0;
    for (; *text; text++) {
        key = reed_hash_integer(key + (uint8_t)reed_lower_case(*text));
    }
    return key;
}

const char *reed_import_path(ReedImportJob *job, const char *folder, const char *name,
                             const char *suffix) {
    size_t length = reed_utf8_valid_length((ReedString){name, REED_MIN(strlen(name), NAME_LIMIT)});
    char *safe =
        reed_arena_string(job->arena, length ? (ReedString){name, length} : reed_string("_"));
    for (char *letter = safe; *letter; letter++) {
        bool is_outer_dot = *letter == '.' && (letter == safe || letter[1] == '\0');
        *letter = is_safe_in_names(*letter) && !is_outer_dot ? *letter : '_';
    }
    safe = is_device_name(safe) ? reed_arena_format(job->arena, "_%s", safe) : safe;

    // The map holds the last number that was given to each path.
    ReedMap *given = &import_of(job)->given_paths;
    const char *path = reed_arena_format(job->arena, "%s/%s%s", folder, safe, suffix);
    uint64_t first = key_in_any_case(path);
    uint32_t number = (uint32_t)reed_map_get(given, first);
    while (reed_map_get(given, key_in_any_case(path))) {
        path = reed_arena_format(job->arena, "%s/%s-%u%s", folder, safe, ++number, suffix);
        reed_map_set(given, first, number);
    }
    reed_map_set(given, key_in_any_case(path), 1);
    return path;
}

void import_stage(ReedImport *import, const char *path, ReedString contents) {
    ReedError error;
    ReedPath tidy;
    if (!reed_path_confine(path, &tidy, &error) ||
        !reed_file_write_cache(reed_path_join(import->job.folder, tidy.text).text, contents,
                               &error)) {
        reed_error_set(&error, path, "%s", error.message);
        import_fail(import, &error);
    }
}

static bool has_file(const char *folder, const char *path) {
    return reed_file_info(reed_path_join(folder, path).text).kind == REED_FILE_REGULAR;
}

/// Most of a large import is as it was the last time, and would be staged only to be thrown away.
void reed_import_write(ReedImportJob *job, const char *path, ReedString contents) {
    ReedImport *import = import_of(job);
    const Recorded *last = import->desc.replaces ? NULL : record_find(&import->last, path);
    if (!last || last->contents ||
        last->hash != reed_hash_bytes(contents.text, contents.length, 0) ||
        !has_file(reed_project_root(job->project), path) || has_file(job->folder, path)) {
        import_stage(import, path, contents);
    } else if (!record_find(&import->unstaged, path)) {
        record_add(&import->unstaged, *last);
    }
}

bool reed_import_keep(ReedImportJob *job, const char *path) {
    ReedImport *import = import_of(job);
    const Recorded *last = record_find(&import->last, path);
    if (!last || !has_file(reed_project_root(job->project), path)) {
        return false;
    }

    if (!record_find(&import->unstaged, path)) {
        record_add(&import->unstaged, *last);
    }
    import->is_partial = true;
    return true;
}

bool reed_import_copy(ReedImportJob *job, const char *from, const char *path) {
    ReedError error;
    ReedBytes bytes;
    if (!reed_file_read(from, FILE_SIZE_LIMIT, &bytes, &error)) {
        reed_import_lose_error(job, &error);
        return false;
    }

    reed_import_write(job, path, reed_bytes_string(bytes));
    reed_free(bytes.data);
    return true;
}

void reed_import_remember(ReedImportJob *job, ReedString json) {
    ReedError error;
    ReedImport *import = import_of(job);
    import->next.memory = reed_json_parse(import->record_path, json, job->arena, &error);
    if (!import->next.memory) {
        import_fail(import, &error);
    }
}
