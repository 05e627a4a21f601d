// Runs Lua that a tool supplies: a file from outside the project, or a line from a prompt.
#include "internal.h"

typedef struct Chunk {
    const char *name;
    ReedString source;
} Chunk;

static bool compile(lua_State *lua, const Chunk *chunk) {
    ReedString source = chunk->source;
    return chunk->name ? modules_compile(lua, chunk->name, source)
                       : luaL_loadbufferx(lua, source.text, source.length, "=reed", "t") == LUA_OK;
}

static bool compile_as_expressions(lua_State *lua, const Chunk *chunk) {
    lua_pushliteral(lua, "return ");
    lua_pushlstring(lua, chunk->source.text, chunk->source.length);
    lua_concat(lua, 2);

    ReedString source;
    source.text = lua_tolstring(lua, -1, &source.length);
    return compile(lua, &(Chunk){chunk->name, source});
}

static int run_chunk(lua_State *lua) {
    const Chunk *chunk = lua_touserdata(lua, 1);
    bool shows_values = script_of(lua)->output && compile_as_expressions(lua, chunk);
    if (!shows_values && !compile(lua, chunk)) {
        lua_error(lua);
    }

    int first = lua_gettop(lua);
    lua_call(lua, 0, LUA_MULTRET);
    if (shows_values && lua_gettop(lua) >= first) {
        luaL_checkstack(lua, 1, NULL);
        lua_getglobal(lua, "print");
        lua_insert(lua, first);
        lua_call(lua, lua_gettop(lua) - first, 0);
    }
    return 0;
}

bool reed_script_evaluate(ReedScript *script, const char *name, ReedString source, ReedText *output,
                          ReedError *error) {
    if (!script->main) {
        script_open(script);
    }

    ReedProblems problems = {0};
    script->problems = &problems;
    script->output = output;
    guard_start_tick(script);
    bool went_well = guard_run(script, run_chunk, &(Chunk){name, source}, &(Culprit){.file = name});
    script->problems = NULL;
    script->output = NULL;

    // The failure of the chunk itself comes last, after those of any callbacks that it set off.
    if (!went_well && problems.list.count > 0 && error) {
        *error = problems.list.items[--problems.list.count].error;
    }
    reed_problems_flush(&problems, "script");
    reed_problems_free(&problems);
    return went_well;
}
