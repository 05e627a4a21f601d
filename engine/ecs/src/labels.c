#include "internal.h"

#include <reed/hash.h>

static void drop_tag(Labels *labels, uint32_t index) {
    uint64_t tag = reed_map_set(&labels->tag_of_index, index, 0);
    reed_map_set(&labels->index_of_tag, tag, 0);
    labels->has_sum = false;
}

void reed_entity_set_tag(ReedWorld *world, ReedEntity entity, ReedName tag) {
    check_not_frozen(world);
    Labels *labels = &world->labels;
    if (!reed_entity_is_alive(world, entity)) {
        return;
    }

    drop_tag(labels, entity.index);
    if (tag.id == 0) {
        return;
    }

    uint64_t holder = reed_map_set(&labels->index_of_tag, tag.id, entity.index + 1);
    if (holder != 0) {
        reed_map_set(&labels->tag_of_index, holder - 1, 0);
    }
    reed_map_set(&labels->tag_of_index, entity.index, tag.id);
}

ReedName reed_entity_tag(const ReedWorld *world, ReedEntity entity) {
    uint64_t tag = reed_map_get(&world->labels.tag_of_index, entity.index);
    return (ReedName){entity_exists(world, entity) ? (uint32_t)tag : 0};
}

ReedEntity reed_world_tagged(const ReedWorld *world, ReedName tag) {
    uint64_t holder = reed_map_get(&world->labels.index_of_tag, tag.id);
    ReedEntity entity = holder != 0 ? reed_entity_at(world, holder - 1) : REED_NO_ENTITY;
    return reed_entity_is_alive(world, entity) ? entity : REED_NO_ENTITY;
}

static ReedBitset *find_group(const Labels *labels, ReedName group) {
    return reed_map_get_pointer(&labels->group_members, group.id);
}

static ReedBitset *create_group(ReedWorld *world, ReedName group) {
    Labels *labels = &world->labels;
    ReedBitset *members = REED_ARENA_NEW(&world->arena, ReedBitset, 1);
    reed_map_set_pointer(&labels->group_members, group.id, members);

    REED_ARRAY_PUSH(&labels->groups, group);
    ReedName *place = &labels->groups.items[labels->groups.count - 1];
    for (; place > labels->groups.items &&
           strcmp(reed_name_text(place[-1]), reed_name_text(group)) > 0;
         place--) {
        place[0] = place[-1];
    }
    *place = group;
    return members;
}

void reed_entity_set_in_group(ReedWorld *world, ReedEntity entity, ReedName group, bool is_member) {
    check_not_frozen(world);
    ReedBitset *members = find_group(&world->labels, group);
    if (reed_entity_is_alive(world, entity) && (members || is_member)) {
        reed_bitset_put(members ? members : create_group(world, group), entity.index, is_member);
        world->labels.has_sum = false;
    }
}

bool reed_entity_is_in_group(const ReedWorld *world, ReedEntity entity, ReedName group) {
    return entity_exists(world, entity) &&
           reed_bitset_has(reed_world_group(world, group), entity.index);
}

const ReedBitset *reed_world_group(const ReedWorld *world, ReedName group) {
    static const ReedBitset nobody;
    const ReedBitset *members = find_group(&world->labels, group);
    return members ? members : &nobody;
}

const ReedName *reed_world_groups(const ReedWorld *world, uint32_t *count) {
    *count = world->labels.groups.count;
    return world->labels.groups.items;
}

void labels_release(Labels *labels, const ReedBitset *dying) {
    labels->has_sum = false;
    REED_ARRAY_EACH(group, &labels->groups) {
        ReedBitset *members = find_group(labels, *group);
        REED_BITSET_EACH_WORD(word, dying) {
            reed_bitset_remove_word(members, word, dying->words[word]);
        }
    }

    REED_BITSET_EACH(index, dying) {
        if (labels->tag_of_index.count == 0) {
            break;
        }
        drop_tag(labels, index);
    }
}

static uint64_t hash_label(ReedName label, uint64_t seed) {
    ReedString text = reed_name_string(label);
    return reed_hash_bytes(text.text, text.length, seed);
}

/// A sum, so that the order of a map's slots does not count.
static uint64_t sum_labels(const Labels *labels) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < labels->tag_of_index.capacity; i++) {
        ReedMapSlot slot = labels->tag_of_index.slots[i];
        sum += slot.value != 0 ? hash_label((ReedName){(uint32_t)slot.value}, slot.key) : 0;
    }

    REED_ARRAY_EACH(group, &labels->groups) {
        REED_BITSET_EACH(index, find_group(labels, *group)) {
            sum += hash_label(*group, ~(uint64_t)index);
        }
    }
    return sum;
}

uint64_t labels_hash(Labels *labels, uint64_t seed) {
    if (!labels->has_sum) {
        labels->sum = sum_labels(labels);
        labels->has_sum = true;
    }
    return reed_hash_integer(seed ^ labels->sum);
}

void labels_snapshot(ReedWorld *world, ReedSnapshot *snapshot) {
    Labels *labels = &world->labels;
    labels->has_sum = false;
    reed_snapshot_map(snapshot, &labels->tag_of_index);
    reed_snapshot_map(snapshot, &labels->index_of_tag);
    for (uint32_t i = 0; snapshot->is_restoring && i < labels->groups.count; i++) {
        reed_bitset_clear(find_group(labels, labels->groups.items[i]));
    }

    // Groups are never dropped, so each that was taken is still there.
    uint64_t count = reed_snapshot_number(snapshot, labels->groups.count);
    for (uint32_t i = 0; i < count; i++) {
        ReedName group = labels->groups.items[i];
        REED_SNAPSHOT(snapshot, group);
        reed_snapshot_bitset(snapshot, find_group(labels, group));
    }
}

void labels_free(Labels *labels) {
    REED_ARRAY_EACH(group, &labels->groups) {
        reed_bitset_free(find_group(labels, *group));
    }

    REED_ARRAY_FREE(&labels->groups);
    reed_map_free(&labels->group_members);
    reed_map_free(&labels->tag_of_index);
    reed_map_free(&labels->index_of_tag);
}
