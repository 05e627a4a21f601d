// What `entity.name`, `entity.transform` and `transform.position` mean, from reflection.
#include "internal.h"

#define FIRST_MEMBER_SLOTS 16

Owner *owner_create(ReedScript *script, const char *name) {
    Owner *owner = REED_ARENA_NEW(&script->arena, Owner, 1);
    owner->name = reed_arena_string(&script->arena, reed_string(name));
    owner->members = REED_ARENA_NEW(&script->arena, Member, FIRST_MEMBER_SLOTS);
    owner->mask = FIRST_MEMBER_SLOTS - 1;
    return owner;
}

static Member *claim_slot(Owner *owner, const void *key) {
    uint32_t slot = (uint32_t)((uintptr_t)key >> 3);
    while (owner->members[slot & owner->mask].key) {
        slot++;
    }
    return &owner->members[slot & owner->mask];
}

/// Kept a quarter full at most, so that a search seldom looks twice.
static void make_room(ReedScript *script, Owner *owner) {
    uint32_t slots = owner->mask + 1;
    if (++owner->member_count * 4 <= slots) {
        return;
    }

    const Member *old = owner->members;
    owner->members = REED_ARENA_NEW(&script->arena, Member, 2 * slots);
    owner->mask = 2 * slots - 1;
    for (uint32_t i = 0; i < slots; i++) {
        if (old[i].key) {
            *claim_slot(owner, old[i].key) = old[i];
        }
    }
}

Member *member_add(lua_State *lua, Owner *owner, const char *name) {
    ReedScript *script = script_of(lua);
    if (strlen(name) > NAME_LENGTH_LIMIT) {
        raise_error(lua, "the name \"%s\" is longer than %d bytes", name, NAME_LENGTH_LIMIT);
    }

    // The string must never be collected, or its address could come to mean another.
    push_reference(lua, script->keys);
    name = lua_pushstring(lua, name);
    const void *key = lua_topointer(lua, -1);
    lua_pushboolean(lua, true);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);

    Member *member = (Member *)member_find(owner, key);
    if (!member) {
        make_room(script, owner);
        member = claim_slot(owner, key);
        *member = (Member){key, name};
    }
    return member;
}

Owner *owner_create_for_column(lua_State *lua, ReedColumn *column) {
    ReedScript *script = script_of(lua);
    if (script->owners.count == OWNER_LIMIT) {
        raise_error(lua, "a game can have at most %u kinds of component", OWNER_LIMIT - 1);
    }

    Owner *owner = owner_create(script, column->type->name);
    owner->column = column;
    owner->number = script->owners.count;
    REED_ARRAY_PUSH(&script->owners, owner);
    owner_reset(lua, owner);
    return owner;
}

void owner_reset(lua_State *lua, Owner *owner) {
    memset(owner->members, 0, ((size_t)owner->mask + 1) * sizeof(Member));
    owner->member_count = 0;
    member_add(lua, owner, "enabled")->is_enabled = true;
    member_add(lua, owner, "entity")->is_entity = true;
    owner_follow_type(lua, owner);
}

void owner_follow_type(lua_State *lua, Owner *owner) {
    const ReedType *type = owner->type = owner->column->type;
    Member *on_entity = member_add(lua, script_of(lua)->owners.items[0], type->name);
    on_entity->component = owner;
    owner->name = on_entity->name;

    for (uint32_t i = 0; i < type->field_count; i++) {
        if (reed_field_is_saved(&type->fields[i])) {
            Member *member = member_add(lua, owner, type->fields[i].name);
            member->field = &type->fields[i];
            member->method = 0;
        }
    }
}

Owner *owner_find(const ReedScript *script, ReedString name) {
    REED_ARRAY_EACH(owner, &script->owners) {
        if (reed_string_like(name, (*owner)->name)) {
            return *owner;
        }
    }
    return NULL;
}

const Owner *check_component_name(lua_State *lua, int index) {
    ReedScript *script = script_of(lua);
    const Member *member = member_find(script->owners.items[0], lua_topointer(lua, index));
    if (member && member->component) {
        return member->component;
    }
    if (lua_type(lua, index) != LUA_TSTRING) {
        raise_error(lua, "a component's name must be a string, not %s", describe_value(lua, index));
    }

    const ReedColumn *column =
        find_column(script, reed_string(lua_tostring(lua, index)), &script->complaint);
    if (!column) {
        raise_complaint(lua, NULL);
    }
    return owner_find(script, reed_string(column->type->name));
}

__attribute__((noinline)) void raise_unknown_member(lua_State *lua, const Owner *owner) {
    if (lua_type(lua, 2) != LUA_TSTRING) {
        raise_error(lua, "%s cannot be indexed with %s", owner->name, describe_value(lua, 2));
    }

    ReedSuggestion suggestion = {reed_string(lua_tostring(lua, 2))};
    for (uint32_t i = 0; i <= owner->mask; i++) {
        if (owner->members[i].key) {
            reed_suggestion_offer(&suggestion, owner->members[i].name);
        }
    }
    raise_error(lua, "%s has no \"%.60s\"%s", owner->name, suggestion.word.text,
                reed_suggestion_hint(&suggestion));
}

__attribute__((noinline)) void raise_missing_component(lua_State *lua, const Owner *owner,
                                                       ReedEntity entity) {
    ReedScript *script = script_of(lua);
    if (!reed_entity_is_alive(script->world, entity)) {
        raise_error(lua, "cannot use the %s of a destroyed entity; check entity.alive first",
                    owner->name);
    }
    raise_error(lua, "%s no longer has a %s", describe_entity(script, entity), owner->name);
}

