// 100,000 scripts that each move their transform, beside the same in Godot 3. A time is that of a
// whole tick, world transforms included, divided by the entities: the median of 20 ticks, in the
// best of three rounds.
#include "measuring.h"
#include "pauses.h"

#include <reed/bench_lua.reflect.h>
#include <reed/clock.h>
#include <reed/game.h>
#include <reed/process.h>

#include <stdio.h>
#include <stdlib.h>

#define ENTITY_COUNT 100000
#define TICK_COUNT 20
#define ROUND_COUNT 3

typedef struct Case {
    const char *name, *code;
    double target; ///< How many times Godot's speed; zero for none.
} Case;

#define UPDATE(body) "function Mover:update(dt) " body " end"

static const Case cases[] = {
    {"Components, translate", UPDATE("self.entity.transform:translate(self.speed * dt, 0, 0)"), 2},
    {"Components, position + vec3",
     UPDATE("local t = self.entity.transform\n"
            "t.position = t.position + reed.vec3(self.speed * dt, 0, 0)")},
    {"One system, translate",
     "reed.system('move', {all = {'transform', 'mover'}}).update =\n"
     "function(self, dt, entities, transforms)\n"
     "  for i = 1, #entities do transforms[i]:translate(dt, 0, 0) end end",
     4},
};

/// Keeps a new vector in every component every tick, which is the collector's worst case.
static const char churn[] =
    UPDATE("self.velocity = (self.velocity or reed.vec3()) * 0.5 + reed.vec3(1, 0, 0) * dt\n"
           "reed.lap()");

static const char godot_mover[] = "extends Spatial\n"
                                  "export var speed = 1.0\n"
                                  "func _physics_process(dt):\n"
                                  "\ttranslate(Vector3(speed * dt, 0, 0))\n";

/// It ends itself abruptly, since freeing so many nodes takes far longer than the measurement.
static const char godot_main[] = "extends SceneTree\n"
                                 "var marks = []\n"
                                 "func _initialize():\n"
                                 "\tvar mover = load('res://mover.gd')\n"
                                 "\tfor i in 100000: root.add_child(mover.new())\n"
                                 "func _iteration(dt):\n"
                                 "\tmarks.append(OS.get_ticks_usec())\n"
                                 "\tif marks.size() == 21:\n"
                                 "\t\tvar times = []\n"
                                 "\t\tfor i in 20: times.append(marks[i + 1] - marks[i])\n"
                                 "\t\ttimes.sort()\n"
                                 "\t\tprinterr('median ', times[10])\n"
                                 "\t\tOS.kill(OS.get_process_id())\n";

static struct {
    REED_ARRAY(float) seconds; ///< The least that each lap has taken in any run.
    uint32_t next;
    double last;
} laps;

void laps_mark(void) {
    float seconds = (float)(reed_clock_seconds() - laps.last);
    if (laps.next == laps.seconds.count) {
        REED_ARRAY_PUSH(&laps.seconds, seconds);
    }
    laps.seconds.items[laps.next] = fminf(laps.seconds.items[laps.next], seconds);
    laps.next++;
    laps.last = reed_clock_seconds();
}

static void write_file(const char *folder, const char *name, const char *text) {
    bool is_written =
        reed_file_write_cache(reed_path_join(folder, name).text, reed_string(text), NULL);
    REED_ASSERT(is_written);
}

static ReedGame *start_game(ReedHost *host, ReedProject *project, const char *code, int count) {
    ReedText script = {0};
    reed_text_format(&script,
                     "local Mover = reed.component('mover', {speed = 1})\n%s\n"
                     "local options = {name = 'M', components = {mover = {}}}\n"
                     "for i = 1, %d do reed.create(options) end",
                     code, count);
    write_file(reed_project_root(project), "scripts/main.lua", script.text);
    reed_text_free(&script);

    ReedGame *game = reed_game_create(&(ReedGameDesc){host, project, .headless = true}, NULL);
    reed_script_load(reed_game_script(game), NULL);
    reed_scene_settle(reed_game_world(game));
    return game;
}

