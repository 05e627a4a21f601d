// Keeps an animator's fields and its playback in step: what the game writes is taken in, and what
// has been played is written out.
#include "playback.h"

#include <reed/hash.h>

#define PARAMETER_LIMIT 1e9f

static float within_limits(float value) {
    return isnan(value) ? 0 : REED_CLAMP(value, -PARAMETER_LIMIT, PARAMETER_LIMIT);
}

void playback_set_parameter(const Player *player, uint32_t parameter, float value) {
    if (parameter != NONE) {
        bool is_number = player->rig->parameters[parameter].type == REED_PARAMETER_NUMBER;
        dial_set(player->playback, &player->playback->parameters[parameter],
                 is_number ? within_limits(value) : (float)(value != 0));
    }
}

HandMorph *playback_find_morph(Playback *playback, uint32_t morph) {
    for (uint32_t i = 0; i < playback->morph_count; i++) {
        if (playback->morphs[i].morph == morph) {
            return &playback->morphs[i];
        }
    }
    return NULL;
}

void playback_set_morph(const Player *player, Critic *critic, const ReedJsonStep *step,
                        const char *name, float weight) {
    Playback *playback = player->playback;
    uint32_t morph = find_morph(critic, step, player->rig, name);
    HandMorph *hand = playback_find_morph(playback, morph);
    weight = within_limits(weight);

    if (hand) {
        dial_set(playback, &hand->weight, weight);
    } else if (morph != NONE && playback->morph_count == REED_HAND_MORPH_LIMIT) {
        criticize(critic, step, "an animator can set at most %d morph targets by hand",
                  REED_HAND_MORPH_LIMIT);
    } else if (morph != NONE) {
        playback->morphs[playback->morph_count++] = (HandMorph){morph, {weight, weight, weight}};
    }
}

static bool is_new(const Player *player) {
    return !player->animator->has_started || player->playback->seen.shape != player->rig->shape ||
           memcmp(&player->playback->seen.key, &player->rig->key, sizeof(RigKey)) != 0;
}

bool playback_is_current(const Player *player) {
    const ReedAnimator *animator = player->animator;
    const Seen *seen = &player->playback->seen;
    return !is_new(player) && animator->clip.id == seen->clip.id &&
           animator->state.id == seen->state.id && animator->time == seen->time &&
           animator->loop == seen->loop && animator->parameters.id == seen->parameters.id &&
           animator->morphs.id == seen->morphs.id;
}

/// The state and time that an old machine left in the fields mean nothing to a new one.
static void forget_machine(const Player *player) {
    ReedAnimator *animator = player->animator;
    const Seen *seen = &player->playback->seen;
    if (animator->state.id != 0 && animator->state.id == seen->state.id) {
        animator->state = (ReedName){0};
    }
    animator->time = animator->time == seen->time ? 0 : animator->time;
}

/// An animator that keeps its machine goes on from its fields, and keeps its parameters.
static void start_afresh(const Player *player, bool keeps_machine) {
    const Rig *rig = player->rig;
    Playback *playback = player->playback;
    uint32_t parameter_count = rig->parameter_names.list.count;
    bool keeps_parameters = keeps_machine && playback->parameter_count == parameter_count;
    ReedList parameters = keeps_parameters ? playback->seen.parameters : (ReedList){0};

    memset(playback, 0, offsetof(Playback, tracks));
    playback->seen = (Seen){rig->shape, rig->key, .parameters = parameters};
    playback->shown_state = NONE;
    playback->parameter_count = parameter_count;
    playback->layer_count = rig->layer_count;

    for (uint32_t i = 0; !keeps_parameters && i < parameter_count; i++) {
        playback_set_parameter(player, i, rig->parameters[i].value);
    }
    for (uint32_t i = 0; i < rig->layer_count; i++) {
        dial_set(playback, &playback->layer_weights[i], rig->layers[i].weight);
        track_start(player, i, rig->layers[i].start, 0);
    }
    player->animator->has_started = true;
}

