// Components and system states for the tests.
#pragma once

#include <reed/world.h>

REED_COMPONENT()
typedef struct X {
    int32_t value REED_FIELD(.initial = 7);
} X;

REED_COMPONENT()
typedef struct Y {
    int32_t value;
    ReedVec3 place REED_FIELD(.initial = {1, 2, 3});
} Y;

REED_COMPONENT(.delay_removal = true)
typedef struct Slow {
    int32_t value;
    ReedName label REED_FIELD(.initial = "slow");
    ReedQuat rotation;
} Slow;

REED_COMPONENT()
typedef struct Fuse {
    float seconds REED_FIELD(.initial = 1);
} Fuse;

/// An interface.
typedef struct Voice {
    const char *(*speak)(void);
} Voice;

REED_STRUCT()
typedef struct Animal {
    Voice voice REED_FIELD(.hidden = true, .provides = true);
    ReedColumn *x;
} Animal;

REED_STRUCT()
typedef struct Cat {
    Animal animal;
    struct Dog *dog;
    int32_t lives REED_FIELD(.initial = 9);
} Cat;

REED_STRUCT()
typedef struct Dog {
    Animal animal;
    Cat *cat;
    void *bone REED_FIELD(.hidden = true);
} Dog;

REED_STRUCT()
typedef struct Hearer {
    Voice *voice;
} Hearer;

REED_STRUCT()
typedef struct DogHearer {
    Voice *voice REED_FIELD(.named = "dog");
} DogHearer;

typedef struct Purse {
    int coins;
} Purse;

REED_STRUCT()
typedef struct Buyer {
    Purse *purse REED_FIELD(.wire = true);
} Buyer;

REED_STRUCT()
typedef struct Saver {
    Purse *purse REED_FIELD(.wire = true, .named = "savings");
} Saver;

REED_STRUCT()
typedef struct Thief {
    Purse *purse;
} Thief;

REED_STRUCT()
typedef struct Toolbox {
    ReedWorld *world;
    ReedJobs *jobs;
    ReedColumn *timers REED_FIELD(.named = "fuse");
    ReedSubscription *subscription REED_FIELD(.all = "x", .one = "y, fuse", .exclude = "slow");
    const ReedAspect *aspect REED_FIELD(.all = "x", .one = "fuse,y", .exclude = "slow");
    ReedArchetype *archetype REED_FIELD(.all = "x, y");
    const ReedTransmuter *transmuter REED_FIELD(.all = "fuse", .exclude = "y");
} Toolbox;

REED_STRUCT()
typedef struct Misspeller {
    ReedSubscription *burning REED_FIELD(.all = "x, fuze");
} Misspeller;

REED_COMPONENT()
typedef struct Sign {
    ReedName text REED_FIELD(.changing = true);
} Sign;
