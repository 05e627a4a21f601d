// From the pointer's travel to a change, and from that to new transforms.
#include "gizmo.h"

#include <reed/transform.h>

/// A ring that faces the viewer by less than this cosine is rolled, not followed round.
#define LEAST_RING_FACING 0.25f

#define LEAST_FACTOR 0.01f

/// Dragged values are rounded to about this many metres, or this share, so files stay readable.
#define RESOLUTION 1e-4

static bool is_rolled(const GizmoDrag *drag, const ReedLens *lens) {
    ReedVec3 to_viewer = reed_lens_towards_viewer(lens, drag->gizmo.origin);
    return fabsf(reed_vec3_dot(drag->axis, to_viewer)) < LEAST_RING_FACING;
}

/// From the gizmo's origin to where the pointer is on the handle's line or plane.
static bool find_grip(const GizmoDrag *drag, const ReedLens *lens, ReedVec2 pointer,
                      ReedVec3 *grip) {
    ReedLens local = *lens;
    ReedVec3 zero = {0, 0, 0};
    local.eye = reed_vec3_subtract(lens->eye, drag->gizmo.origin);
    if (drag->gizmo.mode == GIZMO_ROTATE || drag->handle >= HANDLE_YZ) {
        return reed_lens_meet_plane(&local, pointer, zero, drag->axis, grip);
    }

    // Only travel along the line as it is seen counts, however far the pointer strays from it.
    ReedVec3 tip =
        reed_vec3_scale(drag->axis, reed_lens_metres_per_pixel(&local, zero) * GIZMO_ARM);
    ReedVec2 start = reed_lens_project(&local, zero);
    ReedVec2 run = point_subtract(reed_lens_project(&local, tip), start);
    float share = point_dot(point_subtract(pointer, start), run) / point_dot(run, run);

    ReedVec3 to_viewer = reed_lens_towards_viewer(&local, zero);
    ReedVec3 normal = reed_vec3_normalize(
        reed_vec3_add_scaled(to_viewer, drag->axis, -reed_vec3_dot(to_viewer, drag->axis)));
    return isfinite(share) &&
           reed_lens_meet_plane(&local, point_add_scaled(start, run, share), zero, normal, grip);
}

GizmoDrag gizmo_drag_begin(const Gizmo *gizmo, const ReedLens *lens, Handle handle,
                           ReedVec2 pointer) {
    GizmoDrag drag = {*gizmo, handle, gizmo_axis(gizmo, lens, handle), pointer};
    if ((gizmo->mode == GIZMO_ROTATE && is_rolled(&drag, lens)) ||
        !find_grip(&drag, lens, pointer, &drag.grip)) {
        ReedVec3 to_viewer = reed_lens_towards_viewer(lens, gizmo->origin);
        drag.grip =
            reed_vec3_add_scaled(to_viewer, drag.axis, -reed_vec3_dot(to_viewer, drag.axis));
    }
    return drag;
}

/// One along each axis that the handle acts on.
static ReedVec3 axes_of(Handle handle) {
    static const ReedVec3 masks[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 1, 1},
                                     {1, 0, 1}, {1, 1, 0}, {1, 1, 1}};
    return masks[handle];
}

static void follow_turn(GizmoDrag *drag, const ReedLens *lens, ReedVec2 pointer) {
    ReedVec3 grip;
    if (is_rolled(drag, lens)) {
        ReedVec3 along = reed_vec3_normalize(reed_vec3_cross(drag->axis, drag->grip));
        ReedVec2 seen = {reed_vec3_dot(along, lens->right), -reed_vec3_dot(along, lens->up)};
        drag->amount.x = point_dot(point_subtract(pointer, drag->start_pointer), seen) / GIZMO_RING;
    } else if (find_grip(drag, lens, pointer, &grip)) {
        float angle = atan2f(reed_vec3_dot(reed_vec3_cross(drag->grip, grip), drag->axis),
                             reed_vec3_dot(drag->grip, grip));
        drag->amount.x += remainderf(angle - drag->amount.x, 2 * REED_PI);
    }
}

static void follow_scale(GizmoDrag *drag, const ReedLens *lens, ReedVec2 pointer) {
    ReedVec2 travel = point_subtract(pointer, drag->start_pointer);
    float factor = exp2f((travel.x - travel.y) / GIZMO_ARM);

    if (drag->handle != HANDLE_CENTER) {
        ReedVec3 grip;
        if (!find_grip(drag, lens, pointer, &grip)) {
            return;
        }
        factor = reed_vec3_dot(grip, drag->grip) / reed_vec3_dot(drag->grip, drag->grip);
    }
    drag->amount = reed_vec3_scale(axes_of(drag->handle), fmaxf(factor, LEAST_FACTOR) - 1);
}

