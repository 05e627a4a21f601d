// The module, and a script's life: its state, its loading and its place in the tick.
#include "internal.h"

#include "world_functions.h"

#include <reed/physics.h>

#include <stdlib.h>

/// Any number would do. It must only be the same in every run.
#define HASH_SEED 0x52656564

/// Short steps make short pauses. A brisk pace ends marking soon, so that few tables change during
/// it: the collector goes over all those again in one step.
#define COLLECTOR_STEP_BYTES 8192
#define COLLECTOR_SPEED_PERCENT 400

REED_MODULE(script, .dependencies = {"resource", "scene", "physics"}, .types = &reed_script_types,
            .functions = &reed_script_functions);

static int open_libraries(lua_State *lua) {
    ReedScript *script = script_of(lua);
    sandbox_open(lua);
    modules_open(lua);
    members_open(lua);

    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_setglobal(lua, "reed");
    lua_pushvalue(lua, -1);
    script->api = luaL_ref(lua, LUA_REGISTRYINDEX);
    vectors_open(lua);
    bindings_open(lua,
                  script->world ? reed_host_functions(script->desc.host) : reed_script_functions);
    if (script->world) {
        entities_open(lua);
        callbacks_open(lua);
    }
    prelude_open(lua);

    lua_pushglobaltable(lua);
    for (uint32_t i = 0; i < script->desc.library_count; i++) {
        bindings_open(lua, *script->desc.libraries[i].functions);
    }
    return 0;
}

void script_open(ReedScript *script) {
    guard_open(script);
    script->state->random.state = script->desc.seed;
    script->state->time_scale = 1;

    lua_State *lua = lua_newstate(heap_reallocate, script->heap, HASH_SEED);
    *(ReedScript **)lua_getextraspace(lua) = script;
    script->main = script->running = lua;
    lua_gc(lua, LUA_GCPARAM, LUA_GCPSTEPSIZE, COLLECTOR_STEP_BYTES);
    lua_gc(lua, LUA_GCPARAM, LUA_GCPSTEPMUL, COLLECTOR_SPEED_PERCENT);
    guard_enter(script, open_libraries, NULL);
}

ReedScript *reed_script_create(const ReedScriptDesc *desc) {
    ReedScript *script = REED_NEW(ReedScript);
    script->desc = *desc;
    script->translator = (ReedSceneTranslator){".lua", &script->desc, translate_scene};
    return script;
}

void reed_script_destroy(ReedScript *script) {
    // Lua holds nothing outside its heap and scripts have no finalisers, so it needs no closing.
    if (script->main) {
        guard_close(script);
    }

    REED_ARRAY_FREE(&script->owners);
    REED_ARRAY_FREE(&script->declared);
    REED_ARRAY_FREE(&script->bindings);
    REED_ARRAY_FREE(&script->systems);
    REED_ARRAY_FREE(&script->files);
    reed_map_free(&script->refused);
    for (size_t i = 0; i < REED_COUNT(script->contact_listeners); i++) {
        reed_bitset_free(&script->contact_listeners[i]);
    }
    reed_text_free(&script->reply);
    reed_arena_free(&script->temporaries);
    reed_arena_free(&script->arena);
    reed_free(script);
}

static int sweep(lua_State *lua) {
    instances_sweep(lua);
    return 0;
}

static void begin_tick(ReedContext context) {
    ReedScript *script = context.self;
    if (!script->main) {
        return;
    }

    // The world's delta is a float, and sixty of those do not make a second.
    HeapState *state = script->state;
    double exact = tick_seconds(script) * state->time_scale;
    state->delta = (float)exact == context.delta ? exact : context.delta;
    state->time += state->delta;

    guard_start_tick(script);
    guard_enter(script, sweep, NULL);
}

static int step_tasks(lua_State *lua) {
    prelude_step_tasks(lua);
    return 0;
}

static void update(ReedContext context) {
    ReedScript *script = context.self;
    if (script->main) {
        systems_run(script, "update");
        guard_enter(script, step_tasks, NULL);
    }
}

static void ask_for_impulses(ReedContext context) {
    ReedScript *script = context.self;
    if (script->declared.count > 0) {
        guard_enter(script, contacts_prepare, NULL);
    }
}

static void tell_contacts(ReedContext context) {
    ReedScript *script = context.self;
    if (script->declared.count > 0) {
        guard_enter(script, contacts_dispatch, NULL);
    }
}

