// When an edit of a prefab deletes entities or changes their ids, the scenes and prefabs that use
// it must follow, or a game would refuse them. They are opened, and edited in the same step.
#include "state.h"

#include <reed/unicode.h>

typedef struct Following {
    ReedDocument *prefab;
    Renaming *renaming;
    ReedNameArray ids; ///< Those that change.

    // For one user.
    Renaming own;  ///< The same changes, under its ids for the entities.
    ReedMap roots; ///< From each of those ids to that of its record.
    ReedMap uses;  ///< From a Prefab to whether it leads to the one that changed, plus one.
} Following;

static bool leads_to_prefab(Following *following, const Prefab *prefab) {
    if (prefab && reed_map_get(&following->uses, (uintptr_t)prefab) == 0) {
        reed_map_set(&following->uses, (uintptr_t)prefab,
                     1 + prefab_uses(prefab, following->prefab->info.path));
    }
    return reed_map_get(&following->uses, (uintptr_t)prefab) == 2;
}

static void move_overrides(Node *record, ReedName from, ReedName to) {
    Node lost = {.record = record, .target = from};
    for (uint32_t i = 0; to.id != 0 && i < entries_of_target(&lost).count; i++) {
        Entry entry = entries_of_target(&lost).items[i];
        entry_set(record, (Key){to, entry.key.component, entry.key.field}, entry.value);
    }
    entries_remove(record, from, NULL);
}

/// `within` leads from `record` to an instance of `prefab` inside its own; it is empty for that.
static void follow_instance(Following *following, Node *record, const Prefab *prefab,
                            ReedName within) {
    if (same_name(prefab->true_path, following->prefab->info.path)) {
        REED_ARRAY_EACH(id, &following->ids) {
            ReedName renamed = renaming_apply(following->renaming, *id);
            ReedName from = within.id != 0 ? join_ids(within, *id) : *id;
            ReedName to = within.id != 0 && renamed.id != 0 ? join_ids(within, renamed) : renamed;
            move_overrides(record, from, to);

            ReedName whole = join_ids(id_of(record), from);
            renaming_add(&following->own, whole,
                         to.id != 0 ? join_ids(id_of(record), to) : NO_NAME);
            reed_map_set(&following->roots, whole.id, id_of(record).id);
        }
        return;
    }

    for (const Node *inner = prefab->document->first_record; inner; inner = inner->next_record) {
        if (inner->base && leads_to_prefab(following, inner->prefab)) {
            follow_instance(following, record, inner->prefab,
                            within.id != 0 ? join_ids(within, id_of(inner)) : id_of(inner));
        }
    }
}

/// What was put under an entity that is gone is the user's own work, and stays, under the instance.
static void follow_parent(Following *following, Node *record, const Entry *entry) {
    const ReedField *field = key_describe(record->document, entry->key).field;
    ReedEntity parent = REED_NO_ENTITY;
    value_parse(field, reed_string(entry->value), &parent, NULL);

    ReedName root = {(uint32_t)reed_map_get(&following->roots, reed_reference_id(parent).id)};
    if (root.id != 0) {
        ReedName renamed = renaming_apply(&following->own, reed_reference_id(parent));
        parent = reed_reference_to(renamed.id != 0 ? renamed : root);
        char *json = value_format(field, &parent, NULL, NULL, STYLE_CANONICAL);
        entry_set(record, entry->key, json);
        reed_free(json);
    }
}

static void follow_in(Following *following, ReedDocument *user) {
    uint64_t hash = user->hash;
    for (Node *record = user->first_record; record; record = record->next_record) {
        if (record->base && leads_to_prefab(following, record->prefab)) {
            follow_instance(following, record, record->prefab, NO_NAME);
        }
    }

    for (Node *record = user->first_record; record && following->roots.count > 0;
         record = record->next_record) {
        REED_ARRAY_EACH(entry, &record->entries) {
            if (is_own_key(entry->key, "parent")) {
                follow_parent(following, record, entry);
            }
        }
    }
    references_retarget(user, &following->own);

    user->follows_prefab |= user->hash != hash;
    reed_map_free(&following->own.ids);
    reed_map_free(&following->roots);
}

static bool mentions_an_id(const Following *following, ReedString bytes) {
    ReedText storage = {0};
    const char *text = reed_unicode_decode(bytes, &storage).text;

    // An entity that has no id of its own may be known by its place.
    bool does = strstr(text, "\"overrides\"") && strstr(text, "\"#");
    REED_ARRAY_EACH(id, &following->ids) {
        does = does || strstr(text, reed_name_text(*id));
    }
    reed_text_free(&storage);
    return does;
}

static void follow_in_file(void *user, const char *path) {
    Following *following = user;
    ReedEditor *editor = following->prefab->editor;
    ReedBytes bytes = {0};
    bool is_candidate =
        (reed_path_has_suffix(path, ".scene.json") || reed_path_has_suffix(path, ".prefab.json")) &&
        !reed_editor_find_document(editor, reed_name(path)) && editor_owns(editor, path, NULL) &&
        editor_read_file(editor, reed_name(path), &bytes, NULL) &&
        mentions_an_id(following, reed_bytes_string(bytes));
    reed_free(bytes.data);

    ReedDocument *document =
        is_candidate ? editor_open_path(editor, reed_name(path), OPEN_QUIETLY, NULL) : NULL;
    if (document) {
        follow_in(following, document);
    }
    if (document && !document->has_history) {
        document_release(document);
    }
}

void rename_everywhere(ReedDocument *document, Renaming *renaming) {
    references_retarget(document, renaming);
    if (document->info.kind != REED_DOCUMENT_PREFAB || !document->is_open) {
        return;
    }

    Following following = {document, renaming};
    for (uint32_t i = 0; i < renaming->ids.capacity; i++) {
        ReedMapSlot slot = renaming->ids.slots[i];
        if (slot.value != 0 && slot.value - 1 != slot.key) {
            REED_ARRAY_PUSH(&following.ids, (ReedName){(uint32_t)slot.key});
        }
    }

    ReedEditor *editor = document->editor;
    for (uint32_t i = 0; following.ids.count > 0 && i < editor->documents.count; i++) {
        ReedDocument *user = editor->documents.items[i];
        if (user != document && holds_entities(user) && !user->info.is_read_only) {
            follow_in(&following, user);
        }
    }
    if (following.ids.count > 0) {
        reed_project_walk(editor->project, ".", follow_in_file, &following);
    }

    REED_ARRAY_FREE(&following.ids);
    reed_map_free(&following.uses);
}
