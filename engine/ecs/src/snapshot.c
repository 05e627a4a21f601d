#include "internal.h"

void reed_snapshot_bitset(ReedSnapshot *snapshot, ReedBitset *set) {
    // A chunk that is in use stays so: that is how a column knows which of its pages exist.
    if (snapshot->is_restoring && set->word_count > 0) {
        memset(set->words, 0, set->word_count * sizeof *set->words);
    }

    uint32_t word = snapshot->is_restoring ? 0 : reed_bitset_next_word(set, 0);
    for (REED_SNAPSHOT(snapshot, word); word != REED_NO_INDEX; REED_SNAPSHOT(snapshot, word)) {
        reed_bitset_add_word(set, word, 0);
        REED_SNAPSHOT(snapshot, set->words[word]);
        word = snapshot->is_restoring ? 0 : reed_bitset_next_word(set, word + 1);
    }
}

static void snapshot_archetypes(EntityManager *entities, ReedSnapshot *snapshot) {
    uint64_t count = reed_snapshot_number(snapshot, entities->archetypes.count);
    for (uint32_t i = 0; i < entities->archetypes.count; i++) {
        ReedArchetype *archetype = entities->archetypes.items[i];
        if (i < count) {
            reed_snapshot_bitset(snapshot, &archetype->open_blocks);
            REED_SNAPSHOT(snapshot, archetype->block);
        } else {
            reed_bitset_clear(&archetype->open_blocks);
            archetype->block = REED_NO_INDEX;
        }
        archetype->primed_places = snapshot->is_restoring ? 0 : archetype->primed_places;
    }
}

static void snapshot_entities(EntityManager *entities, ReedSnapshot *snapshot) {
    // A block that is appended is taken to have had no entities.
    ReedGenerations generations = entities->generations;
    size_t block_size = REED_WORD_BITS * sizeof *generations.of_index;
    if (snapshot->is_restoring) {
        memset(generations.of_index, 0, entities->block_owners.count * block_size);
        memset(generations.of_word, 0, entities->block_owners.count * sizeof *generations.of_word);
    }

    REED_SNAPSHOT_ARRAY(snapshot, &entities->block_owners);
    uint32_t block_count = entities->block_owners.count;
    reed_snapshot_bytes(snapshot, generations.of_index, block_count * block_size);
    reed_snapshot_bytes(snapshot, generations.of_word, block_count * sizeof *generations.of_word);

    reed_snapshot_bitset(snapshot, &entities->alive);
    reed_snapshot_bitset(snapshot, &entities->suspended);
    reed_snapshot_bitset(snapshot, &entities->paused);
    reed_snapshot_bitset(snapshot, &entities->free_blocks);
    REED_SNAPSHOT(snapshot, entities->free_block_count);
    snapshot_archetypes(entities, snapshot);
}

static void snapshot_column(ReedColumn *column, ReedSnapshot *snapshot) {
    uintptr_t type = reed_snapshot_number(snapshot, (uintptr_t)column->type);
    REED_ASSERT(type == (uintptr_t)column->type);
    reed_snapshot_bitset(snapshot, &column->present);
    reed_snapshot_bitset(snapshot, &column->disabled);

    REED_BITSET_EACH_WORD(word, &column->present) {
        for (uint64_t bits = column->present.words[word]; bits != 0;) {
            uint64_t rest = bits & (bits + (bits & -bits));
            reed_snapshot_bytes(snapshot,
                                column->items + reed_first_index(word, bits) * column->stride,
                                (size_t)__builtin_popcountll(bits ^ rest) * column->stride);
            bits = rest;
        }
    }
}

static void snapshot_columns(ComponentManager *components, ReedSnapshot *snapshot) {
    uint64_t count = reed_snapshot_number(snapshot, components->columns.count);
    for (uint32_t i = 0; i < components->columns.count; i++) {
        ReedColumn *column = components->columns.items[i];
        if (snapshot->is_restoring) {
            reed_column_write_set(column, &column->present);
            REED_BITSET_EACH_WORD(word, &column->present) {
                column->present.words[word] = 0;
            }
            reed_bitset_clear(&column->disabled);
        }

        if (i < count) {
            snapshot_column(column, snapshot);
        }
        if (snapshot->is_restoring) {
            reed_column_write_set(column, &column->present);
        }
    }
}

static void snapshot_fields(const ReedType *type, char *value, ReedSnapshot *snapshot) {
    for (const ReedField *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->kind == REED_KIND_STRUCT) {
            snapshot_fields(field->type, value + field->offset, snapshot);
        } else if (reed_field_is_saved(field)) {
            reed_snapshot_bytes(snapshot, value + field->offset, field->size);
        }
    }
}

static void snapshot_system(ReedWorld *world, System *system, ReedSnapshot *snapshot) {
    ReedSystem *description = &system->description;
    REED_SNAPSHOT(snapshot, description->disabled);
    REED_SNAPSHOT(snapshot, system->time_owed);
    REED_SNAPSHOT(snapshot, system->time_since_step);

    if (description->type && description->type->field_count > 0) {
        snapshot_fields(description->type, description->self, snapshot);
    }
    if (description->snapshot) {
        description->snapshot((ReedContext){world, description->self}, snapshot);
    }
}

void reed_world_snapshot(ReedWorld *world, ReedSnapshot *snapshot) {
    REED_ASSERT(!reed_world_is_busy(world));
    reed_world_sync(world);

    REED_SNAPSHOT(snapshot, world->tick_count);
    snapshot_entities(&world->entities, snapshot);
    snapshot_columns(&world->components, snapshot);
    labels_snapshot(world, snapshot);
    changing_names_snapshot(world, snapshot);
    if (snapshot->is_restoring) {
        subscriptions_match_anew(world);
    }

    uint64_t system_count = reed_snapshot_number(snapshot, world->plan->systems.count);
    REED_ASSERT(system_count == world->plan->systems.count);
    REED_ARRAY_EACH(system, &world->plan->systems) {
        snapshot_system(world, system, snapshot);
    }
}
