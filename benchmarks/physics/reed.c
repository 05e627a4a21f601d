#include "pile.h"

#include <reed/physics.h>
#include <reed/transform.h>

typedef struct Pile {
    ReedJobs *jobs;
    ReedWorld *world;
    ReedEntity boxes[BOX_COUNT];
} Pile;

static void *create(const Box *boxes, uint32_t thread_count) {
    Pile *pile = REED_NEW(Pile);
    pile->jobs = reed_jobs_create(thread_count);
    ReedWorldConfig config = {.jobs = pile->jobs};
    reed_config_add_bundle(&config, &reed_physics_bundle);
    ReedWorld *world = pile->world = reed_world_create(&config, NULL);

    ReedEntity ground = reed_scene_create_entity(world, &(ReedEntityDesc){0});
    REED_WRITE(world, ground, ReedTransform)->position.y = -0.5f;
    REED_ADD(world, ground, ReedCollider)->size = reed_vec3(GROUND_SIZE, 1, GROUND_SIZE);

    for (uint32_t i = 0; i < BOX_COUNT; i++) {
        ReedEntity box = pile->boxes[i] = reed_scene_create_entity(world, &(ReedEntityDesc){0});
        *REED_WRITE(world, box, ReedTransform) =
            (ReedTransform){boxes[i].position, boxes[i].rotation, {1, 1, 1}};
        REED_ADD(world, box, ReedCollider);
        REED_ADD(world, box, ReedRigidBody)->angular_velocity = boxes[i].degrees_a_second;
    }

    // A tick of no time makes the bodies and moves nothing.
    reed_world_tick(world, 0);
    return pile;
}

static void step(void *pile) {
    reed_world_tick(((Pile *)pile)->world, TICK);
}

static ReedVec3 position(void *user, uint32_t box) {
    const Pile *pile = user;
    return REED_GET(pile->world, pile->boxes[box], ReedWorldTransform)->matrix.origin;
}

static void destroy(void *user) {
    Pile *pile = user;
    reed_world_destroy(pile->world);
    reed_jobs_destroy(pile->jobs);
    reed_free(pile);
}

const Contender reed_contender = {create, step, position, destroy};
