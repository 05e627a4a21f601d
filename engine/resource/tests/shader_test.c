// Reading the declarations of users' shaders.
#include "testing.h"

#include <reed/shader.h>
#include <reed/unicode.h>

#define WAVES \
    "/// How high,\n" \
    "/// in metres.\n" \
    "@parameter @range(0, 2.5) var height: f32 = 5e-1f;\n" \
    "@parameter @color\n" \
    "var foam: vec3<f32> = vec3f(1, -.5, 0.25,);\n" \
    "@parameter var calm: bool = true; @parameter var drift: vec2f = vec2(3);\n" \
    "@parameter var noise: texture_2d<f32>;\n" \
    "struct Wave { height: f32 } /* fn surface /* nested */ ( */\n" \
    "@reach(2.5) fn vertex(point: Point) -> Point { return lift(Wave(height).height); }\n"

static ReedShaderData parse(ReedString text) {
    ReedShaderData shader;
    ReedError error;
    if (!reed_shader_parse(NULL, "a.wgsl", text, &shader, &error)) {
        fail_msg("%u:%u: %s", error.line, error.column, error.message);
    }
    return shader;
}

static void declarations_are_read_and_names_are_kept_apart(void **state) {
    (void)state;
    ReedShaderData shader = parse(reed_string(WAVES));
    assert_int_equal(shader.traits, REED_SHADER_VERTEX | REED_SHADER_HAS_REACH);
    assert_near(shader.reach, 2.5, 0);
    assert_int_equal(shader.value_count, 4);
    assert_int_equal(shader.texture_count, 1);
    assert_string_equal(reed_name_text(shader.values[0].doc), "How high, in metres.");
    assert_int_equal(shader.values[1].doc.id, 0);
    assert_near(shader.values[0].max, 2.5, 0);
    assert_true(shader.values[1].is_color);
    assert_contains(reed_name_text(shader.source), "struct user__Wave { height: f32 }");
    assert_contains(reed_name_text(shader.source), "lift(user__Wave(user__height).height)");

    ReedVec4 values[REED_SHADER_VALUE_LIMIT];
    ReedShaderArgument given = {reed_name("Calm"), {1, 0}};
    reed_shader_fill(&shader, reed_list_intern(&given, sizeof given, 1), values);
    const ReedVec4 expected[] = {{0.5f, 0.5f, 0.5f, 0.5f}, {1, -0.5f, 0.25f, 1}, {0}, {3, 3, 3, 3}};
    assert_memory_equal(values, expected, sizeof expected);

    // The compiler's column for `.height`, on the last line, counts three prefixes.
    ReedError error = {.line = 9, .column = 72 + 18, .message = "`user__Wave` has no such thing"};
    reed_shader_explain(&shader, &error);
    assert_string_equal(
        test_format("%s:%u:%u: %s", error.file, error.line, error.column, error.message),
        "a.wgsl:9:72: `Wave` has no such thing");
}

static void a_file_saved_on_windows_reads_the_same(void **state) {
    (void)state;
    ReedText lines = {0};
    for (const char *at = WAVES; *at; at++) {
        reed_text_format(&lines, "%s%c", *at == '\n' ? "\r" : "", *at);
    }
    ReedText wide = {0};
    reed_unicode_encode_like(&wide, reed_text_string(&lines), (ReedString){"\xff\xfe/\0", 4});

    assert_int_equal(parse(reed_text_string(&wide)).source.id, parse(reed_string(WAVES)).source.id);
    reed_text_free(&lines);
    reed_text_free(&wide);
}

static void mistakes_are_named_with_their_places(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"\nfn a() { if true {\n}", "2:8: this `{` is never closed"},
        {"fn a() {}}", "1:10: this `}` closes nothing"},
        {"/* /* */", "1:1: this comment never ends"},
        {"const a = 1", "1:1: this needs a `;`"},
        {"@parameter var a: mat4x4f;", "1:19: a parameter must be a bool"},
        {"@parameter var a: vec3f = vec2f(1, 2);", "1:27: the default has 2 numbers, but needs 3"},
        {"@parameter var a: f32 = PI;", "1:25: expected a plain number"},
        {"@parameter var a: f32 = 2.0 * PI;", "1:25: a default must be plain numbers"},
        {"fn surface(s: Surface, p: Point) -> Surface {\nlet a = p.axes; }",
         "2:9: only a vertex function gets `axes`"},
        {"@parameter var a: f32; @parameter var A: f32;", "1:39: there is a parameter \"a\""},
        {"@group(0) @binding(0) var<storage> a: array<f32>;", "1:2: a shader has no @group"},
        {"var<uniform> a: f32;", "1:1: outside a function, write"},
        {"@range(1, 0) var a: f32;", "1:7: a range goes from the least"},
        {"\n#include <math>", "2:1: write #include"},
    };
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        ReedShaderData shader;
        ReedError error;
        assert_false(reed_shader_parse(NULL, "a.wgsl", reed_string(cases[i][0]), &shader, &error));
        assert_contains(
            test_format("%s:%u:%u: %s", error.file, error.line, error.column, error.message),
            test_format("a.wgsl:%s", cases[i][1]));
    }
}

/// An editor may save a file at any point of its typing.
static void every_first_part_of_a_shader_is_read_or_refused_with_a_place(void **state) {
    (void)state;
    for (size_t length = 0; length < strlen(WAVES); length++) {
        ReedShaderData shader;
        ReedError error = {0};
        assert_true(
            reed_shader_parse(NULL, "a.wgsl", (ReedString){WAVES, length}, &shader, &error) ||
            error.line > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(declarations_are_read_and_names_are_kept_apart),
        cmocka_unit_test(a_file_saved_on_windows_reads_the_same),
        cmocka_unit_test(mistakes_are_named_with_their_places),
        cmocka_unit_test(every_first_part_of_a_shader_is_read_or_refused_with_a_place),
    };
    return RUN_TESTS(tests);
}
