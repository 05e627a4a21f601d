// Copies entities within a document or between two. Duplicating, the clipboard, and making,
// unpacking and applying to prefabs are all this.
#include "state.h"

void graft_free(Graft *graft) {
    reed_map_free(&graft->renaming.ids);
    REED_ARRAY_FREE(&graft->records);
}

ReedNameArray list_top_level(const ReedDocument *document) {
    ReedNameArray ids = {0};
    for (const ReedDocumentEntity *entity = reed_document_first(document); entity;
         entity = entity->next_sibling) {
        REED_ARRAY_PUSH(&ids, entity->id);
    }
    return ids;
}

void node_copy_key(Node *node, const Node *model, Key key, Renaming *renaming) {
    node_add_component(node, key.component);
    char *json = key.field.id != 0 ? node_format(model, key, STYLE_CANONICAL) : NULL;
    if (json) {
        char *renamed = references_rename(model->document, key, json, renaming);
        node_put_json(node, key, renamed);
        reed_free(renamed);
        reed_free(json);
    }
}

void node_copy_values(Node *node, const Node *model, Renaming *renaming) {
    Keys keys = {0};
    node_list_keys(node, &keys);
    node_list_keys(model, &keys);
    REED_ARRAY_EACH(key, &keys) {
        if (!node_has(model, key->component)) {
            node_remove_component(node, key->component);
        } else if (!is_own_key(*key, "parent") && !is_own_key(*key, "prefab")) {
            node_copy_key(node, model, *key, renaming);
        }
    }
    REED_ARRAY_FREE(&keys);
}

typedef struct Copy {
    const Node *source;
    const Node *head; ///< The source whose copy is the record of this one's.
    ReedName target;
    Node *node;
} Copy;

typedef struct Copier {
    Graft *graft;
    REED_ARRAY(Copy) copies;
    ReedMap sources, results; ///< Sets of ids.
} Copier;

/// Whether its record is copied entry for entry, with all that it overrides.
static bool is_copied_as_written(const Copier *copier, const Node *node) {
    return node->record != copier->graft->unpacked &&
           reed_map_get(&copier->sources, id_of(node->record).id);
}

/// An entity that leaves its instance becomes a record, or part of the inner instance that it is
/// in.
static Copy plan_copy(const Copier *copier, const Node *node) {
    if (is_copied_as_written(copier, node)) {
        return (Copy){node, node->record, node->target};
    }

    const Node *inner_root = node->base ? node->base->record : NULL;
    ReedName id = inner_root == node->record->base
                      ? id_of(node->record)
                      : join_ids(id_of(node->record), id_of(inner_root));
    const Node *head =
        inner_root && reed_map_get(&copier->sources, id.id) ? node_find(node->document, id) : NULL;
    return head && node_is_within(node, head) ? (Copy){node, head, node->base->target}
                                              : (Copy){node, node};
}

/// A prefab may refer to an entity that its instance has removed. A copy must not.
static void clear_removed(Copier *copier) {
    ReedMap seen = {0};
    REED_ARRAY_EACH(copy, &copier->copies) {
        const Node *record = copy->source->record;
        bool is_new = record->inner.count > 0 && !reed_map_set(&seen, id_of(record).id, true);
        for (uint32_t i = 0; is_new && i < record->inner.count; i++) {
            if (!record->inner.items[i]->exists) {
                renaming_add(&copier->graft->renaming, id_of(record->inner.items[i]), NO_NAME);
            }
        }
    }
    reed_map_free(&seen);
}

static void create_records(Copier *copier) {
    Graft *graft = copier->graft;
    REED_ARRAY_EACH(copy, &copier->copies) {
        if (copy->head != copy->source) {
            continue;
        }

        ReedName id = id_of(copy->source);
        bool keeps_id =
            graft->keeps_ids && !is_inner(copy->source) && !node_find(graft->destination, id);
        copy->node = record_create(graft->destination, keeps_id ? id : fresh_id(graft->destination),
                                   graft->previous);
        graft->previous = copy->node;
        renaming_add(&graft->renaming, id, id_of(copy->node));
        REED_ARRAY_PUSH(&graft->records, copy->node);
    }

    REED_ARRAY_EACH(copy, &copier->copies) {
        ReedName id = join_ids(renaming_apply(&graft->renaming, id_of(copy->head)), copy->target);
        renaming_add(&graft->renaming, id_of(copy->source), id);
        reed_map_set(&copier->results, id.id, true);
    }
}

