// String tables, plurals, switching language, and what `reed check` says of UI.
#include "manual.h"
#include "ui_game.h"

static void write_table(const char *language, const char *strings) {
    test_write(test_format("translations/%s.strings.json", language),
               json(test_format("{'format': 1, 'strings': {\n%s\n}}", strings)));
}

static void gaps_are_filled_and_arguments_stay_text(void **state) {
    (void)state;
    write_table("en", "'hi': 'Hi, {name}: {n} {{name}} {gone} { x } }', 'pair': '{2} {1}'");
    write_ui_game("", "print(reed.tr('hi', {name = '%s {n}', n = 2.5}))\n"
                      "print(reed.tr('pair', {1000000, true}), reed.tr('pair'))");
    assert_plays("", "Hi, %s {n}: 2.5 {name} {gone} { x } }\ntrue 1000000 {2} {1}\n",
                 "--ticks=0", );
}

/// The samples are from CLDR's own chart of plural rules.
static void plurals_follow_cldr(void **state) {
    (void)state;
    static const char *const samples[][2] = {
        {"en", "one 1 other 0 2 11 1.5"},
        {"de-AT", "one 1 other 0 21"},
        {"es", "one 1 many 1000000 other 0 2 0.5 1000001"},
        {"fr", "one 0 1 1.5 many 2000000 other 2 17"},
        {"pt_BR", "one 0 1 other 2"},
        {"pt-PT", "one 1 other 0 1.5"},
        {"da", "one 1 0.1 1.6 other 0 2 2.5"},
        {"hi", "one 0 1 0.04 other 2 1.1"},
        {"zh-Hans", "other 0 1 2"},
        {"ru", "one 1 21 101 few 2 4 22 1002 many 0 5 11 14 111 other 1.5"},
        {"pl", "one 1 few 2 24 many 0 5 12 21 other 0.5"},
        {"cs", "one 1 few 2 4 many 1.5 other 0 5 22"},
        {"hr", "one 1 21 0.1 few 2 0.4 other 0 5 11 0.5"},
        {"ro", "one 1 few 0 2 16 101 1.5 other 20 100"},
        {"he", "one 1 0.5 two 2 other 0 3 1.5"},
        {"ar", "zero 0 one 1 two 2 few 3 110 many 11 111 other 100 102 0.1"},
    };
    const char *script =
        "local function try(language, samples) reed.ui.language = language\n"
        "  local form for word in samples:gmatch('%S+') do\n"
        "    if not tonumber(word) then form = word\n"
        "    elseif reed.tr('n', tonumber(word)) ~= form then print(language, word) end\n"
        "  end\n"
        "end\n";
    for (size_t i = 0; i < REED_COUNT(samples); i++) {
        write_table(samples[i][0],
                    test_format("'n': {%s 'one': 'one', 'two': 'two', 'few': 'few', 'many': "
                                "'many', 'other': 'other'}",
                                strstr(samples[i][1], "zero") ? "'zero': 'zero'," : ""));
        script = test_format("%stry('%s', '%s')\n", script, samples[i][0], samples[i][1]);
    }
    write_ui_game("", test_format("%sprint('done')", script));
    assert_plays("", "done\n", "--ticks=0", );
}

static void a_key_falls_back_to_the_base_language_then_the_default_then_itself(void **state) {
    (void)state;
    write_table(
        "en",
        "'a': 'en', 'b': 'en', 'c': 'en', 'n': {'zero': 'none', 'one': 'one', 'other': 'some'}");
    write_table("pt", "'a': 'pt', 'b': 'pt'");
    write_table("pt-BR", "'a': 'br'");
    write_ui_game("",
                  "reed.ui.language = 'PT_br'\n"
                  "print(reed.tr('a'), reed.tr('b'), reed.tr('c'), reed.tr('d'), reed.tr('d'))\n"
                  "print(reed.tr('n', 0), reed.tr('n', 0.5), reed.tr('n', {count = -1}))\n"
                  "print(table.concat(reed.ui.languages(), ' '))\n"
                  "reed.ui.language = 'fi'");
    ReedProcessResult result = PLAY_UI("", "--ticks=0", );
    assert_string_equal(result.output.data, "br pt en d d\nnone some one\nen pt pt-BR\n");
    assert_string_equal(result.log.data,
                        "ui: warning: no string table has the key \"d\" for \"PT_br\"\n"
                        "ui: warning: there is no string table translations/fi.strings.json\n");
}

