// Reed as a game uses it: two systems, a whole tick to iterate, and a sync after every change.
#include "contender.h"

#include <reed/bench_ecs.reflect.h>
#include <reed/world.h>

typedef struct Game {
    ReedWorld *world;
    ReedColumn *positions, *velocities, *boosts;
    ReedArchetype *mover, *boosted_mover;
    ReedEntity entities[ENTITY_COUNT];
    REED_ARRAY(ReedEntity) picked;
} Game;

static void move_batch(ReedContext context, ReedBatch batch) {
    const Game *game = context.self;
    Position *positions = reed_column_write_batch(game->positions, batch);
    const Velocity *velocities = reed_column_items(game->velocities);
    REED_BATCH_EACH(i, batch) {
        move_one(&positions[i], &velocities[i]);
    }
}

static void boost_batch(ReedContext context, ReedBatch batch) {
    const Game *game = context.self;
    Position *positions = reed_column_write_batch(game->positions, batch);
    const Boost *boosts = reed_column_items(game->boosts);
    REED_BATCH_EACH(i, batch) {
        positions[i].y += boosts[i].height;
    }
}

static void *open_game(Plan plan) {
    Game *game = REED_NEW(Game);
    for (uint32_t i = 0; i < ENTITY_COUNT; i++) {
        game->entities[i].index = REED_NO_INDEX;
    }

    ReedWorldConfig config = {.types = reed_bench_ecs_types};
    reed_config_add_system(&config,
                           &(ReedSystem){"move", .self = game, .disabled = plan != PLAN_MOVE,
                                         .aspect.all = {REED_TYPE(Position), REED_TYPE(Velocity)},
                                         .process = move_batch});
    reed_config_add_system(&config,
                           &(ReedSystem){"boost", .self = game, .disabled = plan != PLAN_BOOST,
                                         .aspect.all = {REED_TYPE(Position), REED_TYPE(Boost)},
                                         .process = boost_batch});

    ReedWorld *world = game->world = reed_world_create(&config, NULL);
    game->positions = REED_COLUMN(world, Position);
    game->velocities = REED_COLUMN(world, Velocity);
    game->boosts = REED_COLUMN(world, Boost);
    game->mover =
        reed_archetype_create(world, (ReedTypeSet){REED_TYPE(Position), REED_TYPE(Velocity)});
    game->boosted_mover = reed_archetype_create(
        world, (ReedTypeSet){REED_TYPE(Position), REED_TYPE(Velocity), REED_TYPE(Boost)});
    return game;
}

static void close_game(void *self) {
    reed_world_destroy(((Game *)self)->world);
    REED_ARRAY_FREE(&((Game *)self)->picked);
    reed_free(self);
}

static inline void set_values(const Game *game, ReedEntity entity, uint32_t number) {
    *(Position *)reed_column_write(game->positions, entity) = first_position(number);
    *(Velocity *)reed_column_write(game->velocities, entity) = first_velocity(number);
}

static void create(void *self, Picks picks, const bool *boosted) {
    Game *game = self;
    for (uint32_t i = 0; i < picks.count; i++) {
        uint32_t number = picks.numbers[i];
        bool is_boosted = boosted && boosted[number];
        ReedEntity entity = reed_entity_create_from(is_boosted ? game->boosted_mover : game->mover);
        game->entities[number] = entity;

        set_values(game, entity, number);
        if (is_boosted) {
            *(Boost *)reed_column_write(game->boosts, entity) = (Boost){1};
        }
    }
    reed_world_sync(game->world);
}

static void create_all(void *self) {
    Game *game = self;
    reed_entity_create_many(game->mover, ENTITY_COUNT, game->entities);
    for (uint32_t number = 0; number < ENTITY_COUNT; number++) {
        set_values(game, game->entities[number], number);
    }
    reed_world_sync(game->world);
}

static void pick(void *self, Picks picks) {
    Game *game = self;
    game->picked.count = 0;
    for (uint32_t i = 0; i < picks.count; i++) {
        REED_ARRAY_PUSH(&game->picked, game->entities[picks.numbers[i]]);
    }
}

static void destroy(void *self) {
    Game *game = self;
    REED_ARRAY_EACH(entity, &game->picked) {
        reed_entity_destroy(game->world, *entity);
    }
    reed_world_sync(game->world);
}

static void add_boost(void *self) {
    Game *game = self;
    REED_ARRAY_EACH(entity, &game->picked) {
        *(Boost *)reed_column_add(game->boosts, *entity) = (Boost){1};
    }
    reed_world_sync(game->world);
}

static void remove_boost(void *self) {
    Game *game = self;
    REED_ARRAY_EACH(entity, &game->picked) {
        reed_column_remove(game->boosts, *entity);
    }
    reed_world_sync(game->world);
}

static void tick(void *self) {
    reed_world_tick(((Game *)self)->world, STEP_SECONDS);
}

static uint64_t get(void *self) {
    const Game *game = self;
    uint64_t sum = 0;
    REED_ARRAY_EACH(entity, &game->picked) {
        sum += position_checksum(reed_column_get(game->positions, *entity));
    }
    return sum;
}

static uint64_t checksum(void *self) {
    const Game *game = self;
    const Position *positions = reed_column_items(game->positions);
    uint64_t sum = reed_bitset_count(&game->boosts->present);
    REED_BITSET_EACH(index, &game->positions->present) {
        sum += position_checksum(&positions[index]);
    }
    return sum;
}

const Contender reed_contender = {"Reed", open_game, close_game, create,       create_all,
                                  pick,   destroy,   add_boost,  remove_boost, get,
                                  tick,   tick,      checksum};
