// Matching works on whole words: an aspect is an AND over the presence sets of its columns.
#include "internal.h"

/// In order of address and without repeats, so that equal sets compare equal.
typedef struct ColumnSet {
    const ReedColumn *items[REED_TYPE_SET_LIMIT];
    size_t count;
} ColumnSet;

typedef struct Filter {
    ColumnSet all, one, exclude;
} Filter;

struct ReedSubscription {
    ReedWorld *world;
    Filter filter;
    bool include_inactive;

    ReedBitset members;
    ReedBatches batches;
    bool has_current_batches;

    REED_ARRAY(ReedListener) listeners;
    ReedBitset inserted, removed; ///< What the listeners have yet to hear.
    bool has_news;
};

static ColumnSet column_set(ReedWorld *world, const ReedTypeSet types) {
    ColumnSet set = {0};
    TYPE_SET_EACH(type, types) {
        const ReedColumn *column = reed_world_column(world, *type);
        size_t place = 0;
        while (place < set.count && (uintptr_t)set.items[place] < (uintptr_t)column) {
            place++;
        }

        if (place == set.count || set.items[place] != column) {
            memmove(&set.items[place + 1], &set.items[place], (set.count - place) * sizeof column);
            set.items[place] = column;
            set.count++;
        }
    }
    return set;
}

static inline uint64_t holders(const ReedSubscription *subscription, const ReedColumn *column,
                               uint32_t word) {
    uint64_t bits = reed_bitset_word(&column->present, word);
    return subscription->include_inactive ? bits
                                          : bits & ~reed_bitset_word(&column->disabled, word);
}

static uint64_t match(const ReedSubscription *subscription, uint32_t word) {
    const EntityManager *entities = &subscription->world->entities;
    const Filter *filter = &subscription->filter;

    uint64_t bits = reed_bitset_word(&entities->alive, word);
    if (!subscription->include_inactive) {
        bits &= ~reed_bitset_word(&entities->suspended, word);
    }
    for (size_t i = 0; i < filter->all.count; i++) {
        bits &= holders(subscription, filter->all.items[i], word);
    }
    for (size_t i = 0; i < filter->exclude.count; i++) {
        bits &= ~holders(subscription, filter->exclude.items[i], word);
    }

    uint64_t any = filter->one.count > 0 ? 0 : FULL_WORD;
    for (size_t i = 0; i < filter->one.count; i++) {
        any |= holders(subscription, filter->one.items[i], word);
    }
    return bits & any;
}

static void update_word(ReedSubscription *subscription, uint32_t word) {
    uint64_t before = reed_bitset_word(&subscription->members, word);
    uint64_t after = match(subscription, word);
    if (before == after) {
        return;
    }

    reed_bitset_remove_word(&subscription->members, word, before);
    reed_bitset_add_word(&subscription->members, word, after);
    subscription->has_current_batches = false;

    if (subscription->listeners.count > 0) {
        reed_bitset_add_word(&subscription->inserted, word, after & ~before);
        reed_bitset_add_word(&subscription->removed, word, before & ~after);
        subscription->has_news = true;
    }
}

ReedSubscription *reed_world_subscribe(ReedWorld *world, const ReedAspect *aspect) {
    check_not_frozen(world);
    Filter filter = {column_set(world, aspect->all), column_set(world, aspect->one),
                     column_set(world, aspect->exclude)};
    REED_ARRAY_EACH(known, &world->subscriptions.list) {
        if ((*known)->include_inactive == aspect->include_inactive &&
            memcmp(&(*known)->filter, &filter, sizeof filter) == 0) {
            return *known;
        }
    }

    ReedSubscription *subscription = REED_ARENA_NEW(&world->arena, ReedSubscription, 1);
    *subscription = (ReedSubscription){world, filter, aspect->include_inactive};
    REED_BITSET_EACH_WORD(word, &world->entities.alive) {
        update_word(subscription, word);
    }

    REED_ARRAY_PUSH(&world->subscriptions.list, subscription);
    return subscription;
}

void subscriptions_match_anew(ReedWorld *world) {
    REED_ARRAY_EACH(item, &world->subscriptions.list) {
        ReedSubscription *subscription = *item;
        reed_bitset_clear(&subscription->members);
        REED_BITSET_EACH_WORD(word, &world->entities.alive) {
            reed_bitset_add_word(&subscription->members, word, match(subscription, word));
        }
        subscription->has_current_batches = false;
    }
}

void subscriptions_dispose(ReedContext context) {
    SubscriptionManager *subscriptions = context.self;
    REED_ARRAY_EACH(item, &subscriptions->list) {
        ReedSubscription *subscription = *item;
        reed_bitset_free(&subscription->members);
        reed_bitset_free(&subscription->inserted);
        reed_bitset_free(&subscription->removed);
        reed_batches_free(&subscription->batches);
        REED_ARRAY_FREE(&subscription->listeners);
    }

    REED_ARRAY_FREE(&subscriptions->list);
    REED_ARRAY_FREE(&subscriptions->changed_words);
    reed_batches_free(&subscriptions->news);
}

