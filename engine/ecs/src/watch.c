// A write marks one set in its column, however many watch it. Taking hands those marks out.
#include "internal.h"

static void hand_out_word(void *user, uint32_t word, uint64_t bits) {
    const ReedColumn *column = user;
    REED_ARRAY_EACH(watch, &column->watches) {
        reed_bitset_add_word(&(*watch)->gathered, word, bits);
    }
}

static void hand_out_marks(ReedColumn *column) {
    bitset_drain(&column->written, hand_out_word, column);
}

ReedWatch *reed_watch_create(ReedColumn *column) {
    hand_out_marks(column);

    ReedWatch *watch = REED_ARENA_NEW(&column->world->arena, ReedWatch, 1);
    watch->column = column;
    watch->creator = __builtin_return_address(0);
    reed_bitset_add_all(&watch->gathered, &column->present);
    REED_ARRAY_PUSH(&column->watches, watch);
    return watch;
}

ReedBitset *reed_watch_take(ReedWatch *watch) {
    hand_out_marks(watch->column);

    ReedBitset spent = watch->taken;
    reed_bitset_clear(&spent);
    watch->taken = watch->gathered;
    watch->gathered = spent;
    return &watch->taken;
}

void watch_drain(ReedWatch *watch, WordVisitor *visit, void *user) {
    ReedColumn *column = watch->column;
    if (column->watches.count == 1 && !bitset_may_have_members(&watch->gathered)) {
        bitset_drain(&column->written, visit, user);
    } else {
        hand_out_marks(column);
        bitset_drain(&watch->gathered, visit, user);
    }
}

bool reed_watch_has(const ReedWatch *watch, uint32_t index) {
    return reed_bitset_has(&watch->column->written, index) ||
           reed_bitset_has(&watch->gathered, index);
}

static void free_watch(ReedWatch *watch) {
    reed_bitset_free(&watch->gathered);
    reed_bitset_free(&watch->taken);
    watch->column = NULL;
}

void reed_snapshot_watch(ReedSnapshot *snapshot, ReedWatch *watch) {
    hand_out_marks(watch->column);
    reed_snapshot_bitset(snapshot, &watch->gathered);
}

void watch_destroy(ReedWatch *watch) {
    ReedColumn *column = watch->column;
    free_watch(watch);
    REED_ARRAY_REMOVE_IF(other, &column->watches, *other == watch);
}

void watches_leave(ReedColumn *column, const ReedSwap *swap) {
    REED_ARRAY_EACH(watch, &column->watches) {
        if (reed_swap_drops(swap, (*watch)->creator)) {
            free_watch(*watch);
        }
    }
    REED_ARRAY_REMOVE_IF(watch, &column->watches, !(*watch)->column);
}

void watches_free(ReedColumn *column) {
    REED_ARRAY_EACH(watch, &column->watches) {
        free_watch(*watch);
    }
    REED_ARRAY_FREE(&column->watches);
}
