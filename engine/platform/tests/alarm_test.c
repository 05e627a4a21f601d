#include "testing.h"

#include <reed/alarm.h>
#include <reed/thread.h>

#include <stdatomic.h>

typedef struct Listener {
    ReedAlarm *alarm;
    atomic_int rings;
} Listener;

static void ring(void *user) {
    ((Listener *)user)->rings++;
}

/// Would never end if the alarm did not interrupt this thread.
static void spin(void *user) {
    Listener *listener = user;
    reed_alarm_follow(listener->alarm);
    for (int wanted = listener->rings + 3; listener->rings < wanted;) {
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_alarm_interrupts_the_busy_thread_that_it_follows),
    };
    return RUN_TESTS(tests);
}
