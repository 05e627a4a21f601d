#include <reed/pool.h>

ReedHandle reed_pool_add(ReedPool *pool) {
    uint32_t index = pool->generations.count;
    if (pool->free_slots.count > 0) {
        index = pool->free_slots.items[--pool->free_slots.count];
    } else {
        REED_ARRAY_PUSH(&pool->generations, 0);
    }

    if (index >= pool->capacity) {
        pool->items = reed_array_grow(pool->items, &pool->capacity, index + 1, pool->item_size);
    }
    memset(pool->items + index * pool->item_size, 0, pool->item_size);
    return (ReedHandle){index, ++pool->generations.items[index]};
}

void *reed_pool_slot(const ReedPool *pool, uint32_t index) {
    return pool->generations.items[index] % 2 == 1 ? pool->items + index * pool->item_size : NULL;
}

void *reed_pool_get(const ReedPool *pool, ReedHandle handle) {
    bool current = handle.index < pool->generations.count &&
                   pool->generations.items[handle.index] == handle.generation;
    return current ? reed_pool_slot(pool, handle.index) : NULL;
}

void reed_pool_remove(ReedPool *pool, ReedHandle handle) {
    REED_ASSERT(reed_pool_get(pool, handle));
    pool->generations.items[handle.index]++;
    REED_ARRAY_PUSH(&pool->free_slots, handle.index);
}

void reed_pool_free(ReedPool *pool) {
    reed_free(pool->items);
    REED_ARRAY_FREE(&pool->generations);
    REED_ARRAY_FREE(&pool->free_slots);
    *pool = (ReedPool){.item_size = pool->item_size};
}
