/// For tests that run a page of the manual, such as "scripting.md".
#pragma once

#include "testing.h"

#define MANUAL_FENCE "```"
#define MANUAL_PROMISE ") --> "

static inline const char *manual_read(const char *page) {
    return test_read(test_format(REED_SOURCE_FOLDER "/docs/%s", page)).text;
}

/// The next example in `language`, moving `text` past it; null when there is none.
static inline const char *manual_next_example(const char **text, const char *language) {
    const char *opening = test_format(MANUAL_FENCE "%s\n", language);
    const char *start = strstr(*text, opening);
    if (!start) {
        return NULL;
    }

    start += strlen(opening);
    const char *end = strstr(start, MANUAL_FENCE);
    *text = end + strlen(MANUAL_FENCE);
    return test_format("%.*s", (int)(end - start), start);
}

/// The page's first example in `language`.
static inline const char *manual_example(const char *page, const char *language) {
    const char *text = manual_read(page);
    const char *example = manual_next_example(&text, language);
    assert_non_null(example);
    return example;
}

/// Saves each example under the file name that a comment gives in its first line, and returns how
/// many there are.
static inline int manual_write_examples(const char *page) {
    int count = 0;
    for (const char *at = manual_read(page); (at = strstr(at, MANUAL_FENCE)); count++) {
        const char *start = strchr(at, '\n') + 1;
        const char *end = strstr(start, MANUAL_FENCE);
        const char *name = start + strspn(start, "-/# ");
        assert_true(name > start);

        test_write_bytes(test_format("%.*s", (int)strcspn(name, "\n"), name),
                         (ReedString){start, (size_t)(end - start)});
        at = end + strlen(MANUAL_FENCE);
    }
    return count;
}

/// Fails unless the output is the lines that the page's `-->` comments promise, in any order.
static inline void manual_check_output(const char *page, const char *output) {
    size_t length = 0;
    for (const char *at = manual_read(page); (at = strstr(at, MANUAL_PROMISE)); at++) {
        const char *promise = at + strlen(MANUAL_PROMISE);
        const char *line = test_format("%.*s\n", (int)strcspn(promise, "\n"), promise);
        assert_contains(output, line);
        length += strlen(line);
    }
    assert_int_equal(strlen(output), length);
}
