/// The components that animate a model and hang things on its bones.
///
/// Names are matched exactly, or else in any letter case. A function that is given an unknown one
/// warns once and does nothing, as it does nothing for an entity that has no animator. An empty or
/// null `layer` is the base layer.
#pragma once

#include <reed/entity.h>
#include <reed/machine.h>
#include <reed/reflect_function.h>

/// The most morph targets of one animator whose weights are set by hand.
#define REED_HAND_MORPH_LIMIT 64

REED_ENUM()
typedef enum ReedRootMotion {
    REED_ROOT_MOTION_OFF,      ///< The model travels as its clips do, and the entity stays.
    REED_ROOT_MOTION_MOVE,     ///< The entity travels instead, or the character at or above it.
    REED_ROOT_MOTION_IN_PLACE, ///< Neither travels.
} ReedRootMotion;

/// Plays clips on the model of its entity's mesh.
REED_COMPONENT(.icon = REED_ICON_ANIMATION, .icon_color = 0xf0a674, .icon_order = 140)
typedef struct ReedAnimator {
    /// The clip that plays when no state does. Setting it cuts to that clip.
    ReedName clip;
    /// A state machine, which chooses and blends the clips.
    ReedName machine REED_FIELD(.asset = "machine");
    /// The state that the machine's base layer is in. Setting it cuts to that state.
    ReedName state;
    /// Seconds into the clip or state. Setting it seeks.
    float time REED_FIELD(.min = 0);
    /// How fast it plays. Below zero it plays backwards.
    float speed REED_FIELD(.initial = 1, .min = -1000, .max = 1000);
    /// Whether `clip` starts again at its end.
    bool loop REED_FIELD(.initial = true);
    /// Off, it holds its pose.
    bool playing REED_FIELD(.initial = true);
    /// What the machine's parameters start as, by name.
    ReedList parameters REED_FIELD(.of = ReedNamedValue, .keyed = true);
    /// Weights of morph targets, by name. They take the place of what clips say.
    ReedList morphs REED_FIELD(.of = ReedNamedValue, .keyed = true);
    /// Moments of clips that scripts hear of, besides the machine's.
    ReedList events REED_FIELD(.of = ReedClipEvent);
    /// Other models to take clips from, by name, besides the machine's.
    ReedList libraries REED_FIELD(.of = ReedClipLibrary, .keyed = true);
    /// What becomes of the root bone's travel over the ground.
    ReedRootMotion root_motion;
    /// The bone that travels. Empty is the topmost that any clip moves from its place.
    ReedName root_bone;
    /// Whether root motion includes the root bone's turning about +Y.
    bool root_turns;

    bool has_started REED_FIELD(.hidden = true);
} ReedAnimator;

/// Keeps its entity on a bone of its parent's model, by writing its transform.
REED_COMPONENT()
typedef struct ReedAttachment {
    /// A bone, or any other node of the model.
    ReedName bone;
    /// From the bone, along the bone's axes.
    ReedVec3 position;
    /// From the bone's own.
    ReedQuat rotation;
    /// Multiplies the bone's own.
    ReedVec3 scale REED_FIELD(.initial = {1, 1, 1});
} ReedAttachment;

/// How a clip or a state starts.
REED_STRUCT()
typedef struct ReedPlayClipOptions {
    /// Seconds in which it takes over from what was playing.
    float fade REED_FIELD(.min = 0, .max = 1e6);
    /// Seconds into it at which it starts.
    float time REED_FIELD(.min = 0);
    /// Whether a clip starts again at its end. A state says for itself.
    bool loop REED_FIELD(.initial = true);
    /// Starts it afresh even if it is playing.
    bool restart;
    /// One of the machine's layers. Empty is the base layer.
    ReedName layer;
} ReedPlayClipOptions;

/// Plays a state of the machine or else a clip, unless that is playing already, and sets `playing`.
REED_METHOD(.name = "animator.play")
REED_API void reed_animator_play(ReedWorld *world, ReedEntity entity, const char *name,
                                 const ReedPlayClipOptions *options);

/// As `play`, with a fade of that many seconds.
REED_METHOD(.name = "animator.cross_fade")
REED_API void reed_animator_cross_fade(ReedWorld *world, ReedEntity entity, const char *name,
                                       float seconds REED_PARAMETER(.initial = 0.2, .min = 0));

/// How a layer stops.
REED_STRUCT()
typedef struct ReedStopClipOptions {
    /// Seconds in which what was playing fades away.
    float fade REED_FIELD(.min = 0, .max = 1e6);
    /// One of the machine's layers. Empty is the base layer.
    ReedName layer;
} ReedStopClipOptions;

/// Plays nothing on a layer, which shows the layers below it, or the model at rest.
REED_METHOD(.name = "animator.stop")
REED_API void reed_animator_stop(ReedWorld *world, ReedEntity entity,
                                 const ReedStopClipOptions *options);

