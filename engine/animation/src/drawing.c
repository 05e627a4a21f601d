// Hands poses to the renderer.
#include "internal.h"

typedef struct Drawing {
    Animation *animation;
    float progress;
    ReedRenderChanges *changes;
} Drawing;

/// A replaced instance is at rest again.
static void forget_replaced(Animation *animation, const ReedRenderChanges *changes) {
    REED_ARRAY_EACH(instance, &changes->instances) {
        if (reed_bitset_put(&animation->drawn, instance->id, false)) {
            cache_at(animation, instance->id)->drawn_signature = 0;
        }
    }
}

static void rest_those_without_animators(Animation *animation, ReedRenderChanges *changes) {
    REED_BITSET_EACH_WORD(word, &animation->drawn) {
        uint64_t bits =
            animation->drawn.words[word] & ~reed_bitset_word(&animation->animators->present, word);
        reed_bitset_remove_word(&animation->drawn, word, bits);
        for (; bits != 0; bits &= bits - 1) {
            reed_changes_add_pose(changes, reed_first_index(word, bits), NULL);
            cache_at(animation, reed_first_index(word, bits))->drawn_signature = 0;
        }
    }
}

static bool is_shown(const Animation *animation, uint32_t index) {
    return animation->meshes && reed_column_get_active(animation->meshes, index);
}

static void add_recipe(const Drawing *drawing, Share *share, const Player *player) {
    Cache *cache = &drawing->animation->caches.items[player->entity.index];
    recipes_add(&share->recipes, player, drawing->progress, &cache->drawn_signature);
}

static void write_recipes(void *user, uint32_t begin, uint32_t end) {
    const Drawing *drawing = user;
    Animation *animation = drawing->animation;
    for (uint32_t i = begin; i < end; i++) {
        // A copy, since neighbouring shares have cache lines in common.
        Share share = animation->shares.items[i];
        for (uint64_t bits = share.left; bits != 0; bits &= bits - 1) {
            uint32_t index = reed_first_index(share.word, bits);
            Player player;
            if (!is_shown(animation, index)) {
                share.left &= ~reed_bit(index);
            } else if (player_peek(animation, reed_entity_at(animation->world, index), &player)) {
                add_recipe(drawing, &share, &player);
                share.left &= ~reed_bit(index);
            }
        }
        animation->shares.items[i] = share;
    }
}

/// Writes the recipes that were left, and makes room for the poses of all.
static void finish_recipes(const Drawing *drawing, Share *share) {
    Animation *animation = drawing->animation;
    for (uint64_t bits = share->left; bits != 0; bits &= bits - 1) {
        ReedEntity entity = reed_entity_at(animation->world, reed_first_index(share->word, bits));
        if (!model_is_loading(animation, entity)) {
            StandIn stand_in;
            Player player = player_view(animation, entity, &stand_in);
            add_recipe(drawing, share, &player);
        }
    }
    recipes_prepare(&share->recipes);

    share->first_pose = drawing->changes->poses.count;
    REED_ARRAY_EACH(recipe, &share->recipes.list) {
        reed_changes_add_pose(drawing->changes, recipe->index, recipe->rig->skeleton->model);
        reed_bitset_add(&animation->drawn, recipe->index);
    }
}

static void compute_poses(void *user, uint32_t begin, uint32_t end) {
    const Drawing *drawing = user;
    for (Share *share = drawing->animation->shares.items + begin; begin < end; begin++, share++) {
        for (uint32_t i = 0; i < share->recipes.list.count; i++) {
            Recipe recipe = share->recipes.list.items[i];
            recipe.pose = reed_changes_pose(drawing->changes, share->first_pose + i);
            pose_compute(&share->recipes, &recipe);
        }
    }
}

void reed_animation_draw(ReedWorld *world, float progress, ReedRenderChanges *changes) {
    Animation *animation = animation_of(world);
    forget_replaced(animation, changes);
    rest_those_without_animators(animation, changes);

    Drawing drawing = {animation, progress, changes};
    uint32_t count_before = changes->poses.count;
    shares_deal(animation, false);
    shares_run(animation, write_recipes, &drawing);
    for (uint32_t i = 0; i < animation->share_count; i++) {
        finish_recipes(&drawing, &animation->shares.items[i]);
    }
    if (changes->poses.count > count_before) {
        shares_run(animation, compute_poses, &drawing);
    }
}
