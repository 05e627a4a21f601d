/// Going between the world and a camera's picture. Pixels count from the window's top left,
/// and lengths are metres. Any thread.
#pragma once

#include <reed/camera.h>
#include <reed/render_changes.h>

typedef struct ReedLens {
    ReedVec3 eye, right, up, forward;
    ReedVec2 size;
    float near;
    float pixels_per_metre; ///< With perspective, one metre ahead.
    bool is_orthographic;
    ReedVec2 corner; ///< Where the picture, which has `size`, starts in the window.
} ReedLens;

/// `size` is the window's.
REED_API ReedLens reed_lens_of(const ReedRenderCamera *camera, ReedVec2 size);

/// How far ahead of the camera a point is.
REED_API float reed_lens_depth(const ReedLens *lens, ReedVec3 point);

/// How wide a pixel is at a point.
REED_API float reed_lens_metres_per_pixel(const ReedLens *lens, ReedVec3 point);

/// The direction from a point towards the viewer.
REED_API ReedVec3 reed_lens_towards_viewer(const ReedLens *lens, ReedVec3 point);

/// Where a point that is ahead of the camera is seen.
REED_API ReedVec2 reed_lens_project(const ReedLens *lens, ReedVec3 point);

/// In the world, through a point of the picture. Its direction has unit length.
REED_API ReedRay reed_lens_ray(const ReedLens *lens, ReedVec2 pixel);

/// The point seen at a pixel, `depth` ahead of the camera.
REED_API ReedVec3 reed_lens_point(const ReedLens *lens, ReedVec2 pixel, float depth);

/// Where a pixel's ray meets a plane. False when it runs along it or leads away from it.
REED_API bool reed_lens_meet_plane(const ReedLens *lens, ReedVec2 pixel, ReedVec3 on_plane,
                                   ReedVec3 normal, ReedVec3 *point);
