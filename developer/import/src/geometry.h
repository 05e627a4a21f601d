/// Meshes at full precision, as they are worked on between reading and packing.
#pragma once

#include <reed/array.h>
#include <reed/model.h>

#define COORDINATE_LIMIT 1e9f

/// It has no padding, so that equal vertices are equal bytes.
typedef struct Vertex {
    ReedVec3 position;
    ReedVec3 normal; ///< Zero while it is unknown, as is the tangent.
    ReedColor color;
    ReedVec2 uv[2];
    ReedVec3 sway; ///< Stands for how it moves, while levels of detail are made.
    ReedVec4 tangent;
    uint32_t deformer; ///< See Rig. Zero for none.
} Vertex;

/// Zeroed, it is empty and ready.
typedef struct Geometry {
    REED_ARRAY(Vertex) vertices;
    ReedIndexArray indices;
} Geometry;

void geometry_free(Geometry *geometry);
void geometry_append(Geometry *geometry, const Geometry *added);

/// Gives every index a vertex of its own.
void geometry_unweld(Geometry *geometry);

/// Joins equal vertices and drops unused ones.
void geometry_weld(Geometry *geometry);

ReedBounds geometry_bounds(const Geometry *geometry, ReedBounds bounds);

/// Whether a skin or a morph target moves any vertex.
bool geometry_deforms(const Geometry *geometry);

/// Turns every triangle to face the other way.
void geometry_reverse(Geometry *triangles);

/// Makes unknown normals flat, and unknown tangents follow the coordinates of `normal_map`.
void geometry_complete(Geometry *triangles, const ReedMaterialMap *normal_map);

static inline Vertex *geometry_corner(const Geometry *geometry, uint32_t index) {
    return &geometry->vertices.items[geometry->indices.items[index]];
}

/// Along the normal of the triangle whose indices start at `first`, and twice its area long.
ReedVec3 geometry_face(const Geometry *triangles, uint32_t first);

/// Brings all that a file gave but the position into its range.
Vertex vertex_clean(Vertex vertex);

void vertex_transform(Vertex *vertex, const ReedAffine *transform);

/// Where `map` is read at this vertex.
ReedVec2 vertex_map_uv(const Vertex *vertex, const ReedMaterialMap *map);

static inline ReedVec3 vertex_tangent(const Vertex *vertex) {
    return reed_vec4_xyz(vertex->tangent);
}

/// The unit vector at right angles to `normal` that is nearest to `direction`, or else any.
ReedVec3 perpendicular_towards(ReedVec3 normal, ReedVec3 direction);
