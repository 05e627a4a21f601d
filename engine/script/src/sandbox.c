// Lua's standard library, less what reaches outside the game, with replacements for the functions
// that could not be interrupted or would differ between runs. lua/standard.lua has some more.
#include "internal.h"

#include <lualib.h>

#include <stdio.h>

/// Functions that shift items do so in C, where no hook runs. No real list is longer than this.
#define SHIFT_LIMIT ((lua_Integer)1 << 27)

/// Calls the library function that the running one replaces, in the same frame, so that its
/// messages name the function as the script did.
static int call_original(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static int call_upvalue(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

/// As tostring, but an object is numbered by its place in the heap rather than its address.
static const char *push_text(lua_State *lua, int index, size_t *length) {
    int type = lua_type(lua, index);
    bool is_object = type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD;
    if (!is_object || luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL) {
        lua_pop(lua, is_object ? 1 : 0);
        return luaL_tolstring(lua, index, length);
    }

    uintptr_t offset = (uintptr_t)lua_topointer(lua, index) - (uintptr_t)script_of(lua)->heap;
    char text[32];
    *length = (size_t)snprintf(text, sizeof text, "%s: 0x%08x", lua_typename(lua, type),
                               offset <= UINT32_MAX ? (uint32_t)offset : 0);
    return lua_pushlstring(lua, text, *length);
}

static int base_tostring(lua_State *lua) {
    size_t length;
    luaL_checkany(lua, 1);
    push_text(lua, 1, &length);
    return 1;
}

static int base_print(lua_State *lua) {
    int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        size_t length;
        luaL_addstring(&line, i > 1 ? "\t" : "");
        push_text(lua, i, &length);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '\n');

    const ReedScript *script = script_of(lua);
    if (script->output) {
        reed_text_append(script->output, (ReedString){luaL_buffaddr(&line), luaL_bufflen(&line)});
    } else if (script->is_silent) {
        return 0;
    } else if (script->logs_printing) {
        reed_log(REED_LOG_INFO, "print", "%.*s", (int)luaL_bufflen(&line) - 1,
                 luaL_buffaddr(&line));
    } else if (!script->desc.is_quiet) {
        fwrite(luaL_buffaddr(&line), 1, luaL_bufflen(&line), stdout);
        fflush(stdout);
    }
    return 0;
}

static int base_load(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TSTRING);
    lua_settop(lua, REED_MAX(lua_gettop(lua), 3));
    lua_pushliteral(lua, "t");
    lua_replace(lua, 3);
    return call_original(lua);
}

/// Lua runs finalisers with hooks off, so one that looped could not be stopped. An object gets one
/// only if its metatable has it at this moment.
static int base_setmetatable(lua_State *lua) {
    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        if (lua_rawget(lua, 2) != LUA_TNIL) {
            raise_error(lua, "scripts cannot use __gc; clean up in on_destroy or __close instead");
        }
        lua_pop(lua, 1);
    }
    return call_original(lua);
}

static int base_collectgarbage(lua_State *lua) {
    static const char *const allowed[] = {"collect", "count", "step", NULL};
    luaL_checkoption(lua, 1, "collect", allowed);
    return call_original(lua);
}

/// A message handler for an error from a hook also runs with hooks off.
static int handle_unless_stopping(lua_State *lua) {
    return guard_is_stopping(script_of(lua)) ? 1 : call_upvalue(lua);
}

static int base_xpcall(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, handle_unless_stopping, 1);
    lua_replace(lua, 2);
    return call_original(lua);
}

static int run_in_library(lua_State *lua, lua_CFunction function) {
    Watchdog *watchdog = &script_of(lua)->watchdog;
    bool was_in_library = watchdog->is_in_library;
    watchdog->is_in_library = true;
    int count = function(lua);
    watchdog->is_in_library = was_in_library;
    return count;
}

static int string_search(lua_State *lua) {
    return run_in_library(lua, call_original);
}