void push_component(lua_State *lua, const Owner *owner, ReedEntity entity) {
    const ReedColumn *column = owner->column;
    bool is_there =
        reed_column_has(column, entity) ||
        (reed_column_get(column, entity) && !reed_entity_is_alive(script_of(lua)->world, entity));
    if (is_there) {
        owner->script ? push_instance(lua, owner, entity) : push_handle(lua, owner->number, entity);
        return;
    }

    // Nobody asks whether an entity has a transform, so a nil would only hide the real mistake.
    if (column->type == REED_TYPE(ReedTransform) &&
        !reed_entity_is_alive(script_of(lua)->world, entity)) {
        raise_missing_component(lua, owner, entity);
    }
    lua_pushnil(lua);
}

static int get_field(lua_State *lua, const Owner *owner, const Member *member, ReedEntity entity) {
    char *component = (char *)reed_column_get(owner->column, entity);
    if (!component) {
        raise_missing_component(lua, owner, entity);
    }

    void *value = component + member->field->offset;
    if (member->held) {
        return held_get(lua, member, entity, value);
    }
    if (member->field->kind == REED_KIND_DOUBLE) {
        push_double(lua, *(const double *)value);
    } else {
        push_field(lua, member->field, value);
    }
    return 1;
}

int member_get(lua_State *lua, const Owner *owner, const Member *member, ReedEntity entity) {
    if (member->method) {
        push_reference(lua, member->method);
    } else if (member->component) {
        push_component(lua, member->component, entity);
    } else if (member->getter) {
        return binding_call(lua, member->getter, entity, 3);
    } else if (member->field) {
        return get_field(lua, owner, member, entity);
    } else if (member->is_enabled) {
        lua_pushboolean(lua, reed_column_is_enabled(owner->column, entity));
    } else if (member->is_entity) {
        push_handle(lua, 0, entity);
    } else {
        raise_error(lua, "%s.%s can be set, but not read", owner->name, member->name);
    }
    return 1;
}

static void set_field(lua_State *lua, const Owner *owner, const Member *member, ReedEntity entity) {
    char *component = reed_column_write(owner->column, entity);
    if (!component) {
        raise_missing_component(lua, owner, entity);
    }

    void *value = component + member->field->offset;
    if (member->held) {
        held_set(lua, member, entity, value);
    } else if (!read_field(lua, 3, member->field, value)) {
        raise_complaint(lua, owner->name);
    }
}

static void set_enabled(lua_State *lua, const Owner *owner, ReedEntity entity) {
    bool is_enabled;
    if (!read_field(lua, 3, &(ReedField){"enabled", .kind = REED_KIND_BOOL}, &is_enabled)) {
        raise_complaint(lua, owner->name);
    }

    InstanceState *state = owner->script ? reed_column_write(owner->column, entity) : NULL;
    if (state && is_enabled) {
        state->has_failed = false;
    }
    reed_column_set_enabled(owner->column, entity, is_enabled);
}

int member_set(lua_State *lua, const Owner *owner, const Member *member, ReedEntity entity) {
    if (member->setter) {
        binding_call(lua, member->setter, entity, 3);
    } else if (member->field) {
        set_field(lua, owner, member, entity);
    } else if (member->is_enabled) {
        set_enabled(lua, owner, entity);
    } else if (member->component) {
        raise_error(lua, "a component cannot be assigned; use entity:add(\"%s\", fields)",
                    member->name);
    } else {
        raise_error(lua, "%s.%s is read-only", owner->name, member->name);
    }
    return 0;
}

static inline int access_handle(lua_State *lua, bool writes) {
    Handle handle = unpack_handle(lua_touserdata(lua, 1));
    const Owner *owner = script_of(lua)->owners.items[handle.owner];
    const Member *member = member_find(owner, lua_topointer(lua, 2));
    if (!member) {
        raise_unknown_member(lua, owner);
    }
    return writes ? member_set(lua, owner, member, handle.entity)
                  : member_get(lua, owner, member, handle.entity);
}

static __attribute__((flatten)) int handle_index(lua_State *lua) {
    return access_handle(lua, false);
}

static int handle_newindex(lua_State *lua) {
    return access_handle(lua, true);
}

static int handle_tostring(lua_State *lua) {
    ReedScript *script = script_of(lua);
    Handle handle = unpack_handle(lua_touserdata(lua, 1));
    const char *component = handle.owner > 0 ? script->owners.items[handle.owner]->name : "";
    lua_pushfstring(lua, "%s%s%s", component, *component ? " of " : "",
                    describe_entity(script, handle.entity));
    return 1;
}

bool to_handle(lua_State *lua, int index, Handle *handle) {
    const void *pointer = lua_touserdata(lua, index);
    if (is_handle(pointer)) {
        *handle = unpack_handle(pointer);
        return true;
    }
    return instance_to_handle(lua, index, handle);
}

void members_open(lua_State *lua) {
    static const luaL_Reg metamethods[] = {{"__index", handle_index},
                                           {"__newindex", handle_newindex},
                                           {"__tostring", handle_tostring},
                                           {0}};
    ReedScript *script = script_of(lua);
    lua_newtable(lua);
    script->keys = luaL_ref(lua, LUA_REGISTRYINDEX);
    REED_ARRAY_PUSH(&script->owners, owner_create(script, "entity"));

    // Every light userdata shares this metatable.
    push_handle(lua, 0, REED_NO_ENTITY);
    lua_createtable(lua, 0, 16);
    luaL_setfuncs(lua, metamethods, 0);
    lua_pushliteral(lua, "entity");
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);

    ReedTypeList types = script->world ? reed_world_types(script->world) : (ReedTypeList){0};
    for (uint32_t i = 0; i < types.count; i++) {
        if (reed_component_type_is_public(types.items[i])) {
            owner_create_for_column(lua, reed_world_column(script->world, types.items[i]));
        }
    }
}
