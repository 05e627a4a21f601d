/// The host's state, which starting and swapping modules share.
#pragma once

#include "module_library.h"

#include <reed/arena.h>
#include <reed/array.h>
#include <reed/map.h>
#include <reed/swap.h>

/// A module that the host knows of.
typedef struct Entry {
    const ReedModule *module;
    ReedLibrary *library; ///< Null when it is linked in.
    uint64_t library_hash;
    char *copy; ///< The file that the library was opened from, if that is to be removed with it.
    ReedNameArray dependencies;
    ReedPhase phase;
    bool is_planned, is_running;
} Entry;

typedef REED_ARRAY(Entry *) Entries;

typedef struct Service {
    const char *name;
    const void *value;
    const Entry *owner; ///< Null for one that the program itself provides.
} Service;

/// The modules that wait for a dependency, innermost first.
typedef struct Chain {
    const char *name;
    const struct Chain *dependent;
} Chain;

typedef REED_ARRAY(ReedFollower) Followers;

struct ReedHost {
    Entries known, running;
    Entries described; ///< Those whose types and functions are registered.
    REED_ARRAY(Service) services;
    REED_ARRAY(const ReedType *) types;
    REED_ARRAY(const ReedFunction *) functions;
    uint32_t passed_phase_count;
    uint64_t revision;

    // Set during a start-up function, which may itself start other modules.
    const Entry *starting;
    const Chain *chain;

    Followers followers; ///< By rank.
    ReedMap retired;     ///< The copies of types that no module has any longer,
    ReedArena arena;     ///< which lie here.
};

struct ReedSwap {
    ReedHost *host;
    Entries going, coming;
    ReedMap successors, predecessors;
    ReedMap kept;
    ReedArena arena;
    bool is_going_back;
};

// module.c

/// Null when none has that name.
Entry *entries_find(const Entries *entries, const char *name);

/// Opens a planned module, which the host does not know until host_admit. Null on failure.
Entry *host_open(const ReedModulePlan *plan, bool opens_copy, ReedError *error);
void host_close(Entry *entry);

/// Fails, admitting nothing, when one of its types has the name of another.
bool host_admit(ReedHost *host, Entry *entry, ReedError *error);

/// Stops the module if it runs, and forgets it and its types.
void host_dismiss(ReedHost *host, Entry *entry);

// successors.c

/// Finds the successors of the types that the going modules list, before any other can claim them.
void successors_choose(ReedSwap *swap);
