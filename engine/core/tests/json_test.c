#include "testing.h"

#include <reed/json_tree.h>
#include <reed/unicode.h>

#include <uchar.h>

/// The document in canonical form, or `line:column: message`.
static const char *rewrite_bytes(ReedString bytes) {
    // An exact copy, so that the sanitizer sees any read past the end.
    char *exact = memcpy(reed_allocate(bytes.length), bytes.text, bytes.length);
    ReedArena arena = {0};
    ReedError error;
    ReedJsonValue *value =
        reed_json_parse("a.json", (ReedString){exact, bytes.length}, &arena, &error);

    ReedJsonWriter writer = {0};
    if (value) {
        reed_json_write_tree(&writer, value);
    } else {
        assert_string_equal(error.file, "a.json");
        reed_text_format(&writer.text, "%u:%u: %s", error.line, error.column, error.message);
    }

    const char *result = test_format("%s", writer.text.text);
    reed_text_free(&writer.text);
    reed_arena_free(&arena);
    reed_free(exact);
    return result;
}

static const char *rewrite(const char *text) {
    return rewrite_bytes(reed_string(text));
}

static void assert_same_tree(const ReedJsonValue *a, const ReedJsonValue *b) {
    assert_int_equal(a->kind, b->kind);
    assert_int_equal(a->boolean, b->boolean);
    assert_memory_equal(&a->number, &b->number, sizeof a->number);
    assert_true(reed_string_equal(a->string, b->string));
    assert_string_equal(a->key ? a->key : "", b->key ? b->key : "");

    assert_int_equal(a->count, b->count);
    for (uint32_t i = 0; i < a->count; i++) {
        assert_same_tree(&a->items[i], &b->items[i]);
    }
}

static void check_valid_file(void *user, const char *name) {
    if (!reed_path_has_suffix(name, ".json")) {
        return;
    }

    ReedArena arena = {0};
    ReedError error;
    ReedString bytes = test_read(test_shared_path(test_format("json/%s", name)));
    ReedJsonValue *first = reed_json_parse(name, bytes, &arena, &error);
    if (!first) {
        fail_msg("%s: %s", name, error.message);
        return;
    }

    const char *written = rewrite_bytes(bytes);
    assert_same_tree(first, reed_json_parse(name, reed_string(written), &arena, NULL));
    assert_string_equal(rewrite(written), written);
    reed_arena_free(&arena);
    ++*(uint32_t *)user;
}

static void every_valid_file_reads_and_round_trips(void **state) {
    (void)state;
    uint32_t count = 0;
    reed_folder_walk(test_shared_path("json"), check_valid_file, &count);
    assert_true(count > 50);
}

static void writing_is_canonical(void **state) {
    (void)state;
    assert_string_equal(rewrite("{\"a\":[1.0,2e0],\"b\":[{},[],null],\"c\":{\"d\":true}}"),
                        "{\n  \"a\": [1, 2],\n  \"b\": [\n    {},\n    [],\n    null\n  ],\n"
                        "  \"c\": {\n    \"d\": true\n  }\n}\n");

    ReedJsonWriter writer = {0};
    reed_json_begin_inline_array(&writer);
    reed_json_write_number(&writer, NAN);
    reed_json_write_floats(&writer, (float[]){0.1f, INFINITY}, 2);
    reed_json_write_string(&writer, reed_string("\xff\x01"));
    reed_json_end_array(&writer);
    assert_string_equal(writer.text.text, "[null, [0.1, null], \"\\ufffd\\u0001\"]\n");
    reed_text_free(&writer.text);
}

static void escapes_give_their_characters(void **state) {
    (void)state;
    assert_string_equal(rewrite("\"\\u00e9\\u20AC\\ud834\\udd1e\\/\""), "\"é€𝄞/\"\n");
    assert_string_equal(rewrite("\"\\u0022\\u005c\\u000a\\u0000\""), "\"\\\"\\\\\\n\\u0000\"\n");
    assert_string_equal(rewrite("\"\\ud834\\u0041\""), "\"\uFFFDA\"\n");
}

