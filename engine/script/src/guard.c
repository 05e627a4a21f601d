// Stops scripts that run away, at no cost to those that do not. No hook is set in ordinary play: an
// alarm counts beats of processor time and the heap reports its growth, and only when one of them
// passes its limit is a hook set, which then raises an error at every instruction, so that no pcall
// can hold on.
#include "internal.h"

#include <reed/number.h>

#include <stdio.h>

#define BEAT_SECONDS 0.01

/// A time-out cuts the limit to this until the next tick, since a thousand components with the
/// same mistake must not each take the whole of it.
#define IMPATIENT_BEATS 5

/// How long a library function may ignore the hook before it is jumped out of.
#define LIBRARY_BEATS 10

/// Lua's stack is never this large, so a larger request is not made in the middle of moving it.
#define BEYOND_ANY_STACK REED_MIB(32)

static const ReedScriptSettings *settings_of(const ReedScript *script) {
    return REED_PROJECT_SETTINGS(script->desc.project, ReedScriptSettings);
}

static void describe_runaway(ReedScript *script, lua_State *thread, Stop stop) {
    char message[160];
    if (stop == STOP_TIME) {
        snprintf(message, sizeof message,
                 "stopped an endless loop: the script ran too long (script.time_limit is %s s)",
                 reed_number_format_float(settings_of(script)->time_limit).text);
    } else {
        snprintf(
            message, sizeof message,
            "stopped runaway memory: scripts ran out of memory (script.memory_limit is %u MiB)",
            settings_of(script)->memory_limit);
    }
    failure_describe(script, thread, message);
}

static void raise_stop(ReedScript *script, lua_State *lua) {
    script->watchdog.is_in_library = false;
    if (!script->failure.is_described) {
        describe_runaway(script, lua, script->watchdog.stop);
        script->failure.is_described = true;
    }
    lua_pushboolean(lua, false);
    lua_error(lua);
}

static void allow_memory(ReedScript *script, size_t bytes) {
    size_t limit = script->watchdog.memory_limit;
    script->state->memory_allowance = REED_MAX(bytes, limit);
    heap_set_warning_level(script->heap, script->state->memory_allowance + limit / 4);
}

void guard_check(lua_State *lua) {
    if (guard_is_stopping(script_of(lua))) {
        raise_stop(script_of(lua), lua);
    }
}

static void hook(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    ReedScript *script = script_of(lua);
    Watchdog *watchdog = &script->watchdog;
    if (watchdog->stop == STOP_CHECK_MEMORY && watchdog->depth > 0) {
        lua_gc(lua, LUA_GCCOLLECT);
        bool is_over = heap_used(script->heap) > script->state->memory_allowance;
        watchdog->stop = is_over ? STOP_MEMORY : STOP_NONE;
    }

    guard_check(lua);
    lua_sethook(lua, NULL, 0, 0);
}

bool guard_has_stopped(lua_State *thread) {
    return lua_status(thread) > LUA_YIELD && lua_gethook(thread) == hook;
}

void guard_switch(ReedScript *script, lua_State *thread) {
    script->running = thread;
    if (script->watchdog.stop != STOP_NONE) {
        lua_sethook(thread, hook, LUA_MASKCOUNT, 1);
    }
}

/// A signal handler. lua_sethook is made to be called from one.
static void on_beat(void *user) {
    ReedScript *script = user;
    Watchdog *watchdog = &script->watchdog;
    int32_t overdue = (int32_t)(++watchdog->beats - watchdog->deadline);
    if (watchdog->depth == 0 || overdue < 0) {
        return;
    }

    // Collecting a full heap is slow, but it is not the script that is slow.
    if (watchdog->stop == STOP_MEMORY ||
        (watchdog->stop == STOP_CHECK_MEMORY && !watchdog->is_in_library)) {
        return;
    }
    watchdog->stop = STOP_TIME;
    guard_switch(script, script->running);

    // Pattern matching can backtrack for ever without running a hook. It only reads while it does.
    if (overdue > LIBRARY_BEATS && !heap_is_busy(script->heap) &&
        sandbox_is_searching(script->running)) {
        raise_stop(script, script->running);
    }
}

static void on_heap_growth(void *user, size_t refused) {
    ReedScript *script = user;
    if (script->watchdog.depth == 0 || guard_is_stopping(script)) {
        return;
    }

    if (refused == 0) {
        script->watchdog.stop = STOP_CHECK_MEMORY;
        guard_switch(script, script->running);
    } else {
        // Lua's own memory error runs no message handler, so this is the last sight of the place.
        describe_runaway(script, refused > BEYOND_ANY_STACK ? script->running : NULL, STOP_MEMORY);
    }
}

static uint32_t full_beat_limit(const ReedScript *script) {
    return (uint32_t)(settings_of(script)->time_limit / BEAT_SECONDS) + 1;
}

