// The `self` of a script component, and the calls made on it. It is a table of the private data;
// the declared fields live in the component's column, and are reached through its metatable.
#include "internal.h"

#include <reed/world_swap.h>

/// Instances are kept in tables of this many, since the collector marks a table in a single step.
#define CHUNK_SIZE 1024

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

static void push_chunk(lua_State *lua, const Owner *owner, uint32_t index) {
    push_reference(lua, owner->instances);
    if (lua_rawgeti(lua, -1, index / CHUNK_SIZE + 1) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, index / CHUNK_SIZE + 1);
    }
    lua_remove(lua, -2);
}

static InstanceState *state_of(const Owner *owner, ReedEntity entity) {
    return (InstanceState *)reed_column_get(owner->column, entity);
}

static bool has_table(const Owner *owner, ReedEntity entity) {
    const InstanceState *state = state_of(owner, entity);
    return state && reed_entity_equal(state->entity, entity);
}

void push_instance(lua_State *lua, const Owner *owner, ReedEntity entity) {
    push_chunk(lua, owner, entity.index);
    if (has_table(owner, entity)) {
        lua_rawgeti(lua, -1, entity.index % CHUNK_SIZE + 1);
    } else {
        lua_createtable(lua, 0, 1);
        push_handle(lua, 0, entity);
        lua_setfield(lua, -2, "entity");
        push_reference(lua, owner->metatable);
        lua_setmetatable(lua, -2);

        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, entity.index % CHUNK_SIZE + 1);
        state_of(owner, entity)->entity = entity;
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
            push_chunk(lua, owner, index);
            lua_pushnil(lua);
            lua_rawseti(lua, -2, index % CHUNK_SIZE + 1);
        }

        lua_pushnil(lua);
        lua_rawseti(lua, released, i);
        lua_settop(lua, released);
    }
    lua_pop(lua, 1);
}

bool instances_may_handle(lua_State *lua, const Owner *owner, const char *callback) {
    int top = lua_gettop(lua);
    push_reference(lua, owner->methods);
    bool may_handle = lua_getmetatable(lua, -1) || lua_getfield(lua, -1, callback) != LUA_TNIL;
    lua_settop(lua, top);
    return may_handle;
}

/// Takes a Culprit, and the arguments of its callback.
static int call_callback(lua_State *lua) {
    const Culprit *culprit = lua_touserdata(lua, 1);
    push_reference(lua, culprit->owner->methods);
    if (lua_getfield(lua, -1, culprit->callback) == LUA_TNIL) {
        return 0;
    }

    lua_replace(lua, 1);
    lua_pop(lua, 1);
    push_instance(lua, culprit->owner, culprit->entity);
    lua_insert(lua, 2);
    lua_call(lua, lua_gettop(lua) - 1, 0);
    return 0;
}

static void notify(const Owner *owner, ReedEntity entity, const char *callback) {
    Culprit culprit = {owner, entity, callback};
    guard_run(owner->script, call_callback, &culprit, &culprit);
}

static void notify_unless_failed(ReedContext context, ReedEntity entity, const char *callback) {
    if (!state_of(context.self, entity)->has_failed) {
        notify(context.self, entity, callback);
    }
}

/// Makes the table, so that a batch of updates need not ask whether each exists.
static int call_init(lua_State *lua) {
    const Culprit *culprit = lua_touserdata(lua, 1);
    push_instance(lua, culprit->owner, culprit->entity);
    lua_pop(lua, 1);
    return call_callback(lua);
}

static void initialize(const Owner *owner, ReedEntity entity) {
    InstanceState *state = state_of(owner, entity);
    if (!state->is_initialized) {
        state->is_initialized = true;
        Culprit culprit = {owner, entity, "init"};
        guard_run(owner->script, call_init, &culprit, &culprit);
    }
}

static void on_init(ReedContext context, ReedEntity entity) {
    initialize(context.self, entity);
}

static void on_awake(ReedContext context, ReedEntity entity) {
    notify_unless_failed(context, entity, "awake");
}

static void on_enable(ReedContext context, ReedEntity entity) {
    notify_unless_failed(context, entity, "on_enable");
}

static void on_disable(ReedContext context, ReedEntity entity) {
    notify(context.self, entity, "on_disable");
}

static void on_start(ReedContext context, ReedEntity entity) {
    notify_unless_failed(context, entity, "start");
}

static void on_scene_changed(ReedContext context, ReedEntity entity) {
    notify_unless_failed(context, entity, "on_scene_changed");
}

/// The table stays until the next tick, for the `on_destroy` of others that look at it.
static int call_on_destroy(lua_State *lua) {
    const Culprit *culprit = lua_touserdata(lua, 1);
    push_reference(lua, script_of(lua)->released);
    push_handle(lua, culprit->owner->number, culprit->entity);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    lua_pop(lua, 1);
    return call_callback(lua);
}

static void on_destroy(ReedContext context, ReedEntity entity) {
    Culprit culprit = {context.self, entity, "on_destroy"};
    guard_run(culprit.owner->script, call_on_destroy, &culprit, &culprit);
}

typedef struct Update {
    Culprit culprit;
    ReedBatch batch;
    uint32_t next; ///< The place in the batch to go on from after an error.
} Update;

