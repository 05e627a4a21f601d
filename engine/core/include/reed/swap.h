/// Exchanging the code of loaded modules while the program runs. Whatever holds their functions,
/// types or strings follows the host, and is told of each swap in three steps:
///
///     leave    The old modules still run. Let go of all that reed_swap_drops.
///     retype   They have stopped, and the new types are registered. Migrate values.
///     join     The new modules run. Take up their services.
///
/// Both sets of libraries stay loaded throughout. When a step fails, all three are taken again,
/// from the new modules back to the old; so `leave` may come with no `join` since the last.
#pragma once

#include <reed/module.h>

typedef struct ReedSwap ReedSwap;

/// Each is built on those before it, so it leaves before them and joins after.
typedef enum ReedFollowerRank {
    REED_FOLLOWER_GAME,
    REED_FOLLOWER_EDITOR,
    REED_FOLLOWER_WINDOW,
} ReedFollowerRank;

/// Every function is optional.
typedef struct ReedFollower {
    void *self; ///< Unique among the host's followers.
    ReedFollowerRank rank;
    void (*leave)(void *self, ReedSwap *swap);
    void (*retype)(void *self, ReedSwap *swap);
    bool (*join)(void *self, ReedSwap *swap, ReedError *error);

    /// Called by reed_host_poll, so as often as once a tick.
    void (*poll)(void *self);
} ReedFollower;

/// Copies `follower`. A module that follows stops doing so in its shutdown, at the latest.
REED_API void reed_host_follow(ReedHost *host, const ReedFollower *follower);
REED_API void reed_host_unfollow(ReedHost *host, const void *self);

/// Lets followers take in what has changed on disk, and so may swap modules. For a program's main
/// loop, between ticks and frames, when no code of a loaded module is on the stack.
REED_API void reed_host_poll(ReedHost *host);

/// Changes whenever a loaded module starts, and so may have new services.
REED_API uint64_t reed_host_revision(const ReedHost *host);

/// Makes `plans`, in which each comes after its dependencies, the loaded modules. Those whose
/// libraries have changed are replaced, with all that depend on them; new ones start if their phase
/// has passed; one with no `library` stays as it is. After a failure the old ones run on, and no
/// value is lost. Call it as reed_host_poll.
REED_API bool reed_host_swap(ReedHost *host, const ReedModulePlan *plans, uint32_t count,
                             ReedError *error);

/// Whether a function or a constant lies in a library that is going. `address` may be null.
REED_API bool reed_swap_drops(const ReedSwap *swap, const void *address);

/// The same, for any of several.
#define REED_SWAP_DROPS(swap, ...) \
    reed_swap_drops_any(swap, (const void *const[]){__VA_ARGS__}, \
                        REED_COUNT(((const void *const[]){__VA_ARGS__})))
REED_API bool reed_swap_drops_any(const ReedSwap *swap, const void *const *addresses, size_t count);

/// From `retype` on, what takes a type's place: the type itself if it stays, or else the new one of
/// its name, former name or C name. One that has none is succeeded by an `internal` copy, which
/// lasts as long as the host and gives way to the type if that comes back.
REED_API const ReedType *reed_swap_successor(ReedSwap *swap, const ReedType *type);

/// Zeroed memory that lasts to the end of the swap, way back included, under a key of the owner's.
REED_API void *reed_swap_keep(ReedSwap *swap, const void *owner, uint64_t key, size_t size);

/// Null when nothing is kept there.
REED_API void *reed_swap_kept(const ReedSwap *swap, const void *owner, uint64_t key);

/// As reed_type_migrate, hidden fields included. On the way back, `value` gets exactly what it was
/// under this owner and key.
REED_API void reed_swap_migrate(ReedSwap *swap, const void *owner, uint64_t key,
                                const ReedType *type, void *value, const ReedType *old_type,
                                const void *old_value);
