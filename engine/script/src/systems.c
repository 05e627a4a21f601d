// Systems written in Lua. Each call gets lists: the aspect's entities, and their components.
#include "internal.h"

typedef struct SystemCall {
    LuaSystem *system;
    const char *callback;
    ReedEntity entity; ///< Null for a step.
} SystemCall;

static void add_in_order(ReedScript *script, LuaSystem *system) {
    REED_ARRAY_PUSH(&script->systems, system);
    LuaSystem **place = &script->systems.items[script->systems.count - 1];
    for (; place > script->systems.items && place[-1]->priority < system->priority; place--) {
        place[0] = place[-1];
    }
    *place = system;
}

int declare_system(lua_State *lua) {
    enum {
        ASPECT = 2,
        METHODS,
        PRIORITY
    };
    ReedScript *script = script_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    lua_Integer priority = luaL_checkinteger(lua, PRIORITY);
    if (!script->is_loading) {
        raise_error(lua, "systems are declared as scripts load, outside any callback or scene");
    }

    LuaSystem *system = NULL;
    REED_ARRAY_EACH(other, &script->systems) {
        system = strcmp((*other)->name, name) == 0 ? *other : system;
    }
    if (system && !system->may_be_redeclared) {
        raise_error(lua, "system \"%s\" is already declared at %s:%u", name, system->file,
                    system->line);
    }

    if (system) {
        renew_methods(lua, METHODS, system->methods);
    } else {
        system = REED_ARENA_NEW(&script->arena, LuaSystem, 1);
        *system = (LuaSystem){script, reed_arena_string(&script->arena, reed_string(name))};
        lua_pushvalue(lua, METHODS);
        system->methods = luaL_ref(lua, LUA_REGISTRYINDEX);
        lua_pushvalue(lua, METHODS);
    }
    if (!system->is_live || system->priority != priority) {
        REED_ARRAY_REMOVE_IF(other, &script->systems, *other == system);
        system->priority = priority;
        add_in_order(script, system);
    }

    lua_Debug frame;
    bool has_place = find_caller(lua, &frame);
    system->file =
        reed_arena_string(&script->arena, reed_string(has_place ? frame.source + 1 : ""));
    system->line = has_place ? (uint32_t)frame.currentline : 0;
    lua_pushvalue(lua, ASPECT);
    system->names = luaL_ref(lua, LUA_REGISTRYINDEX);
    system->is_live = system->is_new = true;
    system->may_be_redeclared = false;
    return 1;
}

