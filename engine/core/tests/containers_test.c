#include "testing.h"

#include <reed/arena.h>
#include <reed/hash.h>
#include <reed/jobs.h>
#include <reed/map.h>
#include <reed/name.h>
#include <reed/pool.h>

#include <stdio.h>

enum {
    STEPS = 100000,
    SLOTS = 500,
    NAME_COUNT = 10000
};

static void a_map_agrees_with_a_plain_array(void **state) {
    (void)state;
    ReedRandom random = {1};
    ReedMap map = {0};
    uint64_t model[SLOTS] = {0};
    uint32_t count = 0;

    for (int step = 0; step < STEPS; step++) {
        uint64_t key = reed_random_below(&random, SLOTS);
        uint64_t value = reed_random_below(&random, 2) ? reed_random_next(&random) : 0;
        assert_true(reed_map_get(&map, key << 40) == model[key]);
        assert_true(reed_map_set(&map, key << 40, value) == model[key]);

        count += (value != 0) - (model[key] != 0);
        model[key] = value;
        assert_int_equal(map.count, count);
    }
    reed_map_free(&map);
}

static void a_pool_never_follows_a_stale_handle(void **state) {
    (void)state;
    ReedRandom random = {2};
    ReedPool pool = {.item_size = sizeof(uint32_t)};
    ReedHandle live[SLOTS] = {0};
    ReedHandle stale[SLOTS] = {0};

    for (int step = 0; step < STEPS; step++) {
        uint32_t slot = reed_random_below(&random, SLOTS);
        assert_null(reed_pool_get(&pool, stale[slot]));

        uint32_t *item = reed_pool_get(&pool, live[slot]);
        assert_int_equal(item != NULL, live[slot].generation != stale[slot].generation ||
                                           live[slot].index != stale[slot].index);
        if (item) {
            assert_int_equal(*item, slot + 1);
            reed_pool_remove(&pool, live[slot]);
            stale[slot] = live[slot];
        } else {
            live[slot] = reed_pool_add(&pool);
            item = reed_pool_get(&pool, live[slot]);
            assert_int_equal(*item, 0);
            *item = slot + 1;
        }
    }
    assert_true(pool.generations.count <= SLOTS);
    reed_pool_free(&pool);
}

static bool is_filled(const uint8_t *bytes, size_t size, uint8_t value) {
    return size == 0 || (bytes[0] == value && memcmp(bytes, bytes + 1, size - 1) == 0);
}

static void arena_memory_is_zeroed_aligned_and_apart(void **state) {
    (void)state;
    ReedRandom random = {3};
    ReedArena arena = {0};
    for (int round = 0; round < 20; round++) {
        uint8_t *blocks[SLOTS];
        size_t sizes[SLOTS];
        for (int i = 0; i < SLOTS; i++) {
            sizes[i] = reed_random_below(&random, i % 50 == 0 ? 300000 : 100);
            blocks[i] = reed_arena_allocate(&arena, sizes[i]);
            assert_true((uintptr_t)blocks[i] % 16 == 0 && is_filled(blocks[i], sizes[i], 0));
            memset(blocks[i], (uint8_t)i, sizes[i]);
        }

        for (int i = 0; i < SLOTS; i++) {
            assert_true(is_filled(blocks[i], sizes[i], (uint8_t)i));
        }
        reed_arena_reset(&arena);
    }
    reed_arena_free(&arena);
}

static void a_reset_arena_keeps_only_the_memory_it_needs(void **state) {
    (void)state;
    ReedArena arena = {0};
    void *first = reed_arena_allocate(&arena, 100);
    reed_arena_reset(&arena);
    assert_ptr_equal(reed_arena_allocate(&arena, 100), first);

    // These add up to 200 MiB. A sanitizer holds on to freed memory, which would hide the result.
#ifndef REED_SANITIZED
    size_t before = reed_memory_resident();
    for (size_t size = REED_KIB(40); size <= REED_MIB(4); size += REED_KIB(40)) {
        reed_arena_reset(&arena);
        reed_arena_allocate(&arena, size);
    }
    assert_true(reed_memory_resident() < before + REED_MIB(40));
#endif
    reed_arena_free(&arena);
}

