// Eight bones at a time: each of a bone's ten numbers lies beside the same number of the others.
#pragma once

#include <reed/model_animation.h>

#define LANE_COUNT 8u

/// For the few functions of the inner loop, whose vectors would otherwise pass through memory.
#define INLINE static inline __attribute__((always_inline))

/// Aligned as arenas align.
typedef float Lanes __attribute__((vector_size(LANE_COUNT * sizeof(float)), aligned(16)));
typedef int32_t LaneBits __attribute__((vector_size(sizeof(Lanes)), aligned(16)));

typedef struct Triples {
    Lanes x, y, z;
} Triples;

typedef struct Rotations {
    Lanes x, y, z, w;
} Rotations;

/// Eight nodes, each relative to its parent.
typedef struct Block {
    Triples position;
    Rotations rotation;
    Triples scale;
} Block;

INLINE uint32_t block_count_for(uint32_t node_count) {
    return (node_count + LANE_COUNT - 1) / LANE_COUNT;
}

INLINE Lanes lanes_of(float value) {
    return (Lanes){value, value, value, value, value, value, value, value};
}

INLINE Lanes lanes_sqrt(Lanes squares) {
    Lanes roots;
    for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
        roots[lane] = sqrtf(squares[lane]);
    }
    return roots;
}

/// `a + b × factor`.
INLINE Triples triples_add_scaled(Triples a, Triples b, Lanes factor) {
    return (Triples){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

INLINE Triples triples_subtract(Triples a, Triples b) {
    return (Triples){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE Lanes rotations_dot(Rotations a, Rotations b) {
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

INLINE Rotations rotations_scale(Rotations q, Lanes factor) {
    return (Rotations){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

INLINE Rotations rotations_add_scaled(Rotations a, Rotations b, Lanes factor) {
    return (Rotations){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor,
                       a.w + b.w * factor};
}

INLINE Rotations rotations_normalize(Rotations q) {
    return rotations_scale(q, 1 / lanes_sqrt(rotations_dot(q, q)));
}

INLINE Rotations rotations_inverse(Rotations q) {
    return (Rotations){-q.x, -q.y, -q.z, q.w};
}

/// As reed_quat_multiply.
INLINE Rotations rotations_multiply(Rotations a, Rotations b) {
    return (Rotations){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                       a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                       a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                       a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/// sin(t × arc) / arc by its series, which is within 3e-6 up to the quarter turn that keys can
/// span.
INLINE Lanes slerp_weight(Lanes arc_squared, float t) {
    Lanes x = arc_squared * (t * t);
    Lanes tail = (1.0f / 120 - x * (1.0f / 5040)) + x * x * (1.0f / 362880);
    return t * ((1 - x * (1.0f / 6)) + x * x * tail);
}

INLINE ReedQuat quat_of(ReedVec4 v) {
    return (ReedQuat){v.x, v.y, v.z, v.w};
}

INLINE ReedVec4 vec4_of(ReedQuat q) {
    return (ReedVec4){q.x, q.y, q.z, q.w};
}

INLINE ReedVec3 triples_get(const Triples *triples, uint32_t lane) {
    return (ReedVec3){triples->x[lane], triples->y[lane], triples->z[lane]};
}

INLINE void triples_set(Triples *triples, uint32_t lane, ReedVec3 value) {
    triples->x[lane] = value.x;
    triples->y[lane] = value.y;
    triples->z[lane] = value.z;
}

INLINE ReedQuat rotations_get(const Rotations *rotations, uint32_t lane) {
    return (ReedQuat){rotations->x[lane], rotations->y[lane], rotations->z[lane],
                      rotations->w[lane]};
}

INLINE void rotations_set(Rotations *rotations, uint32_t lane, ReedQuat value) {
    rotations->x[lane] = value.x;
    rotations->y[lane] = value.y;
    rotations->z[lane] = value.z;
    rotations->w[lane] = value.w;
}

INLINE void block_set(Block *block, uint32_t lane, ReedChannelPath path, ReedVec4 value) {
    if (path == REED_CHANNEL_ROTATION) {
        rotations_set(&block->rotation, lane, quat_of(value));
    } else {
        triples_set(path == REED_CHANNEL_SCALE ? &block->scale : &block->position, lane,
                    reed_vec4_xyz(value));
    }
}
