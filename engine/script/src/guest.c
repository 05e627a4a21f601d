#include "internal.h"

#include "world_functions.h"

void reed_script_admit_guest(ReedScript *script, const ReedScriptGuest *guest) {
    REED_ASSERT(!script->main && !script->guest.source);
    script->guest = *guest;
}

static int open_guest(lua_State *lua) {
    ReedScript *script = script_of(lua);
    prelude_compile(lua, script->guest.source);
    lua_newtable(lua);
    bindings_open(lua, *script->guest.functions);
    push_reference(lua, script->internals);
    lua_call(lua, 2, 1);
    script->guest_step = luaL_ref(lua, LUA_REGISTRYINDEX);
    return 0;
}

void guest_load(ReedScript *script) {
    if (script->guest.source) {
        guard_enter(script, open_guest, NULL);
        modules_run(script, script->guest.file);
    }
}

static int step_guest(lua_State *lua) {
    ReedScript *script = script_of(lua);
    push_reference(lua, script->guest_step);
    lua_pushnumber(lua, script->state->delta);
    lua_pushnumber(lua, tick_seconds(script));
    lua_call(lua, 2, 0);
    return 0;
}

void reed_script_step_guest(ReedScript *script) {
    if (script->guest_step) {
        guard_enter(script, step_guest, NULL);
    }
}
