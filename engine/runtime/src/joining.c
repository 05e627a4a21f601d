// Modules that join a game once its world exists: those that start late, and those that are
// swapped.
#include "game.h"

#include <reed/resource_swap.h>
#include <reed/scene_swap.h>
#include <reed/script_swap.h>

static bool has_subsystem(const ReedGame *game, const ReedSubsystem *calls) {
    REED_ARRAY_EACH(subsystem, &game->subsystems) {
        if (subsystem->calls == calls) {
            return true;
        }
    }
    return false;
}

static bool has_system(const ReedGame *game, const ReedSystem *system) {
    REED_ARRAY_EACH(known, &game->offered_systems) {
        if (*known == system) {
            return true;
        }
    }
    return false;
}

void game_add_offers(ReedGame *game, ReedWorldConfig *config) {
    game->host_revision = reed_host_revision(game->host);
    REED_SERVICE_EACH(ReedSubsystem, calls, game->host, REED_SUBSYSTEM_SERVICE) {
        if (!has_subsystem(game, calls)) {
            void *state = calls->create ? calls->create(game, &game->desc, config) : NULL;
            REED_ARRAY_PUSH(&game->subsystems, (Subsystem){calls, state});
        }
    }

    REED_SERVICE_EACH(ReedSystem, system, game->host, REED_SYSTEM_SERVICE) {
        if (!has_system(game, system)) {
            REED_ARRAY_PUSH(&game->offered_systems, system);
            reed_config_add_system(config, system);
        }
    }
}

bool game_start_subsystems(ReedGame *game, uint32_t first, ReedError *error) {
    for (uint32_t i = first; i < game->subsystems.count; i++) {
        Subsystem *subsystem = &game->subsystems.items[i];
        subsystem->is_started = !subsystem->calls->start ||
                                subsystem->calls->start(subsystem->state, game->world, error);
        if (!subsystem->is_started) {
            return false;
        }
    }
    return true;
}

static bool join(ReedGame *game, ReedSwap *swap, ReedError *error) {
    uint32_t first = game->subsystems.count;
    ReedWorldConfig config = reed_world_reopen(game->world);
    game_add_offers(game, &config);

    config.types = reed_host_types(game->host);
    if (!reed_world_extend(game->world, &config, swap, error) ||
        !game_start_subsystems(game, first, error)) {
        return false;
    }
    reed_script_join(game->script);
    return true;
}

bool game_admit_late_modules(ReedGame *game, ReedError *error) {
    while (game->host_revision != reed_host_revision(game->host)) {
        if (!join(game, NULL, error)) {
            return false;
        }
    }
    return true;
}

static bool is_offered(const ReedHost *host, const char *name, const void *wanted) {
    REED_SERVICE_EACH(void, service, host, name) {
        if (service == wanted) {
            return true;
        }
    }
    return false;
}

static bool is_going(const ReedSwap *swap, const ReedSubsystem *calls) {
    return REED_SWAP_DROPS(swap, calls, calls->create, calls->start, calls->destroy);
}

static void leave(void *self, ReedSwap *swap) {
    ReedGame *game = self;
    reed_scene_leave(game->world, swap);
    reed_world_leave(game->world, swap);

    for (uint32_t i = game->subsystems.count; i-- > 0;) {
        const Subsystem *subsystem = &game->subsystems.items[i];
        if (is_going(swap, subsystem->calls) && subsystem->calls->destroy) {
            subsystem->calls->destroy(subsystem->state);
        }
    }
    REED_ARRAY_REMOVE_IF(subsystem, &game->subsystems, is_going(swap, subsystem->calls));

    reed_script_leave(game->script, swap);
    reed_assets_leave(game->assets, swap);
}

static void retype(void *self, ReedSwap *swap) {
    ReedGame *game = self;
    REED_ARRAY_REMOVE_IF(system, &game->offered_systems,
                         !is_offered(game->host, REED_SYSTEM_SERVICE, *system));

    reed_project_retype(game->project, reed_host_types(game->host), swap);
    reed_world_retype(game->world, swap);
    reed_scene_retype(game->world, swap);
    reed_script_retype(game->script);
}

static bool join_after_swap(void *self, ReedSwap *swap, ReedError *error) {
    ReedGame *game = self;
    reed_assets_join(game->assets);
    if (!join(game, swap, error)) {
        return false;
    }
    reed_scene_join(game->world);
    return true;
}

void game_follow_host(ReedGame *game) {
    reed_host_follow(game->host, &(ReedFollower){game, REED_FOLLOWER_GAME, leave, retype,
                                                 join_after_swap, files_poll});
}
