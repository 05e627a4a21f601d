// What panels and scripts ask of a document.
#include "state.h"

#include <reed/transform.h>

#include <stdlib.h>

ReedDocumentInfo reed_document_info(const ReedDocument *document) {
    ReedDocumentInfo info = document->info;
    info.is_modified = document_is_modified(document);
    info.has_conflict = info.is_modified && document->is_outdated;
    return info;
}

const ReedDocumentEntity *reed_document_entity(const ReedDocument *document, ReedName id) {
    const Node *node = node_find(document, id);
    return node ? &node->shown : NULL;
}

const ReedDocumentEntity *reed_document_first(const ReedDocument *document) {
    return document->top.shown.first_child;
}

const ReedDocumentEntity *reed_document_next(const ReedDocumentEntity *entity,
                                             const ReedDocumentEntity *root) {
    if (entity->first_child) {
        return entity->first_child;
    }
    while (entity != root && !entity->next_sibling) {
        entity = entity->parent;
    }
    return entity == root ? NULL : entity->next_sibling;
}

ReedName reed_document_find(const ReedDocument *document, const char *id_or_name) {
    ReedName word = reed_name_find(reed_string(id_or_name));
    if (word.id == 0 || node_find(document, word)) {
        return word;
    }

    const ReedDocumentEntity *entity = reed_document_first(document);
    while (entity && !same_name(entity->name, word)) {
        entity = reed_document_next(entity, NULL);
    }
    return entity ? entity->id : NO_NAME;
}

bool reed_document_is_hidden(const ReedDocument *document, ReedName id) {
    const ReedDocumentEntity *entity = reed_document_entity(document, id);
    while (entity && !entity->is_hidden) {
        entity = entity->parent;
    }
    return entity != NULL;
}

bool reed_document_is_locked(const ReedDocument *document, ReedName id) {
    const ReedDocumentEntity *entity = reed_document_entity(document, id);
    while (entity && !entity->is_locked) {
        entity = entity->parent;
    }
    return entity != NULL;
}

typedef enum Cover {
    COVER_UNKNOWN,
    COVER_NONE,
    COVER_LISTED, ///< It is among the ids, or is below one that is.
} Cover;

/// Notes the answer all the way up, so that no path is climbed twice.
static bool is_covered(ReedMap *covers, const ReedDocumentEntity *entity) {
    const ReedDocumentEntity *top = entity;
    while (top && reed_map_get(covers, top->id.id) == COVER_UNKNOWN) {
        top = top->parent;
    }

    Cover cover = top ? (Cover)reed_map_get(covers, top->id.id) : COVER_NONE;
    for (; entity != top; entity = entity->parent) {
        reed_map_set(covers, entity->id.id, cover);
    }
    return cover == COVER_LISTED;
}

void reed_document_roots(const ReedDocument *document, const ReedName *ids, uint32_t count,
                         ReedNameArray *roots) {
    ReedMap covers = {0};
    Nodes nodes = {0};
    for (uint32_t i = 0; i < count; i++) {
        Node *node = node_find(document, ids[i]);
        if (node && !reed_map_set(&covers, ids[i].id, COVER_LISTED)) {
            REED_ARRAY_PUSH(&nodes, node);
        }
    }
    if (nodes.count > 1) {
        qsort((void *)nodes.items, nodes.count, sizeof(Node *), compare_node_orders);
    }

    roots->count = 0;
    REED_ARRAY_EACH(node, &nodes) {
        if (!is_covered(&covers, (*node)->shown.parent)) {
            REED_ARRAY_PUSH(roots, id_of(*node));
        }
    }
    REED_ARRAY_FREE(&nodes);
    reed_map_free(&covers);
}

bool reed_document_read(const ReedDocument *document, ReedName id, const ReedType *type,
                        void *value) {
    const Node *node = node_find(document, id);
    bool has_it = node && node_has(node, component_of(document, type));
    if (has_it) {
        node_read(node, type, value);
    } else if (type->size > 0) {
        reed_type_initialize(type, value);
    }
    return has_it;
}

