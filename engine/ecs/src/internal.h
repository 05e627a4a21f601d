// What the module's files share.
#pragma once

#include <reed/arena.h>
#include <reed/map.h>
#include <reed/world_snapshot.h>
#include <reed/world_swap.h>

#define CHUNK_SIZE (REED_CHUNK_WORDS * REED_WORD_BITS)
#define FULL_WORD UINT64_MAX

/// Declares `type` and points it at each place of a ReedTypeSet that is in use.
#define TYPE_SET_EACH(type, set) \
    for (const ReedType *const *type = (set); type < (set) + REED_TYPE_SET_LIMIT && *type; type++)

typedef struct ComponentManager {
    REED_ARRAY(const ReedType *) types;
    REED_ARRAY(ReedColumn *) columns;
    ReedMap by_type;
    bool delay_removal;
} ComponentManager;

/// Indices are handed out in blocks, each one word of a set and owned by one archetype. The lowest
/// free place is always taken, so what comes next follows from the state and not from its history.
struct ReedArchetype {
    ReedWorld *world;
    ReedColumn *columns[REED_TYPE_SET_LIMIT];
    uint32_t column_count;
    ReedBitset open_blocks; ///< Its blocks that have a free place.
    uint32_t block;         ///< The lowest of them, or REED_NO_INDEX.

    /// Free places of one block whose components already hold their defaults.
    uint32_t primed_block;
    uint64_t primed_places;
};

typedef struct EntityManager {
    ReedGenerations generations;
    size_t large_page_end;
    uint32_t limit;

    ReedBitset alive, suspended, paused;

    // Since the last sync.
    ReedBitset changed; ///< In any way that an aspect could notice.
    ReedBitset toggled; ///< Suspended, paused or the reverse.
    ReedBitset dying;
    bool has_unheard_deaths; ///< Some of `dying` have yet to be added to `changed`.

    REED_ARRAY(ReedArchetype *) block_owners;
    ReedBitset free_blocks;
    uint32_t free_block_count;
    REED_ARRAY(ReedArchetype *) archetypes;
    ReedArchetype *plain;
    REED_ARRAY(ReedEntityHooks) hooks;
} EntityManager;

struct ReedWatch {
    ReedColumn *column;
    const void *creator; ///< In the code that made it.
    ReedBitset gathered, taken;
};

typedef struct SubscriptionManager {
    REED_ARRAY(ReedSubscription *) list;
    ReedIndexArray changed_words;
    ReedBatches news;
} SubscriptionManager;

typedef struct Labels {
    ReedMap tag_of_index, index_of_tag; ///< The second holds each index plus one.
    ReedMap group_members;              ///< From a name to its ReedBitset.
    ReedNameArray groups;

    uint64_t sum; ///< Of the hashes of all labels.
    bool has_sum; ///< Until one changes.
} Labels;

typedef struct ChangingNames {
    ReedNameArray borrowed;
    ReedMap marks;                ///< By id, for each of those.
    size_t kept_size, added_size; ///< Bytes: after the last sweep, and since.
} ChangingNames;

typedef struct System {
    ReedSystem description; ///< With `self` filled in.
    bool is_only_needed, is_initialized, is_started, is_stepping;
    bool was_switched; ///< By reed_world_enable_system.
    bool is_resumed;   ///< It carries on from one that a swap took away.
    uint32_t sequence; ///< Orders those of equal priority.
    ReedSubscription *subscription;

    double time_owed, time_since_step;
    float delta; ///< Of the step under way.
    double seconds;

    const ReedField *countdown;
    ReedBitset expired;
    ReedBatches expired_batches;
} System;

typedef struct Object {
    const char *c_type, *name;
    void *pointer;
} Object;

typedef struct Resolver {
    ReedResolver *resolve;
    void *self;
} Resolver;

typedef struct BundleUse {
    const ReedBundle *bundle;
    bool is_added; ///< Rather than only needed.
} BundleUse;

/// What was added to a configuration.
typedef struct ReedWorldPlan {
    REED_ARRAY(System) systems;
    REED_ARRAY(BundleUse) bundles;
    REED_ARRAY(Object) objects;
    REED_ARRAY(Resolver) resolvers;
    uint32_t next_sequence;
    ReedError mistake; ///< The first; its message is empty while there is none.
} Plan;

/// One batch of one system's step.
typedef struct Task {
    const System *system;
    ReedBatch batch;
} Task;

struct ReedWorld {
    EntityManager entities;
    ComponentManager components;
    SubscriptionManager subscriptions;
    Labels labels;
    ChangingNames changing_names;

    bool is_ticking, is_syncing, is_processing;
    bool is_frozen; ///< A parallel system is processing, so entities keep their shape.
    uint64_t tick_count;
    float delta;

    Plan *plan;
    ReedMap state_by_type;
    ReedStrategy strategy;
    REED_ARRAY(Task) tasks;
    ReedJobs *jobs;
    ReedArena arena;
};

/// Whether the entity is alive, or destroyed but not yet released.
static inline bool entity_exists(const ReedWorld *world, ReedEntity entity) {
    const EntityManager *entities = &world->entities;
    return (reed_bitset_has(&entities->alive, entity.index) ||
            reed_bitset_has(&entities->dying, entity.index)) &&
           reed_generation_is_current(entities->generations, entity);
}

