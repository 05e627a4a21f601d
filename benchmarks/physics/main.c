// Reed beside bare Jolt, on one thread and on two. Every run gives the same steps, so each step's
// best time over the runs leaves out what other programs took.
#include "pile.h"

#include <reed/clock.h>
#include <reed/hash.h>

#include <stdio.h>
#include <stdlib.h>

#define SIDE 20
#define SPACING 1.8f
#define TICK_COUNT 150
#define DEFAULT_RUN_COUNT 3

typedef struct Result {
    double best[TICK_COUNT];
    uint64_t checksum;
} Result;

static ReedVec3 random_vector(ReedRandom *random, float reach) {
    float x = reed_random_range(random, -reach, reach);
    float y = reed_random_range(random, -reach, reach);
    return reed_vec3(x, y, reed_random_range(random, -reach, reach));
}

static void arrange(Box *boxes) {
    ReedRandom random = {1};
    for (uint32_t i = 0; i < BOX_COUNT; i++) {
        uint32_t row = i / SIDE % SIDE;
        uint32_t level = i / (SIDE * SIDE) + 1;
        boxes[i].position = reed_vec3_scale(reed_vec3(i % SIDE, level, row), SPACING);
        boxes[i].rotation = reed_quat_from_degrees(random_vector(&random, 180));
        boxes[i].degrees_a_second = random_vector(&random, 180);
    }
}

static void time_step(const Contender *contender, void *pile, double *best) {
    double start = reed_clock_seconds();
    contender->step(pile);
    double seconds = reed_clock_seconds() - start;
    *best = *best > 0 ? fmin(*best, seconds) : seconds;
}

static void finish(const Contender *contender, void *pile, Result *result) {
    result->checksum = 0;
    for (uint32_t i = 0; i < BOX_COUNT; i++) {
        ReedVec3 position = contender->position(pile, i);
        result->checksum = reed_hash_bytes(&position, sizeof position, result->checksum);
    }
    contender->destroy(pile);
}

/// The two take turns step by step, so that a machine whose speed drifts slows both alike.
static void run(const Box *boxes, uint32_t threads, Result *reed, Result *jolt) {
    void *reed_pile = reed_contender.create(boxes, threads);
    void *jolt_pile = jolt_contender.create(boxes, threads);
    for (int tick = 0; tick < TICK_COUNT; tick++) {
        time_step(&reed_contender, reed_pile, &reed->best[tick]);
        time_step(&jolt_contender, jolt_pile, &jolt->best[tick]);
    }
    finish(&reed_contender, reed_pile, reed);
    finish(&jolt_contender, jolt_pile, jolt);
}

static double milliseconds(const Result *result) {
    double sum = 0;
    for (int i = 0; i < TICK_COUNT; i++) {
        sum += result->best[i];
    }
    return sum / TICK_COUNT * 1e3;
}

/// Takes the number of runs.
int main(int count, char **arguments) {
    long run_count = count > 1 ? strtol(arguments[1], NULL, 10) : 0;
    run_count = run_count > 0 ? run_count : DEFAULT_RUN_COUNT;

    static Box boxes[BOX_COUNT];
    static Result reed[2], jolt[2];
    arrange(boxes);
    for (int i = 0; i < 2 * run_count; i++) {
        run(boxes, i % 2 + 1, &reed[i % 2], &jolt[i % 2]);
    }

    printf("%d tumbling boxes, mean of %d ticks, each the best of %ld runs\n", BOX_COUNT,
           TICK_COUNT, run_count);
    printf("%-10s %12s %12s %8s\n", "threads", "Reed", "bare Jolt", "ratio");
    bool are_equal = reed[0].checksum == reed[1].checksum;
    for (int i = 0; i < 2; i++) {
        printf("%-10d %9.2f ms %9.2f ms %7.2fx\n", i + 1, milliseconds(&reed[i]),
               milliseconds(&jolt[i]), milliseconds(&reed[i]) / milliseconds(&jolt[i]));
        are_equal &= reed[i].checksum == jolt[i].checksum;
    }
    printf("%-10s %11.2fx %11.2fx\n", "speed-up", milliseconds(&reed[0]) / milliseconds(&reed[1]),
           milliseconds(&jolt[0]) / milliseconds(&jolt[1]));

    puts(are_equal ? "Every box ends in the same place, bit for bit.\n"
                   : "error: the boxes end in different places");
    return are_equal ? 0 : 1;
}
