// Entries and steps name components and fields. When a type is swapped for one that has renamed
// them, they take the new names, as they would if their files were opened now. That is no edit.
#include "state.h"

static Key current_key(const ReedDocument *document, Key key) {
    Description known = key_describe(document, key);
    if (known.type && key.component.id != 0) {
        key.component = reed_name(known.type->name);
    }
    if (known.field) {
        key.field = reed_name(known.field->name);
    }
    return key;
}

static bool is_renamed(const ReedDocument *document, Key key) {
    Key current = current_key(document, key);
    return !same_name(key.component, current.component) || !same_name(key.field, current.field);
}

/// Whether any entry was renamed. Where both names are stated, the new one counts.
static bool update_record(Node *record) {
    Keys former = {0};
    REED_ARRAY_EACH(entry, &record->entries) {
        if (is_renamed(record->document, entry->key)) {
            REED_ARRAY_PUSH(&former, entry->key);
        }
    }

    REED_ARRAY_EACH(key, &former) {
        Key current = current_key(record->document, *key);
        if (!entry_get(record, current)) {
            entry_set(record, current, entry_get(record, *key));
        }
        entry_set(record, *key, NULL);
    }

    bool has_changed = former.count > 0;
    REED_ARRAY_FREE(&former);
    return has_changed;
}

static void update_version(ReedDocument *document, Version *version) {
    ReedDocument *loaded =
        version->bytes.data
            ? document_load_like(document, reed_bytes_string(version->bytes), REED_LOG_DEBUG, NULL)
            : NULL;
    version->hash = loaded ? loaded->hash : version->hash;
    document_free(loaded);
}

static void update_document(ReedDocument *document) {
    uint64_t hash = document->hash;
    bool has_changed = false;
    Operations *recording = document->recording;
    document->recording = NULL;
    for (Node *record = document->first_record; record; record = record->next_record) {
        has_changed |= update_record(record);
    }
    document->recording = recording;
    if (!has_changed) {
        return;
    }

    document_settle(document);
    Version *versions[] = {&document->saved, &document->original};
    for (size_t i = 0; i < REED_COUNT(versions); i++) {
        if (versions[i]->hash == hash) {
            versions[i]->hash = document->hash;
        } else {
            update_version(document, versions[i]);
        }
    }
    document->journal.is_behind |= document->journal.file != NULL;
}

void former_names_update(ReedEditor *editor) {
    REED_ARRAY_EACH(prefab, &editor->prefabs) {
        if ((*prefab)->document) {
            update_document((*prefab)->document);
        }
    }
    REED_ARRAY_EACH(document, &editor->documents) {
        update_document(*document);
    }
    REED_ARRAY_EACH(document, &editor->trashed) {
        update_document(*document);
    }

    REED_ARRAY_EACH(step, &editor->history.steps) {
        REED_ARRAY_EACH(operation, &step->operations) {
            if (operation->kind == OPERATION_SET) {
                operation->key = current_key(operation->document, operation->key);
            }
        }
    }
}
