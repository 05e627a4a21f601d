// Edits of an entity's components and fields.
#include "state.h"

#include <stdio.h>

/// What scripts and panels call an entity's own keys, or a file's.
static bool is_own_component(const ReedDocument *document, const char *name) {
    const ReedType *own =
        holds_entities(document) ? REED_TYPE(ReedEntityProperties) : document->info.form;
    return *name == '\0' || (own && reed_type_is_called(own, reed_string(name)));
}

const char *node_label(const Node *node) {
    return reed_name_text(node->shown.name.id != 0 ? node->shown.name : id_of(node));
}

Node *edit_find(const ReedDocument *document, ReedName id, ReedError *error) {
    Node *node = node_find(document, id);
    if (!node) {
        bool is_name = reed_document_find(document, reed_name_text(id)).id != 0;
        reed_error_set(error, NULL, "no entity has the id \"%s\"%s", reed_name_text(id),
                       is_name ? "; that is a name, and editor.find gives its id" : "");
    }
    return node;
}

bool explain_unknown_name(const ReedDocument *document, const ReedType *type, ReedString name,
                          ReedError *error) {
    ReedSuggestion suggestion = {name};
    if (!type) {
        const char *hint =
            holds_entities(document)
                ? reed_component_type_hint(reed_editor_components(document->editor), &suggestion)
                : "";
        return reed_error_set(error, NULL, "there is no %s \"%.*s\"%s",
                              holds_entities(document) ? "component" : "section",
                              REED_STRING_ARGS(name), hint);
    }

    for (uint32_t i = 0; i < type->field_count; i++) {
        if (reed_field_is_saved(&type->fields[i])) {
            reed_suggestion_offer(&suggestion, type->fields[i].name);
        }
    }
    return reed_error_set(error, NULL, "\"%s\" has no field \"%.*s\"%s", type->name,
                          REED_STRING_ARGS(name), reed_suggestion_hint(&suggestion));
}

bool check_entity_limit(const ReedDocument *document, uint64_t count, ReedError *error) {
    bool is_prefab = document->info.kind == REED_DOCUMENT_PREFAB;
    uint32_t limit = is_prefab ? REED_PREFAB_ENTITY_LIMIT : REED_SCENE_ENTITY_LIMIT;
    return count <= limit ||
           reed_error_set(error, NULL, "a %s can have %u entities, counting those in its prefabs",
                          is_prefab ? "prefab" : "scene", limit);
}

bool check_tag(const ReedDocument *document, const Node *node, ReedName tag, ReedError *error) {
    const Node *holder = node_tagged(document, tag);
    return !holder || holder == node ||
           reed_error_set(error, NULL,
                          "\"%s\" has the tag \"%s\"; a tag names one entity, so use groups for "
                          "several",
                          node_label(holder), reed_name_text(tag));
}

bool edit_find_key(const Node *node, const char *component, const char *field, Key *key,
                   ReedError *error) {
    const ReedDocument *document = node->document;
    ReedString name = reed_string(is_own_component(document, component) ? "" : component);
    Description known = document_describe(document, name, reed_string(field ? field : ""));
    *key = key_of(node, known.type ? component_of(document, known.type) : reed_name_intern(name),
                  reed_name(known.field ? known.field->name
                            : field     ? field
                                        : ""));

    // What nothing knows can be named only if it is there already.
    if (!known.type && !node_has(node, key->component)) {
        return explain_unknown_name(document, NULL, name, error);
    }
    if (!field || known.field || (!known.type && *field)) {
        return true;
    }

    char *stated = *field ? node_format(node, *key, STYLE_CANONICAL) : NULL;
    reed_free(stated);
    return stated ||
           (known.type ? explain_unknown_name(document, known.type, reed_string(field), error)
                       : reed_error_set(error, NULL, "a field needs a name"));
}

static bool check_value(const Node *node, Description known, void *value, ReedError *error) {
    if (known.type == REED_TYPE(EntityLinks)) {
        return reed_error_set(error, NULL, "\"%s\" has a command of its own, and cannot be set",
                              known.field->name);
    }
    if (known.type == REED_TYPE(ReedEntityProperties) &&
        known.field->offset == offsetof(ReedEntityProperties, tag)) {
        return check_tag(node->document, node, *(const ReedName *)value, error);
    }

    Renaming check = {.keeping = node->document};
    reed_field_map_entities(known.field, value, rename_reference, &check);
    return check.missing.id == 0 || edit_find(node->document, check.missing, error);
}

/// The members that `json` leaves out of a struct keep their values.
static bool set_known(Node *node, Description known, const char *json, bool is_spelling,
                      ReedError *error) {
    node_add_component(node, component_of(node->document, known.type));
    char *whole = value_create(known.type);
    node_read(node, known.type, whole);

    void *value = whole + known.field->offset;
    bool is_valid = value_parse(known.field, reed_string(json), value, error) &&
                    check_value(node, known, value, error);
    if (is_valid) {
        bool is_single = known.field->kind < REED_KIND_STRUCT;
        node_put(node, known, value, is_spelling && is_single ? json : NULL);
    }
    reed_free(whole);
    return is_valid;
}

static bool set_field(Node *node, const char *component, const char *field,
                      const ReedJsonValue *tree, const char *source, ReedError *error) {
    Key key;
    if (!edit_find_key(node, component, field, &key, error)) {
        return false;
    }

    Description known = key_describe(node->document, key);
    char *json = value_tidy_tree(known.field, tree, reed_string(source));
    bool is_set = !known.field || set_known(node, known, json, true, error);
    if (!known.field) {
        node_put_json(node, key, json);
    }
    reed_free(json);
    return is_set;
}

