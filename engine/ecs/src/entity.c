#include "internal.h"

/// In ReedGenerations.of_word. No entity has it, the null one included.
#define MIXED_GENERATIONS 2

void entities_initialize(ReedWorld *world, uint32_t limit) {
    EntityManager *entities = &world->entities;
    entities->limit = (uint32_t)reed_align(REED_MIN(limit, UINT32_MAX / 2), CHUNK_SIZE);
    entities->generations.of_index = pages_reserve(world, sizeof(uint32_t));
    entities->generations.of_word = REED_NEW_ARRAY(uint32_t, entities->limit / REED_WORD_BITS);
    entities->plain = reed_archetype_create(world, (ReedTypeSet){0});
}

void entities_dispose(ReedContext context) {
    EntityManager *entities = context.self;
    pages_release(context.world, entities->generations.of_index, sizeof(uint32_t));
    reed_free(entities->generations.of_word);
    labels_free(&context.world->labels);

    ReedBitset *sets[] = {&entities->alive,      &entities->suspended, &entities->paused,
                          &entities->changed,    &entities->toggled,   &entities->dying,
                          &entities->free_blocks};
    for (size_t i = 0; i < REED_COUNT(sets); i++) {
        reed_bitset_free(sets[i]);
    }

    REED_ARRAY_EACH(archetype, &entities->archetypes) {
        reed_bitset_free(&(*archetype)->open_blocks);
    }
    REED_ARRAY_FREE(&entities->archetypes);
    REED_ARRAY_FREE(&entities->block_owners);
    REED_ARRAY_FREE(&entities->hooks);
}

ReedArchetype *reed_archetype_create(ReedWorld *world, const ReedTypeSet components) {
    ReedArchetype *archetype = REED_ARENA_NEW(&world->arena, ReedArchetype, 1);
    archetype->world = world;
    archetype->block = REED_NO_INDEX;
    TYPE_SET_EACH(type, components) {
        archetype->columns[archetype->column_count++] = reed_world_column(world, *type);
    }

    REED_ARRAY_PUSH(&world->entities.archetypes, archetype);
    return archetype;
}

uint32_t reed_world_room(const ReedWorld *world) {
    const EntityManager *entities = &world->entities;
    uint32_t owned_blocks = entities->block_owners.count - entities->free_block_count;
    return entities->limit - owned_blocks * REED_WORD_BITS;
}

/// Adds a block above all that were ever used. `wanted` entities are about to be created.
static uint32_t append_block(EntityManager *entities, uint32_t wanted) {
    uint32_t block = entities->block_owners.count;
    REED_ARRAY_PUSH(&entities->block_owners, NULL);
    entities->generations.of_word[block] = 1;

    if (block % REED_CHUNK_WORDS == 0) {
        pages_commit_chunk(entities->generations.of_index, sizeof(uint32_t),
                           block / REED_CHUNK_WORDS, block * REED_WORD_BITS + wanted,
                           &entities->large_page_end);
        reed_bitset_grow(&entities->alive, block);
        reed_bitset_grow(&entities->dying, block);
        reed_bitset_grow(&entities->changed, block);
    }
    return block;
}

/// Raises the generations of an empty block to the highest among them.
static void level_generations(ReedGenerations generations, uint32_t block) {
    uint32_t *own = generations.of_index + (size_t)block * REED_WORD_BITS;
    uint32_t highest = 0;
    for (size_t i = 0; i < REED_WORD_BITS; i++) {
        highest = REED_MAX(highest, own[i]);
    }
    for (size_t i = 0; i < REED_WORD_BITS; i++) {
        own[i] = highest;
    }
    generations.of_word[block] = highest + 1;
}

/// Gives the archetype, which has no open block, an empty one. False when the world is full.
static bool claim_block(ReedArchetype *archetype, uint32_t wanted) {
    EntityManager *entities = &archetype->world->entities;
    if (reed_world_room(archetype->world) == 0) {
        return false;
    }

    if (entities->free_block_count > 0) {
        archetype->block = reed_bitset_next(&entities->free_blocks, 0);
        reed_bitset_remove(&entities->free_blocks, archetype->block);
        entities->free_block_count--;
        level_generations(entities->generations, archetype->block);
    } else {
        archetype->block = append_block(entities, wanted);
    }

    archetype->primed_places = 0;
    entities->block_owners.items[archetype->block] = archetype;
    reed_bitset_add(&archetype->open_blocks, archetype->block);
    return true;
}

