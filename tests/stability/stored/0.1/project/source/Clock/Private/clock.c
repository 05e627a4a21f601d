#include <clock.h>

#include <reed/module.h>

float clock_hour(Clock *clock) {
    return HOUR * clock->rate;
}

REED_MODULE(Clock, .types = &reed_Clock_types, .functions = &reed_Clock_functions);
