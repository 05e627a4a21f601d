/// Vectors, rotations and matrices. Right-handed, +Y up, looking down -Z. Angles are radians
/// unless a name says degrees.
#pragma once

#include <reed/base.h>

#include <math.h>

#define REED_PI 3.14159265358979323846f

typedef struct ReedVec2 {
    float x, y;
} ReedVec2;

typedef struct ReedVec3 {
    float x, y, z;
} ReedVec3;

typedef struct ReedVec4 {
    float x, y, z, w;
} ReedVec4;

/// A rotation, of unit length.
typedef struct ReedQuat {
    float x, y, z, w;
} ReedQuat;

/// An affine transform: where it sends the three axes and the origin.
typedef struct ReedAffine {
    ReedVec3 x, y, z, origin;
} ReedAffine;

/// Column-major, as WGSL stores it.
typedef struct ReedMat4 {
    ReedVec4 columns[4];
} ReedMat4;

/// An axis-aligned box; empty while `min` exceeds `max`.
typedef struct ReedBounds {
    ReedVec3 min, max;
} ReedBounds;

#define REED_QUAT_IDENTITY ((ReedQuat){0, 0, 0, 1})
#define REED_AFFINE_IDENTITY ((ReedAffine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})
#define REED_BOUNDS_EMPTY \
    ((ReedBounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline float reed_radians(float degrees) {
    return degrees * (REED_PI / 180);
}

static inline float reed_degrees(float radians) {
    return radians * (180 / REED_PI);
}

/// `a` at 0 and `b` at 1. It goes on beyond them.
static inline float reed_lerp(float a, float b, float t) {
    return a + (b - a) * t;
}

static inline ReedVec3 reed_vec3(float x, float y, float z) {
    return (ReedVec3){x, y, z};
}

static inline ReedVec3 reed_vec3_add(ReedVec3 a, ReedVec3 b) {
    return (ReedVec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline ReedVec3 reed_vec3_subtract(ReedVec3 a, ReedVec3 b) {
    return (ReedVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

/// Component by component.
static inline ReedVec3 reed_vec3_multiply(ReedVec3 a, ReedVec3 b) {
    return (ReedVec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline ReedVec3 reed_vec3_scale(ReedVec3 v, float factor) {
    return (ReedVec3){v.x * factor, v.y * factor, v.z * factor};
}

/// `a + b × factor`.
static inline ReedVec3 reed_vec3_add_scaled(ReedVec3 a, ReedVec3 b, float factor) {
    return reed_vec3_add(a, reed_vec3_scale(b, factor));
}

static inline float reed_vec3_dot(ReedVec3 a, ReedVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline ReedVec3 reed_vec3_cross(ReedVec3 a, ReedVec3 b) {
    return (ReedVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float reed_vec3_length(ReedVec3 v) {
    return sqrtf(reed_vec3_dot(v, v));
}

static inline float reed_vec3_distance(ReedVec3 a, ReedVec3 b) {
    return reed_vec3_length(reed_vec3_subtract(a, b));
}

/// The zero vector stays zero.
static inline ReedVec3 reed_vec3_normalize(ReedVec3 v) {
    float length = reed_vec3_length(v);
    return length > 0 ? reed_vec3_scale(v, 1 / length) : v;
}

/// As reed_lerp.
static inline ReedVec3 reed_vec3_lerp(ReedVec3 a, ReedVec3 b, float t) {
    return reed_vec3_add_scaled(a, reed_vec3_subtract(b, a), t);
}

static inline ReedVec4 reed_vec4(ReedVec3 v, float w) {
    return (ReedVec4){v.x, v.y, v.z, w};
}

static inline ReedVec3 reed_vec4_xyz(ReedVec4 v) {
    return reed_vec3(v.x, v.y, v.z);
}

/// The rotation `b` followed by `a`.
static inline ReedQuat reed_quat_multiply(ReedQuat a, ReedQuat b) {
    return (ReedQuat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                      a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                      a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/// The opposite rotation.
static inline ReedQuat reed_quat_inverse(ReedQuat q) {
    return (ReedQuat){-q.x, -q.y, -q.z, q.w};
}

static inline ReedVec3 reed_quat_rotate(ReedQuat q, ReedVec3 v) {
    ReedVec3 axis = {q.x, q.y, q.z};
    ReedVec3 twice = reed_vec3_scale(reed_vec3_cross(axis, v), 2);
    return reed_vec3_add(reed_vec3_add_scaled(v, twice, q.w), reed_vec3_cross(axis, twice));
}

/// Zero becomes the identity.
REED_API ReedQuat reed_quat_normalize(ReedQuat q);

/// `axis` has unit length.
REED_API ReedQuat reed_quat_from_axis(ReedVec3 axis, float angle);

/// Rolls about z, then pitches about x, then yaws about y.
REED_API ReedQuat reed_quat_from_degrees(ReedVec3 degrees);

/// The inverse of reed_quat_from_degrees, with the pitch from -90 to 90.
REED_API ReedVec3 reed_quat_to_degrees(ReedQuat q);

/// Turns -Z to `forward`, with +Y as near to `up` as it can be.
REED_API ReedQuat reed_quat_look(ReedVec3 forward, ReedVec3 up);

/// At constant speed, the short way round.
REED_API ReedQuat reed_quat_slerp(ReedQuat a, ReedQuat b, float t);

/// Scales, then rotates, then moves.
static inline ReedAffine reed_affine_compose(ReedVec3 position, ReedQuat q, ReedVec3 scale) {
    float x2 = q.x + q.x;
    float y2 = q.y + q.y;
    float z2 = q.z + q.z;
    ReedVec3 x = {1 - q.y * y2 - q.z * z2, q.x * y2 + q.w * z2, q.x * z2 - q.w * y2};
    ReedVec3 y = {q.x * y2 - q.w * z2, 1 - q.x * x2 - q.z * z2, q.y * z2 + q.w * x2};
    ReedVec3 z = {q.x * z2 + q.w * y2, q.y * z2 - q.w * x2, 1 - q.x * x2 - q.y * y2};
    return (ReedAffine){reed_vec3_scale(x, scale.x), reed_vec3_scale(y, scale.y),
                        reed_vec3_scale(z, scale.z), position};
}

/// Turns and scales, but does not move.
static inline ReedVec3 reed_affine_vector(const ReedAffine *m, ReedVec3 v) {
    ReedVec3 sum = reed_vec3_add_scaled(reed_vec3_scale(m->x, v.x), m->y, v.y);
    return reed_vec3_add_scaled(sum, m->z, v.z);
}

/// Turns, scales and moves.
static inline ReedVec3 reed_affine_point(const ReedAffine *m, ReedVec3 point) {
    return reed_vec3_add(reed_affine_vector(m, point), m->origin);
}

/// The transform `b` followed by `a`.
static inline ReedAffine reed_affine_multiply(const ReedAffine *a, const ReedAffine *b) {
    return (ReedAffine){reed_affine_vector(a, b->x), reed_affine_vector(a, b->y),
                        reed_affine_vector(a, b->z), reed_affine_point(a, b->origin)};
}

/// Negative when the transform mirrors.
static inline float reed_affine_determinant(const ReedAffine *m) {
    return reed_vec3_dot(m->x, reed_vec3_cross(m->y, m->z));
}

/// False, leaving `inverse` alone, when the transform flattens space.
REED_API bool reed_affine_invert(const ReedAffine *m, ReedAffine *inverse);

/// Turns normals as the inverse transpose does, even where there is no inverse. They come out with
/// any length.
REED_API ReedAffine reed_affine_for_normals(const ReedAffine *m);

/// The inverse of reed_affine_compose. Shear is lost, and a mirror shows as a negative `scale.x`.
REED_API void reed_affine_decompose(const ReedAffine *m, ReedVec3 *position, ReedQuat *rotation,
                                    ReedVec3 *scale);

/// Blends two transforms so that a turning object keeps its size, and any shear.
REED_API ReedAffine reed_affine_interpolate(const ReedAffine *a, const ReedAffine *b, float t);

/// An upper bound on how much the transform lengthens any vector; exact when it has no shear.
REED_API float reed_affine_stretch(const ReedAffine *m);

REED_API ReedMat4 reed_mat4_from_affine(const ReedAffine *m);

/// `m × v`, with no division by w.
REED_API ReedVec4 reed_mat4_transform(const ReedMat4 *m, ReedVec4 v);

/// The transform `b` followed by `a`.
REED_API ReedMat4 reed_mat4_multiply(const ReedMat4 *a, const ReedMat4 *b);

/// Depth is reversed, 1 at `near` and 0 at `far`, which spreads a float's precision evenly.
REED_API ReedMat4 reed_mat4_perspective(float vertical_fov, float aspect, float near, float far);

/// `height` is that of the view, in metres. Depth is reversed here too.
REED_API ReedMat4 reed_mat4_orthographic(float height, float aspect, float near, float far);

/// A box of one point is not.
static inline bool reed_bounds_is_empty(ReedBounds bounds) {
    return !(bounds.min.x <= bounds.max.x);
}

/// Of a box that is not empty.
static inline ReedVec3 reed_bounds_center(ReedBounds bounds) {
    return reed_vec3_scale(reed_vec3_add(bounds.min, bounds.max), 0.5f);
}

/// The least box that holds both. Start from REED_BOUNDS_EMPTY.
REED_API ReedBounds reed_bounds_include(ReedBounds bounds, ReedVec3 point);
/// Around both. Either may be empty.
REED_API ReedBounds reed_bounds_join(ReedBounds a, ReedBounds b);
/// Moves each face outwards.
REED_API ReedBounds reed_bounds_grow(ReedBounds bounds, float margin);
/// Around where the transform takes its corners. An empty box stays empty.
REED_API ReedBounds reed_bounds_transform(ReedBounds bounds, const ReedAffine *m);
