// Merging an import. The base is what the last import made, ours is what the project has now, and
// theirs is what this import has made.
#include "import.h"
#include "merge/merger.h"

static void report(ReedImport *import, const char *path, const Conflict *conflict) {
    const char *label = entity_label(conflict->entity);
    if (*conflict->place) {
        reed_import_lose(&import->job, path, "\"%s\"%s keeps the value that it was given in Reed%s",
                         conflict->place,
                         *label ? reed_arena_format(&import->arena, " of \"%s\"", label) : "",
                         conflict->kind <= CONFLICT_DELETED
                             ? "; import with \"replace\" to take the source's"
                             : ", since the source's does not fit your other changes");
        return;
    }

    reed_import_lose(&import->job, path,
                     "\"%s\" is gone from the source, and stays here because %s", label,
                     conflict->kind == CONFLICT_CHILD       ? "something was put under it in Reed"
                     : conflict->kind == CONFLICT_REFERENCE ? "something in Reed refers to it"
                                                            : "it was changed in Reed");
}

Value merge_documents(ReedImport *import, const char *path, const Value *base, const Value *ours,
                      const Value *theirs, bool *overrules) {
    Merger merger = {&import->arena, import->job.components,
                     import->desc.replaces ? RULE_THEIRS_WINS : RULE_OURS_WINS};
    Versions versions = {{base, ours, theirs}};
    Value merged = file_kind_of(path) == FILE_ENTITIES ? merge_scenes(&merger, versions)
                                                       : *merge_fields(&merger, versions);

    *overrules = false;
    REED_ARRAY_EACH(conflict, &merger.conflicts) {
        if (conflict->kept == OURS) {
            report(import, path, conflict);
        } else {
            *overrules = true;
        }
    }
    merger_free(&merger);
    return canonical_form(import, path, &merged, false);
}
