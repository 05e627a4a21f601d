/// What ticks change as an emitter plays. It is a component, so it is hashed and copied as one.
#pragma once

#include <reed/entity.h>

/// Sums of ticks come this near to the times that they should meet exactly.
#define TIME_TOLERANCE 1e-7

/// A value that moves evenly to another. Zeroed, it rests at zero.
REED_STRUCT()
typedef struct AudioFade {
    float from, to;
    double seconds, elapsed;
} AudioFade;

static inline bool fade_is_over(const AudioFade *fade) {
    return fade->elapsed >= fade->seconds - TIME_TOLERANCE;
}

static inline float fade_value(const AudioFade *fade) {
    return fade_is_over(fade)
               ? fade->to
               : reed_lerp(fade->from, fade->to, (float)(fade->elapsed / fade->seconds));
}

static inline AudioFade fade_towards(const AudioFade *fade, float to, double seconds) {
    return (AudioFade){fade_value(fade), to, seconds};
}

/// Moves the fade on, and returns its average over that time.
static inline float fade_advance(AudioFade *fade, double seconds) {
    float before = fade_value(fade);
    fade->elapsed = fmin(fade->elapsed + seconds, fade->seconds);
    return (before + fade_value(fade)) / 2;
}

/// Where an emitter or the listener was in the last tick, and how it had moved to get there.
REED_STRUCT()
typedef struct AudioTrail {
    ReedVec3 position, velocity;
} AudioTrail;

REED_ENUM()
typedef enum AudioPhase {
    AUDIO_STOPPED,
    AUDIO_PLAYING,
    AUDIO_PAUSED,
    AUDIO_FINISHED,
} AudioPhase;

REED_ENUM()
typedef enum AudioRole {
    AUDIO_ROLE_EMITTER,
    AUDIO_ROLE_ONE_SHOT, ///< Its entity is destroyed when it stops, as is the next one's.
    AUDIO_ROLE_MUSIC,
} AudioRole;

/// An emitter is given one when it is first used.
REED_COMPONENT(.internal = true)
typedef struct AudioPlayback {
    ReedName sound; ///< That `time` counts in.
    double time;
    bool was_sought; ///< Since it last moved on, so that playing does not rewind it.

    AudioPhase phase;
    AudioPhase next_phase; ///< What it comes to when `level` has come to rest.
    AudioFade level;       ///< Between 0 and 1: the fade of `play`, `pause` and `stop`.
    AudioFade volume;      ///< Drives the emitter's `volume` until it is over.

    AudioTrail trail;
    AudioRole role;
    ReedEntity followed;
} AudioPlayback;
