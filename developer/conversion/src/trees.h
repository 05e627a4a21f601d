/// Building and comparing trees of JSON.
#pragma once

#include <reed/hash.h>
#include <reed/json_tree.h>

typedef ReedJsonValue Value;
typedef REED_ARRAY(Value) Values;

/// Declares `item` and points it at each item or member of `container`, which may be null.
#define VALUE_EACH(item, container) \
    for (const Value *item = (container) ? (container)->items : NULL; \
         (item) && (item) < (container)->items + (container)->count; (item)++)

/// Not reed_hash_text: a part of a text must give the same key, and imported entities' ids are made
/// from these.
static inline uint64_t key_of(const char *text) {
    return reed_hash_bytes(text, strlen(text), 0);
}

/// Empty unless `object`, which may be null, has text under exactly that key.
static inline const char *text_at(const Value *object, const char *key) {
    return reed_json_string_or(reed_json_member(object, key), "");
}

bool value_is(const Value *value, ReedJsonKind kind);

/// Either may be null. The order of members does not count.
bool values_equal(const Value *a, const Value *b);

/// The order of members does not count.
uint64_t value_hash(const Value *value);

/// A copy in the arena, which shares the value's items.
const Value *value_keep(ReedArena *arena, Value value);

Value value_of_text(const char *text);
Value value_of_number(double number);

/// Moves `items` into the arena, as an array or an object.
Value value_gather(ReedArena *arena, ReedJsonKind kind, Values *items);

void values_add(Values *members, const char *key, Value value);

/// A copy of `object`, which may be null, with that member in its old place or else last. A null
/// `value` takes the member away.
Value value_with(ReedArena *arena, const Value *object, const char *key, const Value *value);

/// In the arena.
ReedString value_text(ReedArena *arena, const Value *value);
