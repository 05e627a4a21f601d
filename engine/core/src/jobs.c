#include <reed/array.h>
#include <reed/jobs.h>
#include <reed/thread.h>

#include <stdatomic.h>

/// One parallel_for. It lives on its caller's stack, and threads claim its ranges one by one.
typedef struct Loop {
    ReedRangeFunction *function;
    void *user;
    uint32_t count, grain, range_count;
    atomic_uint next_range;
    atomic_uint helper_count;
    struct Loop *next;
} Loop;

typedef struct Job {
    void (*function)(void *user);
    void *user;
    ReedJobGroup *group;
    struct Job *next;
} Job;

struct ReedJobs {
    uint32_t thread_count;
    ReedMutex *mutex; ///< Guards all below, and the groups.
    ReedCondition *work_added, *job_finished;
    REED_ARRAY(ReedThread *) workers;
    Loop *loops;
    Job *first_job, **job_tail;
    bool stopping;
};

static void run_ranges(Loop *loop) {
    for (uint32_t range; (range = atomic_fetch_add(&loop->next_range, 1)) < loop->range_count;) {
        uint32_t begin = range * loop->grain;
        loop->function(loop->user, begin, begin + REED_MIN(loop->grain, loop->count - begin));
    }
}

/// Each of these two is called with the mutex held, and returns whether it found work.
static bool help_with_loop(ReedJobs *jobs) {
    for (Loop *loop = jobs->loops; loop; loop = loop->next) {
        if (loop->next_range < loop->range_count) {
            loop->helper_count++;
            reed_mutex_unlock(jobs->mutex);
            run_ranges(loop);
            loop->helper_count--;
            reed_mutex_lock(jobs->mutex);
            return true;
        }
    }
    return false;
}

/// Runs the oldest job, or the oldest of `group` when that is not null.
static bool run_job(ReedJobs *jobs, const ReedJobGroup *group) {
    Job **link = &jobs->first_job;
    while (*link && group && (*link)->group != group) {
        link = &(*link)->next;
    }

    Job *job = *link;
    if (!job) {
        return false;
    }
    *link = job->next;
    jobs->job_tail = job->next ? jobs->job_tail : link;

    reed_mutex_unlock(jobs->mutex);
    job->function(job->user);
    reed_mutex_lock(jobs->mutex);

    job->group->unfinished--;
    reed_condition_wake_all(jobs->job_finished);
    reed_free(job);
    return true;
}

static void work(void *user) {
    ReedJobs *jobs = user;
    reed_mutex_lock(jobs->mutex);
    for (;;) {
        if (help_with_loop(jobs) || run_job(jobs, NULL)) {
            continue;
        }
        if (jobs->stopping) {
            break;
        }
        reed_condition_wait(jobs->work_added, jobs->mutex);
    }
    reed_mutex_unlock(jobs->mutex);
}

/// If the system refuses threads, callers do the work themselves.
static void start_workers(ReedJobs *jobs) {
    while (jobs->workers.count < REED_MAX(jobs->thread_count - 1, 1) && !jobs->stopping) {
        ReedThread *worker = reed_thread_start("reed worker", work, jobs);
        if (!worker) {
            return;
        }
        REED_ARRAY_PUSH(&jobs->workers, worker);
    }
}

ReedJobs *reed_jobs_create(uint32_t thread_count) {
    ReedJobs *jobs = REED_NEW(ReedJobs);
    jobs->thread_count = thread_count > 0 ? thread_count : reed_thread_core_count();
    jobs->mutex = reed_mutex_create();
    jobs->work_added = reed_condition_create();
    jobs->job_finished = reed_condition_create();
    jobs->job_tail = &jobs->first_job;
    return jobs;
}

void reed_jobs_destroy(ReedJobs *jobs) {
    reed_mutex_lock(jobs->mutex);
    jobs->stopping = true;
    reed_condition_wake_all(jobs->work_added);
    reed_mutex_unlock(jobs->mutex);

    work(jobs);
    REED_ARRAY_EACH(worker, &jobs->workers) {
        reed_thread_join(*worker);
    }

    REED_ARRAY_FREE(&jobs->workers);
    reed_condition_destroy(jobs->job_finished);
    reed_condition_destroy(jobs->work_added);
    reed_mutex_destroy(jobs->mutex);
    reed_free(jobs);
}

uint32_t reed_jobs_thread_count(const ReedJobs *jobs) {
    return jobs->thread_count;
}

void reed_jobs_parallel_for(ReedJobs *jobs, uint32_t count, uint32_t grain,
                            ReedRangeFunction *function, void *user) {
    REED_ASSERT(grain > 0);
    Loop loop = {function, user, count, grain, .range_count = count / grain + (count % grain != 0)};
    if (!jobs || jobs->thread_count == 1 || loop.range_count <= 1) {
        run_ranges(&loop);
        return;
    }

    reed_mutex_lock(jobs->mutex);
    start_workers(jobs);
    loop.next = jobs->loops;
    jobs->loops = &loop;
    reed_mutex_unlock(jobs->mutex);
    reed_condition_wake_all(jobs->work_added);

    run_ranges(&loop);

    reed_mutex_lock(jobs->mutex);
    Loop **link = &jobs->loops;
    while (*link != &loop) {
        link = &(*link)->next;
    }
    *link = loop.next;
    reed_mutex_unlock(jobs->mutex);

    // Each helper is within its last range, so sleeping would cost more than it saves.
    while (loop.helper_count > 0) {
        reed_thread_yield();
    }
}

void reed_jobs_start(ReedJobs *jobs, ReedJobGroup *group, void (*function)(void *user),
                     void *user) {
    Job *job = REED_NEW(Job);
    *job = (Job){function, user, group};

    reed_mutex_lock(jobs->mutex);
    start_workers(jobs);
    group->unfinished++;
    *jobs->job_tail = job;
    jobs->job_tail = &job->next;
    reed_condition_wake_one(jobs->work_added);

    // The caller may only ever ask whether it has finished.
    if (jobs->workers.count == 0) {
        run_job(jobs, group);
    }
    reed_mutex_unlock(jobs->mutex);
}

bool reed_jobs_finished(ReedJobs *jobs, const ReedJobGroup *group) {
    reed_mutex_lock(jobs->mutex);
    bool finished = group->unfinished == 0;
    reed_mutex_unlock(jobs->mutex);
    return finished;
}

void reed_jobs_wait(ReedJobs *jobs, ReedJobGroup *group) {
    reed_mutex_lock(jobs->mutex);
    while (group->unfinished > 0) {
        if (!run_job(jobs, group)) {
            reed_condition_wait(jobs->job_finished, jobs->mutex);
        }
    }
    reed_mutex_unlock(jobs->mutex);
}
