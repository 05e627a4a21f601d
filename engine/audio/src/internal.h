#pragma once

#include "playback.h"
#include "recording.h"

#include <reed/audio.h>
#include <reed/map.h>
#include <reed/scene_review.h>

#define MASTER_BUS 0

typedef struct Bus {
    ReedName name;
    ReedName setting; ///< The player's setting that holds their volume.
    uint32_t parent;  ///< The master is its own.
    AudioFade volume;
    float own_gain; ///< In this tick: the game's volume times the player's...
    float gain;     ///< ...and that times all of its ancestors'.
} Bus;

typedef REED_ARRAY(Bus) BusArray;

typedef struct BankEntry {
    ReedName path;
    ReedAsset asset;
    bool is_settled;   ///< It is ready, or its failure has been reported.
    bool is_preloaded; ///< It is kept to the end.
    bool is_needed;    ///< For a sweep.
} BankEntry;

/// The sounds that a game holds.
typedef struct Bank {
    REED_ARRAY(BankEntry) entries;
    ReedMap places; ///< By path: one more than the index of its entry.
    ReedScene bottom_scene, top_scene;
} Bank;

/// The sound card, which may be missing, or come and go.
typedef struct Card {
    Mixer *mixer;
    double next_try; ///< When to look for one again, by the clock.
    bool is_paused;
    ReedAsset preview;
} Card;

/// The listener in this tick.
typedef struct Ears {
    AudioTrail trail;
    ReedVec3 velocity;
    ReedQuat rotation;
} Ears;

struct ReedAudio {
    ReedAudioDesc desc;
    ReedAudioSettings settings;
    uint32_t tick_rate;
    ReedWorld *world;
    ReedColumn *emitters, *playbacks;

    Bank bank;
    BusArray buses;
    ReedProblems bus_problems;
    ReedMap unknown_buses; ///< Those that have been reported.
    Ears ears;

    VoiceArray voices; ///< Of this tick, those with the best claims first.
    ReedBitset heard;  ///< The entities that had voices in the last.
    ReedEntityArray finished;

    Card card;
    Recording *recording;
};

ReedAudio *audio_of(const ReedWorld *world);

// bank.c

/// Starts loading the sound, unless it is held already.
void bank_request(ReedAudio *audio, ReedName path);

/// Waits for the sound. Null for no path, or for a sound that failed, which is reported once.
const Sound *bank_sound(ReedAudio *audio, ReedName path);

/// Returns whether any sound was new. Those that play go on from where they are.
bool bank_reload(ReedAudio *audio);
void bank_free(ReedAudio *audio);

// buses.c

void buses_create(ReedAudio *audio);

/// A bus keeps the volume that the game has given it, unless its own setting has changed.
void buses_reload(ReedAudio *audio, ReedList old_settings);
void buses_advance(ReedAudio *audio, double seconds);
uint64_t buses_hash(const ReedAudio *audio, uint64_t seed);

/// Reports the emitters of a file that name an unknown bus.
void buses_review(ReedWorld *world, ReedSceneReview *review);

/// An unknown bus is reported once, and sounds as the master does.
float bus_gain(ReedAudio *audio, ReedName name);

// card.c

/// Gives the card this tick's voices, opening it if need be.
void card_update(ReedAudio *audio, double seconds);
void card_close(ReedAudio *audio);

// emitter.c

/// Follows emitters as they are enabled, disabled and removed.
extern const ReedLifecycle emitter_lifecycle;

/// Adds it if need be, and brings it up to date with the emitter's sound. Null with no emitter.
AudioPlayback *playback_of(ReedAudio *audio, ReedEntity entity);

/// Puts the playback in the phase that it was fading towards.
void playback_settle(AudioPlayback *playback);

// space.c

/// How a spatial emitter's place changes its sound.
Steering space_steer(ReedAudio *audio, ReedEntity entity, const ReedAudioEmitter *emitter,
                     AudioTrail *trail);
void space_place_ears(ReedAudio *audio);

// step.c

/// The system that moves sounds on by a tick.
void audio_step(ReedContext context);

// voices.c

void voices_begin(ReedAudio *audio);

/// Keeps the voice if it can be heard and is among the best so far.
void voices_offer(ReedAudio *audio, Voice *voice);
