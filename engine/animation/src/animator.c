// What games ask of an animator.
#include "internal.h"

/// As player_view, for an entity that must have an animator.
static bool view(ReedWorld *world, ReedEntity entity, StandIn *stand_in, Player *player) {
    Animation *animation = animation_of(world);
    bool has_animator = reed_column_get(animation->animators, entity) != NULL;
    if (has_animator) {
        *player = player_view(animation, entity, stand_in);
    }
    return has_animator;
}

static uint32_t choose_layer(const Player *player, const char *name) {
    Critic critic = critic_of(player);
    return !name || !*name ? 0 : find_layer(&critic, NULL, player->rig, name);
}

/// As player_open, and gives the layer's current track. Null when there is no such layer either.
static Track *open_layer(ReedWorld *world, ReedEntity entity, const char *name, Player *player) {
    uint32_t layer =
        player_open(animation_of(world), entity, player) ? choose_layer(player, name) : NONE;
    return layer == NONE ? NULL : current_track(player->playback, layer);
}

static void complain_of_state_or_clip(const Player *player, const Layer *layer, const char *name) {
    Names both = {0};
    REED_ARRAY_APPEND(&both.list, layer->states.list.items, layer->states.list.count);
    REED_ARRAY_APPEND(&both.list, player->rig->clips.list.items, player->rig->clips.list.count);

    Critic critic = critic_of(player);
    find_name(&critic, NULL, &both, name, layer->name.id != 0 ? "the layer" : "its animator",
              "state or clip");
    names_free(&both);
}

static uint32_t find_state_or_clip(const Player *player, const Layer *layer, const char *name) {
    Rig *rig = player->rig;
    uint32_t state = names_find(&layer->states, name);
    uint32_t take = names_find(&rig->clips, name);

    // A state "run" does not hide a clip "Run" from those who spell it so.
    bool is_exactly_clip =
        take != NONE && strcmp(reed_name_text(rig->clips.list.items[take]), name) == 0;
    if (state != NONE &&
        (!is_exactly_clip || strcmp(reed_name_text(layer->states.list.items[state]), name) == 0)) {
        return layer->first_state + state;
    }
    if (take == NONE && rig->has_model && !rig->lost_machine) {
        complain_of_state_or_clip(player, layer, name);
    }
    return rig_clip_state(rig, take);
}

void reed_animator_play(ReedWorld *world, ReedEntity entity, const char *name,
                        const ReedPlayClipOptions *options) {
    static const ReedPlayClipOptions defaults = {.loop = true};
    options = options ? options : &defaults;

    Player player;
    Track *track = open_layer(world, entity, reed_name_text(options->layer), &player);
    uint32_t state =
        track ? find_state_or_clip(&player, &player.rig->layers[track->layer], name) : NONE;
    if (state == NONE) {
        return;
    }

    bool starts = track->state != state || track->is_finished || options->restart;
    if (starts) {
        track = track_start(&player, track->layer, state, options->fade);
    }
    if (state >= player.rig->first_clip_state) {
        track->loops = options->loop;
    }
    if (starts) {
        track_seek(&player, track, options->time);
    }
    player.animator->playing = true;
    playback_publish(&player);
}

void reed_animator_cross_fade(ReedWorld *world, ReedEntity entity, const char *name,
                              float seconds) {
    reed_animator_play(world, entity, name, &(ReedPlayClipOptions){.fade = seconds, .loop = true});
}

void reed_animator_stop(ReedWorld *world, ReedEntity entity, const ReedStopClipOptions *options) {
    ReedStopClipOptions chosen = options ? *options : (ReedStopClipOptions){0};
    Player player;
    const Track *track = open_layer(world, entity, reed_name_text(chosen.layer), &player);
    if (track && (track->state != NONE || chosen.fade == 0)) {
        track_start(&player, track->layer, NONE, chosen.fade);
        playback_publish(&player);
    }
}

void reed_animator_seek(ReedWorld *world, ReedEntity entity, float seconds, const char *layer) {
    Player player;
    Track *track = open_layer(world, entity, layer, &player);
    if (track) {
        track_seek(&player, track, seconds);
        playback_publish(&player);
    }
}

bool reed_animator_status(ReedWorld *world, ReedEntity entity, const char *layer,
                          ReedAnimatorStatus *status) {
    StandIn stand_in;
    Player player;
    uint32_t number = view(world, entity, &stand_in, &player) ? choose_layer(&player, layer) : NONE;
    if (number == NONE) {
        return false;
    }

    const Track *track = current_track(player.playback, number);
    Blend blend;
    blend_state(&player, track->state, 1, &blend);
    *status = (ReedAnimatorStatus){
        .name = track->state != NONE ? player.rig->states.items[track->state].name : (ReedName){0},
        .time = phase_seconds(track->phase, blend.duration),
        .duration = blend.duration,
        .finished = track->is_finished,
        .fading = track->weight < 1,
        .weight = player.playback->layer_weights[number].target,
    };
    return true;
}