static void close_block(ReedArchetype *archetype, uint32_t block) {
    reed_bitset_remove(&archetype->open_blocks, block);
    if (archetype->block == block) {
        archetype->block = reed_bitset_next(&archetype->open_blocks, block);
    }
}

static inline uint64_t free_places(const EntityManager *entities, uint32_t block) {
    return ~(entities->alive.words[block] | entities->dying.words[block]);
}

/// Takes some of the `free` places of the archetype's lowest block.
static inline void take_places(ReedArchetype *archetype, uint64_t free, uint64_t taken) {
    uint32_t block = archetype->block;
    mark_changed(archetype->world, block, taken);
    reed_bitset_add_word(&archetype->world->entities.alive, block, taken);
    archetype->primed_places &= block == archetype->primed_block ? ~taken : FULL_WORD;
    if (taken == free) {
        close_block(archetype, block);
    }
}

/// Copying a new block's defaults at once costs far less than an entity at a time. A block that is
/// used again is left alone, since one entity that comes and goes would pay for all of it each
/// time.
static __attribute__((noinline)) bool claim_and_prime_block(ReedArchetype *archetype) {
    bool is_new = archetype->world->entities.free_block_count == 0;
    if (!claim_block(archetype, 1)) {
        return false;
    }

    for (uint32_t i = 0; is_new && i < archetype->column_count; i++) {
        column_prime(archetype->columns[i], archetype->block);
    }
    archetype->primed_block = archetype->block;
    archetype->primed_places = is_new ? FULL_WORD : 0;
    return true;
}

ReedEntity reed_entity_create_from(ReedArchetype *archetype) {
    if (archetype->block == REED_NO_INDEX && !claim_and_prime_block(archetype)) {
        return REED_NO_ENTITY;
    }

    EntityManager *entities = &archetype->world->entities;
    uint32_t block = archetype->block;
    uint64_t free = free_places(entities, block);
    uint64_t bit = free & -free;
    uint32_t index = reed_first_index(block, free);
    bool is_primed = block == archetype->primed_block && (archetype->primed_places & bit) != 0;
    take_places(archetype, free, bit);

    for (uint32_t i = 0; i < archetype->column_count; i++) {
        ReedColumn *column = archetype->columns[i];
        if (is_primed) {
            column->present.words[block] |= bit;
            mark_written(column, block, bit);
        } else {
            column_add_new(column, index);
        }
    }
    return (ReedEntity){index, ++entities->generations.of_index[index]};
}

ReedEntity reed_entity_create(ReedWorld *world) {
    return reed_entity_create_from(world->entities.plain);
}

/// The lowest `count` of `bits`.
static uint64_t lowest_bits(uint64_t bits, uint32_t count) {
    uint64_t rest = count < REED_WORD_BITS ? bits : 0;
    for (; rest != 0 && count > 0; count--) {
        rest &= rest - 1;
    }
    return bits & ~rest;
}

/// Moves the generations of some entities of one word on, from free to used or the reverse.
static void advance_generations(EntityManager *entities, uint32_t word, uint64_t bits) {
    uint32_t *generations = entities->generations.of_index + (size_t)word * REED_WORD_BITS;
    if (bits == FULL_WORD) {
        for (size_t i = 0; i < REED_WORD_BITS; i++) {
            generations[i]++;
        }
        return;
    }

    for (; bits != 0; bits &= bits - 1) {
        generations[__builtin_ctzll(bits)]++;
    }
}

bool reed_entity_create_many(ReedArchetype *archetype, uint32_t count, ReedEntity *created) {
    EntityManager *entities = &archetype->world->entities;
    if (count > reed_world_room(archetype->world)) {
        return false;
    }

    for (uint32_t left = count; left > 0;) {
        if (archetype->block == REED_NO_INDEX) {
            claim_block(archetype, left);
        }

        uint32_t block = archetype->block;
        uint64_t free = free_places(entities, block);
        uint64_t taken = lowest_bits(free, left);
        take_places(archetype, free, taken);
        advance_generations(entities, block, taken);
        left -= (uint32_t)__builtin_popcountll(taken);

        for (uint32_t i = 0; i < archetype->column_count; i++) {
            column_add_word(archetype->columns[i], block, taken, count);
        }
        for (; created && taken != 0; taken &= taken - 1) {
            uint32_t index = reed_first_index(block, taken);
            *created++ = (ReedEntity){index, entities->generations.of_index[index]};
        }
    }
    return true;
}

