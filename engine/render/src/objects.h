/// The scene on the GPU: an object for each part of each instance of a model. Only the pages of
/// objects that changed are uploaded.
///
/// A rigid part's object follows its node, as it follows its instance. A skinned part's object has
/// the instance's own transform, and the rest is in its deformation.
#pragma once

#include "models.h"
#include "render_layers.h"

#include <reed/render_changes.h>

#define NO_DEFORMATION UINT32_MAX
#define NO_OBJECT UINT32_MAX

/// As object.wgsl declares it.
typedef struct GpuObject {
    ReedVec3 x;
    uint32_t batch;
    ReedVec3 y;
    float stretch;
    ReedVec3 z;
    uint32_t look;
    ReedVec3 origin;
    uint32_t deformation;
    uint32_t flash, values;
    uint32_t layer, mover;
} GpuObject;

static inline bool object_casts_shadows(const GpuObject *object) {
    return object->look >> 30 & 1;
}

/// As mover.wgsl declares it.
typedef struct GpuMover {
    ReedVec3 x;
    uint32_t object;
    ReedVec3 y;
    uint32_t first_draw;
    ReedVec3 z;
    uint32_t deformation;
    ReedVec3 origin;
    uint32_t padding;
} GpuMover;

/// The objects that have moved or been posed since the last frame, as they were then.
typedef struct Movers {
    bool is_wanted;
    REED_ARRAY(GpuMover) list;
} Movers;

/// What only the CPU knows of an object.
typedef struct ObjectLinks {
    uint32_t next;   ///< The instance's next object.
    uint32_t anchor; ///< Its own, if its model can move.
} ObjectLinks;

/// Where a pose starts in the models' pose buffer.
typedef struct PosePlace {
    uint32_t nodes, weights;
} PosePlace;

typedef struct Instance {
    Model *model; ///< Null when there is no such instance.
    uint32_t first_object;

    /// These are for a model that can move.
    uint32_t first_anchor, first_deformation;
    PosePlace pose;

    /// It has room for two sets of deformations, so that the last frame's outlasts a new pose.
    bool uses_second_set;
    uint64_t posed_frame;
    bool awaits_pose;
} Instance;

typedef struct Objects {
    Models *models;
    ReedBuffer buffer;
    REED_ARRAY(GpuObject) list;
    REED_ARRAY(ObjectLinks) links; ///< Beside `list`.
    ReedIndexArray blended;        ///< The objects that must be drawn in order.

    /// For each instance that can move: its transform, and then that of each part in its pose.
    REED_ARRAY(ReedAffine) anchors;
    ReedBuffer deformations; ///< Rows, which only the GPU writes.
    ReedRanges anchor_ranges, deformation_ranges;
    ReedIndexArray awaiting_pose; ///< Instances whose deformations may be out of date.

    ReedMap shaped; ///< Its keys are the objects whose materials move their vertices.
    Movers movers;
    uint64_t frame; ///< Counts those that were drawn.

    REED_ARRAY(Instance) instances;
    uint32_t instance_count; ///< Of those that have a model.
    ReedIndexArray free_slots;
    ReedMap blended_places; ///< One more than each blended object's place in `blended`.
    REED_ARRAY(bool) dirty_pages;
    bool any_dirty;
    RenderLayers layers;
} Objects;

/// Null when there is no such instance.
static inline Instance *objects_find_instance(const Objects *objects, uint32_t id) {
    return id < objects->instances.count && objects->instances.items[id].model
               ? &objects->instances.items[id]
               : NULL;
}

/// Declares `object`, and sets it to the index of each object of an instance, which may be null.
#define INSTANCE_EACH_OBJECT(object, objects, instance) \
    for (uint32_t left = (instance) ? (instance)->model->parts.count : 0, \
                  object = left > 0 ? (instance)->first_object : 0; \
         left > 0; left--, object = (objects)->links.items[object].next)

void objects_create(Objects *objects, Models *models);
void objects_destroy(Objects *objects);

void objects_change(Objects *objects, const ReedInstanceChange *change);

/// Gives an instance, if there is one, what the materials now have as its appearance.
void objects_take_appearance(Objects *objects, uint32_t id);
void objects_move(Objects *objects, uint32_t id, const ReedAffine *transform);

/// `nodes` are the change's, and `place` is where the GPU has the same pose.
void objects_pose(Objects *objects, const ReedPoseChange *change, const ReedAffine *nodes,
                  PosePlace place);

/// From the mesh's space to the world. For a skinned object, that is by its main joint.
ReedAffine objects_mesh_place(const Objects *objects, uint32_t index);

/// Before each frame. What a shader shapes may change at any time, so it counts as moving.
void objects_note_shaped(Objects *objects);

void objects_upload(Objects *objects);
void objects_end_frame(Objects *objects);

/// The first row of the deformations that a rigged instance now has.
static inline uint32_t instance_deformation(const Instance *instance) {
    return instance->first_deformation +
           instance->uses_second_set * instance->model->deformation_size;
}
