/// The ways in which the editor's camera moves. Angles are degrees.
#pragma once

#include "points.h"

#include <reed/viewpoint.h>

#define VIEWPOINT_FOV 50.0f

ReedQuat viewpoint_rotation(const ReedViewpoint *view);
ReedVec3 viewpoint_eye(const ReedViewpoint *view);
ReedRenderCamera viewpoint_camera(const ReedViewpoint *view);

/// One that stands where a camera does, without its roll.
ReedViewpoint viewpoint_from_camera(ReedVec3 position, ReedQuat rotation, float distance);

/// Turns about the pivot, or about the eye.
void viewpoint_orbit(ReedViewpoint *view, float yaw, float pitch);
void viewpoint_look(ReedViewpoint *view, float yaw, float pitch);

/// Moves by metres to the right, up the world and ahead.
void viewpoint_fly(ReedViewpoint *view, ReedVec3 step);

/// Drags what is at the pivot's depth by some pixels.
void viewpoint_pan(ReedViewpoint *view, ReedVec2 size, ReedVec2 pixels);

/// Multiplies the distance, keeping what is under `pixel` there.
void viewpoint_zoom(ReedViewpoint *view, ReedVec2 size, ReedVec2 pixel, float factor);

/// Keeps the direction, and fits the sphere around `bounds` into a picture of this shape.
void viewpoint_frame(ReedViewpoint *view, ReedBounds bounds, float aspect);

/// `share` of the way from one to the other, turning the short way round.
ReedViewpoint viewpoint_blend(const ReedViewpoint *from, const ReedViewpoint *to, float share);