static inline bool is_alive(const ReedWorld *world, ReedEntity entity) {
    return reed_bitset_has(&world->entities.alive, entity.index) &&
           reed_generation_is_current(world->entities.generations, entity);
}

bool reed_entity_is_alive(const ReedWorld *world, ReedEntity entity) {
    return is_alive(world, entity);
}

static __attribute__((noinline)) void call_destroyed_hooks(const EntityManager *entities,
                                                           ReedEntity entity) {
    REED_ARRAY_EACH(hooks, &entities->hooks) {
        if (hooks->destroyed) {
            hooks->destroyed(hooks->user, entity);
        }
    }
}

void reed_entity_destroy(ReedWorld *world, ReedEntity entity) {
    EntityManager *entities = &world->entities;
    if (!is_alive(world, entity)) {
        return;
    }

    // Both sets have room for every block, so this can do without their checks.
    check_not_frozen(world);
    uint32_t word = entity.index / REED_WORD_BITS;
    entities->alive.words[word] &= ~reed_bit(entity.index);
    entities->dying.words[word] |= reed_bit(entity.index);
    entities->dying.used_chunks[word / REED_CHUNK_WORDS] = true;
    entities->has_unheard_deaths = true;

    if (entities->hooks.count > 0) {
        call_destroyed_hooks(entities, entity);
    }
}

/// Offers the freed places of a block to its archetype or, if it is empty, to every archetype.
static void reopen_block(EntityManager *entities, uint32_t block) {
    ReedArchetype *owner = entities->block_owners.items[block];
    if (entities->alive.words[block] != 0) {
        reed_bitset_add(&owner->open_blocks, block);
        owner->block = REED_MIN(owner->block, block);
        return;
    }

    close_block(owner, block);
    reed_bitset_add(&entities->free_blocks, block);
    entities->free_block_count++;
}

void entities_release_dying(ReedWorld *world) {
    EntityManager *entities = &world->entities;
    labels_release(&world->labels, &entities->dying);

    REED_BITSET_EACH_WORD(word, &entities->dying) {
        uint64_t bits = entities->dying.words[word];
        advance_generations(entities, word, bits);
        entities->generations.of_word[word] = MIXED_GENERATIONS;
        reed_bitset_remove_word(&entities->suspended, word, bits);
        reed_bitset_remove_word(&entities->paused, word, bits);
        reopen_block(entities, word);
    }
    reed_bitset_clear(&entities->dying);
}

ReedEntity reed_entity_at(const ReedWorld *world, size_t index) {
    if (index / REED_WORD_BITS >= world->entities.block_owners.count) {
        return REED_NO_ENTITY;
    }

    uint32_t generation = world->entities.generations.of_index[index];
    return generation % 2 == 1 ? (ReedEntity){(uint32_t)index, generation} : REED_NO_ENTITY;
}

const ReedBitset *reed_world_entities(const ReedWorld *world) {
    return &world->entities.alive;
}

void reed_entity_transmute(ReedWorld *world, ReedEntity entity, const ReedTransmuter *transmuter) {
    TYPE_SET_EACH(type, transmuter->remove) {
        reed_column_remove(reed_world_column(world, *type), entity);
    }
    TYPE_SET_EACH(type, transmuter->add) {
        reed_column_add(reed_world_column(world, *type), entity);
    }
}

static void toggle(ReedWorld *world, ReedBitset *set, ReedEntity entity, bool is_member) {
    if (reed_entity_is_alive(world, entity) && reed_bitset_put(set, entity.index, is_member)) {
        mark_changed(world, entity.index / REED_WORD_BITS, reed_bit(entity.index));
        reed_bitset_add(&world->entities.toggled, entity.index);
    }
}

void reed_entity_set_suspended(ReedWorld *world, ReedEntity entity, bool suspended) {
    toggle(world, &world->entities.suspended, entity, suspended);
}

void reed_entity_set_paused(ReedWorld *world, ReedEntity entity, bool paused) {
    toggle(world, &world->entities.paused, entity, paused);
}

bool reed_entity_is_paused(const ReedWorld *world, ReedEntity entity) {
    return reed_entity_is_alive(world, entity) &&
           reed_bitset_has(&world->entities.paused, entity.index);
}

bool reed_entity_is_active(const ReedWorld *world, ReedEntity entity) {
    return reed_entity_is_alive(world, entity) &&
           !reed_bitset_has(&world->entities.suspended, entity.index);
}

void reed_world_add_hooks(ReedWorld *world, const ReedEntityHooks *hooks) {
    REED_ARRAY_PUSH(&world->entities.hooks, *hooks);
}