/// Seconds a tick; NaN when the entities did not move as they should.
static double time_reed(ReedHost *host, ReedProject *project, const char *code) {
    ReedGame *game = start_game(host, project, code, ENTITY_COUNT);
    double times[TICK_COUNT];
    for (int i = 0; i < TICK_COUNT; i++) {
        double start = reed_clock_seconds();
        reed_game_tick(game);
        times[i] = reed_clock_seconds() - start;
    }

    ReedWorld *world = reed_game_world(game);
    float moved = reed_entity_world_transform(world, reed_scene_find(world, "M")).origin.x;
    bool is_right = reed_game_destroy(game) && fabsf(moved - TICK_COUNT / 60.0f) < 1e-4f;
    sort_times(times, TICK_COUNT);
    return is_right ? times[TICK_COUNT / 2] : NAN;
}

/// Seconds a tick; infinite when Godot is not installed.
static double time_godot(const char *folder) {
    ReedProcess *process =
        reed_process_start((const char *[]){"godot3-server", "--path", folder, "--fixed-fps", "60",
                                            "-s", "main.gd", NULL},
                           NULL);
    if (!process) {
        return INFINITY;
    }

    ReedProcessResult result = reed_process_finish(process);
    const char *line = result.log.data ? strstr(result.log.data, "median ") : NULL;
    double seconds = line ? strtod(line + strlen("median "), NULL) * 1e-6 : INFINITY;
    reed_process_result_free(&result);
    return seconds;
}

/// Runs repeat exactly, so a pause falls in the same lap of each, and other programs' noise does
/// not.
static void measure_pauses(ReedHost *host, ReedProject *project, int count) {
    for (int round = 0; round < ROUND_COUNT; round++) {
        ReedGame *game = start_game(host, project, churn, count);
        laps.next = 0;
        for (int i = 0; i < TICK_COUNT; i++) {
            laps.last = reed_clock_seconds();
            reed_game_tick(game);
        }
        reed_game_destroy(game);
    }

    float longest = 0;
    for (uint32_t i = (uint32_t)count; i < laps.seconds.count; i++) {
        longest = fmaxf(longest, laps.seconds.items[i]);
    }
    printf("Longest pause, %6d components keeping vectors: %.3f ms (target 1)\n", count,
           longest * 1e3);
    REED_ARRAY_FREE(&laps.seconds);
}

static bool measure_speeds(ReedHost *host, ReedProject *project, bool with_godot) {
    double godot = INFINITY;
    double best[REED_COUNT(cases)];
    for (int round = 0; round < ROUND_COUNT; round++) {
        godot = with_godot ? fmin(godot, time_godot(reed_project_root(project))) : godot;
        for (size_t i = 0; i < REED_COUNT(cases); i++) {
            double seconds = time_reed(host, project, cases[i].code);
            if (isnan(seconds)) {
                printf("%s gave a wrong result.\n", cases[i].name);
                return false;
            }
            best[i] = round == 0 ? seconds : fmin(best[i], seconds);
        }
    }

    printf(isfinite(godot) ? "%-30s %6.1f ns each\n" : "%s is left out.\n", "Godot 3",
           godot * 1e9 / ENTITY_COUNT);
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        printf("%-30s %6.1f ns each", cases[i].name, best[i] * 1e9 / ENTITY_COUNT);
        if (isfinite(godot)) {
            printf(", %.2fx Godot's speed", godot / best[i]);
        }
        printf(cases[i].target > 0 ? " (target %.0fx)\n" : "\n", cases[i].target);
    }
    return true;
}

int main(int count, char **arguments) {
    static const ReedModule module = {"bench", .functions = &reed_bench_lua_functions};
    ReedPath folder;
    ReedHost *host = reed_host_create();
    reed_host_add(host, &module);
    if (!reed_folder_create_temporary(&folder, NULL) || !reed_engine_start(host, NULL) ||
        !reed_host_start(host, "bench", NULL)) {
        return 1;
    }

    write_file(folder.text, "reed.json", "{\"threads\": 1}");
    write_file(folder.text, "project.godot", "config_version=4\n");
    write_file(folder.text, "mover.gd", godot_mover);
    write_file(folder.text, "main.gd", godot_main);

    ReedProblems problems = {0};
    ReedProject *project = reed_project_open(folder.text, reed_host_types(host), &problems);
    bool succeeded = measure_speeds(host, project, count < 2 || strcmp(arguments[1], "alone") != 0);
    measure_pauses(host, project, ENTITY_COUNT / 10);
    measure_pauses(host, project, ENTITY_COUNT);

    reed_project_close(project);
    reed_host_destroy(host);
    reed_file_remove(folder.text, NULL);
    return succeeded ? 0 : 1;
}
