/// What single entities have of their own: a flash, and values for shaders. They are read for each
/// object, so they part no batch.
#pragma once

#include <reed/gpu.h>
#include <reed/map.h>
#include <reed/render_materials.h>

/// Zeroed but for `gpu` and `buffer`, it is ready.
typedef struct Appearances {
    ReedGpu *gpu;
    ReedBuffer buffer; ///< `entity_values` in point.wgsl.
    REED_ARRAY(struct GpuEntityValues) slots;
    ReedIndexArray free_slots;
    uint32_t first_dirty, dirty_end;
    ReedMap by_id; ///< A flash, above a slot.
} Appearances;

void appearances_change(Appearances *appearances, const ReedAppearanceChange *change);
void appearances_upload(Appearances *appearances);
ReedAppearanceWords appearances_find(const Appearances *appearances, uint32_t id);
uint64_t appearances_hash_values(const Appearances *appearances, uint32_t id);
void appearances_free(Appearances *appearances);

static inline bool appearances_has_values(const Appearances *appearances, uint32_t id) {
    return (uint32_t)reed_map_get(&appearances->by_id, id) != 0;
}
