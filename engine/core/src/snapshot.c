#include <reed/snapshot.h>

/// A guess at what a held object costs.
#define HOLD_SIZE 256

void reed_snapshot_begin_restoring(ReedSnapshot *snapshot) {
    snapshot->is_restoring = true;
    snapshot->place = 0;
}

size_t reed_snapshot_size(const ReedSnapshot *snapshot) {
    return snapshot->bytes.length + (size_t)snapshot->holds.count * HOLD_SIZE;
}

void reed_snapshot_free(ReedSnapshot *snapshot) {
    REED_ARRAY_EACH(hold, &snapshot->holds) {
        hold->release(hold->object);
    }
    REED_ARRAY_FREE(&snapshot->holds);
    reed_text_free(&snapshot->bytes);
    *snapshot = (ReedSnapshot){0};
}

static ReedString take_back(ReedSnapshot *snapshot, size_t size) {
    REED_ASSERT(size <= snapshot->bytes.length - snapshot->place &&
                "more is being restored than was taken");
    snapshot->place += size;
    return (ReedString){snapshot->bytes.text + snapshot->place - size, size};
}

void reed_snapshot_bytes(ReedSnapshot *snapshot, void *data, size_t size) {
    if (size == 0) {
        return;
    }
    if (snapshot->is_restoring) {
        memcpy(data, take_back(snapshot, size).text, size);
    } else {
        reed_text_append(&snapshot->bytes, (ReedString){data, size});
    }
}

uint64_t reed_snapshot_number(ReedSnapshot *snapshot, uint64_t number) {
    REED_SNAPSHOT(snapshot, number);
    return number;
}

void reed_snapshot_text(ReedSnapshot *snapshot, ReedText *text) {
    size_t length = reed_snapshot_number(snapshot, text->length);
    if (snapshot->is_restoring) {
        text->length = 0;
        reed_text_append(text, take_back(snapshot, length));
    } else {
        reed_snapshot_bytes(snapshot, text->text, length);
    }
}

void reed_snapshot_map(ReedSnapshot *snapshot, ReedMap *map) {
    REED_SNAPSHOT(snapshot, map->count);
    REED_SNAPSHOT(snapshot, map->capacity);
    if (snapshot->is_restoring) {
        reed_free(map->slots);
        map->slots = map->capacity > 0 ? REED_NEW_ARRAY(ReedMapSlot, map->capacity) : NULL;
    }
    reed_snapshot_bytes(snapshot, map->slots, map->capacity * sizeof *map->slots);
}

void *reed_snapshot_hold(ReedSnapshot *snapshot, void *object, ReedReleaseFunction *release) {
    if (object && !snapshot->is_restoring) {
        REED_ARRAY_PUSH(&snapshot->holds, (ReedSnapshotHold){object, release});
    }
    REED_SNAPSHOT(snapshot, object);
    return object;
}

static void return_name(void *id) {
    reed_name_return((ReedName){(uint32_t)(uintptr_t)id});
}

ReedName reed_snapshot_name(ReedSnapshot *snapshot, ReedName name) {
    uintptr_t id = snapshot->is_restoring ? 0 : reed_name_borrow(reed_name_string(name)).id;
    return (ReedName){(uint32_t)(uintptr_t)reed_snapshot_hold(snapshot, (void *)id, return_name)};
}
