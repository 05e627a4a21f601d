#include "internal.h"

#include <reed/transform.h>

static ReedAudioEmitter emitter_for(ReedName sound) {
    ReedAudioEmitter emitter;
    reed_type_initialize(REED_TYPE(ReedAudioEmitter), &emitter);
    emitter.sound = sound;
    return emitter;
}

/// Null when the world is full.
static ReedEntity create_player(ReedWorld *world, const char *name, const ReedAudioEmitter *emitter,
                                AudioRole role) {
    ReedEntity entity = reed_scene_create_entity(world, &(ReedEntityDesc){.name = name});
    if (reed_entity_is_null(entity)) {
        return entity;
    }

    *REED_ADD(world, entity, ReedAudioEmitter) = *emitter;
    playback_of(audio_of(world), entity)->role = role;
    if (!emitter->spatial) {
        reed_entity_keep_across_scenes(world, entity);
    }
    return entity;
}

ReedEntity reed_audio_play(ReedWorld *world, ReedName sound, const ReedOneShot *options) {
    ReedOneShot defaults;
    if (!options) {
        reed_type_initialize(REED_TYPE(ReedOneShot), &defaults);
        options = &defaults;
    }

    bool follows = !reed_entity_is_null(options->follow);
    ReedAudioEmitter emitter = emitter_for(sound);
    emitter.spatial = follows || !isnan(options->position.x);
    emitter.volume = options->volume;
    emitter.pitch = options->pitch;
    emitter.bus = options->bus;
    emitter.priority = options->priority;
    emitter.falloff = options->falloff;
    emitter.min_distance = options->min_distance;
    emitter.max_distance = options->max_distance;

    ReedEntity entity = create_player(world, "Sound", &emitter, AUDIO_ROLE_ONE_SHOT);
    if (emitter.spatial && !reed_entity_is_null(entity)) {
        REED_WRITE(world, entity, AudioPlayback)->followed = options->follow;
        REED_WRITE(world, entity, ReedTransform)->position =
            follows ? reed_entity_world_transform(world, options->follow).origin
                    : options->position;
    }
    reed_audio_emitter_play(world, entity, options->fade);
    return entity;
}

ReedEntity reed_audio_music(ReedWorld *world) {
    const ReedColumn *column = audio_of(world)->playbacks;
    const AudioPlayback *playbacks = reed_column_items(column);
    REED_BITSET_EACH(index, &column->present) {
        const AudioPlayback *playback = &playbacks[index];
        bool goes_on =
            playback->next_phase == AUDIO_PLAYING || playback->next_phase == AUDIO_PAUSED;
        ReedEntity entity = reed_entity_at(world, index);
        if (playback->role == AUDIO_ROLE_MUSIC && goes_on && reed_entity_is_alive(world, entity)) {
            return entity;
        }
    }
    return REED_NO_ENTITY;
}

void reed_audio_stop_music(ReedWorld *world, float fade) {
    reed_audio_emitter_stop(world, reed_audio_music(world), fade);
}

static void take_options(ReedAudioEmitter *emitter, const ReedMusicOptions *options) {
    emitter->spatial = false;
    emitter->loop = options->loop;
    emitter->loop_start = options->loop_start;
    emitter->bus = options->bus;
    emitter->priority = options->priority;
}

static void keep_music(ReedWorld *world, ReedEntity music, const ReedMusicOptions *options) {
    take_options(REED_WRITE(world, music, ReedAudioEmitter), options);
    reed_audio_emitter_fade_to(world, music, options->volume, options->fade);
    if (REED_GET(world, music, AudioPlayback)->next_phase == AUDIO_PAUSED) {
        reed_audio_emitter_play(world, music, options->fade);
    }
}

ReedEntity reed_audio_play_music(ReedWorld *world, ReedName sound,
                                 const ReedMusicOptions *options) {
    ReedMusicOptions defaults;
    if (!options) {
        reed_type_initialize(REED_TYPE(ReedMusicOptions), &defaults);
        options = &defaults;
    }

    ReedEntity music = reed_audio_music(world);
    const ReedAudioEmitter *playing = REED_GET(world, music, ReedAudioEmitter);
    if (playing && playing->sound.id == sound.id) {
        keep_music(world, music, options);
        return music;
    }
    reed_audio_emitter_stop(world, music, options->fade);

    ReedAudioEmitter emitter = emitter_for(sound);
    emitter.volume = options->volume;
    take_options(&emitter, options);
    music = create_player(world, "Music", &emitter, AUDIO_ROLE_MUSIC);
    reed_audio_emitter_play(world, music, options->fade);
    return music;
}
