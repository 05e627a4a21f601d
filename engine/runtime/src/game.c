#include "game.h"

#include "cameras.h"

#include <reed/clock.h>
#include <reed/physics.h>
#include <reed/swap.h>

/// The most game time that one frame makes up for.
#define LONGEST_FRAME_SECONDS 0.25

static void destroy_subsystems(ReedGame *game) {
    while (game->subsystems.count > 0) {
        Subsystem last = game->subsystems.items[--game->subsystems.count];
        if (last.calls->destroy) {
            last.calls->destroy(last.state);
        }
    }
    REED_ARRAY_FREE(&game->subsystems);
    REED_ARRAY_FREE(&game->offered_systems);
}

static ReedWorld *create_world(ReedGame *game, const ReedGameDesc *desc, ReedError *error) {
    ReedWorldConfig config = {.types = reed_host_types(desc->host),
                              .jobs = game->jobs,
                              .strategy = &reed_strategy_parallel};

    reed_config_add_object(&config, "ReedHost", NULL, game->host);
    reed_config_add_object(&config, "ReedProject", NULL, game->project);
    reed_config_add_object(&config, "ReedAssets", NULL, game->assets);
    reed_config_add_object(&config, "ReedInput", NULL, game->input);
    reed_config_add_object(&config, "ReedPlayerSettings", NULL, game->settings);
    reed_config_add_object(&config, "ReedAnswers", NULL, &game->deck.answers);
    reed_config_add_object(&config, "Motion", NULL, &game->feed.motion);

    reed_config_add_bundle(&config, &reed_scene_bundle);
    reed_config_add_bundle(&config, &reed_physics_bundle);
    reed_config_add_bundle(&config, &camera_rig_bundle);
    game_add_offers(game, &config);
    reed_script_configure(game->script, &config);
    return reed_world_create(&config, error);
}

/// Makes the game's parts. Between them are the loading phases, which start each module only once.
static bool start_up(ReedGame *game, const ReedGameDesc *desc, ReedError *error) {
    ReedHost *host = game->host;
    const char *save_folder = game->save_folder.path.text;
    if (!deck_open(&game->deck, desc, save_folder, error) ||
        !reed_host_start_phase(host, REED_PHASE_POST_SPLASH_SCREEN, error)) {
        return false;
    }

    game->input = reed_input_create(desc->project);
    game->settings = reed_settings_open(desc->project, game->input, save_folder);
    if (!reed_host_start_phase(host, REED_PHASE_PRE_EARLY_LOADING_SCREEN, error)) {
        return false;
    }

    game->assets = reed_assets_create(desc->project, host, game->jobs);
    if (!reed_host_start_phase(host, REED_PHASE_PRE_LOADING_SCREEN, error)) {
        return false;
    }

    uint64_t seed = desc->replay ? reed_recording_seed(desc->replay) : desc->seed;
    game->script = reed_script_create(&(ReedScriptDesc){
        desc->project, host, seed, save_folder, desc->is_quiet, .answers = &game->deck.answers});
    if (!reed_host_start_phase(host, REED_PHASE_POST_DEFAULT, error)) {
        return false;
    }

    game->world = create_world(game, desc, error);
    if (!game->world) {
        return false;
    }
    feed_start(&game->feed, game->world, game->assets);
    return game_start_subsystems(game, 0, error) &&
           reed_host_start_phase(host, REED_PHASE_POST_ENGINE_INIT, error) &&
           game_admit_late_modules(game, error);
}

ReedGame *reed_game_create(const ReedGameDesc *desc, ReedError *error) {
    if (!reed_host_start_phase(desc->host, REED_PHASE_POST_CONFIG_INIT, error)) {
        return NULL;
    }

    const ReedProjectSettings *settings = REED_PROJECT_SETTINGS(desc->project, ReedProjectSettings);
    ReedGame *game = REED_NEW(ReedGame);
    if (!reed_save_folder_open(&game->save_folder, desc->replay ? NULL : desc->save_folder,
                               reed_name_text(settings->name), desc->headless || desc->replay,
                               error)) {
        reed_free(game);
        return NULL;
    }

    game->host = desc->host;
    game->project = desc->project;
    game->headless = desc->headless;
    game->desc = *desc;
    game->desc.save_folder = desc->save_folder ? game->save_folder.path.text : NULL;
    game->tick_seconds = 1.0 / settings->tick_rate;
    game->jobs = reed_jobs_create(settings->threads);
    reed_host_provide(game->host, REED_GAME_SERVICE, game);

    if (!start_up(game, desc, error)) {
        reed_game_destroy(game);
        return NULL;
    }
    files_start(game);
    game_follow_host(game);
    return game;
}

