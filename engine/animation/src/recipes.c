// Says what a pose is made of, which is cheap, so that it is computed only when that has changed.
// A frame between two ticks takes its clips' times and weights between theirs, and so needs one
// pose and not two.
#include "internal.h"

#include <reed/hash.h>

/// Poses in one job.
#define GRAIN 32

static uint64_t sign(uint64_t signature, uint64_t whole, float a, float b) {
    uint32_t bits[2];
    memcpy(&bits[0], &a, sizeof a);
    memcpy(&bits[1], &b, sizeof b);
    return reed_hash_integer(reed_hash_integer(signature + whole) +
                             ((uint64_t)bits[0] << 32 | bits[1]));
}

static void add_track(Recipes *recipes, const Player *player, const Track *track, float progress) {
    float weight = between(track->previous_weight, track->weight, progress) *
                   dial_read(&player->playback->layer_weights[track->layer], progress);
    Phase phase = track->phase - (Phase)((double)track->last_step * (1 - progress));
    Blend blend;
    blend_state(player, weight > 0 ? track->state : NONE, progress, &blend);

    for (uint32_t i = 0; i < blend.count; i++) {
        Take *take = blend.members[i].take;
        Phase own = track->loops ? phase_wrap(phase + blend.members[i].offset) : phase;
        if (blend.weights[i] > 0) {
            recipes->lacks_clips |= !take->clip;
            REED_ARRAY_PUSH(&recipes->samples,
                            (Sample){take, take->clip, phase_seconds(own, take->duration),
                                     weight * blend.weights[i], track->layer});
        }
    }
}

static Recipe write_recipe(Recipes *recipes, const Player *player, float progress) {
    const Playback *playback = player->playback;
    Recipe recipe = {player->rig,
                     player->entity.index,
                     .first_sample = recipes->samples.count,
                     .first_morph = recipes->morphs.count,
                     .morph_count = playback->morph_count,
                     .holds_root = player->animator->root_motion != REED_ROOT_MOTION_OFF,
                     .root_turns = player->animator->root_turns};

    for (uint32_t layer = 0; layer < playback->layer_count; layer++) {
        for (uint32_t i = 0; i < playback->track_count; i++) {
            if (playback->tracks[i].layer == layer) {
                add_track(recipes, player, &playback->tracks[i], progress);
            }
        }
    }
    recipe.sample_count = recipes->samples.count - recipe.first_sample;

    for (uint32_t i = 0; i < playback->morph_count; i++) {
        const HandMorph *hand = &playback->morphs[i];
        REED_ARRAY_PUSH(&recipes->morphs,
                        (MorphWeight){hand->morph, dial_read(&hand->weight, progress)});
    }
    return recipe;
}

/// For the last recipe written. Never zero.
static uint64_t find_signature(const Recipes *recipes, const Recipe *recipe) {
    uint64_t signature = sign(0, (uintptr_t)recipe->rig, recipe->holds_root, recipe->root_turns);
    for (uint32_t i = recipe->first_sample; i < recipes->samples.count; i++) {
        const Sample *sample = &recipes->samples.items[i];
        signature =
            sign(signature, (uintptr_t)sample->take + sample->layer, sample->time, sample->weight);
    }
    for (uint32_t i = recipe->first_morph; i < recipes->morphs.count; i++) {
        const MorphWeight *morph = &recipes->morphs.items[i];
        signature = sign(signature, morph->morph, morph->weight, 0);
    }
    return signature | 1;
}

Recipe *recipes_add(Recipes *recipes, const Player *player, float progress, uint64_t *signature) {
    // One that did not step in the last tick, being paused or off, has nowhere to slide from.
    uint64_t last_tick = player->playback->last_tick;
    bool has_stepped =
        last_tick != 0 && last_tick == reed_world_tick_count(player->animation->world);

    Recipe recipe = write_recipe(recipes, player, has_stepped ? progress : 1);
    uint64_t found = find_signature(recipes, &recipe);
    if (found == *signature) {
        recipes->samples.count = recipe.first_sample;
        recipes->morphs.count = recipe.first_morph;
        return NULL;
    }

    *signature = found;
    REED_ARRAY_PUSH(&recipes->list, recipe);
    return &recipes->list.items[recipes->list.count - 1];
}

void recipes_prepare(Recipes *recipes) {
    for (uint32_t i = 0; recipes->lacks_clips && i < recipes->list.count; i++) {
        const Recipe *recipe = &recipes->list.items[i];
        for (uint32_t n = 0; n < recipe->sample_count; n++) {
            Sample *sample = &recipes->samples.items[recipe->first_sample + n];
            sample->clip = take_clip(recipe->rig, sample->take);
        }
    }
}

void recipes_clear(Recipes *recipes) {
    recipes->list.count = recipes->samples.count = recipes->morphs.count = 0;
    recipes->lacks_clips = false;
}

void recipes_free(Recipes *recipes) {
    REED_ARRAY_FREE(&recipes->list);
    REED_ARRAY_FREE(&recipes->samples);
    REED_ARRAY_FREE(&recipes->morphs);
}

const Cache *recipes_add_cached(Animation *animation, ReedEntity entity, float progress) {
    StandIn stand_in;
    Player player = player_view(animation, entity, &stand_in);
    Cache *cache = cache_at(animation, entity.index);
    Recipe *recipe = recipes_add(&animation->recipes, &player, progress, &cache->pose_signature);
    if (!recipe) {
        return cache;
    }

    if (!cache->pose.nodes) {
        const ReedModelData *model = cache->rig->skeleton->model;
        cache->pose.nodes = reed_allocate((model->node_count + 1) * sizeof(ReedAffine) +
                                          model->morph_count * sizeof(float));
        cache->pose.weights = (float *)(cache->pose.nodes + model->node_count);
    }
    recipe->pose = cache->pose;
    return cache;
}

static void cook_range(void *user, uint32_t begin, uint32_t end) {
    const Recipes *recipes = user;
    for (uint32_t i = begin; i < end; i++) {
        pose_compute(recipes, &recipes->list.items[i]);
    }
}

void recipes_cook(Animation *animation) {
    Recipes *recipes = &animation->recipes;
    recipes_prepare(recipes);
    reed_jobs_parallel_for(reed_world_jobs(animation->world), recipes->list.count, GRAIN,
                           cook_range, recipes);
    recipes_clear(recipes);
}

const Cache *pose_now(Animation *animation, ReedEntity entity) {
    const Cache *cache = recipes_add_cached(animation, entity, 1);
    recipes_cook(animation);
    return cache;
}