const ReedBitset *reed_subscription_members(const ReedSubscription *subscription) {
    return &subscription->members;
}

const ReedBatches *reed_subscription_batches(ReedSubscription *subscription) {
    const ReedWorld *world = subscription->world;
    if (!subscription->has_current_batches) {
        check_not_frozen(world);
        reed_batches_fill(&subscription->batches, &subscription->members,
                          subscription->include_inactive ? NULL : &world->entities.paused);
        subscription->has_current_batches = true;
    }
    return &subscription->batches;
}

void subscriptions_prepare_batches(ReedWorld *world) {
    REED_ARRAY_EACH(subscription, &world->subscriptions.list) {
        reed_subscription_batches(*subscription);
    }
}

static void tell(ReedWorld *world, ReedBatchFunction *function, void *self,
                 const ReedBitset *indices) {
    if (!function) {
        return;
    }

    ReedBatches *news = &world->subscriptions.news;
    reed_batches_fill(news, indices, NULL);
    REED_ARRAY_EACH(batch, news) {
        function((ReedContext){world, self}, *batch);
    }
}

void reed_subscription_listen(ReedSubscription *subscription, const ReedListener *listener) {
    ReedWorld *world = subscription->world;
    REED_ASSERT(!world->is_syncing);
    check_not_frozen(world);
    REED_ARRAY_PUSH(&subscription->listeners, *listener);

    world->is_syncing = true;
    tell(world, listener->inserted, listener->self, &subscription->members);
    world->is_syncing = false;
}

void subscription_resume(ReedSubscription *subscription, const ReedListener *listener) {
    REED_ARRAY_PUSH(&subscription->listeners, *listener);
}

void subscriptions_leave(ReedWorld *world, const ReedSwap *swap) {
    REED_ARRAY_EACH(subscription, &world->subscriptions.list) {
        REED_ARRAY_REMOVE_IF(
            listener, &(*subscription)->listeners,
            REED_SWAP_DROPS(swap, listener->inserted, listener->removed, listener->self));
    }
}

static void tell_news(ReedSubscription *subscription) {
    REED_ARRAY_EACH(listener, &subscription->listeners) {
        tell(subscription->world, listener->removed, listener->self, &subscription->removed);
        tell(subscription->world, listener->inserted, listener->self, &subscription->inserted);
    }

    reed_bitset_clear(&subscription->inserted);
    reed_bitset_clear(&subscription->removed);
    subscription->has_news = false;
}

/// Updates every subscription before any listener runs, so that each sees them all in step.
static void run_round(ReedWorld *world) {
    if (world->entities.has_unheard_deaths) {
        reed_bitset_add_all(&world->entities.changed, &world->entities.dying);
        world->entities.has_unheard_deaths = false;
    }

    SubscriptionManager *subscriptions = &world->subscriptions;
    subscriptions->changed_words.count = 0;
    REED_BITSET_EACH_WORD(word, &world->entities.changed) {
        REED_ARRAY_PUSH(&subscriptions->changed_words, word);
    }
    reed_bitset_clear(&world->entities.changed);

    bool may_have_paused = !reed_bitset_is_empty(&world->entities.toggled);
    REED_ARRAY_EACH(subscription, &subscriptions->list) {
        (*subscription)->has_current_batches &= !may_have_paused;
        REED_ARRAY_EACH(word, &subscriptions->changed_words) {
            update_word(*subscription, *word);
        }
    }

    // By number, because a listener may subscribe and so move the list.
    for (uint32_t i = 0; i < subscriptions->list.count; i++) {
        if (subscriptions->list.items[i]->has_news) {
            tell_news(subscriptions->list.items[i]);
        }
    }
}

static bool has_changes(const EntityManager *entities) {
    return entities->has_unheard_deaths || !reed_bitset_is_empty(&entities->changed);
}

bool reed_world_can_sync(const ReedWorld *world) {
    return !world->is_syncing && !world->is_processing;
}

void reed_world_sync(ReedWorld *world) {
    EntityManager *entities = &world->entities;
    if (!reed_world_can_sync(world) || !has_changes(entities)) {
        return;
    }

    world->is_syncing = true;
    do {
        run_round(world);
    } while (has_changes(entities));

    REED_ARRAY_EACH(hooks, &entities->hooks) {
        if (hooks->releasing) {
            hooks->releasing(hooks->user, &entities->dying);
        }
    }

    components_end_sync(world);
    entities_release_dying(world);
    reed_bitset_clear(&entities->toggled);
    world->is_syncing = false;
}

bool reed_world_is_busy(const ReedWorld *world) {
    return world->is_ticking || world->is_syncing || world->is_processing;
}
