// Decides, for each file that the importer made, what the project is to have.
#include "import.h"

#include <reed/unicode.h>

#include <stdlib.h>

#define IGNORE_FILE ".gitignore"

/// A file on its way in.
typedef struct Arrival {
    const char *path;
    Recorded made;
    const Recorded *last; ///< Null unless the last import made it too.
    ReedString present;   ///< What the project has there. Its text is null when there is none.
} Arrival;

FileKind file_kind_of(const char *path) {
    if (reed_path_has_suffix(path, ".scene.json") || reed_path_has_suffix(path, ".prefab.json")) {
        return FILE_ENTITIES;
    }
    return reed_path_has_suffix(path, ".material.json") ? FILE_MATERIAL
           : strcmp(path, REED_PROJECT_FILE) == 0       ? FILE_SETTINGS
                                                        : FILE_WHOLE;
}

static uint64_t hash_of(ReedString bytes) {
    return reed_hash_bytes(bytes.text, bytes.length, 0);
}

static const char *staged_path(ReedImport *import, const char *path) {
    return reed_arena_format(&import->arena, "%s/%s", import->job.folder, path);
}

static void add_change(ReedImport *import, const Arrival *arrival, bool loses_work) {
    ReedImportChange change = {arrival->path, staged_path(import, arrival->path),
                               arrival->present.text != NULL, loses_work,
                               .comes_back = arrival->last && !arrival->present.text};
    REED_ARRAY_PUSH(&import->result.changes, change);
}

/// What the next import will know of the file that is being planned.
static Recorded *newest_recorded(ReedImport *import) {
    return &import->next.files.items[import->next.files.count - 1];
}

static bool read_present(ReedImport *import, const char *path, ReedBytes *bytes) {
    const ReedProject *project = import->job.project;
    ReedError error;
    ReedPath target;
    *bytes = (ReedBytes){0};
    if (!reed_project_locate(project, path, &target, &error)) {
        return import_fail(import, &error);
    }

    SeenFile seen = {reed_arena_string(&import->arena, reed_string(target.text)),
                     reed_file_info(target.text)};
    REED_ARRAY_PUSH(&import->seen, seen);
    return seen.info.kind == REED_FILE_MISSING ||
           reed_project_read(project, path, FILE_SIZE_LIMIT, bytes, &error) ||
           import_fail(import, &error);
}

static const Value *parse_document(ReedImport *import, const char *path, ReedString bytes,
                                   ReedError *error) {
    const Value *document = reed_json_parse(path, bytes, &import->arena, error);
    if (document && document->kind != REED_JSON_OBJECT) {
        reed_error_set(error, path, "the file must be an object in braces");
        return NULL;
    }
    return document;
}

static bool has_comments(ReedString bytes) {
    ReedText storage = {0};
    bool is_found = reed_json_has_comments(reed_unicode_decode(bytes, &storage));
    reed_text_free(&storage);
    return is_found;
}

/// Stages `merged` unless it says what the project's file does.
static void plan_merged(ReedImport *import, const Arrival *arrival, const Value *ours,
                        const Value *merged, bool overrules) {
    if (!values_equal(ours, merged)) {
        import_stage(import, arrival->path, value_text(&import->arena, merged));
        add_change(import, arrival, overrules || has_comments(arrival->present));
    }
}

static void plan_edited_document(ReedImport *import, const Arrival *arrival) {
    const char *path = arrival->path;
    ReedError error;
    const Value *present = parse_document(import, path, arrival->present, &error);
    if (!present) {
        import->desc.replaces ? add_change(import, arrival, true)
                              : (void)import_fail(import, &error);
        return;
    }

    const Value *last = arrival->last->contents;
    Value recorded = dropped_resolve(&import->arena, last, import->desc.replaces);
    Value base = canonical_form(import, path, &recorded, false);
    Value ours = canonical_form(import, path, present, false);
    bool overrules;
    Value merged = merge_documents(import, path, &base, &ours, arrival->made.contents, &overrules);
    newest_recorded(import)->contents =
        dropped_note(&import->arena, arrival->made.contents, last, &merged);
    plan_merged(import, arrival, &ours, &merged, overrules);
}

