/// What the rest of the runtime needs of cameras and their rigs.
#pragma once

#include "motion.h"

#include <reed/camera.h>
#include <reed/render_changes.h>

/// Of the active entities that have the component enabled, the one in the highest scene; then the
/// first.
ReedEntity choose_foremost(ReedWorld *world, const ReedType *type);

bool camera_fills_window(const ReedCamera *camera);

/// A camera at `place`, with any value that a script has put out of range brought back into it.
ReedRenderCamera camera_describe(const ReedCamera *camera, const ReedAffine *place);

/// Metres from a camera to the corners of its near plane.
float camera_near_reach(ReedWorld *world, ReedEntity entity);

REED_STRUCT()
typedef struct CameraRigs {
    bool wants_mouse;
} CameraRigs;

REED_STRUCT()
typedef struct CameraGuide {
    ReedEntity guided; ///< The entity whose `view_yaw` a rig set in the last tick.
} CameraGuide;

/// The systems that drive rigs. They need physics, and the objects ReedInput and ReedProject.
extern const ReedBundle camera_rig_bundle;

/// Where a camera is drawn from between two ticks. A rig's view includes mouse motion that no tick
/// has seen yet, so that looking never lags.
ReedAffine camera_rig_view(ReedWorld *world, ReedEntity entity, const Motion *motion,
                           float progress, float tick_seconds);
