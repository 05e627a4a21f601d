// Skeletons, and clips laid out for sampling. Nothing here knows of entities.
#pragma once

#include "lanes.h"
#include "names.h"

#include <reed/arena.h>
#include <reed/machine.h>
#include <reed/model.h>

/// The paths that a node has: translation, rotation and scale.
#define NODE_PATH_COUNT REED_CHANNEL_WEIGHT

/// A channel, with its keys at hand.
typedef struct Curve {
    uint32_t target;
    ReedChannelPath path;
    ReedInterpolation interpolation;
    uint32_t key_count;
    const float *times;
    const ReedVec4 *values;
} Curve;

typedef REED_ARRAY(Curve) Curves;

/// A moment among some keys: `fraction` of the way from `key` to the one after.
typedef struct Cursor {
    const float *times;
    uint32_t key;
    float fraction;
} Cursor;

typedef struct RotationKey {
    Rotations value;
    Lanes arc_squared, arc_over_sine; ///< Of the angle between this quaternion and the next.
} RotationKey;

/// The linear curves of one path of a block's nodes, with a key wherever any of them has one.
typedef struct Strip {
    const float *times; ///< Null when there are none.
    uint32_t key_count;
    const void *keys; ///< RotationKeys or Triples.
} Strip;

typedef struct ClipBlock {
    Block first;  ///< At time zero.
    Lanes covers; ///< One for a node that has a curve, and zero for the others.
    Strip strips[NODE_PATH_COUNT];
    const Curve *loose; ///< Step and cubic curves, which are sampled one by one.
    uint32_t loose_count;
} ClipBlock;

typedef struct Clip {
    float duration;
    ClipBlock *blocks;
    const Curve **morphs; ///< For each of the skeleton's, its curve or null.
    const Curve *curves;
    uint32_t curve_count;
} Clip;

typedef struct Skeleton {
    ReedName path;
    const ReedModelData *model;
    Names bones, morphs;
    uint32_t *next_namesake; ///< For each morph, a later one of the same name, or NONE.
    Block *rest;
    ReedAffine *rest_places; ///< In the model's space.
    const Clip **clips;      ///< Each is null until it is wanted.
    ReedArena arena;
} Skeleton;

// curve.c

/// For two keys or more. Before the first and after the last, it is at that key.
Cursor cursor_at(const float *times, uint32_t key_count, float time);

Curve curve_of(const ReedModelData *model, const ReedChannelData *channel);
ReedVec4 curve_sample(const Curve *curve, float time);

/// The times at which any of the curves, some of which may be null, has a key.
const float *curves_merge_times(ReedArena *arena, const Curve *const *curves, uint32_t count,
                                uint32_t *key_count);

// clip.c

/// `model` outlives the skeleton.
void skeleton_create(Skeleton *skeleton, ReedName path, const ReedModelData *model);
void skeleton_free(Skeleton *skeleton);

/// One of the model's own clips.
const Clip *skeleton_clip(Skeleton *skeleton, uint32_t number);

/// The curves' keys outlive the clip.
const Clip *clip_create(ReedArena *arena, const Skeleton *skeleton, const Curves *curves,
                        float duration);

/// Null when the clip leaves that path of the node alone.
const Curve *clip_find_curve(const Clip *clip, uint32_t node, ReedChannelPath path);

// retarget.c

/// How the clips of one skeleton play on another.
typedef struct Retargeting {
    const Skeleton *source, *target;
    uint32_t *leaders; ///< For each of the target's nodes, the source's that it follows, or NONE.

    // retargeting_prepare fills these.
    ReedQuat *postures; ///< How each target node is turned in the model while the source rests.
    float size_ratio;
} Retargeting;

/// Call it once `leaders` is complete.
void retargeting_prepare(Retargeting *retargeting, ReedArena *arena, bool aligns_limbs);

/// One of the source's clips, for the target.
const Clip *retargeting_clip(const Retargeting *retargeting, ReedArena *arena, uint32_t number);