static void arrays_grow_and_shrink(void **state) {
    (void)state;
    ReedIndexArray array = {0};
    REED_ARRAY_PUSH(&array, 1);
    REED_ARRAY_APPEND(&array, ((uint32_t[]){2, 3}), 2);
    REED_ARRAY_REMOVE_SWAP(&array, 0);
    REED_ARRAY_EXTEND(&array, 100u);

    assert_int_equal(array.count, 100);
    assert_memory_equal(array.items, ((uint32_t[100]){3, 2}), 100 * sizeof(uint32_t));
    REED_ARRAY_FREE(&array);
}

static void every_bit_and_the_length_change_a_hash(void **state) {
    (void)state;
    ReedMap seen = {0};
    uint8_t bytes[100] = {0};
    for (size_t size = 0; size <= sizeof bytes; size++) {
        assert_false(reed_map_set(&seen, reed_hash_bytes(bytes, size, 0), 1));
        assert_false(reed_map_set(&seen, reed_hash_bytes(bytes, size, 1), 1));
        for (size_t bit = 0; bit < 8 * size; bit++) {
            bytes[bit / 8] = (uint8_t)(1 << bit % 8);
            assert_false(reed_map_set(&seen, reed_hash_bytes(bytes, size, 0), 1));
            bytes[bit / 8] = 0;
        }
    }
    reed_map_free(&seen);

    // The first output of the reference SplitMix64 for a zero seed.
    assert_true(reed_random_next(&(ReedRandom){0}) == 0xe220a8397b1dcdafu);
}

static void equal_contents_have_equal_ids(void **state) {
    (void)state;
    assert_int_equal(reed_name("").id, 0);
    assert_int_equal(reed_name_find(reed_string("crate")).id, 0);
    ReedName crate = reed_name_intern((ReedString){"crates", 5});
    assert_string_equal(reed_name_text(crate), "crate");
    assert_int_equal(reed_name_find(reed_string("crate")).id, crate.id);
    assert_int_not_equal(reed_name("Crate").id, crate.id);

    uint32_t count;
    ReedList list = reed_list_intern((double[]){0, 2}, sizeof(double), 2);
    const double *items = reed_list_items(list, sizeof(double), &count);
    assert_true(count == 2 && (uintptr_t)items % 8 == 0 && items[1] == 2);
    assert_int_equal(reed_list_intern(items, sizeof(double), 2).id, list.id);
    assert_int_equal(reed_list_intern(NULL, sizeof(double), 0).id, 0);
}

static void intern_numbers(void *user, uint32_t begin, uint32_t end) {
    for (uint32_t i = begin; i < end; i++) {
        char text[16];
        snprintf(text, sizeof text, "%u", i % NAME_COUNT);
        ((ReedName *)user)[i] = reed_name(text);
    }
}

static void threads_agree_on_names(void **state) {
    (void)state;
    ReedName *names = REED_NEW_ARRAY(ReedName, 4 * NAME_COUNT);
    ReedJobs *jobs = reed_jobs_create(4);
    reed_jobs_parallel_for(jobs, 4 * NAME_COUNT, NAME_COUNT, intern_numbers, names);
    reed_jobs_destroy(jobs);

    for (uint32_t i = 0; i < 4 * NAME_COUNT; i++) {
        assert_int_equal(names[i].id, names[i % NAME_COUNT].id);
        assert_string_equal(reed_name_text(names[i]), test_format("%u", i % NAME_COUNT));
    }
    reed_free(names);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_agrees_with_a_plain_array),
        cmocka_unit_test(a_pool_never_follows_a_stale_handle),
        cmocka_unit_test(arena_memory_is_zeroed_aligned_and_apart),
        cmocka_unit_test(a_reset_arena_keeps_only_the_memory_it_needs),
        cmocka_unit_test(arrays_grow_and_shrink),
        cmocka_unit_test(every_bit_and_the_length_change_a_hash),
        cmocka_unit_test(equal_contents_have_equal_ids),
        cmocka_unit_test(threads_agree_on_names),
    };
    return RUN_TESTS(tests);
}
