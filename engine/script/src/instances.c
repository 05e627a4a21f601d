// The `self` of a script component. It is a table of the private data; the declared fields
// live in the component's column, and are reached through its metatable.
#include "internal.h"

#include <reed/world_swap.h>

enum {
    UPVALUE_OWNER = 1,
    UPVALUE_METHODS,
    UPVALUE_ENTITY_KEY,
};

static ReedEntity entity_of_self(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(UPVALUE_ENTITY_KEY));
    lua_rawget(lua, 1);
    const void *pointer = lua_touserdata(lua, -1);
    if (!is_handle(pointer)) {
        raise_error(lua, "self.entity has been overwritten; keep your own data under other names");
    }
    return unpack_handle(pointer).entity;
}

/// Nearly always the table is the one being updated, which saves asking Lua whose it is.
static inline int access_instance(lua_State *lua, bool writes) {
    const ReedScript *script = script_of(lua);
    bool is_updating = lua_topointer(lua, 1) == script->updating_table;
    const Owner *owner = is_updating ? script->updating->owner
                                     : lua_touserdata(lua, lua_upvalueindex(UPVALUE_OWNER));
    const Member *member = member_find(owner, lua_topointer(lua, 2));
    if (member) {
        ReedEntity entity = is_updating ? script->updating->entity : entity_of_self(lua);
        return writes ? member_set(lua, owner, member, entity)
                      : member_get(lua, owner, member, entity);
    }

    if (writes) {
        lua_rawset(lua, 1);
        return 0;
    }
    lua_gettable(lua, lua_upvalueindex(UPVALUE_METHODS));
    return 1;
}

static int instance_index(lua_State *lua) {
    return access_instance(lua, false);
}

static int instance_newindex(lua_State *lua) {
    return access_instance(lua, true);
}

static int instance_tostring(lua_State *lua) {
    const Owner *owner = lua_touserdata(lua, lua_upvalueindex(UPVALUE_OWNER));
    lua_pushfstring(lua, "%s of %s", owner->name,
                    describe_entity(script_of(lua), entity_of_self(lua)));
    return 1;
}

bool instance_to_handle(lua_State *lua, int index, Handle *handle) {
    int top = lua_gettop(lua);
    index = lua_absindex(lua, index);
    bool is_instance = lua_istable(lua, index) && lua_getmetatable(lua, index) &&
                       lua_rawgeti(lua, -1, 1) == LUA_TLIGHTUSERDATA &&
                       is_handle(lua_touserdata(lua, -1));
    if (is_instance) {
        handle->owner = unpack_handle(lua_touserdata(lua, -1)).owner;
        lua_pushliteral(lua, "entity");
        is_instance = lua_rawget(lua, index) == LUA_TLIGHTUSERDATA;
        handle->entity = unpack_handle(lua_touserdata(lua, -1)).entity;
    }
    lua_settop(lua, top);
    return is_instance;
}

void push_instance_chunk(lua_State *lua, const Owner *owner, uint32_t index) {
    push_reference(lua, owner->instances);
    if (lua_rawgeti(lua, -1, index / INSTANCE_CHUNK_SIZE + 1) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, index / INSTANCE_CHUNK_SIZE + 1);
    }
    lua_remove(lua, -2);
}

static bool has_table(const Owner *owner, ReedEntity entity) {
    const InstanceState *state = instance_state(owner, entity);
    return state && reed_entity_equal(state->entity, entity);
}

void push_instance(lua_State *lua, const Owner *owner, ReedEntity entity) {
    push_instance_chunk(lua, owner, entity.index);
    if (has_table(owner, entity)) {
        lua_rawgeti(lua, -1, entity.index % INSTANCE_CHUNK_SIZE + 1);
    } else {
        lua_createtable(lua, 0, 1);
        push_handle(lua, 0, entity);
        lua_setfield(lua, -2, "entity");
        push_reference(lua, owner->metatable);
        lua_setmetatable(lua, -2);

        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, entity.index % INSTANCE_CHUNK_SIZE + 1);
        instance_state(owner, entity)->entity = entity;
    }
    lua_remove(lua, -2);
}

