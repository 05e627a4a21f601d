/// Systems: the code that a world runs each tick, and the strategies that run them.
///
/// A system's state is a REED_STRUCT. Each pointer in it that is not `.hidden`, in nested structs
/// too, is a request, which the world meets before it initialises any system:
///
///     ReedColumn *velocity;                                      // by the field's name
///     ReedColumn *places REED_FIELD(.named = "position");
///     ReedSubscription *prey REED_FIELD(.all = "animal", .exclude = "hidden, dead");
///     Score *score;                                              // a system, or an interface
///     Random *dice REED_FIELD(.wire = true);                     // one of the user's objects
///
/// A ReedAspect, ReedArchetype or ReedTransmuter is asked for like a subscription; the last adds
/// `.all` and removes `.exclude`. ReedWorld and ReedJobs need no annotation.
#pragma once

#include <reed/error.h>
#include <reed/subscription.h>

/// Higher priorities run earlier, and equal ones in the order in which they were added.
#define REED_PRIORITY_HIGHEST INT32_MAX
#define REED_PRIORITY_HIGH 10000
#define REED_PRIORITY_NORMAL 0
#define REED_PRIORITY_OPERATIONS (-1000)
#define REED_PRIORITY_LOW (-10000)
#define REED_PRIORITY_LOWEST INT32_MIN

typedef struct ReedSnapshot ReedSnapshot;
typedef void ReedStepFunction(ReedContext context);

/// Only `name` is required. A system with no `begin`, `process` or `end` is a manager: it holds
/// state for others. Strings and types outlive the world.
typedef struct ReedSystem {
    const char *name; ///< Unique in its world.
    int32_t priority;
    bool disabled; ///< Until reed_world_enable_system. Its listeners still hear of changes.

    const ReedType *type; ///< Of its state. Each world makes one, with its defaults, unless...
    void *self;           ///< ...this is given, which then outlives the world.

    /// Called in system order, and `dispose` in the reverse. A failure gets no `dispose`.
    bool (*initialize)(ReedContext context, ReedError *error);
    ReedStepFunction *dispose;

    /// A step is `begin`, `process` on each batch of the aspect's entities, and `end`.
    ReedAspect aspect;
    ReedStepFunction *begin, *end;
    ReedBatchFunction *process;
    ReedBatchFunction *inserted, *removed; ///< As in ReedListener.

    /// Seconds from one step to the next; zero is every tick. It steps at most once a tick and
    /// carries the remainder. The step's `delta` is the time since the last.
    float interval;

    /// Makes a delayed system: the name of a float field in the first of `aspect.all`. Each step
    /// takes `delta` from it, and `process` gets only the entities where it is then at most zero.
    const char *countdown;

    /// Promises that `process` changes nothing but the `writes` components of its own batch, and
    /// reads of other entities only what it does not write. It may then run on many threads, and
    /// beside other such systems. The aspect's components count as read.
    bool parallel;
    ReedTypeSet reads, writes;

    /// Continues the world's hash over any state that is kept outside components.
    uint64_t (*hash)(ReedContext context, uint64_t seed);

    /// Takes or restores that state, for rewinding; see <reed/world_snapshot.h>. The saved fields
    /// of `type` need no help.
    void (*snapshot)(ReedContext context, ReedSnapshot *snapshot);
} ReedSystem;

typedef struct ReedSystemInfo {
    const char *name;
    void *self;
    bool enabled;
    double seconds; ///< Spent in the last tick, under the profiling strategy.
} ReedSystemInfo;

/// Systems are numbered in running order. The first three are the component, entity and
/// subscription managers.
REED_API uint32_t reed_world_system_count(const ReedWorld *world);
REED_API ReedSystemInfo reed_world_system(const ReedWorld *world, uint32_t number);

/// The state of the first system whose `type` this is, or null.
REED_API void *reed_world_state(const ReedWorld *world, const ReedType *type);

/// False when there is no such system. A disabled system's interval and countdowns stand still.
REED_API bool reed_world_enable_system(ReedWorld *world, const char *name, bool enabled);

/// Meets the requests in any reflected struct, as in a system's state.
REED_API bool reed_world_inject(ReedWorld *world, const ReedType *type, void *value,
                                ReedError *error);

/// Decides how one tick runs the systems. The world syncs after `run`.
typedef struct ReedStrategy {
    void *self;
    ReedStepFunction *initialize; ///< Optional. Called after every system's.
    ReedStepFunction *run;
} ReedStrategy;

/// Changes the strategy between ticks, as a profiler does. Calls its `initialize`.
REED_API void reed_world_set_strategy(ReedWorld *world, const ReedStrategy *strategy);

/// For a strategy: syncs, and lets the system take this tick's step unless it is disabled.
REED_API void reed_world_run_system(ReedWorld *world, uint32_t number);

REED_API extern const ReedStrategy reed_strategy_sequential;

/// Sequential, and fills ReedSystemInfo.seconds.
REED_API extern const ReedStrategy reed_strategy_profiling;

/// Shares `parallel` systems among the world's jobs, with the same result as sequential.
REED_API extern const ReedStrategy reed_strategy_parallel;
