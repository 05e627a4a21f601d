// Loads a project's Lua files, each once, at start-up or through `require`.
#include "internal.h"

#include <reed/unicode.h>

#include <stdio.h>

#define SOURCE_SIZE_LIMIT REED_MIB(64)

/// How far down the stack a cycle is looked for.
#define SEARCHED_FRAMES 1000

bool modules_compile(lua_State *lua, const char *path, ReedString bytes) {
    ReedScript *script = script_of(lua);
    const char *name = reed_arena_format(&script->arena, "@%s", path);
    REED_ARRAY_PUSH(&script->files, name + 1);

    ReedText storage = {0};
    ReedString source = reed_unicode_decode(bytes, &storage);
    int status = luaL_loadbufferx(lua, source.text, source.length, name, "t");
    reed_text_free(&storage);
    return status == LUA_OK;
}

static lua_Integer hash_source(ReedBytes bytes) {
    return (lua_Integer)(reed_hash_bytes(bytes.data, bytes.size, 0) | 1);
}

lua_Integer modules_hash(const ReedScript *script, const char *path) {
    ReedBytes bytes;
    if (!reed_project_read(script->desc.project, path, SOURCE_SIZE_LIMIT, &bytes, NULL)) {
        return 0;
    }

    lua_Integer hash = hash_source(bytes);
    reed_free(bytes.data);
    return hash;
}

/// Returns the hash of its bytes.
static lua_Integer compile_file(lua_State *lua, const char *path) {
    ReedScript *script = script_of(lua);
    ReedBytes bytes;
    if (!reed_project_read(script->desc.project, path, SOURCE_SIZE_LIMIT, &bytes,
                           &script->complaint)) {
        raise_complaint(lua, NULL);
    }

    bool is_compiled = modules_compile(lua, path, reed_bytes_string(bytes));
    lua_Integer hash = hash_source(bytes);
    reed_free(bytes.data);
    if (!is_compiled) {
        lua_error(lua);
    }
    return hash;
}

/// Pushes what the file returns, and notes that it has run as it now is.
static void run_file(lua_State *lua, const char *path) {
    ReedScript *script = script_of(lua);
    lua_Integer hash = compile_file(lua, path);
    const char *outer = prelude_enter_file(lua, path, true);
    lua_call(lua, 0, 1);
    prelude_enter_file(lua, outer, false);

    push_reference(lua, script->sources);
    lua_pushinteger(lua, hash);
    lua_setfield(lua, -2, path);
    lua_pop(lua, 1);
}

static bool is_running_top_level(lua_State *lua, const char *path) {
    lua_Debug frame;
    for (int level = 0; level < SEARCHED_FRAMES && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "S", &frame);
        if (frame.linedefined == 0 && frame.source[0] == '@' &&
            strcmp(frame.source + 1, path) == 0) {
            return true;
        }
    }
    return false;
}

/// The script's `modules` has false for a file that has begun and has not returned.
void modules_push(lua_State *lua, const char *path) {
    ReedScript *script = script_of(lua);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    push_reference(lua, script->modules);
    int modules = lua_gettop(lua);
    lua_pushlstring(lua, path, strlen(path));
    lua_pushvalue(lua, -1);

    int type = lua_rawget(lua, modules);
    if (type == LUA_TTABLE) {
        lua_rawgeti(lua, -1, 1);
        return;
    }
    if (type == LUA_TBOOLEAN) {
        raise_error(lua,
                    is_running_top_level(lua, path)
                        ? "%s has not finished loading: files require each other in a cycle"
                        : "%s could not be loaded",
                    path);
    }

    lua_pushvalue(lua, modules + 1);
    lua_pushboolean(lua, false);
    lua_rawset(lua, modules);
    run_file(lua, path);
    if (lua_isnil(lua, -1)) {
        lua_pushboolean(lua, true);
    }

    lua_pushvalue(lua, modules + 1);
    lua_createtable(lua, 1, 0);
    lua_pushvalue(lua, -3);
    lua_rawseti(lua, -2, 1);
    lua_rawset(lua, modules);
}

