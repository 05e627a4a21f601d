/// What every test program shares: cmocka, scratch files, other programs and skipping.
#pragma once

#include <reed/arena.h>
#include <reed/math.h>
#include <reed/process.h>

#include <cmocka.h>

/// Runs an array of cmocka tests and gives the exit status. Each starts in an empty folder of its
/// own, which is the current folder and is removed afterwards. The variable REED_TEST_FILTER picks
/// tests by a pattern such as `*prefab*`. A program that skipped any test is reported as skipped.
#define RUN_TESTS(tests) test_run_all(__FILE__, tests, REED_COUNT(tests))
int test_run_all(const char *name, const struct CMUnitTest *tests, size_t count);

/// Skips the test, saying why. With REED_TEST_NO_SKIP set, as in CI, fails it instead.
void test_skip(const char *reason);

/// Skips the test unless `program` is on the PATH.
void test_require_program(const char *program);

/// A path in ../shared/data, beside the checkout. Skips the test when that is absent.
const char *test_shared_path(const char *path);

/// Calls `function` when the test ends, even if it fails. A test has one such function at most.
void test_at_end(void (*function)(void));

/// Freed when the test ends.
ReedArena *test_arena(void);

/// These results, and those of test_run, last until the test ends.
const char *test_format(const char *format, ...) REED_PRINTF(1, 2);
ReedString test_read(const char *path);

/// Makes missing folders.
void test_write(const char *path, const char *text);
void test_write_bytes(const char *path, ReedString bytes);

/// Runs a program to its end, as in `RUN("blender", "--version")`.
#define RUN(...) test_run((const char *const[]){__VA_ARGS__, NULL})
ReedProcessResult test_run(const char *const *arguments);

/// Waits for a program that was started with reed_process_start.
ReedProcessResult test_finish(ReedProcess *process);

#define assert_contains(text, part) \
    (strstr(text, part) ? (void)0 : test_fail_missing(text, part, __FILE__, __LINE__))
void test_fail_missing(const char *text, const char *part, const char *file, int line);

/// Unlike assert_float_equal, the tolerance is only absolute, and NaN fails.
#define assert_near(value, expected, tolerance) \
    test_check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
void test_check_near(double value, double expected, double tolerance, const char *expression,
                     const char *file, int line);

#define assert_vec3_near(value, expected, tolerance) \
    test_check_vec3(value, expected, tolerance, #value, __FILE__, __LINE__)
void test_check_vec3(ReedVec3 value, ReedVec3 expected, double tolerance, const char *expression,
                     const char *file, int line);
