// Derives the hierarchy from the records, at the cost of what has changed.
#include "state.h"

#include <stdlib.h>

void node_touch(Node *node) {
    ReedDocument *document = node->document;
    node->shown.revision = document->info.revision = next_revision(document->editor);
    preview_note(node);
}

void node_pend(Node *node) {
    node_touch(node);
    if (!node->is_pending) {
        node->is_pending = true;
        REED_ARRAY_PUSH(&node->document->pending, node);
    }
}

void record_unexpand(Node *record) {
    if (!record->is_unexpanded) {
        record->is_unexpanded = true;
        REED_ARRAY_PUSH(&record->document->unexpanded, record);
    }
}

static void set_existence(Node *node, bool exists) {
    node->document->info.entity_count += (uint32_t)exists - node->exists;
    node->exists = exists;
    node_pend(node);
}

static void collapse(Node *record) {
    REED_ARRAY_EACH(node, &record->inner) {
        if ((*node)->record == record) {
            set_existence(*node, false);
            (*node)->base = NULL;
        }
    }

    record->document->inner_count -= record->inner.count;
    record->inner.count = 0;
    record->prefab = NULL;
    record->shown.prefab = NO_NAME;
    record->shown.lacks_prefab = false;
    record->base = is_inner(record) ? record->base : NULL;
    node_pend(record);
}

static void add_inner(Node *record, const Node *base) {
    Node *node = node_for(record->document, join_ids(id_of(record), id_of(base)));
    REED_ARRAY_PUSH(&record->inner, node);

    // An id may itself hold a slash, and an entity that the file gives comes first.
    if (!node->exists) {
        node->record = record;
        node->target = id_of(base);
        node->slot = record->inner.count;
        node->base = base;
        node->shown.instance = id_of(record);
        node->shown.prefab = base->shown.prefab;
        node->shown.lacks_prefab = base->shown.lacks_prefab;
        set_existence(node, base->exists && !entry_get(record, (Key){node->target}));
    }
}

/// An entity that is removed takes its descendants along.
static void spread_removals(Node *record) {
    bool has_spread = false;
    REED_ARRAY_EACH(node, &record->inner) {
        has_spread |= !(*node)->exists;
    }

    while (has_spread) {
        has_spread = false;
        REED_ARRAY_EACH(node, &record->inner) {
            const Node *parent =
                (*node)->exists && (*node)->record == record
                    ? reed_map_get_pointer(&record->document->nodes, node_parent_id(*node).id)
                    : NULL;
            if (parent && parent->record == record && !parent->exists) {
                set_existence(*node, false);
                has_spread = true;
            }
        }
    }
}

static void expand(Node *record) {
    EntityLinks links;
    node_read(record, REED_TYPE(EntityLinks), &links);
    if (links.prefab.id == 0) {
        return;
    }

    record->shown.prefab = links.prefab;
    record->prefab = prefab_get(record->document->editor, links.prefab);
    const ReedDocument *prefab = record->prefab->document;
    record->shown.lacks_prefab = !prefab;
    record->base = prefab ? prefab->root : NULL;

    for (const Node *base = record->base; base; base = base->next_record) {
        if (base != record->base) {
            add_inner(record, base);
        }
        REED_ARRAY_EACH(inner, &base->inner) {
            add_inner(record, *inner);
        }
    }
    record->document->inner_count += record->inner.count;
    spread_removals(record);
}

static bool precedes(const Node *a, const Node *b) {
    return a->record != b->record ? a->record->order < b->record->order : a->slot < b->slot;
}

int compare_node_orders(const void *a, const void *b) {
    const Node *first = *(const Node *const *)a;
    const Node *second = *(const Node *const *)b;
    return precedes(second, first) - precedes(first, second);
}

static void set_next(Node *container, Node *previous, const Node *next) {
    *(previous ? &previous->shown.next_sibling : &container->shown.first_child) =
        next ? &next->shown : NULL;
}

static void detach(Node *node) {
    Node *container = node->container;
    Node *previous = node->previous_sibling;
    Node *next = as_node(node->shown.next_sibling);
    set_next(container, previous, next);
    *(next ? &next->previous_sibling : &container->last_child) = previous;

    container->cursor = previous ? previous : next;
    node->container = node->previous_sibling = NULL;
    node->shown.parent = node->shown.next_sibling = NULL;
}