ReedAffine reed_document_world_transform(const ReedDocument *document, ReedName id) {
    ReedAffine matrix = REED_AFFINE_IDENTITY;
    for (const Node *node = node_find(document, id); node; node = as_node(node->shown.parent)) {
        ReedTransform own;
        node_read(node, REED_TYPE(ReedTransform), &own);
        ReedAffine local = reed_affine_compose(own.position, own.rotation, own.scale);
        matrix = reed_affine_multiply(&local, &matrix);
    }
    return matrix;
}

static int compare_components(const void *left, const void *right) {
    const ReedDocumentComponent *a = left;
    const ReedDocumentComponent *b = right;
    int rank = (b->type == REED_TYPE(ReedTransform)) - (a->type == REED_TYPE(ReedTransform));
    return rank != 0 ? rank : strcmp(reed_name_text(a->name), reed_name_text(b->name));
}

static void add_component(const Node *node, ReedName name, ReedDocumentComponents *components) {
    REED_ARRAY_EACH(earlier, components) {
        if (same_name(earlier->name, name)) {
            return;
        }
    }

    ReedDocumentComponent component = {
        name, document_find_type(node->document, reed_name_string(name)),
        !node_is_disabled(node, name), node->base && node_has(node->base, name)};
    REED_ARRAY_PUSH(components, component);
}

void reed_document_components(const ReedDocument *document, ReedName id,
                              ReedDocumentComponents *components) {
    const Node *node = node_find(document, id);
    components->count = 0;
    if (!node) {
        return;
    }

    ReedTypeList types = reed_host_types(document->editor->host);
    for (uint32_t i = 0; document->is_project && i < types.count; i++) {
        if (types.items[i]->role == REED_ROLE_SETTINGS) {
            add_component(node, reed_name(types.items[i]->name), components);
        }
    }
    if (holds_entities(document)) {
        add_component(node, reed_name(REED_TYPE(ReedTransform)->name), components);
    }

    for (const Node *layer = node; layer; layer = layer->base) {
        EntryRange own = entries_of_target(layer);
        for (uint32_t i = 0; i < own.count; i++) {
            Key key = own.items[i].key;
            if (key.component.id != 0 && key.field.id == 0 && node_has(node, key.component)) {
                add_component(node, key.component, components);
            }
        }
    }
    if (components->count > 1) {
        qsort(components->items, components->count, sizeof *components->items, compare_components);
    }
}

static void write_member(ReedJsonWriter *writer, const Node *node, Key key, ValueStyle style) {
    char *json = node_format(node, key, style);
    if (json) {
        reed_json_write_key(writer, reed_name_text(key.field));
        reed_json_write_text(writer, json);
        reed_free(json);
    }
}

static void write_component(ReedJsonWriter *writer, const Node *node, Key key, ValueStyle style) {
    const ReedType *type = key_describe(node->document, key).type;
    reed_json_begin_object(writer);
    for (uint32_t i = 0; type && i < type->field_count; i++) {
        key.field = reed_name(type->fields[i].name);
        write_member(writer, node, key, style);
    }

    Keys stated = {0};
    node_list_keys(node, &stated);
    REED_ARRAY_EACH(other, &stated) {
        if (same_name(other->component, key.component) && other->field.id != 0 &&
            !key_describe(node->document, *other).field) {
            write_member(writer, node, *other, style);
        }
    }
    REED_ARRAY_FREE(&stated);
    reed_json_end_object(writer);
}

char *node_describe(const Node *node, Key key, ValueStyle style) {
    if (!node_has(node, key.component)) {
        return NULL;
    }
    if (key.field.id != 0) {
        return node_format(node, key, style);
    }

    ReedJsonWriter writer = {0};
    write_component(&writer, node, key, style);
    return writer.text.text;
}

bool reed_document_describe(const ReedDocument *document, ReedName id, const char *component,
                            const char *field, ReedText *json) {
    Key key;
    const Node *node = node_find(document, id);
    char *text = node && edit_find_key(node, component, field, &key, NULL)
                     ? node_describe(node, key, STYLE_CANONICAL)
                     : NULL;
    if (text) {
        reed_text_add(json, text);
        reed_free(text);
    }
    return text != NULL;
}
