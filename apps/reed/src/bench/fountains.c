// The scene of `reed bench particles`: a ring of fountains whose sparks bounce off the ground.
#include "scene.h"

#include <reed/camera.h>
#include <reed/node.h>
#include <reed/particles.h>
#include <reed/transform.h>
#include <reed/visuals.h>

enum {
    FOUNTAIN_COUNT = 16
};

#define RING_RADIUS 9.0f
#define SPARK_LIFE 4.0f

/// About three pixels at 1920x1080.
#define SPARK_SIZE 0.07f

static void add_fountain(ReedWorld *world, float turn, float rate) {
    float angle = 2 * REED_PI * turn;
    ReedEntity entity = reed_bench_place(
        world, reed_vec3(RING_RADIUS * cosf(angle), 0.1f, RING_RADIUS * sinf(angle)),
        (ReedVec3){0});
    ReedColor colors[] = {{1, 0.9f, 0.7f, 1},
                          {0.55f + 0.45f * cosf(angle), 0.35f, 0.55f + 0.45f * sinf(angle), 1},
                          {0.6f, 0.1f, 0.2f, 0.5f}};

    ReedParticleEmitter *emitter = REED_ADD(world, entity, ReedParticleEmitter);
    emitter->prewarm = true;
    emitter->rate = rate;
    emitter->life = SPARK_LIFE;
    emitter->speed = 15;
    emitter->speed_variation = 0.5f;
    emitter->gravity_scale = 1;
    emitter->drag = 0.1f;
    emitter->collides = true;
    emitter->size = SPARK_SIZE;
    emitter->intensity = 0.25f;
    emitter->blend = REED_PARTICLE_ADDITIVE;
    emitter->color_over_life = reed_list_intern(colors, sizeof *colors, REED_COUNT(colors));
    reed_particles_preview(world, entity, 0);
}

static bool build(ReedBenchStage *stage, ReedError *error) {
    (void)error;
    ReedWorld *world = reed_game_world(stage->game);
    REED_ADD(world, reed_bench_place(world, reed_vec3(0, 9, 25), reed_vec3(-12, 0, 0)), ReedCamera);

    ReedEntity ground = reed_bench_place(world, (ReedVec3){0}, (ReedVec3){0});
    REED_WRITE(world, ground, ReedTransform)->scale = reed_vec3(400, 1, 400);
    REED_ADD(world, ground, ReedMesh)->model = reed_name("builtin:plane");
    REED_ADD(world, ground, ReedEnvironment)->intensity = 0.03f;

    for (int i = 0; i < FOUNTAIN_COUNT; i++) {
        add_fountain(world, (float)i / FOUNTAIN_COUNT,
                     (float)stage->counts[0] / FOUNTAIN_COUNT / SPARK_LIFE);
    }
    stage->figures[0] = (ReedBenchFigure){"particles", (double)reed_particles_count(world)};
    return true;
}

const ReedBenchScene particles_scene = {
    .name = "particles",
    .project = "templates/empty",
    .counts = {{"--particles", 1000000, 20000, 1, 1900000}},
    .build = build,
};
