/// The pass's record of each emitter, and the tables that it makes from them for one frame.
///
/// Every frame reads the particles from one buffer and writes them, packed and in drawing order, to
/// another. An emitter's particles are a run of consecutive numbers, so each knows both of its
/// places with no free list, and the picture is the same in every run.
#pragma once

#include "changes.h"
#include "pass_assets.h"

/// As simulate.wgsl has it. Each emitter starts a workgroup of its own.
enum {
    WORKGROUP_SIZE = 64
};

/// What the last simulation left in the buffer for one emitter.
typedef struct Stored {
    uint64_t first, end;
    uint32_t offset, stride; ///< In vec4s.
    double time;
    ReedAffine place;
} Stored;

typedef struct Stream {
    bool is_hidden;       ///< From the camera that was last planned for.
    EmitterChange change; ///< Its pointers are not kept.
    Births births;        ///< Those that the GPU has not seen.
    ReedBindings picture;
    Stored stored;
    float distance; ///< From the camera.
} Stream;

/// These two are as particle.wgsl declares them.
typedef struct GpuBirth {
    ReedVec3 x;
    int32_t first; ///< Counting from its emitter's first living particle.
    ReedVec3 y;
    float age;
    ReedVec3 z;
    float interval;
    ReedVec4 origin, velocity;
} GpuBirth;

typedef struct GpuEmitter {
    ReedVec4 carry[3]; ///< How it has turned since the last frame, if its particles follow.
    ReedVec3 last_origin;
    float elapsed;
    ReedVec3 origin;
    float drag;
    ReedVec3 acceleration;
    float life;
    ReedVec3 velocity;
    float life_variation;
    ReedVec3 extent;
    float spread_cosine;

    uint32_t first_group, count, kept_count, first_number;
    uint32_t old_offset, old_stride, offset, stride;
    uint32_t first_birth, birth_count, first_triangle, triangle_count;
    uint32_t first_quad, seed, shape, flags;
    uint32_t columns, rows, size_count, color_count;

    float speed, speed_variation, inherit_velocity, sway;
    float bounce, friction, size_variation, softness;
    float tilt, spin, stretch, trail;
    float frame_rate;
    uint32_t emitter_count; ///< Only the first has it.
    uint32_t padding[2];
    float sizes[CURVE_KEY_LIMIT];
    ReedColor colors[CURVE_KEY_LIMIT];
} GpuEmitter;

/// A run of at least this many quads, none of them a trail's, is dense; see splats.h.
enum {
    DENSE_QUAD_COUNT = 32768,
    DENSE_RUN_LIMIT = 8
};

/// Consecutive quads that are drawn alike.
typedef struct QuadRun {
    ReedBindings picture;
    uint32_t first, count;
    bool is_additive, has_trails;
    bool is_hidden; ///< From this camera.

    bool is_dense;
    uint32_t slot; ///< Its place among the dense runs.
} QuadRun;

typedef struct Plan {
    REED_ARRAY(GpuEmitter) emitters; ///< From far to near.
    REED_ARRAY(GpuBirth) births;
    REED_ARRAY(QuadRun) runs;
    uint32_t group_count, state_size, quad_count, dense_count;
} Plan;

typedef REED_ARRAY(Stream) StreamArray;

/// Zeroed, it is ready.
typedef struct Streams {
    ReedParticleSettings settings;
    StreamArray list, spare; ///< By index.
    REED_ARRAY(Stream *) order;
    bool has_warned;
} Streams;

void streams_free(Streams *streams);
void streams_apply(Streams *streams, PassAssets *assets, const ParticleChanges *changes);

/// Refills `plan`, and takes it that the plan will be run. Particles move on only for the main
/// camera, since they collide with what it sees.
void streams_plan(Streams *streams, const PassAssets *assets, const ReedRenderFrame *frame,
                  Plan *plan);
