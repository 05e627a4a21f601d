/// The scene on the GPU: an object for each part of each instance of a model. Only the pages of
/// objects that changed are uploaded.
#pragma once

#include "models.h"

#include <reed/render_changes.h>

/// As object.wgsl declares it.
typedef struct GpuObject {
    ReedVec3 x;
    uint32_t batch;
    ReedVec3 y;
    float stretch;
    ReedVec3 z;
    uint32_t look;
    ReedVec3 origin;
    uint32_t next; ///< The instance's next object. Shaders see this as padding.
} GpuObject;

typedef struct Instance {
    Model *model; ///< Null when there is no such instance.
    uint32_t first_object;
} Instance;

typedef struct Objects {
    Models *models;
    ReedBuffer buffer;
    REED_ARRAY(GpuObject) list;
    ReedIndexArray blended; ///< The objects that must be drawn in order.

    REED_ARRAY(Instance) instances;
    ReedIndexArray free_slots;
    ReedMap blended_places; ///< One more than each blended object's place in `blended`.
    REED_ARRAY(bool) dirty_pages;
    bool any_dirty;
} Objects;

void objects_create(Objects *objects, Models *models);
void objects_destroy(Objects *objects);

void objects_change(Objects *objects, const ReedInstanceChange *change);
void objects_move(Objects *objects, uint32_t id, const ReedAffine *transform);

/// True when the buffer grew, so that bindings of it must be made again.
bool objects_upload(Objects *objects);
