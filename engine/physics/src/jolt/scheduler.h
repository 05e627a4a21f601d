/// Runs Jolt's jobs on the engine's threads.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Core/FixedSizeFreeList.h>
#include <Jolt/Core/JobSystem.h>
#include <Jolt/Physics/PhysicsSettings.h>

#include "jolt.h"

extern "C" {
#include <reed/thread.h>
}

/// A step makes a graph of jobs and waits once, on one barrier, for all of them. That wait becomes
/// one parallel loop, in which each thread takes ready jobs until none is unfinished. No thread
/// sleeps within a step, and the barrier has nothing to track.
class Scheduler final : public JPH::JobSystem {
  public:
    explicit Scheduler(ReedJobs *engine_jobs) : threads(engine_jobs) {
        jobs.Init(JPH::cMaxPhysicsJobs, JOBS_PER_PAGE);
    }

    /// Between steps. The results do not depend on it.
    void limit_threads(uint32_t most, uint32_t substeps) {
        // Jolt makes the jobs of all substeps at once, and lists them in an array that it overruns.
        uint32_t jobs_per_substep = JPH::cMaxPhysicsJobs / substeps;
        most = JPH::min(most, (jobs_per_substep - SINGLE_JOBS) / JOBS_PER_THREAD);
        thread_count = threads ? JPH::Clamp(most, 1u, reed_jobs_thread_count(threads)) : 1;
    }

    /// Within a step, a number below GetMaxConcurrency that no other thread has.
    static uint32_t lane() {
        return own_lane;
    }

    int GetMaxConcurrency() const override {
        return int(thread_count);
    }

    JobHandle CreateJob(const char *name, JPH::ColorArg color, const JobFunction &function,
                        JPH::uint32 dependency_count) override {
        uint32_t index = jobs.ConstructObject(name, color, this, function, dependency_count);
        REED_ASSERT(index != JPH::FixedSizeFreeList<Job>::cInvalidObjectIndex);
        unfinished++;

        JobHandle handle(&jobs.Get(index));
        if (dependency_count == 0) {
            QueueJob(handle.GetPtr());
        }
        return handle;
    }

    Barrier *CreateBarrier() override {
        return &barrier;
    }

    void DestroyBarrier(Barrier *) override {}

    void WaitForJobs(Barrier *) override {
        auto work = [](void *self, uint32_t lane, uint32_t) {
            own_lane = lane;
            static_cast<Scheduler *>(self)->work();
        };
        reed_jobs_parallel_for(threads, thread_count, 1, work, this);
    }

  private:
    /// The most that one substep makes.
    static constexpr uint32_t SINGLE_JOBS = 16, JOBS_PER_THREAD = 8;
    static constexpr uint32_t JOBS_PER_PAGE = 64;
    static inline thread_local uint32_t own_lane = 0;

    struct EmptyBarrier final : Barrier {
        void AddJob(const JobHandle &) override {}
        void AddJobs(const JobHandle *, JPH::uint) override {}
        void OnJobFinished(Job *) override {}
    };

    void QueueJob(Job *job) override {
        job->AddRef();
        ready[queued++ % JPH::cMaxPhysicsJobs] = job;
    }

    void QueueJobs(Job **added, JPH::uint count) override {
        for (JPH::uint i = 0; i < count; i++) {
            QueueJob(added[i]);
        }
    }

    void FreeJob(Job *job) override {
        jobs.DestructObject(job);
    }

    /// Null when no job is ready.
    Job *take() {
        uint32_t place = taken;
        std::atomic<Job *> &slot = ready[place % JPH::cMaxPhysicsJobs];
        bool is_mine = slot != nullptr && taken.compare_exchange_strong(place, place + 1);
        return is_mine ? slot.exchange(nullptr) : nullptr;
    }

    void work() {
        while (unfinished > 0) {
            if (Job *job = take()) {
                job->Execute();
                job->Release();
                unfinished--;
            } else {
                reed_thread_yield();
            }
        }
    }

    ReedJobs *threads;
    uint32_t thread_count = 1;
    EmptyBarrier barrier;
    JPH::FixedSizeFreeList<Job> jobs;

    /// A ring with a place for every job that can exist.
    std::atomic<Job *> ready[JPH::cMaxPhysicsJobs] = {};
    std::atomic<uint32_t> queued = 0, taken = 0, unfinished = 0;
};
