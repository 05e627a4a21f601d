// Functions with every kind of parameter that the generator knows.
#pragma once

#include <reed/array.h>
#include <reed/reflect_function.h>

typedef struct Counter Counter;

REED_STRUCT()
typedef struct Scaling {
    float factor REED_FIELD(.initial = 2);
    ReedName unit REED_FIELD(.initial = "metres");
} Scaling;

/// Scales a vector.
REED_FUNCTION(.name = "sample.scale")
bool sample_scale(Counter *counter, ReedVec3 vector, float extra REED_PARAMETER(.initial = 3),
                  const Scaling *options, ReedVec3 *scaled, ReedName *unit);

REED_FUNCTION(.name = "sample.count_to")
bool sample_count_to(uint64_t last, ReedIndexArray *numbers REED_PARAMETER(.of = uint32_t),
                     ReedError *error);

REED_GETTER(.name = "sample.greeting")
static inline const char *sample_greeting(void) {
    return "hello";
}

REED_FUNCTION(.name = "sample.length")
static inline size_t sample_length(const char *text REED_PARAMETER(.initial = "four")) {
    return strlen(text);
}