void guard_open(ReedScript *script) {
    Watchdog *watchdog = &script->watchdog;
    watchdog->memory_limit = REED_MIB(settings_of(script)->memory_limit);
    watchdog->beat_limit = full_beat_limit(script);

    script->heap = heap_create(2 * watchdog->memory_limit, on_heap_growth, script);
    script->state = heap_reallocate(script->heap, NULL, 0, sizeof(HeapState));
    allow_memory(script, 0);
    watchdog->alarm = reed_alarm_create(BEAT_SECONDS, on_beat, script);
}

void guard_close(ReedScript *script) {
    reed_alarm_destroy(script->watchdog.alarm);
    heap_destroy(script->heap);
}

void guard_start_tick(ReedScript *script) {
    script->watchdog.beat_limit = full_beat_limit(script);
}

static int handle_error(lua_State *lua) {
    ReedScript *script = script_of(lua);
    if (!script->failure.is_described) {
        failure_describe(script, lua, error_text(lua, 1));
    }
    return 1;
}

/// Drops the culprit's private data. What it left elsewhere is not held against other scripts.
static void recover_memory(lua_State *lua, const Culprit *culprit) {
    ReedScript *script = script_of(lua);
    if (culprit->owner) {
        instances_strip(lua, culprit->owner, culprit->entity);
    }
    lua_gc(lua, LUA_GCCOLLECT);
    allow_memory(script, heap_used(script->heap) + script->watchdog.memory_limit / 16);
}

static void take_failure(lua_State *lua, int status, Culprit *culprit) {
    ReedScript *script = script_of(lua);
    Watchdog *watchdog = &script->watchdog;
    Stop stop = watchdog->stop;

    // A call that has only just begun is not the loop, but something that the loop keeps calling.
    uint32_t elapsed = watchdog->beats - culprit->start_beat;
    if (stop == STOP_TIME && watchdog->depth > 0 && elapsed < watchdog->beat_limit / 2) {
        return;
    }

    uint32_t depth = watchdog->depth;
    watchdog->depth = 0;
    watchdog->stop = STOP_NONE;
    if (stop == STOP_TIME) {
        watchdog->beat_limit = IMPATIENT_BEATS;
    }
    if (status == LUA_ERRERR && !script->failure.is_described) {
        failure_describe(script, NULL, "stack overflow while handling an error");
    }

    culprit->ran_away = stop == STOP_TIME || stop == STOP_MEMORY || status == LUA_ERRMEM;
    failure_report(script, culprit);
    if (stop == STOP_MEMORY || status == LUA_ERRMEM) {
        recover_memory(lua, culprit);
    }
    if (stop >= STOP_MEMORY) {
        watchdog->deadline = watchdog->beats + watchdog->beat_limit;
    }
    watchdog->depth = depth;
}

/// `weight` is one for a call that is timed, and zero for one that is not.
static bool call_protected(lua_State *lua, int count, Culprit *culprit, uint32_t weight) {
    ReedScript *script = script_of(lua);
    Watchdog *watchdog = &script->watchdog;
    int handler = lua_gettop(lua) - count;
    lua_pushcfunction(lua, handle_error);
    lua_insert(lua, handler);

    culprit->start_beat = watchdog->beats;
    if (watchdog->depth == 0) {
        reed_alarm_follow(watchdog->alarm);
        watchdog->deadline = culprit->start_beat + watchdog->beat_limit;
        watchdog->stop = STOP_NONE;
        script->failure.is_described = false;
    }

    bool was_in_library = watchdog->is_in_library;
    watchdog->depth += weight;
    int status = lua_pcall(lua, count, 0, handler);
    watchdog->depth -= weight;
    watchdog->is_in_library = was_in_library;

    lua_settop(lua, handler - 1);
    if (status != LUA_OK) {
        take_failure(lua, status, culprit);
    }
    if (watchdog->depth == 0) {
        watchdog->stop = STOP_NONE;
    }
    guard_switch(script, lua);
    return status == LUA_OK;
}

bool guard_call(lua_State *lua, int count, Culprit *culprit) {
    return call_protected(lua, count, culprit, 1);
}

static bool run(ReedScript *script, lua_CFunction function, void *data, Culprit *culprit,
                uint32_t weight) {
    lua_State *lua = script->running;
    if (!lua_checkstack(lua, 3)) {
        return false;
    }

    lua_pushcfunction(lua, function);
    lua_pushlightuserdata(lua, data);
    return call_protected(lua, 1, culprit, weight);
}

bool guard_run(ReedScript *script, lua_CFunction function, void *data, Culprit *culprit) {
    bool is_rewound_away = culprit->owner && culprit->owner->script && !culprit->owner->methods;
    return is_rewound_away || run(script, function, data, culprit, 1);
}

void guard_enter(ReedScript *script, lua_CFunction function, void *data) {
    run(script, function, data, &(Culprit){0}, 0);
}
