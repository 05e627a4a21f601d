/// Plays cooked clips by the formulas of the glTF specification, as plainly as can be.
#pragma once

#include "loading.h"

/// These fail the test when there is no such thing.
uint32_t node_named(const ReedModelData *model, const char *name);
const ReedClipData *clip_named(const ReedModelData *model, const char *name);

/// A null clip gives the rest pose. It lasts until the test ends.
ReedPose pose_at(const ReedModelData *model, const ReedClipData *clip, float time);
