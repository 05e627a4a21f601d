#include "testing.h"

#include <reed/alarm.h>
#include <reed/clock.h>
#include <reed/thread.h>

#include <stdatomic.h>

#define PATIENCE_SECONDS 5

typedef struct Listener {
    ReedAlarm *alarm;
    atomic_int rings;
} Listener;

static void ring(void *user) {
    ((Listener *)user)->rings++;
}

static void spin(void *user) {
    Listener *listener = user;
    reed_alarm_follow(listener->alarm);
    double give_up = reed_clock_seconds() + PATIENCE_SECONDS;
    for (int wanted = listener->rings + 3;
         listener->rings < wanted && reed_clock_seconds() < give_up;) {
    }
}

static void an_alarm_interrupts_the_busy_thread_that_it_follows(void **state) {
    (void)state;
    Listener listener = {0};
    listener.alarm = reed_alarm_create(0.002, ring, &listener);
    spin(&listener);
    reed_thread_join(reed_thread_start("spinner", spin, &listener));

    assert_true(listener.rings >= 6);
    reed_alarm_destroy(listener.alarm);
}

static void test_sleep_is_not_a_threads_processor_time(void **state) {
    (void)state;
    double start = reed_clock_thread_seconds();
    reed_clock_sleep(0.1);
    double used = reed_clock_thread_seconds() - start;
    assert_true(used > 0 && used < 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_alarm_interrupts_the_busy_thread_that_it_follows),
        cmocka_unit_test(test_sleep_is_not_a_threads_processor_time),
    };
    return RUN_TESTS(tests);
}