/// Goes to a time in the clip or state, with no events or root motion for what it skips.
REED_METHOD(.name = "animator.seek")
REED_API void reed_animator_seek(ReedWorld *world, ReedEntity entity, float seconds,
                                 const char *layer REED_PARAMETER(.optional = true));

/// What a layer is playing.
REED_STRUCT()
typedef struct ReedAnimatorStatus {
    /// The state or clip. Empty when there is none.
    ReedName name;
    /// Seconds into it.
    float time;
    /// Its length in seconds, at a speed of 1.
    float duration;
    /// Whether it does not loop and has come to its end.
    bool finished;
    /// Whether it is still fading in.
    bool fading;
    /// The layer's weight.
    float weight;
} ReedAnimatorStatus;

/// What a layer is playing, by default the base layer.
REED_METHOD(.name = "animator.status")
REED_API bool reed_animator_status(ReedWorld *world, ReedEntity entity,
                                   const char *layer REED_PARAMETER(.optional = true),
                                   ReedAnimatorStatus *status);

/// Whether the base layer's clip or state does not loop and has come to its end.
REED_GETTER(.name = "animator.finished")
REED_API bool reed_animator_finished(ReedWorld *world, ReedEntity entity);

/// How far root motion went in the last step, in the world, whether or not it moved the entity.
REED_GETTER(.name = "animator.root_shift")
REED_API ReedVec3 reed_animator_root_shift(ReedWorld *world, ReedEntity entity);

/// Sets one of the machine's parameters.
REED_METHOD(.name = "animator.set_number")
REED_API void reed_animator_set_number(ReedWorld *world, ReedEntity entity, const char *name,
                                       float value);

/// One of the machine's parameters, as it was last set.
REED_METHOD(.name = "animator.get_number")
REED_API float reed_animator_get_number(ReedWorld *world, ReedEntity entity, const char *name);

/// Sets one of the machine's parameters.
REED_METHOD(.name = "animator.set_boolean")
REED_API void reed_animator_set_boolean(ReedWorld *world, ReedEntity entity, const char *name,
                                        bool value);

/// One of the machine's booleans, or whether a trigger is waiting.
REED_METHOD(.name = "animator.get_boolean")
REED_API bool reed_animator_get_boolean(ReedWorld *world, ReedEntity entity, const char *name);

/// Sets a trigger, which waits until a transition uses it.
REED_METHOD(.name = "animator.trigger")
REED_API void reed_animator_trigger(ReedWorld *world, ReedEntity entity, const char *name);

/// Takes back a trigger that no transition has used.
REED_METHOD(.name = "animator.reset_trigger")
REED_API void reed_animator_reset_trigger(ReedWorld *world, ReedEntity entity, const char *name);

/// Sets how much of one of the machine's layers shows.
REED_METHOD(.name = "animator.set_layer_weight")
REED_API void reed_animator_set_layer_weight(ReedWorld *world, ReedEntity entity, const char *layer,
                                             float weight REED_PARAMETER(.min = 0, .max = 1));

/// Gives a morph target a weight, in place of what clips say.
REED_METHOD(.name = "animator.set_morph")
REED_API void reed_animator_set_morph(ReedWorld *world, ReedEntity entity, const char *name,
                                      float weight);

/// Hands a morph target back to the clips.
REED_METHOD(.name = "animator.reset_morph")
REED_API void reed_animator_reset_morph(ReedWorld *world, ReedEntity entity, const char *name);

/// The weight that a morph target has now.
REED_METHOD(.name = "animator.get_morph")
REED_API float reed_animator_get_morph(ReedWorld *world, ReedEntity entity, const char *name);

/// Where a bone is in the world.
REED_STRUCT()
typedef struct ReedBonePlace {
    /// Metres.
    ReedVec3 position;
    /// Of the bone's axes.
    ReedQuat rotation;
    /// Along them.
    ReedVec3 scale;
} ReedBonePlace;

/// Where a bone, or any other node of the model, is in the world now.
REED_METHOD(.name = "animator.bone")
REED_API bool reed_animator_bone(ReedWorld *world, ReedEntity entity, const char *name,
                                 ReedBonePlace *place);

typedef enum ReedAnimationEventKind {
    REED_ANIMATION_MOMENT, ///< A clip passed one of its events.
    REED_ANIMATION_END,    ///< A clip or state that does not loop came to its end.
    REED_ANIMATION_STATE,  ///< The machine entered a state.
} ReedAnimationEventKind;

/// Something that happened as an animator played.
REED_STRUCT()
typedef struct ReedAnimationEvent {
    /// The one that has the animator.
    ReedEntity entity;
    /// The event's name, or that of the state or clip which ended or was entered.
    ReedName name;
    /// The clip that had the most weight.
    ReedName clip;
    /// Empty for the base layer.
    ReedName layer;

    ReedAnimationEventKind kind REED_FIELD(.hidden = true);
} ReedAnimationEvent;
