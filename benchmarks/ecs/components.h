// The components of the benchmark, which C and C++ both compile.
#pragma once

#ifdef __cplusplus
#define REED_COMPONENT(...)
#else
#include <reed/reflect.h>
#endif

REED_COMPONENT()
typedef struct Position {
    float x, y, z;
} Position;

REED_COMPONENT()
typedef struct Velocity {
    float x, y, z;
} Velocity;

REED_COMPONENT()
typedef struct Boost {
    float height;
} Boost;
