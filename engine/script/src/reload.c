// Runs changed files again. What others hold of a file, its tables of methods and the table that it
// returned, stays the same table and gets the new contents.
#include "internal.h"

#include <reed/scene_swap.h>
#include <reed/script_swap.h>

/// How far to follow functions' upvalues.
#define DEPTH_LIMIT 32

/// No file has this hash, which is even.
#define NEVER_RUN 2

enum {
    PATH = 2,
    OLD,
    FRESH,
    SEEN,
};

/// Makes the function on top of the stack, and those that it uses, see OLD in place of FRESH.
static void repoint(lua_State *lua, int depth) {
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, SEEN) != LUA_TNIL || !lua_isfunction(lua, -2) || lua_iscfunction(lua, -2) ||
        depth == DEPTH_LIMIT) {
        lua_pop(lua, 1);
        return;
    }

    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_copy(lua, -2, -1);
    lua_pushboolean(lua, true);
    lua_rawset(lua, SEEN);

    for (int number = 1; lua_getupvalue(lua, -1, number); number++) {
        if (lua_rawequal(lua, -1, FRESH)) {
            lua_pushvalue(lua, OLD);
            lua_setupvalue(lua, -3, number);
        }
        repoint(lua, depth + 1);
        lua_pop(lua, 1);
    }
}

/// The same for each function in the table on top of the stack, which it pops.
static void repoint_table(lua_State *lua) {
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        repoint(lua, 0);
    }
    lua_pop(lua, 1);
}

static void move_module(lua_State *lua) {
    ReedScript *script = script_of(lua);
    lua_newtable(lua);
    lua_pushvalue(lua, FRESH);
    repoint_table(lua);
    REED_ARRAY_EACH(owner, &script->declared) {
        push_reference(lua, (*owner)->methods);
        repoint_table(lua);
    }
    REED_ARRAY_EACH(system, &script->systems) {
        push_reference(lua, (*system)->methods);
        repoint_table(lua);
    }

    for (lua_pushnil(lua); lua_next(lua, FRESH); lua_pop(lua, 1)) {
        lua_pushvalue(lua, -2);
        lua_pushvalue(lua, lua_rawequal(lua, -2, FRESH) ? OLD : -2);
        lua_rawset(lua, OLD);
    }
    if (lua_getmetatable(lua, FRESH)) {
        lua_setmetatable(lua, OLD);
    }

    push_reference(lua, script->modules);
    lua_getfield(lua, -1, lua_tostring(lua, PATH));
    lua_pushvalue(lua, OLD);
    lua_rawseti(lua, -2, 1);
}

typedef struct Source {
    ReedName path;
    lua_Integer hash; ///< Of the file as it is now.
} Source;

static int run_again(lua_State *lua) {
    const Source *source = lua_touserdata(lua, 1);
    const char *path = lua_pushstring(lua, reed_name_text(source->path));

    // Another file may have required it meanwhile.
    push_reference(lua, script_of(lua)->sources);
    if (lua_getfield(lua, -1, path) != LUA_TNIL && lua_tointeger(lua, -1) == source->hash) {
        return 0;
    }

    lua_settop(lua, PATH);
    push_reference(lua, script_of(lua)->modules);
    if (lua_getfield(lua, -1, path) == LUA_TTABLE) {
        lua_rawgeti(lua, -1, 1);
    }
    lua_pushnil(lua);
    lua_setfield(lua, OLD, path);
    lua_copy(lua, -1, OLD);
    lua_settop(lua, OLD);

    modules_push(lua, path);
    lua_copy(lua, -1, FRESH);
    lua_settop(lua, FRESH);
    if (lua_istable(lua, OLD) && lua_istable(lua, FRESH) && !lua_rawequal(lua, OLD, FRESH)) {
        move_module(lua);
    }
    return 0;
}

#define NAMED_FILE_LIMIT 10

typedef struct Changes {
    REED_ARRAY(Source) sources; ///< In the order in which to run them.
    ReedMap paths;              ///< Those, and the files that are gone.
} Changes;

