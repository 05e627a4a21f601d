// The animation of one world.
#pragma once

#include "playback.h"

#define ATTACHMENT_NEEDS_MESH "an attachment goes on a child of the entity whose mesh has the bone"
#define ANIMATOR_NEEDS_MESH "an animator goes on the entity that has the mesh"

/// One clip's share of a pose.
typedef struct Sample {
    Take *take;
    const Clip *clip; ///< Null until the take has been laid out.
    float time, weight;
    uint32_t layer;
} Sample;

typedef struct MorphWeight {
    uint32_t morph;
    float weight;
} MorphWeight;

/// All that decides one pose.
typedef struct Recipe {
    Rig *rig;
    uint32_t index;                      ///< Of the entity.
    uint32_t first_sample, sample_count; ///< By layer.
    uint32_t first_morph, morph_count;
    bool holds_root, root_turns;
    ReedPose pose; ///< Where it goes.
} Recipe;

/// Poses that are to be computed together.
typedef struct Recipes {
    REED_ARRAY(Recipe) list;
    REED_ARRAY(Sample) samples;
    REED_ARRAY(MorphWeight) morphs;
    bool lacks_clips;
} Recipes;

/// One thread's piece of a step or a frame: the animators in one word of a set.
typedef struct Share {
    uint32_t word;
    uint64_t left; ///< Those that are not yet done. A job leaves what needs the world's thread.
    Events events;
    Recipes recipes;
    uint32_t first_pose;
} Share;

/// What is kept for an entity only to save work. A signature is the hash of a recipe, or zero.
typedef struct Cache {
    Rig *rig;
    ReedPose pose;
    uint64_t pose_signature, drawn_signature;
} Cache;

/// An attachment whose parent has its bone.
typedef struct Hanger {
    ReedEntity entity;
    const ReedAffine *bone;
} Hanger;

struct Animation {
    ReedWorld *world;
    ReedAssets *assets;
    ReedColumn *animators, *playbacks, *attachments;
    const ReedColumn *meshes; ///< Null in a world that has no such component.
    uint32_t mesh_model_offset;
    ReedAnimator idle; ///< Stands in for the animator of an entity that has none.

    REED_ARRAY(Rig *) rigs;
    ReedMap rig_by_key, skeleton_by_path;
    ReedScene rigs_scene; ///< The top scene when unused rigs were last dropped.
    REED_ARRAY(Cache) caches;

    Events events;
    REED_ARRAY(Share) shares; ///< Those past `share_count` only keep their memory.
    uint32_t share_count;
    bool has_crowd;
    Recipes recipes;
    REED_ARRAY(Hanger) hangers;
    ReedBitset drawn; ///< The instances that the renderer has a pose for.
    ReedMap warnings;
};

// module.c
Animation *animation_of(const ReedWorld *world);

// caches.c

/// `mesh` is a mesh component, or null.
static inline RigKey rig_key(const Animation *animation, const void *mesh,
                             const ReedAnimator *animator) {
    animator = animator ? animator : &animation->idle;
    RigKey key = {
        {0}, animator->machine, animator->root_bone, animator->libraries, animator->events};
    if (mesh) {
        memcpy(&key.model, (const char *)mesh + animation->mesh_model_offset, sizeof key.model);
    }
    return key;
}

static inline RigKey entity_rig_key(const Animation *animation, ReedEntity entity) {
    return rig_key(animation, animation->meshes ? reed_column_get(animation->meshes, entity) : NULL,
                   reed_column_get(animation->animators, entity));
}

uint64_t rig_key_hash(const RigKey *key);

/// Valid until it is called for a higher index.
Cache *cache_at(Animation *animation, uint32_t index);

static inline bool cache_fits(const Cache *cache, const RigKey *key) {
    return cache->rig && memcmp(&cache->rig->key, key, sizeof *key) == 0;
}

/// Makes it if need be, which waits for its files.
Rig *rig_of(Animation *animation, ReedEntity entity);

/// A frame does not wait for a model, as a tick does.
bool model_is_loading(Animation *animation, ReedEntity entity);

/// Drops the rigs that no entity uses, or all of them.
void rigs_sweep(Animation *animation, bool drops_all);

// players.c

/// Room for a player that must leave the world as it is.
typedef struct StandIn {
    ReedAnimator animator;
    Playback playback;
} StandIn;

/// As the next two, on any thread, for an animator that has started and has nothing to take in.
bool player_peek(Animation *animation, ReedEntity entity, Player *player);

/// Starts the animator if need be, and takes in changes to its fields. False when there is none.
bool player_open(Animation *animation, ReedEntity entity, Player *player);

/// The same for reading alone, and also for an entity with no animator. Whether a frame or a tool
/// has looked must make no difference to the game, so changes are taken into `stand_in`.
Player player_view(Animation *animation, ReedEntity entity, StandIn *stand_in);

static inline Critic critic_of(const Player *player) {
    return (Critic){player->animation, .entity = player->entity};
}

// shares.c

/// Deals out the animators that are running, or all of them.
void shares_deal(Animation *animation, bool only_running);

/// Calls `function` on ranges of the shares, in parallel if there are enough animators to pay.
void shares_run(Animation *animation, ReedRangeFunction *function, void *user);
void shares_free(Animation *animation);

/// Steps every running animator, and lists their events.
void shares_step(Animation *animation, float seconds);

// recipes.c

/// Adds the recipe of the player's pose and sets `signature`, unless that is its signature already.
/// Returns the recipe, for the caller to give it a pose, or null. Any thread.
Recipe *recipes_add(Recipes *recipes, const Player *player, float progress, uint64_t *signature);

/// Lays out the clips that the recipes lack, as computing them needs.
void recipes_prepare(Recipes *recipes);
void recipes_clear(Recipes *recipes);
void recipes_free(Recipes *recipes);

/// Has the next recipes_cook bring the entity's cached pose up to date.
const Cache *recipes_add_cached(Animation *animation, ReedEntity entity, float progress);

/// Computes those poses, in parallel.
void recipes_cook(Animation *animation);

/// The entity's pose in the last tick's state.
const Cache *pose_now(Animation *animation, ReedEntity entity);

// pose.c
void pose_compute(const Recipes *recipes, const Recipe *recipe);

// attachments.c
void attachments_place(Animation *animation);

// check.c
void animation_review(ReedWorld *world, ReedSceneReview *file);
