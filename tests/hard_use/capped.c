#include "capped.h"

#include <reed/text.h>

#include <stdio.h>
#include <unistd.h>

// A sanitizer's shadow memory would count towards the cap.
#ifdef REED_SANITIZED
#define CAP ""
#else
#define CAP "ulimit -d 1048576 && "
#endif

ReedProcessResult capped_run(const char *const *arguments) {
    const char *command[32] = {"sh", "-c", CAP "exec \"$@\"", "sh"};
    for (size_t i = 0; arguments[i]; i++) {
        assert_true(4 + i + 1 < REED_COUNT(command));
        command[4 + i] = arguments[i];
    }

    ReedProcessResult result = program_run(command);
    if (result.status < 0 || strstr(result.log.data, "out of memory: the system") ||
        strstr(result.log.data, "bad_alloc")) {
        fail_msg("the exit status is %d. The log:\n%.4000s", result.status, result.log.data);
    }
    return result;
}

void append_excess(const Excess *excess) {
    FILE *file = fopen(excess->path, "a");
    assert_non_null(file);
    fputs(json(excess->head), file);
    const char *item = json(excess->item);
    for (uint32_t i = 0; i < excess->count; i++) {
        for (const char *rest = item; *rest;) {
            size_t length = strcspn(rest, "$^");
            fwrite(rest, 1, length, file);
            rest += length;
            if (*rest) {
                fprintf(file, "%u", i + (*rest++ == '^'));
            }
        }
    }
    fputs(json(excess->tail), file);
    assert_int_equal(fclose(file), 0);
}

void write_excess(const Excess *excess) {
    assert_true(reed_file_write_cache(excess->path, reed_string(""), NULL));
    append_excess(excess);
}

void write_sparse(const char *path, size_t limit) {
    test_write(path, "");
    assert_int_equal(truncate(path, (off_t)limit + 1), 0);
}

void assert_says(const char *log, const char *subject, const char *message) {
    for (const char *line = log; *line; line += strcspn(line, "\n"), line += *line != '\0') {
        const char *text = test_format("%.*s", (int)strcspn(line, "\n"), line);
        if (strstr(text, subject) && strstr(text, message)) {
            return;
        }
    }
    fail_msg("no line has \"%s\" and \"%s\" in:\n%.6000s", subject, message, log);
}

void assert_too_large(const char *log, const char *path, size_t limit) {
    assert_says(log, path,
                limit < REED_MIB(1) ? test_format("the limit is %zu KiB", limit >> 10)
                                    : test_format("the limit is %zu MiB", limit >> 20));
}

ReedProcessResult play_script(const char *script) {
    test_write("scripts/a.lua", script);
    return assert_status(CAPPED(PLAY), 0);
}
