/// Where sounds come from, and where they are heard. All that these functions tell is counted in
/// ticks, and so is the same with any sound card or none. They do nothing, or give zero, for an
/// entity that has no emitter.
#pragma once

#include <reed/entity.h>
#include <reed/reflect_function.h>

#define REED_VOLUME_LIMIT 16
#define REED_PITCH_LIMIT 8

/// How a spatial sound grows quieter between `min_distance` and `max_distance`.
REED_ENUM()
typedef enum ReedFalloff {
    REED_FALLOFF_INVERSE, ///< Twice as far is half the volume, as in the open air.
    REED_FALLOFF_LINEAR,  ///< Evenly, down to silence.
    REED_FALLOFF_NONE,    ///< Not at all, however far it is.
} ReedFalloff;

/// Plays one sound at a time. Its fields may be set before, while and after it plays.
REED_COMPONENT(.icon = REED_ICON_SOUND, .icon_color = 0x74cfc4, .icon_order = 90,
               .icon_in_viewport = true)
typedef struct ReedAudioEmitter {
    /// A WAV, OGG, FLAC or MP3 file. Another takes its place from the beginning.
    ReedName sound REED_FIELD(.asset = "sound");
    /// Whether it is heard from its entity's place. If not, it is flat, as music is.
    bool spatial REED_FIELD(.initial = true);
    /// Plays whenever it is enabled on an active entity, as it is when its scene starts.
    bool autoplay;
    /// Goes back to `loop_start` at the end, with no gap.
    bool loop;
    /// Seconds into the sound. What comes before is heard only once.
    double loop_start REED_FIELD(.min = 0);
    /// Multiplies the amplitude.
    float volume REED_FIELD(.initial = 1, .min = 0, .max = REED_VOLUME_LIMIT);
    /// Multiplies the speed: 2 is an octave higher, and half as long.
    float pitch REED_FIELD(.initial = 1, .min = 0.01, .max = REED_PITCH_LIMIT);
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
    /// How much motion bends the pitch: 0 is not at all, and 1 is as in nature.
    float doppler REED_FIELD(.initial = 1, .min = 0, .max = 10);
    /// Plays on while its scene is paused below another.
    bool ignore_pause;
    /// Slows down and speeds up with the game's time scale, and waits while that is zero.
    bool follow_time_scale;
} ReedAudioEmitter;

/// Hears spatial sounds from its entity, facing -Z. Without one, the current camera does.
REED_COMPONENT(.icon = REED_ICON_SOUND, .icon_color = 0x74cfc4, .icon_order = 150)
typedef struct ReedAudioListener {
    /// Takes left and right from the current camera, which suits the hero of a third-person game.
    bool turns_with_camera;
} ReedAudioListener;

/// Resumes a paused sound, or else starts it from the beginning or from where it was last sought.
/// It rises from silence over `fade` seconds.
REED_METHOD(.name = "audio_emitter.play")
REED_API void reed_audio_emitter_play(ReedWorld *world, ReedEntity entity,
                                      float fade REED_PARAMETER(.initial = 0, .min = 0));

/// Holds the sound where it is, after fading out for `fade` seconds.
REED_METHOD(.name = "audio_emitter.pause")
REED_API void reed_audio_emitter_pause(ReedWorld *world, ReedEntity entity,
                                       float fade REED_PARAMETER(.initial = 0, .min = 0));

/// Stops and goes back to the beginning, after fading out for `fade` seconds.
REED_METHOD(.name = "audio_emitter.stop")
REED_API void reed_audio_emitter_stop(ReedWorld *world, ReedEntity entity,
                                      float fade REED_PARAMETER(.initial = 0, .min = 0));

/// Goes to a time in the sound, whether it is playing, paused or stopped.
REED_METHOD(.name = "audio_emitter.seek")
REED_API void reed_audio_emitter_seek(ReedWorld *world, ReedEntity entity,
                                      double seconds REED_PARAMETER(.min = 0));

/// Moves `volume` evenly to a new value. Assigning `volume` ends the fade.
REED_METHOD(.name = "audio_emitter.fade_to")
REED_API void reed_audio_emitter_fade_to(ReedWorld *world, ReedEntity entity,
                                         float volume
                                         REED_PARAMETER(.min = 0, .max = REED_VOLUME_LIMIT),
                                         float seconds REED_PARAMETER(.min = 0));

/// Whether it is playing, even if it is too quiet to hear, has no voice or waits for its scene.
REED_GETTER(.name = "audio_emitter.playing")
REED_API bool reed_audio_emitter_is_playing(ReedWorld *world, ReedEntity entity);

/// Whether `pause` holds it.
REED_GETTER(.name = "audio_emitter.paused")
REED_API bool reed_audio_emitter_is_paused(ReedWorld *world, ReedEntity entity);

/// Whether it has played to its end, and has not been played, stopped or sought since.
REED_GETTER(.name = "audio_emitter.finished")
REED_API bool reed_audio_emitter_is_finished(ReedWorld *world, ReedEntity entity);

/// Seconds into the sound. Assigning it seeks.
REED_GETTER(.name = "audio_emitter.time")
REED_API double reed_audio_emitter_time(ReedWorld *world, ReedEntity entity);
REED_SETTER(.name = "audio_emitter.time")
static inline void reed_audio_emitter_set_time(ReedWorld *world, ReedEntity entity,
                                               double time REED_PARAMETER(.min = 0)) {
    reed_audio_emitter_seek(world, entity, time);
}

/// Seconds that the sound lasts at a pitch of 1; 0 when it cannot be loaded.
REED_GETTER(.name = "audio_emitter.duration")
REED_API double reed_audio_emitter_duration(ReedWorld *world, ReedEntity entity);