static void a_tree_is_queried_by_chained_calls(void **state) {
    (void)state;
    ReedArena arena = {0};
    ReedJsonValue *root =
        reed_json_parse("", reed_string("{\"a\": 1, \"a\": [5, \"x\"]}"), &arena, NULL);
    ReedJsonValue *list = reed_json_member(root, "a");

    assert_near(reed_json_number_or(reed_json_item(list, 0), -1), 5, 0);
    assert_near(reed_json_number_or(reed_json_item(list, 1), -1), -1, 0);
    assert_string_equal(reed_json_string_or(reed_json_item(list, 1), ""), "x");
    assert_null(reed_json_item(list, 2));
    assert_null(reed_json_member(reed_json_member(root, "A"), "b"));

    root = reed_json_parse("cases", reed_string("{\"ab\": 1, \"Ab\": 2, \"c\": 3}"), &arena, NULL);
    assert_near(reed_json_number_or(reed_json_member_like(root, "ab"), -1), 1, 0);
    assert_near(reed_json_number_or(reed_json_member_like(root, "AB"), -1), 2, 0);
    assert_null(reed_json_member_like(reed_json_member_like(root, "a"), "b"));
    reed_arena_free(&arena);
}

static void a_file_as_people_type_it_reads_as_a_clean_one(void **state) {
    (void)state;
    static const char *const spellings[] = {
        "\xef\xbb\xbf{\"a\": [1, 0.5], \"b\": true}",
        "{\r\n\t\"a\": [1, 0.5],\r\n\t\"b\": true\r\n}\r\n",
        "// first\r{\"a\" /* * */ : [1, /**/ 0.5], // é\n\"b\": true} // last",
        "{\"a\": [1, 0.5,], \"b\": true,}",
        "{\"a\":\u00a0[+1, .5], \"b\": True}",
    };
    for (size_t i = 0; i < REED_COUNT(spellings); i++) {
        assert_string_equal(rewrite(spellings[i]), "{\n  \"a\": [1, 0.5],\n  \"b\": true\n}\n");
    }
}

/// `units` starts with a byte order mark. Tries both byte orders, with it and without.
static void check_wide_text(const void *units, size_t size, size_t unit_size) {
    char swapped[64];
    for (size_t i = 0; i < size; i++) {
        swapped[i] = ((const char *)units)[i ^ (unit_size - 1)];
    }

    for (size_t skipped = 0; skipped <= unit_size; skipped += unit_size) {
        ReedString native = {(const char *)units + skipped, size - skipped};
        ReedString foreign = {swapped + skipped, size - skipped};
        assert_string_equal(rewrite_bytes(native), "\"é€𝄞\"\n");
        assert_string_equal(rewrite_bytes(foreign), "\"é€𝄞\"\n");
    }
}

static void utf16_and_utf32_read_as_utf8(void **state) {
    (void)state;
    static const char16_t utf16[] = u"\ufeff\"é€𝄞\"\r\n";
    static const char32_t utf32[] = U"\ufeff\"é€𝄞\"\r\n";
    check_wide_text(utf16, sizeof utf16 - sizeof *utf16, sizeof *utf16);
    check_wide_text(utf32, sizeof utf32 - sizeof *utf32, sizeof *utf32);
}

static void truncation_at_any_byte_is_named_on_its_line(void **state) {
    (void)state;
    static const char text[] = "{\n\"a\": [-1.5e+3, true, false, null],\n\"é\\n\\u00e9𝄞\":\n"
                               "/* note */ {\"b\": \"c\"} // note\n}";
    uint32_t line = 1;
    for (size_t length = 1; length < strlen(text); length++) {
        line += text[length - 1] == '\n';
        const char *message = rewrite_bytes((ReedString){text, length});
        assert_contains(message, "cut short?");
        assert_int_equal(*message - '0', line);
    }
    assert_string_equal(rewrite(""), "1:1: the file ends where a value should be; is it empty?");
}

static void syntax_errors_give_place_and_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{\"é\": 1 \"b\": 2}", "1:9: expected ',' or '}', but found '\"'"},
        {"[1,\r\n2,\r3,\n  x]", "4:3: expected a value, but found 'x'"},
        {"[1,,2]", "1:4: expected a value"},
        {"[1}", "1:3: expected ',' or ']'"},
        {"{a: 1}", "1:2: expected a key in quotes"},
        {"{\"a\" 1}", "1:6: expected ':'"},
        {"{'a': 1}", "1:2: expected a key in quotes; text goes in plain double quotes"},
        {"[“a”]", "1:2: expected a value; text goes in plain double quotes"},
        {"{\"a\": 1,5}", "1:9: expected a key in quotes; write decimals with a point"},
        {"{\n<<<<<<< HEAD\n}", "2:1: the file has an unresolved merge conflict"},
        {"[\"art\\models\"]", "1:6: this backslash starts no escape"},
        {"[\"a\nb\"]", "1:2: this text has no closing quote"},
        {"[\"caf\xe9 au lait\"]", "1:6: this text is not UTF-8"},
        {"[\"\xed\xa0\x80\"]", "1:3: this text is not UTF-8"},
        {"[\"\xc0\xaf\"]", "1:3: this text is not UTF-8"},
        {"[1e999]", "1:2: this number is too large"},
        {"[-]", "1:2: this number has no digits"},
        {"{} {}", "1:4: expected the end of the file"},
        {"\x89PNG", "1:1: expected a value, but found the byte 0x89"},
    };
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        assert_contains(rewrite(cases[i][0]), cases[i][1]);
    }
}

