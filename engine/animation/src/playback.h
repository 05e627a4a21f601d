// All that an animator remembers from tick to tick. It has no pointers, and what is hashed has no
// padding.
#pragma once

#include "rig.h"

/// How many states may be playing or fading at once, on all layers together.
#define TRACK_LIMIT 16

/// A value that the game sets, and that poses follow from step to step.
typedef struct Dial {
    float target;
    float previous, current;
} Dial;

/// One playing of a state. The last of a layer is its current one, and the others are fading out.
typedef struct Track {
    Phase phase;
    Phase last_step; ///< By how much the last tick moved it, not counting loops.
    Phase played;    ///< In all, in either direction.
    uint32_t state;  ///< NONE plays nothing.
    uint32_t layer;
    float weight, previous_weight;
    float fade_rate; ///< The weight that it loses each second.
    bool loops, is_finished;
    bool is_fresh; ///< It has not moved from where it was put, so events at that place are to come.
    bool unused;
} Track;

typedef struct HandMorph {
    uint32_t morph;
    Dial weight;
} HandMorph;

/// The animator's fields as they were last left, which shows what the game has changed since.
typedef struct Seen {
    uint64_t shape;
    RigKey key;
    ReedName clip, state;
    ReedList parameters, morphs;
    float time;
    bool loop;
} Seen;

typedef struct Playback {
    Seen seen;
    uint64_t last_tick; ///< In which it stepped; zero before any.
    ReedVec3 root_shift;
    uint32_t shown_state; ///< The one that `seen` names.
    uint32_t track_count, parameter_count, layer_count, morph_count;

    Track tracks[TRACK_LIMIT];
    Dial parameters[REED_MACHINE_PARAMETER_LIMIT];
    Dial layer_weights[REED_MACHINE_LAYER_LIMIT];
    HandMorph morphs[REED_HAND_MORPH_LIMIT];
} Playback;

/// Added to an entity when its animator starts.
REED_COMPONENT(.internal = true)
typedef struct ReedPlayback {
    Playback playback REED_FIELD(.hidden = true);
} ReedPlayback;

/// An animator, with all that is needed to play it.
typedef struct Player {
    Animation *animation;
    ReedEntity entity;
    Rig *rig;
    ReedAnimator *animator;
    Playback *playback;
} Player;

/// Between two steps' values; exactly the later one at a `progress` of 1.
static inline float between(float previous, float current, float progress) {
    return current + (previous - current) * (1 - progress);
}

static inline float dial_read(const Dial *dial, float progress) {
    return between(dial->previous, dial->current, progress);
}

/// Before the first step there is nothing to slide from.
static inline void dial_set(const Playback *playback, Dial *dial, float value) {
    *dial = playback->last_tick == 0 ? (Dial){value, value, value}
                                     : (Dial){value, dial->previous, dial->current};
}

static inline Phase phase_wrap(Phase phase) {
    return phase & (FULL_PHASE - 1);
}

static inline float phase_seconds(Phase phase, float duration) {
    return (float)((double)phase / FULL_PHASE * duration);
}

// blend.c

/// The weights of a state's members, which add up to one or are all zero.
typedef struct Blend {
    const Member *members;
    uint32_t count;
    float weights[REED_BLEND_CLIP_LIMIT];
    float duration;
    const Member *heaviest; ///< Null when all are zero.
} Blend;

/// `state` may be NONE.
void blend_state(const Player *player, uint32_t state, float progress, Blend *blend);

// tracks.c
Track *current_track(Playback *playback, uint32_t layer);

/// Starts a state from its beginning, while all else on the layer fades out.
Track *track_start(const Player *player, uint32_t layer, uint32_t state, float fade);
void track_seek(const Player *player, Track *track, float seconds);

/// Moves the layer's weights towards its current track.
void tracks_fade(Playback *playback, uint32_t layer, float seconds);

/// The average weight that a track which is fading out will have over the next `seconds`.
float track_mean_weight(const Track *track, float seconds);

/// Begins a step: forgets what has faded away, and notes where the rest are.
void tracks_settle(Playback *playback);

// playback.c

/// Whether the playback has taken in every change to the animator's fields.
bool playback_is_current(const Player *player);

/// Takes them in, starting afresh if the animator is new or has another rig.
void playback_catch_up(const Player *player, Critic *critic);

/// Writes the animator's `clip`, `state`, `loop` and `time`.
void playback_publish(const Player *player);

void playback_set_parameter(const Player *player, uint32_t parameter, float value);

/// Null when it is not set by hand.
HandMorph *playback_find_morph(Playback *playback, uint32_t morph);
void playback_set_morph(const Player *player, Critic *critic, const ReedJsonStep *step,
                        const char *name, float weight);
uint64_t playback_hash(const Playback *playback, uint64_t seed);

// root_motion.c

/// A turn about +Y, in radians, and then a shift over the ground, in the model's space.
typedef struct Travel {
    ReedVec3 shift;
    float turn;
} Travel;

/// Chooses the rig's root, once it has all its takes.
void root_choose(Critic *critic, Rig *rig);

/// `travel`, and then what the root does between two phases of the take.
Travel root_travel(const Player *player, Take *take, Travel travel, Phase from, Phase to);

/// Takes the travel out of a sample of the root's block.
void root_hold(const Root *root, bool turns, const Block *first, Block *block);

/// Gives the travel to the entity, or to its character.
void root_move(const Player *player, Travel travel);

// step.c

typedef REED_ARRAY(ReedAnimationEvent) Events;

/// Plays for `seconds`. With null `events` it is a preview, which has no root motion either.
/// Without root motion it changes only the player's two components, and so may run on any thread.
void player_step(const Player *player, float seconds, Events *events);