static int replace_match(lua_State *lua) {
    guard_check(lua);
    if (!lua_istable(lua, lua_upvalueindex(1))) {
        return call_upvalue(lua);
    }
    lua_settop(lua, 1);
    lua_gettable(lua, lua_upvalueindex(1));
    return 1;
}

/// For a table or a C function, `gsub` makes strings and runs the collector between hooks. It is
/// stopped at a match, since a jump out of the collector would damage the heap.
static int string_gsub(lua_State *lua) {
    if (lua_istable(lua, 3) || lua_iscfunction(lua, 3)) {
        lua_pushvalue(lua, 3);
        lua_pushcclosure(lua, replace_match, 1);
        lua_replace(lua, 3);
    }
    return string_search(lua);
}

/// The flag alone does not tell: an error leaves it set, and so does a callback of `gsub`. Each
/// function that searches has a string for its second upvalue, as Lua's own iterator of `gmatch`
/// does, and no other has.
bool sandbox_is_searching(lua_State *lua) {
    return script_of(lua)->watchdog.is_in_library &&
           lua_type(lua, lua_upvalueindex(2)) == LUA_TSTRING;
}

static int string_next_match(lua_State *lua) {
    return run_in_library(lua, call_upvalue);
}

static int string_gmatch(lua_State *lua) {
    call_original(lua);
    lua_pushcclosure(lua, string_next_match, 1);
    return 1;
}

static int string_format(lua_State *lua) {
    size_t length;
    const char *format = luaL_checklstring(lua, 1, &length);
    int argument = 1;
    for (size_t i = 0; i < length; i++) {
        if (format[i] != '%') {
            continue;
        }

        i += 1 + strspn(format + i + 1, "-+ #.0123456789");
        if (format[i] == 'p') {
            raise_error(lua, "%%p would differ from run to run; use %%s");
        }

        argument += format[i] != '%';
        if (argument <= lua_gettop(lua) && format[i] == 's' && !lua_isstring(lua, argument)) {
            push_text(lua, argument, &(size_t){0});
            lua_replace(lua, argument);
        }
    }
    return call_original(lua);
}

static int shift_within_limit(lua_State *lua, lua_Integer first, lua_Integer last) {
    if (last > first && (lua_Unsigned)last - (lua_Unsigned)first > SHIFT_LIMIT) {
        raise_error(lua, "too many items to move");
    }
    return call_original(lua);
}

static int table_move(lua_State *lua) {
    return shift_within_limit(lua, luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3));
}

static int table_insert(lua_State *lua) {
    bool shifts = lua_gettop(lua) > 2 && lua_istable(lua, 1);
    return shift_within_limit(lua, 0, shifts ? luaL_len(lua, 1) : 0);
}

static int table_remove(lua_State *lua) {
    bool shifts = lua_gettop(lua) > 1 && lua_istable(lua, 1);
    return shift_within_limit(lua, 0, shifts ? luaL_len(lua, 1) : 0);
}

static int math_random(lua_State *lua) {
    int count = lua_gettop(lua);
    uint64_t bits = reed_random_next(&script_of(lua)->state->random);
    if (count == 0) {
        lua_pushnumber(lua, (double)(bits >> 11) * 0x1p-53);
        return 1;
    }

    luaL_argcheck(lua, count <= 2, 3, "at most two numbers expected");
    lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, count);
    if (count == 1 && high == 0) {
        lua_pushinteger(lua, (lua_Integer)bits);
        return 1;
    }

    luaL_argcheck(lua, low <= high, count, "interval is empty");
    __uint128_t span = (__uint128_t)((uint64_t)high - (uint64_t)low) + 1;
    uint64_t drawn = (uint64_t)low + (uint64_t)(span * bits >> 64);
    lua_pushinteger(lua, (lua_Integer)drawn);
    return 1;
}

static int math_randomseed(lua_State *lua) {
    if (!lua_isnoneornil(lua, 1)) {
        double seed = luaL_checknumber(lua, 1);
        script_of(lua)->state->random.state = reed_hash_bytes(&seed, sizeof seed, 0);
    }
    return 0;
}

