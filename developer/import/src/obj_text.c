// Respells what assimp misreads in OBJ and MTL text. It passes over a vertex that it cannot count
// the numbers of, without a word, and every later index then means another vertex.
#include "assimp.h"

enum {
    POINT_NUMBERS = 3,
    WEIGHTED_NUMBERS = 4,
    COLORED_NUMBERS = 6,
};

typedef struct Speller {
    const char *copied; ///< The source up to here is in `text`.
    ReedText *text;
    bool has_colors; ///< Some vertex has.
} Speller;

static void splice(Speller *speller, const char *from, const char *to, ReedString added) {
    reed_text_append(speller->text,
                     (ReedString){speller->copied, (size_t)(from - speller->copied)});
    reed_text_append(speller->text, added);
    speller->copied = to;
}

static void insert(Speller *speller, const char *place, const char *added) {
    splice(speller, place, place, reed_string(added));
}

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

/// Empty at the end of the line, or at a comment.
static ReedString take_word(ReedString *line) {
    const char *end = line->text + line->length;
    const char *start = line->text;
    while (start < end && is_blank(*start)) {
        start++;
    }

    const char *stop = start;
    while (stop < end && !is_blank(*stop) && *stop != '#') {
        stop++;
    }
    *line = (ReedString){stop, (size_t)(end - stop)};
    return (ReedString){start, (size_t)(stop - start)};
}

static bool is_word(ReedString word, const char *text) {
    return reed_string_equal(word, reed_string(text));
}

static bool has_colored_vertex(ReedString source) {
    while (source.length > 0) {
        ReedString line = reed_string_take_line(&source);
        uint32_t count = 0;
        for (bool is_vertex = is_word(take_word(&line), "v");
             is_vertex && take_word(&line).length > 0;) {
            count++;
        }
        if (count >= COLORED_NUMBERS) {
            return true;
        }
    }
    return false;
}

/// Gives `.5` its zero, and drops what follows a vertex's colour. Returns how many numbers are
/// left, and the last of them.
static uint32_t respell_numbers(Speller *speller, ReedString line, ReedString *last) {
    uint32_t count = 0;
    for (ReedString word; (word = take_word(&line)).length > 0; count++) {
        if (count == COLORED_NUMBERS) {
            splice(speller, word.text, line.text + line.length, reed_string(""));
            break;
        }
        if (*word.text == '.') {
            insert(speller, word.text, "0");
        }
        *last = word;
    }
    return count;
}

/// False for a vertex that makes no sense.
static bool respell_line(Speller *speller, ReedString line, bool goes_on) {
    const char *start = line.text;
    ReedString keyword = take_word(&line);
    if (keyword.text > start) {
        splice(speller, start, keyword.text, reed_string(""));
    }

    bool is_vertex = is_word(keyword, "v");
    bool is_coordinate = is_word(keyword, "vt");
    bool is_color = is_word(keyword, "Kd") || is_word(keyword, "Ke");
    if (goes_on || !(is_vertex || is_coordinate || is_color)) {
        return true;
    }

    ReedString last = keyword;
    uint32_t count = respell_numbers(speller, line, &last);
    const char *end = last.text + last.length;
    if (is_coordinate && count == 1) {
        insert(speller, end, " 0");
    }

    // One number is a grey, and not a red.
    for (int i = 0; is_color && count == 1 && i < 2; i++) {
        insert(speller, end, " ");
        splice(speller, end, end, last);
    }

    // Beside vertices that have colours, assimp makes the rest black.
    if (is_vertex && count == POINT_NUMBERS && speller->has_colors) {
        insert(speller, end, " 1 1 1");
    }
    return !is_vertex || count == POINT_NUMBERS || count == WEIGHTED_NUMBERS ||
           count == COLORED_NUMBERS;
}

uint32_t obj_respell(ReedString *source, ReedText *storage) {
    Speller speller = {source->text, storage, has_colored_vertex(*source)};
    ReedString rest = *source;
    bool is_continuation = false;
    for (uint32_t number = 1; rest.length > 0; number++) {
        ReedString line = reed_string_take_line(&rest);
        const char *end = line.text + line.length;
        bool has_backslash = line.length > 0 && end[-1] == '\\';
        bool goes_on = has_backslash && !memchr(line.text, '#', line.length);
        if (!is_continuation && !respell_line(&speller, line, goes_on)) {
            return number;
        }

        // A comment that ends in a Windows folder would take the next line with it.
        if (has_backslash && !goes_on) {
            insert(&speller, end, " ");
        }
        is_continuation = goes_on;
    }

    if (speller.copied != source->text) {
        insert(&speller, rest.text, "");
        *source = reed_text_string(storage);
    }
    return 0;
}
