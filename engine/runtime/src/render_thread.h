/// A thread that runs one task at a time, while its owner goes on.
#pragma once

#include <reed/base.h>

typedef struct ReedRenderThread ReedRenderThread;

/// Where the system refuses a thread, the task runs within render_thread_begin instead.
ReedRenderThread *render_thread_create(void (*task)(void *user), void *user);

/// Waits for the task first.
void render_thread_destroy(ReedRenderThread *thread);

/// The task is not under way.
void render_thread_begin(ReedRenderThread *thread);
void render_thread_wait(ReedRenderThread *thread);
