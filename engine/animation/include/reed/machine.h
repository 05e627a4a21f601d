/// The files that animators use, each as one reflected struct: state machines (`*.machine.json`)
/// and bone maps (`*.bones.json`).
#pragma once

#include <reed/reflect.h>

#define REED_MACHINE_FORMAT 1
#define REED_BONE_MAP_FORMAT 1

/// The most of each in one machine. The layers include the base.
#define REED_MACHINE_LAYER_LIMIT 8
#define REED_MACHINE_PARAMETER_LIMIT 64

/// The most clips in one state.
#define REED_BLEND_CLIP_LIMIT 32

/// A number for something that has a name.
REED_STRUCT()
typedef struct ReedNamedValue {
    /// What it is for.
    ReedName name;
    /// The number. True is 1, and false is 0.
    float value REED_FIELD(.min = -1e9, .max = 1e9, .takes_boolean = true);
} ReedNamedValue;

/// Another model, whose clips are fitted to the animated one.
REED_STRUCT()
typedef struct ReedClipLibrary {
    /// Its clips are called "name/clip", or "clip" where no other is. "name" alone is its first.
    ReedName name;
    /// The file that has the clips.
    ReedName model REED_FIELD(.asset = "model");
    /// Pairs the bones whose names differ.
    ReedName bone_map REED_FIELD(.asset = "bone_map");
} ReedClipLibrary;

/// A moment of a clip at which scripts hear `on_animation_event`.
REED_STRUCT()
typedef struct ReedClipEvent {
    /// The clip.
    ReedName clip;
    /// Seconds from its start.
    float time REED_FIELD(.min = 0);
    /// What scripts are told.
    ReedName name;
} ReedClipEvent;

REED_ENUM()
typedef enum ReedParameterType {
    REED_PARAMETER_NUMBER,  ///< Any number.
    REED_PARAMETER_BOOLEAN, ///< True or false.
    REED_PARAMETER_TRIGGER, ///< True from when it is set until a transition uses it.
} ReedParameterType;

/// A value that the game sets and the machine reads.
REED_STRUCT()
typedef struct ReedMachineParameter {
    /// What conditions, blends and scripts call it.
    ReedName name;
    /// What it holds.
    ReedParameterType type;
    /// What it starts as. True is 1, and false is 0.
    float value REED_FIELD(.min = -1e9, .max = 1e9, .takes_boolean = true);
    /// Seconds in which blends cover 63% of a change. Conditions see the change at once.
    float smoothing REED_FIELD(.min = 0, .max = 1000);
} ReedMachineParameter;

/// One clip of a blend.
REED_STRUCT()
typedef struct ReedBlendClip {
    /// The clip.
    ReedName clip;
    /// In a blend space, the value of the state's `x` at which it plays alone.
    float x REED_FIELD(.min = -1e9, .max = 1e9);
    /// The same for the state's `y`.
    float y REED_FIELD(.min = -1e9, .max = 1e9);
    /// In a weighted blend, its weight beside the others'.
    float weight REED_FIELD(.initial = 1, .min = 0, .max = 1e9);
    /// A parameter that multiplies `weight`.
    ReedName parameter;
    /// How fast it plays when it plays alone.
    float speed REED_FIELD(.initial = 1, .min = 0.001, .max = 1000);
    /// In a state that loops, the share of the clip by which it is ahead of the others.
    float offset REED_FIELD(.min = 0, .max = 1);
} ReedBlendClip;

/// A clip or a blend. With neither, it shows what is below its layer.
REED_STRUCT()
typedef struct ReedMachineState {
    /// What transitions and scripts call it.
    ReedName name;
    /// The one clip that it plays.
    ReedName clip;
    /// The clips that it blends, which keep in phase.
    ReedList clips REED_FIELD(.of = ReedBlendClip);
    /// A parameter that makes `clips` a blend space along a line.
    ReedName x;
    /// A second parameter, which makes that line a plane.
    ReedName y;
    /// How fast it plays. Below zero it plays backwards.
    float speed REED_FIELD(.initial = 1, .min = -1000, .max = 1000);
    /// A parameter that multiplies `speed`.
    ReedName speed_parameter;
    /// Whether it starts again at its end. One that has a `next` does not.
    bool loop REED_FIELD(.initial = true);
    /// The state that follows its end.
    ReedName next;
    /// Seconds of the cross-fade to `next`.
    float fade REED_FIELD(.initial = 0.2, .min = 0, .max = 1e6);
    /// Whether it moves the entity, if the animator's `root_motion` is "move".
    bool root_motion REED_FIELD(.initial = true);
} ReedMachineState;

