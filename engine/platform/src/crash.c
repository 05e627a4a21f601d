#include "crash_internal.h"

#include <reed/crash.h>

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>

typedef struct Fault {
    int signal;
    const char *line;
    struct sigaction previous;
} Fault;

static Fault faults[] = {
    {SIGSEGV, "error: crashed on a bad memory access (SIGSEGV)\n"},
    {SIGBUS, "error: crashed on memory that could not be read (SIGBUS)\n"},
    {SIGFPE, "error: crashed on a bad division (SIGFPE)\n"},
    {SIGILL, "error: crashed on an instruction that this processor lacks (SIGILL)\n"},
    {SIGABRT, "error: aborted (SIGABRT)\n"},
};

static ReedCrashListener *listener;
static void *listener_user;

/// Where a signal on this thread goes, while a call is tried.
typedef struct Escape {
    int signal;
    sigjmp_buf place;
} Escape;

static _Thread_local Escape *escape;
static struct sigaction outer_abort, outer_bus_error;

static void escape_if_trying(int signal) {
    if (escape && escape->signal == signal) {
        sigset_t blocked;
        sigemptyset(&blocked);
        sigaddset(&blocked, signal);
        pthread_sigmask(SIG_UNBLOCK, &blocked, NULL);
        siglongjmp(escape->place, 1);
    }
}

static void on_caught(int signal) {
    escape_if_trying(signal);
    sigaction(signal, signal == SIGABRT ? &outer_abort : &outer_bus_error, NULL);
    raise(signal);
}

static void catch_aborts(void) {
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_caught}, &outer_abort);
}

static void catch_bus_errors(void) {
    sigaction(SIGBUS, &(struct sigaction){.sa_handler = on_caught}, &outer_bus_error);
}

static bool try_call(int signal, void (*call)(void *user), void *user) {
    Escape own;
    own.signal = signal;
    if (sigsetjmp(own.place, false)) {
        escape = NULL;
        return false;
    }

    escape = &own;
    call(user);
    escape = NULL;
    return true;
}

bool reed_crash_try(void (*call)(void *user), void *user) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, catch_aborts);
    return try_call(SIGABRT, call, user);
}

bool crash_try_mapped(void (*call)(void *user), void *user) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, catch_bus_errors);
    return try_call(SIGBUS, call, user);
}

static void on_fault(int signal) {
    escape_if_trying(signal);
    for (size_t i = 0; i < REED_COUNT(faults); i++) {
        if (faults[i].signal == signal) {
            sigaction(signal, &faults[i].previous, NULL);
            listener(listener_user, faults[i].line);
            raise(signal);
        }
    }
}

/// A handler cannot run on the stack that has just overflowed.
static void provide_spare_stack(void) {
    static char spare[REED_KIB(64)];
    static bool is_taken;
    stack_t own;
    if (!is_taken && sigaltstack(NULL, &own) == 0 && own.ss_flags & SS_DISABLE) {
        is_taken = sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL) == 0;
    }
}

void reed_crash_listen(ReedCrashListener *new_listener, void *user) {
    provide_spare_stack();
    for (size_t i = 0; listener && i < REED_COUNT(faults); i++) {
        sigaction(faults[i].signal, &faults[i].previous, NULL);
    }

    listener = new_listener;
    listener_user = user;
    for (size_t i = 0; listener && i < REED_COUNT(faults); i++) {
        sigaction(faults[i].signal,
                  &(struct sigaction){.sa_handler = on_fault, .sa_flags = SA_ONSTACK},
                  &faults[i].previous);
    }
}

void crash_announce(const char *line) {
    fputs(line, stderr);
    if (listener) {
        listener(listener_user, line);
    }
}
