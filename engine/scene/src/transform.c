// Turns the transforms that were written, and those below them, into world transforms.
#include "scenes.h"

/// The arrays of one pass.
typedef struct Pass {
    const ReedBitset *has_transform;
    const ReedTransform *transforms;
    const ReedLinks *links;
    ReedWorldTransform *results;
} Pass;

static inline ReedAffine local_matrix(const ReedTransform *transform) {
    return transform
               ? reed_affine_compose(transform->position, transform->rotation, transform->scale)
               : REED_AFFINE_IDENTITY;
}

/// Adopts entities that were given a transform outside any scene, and drops those that are gone.
static void keep_nodes(Scenes *scenes, ReedBitset *stale) {
    REED_BITSET_EACH_WORD(word, stale) {
        uint64_t strays = stale->words[word] &
                          reed_bitset_word(&scenes->transforms->present, word) &
                          ~reed_bitset_word(&scenes->nodes->present, word);
        for (; strays != 0; strays &= strays - 1) {
            node_adopt(scenes, reed_entity_at(scenes->world, reed_first_index(word, strays)));
        }
        stale->words[word] &= reed_bitset_word(&scenes->nodes->present, word);
    }
}

/// Each node is reached once: the walk leaves a stale descendant to its own turn.
static void add_descendants(const ReedLinks *links, ReedBitset *stale, uint32_t root) {
    for (uint32_t index = links[root].first_child; index != REED_NO_INDEX;) {
        index = next_in_subtree(links, root, index, reed_bitset_put(stale, index, true));
    }
}

static inline void place(const Pass *pass, size_t index) {
    bool has_transform = reed_bitset_has(pass->has_transform, (uint32_t)index);
    ReedAffine local = local_matrix(has_transform ? &pass->transforms[index] : NULL);
    uint32_t parent = pass->links[index].parent;
    pass->results[index].matrix = parent == REED_NO_INDEX
                                      ? local
                                      : reed_affine_multiply(&pass->results[parent].matrix, &local);
}

/// Places the stale ancestors of `index` that the pass, going upwards, has not come to yet.
static void place_ancestors(Scenes *scenes, const Pass *pass, ReedBitset *stale, uint32_t index) {
    ReedIndexArray *ancestors = &scenes->ancestors;
    for (uint32_t parent = pass->links[index].parent;
         parent > index && reed_bitset_put(stale, parent, false);
         parent = pass->links[parent].parent) {
        REED_ARRAY_PUSH(ancestors, parent);
    }

    while (ancestors->count > 0) {
        place(pass, ancestors->items[--ancestors->count]);
    }
}

void transforms_update(Scenes *scenes) {
    ReedBitset *stale = reed_watch_take(scenes->moved);
    keep_nodes(scenes, stale);

    const ReedLinks *links = reed_column_items(scenes->links);
    REED_BITSET_EACH_WORD(word, stale) {
        for (uint64_t bits = stale->words[word]; bits != 0; bits &= bits - 1) {
            add_descendants(links, stale, reed_first_index(word, bits));
        }
    }

    Pass pass = {&scenes->transforms->present, reed_column_items(scenes->transforms), links,
                 reed_column_write_set(scenes->world_transforms, stale)};
    REED_BITSET_EACH_WORD(word, stale) {
        for (uint64_t bits = stale->words[word]; bits != 0; bits &= bits - 1) {
            uint32_t index = reed_first_index(word, bits);
            if (links[index].parent != REED_NO_INDEX && links[index].parent > index) {
                place_ancestors(scenes, &pass, stale, index);
            }
            place(&pass, index);
        }
    }
}

ReedAffine reed_entity_world_transform(ReedWorld *world, ReedEntity entity) {
    const Scenes *scenes = scenes_of(world);
    if (!reed_column_has(scenes->nodes, entity)) {
        return local_matrix(reed_column_get(scenes->transforms, entity));
    }

    uint32_t highest_moved = REED_NO_INDEX;
    for (uint32_t i = entity.index; i != REED_NO_INDEX; i = links_at(scenes, i)->parent) {
        highest_moved = reed_watch_has(scenes->moved, i) ? i : highest_moved;
    }

    // What is stored is right from the parent of the highest entity that moved.
    uint32_t settled =
        highest_moved == REED_NO_INDEX ? entity.index : links_at(scenes, highest_moved)->parent;
    ReedAffine matrix = REED_AFFINE_IDENTITY;
    for (uint32_t i = entity.index; i != settled; i = links_at(scenes, i)->parent) {
        bool has_transform = reed_bitset_has(&scenes->transforms->present, i);
        const ReedTransform *transforms = reed_column_items(scenes->transforms);
        ReedAffine local = local_matrix(has_transform ? &transforms[i] : NULL);
        matrix = reed_affine_multiply(&local, &matrix);
    }

    const ReedWorldTransform *stored = reed_column_items(scenes->world_transforms);
    return settled == REED_NO_INDEX ? matrix
                                    : reed_affine_multiply(&stored[settled].matrix, &matrix);
}

bool reed_entity_set_world_transform(ReedWorld *world, ReedEntity entity,
                                     const ReedAffine *matrix) {
    ReedAffine parent = reed_entity_world_transform(world, reed_entity_parent(world, entity));
    ReedAffine inverse;
    if (!reed_entity_is_alive(world, entity) || !reed_affine_invert(&parent, &inverse)) {
        return false;
    }

    ReedAffine local = reed_affine_multiply(&inverse, matrix);
    ReedTransform *transform = REED_ADD(world, entity, ReedTransform);
    reed_affine_decompose(&local, &transform->position, &transform->rotation, &transform->scale);
    return true;
}
