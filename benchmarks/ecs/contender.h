// The work that each library does, on entities numbered from zero to ENTITY_COUNT.
#pragma once

#include "components.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ENTITY_COUNT 1000000u
#define STEP_SECONDS 0.015625f

/// Entity numbers.
typedef struct Picks {
    const uint32_t *numbers;
    uint32_t count;
} Picks;

/// Which pair of components is going to be iterated, for a library that can prepare for it.
typedef enum Plan {
    PLAN_MOVE,
    PLAN_BOOST
} Plan;

/// Each function ends with the library ready to iterate: for Reed, after a sync. A contender that
/// lacks one sits out the work that needs it.
typedef struct Contender {
    const char *name;
    void *(*open)(Plan plan);
    void (*close)(void *self);

    /// With a position and a velocity, and also a boost for those that `boosted` marks, if it is
    /// not null.
    void (*create)(void *self, Picks picks, const bool *boosted);
    void (*create_all)(void *self);

    /// Lists the entities that the next four work on, which is not timed.
    void (*pick)(void *self, Picks picks);
    void (*destroy)(void *self);
    void (*add_boost)(void *self);
    void (*remove_boost)(void *self);
    uint64_t (*get)(void *self); ///< The sum of position_checksum.

    void (*move)(void *self);  ///< Adds velocity to position.
    void (*boost)(void *self); ///< Adds boost to position.

    /// The sum of position_checksum over every position, plus the number of boosts.
    uint64_t (*checksum)(void *self);
} Contender;

extern const Contender reed_contender, arrays_contender;

/// With views or groups, and calling for one entity or for a range where it can.
extern const Contender entt_contenders[4];

static inline Position first_position(uint32_t number) {
    Position position = {(float)(int32_t)number, 1, 2};
    return position;
}

static inline Velocity first_velocity(uint32_t number) {
    Velocity velocity = {8, (float)(int32_t)(number % 256), -1};
    return velocity;
}

static inline void move_one(Position *position, const Velocity *velocity) {
    position->x += velocity->x * STEP_SECONDS;
    position->y += velocity->y * STEP_SECONDS;
    position->z += velocity->z * STEP_SECONDS;
}

static inline uint64_t position_checksum(const Position *position) {
    uint32_t bits[3];
    memcpy(bits, position, sizeof bits);
    return (uint64_t)bits[0] + bits[1] + bits[2];
}

#ifdef __cplusplus
}
#endif
