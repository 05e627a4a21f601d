/// The part of a draft that moves: nodes, skins, morph targets and clips, as model_animation.h
/// describes them. Functions that return false have filled the draft's error.
#pragma once

#include <reed/array.h>
#include <reed/map.h>
#include <reed/model.h>

#define SKIN_JOINT_LIMIT (1 << 16)
#define JOINT_LIMIT (1 << 19) ///< Of all skins together, and of all parts.
#define MORPH_LIMIT (1 << 16)
#define DELTA_LIMIT (1 << 22)
#define KEY_LIMIT (1 << 25)

/// The lightest joints of a vertex that has more are dropped.
#define INFLUENCE_LIMIT 32

typedef struct Draft Draft;

typedef struct Node {
    ReedNodeData data;
    ReedAffine place; ///< To the model's space, at rest, with any shear that `data` cannot hold.
    uint32_t first_morph, morph_count;
    bool moves;
} Node;

typedef struct Hold {
    uint32_t joint;
    float weight;
} Hold;

/// What moves one vertex, while a reader gathers it.
typedef struct Movers {
    REED_ARRAY(Hold) holds;
    REED_ARRAY(ReedMorphDelta) deltas;
} Movers;

typedef struct Rig {
    REED_ARRAY(Node) nodes;
    REED_ARRAY(ReedMorphData) morphs;
    REED_ARRAY(ReedSkinData) skins;
    REED_ARRAY(ReedJointData) joints;
    uint32_t bone_count;

    /// A vertex names one of these by its index plus one. Equal ones are kept once.
    REED_ARRAY(ReedDeformer) deformers;
    REED_ARRAY(ReedInfluence) influences;
    REED_ARRAY(ReedMorphDelta) deltas;
    ReedMap deformers_by_hash;
    Movers movers;

    REED_ARRAY(ReedClipData) clips;
    REED_ARRAY(ReedChannelData) channels;
    REED_ARRAY(float) key_times;
    REED_ARRAY(ReedVec4) key_values;
    ReedMap times_by_hash, keyed_properties;
    uint64_t keys_read;
} Rig;

void rig_free(Rig *rig);

/// Adds a node, whose parent is there already. `matrix`, unless null, replaces its three parts.
bool draft_add_node(Draft *draft, const char *name, ReedNodeData data, const ReedAffine *matrix);

/// Adds a weight to a node. Those of one node must be added together.
bool draft_add_morph(Draft *draft, uint32_t node, const char *name, float weight);

/// Starts a skin with no joints, and gives its index.
uint32_t draft_add_skin(Draft *draft);

/// Adds a joint to the last skin.
bool draft_add_joint(Draft *draft, ReedJointData joint);

/// Turns the rig's `movers` into a vertex's `deformer`, and empties them. Holds that weigh nothing
/// and deltas that are zero are dropped; a skinned vertex that is left unheld goes to
/// `spare_joint`. That is NO_JOINT for a vertex with no skin.
#define NO_JOINT UINT32_MAX
bool draft_take_deformer(Draft *draft, uint32_t spare_joint, uint32_t *deformer);

static inline ReedDeformer rig_deformer(const Rig *rig, uint32_t deformer) {
    return deformer > 0 ? rig->deformers.items[deformer - 1] : (ReedDeformer){0};
}

/// Decides what each part follows, and where it rests.
bool draft_settle_parts(Draft *draft);

/// Starts a clip with no channels. One with no name is called after its index.
void draft_add_clip(Draft *draft, const char *name, float duration);

typedef struct Keys {
    ReedInterpolation interpolation;
    const float *times;
    const ReedVec4 *values; ///< Three for each time, if they are cubic.
    uint32_t count;
} Keys;

/// Adds a channel to the last clip, unless that has one for the property already.
bool draft_add_channel(Draft *draft, uint32_t target, ReedChannelPath path, Keys keys);

/// Puts the channels of each clip that share their times side by side.
void rig_order_channels(Rig *rig);
