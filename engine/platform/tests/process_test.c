#include "testing.h"

#include <reed/clock.h>
#include <reed/crash.h>
#include <reed/library.h>
#include <reed/memory.h>
#include <reed/thread.h>

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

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

    reed_virtual_release(memory, REED_MIB(1024));
}

static void sleeping_lasts_at_least_as_long_as_asked(void **state) {
    (void)state;
    double start = reed_clock_seconds();
    reed_clock_sleep(0.01);
    assert_true(reed_clock_seconds() - start > 0.009);
}

static void start_sleeper(void *process) {
    *(ReedProcess **)process = reed_process_start((const char *const[]){"sleep", "5", NULL}, NULL);
}

static void a_child_of_another_thread_can_be_interrupted(void **state) {
    (void)state;
    ReedProcess *process = NULL;
    reed_thread_join(reed_thread_start("starter", start_sleeper, (void *)&process));
    reed_process_interrupt(process);
    assert_int_equal(test_finish(process).status, -SIGTERM);
}

static void a_failure_shows_though_the_parent_ignored_its_children(void **state) {
    (void)state;
    signal(SIGCHLD, SIG_IGN);
    assert_int_equal(RUN("sh", "-c", "exit 3").status, 3);
}

/// The status, as waitpid gives it, of a copy of this process that calls `function`.
static int status_after(void (*function)(void)) {
    pid_t child = fork();
    if (child == 0) {
        function();
        _exit(0);
    }

    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

static void interrupt_in_both_ways(void) {
    reed_process_catch_interrupts();
    raise(SIGINT);
    raise(SIGTERM);
}

static void a_second_interrupt_of_the_other_kind_ends_the_process(void **state) {
    (void)state;
    assert_int_equal(WTERMSIG(status_after(interrupt_in_both_ways)), SIGTERM);
}

static void exit_with_seven(void *user, const char *line) {
    (void)user;
    _exit(strstr(line, "SIGSEGV") ? 7 : 8);
}

static int descend(const volatile int *above) {
    volatile int depth = *above + 1;
    return depth < INT32_MAX ? descend(&depth) + depth % 2 : 0;
}

static void overflow_the_stack(void) {
    setrlimit(RLIMIT_STACK, &(struct rlimit){REED_MIB(1), REED_MIB(1)});
    reed_crash_listen(exit_with_seven, NULL);
    descend(&(int){0});
}

static void an_overflow_of_the_stack_has_its_last_words(void **state) {
    (void)state;
    assert_int_equal(WEXITSTATUS(status_after(overflow_the_stack)), 7);
}

extern char **environ; // NOLINT(readability-redundant-declaration)

/// What a getenv on another thread relies on.
static void changing_a_variable_leaves_the_list_that_is_being_read(void **state) {
    (void)state;
    reed_environment_set("REED_A", "1");
    reed_environment_set("REED_AB", "2");
    char **list = environ;
    size_t count = 0;
    while (list[count]) {
        count++;
    }

    reed_environment_set("REED_A", NULL);
    reed_environment_set("REED_AB", "3");
    assert_string_equal(list[count - 2], "REED_A=1");
    assert_string_equal(list[count - 1], "REED_AB=2");
    assert_null(reed_environment_get("REED_A"));
    assert_string_equal(RUN("printenv", "REED_AB").output.data, "3\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_gives_its_status_and_both_streams),
        cmocka_unit_test(an_interrupted_child_gives_its_signal),
        cmocka_unit_test(a_child_can_be_watched_while_it_runs),
        cmocka_unit_test(changing_a_variable_leaves_the_list_that_is_being_read),
        cmocka_unit_test(a_caught_interrupt_becomes_a_flag),
        cmocka_unit_test(libraries_open_and_give_symbols),
        cmocka_unit_test(virtual_memory_costs_only_what_is_written),
        cmocka_unit_test(sleeping_lasts_at_least_as_long_as_asked),
        cmocka_unit_test(a_child_of_another_thread_can_be_interrupted),
        cmocka_unit_test(a_failure_shows_though_the_parent_ignored_its_children),
        cmocka_unit_test(a_second_interrupt_of_the_other_kind_ends_the_process),
        cmocka_unit_test(an_overflow_of_the_stack_has_its_last_words),
    };
    return RUN_TESTS(tests);
}
