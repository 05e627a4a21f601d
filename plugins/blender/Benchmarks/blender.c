// How long a level of 5,000 objects takes to import, and to import again after one has moved.
#include <reed/clock.h>
#include <reed/library.h>
#include <reed/process.h>

#include <math.h>
#include <stdio.h>

enum {
    RUN_COUNT = 3
};

typedef struct Cost {
    double seconds;
    double processor_seconds; ///< Of all the processes.
} Cost;

/// Keeps the least of the costs so far. False when the program is missing or fails.
static bool run(Cost *least, const char *const *arguments) {
    double start = reed_clock_seconds();
    ReedProcess *process = reed_process_start(arguments, NULL);
    if (!process) {
        printf("Not measured: %s is missing.\n", arguments[0]);
        return false;
    }

    ReedProcessResult result = reed_process_finish(process);
    least->seconds = fmin(least->seconds, reed_clock_seconds() - start);
    least->processor_seconds = fmin(least->processor_seconds, result.processor_seconds);

    bool succeeded = result.status == 0;
    fputs(succeeded ? "" : result.log.data, stderr);
    reed_process_result_free(&result);
    return succeeded;
}

#define RUN(cost, ...) run(cost, (const char *const[]){__VA_ARGS__, NULL})
#define BLENDER "blender", "--background", "--factory-startup", "--python-exit-code", "1"

static bool measure(const char *folder, const char *mesh_count) {
    ReedPath reed = reed_path_of_reed();
    ReedPath script = reed_path_installed("plugins/blender/Benchmarks/make_level.py");
    ReedPath before = reed_path_join(folder, "before.blend");
    ReedPath moved = reed_path_join(folder, "moved.blend");
    ReedPath level = reed_path_join(folder, "level.blend");
    ReedPath game = reed_path_join(folder, "game");

    Cost unused = {0}, load = {INFINITY, INFINITY}, first = load, again = load;
    bool succeeded = RUN(&unused, BLENDER, "--python", script.text, "--", folder, mesh_count);
    for (int i = 0; succeeded && i < RUN_COUNT; i++) {
        reed_file_remove(game.text, NULL);
        succeeded = RUN(&load, BLENDER, moved.text) &&
                    RUN(&unused, "cp", before.text, level.text) &&
                    RUN(&first, reed.text, "import", level.text, "--into", game.text) &&
                    RUN(&unused, "cp", moved.text, level.text) &&
                    RUN(&again, reed.text, "import", level.text, "--into", game.text);
    }

    const Cost costs[] = {
        load,
        first,
        again,
        {again.seconds - load.seconds, again.processor_seconds - load.processor_seconds}};
    printf("%6s", mesh_count);
    for (size_t i = 0; succeeded && i < REED_COUNT(costs); i++) {
        printf("  %6.2f (%5.2f)", costs[i].seconds, costs[i].processor_seconds);
    }
    puts("");
    return succeeded;
}

int main(void) {
    printf("5,000 objects: the least seconds (and processor seconds) of %d runs\n", RUN_COUNT);
    printf("%6s  %14s  %14s  %14s  %14s\n", "meshes", "Blender's load", "first import",
           "after a move", "beyond load");

    static const char *const mesh_counts[] = {"50", "5000"};
    bool succeeded = true;
    for (size_t i = 0; succeeded && i < REED_COUNT(mesh_counts); i++) {
        ReedPath folder;
        succeeded =
            reed_folder_create_temporary(&folder, NULL) && measure(folder.text, mesh_counts[i]);
        reed_file_remove(folder.text, NULL);
    }
    return succeeded ? 0 : 1;
}
