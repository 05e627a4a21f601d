/// Interrupts a thread at intervals of its own processor time, so as to notice work that never ends
/// without slowing work that does. A thread that sleeps or is stopped in a debugger is left alone.
#pragma once

#include <reed/base.h>

typedef struct ReedAlarm ReedAlarm;

/// Runs on the interrupted thread as a signal handler does, with the same limits. It may leave by
/// a long jump.
typedef void ReedAlarmHandler(void *user);

/// Starts interrupting the calling thread; it never does if the system refuses a timer. Release
/// with reed_alarm_destroy, from any thread but in no handler.
REED_API ReedAlarm *reed_alarm_create(double seconds, ReedAlarmHandler *handler, void *user);

/// Moves the alarm to the calling thread. Cheap when it is there already.
REED_API void reed_alarm_follow(ReedAlarm *alarm);

REED_API void reed_alarm_destroy(ReedAlarm *alarm);
