#include <reed/problems.h>

void reed_problems_add(ReedProblems *problems, ReedLogLevel level, const ReedError *error) {
    problems->error_count += level == REED_LOG_ERROR;
    problems->warning_count += level != REED_LOG_ERROR;
    if (problems->list.count < REED_PROBLEM_LIMIT) {
        REED_ARRAY_PUSH(&problems->list, (ReedProblem){level, *error});
    }
}

void reed_problems_flush(ReedProblems *problems, const char *category) {
    REED_ARRAY_EACH(problem, &problems->list) {
        reed_log_error(problem->level, category, &problem->error);
    }
    if (problems->list.count == REED_PROBLEM_LIMIT) {
        reed_log(REED_LOG_WARNING, category, "only the first %d problems are shown",
                 REED_PROBLEM_LIMIT);
    }
    problems->list.count = 0;
}

void reed_problems_free(ReedProblems *problems) {
    REED_ARRAY_FREE(&problems->list);
    *problems = (ReedProblems){0};
}
