/// What the GPU needs to skin and morph a model's meshes, in one buffer of rows. deform.wgsl and
/// pose.wgsl describe them.
#pragma once

#include <reed/array.h>
#include <reed/model.h>

typedef union Row {
    uint32_t words[4];
    struct {
        ReedVec3 vector;
        uint32_t tag;
    };
} Row;

/// One part's rig.
typedef struct PartRig {
    uint32_t first_row;
    uint32_t deformation_size; ///< In rows; zero when its mesh does not deform.
} PartRig;

typedef REED_ARRAY(Row) Rows;

/// Gives the model's rows, for a place that starts at `first_row`, and fills one of `parts` for
/// each of its parts. `first_vertex` is where its vertices start in the vertex buffers.
Rows rigs_lay_out(const ReedModelData *model, uint32_t first_vertex, uint32_t first_row,
                  PartRig *parts);
