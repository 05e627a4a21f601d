// `reed plugin new`, `reed module new` and their Lua functions.
#include "program.h"

#include <reed/file.h>

#define DESCRIPTOR "plugins/Weather/Weather.plugin.json"
#define ENTRY "{'name': 'Rain', 'type': 'Runtime', 'loading_phase': 'Default'}"

/// Every file and folder, hidden ones too.
static const char *snapshot(void) {
    return RUN("ls", "-AR", "game").output.data;
}

static void write_game(void) {
    test_write("game/reed.json", "{}");
    test_write("game/scenes/main.scene.json", json("{'entities': []}"));
}

static void test_what_it_writes_compiles_cleanly_and_logs_its_start(void **state) {
    (void)state;
    write_game();
    assert_string_equal(
        REED_OK("module", "new", "time", "game", "--phase=post_engine_init").output.data,
        "game/source/time\n");
    REED_OK("plugin", "new", "Weather", "game", "--type", "developer");
    REED_OK("module", "new", "Tools", "game", "--owner", "weather", "--type", "Editor");
    REED_OK("plugin", "new", "Wind", "game", "--lua");
    assert_null(strstr(REED_OK("build", "game").log.data, "warning"));

    ReedProcessResult played = REED_OK("play", "game", "--headless", "--ticks=0");
    assert_string_equal(played.log.data, "Weather: info: started\ntime: info: started\n");
    assert_string_equal(played.output.data, "Wind: started\n");

    test_write("make.lua", "print(editor.create_plugin('Snow', {lua = true}))\n"
                           "print(editor.create_module('Ice', {owner = 'Snow', phase = 'None'}))\n"
                           "print(select(2, pcall(editor.create_module, 'ice')))");
    ReedProcessResult edited = REED_OK("edit", "game", "--headless", "--script", "make.lua");
    assert_contains(edited.log.data, "Tools: info: started\n");
    assert_contains(edited.output.data, "plugins/Snow\nplugins/Snow/Source/Ice\n");
    assert_contains(edited.output.data, "\"ice\" is taken by the module Ice of the plugin Snow");
    assert_contains(REED_OK("plugin", "list", "game").output.data, "None                   Snow");
}

static void test_bad_and_taken_names_change_nothing(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"9lives", "starting with a letter"},
        {"../up", "cannot be a name"},
        {"", "cannot be a name"},
        {"señal", "cannot be a name"},
        {"While", "keyword of C"},
        {"Host", "the engine uses it"},
        {"PHYSICS", "module physics"},
        {"Module_Generator", "engine plugin"},
        {"weather", "plugin Weather"},
        {"traffic", "module Traffic"},
        {"NOTES", "exists already"},
    };
    write_game();
    test_write("game/" DESCRIPTOR, "{}");
    test_write("game/source/Traffic/Private/broken.c", "#error never compiled");
    test_write("game/source/notes/todo.txt", "");
    test_write("game/plugins/notes", "");
    const char *before = snapshot();

    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        assert_contains(assert_status(REED("module", "new", cases[i][0], "game"), 1).log.data,
                        cases[i][1]);
        assert_contains(assert_status(REED("plugin", "new", cases[i][0], "game"), 1).log.data,
                        cases[i][1]);
    }
    assert_contains(assert_status(REED("module", "new", "A", "game", "--owner=Wether"), 1).log.data,
                    "did you mean \"Weather\"");
    assert_status(REED("module", "new", "A", "game", "--owner=module_generator"), 1);
    assert_status(REED("module", "new", "A", "game", "--type=Shipping"), 2);
    assert_status(REED("plugin", "new", "A", "game", "--lua", "--phase=None"), 2);
    assert_status(REED("module", "new"), 2);
    assert_status(REED("module", "new", "A", "nowhere"), 1);

    test_write("game/" DESCRIPTOR, "{\n\"modules\": [");
    assert_contains(
        assert_status(REED("module", "new", "A", "game", "--owner=Weather"), 1).log.data,
        DESCRIPTOR ":2:");
    assert_string_equal(snapshot(), before);
}

static ReedString with_module(ReedString descriptor) {
    reed_file_remove("plugins", NULL);
    test_write("reed.json", "{}");
    test_write_bytes(DESCRIPTOR, descriptor);
    REED_OK("module", "new", "Rain", "--owner=Weather");
    return test_read(DESCRIPTOR);
}

static void test_the_descriptor_keeps_its_style(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{}", "{'modules': [" ENTRY "]}"},
        {"{'modules':[]}", "{'modules':[" ENTRY "]}"},
        {"\xef\xbb\xbf{'modules': [{'name': 'A'} /* ] */ ]}",
         "\xef\xbb\xbf{'modules': [{'name': 'A'}, /* ] */ " ENTRY " ]}"},
        {"{\n  'version': 1 // one  \n}\n",
         "{\n  'version': 1, // one  \n  'modules': [" ENTRY "]\n}\n"},
        {"{\r  'modules': [\r  ]\r}", "{\r  'modules': [\r    " ENTRY "\r  ]\r}"},
        {"{'modules': [\n {'name': 'A'}, // first\n]}",
         "{'modules': [\n {'name': 'A'}, // first\n " ENTRY ",\n]}"},
        {"{\r\n\t'Modules': [\r\n\t\t{\r\n\t\t\t'Name': 'A'\r\n\t\t}\r\n\t]\r\n}",
         "{\r\n\t'Modules': [\r\n\t\t{\r\n\t\t\t'Name': 'A'\r\n\t\t},\r\n\t\t{\r\n"
         "\t\t\t'Name': 'Rain',\r\n\t\t\t'Type': 'Runtime',\r\n\t\t\t'LoadingPhase': 'Default'\r\n"
         "\t\t}\r\n\t]\r\n}"},
    };
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        assert_string_equal(with_module(reed_string(json(cases[i][0]))).text, json(cases[i][1]));
    }

    static const uint16_t before[] = u"\ufeff{\"description\": \"\u00f1\U0001F327\"}";
    static const uint16_t after[] =
        u"\ufeff{\"description\": \"\u00f1\U0001F327\", \"modules\": [{\"name\": \"Rain\", "
        u"\"type\": \"Runtime\", \"loading_phase\": \"Default\"}]}";
    ReedString wide = with_module((ReedString){(const char *)before, sizeof before - 2});
    assert_int_equal(wide.length, sizeof after - 2);
    assert_memory_equal(wide.text, after, wide.length);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_what_it_writes_compiles_cleanly_and_logs_its_start),
        cmocka_unit_test(test_bad_and_taken_names_change_nothing),
        cmocka_unit_test(test_the_descriptor_keeps_its_style),
    };
    return RUN_TESTS(tests);
}
