// Lists and reverts the ways in which an instance differs from its prefab.
#include "state.h"

#include <stdlib.h>

/// Whether a key of an instance's root says where the instance is, rather than what it is like.
static bool places_instance(Key key) {
    const char *field = reed_name_text(key.field);
    if (key.component.id == 0) {
        return is_own_key(key, "name") || is_own_key(key, "parent") || is_own_key(key, "prefab");
    }
    return strcmp(reed_name_text(key.component), REED_TYPE(ReedTransform)->name) == 0 &&
           (strcmp(field, "position") == 0 || strcmp(field, "rotation") == 0);
}

static void list_entry(const Node *record, const Entry *entry, ReedOverrides *overrides) {
    Key key = entry->key;
    ReedName id = join_ids(id_of(record), key.target);
    const Node *node = reed_map_get_pointer(&record->document->nodes, id.id);
    ReedOverride override = {REED_OVERRIDE_FIELD, id, key.component, key.field};
    bool is_listed;

    if (!node || !node->base) {
        override = (ReedOverride){REED_OVERRIDE_UNUSED, id};
        is_listed = entry == record->entries.items || !same_name(entry[-1].key.target, key.target);
    } else if (key.component.id == 0 && key.field.id == 0) {
        override.kind = REED_OVERRIDE_REMOVED_ENTITY;
        is_listed = true;
    } else if (key.field.id == 0) {
        bool is_inherited = node_inherits(node, key.component);
        override.kind =
            is_inherited ? REED_OVERRIDE_REMOVED_COMPONENT : REED_OVERRIDE_ADDED_COMPONENT;
        is_listed = node->exists && is_inherited != node_has(node, key.component);
    } else {
        is_listed = node->exists && node_inherits(node, key.component) &&
                    !(node == record && places_instance(key));
    }

    if (is_listed) {
        override.component = key.component.id == 0 && override.field.id != 0
                                 ? reed_name(REED_TYPE(ReedEntityProperties)->name)
                                 : override.component;
        REED_ARRAY_PUSH(overrides, override);
    }
}

static void list_added_children(const Node *node, ReedOverrides *overrides) {
    for (const ReedDocumentEntity *child = node->shown.first_child; child;
         child = child->next_sibling) {
        if (!is_inner(as_node(child))) {
            REED_ARRAY_PUSH(overrides, (ReedOverride){REED_OVERRIDE_ADDED_ENTITY, child->id});
        }
    }
}

static int compare_overrides(const void *left, const void *right) {
    const ReedOverride *a = left;
    const ReedOverride *b = right;
    int order = strcmp(reed_name_text(a->id), reed_name_text(b->id));
    order = order ? order : strcmp(reed_name_text(a->component), reed_name_text(b->component));
    return order ? order : strcmp(reed_name_text(a->field), reed_name_text(b->field));
}

void reed_document_overrides(const ReedDocument *document, ReedName id, ReedOverrides *overrides) {
    const Node *node = node_find(document, id);
    const Node *record = node ? node->record : NULL;
    overrides->count = 0;
    if (!record || !record->base) {
        return;
    }

    REED_ARRAY_EACH(entry, &record->entries) {
        list_entry(record, entry, overrides);
    }
    if (overrides->count > 1) {
        qsort(overrides->items, overrides->count, sizeof(ReedOverride), compare_overrides);
    }

    // In a prefab that is a variant of another, all its own entities are under the root.
    list_added_children(record, overrides);
    REED_ARRAY_EACH(inner, &record->inner) {
        list_added_children(*inner, overrides);
    }
}

/// Finds the instance from the id alone, since the entity may not exist.
static Node *split_id(const ReedDocument *document, ReedName id, ReedName *target) {
    ReedString text = reed_name_string(id);
    Node *record = record_find(document, id);
    *target = NO_NAME;
    for (size_t length = text.length; !record && length-- > 0;) {
        if (text.text[length] == '/') {
            record = record_find(document, reed_name_find((ReedString){text.text, length}));
            *target = reed_name(text.text + length + 1);
        }
    }
    return record;
}

Node *override_instance(const ReedDocument *document, const ReedOverride *override) {
    ReedName target;
    Node *record = split_id(document, override->id, &target);
    if (record && override->kind == REED_OVERRIDE_ADDED_ENTITY) {
        record = record->shown.parent ? as_node(record->shown.parent)->record : NULL;
    }
    return record && record->base ? record : NULL;
}

Key override_key(const ReedOverride *override) {
    bool is_own =
        strcmp(reed_name_text(override->component), REED_TYPE(ReedEntityProperties)->name) == 0;
    return (Key){NO_NAME, is_own ? NO_NAME : override->component, override->field};
}

/// What was reverted may have been all that kept a tag or a parent from clashing with another's.
static bool check_instance(const Node *record, ReedError *error) {
    const ReedDocument *document = record->document;
    bool is_sound = check_tag(document, record, record->tag, error);
    REED_ARRAY_EACH(node, &record->inner) {
        is_sound =
            is_sound && (!(*node)->exists || check_tag(document, *node, (*node)->tag, error));
    }
    REED_ARRAY_EACH(orphan, &document->orphans) {
        const Node *parent = reed_map_get_pointer(&document->nodes, node_parent_id(*orphan).id);
        if (is_sound && parent && parent->record == record && parent->base) {
            is_sound = reed_error_set(error, NULL,
                                      "\"%s\" would be under a removed entity, or under itself",
                                      node_label(*orphan));
        }
    }
    return is_sound;
}

static bool revert(ReedDocument *document, const ReedOverride *override, ReedError *error) {
    ReedName target;
    Key key = override_key(override);
    Node *record = split_id(document, override->id, &target);
    Node *node = node_find(document, override->id);
    if (override->kind == REED_OVERRIDE_ADDED_ENTITY) {
        return !node || reed_edit_delete(document, &override->id, 1, error);
    }

    if (key.component.id == 0 && key.field.id == 0 && target.id != 0 && record) {
        entries_remove(record, target, NULL);
    } else if (node && override->kind == REED_OVERRIDE_ADDED_COMPONENT) {
        node_remove_component(node, key.component);
    } else if (node && key.field.id == 0) {
        entries_remove(node->record, node->target, &key.component);
    } else if (node) {
        node_reset(node, key);
    }
    document_settle(document);
    return true;
}

bool reed_edit_revert(ReedDocument *document, const ReedOverride *overrides, uint32_t count,
                      ReedError *error) {
    if (!edit_begin(document, "Revert to Prefab", error)) {
        return false;
    }

    // Entities come back first, since those that were moved out of them are about to return.
    bool is_reverted = true;
    for (uint32_t i = 0; is_reverted && i < 2 * count; i++) {
        const ReedOverride *override = &overrides[i % count];
        is_reverted = (override->kind == REED_OVERRIDE_REMOVED_ENTITY) != (i < count) ||
                      revert(document, override, error);
    }

    const Node *checked = NULL;
    for (uint32_t i = 0; is_reverted && i < count; i++) {
        const Node *instance = override_instance(document, &overrides[i]);
        is_reverted = !instance || instance == checked || check_instance(instance, error);
        checked = instance;
    }
    return edit_end(document, is_reverted);
}
