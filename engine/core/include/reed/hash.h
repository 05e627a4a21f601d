/// Hashes and seeded random numbers. They are the same on every run and machine, and are not
/// cryptographic.
#pragma once

#include <reed/base.h>

/// Chain calls by passing one result as the next seed.
REED_API uint64_t reed_hash_bytes(const void *data, size_t size, uint64_t seed);

/// Covers the NUL too, so that "ab" and then "c" differ from "a" and then "bc".
static inline uint64_t reed_hash_text(const char *text, uint64_t seed) {
    return reed_hash_bytes(text, strlen(text) + 1, seed);
}

/// A bijection that spreads every bit over the result: the finaliser of SplitMix64.
static inline uint64_t reed_hash_integer(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9u;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebu;
    return value ^ (value >> 31);
}

/// SplitMix64. Any `state` is a good seed.
typedef struct ReedRandom {
    uint64_t state;
} ReedRandom;

/// Evenly spread over all 64 bits.
static inline uint64_t reed_random_next(ReedRandom *random) {
    random->state += 0x9e3779b97f4a7c15u;
    return reed_hash_integer(random->state);
}

/// From zero up to, but not including, `limit`.
static inline uint32_t reed_random_below(ReedRandom *random, uint32_t limit) {
    return (uint32_t)(((reed_random_next(random) >> 32) * limit) >> 32);
}

/// Evenly spread from `low` to `high`.
static inline float reed_random_range(ReedRandom *random, float low, float high) {
    return low + (high - low) * ((float)(reed_random_next(random) >> 40) * 0x1p-24f);
}
