// The separate pieces of a mesh: triangles that are joined by sharing positions.
#include "levels.h"

#include <meshoptimizer.h>

typedef struct Piece {
    uint32_t parent; ///< Itself, in the vertex that stands for the piece.
    float area;
    ReedVec3 moment; ///< The centre times the area.
    float growth;    ///< Zero removes it.
} Piece;

static Piece *piece_of(Piece *pieces, uint32_t vertex) {
    while (pieces[vertex].parent != vertex) {
        vertex = pieces[vertex].parent = pieces[pieces[vertex].parent].parent;
    }
    return &pieces[vertex];
}

/// One entry for each vertex. Release with reed_free.
static Piece *find_pieces(const Geometry *triangles) {
    uint32_t count = triangles->vertices.count;
    const uint32_t *indices = triangles->indices.items;
    uint32_t *remap = REED_NEW_ARRAY(uint32_t, count);
    meshopt_generatePositionRemap(remap, (const float *)triangles->vertices.items, count,
                                  sizeof(Vertex));

    Piece *pieces = REED_NEW_ARRAY(Piece, count);
    for (uint32_t i = 0; i < count; i++) {
        pieces[i].parent = remap[i];
    }
    for (uint32_t i = 0; i < triangles->indices.count; i++) {
        uint32_t root = piece_of(pieces, indices[i - i % 3])->parent;
        piece_of(pieces, indices[i])->parent = root;
    }
    reed_free(remap);

    for (uint32_t first = 0; first < triangles->indices.count; first += 3) {
        Piece *piece = piece_of(pieces, indices[first]);
        float area = reed_vec3_length(geometry_face(triangles, first)) / 2;
        piece->area += area;
        for (uint32_t i = first; i < first + 3; i++) {
            piece->moment = reed_vec3_add_scaled(piece->moment,
                                                 geometry_corner(triangles, i)->position, area / 3);
        }
    }
    return pieces;
}

/// Applies each piece's growth, and releases `pieces`.
static void resize_pieces(Geometry *triangles, Piece *pieces) {
    for (uint32_t i = 0; i < triangles->vertices.count; i++) {
        const Piece *piece = piece_of(pieces, i);
        if (piece->growth > 1) {
            ReedVec3 *position = &triangles->vertices.items[i].position;
            ReedVec3 center = reed_vec3_scale(piece->moment, 1 / piece->area);
            *position = reed_vec3_lerp(center, *position, piece->growth);
        }
    }

    uint32_t kept = 0;
    REED_ARRAY_EACH(index, &triangles->indices) {
        if (piece_of(pieces, *index)->growth > 0) {
            triangles->indices.items[kept++] = *index;
        }
    }
    triangles->indices.count = kept;
    reed_free(pieces);
}

void drop_pieces(Geometry *triangles, float area) {
    Piece *pieces = find_pieces(triangles);
    for (uint32_t i = 0; i < triangles->vertices.count; i++) {
        pieces[i].growth = pieces[i].area < area ? 0 : 1;
    }
    resize_pieces(triangles, pieces);
}

void thin_pieces(Geometry *triangles, float area) {
    uint32_t count = triangles->vertices.count;
    Piece *pieces = find_pieces(triangles);
    uint32_t *ranks = REED_NEW_ARRAY(uint32_t, count);
    uint32_t *order = REED_NEW_ARRAY(uint32_t, count);
    meshopt_spatialSortRemap(ranks, (const float *)triangles->vertices.items, count,
                             sizeof(Vertex));
    for (uint32_t i = 0; i < count; i++) {
        order[ranks[i]] = i;
    }

    // Along a curve that fills space, a piece takes over the area of the neighbours before it.
    float owed = area / 2;
    for (uint32_t i = 0; i < count; i++) {
        Piece *piece = &pieces[order[i]];
        if (piece->area >= area) {
            piece->growth = 1;
        } else if (piece->area > 0 && (owed += piece->area) >= area) {
            piece->growth = sqrtf(area / piece->area);
            owed -= area;
        }
    }
    reed_free(ranks);
    reed_free(order);
    resize_pieces(triangles, pieces);
}
