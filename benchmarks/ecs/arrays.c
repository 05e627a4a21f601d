// The floor: two arrays, with no entities. They get large pages, as Reed's columns do.
#include "contender.h"

#include <reed/memory.h>

#define ARRAY_SIZE REED_MIB(12)

typedef struct Arrays {
    Position *positions;
    Velocity *velocities;
    Picks picks;
} Arrays;

static void *allocate_array(void) {
    void *array = reed_virtual_reserve(ARRAY_SIZE);
    reed_virtual_commit(array, ARRAY_SIZE);
    reed_virtual_prefer_large_pages(array, ARRAY_SIZE);
    return array;
}

static void *open_arrays(Plan plan) {
    (void)plan;
    Arrays *arrays = REED_NEW(Arrays);
    *arrays = (Arrays){allocate_array(), allocate_array()};
    return arrays;
}

static void close_arrays(void *self) {
    Arrays *arrays = self;
    reed_virtual_release(arrays->positions, ARRAY_SIZE);
    reed_virtual_release(arrays->velocities, ARRAY_SIZE);
    reed_free(arrays);
}

static void create_all(void *self) {
    Arrays arrays = *(Arrays *)self;
    for (uint32_t i = 0; i < ENTITY_COUNT; i++) {
        arrays.positions[i] = first_position(i);
        arrays.velocities[i] = first_velocity(i);
    }
}

static void move(void *self) {
    Position *restrict positions = ((Arrays *)self)->positions;
    const Velocity *restrict velocities = ((Arrays *)self)->velocities;
    for (size_t i = 0; i < ENTITY_COUNT; i++) {
        move_one(&positions[i], &velocities[i]);
    }
}

static void pick(void *self, Picks picks) {
    ((Arrays *)self)->picks = picks;
}

static uint64_t get(void *self) {
    Picks picks = ((Arrays *)self)->picks;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < picks.count; i++) {
        sum += position_checksum(&((Arrays *)self)->positions[picks.numbers[i]]);
    }
    return sum;
}

static uint64_t checksum(void *self) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < ENTITY_COUNT; i++) {
        sum += position_checksum(&((Arrays *)self)->positions[i]);
    }
    return sum;
}

const Contender arrays_contender = {
    "arrays",     open_arrays,  close_arrays, .create_all = create_all,
    .pick = pick, .move = move, .get = get,   .checksum = checksum};
