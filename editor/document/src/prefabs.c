// The prefabs that instances are made from, each read once and again when it changes.
#include "state.h"

static uint64_t hash_of_edits(const ReedDocument *open) {
    return open && document_is_modified(open) ? open->hash | 1 : 0;
}

static bool read_source(ReedEditor *editor, Prefab *prefab, ReedBytes *bytes, ReedError *error) {
    if (!editor_locate(editor, reed_name_text(prefab->path), &prefab->true_path, error)) {
        return false;
    }

    const ReedDocument *open = reed_editor_find_document(editor, prefab->true_path);
    prefab->stamp = reed_file_info(editor_absolute(editor, prefab->true_path).text);
    prefab->edited_hash = hash_of_edits(open);
    if (prefab->edited_hash == 0) {
        return editor_read_file(editor, prefab->path, bytes, error);
    }

    ReedText text = {0};
    reed_document_write(open, &text);
    *bytes = (ReedBytes){text.text, text.length};
    return true;
}

static void load(ReedEditor *editor, Prefab *prefab) {
    ReedDocument *document = document_create(editor, REED_DOCUMENT_PREFAB);
    document->info.path = prefab->path;
    prefab->is_loaded = true;

    // Until it is read, this is what an instance inside it finds.
    reed_error_set(&prefab->error, NULL, "it contains itself");
    editor->prefab_depth++;

    ReedBytes bytes = {0};
    ReedError error;
    bool is_read = (editor->prefab_depth < REED_PREFAB_DEPTH_LIMIT ||
                    reed_error_set(&error, NULL, "prefabs are nested more than %d deep",
                                   REED_PREFAB_DEPTH_LIMIT)) &&
                   read_source(editor, prefab, &bytes, &error) &&
                   document_load(document, reed_bytes_string(bytes), REED_LOG_DEBUG, &error);
    editor->prefab_depth--;
    reed_free(bytes.data);

    if (is_read) {
        warn_of_orphans(document);
        prefab->document = document;
    } else {
        error.line > 0
            ? reed_error_set(&prefab->error, NULL, "line %u: %s", error.line, error.message)
            : reed_error_set(&prefab->error, NULL, "%s", error.message);
        document_free(document);
    }
}

Prefab *prefab_get(ReedEditor *editor, ReedName path) {
    Prefab *prefab = reed_map_get_pointer(&editor->prefabs_by_path, path.id);
    if (!prefab) {
        prefab = REED_NEW(Prefab);
        prefab->path = path;
        reed_map_set_pointer(&editor->prefabs_by_path, path.id, prefab);
        REED_ARRAY_PUSH(&editor->prefabs, prefab);
    }
    if (!prefab->is_loaded) {
        load(editor, prefab);
    }
    return prefab;
}

static bool has_changed(const ReedEditor *editor, const Prefab *prefab, PrefabCheck check) {
    const ReedDocument *open = reed_editor_find_document(editor, prefab->true_path);

    // Each frame of a drag inside a prefab would otherwise remake the instances behind it.
    bool heeds_edits = check == CHECK_EDITS || open != editor->document;
    return check == CHECK_NOTHING_IS_CURRENT ||
           (heeds_edits && hash_of_edits(open) != prefab->edited_hash) ||
           (check == CHECK_FILES &&
            stamps_differ(prefab->stamp,
                          reed_file_info(editor_absolute(editor, prefab->true_path).text)));
}

static bool has_stale_instance(const ReedDocument *document) {
    const Node *record = document ? document->first_record : NULL;
    while (record && !(record->prefab && record->prefab->is_stale)) {
        record = record->next_record;
    }
    return record != NULL;
}

static void spread_staleness(ReedEditor *editor) {
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        REED_ARRAY_EACH(prefab, &editor->prefabs) {
            if (!(*prefab)->is_stale && has_stale_instance((*prefab)->document)) {
                (*prefab)->is_stale = has_spread = true;
            }
        }
    }
}

static void remake_instances(ReedEditor *editor) {
    REED_ARRAY_EACH(document, &editor->documents) {
        for (Node *record = (*document)->first_record; record; record = record->next_record) {
            if (record->prefab && record->prefab->is_stale) {
                record_unexpand(record);
            }
        }
    }

    // Nodes point into the old documents until they are made again.
    REED_ARRAY(ReedDocument *) old = {0};
    REED_ARRAY_EACH(prefab, &editor->prefabs) {
        if ((*prefab)->is_stale) {
            REED_ARRAY_PUSH(&old, (*prefab)->document);
            **prefab = (Prefab){(*prefab)->path};
        }
    }
    // A prefab's new hierarchy may be at odds with what an instance has moved or removed.
    REED_ARRAY_EACH(document, &editor->documents) {
        bool is_remade = (*document)->unexpanded.count > 0;
        document_settle(*document);
        if (is_remade) {
            warn_of_orphans(*document);
        }
    }

    REED_ARRAY_EACH(document, &old) {
        document_free(*document);
    }
    REED_ARRAY_FREE(&old);
}

void prefabs_refresh(ReedEditor *editor, PrefabCheck check) {
    bool any_changed = false;
    REED_ARRAY_EACH(prefab, &editor->prefabs) {
        (*prefab)->is_stale = (*prefab)->is_loaded && has_changed(editor, *prefab, check);
        any_changed |= (*prefab)->is_stale;
    }

    if (any_changed) {
        spread_staleness(editor);
        remake_instances(editor);
        if (!reed_editor_is_in_transaction(editor)) {
            selection_prune(editor);
        }
    }
}

static bool uses(const Prefab *prefab, ReedName path, ReedMap *seen) {
    if (!prefab || reed_map_set(seen, prefab->path.id, true)) {
        return false;
    }

    const Node *record = prefab->document ? prefab->document->first_record : NULL;
    while (record && !uses(record->prefab, path, seen)) {
        record = record->next_record;
    }
    return record || same_name(prefab->true_path, path);
}

bool prefab_uses(const Prefab *prefab, ReedName path) {
    ReedMap seen = {0};
    bool does = uses(prefab, path, &seen);
    reed_map_free(&seen);
    return does;
}

void prefabs_free(ReedEditor *editor) {
    REED_ARRAY_EACH(prefab, &editor->prefabs) {
        document_free((*prefab)->document);
        reed_free(*prefab);
    }
    REED_ARRAY_FREE(&editor->prefabs);
    reed_map_free(&editor->prefabs_by_path);
}