static void late_update(ReedContext context) {
    systems_run(context.self, "late_update");
}

static uint64_t hash(ReedContext context, uint64_t seed) {
    const ReedScript *script = context.self;
    if (!script->main) {
        return seed;
    }

    seed = reed_hash_bytes(&script->state->random, sizeof(ReedRandom), seed);
    seed = reed_hash_bytes(&script->state->time_scale, sizeof(double), seed);
    REED_ARRAY_EACH(owner, &script->declared) {
        seed = held_hash(script->running, *owner, seed);
    }
    return seed;
}

static bool initialize(ReedContext context, ReedError *error) {
    (void)error;
    ((ReedScript *)context.self)->world = context.world;
    return true;
}

void reed_script_configure(ReedScript *script, ReedWorldConfig *config) {
    const ReedSystem systems[] = {
        {"script_begin", REED_PRIORITY_START + 1, .self = script, .initialize = initialize,
         .begin = begin_tick, .hash = hash},
        {"script_update", REED_PRIORITY_UPDATE - 1, .self = script, .begin = update},
        {"script_impulses", REED_PRIORITY_PHYSICS + 1, .self = script, .begin = ask_for_impulses},
        {"script_contacts", REED_PRIORITY_PHYSICS - 1, .self = script, .begin = tell_contacts},
        {"script_late_update", REED_PRIORITY_LATE_UPDATE - 1, .self = script, .begin = late_update},
    };

    reed_config_need_bundle(config, &reed_scene_bundle);
    reed_config_need_bundle(config, &reed_physics_bundle);
    reed_config_add_object(config, "ReedScript", NULL, script);
    reed_config_add_object(config, "ReedSceneTranslator", NULL, &script->translator);
    for (size_t i = 0; i < REED_COUNT(systems); i++) {
        reed_config_add_system(config, &systems[i]);
    }
}

static void note_script(void *paths, const char *path) {
    if (reed_path_is_script(path)) {
        REED_ARRAY_PUSH((ReedNameArray *)paths, reed_name(path));
    }
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(reed_name_text(*(const ReedName *)a), reed_name_text(*(const ReedName *)b));
}

static void find_scripts(ReedNameArray *paths, const ReedProject *project, const char *owner) {
    uint32_t first = paths->count;
    reed_project_walk(project, reed_path_join(owner, REED_SCRIPT_FOLDER).text, note_script, paths);
    if (paths->count > first) {
        qsort(paths->items + first, paths->count - first, sizeof *paths->items, compare_paths);
    }
}

/// Those of plugins come first, in the order in which the plugins load.
void script_find_files(const ReedScript *script, ReedNameArray *paths) {
    const ReedProject *project = script->desc.project;
    uint32_t count;
    const ReedMount *mounts = reed_project_mounts(project, &count);
    paths->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (reed_path_has_suffix(reed_name_text(mounts[i].path), "/Content")) {
            find_scripts(paths, project, reed_name_text(mounts[i].path));
        }
    }
    find_scripts(paths, project, ".");
}

bool reed_script_load(ReedScript *script, ReedProblems *problems) {
    REED_ASSERT(script->world && !script->main);
    REED_ASSERT(reed_world_room(script->world) <= 1u << HANDLE_INDEX_BITS);

    ReedNameArray paths = {0};
    script_find_files(script, &paths);
    if (paths.count == 0 && !script->guest.source) {
        return true;
    }

    script->problems = problems;
    script->is_loading = true;
    script_open(script);
    REED_ARRAY_EACH(path, &paths) {
        modules_run(script, reed_name_text(*path));
    }
    guest_load(script);

    script->is_loading = false;
    systems_start(script);
    script->problems = NULL;

    REED_ARRAY_FREE(&paths);
    return script->error_count == 0;
}

void reed_script_log_printing(ReedScript *script) {
    script->logs_printing = true;
}

void reed_script_set_silent(ReedScript *script, bool is_silent) {
    script->is_silent = is_silent;
}

uint32_t reed_script_error_count(const ReedScript *script) {
    return script->error_count;
}

double reed_script_time_scale(const ReedScript *script) {
    return script->state ? script->state->time_scale : 1;
}

bool reed_script_has_quit(const ReedScript *script) {
    return script->state && script->state->has_quit;
}

void reed_script_publish(ReedScript *script) {
    REED_ARRAY_EACH(owner, &script->declared) {
        held_publish(script->running, *owner);
    }
}
