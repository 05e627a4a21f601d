// The generator as a program. reflect_test.c checks the tables that it writes.
#include "testing.h"

#define STRUCT_WITH(fields) "REED_COMPONENT()\ntypedef struct A {\n" fields "\n} A;\n"

static const char reflector[] = REED_BUILD_FOLDER "/tools/reed_reflector";

static ReedProcessResult reflect(const char *header) {
    test_write("a.h", header);
    return RUN(reflector, "game", "out.h", "out.c", "a.h");
}

static void mistakes_are_named_with_their_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {STRUCT_WITH("char *text;"), "a.h:3: error: \"text\" is a pointer"},
        {STRUCT_WITH("\nfloat v[3];"), "a.h:4: error: \"v\" is a C array"},
        {STRUCT_WITH("ReedList items;"), "a.h:3: error: a ReedList, and nothing else, names"},
        {STRUCT_WITH("int a REED_FIELD(.of = int);"), "a.h:3: error: a ReedList, and nothing"},
        {STRUCT_WITH("B b REED_FIELD(.initial = {1});"), "a.h:3: error: \"b\" cannot have an"},
        {STRUCT_WITH("int a : 3;"),
         "a.h:3: error: expected ; in an annotated declaration, but found \":\""},
        {STRUCT_WITH("int a REED_FIELD(min = 1);"), "a.h:3: error: expected ."},
        {STRUCT_WITH("int a REED_FIELD(.min = );"), "a.h:3: error: expected a value"},
        {STRUCT_WITH("int a REED_FIELD(.was = \"b);"), "a.h:3: error: this text has no closing"},
        {STRUCT_WITH("/* int a;"), "a.h:3: error: this comment is never closed"},
        {"REED_FUNCTION()\nvoid f(void);", "a.h:2: error: \"f\" needs a .name"},
        {"REED_METHOD(.name = \"a.b\")\nvoid f(void);", "a.h:2: error: a method takes"},
        {"REED_GETTER(.name = \"a.b\")\nvoid f(void);", "a.h:2: error: a getter has one result"},
        {"REED_SETTER(.name = \"a.b\")\nvoid f(void);", "a.h:2: error: a setter has one value"},
        {"REED_FUNCTION(.name = \"f\")\nA *f(void);", "a.h:2: error: \"f\" returns a pointer"},
        {"REED_ENUM()\ntypedef struct", "a.h:2: error: expected enum"},
        {"struct A {\nint a REED_FIELD();", "a.h:2: error: REED_FIELD is in a struct with no"},
    };
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        ReedProcessResult result = reflect(cases[i][0]);
        assert_int_equal(result.status, 1);
        assert_contains(result.log.data, cases[i][1]);
        assert_int_equal(reed_file_info("out.c").kind, REED_FILE_MISSING);
    }

    assert_int_equal(RUN(reflector).status, 2);
    assert_contains(RUN(reflector, "game", "out.h", "out.c", "b.h").log.data, "cannot read");
}

static void a_type_cut_short_anywhere_is_an_error(void **state) {
    (void)state;
    static const char header[] = STRUCT_WITH("int a REED_FIELD(.was = \"\\\"\"); ///< Doc.");
    for (size_t length = strlen("REED_COMPONENT"); length < strlen(header) - 1; length++) {
        assert_int_equal(reflect(test_format("%.*s", (int)length, header)).status, 1);
    }
}

static void a_header_saved_on_windows_gives_the_same_tables(void **state) {
    (void)state;
    reflect("/// One\n/// two.\nREED_STRUCT()\ntypedef struct {\nint a; ///< Three.\n} A;\n");
    ReedString clean = test_read("out.c");
    assert_contains(clean.text, "\"One two.\"");

    ReedProcessResult result = reflect("\xef\xbb\xbf/// One\r\n/// two.\r\nREED_STRUCT()\r\n"
                                       "typedef struct {\r\nint a; ///< Three.\r\n} A;\r\n");
    assert_int_equal(result.status, 0);
    assert_string_equal(test_read("out.c").text, clean.text);
}

static void an_unchanged_output_is_left_alone(void **state) {
    (void)state;
    reflect(STRUCT_WITH("int first;"));
    assert_int_equal(RUN("touch", "-d", "@1", "out.h").status, 0);

    reflect(STRUCT_WITH("int second;"));
    assert_contains(test_read("out.c").text, "\"second\"");
    assert_int_equal(reed_file_info("out.h").modified, 1000000000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_are_named_with_their_line),
        cmocka_unit_test(a_type_cut_short_anywhere_is_an_error),
        cmocka_unit_test(a_header_saved_on_windows_gives_the_same_tables),
        cmocka_unit_test(an_unchanged_output_is_left_alone),
    };
    return RUN_TESTS(tests);
}
