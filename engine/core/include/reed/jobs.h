/// A pool of worker threads. Every function but create and destroy may be called from any thread,
/// jobs included.
#pragma once

#include <reed/base.h>

typedef struct ReedJobs ReedJobs;

/// `thread_count` threads, the caller among them, share parallel work; zero selects one a core.
/// Workers start when first needed.
REED_API ReedJobs *reed_jobs_create(uint32_t thread_count);

/// Finishes every background job first.
REED_API void reed_jobs_destroy(ReedJobs *jobs);

/// At least one, the caller among them.
REED_API uint32_t reed_jobs_thread_count(const ReedJobs *jobs);

typedef void ReedRangeFunction(void *user, uint32_t begin, uint32_t end);

/// Calls `function` on the ranges [0, grain), [grain, 2 × grain) and so on up to `count`, in
/// parallel, and returns when all are done. The ranges do not depend on the number of threads.
/// The caller takes part, and never waits behind a background job. `jobs` may be null.
REED_API void reed_jobs_parallel_for(ReedJobs *jobs, uint32_t count, uint32_t grain,
                                     ReedRangeFunction *function, void *user);

/// Counts unfinished background jobs. Zeroed, it is ready; it must outlive its jobs.
typedef struct ReedJobGroup {
    uint32_t unfinished; ///< Belongs to the job system.
} ReedJobGroup;

/// Queues work that may take long or wait for the disk. Jobs start in order, on a worker even
/// when `thread_count` is one. If the system refuses every worker, the job is run before this
/// returns.
REED_API void reed_jobs_start(ReedJobs *jobs, ReedJobGroup *group, void (*function)(void *user),
                              void *user);

/// When true, all that the group's jobs wrote is visible to the caller.
REED_API bool reed_jobs_finished(ReedJobs *jobs, const ReedJobGroup *group);

/// Returns when the group is finished, running its queued jobs meanwhile.
REED_API void reed_jobs_wait(ReedJobs *jobs, ReedJobGroup *group);