static void take_in_lists(const Player *player, Critic *critic) {
    const ReedAnimator *animator = player->animator;
    Seen *seen = &player->playback->seen;
    if (animator->parameters.id != seen->parameters.id) {
        LIST_EACH(ReedNamedValue, entry, animator->parameters) {
            uint32_t parameter = find_parameter(critic, NAMED(NULL, "parameters", entry->name),
                                                player->rig, reed_name_text(entry->name));
            playback_set_parameter(player, parameter, entry->value);
        }
    }

    if (animator->morphs.id != seen->morphs.id) {
        player->playback->morph_count = 0;
        LIST_EACH(ReedNamedValue, entry, animator->morphs) {
            playback_set_morph(player, critic, NAMED(NULL, "morphs", entry->name),
                               reed_name_text(entry->name), entry->value);
        }
    }
    seen->parameters = animator->parameters;
    seen->morphs = animator->morphs;
}

/// A machine that is starting comes before `clip`.
static void take_in_choice(const Player *player, Critic *critic, bool is_starting) {
    const ReedAnimator *animator = player->animator;
    Playback *playback = player->playback;
    Rig *rig = player->rig;
    bool has_new_clip = animator->clip.id != playback->seen.clip.id;
    uint32_t take = has_new_clip && animator->clip.id != 0
                        ? find_clip(critic, KEY(NULL, "clip"), rig, reed_name_text(animator->clip))
                        : NONE;

    if (animator->state.id != playback->seen.state.id) {
        uint32_t state = animator->state.id == 0
                             ? NONE
                             : find_state(critic, KEY(NULL, "state"), rig, rig->layers,
                                          reed_name_text(animator->state));
        state = state != NONE ? state : rig_clip_state(rig, take);
        track_start(player, 0, state != NONE ? state : rig->layers[0].start, 0);
        playback->shown_state = NONE;
    } else if (has_new_clip && !(is_starting && rig->layers[0].start != NONE)) {
        track_start(player, 0, rig_clip_state(rig, take), 0);
        playback->shown_state = NONE;
    }
}

static bool plays_clip(const Player *player, const Track *track) {
    return track->state != NONE && track->state >= player->rig->first_clip_state;
}

void playback_catch_up(const Player *player, Critic *critic) {
    bool has_started = player->animator->has_started;
    bool keeps_machine =
        has_started && player->playback->seen.key.machine.id == player->rig->key.machine.id;
    if (has_started && !keeps_machine) {
        forget_machine(player);
    }
    if (is_new(player)) {
        start_afresh(player, keeps_machine);
    }

    take_in_lists(player, critic);
    take_in_choice(player, critic, !keeps_machine);

    Track *track = current_track(player->playback, 0);
    if (plays_clip(player, track)) {
        track->loops = player->animator->loop;
    }
    if (player->animator->time != player->playback->seen.time) {
        track_seek(player, track, player->animator->time);
    }
    playback_publish(player);
}

void playback_publish(const Player *player) {
    ReedAnimator *animator = player->animator;
    Playback *playback = player->playback;
    const Track *track = current_track(playback, 0);
    bool is_clip = plays_clip(player, track);

    // A name that matched nothing stays as it was written, since another model may have it.
    if (track->state != playback->shown_state) {
        ReedName none = {0};
        ReedName name = track->state == NONE ? none : player->rig->states.items[track->state].name;
        animator->clip = is_clip ? name : none;
        animator->state = is_clip ? none : name;
        playback->shown_state = track->state;
    }

    Blend blend;
    blend_state(player, track->state, 1, &blend);
    animator->loop = is_clip ? track->loops : animator->loop;
    animator->time = phase_seconds(track->phase, blend.duration);

    playback->seen.clip = animator->clip;
    playback->seen.state = animator->state;
    playback->seen.loop = animator->loop;
    playback->seen.time = animator->time;
}

uint64_t playback_hash(const Playback *playback, uint64_t seed) {
    seed = reed_hash_bytes(&playback->root_shift, sizeof playback->root_shift, seed);
    seed = reed_hash_bytes(playback->tracks, playback->track_count * sizeof(Track), seed);
    seed = reed_hash_bytes(playback->parameters, playback->parameter_count * sizeof(Dial), seed);
    seed = reed_hash_bytes(playback->layer_weights, playback->layer_count * sizeof(Dial), seed);
    return reed_hash_bytes(playback->morphs, playback->morph_count * sizeof(HandMorph), seed);
}
