/// Threads and locks. For atomics, use <stdatomic.h>.
#pragma once

#include <reed/base.h>

typedef struct ReedThread ReedThread;
typedef struct ReedMutex ReedMutex;
typedef struct ReedCondition ReedCondition;

/// The logical cores that this process may run on.
REED_API uint32_t reed_thread_core_count(void);

/// Null when the system refuses another thread. Every thread must be joined, once, which releases
/// it. Interrupts and requests to end never go to such a thread.
REED_API ReedThread *reed_thread_start(const char *name, void (*run)(void *user), void *user);
REED_API void reed_thread_join(ReedThread *thread);

/// Lets another thread have the core, for loops that wait on a short piece of work.
REED_API void reed_thread_yield(void);

/// A thread does not lock a mutex that it holds, nor destroy one that any thread holds.
REED_API ReedMutex *reed_mutex_create(void);
REED_API void reed_mutex_destroy(ReedMutex *mutex);
REED_API void reed_mutex_lock(ReedMutex *mutex);
REED_API void reed_mutex_unlock(ReedMutex *mutex);

/// Never null. Destroy it only while no thread waits on it.
REED_API ReedCondition *reed_condition_create(void);
REED_API void reed_condition_destroy(ReedCondition *condition);

/// `mutex` is locked. May return early, so call it in a loop.
REED_API void reed_condition_wait(ReedCondition *condition, ReedMutex *mutex);
REED_API void reed_condition_wake_one(ReedCondition *condition);
REED_API void reed_condition_wake_all(ReedCondition *condition);
