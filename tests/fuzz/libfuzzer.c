// Gives libFuzzer the target that the build names as TARGET, and ways to change an input that keep
// its files apart and most of their syntax whole.
#include "fuzz.h"

#include <reed/hash.h>

#include <stdio.h>
#include <stdlib.h>

#define SEEDS_OPTION "--seeds="
#define PICK(random, array) (array)[reed_random_below(random, REED_COUNT(array))]

extern const FuzzTarget TARGET;

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
REED_API int LLVMFuzzerInitialize(const int *count, char ***arguments);
REED_API int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
REED_API size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

static bool shows_log;

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    fuzz_start();
    atexit(fuzz_stop);
    for (int i = 1; i < *count; i++) {
        shows_log |= strcmp((*arguments)[i], "--log") == 0;
        if (strncmp((*arguments)[i], SEEDS_OPTION, strlen(SEEDS_OPTION)) == 0) {
            fuzz_write_seeds(&TARGET, (*arguments)[i] + strlen(SEEDS_OPTION));
        }
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bool is_good = fuzz_run(&TARGET, (ReedString){(const char *)data, size});
    if (shows_log) {
        fprintf(stderr, "%sThe input is %s.\n", fuzz_log(), is_good ? "good" : "refused");
    }
    return 0;
}

typedef struct Span {
    size_t start, end;
} Span;

static bool is_among(char letter, const char *letters) {
    return letter != '\0' && strchr(letters, letter);
}

/// The end of the word, string or bracketed group at `start`.
static size_t end_of_value(ReedString text, size_t start) {
    int depth = 0;
    bool is_quoted = false;
    for (size_t i = start; i < text.length; i++) {
        char letter = text.text[i];
        is_quoted ^= letter == '"';
        if (!is_quoted && depth == 0 && i > start && is_among(letter, " \t\r\n,:;=)]}")) {
            return i;
        }
        depth += is_quoted ? 0 : is_among(letter, "([{") - is_among(letter, ")]}");
    }
    return text.length;
}

/// The next value that follows one of `leads`, from a random place.
static Span find_value(ReedString text, const char *leads, ReedRandom *random) {
    size_t start = reed_random_below(random, (uint32_t)text.length);
    while (start < text.length && start > 0 && !is_among(text.text[start - 1], leads)) {
        start++;
    }
    while (start < text.length && is_among(text.text[start], " \t\r\n")) {
        start++;
    }
    return (Span){start, end_of_value(text, start)};
}

/// The same, with the value after it if that is a key's, and with its comma.
static Span find_member(ReedString text, ReedRandom *random) {
    Span span = find_value(text, ",{[", random);
    if (span.end < text.length && text.text[span.end] == ':') {
        span.end += 1 + (span.end + 1 < text.length && text.text[span.end + 1] == ' ');
        span.end = end_of_value(text, span.end);
    }
    span.end += span.end < text.length && text.text[span.end] == ',';
    return span;
}

static ReedString part_of(ReedString text, Span span) {
    return (ReedString){text.text + span.start, span.end - span.start};
}

static ReedString replace(ReedString text, Span span, ReedString with, ReedArena *arena) {
    size_t length = text.length - (span.end - span.start) + with.length;
    char *result = reed_arena_allocate(arena, length);
    memcpy(result, text.text, span.start);
    memcpy(result + span.start, with.text, with.length);
    memcpy(result + span.start + with.length, text.text + span.end, text.length - span.end);
    return (ReedString){result, length};
}

static ReedString change_text(ReedString text, ReedRandom *random, ReedArena *arena) {
    static const char *const numbers[] = {
        "0",     "1",     "2",     "3",          "4",          "-1",         "0.5",  "-0.0",
        "255",   "256",   "65535", "65536",      "2147483647", "2147483648", "1e10", "4294967295",
        "1e-45", "1e-20", "1e20",  "4294967296", "3e38",       "-3e38",      "1e39", "1e999"};
    static const char *const others[] = {"null", "true", "false", "\"\"", "[]",         "{}",
                                         "[[]]", "[{}]", "nan",   "inf",  "\"\\u0000\""};

    Span value = find_value(text, ":=,[( ", random), member = find_member(text, random);
    switch (reed_random_below(random, 8)) {
    case 0:
        return replace(text, value, reed_string(PICK(random, others)), arena);
    case 1:
        return replace(text, value, part_of(text, find_value(text, ":=,[( ", random)), arena);
    case 2:
        return replace(text, member, reed_string(""), arena);
    case 3:
        return replace(text, (Span){member.start, member.start}, part_of(text, member), arena);
    case 4:
        return replace(text, (Span){member.start, member.start},
                       part_of(text, find_member(text, random)), arena);
    default:
        for (int i = 0; i < 8 && !(value.start < text.length &&
                                   is_among(text.text[value.start], "-0123456789"));
             i++) {
            value = find_value(text, ":=,[( ", random);
        }
        return replace(text, value, reed_string(PICK(random, numbers)), arena);
    }
}

/// Overwrites four bytes with an integer or a float that is near some edge.
static ReedString change_word(ReedString bytes, ReedRandom *random, ReedArena *arena) {
    static const uint32_t words[] = {0,          1,          2,          3,          0xff,
                                     0xffff,     0x10000,    0x7fffffff, 0x80000000, 0xffffffff,
                                     0xfffffffe, 0x3f800000, 0x7f800000, 0xff800000, 0x7fc00000,
                                     0x7f7fffff, 0xff7fffff, 0x4f800000, 0x00800000, 0x60000000};
    uint32_t word = PICK(random, words);
    size_t start = reed_random_below(random, (uint32_t)(bytes.length - sizeof word + 1));
    start -= reed_random_below(random, 2) ? start % sizeof word : 0;
    return replace(bytes, (Span){start, start + sizeof word},
                   (ReedString){(const char *)&word, sizeof word}, arena);
}

static ReedString change_file(ReedString bytes, ReedRandom *random, ReedArena *arena) {
    if (bytes.length >= sizeof(uint32_t) && reed_random_below(random, 5) < 3) {
        return memchr(bytes.text, '\0', bytes.length) && reed_random_below(random, 4) > 0
                   ? change_word(bytes, random, arena)
                   : change_text(bytes, random, arena);
    }

    size_t capacity = 2 * bytes.length + 64;
    char *copy = memcpy(reed_arena_allocate(arena, capacity), bytes.text, bytes.length);
    return (ReedString){copy, LLVMFuzzerMutate((uint8_t *)copy, bytes.length, capacity)};
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    ReedRandom random = {seed};
    ReedArena arena = {0};
    ReedText joined = {0};
    FuzzInput input = fuzz_split((ReedString){(const char *)data, size}, &arena);
    if (input.count > 0) {
        uint32_t index =
            reed_random_below(&random, 3) > 0 ? reed_random_below(&random, input.count) : 0;
        input.files[index].bytes = change_file(input.files[index].bytes, &random, &arena);
        fuzz_join(&input, &joined);
        size = REED_MIN(joined.length, capacity);
        memcpy(data, joined.text, size);
    }

    reed_text_free(&joined);
    reed_arena_free(&arena);
    return size;
}
