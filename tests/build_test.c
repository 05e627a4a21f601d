// `reed build`, with the system's compiler.
#include "manual.h"
#include "program.h"

#define PROJECT "mi juego #1 $ñ"

static void write_in_project(const char *path, const char *text) {
    test_write(test_format(PROJECT "/%s", path), text);
}

static void write_module(const char *name, const char *members, const char *header,
                         const char *source) {
    write_in_project(test_format("source/%s/%s.module.json", name, name),
                     json(test_format("{%s}", members)));
    write_in_project(test_format("source/%s/Public/%s.h", name, name), header);
    write_in_project(test_format("source/%s/Private/%s.c", name, name), source);
}

static void write_empty_project(void) {
    write_in_project("reed.json", "{}");
    write_in_project("scenes/main.scene.json", json("{'entities': []}"));
}

static const char *build(void) {
    return REED_OK("build", PROJECT).log.data;
}

static const char *failed_build(void) {
    return assert_status(REED("build", PROJECT), 1).log.data;
}

static const char *play(void) {
    return REED_OK("play", PROJECT, "--headless", "--ticks=0").output.data;
}

static const char top_source[] =
    "#include <Middle.h>\n#include <stdio.h>\n"
    "static bool start(ReedHost *host, ReedError *error) { return printf(\"%d\", twice()); }\n"
    "REED_MODULE(Top, .startup = start);\n";

static void test_modules_call_their_dependencies_and_see_no_private_ones(void **state) {
    (void)state;
    write_empty_project();
    write_module("Base", "'public_dependencies': ['core']", "#define BASE 21\nint base(void);",
                 "#include <Base.h>\n#include <reed/module.h>\n"
                 "int base(void) { return BASE; }\nREED_MODULE(Base);");
    write_module("Middle", "'public_dependencies': ['core'], 'private_dependencies': ['Base']",
                 "#include <reed/module.h>\nint twice(void);",
                 "#include <Base.h>\n#include <Middle.h>\n"
                 "int twice(void) { return 2 * base(); }\nREED_MODULE(Middle);");
    write_module("Top", "'private_dependencies': ['Middle']", "", top_source);
    assert_string_equal(play(), "42");
    assert_string_equal(build(), "");

    const ReedJsonValue *database = parse_json(test_read(PROJECT "/compile_commands.json"));
    assert_contains(json_at(database, "0.file")->string.text, "/source/Base/Private/Base.c");

    write_in_project("source/Base/Public/Base.h", "#define BASE 50\nint base(void);");
    assert_string_equal(play(), "100");
    write_in_project("source/Top/Private/Top.c", test_format("int added;\n%s", top_source));
    assert_string_equal(build(), "build: info: built Top\n");

    write_in_project("source/Top/Private/one.c", "\n#include <Base.h>");
    write_in_project("source/Top/Private/two.c", "#include <reed/world.h>");
    const char *log = failed_build();
    assert_contains(log, "source/Top/Private/one.c:2:10: error: ");
    assert_contains(log, "source/Top/Private/two.c:1:10: error: ");

    write_in_project("source/Top/Private/one.c", "int base(void);\nint one(void) {return base();}");
    write_in_project("source/Top/Private/two.c", "");
    assert_contains(failed_build(), "undefined reference to `base'");
}

static void test_errors_name_their_file_and_line(void **state) {
    (void)state;
    write_empty_project();
    write_module("Typo", "", "", "int f(void) {\n    int unused;\n    return missing;\n}");
    write_module("Header", "", "\nREED_COMPONENT()\nint x;", "");
    write_module("Wide", "", "", "#include \"wide.h\"");
    test_write_bytes(PROJECT "/source/Wide/Public/wide.h", (ReedString){"\xff\xfe;\0", 4});
    write_module("Icon", "", "\nREED_COMPONENT(.icon = \"light\")\ntypedef struct A {\nint x; } A;",
                 "");

    const char *log = assert_status(REED("play", PROJECT, "--headless"), 1).log.data;
    assert_contains(log, "source/Typo/Private/Typo.c:3:12: error: ");
    assert_contains(log, "source/Header/Public/Header.h:3: error: ");
    assert_contains(log, "save it as UTF-8");
    assert_contains(log, "source/Icon/Public/Icon.h:3: error: the icon \"light\" is no drawing");
    assert_null(strstr(log, "is not built"));
}

static void test_what_looks_like_code_and_is_not_loaded_is_named(void **state) {
    (void)state;
    write_empty_project();
    write_in_project("source/game.c", "");
    write_in_project("source/Loose/loose.c", "");
    write_in_project("source/art/notes.txt", "");
    write_in_project("plugins/Nameless/plugin.json", "{}");
    write_in_project("plugins/Sky/Sky.plugin.json", json("{'modules': [{'name': 'Clouds'}]}"));
    write_in_project("plugins/Sky/Source/Cluods/Private/clouds.c", "");
    write_module(
        "Shy", "",
        "#include <reed/module.h>\nREED_COMPONENT()\ntypedef struct Hat { int size; } Hat;",
        "#include <Shy.h>\nREED_MODULE(Shy);");
    write_in_project("source/Shy/Private/more.cpp", "");

    const char *log = assert_status(REED("play", PROJECT, "--headless"), 1).log.data;
    assert_contains(log, "source/game.c: warning: this is not built");
    assert_contains(log, "source/Loose: warning: this is not built");
    assert_null(strstr(log, "source/art"));
    assert_contains(log, "plugins/Nameless: warning: this is not a plugin");
    assert_contains(log, "plugins/Sky/Source/Cluods: warning: this is not built until");
    assert_contains(log, "Sky.plugin.json:1:23: error: module \"Clouds\" has no folder");
    assert_contains(log, "warning: Private/more.cpp is not built");
    assert_contains(log, "\"hat\", so its REED_MODULE needs .types = &reed_Shy_types");
}

