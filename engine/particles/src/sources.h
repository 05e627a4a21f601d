/// The game's side of particles: what each emitter has given off. None of it affects gameplay.
#pragma once

#include "changes.h"

#include <reed/assets.h>
#include <reed/map.h>
#include <reed/particles.h>

typedef struct HeldAsset {
    ReedName path;
    ReedAsset asset;
} HeldAsset;

typedef struct Source {
    ReedEntity entity;
    uint32_t serial;
    HeldAsset texture, model;

    double time;
    float last_step; ///< Seconds in its last tick; zero when it did not run in that tick.
    ReedAffine last_place, place;

    double owed; ///< The part of a particle that the rate has built up.
    uint64_t born;
    Births births;
    uint32_t first_alive, first_unsent; ///< In `births`.
} Source;

typedef struct Sources {
    ReedWorld *world;
    ReedAssets *assets;
    const ReedParticleSettings *settings;
    ReedColumn *column;
    ReedWatch *watch;

    REED_ARRAY(Source *) by_index;
    ReedBitset present;
    ReedBitset loading; ///< Those with an asset that has not been seen to finish.
    ReedMap reported;   ///< Assets that failed, by path.
    uint32_t last_serial;
    bool has_started_load, has_sent_emitters;
} Sources;

Sources *sources_of(const ReedWorld *world);

/// Makes and drops sources, and holds their assets, to match the components that have changed.
void sources_sync(Sources *sources);

/// Lets `seconds` pass for one emitter, which has come to `place` meanwhile.
void emitter_advance(Sources *sources, Source *source, ReedParticleEmitter *emitter,
                     const ReedAffine *place, float seconds);

/// The number of its oldest particle that may be alive.
uint64_t source_first_alive(const Source *source);
