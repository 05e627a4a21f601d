#include "spin_lock.h"

#include <reed/arena.h>
#include <reed/hash.h>
#include <reed/memory.h>
#include <reed/name.h>

enum {
    PAGE_SIZE = 1 << 12,
    PAGE_COUNT = 1 << 16,
    SMALLEST_INDEX = 1 << 10
};

typedef struct Entry {
    size_t length;
    char text[];
} Entry;

typedef struct Slot {
    uint32_t hash, id;
} Slot;

/// Entries and pages never move or change, so reading one needs no lock.
static struct {
    atomic_bool lock;
    ReedArena storage;
    const Entry **pages[PAGE_COUNT];
    uint32_t last_id;
    Slot *index;
    uint32_t index_size;
} table;

ReedString reed_name_string(ReedName name) {
    if (name.id == 0) {
        return (ReedString){"", 0};
    }

    const Entry *entry = table.pages[name.id / PAGE_SIZE][name.id % PAGE_SIZE];
    return (ReedString){entry->text, entry->length};
}

static void grow_index(void) {
    uint32_t size = REED_MAX(table.index_size * 2, SMALLEST_INDEX);
    Slot *index = REED_NEW_ARRAY(Slot, size);

    for (uint32_t i = 0; i < table.index_size; i++) {
        if (table.index[i].id != 0) {
            uint32_t place = table.index[i].hash & (size - 1);
            while (index[place].id != 0) {
                place = (place + 1) & (size - 1);
            }
            index[place] = table.index[i];
        }
    }

    reed_free(table.index);
    table.index = index;
    table.index_size = size;
}

static uint32_t add_entry(ReedString string) {
    uint32_t id = ++table.last_id;
    REED_ASSERT(id / PAGE_SIZE < PAGE_COUNT);
    if (!table.pages[id / PAGE_SIZE]) {
        table.pages[id / PAGE_SIZE] = REED_ARENA_NEW(&table.storage, const Entry *, PAGE_SIZE);
    }

    Entry *entry = reed_arena_allocate(&table.storage, sizeof(Entry) + string.length + 1);
    entry->length = string.length;
    memcpy(entry->text, string.text, string.length);
    table.pages[id / PAGE_SIZE][id % PAGE_SIZE] = entry;
    return id;
}

static ReedName look_up(ReedString string, bool add) {
    if (string.length == 0) {
        return (ReedName){0};
    }

    uint32_t hash = (uint32_t)reed_hash_bytes(string.text, string.length, 0);
    spin_lock(&table.lock);
    if (table.last_id >= table.index_size / 2) {
        grow_index();
    }

    Slot *slot;
    for (uint32_t place = hash;; place++) {
        slot = &table.index[place & (table.index_size - 1)];
        if (slot->id == 0 || (slot->hash == hash &&
                              reed_string_equal(reed_name_string((ReedName){slot->id}), string))) {
            break;
        }
    }
    if (slot->id == 0 && add) {
        *slot = (Slot){hash, add_entry(string)};
    }

    ReedName name = {slot->id};
    spin_unlock(&table.lock);
    return name;
}

ReedName reed_name_intern(ReedString string) {
    return look_up(string, true);
}

ReedName reed_name_find(ReedString string) {
    return look_up(string, false);
}

ReedList reed_list_intern(const void *items, size_t item_size, uint32_t count) {
    return (ReedList){look_up((ReedString){items, item_size * count}, true).id};
}

const void *reed_list_items(ReedList list, size_t item_size, uint32_t *count) {
    ReedString bytes = reed_name_string((ReedName){list.id});
    *count = bytes.length > 0 ? (uint32_t)(bytes.length / item_size) : 0;
    return bytes.length > 0 ? bytes.text : NULL;
}
