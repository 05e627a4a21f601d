// The steps of a swap, and the followers that take them.
#include "host.h"

typedef enum Step {
    LEAVE,
    RETYPE,
    JOIN
} Step;

void reed_host_follow(ReedHost *host, const ReedFollower *follower) {
    Followers *followers = &host->followers;
    uint32_t place = followers->count;
    REED_ARRAY_PUSH(followers, *follower);
    for (; place > 0 && followers->items[place - 1].rank > follower->rank; place--) {
        followers->items[place] = followers->items[place - 1];
    }
    followers->items[place] = *follower;
}

void reed_host_unfollow(ReedHost *host, const void *self) {
    REED_ARRAY_REMOVE_IF(follower, &host->followers, follower->self == self);
}

/// By number, because polling may add and remove followers.
void reed_host_poll(ReedHost *host) {
    for (uint32_t i = 0; i < host->followers.count; i++) {
        const ReedFollower *follower = &host->followers.items[i];
        if (follower->poll) {
            follower->poll(follower->self);
        }
    }
}

bool reed_swap_drops(const ReedSwap *swap, const void *address) {
    REED_ARRAY_EACH(entry, &swap->going) {
        if (reed_library_contains((*entry)->library, address)) {
            return true;
        }
    }
    return false;
}

bool reed_swap_drops_any(const ReedSwap *swap, const void *const *addresses, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (reed_swap_drops(swap, addresses[i])) {
            return true;
        }
    }
    return false;
}

/// Whether the swap can go on. The way back has no way back, so a failure there is only logged.
static bool goes_on(const ReedSwap *swap, bool succeeded, const ReedError *error) {
    if (!succeeded && swap->is_going_back) {
        reed_log_error(REED_LOG_ERROR, "modules", error);
    }
    return succeeded || swap->is_going_back;
}

static bool still_follows(const ReedHost *host, const ReedFollower *wanted) {
    REED_ARRAY_EACH(follower, &host->followers) {
        if (follower->self == wanted->self && follower->leave == wanted->leave) {
            return true;
        }
    }
    return false;
}

static bool tell(const ReedFollower *follower, ReedSwap *swap, Step step, ReedError *error) {
    if (step == JOIN) {
        return !follower->join || goes_on(swap, follower->join(follower->self, swap, error), error);
    }

    void (*call)(void *, ReedSwap *) = step == LEAVE ? follower->leave : follower->retype;
    if (call) {
        call(follower->self, swap);
    }
    return true;
}

/// Goes by a copy of the list, since one follower may make or destroy another.
static bool tell_all(ReedSwap *swap, Step step, ReedError *error) {
    Followers followers = {0};
    REED_ARRAY_APPEND(&followers, swap->host->followers.items, swap->host->followers.count);

    bool succeeded = true;
    for (uint32_t i = 0; succeeded && i < followers.count; i++) {
        const ReedFollower *follower =
            &followers.items[step == LEAVE ? followers.count - 1 - i : i];
        succeeded = !still_follows(swap->host, follower) || tell(follower, swap, step, error);
    }
    REED_ARRAY_FREE(&followers);
    return succeeded;
}

static void dismiss_going(ReedSwap *swap) {
    ReedHost *host = swap->host;
    for (uint32_t i = host->running.count; i-- > 0;) {
        Entry *entry = host->running.items[i];
        if (entries_find(&swap->going, entry->module->name) == entry) {
            host_dismiss(host, entry);
        }
    }
    REED_ARRAY_EACH(entry, &swap->going) {
        host_dismiss(host, *entry);
    }
}

/// `ran` has the modules that were running before the swap.
static bool exchange(ReedSwap *swap, const Entries *ran, ReedError *error) {
    ReedHost *host = swap->host;
    tell_all(swap, LEAVE, error);
    dismiss_going(swap);
    REED_ARRAY_EACH(entry, &swap->coming) {
        if (!goes_on(swap, host_admit(host, *entry, error), error)) {
            return false;
        }
    }

    successors_choose(swap);
    tell_all(swap, RETYPE, error);

    REED_ARRAY_EACH(entry, &swap->coming) {
        const char *name = (*entry)->module->name;
        bool is_due = entries_find(ran, name) ||
                      (!swap->is_going_back && (*entry)->phase < host->passed_phase_count);
        if (is_due && !goes_on(swap, reed_host_start(host, name, error), error)) {
            return false;
        }
    }
    return tell_all(swap, JOIN, error);
}

