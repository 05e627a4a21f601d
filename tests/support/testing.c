#include "testing.h"

#include <reed/arena.h>
#include <reed/memory.h>

#include <stdio.h>
#include <unistd.h>

enum {
    SKIPPED_STATUS = 77
};

static ReedArena arena;
static ReedPath scratch_folder;
static bool skipped;
static void (*at_end)(void);

static int enter_scratch_folder(void **state) {
    (void)state;
    return reed_folder_create_temporary(&scratch_folder, NULL) ? chdir(scratch_folder.text) : -1;
}

static int leave_scratch_folder(void **state) {
    (void)state;
    if (at_end) {
        at_end();
        at_end = NULL;
    }
    reed_arena_free(&arena);
    return chdir("/") == 0 && reed_file_remove(scratch_folder.text, NULL) ? 0 : -1;
}

int test_run_all(const char *name, const struct CMUnitTest *tests, size_t count) {
    const char *filter = reed_environment_get("REED_TEST_FILTER");
    if (filter) {
        cmocka_set_test_filter(filter);
    }

    struct CMUnitTest *wrapped = REED_NEW_ARRAY(struct CMUnitTest, count);
    for (size_t i = 0; i < count; i++) {
        wrapped[i] = tests[i];
        wrapped[i].setup_func = enter_scratch_folder;
        wrapped[i].teardown_func = leave_scratch_folder;
    }

    int failures = _cmocka_run_group_tests(reed_path_name(name), wrapped, count, NULL, NULL);
    reed_free(wrapped);
    return failures != 0 ? 1 : skipped ? SKIPPED_STATUS : 0;
}

void test_at_end(void (*function)(void)) {
    at_end = function;
}

ReedArena *test_arena(void) {
    return &arena;
}

void test_skip(const char *reason) {
    if (reed_environment_get("REED_TEST_NO_SKIP")) {
        fail_msg("this test must not be skipped, but %s", reason);
    }
    print_message("Skipped: %s.\n", reason);
    skipped = true;
    skip();
}

void test_require_program(const char *program) {
    if (RUN("sh", "-c", "command -v \"$0\"", program).status != 0) {
        test_skip(test_format("%s is not installed", program));
    }
}

const char *test_shared_path(const char *path) {
    ReedPath folder = reed_path_absolute(REED_SOURCE_FOLDER "/../shared/data");
    if (reed_file_info(folder.text).kind != REED_FILE_FOLDER) {
        test_skip("the test data in ../shared is absent");
    }
    return test_format("%s/%s", folder.text, path);
}

const char *test_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = reed_arena_allocate(&arena, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

static ReedBytes move_to_arena(ReedBytes bytes) {
    ReedBytes moved = {reed_arena_string(&arena, reed_bytes_string(bytes)), bytes.size};
    reed_free(bytes.data);
    return moved;
}

ReedString test_read(const char *path) {
    ReedBytes bytes;
    ReedError error;
    if (!reed_file_read(path, SIZE_MAX, &bytes, &error)) {
        fail_msg("%s: %s", error.file, error.message);
    }
    return reed_bytes_string(move_to_arena(bytes));
}

void test_write_bytes(const char *path, ReedString bytes) {
    ReedError error;
    if (!reed_file_write_cache(path, bytes, &error)) {
        fail_msg("%s: %s", error.file, error.message);
    }
}

void test_write(const char *path, const char *text) {
    test_write_bytes(path, reed_string(text));
}

ReedProcessResult test_run(const char *const *arguments) {
    ReedError error;
    ReedProcess *process = reed_process_start(arguments, &error);
    if (!process) {
        fail_msg("%s: %s", error.file, error.message);
    }
    return test_finish(process);
}

ReedProcessResult test_finish(ReedProcess *process) {
    ReedProcessResult result = reed_process_finish(process);
    result.output = move_to_arena(result.output);
    result.log = move_to_arena(result.log);
    return result;
}

void test_fail_missing(const char *text, const char *part, const char *file, int line) {
    print_error("Expected to find:\n%s\nin:\n%.4000s\n", part, text);
    _fail(file, line);
}

void test_check_near(double value, double expected, double tolerance, const char *expression,
                     const char *file, int line) {
    if (!(fabs(value - expected) <= tolerance)) {
        print_error("%s is %.9g, not within %g of %.9g\n", expression, value, tolerance, expected);
        _fail(file, line);
    }
}

void test_check_vec3(ReedVec3 value, ReedVec3 expected, double tolerance, const char *expression,
                     const char *file, int line) {
    if (!(reed_vec3_distance(value, expected) <= tolerance)) {
        print_error("%s is (%g, %g, %g), not within %g of (%g, %g, %g)\n", expression, value.x,
                    value.y, value.z, tolerance, expected.x, expected.y, expected.z);
        _fail(file, line);
    }
}
