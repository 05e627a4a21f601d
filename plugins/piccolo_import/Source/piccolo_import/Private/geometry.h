/// Piccolo's two kinds of mesh file, read into Reed's axes.
#pragma once

#include "data.h"

#include <reed/array.h>
#include <reed/glb.h>

typedef struct Geometry {
    REED_ARRAY(ReedVec3) positions, normals;
    REED_ARRAY(ReedVec2) coordinates;
    REED_ARRAY(ReedVec4) tangents;
    REED_ARRAY(ReedGlbBinding) bindings; ///< Joints count bones from zero. Empty for no skin.
    ReedIndexArray indices;
} Geometry;

/// Piccolo's bitangent is always normal × tangent, which is glTF's with a w of one.
void geometry_add_vertex(Geometry *geometry, ReedVec3 position, ReedVec3 normal, ReedVec3 tangent,
                         ReedVec2 coordinates);
void geometry_free(Geometry *geometry);

/// Each takes an absolute path, and is false after a loss.
bool obj_read(Game *game, const char *path, Geometry *geometry);
bool json_mesh_read(Game *game, const char *path, Geometry *geometry);

/// The most corners of a polygon.
#define POLYGON_LIMIT 1024

/// Cuts a polygon, which may be concave, into `count` - 2 triangles of its corners' numbers.
void polygon_triangulate(const ReedVec3 *points, uint32_t count, uint32_t *triangles);
