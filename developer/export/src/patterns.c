// Patterns of paths, much as in a .gitignore file, but in any letter case.
#include "exporting.h"

#include <reed/accents.h>
#include <reed/text.h>

#define LONGEST_CHARACTER 4

static size_t character_size(const char *text) {
    size_t size = 1;
    while (size < LONGEST_CHARACTER && ((uint8_t)text[size] & 0xc0) == 0x80) {
        size++;
    }
    return size;
}

static bool character_matches(const char *pattern, const char *text) {
    if (*pattern == '?' || ((uint8_t)*pattern < 0x80 && (uint8_t)*text < 0x80)) {
        return *pattern == '?' || reed_lower_case(*pattern) == reed_lower_case(*text);
    }

    char a[LONGEST_CHARACTER + 1] = "";
    char b[LONGEST_CHARACTER + 1] = "";
    memcpy(a, pattern, character_size(pattern));
    memcpy(b, text, character_size(text));
    return reed_path_same_but_for_case(a, b);
}

static size_t part_size(const char *text) {
    size_t length = strcspn(text, "/");
    return length + (text[length] == '/');
}

/// What patterns are made of at one level: the characters of a part, or the parts of a path.
typedef struct Level {
    const char *ends;     ///< Characters that end the text, as its NUL does.
    const char *wildcard; ///< Stands for any number of items.
    size_t (*size)(const char *text);
    bool (*matches)(const char *pattern, const char *text);
} Level;

static bool is_wildcard(const Level *level, const char *pattern) {
    return strncmp(pattern, level->wildcard, strlen(level->wildcard)) == 0;
}

/// Only the latest wildcard ever takes more, which bounds the time by the two lengths' product.
static bool match(const Level *level, const char *pattern, const char *text) {
    const char *after_wildcard = NULL;
    const char *untaken = NULL;
    while (!strchr(level->ends, *text)) {
        if (is_wildcard(level, pattern)) {
            after_wildcard = pattern += strlen(level->wildcard);
            untaken = text;
        } else if (!strchr(level->ends, *pattern) && level->matches(pattern, text)) {
            pattern += level->size(pattern);
            text += level->size(text);
        } else if (after_wildcard) {
            pattern = after_wildcard;
            text = untaken += level->size(untaken);
        } else {
            return false;
        }
    }

    while (is_wildcard(level, pattern)) {
        pattern += strlen(level->wildcard);
    }
    return strchr(level->ends, *pattern) != NULL;
}

static bool part_matches(const char *pattern, const char *text) {
    static const Level characters = {"/", "*", character_size, character_matches};
    return match(&characters, pattern, text);
}

bool pattern_matches(const char *pattern, const char *path) {
    pattern += *pattern == '!';
    if (*pattern == '\0') {
        return false;
    }

    // A name with no folder before it matches at any depth, and a folder matches all that it holds.
    size_t length = strlen(pattern);
    bool is_anchored = strcspn(pattern, "/\\") < length - 1;
    bool is_folder = strchr("/\\", pattern[length - 1]) != NULL;
    ReedPath tidy = reed_path_compose_accents(reed_path_normalize(pattern).text);

    ReedText whole = {0};
    reed_text_format(&whole, "%s%s/%s**/", is_anchored ? "" : "**/",
                     tidy.text + (tidy.text[0] == '/'), is_folder ? "*/" : "");
    static const Level parts = {"", "**/", part_size, part_matches};
    bool matches = match(&parts, whole.text, reed_path_compose_accents(path).text);
    reed_text_free(&whole);
    return matches;
}

bool patterns_select(ReedList patterns, const char *path, bool otherwise) {
    uint32_t count;
    const ReedName *items = reed_list_items(patterns, sizeof *items, &count);
    while (count-- > 0) {
        const char *pattern = reed_name_text(items[count]);
        if (pattern_matches(pattern, path)) {
            return *pattern != '!';
        }
    }
    return otherwise;
}
