#include "geometry.h"

/// A unit vector across `normal`, as near to `wanted` as it can be.
static ReedVec3 across(ReedVec3 normal, ReedVec3 wanted) {
    wanted = reed_vec3_normalize(wanted);
    ReedVec3 result = reed_vec3_add_scaled(wanted, normal, -reed_vec3_dot(wanted, normal));
    if (!(reed_vec3_length(result) > 1e-4f)) {
        result = reed_vec3_cross(normal,
                                 fabsf(normal.x) < 0.9f ? reed_vec3(1, 0, 0) : reed_vec3(0, 1, 0));
    }
    return reed_vec3_normalize(result);
}

void geometry_add_vertex(Geometry *geometry, ReedVec3 position, ReedVec3 normal, ReedVec3 tangent,
                         ReedVec2 coordinates) {
    normal = reed_vec3_normalize(normal);
    REED_ARRAY_PUSH(&geometry->positions, position);
    REED_ARRAY_PUSH(&geometry->normals, normal);
    REED_ARRAY_PUSH(&geometry->tangents, reed_vec4(across(normal, tangent), 1));
    REED_ARRAY_PUSH(&geometry->coordinates, coordinates);
}

void geometry_free(Geometry *geometry) {
    REED_ARRAY_FREE(&geometry->positions);
    REED_ARRAY_FREE(&geometry->normals);
    REED_ARRAY_FREE(&geometry->coordinates);
    REED_ARRAY_FREE(&geometry->tangents);
    REED_ARRAY_FREE(&geometry->bindings);
    REED_ARRAY_FREE(&geometry->indices);
}

/// Positive where the way from `a` through `b` to `c` turns counter-clockwise about `normal`.
static float turn(ReedVec3 a, ReedVec3 b, ReedVec3 c, ReedVec3 normal) {
    return reed_vec3_dot(reed_vec3_cross(reed_vec3_subtract(b, a), reed_vec3_subtract(c, a)),
                         normal);
}

static bool is_ear(const ReedVec3 *points, const uint32_t *ring, uint32_t count, uint32_t tip,
                   ReedVec3 normal) {
    ReedVec3 a = points[ring[(tip + count - 1) % count]], b = points[ring[tip]];
    ReedVec3 c = points[ring[(tip + 1) % count]];
    if (turn(a, b, c, normal) <= 0) {
        return false;
    }

    for (uint32_t i = 2; i + 1 < count; i++) {
        ReedVec3 point = points[ring[(tip + i) % count]];
        if (turn(a, b, point, normal) > 0 && turn(b, c, point, normal) > 0 &&
            turn(c, a, point, normal) >= 0) {
            return false;
        }
    }
    return true;
}

void polygon_triangulate(const ReedVec3 *points, uint32_t count, uint32_t *triangles) {
    REED_ASSERT(count >= 3 && count <= POLYGON_LIMIT);
    uint32_t ring[POLYGON_LIMIT];
    ReedVec3 normal = {0};
    for (uint32_t i = 0; i < count; i++) {
        ring[i] = i;
        normal = reed_vec3_add(
            normal, reed_vec3_cross(reed_vec3_subtract(points[i], points[0]),
                                    reed_vec3_subtract(points[(i + 1) % count], points[0])));
    }

    // A polygon that crosses itself runs out of ears, and the rest of it becomes a fan.
    for (uint32_t tip = 1, misses = 0; count >= 3; tip %= count) {
        if (misses < count && !is_ear(points, ring, count, tip, normal)) {
            tip++;
            misses++;
            continue;
        }

        *triangles++ = ring[(tip + count - 1) % count];
        *triangles++ = ring[tip];
        *triangles++ = ring[(tip + 1) % count];
        misses = misses < count ? 0 : misses;
        count--;
        memmove(&ring[tip], &ring[tip + 1], (count - tip) * sizeof *ring);
    }
}