/// The child that the node belongs after; null for the first place.
static Node *find_place(const Node *container, const Node *node) {
    if (!container->last_child || precedes(container->last_child, node)) {
        return container->last_child;
    }

    Node *previous = container->cursor;
    while (previous && !precedes(previous, node)) {
        previous = previous->previous_sibling;
    }
    while (previous && precedes(as_node(previous->shown.next_sibling), node)) {
        previous = as_node(previous->shown.next_sibling);
    }
    return previous;
}

static void attach(Node *node, Node *parent) {
    Node *container = parent ? parent : &node->document->top;
    Node *previous = find_place(container, node);
    Node *next = as_node(previous ? previous->shown.next_sibling : container->shown.first_child);

    node->container = container;
    node->previous_sibling = previous;
    node->shown.parent = parent ? &parent->shown : NULL;
    set_next(container, node, next);
    set_next(container, previous, node);
    *(next ? &next->previous_sibling : &container->last_child) = node;
    container->cursor = node;
}

bool node_is_within(const Node *node, const Node *ancestor) {
    // Without this, linking a chain from the top down would take quadratic time.
    if (!ancestor->shown.first_child) {
        return node == ancestor;
    }

    while (node && node != ancestor) {
        node = as_node(node->shown.parent);
    }
    return node != NULL;
}

/// A node whose parent is missing or makes a cycle stands at the top until that changes.
static void link_node(Node *node) {
    ReedDocument *document = node->document;
    ReedName id = node_parent_id(node);
    Node *parent = node_find(document, id);
    if (id.id != 0 && (!parent || node_is_within(parent, node))) {
        REED_ARRAY_PUSH(&document->orphans, node);
        parent = node == document->root ? NULL : document->root;
    }
    attach(node, parent);
}

Node *node_tagged(const ReedDocument *document, ReedName tag) {
    Node *node = reed_map_get_pointer(&document->tags, tag.id);
    return node && node->exists && same_name(node->tag, tag) ? node : NULL;
}

static void release(Node *node) {
    if (node->container) {
        detach(node);
    }
    if (node->exists) {
        ReedEntityProperties properties;
        node_read(node, REED_TYPE(ReedEntityProperties), &properties);
        node->shown.name = properties.name;
        node->shown.is_active = properties.active;
        node->tag = properties.tag;
        return;
    }

    node->document->has_lost_entities = true;
    for (const ReedDocumentEntity *child = node->shown.first_child; child;
         child = child->next_sibling) {
        node_pend(as_node(child));
    }
}

static void link_pending(ReedDocument *document) {
    Nodes *pending = &document->pending;
    REED_ARRAY_EACH(orphan, &document->orphans) {
        node_pend(*orphan);
    }
    document->orphans.count = 0;

    // Releasing a node may add its children to the list.
    for (uint32_t i = 0; i < pending->count; i++) {
        release(pending->items[i]);
    }

    qsort((void *)pending->items, pending->count, sizeof(Node *), compare_node_orders);
    REED_ARRAY_EACH(node, pending) {
        (*node)->is_pending = false;
        if ((*node)->exists) {
            link_node(*node);
        }
        if ((*node)->exists && (*node)->tag.id != 0 && !node_tagged(document, (*node)->tag)) {
            reed_map_set_pointer(&document->tags, (*node)->tag.id, *node);
        }
    }

    pending->count = 0;
    document->info.tree_revision = next_revision(document->editor);
}

void document_settle(ReedDocument *document) {
    if (document->info.kind == REED_DOCUMENT_PREFAB && document->root != document->first_record) {
        document->root = document->first_record;
        REED_ARRAY_EACH(node, &document->all) {
            node_pend(*node);
        }
    }

    REED_ARRAY_EACH(record, &document->unexpanded) {
        collapse(*record);
    }
    REED_ARRAY_EACH(record, &document->unexpanded) {
        (*record)->is_unexpanded = false;
        if ((*record)->exists && !is_inner(*record)) {
            expand(*record);
        }
    }
    document->unexpanded.count = 0;

    if (document->pending.count > 0) {
        link_pending(document);
    }
}

void list_subtree(const Node *root, Nodes *nodes) {
    for (const ReedDocumentEntity *entity = &root->shown; entity;
         entity = reed_document_next(entity, &root->shown)) {
        REED_ARRAY_PUSH(nodes, as_node(entity));
    }
}
