// What code can ask of an emitter. It changes only the playback; the step does the rest.
#include "internal.h"

/// A sound that is given for the first time keeps the time that was sought before it.
static bool has_new_sound(const ReedAudioEmitter *emitter, const AudioPlayback *playback) {
    return playback->sound.id != emitter->sound.id && playback->sound.id != 0;
}

AudioPlayback *playback_of(ReedAudio *audio, ReedEntity entity) {
    if (!reed_column_has(audio->emitters, entity)) {
        return NULL;
    }

    const ReedAudioEmitter *emitter = reed_column_get(audio->emitters, entity);
    AudioPlayback *playback = reed_column_add(audio->playbacks, entity);
    if (playback) {
        playback->time = has_new_sound(emitter, playback) ? 0 : playback->time;
        playback->sound = emitter->sound;
    }
    return playback;
}

void playback_settle(AudioPlayback *playback) {
    playback->phase = playback->next_phase;
    if (playback->phase == AUDIO_STOPPED) {
        playback->time = 0;
    }
}

void reed_audio_emitter_play(ReedWorld *world, ReedEntity entity, float fade) {
    AudioPlayback *playback = playback_of(audio_of(world), entity);
    if (!playback) {
        return;
    }

    bool resumes = playback->next_phase == AUDIO_PAUSED;
    if (!resumes && !playback->was_sought) {
        playback->time = 0;
    }

    float level = resumes && playback->phase == AUDIO_PLAYING ? fade_value(&playback->level) : 0;
    playback->level = (AudioFade){level, 1, fade};
    playback->phase = playback->next_phase = AUDIO_PLAYING;
}

static void fade_out(AudioPlayback *playback, AudioPhase phase, float fade) {
    // A script that asks in every tick must not put the end off for ever.
    double left = playback->level.seconds - playback->level.elapsed;
    if (playback->next_phase == AUDIO_PLAYING || fade < left) {
        playback->level = fade_towards(&playback->level, 0, fade);
    }

    playback->next_phase = phase;
    if (playback->phase != AUDIO_PLAYING || fade_is_over(&playback->level)) {
        playback_settle(playback);
    }
}

void reed_audio_emitter_pause(ReedWorld *world, ReedEntity entity, float fade) {
    AudioPlayback *playback = playback_of(audio_of(world), entity);
    if (playback && playback->phase == AUDIO_PLAYING) {
        fade_out(playback, AUDIO_PAUSED, fade);
    }
}

void reed_audio_emitter_stop(ReedWorld *world, ReedEntity entity, float fade) {
    AudioPlayback *playback = playback_of(audio_of(world), entity);
    if (playback) {
        fade_out(playback, AUDIO_STOPPED, fade);
    }
}

void reed_audio_emitter_seek(ReedWorld *world, ReedEntity entity, double seconds) {
    ReedAudio *audio = audio_of(world);
    AudioPlayback *playback = playback_of(audio, entity);
    if (!playback) {
        return;
    }

    const Sound *sound = bank_sound(audio, playback->sound);
    playback->time = fmin(fmax(seconds, 0), sound ? sound_duration(sound) : INFINITY);
    playback->was_sought = true;
    if (playback->phase == AUDIO_FINISHED) {
        playback->phase = playback->next_phase = AUDIO_STOPPED;
    }
}

void reed_audio_emitter_fade_to(ReedWorld *world, ReedEntity entity, float volume, float seconds) {
    ReedAudio *audio = audio_of(world);
    AudioPlayback *playback = playback_of(audio, entity);
    if (playback) {
        ReedAudioEmitter *emitter = reed_column_write(audio->emitters, entity);
        playback->volume = (AudioFade){emitter->volume, volume, seconds};
        emitter->volume = fade_value(&playback->volume);
    }
}

static AudioPhase phase_of(ReedWorld *world, ReedEntity entity) {
    const AudioPlayback *playback = REED_GET(world, entity, AudioPlayback);
    return playback ? playback->phase : AUDIO_STOPPED;
}

bool reed_audio_emitter_is_playing(ReedWorld *world, ReedEntity entity) {
    return phase_of(world, entity) == AUDIO_PLAYING;
}

bool reed_audio_emitter_is_paused(ReedWorld *world, ReedEntity entity) {
    return phase_of(world, entity) == AUDIO_PAUSED;
}

bool reed_audio_emitter_is_finished(ReedWorld *world, ReedEntity entity) {
    return phase_of(world, entity) == AUDIO_FINISHED;
}

double reed_audio_emitter_time(ReedWorld *world, ReedEntity entity) {
    const ReedAudioEmitter *emitter = REED_GET(world, entity, ReedAudioEmitter);
    const AudioPlayback *playback = REED_GET(world, entity, AudioPlayback);
    return emitter && playback && !has_new_sound(emitter, playback) ? playback->time : 0;
}

double reed_audio_emitter_duration(ReedWorld *world, ReedEntity entity) {
    const ReedAudioEmitter *emitter = REED_GET(world, entity, ReedAudioEmitter);
    return emitter ? reed_audio_duration(audio_of(world), emitter->sound) : 0;
}

static void on_enable(ReedContext context, ReedEntity entity) {
    const ReedAudioEmitter *emitter = REED_GET(context.world, entity, ReedAudioEmitter);
    AudioPhase phase = phase_of(context.world, entity);
    bank_request(audio_of(context.world), emitter->sound);
    if (emitter->autoplay && (phase == AUDIO_STOPPED || phase == AUDIO_FINISHED)) {
        reed_audio_emitter_play(context.world, entity, 0);
    }
}

static void on_disable(ReedContext context, ReedEntity entity) {
    AudioPlayback *playback = REED_WRITE(context.world, entity, AudioPlayback);
    if (playback) {
        fade_out(playback, AUDIO_STOPPED, 0);
    }
}

static void on_destroy(ReedContext context, ReedEntity entity) {
    REED_REMOVE(context.world, entity, AudioPlayback);
}

const ReedLifecycle emitter_lifecycle = {REED_TYPE(ReedAudioEmitter), .on_enable = on_enable,
                                         .on_disable = on_disable, .on_destroy = on_destroy};
