// Where the gizmo's handles are seen, which is both what is drawn and what can be taken.
#include "gizmo.h"

#define REACH 9.0f ///< From a line, within which the pointer takes it.
#define CENTER_RADIUS 9.0f
#define ARM_START 14.0f
#define PLANE_START 22.0f
#define PLANE_END 44.0f

/// Cosines between an axis and the line of sight, beyond which dragging would be all noise.
#define END_ON 0.985f
#define EDGE_ON 0.15f

ReedVec3 gizmo_axis(const Gizmo *gizmo, const ReedLens *lens, Handle handle) {
    static const ReedVec3 axes[AXIS_COUNT] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    return handle == HANDLE_CENTER ? reed_vec3_scale(lens->forward, -1)
                                   : reed_quat_rotate(gizmo->rotation, axes[handle % AXIS_COUNT]);
}

typedef struct Sketch {
    const Gizmo *gizmo;
    const ReedLens *lens;
    ReedVec3 to_viewer;
    HandleShape shape;
} Sketch;

/// Adds the point that is so many pixels' worth along two directions from the origin.
static void add_point(Sketch *sketch, ReedVec3 u, float along_u, ReedVec3 v, float along_v) {
    ReedVec3 origin = sketch->gizmo->origin;
    ReedLens lens = *sketch->lens;
    float unit = reed_lens_metres_per_pixel(&lens, origin);

    // Measured from the origin, a small gizmo keeps its shape far out in the world.
    lens.eye = reed_vec3_subtract(lens.eye, origin);
    ReedVec3 offset = reed_vec3_add_scaled(reed_vec3_scale(u, along_u * unit), v, along_v * unit);
    sketch->shape.points[sketch->shape.count++] = reed_lens_project(&lens, offset);
}

static void add_arc(Sketch *sketch, ReedVec3 u, ReedVec3 v, float radius, float half_angle) {
    for (int i = 0; i <= RING_SEGMENTS; i++) {
        float angle = half_angle * (2 * (float)i / RING_SEGMENTS - 1);
        add_point(sketch, u, radius * cosf(angle), v, radius * sinf(angle));
    }
}

/// The half that is towards the viewer, growing to the whole as the ring comes to face them.
static void sketch_ring(Sketch *sketch, Handle handle) {
    ReedVec3 axis = gizmo_axis(sketch->gizmo, sketch->lens, handle);
    float facing = reed_vec3_dot(axis, sketch->to_viewer);
    bool is_whole = fabsf(facing) > END_ON;

    ReedVec3 front =
        is_whole ? gizmo_axis(sketch->gizmo, sketch->lens, (handle + 1) % AXIS_COUNT)
                 : reed_vec3_normalize(reed_vec3_add_scaled(sketch->to_viewer, axis, -facing));
    add_arc(sketch, front, reed_vec3_cross(axis, front), GIZMO_RING,
            is_whole ? REED_PI : REED_PI / 2);
}

/// One of the gizmo's axes, or its opposite if that is the one towards the viewer.
static ReedVec3 near_side(const Sketch *sketch, unsigned axis) {
    ReedVec3 direction = gizmo_axis(sketch->gizmo, sketch->lens, axis % AXIS_COUNT);
    return reed_vec3_scale(direction,
                           reed_vec3_dot(direction, sketch->to_viewer) < -EDGE_ON ? -1 : 1);
}

static void sketch_arm_or_plane(Sketch *sketch, Handle handle) {
    ReedVec3 axis = gizmo_axis(sketch->gizmo, sketch->lens, handle);
    float facing = fabsf(reed_vec3_dot(axis, sketch->to_viewer));

    if (!handle_is_plane(handle) && facing < END_ON) {
        add_point(sketch, axis, ARM_START, axis, 0);
        add_point(sketch, axis, GIZMO_ARM, axis, 0);
    } else if (handle_is_plane(handle) && facing > EDGE_ON) {
        ReedVec3 u = near_side(sketch, handle + 1);
        ReedVec3 v = near_side(sketch, handle + 2);
        add_point(sketch, u, PLANE_START, v, PLANE_START);
        add_point(sketch, u, PLANE_END, v, PLANE_START);
        add_point(sketch, u, PLANE_END, v, PLANE_END);
        add_point(sketch, u, PLANE_START, v, PLANE_END);
        sketch->shape.is_filled = true;
    }
}

HandleShape gizmo_shape(const Gizmo *gizmo, const ReedLens *lens, Handle handle) {
    Sketch sketch = {gizmo, lens, reed_lens_towards_viewer(lens, gizmo->origin)};
    bool turns = gizmo->mode == GIZMO_ROTATE;
    if (!(reed_lens_depth(lens, gizmo->origin) > lens->near)) {
        return sketch.shape;
    }

    if (handle == HANDLE_CENTER) {
        add_arc(&sketch, lens->right, lens->up, turns ? GIZMO_OUTER_RING : CENTER_RADIUS, REED_PI);
        sketch.shape.is_filled = !turns;
    } else if (!turns) {
        sketch_arm_or_plane(&sketch, handle);
    } else if (!handle_is_plane(handle)) {
        sketch_ring(&sketch, handle);
    }
    return sketch.shape;
}

static float distance_to_path(const HandleShape *shape, ReedVec2 pointer) {
    float least = INFINITY;
    for (uint32_t i = 0; i + 1 < shape->count; i++) {
        ReedVec2 run = point_subtract(shape->points[i + 1], shape->points[i]);
        ReedVec2 offset = point_subtract(pointer, shape->points[i]);
        float share = fminf(fmaxf(point_dot(offset, run) / point_dot(run, run), 0), 1);
        least = fminf(least, point_distance(offset, point_scale(run, share)));
    }
    return least;
}

static bool encloses(const HandleShape *shape, ReedVec2 pointer) {
    bool is_inside = false;
    for (uint32_t i = 0; i < shape->count; i++) {
        ReedVec2 a = shape->points[i];
        ReedVec2 b = shape->points[(i + 1) % shape->count];
        if ((a.y > pointer.y) != (b.y > pointer.y)) {
            is_inside ^= pointer.x < a.x + (b.x - a.x) * (pointer.y - a.y) / (b.y - a.y);
        }
    }
    return is_inside;
}

Handle gizmo_handle_at(const Gizmo *gizmo, const ReedLens *lens, ReedVec2 pointer) {
    Handle nearest = HANDLE_NONE;
    float least = REACH;

    for (Handle handle = HANDLE_X; handle < HANDLE_NONE; handle++) {
        HandleShape shape = gizmo_shape(gizmo, lens, handle);

        // A line that crosses a plane can still be taken, by pointing right at it.
        float inside = handle == HANDLE_CENTER ? 0 : REACH / 3;
        float distance = !shape.is_filled            ? distance_to_path(&shape, pointer)
                         : encloses(&shape, pointer) ? inside
                                                     : INFINITY;
        if (distance <= least) {
            nearest = handle;
            least = distance;
        }
    }
    return nearest;
}
