// A component holds a string or a list as an interned id, and what is interned is never freed. So
// the strings and lists of script components are held in Lua, where `table.insert` also works on
// them, and are interned only when C code asks to see them.
#include "internal.h"

#include <stdio.h>

#define EACH_HELD_MEMBER(member, owner) \
    for (const Member *member = (owner)->members; \
         (owner)->has_held_fields && member <= (owner)->members + (owner)->mask; member++) \
        if (member->held)

static bool is_current(const HeldField *field) {
    return field->is_held && field->seen == field->interned;
}

static void push_held(lua_State *lua, const Member *member, uint32_t index) {
    push_reference(lua, member->held);
    lua_rawgeti(lua, -1, (lua_Integer)index + 1);
    lua_remove(lua, -2);
}

/// Holds the value on top of the stack, and leaves it there.
static void hold(lua_State *lua, const Member *member, ReedEntity entity, HeldField *field) {
    push_reference(lua, member->held);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, (lua_Integer)entity.index + 1);
    lua_pop(lua, 1);
    field->is_held = true;
    field->seen = field->interned;
}

int held_get(lua_State *lua, const Member *member, ReedEntity entity, HeldField *field) {
    if (is_current(field)) {
        push_held(lua, member, entity.index);
        return 1;
    }

    push_field(lua, member->field, &field->interned);
    if (member->field->kind == REED_KIND_LIST) {
        hold(lua, member, entity, field);
    }
    return 1;
}

/// Pushes a copy of the list at index 3, with each item as the field would give it back.
static void push_checked_list(lua_State *lua, const ReedField *list) {
    if (!lua_istable(lua, 3)) {
        raise_error(lua, "\"%s\" must be a list, not %s", list->name, describe_value(lua, 3));
    }

    ReedField item = reed_field_item(list);
    lua_newtable(lua);
    for (lua_Integer i = 1; lua_rawgeti(lua, 3, i) != LUA_TNIL; i++) {
        union {
            ReedString text;
            ReedColor largest;
        } value = {0};

        int index = lua_gettop(lua);
        bool is_text = item.kind == REED_KIND_NAME;
        if (is_text ? !read_text(lua, index, &item, &value.text)
                    : !read_field(lua, index, &item, &value)) {
            raise_error(lua, "item %d of %s", (int)i, script_of(lua)->complaint.message);
        }
        if (!is_text && item.kind != REED_KIND_ENTITY) {
            push_field(lua, &item, &value);
            lua_remove(lua, index);
        }
        lua_rawseti(lua, -2, i);
    }
    lua_pop(lua, 1);
}

void held_set(lua_State *lua, const Member *member, ReedEntity entity, HeldField *field) {
    if (member->field->kind == REED_KIND_LIST) {
        push_checked_list(lua, member->field);
    } else if (read_text(lua, 3, member->field, &(ReedString){0})) {
        lua_pushvalue(lua, 3);
    } else {
        raise_complaint(lua, NULL);
    }
    hold(lua, member, entity, field);
}

void held_release(lua_State *lua, const Owner *owner, uint32_t index) {
    EACH_HELD_MEMBER(member, owner) {
        push_reference(lua, member->held);
        lua_pushnil(lua);
        lua_rawseti(lua, -2, (lua_Integer)index + 1);
        lua_pop(lua, 1);
    }
}

static HeldField *field_at(const Owner *owner, const Member *member, ReedEntity entity) {
    return (HeldField *)((char *)reed_column_get(owner->column, entity) + member->field->offset);
}

static void publish(lua_State *lua, const Owner *owner, const Member *member, ReedEntity entity) {
    ReedScript *script = script_of(lua);
    HeldField *field = field_at(owner, member, entity);
    if (!is_current(field)) {
        return;
    }

    push_held(lua, member, entity.index);
    if (read_field(lua, lua_gettop(lua), member->field, &field->interned)) {
        field->seen = field->interned;
    } else {
        ReedError error;
        reed_error_set(&error, owner->file, "%s, in component \"%s\" on %s",
                       script->complaint.message, owner->name, describe_entity(script, entity));
        error.line = owner->line;
        report_problem(script, REED_LOG_ERROR, &error);
    }
    lua_pop(lua, 1);
}

void held_publish(lua_State *lua, const Owner *owner) {
    EACH_HELD_MEMBER(member, owner) {
        REED_BITSET_EACH(index, &owner->column->present) {
            publish(lua, owner, member, reed_entity_at(script_of(lua)->world, index));
        }
    }
}

/// Pops a value, and continues the hash over it unless it is an object.
static uint64_t hash_scalar(lua_State *lua, uint64_t seed) {
    const Vector *vector = to_vector(lua, -1);
    if (lua_type(lua, -1) == LUA_TSTRING) {
        size_t length;
        const char *text = lua_tolstring(lua, -1, &length);
        seed = reed_hash_bytes(text, length, seed);
    } else if (vector) {
        seed = reed_hash_bytes(vector->parts, part_count(vector->kind) * sizeof(float), seed);
    } else {
        double number = lua_tonumber(lua, -1);
        seed += (uintptr_t)lua_touserdata(lua, -1) + (uint64_t)lua_toboolean(lua, -1);
        seed = reed_hash_bytes(&number, sizeof number, seed);
    }
    lua_pop(lua, 1);
    return seed;
}

static uint64_t hash_held(lua_State *lua, const Member *member, ReedEntity entity,
                          const HeldField *field, uint64_t seed) {
    if (!is_current(field)) {
        ReedField alone = *member->field;
        alone.offset = 0;
        alone.unhashed = false;
        return reed_type_hash(&(ReedType){.fields = &alone, .field_count = 1}, field, seed);
    }

    push_held(lua, member, entity.index);
    for (lua_Integer i = 1; lua_istable(lua, -1); i++) {
        bool has_ended = lua_rawgeti(lua, -1, i) == LUA_TNIL;
        seed = hash_scalar(lua, seed);
        if (has_ended) {
            break;
        }
    }
    return hash_scalar(lua, seed);
}

uint64_t held_hash(lua_State *lua, const Owner *owner, uint64_t seed) {
    if (!owner->has_held_fields || reed_bitset_is_empty(&owner->column->present)) {
        return seed;
    }

    EACH_HELD_MEMBER(member, owner) {
        REED_BITSET_EACH(index, &owner->column->present) {
            ReedEntity entity = reed_entity_at(script_of(lua)->world, index);
            seed = hash_held(lua, member, entity, field_at(owner, member, entity), seed);
        }
    }
    return seed;
}
