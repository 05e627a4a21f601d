// Hands poses to the renderer.
#include "internal.h"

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

void reed_animation_draw(ReedWorld *world, float progress, ReedRenderChanges *changes) {
    Animation *animation = animation_of(world);
    forget_replaced(animation, changes);
    rest_those_without_animators(animation, changes);

    uint32_t first = changes->poses.count;
    REED_BITSET_EACH(index, &animation->animators->present) {
        ReedEntity entity = reed_entity_at(world, index);
        if (!animation->meshes || !reed_column_get_active(animation->meshes, index) ||
            model_is_loading(animation, entity)) {
            continue;
        }

        Cache *cache = cache_at(animation, index);
        if (recipes_add(animation, entity, progress, &cache->drawn_signature)) {
            reed_changes_add_pose(changes, index, cache->rig->skeleton->model);
            reed_bitset_add(&animation->drawn, index);
        }
    }

    for (uint32_t i = 0; i < animation->recipes.list.count; i++) {
        animation->recipes.list.items[i].pose = reed_changes_pose(changes, first + i);
    }
    recipes_cook(animation);
}
