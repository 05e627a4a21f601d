// `reed test`, through the real program.
#include "editor_window.h"
#include "manual.h"

/// The counter goes up each tick, and by ten more for a jump.
static void write_game(void) {
    write_project("{'name': 'Hare', 'components': {'hare': {}}},"
                  "{'components': {'transform': {'position': [0, 0, 6]}, 'camera': {}}}");
    test_write("scripts/hare.lua",
               "local Hare = reed.component('hare', {count = 0, is_ill = false})\n"
               "function Hare:update()\n"
               "  assert(not self.is_ill, 'out of breath')\n"
               "  self.count = self.count + (reed.input.pressed('jump') and 11 or 1)\n"
               "end");
}

/// The rest of the first line that has `label`.
static const char *after(const char *text, const char *label) {
    assert_contains(text, label);
    text = strstr(text, label) + strlen(label);
    return test_format("%.*s", (int)strcspn(text, "\n"), text);
}

static bool exists(const char *path) {
    return reed_file_info(path).kind != REED_FILE_MISSING;
}

static void each_test_has_a_fresh_game_and_all_kinds_of_input(void **state) {
    (void)state;
    write_game();
    test_write("tests/helpers/more.lua", "return {ten = 10}");
    test_write(
        "tests/é a.lua",
        "\xef\xbb\xbf"
        "local ten = require('tests.helpers.more').ten\r\n"
        "for i = 1, 2 do test.case('fresh ' .. i, function()\n"
        "  test.equal({reed.save.read('slot'), was_here, reed.settings.get('a')}, {})\n"
        "  reed.save.write('slot', 1) reed.settings.set('a', 1) was_here = true\n"
        "  local hare = test.find('Hare').hare\n"
        "  test.equal({hare.count, reed.tick()}, {1, 1})\n"
        "  test.press('space') test.equal(hare.count, 3 + ten)\n"
        "  test.press('Gamepad A', 0.5) test.equal(hare.count, 34 + 2 * ten)\n"
        "  test.act('jump') test.equal(hare.count, 36 + 3 * ten)\n"
        "  test.load(reed.scene.path, {door = 2})\n"
        "  test.equal({test.find('Hare').hare.count, reed.scene.arguments}, {1, {door = 2}})\n"
        "end) end\n"
        "test.case('devices', {size = {320, 200}, set = {'tick_rate=10'}}, function()\n"
        "  test.equal(reed.time.unscaled_delta, 0.1)\n"
        "  test.equal(reed.window.size(), reed.vec2(320, 200))\n"
        "  test.input('mouse move 3 4') test.type('\"é\" # x')\n"
        "  test.equal({reed.input.mouse_position(), reed.input.text()}, {reed.vec2(3, 4), '\"é\" # "
        "x'})\n"
        "  test.near(reed.quat(0, 10, 0), reed.quat(0, 12, 0), 2.1)\n"
        "  test.contains({{1}, {2}}, {2}) test.contains('a.c', '.') test.less(1, 2)\n"
        "  reed.time.scale = 0 test.press('mouse left', 1)\n"
        "  test.input('window close') reed.wait_ticks(1) assert(test.has_quit())\n"
        "end)\n"
        "test.case('later', {skip = 'not yet'}, error)");

    assert_contains(REED_OK("test").output.data, "3 passed, 0 failed, 1 skipped.");
    assert_string_equal(
        REED_OK("test", "--list", "--filter=É A.lua: FRESH 2", "--filter=dev").output.data,
        "tests/é a.lua: fresh 2\ntests/é a.lua: devices\n");
    assert_contains(assert_status(REED("test", "--filter=nothing"), 1).log.data, "no test matches");
    REED_OK("check");
}

