// The methods of vectors, rotations and colours. Angles are degrees, as everywhere in scripts.
#pragma once

#include <reed/reflect_function.h>

/// How long it is.
REED_METHOD(.name = "vec3.length")
static inline float vec3_length(ReedVec3 vector) {
    return reed_vec3_length(vector);
}

/// The same direction with a length of one. The zero vector stays zero.
REED_METHOD(.name = "vec3.normalized")
static inline ReedVec3 vec3_normalized(ReedVec3 vector) {
    return reed_vec3_normalize(vector);
}

/// How far it is to another point.
REED_METHOD(.name = "vec3.distance")
static inline float vec3_distance(ReedVec3 vector, ReedVec3 other) {
    return reed_vec3_distance(vector, other);
}

/// The dot product.
REED_METHOD(.name = "vec3.dot")
static inline float vec3_dot(ReedVec3 vector, ReedVec3 other) {
    return reed_vec3_dot(vector, other);
}

/// The cross product.
REED_METHOD(.name = "vec3.cross")
static inline ReedVec3 vec3_cross(ReedVec3 vector, ReedVec3 other) {
    return reed_vec3_cross(vector, other);
}

/// The degrees between two directions, from 0 to 180.
REED_METHOD(.name = "vec3.angle")
static inline float vec3_angle(ReedVec3 vector, ReedVec3 other) {
    float sine = reed_vec3_length(reed_vec3_cross(vector, other));
    return reed_degrees(atan2f(sine, reed_vec3_dot(vector, other)));
}

/// The point `t` of the way to another.
REED_METHOD(.name = "vec3.lerp")
static inline ReedVec3 vec3_lerp(ReedVec3 vector, ReedVec3 other, float t) {
    return reed_vec3_lerp(vector, other, t);
}

/// The point `step` nearer to `target`, but not past it.
REED_METHOD(.name = "vec3.move_toward")
static inline ReedVec3 vec3_move_toward(ReedVec3 vector, ReedVec3 target,
                                        float step REED_PARAMETER(.min = 0)) {
    float distance = reed_vec3_distance(vector, target);
    return distance <= step ? target : reed_vec3_lerp(vector, target, step / distance);
}

/// How long it is.
REED_METHOD(.name = "vec2.length")
static inline float vec2_length(ReedVec2 vector) {
    return hypotf(vector.x, vector.y);
}

/// The same direction with a length of one. The zero vector stays zero.
REED_METHOD(.name = "vec2.normalized")
static inline ReedVec2 vec2_normalized(ReedVec2 vector) {
    float length = vec2_length(vector);
    return length > 0 ? (ReedVec2){vector.x / length, vector.y / length} : vector;
}

/// How far it is to another point.
REED_METHOD(.name = "vec2.distance")
static inline float vec2_distance(ReedVec2 vector, ReedVec2 other) {
    return hypotf(vector.x - other.x, vector.y - other.y);
}

/// The dot product.
REED_METHOD(.name = "vec2.dot")
static inline float vec2_dot(ReedVec2 vector, ReedVec2 other) {
    return vector.x * other.x + vector.y * other.y;
}

/// The point `t` of the way to another.
REED_METHOD(.name = "vec2.lerp")
static inline ReedVec2 vec2_lerp(ReedVec2 vector, ReedVec2 other, float t) {
    return (ReedVec2){reed_lerp(vector.x, other.x, t), reed_lerp(vector.y, other.y, t)};
}

/// The rotation that undoes it.
REED_METHOD(.name = "quat.inverse")
static inline ReedQuat quat_inverse(ReedQuat rotation) {
    return reed_quat_inverse(rotation);
}

/// The pitch, yaw and roll that `reed.quat` would make it from.
REED_METHOD(.name = "quat.degrees")
static inline ReedVec3 quat_degrees(ReedQuat rotation) {
    return reed_quat_to_degrees(rotation);
}

/// The rotation `t` of the way to another, at constant speed and the short way round.
REED_METHOD(.name = "quat.lerp")
static inline ReedQuat quat_lerp(ReedQuat rotation, ReedQuat other, float t) {
    return reed_quat_slerp(rotation, other, t);
}

/// The colour `t` of the way to another, in linear light.
REED_METHOD(.name = "color.lerp")
static inline ReedColor color_lerp(ReedColor color, ReedColor other, float t) {
    return reed_color_lerp(color, other, t);
}

/// The rotation by `degrees` about `axis`, anticlockwise as seen from its tip.
REED_FUNCTION(.name = "axis_rotation")
static inline ReedQuat quat_about_axis(ReedVec3 axis, float degrees) {
    return reed_quat_normalize(
        reed_quat_from_axis(reed_vec3_normalize(axis), reed_radians(degrees)));
}

/// The rotation that turns -Z to `forward`, with +Y as near to `up` as it can be.
REED_FUNCTION(.name = "look_rotation")
static inline ReedQuat quat_looking(ReedVec3 forward,
                                    ReedVec3 up REED_PARAMETER(.initial = {0, 1, 0})) {
    return reed_quat_look(forward, up);
}
