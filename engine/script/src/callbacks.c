// Calls the methods of script components: those of the lifecycle, and events.
#include "internal.h"

bool callbacks_may_handle(lua_State *lua, const Owner *owner, const char *callback) {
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
    if (!instance_state(context.self, entity)->has_failed) {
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
    InstanceState *state = instance_state(owner, entity);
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
        if (chunk != index / INSTANCE_CHUNK_SIZE) {
            chunk = index / INSTANCE_CHUNK_SIZE;
            lua_settop(lua, METHOD);
            push_instance_chunk(lua, owner, index);
        }

        guard_renew(script, &update->culprit, state->entity);
        lua_pushvalue(lua, METHOD);
        lua_rawgeti(lua, CHUNK, index % INSTANCE_CHUNK_SIZE + 1);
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

void callbacks_join_lifecycle(Owner *owner) {
    reed_lifecycle_add(owner->script->world,
                       &(ReedLifecycle){owner->column->type, owner, on_init, on_awake, on_enable,
                                        on_disable, on_start, on_update, on_late_update,
                                        on_scene_changed, on_destroy});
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

void callbacks_send(lua_State *lua, ReedEntity entity, const char *callback, int count) {
    ReedScript *script = script_of(lua);
    for (uint32_t i = 0; i < script->declared.count; i++) {
        const Owner *owner = script->declared.items[i];
        if (reed_column_has(owner->column, entity) && callbacks_may_handle(lua, owner, callback)) {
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
    callbacks_send(lua, entity, callback, lua_gettop(lua) - 2);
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
        if (!callbacks_may_handle(lua, owner, callback)) {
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

void callbacks_open(lua_State *lua) {
    lua_newtable(lua);
    script_of(lua)->released = luaL_ref(lua, LUA_REGISTRYINDEX);

    push_function(lua, broadcast);
    lua_setfield(lua, -2, "broadcast");
    push_function(lua, entity_send);
    add_entity_method(lua, "send");
}

typedef struct Message {
    ReedEntity entity;
    const char *callback;
    const ReedScriptArgument *arguments;
    uint32_t count;
} Message;

static int send_message(lua_State *lua) {
    const Message *message = lua_touserdata(lua, 1);
    luaL_checkstack(lua, (int)message->count + LUA_MINSTACK, NULL);
    for (uint32_t i = 0; i < message->count; i++) {
        push_field(lua, &message->arguments[i].field, message->arguments[i].value);
    }
    callbacks_send(lua, message->entity, message->callback, (int)message->count);
    return 0;
}

void reed_script_send(ReedScript *script, ReedEntity entity, const char *callback,
                      const ReedScriptArgument *arguments, uint32_t count) {
    if (script->main) {
        guard_enter(script, send_message, &(Message){entity, callback, arguments, count});
    }
}
