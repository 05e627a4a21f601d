#include "render_thread.h"

#include <reed/memory.h>
#include <reed/thread.h>

struct ReedRenderThread {
    void (*task)(void *user);
    void *user;
    ReedThread *thread;

    ReedMutex *lock;
    ReedCondition *changed;
    bool is_busy, is_closing;
};

static void set_flag(ReedRenderThread *thread, bool *flag, bool value) {
    reed_mutex_lock(thread->lock);
    *flag = value;
    reed_condition_wake_all(thread->changed);
    reed_mutex_unlock(thread->lock);
}

/// False when it is closing instead.
static bool await_task(ReedRenderThread *thread) {
    reed_mutex_lock(thread->lock);
    while (!thread->is_busy && !thread->is_closing) {
        reed_condition_wait(thread->changed, thread->lock);
    }
    bool has_task = thread->is_busy;
    reed_mutex_unlock(thread->lock);
    return has_task;
}

static void run(void *user) {
    ReedRenderThread *thread = user;
    while (await_task(thread)) {
        thread->task(thread->user);
        set_flag(thread, &thread->is_busy, false);
    }
}

ReedRenderThread *render_thread_create(void (*task)(void *user), void *user) {
    ReedRenderThread *thread = REED_NEW(ReedRenderThread);
    *thread = (ReedRenderThread){task, user, NULL, reed_mutex_create(), reed_condition_create()};
    thread->thread = reed_thread_start("render", run, thread);
    return thread;
}

void render_thread_destroy(ReedRenderThread *thread) {
    set_flag(thread, &thread->is_closing, true);
    if (thread->thread) {
        reed_thread_join(thread->thread);
    }
    reed_condition_destroy(thread->changed);
    reed_mutex_destroy(thread->lock);
    reed_free(thread);
}

void render_thread_begin(ReedRenderThread *thread) {
    if (thread->thread) {
        set_flag(thread, &thread->is_busy, true);
    } else {
        thread->task(thread->user);
    }
}

void render_thread_wait(ReedRenderThread *thread) {
    reed_mutex_lock(thread->lock);
    while (thread->is_busy) {
        reed_condition_wait(thread->changed, thread->lock);
    }
    reed_mutex_unlock(thread->lock);
}