/// Whether the text is as it was made, but for the line ends that version control gives it.
static bool has_only_gained_returns(ReedString bytes, uint64_t made) {
    ReedText text = {0};
    for (size_t i = 0; i < bytes.length; i++) {
        if (bytes.text[i] != '\r') {
            reed_text_append(&text, (ReedString){bytes.text + i, 1});
        }
    }

    bool is_same = hash_of(reed_text_string(&text)) == made;
    reed_text_free(&text);
    return is_same;
}

static void plan_arrival(ReedImport *import, const Arrival *arrival) {
    const Recorded *last = arrival->last;
    uint64_t present = hash_of(arrival->present);
    bool is_settled = last && last->hash == arrival->made.hash && !import->desc.replaces;
    if (arrival->present.text && present == arrival->made.hash) {
        return;
    }
    if (arrival->present.text && is_settled) {
        newest_recorded(import)->contents =
            last->contents ? last->contents : arrival->made.contents;
        return;
    }

    if (!arrival->present.text ||
        (last &&
         (present == last->hash || has_only_gained_returns(arrival->present, last->hash)))) {
        add_change(import, arrival, false);
    } else if (last && last->contents) {
        plan_edited_document(import, arrival);
    } else if (import->desc.replaces) {
        add_change(import, arrival, true);
    } else if (last) {
        // It is still the last import's version that the user's is made from.
        newest_recorded(import)->hash = last->hash;
        reed_import_lose(&import->job, arrival->path,
                         "it stays as you changed it, though the source has changed too; import "
                         "with \"replace\" to take the source's");
    } else {
        ReedError error;
        reed_error_set(&error, arrival->path,
                       "the project has a different file of that name; move it, or import with "
                       "\"replace\"");
        import_fail(import, &error);
    }
}

/// Reads what the importer made, and leaves a document in canonical form.
static bool take_staged(ReedImport *import, const char *path, Recorded *made) {
    ReedError error;
    ReedBytes bytes;
    if (!reed_file_read(staged_path(import, path), FILE_SIZE_LIMIT, &bytes, &error)) {
        return import_fail(import, &error);
    }

    *made = (Recorded){path, hash_of(reed_bytes_string(bytes))};
    bool is_document = file_kind_of(path) != FILE_WHOLE;
    const Value *document =
        is_document ? parse_document(import, path, reed_bytes_string(bytes), &error) : NULL;
    reed_free(bytes.data);
    if (!document) {
        return !is_document || import_fail(import, &error);
    }

    made->contents = value_keep(&import->arena, canonical_form(import, path, document, true));
    ReedString text = value_text(&import->arena, made->contents);
    made->hash = hash_of(text);
    import_stage(import, path, text);
    return true;
}

static bool is_staged(ReedImport *import, const char *path) {
    return reed_file_info(staged_path(import, path)).kind != REED_FILE_MISSING;
}

static void plan_file(ReedImport *import, const char *path) {
    Arrival arrival = {path, .last = record_find(&import->last, path)};
    if (record_find(&import->unstaged, path) && !is_staged(import, path)) {
        record_add(&import->next, *arrival.last);
        return;
    }

    ReedBytes present;
    if (take_staged(import, path, &arrival.made) && read_present(import, path, &present)) {
        arrival.present = reed_bytes_string(present);
        record_add(&import->next, arrival.made);
        plan_arrival(import, &arrival);
        reed_free(present.data);
    }
}

/// Stages a file that is the import's own business, unless the project has it as it is.
static void plan_text(ReedImport *import, const char *path, ReedString text, bool may_replace) {
    ReedBytes present;
    if (read_present(import, path, &present) &&
        (!present.data || (may_replace && !reed_string_equal(reed_bytes_string(present), text)))) {
        import_stage(import, path, text);
        add_change(import, &(Arrival){path, .present = reed_bytes_string(present)}, false);
    }
    reed_free(present.data);
}

static Value with_start_scene(ReedImport *import, const Value *settings) {
    Value scene = value_of_text(reed_name_text(import->job.scene));
    return import->job.scene.id ? value_with(&import->arena, settings, "start_scene", &scene)
                                : *settings;
}

