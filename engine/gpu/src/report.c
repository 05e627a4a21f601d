// Turns what wgpu says of a user's shader into an error with a place.
#include "internal.h"

#include <reed/text.h>

#include <stdlib.h>

/// The compiler quotes the source below its first line, after this mark and `line:column`.
#define PLACE_MARK "┌─ " USER_SHADER_LABEL ":"
#define CAUSE_MARK "error: "

static void add_line(ReedText *text, const char *line) {
    line += strspn(line, " ");
    size_t length = strcspn(line, "\n");
    if (length > 0) {
        reed_text_format(text, "%s%.*s", text->length > 0 ? "; " : "", (int)length, line);
    }
}

/// Keeps the cause and its notes, and drops the quoted source. A report with no place, which comes
/// from the pipeline, ends with its cause.
void report_explain(const char *report, ReedError *error) {
    ReedText words = {0};
    const char *place = strstr(report, PLACE_MARK);
    const char *cause = strstr(report, CAUSE_MARK);
    const char *last_line = report;
    if (cause) {
        add_line(&words, cause + strlen(CAUSE_MARK));
    }

    for (const char *line = report; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        const char *start = line + strspn(line, " ");
        last_line = *start != '\n' ? start : last_line;
        if (strncmp(start, "= ", 2) == 0) {
            add_line(&words, start + 2);
        }
    }
    if (words.length == 0) {
        add_line(&words, last_line);
    }

    reed_error_set(error, NULL, "%s", reed_text_string(&words).text);
    if (error && place) {
        char *end;
        error->line = (uint32_t)strtoul(place + strlen(PLACE_MARK), &end, 10);
        error->column = *end == ':' ? (uint32_t)strtoul(end + 1, NULL, 10) : 0;
    }
    reed_text_free(&words);
}
