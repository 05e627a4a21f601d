// Hearing that the project's files have changed. The watcher only says when to look: each part of
// the game compares what it has read with the disk, so it does not matter how a file came to
// change.
#include "game.h"

#include <reed/clock.h>
#include <reed/physics.h>
#include <reed/scene_swap.h>
#include <reed/script_swap.h>
#include <reed/watcher.h>

/// A run that is over sooner watches nothing, since the system takes long to stop watching.
#define IDLE_START_SECONDS 0.2

#define LOOK_SECONDS 0.005

/// One save may be several changes, and a checkout is many. A file that never stops changing holds
/// the others up only for so long.
#define QUIET_SECONDS 0.02
#define LONGEST_WAIT_SECONDS 2

#define WAIT_SECONDS 0.001

/// The settings that a game is built around. Those with no section are of the top level.
static const char *const fixed_settings[][2] = {
    {"", "name"},        {"", "tick_rate"},    {"", "threads"},           {"", "plugins"},
    {"audio", "voices"}, {"rewind", "memory"}, {"script", "memory_limit"}};

static bool can_change(const ReedType *type, const ReedField *field) {
    const char *section = type == REED_TYPE(ReedProjectSettings) ? "" : type->name;
    for (size_t i = 0; i < REED_COUNT(fixed_settings); i++) {
        if (strcmp(section, fixed_settings[i][0]) == 0 &&
            strcmp(field->name, fixed_settings[i][1]) == 0) {
            ReedError warning;
            reed_error_set(&warning, REED_PROJECT_FILE,
                           "\"%s%s%s\" takes effect when the game is next started", section,
                           *section ? "." : "", field->name);
            reed_log_error(REED_LOG_WARNING, "reload", &warning);
            return false;
        }
    }
    return true;
}

static bool reload_settings(ReedGame *game) {
    ReedProblems problems = {0};
    bool has_changed = reed_project_reload_settings(game->project, can_change, &problems);
    reed_problems_flush(&problems, "reload");
    reed_problems_free(&problems);
    if (has_changed) {
        reed_log(REED_LOG_INFO, "reload", REED_PROJECT_FILE);
    }
    return has_changed;
}

/// Has every part follow the newest assets and settings. Returns whether the game plays otherwise.
static bool tell_parts(ReedGame *game) {
    deck_end_tick(game);
    feed_reload(&game->feed);
    bool has_changed = reed_input_reload(game->input, game->project);
    has_changed |= reed_settings_reload(game->settings, game->project);
    has_changed |= reed_physics_reload(game->world);
    EACH_SUBSYSTEM_WITH(reload, subsystem, game) {
        has_changed |= subsystem->calls->reload(subsystem->state);
    }
    game->files.reload_count += has_changed;
    return has_changed;
}

static void take_assets(ReedGame *game) {
    if (reed_assets_are_reloading(game->assets) && reed_assets_take_reloaded(game->assets)) {
        tell_parts(game);
    }
}

static bool reload_assets(ReedGame *game) {
    reed_assets_take_reloaded(game->assets);
    bool has_changed = tell_parts(game);
    reed_assets_reload(game->assets);
    return has_changed;
}

void reed_game_reload_assets(ReedGame *game) {
    reload_assets(game);
}

void files_wait(ReedGame *game) {
    for (take_assets(game); reed_assets_are_reloading(game->assets); take_assets(game)) {
        reed_clock_sleep(WAIT_SECONDS);
    }
}

bool reed_game_reload(ReedGame *game) {
    deck_end_tick(game);
    bool has_new_settings = reload_settings(game);
    bool has_new_parts = reload_assets(game);
    bool has_new_scripts = reed_script_reload(game->script);
    bool has_changed = reed_scene_reload(game->world) || has_new_scripts || has_new_settings;
    game->files.reload_count += has_changed;
    return has_changed || has_new_parts;
}

void files_start(ReedGame *game) {
    bool reloads = game->desc.reloads && !reed_project_pack(game->project);
    game->files.next_look = reloads ? reed_clock_seconds() + IDLE_START_SECONDS : INFINITY;
    if (reloads) {
        reed_scene_keep_files(game->world);
        reed_project_keep_settings(game->project);
    }
}

static void note_change(void *user, const char *path) {
    Files *files = user;
    if (!reed_path_has_suffix(path, REED_RECORDING_SUFFIX)) {
        files->last_change = reed_clock_seconds();
        files->first_change = files->first_change > 0 ? files->first_change : files->last_change;
    }
}

static bool start_watching(ReedGame *game) {
    ReedError error;
    game->files.watcher = reed_watcher_create(reed_project_root(game->project), &error);
    if (!game->files.watcher) {
        reed_error_set(&error, error.file, "%s; files will not reload", error.message);
        reed_log_error(REED_LOG_WARNING, "reload", &error);
        game->files.next_look = INFINITY;
        return false;
    }

    note_change(&game->files, ".");
    return true;
}

void files_poll(void *user) {
    ReedGame *game = user;
    Files *files = &game->files;
    take_assets(game);
    if (isinf(files->next_look) || reed_clock_seconds() < files->next_look ||
        (!files->watcher && !start_watching(game))) {
        return;
    }

    reed_watcher_wait(files->watcher, 0, note_change, files);
    double now = reed_clock_seconds();
    files->next_look = now + LOOK_SECONDS;
    if (files->first_change > 0 && (now >= files->last_change + QUIET_SECONDS ||
                                    now >= files->first_change + LONGEST_WAIT_SECONDS)) {
        files->first_change = 0;
        reed_game_reload(game);
    }
}

void files_stop(ReedGame *game) {
    if (game->files.watcher) {
        reed_watcher_destroy(game->files.watcher);
    }
}
