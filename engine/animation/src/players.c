// Joins an entity's animator, playback and rig, to be played or only looked at.
#include "internal.h"

bool player_peek(Animation *animation, ReedEntity entity, Player *player) {
    const ReedAnimator *animator = reed_column_get(animation->animators, entity);
    const ReedPlayback *held = reed_column_get(animation->playbacks, entity);
    if (!animator || !held || entity.index >= animation->caches.count) {
        return false;
    }

    const Cache *cache = &animation->caches.items[entity.index];
    RigKey key = entity_rig_key(animation, entity);
    *player = (Player){animation, entity, cache->rig, (ReedAnimator *)animator,
                       (Playback *)&held->playback};
    return cache_fits(cache, &key) && playback_is_current(player);
}

bool player_open(Animation *animation, ReedEntity entity, Player *player) {
    ReedAnimator *animator = reed_column_write(animation->animators, entity);
    ReedPlayback *held = animator ? reed_column_write(animation->playbacks, entity) : NULL;
    if (animator && !held) {
        animator->has_started = false;
        held = reed_column_add(animation->playbacks, entity);
    }
    if (!held) {
        return false;
    }

    *player = (Player){animation, entity, rig_of(animation, entity), animator, &held->playback};
    if (!playback_is_current(player)) {
        Critic critic = critic_of(player);
        playback_catch_up(player, &critic);
        if (!animation->meshes || !reed_column_has(animation->meshes, entity)) {
            criticize(&critic, NULL, ANIMATOR_NEEDS_MESH);
        }
    }
    return true;
}

Player player_view(Animation *animation, ReedEntity entity, StandIn *stand_in) {
    Rig *rig = rig_of(animation, entity);
    Player player;
    if (player_peek(animation, entity, &player)) {
        return player;
    }

    const ReedAnimator *animator = reed_column_get(animation->animators, entity);
    const ReedPlayback *held = animator ? reed_column_get(animation->playbacks, entity) : NULL;
    stand_in->animator = animator ? *animator : animation->idle;
    stand_in->animator.has_started &= held != NULL;
    if (held) {
        stand_in->playback = held->playback;
    }

    player = (Player){animation, entity, rig, &stand_in->animator, &stand_in->playback};
    Critic critic = critic_of(&player);
    playback_catch_up(&player, &critic);
    return player;
}
