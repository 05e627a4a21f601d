/// What benchmarks and long runs share.
#pragma once

#include <reed/log.h>

#include <stdio.h>
#include <stdlib.h>

/// These two end the program with the reason, unless all is well.
static inline void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "error: %s\n", what);
        exit(1);
    }
}

static inline void must(bool succeeded, const ReedError *error) {
    if (!succeeded) {
        reed_log_error(REED_LOG_ERROR, "benchmark", error);
        exit(1);
    }
}

static inline int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/// The shortest comes first.
static inline void sort_times(double *times, size_t count) {
    qsort(times, count, sizeof *times, compare_times);
}