static void plan_new_project(ReedImport *import, const Value *wanted) {
    Values members = {0};
    values_add(&members, "format", value_of_number(REED_PROJECT_FORMAT));
    values_add(&members, "name",
               value_of_text(reed_path_name(reed_project_root(import->job.project))));
    Value settings = value_gather(&import->arena, REED_JSON_OBJECT, &members);
    settings = with_start_scene(import, &settings);
    VALUE_EACH(member, wanted) {
        settings = value_with(&import->arena, &settings, member->key, member);
    }

    plan_text(import, REED_PROJECT_FILE, value_text(&import->arena, &settings), false);
    plan_text(import, IGNORE_FILE, reed_string(REED_PROJECT_IGNORED_FILES), false);
}

static void plan_changed_settings(ReedImport *import, const Arrival *arrival) {
    ReedError error;
    const Value *ours = parse_document(import, arrival->path, arrival->present, &error);
    if (!ours) {
        import_fail(import, &error);
        return;
    }

    // A project that is there already keeps its name.
    const Value *last = arrival->last ? arrival->last->contents : NULL;
    Value base = value_with(&import->arena, last, "name", NULL);
    Value theirs = value_with(&import->arena, arrival->made.contents, "name", NULL);
    bool overrules;
    Value merged = settings_merge(import, &base, ours, &theirs, &overrules);
    if (!import->last.source && !import->desc.keeps_start_scene) {
        merged = with_start_scene(import, &merged);
    }
    plan_merged(import, arrival, ours, &merged, overrules);
}

static void plan_settings(ReedImport *import) {
    const char *path = REED_PROJECT_FILE;
    Arrival arrival = {path, .last = record_find(&import->last, path)};
    if (is_staged(import, path) && take_staged(import, path, &arrival.made)) {
        if (import->is_partial && arrival.last) {
            arrival.made.contents =
                settings_unite(&import->arena, arrival.made.contents, arrival.last->contents);
            arrival.made.hash = hash_of(value_text(&import->arena, arrival.made.contents));
        }
        record_add(&import->next, arrival.made);
    }

    ReedBytes present;
    if (!import->has_failed && read_present(import, path, &present)) {
        arrival.present = reed_bytes_string(present);
        present.data ? plan_changed_settings(import, &arrival)
                     : plan_new_project(import, arrival.made.contents);
        reed_free(present.data);
    }
}

typedef struct Listing {
    ReedImport *import;
    REED_ARRAY(const char *) paths;
} Listing;

static void list_path(void *user, const char *path) {
    Listing *listing = user;
    ReedImport *import = listing->import;
    if (file_kind_of(path) != FILE_SETTINGS && !record_find(&import->unstaged, path)) {
        REED_ARRAY_PUSH(&listing->paths, reed_arena_string(&import->arena, reed_string(path)));
    }
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static Listing list_made_files(ReedImport *import) {
    Listing listing = {import};
    reed_folder_walk(import->job.folder, list_path, &listing);
    REED_ARRAY_EACH(file, &import->unstaged.files) {
        REED_ARRAY_PUSH(&listing.paths, file->path);
    }
    if (listing.paths.count > 0) {
        qsort((void *)listing.paths.items, listing.paths.count, sizeof(char *), compare_paths);
    }
    return listing;
}

/// Finding a missing file reads its folder, so that is done before the folders fill up.
static bool locate_changes(ReedImport *import) {
    REED_ARRAY_EACH(change, &import->result.changes) {
        ReedError error;
        ReedPath target;
        if (!reed_project_locate(import->job.project, change->path, &target, &error)) {
            return import_fail(import, &error);
        }
        change->target = reed_arena_string(&import->arena, reed_string(target.text));
    }
    return !import->has_failed;
}

bool plan_changes(ReedImport *import) {
    Listing listing = list_made_files(import);
    for (uint32_t i = 0; i < listing.paths.count && !import->has_failed; i++) {
        float done = (float)i / (float)listing.paths.count;
        if (import_progress(import, listing.paths.items[i], reed_lerp(IMPORTER_SHARE, 1, done))) {
            plan_file(import, listing.paths.items[i]);
        }
    }
    REED_ARRAY_FREE(&listing.paths);

    if (!import->has_failed) {
        plan_settings(import);
        plan_leftovers(import);

        // Where the source is differs from one computer to the next, and is no change in itself.
        if (import->result.changes.count == 0 && import->last.source && import->next.origin &&
            !import->desc.replaces) {
            import->next.origin = import->last.origin;
        }

        ReedText record = record_write(&import->next);
        plan_text(import, import->record_path, reed_text_string(&record), true);
        reed_text_free(&record);
    }
    return locate_changes(import);
}
