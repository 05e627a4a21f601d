#include "subsystems.h"

#include <reed/particles.h>

static void *create(ReedGame *game, const ReedGameDesc *desc, ReedWorldConfig *config) {
    (void)desc;
    reed_config_add_bundle(config, &reed_particles_bundle);
    return game;
}

static bool request_assets(void *game) {
    return reed_particles_request_assets(reed_game_world(game));
}

static void hand_over(void *game, const ReedFrame *frame) {
    reed_particles_hand_over(reed_game_world(game), frame->changes, frame->progress);
}

static bool reload(void *game) {
    reed_particles_reload(reed_game_world(game));
    return false;
}

const ReedSubsystem particles_subsystem = {
    .create = create, .request_assets = request_assets, .hand_over = hand_over, .reload = reload};
