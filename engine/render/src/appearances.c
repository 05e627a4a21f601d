#include "appearances.h"

#include <reed/hash.h>

enum {
    VALUES_BITS = 20, ///< As appearance.wgsl has it.
    SLOT_LIMIT = 1 << 18,
};

/// As point.wgsl declares it.
typedef struct GpuEntityValues {
    uint32_t keys[REED_APPEARANCE_VALUE_LIMIT];
    ReedVec4 values[REED_APPEARANCE_VALUE_LIMIT];
} GpuEntityValues;

static uint32_t pack_flash(ReedColor flash) {
    uint32_t color = reed_unit_byte(sqrtf(flash.r)) | reed_unit_byte(sqrtf(flash.g)) << 8 |
                     reed_unit_byte(sqrtf(flash.b)) << 16;
    return reed_unit_byte(flash.a) > 0 ? color | reed_unit_byte(flash.a) << 24 : 0;
}

/// Zero, which stands for no values, when there are too many.
static uint32_t take_slot(Appearances *appearances) {
    if (appearances->free_slots.count > 0) {
        return appearances->free_slots.items[--appearances->free_slots.count];
    }
    if (appearances->slots.count == SLOT_LIMIT) {
        return 0;
    }

    REED_ARRAY_EXTEND(&appearances->slots, REED_MAX(appearances->slots.count, 1) + 1);
    if (appearances->slots.count == SLOT_LIMIT) {
        reed_log(REED_LOG_WARNING, "render",
                 "only %d entities can have shader parameters of their own", SLOT_LIMIT - 1);
    }
    return appearances->slots.count - 1;
}

static void fill_slot(Appearances *appearances, uint32_t slot, const ReedAppearanceChange *change) {
    GpuEntityValues *values = &appearances->slots.items[slot];
    *values = (GpuEntityValues){0};
    for (uint32_t i = 0; i < change->value_count; i++) {
        values->keys[i] = change->values[i].key;
        values->values[i] = change->values[i].value;
    }

    bool is_first = appearances->dirty_end == 0;
    appearances->first_dirty = is_first ? slot : REED_MIN(appearances->first_dirty, slot);
    appearances->dirty_end = REED_MAX(appearances->dirty_end, slot + 1);
}

void appearances_change(Appearances *appearances, const ReedAppearanceChange *change) {
    REED_ASSERT(change->value_count <= REED_APPEARANCE_VALUE_LIMIT);
    uint32_t slot = (uint32_t)reed_map_get(&appearances->by_id, change->id);
    if (slot != 0 && change->value_count == 0) {
        REED_ARRAY_PUSH(&appearances->free_slots, slot);
        slot = 0;
    } else if (slot == 0 && change->value_count > 0) {
        slot = take_slot(appearances);
    }

    if (slot != 0) {
        fill_slot(appearances, slot, change);
    }
    reed_map_set(&appearances->by_id, change->id, (uint64_t)pack_flash(change->flash) << 32 | slot);
}

void appearances_upload(Appearances *appearances) {
    size_t size = sizeof(GpuEntityValues);
    uint32_t first = appearances->first_dirty;
    reed_buffer_reserve(appearances->gpu, appearances->buffer,
                        REED_MAX(appearances->slots.count, 1) * size);
    if (appearances->dirty_end > 0) {
        reed_buffer_write(appearances->gpu, appearances->buffer, first * size,
                          &appearances->slots.items[first],
                          (appearances->dirty_end - first) * size);
    }
    appearances->dirty_end = 0;
}

ReedAppearanceWords appearances_find(const Appearances *appearances, uint32_t id) {
    uint64_t known = reed_map_get(&appearances->by_id, id);
    uint32_t random = (uint32_t)reed_hash_integer(id + 1);
    return (ReedAppearanceWords){(uint32_t)(known >> 32), (uint32_t)known | random << VALUES_BITS};
}

uint64_t appearances_hash_values(const Appearances *appearances, uint32_t id) {
    uint32_t slot = (uint32_t)reed_map_get(&appearances->by_id, id);
    return slot ? reed_hash_bytes(&appearances->slots.items[slot], sizeof(GpuEntityValues), 0) : 0;
}

void appearances_free(Appearances *appearances) {
    REED_ARRAY_FREE(&appearances->slots);
    REED_ARRAY_FREE(&appearances->free_slots);
    reed_map_free(&appearances->by_id);
}
