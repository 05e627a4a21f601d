// Hearing that the project's files have changed. The watcher only says when to look: each part of
// the game compares what it has read with the disk, so it does not matter how a file came to
// change.
#include "game.h"

#include <reed/clock.h>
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

bool reed_game_reload(ReedGame *game) {
    deck_end_tick(game);
    bool has_new_scripts = reed_script_reload(game->script);
    bool has_changed = reed_scene_reload(game->world, has_new_scripts) || has_new_scripts;
    game->files.reload_count += has_changed;
    return has_changed;
}

void files_start(ReedGame *game) {
    bool reloads = game->desc.reloads && !reed_project_pack(game->project);
    game->files.next_look = reloads ? reed_clock_seconds() + IDLE_START_SECONDS : INFINITY;
    if (reloads) {
        reed_scene_keep_files(game->world);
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
