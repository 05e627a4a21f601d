// The definitions of the `test` table are those of lua/test.lua, less the code.
#include "internal.h"

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

void annotations_write(ReedText *text) {
    const char *comments = test_lua_files[0].text;
    for (const char *line = comments, *end; (end = strchr(line, '\n')); line = end + 1) {
        if (starts_with(line, "---")) {
            continue;
        }

        // Comments that lead to a blank line declare a class.
        bool is_function = starts_with(line, "function test.");
        if (is_function || starts_with(line, "test = ") || (line == end && comments < line)) {
            reed_text_format(text, "\n%.*s%s\n", (int)(end - comments), comments,
                             is_function ? " end" : "");
        }
        comments = end + 1;
    }
}
