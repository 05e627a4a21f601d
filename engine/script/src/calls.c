// Calls annotated functions from Lua: one routine serves them all, led by their descriptions.
#include "internal.h"

/// The JSON takes the value's place on the stack, and so lasts as long as a text argument.
static bool read_json_argument(lua_State *lua, int index, ReedString *json) {
    if (lua_isnoneornil(lua, index)) {
        return true;
    }

    ReedText *text = &script_of(lua)->reply;
    ReedJsonWriter writer = {0};
    bool is_valid = data_write(lua, index, &writer, NULL, NULL);
    reed_text_free(text);
    *text = writer.text;

    *json = (ReedString){lua_pushlstring(lua, text->text, text->length), text->length};
    lua_replace(lua, index);
    return is_valid;
}

static bool check_alive(lua_State *lua, int index, const ReedField *field, ReedEntity entity) {
    if (lua_isnoneornil(lua, index)) {
        return refuse(lua, "\"%s\" must be an entity, not nil", field->name);
    }
    return reed_entity_is_alive(script_of(lua)->world, entity) ||
           refuse(lua, "\"%s\" is a destroyed entity; check entity.alive first", field->name);
}

/// Returns how many Lua values it took, or zero for a bad one.
static inline int read_argument(lua_State *lua, int index, const ReedParameter *parameter,
                                char *frame) {
    const ReedField *field = &parameter->field;
    void *value = frame + field->offset;
    int type = lua_type(lua, index);
    if (type == LUA_TNUMBER && (field->kind == REED_KIND_VEC3 || field->kind == REED_KIND_QUAT)) {
        return read_three_numbers(lua, index, field, value) ? 3 : 0;
    }
    if (type <= LUA_TNIL && parameter->optional) {
        return 1;
    }

    switch (parameter->form) {
    case REED_FORM_INTEGER:
        return read_integer(lua, index, field, value);
    case REED_FORM_TEXT:
        return read_text(lua, index, field, value);
    case REED_FORM_JSON:
        return read_json_argument(lua, index, value);
    case REED_FORM_ARRAY:
        return read_items(lua, index, field, value);
    default:
        return read_field(lua, index, field, value) &&
               (field->kind != REED_KIND_ENTITY || parameter->optional ||
                check_alive(lua, index, field, *(ReedEntity *)value));
    }
}

/// Frees array arguments, and moves array results to where an error cannot leak them.
static void release_frame(ReedScript *script, const ReedFunction *function, char *frame) {
    for (uint32_t i = 0; i < function->arguments.count; i++) {
        const ReedParameter *parameter = &function->arguments.items[i];
        void *value = frame + parameter->field.offset;
        if (parameter->form == REED_FORM_ARRAY) {
            reed_free(((ReedAnyArray *)value)->items);
        }
    }

    reed_arena_reset(&script->temporaries);
    for (uint32_t i = 0; i < function->results.count; i++) {
        const ReedParameter *parameter = &function->results.items[i];
        ReedAnyArray *array = (ReedAnyArray *)(frame + parameter->field.offset);
        if (parameter->form == REED_FORM_ARRAY && array->items) {
            void *items = array->items;
            size_t size = (size_t)array->count * reed_field_item(&parameter->field).size;
            array->items = reed_arena_copy(&script->temporaries, items, size);
            reed_free(items);
        }
    }
}

static void push_result(lua_State *lua, const ReedParameter *parameter, const char *frame) {
    const void *value = frame + parameter->field.offset;
    const ReedString *text = value;
    const ReedAnyArray *array = value;
    if (parameter->form == REED_FORM_FIELD) {
        push_field(lua, &parameter->field, value);
    } else if (parameter->form == REED_FORM_INTEGER) {
        lua_pushinteger(lua, *(const int64_t *)value);
    } else if (parameter->form == REED_FORM_ARRAY) {
        push_items(lua, &parameter->field, array->items, array->count);
    } else if (!text->text) {
        lua_pushnil(lua);
    } else if (parameter->form == REED_FORM_JSON) {
        data_push(lua, *text);
    } else {
        lua_pushlstring(lua, text->text, text->length);
    }
}