static bool set_fields(Node *node, const char *component, const ReedJsonValue *tree,
                       const char *source, ReedError *error) {
    Key key;
    if (tree->kind != REED_JSON_OBJECT) {
        return reed_error_set(error, NULL, "give the fields of \"%s\" by name", component);
    }
    if (!edit_find_key(node, component, NULL, &key, error)) {
        return false;
    }

    node_add_component(node, key.component);
    bool is_set = true;
    for (uint32_t i = 0; is_set && i < tree->count; i++) {
        is_set = set_field(node, component, tree->items[i].key, &tree->items[i], source, error);
    }
    return is_set;
}

/// Begins a step with a name such as "Set range". Null, with none begun, on failure.
static Node *begin_on(ReedDocument *document, ReedName id, const char *verb, const char *noun,
                      ReedError *error) {
    char name[96];
    snprintf(name, sizeof name, "%s %.64s", verb, noun);
    Node *node = edit_find(document, id, error);
    return node && edit_begin(document, name, error) ? node : NULL;
}

bool reed_edit_set_json(ReedDocument *document, ReedName id, const char *component,
                        const char *field, const char *json, ReedError *error) {
    Node *node = begin_on(document, id, "Set", field ? field : component, error);
    if (!node) {
        return false;
    }

    ReedArena arena = {0};
    const ReedJsonValue *tree = reed_json_parse("", reed_string(json), &arena, error);
    bool is_set = tree && (field ? set_field(node, component, field, tree, json, error)
                                 : set_fields(node, component, tree, json, error));
    reed_arena_free(&arena);
    return edit_end(document, is_set);
}

bool reed_edit_set(ReedDocument *document, ReedName id, const ReedType *type,
                   const ReedField *field, const void *value, ReedError *error) {
    Node *node = begin_on(document, id, "Set", field->name, error);
    if (!node) {
        return false;
    }

    // Going through text holds the value to the rules of a file.
    char *json = value_format(field, value, NULL, NULL, STYLE_CANONICAL);
    bool is_set = set_known(node, (Description){type, field}, json, false, error);
    reed_free(json);
    return edit_end(document, is_set);
}

bool reed_edit_rename(ReedDocument *document, ReedName id, const char *name, ReedError *error) {
    const ReedType *type = REED_TYPE(ReedEntityProperties);
    ReedName value = reed_name(name);
    return edit_begin(document, "Rename", error) &&
           edit_end(document,
                    reed_edit_set(document, id, type,
                                  reed_type_find_field(type, reed_string("name")), &value, error));
}

static bool reset(Node *node, Key key, ReedError *error) {
    Keys keys = {0};
    EntryRange own = entries_of(node, key.component);
    for (uint32_t i = 0; i < own.count; i++) {
        Key stated = own.items[i].key;
        bool is_link = key_describe(node->document, stated).type == REED_TYPE(EntityLinks);
        bool is_format =
            strcmp(reed_name_text(stated.field), "format") == 0 && key.component.id == 0;
        if (stated.field.id != 0 && !is_link && !is_format &&
            (key.field.id == 0 || same_name(key.field, stated.field))) {
            REED_ARRAY_PUSH(&keys, stated);
        }
    }

    REED_ARRAY_EACH(stated, &keys) {
        node_reset(node, *stated);
    }
    REED_ARRAY_FREE(&keys);

    document_settle(node->document);
    return key.component.id != 0 || check_tag(node->document, node, node->tag, error);
}

bool reed_edit_reset(ReedDocument *document, ReedName id, const char *component, const char *field,
                     ReedError *error) {
    Key key;
    Node *node = begin_on(document, id, "Reset", field ? field : component, error);
    return node && edit_end(document, edit_find_key(node, component, field, &key, error) &&
                                          reset(node, key, error));
}

bool reed_edit_add_component(ReedDocument *document, ReedName id, const char *component,
                             ReedError *error) {
    return begin_on(document, id, "Add", component, error) &&
           edit_end(document, reed_edit_set_json(document, id, component, NULL, PRESENT, error));
}

static bool find_held(const Node *node, const char *component, Key *key, ReedError *error) {
    if (!edit_find_key(node, component, NULL, key, error)) {
        return false;
    }
    if (key->component.id == 0 || !holds_entities(node->document) ||
        key_describe(node->document, *key).type == REED_TYPE(ReedTransform)) {
        return reed_error_set(error, NULL, "\"%s\" is always there", component);
    }
    return node_has(node, key->component) ||
           reed_error_set(error, NULL, "\"%s\" has no %s", node_label(node), component);
}

bool reed_edit_remove_component(ReedDocument *document, ReedName id, const char *component,
                                ReedError *error) {
    Key key;
    Node *node = begin_on(document, id, "Remove", component, error);
    bool is_held = node && find_held(node, component, &key, error);
    if (is_held) {
        node_remove_component(node, key.component);
    }
    return node && edit_end(document, is_held);
}

bool reed_edit_enable_component(ReedDocument *document, ReedName id, const char *component,
                                bool is_enabled, ReedError *error) {
    Key key;
    Node *node = begin_on(document, id, is_enabled ? "Enable" : "Disable", component, error);
    bool is_held = node && find_held(node, component, &key, error);
    if (is_held) {
        node_set_disabled(node, key.component, !is_enabled);
    }
    return node && edit_end(document, is_held);
}