static void test_a_module_s_libraries_are_linked_and_shipped(void **state) {
    (void)state;
    write_empty_project();
    write_module("Top",
                 "'defines': ['EXTRA=300'], 'include_folders': ['SDK\\\\include'],\n"
                 "'libraries': ['sdk/libshop.so.1', 'sdk/libsum.a']",
                 "",
                 "#include <reed/module.h>\n#include <sdk.h>\n#include <stdio.h>\n"
                 "static bool start(ReedHost *host, ReedError *error) {\n"
                 "    return printf(\"%d\", EXTRA + shop() + sum());\n}\n"
                 "REED_MODULE(Top, .startup = start);");
    write_in_project("source/Top/sdk/include/sdk.h", "int shop(void), sum(void);");
    write_in_project("source/Top/sdk/LICENSE", "The shop's terms.");
    assert_contains(failed_build(), "Top.module.json:2:15: error: the module's folder has no");

    test_write("shop.c", "int shop(void) { return 20; }");
    test_write("sum.c", "int sum(void) { return 1; }");
    assert_status(RUN("sh", "-c",
                      "cc -shared -fPIC -o \"$0/libshop.so.1\" shop.c && cc -fPIC -c sum.c && "
                      "ar rc \"$0/libsum.a\" sum.o",
                      PROJECT "/source/Top/sdk"),
                  0);
    assert_string_equal(play(), "321");

    REED_OK("export", PROJECT, "--out=out", "--fast");
    assert_true(reed_file_move(PROJECT, "gone", NULL));
    assert_string_equal(RUN("env", "-i", "out/Reed", "--headless", "--ticks=0").output.data, "321");
    assert_string_equal(test_read("out/licenses/libraries/libshop.so.1/LICENSE").text,
                        "The shop's terms.");
    assert_status(RUN("grep", "-q", "libsum.a", "out/game.pack"), 1);
}

static void forget_compiler(void) {
    reed_environment_set("CC", NULL);
}

static void test_a_missing_compiler_is_named_and_listing_needs_none(void **state) {
    (void)state;
    write_empty_project();
    write_module("Plain", "", "", "");
    test_at_end(forget_compiler);
    reed_environment_set("CC", "no-such-compiler -O1");

    assert_string_equal(REED_OK("plugin", "list", PROJECT).log.data, "");
    assert_int_equal(reed_file_info(PROJECT "/.reed").kind, REED_FILE_MISSING);
    assert_contains(failed_build(), "the C compiler \"no-such-compiler\" cannot be run; install");
}

static void test_the_manual_s_example_plays_and_can_be_edited(void **state) {
    (void)state;
    assert_int_equal(manual_write_examples("modules.md"), 6);
    ReedProcessResult result = REED_OK("play", "--headless", "--ticks=60");
    manual_check_output("modules.md", result.output.data);
    assert_string_equal(result.log.data, "build: info: built Traffic\nTraffic: info: started\n");

    assert_contains(REED_OK("check").output.data, "0 errors, 0 warnings");
    assert_contains(REED_OK("api", "--reference=-").output.data, "Halves its speed.");

    test_write("edit.lua", "local id = editor.create{components = {car = {}}}\n"
                           "print(editor.get(id, 'car', 'speed'))\n"
                           "print(select(2, pcall(editor.set, id, 'car', 'speed', -1)))");
    const char *output = REED_OK("edit", "--headless", "--script=edit.lua").output.data;
    assert_contains(output, "10\n");
    assert_contains(output, "at least 0");
}

static void test_the_editor_opens_though_a_plugin_does_not_compile(void **state) {
    (void)state;
    write_project("{'id': 'a', 'components': {'cloud': {'size': 2}}}");
    test_write("plugins/Sky/Sky.plugin.json", json("{'modules': [{'name': 'Clouds'}]}"));
    test_write("plugins/Sky/Source/Clouds/Private/clouds.c", "mistake here;");
    test_write("edit.lua", "print(editor.get('a', 'cloud', 'size'))");

    ReedProcessResult result = REED_OK("edit", "--headless", "--script=edit.lua");
    assert_string_equal(result.output.data, "2\n");
    assert_contains(result.log.data, "plugins/Sky/Source/Clouds/Private/clouds.c:1:1: error: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_modules_call_their_dependencies_and_see_no_private_ones),
        cmocka_unit_test(test_errors_name_their_file_and_line),
        cmocka_unit_test(test_what_looks_like_code_and_is_not_loaded_is_named),
        cmocka_unit_test(test_a_module_s_libraries_are_linked_and_shipped),
        cmocka_unit_test(test_a_missing_compiler_is_named_and_listing_needs_none),
        cmocka_unit_test(test_the_manual_s_example_plays_and_can_be_edited),
        cmocka_unit_test(test_the_editor_opens_though_a_plugin_does_not_compile),
    };
    return RUN_TESTS(tests);
}