/// It allocates nothing in the heap, so looking makes no difference to the game. A file that is
/// outside scripts/ counts once it has been required.
static Changes find_changes(ReedScript *script, ReedNameArray *files) {
    lua_State *lua = script->main;
    ReedMap hashes = {0};
    REED_ARRAY_EACH(path, files) {
        reed_map_set(&hashes, path->id, NEVER_RUN);
    }

    push_reference(lua, script->sources);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        ReedName path = reed_name(lua_tostring(lua, -2));
        if (reed_map_set(&hashes, path.id, (uint64_t)lua_tointeger(lua, -1)) == 0) {
            REED_ARRAY_PUSH(files, path);
        }
    }
    lua_pop(lua, 1);

    Changes changes = {0};
    REED_ARRAY_EACH(path, files) {
        Source source = {*path, modules_hash(script, reed_name_text(*path))};
        bool has_changed = (uint64_t)source.hash != reed_map_get(&hashes, path->id);
        reed_map_set(&changes.paths, path->id, has_changed);
        if (has_changed && source.hash != 0) {
            REED_ARRAY_PUSH(&changes.sources, source);
        }
    }
    reed_map_free(&hashes);
    return changes;
}

/// A declaration may move from one changed file to another.
static void allow_redeclaring(const ReedScript *script, const ReedMap *paths) {
    REED_ARRAY_EACH(owner, &script->declared) {
        (*owner)->may_be_redeclared =
            (*owner)->file && reed_map_get(paths, reed_name((*owner)->file).id);
    }
    REED_ARRAY_EACH(system, &script->systems) {
        (*system)->may_be_redeclared = reed_map_get(paths, reed_name((*system)->file).id);
    }
}

/// After a failure, everything is put back as it was. The file is tried again with the next change,
/// since the cause may be in another, but silently.
static bool try_file(ReedScript *script, Source *source) {
    const char *path = reed_name_text(source->path);
    ReedSnapshot before = {0};
    reed_script_snapshot(script, &before);
    guard_start_tick(script);

    script->is_silent = reed_map_get(&script->refused, source->path.id) == (uint64_t)source->hash;
    bool went_well = guard_run(script, run_again, source, &(Culprit){.file = path});
    reed_map_set(&script->refused, source->path.id, went_well ? 0 : (uint64_t)source->hash);
    script->is_silent = false;

    if (!went_well) {
        reed_snapshot_begin_restoring(&before);
        reed_script_snapshot(script, &before);
    }
    reed_snapshot_free(&before);
    return went_well;
}

/// An error here is the file's, and not the running game's.
static bool try_files(ReedScript *script, const Changes *changes) {
    uint32_t error_count = script->error_count;
    uint32_t count = 0;
    script->is_loading = true;
    allow_redeclaring(script, &changes->paths);
    REED_ARRAY_EACH(source, &changes->sources) {
        if (try_file(script, source) && count++ < NAMED_FILE_LIMIT) {
            reed_log(REED_LOG_INFO, "reload", "%s", reed_name_text(source->path));
        }
    }
    if (count > NAMED_FILE_LIMIT) {
        reed_log(REED_LOG_INFO, "reload", "and %u more scripts", count - NAMED_FILE_LIMIT);
    }

    allow_redeclaring(script, &(ReedMap){0});
    script->is_loading = false;
    script->error_count = error_count;
    return count > 0;
}

static int commit(lua_State *lua) {
    *(bool *)lua_touserdata(lua, 1) = declarations_commit(lua);
    return 0;
}

bool reed_script_reload(ReedScript *script) {
    ReedNameArray files = {0};
    script_find_files(script, &files);
    if (!script->main && files.count > 0) {
        script_open(script);
    }

    Changes changes = script->main ? find_changes(script, &files) : (Changes){0};
    bool has_changed = try_files(script, &changes);
    if (has_changed) {
        bool has_new_types = false;
        guard_enter(script, commit, &has_new_types);
        systems_start(script);
        if (has_new_types) {
            reed_scene_forget_files(script->world);
        }
    }

    REED_ARRAY_FREE(&files);
    REED_ARRAY_FREE(&changes.sources);
    reed_map_free(&changes.paths);
    return has_changed;
}
