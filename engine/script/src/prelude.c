// Runs the parts of the library that are written in Lua, and gives them what scripts may not have.
#include "internal.h"

#include "world_functions.h"

const char *embedded_lua(const char *name) {
    const ReedEmbeddedFile *file = lua_files;
    while (strcmp(file->name, name) != 0) {
        file++;
    }
    return file->text;
}

/// `guard(component, callback, ...)` calls it, and gives whether it ran without an error, and
/// whether it was stopped as a runaway. The component, which may be nil, takes the blame.
static int guard(lua_State *lua) {
    Culprit culprit = {.callback = "a task"};
    Handle handle;
    if (instance_to_handle(lua, 1, &handle)) {
        culprit.owner = script_of(lua)->owners.items[handle.owner];
        culprit.entity = handle.entity;
    }
    lua_pushboolean(lua, guard_call(lua, lua_gettop(lua) - 2, &culprit));
    lua_pushboolean(lua, culprit.ran_away);
    return 2;
}

/// `rethrow(coroutine, problem)` raises its error with the coroutine's own traceback.
static int rethrow(lua_State *lua) {
    ReedScript *script = script_of(lua);
    failure_describe(script, lua_tothread(lua, 1), error_text(lua, 2));
    script->failure.is_described = true;
    return lua_error(lua);
}

/// `place(coroutine)` gives the file and the line of the game's that it is at, if there are any.
static int place(lua_State *lua) {
    lua_Debug frame;
    if (!find_caller(lua_tothread(lua, 1), &frame)) {
        return 0;
    }
    lua_pushstring(lua, frame.source + 1);
    lua_pushinteger(lua, frame.currentline);
    return 2;
}

/// `status(value)` is "gone", "paused", "idle" or "running" for a component, and otherwise nil.
static int status(lua_State *lua) {
    ReedScript *script = script_of(lua);
    Handle handle;
    if (!to_handle(lua, 1, &handle) || handle.owner == 0) {
        return 0;
    }

    const Owner *owner = script->owners.items[handle.owner];
    bool is_there = reed_entity_is_alive(script->world, handle.entity) &&
                    reed_column_has(owner->column, handle.entity);
    if (is_there && owner->script) {
        push_instance(lua, owner, handle.entity);
        is_there = lua_rawequal(lua, 1, -1);
    }

    lua_pushstring(lua, !is_there                                             ? "gone"
                        : component_is_running(owner->column, handle.entity)  ? "running"
                        : reed_entity_is_paused(script->world, handle.entity) ? "paused"
                                                                              : "idle");
    return 1;
}

/// `convert(target, key, value)` gives the value as the target's field would give it back, and
/// whether that field holds whole numbers.
static int convert(lua_State *lua) {
    Handle handle;
    const Owner *owner =
        to_handle(lua, 1, &handle) ? script_of(lua)->owners.items[handle.owner] : NULL;
    const Member *member = owner ? member_find(owner, lua_topointer(lua, 2)) : NULL;
    ReedField field = member && member->field ? *member->field : (ReedField){"value"};

    lua_pushvalue(lua, 2);
    lua_gettable(lua, 1);
    const Vector *present = to_vector(lua, -1);
    field.kind = present ? present->kind : field.kind;

    _Alignas(double) char value[sizeof(ReedVec4)] = {0};
    if (field.kind == REED_KIND_OPAQUE || field.kind == REED_KIND_NAME ||
        field.kind > REED_KIND_COLOR) {
        lua_settop(lua, 3);
        return 1;
    }
    if (!read_field(lua, 3, &field, value)) {
        raise_complaint(lua, "tween");
    }

    push_field(lua, &field, value);
    lua_pushboolean(lua, field.kind == REED_KIND_INT32 || field.kind == REED_KIND_UINT32);
    return 2;
}

void prelude_compile(lua_State *lua, const char *source) {
    if (luaL_loadbufferx(lua, source, strlen(source), "=reed", "t") != LUA_OK) {
        lua_error(lua);
    }
}

void prelude_open(lua_State *lua) {
    static const luaL_Reg functions[] = {{"guard", guard},
                                         {"rethrow", rethrow},
                                         {"place", place},
                                         {"status", status},
                                         {"convert", convert},
                                         {"declare_component", declare_component},
                                         {"declare_system", declare_system},
                                         {0}};
    static const char *const files[] = {"standard.lua", "tasks.lua", "components.lua"};

    lua_newtable(lua);
    set_functions(lua, functions);
    for (size_t i = 0; i < (script_of(lua)->world ? REED_COUNT(files) : 1); i++) {
        prelude_compile(lua, embedded_lua(files[i]));
        lua_pushvalue(lua, -2);
        lua_call(lua, 1, 0);
    }
    script_of(lua)->internals = luaL_ref(lua, LUA_REGISTRYINDEX);
}

void prelude_step_tasks(lua_State *lua) {
    ReedScript *script = script_of(lua);
    push_reference(lua, script->internals);
    lua_getfield(lua, -1, "step_tasks");
    lua_pushnumber(lua, script->state->delta);
    lua_pushnumber(lua, tick_seconds(script));
    lua_call(lua, 2, 0);
    lua_pop(lua, 1);
}

const char *prelude_enter_file(lua_State *lua, const char *path, bool is_starting) {
    ReedScript *script = script_of(lua);
    push_reference(lua, script->internals);
    if (lua_getfield(lua, -1, "enter_file") == LUA_TFUNCTION) {
        lua_pushstring(lua, path);
        lua_pushboolean(lua, is_starting);
        lua_call(lua, 2, 1);
    }

    const char *outer =
        lua_isstring(lua, -1) ? reed_name_text(reed_name(lua_tostring(lua, -1))) : NULL;
    lua_pop(lua, 2);
    return outer;
}
