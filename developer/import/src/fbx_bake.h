/// FBX keys each number apart, and turns by Euler angles about pivots. A clip needs whole vectors
/// and quaternions, so those are sampled, as densely as it takes to follow the curves.
#pragma once

#include "fbx.h"

/// A node's nine numbers and then its parent's scale; or a weight's one.
#define TRACK_INPUT_COUNT (FBX_PLACE_SIZE + 3)

/// One property of one node or morph, in one clip.
typedef struct Track {
    uint32_t target;
    ReedChannelPath path;
    double start, stop; ///< Of the clip, in the file's time.
    double constants[TRACK_INPUT_COUNT];
    const FbxCurve *curves[TRACK_INPUT_COUNT]; ///< Each that is not null replaces its constant.
} Track;

/// Adds the track to the draft's last clip.
void fbx_bake(FbxScene *scene, const Track *track);
