// The time from saving a file to the first tick that shows it, in a game that watches its project
// and ticks sixty times a second.
#include "measuring.h"
#include <reed/clock.h>
#include <reed/game.h>
#include <reed/log.h>
#include <reed/scene.h>
#include <reed/swap.h>
#include <reed/text.h>
#include <reed/transform.h>

#include <stdio.h>

#define SCENE "scenes/main.scene.json"
#define TICK_SECONDS (1.0 / 60)
#define PATIENCE_SECONDS 5

enum {
    ENTITY_COUNT = 2000,
    SAVE_COUNT = 41,
    SETTLING_TICKS = 30,
};

/// A file that puts the entity `witness` at the height `value`.
typedef struct Kind {
    const char *name, *path, *witness;
    void (*write)(ReedText *text, int value);
} Kind;

static void write_script(ReedText *text, int value) {
    reed_text_format(text,
                     "local Lift = reed.component('lift')\n"
                     "function Lift:update() self.entity.transform.position = {0, %d, 0} end\n",
                     value);
}

static void write_prefab(ReedText *text, int value) {
    reed_text_format(text,
                     "{\"entities\": [{\"name\": \"Post\"}, {\"name\": \"Lamp\", \"components\": "
                     "{\"transform\": {\"position\": [0, %d, 0]}}}]}",
                     value);
}

static void write_scene(ReedText *text, int value) {
    reed_text_add(text, "{\"entities\": [{\"name\": \"Lift\", \"components\": {\"lift\": {}}},\n");
    for (int i = 0; i < ENTITY_COUNT; i++) {
        reed_text_format(text,
                         "{\"id\": \"e%d\", %s\"components\": {\"transform\": {\"position\": "
                         "[%d, 0, 0]}, \"mesh\": {\"model\": \"builtin:cube\"}}},\n",
                         i, i % 4 == 0 ? "\"prefab\": \"post.prefab.json\", " : "", i);
    }
    reed_text_format(text,
                     "{\"name\": \"Flag\", \"components\": {\"transform\": {\"position\": "
                     "[0, %d, 0]}}}]}",
                     value);
}

static const Kind kinds[] = {{"script", "scripts/lift.lua", "Lift", write_script},
                             {"scene", SCENE, "Flag", write_scene},
                             {"prefab", "post.prefab.json", "Lamp", write_prefab}};

static void save(const char *folder, const Kind *kind, int value) {
    ReedText text = {0};
    kind->write(&text, value);
    ReedPath path = reed_path_join(folder, kind->path);
    require(reed_file_write_cache(path.text, reed_text_string(&text), NULL), "cannot save");
    reed_text_free(&text);
}

/// As a window's frame, with nothing drawn.
static void run_frame(ReedHost *host, ReedGame *game) {
    reed_host_poll(host);
    reed_clock_sleep(TICK_SECONDS - fmod(reed_clock_seconds(), TICK_SECONDS));
    reed_game_tick(game);
}

static float height_of(ReedGame *game, const char *name) {
    ReedWorld *world = reed_game_world(game);
    return REED_GET(world, reed_scene_find(world, name), ReedTransform)->position.y;
}

static void measure(ReedHost *host, ReedGame *game, const char *folder, const Kind *kind) {
    double seconds[SAVE_COUNT];
    for (int i = 0; i < SAVE_COUNT; i++) {
        reed_clock_sleep(TICK_SECONDS * i / SAVE_COUNT);
        save(folder, kind, i + 1);
        double start = reed_clock_seconds();
        while (height_of(game, kind->witness) != (float)(i + 1)) {
            run_frame(host, game);
            require(reed_clock_seconds() < start + PATIENCE_SECONDS, "a save had no effect");
        }
        seconds[i] = reed_clock_seconds() - start;
    }

    sort_times(seconds, SAVE_COUNT);
    printf("%-8s %5.0f ms median %5.0f ms worst\n", kind->name, seconds[SAVE_COUNT / 2] * 1000,
           seconds[SAVE_COUNT - 1] * 1000);
}

int main(void) {
    reed_log_set_levels("warning");
    ReedPath folder;
    require(reed_folder_create_temporary(&folder, NULL), "cannot make a folder");
    for (size_t i = 0; i < REED_COUNT(kinds); i++) {
        save(folder.text, &kinds[i], 0);
    }

    ReedHost *host = reed_host_create();
    require(reed_engine_start(host, NULL), "the engine does not start");
    ReedProject *project = reed_project_create(folder.text, reed_host_types(host));
    ReedGame *game =
        reed_game_create(&(ReedGameDesc){host, project, .headless = true, .reloads = true}, NULL);
    require(game && reed_script_load(reed_game_script(game), NULL) &&
                reed_scene_change(reed_game_world(game), SCENE, NULL, NULL),
            "the game does not load");
    for (int i = 0; i < SETTLING_TICKS; i++) {
        run_frame(host, game);
    }

    for (size_t i = 0; i < REED_COUNT(kinds); i++) {
        measure(host, game, folder.text, &kinds[i]);
    }

    reed_game_destroy(game);
    reed_project_close(project);
    reed_host_destroy(host);
    reed_file_remove(folder.text, NULL);
    return 0;
}
