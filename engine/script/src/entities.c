// The functions that take components by name, with tables of their fields.
#include "internal.h"

bool is_long_gone(const ReedScript *script, ReedEntity entity) {
    return reed_entity_is_null(entity) ||
           !reed_entity_equal(reed_entity_at(script->world, entity.index), entity);
}

const char *describe_entity(ReedScript *script, ReedEntity entity) {
    if (is_long_gone(script, entity)) {
        return "a destroyed entity";
    }

    ReedName name = reed_entity_name(script->world, entity);
    name = name.id != 0 ? name : reed_entity_id(script->world, entity);
    reed_arena_reset(&script->temporaries);
    return name.id != 0
               ? reed_arena_format(&script->temporaries, "entity \"%s\"", reed_name_text(name))
               : reed_arena_format(&script->temporaries, "an unnamed entity (number %u)",
                                   entity.index);
}

ReedEntity check_entity_receiver(lua_State *lua, const char *name) {
    const void *pointer = lua_touserdata(lua, 1);
    if (!is_handle(pointer) || unpack_handle(pointer).owner != 0) {
        raise_bad_receiver(lua, name);
    }
    return unpack_handle(pointer).entity;
}

void add_entity_method(lua_State *lua, const char *name) {
    int method = luaL_ref(lua, LUA_REGISTRYINDEX);
    member_add(lua, script_of(lua)->owners.items[0], name)->method = method;
}

/// Pushes the component, added if need be, after setting the fields in the table at `fields`.
static void add_component(lua_State *lua, const Owner *owner, ReedEntity entity, int fields) {
    bool has_fields = !lua_isnoneornil(lua, fields);
    if (has_fields && !lua_istable(lua, fields)) {
        raise_error(lua, "the fields of %s must be a table, not %s", owner->name,
                    describe_value(lua, fields));
    }
    if (!reed_column_add(owner->column, entity)) {
        raise_error(lua, "cannot add %s to a destroyed entity", owner->name);
    }

    property_unwrap(lua, fields);

    // Through a handle even for a script's component, which would take a misspelt field as private.
    push_handle(lua, owner->number, entity);
    int component = lua_gettop(lua);
    for (lua_pushnil(lua); has_fields && lua_next(lua, fields);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_settable(lua, component);
    }

    lua_settop(lua, component - 1);
    push_component(lua, owner, entity);
}

static int entity_add(lua_State *lua) {
    ReedEntity entity = check_entity_receiver(lua, "entity.add");
    add_component(lua, check_component_name(lua, 2), entity, 3);
    return 1;
}

typedef struct SpawnOptions {
    ReedEntity parent;
    ReedName name;
    int components; ///< On the stack.
} SpawnOptions;

static bool read_spawn_option(lua_State *lua, SpawnOptions *options) {
    const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
    int value = lua_gettop(lua);
    if (strcmp(key, "parent") == 0) {
        return read_field(lua, value, &(ReedField){key, .kind = REED_KIND_ENTITY},
                          &options->parent) &&
               (reed_entity_is_alive(script_of(lua)->world, options->parent) ||
                refuse(lua, "\"parent\" is a destroyed entity"));
    }
    if (strcmp(key, "name") == 0) {
        return read_field(lua, value, &(ReedField){key, .kind = REED_KIND_NAME, .changing = true},
                          &options->name);
    }
    if (strcmp(key, "components") == 0) {
        lua_copy(lua, value, options->components);
        return lua_istable(lua, value) || refuse(lua, "\"components\" must be a table");
    }
    return refuse(lua, "the options are name, parent and components, not \"%.60s\"", key);
}

static SpawnOptions read_spawn_options(lua_State *lua, int index, const char *function) {
    lua_settop(lua, index);
    lua_pushnil(lua);
    SpawnOptions options = {.components = index + 1};
    if (lua_isnil(lua, index)) {
        return options;
    }

    luaL_checktype(lua, index, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (!read_spawn_option(lua, &options)) {
            raise_complaint(lua, function);
        }
    }
    return options;
}

static int add_components(lua_State *lua) {
    ReedEntity entity = unpack_handle(lua_touserdata(lua, 1)).entity;
    for (lua_pushnil(lua); lua_next(lua, 2); lua_settop(lua, 3)) {
        add_component(lua, check_component_name(lua, 3), entity, 4);
    }
    return 0;
}

/// Applies the options and returns the entity to Lua. A mistake in them leaves no entity behind.
static int finish_entity(lua_State *lua, ReedEntity entity, const SpawnOptions *options) {
    ReedWorld *world = script_of(lua)->world;
    if (options->name.id != 0) {
        reed_entity_set_name(world, entity, options->name);
    }

    if (!lua_isnil(lua, options->components)) {
        lua_pushcfunction(lua, add_components);
        push_handle(lua, 0, entity);
        lua_pushvalue(lua, options->components);
        if (lua_pcall(lua, 2, 0, 0) != LUA_OK) {
            reed_entity_destroy(world, entity);
            lua_error(lua);
        }
    }
    push_handle(lua, 0, entity);
    return 1;
}

static int spawn(lua_State *lua) {
    ReedScript *script = script_of(lua);
    const char *path = luaL_checkstring(lua, 1);
    SpawnOptions options = read_spawn_options(lua, 2, "spawn");

    ReedProblems problems = {0};
    ReedEntity root = reed_prefab_spawn(script->world, path, options.parent, &problems);
    if (!take_problems(&problems, !reed_entity_is_null(root), path, &script->complaint)) {
        raise_complaint(lua, "spawn");
    }
    return finish_entity(lua, root, &options);
}

static int create(lua_State *lua) {
    SpawnOptions options = read_spawn_options(lua, 1, "create");
    ReedEntity entity = reed_scene_create_entity(script_of(lua)->world,
                                                 &(ReedEntityDesc){.parent = options.parent});
    if (reed_entity_is_null(entity)) {
        raise_error(lua,
                    "create: the world has no room for another entity; the limit is %u, unless a "
                    "module sets config.entity_limit",
                    REED_DEFAULT_ENTITY_LIMIT);
    }
    return finish_entity(lua, entity, &options);
}

void entities_open(lua_State *lua) {
    static const luaL_Reg functions[] = {{"spawn", spawn}, {"create", create}, {0}};
    set_functions(lua, functions);
    push_function(lua, entity_add);
    add_entity_method(lua, "add");
}
