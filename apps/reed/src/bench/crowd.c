// The crowd of `reed bench crowd`: Meadow's hero many times over, running in rings.
#include "scene.h"

#include <reed/animation.h>
#include <reed/camera.h>
#include <reed/hash.h>
#include <reed/transform.h>
#include <reed/visuals.h>

#define MODEL "assets/models/hero.glb"
#define MACHINE "assets/hero.machine.json"

/// The state blends a walk and a run at any speed between these, in metres a second.
#define STATE "move"
#define SLOWEST 1.7f
#define FASTEST 3.6f

#define FIRST_RING_METRES 3.0f
#define RING_GAP_METRES 1.2f
#define RUNNER_GAP_METRES 1.7f
#define TICK_SECONDS (1.0f / 60)

/// Neighbouring rings differ as much as they can, by the golden ratio.
static float ring_speed(float radius) {
    float ring = roundf((radius - FIRST_RING_METRES) / RING_GAP_METRES);
    return reed_lerp(SLOWEST, FASTEST, fmodf(ring * 0.618f, 1));
}

static ReedEntity add_runner(ReedWorld *world, float radius, float angle, ReedRandom *random) {
    ReedEntity entity =
        reed_bench_place(world, reed_vec3(-radius * cosf(angle), 0, radius * sinf(angle)),
                         reed_vec3(0, reed_degrees(angle), 0));
    ReedMesh *mesh = REED_ADD(world, entity, ReedMesh);
    mesh->model = reed_name(MODEL);
    mesh->color.g = reed_random_range(random, 0.6f, 1);
    mesh->color.b = reed_random_range(random, 0.5f, 1);

    ReedNamedValue speed = {reed_name("speed"), ring_speed(radius)};
    ReedAnimator *animator = REED_ADD(world, entity, ReedAnimator);
    animator->machine = reed_name(MACHINE);
    animator->state = reed_name(STATE);
    animator->time = reed_random_range(random, 0, 0.5f);
    animator->parameters = reed_list_intern(&speed, sizeof speed, 1);
    return entity;
}

/// Gives the last runner.
static ReedEntity add_rings(ReedBenchStage *stage) {
    ReedWorld *world = reed_game_world(stage->game);
    ReedRandom random = {1};
    ReedEntity last = {0};

    for (uint32_t ring = 0, left = stage->counts[0]; left > 0; ring++) {
        float radius = FIRST_RING_METRES + (float)ring * RING_GAP_METRES;
        uint32_t count = REED_MIN(left, (uint32_t)(2 * REED_PI * radius / RUNNER_GAP_METRES));
        for (uint32_t i = 0; i < count; i++) {
            last = add_runner(world, radius, 2 * REED_PI * (float)i / (float)count, &random);
        }
        left -= count;
        stage->width = 2 * radius;
    }
    return last;
}

static void add_surroundings(ReedBenchStage *stage) {
    ReedWorld *world = reed_game_world(stage->game);
    ReedVec3 zero = {0, 0, 0};
    stage->camera = reed_bench_place(world, zero, zero);
    REED_ADD(world, stage->camera, ReedCamera);

    ReedEntity ground = reed_bench_place(world, zero, zero);
    REED_WRITE(world, ground, ReedTransform)->scale = reed_vec3(2000, 1, 2000);
    *REED_ADD(world, ground, ReedMesh) =
        (ReedMesh){reed_name("builtin:plane"), {0.25f, 0.42f, 0.14f, 1}, true};

    ReedLight *sun =
        REED_ADD(world, reed_bench_place(world, zero, reed_vec3(-40, -50, 0)), ReedLight);
    sun->type = REED_LIGHT_DIRECTIONAL;
    sun->intensity = 1.3f;
}

static bool build(ReedBenchStage *stage, ReedError *error) {
    ReedWorld *world = reed_game_world(stage->game);
    ReedEntity runner = add_rings(stage);
    add_surroundings(stage);
    reed_scene_settle(world);

    const ReedModelData *model;
    ReedPose pose;
    ReedAnimatorStatus status;
    if (!reed_animator_status(world, runner, NULL, &status) || status.duration == 0 ||
        !reed_animator_pose(world, runner, &model, &pose)) {
        return reed_error_set(error, MACHINE, "the Meadow sample's hero cannot play \"" STATE "\"");
    }

    stage->figures[0] = (ReedBenchFigure){"characters", stage->counts[0]};
    stage->figures[1] = (ReedBenchFigure){"bones_each", model->bone_count};
    stage->figures[2] =
        (ReedBenchFigure){"triangles_each", (double)reed_model_triangle_count(model)};
    return true;
}

/// The runners of a ring were made one after another, and all turn alike.
static void run_on(ReedWorld *world) {
    float ring_radius = 0;
    ReedQuat turn = REED_QUAT_IDENTITY;
    const ReedColumn *animators = REED_COLUMN(world, ReedAnimator);
    REED_BITSET_EACH(index, &animators->present) {
        ReedTransform *transform = REED_WRITE(world, reed_entity_at(world, index), ReedTransform);
        float radius = reed_vec3_length(transform->position);
        if (fabsf(radius - ring_radius) > RING_GAP_METRES / 2) {
            ring_radius = radius;
            turn =
                reed_quat_from_axis(reed_vec3(0, 1, 0), ring_speed(radius) * TICK_SECONDS / radius);
        }

        transform->position = reed_quat_rotate(turn, transform->position);
        transform->rotation = reed_quat_multiply(turn, transform->rotation);
    }
}

/// From just over the heads at the edge to high enough to see them all.
static void fly(const ReedBenchStage *stage, float progress) {
    ReedWorld *world = reed_game_world(stage->game);
    run_on(world);

    float climb = progress * progress;
    ReedVec3 eye = {0, reed_lerp(2.5f, 0.5f * stage->width, climb),
                    reed_lerp(0.5f, 0.7f, climb) * stage->width + 3};
    ReedTransform *transform = REED_WRITE(world, stage->camera, ReedTransform);
    transform->position = eye;
    transform->rotation = reed_quat_look(reed_vec3_subtract(reed_vec3(0, 0, stage->width / 6), eye),
                                         reed_vec3(0, 1, 0));
}

const ReedBenchScene crowd_scene = {
    .name = "crowd",
    .project = "samples/meadow",
    .counts = {{"--characters", 2000, 60, 1, 50000}},
    .compares = true,
    .build = build,
    .fly = fly,
};
