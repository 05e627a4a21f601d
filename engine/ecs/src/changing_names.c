// The world borrows each name that is meant for a `.changing` field, and now and then returns
// those that no such field holds. Components are thus still copied and dropped as plain bytes. A
// list is the name of its items' bytes.
#include "internal.h"

/// What a name costs besides its text, roughly.
#define NAME_OVERHEAD 64

/// Less than this is not worth a sweep.
#define SMALLEST_SWEEP REED_KIB(64)

typedef enum Mark {
    NOT_BORROWED,
    UNSEEN,
    HELD,
} Mark;

static size_t cost_of(ReedName name) {
    return reed_name_string(name).length + NAME_OVERHEAD;
}

ReedName reed_world_changing_name(ReedWorld *world, ReedString text) {
    ChangingNames *names = &world->changing_names;
    ReedName name = reed_name_borrow(text);
    if (name.id == 0 || reed_map_set(&names->marks, name.id, UNSEEN) != NOT_BORROWED) {
        reed_name_return(name);
        return name;
    }

    REED_ARRAY_PUSH(&names->borrowed, name);
    names->added_size += cost_of(name);
    return name;
}

static void mark_field(ChangingNames *names, const ReedColumn *column, const ReedField *field) {
    REED_ASSERT(field->kind == REED_KIND_NAME || field->kind == REED_KIND_LIST);
    REED_BITSET_EACH(index, &column->present) {
        names->kept_size += sizeof(ReedName);
        const ReedName *name = (ReedName *)(column->items + index * column->stride + field->offset);
        if (reed_map_get(&names->marks, name->id) == UNSEEN) {
            reed_map_set(&names->marks, name->id, HELD);
        }
    }
}

static void return_unseen(ChangingNames *names) {
    uint32_t count = 0;
    REED_ARRAY_EACH(name, &names->borrowed) {
        bool is_held = reed_map_get(&names->marks, name->id) == HELD;
        reed_map_set(&names->marks, name->id, is_held ? UNSEEN : NOT_BORROWED);
        if (is_held) {
            names->kept_size += cost_of(*name);
            names->borrowed.items[count++] = *name;
        } else {
            reed_name_return(*name);
        }
    }
    names->borrowed.count = count;
}

void changing_names_sweep(ReedWorld *world) {
    ChangingNames *names = &world->changing_names;
    if (names->added_size < REED_MAX(names->kept_size, SMALLEST_SWEEP)) {
        return;
    }

    // The fields count as kept too, so that a larger world is swept more seldom.
    names->kept_size = names->added_size = 0;
    REED_ARRAY_EACH(column, &world->components.columns) {
        const ReedType *type = (*column)->type;
        for (uint32_t i = 0; i < type->field_count; i++) {
            if (type->fields[i].changing) {
                mark_field(names, *column, &type->fields[i]);
            }
        }
    }
    return_unseen(names);
}

void changing_names_snapshot(ReedWorld *world, ReedSnapshot *snapshot) {
    const ChangingNames *names = &world->changing_names;
    uint64_t count = reed_snapshot_number(snapshot, names->borrowed.count);
    for (uint32_t i = 0; i < count; i++) {
        if (snapshot->is_restoring) {
            ReedName name = reed_snapshot_name(snapshot, (ReedName){0});
            reed_world_changing_name(world, reed_name_string(name));
        } else {
            reed_snapshot_name(snapshot, names->borrowed.items[i]);
        }
    }
}

void changing_names_free(ChangingNames *names) {
    return_unseen(names);
    REED_ARRAY_FREE(&names->borrowed);
    reed_map_free(&names->marks);
}
