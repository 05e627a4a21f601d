#pragma once

#include <reed/probe.reflect.h>

REED_COMPONENT()
typedef struct Odometer {
    float speed REED_FIELD(.initial = 1);
    float distance;
} Odometer;

REED_SETTINGS(.name = "traffic")
typedef struct TrafficSettings {
    float factor REED_FIELD(.initial = 1);
    float bonus;
} TrafficSettings;
