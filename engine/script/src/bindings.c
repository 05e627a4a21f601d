// Offers annotated functions to Lua: one routine calls them all, led by their descriptions.
#include "internal.h"

#include <stdio.h>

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
    for (uint32_t i = 0; i < function->objects.count; i++) {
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

static void *find_object(const ReedScript *script, const char *c_type) {
    for (uint32_t i = 0; i < script->desc.library_count; i++) {
        const ReedScriptLibrary *library = &script->desc.libraries[i];
        if (library->c_type && strcmp(library->c_type, c_type) == 0) {
            return library->object;
        }
    }
    if (!script->world || strcmp(c_type, "ReedWorld") == 0) {
        return script->world;
    }

    void *object = reed_world_object(script->world, c_type);
    ReedTypeList types = reed_host_types(script->desc.host);
    for (uint32_t i = 0; !object && i < types.count; i++) {
        if (strcmp(types.items[i]->c_name, c_type) == 0) {
            object = reed_world_state(script->world, types.items[i]);
        }
    }
    return object;
}

static bool are_plain(ReedParameterList parameters) {
    for (uint32_t i = 0; i < parameters.count; i++) {
        const ReedParameter *parameter = &parameters.items[i];
        if (parameter->form == REED_FORM_ARRAY || parameter->form == REED_FORM_JSON ||
            parameter->field.kind == REED_KIND_STRUCT || parameter->field.initial_text) {
            return false;
        }
    }
    return true;
}

void binding_find_objects(const ReedScript *script, Binding *binding) {
    ReedParameterList objects = binding->function->objects;
    REED_ASSERT(objects.count <= OBJECT_LIMIT);

    binding->missing_object = NULL;
    for (uint32_t i = binding->takes_component; i < objects.count; i++) {
        binding->objects[i] = find_object(script, objects.items[i].field.c_type);
        if (!binding->objects[i]) {
            binding->missing_object = objects.items[i].field.c_type;
        }
    }
}

/// A function that comes back after a swap gets its old binding, which scripts may hold.
static Binding *claim_binding(ReedScript *script, const ReedFunction *function) {
    REED_ARRAY_EACH(binding, &script->bindings) {
        const ReedFunction *old = (*binding)->function;
        if (binding_is_gone(*binding) && old->role == function->role &&
            strcmp(old->name, function->name) == 0) {
            return *binding;
        }
    }

    Binding *binding = REED_ARENA_NEW(&script->arena, Binding, 1);
    REED_ARRAY_PUSH(&script->bindings, binding);
    return binding;
}

static Binding *bind(ReedScript *script, const ReedFunction *function, const Owner *owner) {
    Binding *binding = claim_binding(script, function);
    *binding = (Binding){function, owner};
    binding->is_plain = are_plain(function->arguments) && are_plain(function->results);
    binding->has_defaults = function->results.count > 0;
    for (uint32_t i = 0; i < function->arguments.count; i++) {
        binding->has_defaults |= function->arguments.items[i].optional;
    }
    binding->takes_component =
        owner && owner->column && function_takes_component(function, owner->column->type);
    binding_find_objects(script, binding);
    return binding;
}

bool function_takes_component(const ReedFunction *function, const ReedType *component) {
    return function->objects.count > 0 &&
           strcmp(function->objects.items[0].field.c_type, component->c_name) == 0;
}

bool function_is_member(const ReedFunction *function, ReedTypeList types) {
    if (function->role == REED_ROLE_FUNCTION || function->role == REED_ROLE_METHOD) {
        return function->role == REED_ROLE_METHOD;
    }

    for (uint32_t i = 0; i < types.count; i++) {
        if (types.items[i]->role == REED_ROLE_COMPONENT &&
            function_takes_component(function, types.items[i])) {
            return true;
        }
    }
    return function->arguments.count > (function->role == REED_ROLE_SETTER ? 1u : 0u);
}

static void add_member(lua_State *lua, Owner *owner, const char *name, Binding *binding) {
    Member *member = member_add(lua, owner, name);
    if (binding->function->role == REED_ROLE_METHOD) {
        luaL_unref(lua, LUA_REGISTRYINDEX, member->method ? member->method : LUA_NOREF);
        lua_pushlightuserdata(lua, binding);
        lua_pushcclosure(lua, call_method, 1);
        member->method = luaL_ref(lua, LUA_REGISTRYINDEX);
    } else {
        *(binding->function->role == REED_ROLE_GETTER ? &member->getter : &member->setter) =
            binding;
    }
}

static void bind_member(lua_State *lua, const ReedFunction *function) {
    ReedScript *script = script_of(lua);
    ReedString prefix = {function->name, strcspn(function->name, ".")};
    Owner *owner = owner_find(script, prefix);
    for (ReedKind kind = REED_KIND_VEC2; !owner && is_vector_kind(kind); kind++) {
        owner = reed_string_like(prefix, vector_name(kind)) ? script->value_owners[kind] : NULL;
    }

    // The world may have been made without that component.
    if (owner && function->name[prefix.length]) {
        add_member(lua, owner, function->name + prefix.length + 1, bind(script, function, owner));
    }
}

static int namespace_index(lua_State *lua) {
    const Owner *owner = lua_touserdata(lua, lua_upvalueindex(1));
    const Member *member = member_find(owner, lua_topointer(lua, 2));
    return member ? member_get(lua, owner, member, REED_NO_ENTITY) : 0;
}

static int namespace_newindex(lua_State *lua) {
    const Owner *owner = lua_touserdata(lua, lua_upvalueindex(1));
    const Member *member = member_find(owner, lua_topointer(lua, 2));
    if (!member) {
        raise_unknown_member(lua, owner);
    }
    return member_set(lua, owner, member, REED_NO_ENTITY);
}

/// The owner of the properties of the table on top of the stack, which `path` leads to.
static Owner *namespace_owner(lua_State *lua, ReedString path) {
    static const luaL_Reg metamethods[] = {
        {"__index", namespace_index}, {"__newindex", namespace_newindex}, {0}};
    if (!lua_getmetatable(lua, -1)) {
        char name[128];
        snprintf(name, sizeof name, "reed%s%.*s", path.length > 0 ? "." : "",
                 REED_STRING_ARGS(path));

        lua_newtable(lua);
        lua_pushlightuserdata(lua, owner_create(script_of(lua), name));
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, 1);
        luaL_setfuncs(lua, metamethods, 1);
        lua_pushboolean(lua, false);
        lua_setfield(lua, -2, "__metatable");
        lua_pushvalue(lua, -1);
        lua_setmetatable(lua, -3);
    }

    lua_rawgeti(lua, -1, 1);
    Owner *owner = lua_touserdata(lua, -1);
    lua_pop(lua, 2);
    return owner;
}

