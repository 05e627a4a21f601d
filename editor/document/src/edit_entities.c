// Deleting and arranging entities.
#include "state.h"

bool begin_on_entities(ReedDocument *document, const char *name, const ReedName *ids,
                       uint32_t count, ReedError *error) {
    REED_ASSERT(holds_entities(document));
    for (uint32_t i = 0; i < count; i++) {
        if (!edit_find(document, ids[i], error)) {
            return false;
        }
    }
    return edit_begin(document, name, error);
}

bool find_parent(const ReedDocument *document, ReedName id, Node **parent, ReedError *error) {
    *parent = id.id != 0 ? edit_find(document, id, error) : document->root;
    return *parent || id.id == 0;
}

const Node *place_for_child(const ReedDocument *document, const Node *parent) {
    const Node *latest = parent ? parent->record : document->last_record;
    for (; parent; parent = parent->last_child) {
        latest = parent->record->order > latest->order ? parent->record : latest;
    }
    return latest;
}

/// An instance takes with it those of its entities that a file has put under another parent.
static void list_doomed(const ReedDocument *document, const ReedName *ids, uint32_t count,
                        Nodes *doomed, Renaming *clearing) {
    Nodes waiting = {0};
    for (uint32_t i = 0; i < count; i++) {
        REED_ARRAY_PUSH(&waiting, node_find(document, ids[i]));
    }

    while (waiting.count > 0) {
        Node *node = waiting.items[--waiting.count];
        bool is_listed = reed_map_get(&clearing->ids, id_of(node).id);
        renaming_add(clearing, id_of(node), NO_NAME);
        if (is_listed || !node->exists) {
            continue;
        }
        REED_ARRAY_PUSH(doomed, node);
        REED_ARRAY_APPEND(&waiting, node->inner.items, node->inner.count);
        for (const ReedDocumentEntity *child = node->shown.first_child; child;
             child = child->next_sibling) {
            REED_ARRAY_PUSH(&waiting, as_node(child));
        }
    }
    REED_ARRAY_FREE(&waiting);
}

static void remove_from_instance(Node *node, const Renaming *clearing) {
    EntityLinks inherited;
    node_read_inherited(node, REED_TYPE(EntityLinks), &inherited);
    entries_remove(node->record, node->target, NULL);
    if (!reed_map_get(&clearing->ids, reed_reference_id(inherited.parent).id)) {
        entry_set(node->record, (Key){node->target}, REMOVED);
    }
}

bool reed_edit_delete(ReedDocument *document, const ReedName *ids, uint32_t count,
                      ReedError *error) {
    if (!begin_on_entities(document, "Delete", ids, count, error)) {
        return false;
    }

    Nodes doomed = {0};
    Renaming clearing = {0};
    list_doomed(document, ids, count, &doomed, &clearing);
    bool is_allowed = !reed_map_get(&clearing.ids, id_of(document->root).id) ||
                      reed_error_set(error, NULL, "a prefab's root cannot be deleted");

    for (uint32_t i = 0; is_allowed && i < doomed.count; i++) {
        Node *node = doomed.items[i];
        if (!is_inner(node)) {
            record_destroy(node);
        } else if (!reed_map_get(&clearing.ids, id_of(node->record).id)) {
            remove_from_instance(node, &clearing);
        }
    }
    if (is_allowed) {
        document_settle(document);
        rename_everywhere(document, &clearing);
    }

    REED_ARRAY_FREE(&doomed);
    reed_map_free(&clearing.ids);
    return edit_end(document, is_allowed);
}

static bool check_new_parent(const Node *node, const Node *parent, ReedError *error) {
    if (node == node->document->root) {
        return reed_error_set(error, NULL, "a prefab's root cannot be moved under another entity");
    }
    if (parent && node_is_within(parent, node)) {
        return reed_error_set(error, NULL, "\"%s\" cannot be put under itself or its descendant",
                              node_label(node));
    }
    return !is_inner(node) || (parent && parent->record == node->record) ||
           reed_error_set(error, NULL,
                          "\"%s\" cannot leave its prefab instance; unpack \"%s\" first",
                          node_label(node), node_label(node->record));
}

/// `previous` is the record that it is to follow, and becomes the one that the next is to.
static bool move_under(Node *node, const Node *parent, const Node **previous, ReedError *error) {
    ReedDocument *document = node->document;
    if (!check_new_parent(node, parent, error)) {
        return false;
    }
    if (!is_inner(node)) {
        record_place(node, *previous);
        *previous = node;
    }
    if (as_node(node->shown.parent) == parent) {
        return true;
    }

    ReedAffine place = reed_document_world_transform(document, id_of(node));
    node_put_parent(node, id_of(parent));
    document_settle(document);
    return reed_edit_set_world_transform(document, id_of(node), &place, error);
}

static bool move_all_under(ReedDocument *document, const ReedNameArray *roots, const Node *parent,
                           ReedName before_id, ReedError *error) {
    const Node *before = before_id.id != 0 ? edit_find(document, before_id, error) : NULL;
    if (before_id.id != 0 && (!before || as_node(before->shown.parent) != parent)) {
        return before && reed_error_set(error, NULL, "\"%s\" is not a child of the new parent",
                                        node_label(before));
    }

    // An instance's own entities always come first.
    while (before && is_inner(before)) {
        before = as_node(before->shown.next_sibling);
    }

    const Node *previous = before ? before->previous_record : place_for_child(document, parent);
    bool is_moved = true;
    for (uint32_t i = 0; is_moved && i < roots->count; i++) {
        is_moved = move_under(node_find(document, roots->items[i]), parent, &previous, error);
    }
    return is_moved;
}

bool reed_edit_reparent(ReedDocument *document, const ReedName *ids, uint32_t count,
                        ReedName parent, ReedName before, ReedError *error) {
    if (!begin_on_entities(document, "Re-parent", ids, count, error)) {
        return false;
    }

    Node *new_parent;
    ReedNameArray roots = {0};
    reed_document_roots(document, ids, count, &roots);
    bool is_moved = find_parent(document, parent, &new_parent, error) &&
                    move_all_under(document, &roots, new_parent, before, error);
    REED_ARRAY_FREE(&roots);
    return edit_end(document, is_moved);
}

ReedName edit_group(ReedDocument *document, const ReedName *ids, uint32_t count, ReedString name,
                    ReedError *error) {
    if (!begin_on_entities(document, "Group", ids, count, error)) {
        return NO_NAME;
    }

    ReedNameArray roots = {0};
    ReedVec3 center = {0};
    reed_document_roots(document, ids, count, &roots);
    REED_ARRAY_EACH(root, &roots) {
        ReedVec3 position = reed_document_world_transform(document, *root).origin;
        center = reed_vec3_add_scaled(center, position, 1.0f / (float)roots.count);
    }

    ReedName first = roots.count > 0 ? roots.items[0] : NO_NAME;
    ReedName parent =
        first.id != 0 ? id_of(as_node(node_find(document, first)->shown.parent)) : NO_NAME;
    ReedJsonWriter entity = begin_entity(name);
    ReedName group = edit_create_at(document, &entity, parent, center, error);

    bool is_grouped = group.id != 0 &&
                      reed_edit_reparent(document, &group, 1, parent, first, error) &&
                      reed_edit_reparent(document, roots.items, roots.count, group, NO_NAME, error);
    REED_ARRAY_FREE(&roots);
    return edit_end(document, is_grouped) ? group : NO_NAME;
}