bool reed_game_destroy(ReedGame *game) {
    reed_host_unfollow(game->host, game);
    files_stop(game);
    deck_close(game);
    if (game->world) {
        reed_world_destroy(game->world);
    }
    bool had_no_errors = !game->script || reed_script_error_count(game->script) == 0;
    REED_ARRAY_EACH(subsystem, &game->subsystems) {
        had_no_errors &=
            !subsystem->calls->has_failed || !subsystem->calls->has_failed(subsystem->state);
    }

    destroy_subsystems(game);
    if (game->script) {
        reed_script_destroy(game->script);
    }
    feed_free(&game->feed);
    if (game->assets) {
        reed_assets_destroy(game->assets);
    }
    if (game->input) {
        reed_settings_close(game->settings);
        reed_input_destroy(game->input);
    }

    reed_host_withdraw(game->host, REED_GAME_SERVICE, game);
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

void *reed_game_subsystem(const ReedGame *game, const ReedSubsystem *subsystem) {
    REED_ARRAY_EACH(running, &game->subsystems) {
        if (running->calls == subsystem) {
            return running->state;
        }
    }
    return NULL;
}

static bool request_assets(ReedGame *game) {
    reed_assets_update(game->assets);
    bool started = feed_request_assets(&game->feed);
    EACH_SUBSYSTEM_WITH(request_assets, subsystem, game) {
        started |= subsystem->calls->request_assets(subsystem->state);
    }
    return started;
}

void game_catch_up_with_host(ReedGame *game) {
    ReedError error;
    if (!game_admit_late_modules(game, &error)) {
        reed_log_error(REED_LOG_ERROR, "modules", &error);
    }
}

bool reed_game_tick(ReedGame *game) {
    double start = game->listener ? reed_clock_seconds() : 0;
    game_catch_up_with_host(game);

    reed_input_apply(game->input, deck_begin_tick(game));
    EACH_SUBSYSTEM_WITH(begin_tick, subsystem, game) {
        subsystem->calls->begin_tick(subsystem->state);
    }

    game->last_delta = game->tick_seconds * reed_script_time_scale(game->script);
    game->elapsed += game->last_delta;
    reed_world_tick(game->world, (float)game->last_delta);

    motion_end_tick(&game->feed.motion);
    EACH_SUBSYSTEM_WITH(end_tick, subsystem, game) {
        subsystem->calls->end_tick(subsystem->state);
    }
    request_assets(game);
    deck_end_tick(game);
    game->progress = 1;
    return !game->listener || game->listener(game->listener_user, reed_clock_seconds() - start);
}

void reed_game_advance(ReedGame *game, double seconds, uint64_t last_tick) {
    double due = game->progress + fmin(seconds, LONGEST_FRAME_SECONDS) / game->tick_seconds;
    while (due > 1 && reed_world_tick_count(game->world) < last_tick && !reed_game_is_over(game)) {
        due = reed_game_tick(game) ? due - 1 : 1;
    }
    game->progress = fmin(due, 1);
    game->feed.assets.spreads_uploads = !game->has_waited;
}

bool reed_game_is_over(const ReedGame *game) {
    return reed_input_should_quit(game->input) || reed_script_has_quit(game->script);
}

void reed_game_wait_for_assets(ReedGame *game) {
    files_wait(game);
    request_assets(game);
    do {
        reed_assets_wait(game->assets);
    } while (request_assets(game));
    game->has_waited = true;
    game->feed.assets.spreads_uploads = false;
}

void reed_game_check(ReedGame *game, ReedProblems *problems) {
    EACH_SUBSYSTEM_WITH(check, subsystem, game) {
        subsystem->calls->check(subsystem->state, problems);
    }
}

void reed_game_draw_at(ReedGame *game, ReedEntity entity, const ReedAffine *place) {
    motion_hold(&game->feed.motion, game->world, entity, place);
}

ReedAffine reed_game_drawn_transform(const ReedGame *game, ReedEntity entity) {
    return motion_transform(&game->feed.motion, entity.index, (float)game->progress);
}

void reed_game_set_view(ReedGame *game, const ReedRenderCamera *view) {
    game->has_view = view != NULL;
    if (view) {
        game->view = *view;
        game->feed.has_warned_of_camera = true;
    }
}

void reed_game_set_material(ReedGame *game, ReedName path, const ReedMaterial *material) {
    render_materials_set(&game->feed.assets.materials, path, material);
}

void reed_game_forget_unused_assets(ReedGame *game) {
    game->feed.assets.forgets_unused = true;
}

const ReedRenderChanges *reed_game_hand_over(ReedGame *game) {
    game_catch_up_with_host(game);
    request_assets(game);

    ReedFrame frame = {.progress = (float)game->progress,
                       .tick_seconds = (float)game->tick_seconds};
    EACH_SUBSYSTEM_WITH(place, subsystem, game) {
        subsystem->calls->place(subsystem->state, frame.progress);
    }

    frame.changes = feed_begin_frame(&game->feed, frame.progress, frame.tick_seconds);
    frame.changes->time = (float)(game->elapsed - (1 - game->progress) * game->last_delta);
    if (game->has_view) {
        frame.changes->camera = game->view;
        REED_ARRAY_REMOVE_IF(extra, &frame.changes->extra_cameras, extra->texture == 0);
    }
    EACH_SUBSYSTEM_WITH(hand_over, subsystem, game) {
        subsystem->calls->hand_over(subsystem->state, &frame);
    }
    game->has_waited = game->feed.assets.spreads_uploads = false;
    return feed_end_frame(&game->feed);
}
