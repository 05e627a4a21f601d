// Tells script components of the collisions and triggers that the physics step found.
#include "internal.h"

#include <reed/physics.h>

enum {
    PHASE_COUNT = REED_CONTACT_EXIT + 1
};

static const char *const callbacks[][PHASE_COUNT] = {
    {"on_collision_enter", "on_collision_stay", "on_collision_exit"},
    {"on_trigger_enter", "on_trigger_stay", "on_trigger_exit"},
};

/// A pile of bodies has thousands of events a tick, and seldom anyone who listens.
static void find_listeners(lua_State *lua, const char *callback, ReedBitset *listeners) {
    reed_bitset_clear(listeners);
    REED_ARRAY_EACH(owner, &script_of(lua)->declared) {
        if (callbacks_may_handle(lua, *owner, callback)) {
            reed_bitset_add_all(listeners, &(*owner)->column->present);
        }
    }
}

static void tell_first(lua_State *lua, const ReedContactEvent *event) {
    bool is_trigger = event->first_is_trigger || event->second_is_trigger;
    const ReedBitset *listeners = script_of(lua)->contact_listeners;
    if (!reed_bitset_has(&listeners[is_trigger * PHASE_COUNT + event->phase], event->first.index)) {
        return;
    }

    int top = lua_gettop(lua);
    push_handle(lua, 0, event->second);
    if (!is_trigger) {
        push_field(lua, &(ReedField){.kind = REED_KIND_STRUCT, .type = REED_TYPE(ReedContact)},
                   &event->contact);
    }
    callbacks_send(lua, event->first, callbacks[is_trigger][event->phase], lua_gettop(lua) - top);
    lua_settop(lua, top);
}

int contacts_prepare(lua_State *lua) {
    ReedScript *script = script_of(lua);
    REED_ARRAY_EACH(owner, &script->declared) {
        bool listens = false;
        for (int phase = 0; phase < PHASE_COUNT && !listens; phase++) {
            listens = callbacks_may_handle(lua, *owner, callbacks[false][phase]);
        }
        if (listens) {
            reed_physics_want_impulses(script->world, (*owner)->column);
        }
    }
    return 0;
}

int contacts_dispatch(lua_State *lua) {
    ReedScript *script = script_of(lua);
    uint32_t count;
    const ReedContactEvent *events = reed_physics_events(script->world, &count);
    for (size_t i = 0; count > 0 && i < REED_COUNT(script->contact_listeners); i++) {
        find_listeners(lua, callbacks[i / PHASE_COUNT][i % PHASE_COUNT],
                       &script->contact_listeners[i]);
    }

    for (uint32_t i = 0; i < count; i++) {
        ReedContactEvent reversed = reed_contact_event_reverse(&events[i]);
        tell_first(lua, &events[i]);
        tell_first(lua, &reversed);
    }
    return 0;
}
