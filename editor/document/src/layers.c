// An entity's values, in layers: the defaults, then each prefab from the innermost out, then its
// own entries.
#include "state.h"

const ReedType *document_find_type(const ReedDocument *document, ReedString name) {
    const ReedEditor *editor = document->editor;
    if (holds_entities(document)) {
        const ReedType *type =
            reed_map_get_pointer(&editor->components_by_name, reed_name_find(name).id);
        return type ? type : reed_component_type_find(reed_editor_components(editor), name);
    }

    ReedTypeList types = reed_host_types(editor->host);
    for (uint32_t i = 0; document->is_project && i < types.count; i++) {
        if (types.items[i]->role == REED_ROLE_SETTINGS &&
            reed_type_is_called(types.items[i], name)) {
            return types.items[i];
        }
    }
    return NULL;
}

static Description describe_field(const ReedType *type, ReedString field) {
    return (Description){type, type ? reed_type_find_field(type, field) : NULL};
}

Description document_describe(const ReedDocument *document, ReedString component,
                              ReedString field) {
    if (component.length > 0) {
        return describe_field(document_find_type(document, component), field);
    }
    if (!holds_entities(document)) {
        return describe_field(document->info.form, field);
    }

    Description link = describe_field(REED_TYPE(EntityLinks), field);
    return link.field ? link : describe_field(REED_TYPE(ReedEntityProperties), field);
}

Description key_describe(const ReedDocument *document, Key key) {
    return document_describe(document, reed_name_string(key.component),
                             reed_name_string(key.field));
}

ReedName component_of(const ReedDocument *document, const ReedType *type) {
    bool is_own = type == REED_TYPE(ReedEntityProperties) || type == REED_TYPE(EntityLinks) ||
                  type == document->info.form;
    return is_own ? NO_NAME : reed_name(type->name);
}

static bool is_always_there(const Node *node, ReedName component) {
    return component.id == 0 || node->document->is_project ||
           strcmp(reed_name_text(component), REED_TYPE(ReedTransform)->name) == 0;
}

bool node_inherits(const Node *node, ReedName component) {
    return is_always_there(node, component) || (node->base && node_has(node->base, component));
}

bool node_has(const Node *node, ReedName component) {
    const char *stated = entry_get(node->record, key_of(node, component, NO_NAME));
    return stated ? strcmp(stated, REMOVED) != 0 || is_always_there(node, component)
                  : node_inherits(node, component);
}

ReedName into_instance(const Node *record, ReedName id) {
    return join_ids(id_of(record), same_name(id, id_of(record->base)) ? NO_NAME : id);
}

static ReedEntity map_into_instance(void *record, ReedEntity reference) {
    return reed_reference_to(into_instance(record, reed_reference_id(reference)));
}

static void read_inherited_links(const Node *node, EntityLinks *links) {
    const ReedDocumentEntity *parent = node->base->shown.parent;
    links->parent = reed_reference_to(parent ? into_instance(node->record, parent->id) : NO_NAME);
    links->prefab = NO_NAME;
}

void node_read_inherited(const Node *node, const ReedType *type, void *value) {
    if (!node->base || !node_has(node->base, component_of(node->document, type))) {
        if (type->size > 0) {
            reed_type_initialize(type, value);
        }
        return;
    }

    node_read(node->base, type, value);
    if (type == REED_TYPE(EntityLinks)) {
        read_inherited_links(node, value);
    } else {
        ReedField whole = whole_field(type);
        reed_field_map_entities(&whole, value, map_into_instance, node->record);
    }
}

void node_read(const Node *node, const ReedType *type, void *value) {
    node_read_inherited(node, type, value);

    EntryRange own = entries_of(node, component_of(node->document, type));
    for (uint32_t i = 0; i < own.count; i++) {
        const ReedField *field =
            reed_type_find_field(type, reed_name_string(own.items[i].key.field));
        if (field) {
            value_parse(field, reed_string(own.items[i].value), (char *)value + field->offset,
                        NULL);
        }
    }
}

ReedName node_parent_id(const Node *node) {
    const ReedDocument *document = node->document;
    if (!holds_entities(document) || node == document->root) {
        return NO_NAME;
    }

    EntityLinks links;
    node_read(node, REED_TYPE(EntityLinks), &links);
    return reed_entity_is_null(links.parent) ? id_of(document->root)
                                             : reed_reference_id(links.parent);
}

static void add_key(Keys *keys, uint32_t first, Key key) {
    for (uint32_t i = first; i < keys->count; i++) {
        if (same_name(keys->items[i].component, key.component) &&
            same_name(keys->items[i].field, key.field)) {
            return;
        }
    }
    REED_ARRAY_PUSH(keys, (Key){NO_NAME, key.component, key.field});
}

void node_list_keys(const Node *node, Keys *keys) {
    uint32_t first = keys->count;
    for (const Node *layer = node; layer; layer = layer->base) {
        EntryRange own = entries_of_target(layer);
        for (uint32_t i = 0; i < own.count; i++) {
            if (node_has(node, own.items[i].key.component)) {
                add_key(keys, first, own.items[i].key);
            }
        }
    }
}

