// Turns the transforms that were written, and those below them, into world transforms.
#include "scenes.h"

#include <reed/transform.h>

/// The share of all nodes, as one in this many, that is walked before a sweep takes over.
#define WALK_SHARE 32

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

/// One comparison, since REED_NO_INDEX plus one is zero.
static inline bool comes_before_parent(uint32_t index, uint32_t parent) {
    return parent + 1 > index + 1;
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

/// Marks what is below `root`, taking one from `budget` for each node that it looks at, and stops
/// when that runs out. A descendant that is stale already is left to its own turn.
static void walk_down(const ReedLinks *links, ReedBitset *stale, uint32_t root, uint64_t *budget) {
    for (uint32_t index = links[root].first_child; index != REED_NO_INDEX && *budget > 0;
         --*budget) {
        index = next_in_subtree(links, root, index, reed_bitset_put(stale, index, true));
    }
}

/// Marks each node of one word whose parent is stale. Those that come before their parents cannot
/// tell yet, and are listed in `undecided`.
static void sweep_word(const ReedLinks *links, ReedBitset *stale, uint32_t word, uint64_t nodes,
                       ReedIndexArray *undecided) {
    reed_bitset_add_word(stale, word, 0);
    const ReedBitset set = *stale;
    uint64_t bits = set.words[word];

    for (uint64_t rest = nodes & ~bits; rest != 0; rest &= rest - 1) {
        uint32_t index = reed_first_index(word, rest);
        uint32_t parent = links[index].parent;
        if (reed_bitset_has(&set, parent)) {
            set.words[word] = bits |= rest & -rest;
        } else if (comes_before_parent(index, parent)) {
            REED_ARRAY_PUSH(undecided, index);
        }
    }
}

static void sweep(Scenes *scenes, const ReedLinks *links, ReedBitset *stale) {
    const ReedBitset *nodes = &scenes->nodes->present;
    REED_BITSET_EACH_WORD(word, nodes) {
        sweep_word(links, stale, word, nodes->words[word], &scenes->waiting);
    }

    uint64_t budget = UINT64_MAX;
    REED_ARRAY_EACH(index, &scenes->waiting) {
        if (reed_bitset_has(stale, links[*index].parent) && reed_bitset_put(stale, *index, true)) {
            walk_down(links, stale, *index, &budget);
        }
    }
    scenes->waiting.count = 0;
}

/// Walking costs only what moved, but its branches are unpredictable. Once it has gone on for long
/// enough to show that much has moved, one straight sweep over every node is quicker.
static void add_descendants(Scenes *scenes, ReedBitset *stale) {
    const ReedLinks *links = reed_column_items(scenes->links);
    uint64_t budget = (uint64_t)scenes->nodes->present.word_count * REED_WORD_BITS / WALK_SHARE;
    REED_BITSET_EACH(index, stale) {
        budget--;
        walk_down(links, stale, index, &budget);
        if (budget == 0) {
            sweep(scenes, links, stale);
            return;
        }
    }
}

static inline __attribute__((always_inline)) void place(const Pass *pass, size_t index) {
    static const ReedTransform identity = {.rotation.w = 1, .scale = {1, 1, 1}};
    bool has_transform = reed_bitset_has(pass->has_transform, (uint32_t)index);
    const ReedTransform *own = has_transform ? &pass->transforms[index] : &identity;
    ReedAffine local = reed_affine_compose(own->position, own->rotation, own->scale);

    uint32_t parent = pass->links[index].parent;
    ReedAffine *result = &pass->results[index].matrix;
    if (parent == REED_NO_INDEX) {
        *result = local;
        return;
    }

    // As reed_affine_multiply, whose result would pass through the stack.
    const ReedAffine *above = &pass->results[parent].matrix;
    result->x = reed_affine_vector(above, local.x);
    result->y = reed_affine_vector(above, local.y);
    result->z = reed_affine_vector(above, local.z);
    result->origin = reed_affine_point(above, local.origin);
}

/// Places the stale ancestors of `index` that the pass, going upwards, has not come to yet.
static void place_ancestors(Scenes *scenes, const Pass *pass, ReedBitset *stale, uint32_t index) {
    ReedIndexArray *ancestors = &scenes->waiting;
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
    add_descendants(scenes, stale);

    const ReedLinks *links = reed_column_items(scenes->links);
    Pass pass = {&scenes->transforms->present, reed_column_items(scenes->transforms), links,
                 reed_column_write_set(scenes->world_transforms, stale)};
    REED_BITSET_EACH_WORD(word, stale) {
        for (uint64_t bits = stale->words[word]; bits != 0; bits &= bits - 1) {
            uint32_t index = reed_first_index(word, bits);
            if (comes_before_parent(index, links[index].parent)) {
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
