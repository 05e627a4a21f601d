// Ten times the level takes at most ten times the memory. `./dev bench scale` has ten times the
// files too, and takes the times.
#include "program.h"
#include "scale.h"

static void test_memory_grows_no_faster_than_the_level(void **state) {
    (void)state;
    program_isolate();
    scale_write_project("small", 2, 1);
    scale_write_project("large", 20, 1);

    // The first run cooks the models, for both.
    scale_measure("small", SCALE_LOAD);
    assert_status(RUN("cp", "-R", "small/.reed", "large"), 0);
    static const ScaleJob jobs[] = {SCALE_LOAD, SCALE_EDIT};
    for (size_t i = 0; i < REED_COUNT(jobs); i++) {
        size_t small = scale_measure("small", jobs[i]).peak_memory;
        assert_uint_in_range(scale_measure("large", jobs[i]).peak_memory, small + 1, 10 * small);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_memory_grows_no_faster_than_the_level)};
    return RUN_TESTS(tests);
}