/// Pushes the one spelling of a project's file, or returns null when there is no such file.
static const char *push_true_path(lua_State *lua, const char *path) {
    const ReedProject *project = script_of(lua)->desc.project;
    ReedPath found;
    if (!reed_project_resolve(project, path, &found, NULL) ||
        reed_project_kind_of(project, found.text) != REED_FILE_REGULAR) {
        return NULL;
    }

    return lua_pushstring(lua, reed_project_path_of(project, found.text).text);
}

/// Pushes the path of the module that `require` means by `stem`, or returns null. The project's own
/// come first; after them, the stem's first part may name a plugin.
static const char *push_module_path(lua_State *lua, const char *stem) {
    size_t owner_length = strcspn(stem, "/\\");
    const char *owner = lua_pushlstring(lua, stem, owner_length);
    const char *places[] = {
        lua_pushfstring(lua, REED_SCRIPT_FOLDER "/%s", stem), stem,
        lua_pushfstring(lua, REED_PLUGIN_FOLDER "/%s/Content/" REED_SCRIPT_FOLDER "%s", owner,
                        stem + owner_length)};

    const char *path = NULL;
    for (size_t i = 0; i < 2 * REED_COUNT(places) && !path; i++) {
        path = push_true_path(
            lua, lua_pushfstring(lua, i % 2 ? "%s/init.lua" : "%s.lua", places[i / 2]));
    }
    return path;
}

static int require(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    lua_pushvalue(lua, 1);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
        modules_push(lua, lua_tostring(lua, -1));
        return 1;
    }

    size_t suffix = reed_path_has_suffix(name, ".lua") ? strlen(".lua") : 0;
    const char *stem = lua_pushlstring(lua, name, strlen(name) - suffix);
    stem = strpbrk(stem, "/\\") ? stem : luaL_gsub(lua, stem, ".", "/");
    const char *path = push_module_path(lua, stem);
    if (!path) {
        raise_error(lua,
                    "module \"%s\" not found: the project has no " REED_SCRIPT_FOLDER "/%s.lua",
                    name, stem);
    }

    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, lua_upvalueindex(1));
    modules_push(lua, path);
    return 1;
}

static int run_once(lua_State *lua) {
    const char *given = lua_touserdata(lua, 1);
    const char *path = push_true_path(lua, given);
    push_reference(lua, script_of(lua)->modules);
    if (!path || lua_getfield(lua, -1, path) == LUA_TNIL) {
        modules_push(lua, path ? path : given);
    }
    return 0;
}

void modules_run(ReedScript *script, const char *path) {
    guard_start_tick(script);
    guard_run(script, run_once, (void *)path, &(Culprit){.file = path});
}

static int compile_once(lua_State *lua) {
    const char *path = lua_touserdata(lua, 1);
    push_reference(lua, script_of(lua)->modules);
    if (lua_getfield(lua, -1, path) == LUA_TNIL) {
        compile_file(lua, path);
    }
    return 0;
}

void reed_script_check_syntax(ReedScript *script, const char *path, ReedProblems *problems) {
    if (!script->main) {
        script_open(script);
    }
    script->problems = problems;
    guard_run(script, compile_once, (void *)path, &(Culprit){.file = path});
    script->problems = NULL;
}

void modules_open(lua_State *lua) {
    lua_newtable(lua);
    script_of(lua)->modules = luaL_ref(lua, LUA_REGISTRYINDEX);

    lua_newtable(lua);
    script_of(lua)->sources = luaL_ref(lua, LUA_REGISTRYINDEX);

    // The file that each name meant, so that `require` in a callback does not look at the disk
    // again.
    lua_newtable(lua);
    lua_pushcclosure(lua, require, 1);
    lua_setglobal(lua, "require");
}
