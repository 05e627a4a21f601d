// Puts each annotated function where scripts look for it: under `reed`, or on what it belongs to.
#include "internal.h"

#include <stdio.h>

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
    binding->is_plain = are_plain(function->arguments) && are_plain(function->results) &&
                        function->results.count <= FEW_RESULTS;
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
        binding_push(lua, binding);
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
    return member ? property_get(lua, owner, member) : 0;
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
        binding_push(lua, binding);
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
