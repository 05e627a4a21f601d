// A game that goes on ends at the memory that it started with.
#include "program.h"
#include "soak.h"

enum {
    WARM_ROUNDS = 3,
    ROUNDS = 8
};

static void test_meadow_keeps_nothing_of_the_scenes_that_it_has_left(void **state) {
    (void)state;
    program_isolate();
    Soak *soak = soak_start((SoakPlan){.walked_ticks = 120, .ticks = 150, .changes = 4});
    for (int i = 0; i < WARM_ROUNDS; i++) {
        soak_play_round(soak);
    }

    SoakState first = soak_state(soak);
    for (int i = 0; i < ROUNDS; i++) {
        soak_play_round(soak);
    }
    SoakState last = soak_state(soak);
    soak_finish(soak);

    assert_int_equal(last.changes - first.changes, 4 * ROUNDS);
    assert_uint_in_range(last.heap, REED_MIB(1), first.heap + REED_KIB(8));
}

int main(int count, char **arguments) {
    (void)count;
    soak_prepare_heap(arguments);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_meadow_keeps_nothing_of_the_scenes_that_it_has_left)};
    return RUN_TESTS(tests);
}
