#include "trees.h"

bool value_is(const Value *value, ReedJsonKind kind) {
    return value && value->kind == kind;
}

bool values_equal(const Value *a, const Value *b) {
    if (!a || !b) {
        return a == b;
    }
    if (a->kind != b->kind || a->count != b->count || a->boolean != b->boolean ||
        a->number != b->number || !reed_string_equal(a->string, b->string)) {
        return false;
    }

    for (uint32_t i = 0; i < a->count; i++) {
        const Value *item = &a->items[i];
        bool is_in_place = a->kind == REED_JSON_ARRAY || strcmp(item->key, b->items[i].key) == 0;
        if (!values_equal(item, is_in_place ? &b->items[i] : reed_json_member_like(b, item->key))) {
            return false;
        }
    }
    return true;
}

uint64_t value_hash(const Value *value) {
    double number = value->number + 0.0; // Minus zero is zero.
    uint64_t hash = reed_hash_bytes(&number, sizeof number, value->kind * 2 + value->boolean);
    if (value->kind == REED_JSON_STRING) {
        return reed_hash_bytes(value->string.text, value->string.length, hash);
    }

    for (uint32_t i = 0; i < value->count; i++) {
        const Value *item = &value->items[i];
        uint64_t place = value->kind == REED_JSON_OBJECT ? key_of(item->key) : i;
        hash += reed_hash_integer(reed_hash_integer(place) + value_hash(item));
    }
    return hash;
}

const Value *value_keep(ReedArena *arena, Value value) {
    return reed_arena_copy(arena, &value, sizeof value);
}

Value value_of_text(const char *text) {
    return (Value){REED_JSON_STRING, .string = reed_string(text)};
}

Value value_of_number(double number) {
    return (Value){REED_JSON_NUMBER, .number = number};
}

Value value_gather(ReedArena *arena, ReedJsonKind kind, Values *items) {
    Value value = {kind, .count = items->count};
    if (items->count > 0) {
        value.items = reed_arena_copy(arena, items->items, items->count * sizeof(Value));
    }
    REED_ARRAY_FREE(items);
    return value;
}

void values_add(Values *members, const char *key, Value value) {
    value.key = key;
    REED_ARRAY_PUSH(members, value);
}

Value value_with(ReedArena *arena, const Value *object, const char *key, const Value *value) {
    const Value *old = reed_json_member_like(object, key);
    const Value *source = value_is(object, REED_JSON_OBJECT) ? object : NULL;
    Values members = {0};
    VALUE_EACH(member, source) {
        const Value *kept = member == old ? value : member;
        if (kept) {
            values_add(&members, member->key, *kept);
        }
    }
    if (!old && value) {
        values_add(&members, key, *value);
    }
    return value_gather(arena, REED_JSON_OBJECT, &members);
}

ReedString value_text(ReedArena *arena, const Value *value) {
    ReedJsonWriter writer = {0};
    reed_json_write_tree(&writer, value);
    ReedString text = reed_text_string(&writer.text);
    text.text = reed_arena_string(arena, text);
    reed_text_free(&writer.text);
    return text;
}
