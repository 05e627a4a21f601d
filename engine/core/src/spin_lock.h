/// A lock that needs no creation, for the few tables that belong to the whole process.
#pragma once

#include <reed/thread.h>

#include <stdatomic.h>

static inline void spin_lock(atomic_bool *lock) {
    while (atomic_exchange_explicit(lock, true, memory_order_acquire)) {
        reed_thread_yield();
    }
}

static inline void spin_unlock(atomic_bool *lock) {
    atomic_store_explicit(lock, false, memory_order_release);
}
