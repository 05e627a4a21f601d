#include "geometry.h"

#include <meshoptimizer.h>

static void *allocate_scratch(size_t size) {
    return reed_reallocate(NULL, size);
}

/// Out of memory, meshoptimizer's own allocator throws, which nothing in C can catch. This is set
/// as the library loads, since two hosts may start the module on different threads.
__attribute__((constructor)) static void replace_allocator(void) {
    meshopt_setAllocator(allocate_scratch, reed_free);
}

void geometry_free(Geometry *geometry) {
    REED_ARRAY_FREE(&geometry->vertices);
    REED_ARRAY_FREE(&geometry->indices);
}

void geometry_append(Geometry *geometry, const Geometry *added) {
    REED_ARRAY_EACH(index, &added->indices) {
        REED_ARRAY_PUSH(&geometry->indices, *index + geometry->vertices.count);
    }
    REED_ARRAY_APPEND(&geometry->vertices, added->vertices.items, added->vertices.count);
}

void geometry_unweld(Geometry *geometry) {
    Geometry apart = {0};
    REED_ARRAY_RESERVE(&apart.vertices, geometry->indices.count);
    for (uint32_t i = 0; i < geometry->indices.count; i++) {
        REED_ARRAY_PUSH(&apart.vertices, *geometry_corner(geometry, i));
        REED_ARRAY_PUSH(&apart.indices, i);
    }
    geometry_free(geometry);
    *geometry = apart;
}

void geometry_weld(Geometry *geometry) {
    if (geometry->indices.count == 0) {
        geometry_free(geometry);
        return;
    }

    uint32_t *indices = geometry->indices.items;
    uint32_t count = geometry->vertices.count;
    uint32_t *remap = REED_NEW_ARRAY(uint32_t, count);
    size_t kept = meshopt_generateVertexRemap(remap, indices, geometry->indices.count,
                                              geometry->vertices.items, count, sizeof(Vertex));

    Vertex *vertices = REED_NEW_ARRAY(Vertex, kept);
    meshopt_remapVertexBuffer(vertices, geometry->vertices.items, count, sizeof(Vertex), remap);
    meshopt_remapIndexBuffer(indices, indices, geometry->indices.count, remap);

    reed_free(geometry->vertices.items);
    geometry->vertices.items = vertices;
    geometry->vertices.count = geometry->vertices.capacity = (uint32_t)kept;
    reed_free(remap);
}

ReedBounds geometry_bounds(const Geometry *geometry, ReedBounds bounds) {
    REED_ARRAY_EACH(vertex, &geometry->vertices) {
        bounds = reed_bounds_include(bounds, vertex->position);
    }
    return bounds;
}

bool geometry_deforms(const Geometry *geometry) {
    REED_ARRAY_EACH(vertex, &geometry->vertices) {
        if (vertex->deformer != 0) {
            return true;
        }
    }
    return false;
}

void geometry_reverse(Geometry *triangles) {
    for (uint32_t i = 0; i < triangles->indices.count; i += 3) {
        uint32_t *corners = triangles->indices.items + i;
        uint32_t second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
    }
}

static ReedVec3 edge(const Vertex *from, const Vertex *to) {
    return reed_vec3_subtract(to->position, from->position);
}

ReedVec3 geometry_face(const Geometry *triangles, uint32_t first) {
    const Vertex *a = geometry_corner(triangles, first);
    return reed_vec3_cross(edge(a, geometry_corner(triangles, first + 1)),
                           edge(a, geometry_corner(triangles, first + 2)));
}

/// Zero for one that is not finite.
static ReedVec3 clean_direction(ReedVec3 v) {
    return isfinite(reed_vec3_length(v)) ? reed_vec3_normalize(v) : (ReedVec3){0};
}

static float clean_fraction(float value) {
    return fminf(fmaxf(value, 0), 1);
}

static float clean_coordinate(float value) {
    return fabsf(value) <= COORDINATE_LIMIT ? value : 0;
}

Vertex vertex_clean(Vertex vertex) {
    ReedColor color = vertex.color;
    vertex.color = (ReedColor){clean_fraction(color.r), clean_fraction(color.g),
                               clean_fraction(color.b), clean_fraction(color.a)};
    vertex.normal = clean_direction(vertex.normal);
    vertex.tangent =
        reed_vec4(clean_direction(vertex_tangent(&vertex)), vertex.tangent.w < 0 ? -1 : 1);

    for (ReedVec2 *uv = vertex.uv; uv < vertex.uv + REED_COUNT(vertex.uv); uv++) {
        *uv = (ReedVec2){clean_coordinate(uv->x), clean_coordinate(uv->y)};
    }
    return vertex;
}

void vertex_transform(Vertex *vertex, const ReedAffine *transform) {
    ReedAffine for_normals = reed_affine_for_normals(transform);
    float sign = reed_affine_determinant(transform) < 0 ? -1 : 1;
    ReedVec3 normal = reed_affine_vector(&for_normals, vertex->normal);
    ReedVec3 tangent = reed_affine_vector(transform, vertex_tangent(vertex));

    vertex->position = reed_affine_point(transform, vertex->position);
    vertex->normal = reed_vec3_normalize(normal);
    vertex->tangent = reed_vec4(reed_vec3_normalize(tangent), vertex->tangent.w * sign);
}

