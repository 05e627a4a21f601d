#include <reed/crash.h>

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

static void on_fault(int signal) {
    for (size_t i = 0; i < REED_COUNT(faults); i++) {
        if (faults[i].signal == signal) {
            sigaction(signal, &faults[i].previous, NULL);
            listener(listener_user, faults[i].line);
            raise(signal);
        }
    }
}

void reed_crash_listen(ReedCrashListener *new_listener, void *user) {
    for (size_t i = 0; listener && i < REED_COUNT(faults); i++) {
        sigaction(faults[i].signal, &faults[i].previous, NULL);
    }

    listener = new_listener;
    listener_user = user;
    for (size_t i = 0; listener && i < REED_COUNT(faults); i++) {
        sigaction(faults[i].signal, &(struct sigaction){.sa_handler = on_fault},
                  &faults[i].previous);
    }
}

void reed_crash_announce(const char *line) {
    fputs(line, stderr);
    if (listener) {
        listener(listener_user, line);
    }
}
