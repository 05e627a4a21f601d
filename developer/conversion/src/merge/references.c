#include "roster.h"

#include <reed/component.h>

typedef struct Visit {
    ReedTypeList types;
    ReferenceVisitor *visit;
    void *user;
} Visit;

const ReedField *field_of_part(const ReedField *field, const Value *part, ReedField *item) {
    if (field->kind == REED_KIND_STRUCT) {
        return part->key ? reed_type_find_field(field->type, reed_string(part->key)) : field;
    }
    if (field->kind != REED_KIND_LIST) {
        return field;
    }

    bool is_pair = field->keyed && field->type->field_count == 2;
    *item = is_pair ? field->type->fields[1] : reed_field_item(field);
    return item;
}

/// `field` is null when it is not known.
static void visit_value(const Visit *visit, const ReedField *field, Value *value) {
    if (value->kind == REED_JSON_STRING && (!field || field->kind == REED_KIND_ENTITY)) {
        visit->visit(visit->user, value, false);
    }
    for (Value *part = value->items; part && part < value->items + value->count; part++) {
        ReedField item;
        visit_value(visit, field ? field_of_part(field, part, &item) : NULL, part);
    }
}

static void visit_components(const Visit *visit, const Value *components) {
    for (uint32_t i = 0; value_is(components, REED_JSON_OBJECT) && i < components->count; i++) {
        Value *component = &components->items[i];
        if (component->kind == REED_JSON_OBJECT) {
            ReedField whole = {
                .kind = REED_KIND_STRUCT,
                .type = reed_component_type_find(visit->types, reed_string(component->key))};
            visit_value(visit, whole.type ? &whole : NULL, component);
        }
    }
}

static void visit_parent(const Visit *visit, const Value *entity) {
    Value *parent = reed_json_member(entity, "parent");
    if (value_is(parent, REED_JSON_STRING)) {
        visit->visit(visit->user, parent, true);
    }
}

void visit_references(ReedTypeList types, const Value *entity, ReferenceVisitor *visit,
                      void *user) {
    Visit state = {types, visit, user};
    visit_parent(&state, entity);
    visit_components(&state, reed_json_member(entity, "components"));

    const Value *overrides = reed_json_member(entity, "overrides");
    VALUE_EACH(override, overrides) {
        visit_parent(&state, override);
        visit_components(&state, override);
    }
}
