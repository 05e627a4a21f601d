/// The component that makes particles, and the project's settings for them.
#pragma once

#include <reed/reflect_function.h>
#include <reed/world.h>

/// Where particles start, and which way they go.
REED_ENUM()
typedef enum ReedEmitterShape {
    REED_EMITTER_POINT,  ///< At the entity, in every direction.
    REED_EMITTER_CONE,   ///< On a disc of `radius`, within `angle` of +Y.
    REED_EMITTER_BOX,    ///< Inside a box of `box_size`, within `angle` of +Y.
    REED_EMITTER_SPHERE, ///< Inside a ball of `radius`, outwards.
    REED_EMITTER_MESH,   ///< On the surface of `model`, within `angle` of the way that it faces.
} ReedEmitterShape;

REED_ENUM()
typedef enum ReedParticleBlend {
    REED_PARTICLE_ALPHA,    ///< Covers what is behind, as smoke does.
    REED_PARTICLE_ADDITIVE, ///< Adds light, as fire does.
} ReedParticleBlend;

/// Many particles at one moment.
REED_STRUCT()
typedef struct ReedBurst {
    /// Seconds into each run; less than the emitter's duration.
    float time REED_FIELD(.min = 0, .max = 1e6);
    uint32_t count REED_FIELD(.initial = 30, .max = 2000000);
} ReedBurst;

/// Gives off particles, which the GPU moves and draws. They are only seen: no game can read them.
REED_COMPONENT(.icon = REED_ICON_PARTICLES, .icon_color = 0xf2a6ff, .icon_order = 80,
               .icon_in_viewport = true)
typedef struct ReedParticleEmitter {
    /// Whether it is giving off particles. Those already out live on when it stops.
    bool playing REED_FIELD(.initial = true);
    /// Starts another run when one ends.
    bool loop REED_FIELD(.initial = true);
    /// Seconds in one run.
    float duration REED_FIELD(.initial = 1, .min = 0.01, .max = 1e6);
    /// Seconds into this run.
    float time REED_FIELD(.min = 0, .max = 1e6);
    /// A looping emitter starts as if it had been playing for a long time.
    bool prewarm;
    /// Destroys the entity once it has stopped and its last particle is gone.
    bool destroy_when_done;

    /// Particles a second.
    float rate REED_FIELD(.initial = 20, .min = 0, .max = 1e8);
    /// Given off in each run, besides the steady rate.
    ReedList bursts REED_FIELD(.of = ReedBurst);

    ReedEmitterShape shape REED_FIELD(.initial = REED_EMITTER_CONE);
    /// Degrees by which directions spread, for a cone, a box or a mesh.
    float angle REED_FIELD(.initial = 20, .min = 0, .max = 180);
    /// Metres, for a cone's base or a sphere.
    float radius REED_FIELD(.min = 0, .max = 1e6);
    /// Metres along each side of a box.
    ReedVec3 box_size REED_FIELD(.initial = {1, 1, 1}, .min = 0, .max = 1e6);
    /// The surface of the shape "mesh", in its rest pose.
    ReedName model REED_FIELD(.asset = "model");

    /// Seconds that a particle lasts.
    float life REED_FIELD(.initial = 1.5, .min = 0.001, .max = 600);
    /// The share of `life` that a particle may lose at random.
    float life_variation REED_FIELD(.min = 0, .max = 1);
    /// Metres a second, in the direction that the shape gives.
    float speed REED_FIELD(.initial = 2, .min = -1e4, .max = 1e4);
    /// The share of `speed` that a particle may lose at random.
    float speed_variation REED_FIELD(.min = 0, .max = 1);
    /// Added to each particle's velocity, along the entity's axes.
    ReedVec3 velocity REED_FIELD(.min = -1e4, .max = 1e4);
    /// The share of the entity's own velocity that a particle starts with.
    float inherit_velocity REED_FIELD(.min = -10, .max = 10);
    /// Multiplies the project's particle gravity. Below 0, particles rise.
    float gravity_scale REED_FIELD(.min = -1000, .max = 1000);
    /// Added to gravity, along the world's axes, in metres a second each second.
    ReedVec3 acceleration REED_FIELD(.min = -1e4, .max = 1e4);
    /// How quickly the air takes hold: at 1, speed falls to 37% in a second.
    float drag REED_FIELD(.min = 0, .max = 1000);
    /// Metres by which a particle wanders from its path, as a firefly does.
    float sway REED_FIELD(.min = 0, .max = 1000);
    /// Particles move and turn with the entity, instead of being left behind.
    bool local;

    /// Particles bounce off the solid surfaces that the camera sees.
    bool collides;
    /// The share of its speed into a surface that a particle keeps.
    float bounce REED_FIELD(.initial = 0.5, .min = 0, .max = 1);
    /// How much a surface slows a particle that touches it, as for a collider.
    float friction REED_FIELD(.initial = 0.3, .min = 0, .max = 100);

    /// Metres across.
    float size REED_FIELD(.initial = 0.2, .min = 0, .max = 1e4);
    /// The share of `size` that a particle may lose at random.
    float size_variation REED_FIELD(.min = 0, .max = 1);
    /// Factors of `size`, evenly spaced from birth to death.
    ReedList size_over_life REED_FIELD(.of = float, .changing = true);
    ReedColor color REED_FIELD(.min = 0);
    /// Factors of `color`, evenly spaced from birth to death.
    ReedList color_over_life REED_FIELD(.of = ReedColor, .changing = true);
    /// Multiplies the colour; above 1 it is brighter than white.
    float intensity REED_FIELD(.initial = 1, .min = 0, .max = 1e4);
    /// The most degrees by which a particle starts turned, either way.
    float tilt REED_FIELD(.min = 0, .max = 180);
    /// The most degrees a second at which a particle turns, either way.
    float spin REED_FIELD(.min = 0, .max = 1e5);
    /// Points a particle the way that it moves, and lengthens it by this many seconds of travel.
    float stretch REED_FIELD(.min = 0, .max = 100);
    /// Seconds of its path that each particle leaves as a fading ribbon.
    float trail REED_FIELD(.min = 0, .max = 600);

    /// The picture of a particle. With none, the project's, or else a soft disc.
    ReedName texture REED_FIELD(.asset = "texture");
    /// Frames across a flipbook texture.
    uint32_t columns REED_FIELD(.initial = 1, .min = 1, .max = 64);
    /// Frames down a flipbook texture.
    uint32_t rows REED_FIELD(.initial = 1, .min = 1, .max = 64);
    /// Flipbook frames a second, repeating. At 0 they are shown once over a particle's life.
    float frame_rate REED_FIELD(.min = 0, .max = 1000);
    ReedParticleBlend blend;
    /// Takes light and shadow from the scene, instead of shining by itself.
    bool lit;
    /// Metres from a surface behind it within which a particle fades, so that no hard edge shows.
    float softness REED_FIELD(.initial = 0.1, .min = 0, .max = 1000);
    /// The layer that cameras know it by.
    ReedName render_layer REED_FIELD(.initial = "default");

    float life_left REED_FIELD(.hidden = true); ///< Of the last particle.
    uint32_t asked_count REED_FIELD(.hidden = true);
    bool is_under_way REED_FIELD(.hidden = true); ///< False until its first tick, and once cleared.
} ReedParticleEmitter;

