#include <reed/alarm.h>
#include <reed/memory.h>

#include <pthread.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

// Older C libraries have only the member behind the documented name.
#ifndef sigev_notify_thread_id
#define sigev_notify_thread_id _sigev_un._tid
#endif

#define NANOSECONDS 1000000000L

struct ReedAlarm {
    ReedAlarmHandler *handler;
    void *user;
    struct timespec interval;
    pthread_t thread;
    timer_t timer;
    bool is_running; ///< False when the system refused a timer.
};

static void on_signal(int number, siginfo_t *information, void *context) {
    (void)number, (void)context;
    if (information->si_code == SI_TIMER) {
        const ReedAlarm *alarm = information->si_value.sival_ptr;
        alarm->handler(alarm->user);
    }
}

static void start(ReedAlarm *alarm) {
    struct sigevent event = {
        .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM, .sigev_value.sival_ptr = alarm};
    event.sigev_notify_thread_id = gettid();

    // SDL's threads start with the signal blocked.
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGVTALRM);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);

    alarm->thread = pthread_self();
    alarm->is_running = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &alarm->timer) == 0;
    if (alarm->is_running) {
        timer_settime(alarm->timer, 0, &(struct itimerspec){alarm->interval, alarm->interval},
                      NULL);
    }
}

static void stop(ReedAlarm *alarm) {
    if (alarm->is_running) {
        timer_delete(alarm->timer);
    }
}

ReedAlarm *reed_alarm_create(double seconds, ReedAlarmHandler *handler, void *user) {
    // Without SA_NODEFER, a handler that jumps out would leave the signal blocked.
    struct sigaction action = {.sa_sigaction = on_signal,
                               .sa_flags = SA_SIGINFO | SA_RESTART | SA_NODEFER};
    sigaction(SIGVTALRM, &action, NULL);

    long nanoseconds = (long)(seconds * NANOSECONDS);
    ReedAlarm *alarm = REED_NEW(ReedAlarm);
    *alarm = (ReedAlarm){handler, user, {nanoseconds / NANOSECONDS, nanoseconds % NANOSECONDS}};
    start(alarm);
    return alarm;
}

void reed_alarm_follow(ReedAlarm *alarm) {
    if (!pthread_equal(alarm->thread, pthread_self())) {
        stop(alarm);
        start(alarm);
    }
}

void reed_alarm_destroy(ReedAlarm *alarm) {
    stop(alarm);
    reed_free(alarm);
}
