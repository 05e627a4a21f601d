// Falloff and the Doppler effect. The second changes how long a sound lasts, so both are worked
// out here, where every run agrees, and the device only pans.
#include "internal.h"

/// The share of `max_distance` over which an inverse falloff is brought down to silence.
#define TAPER_SHARE 0.1f

/// Motion changes a pitch by no more than this factor, however near the speed of sound it comes.
#define DOPPLER_LIMIT 4.0f

/// Moves the trail on, and gives the lesser of its last two velocities. A teleport, or a cut to
/// another camera, lasts one tick and so bends no pitch.
static ReedVec3 follow(const ReedAudio *audio, AudioTrail *trail, ReedVec3 position) {
    ReedVec3 before = trail->velocity;
    ReedVec3 now =
        reed_vec3_scale(reed_vec3_subtract(position, trail->position), (float)audio->tick_rate);
    *trail = (AudioTrail){position, now};
    return reed_vec3_dot(now, now) < reed_vec3_dot(before, before) ? now : before;
}

/// A paused scene's listener gives way to the camera of a scene that runs.
static ReedEntity choose_hearer(ReedWorld *world, ReedEntity listener, ReedEntity camera) {
    bool has_running_camera = !reed_entity_is_null(camera) && !reed_entity_is_paused(world, camera);
    bool gives_way = reed_entity_is_null(listener) ||
                     (has_running_camera && reed_entity_is_paused(world, listener));
    return gives_way ? camera : listener;
}

void space_place_ears(ReedAudio *audio) {
    ReedWorld *world = audio->world;
    ReedEntity camera = audio->desc.current_camera(world);
    ReedEntity hearer = choose_hearer(world, audio->desc.current_listener(world), camera);

    Ears *ears = &audio->ears;
    ReedAffine place = reed_entity_world_transform(world, hearer);
    ears->velocity = follow(audio, &ears->trail, place.origin);

    const ReedAudioListener *listener = REED_GET(world, hearer, ReedAudioListener);
    if (listener && listener->turns_with_camera && !reed_entity_is_null(camera)) {
        place = reed_entity_world_transform(world, camera);
    }
    ReedVec3 position, scale;
    reed_affine_decompose(&place, &position, &ears->rotation, &scale);
}

static float falloff_gain(const ReedAudioEmitter *emitter, float distance) {
    float near = emitter->min_distance, far = emitter->max_distance;
    if (emitter->falloff == REED_FALLOFF_NONE) {
        return 1;
    }
    if (distance >= far || distance <= near) {
        return distance < far ? 1 : 0;
    }

    float to_go = (far - distance) / (far - near);
    return emitter->falloff == REED_FALLOFF_LINEAR
               ? to_go
               : near / distance * fminf(to_go / TAPER_SHARE, 1);
}

/// `away` points from the listener to the emitter.
static float doppler_pitch(const ReedAudio *audio, float strength, ReedVec3 away,
                           ReedVec3 velocity) {
    float scale = strength / audio->settings.speed_of_sound;
    float heard = 1 + reed_vec3_dot(audio->ears.velocity, away) * scale;
    float sent = 1 + reed_vec3_dot(velocity, away) * scale;
    float pitch = heard / fmaxf(sent, 1 / DOPPLER_LIMIT);
    return isfinite(pitch) ? REED_CLAMP(pitch, 1 / DOPPLER_LIMIT, DOPPLER_LIMIT) : 1;
}

Steering space_steer(ReedAudio *audio, ReedEntity entity, const ReedAudioEmitter *emitter,
                     AudioTrail *trail) {
    const Ears *ears = &audio->ears;
    ReedVec3 position = reed_entity_world_transform(audio->world, entity).origin;
    ReedVec3 velocity = follow(audio, trail, position);
    ReedVec3 offset = reed_vec3_subtract(position, ears->trail.position);
    float distance = reed_vec3_length(offset);
    if (!isfinite(distance)) {
        return (Steering){.pitch = 1};
    }

    return (Steering){
        .gain = falloff_gain(emitter, distance),
        .pitch = doppler_pitch(audio, emitter->doppler, reed_vec3_normalize(offset), velocity),
        .position = reed_quat_rotate(reed_quat_inverse(ears->rotation), offset),
    };
}
