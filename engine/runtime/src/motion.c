#include "motion.h"

#include <reed/hash.h>
#include <reed/scene.h>
#include <reed/world_transform.h>

void motion_free(Motion *motion) {
    REED_ARRAY_FREE(&motion->placements);
    reed_bitset_free(&motion->moving);
    reed_bitset_free(&motion->changed);
    reed_bitset_free(&motion->jumping);
    REED_ARRAY_FREE(&motion->held_places);
    reed_bitset_free(&motion->held);
    reed_bitset_free(&motion->following);
    reed_bitset_free(&motion->was_following);
}

/// A change outside a tick, like an entity's first appearance, has nowhere to slide from.
static void take_changes(Motion *motion, bool in_tick) {
    const ReedBitset *written = reed_watch_take(motion->watch);
    REED_BITSET_EACH(index, written) {
        ReedEntity entity = reed_entity_at(motion->world, index);
        const ReedWorldTransform *transform = reed_column_get(motion->transforms, entity);
        REED_ARRAY_EXTEND(&motion->placements, index + 1);

        Placement *placement = &motion->placements.items[index];
        bool slides = in_tick && transform && placement->generation == entity.generation &&
                      !reed_bitset_has(&motion->jumping, index);
        ReedAffine now = transform ? transform->matrix : REED_AFFINE_IDENTITY;

        *placement = (Placement){slides ? placement->current : now, now, entity.generation,
                                 placement->jump_count + !slides};
        reed_bitset_put(&motion->moving, index, slides);
        reed_bitset_add(&motion->changed, index);
    }
}

void motion_end_tick(Motion *motion) {
    if (motion->watch) {
        reed_bitset_add_all(&motion->changed, &motion->moving);
        reed_bitset_clear(&motion->moving);
        take_changes(motion, true);
        reed_bitset_clear(&motion->jumping);
    }
}

void motion_jump(Motion *motion) {
    if (motion->watch) {
        take_changes(motion, false);
    }
}

void motion_begin_frame(Motion *motion, ReedWorld *world) {
    if (!motion->watch) {
        motion->world = world;
        motion->transforms = REED_COLUMN(world, ReedWorldTransform);
        motion->watch = reed_watch_create(REED_COLUMN(world, ReedWorldTransform));
    }
    take_changes(motion, false);
    reed_bitset_add_all(&motion->changed, &motion->moving);

    REED_BITSET_EACH_WORD(word, &motion->was_following) {
        reed_bitset_add_word(&motion->changed, word,
                             motion->was_following.words[word] &
                                 ~reed_bitset_word(&motion->following, word));
    }
}

void motion_end_frame(Motion *motion) {
    reed_bitset_clear(&motion->changed);
    reed_bitset_clear(&motion->was_following);
    reed_bitset_add_all(&motion->was_following, &motion->following);
    reed_bitset_clear(&motion->following);
    reed_bitset_clear(&motion->held);
}

uint32_t motion_take(const Motion *motion, ReedEntity entity) {
    bool is_placed = entity.index < motion->placements.count;
    uint32_t parts[] = {entity.index, entity.generation,
                        is_placed ? motion->placements.items[entity.index].jump_count : 0};
    return (uint32_t)reed_hash_bytes(parts, sizeof parts, 0);
}

static ReedAffine slide(const Motion *motion, uint32_t index, float progress) {
    if (index >= motion->placements.count || motion->placements.items[index].generation == 0) {
        return REED_AFFINE_IDENTITY;
    }

    const Placement *placement = &motion->placements.items[index];
    if (progress >= 1 || !reed_bitset_has(&motion->moving, index)) {
        return placement->current;
    }
    return reed_affine_interpolate(&placement->previous, &placement->current, progress);
}

static ReedAffine slide_within(const Motion *motion, uint32_t index, uint32_t parent,
                               float progress) {
    ReedAffine ends[2];
    for (int end = 0; end < 2; end++) {
        ReedAffine above = slide(motion, parent, (float)end);
        ReedAffine own = slide(motion, index, (float)end);
        ReedAffine inverse = REED_AFFINE_IDENTITY;
        reed_affine_invert(&above, &inverse);
        ends[end] = reed_affine_multiply(&inverse, &own);
    }
    return reed_affine_interpolate(&ends[0], &ends[1], progress);
}

ReedAffine motion_transform(const Motion *motion, uint32_t index, float progress) {
    if (!reed_bitset_has(&motion->following, index)) {
        return slide(motion, index, progress);
    }

    ReedAffine below = REED_AFFINE_IDENTITY;
    while (reed_bitset_has(&motion->following, index)) {
        uint32_t parent =
            reed_entity_parent(motion->world, reed_entity_at(motion->world, index)).index;
        ReedAffine place = reed_bitset_has(&motion->held, index)
                               ? motion->held_places.items[index]
                               : slide_within(motion, index, parent, progress);
        below = reed_affine_multiply(&place, &below);
        index = parent;
    }

    ReedAffine above = slide(motion, index, progress);
    return reed_affine_multiply(&above, &below);
}

/// The entity after `entity` in a walk over `root` and its descendants; null after the last.
static ReedEntity next_in_tree(ReedWorld *world, ReedEntity root, ReedEntity entity) {
    ReedEntity next = reed_entity_first_child(world, entity);
    for (; reed_entity_is_null(next) && !reed_entity_equal(entity, root);
         entity = reed_entity_parent(world, entity)) {
        next = reed_entity_next_sibling(world, entity);
    }
    return next;
}

void motion_hold(Motion *motion, ReedWorld *world, ReedEntity entity, const ReedAffine *place) {
    REED_ASSERT(!reed_entity_is_null(reed_entity_parent(world, entity)));
    REED_ARRAY_EXTEND(&motion->held_places, entity.index + 1);
    void *last = &motion->held_places.items[entity.index];
    bool has_moved = memcmp(last, (const void *)place, sizeof *place) != 0 ||
                     !reed_bitset_has(&motion->was_following, entity.index);
    memcpy(last, place, sizeof *place);
    reed_bitset_add(&motion->held, entity.index);

    for (ReedEntity next = entity; !reed_entity_is_null(next);
         next = next_in_tree(world, entity, next)) {
        reed_bitset_add(&motion->following, next.index);
        if (has_moved) {
            reed_bitset_add(&motion->changed, next.index);
        }
    }
}

void reed_entity_skip_interpolation(ReedWorld *world, ReedEntity entity) {
    Motion *motion = reed_world_object(world, "Motion");
    if (!motion || !motion->watch || !reed_entity_is_alive(world, entity)) {
        return;
    }
    for (ReedEntity next = entity; !reed_entity_is_null(next);
         next = next_in_tree(world, entity, next)) {
        reed_bitset_add(&motion->jumping, next.index);
    }
}
