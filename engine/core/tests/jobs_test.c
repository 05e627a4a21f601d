#include "testing.h"

#include <reed/jobs.h>
#include <reed/thread.h>

#include <pthread.h>
#include <stdatomic.h>

enum {
    SIDE = 100,
    GRAIN = 7
};

static const uint32_t thread_counts[] = {1, 2, 8};

typedef struct Row {
    ReedJobs *jobs;
    uint32_t cells[SIDE];
} Row;

/// Adds the length of its range to each cell, so that a wrong or repeated range shows.
static void mark_cells(void *user, uint32_t begin, uint32_t end) {
    for (uint32_t i = begin; i < end; i++) {
        ((Row *)user)->cells[i] += end - begin;
    }
}

static void mark_row(void *user) {
    reed_jobs_parallel_for(((Row *)user)->jobs, SIDE, GRAIN, mark_cells, user);
}

static void mark_rows(void *user, uint32_t begin, uint32_t end) {
    for (uint32_t i = begin; i < end; i++) {
        mark_row((Row *)user + i);
    }
}

static void mark_row_in_a_job(void *user) {
    ReedJobGroup group = {0};
    reed_jobs_start(((Row *)user)->jobs, &group, mark_row, user);
    reed_jobs_wait(((Row *)user)->jobs, &group);
}

static void check_row(const Row *row, uint32_t times) {
    for (uint32_t i = 0; i < SIDE; i++) {
        assert_int_equal(row->cells[i], times * (i < SIDE - SIDE % GRAIN ? GRAIN : SIDE % GRAIN));
    }
}

/// Runs `mark` on each number of threads. It marks every row `times` times.
static void check_marking(void (*mark)(ReedJobs *jobs, Row *rows), uint32_t times) {
    for (size_t i = 0; i < REED_COUNT(thread_counts); i++) {
        ReedJobs *jobs = reed_jobs_create(thread_counts[i]);
        Row rows[SIDE];
        for (int row = 0; row < SIDE; row++) {
            rows[row] = (Row){jobs};
        }

        mark(jobs, rows);
        for (int row = 0; row < SIDE; row++) {
            check_row(&rows[row], times);
        }
        reed_jobs_destroy(jobs);
    }
}

static void mark_by_nested_loops(ReedJobs *jobs, Row *rows) {
    reed_jobs_parallel_for(jobs, 0, 1, mark_rows, NULL);
    for (int round = 0; round < SIDE; round++) {
        reed_jobs_parallel_for(round == 0 ? NULL : jobs, SIDE, 3, mark_rows, rows);
    }
}

static void nested_loops_cover_the_same_ranges_on_any_number_of_threads(void **state) {
    (void)state;
    check_marking(mark_by_nested_loops, SIDE);
}

static void mark_by_nested_jobs(ReedJobs *jobs, Row *rows) {
    ReedJobGroup group = {0};
    for (int row = 0; row < SIDE; row++) {
        reed_jobs_start(jobs, &group, mark_row_in_a_job, &rows[row]);
    }
    reed_jobs_wait(jobs, &group);
}

static void jobs_start_and_wait_for_other_jobs(void **state) {
    (void)state;
    check_marking(mark_by_nested_jobs, 1);
}

static void wait_for_gate(void *user) {
    while (!atomic_load((atomic_bool *)user)) {
        reed_thread_yield();
    }
}

static void a_loop_never_waits_behind_a_background_job(void **state) {
    (void)state;
    for (size_t i = 0; i < REED_COUNT(thread_counts); i++) {
        Row row = {reed_jobs_create(thread_counts[i])};
        ReedJobGroup group = {0};
        atomic_bool gate = false;
        for (uint32_t job = 0; job < thread_counts[i]; job++) {
            reed_jobs_start(row.jobs, &group, wait_for_gate, &gate);
        }

        mark_row(&row);
        check_row(&row, 1);
        assert_false(reed_jobs_finished(row.jobs, &group));

        // With nobody waiting, only a worker can finish them.
        gate = true;
        while (!reed_jobs_finished(row.jobs, &group)) {
            reed_thread_yield();
        }
        reed_jobs_destroy(row.jobs);
    }
}

static void destroying_finishes_queued_jobs(void **state) {
    (void)state;
    ReedJobs *jobs = reed_jobs_create(2);
    ReedJobGroup group = {0};
    Row rows[SIDE];
    for (int row = 0; row < SIDE; row++) {
        rows[row] = (Row){jobs};
        reed_jobs_start(jobs, &group, mark_row_in_a_job, &rows[row]);
    }

    reed_jobs_destroy(jobs);
    for (int row = 0; row < SIDE; row++) {
        check_row(&rows[row], 1);
    }
}

static void jobs_finish_when_the_system_refuses_every_thread(void **state) {
    (void)state;
    pthread_attr_t usual, impossible;
    assert_int_equal(pthread_getattr_default_np(&usual), 0);
    pthread_attr_init(&impossible);
    pthread_attr_setstacksize(&impossible, (size_t)1 << 60);
    assert_int_equal(pthread_setattr_default_np(&impossible), 0);

    Row row = {reed_jobs_create(4)};
    ReedJobGroup group = {0};
    reed_jobs_start(row.jobs, &group, mark_row, &row);
    bool is_finished = reed_jobs_finished(row.jobs, &group);
    reed_jobs_destroy(row.jobs);
    pthread_setattr_default_np(&usual);
    pthread_attr_destroy(&usual);
    pthread_attr_destroy(&impossible);

    assert_true(is_finished);
    check_row(&row, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_loops_cover_the_same_ranges_on_any_number_of_threads),
        cmocka_unit_test(jobs_start_and_wait_for_other_jobs),
        cmocka_unit_test(a_loop_never_waits_behind_a_background_job),
        cmocka_unit_test(destroying_finishes_queued_jobs),
        cmocka_unit_test(jobs_finish_when_the_system_refuses_every_thread),
    };
    return RUN_TESTS(tests);
}