ReedVec2 vertex_map_uv(const Vertex *vertex, const ReedMaterialMap *map) {
    ReedVec3 uv = {vertex->uv[map->uv_set].x, vertex->uv[map->uv_set].y, 1};
    return (ReedVec2){reed_vec3_dot(map->u, uv), reed_vec3_dot(map->v, uv)};
}

static bool is_known(ReedVec3 direction) {
    return reed_vec3_dot(direction, direction) > 0.5f;
}

ReedVec3 perpendicular_towards(ReedVec3 normal, ReedVec3 direction) {
    direction = reed_vec3_normalize(direction);
    ReedVec3 across = reed_vec3_add_scaled(direction, normal, -reed_vec3_dot(normal, direction));
    if (!(reed_vec3_length(across) > 1e-3f)) {
        ReedVec3 axis = fabsf(normal.y) < 0.9f ? reed_vec3(0, 1, 0) : reed_vec3(0, 0, -1);
        across = reed_vec3_cross(axis, normal);
    }
    return reed_vec3_normalize(across);
}

static void add_flat_normals(Geometry *triangles) {
    geometry_unweld(triangles);
    for (uint32_t i = 0; i < triangles->indices.count; i++) {
        Vertex *vertex = geometry_corner(triangles, i);
        if (!is_known(vertex->normal)) {
            ReedVec3 flat = reed_vec3_normalize(geometry_face(triangles, i - i % 3));
            vertex->normal = is_known(flat) ? flat : reed_vec3(0, 1, 0);
            vertex->tangent = (ReedVec4){0};
        }
    }
}

/// The way that u grows across the triangle, weighted by its angle at corner `index` as MikkTSpace
/// does. `w` is negative where the picture is mirrored.
static ReedVec4 corner_tangent(const Geometry *triangles, uint32_t index,
                               const ReedMaterialMap *map) {
    uint32_t first = index - index % 3;
    const Vertex *a = geometry_corner(triangles, index);
    const Vertex *b = geometry_corner(triangles, first + (index + 1) % 3);
    const Vertex *c = geometry_corner(triangles, first + (index + 2) % 3);
    ReedVec2 origin = vertex_map_uv(a, map);
    ReedVec2 to_b = vertex_map_uv(b, map);
    ReedVec2 to_c = vertex_map_uv(c, map);
    to_b = (ReedVec2){to_b.x - origin.x, to_b.y - origin.y};
    to_c = (ReedVec2){to_c.x - origin.x, to_c.y - origin.y};

    // With v growing downwards, a picture that reads properly has a negative area.
    float area = to_b.x * to_c.y - to_c.x * to_b.y;
    ReedVec3 along = reed_vec3_add_scaled(reed_vec3_scale(edge(a, b), to_c.y), edge(a, c), -to_b.y);
    float angle = atan2f(reed_vec3_length(reed_vec3_cross(edge(a, b), edge(a, c))),
                         reed_vec3_dot(edge(a, b), edge(a, c)));
    float weight = area == 0 ? 0 : copysignf(angle, area);
    return reed_vec4(reed_vec3_scale(reed_vec3_normalize(along), weight), area > 0 ? -1 : 1);
}

static void add_tangents(Geometry *triangles, const ReedMaterialMap *map) {
    // Faces share a tangent where they share a vertex and are mirrored alike.
    geometry_unweld(triangles);
    for (uint32_t i = 0; i < triangles->indices.count; i++) {
        Vertex *vertex = geometry_corner(triangles, i);
        if (!is_known(vertex_tangent(vertex))) {
            vertex->tangent = (ReedVec4){.w = corner_tangent(triangles, i, map).w};
        }
    }
    geometry_weld(triangles);

    ReedVec3 *sums = REED_NEW_ARRAY(ReedVec3, triangles->vertices.count);
    for (uint32_t i = 0; i < triangles->indices.count; i++) {
        ReedVec4 tangent = corner_tangent(triangles, i, map);
        ReedVec3 *sum = &sums[triangles->indices.items[i]];
        *sum = reed_vec3_add(*sum, reed_vec4_xyz(tangent));
    }

    for (uint32_t i = 0; i < triangles->vertices.count; i++) {
        Vertex *vertex = &triangles->vertices.items[i];
        if (!is_known(vertex_tangent(vertex))) {
            ReedVec3 tangent = perpendicular_towards(vertex->normal, sums[i]);
            vertex->tangent = reed_vec4(tangent, vertex->tangent.w);
        }
    }
    reed_free(sums);
}

void geometry_complete(Geometry *triangles, const ReedMaterialMap *normal_map) {
    bool has_normals = true;
    bool has_tangents = true;
    REED_ARRAY_EACH(vertex, &triangles->vertices) {
        has_normals &= is_known(vertex->normal);
        has_tangents &= is_known(vertex_tangent(vertex));
    }

    if (!has_normals) {
        add_flat_normals(triangles);
    }
    if (!has_normals || !has_tangents) {
        add_tangents(triangles, normal_map);
    }
}
