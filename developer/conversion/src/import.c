// An import from its start to its end.
#include "import.h"

#include <reed/component.h>

/// How many folders above a refused source are tried in its place.
#define PART_DEPTH 2

const ReedProjectImporter *reed_project_importer_of(const ReedHost *host, const char *source) {
    REED_SERVICE_EACH(ReedProjectImporter, importer, host, REED_PROJECT_IMPORTER_SERVICE) {
        if (importer->accepts(source)) {
            return importer;
        }
    }
    return NULL;
}

static bool is_archive(const char *path) {
    static const char *const suffixes[] = {".zip", ".7z", ".rar", ".tar", ".tgz", ".gz", ".xz"};
    for (size_t i = 0; i < REED_COUNT(suffixes); i++) {
        if (reed_path_has_suffix(path, suffixes[i])) {
            return true;
        }
    }
    return false;
}

/// Finds the game that a file or a folder is part of.
static bool find_whole(const ReedHost *host, const char *source, ReedPath *whole) {
    *whole = reed_path_absolute(reed_path_normalize(source).text);
    for (int level = 0; level < PART_DEPTH; level++) {
        *whole = reed_path_parent(whole->text);
        if (reed_project_importer_of(host, whole->text)) {
            return true;
        }
    }
    return false;
}

static void refuse_source(const ReedHost *host, const char *source, ReedError *error) {
    ReedPath whole;
    if (is_archive(source)) {
        reed_error_set(error, source, "this is an archive; unpack it, and import what it holds");
        return;
    }
    if (find_whole(host, source, &whole)) {
        reed_error_set(error, source, "this cannot be imported alone; import \"%s\"", whole.text);
        return;
    }

    ReedText titles = {0};
    REED_SERVICE_EACH(ReedProjectImporter, importer, host, REED_PROJECT_IMPORTER_SERVICE) {
        reed_text_format(&titles, "%s%s", titles.length ? ", " : ", only ", importer->title);
    }
    reed_error_set(error, source,
                   "no plugin imports this%s; a model, image or sound needs only to be copied into "
                   "the project",
                   reed_text_string(&titles).text);
    reed_text_free(&titles);
}

static const ReedProjectImporter *find_importer(const ReedImportDesc *desc, const char *source,
                                                ReedError *error) {
    const char *root = reed_project_root(desc->project);
    ReedFileKind root_kind = reed_file_info(root).kind;
    const ReedProjectImporter *importer = NULL;
    if (reed_file_info(source).kind == REED_FILE_MISSING) {
        reed_error_set(error, desc->source, "there is no such file or folder");
    } else if (root_kind != REED_FILE_FOLDER && root_kind != REED_FILE_MISSING) {
        reed_error_set(error, root, "this is a file, and an import needs a folder to go into");
    } else if (!(importer = reed_project_importer_of(desc->host, source))) {
        refuse_source(desc->host, desc->source, error);
    } else if (reed_path_inside(source, root)) {
        reed_error_set(error, desc->source,
                       "an import leaves its source untouched, so it cannot go inside it; import "
                       "into another folder");
    } else {
        return importer;
    }
    return NULL;
}

/// The public components among `list`, or else its settings.
static ReedTypeList select_types(ReedArena *arena, ReedTypeList list, bool wants_settings) {
    const ReedType **types = REED_ARENA_NEW(arena, const ReedType *, list.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        if (wants_settings ? list.items[i]->role == REED_ROLE_SETTINGS
                           : reed_component_type_is_public(list.items[i])) {
            types[count++] = list.items[i];
        }
    }
    return (ReedTypeList){types, count};
}

ReedImport *reed_import_create(const ReedImportDesc *desc, ReedError *error) {
    ReedPath source = reed_path_absolute(reed_path_normalize(desc->source).text);
    const ReedProjectImporter *importer = find_importer(desc, source.text, error);
    ReedPath folder;
    if (!importer || !reed_folder_create_temporary(&folder, error)) {
        return NULL;
    }

    ReedImport *import = REED_NEW(ReedImport);
    ReedArena *arena = &import->arena;
    import->importer = importer;
    import->desc = *desc;
    import->settings = select_types(arena, reed_host_types(desc->host), true);
    import->job = (ReedImportJob){desc->project, reed_arena_string(arena, reed_string(source.text)),
                                  reed_arena_string(arena, reed_string(folder.text)),
                                  select_types(arena, desc->types, false), .arena = arena};

    origin_note(import);
    return import;
}

bool reed_import_run(ReedImport *import, ReedError *error) {
    if (record_read(import) && origin_check(import)) {
        ReedError cause = {0};
        import->job.memory = import->last.memory;
        if (!import->importer->run(&import->job, &cause)) {
            import_fail(import, &cause);
        }
    }

    import->result.scene = import->job.scene;
    if (import_progress(import, "Merging", IMPORTER_SHARE) && plan_changes(import)) {
        return true;
    }
    if (error) {
        *error = import->failure;
    }
    return false;
}

ReedImportResult *reed_import_result(ReedImport *import) {
    return &import->result;
}

void reed_import_destroy(ReedImport *import) {
    reed_file_remove(import->job.folder, NULL);
    if (import->decoders) {
        reed_host_destroy(import->decoders);
    }
    REED_ARRAY_FREE(&import->result.changes);
    REED_ARRAY_FREE(&import->seen);
    reed_problems_free(&import->result.losses);
    record_free(&import->last);
    record_free(&import->next);
    record_free(&import->unstaged);
    reed_map_free(&import->known_losses);
    reed_map_free(&import->given_paths);
    reed_map_free(&import->images);
    reed_arena_free(&import->arena);
    reed_free(import);
}
