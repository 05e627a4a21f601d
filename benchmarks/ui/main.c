// The CPU's time for one tick and one hand-over of a game that is nothing but UI: the median of
// 300.
#include "measuring.h"
#include <reed/camera.h>
#include <reed/clock.h>
#include <reed/game.h>
#include <reed/number.h>
#include <reed/transform.h>
#include <reed/ui.h>

#include <stdio.h>

#define FRAME_COUNT 300

typedef struct Case {
    const char *name;
    uint32_t button_count, follower_count;
    bool changes_text, moves_camera;
} Case;

static const Case cases[] = {
    {"No UI"},
    {"20 buttons, unchanged", 20},
    {"20 buttons, one relabelled each tick", 20, .changes_text = true},
    {"1,000 buttons, unchanged", 1000},
    {"1,000 buttons, one relabelled each tick", 1000, .changes_text = true},
    {"1,000 followers, camera moving", .follower_count = 1000, .moves_camera = true},
};

static ReedEntity add_label(ReedWorld *world, ReedEntity parent, uint32_t number) {
    char text[32];
    snprintf(text, sizeof text, "Number %u", number);
    ReedEntity entity = reed_scene_create_entity(world, &(ReedEntityDesc){.parent = parent});
    REED_ADD(world, entity, ReedUiText)->text = reed_name(text);
    return entity;
}

/// Returns the first button.
static ReedEntity add_elements(ReedWorld *world, const Case *test) {
    ReedEntity list = reed_scene_create_entity(world, &(ReedEntityDesc){0});
    for (uint32_t i = 0; i < test->button_count; i++) {
        REED_ADD(world, list, ReedUiScroll);
        REED_ADD(world, list, ReedUiLayout);
        REED_ADD(world, add_label(world, list, i), ReedUiButton);
    }
    for (uint32_t i = 0; i < test->follower_count; i++) {
        ReedEntity tag = add_label(world, REED_NO_ENTITY, i);
        REED_ADD(world, tag, ReedUiElement)->style = reed_name("hud");
        REED_ADD(world, tag, ReedUiFollow)->offset =
            reed_vec3((float)(i % 40) - 20, (float)(i % 25) - 12, -30 - (float)(i % 7));
    }
    return reed_entity_first_child(world, list);
}

static double measure(ReedGame *game, const Case *test) {
    ReedWorld *world = reed_game_world(game);
    ReedEntity camera = reed_scene_create_entity(world, &(ReedEntityDesc){0});
    REED_ADD(world, camera, ReedCamera);
    ReedEntity button = add_elements(world, test);
    reed_input_push(reed_game_input(game),
                    &(ReedEvent){REED_EVENT_MOUSE_POSITION, .x = 640, .y = 360});

    double seconds[FRAME_COUNT];
    for (int i = 0; i < FRAME_COUNT; i++) {
        double start = reed_clock_seconds();
        if (test->changes_text) {
            ReedNumberText number = reed_number_format(i);
            REED_WRITE(world, button, ReedUiText)->text =
                reed_world_changing_name(world, reed_string(number.text));
        }
        if (test->moves_camera) {
            REED_WRITE(world, camera, ReedTransform)->position.x += 0.01f;
        }
        reed_game_tick(game);
        reed_game_hand_over(game);
        seconds[i] = reed_clock_seconds() - start;
    }

    sort_times(seconds, FRAME_COUNT);
    return seconds[FRAME_COUNT / 2];
}

int main(void) {
    ReedHost *host = reed_host_create();
    REED_ASSERT(reed_engine_start(host, NULL));
    ReedProject *project = reed_project_around("none", reed_host_types(host), &(ReedPath){0});

    for (const Case *test = cases; test < cases + REED_COUNT(cases); test++) {
        ReedGame *game = reed_game_create(&(ReedGameDesc){host, project, .headless = true}, NULL);
        REED_ASSERT(game);
        printf("%-42s %8.1f µs\n", test->name, measure(game, test) * 1e6);
        reed_game_destroy(game);
    }

    reed_project_close(project);
    reed_host_destroy(host);
    return 0;
}
