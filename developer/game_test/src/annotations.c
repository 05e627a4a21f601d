// The definitions of the `test` table are those of lua/test.lua, less the code.
#include "internal.h"

void annotations_write(ReedText *text) {
    const char *comments = test_lua_files[0].text;
    for (const char *line = comments, *end; (end = strchr(line, '\n')); line = end + 1) {
        ReedString words = {line, (size_t)(end - line)};
        if (reed_string_starts_with(words, "---")) {
            continue;
        }

        // Comments that lead to a blank line declare a class.
        bool is_function = reed_string_starts_with(words, "function test.");
        if (is_function || reed_string_starts_with(words, "test = ") ||
            (line == end && comments < line)) {
            reed_text_format(text, "\n%.*s%s\n", (int)(end - comments), comments,
                             is_function ? " end" : "");
        }
        comments = end + 1;
    }
}
