#include <reed/math.h>

/// Nearer to parallel than this, the sine of an angle is too small to divide by.
#define NEARLY_ONE 0.9995f

static const ReedVec3 unit_x = {1, 0, 0};
static const ReedVec3 unit_y = {0, 1, 0};
static const ReedVec3 unit_z = {0, 0, 1};

static float quat_dot(ReedQuat a, ReedQuat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static ReedQuat quat_scale(ReedQuat q, float factor) {
    return (ReedQuat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

/// The rotation whose -Z is against `z` and whose +Y leans towards `y`. Either may be degenerate.
static ReedQuat quat_from_axes(ReedVec3 y, ReedVec3 z) {
    z = reed_vec3_length(z) > 0 ? reed_vec3_normalize(z) : unit_z;
    ReedVec3 x = reed_vec3_cross(reed_vec3_normalize(y), z);
    if (reed_vec3_length(x) < 1e-6f) {
        x = fabsf(z.x) < 0.9f ? reed_vec3_add_scaled(unit_x, z, -z.x) : reed_vec3_cross(unit_y, z);
    }
    x = reed_vec3_normalize(x);
    y = reed_vec3_cross(z, x);

    // Each case is the quaternion times its largest part, which keeps the division well behaved.
    ReedQuat q;
    if (x.x + y.y + z.z > 0) {
        q = (ReedQuat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    } else if (x.x > y.y && x.x > z.z) {
        q = (ReedQuat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y};
    } else if (y.y > z.z) {
        q = (ReedQuat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
    } else {
        q = (ReedQuat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x};
    }
    return reed_quat_normalize(q);
}

/// A direction across `v`, which is +Z when `v` lies along +X or +Y.
static ReedVec3 perpendicular(ReedVec3 v) {
    return fabsf(v.x) > fabsf(v.y) ? reed_vec3_cross(v, unit_y) : reed_vec3_cross(unit_x, v);
}

ReedQuat reed_quat_normalize(ReedQuat q) {
    float length = sqrtf(quat_dot(q, q));
    return length > 0 && isfinite(length) ? quat_scale(q, 1 / length) : REED_QUAT_IDENTITY;
}

ReedQuat reed_quat_from_axis(ReedVec3 axis, float angle) {
    float sine = sinf(angle / 2);
    return (ReedQuat){axis.x * sine, axis.y * sine, axis.z * sine, cosf(angle / 2)};
}

ReedQuat reed_quat_from_degrees(ReedVec3 degrees) {
    ReedQuat pitch = reed_quat_from_axis(unit_x, reed_radians(degrees.x));
    ReedQuat yaw = reed_quat_from_axis(unit_y, reed_radians(degrees.y));
    ReedQuat roll = reed_quat_from_axis(unit_z, reed_radians(degrees.z));
    return reed_quat_multiply(yaw, reed_quat_multiply(pitch, roll));
}

ReedVec3 reed_quat_to_degrees(ReedQuat q) {
    ReedAffine m = reed_affine_compose(reed_vec3(0, 0, 0), q, reed_vec3(1, 1, 1));
    float level = hypotf(m.z.x, m.z.z);
    float pitch = atan2f(-m.z.y, level);

    // Looking straight up or down, roll and yaw are the same turn; call all of it yaw.
    bool vertical = level < 1e-4f;
    float yaw = vertical ? atan2f(-m.x.z, m.x.x) : atan2f(m.z.x, m.z.z);
    float roll = vertical ? 0 : atan2f(m.x.y, m.y.y);
    return reed_vec3(reed_degrees(pitch), reed_degrees(yaw), reed_degrees(roll));
}

ReedQuat reed_quat_look(ReedVec3 forward, ReedVec3 up) {
    return quat_from_axes(up, reed_vec3_scale(forward, -1));
}

ReedQuat reed_quat_slerp(ReedQuat a, ReedQuat b, float t) {
    float cosine = quat_dot(a, b);
    float from = 1 - t;
    float to = t;
    if (fabsf(cosine) < NEARLY_ONE) {
        float angle = acosf(fabsf(cosine));
        from = sinf(from * angle);
        to = sinf(to * angle);
    }

    a = quat_scale(a, from);
    b = quat_scale(b, cosine < 0 ? -to : to);
    return reed_quat_normalize((ReedQuat){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w});
}

static ReedAffine scaled_cofactors(const ReedAffine *m, float scale) {
    return (ReedAffine){reed_vec3_scale(reed_vec3_cross(m->y, m->z), scale),
                        reed_vec3_scale(reed_vec3_cross(m->z, m->x), scale),
                        reed_vec3_scale(reed_vec3_cross(m->x, m->y), scale)};
}

ReedAffine reed_affine_for_normals(const ReedAffine *m) {
    return scaled_cofactors(m, reed_affine_determinant(m) < 0 ? -1 : 1);
}

bool reed_affine_invert(const ReedAffine *m, ReedAffine *inverse) {
    float reciprocal = 1 / reed_affine_determinant(m);
    if (!isfinite(reciprocal)) {
        return false;
    }

    ReedAffine rows = scaled_cofactors(m, reciprocal);
    ReedAffine result = {{rows.x.x, rows.y.x, rows.z.x},
                         {rows.x.y, rows.y.y, rows.z.y},
                         {rows.x.z, rows.y.z, rows.z.z}};
    result.origin = reed_vec3_scale(reed_affine_vector(&result, m->origin), -1);
    *inverse = result;
    return true;
}

void reed_affine_decompose(const ReedAffine *m, ReedVec3 *position, ReedQuat *rotation,
                           ReedVec3 *scale) {
    *position = m->origin;
    *scale = reed_vec3(reed_vec3_length(m->x), reed_vec3_length(m->y), reed_vec3_length(m->z));
    scale->x *= reed_affine_determinant(m) < 0 ? -1 : 1;

    // An axis scaled to nothing is still known from the other two. With two gone, any direction
    // across the last one will do.
    ReedVec3 y = scale->y > 0 ? m->y : reed_vec3_cross(m->z, m->x);
    ReedVec3 z = scale->z > 0 ? m->z : reed_vec3_cross(m->x, m->y);
    if (reed_vec3_length(z) == 0) {
        z = perpendicular(reed_vec3_add(m->x, m->y));
        y = scale->y > 0 ? y : reed_vec3_cross(z, m->x);
    }
    *rotation = quat_from_axes(y, z);
}

static ReedAffine rotate_axes(ReedQuat q, const ReedAffine *m) {
    return (ReedAffine){reed_quat_rotate(q, m->x), reed_quat_rotate(q, m->y),
                        reed_quat_rotate(q, m->z), m->origin};
}

static bool vec3_equal(ReedVec3 a, ReedVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

ReedAffine reed_affine_interpolate(const ReedAffine *a, const ReedAffine *b, float t) {
    ReedVec3 origin = reed_vec3_lerp(a->origin, b->origin, t);
    if (vec3_equal(a->x, b->x) && vec3_equal(a->y, b->y) && vec3_equal(a->z, b->z)) {
        return (ReedAffine){b->x, b->y, b->z, origin};
    }

    // What is left of each once its rotation is taken out blends safely in a straight line.
    ReedQuat from = quat_from_axes(a->y, a->z);
    ReedQuat to = quat_from_axes(b->y, b->z);
    ReedAffine first = rotate_axes(reed_quat_inverse(from), a);
    ReedAffine second = rotate_axes(reed_quat_inverse(to), b);
    ReedAffine blend = {reed_vec3_lerp(first.x, second.x, t), reed_vec3_lerp(first.y, second.y, t),
                        reed_vec3_lerp(first.z, second.z, t), origin};
    return rotate_axes(reed_quat_slerp(from, to, t), &blend);
}

float reed_affine_stretch(const ReedAffine *m) {
    // Gershgorin's bound on the largest eigenvalue of the axes' Gram matrix.
    float xy = fabsf(reed_vec3_dot(m->x, m->y));
    float yz = fabsf(reed_vec3_dot(m->y, m->z));
    float zx = fabsf(reed_vec3_dot(m->z, m->x));
    float x = reed_vec3_dot(m->x, m->x) + xy + zx;
    float y = reed_vec3_dot(m->y, m->y) + xy + yz;
    float z = reed_vec3_dot(m->z, m->z) + yz + zx;
    return sqrtf(REED_MAX(x, REED_MAX(y, z)));
}

ReedMat4 reed_mat4_from_affine(const ReedAffine *m) {
    return (ReedMat4){
        {reed_vec4(m->x, 0), reed_vec4(m->y, 0), reed_vec4(m->z, 0), reed_vec4(m->origin, 1)}};
}

ReedVec4 reed_mat4_transform(const ReedMat4 *m, ReedVec4 v) {
    const ReedVec4 *c = m->columns;
    return (ReedVec4){c[0].x * v.x + c[1].x * v.y + c[2].x * v.z + c[3].x * v.w,
                      c[0].y * v.x + c[1].y * v.y + c[2].y * v.z + c[3].y * v.w,
                      c[0].z * v.x + c[1].z * v.y + c[2].z * v.z + c[3].z * v.w,
                      c[0].w * v.x + c[1].w * v.y + c[2].w * v.z + c[3].w * v.w};
}

ReedMat4 reed_mat4_multiply(const ReedMat4 *a, const ReedMat4 *b) {
    ReedMat4 product;
    for (int i = 0; i < 4; i++) {
        product.columns[i] = reed_mat4_transform(a, b->columns[i]);
    }
    return product;
}

ReedMat4 reed_mat4_perspective(float vertical_fov, float aspect, float near, float far) {
    float focal = 1 / tanf(vertical_fov / 2);
    float depth_scale = near / (far - near);
    return (ReedMat4){{{focal / aspect, 0, 0, 0},
                       {0, focal, 0, 0},
                       {0, 0, depth_scale, -1},
                       {0, 0, near * (1 + depth_scale), 0}}};
}

ReedMat4 reed_mat4_orthographic(float height, float aspect, float near, float far) {
    return (ReedMat4){{{2 / (height * aspect), 0, 0, 0},
                       {0, 2 / height, 0, 0},
                       {0, 0, 1 / (far - near), 0},
                       {0, 0, far / (far - near), 1}}};
}

ReedBounds reed_bounds_include(ReedBounds bounds, ReedVec3 point) {
    ReedVec3 low = bounds.min;
    ReedVec3 high = bounds.max;
    return (ReedBounds){
        {REED_MIN(low.x, point.x), REED_MIN(low.y, point.y), REED_MIN(low.z, point.z)},
        {REED_MAX(high.x, point.x), REED_MAX(high.y, point.y), REED_MAX(high.z, point.z)}};
}

ReedBounds reed_bounds_join(ReedBounds a, ReedBounds b) {
    return reed_bounds_is_empty(b) ? a : reed_bounds_include(reed_bounds_include(a, b.min), b.max);
}

ReedBounds reed_bounds_grow(ReedBounds bounds, float margin) {
    ReedVec3 reach = {margin, margin, margin};
    return (ReedBounds){reed_vec3_subtract(bounds.min, reach), reed_vec3_add(bounds.max, reach)};
}

ReedBounds reed_bounds_transform(ReedBounds bounds, const ReedAffine *m) {
    ReedBounds moved = REED_BOUNDS_EMPTY;
    for (int corner = 0; corner < 8 && !reed_bounds_is_empty(bounds); corner++) {
        ReedVec3 point = {corner & 1 ? bounds.max.x : bounds.min.x,
                          corner & 2 ? bounds.max.y : bounds.min.y,
                          corner & 4 ? bounds.max.z : bounds.min.z};
        moved = reed_bounds_include(moved, reed_affine_point(m, point));
    }
    return moved;
}
