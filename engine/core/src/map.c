// Linear probing, at most half full. A slot whose value is zero is empty.
#include <reed/hash.h>
#include <reed/map.h>
#include <reed/memory.h>

enum {
    SMALLEST_CAPACITY = 16
};

static uint32_t home_of(const ReedMap *map, uint64_t key) {
    return (uint32_t)reed_hash_integer(key) & (map->capacity - 1);
}

/// The slot that holds `key`, or the empty one where it belongs.
static ReedMapSlot *find_slot(const ReedMap *map, uint64_t key) {
    uint32_t index = home_of(map, key);
    while (map->slots[index].value != 0 && map->slots[index].key != key) {
        index = (index + 1) & (map->capacity - 1);
    }
    return &map->slots[index];
}

/// Empties a slot, moving back any later entry whose search would otherwise stop at the gap.
static void remove_slot(ReedMap *map, uint32_t gap) {
    uint32_t mask = map->capacity - 1;
    for (uint32_t next = (gap + 1) & mask; map->slots[next].value != 0; next = (next + 1) & mask) {
        uint32_t from_home = (next - home_of(map, map->slots[next].key)) & mask;
        if (from_home >= ((next - gap) & mask)) {
            map->slots[gap] = map->slots[next];
            gap = next;
        }
    }

    map->slots[gap].value = 0;
    map->count--;
}

void reed_map_reserve(ReedMap *map, uint32_t count) {
    if (map->capacity > 0 && count <= map->capacity / 2) {
        return;
    }

    REED_ASSERT(count <= UINT32_MAX / 4);
    ReedMap grown = {.count = map->count, .capacity = SMALLEST_CAPACITY};
    while (grown.capacity / 2 < count) {
        grown.capacity *= 2;
    }

    grown.slots = REED_NEW_ARRAY(ReedMapSlot, grown.capacity);
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].value != 0) {
            *find_slot(&grown, map->slots[i].key) = map->slots[i];
        }
    }

    reed_free(map->slots);
    *map = grown;
}

uint64_t reed_map_get(const ReedMap *map, uint64_t key) {
    return map->count > 0 ? find_slot(map, key)->value : 0;
}

uint64_t reed_map_set(ReedMap *map, uint64_t key, uint64_t value) {
    reed_map_reserve(map, map->count + 1);
    ReedMapSlot *slot = find_slot(map, key);
    uint64_t previous = slot->value;

    if (value != 0) {
        *slot = (ReedMapSlot){key, value};
        map->count += previous == 0;
    } else if (previous != 0) {
        remove_slot(map, (uint32_t)(slot - map->slots));
    }
    return previous;
}

void reed_map_free(ReedMap *map) {
    reed_free(map->slots);
    *map = (ReedMap){0};
}
