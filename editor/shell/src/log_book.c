#include "log_book.h"

#include <stdio.h>

/// Forgets the first `count` lines.
static void forget(LogLines *lines, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        reed_free(lines->items[i].text);
    }
    if (count > 0) {
        lines->count -= count;
        memmove(lines->items, lines->items + count, lines->count * sizeof *lines->items);
    }
}

static void hear(void *user, ReedLogLevel level, const char *category, const char *line) {
    fprintf(stderr, "%s\n", line);

    // What a script prints is shown as it is.
    const char *prefix = "print: info: ";
    if (strcmp(category, "print") == 0 && reed_string_starts_with(reed_string(line), prefix)) {
        line += strlen(prefix);
    }

    LogBook *book = user;
    LineKind kind = level == REED_LOG_ERROR     ? LINE_ERROR
                    : level == REED_LOG_WARNING ? LINE_WARNING
                                                : LINE_MESSAGE;
    reed_mutex_lock(book->mutex);
    forget(&book->arrived, book->arrived.count == LOG_LINE_LIMIT ? LOG_LINE_LIMIT / 2 : 0);
    REED_ARRAY_PUSH(&book->arrived, (LogLine){reed_duplicate(reed_string(line)), kind});
    reed_mutex_unlock(book->mutex);
}

static void *create(ReedEditor *editor) {
    (void)editor;
    LogBook *book = REED_NEW(LogBook);
    book->mutex = reed_mutex_create();
    reed_log_set_sink(hear, book);
    return book;
}

static void destroy(void *state) {
    LogBook *book = state;
    reed_log_set_sink(NULL, NULL);
    forget(&book->arrived, book->arrived.count);
    forget(&book->lines, book->lines.count);
    REED_ARRAY_FREE(&book->arrived);
    REED_ARRAY_FREE(&book->lines);
    reed_mutex_destroy(book->mutex);
    reed_free(book);
}

const ReedEditorExtension log_book_extension = {.create = create, .destroy = destroy};

void log_book_add(LogBook *book, LineKind kind, const char *text) {
    LogLines *lines = &book->lines;
    book->counts[kind]++;
    book->revision++;

    if (lines->count > 0) {
        LogLine *last = &lines->items[lines->count - 1];
        if (!last->continues && last->kind == kind && strcmp(last->text, text) == 0) {
            last->repeats++;
            return;
        }
    }

    for (bool continues = false; *text || !continues; continues = true) {
        if (lines->count == LOG_LINE_LIMIT) {
            forget(lines, LOG_LINE_LIMIT / 2);
            book->forgetting++;
        }

        size_t length = strcspn(text, "\n");
        REED_ARRAY_PUSH(lines,
                        (LogLine){reed_duplicate((ReedString){text, length}), kind, continues});
        text += length + (text[length] == '\n');
    }
}

void log_book_update(LogBook *book) {
    reed_mutex_lock(book->mutex);
    REED_ARRAY_EACH(line, &book->arrived) {
        log_book_add(book, line->kind, line->text);
    }
    forget(&book->arrived, book->arrived.count);
    reed_mutex_unlock(book->mutex);
}

void log_book_clear(LogBook *book) {
    forget(&book->lines, book->lines.count);
    memset(book->counts, 0, sizeof book->counts);
    book->revision++;
    book->forgetting++;
}

LineStyle line_style(LineKind kind) {
    static const LineStyle styles[LINE_KIND_COUNT] = {{REED_ICON_INFO, REED_GUI_DIM},
                                                      {REED_ICON_WARNING, REED_GUI_WARNING},
                                                      {REED_ICON_ERROR, REED_GUI_ERROR},
                                                      {REED_ICON_RIGHT, REED_GUI_ACCENT}};
    return styles[kind];
}
