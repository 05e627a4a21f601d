#include "spin_lock.h"

#include <reed/arena.h>
#include <reed/array.h>
#include <reed/hash.h>
#include <reed/name.h>

enum {
    PAGE_SIZE = 1 << 12,
    PAGE_COUNT = 1 << 16,
    SMALLEST_INDEX = 1 << 10
};

/// The number of holders of a name that has been interned.
#define FOR_EVER UINT32_MAX

typedef enum Purpose {
    TO_FIND,
    TO_BORROW,
    TO_INTERN,
} Purpose;

typedef struct Entry {
    uint32_t length, holders;
    char text[];
} Entry;

typedef struct Slot {
    uint32_t hash, id;
} Slot;

/// Pages never move, and the text of an entry that is held never changes, so reading needs no lock.
static struct {
    atomic_bool lock;
    ReedArena storage;
    Entry **pages[PAGE_COUNT];
    uint32_t last_id;
    ReedIndexArray free_ids;
    Slot *index;
    uint32_t index_size;
    atomic_size_t memory;
} table;

static Entry **entry_of(uint32_t id) {
    return &table.pages[id / PAGE_SIZE][id % PAGE_SIZE];
}

ReedString reed_name_string(ReedName name) {
    if (name.id == 0) {
        return (ReedString){"", 0};
    }

    const Entry *entry = *entry_of(name.id);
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

static uint32_t take_id(void) {
    if (table.free_ids.count > 0) {
        return table.free_ids.items[--table.free_ids.count];
    }

    uint32_t id = ++table.last_id;
    REED_ASSERT(id / PAGE_SIZE < PAGE_COUNT);
    if (!table.pages[id / PAGE_SIZE]) {
        table.pages[id / PAGE_SIZE] = REED_ARENA_NEW(&table.storage, Entry *, PAGE_SIZE);
    }
    return id;
}

/// The index is between a quarter and half full.
static size_t cost_of(ReedString string) {
    return sizeof(Entry) + string.length + 1 + sizeof(Entry *) + 3 * sizeof(Slot);
}

size_t reed_name_memory(void) {
    return table.memory;
}

static uint32_t add_entry(ReedString string, Purpose purpose) {
    REED_ASSERT(string.length <= UINT32_MAX);
    size_t size = sizeof(Entry) + string.length + 1;
    Entry *entry =
        purpose == TO_INTERN ? reed_arena_allocate(&table.storage, size) : reed_allocate(size);
    entry->length = (uint32_t)string.length;
    memcpy(entry->text, string.text, string.length);

    table.memory += cost_of(string);
    uint32_t id = take_id();
    *entry_of(id) = entry;
    return id;
}

static uint32_t hash_of(ReedString string) {
    return (uint32_t)reed_hash_bytes(string.text, string.length, 0);
}

/// The slot that holds the string, or the empty one where it belongs.
static Slot *find_slot(ReedString string, uint32_t hash) {
    for (uint32_t place = hash;; place++) {
        Slot *slot = &table.index[place & (table.index_size - 1)];
        if (slot->id == 0 || (slot->hash == hash &&
                              reed_string_equal(reed_name_string((ReedName){slot->id}), string))) {
            return slot;
        }
    }
}

/// Empties a slot, moving back any later one whose search would otherwise stop at the gap.
static void remove_slot(uint32_t gap) {
    uint32_t mask = table.index_size - 1;
    for (uint32_t next = (gap + 1) & mask; table.index[next].id != 0; next = (next + 1) & mask) {
        if (((next - table.index[next].hash) & mask) >= ((next - gap) & mask)) {
            table.index[gap] = table.index[next];
            gap = next;
        }
    }
    table.index[gap] = (Slot){0};
}

static ReedName look_up(ReedString string, Purpose purpose) {
    if (string.length == 0) {
        return (ReedName){0};
    }

    uint32_t hash = hash_of(string);
    spin_lock(&table.lock);
    if (table.last_id >= table.index_size / 2) {
        grow_index();
    }

    Slot *slot = find_slot(string, hash);
    if (purpose != TO_FIND) {
        *slot = slot->id != 0 ? *slot : (Slot){hash, add_entry(string, purpose)};
        Entry *entry = *entry_of(slot->id);
        if (entry->holders != FOR_EVER) {
            entry->holders = purpose == TO_INTERN ? FOR_EVER : entry->holders + 1;
        }
    }

    ReedName name = {slot->id};
    spin_unlock(&table.lock);
    return name;
}

ReedName reed_name_intern(ReedString string) {
    return look_up(string, TO_INTERN);
}

ReedName reed_name_find(ReedString string) {
    return look_up(string, TO_FIND);
}

ReedName reed_name_borrow(ReedString string) {
    return look_up(string, TO_BORROW);
}

void reed_name_return(ReedName name) {
    if (name.id == 0) {
        return;
    }

    spin_lock(&table.lock);
    Entry *entry = *entry_of(name.id);
    entry->holders -= entry->holders != FOR_EVER;
    if (entry->holders == 0) {
        ReedString string = reed_name_string(name);
        remove_slot((uint32_t)(find_slot(string, hash_of(string)) - table.index));
        *entry_of(name.id) = NULL;
        REED_ARRAY_PUSH(&table.free_ids, name.id);
        table.memory -= cost_of(string);
        reed_free(entry);
    }
    spin_unlock(&table.lock);
}

ReedList reed_list_intern(const void *items, size_t item_size, uint32_t count) {
    return (ReedList){look_up((ReedString){items, item_size * count}, TO_INTERN).id};
}

const void *reed_list_items(ReedList list, size_t item_size, uint32_t *count) {
    ReedString bytes = reed_name_string((ReedName){list.id});
    *count = bytes.length > 0 ? (uint32_t)(bytes.length / item_size) : 0;
    return bytes.length > 0 ? bytes.text : NULL;
}
