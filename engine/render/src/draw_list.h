/// The order of a view's indirect draws. Culling decides only how many instances each one has.
#pragma once

#include "objects.h"

#include <reed/gpu_commands.h>

/// In the order in which they are drawn, but that the second and third are mingled.
typedef enum DrawKind {
    DRAW_PLAIN, ///< Opaque, with no textures.
    DRAW_MAPPED,
    DRAW_BUMPED, ///< Opaque, with a normal map.
    DRAW_CUTOUT,
    DRAW_BLENDED,
    DRAW_LINES,
    DRAW_POINTS,
    DRAW_KIND_COUNT,
} DrawKind;

/// Neighbouring draws that share all their state, and so take one command.
typedef struct DrawRun {
    DrawKind kind;
    bool mirrored, deformed;
    const Material *material;
    uint32_t first, count;
} DrawRun;

typedef REED_ARRAY(DrawRun) DrawRuns;

/// Whether it is of triangles that the engine's own shaders draw once.
static inline bool draw_run_is_standard(const DrawRun *run) {
    return run->kind < DRAW_LINES && !run->material->program;
}

/// A light sees a face as a camera would, so the back of a one-sided face casts no shadow.
static inline ReedCull draw_run_cull(const DrawRun *run) {
    return run->material->two_sided ? REED_CULL_NONE : REED_CULL_BACK;
}

/// As cull.wgsl declares it.
typedef struct GpuBatch {
    ReedVec3 center;
    uint32_t level_count;
    ReedVec3 extent;
    uint32_t is_blended;
    float reach;
    struct {
        uint32_t draw;
        float error;
    } levels[REED_MESH_LEVEL_LIMIT];
    uint32_t padding[3];
} GpuBatch;

typedef struct SortKey {
    uint64_t order;
    uint32_t index;
} SortKey;

typedef REED_ARRAY(SortKey) SortKeys;

/// Zeroed, it is ready.
typedef struct DrawList {
    REED_ARRAY(GpuBatch) batches;
    REED_ARRAY(ReedIndirectDraw) templates; ///< A draw for each level of each batch.
    DrawRuns runs;
    bool is_all_standard;
    SortKeys keys;
} DrawList;

/// Needed only when the batches change.
void draw_list_build(DrawList *list, const Models *models);
void draw_list_free(DrawList *list);

/// Blended objects as one camera draws them. Zeroed, it is ready.
typedef struct BlendedOrder {
    ReedIndexArray objects; ///< From far to near, with a draw each.
    DrawRuns runs;
    SortKeys keys;
} BlendedOrder;

/// Needed every frame.
void blended_order_sort(BlendedOrder *order, const Objects *objects, ReedVec3 eye,
                        ReedVec3 forward);
void blended_order_free(BlendedOrder *order);