/// Resumes or closes a coroutine, with the watchdog following it there and back.
static int coroutine_enter(lua_State *lua) {
    ReedScript *script = script_of(lua);
    luaL_checktype(lua, 1, LUA_TTHREAD);
    lua_State *thread = lua_tothread(lua, 1);

    // Nothing could stop its `__close` handlers, so none of its code may run again.
    if (guard_has_stopped(thread)) {
        lua_pushboolean(lua, false);
        lua_pushliteral(lua, "the coroutine was stopped");
        return 2;
    }

    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    guard_switch(script, thread);
    int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
    guard_switch(script, lua);
    return status == LUA_OK ? lua_gettop(lua) : lua_error(lua);
}

/// A coroutine that closes itself jumps past every protected call, the engine's too, so it may do
/// that only where it could yield.
static int coroutine_close(lua_State *lua) {
    if (lua_isnone(lua, 1)) {
        lua_pushthread(lua);
    }
    if (lua_tothread(lua, 1) == lua && !lua_isyieldable(lua)) {
        raise_error(lua, "a coroutine can close itself only where it could yield");
    }
    return coroutine_enter(lua);
}

typedef struct Replacement {
    const char *library, *name;
    lua_CFunction function; ///< Null removes it.
} Replacement;

static const Replacement replacements[] = {
    {"_G", "dofile"},
    {"_G", "loadfile"},
    {"_G", "warn"},
    {"_G", "collectgarbage", base_collectgarbage},
    {"_G", "load", base_load},
    {"_G", "print", base_print},
    {"_G", "setmetatable", base_setmetatable},
    {"_G", "tostring", base_tostring},
    {"_G", "xpcall", base_xpcall},
    {"coroutine", "close", coroutine_close},
    {"coroutine", "resume", coroutine_enter},
    {"math", "random", math_random},
    {"math", "randomseed", math_randomseed},
    {"string", "dump"},
    {"string", "find", string_search},
    {"string", "format", string_format},
    {"string", "gmatch", string_gmatch},
    {"string", "gsub", string_gsub},
    {"string", "match", string_search},
    {"string", "rep", string_search},
    {"table", "insert", table_insert},
    {"table", "move", table_move},
    {"table", "remove", table_remove},
};

static void replace(lua_State *lua, const Replacement *replacement) {
    lua_getglobal(lua, replacement->library);
    if (replacement->function) {
        lua_getfield(lua, -1, replacement->name);
        bool searches =
            replacement->function == string_search || replacement->function == string_gsub;
        searches ? (void)lua_pushliteral(lua, "search") : lua_pushnil(lua);
        lua_pushcclosure(lua, replacement->function, 2);
    } else {
        lua_pushnil(lua);
    }
    lua_setfield(lua, -2, replacement->name);
    lua_pop(lua, 1);
}

/// Makes closures of a library's bare C functions, so that they can be keys in a repeatable order.
static void box_functions(lua_State *lua, const char *library) {
    lua_getglobal(lua, library);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (!lua_iscfunction(lua, -1)) {
            continue;
        }
        if (lua_getupvalue(lua, -1, 1)) {
            lua_pop(lua, 1);
            continue;
        }

        lua_pushvalue(lua, -2);
        push_function(lua, lua_tocfunction(lua, -2));
        lua_rawset(lua, -5);
    }
    lua_pop(lua, 1);
}

void sandbox_open(lua_State *lua) {
    static const char *const libraries[] = {"_G", "coroutine", "math", "string", "table", "utf8"};
    luaL_openselectedlibs(
        lua, LUA_GLIBK | LUA_COLIBK | LUA_MATHLIBK | LUA_STRLIBK | LUA_TABLIBK | LUA_UTF8LIBK, 0);

    for (size_t i = 0; i < REED_COUNT(replacements); i++) {
        replace(lua, &replacements[i]);
    }
    for (size_t i = 0; i < REED_COUNT(libraries); i++) {
        box_functions(lua, libraries[i]);
    }
}
