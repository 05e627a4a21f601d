#include "testing.h"

#include <reed/clock.h>
#include <reed/library.h>
#include <reed/memory.h>

#include <signal.h>

static void a_child_gives_its_status_and_both_streams(void **state) {
    (void)state;
    ReedProcessResult result =
        RUN("sh", "-c", "head -c 1000000 /dev/zero; printf %s \"$0\" >&2; exit 3", "a $b é");
    assert_int_equal(result.status, 3);
    assert_int_equal(result.output.size, 1000000);
    assert_string_equal(result.log.data, "a $b é");

    ReedError error;
    assert_null(reed_process_start((const char *const[]){"./absent", NULL}, &error));
    assert_string_equal(error.file, "./absent");
}

static void an_interrupted_child_gives_its_signal(void **state) {
    (void)state;
    ReedProcess *process = reed_process_start((const char *const[]){"sleep", "60", NULL}, NULL);
    reed_process_interrupt(process);
    ReedProcessResult result = reed_process_finish(process);
    assert_int_equal(result.status, -SIGTERM);
    reed_process_result_free(&result);
}

static void a_child_can_be_watched_while_it_runs(void **state) {
    (void)state;
    const char *script = "printf one >&2; until [ -e go ]; do sleep 0.01; done; printf two >&2";
    ReedProcess *process =
        reed_process_start((const char *const[]){"sh", "-c", script, NULL}, NULL);
    for (bool has_spoken = false; !has_spoken; reed_clock_sleep(0.001)) {
        ReedBytes log = reed_process_log(process);
        has_spoken = strcmp(log.data, "one") == 0;
        reed_free(log.data);
    }
    assert_false(reed_process_has_ended(process));

    test_write("go", "");
    while (!reed_process_has_ended(process)) {
        reed_clock_sleep(0.001);
    }
    assert_string_equal(test_finish(process).log.data, "onetwo");
}

static void a_caught_interrupt_becomes_a_flag(void **state) {
    (void)state;
    reed_process_catch_interrupts();
    assert_false(reed_process_interrupted());
    raise(SIGTERM);
    assert_true(reed_process_interrupted());
}

static void libraries_open_and_give_symbols(void **state) {
    (void)state;
    ReedError error;
    ReedPath absent = reed_library_path("absent");
    assert_null(reed_library_open(absent.text, &error));
    assert_contains(error.message, "cannot load the library");

    ReedPath engine = reed_path_join(reed_path_parent(absent.text).text, "libreed.so");
    ReedLibrary *library = reed_library_open(engine.text, &error);
    assert_non_null(library);
    assert_non_null(reed_library_find(library, "reed_library_find"));
    assert_null(reed_library_find(library, "reed_absent"));
    reed_library_close(library);
}

static void virtual_memory_costs_only_what_is_written(void **state) {
    (void)state;
    size_t before = reed_memory_resident();
    char *memory = reed_virtual_reserve(REED_MIB(1024));
    reed_virtual_commit(memory, REED_MIB(256));
    memset(memory, 1, REED_MIB(16));
    assert_near((double)(reed_memory_resident() - before) / REED_MIB(1), 16, 8);

    reed_virtual_discard(memory, REED_VIRTUAL_GRANULE);
    assert_true(memory[REED_VIRTUAL_GRANULE - 1] == 0 && memory[REED_VIRTUAL_GRANULE] == 1);
    reed_virtual_release(memory, REED_MIB(1024));
}

static void sleeping_lasts_at_least_as_long_as_asked(void **state) {
    (void)state;
    double start = reed_clock_seconds();
    reed_clock_sleep(0.01);
    assert_true(reed_clock_seconds() - start > 0.009);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_gives_its_status_and_both_streams),
        cmocka_unit_test(an_interrupted_child_gives_its_signal),
        cmocka_unit_test(a_child_can_be_watched_while_it_runs),
        cmocka_unit_test(a_caught_interrupt_becomes_a_flag),
        cmocka_unit_test(libraries_open_and_give_symbols),
        cmocka_unit_test(virtual_memory_costs_only_what_is_written),
        cmocka_unit_test(sleeping_lasts_at_least_as_long_as_asked),
    };
    return RUN_TESTS(tests);
}
