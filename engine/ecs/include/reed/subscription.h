/// Aspects, which describe entities by their components, and subscriptions, which hold the matches.
#pragma once

#include <reed/component.h>

/// The zero aspect matches every active entity.
typedef struct ReedAspect {
    ReedTypeSet all;     ///< It has each of these,
    ReedTypeSet one;     ///< at least one of these, if any are listed,
    ReedTypeSet exclude; ///< and none of these.

    /// Also takes in inactive and paused entities, and counts disabled components.
    bool include_inactive;
} ReedAspect;

/// What every callback is given.
typedef struct ReedContext {
    ReedWorld *world;
    void *self;  ///< The state of the system, listener or lifecycle that is called.
    float delta; ///< The seconds that this step covers; zero outside a step.
} ReedContext;

typedef void ReedBatchFunction(ReedContext context, ReedBatch batch);

/// Its members change only in a sync.
typedef struct ReedSubscription ReedSubscription;

/// Equal aspects share one subscription, which lasts as long as the world. A new one holds the
/// present matches at once.
REED_API ReedSubscription *reed_world_subscribe(ReedWorld *world, const ReedAspect *aspect);

/// Paused ones too. The set is the subscription's own.
REED_API const ReedBitset *reed_subscription_members(const ReedSubscription *subscription);

/// The members that are not paused. Valid until the next sync.
REED_API const ReedBatches *reed_subscription_batches(ReedSubscription *subscription);

/// Both functions are optional, and may change the world; the same sync takes that in.
typedef struct ReedListener {
    void *self;
    ReedBatchFunction *inserted;
    ReedBatchFunction *removed; ///< A destroyed entity still has its components here.
} ReedListener;

/// The listener hears at once of the present members, so it never hears `removed` without having
/// heard `inserted`. It lasts as long as the world. Not during a sync.
REED_API void reed_subscription_listen(ReedSubscription *subscription,
                                       const ReedListener *listener);

/// Brings subscriptions up to date, tells listeners, and releases destroyed entities. Inside a
/// listener or a system's `process` it does nothing.
REED_API void reed_world_sync(ReedWorld *world);

/// False wherever reed_world_sync would do nothing for that reason.
REED_API bool reed_world_can_sync(const ReedWorld *world);

/// Whether a tick, a sync or a system is under way, so that the caller is inside a callback.
REED_API bool reed_world_is_busy(const ReedWorld *world);