/// Ends the program, saying what the parallel system that is processing must do. `type` is the
/// component concerned, or null.
_Noreturn void stop_for_broken_promise(const ReedWorld *world, const ReedType *type,
                                       const char *rule);

static inline void check_not_frozen(const ReedWorld *world) {
    if (world->is_frozen) {
        stop_for_broken_promise(world, NULL,
                                "create, destroy, add, remove and enable in `begin` or `end`, not "
                                "in `process`");
    }
}

/// Notes, for the next sync, a change to some entities of one word, which is in some block.
static inline void mark_changed(ReedWorld *world, uint32_t word, uint64_t bits) {
    check_not_frozen(world);
    world->entities.changed.words[word] |= bits;
    world->entities.changed.used_chunks[word / REED_CHUNK_WORDS] = true;
}

// pages.c

/// Address space for an array with a place for each of the world's entities.
void *pages_reserve(const ReedWorld *world, size_t stride);
void pages_release(const ReedWorld *world, void *items, size_t stride);

/// Commits one chunk of such an array. `dense_count` is how many entities around it are expected
/// to be adjacent; enough of them get large pages.
void pages_commit_chunk(void *items, size_t stride, uint32_t chunk, uint32_t dense_count,
                        size_t *large_page_end);

// hash.c

uint64_t hash_labels_and_systems(ReedWorld *world, uint64_t seed);

// entity.c
void entities_initialize(ReedWorld *world, uint32_t limit);
void entities_release_dying(ReedWorld *world);
void entities_dispose(ReedContext context);

// world.c

/// The steps that give a world the systems in its plan that are not yet initialised.
bool world_add_columns(ReedWorld *world, ReedTypeList types, ReedError *error);
bool world_prepare_systems(ReedWorld *world, ReedError *error);
bool world_start_systems(ReedWorld *world, ReedError *error);

// component.c

/// Reserves the column's array, and makes its defaults.
void column_open(ReedColumn *column);
void column_make_defaults(ReedColumn *column);

/// Gives defaults to some entities of one word, which lack the component. `dense_count` is as in
/// pages_commit_chunk.
void column_add_word(ReedColumn *column, uint32_t word, uint64_t bits, uint32_t dense_count);
void column_add_new(ReedColumn *column, uint32_t index);

/// Writes the defaults into every place of a word that no entity has, without adding any.
void column_prime(ReedColumn *column, uint32_t word);

static inline void mark_written(ReedColumn *column, uint32_t word, uint64_t bits) {
    if (column->watches.count > 0) {
        reed_bitset_add_word(&column->written, word, bits);
    }
}
void components_end_sync(ReedWorld *world);
void components_dispose(ReedContext context);

// bitset.c

typedef void WordVisitor(void *user, uint32_t word, uint64_t bits);

/// Empties the set, and shows `visit` each word that had members, counting upwards.
void bitset_drain(ReedBitset *set, WordVisitor *visit, void *user);

static inline bool bitset_may_have_members(const ReedBitset *set) {
    return set->word_count > REED_CHUNK_WORDS || (set->word_count > 0 && set->used_chunks[0]);
}

// watch.c

/// Shows `visit` the words of the set that reed_watch_take would give, without making one.
void watch_drain(ReedWatch *watch, WordVisitor *visit, void *user);

void watch_destroy(ReedWatch *watch);
void watches_free(ReedColumn *column);
void watches_leave(ReedColumn *column, const ReedSwap *swap);

// subscription.c

/// Brings every list of batches up to date, so that many threads can then ask for them.
void subscriptions_prepare_batches(ReedWorld *world);
void subscriptions_dispose(ReedContext context);

/// Gives every subscription the members that now match, and tells no listener.
void subscriptions_match_anew(ReedWorld *world);

/// As reed_subscription_listen, for one that has heard of the present members in an earlier life.
void subscription_resume(ReedSubscription *subscription, const ReedListener *listener);
void subscriptions_leave(ReedWorld *world, const ReedSwap *swap);

// labels.c
void labels_release(Labels *labels, const ReedBitset *dying);
uint64_t labels_hash(Labels *labels, uint64_t seed);
void labels_snapshot(ReedWorld *world, ReedSnapshot *snapshot);
void labels_free(Labels *labels);

// changing_names.c

/// Forgets the names that no component holds, once enough have gathered to be worth the search.
void changing_names_sweep(ReedWorld *world);
void changing_names_snapshot(ReedWorld *world, ReedSnapshot *snapshot);
void changing_names_free(ChangingNames *names);

// config.c

/// Takes the plan out of `config`, whose first systems are the three managers.
Plan *plan_take(ReedWorldConfig *config, ReedWorld *world);

/// Checks what has been added, and puts the systems in running order.
bool plan_settle(Plan *plan, ReedError *error);
System *plan_find_system(const Plan *plan, const char *name);
void system_free(System *system);
void plan_free(Plan *plan);

// inject.c

/// One that is initialised keeps its archetypes, which hold entities.
bool inject_system(ReedWorld *world, const System *system, ReedError *error);

// system.c
static inline ReedContext system_context(ReedWorld *world, const System *system) {
    return (ReedContext){world, system->description.self, system->delta};
}

/// Finds the system's subscription, columns and countdown.
bool system_prepare(ReedWorld *world, System *system, ReedError *error);

/// Lets `count` adjacent systems take this tick's step together, on `jobs` if that is not null.
void systems_step(ReedWorld *world, System *systems, uint32_t count, ReedJobs *jobs);
