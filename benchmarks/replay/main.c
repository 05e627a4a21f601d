// What recording and the timeline add to Meadow's ticks, and how long a seek takes. Three games
// play the walkthrough by turns, so that all meet the same machine.
#include "measuring.h"
#include <reed/clock.h>
#include <reed/hash.h>
#include <reed/plugin.h>
#include <reed/replay.h>
#include <reed/timeline.h>

#include <stdio.h>

#define SCENE "scenes/title.scene.json"

enum {
    TURN_TICKS = 20,
    TURN_LIMIT = 500,
    ROUND_COUNT = 5,
    SEEK_COUNT = 200,
};

typedef enum Kind {
    PLAIN,
    RECORDED,
    WITH_TIMELINE,
    KIND_COUNT,
} Kind;

typedef struct Run {
    ReedGame *game;
    ReedRecording *history;
    ReedTimeline *timeline;
} Run;

static Run start(ReedHost *host, ReedProject *project, Kind kind, const char *file) {
    Run run = {.history = kind != PLAIN ? reed_recording_create(SCENE, 0) : NULL};
    require(kind != RECORDED || reed_recording_stream(run.history, file, NULL), "cannot record");
    run.game = reed_game_create(
        &(ReedGameDesc){host, project, .headless = true, .history = run.history}, NULL);

    ReedProblems problems = {0};
    require(run.game && reed_script_load(reed_game_script(run.game), NULL) &&
                reed_input_load_script(reed_game_input(run.game), MEADOW "/walkthrough/input.txt",
                                       &problems) &&
                reed_scene_change(reed_game_world(run.game), SCENE, NULL, NULL),
            "Meadow does not load");
    reed_game_wait_for_assets(run.game);
    run.timeline = kind == WITH_TIMELINE ? reed_timeline_create(run.game, run.history, NULL) : NULL;
    return run;
}

static void finish(Run run) {
    if (run.timeline) {
        reed_timeline_destroy(run.timeline);
    }
    reed_game_destroy(run.game);
    if (!run.timeline) {
        reed_recording_destroy(run.history);
    }
}

static double take_turn(const Run *run) {
    double start = reed_clock_seconds();
    for (int i = 0; i < TURN_TICKS && !reed_game_is_over(run->game); i++) {
        reed_game_tick(run->game);
    }
    return reed_clock_seconds() - start;
}

static void measure_seeks(const Run *run) {
    ReedRandom random = {1};
    ReedTimelineInfo info = reed_timeline_info(run->timeline);
    double times[SEEK_COUNT];
    for (int i = 0; i < SEEK_COUNT; i++) {
        double start = reed_clock_seconds();
        reed_timeline_seek(run->timeline, reed_random_below(&random, (uint32_t)info.lived));
        reed_game_hand_over(run->game);
        times[i] = (reed_clock_seconds() - start) * 1e3;
    }
    require(!reed_game_divergence(run->game), "a tick went differently after a seek");

    sort_times(times, SEEK_COUNT);
    printf(
        "A seek to a random tick: %.1f ms median, %.1f ms worst of %d, in %.0f MiB of snapshots\n",
        times[SEEK_COUNT / 2], times[SEEK_COUNT - 1], SEEK_COUNT, (double)info.size / REED_MIB(1));
}

/// Lowers each turn's time to the best so far, and returns the number of ticks.
static uint64_t play_round(Run runs[KIND_COUNT], double best[TURN_LIMIT][KIND_COUNT]) {
    for (int turn = 0; turn < TURN_LIMIT && !reed_game_is_over(runs[PLAIN].game); turn++) {
        for (int i = 0; i < KIND_COUNT; i++) {
            Kind kind = (turn + i) % KIND_COUNT;
            double seconds = take_turn(&runs[kind]);
            best[turn][kind] = best[turn][kind] > 0 ? fmin(best[turn][kind], seconds) : seconds;
        }
    }

    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        require(reed_world_hash(reed_game_world(runs[kind].game)) ==
                    reed_world_hash(reed_game_world(runs[PLAIN].game)),
                "the games differ");
    }
    return reed_world_tick_count(reed_game_world(runs[PLAIN].game));
}

static void report(double best[TURN_LIMIT][KIND_COUNT], uint64_t ticks, const char *file) {
    double each[KIND_COUNT] = {0};
    for (int i = 0; i < TURN_LIMIT * KIND_COUNT; i++) {
        each[i % KIND_COUNT] += best[i / KIND_COUNT][i % KIND_COUNT] * 1e6 / (double)ticks;
    }

    printf("Meadow from the title to the win, %u ticks\n", (unsigned)ticks);
    printf("A tick             %6.1f µs, %.0f times real time\n", each[PLAIN],
           1e6 / 60 / each[PLAIN]);
    printf("Recording adds     %6.1f µs, %.1f%%, and %.0f bytes\n", each[RECORDED] - each[PLAIN],
           (each[RECORDED] / each[PLAIN] - 1) * 100,
           (double)reed_file_info(file).size / (double)ticks);
    printf("The timeline adds  %6.1f µs\n", each[WITH_TIMELINE] - each[PLAIN]);
}

int main(void) {
    ReedHost *host = reed_host_create();
    ReedProblems problems = {0};
    ReedPath folder;
    require(reed_engine_start(host, NULL) && reed_folder_create_temporary(&folder, NULL),
            "the engine does not start");
    ReedPath file = reed_path_join(folder.text, "run" REED_RECORDING_SUFFIX);
    ReedProject *project =
        reed_plugins_open_project(host, MEADOW, REED_MODULE_DEVELOPER, &problems);
    require(project, "Meadow does not open");

    static double best[TURN_LIMIT][KIND_COUNT];
    for (int round = 1; round <= ROUND_COUNT; round++) {
        Run runs[KIND_COUNT];
        for (Kind kind = 0; kind < KIND_COUNT; kind++) {
            runs[kind] = start(host, project, kind, file.text);
        }

        uint64_t ticks = play_round(runs, best);
        if (round == ROUND_COUNT) {
            report(best, ticks, file.text);
            measure_seeks(&runs[WITH_TIMELINE]);
        }
        for (Kind kind = 0; kind < KIND_COUNT; kind++) {
            finish(runs[kind]);
        }
    }

    reed_file_remove(folder.text, NULL);
    reed_project_close(project);
    reed_host_destroy(host);
    return 0;
}