static void switching_language_changes_what_is_on_screen(void **state) {
    (void)state;
    write_table("en", "'a': '0', 'n': '{count}', 'first': 'One', 'second': 'Two'");
    write_table("es", "'a': '000', 'n': '{count}{count}', 'first': 'Uno', 'second': 'Dos'");
    write_ui_game(
        JOIN(ROOT("A", AT(0, 0, 0, 0), "'ui_text': {'size': 10, 'key': 'a'}, 'listener': {}"),
             ROOT("N", AT(0, 0, 0, 0), "'ui_text': {'size': 10}"),
             ROOT("D", "", "'ui_dropdown': {'options': ['first', 'second'], 'translate': true}")),
        "reed.component('listener').on_language_changed = function() print(reed.ui.language) end\n"
        "function TICK(tick)\n"
        "  if tick == 1 then reed.find('N').ui_text:translate('n', {count = 80}) end\n"
        "  if tick <= 2 then place('A') place('N') reed.ui.language = 'es' end\n"
        "end");
    assert_plays("3 click D\n4 click Dos\n",
                 "A 0 0 6 13\nN 0 0 12 13\nes\nA 0 0 18 13\nN 0 0 24 13\nD click\nD change 2\n", );
}

static void a_table_saved_by_notepad_reads_the_same(void **state) {
    (void)state;
    static const char utf16[] =
        "\xff\xfe{\0\"\0s\0t\0r\0i\0n\0g\0s\0\"\0:\0{\0\"\0a\0\"\0:\0\"\0\xf1\0\"\0,\0}\0,\0"
        "\r\0\n\0\"\0F\0o\0r\0m\0a\0t\0\"\0:\0001\0}";
    test_write_bytes("Translations/EN.Strings.json", (ReedString){utf16, sizeof utf16});
    write_ui_game("", "print(reed.tr('a'))");
    assert_plays("", "ñ\n", "--ticks=0", );
}

static void check_lists_keys_that_tables_scenes_and_scripts_lack(void **state) {
    (void)state;
    write_table("en",
                "'play': 'Play', 'hi': 'Hi, {name}', 'n': {'one': 'one', 'other': '{count}'}");
    write_table("ru", "'extra': '!',\n'hi': '{имя}',\n'n': {'one': '{count}', 'many': '{count}', "
                      "'other': '{count}'}");
    write_table("en-GB", "'extra': '!'");
    write_ui_game(
        JOIN(ROOT("A", "", "'ui_text': {'key': 'paly'}"),
             ROOT("B", "", "'ui_text': {'key': 'play'}"),
             ROOT("C", "", "'ui_dropdown': {'options': ['play', 'stop'], 'translate': true}")),
        "local function unused(e, tr) -- reed.tr('comment')\n"
        "  reed.tr('one') reed.tr \"two\" reed.tr('play') reed.tr('level.' .. 1)\n"
        "  --[==[ ]] reed.tr('long') ]==] local s = [[reed.tr('long')]] .. \"tr('x')\"\n"
        "  e.ui_text:translate('three', 1) e.ui_text.key = 'four' e.door.key = 'gold'\n"
        "  e:add('ui_text', {key = 'five'}) e:add('door', {key = 'gold'})\n"
        "end");

    ReedProcessResult result = assert_status(REED("check"), 1);
    const char *log = result.log.data;
    assert_contains(log, "scenes/main.scene.json:2:");
    assert_contains(log, "entity \"A\": no string table in translations/ has the key \"paly\"; did "
                         "you mean \"play\"?");
    assert_contains(log, "entity \"C\": no string table in translations/ has the key \"stop\"");
    assert_contains(
        log, "scripts/game.lua:2:11: error: no string table in translations/ has the key \"one\"");
    assert_contains(
        log, "scripts/game.lua:5:27: error: no string table in translations/ has the key \"five\"");
    assert_contains(log, "translations/en.strings.json: warning: the key \"extra\" is missing");
    assert_contains(log, "translations/ru.strings.json: warning: the key \"play\" is missing; "
                         "translations/en.strings.json has it");
    assert_contains(
        log, "ru.strings.json:3:1: warning: \"hi\" has the gap {имя}, which it lacks in \"en\"");
    assert_contains(
        log, "ru.strings.json:4:1: warning: \"n\" lacks the form \"few\", for counts such as 2");
    assert_contains(result.output.data, "7 errors, 4 warnings");
}

static void faults_in_a_table_are_placed_and_the_rest_of_it_is_used(void **state) {
    (void)state;
    write_table("en", "'a': 'A',\n'menu': {'play': 'Play'},\n'n': {'one': 'x'},\n'b': 3");
    test_write("translations/es.strings.json", json("{'format': 2, 'strings': {'a': 'newer'}}"));
    write_ui_game("", "function TICK() reed.ui.language = 'es' print(reed.tr('a')) end");

    ReedProcessResult result = assert_status(REED("check"), 1);
    assert_contains(result.log.data, "en.strings.json:3:10: error: \"play\" is no plural form");
    assert_contains(result.log.data, "en.strings.json:4:1: error: \"n\" needs the form \"other\"");
    assert_contains(result.log.data, "en.strings.json:5:6: error: ");
    assert_contains(result.log.data, "es.strings.json:1:12: error: ");
    assert_contains(result.output.data, "4 errors, 0 warnings");
    assert_string_equal(PLAY_UI("", "--ticks=1", ).output.data, "A\n");
}

