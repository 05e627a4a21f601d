// An asset type: a .signal file, which loads as a string of # and _.
#include "parts.h"

#include <reed/unicode.h>

static void *load(const ReedProject *project, const char *path, ReedProblems *problems) {
    ReedBytes bytes;
    ReedError error;
    if (!reed_project_read(project, path, REED_MIB(1), &bytes, &error)) {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
        return NULL;
    }

    ReedText storage = {0};
    const char *text = reed_unicode_decode(reed_bytes_string(bytes), &storage).text;
    size_t length = strspn(text, "#_");
    bool is_sound = length > 0 && text[length + strspn(text + length, " \t\r\n")] == '\0';
    char *signal = is_sound ? reed_duplicate((ReedString){text, length}) : NULL;
    if (!is_sound) {
        reed_error_set(&error, path, "a signal is one line of # and _");
        reed_problems_add(problems, REED_LOG_ERROR, &error);
    }

    reed_text_free(&storage);
    reed_free(bytes.data);
    return signal;
}

const ReedAssetType signal_type = {"signal", {".signal"}, .load = load, .free = reed_free};