bool reed_animator_finished(ReedWorld *world, ReedEntity entity) {
    ReedAnimatorStatus status;
    return reed_animator_status(world, entity, NULL, &status) && status.finished;
}

ReedVec3 reed_animator_root_shift(ReedWorld *world, ReedEntity entity) {
    StandIn stand_in;
    Player player;
    return view(world, entity, &stand_in, &player) ? player.playback->root_shift : (ReedVec3){0};
}

void reed_animator_set_number(ReedWorld *world, ReedEntity entity, const char *name, float value) {
    Player player;
    if (player_open(animation_of(world), entity, &player)) {
        Critic critic = critic_of(&player);
        playback_set_parameter(&player, find_parameter(&critic, NULL, player.rig, name), value);
    }
}

float reed_animator_get_number(ReedWorld *world, ReedEntity entity, const char *name) {
    StandIn stand_in;
    Player player;
    if (!view(world, entity, &stand_in, &player)) {
        return 0;
    }

    Critic critic = critic_of(&player);
    uint32_t parameter = find_parameter(&critic, NULL, player.rig, name);
    return parameter != NONE ? player.playback->parameters[parameter].target : 0;
}

void reed_animator_set_boolean(ReedWorld *world, ReedEntity entity, const char *name, bool value) {
    reed_animator_set_number(world, entity, name, value);
}

bool reed_animator_get_boolean(ReedWorld *world, ReedEntity entity, const char *name) {
    return reed_animator_get_number(world, entity, name) != 0;
}

void reed_animator_trigger(ReedWorld *world, ReedEntity entity, const char *name) {
    reed_animator_set_number(world, entity, name, 1);
}

void reed_animator_reset_trigger(ReedWorld *world, ReedEntity entity, const char *name) {
    reed_animator_set_number(world, entity, name, 0);
}

void reed_animator_set_layer_weight(ReedWorld *world, ReedEntity entity, const char *layer,
                                    float weight) {
    Player player;
    const Track *track = open_layer(world, entity, layer, &player);
    if (track) {
        dial_set(player.playback, &player.playback->layer_weights[track->layer],
                 fminf(fmaxf(weight, 0), 1));
    }
}

void reed_animator_set_morph(ReedWorld *world, ReedEntity entity, const char *name, float weight) {
    Player player;
    if (player_open(animation_of(world), entity, &player)) {
        Critic critic = critic_of(&player);
        playback_set_morph(&player, &critic, NULL, name, weight);
    }
}

void reed_animator_reset_morph(ReedWorld *world, ReedEntity entity, const char *name) {
    Player player;
    if (!player_open(animation_of(world), entity, &player)) {
        return;
    }

    Critic critic = critic_of(&player);
    Playback *playback = player.playback;
    HandMorph *hand = playback_find_morph(playback, find_morph(&critic, NULL, player.rig, name));
    if (hand) {
        *hand = playback->morphs[--playback->morph_count];
    }
}

float reed_animator_get_morph(ReedWorld *world, ReedEntity entity, const char *name) {
    StandIn stand_in;
    Player player;
    if (!view(world, entity, &stand_in, &player)) {
        return 0;
    }

    Critic critic = critic_of(&player);
    uint32_t morph = find_morph(&critic, NULL, player.rig, name);
    const HandMorph *hand = playback_find_morph(player.playback, morph);
    if (hand) {
        return hand->weight.target;
    }
    return morph != NONE ? pose_now(player.animation, entity)->pose.weights[morph] : 0;
}

bool reed_animator_bone(ReedWorld *world, ReedEntity entity, const char *name,
                        ReedBonePlace *place) {
    Animation *animation = animation_of(world);
    if (!reed_column_get(animation->animators, entity)) {
        return false;
    }

    const Cache *cache = pose_now(animation, entity);
    uint32_t bone = find_bone(&(Critic){animation, .entity = entity}, NULL, cache->rig, name);
    if (bone == NONE) {
        return false;
    }

    ReedAffine model = reed_entity_world_transform(world, entity);
    ReedAffine matrix = reed_affine_multiply(&model, &cache->pose.nodes[bone]);
    reed_affine_decompose(&matrix, &place->position, &place->rotation, &place->scale);
    return true;
}
