// Files are checked as they are read, but code can write anything to a component. Nothing that
// would upset Jolt gets past here.
#include "simulation.h"

void complain(Simulation *simulation, ReedEntity entity, const char *format, ...) {
    ReedError error;
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(&error, NULL, format, arguments);
    va_end(arguments);

    if (!reed_entity_is_null(entity)) {
        ReedName name = reed_entity_name(simulation->world, entity);
        name = name.id != 0 ? name : reed_entity_id(simulation->world, entity);
        reed_error_set(&error, NULL, "entity \"%s\": %s", reed_name_text(name), error.message);
    }

    reed_log_once(&simulation->warnings, REED_LOG_WARNING, "physics", &error);
}

static uint32_t number_count(const ReedField *field) {
    bool has_floats = field->kind == REED_KIND_FLOAT || field->kind == REED_KIND_VEC3 ||
                      field->kind == REED_KIND_QUAT;
    return has_floats ? field->size / sizeof(float) : 0;
}

static float mended_number(const ReedField *field, float value, float initial) {
    value = isfinite(value) ? value : initial;
    value = field->has_min && value < (float)field->min ? (float)field->min : value;
    return field->has_max && value > (float)field->max ? (float)field->max : value;
}

const void *mended_component(Simulation *simulation, ReedColumn *column, ReedEntity entity) {
    const char *component =
        reed_column_has(column, entity) ? reed_column_get_active(column, entity.index) : NULL;
    const ReedType *type = column->type;

    for (uint32_t i = 0; component && i < type->field_count; i++) {
        const ReedField *field = &type->fields[i];
        for (uint32_t part = 0; part < number_count(field); part++) {
            size_t place = field->offset / sizeof(float) + part;
            float value = ((const float *)component)[place];
            float mended = mended_number(field, value, ((const float *)type->initial)[place]);
            if (mended != value) {
                complain(simulation, entity, "%s.%s was %s, and has been put right", type->name,
                         field->name, isfinite(value) ? "out of range" : "not a number");
                ((float *)reed_column_write(column, entity))[place] = mended;
            }
        }
    }
    return component;
}
