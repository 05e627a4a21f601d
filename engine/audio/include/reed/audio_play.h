/// Sounds that need no emitter set up: one-shots and music. Each is given an entity with an
/// `audio_emitter`, which destroys itself when it stops. `options` may be null. The entity is null
/// when the world is full.
#pragma once

#include <reed/audio_emitter.h>

/// How a one-shot plays. Most fields are those of `audio_emitter`.
REED_STRUCT()
typedef struct ReedOneShot {
    /// Where in the world it is heard from. With neither this nor `follow`, it is flat.
    ReedVec3 position REED_FIELD(.layered = true);
    /// An entity that it moves with, for as long as that lives.
    ReedEntity follow;
    /// Multiplies the amplitude.
    float volume REED_FIELD(.initial = 1, .min = 0, .max = REED_VOLUME_LIMIT);
    /// Multiplies the speed.
    float pitch REED_FIELD(.initial = 1, .min = 0.01, .max = REED_PITCH_LIMIT);
    /// Seconds over which it rises from silence.
    float fade REED_FIELD(.min = 0);
    /// The bus whose volume it follows.
    ReedName bus REED_FIELD(.initial = "effects");
    /// When there are too few voices, those with the highest priority are heard.
    int32_t priority;
    /// How it grows quieter with distance.
    ReedFalloff falloff;
    /// Metres within which it has its full volume.
    float min_distance REED_FIELD(.initial = 1, .min = 0.001, .max = 1e9);
    /// Metres beyond which it is silent.
    float max_distance REED_FIELD(.initial = 1000, .min = 0.001, .max = 1e9);
} ReedOneShot;

/// Plays a sound once, and gives its entity. A flat one plays to its end whatever scenes do; a
/// spatial one pauses and ends with the running scene.
REED_FUNCTION(.name = "audio.play")
REED_API ReedEntity reed_audio_play(ReedWorld *world,
                                    ReedName sound REED_PARAMETER(.asset = "sound"),
                                    const ReedOneShot *options);

/// How music plays.
REED_STRUCT()
typedef struct ReedMusicOptions {
    /// Seconds over which it rises while the music before it falls.
    float fade REED_FIELD(.initial = 1, .min = 0);
    /// Multiplies the amplitude.
    float volume REED_FIELD(.initial = 1, .min = 0, .max = REED_VOLUME_LIMIT);
    /// Goes back to `loop_start` at the end, with no gap.
    bool loop REED_FIELD(.initial = true);
    /// Seconds into the sound. What comes before is heard only once.
    double loop_start REED_FIELD(.min = 0);
    /// The bus whose volume it follows.
    ReedName bus REED_FIELD(.initial = "music");
    /// When there are too few voices, those with the highest priority are heard.
    int32_t priority REED_FIELD(.initial = 100);
} ReedMusicOptions;

/// Cross-fades to new music, which plays on whatever scenes do, and gives its entity. If the sound
/// is the music already, it goes on with the new options.
REED_FUNCTION(.name = "audio.play_music")
REED_API ReedEntity reed_audio_play_music(ReedWorld *world,
                                          ReedName sound REED_PARAMETER(.asset = "sound"),
                                          const ReedMusicOptions *options);

/// Fades the music out over `fade` seconds.
REED_FUNCTION(.name = "audio.stop_music")
REED_API void reed_audio_stop_music(ReedWorld *world,
                                    float fade REED_PARAMETER(.initial = 1, .min = 0));

/// The entity that plays the music, if there is any.
REED_GETTER(.name = "audio.music")
REED_API ReedEntity reed_audio_music(ReedWorld *world);
