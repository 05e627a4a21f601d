// The messages that every step of finding gives.
#include "finding.h"

const char *finding_error(Finding *finding, const ReedMention *place, const char *format, ...) {
    ReedError error;
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(&error, place->file, format, arguments);
    va_end(arguments);

    error.line = place->line;
    error.column = place->column;
    reed_problems_add(finding->problems, REED_LOG_ERROR, &error);
    return reed_arena_string(&finding->found.arena, reed_string(error.message));
}

const char *trail_text(Finding *finding, const Trail *trail) {
    return trail->before ? reed_arena_format(&finding->found.arena, "%s -> %s",
                                             trail_text(finding, trail->before), trail->name)
                         : trail->name;
}

bool trail_repeats(const Trail *trail) {
    for (const Trail *link = trail->before; link; link = link->before) {
        if (link->name == trail->name) {
            return true;
        }
    }
    return false;
}
