// Transforms beside plain arrays, loading beside Godot, and the start of an empty world.
#include "benchmark.h"

#define RUN_COUNT 100

ReedWorld *create_world(ReedProject *project) {
    ReedWorldConfig config = {.types = reed_bench_scene_types};
    reed_config_add_object(&config, "ReedProject", NULL, project);
    reed_config_add_bundle(&config, &reed_scene_bundle);
    return reed_world_create(&config, NULL);
}

static void measure_start(void) {
    double first = 0;
    double best = INFINITY;
    for (int i = 0; i < RUN_COUNT; i++) {
        double start = reed_clock_seconds();
        ReedWorld *world = create_world(NULL);
        reed_world_tick(world, 1);
        double seconds = reed_clock_seconds() - start;
        reed_world_destroy(world);

        first = i == 0 ? seconds : first;
        best = fmin(best, seconds);
    }
    printf("An empty world and its first tick: %.1f us the first time, %.1f us at best\n\n",
           first * 1e6, best * 1e6);
}

int main(int count, char **arguments) {
    if (count == 4 && strcmp(arguments[1], "--load") == 0) {
        return load_once(arguments[2], arguments[3]);
    }

    const char *part = count > 1 ? arguments[1] : "";
    measure_start();
    bool succeeded = strcmp(part, "loading") == 0 || measure_transforms();
    succeeded &= strcmp(part, "transforms") == 0 || measure_loading(arguments[0]);
    return succeeded ? 0 : 1;
}
