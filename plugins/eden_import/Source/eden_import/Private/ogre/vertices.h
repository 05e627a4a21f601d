/// Unpacking Ogre's vertex buffers.
#pragma once

#include "chunks.h"

#include <reed/glb.h>

typedef struct VertexElement {
    uint32_t buffer, type, meaning, offset, set;
} VertexElement;

/// Each array is null, or has `count` items.
typedef struct Vertices {
    uint32_t count;
    REED_ARRAY(VertexElement) elements;

    ReedVec3 *positions, *normals;
    ReedVec2 *coordinates;
    ReedColor *colors;
    ReedGlbBinding *bindings;
} Vertices;

/// Whether it is a set of texture coordinates or of colours after the first.
bool vertices_is_further_set(const VertexElement *element);

/// Reads a buffer of `stride` bytes a vertex, and keeps the elements that Reed uses. False when
/// one of those is of an unknown type, or lies outside its vertex.
bool vertices_read_buffer(Reader *reader, Vertices *vertices, uint32_t buffer, uint32_t stride);

/// Keeps the four heaviest bones of each vertex, as Ogre does. False when there is no such vertex.
bool vertices_read_weight(Reader *reader, Vertices *vertices);