/// Fills in what a member is called on, and returns how many of the arguments that was.
static inline uint32_t fill_receiver(lua_State *lua, const Binding *binding, ReedEntity entity,
                                     char *frame) {
    const ReedFunction *function = binding->function;
    const Owner *owner = binding->owner;
    if (owner->column) {
        bool writes = binding->takes_component && function->role != REED_ROLE_GETTER;
        const void *component = writes ? reed_column_write(owner->column, entity)
                                       : reed_column_get(owner->column, entity);
        if (!component) {
            raise_missing_component(lua, owner, entity);
        }
        if (binding->takes_component) {
            // It arrives while the arguments are read.
            __builtin_prefetch(component);
            *(const void **)(frame + function->objects.items[0].field.offset) = component;
            return 0;
        }
    }

    const ReedParameter *receiver = &function->arguments.items[0];
    if (owner->value_kind != REED_KIND_OPAQUE) {
        memcpy(frame + receiver->field.offset, to_vector(lua, 1)->parts, receiver->field.size);
        return 1;
    }

    bool needs_entity = function->role != REED_ROLE_GETTER && !receiver->optional;
    if (!owner->column && needs_entity && is_long_gone(script_of(lua), entity)) {
        raise_error(lua, "%s: the entity is destroyed; check entity.alive first", function->name);
    }
    *(ReedEntity *)(frame + receiver->field.offset) = entity;
    return 1;
}

static __attribute__((noinline)) _Noreturn void raise_unusable(lua_State *lua,
                                                               const Binding *binding) {
    const char *name = binding->function->name;
    if (binding_is_gone(binding)) {
        raise_error(lua, "%s is no longer in its module", name);
    }
    raise_error(lua, "%s cannot be used here, where there is no %s", name, binding->missing_object);
}

static inline void fill_objects(lua_State *lua, const Binding *binding, char *frame) {
    const ReedFunction *function = binding->function;
    if (binding->missing_object) {
        raise_unusable(lua, binding);
    }

    if (!binding->is_plain) {
        reed_function_initialize(function, frame);
    } else if (binding->has_defaults) {
        memcpy(frame, function->initial, function->frame_size);
    }
    for (uint32_t i = binding->takes_component; i < function->objects.count; i++) {
        *(void **)(frame + function->objects.items[i].field.offset) = binding->objects[i];
    }
}

int binding_call(lua_State *lua, const Binding *binding, ReedEntity entity, int first) {
    const ReedFunction *function = binding->function;
    ReedScript *script = script_of(lua);
    _Alignas(16) char frame[REED_FRAME_LIMIT];
    fill_objects(lua, binding, frame);

    bool is_valid = true;
    uint32_t argument = binding->owner ? fill_receiver(lua, binding, entity, frame) : 0;
    for (int index = first; is_valid && argument < function->arguments.count; argument++) {
        int taken = read_argument(lua, index, &function->arguments.items[argument], frame);
        is_valid = taken > 0;
        index += taken;
    }

    // Not the script's own complaint, because the function may call back into scripts.
    ReedError error;
    error.message[0] = '\0';
    bool has_results = is_valid && function->call(frame, &error);
    if (!binding->is_plain) {
        release_frame(script, function, frame);
        if (function->results.count > FEW_RESULTS) {
            luaL_checkstack(lua, (int)function->results.count + LUA_MINSTACK, NULL);
        }
    }
    if (!is_valid || error.message[0]) {
        script->complaint = is_valid ? error : script->complaint;
        raise_complaint(lua, function->name);
    }

    for (uint32_t i = 0; i < function->results.count; i++) {
        has_results ? push_result(lua, &function->results.items[i], frame) : lua_pushnil(lua);
    }
    return (int)function->results.count;
}

static int call_function(lua_State *lua) {
    return binding_call(lua, lua_touserdata(lua, lua_upvalueindex(1)), REED_NO_ENTITY, 1);
}

void raise_bad_receiver(lua_State *lua, const char *name) {
    const char *member = strrchr(name, '.') + 1;
    raise_error(lua, "%s is called on %s; write %.*s:%s(...), with a colon", name,
                describe_value(lua, 1), (int)(member - 1 - name), name, member);
}

static __attribute__((flatten)) int call_method(lua_State *lua) {
    const Binding *binding = lua_touserdata(lua, lua_upvalueindex(1));
    const Owner *owner = binding->owner;
    const void *pointer = lua_touserdata(lua, 1);
    Handle handle = unpack_handle(pointer);

    bool fits = is_handle(pointer)
                    ? handle.owner == owner->number && owner->value_kind == REED_KIND_OPAQUE
                    : pointer && ((const Vector *)pointer)->kind == owner->value_kind;
    if (!fits) {
        raise_bad_receiver(lua, binding->function->name);
    }
    return binding_call(lua, binding, handle.entity, 2);
}

void binding_push(lua_State *lua, Binding *binding) {
    lua_pushlightuserdata(lua, binding);
    lua_pushcclosure(lua, binding->owner ? call_method : call_function, 1);
}
