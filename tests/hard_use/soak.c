#include "soak.h"
#include "measuring.h"

#include <reed/display.h>
#include <reed/game.h>
#include <reed/gpu_commands.h>
#include <reed/input_record.h>
#include <reed/plugin.h>
#include <reed/render_choices.h>
#include <reed/scene.h>

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define MEADOW REED_SOURCE_FOLDER "/samples/meadow"
#define TITLE "scenes/title.scene.json"

enum {
    WIDTH = 64,
    HEIGHT = 36
};

typedef struct Cue {
    uint32_t tick;
    ReedEvent event;
} Cue;

struct Soak {
    SoakPlan plan;
    ReedHost *host;
    ReedProject *project;
    ReedGame *game;
    ReedRenderSettings settings;
    ReedDisplay display;

    REED_ARRAY(Cue) cues;
    uint32_t cue_tick; ///< Of the line being read.
    ReedScene scene;
    uint32_t changes, wins;
};

#ifdef REED_SANITIZED
size_t __sanitizer_get_current_allocated_bytes(void); // NOLINT(bugprone-reserved-identifier)
#define heap_size __sanitizer_get_current_allocated_bytes
#else
static size_t heap_size(void) {
#if __GLIBC_PREREQ(2, 33)
    struct mallinfo2 heap = mallinfo2();
#else
    struct mallinfo heap = mallinfo();
#endif
    return (size_t)heap.uordblks + (size_t)heap.hblkhd;
}
#endif

void soak_prepare_heap(char **arguments) {
    if (!getenv("GLIBC_TUNABLES")) {
        setenv("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0", 1);
        execv("/proc/self/exe", arguments);
    }
}

static void add_cue(void *user, const ReedEvent *event) {
    Soak *soak = user;
    REED_ARRAY_PUSH(&soak->cues, (Cue){soak->cue_tick, *event});
}

/// All of it but the last click, which quits.
static void read_walkthrough(Soak *soak) {
    ReedBytes text;
    require(reed_file_read(MEADOW "/walkthrough/input.txt", SIZE_MAX, &text, NULL),
            "there is no walkthrough");
    for (char *line = strtok(text.data, "\n"); line; line = strtok(NULL, "\n")) {
        soak->cue_tick = (uint32_t)strtoul(line, &line, 10);
        require(soak->cue_tick == 0 || strstr(line, "Quit") ||
                    reed_input_read_line(reed_game_input(soak->game), reed_string(line), add_cue,
                                         soak, NULL),
                "the walkthrough has a bad line");
    }
    reed_free(text.data);
}

Soak *soak_start(SoakPlan plan) {
    Soak *soak = REED_NEW(Soak);
    *soak = (Soak){plan, reed_host_create()};
    ReedProblems problems = {0};
    require(reed_engine_start(soak->host, NULL), "the engine does not start");
    soak->project = reed_plugins_open_project(soak->host, MEADOW, REED_MODULE_DEVELOPER, &problems);
    require(soak->project, "Meadow does not open");
    reed_problems_free(&problems);

    soak->game =
        reed_game_create(&(ReedGameDesc){soak->host, soak->project, .headless = true}, NULL);
    require(soak->game && reed_script_load(reed_game_script(soak->game), NULL) &&
                reed_scene_change(reed_game_world(soak->game), TITLE, NULL, NULL),
            "Meadow does not load");
    reed_game_wait_for_assets(soak->game);
    read_walkthrough(soak);
    soak->scene = reed_scene_top(reed_game_world(soak->game));

    reed_world_render_settings(reed_game_world(soak->game), &soak->settings);
    require(!plan.draws ||
                reed_display_open(&soak->display, soak->host, NULL, false, &soak->settings, NULL),
            "there is nothing to draw with");
    return soak;
}

static void tick(Soak *soak) {
    reed_game_tick(soak->game);
    if (soak->plan.draws) {
        reed_renderer_apply(soak->display.renderer, reed_game_hand_over(soak->game));
        reed_gpu_submit(soak->display.gpu);
    }

    ReedScene scene = reed_scene_top(reed_game_world(soak->game));
    soak->changes += scene.id != soak->scene.id;
    soak->scene = scene;
}

static void draw(Soak *soak) {
    reed_game_wait_for_assets(soak->game);
    reed_renderer_apply(soak->display.renderer, reed_game_hand_over(soak->game));
    reed_renderer_draw(soak->display.renderer, WIDTH, HEIGHT, (ReedTexture){0});

    ReedImage picture;
    require(reed_renderer_read_picture(soak->display.renderer, &picture), "the GPU has failed");
    reed_image_free(&picture);
}

static void walk(Soak *soak) {
    ReedInput *input = reed_game_input(soak->game);
    const Cue *cue = soak->cues.items;
    for (uint32_t i = 1; i <= soak->plan.walked_ticks; i++) {
        for (; cue < soak->cues.items + soak->cues.count && cue->tick == i; cue++) {
            reed_input_push(input, &cue->event);
        }
        tick(soak);
    }

    soak->wins += !reed_entity_is_null(reed_scene_find(reed_game_world(soak->game), "Times"));
}

/// Each level is given other arguments, as it is in play.
static void change_scene(Soak *soak, const char *path) {
    ReedWorld *world = reed_game_world(soak->game);
    uint32_t height;
    while (reed_scene_stack(world, &height) && height > 1) {
        reed_scene_pop(world);
    }

    char arguments[128];
    snprintf(arguments, sizeof arguments, "{\"level\": \"%s\", \"seconds\": %u}", path,
             soak->changes);
    require(reed_scene_change(world, path, arguments, NULL), "a scene does not load");
}

void soak_play_round(Soak *soak) {
    static const char *const scenes[] = {TITLE, "scenes/morning.scene.json",
                                         "scenes/dusk.scene.json"};
    uint32_t last_change = soak->changes + soak->plan.changes;
    uint32_t ticks_left = soak->plan.ticks - soak->plan.walked_ticks;
    walk(soak);

    while (soak->changes < last_change) {
        uint32_t changes_left = last_change - soak->changes;
        change_scene(soak, scenes[(changes_left - 1) % REED_COUNT(scenes)]);
        for (uint32_t i = ticks_left / changes_left; i > 0; i--, ticks_left--) {
            tick(soak);
        }
        if (soak->plan.draws && changes_left <= REED_COUNT(scenes)) {
            draw(soak);
        }
    }
    reed_game_wait_for_assets(soak->game);
}

SoakState soak_state(const Soak *soak) {
    return (SoakState){reed_world_tick_count(reed_game_world(soak->game)), soak->changes,
                       soak->wins, reed_memory_resident(), heap_size()};
}

void soak_finish(Soak *soak) {
    reed_display_close(&soak->display);
    require(reed_game_destroy(soak->game), "a script has failed");
    reed_project_close(soak->project);
    reed_host_destroy(soak->host);
    REED_ARRAY_FREE(&soak->cues);
    reed_free(soak);
}
