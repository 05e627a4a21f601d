#include "internal.h"

#include <reed/hash.h>

static uint64_t hash_set(const ReedBitset *set, uint64_t seed) {
    REED_BITSET_EACH_WORD(word, set) {
        seed = reed_hash_bytes(&set->words[word], sizeof(uint64_t), seed + word);
    }
    return reed_hash_integer(seed + 1);
}

static uint64_t hash_entities(const EntityManager *entities, uint64_t seed) {
    size_t index_count = (size_t)entities->block_owners.count * REED_WORD_BITS;
    seed = reed_hash_bytes(entities->generations.of_index, index_count * sizeof(uint32_t), seed);
    seed = hash_set(&entities->alive, seed);
    seed = hash_set(&entities->suspended, seed);
    return hash_set(&entities->paused, seed);
}

static uint64_t hash_column(const ReedColumn *column) {
    uint64_t hash = reed_hash_bytes(column->type->name, strlen(column->type->name), 0);
    hash = hash_set(&column->present, hash);
    hash = hash_set(&column->disabled, hash);
    REED_BITSET_EACH(index, &column->present) {
        hash = reed_type_hash(column->type, column->items + index * column->stride, hash);
    }
    return hash;
}

/// A sum over the columns in use, so that neither their order nor an unused type counts.
static uint64_t hash_components(const ComponentManager *components, uint64_t seed) {
    REED_ARRAY_EACH(column, &components->columns) {
        seed += reed_bitset_is_empty(&(*column)->present) ? 0 : hash_column(*column);
    }
    return reed_hash_integer(seed);
}

uint64_t hash_labels_and_systems(ReedWorld *world, uint64_t seed) {
    uint64_t hash = labels_hash(&world->labels, seed);
    REED_ARRAY_EACH(system, &world->plan->systems) {
        if (system->description.interval > 0) {
            hash = reed_hash_bytes(&system->time_owed, sizeof system->time_owed, hash);
        }
        if (system->description.hash) {
            hash = system->description.hash(system_context(world, system), hash);
        }
    }
    return hash;
}

uint64_t reed_world_hash(ReedWorld *world) {
    uint64_t hash = hash_entities(&world->entities, world->tick_count);
    return hash_labels_and_systems(world, hash_components(&world->components, hash));
}
