// How long a headless start of an empty project takes, and how much memory, beside Godot 3.2.
#include "measuring.h"
#include <reed/clock.h>
#include <reed/log.h>
#include <reed/process.h>

#include <stdio.h>

enum {
    RUN_COUNT = 41
};

/// False when the program is missing or fails.
static bool run(const char *const *arguments, double *milliseconds, size_t *peak_memory) {
    double start = reed_clock_seconds();
    ReedProcess *process = reed_process_start(arguments, NULL);
    if (!process) {
        return false;
    }

    ReedProcessResult result = reed_process_finish(process);
    *milliseconds = (reed_clock_seconds() - start) * 1000;
    *peak_memory = REED_MAX(*peak_memory, result.peak_memory);

    bool succeeded = result.status == 0;
    reed_process_result_free(&result);
    return succeeded;
}

static bool measure(const char *name, const char *const *arguments) {
    double times[RUN_COUNT];
    size_t peak_memory = 0;
    for (int i = 0; i < RUN_COUNT; i++) {
        if (!run(arguments, &times[i], &peak_memory)) {
            printf("%-10s not measured: %s is missing or failed\n", name, arguments[0]);
            return false;
        }
    }

    sort_times(times, RUN_COUNT);
    printf("%-10s %6.1f ms %6.1f MiB\n", name, times[RUN_COUNT / 2],
           (double)peak_memory / REED_MIB(1));
    return true;
}

static bool write_godot_project(const char *folder) {
    const char *project = "config_version=4\n[application]\nrun/main_scene=\"res://main.tscn\"\n";
    const char *scene = "[gd_scene format=2]\n[node name=\"Main\" type=\"Spatial\"]\n";
    return reed_file_write(reed_path_join(folder, "project.godot").text, reed_string(project),
                           NULL) &&
           reed_file_write(reed_path_join(folder, "main.tscn").text, reed_string(scene), NULL);
}

int main(void) {
    ReedPath reed = reed_path_join(reed_path_program_folder().text, "../../bin/reed");
    ReedPath folder;
    ReedError error;
    if (!reed_folder_create_temporary(&folder, &error)) {
        reed_log_error(REED_LOG_ERROR, "startup", &error);
        return 1;
    }

    printf("A headless start, one tick and exit: the median time and the peak memory of %d runs\n",
           RUN_COUNT);
    double unused_time;
    size_t unused_memory = 0;
    bool done = run((const char *const[]){reed.text, "new", folder.text, NULL}, &unused_time,
                    &unused_memory) &&
                measure("Reed", (const char *const[]){reed.text, "play", folder.text, "--headless",
                                                      "--ticks=1", NULL});

    if (done && write_godot_project(folder.text)) {
        measure("Godot 3.2",
                (const char *const[]){"godot3-server", "--path", folder.text, "--quit", NULL});
    }
    reed_file_remove(folder.text, NULL);
    return done ? 0 : 1;
}