static void each_failure_has_its_line_and_a_recording_that_replays(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"test.equal({a = {1, 2}}, {a = {1, 'x'}}, 'bag')",
         "bag: expected \"x\" at .a[2], but got 2"},
        {"test.equal({1}, {1, 2})", "expected 2 at [2], but got nil"},
        {"test.not_equal({}, {})", "expected anything but {}, and got that"},
        {"test.near(reed.vec3(1, 0, 0), reed.vec3(), 0.5)",
         "expected vec3(0, 0, 0) within 0.5, but got vec3(1, 0, 0)"},
        {"test.near(0 / 0, 1, 9)", "expected 1 within 9, but got "},
        {"test.near(reed.quat(0, 10, 0), reed.quat(0, 12, 0), 1.9)", "expected quat("},
        {"test.less(2, 2)", "expected less than 2, but got 2"},
        {"test.greater(nil, 2)", "expected more than 2, but got nil"},
        {"test.contains('abc', '.')", "expected to find \".\" in \"abc\""},
        {"test.find('Fox')", "there is no entity \"Fox\""},
        {"test.wait_until(function() end, 0.5)", "the condition was still nil after 0.5 s"},
        {"reed.wait(3)", "the test timed out here, after 2 s of game time"},
        {"reed.quit() reed.wait(1)", "the game quit while the test was waiting here"},
        {"test.press('Spcae')", "input: "},
        {"test.press('W', -1)", "\"seconds\" must be at least 0, not -1"},
        {"test.screenshot('../up')", "screenshot: \"../up\" is not the name of a file"},
        {"test.click('Nothing')", "the test was here when that happened"},
        {"test.find('Hare').hare.is_ill = true reed.wait(1)",
         "the test was here when that happened"},
    };
    write_game();
    const char *source = "";
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        source =
            test_format("%stest.case('case %zu', function() %s end)\n", source, i, cases[i][0]);
    }
    test_write("tests/a.lua", source);
    test_write("tests/b.lua", "test.case('twice', print)\ntest.case('twice', print)");
    test_write("tests/c.lua", "test.case('spins', {set = {'script.time_limit=0.05'}}, function()\n"
                              "  while true do end end)");

    const char *output = assert_status(REED("test", "--timeout=2"), 1).output.data;
    assert_contains(output, test_format("0 passed, %zu failed", REED_COUNT(cases) + 2));
    assert_contains(output, "scripts/hare.lua:3: error: out of breath");
    assert_contains(output, "tests/b.lua:2: error: there is a test called \"twice\" already");
    assert_contains(output, "tests/c.lua:2: error: ");
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        const char *message = test_format("tests/a.lua:%zu: error: %s", i + 1, cases[i][1]);
        assert_contains(output, message);
        const char *recording = after(strstr(output, message), "recording: ");
        assert_contains(REED_OK("play", "--headless", "--replay", recording).log.data,
                        "went as recorded");
    }

    test_write("tests/c.lua", "\ntest.case('lost', {scene = 'scenes/no.scene.json'}, print)");
    const char *log = assert_status(REED("check"), 1).log.data;
    assert_contains(log, "tests/b.lua:2: error: there is a test called");
    assert_contains(log, "tests/c.lua:2: error: the scene \"scenes/no.scene.json\"");

    // Neither that test nor the broken file gets to a first tick.
    output = assert_status(REED("test", "--filter=lost"), 1).output.data;
    assert_contains(output, "0 passed, 2 failed");
    assert_null(strstr(output, "recording"));
}

/// It fails in tick 203, having changed the game behind the input's back.
static const char *record_failure(void) {
    write_game();
    test_write("tests/a.lua", "test.case('sets up', {seed = 7}, function()\n"
                              "  local hare = test.find('Hare').hare\n"
                              "  for i = 1, 4 do\n"
                              "    hare.count = i * 1000 + math.random(0, 0)\n"
                              "    reed.wait_ticks(50)\n"
                              "  end\n"
                              "  test.press('Space')\n"
                              "  test.equal(hare.count, 0)\n"
                              "end)");
    const char *output = assert_status(REED("test"), 1).output.data;
    assert_contains(output, "expected 0, but got 4062");
    return after(output, "recording: ");
}

static void a_failure_is_replayed_rewound_and_taken_over(void **state) {
    (void)state;
    const char *recording = record_failure();
    const char *log =
        REED_OK("play", "--headless", "--replay", recording, "--record=again.replay").log.data;
    assert_contains(log, "tests/a.lua:8: error: expected 0, but got 4062");
    assert_contains(log, "203 of 203 ticks went as recorded");
    assert_null(strstr(log, "warning"));

    test_write("seek.lua", "editor.replay('again.replay')\n"
                           "for _, tick in ipairs{202, 60, 0, 160, 20} do\n"
                           "  editor.game.seek(tick)\n"
                           "  print(editor.game.get('Hare', 'hare', 'count'))\n"
                           "end\n"
                           "editor.game.take_over()\n"
                           "editor.step(100)\n"
                           "print(editor.game.get('Hare', 'hare', 'count'))\n"
                           "editor.game.save_recording('mine.replay')");
    ReedProcessResult result = REED_OK("edit", "--headless", "--script=seek.lua");
    assert_string_equal(result.output.data, "4061\n2009\n0\n4009\n1019\n1119\n");
    assert_null(strstr(result.log.data, "differs"));
    REED_OK("play", "--headless", "--replay=mine.replay");

    test_write("tests/a.lua", "test.case('sets up', function() end)");
    log = assert_status(REED("play", "--headless", "--replay", recording), 1).log.data;
    assert_contains(log, "tests/a.lua has changed");
    assert_contains(log, "tick 1 differs");

    REED_OK("test");
    assert_false(exists(recording));
}