static void turn_back(ReedSwap *swap) {
    ReedSwap forward = *swap;
    swap->going = forward.coming;
    swap->coming = forward.going;
    swap->successors = forward.predecessors;
    swap->predecessors = forward.successors;
    swap->is_going_back = true;
}

static bool is_stale(const ReedSwap *swap, const Entry *entry, const ReedModulePlan *plan) {
    REED_ARRAY_EACH(dependency, &entry->dependencies) {
        if (entries_find(&swap->going, reed_name_text(*dependency))) {
            return true;
        }
    }
    return module_library_hash(plan->library) != entry->library_hash;
}

static void list_unplanned(ReedSwap *swap, const ReedModulePlan *plans, uint32_t count) {
    REED_ARRAY_EACH(entry, &swap->host->known) {
        bool stays = !(*entry)->is_planned;
        for (uint32_t i = 0; i < count && !stays; i++) {
            stays = strcmp(plans[i].name, (*entry)->module->name) == 0;
        }
        if (!stays) {
            REED_ARRAY_PUSH(&swap->going, *entry);
        }
    }
}

static bool open_changed(ReedSwap *swap, const ReedModulePlan *plans, uint32_t count,
                         ReedError *error) {
    for (const ReedModulePlan *plan = plans; plan < plans + count; plan++) {
        Entry *old = entries_find(&swap->host->known, plan->name);
        if (!plan->library || (old && (!old->is_planned || !is_stale(swap, old, plan)))) {
            continue;
        }

        Entry *entry = host_open(plan, true, error);
        if (!entry) {
            return false;
        }
        REED_ARRAY_PUSH(&swap->coming, entry);
        if (old) {
            REED_ARRAY_PUSH(&swap->going, old);
        }
    }
    return true;
}

static void announce(const ReedSwap *swap) {
    REED_ARRAY_EACH(entry, &swap->going) {
        if (!entries_find(&swap->coming, (*entry)->module->name)) {
            reed_log(REED_LOG_INFO, "modules", "unloaded %s", (*entry)->module->name);
        }
    }
    REED_ARRAY_EACH(entry, &swap->coming) {
        const char *name = (*entry)->module->name;
        reed_log(REED_LOG_INFO, "modules", "%s %s",
                 entries_find(&swap->going, name) ? "reloaded" : "loaded", name);
    }
}

static bool exchange_or_go_back(ReedSwap *swap, ReedError *error) {
    Entries ran = {0};
    REED_ARRAY_APPEND(&ran, swap->host->running.items, swap->host->running.count);

    ReedError cause = {0};
    bool succeeded = exchange(swap, &ran, &cause);
    if (succeeded) {
        announce(swap);
    } else {
        turn_back(swap);
        exchange(swap, &ran, &(ReedError){0});
    }

    if (!succeeded && error) {
        *error = cause;
    }
    REED_ARRAY_FREE(&ran);
    return succeeded;
}

bool reed_host_swap(ReedHost *host, const ReedModulePlan *plans, uint32_t count, ReedError *error) {
    ReedSwap swap = {host};
    list_unplanned(&swap, plans, count);
    bool succeeded = open_changed(&swap, plans, count, error);
    if (!succeeded) {
        turn_back(&swap);
    } else if (swap.going.count + swap.coming.count > 0) {
        succeeded = exchange_or_go_back(&swap, error);
    }

    while (swap.going.count > 0) {
        host_close(swap.going.items[--swap.going.count]);
    }
    REED_ARRAY_FREE(&swap.going);
    REED_ARRAY_FREE(&swap.coming);
    reed_map_free(&swap.successors);
    reed_map_free(&swap.predecessors);
    reed_map_free(&swap.kept);
    reed_arena_free(&swap.arena);
    return succeeded;
}