/// Ends the list at `list` after `length` items.
static void cut_list(lua_State *lua, int list, lua_Integer length) {
    while (lua_rawgeti(lua, list, ++length) != LUA_TNIL) {
        lua_pushnil(lua);
        lua_rawseti(lua, list, length);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

/// Refills the `count` lists on top of the stack: the entities, and then their components.
static void fill_lists(lua_State *lua, const LuaSystem *system, int count) {
    const ReedWorld *world = system->script->world;
    int entities = lua_gettop(lua) - count + 1;
    lua_Integer length = 0;
    const ReedBatches *batches = reed_subscription_batches(system->subscription);
    REED_ARRAY_EACH(batch, batches) {
        REED_BATCH_EACH(index, *batch) {
            ReedEntity entity = reed_entity_at(world, index);
            push_handle(lua, 0, entity);
            lua_rawseti(lua, entities, ++length);
            for (int i = 1; i < count; i++) {
                const Owner *owner = system->components[i - 1];
                owner->script ? push_instance(lua, owner, entity)
                              : push_handle(lua, owner->number, entity);
                lua_rawseti(lua, entities + i, length);
            }
        }
    }

    for (int i = 0; i < count; i++) {
        cut_list(lua, entities + i, length);
    }
}

/// Pushes as many of the lists as the callback, at `function`, has parameters for.
static int push_lists(lua_State *lua, const LuaSystem *system, int function) {
    lua_Debug information;
    lua_pushvalue(lua, function);
    lua_getinfo(lua, ">u", &information);
    int count = (int)system->component_count + 1;
    count = information.isvararg ? count : REED_CLAMP(information.nparams - 2, 0, count);

    luaL_checkstack(lua, count + LUA_MINSTACK, NULL);
    for (int i = 0; i < count; i++) {
        push_reference(lua, system->lists);
        lua_rawgeti(lua, -1, i + 1);
        lua_remove(lua, -2);
    }
    if (count > 0) {
        fill_lists(lua, system, count);
    }
    return count;
}

static int call_system(lua_State *lua) {
    enum {
        SELF = 2,
        FUNCTION = 4
    };
    const SystemCall *call = lua_touserdata(lua, 1);
    push_reference(lua, call->system->methods);
    lua_getfield(lua, SELF, "enabled");
    if (!lua_toboolean(lua, -1) || lua_getfield(lua, SELF, call->callback) == LUA_TNIL) {
        return 0;
    }
    if (!lua_isfunction(lua, FUNCTION)) {
        raise_error(lua, "%s must be a function", call->callback);
    }

    lua_pushvalue(lua, SELF);
    if (reed_entity_is_null(call->entity)) {
        lua_pushnumber(lua, script_of(lua)->state->delta);
        lua_call(lua, 2 + push_lists(lua, call->system, FUNCTION), 0);
    } else {
        push_handle(lua, 0, call->entity);
        lua_call(lua, 2, 0);
    }
    return 0;
}

static int disable_system(lua_State *lua) {
    push_reference(lua, ((const LuaSystem *)lua_touserdata(lua, 1))->methods);
    lua_pushliteral(lua, "enabled");
    lua_pushboolean(lua, false);
    lua_rawset(lua, -3);
    return 0;
}

static void run(SystemCall call) {
    LuaSystem *system = call.system;
    Culprit culprit = {.callback = call.callback, .system = system->name, .file = system->file};
    if (!guard_run(system->script, call_system, &call, &culprit)) {
        guard_enter(system->script, disable_system, system);
    }
}

void systems_run(ReedScript *script, const char *callback) {
    REED_ARRAY_EACH(system, &script->systems) {
        if ((*system)->subscription) {
            reed_world_sync(script->world);
            run((SystemCall){*system, callback});
        }
    }
}

static void tell_each(ReedContext context, ReedBatch batch, const char *callback) {
    if (!((const LuaSystem *)context.self)->is_live) {
        return;
    }
    REED_BATCH_EACH(index, batch) {
        run((SystemCall){context.self, callback, reed_entity_at(context.world, index)});
    }
}

static void on_inserted(ReedContext context, ReedBatch batch) {
    tell_each(context, batch, "on_added");
}

static void on_removed(ReedContext context, ReedBatch batch) {
    tell_each(context, batch, "on_removed");
}

/// Looks up the components that the aspect on top of the stack lists under `key`.
static uint32_t resolve(lua_State *lua, const char *key, const ReedType **types,
                        const Owner **owners) {
    lua_getfield(lua, -1, key);
    lua_Unsigned count = lua_rawlen(lua, -1);
    if (count > REED_TYPE_SET_LIMIT) {
        raise_error(lua, "\"%s\" can list at most %d components", key, REED_TYPE_SET_LIMIT);
    }

    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        owners[i] = check_component_name(lua, -1);
        types[i] = owners[i]->column->type;
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return (uint32_t)count;
}

static int subscribe(lua_State *lua) {
    LuaSystem *system = lua_touserdata(lua, 1);
    ReedAspect aspect = {0};
    const Owner *others[REED_TYPE_SET_LIMIT];
    push_reference(lua, system->names);
    system->component_count = resolve(lua, "all", aspect.all, system->components);
    resolve(lua, "one", aspect.one, others);
    resolve(lua, "exclude", aspect.exclude, others);

    lua_newtable(lua);
    for (uint32_t i = 0; i <= system->component_count; i++) {
        lua_newtable(lua);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    system->lists = luaL_ref(lua, LUA_REGISTRYINDEX);
    system->subscription = reed_world_subscribe(system->script->world, &aspect);
    return 0;
}

/// A listener cannot be taken back, so a system whose aspect has changed goes on as a copy.
static void start(ReedScript *script, LuaSystem **place) {
    LuaSystem *system = *place;
    LuaSystem next = *system;
    Culprit culprit = {
        .callback = "the aspect", .system = next.name, .file = next.file, .line = next.line};
    if (!guard_run(script, subscribe, &next, &culprit)) {
        return;
    }
    if (next.subscription == system->subscription) {
        *system = next;
        return;
    }

    system->is_live = false;
    *place = reed_arena_copy(&script->arena, &next, sizeof next);
    reed_subscription_listen(next.subscription, &(ReedListener){*place, on_inserted, on_removed});
}

void systems_start(ReedScript *script) {
    REED_ARRAY_EACH(system, &script->systems) {
        if ((*system)->is_new) {
            (*system)->is_new = false;
            start(script, system);
        }
    }
}
