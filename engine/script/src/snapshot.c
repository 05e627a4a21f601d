// Written back to the same place, the heap has every table, timer and coroutine as it was. All else
// that scripts can change is what they declare.
#include "internal.h"

#include <reed/script_swap.h>

static void snapshot_owner(Owner *owner, ReedSnapshot *snapshot) {
    REED_SNAPSHOT(snapshot, *owner);
    reed_snapshot_bytes(snapshot, owner->members, ((size_t)owner->mask + 1) * sizeof(Member));
    if (owner->column && owner->column->type != owner->type) {
        instances_retype(owner, owner->type);
    }
}

/// Its column and its lifecycle cannot be taken back, and serve again if it is declared again.
static void forget_owner(Owner *owner) {
    memset(owner->members, 0, ((size_t)owner->mask + 1) * sizeof(Member));
    *owner = (Owner){owner->members,
                     owner->mask,
                     .name = owner->type->name,
                     .number = owner->number,
                     .column = owner->column,
                     .type = owner->type,
                     .script = owner->script};
}

void reed_script_snapshot(ReedScript *script, ReedSnapshot *snapshot) {
    size_t size = reed_snapshot_number(snapshot, script->heap ? heap_extent(script->heap) : 0);
    if (size == 0) {
        return;
    }
    reed_snapshot_bytes(snapshot, script->heap, size);

    for (uint32_t i = 0; snapshot->is_restoring && i < script->declared.count; i++) {
        forget_owner(script->declared.items[i]);
    }
    snapshot_owner(script->owners.items[0], snapshot);
    REED_SNAPSHOT_ARRAY(snapshot, &script->declared);
    REED_ARRAY_EACH(owner, &script->declared) {
        snapshot_owner(*owner, snapshot);
    }

    for (uint32_t i = 0; snapshot->is_restoring && i < script->systems.count; i++) {
        script->systems.items[i]->is_live = false;
    }
    REED_SNAPSHOT_ARRAY(snapshot, &script->systems);
    REED_ARRAY_EACH(system, &script->systems) {
        REED_SNAPSHOT(snapshot, **system);
    }
}
