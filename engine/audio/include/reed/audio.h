/// Sound for one world, mixed by OpenAL Soft. This header brings in the rest of the module.
///
///     ReedAudio *audio = reed_audio_create(&desc);
///     reed_audio_configure(audio, &config);
///     ReedWorld *world = reed_world_create(&config, &error);
///     ...
///     reed_world_destroy(world);
///     reed_audio_destroy(audio);
///
/// Each tick moves the emitters on, and then tells the sound card and the recording what is to be
/// heard. Nothing flows back. Every function here belongs to the world's thread.
#pragma once

#include <reed/assets.h>
#include <reed/audio.reflect.h>
#include <reed/audio_emitter.h>
#include <reed/audio_play.h>
#include <reed/player_settings.h>
#include <reed/scene.h>

/// Where the step runs: after `late_update`, once cameras have moved.
#define REED_PRIORITY_AUDIO (REED_PRIORITY_LOW - 1000)

#define REED_AUDIO_VOICE_LIMIT 256
#define REED_AUDIO_BUS_LIMIT 256

/// Sounds that share a volume.
REED_STRUCT(.name = "bus")
typedef struct ReedAudioBus {
    ReedName name;
    /// Multiplies the amplitude of its sounds, and of the buses that feed it.
    float volume REED_FIELD(.initial = 1, .min = 0, .max = REED_VOLUME_LIMIT);
    /// The bus that it feeds.
    ReedName parent REED_FIELD(.initial = "master");
} ReedAudioBus;

/// How the game's sound is mixed.
REED_SETTINGS(.name = "audio")
typedef struct ReedAudioSettings {
    /// Each bus, by its name. "master", "music" and "effects" exist unless given here.
    ReedList buses REED_FIELD(.of = ReedAudioBus, .keyed = true);
    /// The most sounds that are heard at once. Others keep their time in silence.
    uint32_t voices REED_FIELD(.initial = 64, .min = 1, .max = REED_AUDIO_VOICE_LIMIT);
    /// Metres a second, for the Doppler effect.
    float speed_of_sound REED_FIELD(.initial = 343, .min = 0.001, .max = 1e9);
} ReedAudioSettings;

REED_API extern const ReedModule reed_module_audio;

typedef struct ReedAudio ReedAudio;

/// All that it points to outlives the audio.
typedef struct ReedAudioDesc {
    const ReedProject *project;
    ReedAssets *assets;
    ReedPlayerSettings *settings;
    bool uses_card; ///< The card is opened with the first sound, if there is one to open.

    /// Each gives the null entity when there is none.
    ReedEntity (*current_listener)(ReedWorld *world);
    ReedEntity (*current_camera)(ReedWorld *world);

    /// Called as the step ends, for each emitter that reached its end. It may change anything.
    void (*finished)(ReedWorld *world, ReedEntity entity);
} ReedAudioDesc;

/// Copies `desc`. Release with reed_audio_destroy.
REED_API ReedAudio *reed_audio_create(const ReedAudioDesc *desc);

/// After its world. A recording that was not finished is dropped.
REED_API void reed_audio_destroy(ReedAudio *audio);

/// Adds the systems, and the object "ReedAudio".
REED_API void reed_audio_configure(ReedAudio *audio, ReedWorldConfig *config);

/// Call it between ticks. Starts loading the sounds that new scenes name, reports those that have
/// failed, and lets go of those that nothing needs. True while any is loading.
REED_API bool reed_audio_request_sounds(ReedAudio *audio);

/// Follows reloaded sounds, and the project's settings but for `voices`. Returns whether any had
/// changed.
REED_API bool reed_audio_reload(ReedAudio *audio);

/// Starts to load a sound and keeps it to the end of the game, so that playing it never waits.
/// Sounds that a scene or its prefabs name are loaded ahead anyway.
REED_FUNCTION(.name = "audio.preload")
REED_API void reed_audio_preload(ReedAudio *audio, ReedName sound REED_PARAMETER(.asset = "sound"));

/// Seconds that a sound lasts; 0 when it cannot be loaded.
REED_FUNCTION(.name = "audio.duration")
REED_API double reed_audio_duration(ReedAudio *audio,
                                    ReedName sound REED_PARAMETER(.asset = "sound"));

/// The game's own volume for a bus, which starts as the project sets it.
REED_FUNCTION(.name = "audio.bus_volume")
REED_API float reed_audio_bus_volume(ReedAudio *audio, ReedName bus);

/// Moves the game's own volume for a bus evenly, over `fade` seconds. It is not saved.
REED_FUNCTION(.name = "audio.set_bus_volume")
REED_API void reed_audio_set_bus_volume(ReedAudio *audio, ReedName bus,
                                        float volume
                                        REED_PARAMETER(.min = 0, .max = REED_VOLUME_LIMIT),
                                        float fade REED_PARAMETER(.initial = 0, .min = 0));

/// The player's volume for a bus, which multiplies the game's. It is 1 until they choose.
REED_FUNCTION(.name = "audio.player_volume")
REED_API double reed_audio_player_volume(ReedAudio *audio, ReedName bus);

/// Sets the player's volume for a bus, and saves it with their other settings.
REED_FUNCTION(.name = "audio.set_player_volume")
REED_API void reed_audio_set_player_volume(ReedAudio *audio, ReedName bus,
                                           double volume
                                           REED_PARAMETER(.min = 0, .max = REED_VOLUME_LIMIT),
                                           ReedError *error);

/// Adds what is wrong with the project's buses, and damage deep in its long sounds, which loading
/// them does not find.
REED_API void reed_audio_check(const ReedAudio *audio, ReedProblems *problems);

/// While it is set the game sends nothing to the card; afterwards its sounds come back where its
/// ticks have brought them. Pause a game that is no longer ticked, or its sounds run on. It does
/// not touch the game's state, a recording or a preview.
REED_API void reed_audio_set_paused(ReedAudio *audio, bool paused);

/// Plays one of the project's sounds once, flat and past the buses, in place of the last preview.
/// It needs no ticks. Null only stops. False when the sound cannot be loaded or there is no card.
REED_API bool reed_audio_preview(ReedAudio *audio, const char *sound, ReedError *error);
REED_API bool reed_audio_is_previewing(ReedAudio *audio);

/// Mixes each tick from now on into a WAV file: 48 kHz, stereo, 16-bit. The file is the same with
/// or without a card, and appears when the recording is finished. One recording at a time.
REED_API bool reed_audio_start_recording(ReedAudio *audio, const char *path, ReedError *error);

/// Only after one was started. False when the file could not be written; it is over either way.
REED_API bool reed_audio_finish_recording(ReedAudio *audio, ReedError *error);