static void the_editors_window_opens_a_failure(void **state) {
    (void)state;
    EDITOR_START("--replay", record_failure(), "--size=900x600", "--set=render.quality=lowest");
    assert_true(editor_has("timeline/tick 0 of 203"));

    EditorPlace track = editor_find("timeline/track");
    editor_click_at((ReedVec2){track.x + track.width - 1, editor_center("timeline/track").y});
    editor_save_picture("failed_test");
    assert_true(editor_has("timeline/tick 203 of 203"));
    assert_true(editor_has("timeline/A script failed in this tick; the console says why."));
}

static void screenshots_are_compared_within_a_tolerance(void **state) {
    (void)state;
    write_game();
    test_write("tests/a.lua", "local small = {size = {40, 25}, set = {'render.quality=lowest'}}\n"
                              "test.case('view', small, function()\n"
                              "  test.screenshot('view', {tolerance = 0.01})\n"
                              "  test.screenshot('view', {tolerance = 0, threshold = 128})\n"
                              "  test.screenshot('view', {tolerance = 0.009})\n"
                              "end)");
    assert_contains(assert_status(REED("test"), 1).output.data, "--update makes it the reference");
    assert_contains(REED_OK("test", "--update").output.data, "updated: tests/screenshots/view.png");

    ReedImage reference = read_png("tests/screenshots/view.png");
    for (uint32_t x = 0; x < 10; x++) {
        reed_image_pixel(&reference, x, 3)[1] ^= 128;
    }
    assert_true(reed_image_write_png(&reference, "tests/screenshots/view.png", NULL));

    const char *output = assert_status(REED("test", "--out=left"), 1).output.data;
    assert_contains(output, "tests/a.lua:5: error: 10 of 1000 pixels differ");
    ReedImage difference = read_png(after(output, "difference: "));
    assert_int_equal(reed_image_pixel(&difference, 9, 3)[1], 0);
    assert_true(reed_image_pixel(&difference, 10, 3)[1] > 128);
    ReedImage actual = read_png(after(output, "actual: "));
    assert_int_equal(reed_image_pixel(&actual, 9, 3)[1] ^ 128,
                     reed_image_pixel(&reference, 9, 3)[1]);
    REED_OK("play", "--headless", "--replay", after(output, "recording: "));
}

static void a_junit_report_keeps_users_text_as_text(void **state) {
    (void)state;
    test_require_program("python3");
    write_game();
    test_write("tests/a&b.lua", "test.case('<é> \"$(x)\" ../%s', function()\n"
                                "  print(']]>\\255') error('a < b & c', 0)\n"
                                "end)\n"
                                "test.case('later', {skip = 'a\\n\\1'}, print)");
    test_write("tests/c.lua", "test.case('fine', print)");
    assert_status(REED("test", "--junit=out/report.xml"), 1);

    const char *reader =
        "import xml.etree.ElementTree as tree\n"
        "top = tree.parse('out/report.xml').getroot()\n"
        "print(len(top), [top.get(k) for k in ('tests', 'failures', 'skipped')])\n"
        "bad, later = top[0]\n"
        "print(bad.get('name'), bad.find('failure').get('message'))\n"
        "print(ascii(bad.find('system-out').text), ascii(later[0].get('message')))";
    assert_string_equal(assert_status(RUN("python3", "-X", "utf8", "-c", reader), 0).output.data,
                        "2 ['3', '1', '1']\n"
                        "<é> \"$(x)\" ../%s tests/a&b.lua:2: error: a < b & c\n"
                        "'print: info: ]]>\\ufffd\\n' 'a\\n\\ufffd'\n");
}

