/// What the game tells the particle pass in each frame.
#pragma once

#include <reed/particle_emitter.h>
#include <reed/render_pass.h>

/// As particle.wgsl has them.
enum {
    TRAIL_POINTS = 8,
    CURVE_KEY_LIMIT = 16
};

/// Particles that an emitter gave off together, or at a steady rate. An emitter numbers its
/// particles in order of birth, and measures time on a clock of its own.
typedef struct Birth {
    uint64_t first;
    uint32_t count;
    double time, last_death;
    float interval;   ///< Seconds from one particle to the next.
    ReedAffine place; ///< Of the emitter, at `time`.
    ReedVec3 place_velocity;
} Birth;

typedef REED_ARRAY(Birth) Births;

typedef struct EmitterChange {
    uint32_t index;  ///< Small, and its own among this frame's emitters.
    uint32_t serial; ///< Another one means that the particles of the last are gone.
    uint32_t seed;
    ReedParticleEmitter emitter;
    ReedAffine place;
    double time;

    uint64_t first, end; ///< The particles that may be alive.
    const Birth *births; ///< Those that no frame has been told of.
    uint32_t birth_count;

    const ReedTextureData *texture; ///< Null for the soft disc.
    const ReedModelData *model;     ///< Null unless it emits from one.
} EmitterChange;

/// Every emitter that has particles out.
typedef struct ParticleChanges {
    ReedParticleSettings settings;
    EmitterChange *emitters;
    uint32_t emitter_count;
} ParticleChanges;

extern const ReedRenderPass particle_pass;
extern const ReedEmbeddedFile particle_shaders[];
