#include "fixture.h"

ReedWorld *create_world(ReedWorldConfig config) {
    ReedError error = {0};
    config.types = reed_ecs_fixture_types;
    ReedWorld *world = reed_world_create(&config, &error);
    assert_string_equal(error.message, "");
    return world;
}

ReedWorld *create_world_with(const ReedSystem *systems) {
    ReedWorldConfig config = {0};
    for (; systems->name; systems++) {
        reed_config_add_system(&config, systems);
    }
    return create_world(config);
}

const char *creation_error(ReedWorldConfig config) {
    ReedError error;
    config.types = reed_ecs_fixture_types;
    assert_null(reed_world_create(&config, &error));
    return test_format("%s", error.message);
}

void count_inserted(ReedContext context, ReedBatch batch) {
    ((Heard *)context.self)->inserted += batch.count;
}

void count_removed(ReedContext context, ReedBatch batch) {
    ((Heard *)context.self)->removed += batch.count;
}

ReedSubscription *listen_to(ReedWorld *world, const ReedAspect *aspect, Heard *heard) {
    ReedSubscription *subscription = reed_world_subscribe(world, aspect);
    reed_subscription_listen(subscription, &(ReedListener){heard, count_inserted, count_removed});
    return subscription;
}

uint32_t member_count(ReedWorld *world, const ReedAspect *aspect) {
    return reed_bitset_count(reed_subscription_members(reed_world_subscribe(world, aspect)));
}

ReedEntity create_with(ReedWorld *world, const ReedType *type) {
    ReedEntity entity = reed_entity_create(world);
    reed_column_add(reed_world_column(world, type), entity);
    return entity;
}