/// One protected call serves a whole batch, until one of its components fails.
static int call_updates(lua_State *lua) {
    enum {
        METHOD = 3,
        CHUNK
    };
    ReedScript *script = script_of(lua);
    Update *update = lua_touserdata(lua, 1);
    const Owner *owner = update->culprit.owner;
    uint32_t first = update->next;
    update->next = update->batch.count;

    push_reference(lua, owner->methods);
    if (lua_getfield(lua, -1, update->culprit.callback) == LUA_TNIL) {
        return 0;
    }

    uint32_t chunk = UINT32_MAX;
    for (update->next = first; update->next < update->batch.count;) {
        uint32_t index = (uint32_t)reed_batch_index(update->batch, update->next++);
        const InstanceState *state = reed_column_get_active(owner->column, index);
        if (!state || reed_entity_is_null(state->entity)) {
            continue;
        }
        if (chunk != index / CHUNK_SIZE) {
            chunk = index / CHUNK_SIZE;
            lua_settop(lua, METHOD);
            push_chunk(lua, owner, index);
        }

        guard_renew(script, &update->culprit, state->entity);
        lua_pushvalue(lua, METHOD);
        lua_rawgeti(lua, CHUNK, index % CHUNK_SIZE + 1);
        script->updating_table = lua_topointer(lua, -1);
        lua_pushnumber(lua, script->state->delta);
        lua_call(lua, 2, 0);
    }
    return 0;
}

static void run_updates(const Owner *owner, ReedBatch batch, const char *callback) {
    Update update = {{owner, .callback = callback}, batch};
    ReedScript *script = owner->script;
    script->updating = &update.culprit;
    while (!guard_run(script, call_updates, &update, &update.culprit) &&
           update.next < batch.count) {
    }
    script->updating_table = script->updating = NULL;
}

static void on_update(ReedContext context, ReedBatch batch) {
    run_updates(context.self, batch, "update");
}

static void on_late_update(ReedContext context, ReedBatch batch) {
    run_updates(context.self, batch, "late_update");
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
    if (owner->script) {
        return;
    }

    owner->script = script;
    reed_lifecycle_add(script->world,
                       &(ReedLifecycle){owner->column->type, owner, on_init, on_awake, on_enable,
                                        on_disable, on_start, on_update, on_late_update,
                                        on_scene_changed, on_destroy});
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
        if (state_of(owner, entity)->has_failed) {
            state_of(owner, entity)->has_failed = false;
            reed_column_set_enabled(owner->column, entity, true);
        }
    }
}

bool component_is_running(const ReedColumn *column, ReedEntity entity) {
    return reed_column_has(column, entity) &&
           reed_column_running(column, entity.index / REED_WORD_BITS) & reed_bit(entity.index);
}

static void send_to(lua_State *lua, const Owner *owner, ReedEntity entity, const char *callback,
                    int count) {
    // What was spawned a moment ago can be told things at once, but never before its `init`.
    if (component_is_running(owner->column, entity)) {
        initialize(owner, entity);
    }
    if (!component_is_running(owner->column, entity)) {
        return;
    }

    Culprit culprit = {owner, entity, callback};
    luaL_checkstack(lua, count + 3, NULL);
    lua_pushcfunction(lua, call_callback);
    lua_pushlightuserdata(lua, &culprit);
    for (int i = 0; i < count; i++) {
        lua_pushvalue(lua, -count - 2);
    }
    guard_call(lua, count + 1, &culprit);
}

void instances_send(lua_State *lua, ReedEntity entity, const char *callback, int count) {
    ReedScript *script = script_of(lua);
    for (uint32_t i = 0; i < script->declared.count; i++) {
        const Owner *owner = script->declared.items[i];
        if (reed_column_has(owner->column, entity) && instances_may_handle(lua, owner, callback)) {
            send_to(lua, owner, entity, callback, count);
        }
    }
}

/// Replaces the event's name at `index` with that of its callback.
static const char *name_callback(lua_State *lua, int index) {
    const char *callback = lua_pushfstring(lua, "on_%s", luaL_checkstring(lua, index));
    lua_replace(lua, index);
    return callback;
}

static int entity_send(lua_State *lua) {
    ReedEntity entity = check_entity_receiver(lua, "entity.send");
    const char *callback = name_callback(lua, 2);
    instances_send(lua, entity, callback, lua_gettop(lua) - 2);
    return 0;
}

static int broadcast(lua_State *lua) {
    ReedScript *script = script_of(lua);
    const char *callback = name_callback(lua, 1);

    // Gathered first, so that what a handler spawns does not hear the same event.
    int count = lua_gettop(lua) - 1;
    lua_newtable(lua);
    lua_Integer listeners = 0;
    for (uint32_t i = 0; i < script->declared.count; i++) {
        const Owner *owner = script->declared.items[i];
        if (!instances_may_handle(lua, owner, callback)) {
            continue;
        }
        REED_BITSET_EACH(index, &owner->column->present) {
            push_handle(lua, owner->number, reed_entity_at(script->world, index));
            lua_rawseti(lua, -2, ++listeners);
        }
    }

    lua_insert(lua, 1);
    for (lua_Integer i = 1; i <= listeners; i++) {
        lua_rawgeti(lua, 1, i);
        Handle handle = unpack_handle(lua_touserdata(lua, -1));
        lua_pop(lua, 1);
        send_to(lua, script->owners.items[handle.owner], handle.entity, callback, count);
    }
    return 0;
}

void instances_open(lua_State *lua) {
    lua_newtable(lua);
    script_of(lua)->released = luaL_ref(lua, LUA_REGISTRYINDEX);

    push_function(lua, broadcast);
    lua_setfield(lua, -2, "broadcast");
    push_function(lua, entity_send);
    add_entity_method(lua, "send");
}