/// A way from one state to another. The first that can be taken is.
REED_STRUCT()
typedef struct ReedMachineTransition {
    /// The state that it leaves. Empty is any state.
    ReedName from;
    /// The state that it enters.
    ReedName to;
    /// Conditions that must all hold, such as "jump", "not grounded" and "speed > 0.1".
    ReedList when REED_FIELD(.of = ReedName);
    /// How much of the state must have played first; 1 is once through.
    float after REED_FIELD(.min = 0, .max = 1e6);
    /// Seconds of the cross-fade.
    float fade REED_FIELD(.initial = 0.2, .min = 0, .max = 1e6);
} ReedMachineTransition;

/// States that play over those below.
REED_STRUCT()
typedef struct ReedMachineLayer {
    /// What scripts call it.
    ReedName name;
    /// How much of the layer a bone and those below it take, from 0 to 1. Empty is every bone.
    ReedList mask REED_FIELD(.of = ReedNamedValue, .keyed = true);
    /// How much of it shows at first.
    float weight REED_FIELD(.initial = 1, .min = 0, .max = 1);
    /// Adds how each clip differs from its own first frame, instead of replacing what is below.
    bool additive;
    /// The state that it starts in. It may be empty if there is only one.
    ReedName start;
    /// Its states, by name.
    ReedList states REED_FIELD(.of = ReedMachineState, .keyed = true);
    /// The ways between them.
    ReedList transitions REED_FIELD(.of = ReedMachineTransition);
} ReedMachineLayer;

/// Chooses and blends an animator's clips.
REED_STRUCT()
typedef struct ReedMachine {
    /// The version of the file's format.
    uint32_t format REED_FIELD(.initial = REED_MACHINE_FORMAT, .min = 1);
    /// A model to check its clips and bones against. It plays on whichever the entity shows.
    ReedName model REED_FIELD(.asset = "model");
    /// Other models to take clips from, by name.
    ReedList libraries REED_FIELD(.of = ReedClipLibrary, .keyed = true);
    /// What the game sets, by name.
    ReedList parameters REED_FIELD(.of = ReedMachineParameter, .keyed = true);
    /// Moments of clips that scripts hear of.
    ReedList events REED_FIELD(.of = ReedClipEvent);
    /// The state that the base layer starts in. It may be empty if there is only one.
    ReedName start;
    /// The states of the base layer, by name.
    ReedList states REED_FIELD(.of = ReedMachineState, .keyed = true);
    /// The ways between them.
    ReedList transitions REED_FIELD(.of = ReedMachineTransition);
    /// Layers over the base, from the bottom up.
    ReedList layers REED_FIELD(.of = ReedMachineLayer);
} ReedMachine;

/// Two names for one bone.
REED_STRUCT()
typedef struct ReedBonePair {
    /// In the model that has the clips.
    ReedName from;
    /// In the model that plays them. Empty leaves the bone out.
    ReedName to;
} ReedBonePair;

/// Says how the clips of one skeleton play on another.
REED_STRUCT()
typedef struct ReedBoneMap {
    /// The version of the file's format.
    uint32_t format REED_FIELD(.initial = REED_BONE_MAP_FORMAT, .min = 1);
    /// For a bone of the clips, the bone that follows it. Others follow those of their own name.
    ReedList bones REED_FIELD(.of = ReedBonePair, .keyed = true);
    /// Points limbs the way that the clips' skeleton does, so that one may rest in an A and the
    /// other in a T. Without it, each bone turns from its own rest.
    bool align_limbs REED_FIELD(.initial = true);
} ReedBoneMap;