static void fill_record(Copier *copier, const Copy *copy) {
    const Node *source = copy->source;
    if (is_copied_as_written(copier, source)) {
        REED_ARRAY_EACH(entry, &source->entries) {
            char *json = references_rename(source->document, entry->key, entry->value,
                                           &copier->graft->renaming);
            bool is_cleared = strcmp(json, REMOVED) == 0 && strcmp(entry->value, REMOVED) != 0;
            if (!is_cleared || (source->prefab && !is_own_key(entry->key, "parent"))) {
                entry_set(copy->node, entry->key, json);
            }
            reed_free(json);
        }
    } else if (source->base && source->base->shown.prefab.id != 0 && !is_inner(source->base)) {
        Key key = {.field = reed_name("prefab")};
        entry_set(copy->node, key, entry_get(source->base, key));
    }
}

static void finish_copy(Copier *copier, const Copy *copy) {
    Graft *graft = copier->graft;
    bool is_as_written = is_copied_as_written(copier, copy->source);
    if (!is_as_written) {
        node_copy_values(copy->node, copy->source, &graft->renaming);
    }

    ReedName parent = node_parent_id(copy->source);
    if (!is_as_written || !is_inner(copy->node)) {
        node_put_parent(copy->node, reed_map_get(&copier->sources, parent.id)
                                        ? renaming_apply(&graft->renaming, parent)
                                    : graft->keeps_parents ? parent
                                                           : graft->parent);
    }

    for (uint32_t i = 0; !is_as_written && i < copy->node->inner.count; i++) {
        const Node *inner = copy->node->inner.items[i];
        if (inner->exists && !reed_map_get(&copier->results, id_of(inner).id)) {
            entry_set(copy->node, (Key){inner->target}, REMOVED);
        }
    }
}

/// A tag names one entity, and the one that had it first keeps it.
static void drop_taken_tag(const Graft *graft, Node *node) {
    if (node->exists && node->tag.id != 0 &&
        (graft->drops_tags || node_tagged(node->document, node->tag) != node)) {
        node_put_json(node, (Key){.field = reed_name("tag")}, "\"\"");
    }
}

static void finish_copies(Copier *copier) {
    Graft *graft = copier->graft;
    document_settle(graft->destination);
    REED_ARRAY_EACH(copy, &copier->copies) {
        copy->node =
            node_find(graft->destination, renaming_apply(&graft->renaming, id_of(copy->source)));
        if (copy->node) {
            finish_copy(copier, copy);
        }
    }

    document_settle(graft->destination);
    REED_ARRAY_EACH(copy, &copier->copies) {
        if (copy->node) {
            drop_taken_tag(graft, copy->node);
        }
    }
    document_settle(graft->destination);
}

void graft_entities(Graft *graft, const ReedDocument *source, const ReedNameArray *roots) {
    Copier copier = {graft};
    Nodes nodes = {0};
    REED_ARRAY_EACH(root, roots) {
        list_subtree(node_find(source, *root), &nodes);
    }
    REED_ARRAY_EACH(node, &nodes) {
        reed_map_set(&copier.sources, (*node)->shown.id.id, true);
    }
    REED_ARRAY_EACH(node, &nodes) {
        Copy copy = plan_copy(&copier, *node);
        REED_ARRAY_PUSH(&copier.copies, copy);
    }

    clear_removed(&copier);
    create_records(&copier);
    REED_ARRAY_EACH(copy, &copier.copies) {
        if (copy->node) {
            fill_record(&copier, copy);
        }
    }
    finish_copies(&copier);

    REED_ARRAY_FREE(&nodes);
    REED_ARRAY_FREE(&copier.copies);
    reed_map_free(&copier.sources);
    reed_map_free(&copier.results);
}

bool graft_check(const Graft *graft, ReedError *error) {
    const ReedDocument *document = graft->destination;
    REED_ARRAY_EACH(record, &graft->records) {
        if (document->info.kind == REED_DOCUMENT_PREFAB &&
            prefab_uses((*record)->prefab, document->info.path)) {
            return reed_error_set(error, path_of(document), "a prefab cannot contain itself");
        }
    }
    return check_entity_limit(document, document_slot_count(document), error);
}
