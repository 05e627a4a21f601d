/// Making and running a world. This header brings in the rest of the module.
///
///     ReedWorldConfig config = {.types = reed_host_types(host), .jobs = jobs};
///     reed_config_add_system(&config, &movement);
///     ReedWorld *world = reed_world_create(&config, &error);
///     reed_world_tick(world, 1.0f / 60);
#pragma once

#include <reed/jobs.h>
#include <reed/labels.h>
#include <reed/system.h>

#define REED_DEFAULT_ENTITY_LIMIT (1u << 22)

/// Zeroed, it makes an empty world. A mistake in adding to it is reported by reed_world_create.
typedef struct ReedWorldConfig {
    ReedTypeList types;           ///< The components among them get columns. Not retained.
    ReedJobs *jobs;               ///< Optional. It outlives the world.
    const ReedStrategy *strategy; ///< Null selects reed_strategy_sequential.
    uint32_t entity_limit;        ///< Zero selects the default. It costs only address space.
    bool delay_removal;           ///< As ReedType.delay_removal, for every type.

    struct ReedWorldPlan *plan; ///< Private.
} ReedWorldConfig;

/// Copies `system`. Adding a name twice is a mistake.
REED_API void reed_config_add_system(ReedWorldConfig *config, const ReedSystem *system);

/// Adds `system` unless one of its name is added, before or after.
REED_API void reed_config_need_system(ReedWorldConfig *config, const ReedSystem *system);

/// Systems that belong together. A bundle with no `set_up` is abstract: it can be needed, and some
/// bundle that `implements` it must then be added.
typedef struct ReedBundle {
    const char *name;
    void (*set_up)(ReedWorldConfig *config); ///< Adds and needs systems and other bundles.
    const struct ReedBundle *implements;
} ReedBundle;

/// Sets the bundle up. Adding it twice is a mistake.
REED_API void reed_config_add_bundle(ReedWorldConfig *config, const ReedBundle *bundle);

/// Sets the bundle up unless it has been already.
REED_API void reed_config_need_bundle(ReedWorldConfig *config, const ReedBundle *bundle);

/// Offers `object` to pointers marked `.wire` whose C type is `c_type`. `name` may be null; a
/// pointer with `.named` takes only the object of that name. All three outlive the world.
REED_API void reed_config_add_object(ReedWorldConfig *config, const char *c_type, const char *name,
                                     void *object);

/// Returns what `field` asks for, or null to leave it to the next resolver.
typedef void *ReedResolver(ReedContext context, const ReedField *field);

/// Resolvers are asked in the order added, before the world's own rules.
REED_API void reed_config_add_resolver(ReedWorldConfig *config, ReedResolver *resolver, void *self);

/// Injects every system, initialises each in order, and then the strategy. Takes what was added
/// to `config` out of it, even on failure, which fills `error` and returns null.
REED_API ReedWorld *reed_world_create(ReedWorldConfig *config, ReedError *error);

/// Destroys every entity, which listeners hear of, and then disposes of the systems.
REED_API void reed_world_destroy(ReedWorld *world);

/// Runs the systems once, for `delta` seconds of game time. Not from a callback, and nor is
/// destroying the world.
REED_API void reed_world_tick(ReedWorld *world, float delta);

/// How many ticks have begun: zero before the first, one during and after it.
REED_API uint64_t reed_world_tick_count(const ReedWorld *world);

/// Null when the configuration had none.
REED_API ReedJobs *reed_world_jobs(const ReedWorld *world);

/// The first object added with this C type, or null.
REED_API void *reed_world_object(const ReedWorld *world, const char *c_type);

/// A name for a component's field that is marked `.changing`. It lasts while such a field of this
/// world holds it at the end of each tick, so text that is new in every tick costs no lasting
/// memory. To keep a copy anywhere else, intern or borrow its text. Not from a parallel system.
REED_API ReedName reed_world_changing_name(ReedWorld *world, ReedString text);

/// A hash of the tick count, the entities, their labels, every saved field, and what systems add.
/// The same steps give the same hash in any process and on any number of threads.
REED_API uint64_t reed_world_hash(ReedWorld *world);