void instances_strip(lua_State *lua, const Owner *owner, ReedEntity entity) {
    if (!has_table(owner, entity) || !lua_checkstack(lua, 6)) {
        return;
    }

    push_instance(lua, owner, entity);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_istable(lua, -1) || lua_type(lua, -1) == LUA_TSTRING) {
            lua_pushvalue(lua, -2);
            lua_pushnil(lua);
            lua_rawset(lua, -5);
        }
    }
    lua_pop(lua, 1);
}

void instances_sweep(lua_State *lua) {
    ReedScript *script = script_of(lua);
    push_reference(lua, script->released);
    int released = lua_gettop(lua);
    for (lua_Integer i = (lua_Integer)lua_rawlen(lua, released); i > 0; i--) {
        lua_rawgeti(lua, released, i);
        Handle handle = unpack_handle(lua_touserdata(lua, -1));
        const Owner *owner = script->owners.items[handle.owner];
        uint32_t index = handle.entity.index;

        // Another component may have taken the place already.
        if (!reed_bitset_has(&owner->column->present, index)) {
            held_release(lua, owner, index);
            push_instance_chunk(lua, owner, index);
            lua_pushnil(lua);
            lua_rawseti(lua, -2, index % INSTANCE_CHUNK_SIZE + 1);
        }

        lua_pushnil(lua);
        lua_rawseti(lua, released, i);
        lua_settop(lua, released);
    }
    lua_pop(lua, 1);
}

void instances_prepare(lua_State *lua, Owner *owner) {
    static const luaL_Reg metamethods[] = {{"__index", instance_index},
                                           {"__newindex", instance_newindex},
                                           {"__tostring", instance_tostring},
                                           {0}};
    ReedScript *script = script_of(lua);
    int methods = lua_gettop(lua);
    lua_createtable(lua, 1, 16);
    lua_pushlightuserdata(lua, owner);
    lua_pushvalue(lua, methods);
    lua_pushliteral(lua, "entity");
    luaL_setfuncs(lua, metamethods, UPVALUE_ENTITY_KEY);

    lua_pushvalue(lua, methods);
    lua_setfield(lua, -2, "__metatable");
    push_handle(lua, owner->number, REED_NO_ENTITY);
    lua_rawseti(lua, -2, 1);

    owner->metatable = luaL_ref(lua, LUA_REGISTRYINDEX);
    owner->methods = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_newtable(lua);
    owner->instances = luaL_ref(lua, LUA_REGISTRYINDEX);
    REED_ARRAY_PUSH(&script->declared, owner);
    if (!owner->script) {
        owner->script = script;
        callbacks_join_lifecycle(owner);
    }
}

void instances_retype(Owner *owner, const ReedType *type) {
    ReedColumn *column = owner->column;
    REED_ARRAY(InstanceState) states = {0};
    reed_world_sync(owner->script->world);
    REED_BITSET_EACH(index, &column->present) {
        REED_ARRAY_PUSH(&states, *(InstanceState *)reed_column_write_at(column, index));
    }

    reed_column_retype(column, type);
    uint32_t index = reed_bitset_next(&column->present, 0);
    REED_ARRAY_EACH(state, &states) {
        *(InstanceState *)reed_column_write_at(column, index) = *state;
        index = reed_bitset_next(&column->present, index + 1);
    }
    REED_ARRAY_FREE(&states);
}

void instances_revive(const Owner *owner) {
    REED_BITSET_EACH(index, &owner->column->present) {
        ReedEntity entity = reed_entity_at(owner->script->world, index);
        if (instance_state(owner, entity)->has_failed) {
            instance_state(owner, entity)->has_failed = false;
            reed_column_set_enabled(owner->column, entity, true);
        }
    }
}
