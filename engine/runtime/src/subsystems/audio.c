#include "../cameras.h"
#include "subsystems.h"

#include <reed/audio.h>

static ReedEntity current_listener(ReedWorld *world) {
    return choose_foremost(world, REED_TYPE(ReedAudioListener));
}

static void tell_scripts(ReedWorld *world, ReedEntity entity) {
    reed_script_send(reed_world_object(world, "ReedScript"), entity, "on_sound_finished", NULL, 0);
}

static void *create(ReedGame *game, const ReedGameDesc *desc, ReedWorldConfig *config) {
    ReedAudio *audio = reed_audio_create(&(ReedAudioDesc){
        .project = desc->project,
        .assets = reed_game_assets(game),
        .settings = reed_game_settings(game),
        .uses_card = !desc->headless,
        .current_listener = current_listener,
        .current_camera = reed_camera_current,
        .finished = tell_scripts,
    });
    reed_audio_configure(audio, config);
    return audio;
}

static bool request_assets(void *state) {
    return reed_audio_request_sounds(state);
}

static void check(void *state, ReedProblems *problems) {
    reed_audio_check(state, problems);
}

static void destroy(void *state) {
    reed_audio_destroy(state);
}

static bool reload(void *state) {
    return reed_audio_reload(state);
}

const ReedSubsystem audio_subsystem = {.create = create,
                                       .request_assets = request_assets,
                                       .check = check,
                                       .destroy = destroy,
                                       .reload = reload};
