// Which source a record belongs to. Records go by their sources' names, so that a source can be
// moved; one that is still where it was has not been.
#include "import.h"

/// Both are absolute. Where they share no folder, as on different drives, it is `path`.
static const char *way_from(ReedArena *arena, const char *folder, const char *path) {
    const char *climb = "";
    for (ReedPath above = reed_path_normalize(folder);;) {
        const char *rest = reed_path_inside(above.text, path);
        if (rest) {
            ReedPath way = reed_path_normalize(reed_arena_format(arena, "%s%s", climb, rest));
            return reed_arena_string(arena, reed_string(way.text));
        }

        ReedPath next = reed_path_parent(above.text);
        if (strlen(next.text) >= strlen(above.text)) {
            return path;
        }
        above = next;
        climb = reed_arena_format(arena, "%s../", climb);
    }
}

static ReedPath root_of(const ReedImport *import) {
    return reed_path_absolute(reed_project_root(import->job.project));
}

void origin_note(ReedImport *import) {
    ReedArena *arena = &import->arena;
    const ReedProjectImporter *importer = import->importer;
    import->identity =
        importer->identify
            ? reed_arena_string(arena, reed_string(importer->identify(import->job.source).text))
            : import->job.source;

    ReedPath root = root_of(import);
    const char *name = reed_path_name(import->identity);
    const char *inside = reed_path_inside(root.text, import->identity);
    import->next.source = inside ? reed_arena_format(arena, "./%s", inside) : name;
    import->next.origin = inside ? NULL : way_from(arena, root.text, import->identity);
    import->record_path =
        reed_import_path(&import->job, REED_IMPORT_RECORD_FOLDER, name, REED_IMPORT_RECORD_SUFFIX);
}

bool origin_check(ReedImport *import) {
    const Record *last = &import->last;
    bool was_inside = last->source && strncmp(last->source, "./", 2) == 0;
    const char *way = was_inside ? last->source : last->origin;
    if (import->desc.replaces || !way) {
        return true;
    }

    ReedPath former = reed_path_absolute(
        reed_path_normalize(reed_path_join(root_of(import).text, way).text).text);
    if (reed_file_info(former.text).kind == REED_FILE_MISSING ||
        reed_path_same_but_for_case(former.text, import->identity)) {
        return true;
    }

    ReedError error;
    reed_error_set(&error, import->identity,
                   "the project has imported another source of that name, %s; rename this one to "
                   "have both, or import with \"replace\" to put it in the other's place",
                   was_inside ? way + 2 : former.text);
    return import_fail(import, &error);
}
