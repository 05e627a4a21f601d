// One tick of sound. It runs alike whether or not anything listens.
#include "internal.h"

#include <reed/transform.h>

/// A `loop_start` nearer than this to the end is taken to be a mistake, and the whole sound loops.
#define SHORTEST_LOOP_SECONDS 0.01
#define PITCH_FLOOR 0.001f

typedef struct Step {
    ReedAudio *audio;
    double seconds; ///< Of real time, which fades count.
    float time_scale;
    bool has_ears;
} Step;

/// Returns the emitter's average volume over the tick.
static float advance_volume(const Step *step, ReedEntity entity, AudioPlayback *playback) {
    ReedColumn *emitters = step->audio->emitters;
    float volume = ((const ReedAudioEmitter *)reed_column_get(emitters, entity))->volume;
    if (fade_is_over(&playback->volume) || volume != fade_value(&playback->volume)) {
        playback->volume = (AudioFade){0};
        return volume;
    }

    float average = fade_advance(&playback->volume, step->seconds);
    ((ReedAudioEmitter *)reed_column_write(emitters, entity))->volume =
        fade_value(&playback->volume);
    return average;
}

/// Music fades at an even power, so that a cross-fade does not sag in the middle.
static float advance_level(const Step *step, AudioPlayback *playback) {
    float level = fade_advance(&playback->level, step->seconds);
    return playback->role == AUDIO_ROLE_MUSIC ? sinf(reed_radians(90 * level)) : level;
}

static void follow_entity(ReedWorld *world, ReedEntity entity, ReedEntity followed) {
    ReedTransform *transform =
        reed_entity_is_alive(world, followed) ? REED_WRITE(world, entity, ReedTransform) : NULL;
    if (transform) {
        transform->position = reed_entity_world_transform(world, followed).origin;
    }
}

static Steering steer(Step *step, ReedEntity entity, const ReedAudioEmitter *emitter,
                      AudioPlayback *playback) {
    ReedAudio *audio = step->audio;
    Steering steering = {.gain = 1, .pitch = 1};
    if (emitter->spatial) {
        if (!step->has_ears) {
            space_place_ears(audio);
            step->has_ears = true;
        }
        follow_entity(audio->world, entity, playback->followed);
        steering = space_steer(audio, entity, emitter, &playback->trail);
    }

    float pitch = steering.pitch * emitter->pitch;
    pitch *= emitter->follow_time_scale ? step->time_scale : 1;
    steering.pitch = REED_CLAMP(pitch, PITCH_FLOOR, REED_PITCH_LIMIT);
    steering.gain *= bus_gain(audio, emitter->bus) * advance_level(step, playback);
    return steering;
}

/// Fills in where the voice gets to, and whether that is its end.
static void run_voice(Voice *voice, const ReedAudioEmitter *emitter, double seconds) {
    double duration = sound_duration(voice->sound);
    bool has_intro =
        emitter->loop_start > 0 && emitter->loop_start <= duration - SHORTEST_LOOP_SECONDS;
    voice->loop_start = has_intro ? emitter->loop_start : 0;
    voice->loops = emitter->loop && voice->sound;
    voice->to = voice->from + seconds * voice->steering.pitch;
    if (voice->to < duration - TIME_TOLERANCE) {
        return;
    }

    if (voice->loops) {
        double past = fmax(voice->to - duration, 0);
        voice->to = voice->loop_start + fmod(past, duration - voice->loop_start);
    } else {
        voice->to = duration;
        voice->ends = true;
    }
}

static void advance_playing(Step *step, ReedEntity entity, const ReedAudioEmitter *emitter,
                            AudioPlayback *playback, float volume) {
    ReedAudio *audio = step->audio;
    Voice voice = {
        .entity = entity,
        .sound = bank_sound(audio, emitter->sound),
        .from = playback->time,
        .is_spatial = emitter->spatial,
        .steering = steer(step, entity, emitter, playback),
        .priority = emitter->priority,
    };
    voice.steering.gain = REED_CLAMP(voice.steering.gain * volume, 0, DEVICE_GAIN_LIMIT);
    run_voice(&voice, emitter, step->seconds);
    if (voice.sound) {
        voices_offer(audio, &voice);
    }

    playback->time = voice.to;
    playback->was_sought = false;
    if (voice.ends) {
        playback->phase = playback->next_phase = AUDIO_FINISHED;
        REED_ARRAY_PUSH(&audio->finished, entity);
    } else if (fade_is_over(&playback->level)) {
        playback_settle(playback);
    }
}

static bool waits(const Step *step, ReedEntity entity, const ReedAudioEmitter *emitter) {
    return (!emitter->ignore_pause && reed_entity_is_paused(step->audio->world, entity)) ||
           (emitter->follow_time_scale && !(step->time_scale > 0));
}

static void advance_emitter(Step *step, ReedEntity entity) {
    const ReedAudioEmitter *emitter = reed_column_get_active(step->audio->emitters, entity.index);
    AudioPlayback *playback =
        emitter && !waits(step, entity, emitter) ? playback_of(step->audio, entity) : NULL;
    if (!playback) {
        return;
    }

    float volume = advance_volume(step, entity, playback);
    if (playback->phase == AUDIO_PLAYING) {
        advance_playing(step, entity, emitter, playback, volume);
    }
}

static void destroy_spent_players(const ReedAudio *audio) {
    const AudioPlayback *playbacks = reed_column_items(audio->playbacks);
    REED_BITSET_EACH(index, &audio->playbacks->present) {
        AudioPhase phase = playbacks[index].phase;
        if (playbacks[index].role != AUDIO_ROLE_EMITTER &&
            (phase == AUDIO_STOPPED || phase == AUDIO_FINISHED)) {
            reed_entity_destroy(audio->world, reed_entity_at(audio->world, index));
        }
    }
}

void audio_step(ReedContext context) {
    ReedAudio *audio = context.self;
    double seconds = 1.0 / audio->tick_rate;
    Step step = {audio, seconds, context.delta / (float)seconds};

    buses_advance(audio, seconds);
    voices_begin(audio);
    audio->finished.count = 0;
    REED_BITSET_EACH(index, &audio->playbacks->present) {
        advance_emitter(&step, reed_entity_at(audio->world, index));
    }

    card_update(audio, seconds);
    if (audio->recording) {
        recording_add_tick(audio->recording, &audio->voices);
    }

    REED_ARRAY_EACH(entity, &audio->finished) {
        audio->desc.finished(audio->world, *entity);
    }
    destroy_spent_players(audio);
}
