/// A section of reed.json, for the tests of projects.
#pragma once

#include <reed/reflect.h>

REED_ENUM()
typedef enum Sky {
    SKY_CLEAR,
    SKY_CLOUDY,
} Sky;

REED_SETTINGS(.was = "climate")
typedef struct Weather {
    float wind REED_FIELD(.initial = 2, .min = 0);
    Sky sky;
    ReedColor fog;
    int32_t secret REED_FIELD(.hidden = true);
} Weather;
