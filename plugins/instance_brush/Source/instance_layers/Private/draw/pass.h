/// The state of the render passes that draw layers.
#pragma once

#include "pages.h"
#include "pipelines.h"
#include "uniforms.h"

typedef struct GpuCopy {
    ShownLayer shown; ///< Its pointers are not to be followed.
    ReedAffine earlier_place;
    Pages pages;
    Shape shape;
    Shape coming; ///< Takes the place of `shape` once it has been uploaded.
    uint64_t coming_look;
    bool is_listed;
} GpuCopy;

typedef struct Pass {
    ReedGpu *gpu;
    Pipelines pipelines;
    REED_ARRAY(GpuCopy) layers;
    Weather weather;
    float earlier_gusts_passed; ///< As the list before the last had it.
    ReedInstanceView debug_view;
    uint64_t uploaded;

    ReedBuffer jobs, lists, drawn, draws, totals, fleck_depths;
    size_t drawn_size;
} Pass;

// copies.c

/// Layers that `changes` does not list are dropped.
void copies_update(Pass *pass, const LayerChanges *changes);
void copies_free(Pass *pass);

// drawing.c

/// Flecks have no further lobes, and are drawn with the opaque parts.
bool shape_has_anything_for(const Shape *shape, Purpose purpose);

/// `uniforms` are set for the frame and the layer. Culling takes at most `columns` of workgroups.
void copy_draw(Pass *pass, const ReedRenderFrame *frame, const GpuCopy *copy, GpuLayer *uniforms,
               Purpose purpose, uint32_t columns);