static const char *rewrite_nested(size_t depth) {
    char *text = memset(reed_allocate(2 * depth), '[', depth);
    memset(text + depth, ']', depth);
    const char *result = rewrite_bytes((ReedString){text, 2 * depth});
    reed_free(text);
    return result;
}

static void nesting_stops_at_the_limit(void **state) {
    (void)state;
    assert_int_equal(*rewrite_nested(REED_JSON_DEPTH_LIMIT), '[');
    assert_contains(rewrite_nested(REED_JSON_DEPTH_LIMIT + 1), "1:129: values are nested more");
    assert_contains(rewrite_nested(1000000), "1:129: values are nested more than 128 deep");
}

static void errors_stop_at_the_limit(void **state) {
    (void)state;
    ReedText text = {0};
    for (int i = 0; i < 2 * REED_JSON_ERROR_LIMIT; i++) {
        reed_text_add(&text, i == 0 ? "[0" : ",0");
    }

    ReedProblems problems = {0};
    ReedJsonReader reader;
    reed_json_open(&reader, "", reed_text_string(&text), &problems);
    for (reed_json_read_array(&reader, "flags"); reed_json_next_item(&reader);) {
        assert_false(reed_json_read_bool(&reader, "a flag", &(bool){false}));
    }

    assert_false(reed_json_close(&reader));
    assert_int_equal(problems.error_count, REED_JSON_ERROR_LIMIT);
    assert_string_equal(problems.list.items[0].error.message,
                        "a flag must be true or false, not a number");
    reed_problems_free(&problems);
    reed_text_free(&text);
}

static void a_skipped_value_can_be_read_later(void **state) {
    (void)state;
    ReedProblems problems = {0};
    ReedJsonReader reader;
    reed_json_open(&reader, "", reed_string("[7, {\"a\": [1]}]"), &problems);
    assert_true(reed_json_read_array(&reader, "") && reed_json_next_item(&reader));
    size_t first = reed_json_offset(&reader);
    assert_true(reed_json_skip(&reader) && reed_json_next_item(&reader));
    size_t second = reed_json_offset(&reader);

    double number = 0;
    reed_json_seek(&reader, first);
    assert_true(reed_json_read_number(&reader, "", &number));
    assert_near(number, 7, 0);

    reed_json_seek(&reader, second);
    assert_true(reed_json_skip(&reader));
    assert_false(reed_json_next_item(&reader));
    assert_true(reed_json_close(&reader));
}

static void written_text_is_indented_to_fit(void **state) {
    (void)state;
    ReedJsonWriter writer = {0};
    reed_json_begin_array(&writer);
    reed_json_write_text(&writer, "[\n  true\n]\n");
    reed_json_write_text(&writer, "2");
    reed_json_end_array(&writer);
    assert_string_equal(writer.text.text, "[\n  [\n    true\n  ],\n  2\n]\n");
    reed_text_free(&writer.text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_valid_file_reads_and_round_trips),
        cmocka_unit_test(writing_is_canonical),
        cmocka_unit_test(escapes_give_their_characters),
        cmocka_unit_test(a_tree_is_queried_by_chained_calls),
        cmocka_unit_test(a_file_as_people_type_it_reads_as_a_clean_one),
        cmocka_unit_test(utf16_and_utf32_read_as_utf8),
        cmocka_unit_test(truncation_at_any_byte_is_named_on_its_line),
        cmocka_unit_test(syntax_errors_give_place_and_cause),
        cmocka_unit_test(nesting_stops_at_the_limit),
        cmocka_unit_test(errors_stop_at_the_limit),
        cmocka_unit_test(a_skipped_value_can_be_read_later),
        cmocka_unit_test(written_text_is_indented_to_fit),
    };
    return RUN_TESTS(tests);
}
