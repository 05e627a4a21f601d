// A rig is what animators with the same model, machine, libraries and events share: all their
// names turned into numbers. It depends on the files alone, so those numbers can be hashed.
#pragma once

#include "clip.h"

#include <reed/animation.h>
#include <reed/asset_type.h>
#include <reed/scene_review.h>

/// A place in a clip, from 0 to FULL_PHASE. Whole numbers add up exactly, so that no event falls
/// between two steps or into both.
typedef int64_t Phase;
#define FULL_PHASE ((Phase)1 << 40)

/// Declares `item` and points it at each item of a ReedList, and `item_number` counts them.
#define LIST_EACH(Type, item, list) \
    for (uint32_t item##_number = 0, item##_count, item##_once = 1; item##_once; item##_once = 0) \
        for (const Type *item = reed_list_items(list, sizeof(Type), &item##_count); \
             item##_number < item##_count; item##_number++, (item)++)

/// Ways into a file, for saying where a fault is.
#define KEY(parent, key) (&(ReedJsonStep){parent, key})
#define NAMED(parent, key, name) KEY(KEY(parent, key), reed_name_text(name))
#define ITEM(parent, key, index) (&(ReedJsonStep){KEY(parent, key), NULL, index})

typedef struct Animation Animation;

/// A machine or a bone map, with its text.
typedef struct DataFile {
    ReedName path;
    ReedText source;
    union {
        ReedMachine machine;
        ReedBoneMap bone_map;
    };
} DataFile;

/// Says whom a fault is laid to: a file, or else a component of an entity or of a record.
typedef struct Critic {
    Animation *animation;
    const DataFile *file;
    ReedEntity entity;

    ReedProblems *problems; ///< In a check. Without it, each fault is logged once as a warning.
    ReedSceneReview *review;
    uint32_t record;
    const ReedType *component;

    uint32_t count;
} Critic;

typedef struct Event {
    uint32_t take, order;
    Phase phase;
    ReedName name;
} Event;

/// A clip as one rig plays it.
typedef struct Take {
    ReedName name;
    const Retargeting *retargeting; ///< Null for the model's own.
    uint32_t number;                ///< In the model that has it.
    float duration;
    const Event *events; ///< By phase.
    uint32_t event_count;

    // Null until take_clip.
    const Clip *clip;
    const Curve *root_position, *root_rotation;
} Take;

/// A clip within a state.
typedef struct Member {
    Take *take;
    float x, y, weight;
    float duration; ///< At its own speed.
    uint32_t parameter;
    Phase offset;
} Member;

typedef struct State {
    ReedName name;
    Member *members; ///< In a blend space along a line, by `x`.
    uint32_t member_count;
    uint32_t dimensions; ///< Zero for a weighted blend.
    uint32_t x, y, speed_parameter, next;
    float speed, fade;
    bool loops, moves_root;
} State;

/// How a parameter may compare with a condition's value.
enum {
    IS_LESS = 1,
    IS_EQUAL = 2,
    IS_GREATER = 4,
};

typedef struct Condition {
    uint32_t parameter;
    uint32_t outcomes; ///< Those that satisfy it.
    float value;
} Condition;

typedef struct Transition {
    uint32_t from, to; ///< `from` is NONE for any state.
    Condition *conditions;
    uint32_t condition_count;
    uint64_t triggers; ///< The parameters that it uses up.
    Phase after;
    float fade;
} Transition;

typedef struct Layer {
    ReedName name;
    Names states; ///< They count from `first_state`.
    uint32_t first_state, start;
    Transition *transitions;
    uint32_t transition_count;
    const Lanes *mask; ///< For each block. Null lets everything through.
    float weight;
    bool is_additive;
} Layer;

typedef struct Root {
    uint32_t node;
    ReedAffine parent; ///< At rest, in the model's space.
    ReedVec3 up;       ///< The model's +Y in the parent's space.
} Root;

typedef struct RigKey {
    ReedName model, machine, root_bone;
    ReedList libraries, events;
} RigKey;

typedef struct SharedSkeleton {
    Skeleton skeleton;
    ReedAsset asset;
    uint32_t user_count;
    bool is_loaded; ///< Otherwise the skeleton is empty.
} SharedSkeleton;

typedef struct Rig {
    RigKey key;
    uint64_t shape; ///< A hash of what a playback depends on, which reloading a file may change.
    Skeleton *skeleton;
    bool has_model;    ///< Without one the skeleton is empty, and nothing is said to be missing.
    bool lost_machine; ///< It could not be read, which is all that is said of it.
    Root root;

    Names clips;
    REED_ARRAY(Take) takes;
    REED_ARRAY(Event) events;

    /// The machine's, and from `first_clip_state` on one for each take.
    REED_ARRAY(State) states;
    uint32_t first_clip_state;

    Names parameter_names, layer_names;
    const ReedMachineParameter *parameters;
    Layer layers[REED_MACHINE_LAYER_LIMIT];
    uint32_t layer_count;

    REED_ARRAY(ReedAsset) assets;
    REED_ARRAY(SharedSkeleton *) skeletons;
    ReedArena arena;
    bool is_used;
} Rig;

// files.c
extern const ReedAssetType machine_asset_type, bone_map_asset_type;

// critic.c

/// `step` leads from the top of the critic's file or component.
void criticize(Critic *critic, const ReedJsonStep *step, const char *format, ...) REED_PRINTF(3, 4);

/// As names_find, and complains that `owner` has no such `kind` of thing.
uint32_t find_name(Critic *critic, const ReedJsonStep *step, const Names *names, const char *text,
                   const char *owner, const char *kind);

/// These are find_name for the names of a rig.
uint32_t find_clip(Critic *critic, const ReedJsonStep *step, const Rig *rig, const char *text);
uint32_t find_bone(Critic *critic, const ReedJsonStep *step, const Rig *rig, const char *text);
uint32_t find_morph(Critic *critic, const ReedJsonStep *step, const Rig *rig, const char *text);
uint32_t find_parameter(Critic *critic, const ReedJsonStep *step, const Rig *rig, const char *text);
uint32_t find_layer(Critic *critic, const ReedJsonStep *step, const Rig *rig, const char *text);

/// Gives the state's number in the rig.
uint32_t find_state(Critic *critic, const ReedJsonStep *step, const Rig *rig, const Layer *layer,
                    const char *text);

// rig.c

/// Waits for the files. It never fails, but leaves out what is faulty. `file`, unless it is null,
/// is the machine, and outlives the rig.
Rig *rig_create(Critic *critic, RigKey key, const DataFile *file);
void rig_destroy(Animation *animation, Rig *rig);

/// Lays the clip out when it is first sampled.
const Clip *take_clip(Rig *rig, Take *take);

static inline uint32_t rig_clip_state(const Rig *rig, uint32_t take) {
    return take == NONE ? NONE : rig->first_clip_state + take;
}

// libraries.c

/// Each keeps what it loads for as long as the rig, and complains of a failure unless `step` is
/// null. A file that fails is null.
const DataFile *rig_load_file(Critic *critic, const ReedJsonStep *step, Rig *rig,
                              const ReedAssetType *type, ReedName path);
SharedSkeleton *rig_load_skeleton(Critic *critic, const ReedJsonStep *step, Rig *rig,
                                  ReedName path);
void rig_release_files(Animation *animation, Rig *rig);

/// Takes in the clips of the model itself, and of a list of ReedClipLibrary.
void rig_add_own_clips(Rig *rig);
void rig_add_libraries(Critic *critic, Rig *rig, ReedList libraries);

// machine.c
void rig_add_machine(Critic *critic, Rig *rig, const ReedMachine *machine);

// conditions.c

/// False, having complained, when it is faulty.
bool condition_parse(Critic *critic, const ReedJsonStep *step, const Rig *rig, const char *text,
                     Condition *condition);
bool condition_holds(const Condition *condition, float value);
