#include "internal.h"

#include <reed/process.h>

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;

    // OpenAL prints its errors even as it passes them on.
    if (!reed_environment_get("ALSOFT_LOGLEVEL")) {
        reed_environment_set("ALSOFT_LOGLEVEL", "0");
    }
    reed_host_provide(host, REED_ASSET_TYPE_SERVICE, &sound_type);
    return true;
}

REED_MODULE(audio, .dependencies = {"scene", "input"}, .types = &reed_audio_types,
            .functions = &reed_audio_functions, .startup = startup);

ReedAudio *reed_audio_create(const ReedAudioDesc *desc) {
    ReedAudio *audio = REED_NEW(ReedAudio);
    audio->desc = *desc;
    audio->settings = *REED_PROJECT_SETTINGS(desc->project, ReedAudioSettings);
    audio->tick_rate = REED_PROJECT_SETTINGS(desc->project, ReedProjectSettings)->tick_rate;
    buses_create(audio);
    return audio;
}

bool reed_audio_reload(ReedAudio *audio) {
    ReedAudioSettings old = audio->settings;
    audio->settings = *REED_PROJECT_SETTINGS(audio->desc.project, ReedAudioSettings);
    audio->settings.voices = old.voices;
    if (audio->settings.buses.id != old.buses.id) {
        buses_reload(audio, old.buses);
    }
    return bank_reload(audio) ||
           !reed_type_equal(REED_TYPE(ReedAudioSettings), &old, &audio->settings);
}

void reed_audio_destroy(ReedAudio *audio) {
    // The mixers read the sounds, so they go first.
    if (audio->recording) {
        recording_discard(audio->recording);
    }
    card_close(audio);
    bank_free(audio);

    REED_ARRAY_FREE(&audio->buses);
    reed_problems_free(&audio->bus_problems);
    reed_map_free(&audio->unknown_buses);
    REED_ARRAY_FREE(&audio->voices);
    reed_bitset_free(&audio->heard);
    REED_ARRAY_FREE(&audio->finished);
    reed_free(audio);
}

ReedAudio *audio_of(const ReedWorld *world) {
    ReedAudio *audio = reed_world_object(world, "ReedAudio");
    REED_ASSERT(audio && "the world needs reed_audio_configure");
    return audio;
}

static bool initialize(ReedContext context, ReedError *error) {
    (void)error;
    ReedAudio *audio = context.self;
    audio->world = context.world;
    audio->emitters = REED_COLUMN(context.world, ReedAudioEmitter);
    audio->playbacks = REED_COLUMN(context.world, AudioPlayback);
    reed_lifecycle_add(context.world, &emitter_lifecycle);
    reed_scene_add_reviewer(context.world, buses_review);
    return true;
}

static uint64_t hash(ReedContext context, uint64_t seed) {
    const ReedAudio *audio = context.self;
    return reed_type_hash(REED_TYPE(AudioTrail), &audio->ears.trail, buses_hash(audio, seed));
}

static void snapshot(ReedContext context, ReedSnapshot *snapshot) {
    ReedAudio *audio = context.self;
    REED_SNAPSHOT(snapshot, audio->settings);
    REED_SNAPSHOT_ARRAY(snapshot, &audio->buses);
    REED_SNAPSHOT(snapshot, audio->ears);
}

void reed_audio_configure(ReedAudio *audio, ReedWorldConfig *config) {
    reed_config_need_bundle(config, &reed_scene_bundle);
    reed_config_add_object(config, "ReedAudio", NULL, audio);
    reed_config_add_system(config, &(ReedSystem){"audio", REED_PRIORITY_AUDIO, .self = audio,
                                                 .initialize = initialize, .begin = audio_step,
                                                 .hash = hash, .snapshot = snapshot});
}

void reed_audio_check(const ReedAudio *audio, ReedProblems *problems) {
    REED_ARRAY_EACH(problem, &audio->bus_problems.list) {
        reed_problems_add(problems, problem->level, &problem->error);
    }
    sounds_check_through(audio->desc.project, problems);
}

bool reed_audio_start_recording(ReedAudio *audio, const char *path, ReedError *error) {
    REED_ASSERT(!audio->recording);
    audio->recording = recording_open(path, audio->settings.voices, audio->tick_rate, error);
    return audio->recording != NULL;
}

bool reed_audio_finish_recording(ReedAudio *audio, ReedError *error) {
    Recording *recording = audio->recording;
    REED_ASSERT(recording);
    audio->recording = NULL;
    return recording_finish(recording, error);
}
