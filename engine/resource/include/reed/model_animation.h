/// The parts of a cooked model that move: its nodes, skins, morph targets and clips. They follow
/// glTF. Every name is an offset into the model's `strings`, and may be empty or not unique.
#pragma once

#include <reed/math.h>

#define REED_NO_NODE UINT32_MAX

/// A bone, an empty or a mesh's place, at rest. A parent comes before its children.
typedef struct ReedNodeData {
    uint32_t name;
    uint32_t parent; ///< REED_NO_NODE when it is placed in the model's own space.
    ReedVec3 translation;
    ReedQuat rotation;
    ReedVec3 scale;
} ReedNodeData;

/// One weight of a pose: how much of a morph target the mesh at `node` shows. Those of a node are
/// neighbours, in the order of its mesh's targets.
typedef struct ReedMorphData {
    uint32_t name;
    uint32_t node;
    float weight; ///< At rest.
} ReedMorphData;

typedef struct ReedJointData {
    uint32_t node;
    ReedAffine inverse_bind; ///< From the mesh's space to the node's.
} ReedJointData;

typedef struct ReedSkinData {
    uint32_t first_joint, joint_count;
} ReedSkinData;

/// How one joint holds one vertex.
typedef struct ReedInfluence {
    uint16_t joint;  ///< Counts from the skin's `first_joint`.
    uint16_t weight; ///< A vertex's weights add up to 65535.
} ReedInfluence;

/// What one morph target, at a weight of one, adds to one vertex.
typedef struct ReedMorphDelta {
    uint32_t target; ///< Counts from the part's `first_morph`.
    ReedVec3 position, normal, tangent;
} ReedMorphDelta;

/// All that moves one vertex: first the deltas, and then the joints, heaviest first.
typedef struct ReedDeformer {
    uint32_t first_influence, influence_count;
    uint32_t first_delta, delta_count;
} ReedDeformer;

typedef enum ReedChannelPath {
    REED_CHANNEL_TRANSLATION, ///< Keys use x, y and z; w is zero.
    REED_CHANNEL_ROTATION,
    REED_CHANNEL_SCALE,  ///< Keys use x, y and z; w is zero.
    REED_CHANNEL_WEIGHT, ///< Of one morph target. Keys use x; the rest is zero.
    REED_CHANNEL_PATH_COUNT,
} ReedChannelPath;

typedef enum ReedInterpolation {
    REED_INTERPOLATION_STEP,

    /// Rotations are of unit length, and each is on the side of the one before, so that going
    /// straight to it is the short way round.
    REED_INTERPOLATION_LINEAR,

    /// A Hermite spline. Each key has three values: the tangent in, the value and the tangent out.
    /// Tangents are per second, and a rotation must be normalised after it is sampled.
    REED_INTERPOLATION_CUBIC,
    REED_INTERPOLATION_COUNT,
} ReedInterpolation;

/// The keys of one property. The first and last values hold before and after them. A channel that
/// never changes has one key, and is STEP.
typedef struct ReedChannelData {
    uint32_t target; ///< A node or, for a weight, one of the model's `morphs`.
    ReedChannelPath path;
    ReedInterpolation interpolation;
    uint32_t key_count;   ///< At least one.
    uint32_t first_time;  ///< In `key_times`: seconds, finite and rising strictly.
    uint32_t first_value; ///< In `key_values`, which are finite.
} ReedChannelData;

/// Channels with the same times have the same `first_time` and are neighbours, so one search serves
/// them all. No property has two channels.
typedef struct ReedClipData {
    uint32_t name;
    float duration; ///< Seconds from zero to its end. It may be zero.
    uint32_t first_channel, channel_count;
} ReedClipData;

/// A model's shape at one moment.
typedef struct ReedPose {
    ReedAffine *nodes; ///< For each of its nodes, from that node's space to the model's.
    float *weights;    ///< For each of its `morphs`.
} ReedPose;