void gizmo_drag_follow(GizmoDrag *drag, const ReedLens *lens, ReedVec2 pointer) {
    ReedVec3 grip;
    if (drag->gizmo.mode == GIZMO_ROTATE) {
        follow_turn(drag, lens, pointer);
    } else if (drag->gizmo.mode == GIZMO_SCALE) {
        follow_scale(drag, lens, pointer);
    } else if (find_grip(drag, lens, pointer, &grip)) {
        ReedVec3 shift = reed_quat_rotate(reed_quat_inverse(drag->gizmo.rotation),
                                          reed_vec3_subtract(grip, drag->grip));
        drag->amount = reed_vec3_multiply(shift, axes_of(drag->handle));
    }
}

static float snap(float value, float step) {
    return step > 0 ? roundf(value / step) * step : value;
}

static float snap_factor(float less_one, float step) {
    float factor = 1 + snap(less_one, step);
    return step > 0 && factor < LEAST_FACTOR ? factor + step : factor;
}

GizmoChange gizmo_drag_change(const GizmoDrag *drag, float step) {
    GizmoChange change = {drag->gizmo, .axis = drag->axis, .factors = {1, 1, 1}};
    ReedVec3 amount = drag->amount;

    if (drag->gizmo.mode == GIZMO_MOVE) {
        change.shift = reed_vec3(snap(amount.x, step), snap(amount.y, step), snap(amount.z, step));
    } else if (drag->gizmo.mode == GIZMO_ROTATE) {
        change.degrees = snap(reed_degrees(amount.x), step);
    } else {
        change.factors = reed_vec3(snap_factor(amount.x, step), snap_factor(amount.y, step),
                                   snap_factor(amount.z, step));
    }
    return change;
}

/// `value` plus `change`, rounded to a power of ten near `resolution`; less than that is no change.
static float add_tidily(float value, float change, double resolution) {
    double step = pow(10, floor(log10(resolution) + 1e-6));
    if (!(fabsf(change) >= step / 2) || !(step > 0)) {
        return value;
    }
    return (float)(round(((double)value + change) / step) * step) + 0.0f;
}

static ReedVec3 stretch(const GizmoChange *change, ReedVec3 vector) {
    ReedQuat rotation = change->gizmo.rotation;
    ReedVec3 own = reed_quat_rotate(reed_quat_inverse(rotation), vector);
    return reed_quat_rotate(rotation, reed_vec3_multiply(own, change->factors));
}

/// A transform cannot shear, so each of its axes takes the lengthening that it would get.
static float scale_along(const GizmoChange *change, float scale, ReedVec3 axis) {
    float factor = reed_vec3_length(stretch(change, axis)) / reed_vec3_length(axis);
    return add_tidily(scale, scale * (factor - 1), fabsf(scale * factor) * RESOLUTION);
}

/// The turn as it is seen from inside the parent, which may be mirrored.
static ReedQuat turn_within(const GizmoChange *change, const ReedAffine *parent) {
    ReedVec3 position;
    ReedQuat rotation;
    ReedVec3 scale;
    reed_affine_decompose(parent, &position, &rotation, &scale);

    ReedVec3 axis = reed_quat_rotate(reed_quat_inverse(rotation), change->axis);
    axis = scale.x < 0 ? reed_vec3(axis.x, -axis.y, -axis.z) : axis;
    return reed_quat_from_axis(axis, reed_radians(change->degrees));
}

ReedTransform gizmo_change_apply(const GizmoChange *change, ReedTransform transform,
                                 const ReedAffine *parent) {
    ReedAffine to_parent;
    if (!reed_affine_invert(parent, &to_parent)) {
        return transform;
    }

    ReedAffine own =
        reed_affine_compose(transform.position, transform.rotation, reed_vec3(1, 1, 1));
    ReedAffine world = reed_affine_multiply(parent, &own);
    ReedVec3 arm = reed_vec3_subtract(world.origin, change->gizmo.origin);
    ReedVec3 shift = reed_quat_rotate(change->gizmo.rotation, change->shift);

    if (change->degrees != 0) {
        ReedQuat turn = reed_quat_from_axis(change->axis, reed_radians(change->degrees));
        shift = reed_vec3_subtract(reed_quat_rotate(turn, arm), arm);
        transform.rotation = reed_quat_normalize(
            reed_quat_multiply(turn_within(change, parent), transform.rotation));
    } else if (change->gizmo.mode == GIZMO_SCALE) {
        shift = reed_vec3_subtract(stretch(change, arm), arm);
        transform.scale = reed_vec3(scale_along(change, transform.scale.x, world.x),
                                    scale_along(change, transform.scale.y, world.y),
                                    scale_along(change, transform.scale.z, world.z));
    }

    shift = reed_affine_vector(&to_parent, shift);
    ReedVec3 *position = &transform.position;
    position->x = add_tidily(position->x, shift.x, RESOLUTION / reed_vec3_length(parent->x));
    position->y = add_tidily(position->y, shift.y, RESOLUTION / reed_vec3_length(parent->y));
    position->z = add_tidily(position->z, shift.z, RESOLUTION / reed_vec3_length(parent->z));
    return transform;
}