/// The text of the outermost layer that has one.
static const char *find_stated(const Node *node, Key key) {
    for (; node && node_has(node, key.component); node = node->base) {
        const char *text = entry_get(node->record, key_of(node, key.component, key.field));
        if (text) {
            return text;
        }
    }
    return NULL;
}

char *node_format(const Node *node, Key key, ValueStyle style) {
    const char *stated = find_stated(node, key);
    Description known = key_describe(node->document, key);
    if (!known.field) {
        return stated ? reed_duplicate(reed_string(stated)) : NULL;
    }

    char *value = value_create(known.type);
    node_read(node, known.type, value);
    char *text = value_format(known.field, value + known.field->offset, NULL, stated, style);
    reed_free(value);
    return text;
}

void node_tidy_mention(Node *node, ReedName component) {
    if (component.id == 0) {
        return;
    }

    Key key = key_of(node, component, NO_NAME);
    bool has_fields = entries_of(node, component).count > (entry_get(node->record, key) != NULL);
    entry_set(node->record, key, has_fields || !node_inherits(node, component) ? PRESENT : NULL);
}

void node_add_component(Node *node, ReedName component) {
    if (!node_has(node, component)) {
        node_tidy_mention(node, component);
    }
}

static void state(Node *node, Key key, const char *json) {
    entry_set(node->record, key_of(node, key.component, key.field), json);
    node_tidy_mention(node, key.component);
}

void node_put(Node *node, Description description, const void *value, const char *spelling) {
    const ReedField *field = description.field;
    Key key = key_of(node, component_of(node->document, description.type), reed_name(field->name));
    char *inherited = value_create(description.type);
    node_read_inherited(node, description.type, inherited);

    // A settings file keeps what its author chose to write out, such as its format.
    const char *stated = entry_get(node->record, key);
    ValueStyle style = holds_entities(node->document) ? STYLE_CANONICAL : STYLE_AS_SPELT;
    bool is_needed = !reed_field_equal(field, value, inherited + field->offset) ||
                     (stated && style == STYLE_AS_SPELT);

    char *json = is_needed ? value_format(field, value, inherited + field->offset,
                                          spelling ? spelling : stated, style)
                           : NULL;
    state(node, key, json);
    reed_free(json);
    reed_free(inherited);
}

void node_put_json(Node *node, Key key, const char *json) {
    Description known = key_describe(node->document, key);
    char *value = known.field ? value_create(known.type) : NULL;
    if (value) {
        node_read_inherited(node, known.type, value);
    }

    if (value && value_parse(known.field, reed_string(json), value + known.field->offset, NULL)) {
        node_put(node, known, value + known.field->offset, json);
    } else {
        state(node, key, same_text(json, find_stated(node->base, key)) ? NULL : json);
    }
    reed_free(value);
}

void node_reset(Node *node, Key key) {
    if (entry_get(node->record, key_of(node, key.component, key.field))) {
        state(node, key, NULL);
    }
}

static Description describe_link(const char *name) {
    return describe_field(REED_TYPE(EntityLinks), reed_string(name));
}

void node_put_parent(Node *node, ReedName parent) {
    bool is_implied = !is_inner(node) && same_name(parent, id_of(node->document->root));
    ReedEntity reference = reed_reference_to(is_implied ? NO_NAME : parent);
    node_put(node, describe_link("parent"), &reference, NULL);
}

static const ReedName *list_disabled(const Node *node, uint32_t *count) {
    EntityLinks links;
    node_read(node, REED_TYPE(EntityLinks), &links);
    return reed_list_items(links.disabled, sizeof(ReedName), count);
}

/// The list is as its file spells it.
static ReedName true_component(const Node *node, ReedName name) {
    const ReedType *type = document_find_type(node->document, reed_name_string(name));
    return type ? reed_name(type->name) : name;
}

bool node_is_disabled(const Node *node, ReedName component) {
    uint32_t count;
    const ReedName *names = list_disabled(node, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (same_name(true_component(node, names[i]), component)) {
            return true;
        }
    }
    return false;
}

void node_set_disabled(Node *node, ReedName component, bool is_disabled) {
    ReedDocumentComponents components = {0};
    reed_document_components(node->document, id_of(node), &components);

    ReedNameArray names = {0};
    REED_ARRAY_EACH(other, &components) {
        if (same_name(other->name, component) ? is_disabled : !other->is_enabled) {
            REED_ARRAY_PUSH(&names, other->name);
        }
    }

    ReedList list = reed_list_intern(names.items, sizeof(ReedName), names.count);
    node_put(node, describe_link("disabled"), &list, NULL);
    REED_ARRAY_FREE(&names);
    REED_ARRAY_FREE(&components);
}

void node_remove_component(Node *node, ReedName component) {
    entries_remove(node->record, node->target, &component);
    if (node_has(node, component)) {
        entry_set(node->record, key_of(node, component, NO_NAME), REMOVED);
    }
    if (entry_get(node->record, key_of(node, NO_NAME, reed_name("disabled")))) {
        node_set_disabled(node, component, false);
    }
}
