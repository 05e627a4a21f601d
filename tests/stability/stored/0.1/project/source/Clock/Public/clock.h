#pragma once

#include <reed/Clock.reflect.h>

REED_COMPONENT()
typedef struct Clock {
    float rate REED_FIELD(.initial = 1);
} Clock;

REED_METHOD(.name = "clock.hour")
float clock_hour(Clock *clock);
