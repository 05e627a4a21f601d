/// Two versions of one struct.
#pragma once

#include <reed/test_migrate.reflect.h>

REED_ENUM()
typedef enum OldMood {
    OLD_MOOD_CALM,
    OLD_MOOD_ANGRY,
    OLD_MOOD_BORED,
} OldMood;

REED_ENUM()
typedef enum NewMood {
    NEW_MOOD_SLEEPY,
    NEW_MOOD_CALM,
    NEW_MOOD_ANGRY,
} NewMood;

REED_STRUCT()
typedef struct OldStop {
    float wait;
    ReedName place;
} OldStop;

REED_STRUCT()
typedef struct NewStop {
    ReedName place;
    bool is_final REED_FIELD(.initial = true);
    double wait;
} NewStop;

REED_STRUCT()
typedef struct OldGuard {
    float rate, lost, health, huge, size;
    OldMood mood, whim;
    ReedVec2 home;
    OldStop first;
    ReedList route REED_FIELD(.of = OldStop);
    ReedName item, title;
    uint64_t seed REED_FIELD(.hidden = true);
} OldGuard;

REED_STRUCT()
typedef struct NewGuard {
    uint64_t seed REED_FIELD(.hidden = true);
    float gained REED_FIELD(.initial = 7);
    ReedList route REED_FIELD(.of = NewStop);
    NewStop first;
    NewMood mood, whim;
    float speed REED_FIELD(.was = "rate");
    int32_t health;
    uint32_t huge REED_FIELD(.max = 100);
    ReedVec3 size;
    ReedVec3 home REED_FIELD(.initial = {0, 0, 9});
    ReedList items REED_FIELD(.of = ReedName, .was = "item");
    float title REED_FIELD(.initial = 5);
} NewGuard;

REED_STRUCT()
typedef struct OldBranch {
    float length;
    ReedList twigs REED_FIELD(.of = OldBranch);
} OldBranch;

REED_STRUCT()
typedef struct NewBranch {
    int32_t length;
    ReedList twigs REED_FIELD(.of = NewBranch);
} NewBranch;

REED_SETTINGS(.layered = true)
typedef struct OldLook {
    int32_t glow, haze;
} OldLook;

REED_SETTINGS(.layered = true)
typedef struct NewLook {
    float glow, haze;
} NewLook;
