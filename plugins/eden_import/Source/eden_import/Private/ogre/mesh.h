/// Ogre's binary .mesh files, versions 1.30 to 1.100. assimp reads only 1.8, and no packed colours.
#pragma once

#include "vertices.h"

typedef enum Primitive {
    PRIMITIVE_TRIANGLES = 4,
    PRIMITIVE_STRIP,
    PRIMITIVE_FAN,
} Primitive;

typedef struct Submesh {
    const char *material;
    Vertices *vertices; ///< Its own, or the mesh's shared ones.
    uint32_t primitive;
    uint32_t *indices, index_count; ///< With none, the vertices are taken in order.
} Submesh;

typedef struct PoseVertex {
    uint32_t index;
    ReedVec3 offset;
} PoseVertex;

/// A morph target. Each key of a morph track, which lists every vertex, becomes one too.
typedef struct Pose {
    const char *name;
    const Vertices *target;
    REED_ARRAY(PoseVertex) moved;
} Pose;

typedef struct PoseShare {
    uint32_t pose;
    float weight;
} PoseShare;

typedef struct PoseKey {
    float time;
    REED_ARRAY(PoseShare) shares;
} PoseKey;

typedef struct PoseTrack {
    const Vertices *target;
    REED_ARRAY(PoseKey) keys;
} PoseTrack;

typedef struct PoseClip {
    const char *name;
    float length;
    REED_ARRAY(PoseTrack) tracks;
} PoseClip;

typedef struct Mesh {
    REED_ARRAY(Submesh) submeshes;
    const char *skeleton; ///< Its file, or null.
    REED_ARRAY(Pose) poses;
    REED_ARRAY(PoseClip) clips;
} Mesh;

/// What it fills in is in `arena`. Indices of triangles and of bones are not checked.
bool mesh_read(ReedString bytes, ReedArena *arena, Mesh *mesh, ReedError *error);
