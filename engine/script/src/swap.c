#include "internal.h"

#include <reed/script_swap.h>

void reed_script_leave(ReedScript *script, const ReedSwap *swap) {
    REED_ARRAY_EACH(item, &script->bindings) {
        Binding *binding = *item;
        const ReedFunction *function = binding->function;
        if (reed_swap_drops(swap, function)) {
            ReedFunction *stub = REED_ARENA_NEW(&script->arena, ReedFunction, 1);
            *stub =
                (ReedFunction){reed_name_text(reed_name(function->name)), .role = function->role};
            *binding = (Binding){stub, binding->owner, .missing_object = ""};
        }
    }
}

/// Whether anything is left of the member.
static bool retype_member(Member *member, const ReedType *type) {
    // A field still answers to its former name, for the scripts that are running.
    member->field = member->field ? reed_type_find_field(type, reed_string(member->name)) : NULL;
    member->getter = member->getter && !binding_is_gone(member->getter) ? member->getter : NULL;
    member->setter = member->setter && !binding_is_gone(member->setter) ? member->setter : NULL;
    return member->field || member->getter || member->setter || member->method ||
           member->is_enabled || member->is_entity;
}

static void retype_owner(lua_State *lua, Owner *owner) {
    ReedScript *script = script_of(lua);
    size_t size = ((size_t)owner->mask + 1) * sizeof(Member);
    reed_arena_reset(&script->temporaries);
    Member *old = reed_arena_copy(&script->temporaries, owner->members, size);
    const Member *end = old + owner->mask + 1;
    memset(owner->members, 0, size);
    owner->member_count = 0;

    for (Member *member = old; member < end; member++) {
        if (member->key && retype_member(member, owner->column->type)) {
            *member_add(lua, owner, member->name) = *member;
        }
    }
    owner_follow_type(lua, owner);
}

static int retype(lua_State *lua) {
    REED_ARRAY_EACH(owner, &script_of(lua)->owners) {
        if ((*owner)->column && (*owner)->column->type != (*owner)->type) {
            retype_owner(lua, *owner);
        }
    }
    return 0;
}

void reed_script_retype(ReedScript *script) {
    if (script->main) {
        guard_enter(script, retype, NULL);
    }
}

static bool has_owner(const ReedScript *script, const ReedType *type) {
    REED_ARRAY_EACH(owner, &script->owners) {
        if ((*owner)->type == type) {
            return true;
        }
    }
    return false;
}

static bool is_bound(const ReedScript *script, const ReedFunction *function) {
    REED_ARRAY_EACH(binding, &script->bindings) {
        if ((*binding)->function == function) {
            return true;
        }
    }
    return false;
}

static int join(lua_State *lua) {
    ReedScript *script = script_of(lua);
    ReedTypeList types = reed_world_types(script->world);
    for (uint32_t i = 0; i < types.count; i++) {
        if (reed_component_type_is_public(types.items[i]) && !has_owner(script, types.items[i])) {
            owner_create_for_column(lua, reed_world_column(script->world, types.items[i]));
        }
    }

    push_reference(lua, script->api);
    ReedFunctionList functions = reed_host_functions(script->desc.host);
    for (uint32_t i = 0; i < functions.count; i++) {
        if (!is_bound(script, functions.items[i])) {
            bindings_open(lua, (ReedFunctionList){&functions.items[i], 1});
        }
    }
    return 0;
}

void reed_script_join(ReedScript *script) {
    if (script->main) {
        guard_enter(script, join, NULL);
    }
    REED_ARRAY_EACH(binding, &script->bindings) {
        if (!binding_is_gone(*binding)) {
            binding_find_objects(script, *binding);
        }
    }
}
