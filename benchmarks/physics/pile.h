// The scene that both contenders run: boxes that fall, tumbling, into a heap on the ground.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include <reed/math.h>

#define BOX_COUNT 4000
#define TICK (1.0f / 60)

/// Its top is at zero.
#define GROUND_SIZE 400.0f

/// A cube of one metre and one kilogram, with the defaults of Reed's components.
typedef struct Box {
    ReedVec3 position;
    ReedQuat rotation;
    ReedVec3 degrees_a_second;
} Box;

typedef struct Contender {
    void *(*create)(const Box *boxes, uint32_t thread_count);
    void (*step)(void *pile);
    ReedVec3 (*position)(void *pile, uint32_t box);
    void (*destroy)(void *pile);
} Contender;

/// A whole tick of a world: the step, transforms, world transforms and contact events.
extern const Contender reed_contender;

/// PhysicsSystem::Update and nothing else, on Jolt's own thread pool, with no contact listener.
/// Reed's must have been created once before, since that sets up Jolt's process-wide tables.
extern const Contender jolt_contender;

#ifdef __cplusplus
}
#endif