/// Starts a run from its beginning.
REED_METHOD(.name = "particle_emitter.play")
REED_API void reed_emitter_play(ReedParticleEmitter *emitter);

/// Ends the run. Particles that are out live on.
REED_METHOD(.name = "particle_emitter.stop")
REED_API void reed_emitter_stop(ReedParticleEmitter *emitter);

/// Removes every particle that is out.
REED_METHOD(.name = "particle_emitter.clear")
REED_API void reed_emitter_clear(ReedParticleEmitter *emitter);

/// Gives off this many particles at the end of the tick, whether or not it is playing.
REED_METHOD(.name = "particle_emitter.emit")
REED_API void reed_emitter_emit(ReedParticleEmitter *emitter,
                                uint32_t count REED_PARAMETER(.max = 2000000));

/// Whether it has stopped, and its last particle is gone.
REED_GETTER(.name = "particle_emitter.done")
REED_API bool reed_emitter_is_done(const ReedParticleEmitter *emitter);

REED_SETTINGS(.name = "particles")
typedef struct ReedParticleSettings {
    /// The most particles at once; one with a trail counts as nine. Past it, the oldest go early.
    uint32_t limit REED_FIELD(.initial = 2000000, .max = 2000000);
    /// Multiplies every rate and burst.
    float amount REED_FIELD(.initial = 1, .min = 0, .max = 100);
    /// Metres a second each second, for an emitter whose `gravity_scale` is 1.
    ReedVec3 gravity REED_FIELD(.initial = {0, -9.81f, 0}, .min = -1e4, .max = 1e4);
    /// The velocity of the air, which particles with `drag` come to share.
    ReedVec3 wind REED_FIELD(.min = -1e4, .max = 1e4);
    /// The picture of particles whose emitter has none.
    ReedName texture REED_FIELD(.asset = "texture");
} ReedParticleSettings;
