#include "stage.h"

static ReedHost *host;
static ReedGame *game;

static void close_stage(void) {
    if (!game) {
        return;
    }

    ReedProject *project = reed_game_project(game);
    reed_game_destroy(game);
    reed_project_close(project);
    reed_host_destroy(host);
    game = NULL;
}

static void push(ReedEvent event) {
    reed_input_push(reed_game_input(game), &event);
}

ReedGame *stage_open_undrawn(const char *entities) {
    close_stage();
    test_at_end(close_stage);
    write_project(entities);

    ReedError error;
    ReedProblems problems = {0};
    host = reed_host_create();
    assert_true(reed_engine_start(host, &error));
    ReedProject *project = reed_project_open(".", reed_host_types(host), &problems);
    reed_problems_free(&problems);
    assert_non_null(project);

    game = reed_game_create(&(ReedGameDesc){host, project, .headless = true}, &error);
    assert_non_null(game);
    assert_true(reed_scene_change(reed_game_world(game), "scenes/main.scene.json", NULL, NULL));
    reed_game_wait_for_assets(game);

    push((ReedEvent){REED_EVENT_WINDOW_SIZE, .x = 800, .y = 600});
    stage_ticks(1);
    return game;
}

ReedGame *stage_open(const char *entities) {
    stage_open_undrawn(entities);
    stage_frame(0);
    return game;
}

ReedHost *stage_host(void) {
    return host;
}

ReedEntity stage_find(const char *name) {
    ReedEntity entity = reed_scene_find(reed_game_world(game), name);
    assert_false(reed_entity_is_null(entity));
    return entity;
}

ReedVec3 stage_position(const char *name) {
    return reed_entity_world_transform(reed_game_world(game), stage_find(name)).origin;
}

void stage_ticks(int count) {
    for (int i = 0; i < count; i++) {
        reed_game_tick(game);
    }
}

const ReedRenderChanges *stage_frame(double seconds) {
    reed_game_advance(game, seconds, REED_NO_TICK_LIMIT);
    return reed_game_hand_over(game);
}

void stage_key(const char *name, bool down) {
    push((ReedEvent){REED_EVENT_KEY, reed_key_from_name(name), down});
}

void stage_button(ReedMouseButton button, bool down) {
    push((ReedEvent){REED_EVENT_MOUSE_BUTTON, button, down});
}

void stage_mouse(float right, float down) {
    push((ReedEvent){REED_EVENT_MOUSE_MOVE, .x = right, .y = down});
}
