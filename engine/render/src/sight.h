/// What a group of views draws, and at which levels of detail: a camera with its cascades, or
/// some faces of a lamp. Compute passes decide that; cull.wgsl describes their two rounds.
#pragma once

#include "culling.h"
#include "views.h"

#include <reed/renderer.h>

/// A list of draws belongs to the view of that number, or else is one of a camera's last two.
enum {
    LATE_LIST = VIEW_LIMIT,
    BLENDED_LIST
};

typedef struct SightView {
    const ReedVec4 *planes; ///< Facing inwards, and measured from the sight's eye.
    uint32_t plane_count;   ///< At most PLANE_COUNT.
    bool casters_only;
} SightView;

typedef struct SightDesc {
    ReedVec3 eye;
    uint32_t layers; ///< An object must be on one of them.
    bool leaves_out_deformed;
    SightView views[VIEW_LIMIT];
    uint32_t view_count;

    /// How far a level of detail may stray: for each metre from the eye, and at any distance.
    float error_per_metre, error_anywhere;

    /// Optional. It makes view zero a camera's, which takes two rounds and sorts blended objects.
    const GpuView *camera;
    bool tests_occlusion;
} SightDesc;

typedef struct Sight {
    const Culling *culling;
    uint32_t view_count, object_count;
    bool has_camera;

    /// Every list of draws: each in the order of the DrawList, but that of blended objects.
    ReedBuffer draws;

    /// The object that each instance of a draw shows; for blended draws, `blended` says.
    ReedBuffer visible, blended;
    BlendedOrder blended_order;

    /// Where the compute rasteriser has drawn the standard runs in this frame, if it has: those of
    /// the camera's two rounds, and those of the other views.
    ReedBuffer computed_depths, computed_shadows;

    ReedBuffer uniforms, verdicts, counters, pyramid;
    uint32_t width, height; ///< Of `depth`, which the pyramid is built from.
    ReedTexture depth;
    const Objects *objects;
} Sight;

void sight_create(Sight *sight, const Culling *culling);
void sight_destroy(Sight *sight);

/// For a camera.
void sight_set_depth(Sight *sight, ReedTexture depth, uint32_t width, uint32_t height);

/// The camera and its cascades, on every layer. It points into `views`.
SightDesc sight_describe_camera(const Views *views, const ReedRenderSettings *settings);

/// Uploads what the passes need, so it is called at most once for each batch.
void sight_prepare(Sight *sight, const Objects *objects, const SightDesc *desc);

/// Fills each view's list; a camera's, with what it saw the last time.
void sight_cull(const Sight *sight);

/// Fills a camera's other two lists, by the depth that its first has left.
void sight_cull_late(const Sight *sight);

/// Within a raster pass that is set up for it: draws a run of one list.
void sight_draw(const Sight *sight, uint32_t list, DrawRun run);

/// Of a camera and its cascades. It waits for the GPU.
ReedRenderStatistics sight_read_statistics(const Sight *sight);
