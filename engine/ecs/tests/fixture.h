// Worlds with the sample types, and a listener that counts what it hears.
#pragma once

#include "sample_types.h"

#include <reed/ecs_fixture.reflect.h>
#include <testing.h>

#define ALL(...) (&(ReedAspect){.all = {__VA_ARGS__}})

/// Adds the sample types to `config`, which must then make a world.
ReedWorld *create_world(ReedWorldConfig config);

/// The same, with these systems, as in `WORLD_WITH({"move", .process = move})`.
#define WORLD_WITH(...) create_world_with((const ReedSystem[]){__VA_ARGS__, {0}})
ReedWorld *create_world_with(const ReedSystem *systems);

/// Why `config`, with the sample types, makes no world. Lasts until the test ends.
const char *creation_error(ReedWorldConfig config);

typedef struct Heard {
    uint32_t inserted, removed;
} Heard;

/// These count into a Heard at the start of `context.self`.
void count_inserted(ReedContext context, ReedBatch batch);
void count_removed(ReedContext context, ReedBatch batch);
ReedSubscription *listen_to(ReedWorld *world, const ReedAspect *aspect, Heard *heard);

/// How many members the subscription to `aspect` has.
uint32_t member_count(ReedWorld *world, const ReedAspect *aspect);

ReedEntity create_with(ReedWorld *world, const ReedType *type);

static inline ReedEntity first_of(ReedContext context, ReedBatch batch) {
    return reed_entity_at(context.world, batch.first);
}

#define assert_heard(heard, inserted_count, removed_count) \
    do { \
        assert_int_equal((heard).inserted, inserted_count); \
        assert_int_equal((heard).removed, removed_count); \
    } while (false)