static void missing_fonts_and_images_are_reported_and_the_game_goes_on(void **state) {
    (void)state;
    test_write("broken.ttf", "not a font");
    test_write("a.theme.json", json("{'format': 1, 'styles': {\n'text': {'font': 'lost.ttf'},\n"
                                    "'panel': {'hover': {'image': 'lost.png'}}}}"));
    write_ui_game(JOIN(ROOT("A", AT(0, 0, 0, 0),
                            "'ui_text': {'text': '00', 'size': 10, 'font': 'broken.ttf'}"),
                       ROOT("B", "", "'ui_image': {'image': 'gone.png'}"),
                       ROOT("C", "", "'ui_text': {'font': 'gone.ttf'}")),
                  "function TICK() place('A') end");

    ReedProcessResult result = assert_status(REED("check"), 1);
    assert_contains(result.log.data,
                    "entity \"A\": cannot load \"broken.ttf\": it is not a TrueType");
    assert_contains(result.log.data, "entity \"B\": cannot load \"gone.png\"");
    assert_contains(result.log.data, "entity \"C\": cannot load \"gone.ttf\"");
    assert_contains(result.log.data, "a.theme.json:2:18: error: cannot load \"lost.ttf\"");
    assert_contains(result.log.data, "a.theme.json:3:30: error: cannot load \"lost.png\"");
    assert_contains(result.output.data, "5 errors");

    result = PLAY_UI("", "--ticks=2", "--set=ui.theme=gone.theme.json", );
    assert_string_equal(result.output.data, "A 0 0 12 13\nA 0 0 12 13\n");
    assert_contains(result.log.data, "cannot load \"gone.theme.json\"");
    assert_contains(result.log.data, "scenes/main.scene.json:3:");
    assert_null(strstr(strstr(result.log.data, "\"gone.ttf\"") + 1, "load \"gone.ttf\""));

    test_write("reed.json", json("{'format': 1, 'ui': {'theme': 'gone.theme.json'}}"));
    assert_contains(REED("check").log.data,
                    "reed.json: error: \"ui.theme\" names \"gone.theme.json\"");
}

static void play_page(const char *page) {
    assert_true(manual_write_examples(page) >= 5);
    assert_contains(REED_OK("check").output.data, " 0 errors, 0 warnings");

    ReedProcessResult result = REED_OK("play", "--headless", "--ticks=140", "--input=input.txt");
    assert_string_equal(result.log.data, "");
    manual_check_output(page, result.output.data);
}

static void the_ui_page_does_what_it_says(void **state) {
    (void)state;
    play_page("ui.md");
}

static void the_translations_page_does_what_it_says(void **state) {
    (void)state;
    test_write("reed.json", "{}");
    play_page("translations.md");
}

static void check_reports_a_style_that_no_theme_has(void **state) {
    (void)state;
    test_write("night.theme.json", json("{'format': 1, 'styles': {'moonlit': {}}}"));
    write_ui_game(ROOT("A", "'style': 'Small primry moonlit moonlt'", "'ui_panel': {}"), "");

    ReedProcessResult result = assert_status(REED("check"), 1);
    assert_contains(result.log.data,
                    json("entity 'A': no theme has the style 'primry'; did you mean 'primary'?"));
    assert_contains(result.log.data, json("'moonlt'; did you mean 'moonlit'?"));
    assert_contains(result.output.data, "2 errors");

    test_write("night.theme.json", "{");
    assert_contains(REED("check").output.data, "1 error,");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gaps_are_filled_and_arguments_stay_text),
        cmocka_unit_test(plurals_follow_cldr),
        cmocka_unit_test(a_key_falls_back_to_the_base_language_then_the_default_then_itself),
        cmocka_unit_test(switching_language_changes_what_is_on_screen),
        cmocka_unit_test(a_table_saved_by_notepad_reads_the_same),
        cmocka_unit_test(check_lists_keys_that_tables_scenes_and_scripts_lack),
        cmocka_unit_test(faults_in_a_table_are_placed_and_the_rest_of_it_is_used),
        cmocka_unit_test(missing_fonts_and_images_are_reported_and_the_game_goes_on),
        cmocka_unit_test(the_ui_page_does_what_it_says),
        cmocka_unit_test(the_translations_page_does_what_it_says),
        cmocka_unit_test(check_reports_a_style_that_no_theme_has),
    };
    return RUN_TESTS(tests);
}
