// Components that the scene tests put in their files.
#pragma once

#include <reed/entity.h>

REED_COMPONENT(.was = "lamp")
typedef struct Glow {
    float range REED_FIELD(.initial = 10, .min = 0);
    float power REED_FIELD(.initial = 1);
} Glow;

REED_COMPONENT(.name = "rigid_body")
typedef struct Body {
    float mass REED_FIELD(.initial = 1);
} Body;

REED_COMPONENT()
typedef struct Look {
    ReedName model REED_FIELD(.asset = "model");
} Look;

REED_STRUCT()
typedef struct Stop {
    ReedEntity place;
    float wait;
} Stop;

REED_COMPONENT()
typedef struct Follow {
    ReedEntity target;
    ReedList friends REED_FIELD(.of = ReedEntity);
    ReedList route REED_FIELD(.of = Stop);
} Follow;
