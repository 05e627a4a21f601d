/// Levels of detail. A level's shape comes from meshoptimizer, and is checked against pictures of
/// the full mesh. Its colours and normals are then fitted to such pictures, so that what was
/// removed still shows on average. Throughout, an error is also thought of as the size of a pixel.
#pragma once

#include "swatch.h"

/// Meshes in one space that get the same errors, and are pictured together.
typedef struct Group {
    Mesh *meshes;
    uint32_t count;
    const Material *materials; ///< The draft's.
    const Swatch *swatches;    ///< One for each mesh.
    uint32_t picture_side;     ///< The most pixels across that fitting may use.
    ReedVec3 center;
    float radius;
} Group;

/// One level of a whole group.
typedef struct Step {
    Geometry *geometries; ///< One for each mesh.
    uint32_t index_count;
    float error;
} Step;

/// What becomes of separate pieces that are too small to make out.
typedef enum Specks {
    SPECKS_DROPPED, ///< Right for trim, which has something behind it.
    SPECKS_THINNED, ///< Cut-outs become fewer and larger, as suits leaves; the rest are dropped.
    SPECKS_JOINED,  ///< Cut-outs are thinned, and the rest fused, as suits a wall of bricks.
    SPECKS_COUNT,
} Specks;

/// A copy that strays by about `error`, with few triangles.
Geometry simplify(const Geometry *source, const Material *material, float error, Specks specks);

/// Removes the pieces that have less surface than `area`.
void drop_pieces(Geometry *triangles, float area);

/// Replaces the pieces that have less surface than `area` by fewer ones of that size.
void thin_pieces(Geometry *triangles, float area);

/// Pictures of a full group, to hold its levels against.
typedef struct Outline Outline;

Outline *outline_create(const Group *group, const Step *full, ReedArena *arena);

/// Whether the step has a surface near nearly all of the full group's, and covers about as much.
bool outline_is_kept(const Outline *outline, const Step *step);

/// Fits every step but the first to the first, and drops the triangles that cannot be seen.
void fit_steps(const Group *group, const Step *steps, uint32_t count);

/// What one pixel of a picture shows.
typedef struct Fragment {
    float depth; ///< Infinite where there is nothing.
    uint32_t mesh;
    uint32_t first_index; ///< Of its triangle.
    ReedVec3 weights;     ///< Of the triangle's corners.
} Fragment;

/// One of `count` directions spread evenly over the sphere.
ReedVec3 view_direction(uint32_t index, uint32_t count);

/// Draws into `side` × `side` fragments, which span the group's sphere.
void draw_step(const Group *group, const Step *step, ReedVec3 direction, uint32_t side,
               Fragment *fragments);

/// The surface that a fragment shows.
typedef struct Sample {
    ReedColor paint; ///< The material's colour there, without the vertices'.
    ReedColor color; ///< With them.
    ReedVec3 normal;
} Sample;

Sample sample_fragment(const Group *group, const Step *step, const Fragment *fragment);
