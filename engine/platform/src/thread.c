#include <reed/memory.h>
#include <reed/thread.h>

#include <SDL3/SDL_cpuinfo.h>
#include <SDL3/SDL_mutex.h>
#include <SDL3/SDL_thread.h>

#include <sched.h>

struct ReedThread {
    SDL_Thread *handle;
    void (*run)(void *user);
    void *user;
};

uint32_t reed_thread_core_count(void) {
    // SDL counts the machine's cores, which is too many under taskset or in a container.
    cpu_set_t cores;
    bool is_known = sched_getaffinity(0, sizeof cores, &cores) == 0;
    return (uint32_t)(is_known ? CPU_COUNT(&cores) : SDL_GetNumLogicalCPUCores());
}

static int thread_main(void *data) {
    ReedThread *thread = data;
    thread->run(thread->user);
    return 0;
}

ReedThread *reed_thread_start(const char *name, void (*run)(void *user), void *user) {
    ReedThread *thread = REED_NEW(ReedThread);
    thread->run = run;
    thread->user = user;
    thread->handle = SDL_CreateThread(thread_main, name, thread);
    if (!thread->handle) {
        reed_free(thread);
        return NULL;
    }
    return thread;
}

void reed_thread_join(ReedThread *thread) {
    SDL_WaitThread(thread->handle, NULL);
    reed_free(thread);
}

void reed_thread_yield(void) {
    sched_yield();
}

ReedMutex *reed_mutex_create(void) {
    SDL_Mutex *mutex = SDL_CreateMutex();
    REED_ASSERT(mutex);
    return (ReedMutex *)mutex;
}

void reed_mutex_destroy(ReedMutex *mutex) {
    SDL_DestroyMutex((SDL_Mutex *)mutex);
}

void reed_mutex_lock(ReedMutex *mutex) {
    SDL_LockMutex((SDL_Mutex *)mutex);
}

void reed_mutex_unlock(ReedMutex *mutex) {
    SDL_UnlockMutex((SDL_Mutex *)mutex);
}

ReedCondition *reed_condition_create(void) {
    SDL_Condition *condition = SDL_CreateCondition();
    REED_ASSERT(condition);
    return (ReedCondition *)condition;
}

void reed_condition_destroy(ReedCondition *condition) {
    SDL_DestroyCondition((SDL_Condition *)condition);
}

void reed_condition_wait(ReedCondition *condition, ReedMutex *mutex) {
    SDL_WaitCondition((SDL_Condition *)condition, (SDL_Mutex *)mutex);
}

void reed_condition_wake_one(ReedCondition *condition) {
    SDL_SignalCondition((SDL_Condition *)condition);
}

void reed_condition_wake_all(ReedCondition *condition) {
    SDL_BroadcastCondition((SDL_Condition *)condition);
}
