// Reads `file:line:column: kind: message`, as GCC, Clang, the linkers and the reflector print it.
#include "build.h"

#include <reed/text.h>

#include <stdlib.h>

#define DIGITS "0123456789"

static bool skip(const char **at, const char *prefix) {
    bool is_there = strncmp(*at, prefix, strlen(prefix)) == 0;
    *at += is_there ? strlen(prefix) : 0;
    return is_there;
}

/// Takes "12:" from the start of `*at`. Zero when it is not there.
static uint32_t read_number(const char **at) {
    size_t length = strspn(*at, DIGITS);
    if (length == 0 || (*at)[length] != ':') {
        return 0;
    }

    uint32_t number = (uint32_t)strtoul(*at, NULL, 10);
    *at += length + 1;
    return number;
}

/// Fills in the place that the line names, and returns what follows it; null when it names none.
static const char *read_place(Build *build, const char *line, ReedError *place) {
    const char *start = line;
    for (const char *colon = line; (colon = strchr(colon, ':')); colon++) {
        const char *rest = colon + 1;
        uint32_t number = read_number(&rest);
        if (number == 0) {
            // A linker puts its own name first.
            start = strncmp(colon, ": /", 3) == 0 ? colon + 2 : start;
            continue;
        }

        ReedPath file = reed_path_normalize(
            reed_arena_string(&build->arena, (ReedString){start, (size_t)(colon - start)}));
        const char *inside = reed_path_inside(build->root, file.text);
        reed_error_set(place, inside ? inside : file.text, "%s", "");
        place->line = number;
        place->column = read_number(&rest);
        return *start == '/' && skip(&rest, " ") ? rest : NULL;
    }
    return NULL;
}

/// A header's fault is met in each file that includes it.
static bool is_known(const ReedProblems *problems, const ReedError *error) {
    REED_ARRAY_EACH(problem, &problems->list) {
        if (problem->error.line == error->line && strcmp(problem->error.file, error->file) == 0 &&
            strcmp(problem->error.message, error->message) == 0) {
            return true;
        }
    }
    return false;
}

/// Whether the line is an error.
static bool report_line(Build *build, const char *line, bool has_failed) {
    ReedError place;
    const char *message = read_place(build, line, &place);
    if (!message || skip(&message, "note: ")) {
        return false;
    }

    bool is_error = !skip(&message, "warning: ") && has_failed;
    const char *hint = "";
    if (skip(&message, "fatal error: ") && strstr(message, ".h")) {
        hint = "; if the header is another module's, list that in this one's build file";
    } else if (strstr(message, "undefined") && strstr(message, "reed_module_")) {
        hint = "; REED_MODULE and REED_LOG take the name of the module's folder";
    } else if (place.line == 1 && (strstr(message, "\\377") || strstr(message, "UTF-16"))) {
        hint = "; the file is in UTF-16 or UTF-32, so save it as UTF-8";
    }
    skip(&message, "error: ");

    ReedError error;
    reed_error_set(&error, place.file, "%s%s", message, hint);
    error.line = place.line;
    error.column = place.column;
    if (!is_known(build->problems, &error)) {
        reed_problems_add(build->problems, is_error ? REED_LOG_ERROR : REED_LOG_WARNING, &error);
    }
    return is_error;
}

void diagnostics_report(Build *build, const Step *step) {
    bool has_failed = step->result.status != 0;
    bool has_error = false;
    for (const char *at = step->result.log.data; *(at += strspn(at, "\r\n"));) {
        ReedString line = {at, strcspn(at, "\r\n")};
        has_error |= report_line(build, reed_arena_string(&build->arena, line), has_failed);
        at += line.length;
    }

    if (has_failed && !has_error) {
        ReedError error;
        reed_error_set(&error, step->target->module->mention.file,
                       "%s ended with status %d while building %s\n%s", step->command.items[0],
                       step->result.status, step->target->module->mention.name,
                       step->result.log.data);
        reed_problems_add(build->problems, REED_LOG_ERROR, &error);
    }
}