static void editors_know_the_test_table_and_exports_have_no_tests(void **state) {
    (void)state;
    write_game();
    REED_OK("api");
    test_write("tests/a.lua",
               test_format("test.case('same', function()\n"
                           "  local promised = {}\n"
                           "  assert(load([====[%s]====], 'annotations', 't', promised))()\n"
                           "  for name in pairs(test) do assert(promised.test[name], name) end\n"
                           "end)\n"
                           "test.case('fails', error)",
                           test_read(".reed/lua/reed.lua").text));
    const char *output = assert_status(REED("test"), 1).output.data;
    assert_contains(output, "ok    tests/a.lua: same");

    const char *program =
        after(REED_OK("export", "--fast", "--out=shipped").output.data, "Exported ");
    assert_contains(assert_status(REED("test", "shipped"), 1).log.data, "there are no tests");
    ReedProcessResult result = RUN(test_format("%.*s", (int)strcspn(program, ","), program),
                                   "--headless", "--replay", after(output, "recording: "));
    assert_contains(assert_status(result, 1).log.data, "the recording is of a test");
}

static void a_tests_input_is_saved_and_played_without_it(void **state) {
    (void)state;
    write_project("{'components': {'ear': {}}},"
                  "{'name': 'A # b', 'components': {'ui_button': {}, 'ui_text': {'text': 'Go'}, "
                  "'ear': {'is_button': true}}}");
    test_write("scripts/ear.lua",
               "local Ear = reed.component('ear', {is_button = false})\n"
               "function Ear:on_click() print(reed.tick(), 'click') end\n"
               "function Ear:update()\n"
               "  if self.is_button then return end\n"
               "  if reed.input.text() ~= '' then print(reed.tick(), reed.input.text()) end\n"
               "  if reed.input.released('jump') then print(reed.tick(), 'landed') end\n"
               "end");
    test_write("tests/a.lua", "test.case('plays', function()\n"
                              "  test.type('') test.type(' \"é\" # x') test.act('jump', 0.5)\n"
                              "  test.click('A # b')\n"
                              "end)\n"
                              "test.case('breaks', function() test.type('a\\nb') end)");

    assert_contains(assert_status(REED("test", "--save-input=in.txt"), 1).log.data, "not 2");
    assert_contains(
        assert_status(REED("test", "--filter=breaks", "--save-input=in.txt"), 1).output.data,
        "tests/a.lua:5: error: type: --save-input cannot write a line break");
    assert_false(exists("in.txt"));

    REED_OK("test", "--filter=plays", "--save-input=in.txt");
    assert_string_equal(REED_OK("play", "--headless", "--ticks=40", "--input=in.txt").output.data,
                        "3\t \"é\" # x\n34\tlanded\n35\tclick\n");
}

static void the_templates_and_the_manuals_examples_pass(void **state) {
    (void)state;
    REED_OK("new", "blank");
    assert_contains(REED_OK("test", "blank").output.data, "1 passed");

    REED_OK("new", "yard", "--template=third-person");
    const char *page = manual_read("testing.md");
    for (const char *example; (example = manual_next_example(&page, "lua"));) {
        test_write(test_format("yard/%s", after(example, "-- ")), example);
    }
    assert_contains(REED_OK("test", "yard", "--update").output.data, "5 passed");
}

static void meadows_own_tests_pass(void **state) {
    (void)state;
    ReedProcessResult result = REED("test", REED_SOURCE_FOLDER "/samples/meadow", "--out=left");
    assert_contains(result.output.data, " passed, 0 failed, 0 skipped.");
    assert_status(result, 0);
}

/// The parts of the Lua API that no example or sample happens to call.
static void the_lua_apis_own_tests_pass(void **state) {
    (void)state;
    ReedProcessResult result = REED("test", REED_SOURCE_FOLDER "/tests/lua_api", "--out=left");
    assert_contains(result.output.data, " passed, 0 failed, 0 skipped.");
    assert_status(result, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_test_has_a_fresh_game_and_all_kinds_of_input),
        cmocka_unit_test(each_failure_has_its_line_and_a_recording_that_replays),
        cmocka_unit_test(a_failure_is_replayed_rewound_and_taken_over),
        cmocka_unit_test(the_editors_window_opens_a_failure),
        cmocka_unit_test(screenshots_are_compared_within_a_tolerance),
        cmocka_unit_test(a_junit_report_keeps_users_text_as_text),
        cmocka_unit_test(editors_know_the_test_table_and_exports_have_no_tests),
        cmocka_unit_test(a_tests_input_is_saved_and_played_without_it),
        cmocka_unit_test(the_templates_and_the_manuals_examples_pass),
        cmocka_unit_test(meadows_own_tests_pass),
        cmocka_unit_test(the_lua_apis_own_tests_pass),
    };
    return RUN_TESTS(tests);
}
