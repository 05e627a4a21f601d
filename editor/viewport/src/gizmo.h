/// The handles that move, turn and scale: their shapes in the picture, and what dragging one means.
/// Nothing here knows of entities or widgets.
#pragma once

#include "points.h"

#include <reed/node.h>

typedef struct ReedTransform ReedTransform;

typedef enum GizmoMode {
    GIZMO_MOVE,
    GIZMO_ROTATE,
    GIZMO_SCALE,
    GIZMO_MODE_COUNT,
} GizmoMode;

/// A plane comes three after the axis that it faces.
typedef enum Handle {
    HANDLE_X,
    HANDLE_Y,
    HANDLE_Z,
    HANDLE_YZ,
    HANDLE_ZX,
    HANDLE_XY,
    HANDLE_CENTER, ///< Moves or turns in the plane of the picture, or scales evenly.
    HANDLE_NONE,
} Handle;

enum {
    AXIS_COUNT = 3,
    RING_SEGMENTS = 64
};

/// Sizes in the picture, which are the same at any distance.
#define GIZMO_ARM 96.0f
#define GIZMO_RING 76.0f
#define GIZMO_OUTER_RING 90.0f

typedef struct Gizmo {
    GizmoMode mode;
    ReedVec3 origin;
    ReedQuat rotation;
} Gizmo;

static inline bool handle_is_plane(Handle handle) {
    return handle >= HANDLE_YZ && handle <= HANDLE_XY;
}

/// A handle's own axis, which a plane or a ring faces along.
ReedVec3 gizmo_axis(const Gizmo *gizmo, const ReedLens *lens, Handle handle);

typedef struct HandleShape {
    ReedVec2 points[RING_SEGMENTS + 1];
    uint32_t count; ///< Zero when it is not shown, as an axis that points at the viewer is not.
    bool is_filled;
} HandleShape;

HandleShape gizmo_shape(const Gizmo *gizmo, const ReedLens *lens, Handle handle);
Handle gizmo_handle_at(const Gizmo *gizmo, const ReedLens *lens, ReedVec2 pointer);

typedef struct GizmoDrag {
    Gizmo gizmo; ///< As it was at the start.
    Handle handle;
    ReedVec3 axis;
    ReedVec2 start_pointer;
    ReedVec3 grip; ///< From the origin to where the handle was taken.

    /// So far, and not snapped: metres along the gizmo's axes, radians, or factors less one.
    ReedVec3 amount;
} GizmoDrag;

GizmoDrag gizmo_drag_begin(const Gizmo *gizmo, const ReedLens *lens, Handle handle,
                           ReedVec2 pointer);

/// A pointer that names no place, as one above the horizon of a plane, leaves the drag as it was.
void gizmo_drag_follow(GizmoDrag *drag, const ReedLens *lens, ReedVec2 pointer);

/// All that a drag has done. Only the members for its mode differ from doing nothing.
typedef struct GizmoChange {
    Gizmo gizmo;
    ReedVec3 shift; ///< Along the gizmo's axes.
    ReedVec3 axis;  ///< In the world.
    float degrees;
    ReedVec3 factors; ///< Along the gizmo's axes.
} GizmoChange;

/// In whole steps of metres, degrees or the first size, unless `step` is zero.
GizmoChange gizmo_drag_change(const GizmoDrag *drag, float step);

/// The transform that one under `parent` has after the change. What the change leaves alone keeps
/// its exact value.
ReedTransform gizmo_change_apply(const GizmoChange *change, ReedTransform transform,
                                 const ReedAffine *parent);
