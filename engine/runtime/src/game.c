#include "game.h"

#include "cameras.h"

#include <reed/physics.h>
#include <reed/renderer.h>

/// The most game time that one frame makes up for.
#define LONGEST_FRAME_SECONDS 0.25

REED_MODULE(runtime, .dependencies = {"resource", "scene", "input", "physics", "render", "script"},
            .types = &reed_runtime_types, .functions = &reed_runtime_functions);

bool reed_engine_start(ReedHost *host, ReedError *error) {
    static const ReedModule *const modules[] = {
        &reed_module_resource, &reed_module_scene,  &reed_module_input,  &reed_module_physics,
        &reed_module_render,   &reed_module_script, &reed_module_runtime};
    for (size_t i = 0; i < REED_COUNT(modules); i++) {
        reed_host_add(host, modules[i]);
    }
    return reed_host_start(host, "runtime", error);
}

static ReedWorld *create_world(ReedGame *game, ReedHost *host, ReedError *error) {
    ReedWorldConfig config = {
        .types = reed_host_types(host), .jobs = game->jobs, .strategy = &reed_strategy_parallel};

    reed_config_add_object(&config, "ReedProject", NULL, game->project);
    reed_config_add_object(&config, "ReedAssets", NULL, game->assets);
    reed_config_add_object(&config, "ReedInput", NULL, game->input);
    reed_config_add_object(&config, "ReedPlayerSettings", NULL, game->settings);
    reed_config_add_object(&config, "Motion", NULL, &game->feed.motion);

    reed_config_add_bundle(&config, &reed_scene_bundle);
    reed_config_add_bundle(&config, &reed_physics_bundle);
    reed_config_add_bundle(&config, &camera_rig_bundle);
    reed_script_configure(game->script, &config);
    return reed_world_create(&config, error);
}

ReedGame *reed_game_create(const ReedGameDesc *desc, ReedError *error) {
    const ReedProjectSettings *settings = REED_PROJECT_SETTINGS(desc->project, ReedProjectSettings);
    ReedGame *game = REED_NEW(ReedGame);
    if (!reed_save_folder_open(&game->save_folder, desc->save_folder,
                               reed_name_text(settings->name), desc->headless, error)) {
        reed_free(game);
        return NULL;
    }

    game->project = desc->project;
    game->headless = desc->headless;
    game->tick_seconds = 1.0 / settings->tick_rate;
    game->jobs = reed_jobs_create(settings->threads);
    game->assets = reed_assets_create(desc->project, desc->host, game->jobs);
    game->input = reed_input_create(desc->project);
    game->settings = reed_settings_open(desc->project, game->input, game->save_folder.path.text);
    game->script = reed_script_create(&(ReedScriptDesc){
        desc->project, desc->host, desc->seed, game->save_folder.path.text, desc->is_quiet});

    game->world = create_world(game, desc->host, error);
    if (!game->world) {
        reed_game_destroy(game);
        return NULL;
    }
    feed_start(&game->feed, game->world, game->assets);
    return game;
}

bool reed_game_destroy(ReedGame *game) {
    if (game->world) {
        reed_world_destroy(game->world);
    }
    bool had_no_errors = reed_script_error_count(game->script) == 0;

    reed_script_destroy(game->script);
    feed_free(&game->feed);
    reed_settings_close(game->settings);
    reed_input_destroy(game->input);
    reed_assets_destroy(game->assets);
    reed_jobs_destroy(game->jobs);
    reed_save_folder_close(&game->save_folder);
    reed_free(game);
    return had_no_errors;
}

ReedWorld *reed_game_world(const ReedGame *game) {
    return game->world;
}

ReedInput *reed_game_input(const ReedGame *game) {
    return game->input;
}

ReedAssets *reed_game_assets(const ReedGame *game) {
    return game->assets;
}

ReedPlayerSettings *reed_game_settings(const ReedGame *game) {
    return game->settings;
}

ReedScript *reed_game_script(const ReedGame *game) {
    return game->script;
}

ReedProject *reed_game_project(const ReedGame *game) {
    return game->project;
}

void reed_game_tick(ReedGame *game) {
    uint64_t tick = reed_world_tick_count(game->world) + 1;
    reed_input_apply(game->input, reed_input_take(game->input, tick));
    reed_world_tick(game->world,
                    (float)(game->tick_seconds * reed_script_time_scale(game->script)));

    motion_end_tick(&game->feed.motion);
    reed_assets_update(game->assets);
    feed_request_assets(&game->feed);
    game->progress = 1;
}

void reed_game_advance(ReedGame *game, double seconds, uint64_t last_tick) {
    double due = game->progress + fmin(seconds, LONGEST_FRAME_SECONDS) / game->tick_seconds;
    while (due > 1 && reed_world_tick_count(game->world) < last_tick && !reed_game_is_over(game)) {
        reed_game_tick(game);
        due -= 1;
    }
    game->progress = fmin(due, 1);
}

bool reed_game_is_over(const ReedGame *game) {
    return reed_input_should_quit(game->input) || reed_script_has_quit(game->script);
}

void reed_game_wait_for_assets(ReedGame *game) {
    feed_request_assets(&game->feed);
    do {
        reed_assets_wait(game->assets);
    } while (feed_request_assets(&game->feed));
}

const ReedRenderChanges *reed_game_hand_over(ReedGame *game) {
    reed_assets_update(game->assets);
    return feed_hand_over(&game->feed, (float)game->progress, (float)game->tick_seconds);
}
