// A whole tick that moves entities and places them in the world, beside the same sums on arrays
// that have parents before children and keep no track of changes.
#include "benchmark.h"

#include <reed/hash.h>
#include <reed/transform.h>

enum {
    NODE_COUNT = 100000,
    TREE_SIZE = 100,
    TICK_COUNT = 200,
};

#define STRIDE 0.001f

typedef struct Forest {
    uint32_t parents[NODE_COUNT];
    ReedTransform transforms[NODE_COUNT];
    ReedAffine matrices[NODE_COUNT];
    ReedEntity entities[NODE_COUNT];
} Forest;

/// One entity in `spacing` moves; zero for none.
typedef struct Motion {
    const char *name;
    uint32_t spacing;
} Motion;

/// Each node's parent is a random earlier node of its tree.
static Forest *plant_forest(void) {
    Forest *forest = REED_NEW(Forest);
    ReedRandom random = {1};
    for (uint32_t i = 0; i < NODE_COUNT; i++) {
        uint32_t place = i % TREE_SIZE;
        float number = reed_random_range(&random, -1, 1);
        forest->parents[i] = place > 0 ? i - 1 - reed_random_below(&random, place) : REED_NO_INDEX;
        forest->transforms[i] = (ReedTransform){
            {number, 1, -number}, reed_quat_from_axis(reed_vec3(0, 1, 0), number), {1, 1, 1}};
    }
    return forest;
}

static void tick_arrays(Forest *forest, uint32_t spacing) {
    for (size_t i = 0; spacing > 0 && i < NODE_COUNT; i += spacing) {
        forest->transforms[i].position.x += STRIDE;
    }

    for (size_t i = 0; i < NODE_COUNT; i++) {
        const ReedTransform *own = &forest->transforms[i];
        ReedAffine local = reed_affine_compose(own->position, own->rotation, own->scale);
        uint32_t parent = forest->parents[i];
        forest->matrices[i] = parent == REED_NO_INDEX
                                  ? local
                                  : reed_affine_multiply(&forest->matrices[parent], &local);
    }
}

static void move_batch(ReedContext context, ReedBatch batch) {
    ReedTransform *transforms =
        reed_column_write_batch(REED_COLUMN(context.world, ReedTransform), batch);
    REED_BATCH_EACH(i, batch) {
        transforms[i].position.x += STRIDE;
    }
}

/// The entities that move are those with a mesh.
static ReedWorld *build_world(Forest *forest, uint32_t spacing) {
    ReedWorld *world = create_world(NULL);
    reed_lifecycle_add(world, &(ReedLifecycle){REED_TYPE(Mesh), .update = move_batch});

    for (uint32_t i = 0; i < NODE_COUNT; i++) {
        uint32_t parent = forest->parents[i];
        ReedEntityDesc desc = {.parent = parent == REED_NO_INDEX ? REED_NO_ENTITY
                                                                 : forest->entities[parent]};
        forest->entities[i] = reed_scene_create_entity(world, &desc);
        *REED_WRITE(world, forest->entities[i], ReedTransform) = forest->transforms[i];
        if (spacing > 0 && i % spacing == 0) {
            REED_ADD(world, forest->entities[i], Mesh);
        }
    }
    reed_scene_settle(world);
    return world;
}

static bool results_agree(ReedWorld *world, const Forest *forest) {
    uint64_t reed = 0;
    uint64_t arrays = 0;
    for (uint32_t i = 0; i < NODE_COUNT; i++) {
        const ReedWorldTransform *placed = REED_GET(world, forest->entities[i], ReedWorldTransform);
        reed = reed_hash_bytes(&placed->matrix, sizeof(ReedAffine), reed);
        arrays = reed_hash_bytes(&forest->matrices[i], sizeof(ReedAffine), arrays);
    }
    return reed == arrays;
}

static bool measure(Motion motion) {
    Forest *forest = plant_forest();
    ReedWorld *world = build_world(forest, motion.spacing);
    ReedWatch *moved = reed_watch_create(REED_COLUMN(world, ReedWorldTransform));

    double arrays = INFINITY;
    for (int i = 0; i < TICK_COUNT; i++) {
        double start = reed_clock_seconds();
        tick_arrays(forest, motion.spacing);
        arrays = fmin(arrays, reed_clock_seconds() - start);
    }

    double reed = INFINITY;
    for (int i = 0; i < TICK_COUNT; i++) {
        double start = reed_clock_seconds();
        reed_world_tick(world, 1);
        reed_watch_take(moved);
        reed = fmin(reed, reed_clock_seconds() - start);
    }

    bool agree = results_agree(world, forest);
    printf("%-34s %9.1f %9.1f %7.2fx  %s\n", motion.name, reed * 1e6, arrays * 1e6, reed / arrays,
           agree ? "equal" : "DIFFERENT");
    reed_world_destroy(world);
    reed_free(forest);
    return agree;
}

bool measure_transforms(void) {
    static const Motion motions[] = {
        {"every one moves (target 1.5x)", 1},
        {"roots move, the rest follow", TREE_SIZE},
        {"one tree in a hundred moves", TREE_SIZE * 100},
        {"none moves", 0},
    };

    printf("%-34s %9s %9s %8s  %s\n", "100,000 transforms, us a tick", "Reed", "arrays", "ratio",
           "results");
    bool agree = true;
    for (size_t i = 0; i < REED_COUNT(motions); i++) {
        agree &= measure(motions[i]);
    }
    printf("\n");
    return agree;
}