/// Replaces the table on top of the stack with the one that it holds under `name`.
static void enter_namespace(lua_State *lua, ReedString name) {
    lua_pushlstring(lua, name.text, name.length);
    if (lua_rawget(lua, -2) != LUA_TTABLE) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushlstring(lua, name.text, name.length);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, -4);
    }
    lua_remove(lua, -2);
}

static void bind_in_namespace(lua_State *lua, const ReedFunction *function) {
    const char *name = function->name;
    lua_pushvalue(lua, -1);
    for (const char *dot; (dot = strchr(name, '.')); name = dot + 1) {
        enter_namespace(lua, (ReedString){name, (size_t)(dot - name)});
    }

    Binding *binding = bind(script_of(lua), function, NULL);
    if (function->role == REED_ROLE_FUNCTION) {
        lua_pushstring(lua, name);
        lua_pushlightuserdata(lua, binding);
        lua_pushcclosure(lua, call_function, 1);
        lua_rawset(lua, -3);
    } else {
        size_t length = name > function->name ? (size_t)(name - function->name) - 1 : 0;
        add_member(lua, namespace_owner(lua, (ReedString){function->name, length}), name, binding);
    }
    lua_pop(lua, 1);
}

void bindings_open(lua_State *lua, ReedFunctionList functions) {
    const ReedHost *host = script_of(lua)->desc.host;
    ReedTypeList types = host ? reed_host_types(host) : (ReedTypeList){0};
    for (uint32_t i = 0; i < functions.count; i++) {
        const ReedFunction *function = functions.items[i];
        (function_is_member(function, types) ? bind_member : bind_in_namespace)(lua, function);
    }
}
