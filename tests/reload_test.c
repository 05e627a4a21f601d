// Files that are saved under a running game.
#include "studio.h"

#include <reed/clock.h>
#include <reed/library.h>
#include <reed/physics.h>
#include <reed/replay.h>
#include <reed/timeline.h>

#include <stdlib.h>

#define MAIN "scenes/main.scene.json"

static ReedHost *host;
static ReedProject *project;
static ReedGame *game;
static ReedTimeline *timeline;

static void finish(void) {
    reed_timeline_destroy(timeline);
    reed_game_destroy(game);
    reed_project_close(project);
    reed_host_destroy(host);
}

static void start(void) {
    ReedProblems problems = {0};
    host = reed_host_create();
    assert_true(reed_engine_start(host, NULL));
    project = reed_project_open(".", reed_host_types(host), &problems);

    ReedRecording *history = reed_recording_create(MAIN, 0);
    game = reed_game_create(
        &(ReedGameDesc){host, project, .headless = true, .reloads = true, .history = history},
        NULL);
    assert_true(reed_script_load(reed_game_script(game), NULL));
    assert_true(reed_scene_change(reed_game_world(game), MAIN, NULL, NULL));
    timeline = reed_timeline_create(game, history, NULL);
    test_at_end(finish);
}

static void tick(int count) {
    reed_timeline_resume(timeline);
    for (int i = 0; i < count; i++) {
        reed_game_tick(game);
    }
}

/// Returns whether the game took it in.
static bool save(const char *path, const char *text) {
    test_write(path, reed_path_has_suffix(path, ".json") ? json(text) : text);
    return reed_game_reload(game);
}

static bool save_entities(const char *path, const char *entities) {
    return save(path, test_format("{'entities': [%s]}", entities));
}

/// What the Lua expressions come to, with spaces between. `e` finds an entity.
static const char *value(const char *expressions) {
    ReedText output = {0};
    ReedError error;
    const char *source = test_format("local e = reed.find print(%s)", expressions);
    if (!reed_script_evaluate(reed_game_script(game), "test", reed_string(source), &output,
                              &error)) {
        fail_msg("%s", error.message);
    }

    for (size_t i = 0; i < output.length; i++) {
        output.text[i] = output.text[i] == '\t' ? ' ' : output.text[i];
    }
    const char *text = test_format("%.*s", (int)output.length - 1, output.text);
    reed_text_free(&output);
    return text;
}

#define assert_lua(expressions, expected) assert_string_equal(value(expressions), expected)

#define COUNTER(fields, step) \
    "local Counter = reed.component('counter', {" fields "})\n" \
    "function Counter:init() self.secret = 7 end\n" \
    "function Counter:update() self.count = self.count + " step " end\n"

static void scripts_keep_their_fields_and_new_ones_get_defaults(void **state) {
    (void)state;
    write_project("{'name': 'A', 'components': {'counter': {'word': 'own'}}}");
    test_write("scripts/a.lua", COUNTER("count = 0, word = '', list = {1}, old = 4",
                                        "1") "function Counter:gone() end");
    start();
    tick(3);
    value("table.insert(e'A'.counter.list, 2)");
    assert_false(reed_game_reload(game));

    assert_true(
        save("scripts/a.lua", COUNTER("count = 50, word = '', list = {1}, bonus = 10, secret = 1,"
                                      "new = reed.field.number(0, {was = 'old'})",
                                      "self.bonus")));
    tick(2);
    assert_lua("e'A'.counter.count, e'A'.counter.word, #e'A'.counter.list, e'A'.counter.new",
               "23 own 2 4");
    assert_lua("e'A'.counter.secret, e'A'.counter.gone, reed.create{}:add('counter').count",
               "1 nil 50");
}

static void a_broken_script_changes_nothing_and_a_mended_one_revives_its_components(void **state) {
    (void)state;
    write_project("{'name': 'A', 'components': {'counter': {}}}");
    test_write("scripts/a.lua", COUNTER("count = 0", "1"));
    start();
    assert_false(save("scripts/a.lua", "local Counter = reed.component('counter', {cou"));
    assert_false(save("scripts/a.lua", COUNTER("count = 0, more = 1",
                                               "100") "reed.component('other') error('half way')"));
    tick(2);
    assert_lua("e'A'.counter.count, e'A'.counter.more, (pcall(function() return e'A'.other end))",
               "2 nil false");

    assert_true(save("scripts/a.lua", COUNTER("count = 0", "nil") "reed.component('other')"));
    tick(2);
    assert_lua("e'A'.counter.count, e'A'.counter.enabled", "2 false");
    assert_true(save("scripts/a.lua", COUNTER("count = 0", "5")));
    tick(2);
    assert_lua("e'A'.counter.count, e'A':add('other').enabled", "12 true");
}

#define TUNING(speed) \
    "local M = {speed = " speed "}\n" \
    "local function doubled() return M.speed * 2 end\n" \
    "function M.fast() return doubled() end\n" \
    "reed.every(0, function() M.beats = (M.beats or 0) + 1 end)\n" \
    "return M"

#define SYSTEM(aspect, step) \
    "local S = reed.system('s', {all = '" aspect "'})\n" \
    "function S:on_added() self.added = (self.added or 0) + 1 end\n" \
    "function S:update(dt, all) self.sum = (self.sum or 0) + #all * " step " end\n" \
    "return S"

static void modules_systems_and_timers_carry_on(void **state) {
    (void)state;
    write_project("{'name': 'A', 'components': {'counter': {}}}, {'name': 'B'}");
    test_write("lib/tuning.lua", TUNING("1"));
    test_write("scripts/a.lua",
               "tuning = require 'lib/tuning'\n" COUNTER("count = 0", "tuning.fast()"));
    test_write("scripts/s.lua", SYSTEM("counter", "1"));
    start();
    tick(2);

    assert_true(save("lib/tuning.lua", TUNING("10")));
    assert_true(save("scripts/s.lua", SYSTEM("counter", "100")));
    tick(2);
    value("rawset(tuning, 'speed', 3)");
    assert_lua("e'A'.counter.count, tuning.beats, tuning.fast(), require's'.sum, require's'.added",
               "44 4 6 202 1");

    assert_true(save("scripts/s.lua", SYSTEM("transform", "1000")));
    assert_true(save("scripts/new.lua", "greeting = 'hello'"));
    tick(1);
    assert_lua("require's'.sum, require's'.added, greeting", "2202 3 hello");
}

static void a_scene_applies_only_what_changed(void **state) {
    (void)state;
    write_project("{'id': 'p', 'name': 'Player', 'components': {'light': {'range': 1}}},"
                  "{'name': 'Coin'}, {'name': 'Wall', 'components': {'camera': {}}},"
                  "{'id': 'box', 'name': 'Box'}, {'name': 'Lid', 'parent': 'box'}");
    test_write("scripts/a.lua", "reed.component('pet', {owner = reed.field.entity(), word = ''})");
    start();
    value("(function() e'Player'.transform.position = {1, 2, 3} e'Coin':destroy() "
          "player, lid = e'Player', e'Lid' end)()");
    tick(1);

    const char *edited = "{'name': 'Dog', 'parent': 'p', 'components': {'pet': {'owner': 'p'}}},"
                         "{'id': 'p', 'name': 'Hero', 'components': {'light': {'range': 9},"
                         "  'transform': {'scale': [2, 2, 2]}}},"
                         "{'name': 'Coin', 'components': {'light': {}}},"
                         "{'name': 'Wall', 'active': false, 'components': {'pet': {'word': 'w'}}},"
                         "{'name': 'Lid', 'parent': 'p'}";
    assert_true(save_entities(MAIN, edited));
    assert_lua("e'Hero' == player, player.transform.position.z, player.transform.scale.x, "
               "player.light.range, e'Coin', e'Box'",
               "true 3.0 2.0 9.0 nil nil");
    assert_lua("e'Dog'.pet.owner == player, e'Dog'.transform.world_position.y, lid.parent.name, "
               "e'Wall'.camera, e'Wall'.pet.word, e'Wall'.active",
               "true 2.0 Hero nil w false");

    assert_false(save(MAIN, "{'entities': [{'id': 'p', 'na"));
    assert_false(save_entities(MAIN, test_format("%s, {'components': {'later': {}}}", edited)));
    assert_lua("e'Dog'.alive", "true");
    assert_true(save("scripts/b.lua", "reed.component('later')"));
    assert_lua("#reed.find_all('later')", "1");
}

static void a_changed_default_is_no_change_to_a_scene(void **state) {
    (void)state;
    const char *entities = "{'name': 'A', 'components': {'counter': {%s}}}, {'name': '%s'},"
                           "{'name': 'Placed', 'prefab': 'a.prefab.json'}";
    const char *prefab = "{'name': 'Spawned', 'tag': '%s', 'components': {'counter': {}}}";
    const char *counts = "e'A'.counter.count, e'Placed'.counter.count, e'Spawned'.counter.count";
    write_project(test_format(entities, "", "Tree"));
    test_write("a.prefab.json", json(test_format("{'entities': [%s]}", test_format(prefab, ""))));
    test_write("scripts/a.lua", COUNTER("count = 10", "1"));
    start();
    value("reed.spawn('a.prefab.json')");
    tick(3);

    assert_true(save("scripts/a.lua", COUNTER("added = 0, count = 50", "1")));
    assert_true(save_entities(MAIN, test_format(entities, "", "Oak")));
    assert_true(save_entities("a.prefab.json", test_format(prefab, "tagged")));
    assert_lua(counts, "13 13 13");

    // Stating the new default is one, and so is going back to it.
    assert_true(save("scripts/a.lua", COUNTER("count = 60", "1")));
    assert_true(save_entities(MAIN, test_format(entities, "'count': 60", "Oak")));
    assert_lua(counts, "60 13 13");
    assert_true(save("scripts/a.lua", COUNTER("added = 0, count = 70", "1")));
    assert_true(save_entities(MAIN, test_format(entities, "", "Oak")));
    assert_lua(counts, "70 13 13");
}

static void a_scene_is_taken_in_when_its_missing_prefab_appears(void **state) {
    (void)state;
    write_project("");
    start();
    assert_false(save_entities(MAIN, "{'name': 'Late', 'prefab': 'late.prefab.json'}"));
    assert_false(save("late.prefab.json", "{'entities': ["));
    assert_true(save_entities("late.prefab.json", "{'components': {'light': {'range': 4}}}"));
    assert_lua("e'Late'.light.range", "4.0");
}

static void a_prefab_reaches_placed_nested_and_spawned_instances(void **state) {
    (void)state;
    const char *lamp = "{'entities': [{'name': 'Lamp'}, %s"
                       "{'id': 'glow', 'name': 'Glow', 'components': {'light': {'range': %d}}}]}";
    write_project("{'name': 'Placed', 'prefab': 'lamp.prefab.json'},"
                  "{'name': 'Dim', 'prefab': 'lamp.prefab.json',"
                  " 'overrides': {'glow': {'light': {'range': 2}}}}");
    test_write("lamp.prefab.json", json(test_format(lamp, "", 5)));
    test_write("post.prefab.json", json("{'entities': [{'name': 'Post'},"
                                        "{'name': 'Top', 'prefab': 'lamp.prefab.json'}]}"));
    test_write("scripts/a.lua", "function range(root) return root:child('Glow').light.range end");
    start();
    value("reed.spawn('lamp.prefab.json'), reed.spawn('post.prefab.json')");
    value("(function() e'Lamp':child('Glow').light.intensity = 77 end)()");
    tick(1);

    assert_true(save("lamp.prefab.json", test_format(lamp, "{'name': 'Moth'},", 8)));
    assert_lua("range(e'Placed'), range(e'Dim'), range(e'Lamp'), range(e'Post'), "
               "e'Lamp':child('Glow').light.intensity, e'Post':child('Moth').parent.name",
               "8.0 2.0 8.0 8.0 77.0 Top");

    assert_false(save("lamp.prefab.json", "{'entities': ["));
    assert_lua("range(reed.spawn('lamp.prefab.json'))", "8.0");
    assert_true(save("lamp.prefab.json", test_format(lamp, "", 3)));
    assert_lua("range(e'Post'), #reed.find_all('light'), e'Moth'", "3.0 5 nil");
}

static void scenes_and_prefabs_in_lua_reload_too(void **state) {
    (void)state;
    const char *scene = "return {entities = {{name = 'Lamp', prefab = 'lamp.prefab.lua'}, %s}}";
    const char *lamp = "return {entities = {{components = {light = {range = %d}}}}}";
    write_project("");
    test_write("yard.scene.lua", test_format(scene, ""));
    test_write("lamp.prefab.lua", test_format(lamp, 5));
    start();
    value("reed.scene.change('yard.scene.lua')");
    tick(1);

    assert_true(save("yard.scene.lua", test_format(scene, "{name = 'Well' .. 2}")));
    assert_true(save("lamp.prefab.lua", test_format(lamp, 8)));
    assert_false(save("yard.scene.lua", "return {"));
    assert_lua("e'Well2'.name, e'Lamp'.light.range", "Well2 8.0");
}

static void the_same_input_plays_out_with_a_changed_script(void **state) {
    (void)state;
    write_project("{'name': 'A', 'components': {'counter': {}}}");
    test_write("scripts/a.lua", COUNTER("count = 0", "(reed.input.down('jump') and 1 or 0)"));
    test_write("input.txt", "101 key down Space\n201 key up Space\n");
    start();
    ReedProblems problems = {0};
    assert_true(reed_input_load_script(reed_game_input(game), "input.txt", &problems));
    tick(300);

    reed_timeline_seek(timeline, 150);
    assert_true(save(
        "scripts/a.lua",
        COUNTER(
            "count = 0, step = 10",
            "(reed.input.down('jump') and self.step or 0)") "reed.component('extra') "
                                                            "reed.system('s', {all = 'counter'})"));
    tick(150);
    assert_lua("e'A'.counter.count, e'A'.counter.step", "550 10");

    // The past keeps its own code, until it is played on from.
    reed_timeline_seek(timeline, 130);
    assert_lua("e'A'.counter.count, e'A'.counter.step", "30 nil");
    reed_timeline_seek(timeline, 160);
    assert_lua("e'A'.counter.count, e'A'.extra", "150 nil");
    reed_timeline_seek(timeline, 110);
    tick(190);
    assert_lua("e'A'.counter.count, e'A':add('extra').enabled", "910 true");
}

static void take_in(void) {
    reed_game_reload(game);
    reed_game_wait_for_assets(game);
    tick(1);
}

static void write_floor(const char *height) {
    test_write("floor.obj",
               test_format("v -9 %s 9\nv 9 %s 9\nv 0 %s -9\nf 1 2 3\n", height, height, height));
}

#define FLOOR_HEIGHT "math.floor(reed.physics.raycast({3, 9, 5}, {0, -1, 0}).point.y + 0.5)"

static void count_errors(void *user, ReedLogLevel level, const char *category, const char *text) {
    (void)category;
    (void)text;
    *(int *)user += level == REED_LOG_ERROR;
}

static void colliders_and_sounds_follow_their_files(void **state) {
    (void)state;
    write_project("{'components': {'collider': {'shape': 'mesh', 'model': 'floor.obj'}}},"
                  "{'name': 'Box', 'components': {'transform': {'position': [0, 0.5, 0]},"
                  " 'collider': {}, 'rigid_body': {}}},"
                  "{'components': {'audio_emitter': {'sound': 'hum.wav', 'loop': true}}}");
    write_floor("0");
    TONE("hum.wav", 1, {440});
    start();
    tick(130);
    assert_lua(FLOOR_HEIGHT ", reed.audio.duration('hum.wav')", "0 1");

    write_floor("-2");
    TONE("hum.wav", 0.25, {440});
    take_in();
    tick(120);
    assert_lua(FLOOR_HEIGHT ", reed.audio.duration('hum.wav'), e'Box'.transform.position.y < -1",
               "-2 0.25 true");

    test_write("floor.obj", "");
    test_write("hum.wav", "RIFF");
    take_in();
    assert_lua(FLOOR_HEIGHT ", reed.audio.duration('hum.wav')", "-2 0.25");

    int error_count = 0;
    assert_true(reed_file_remove("floor.obj", NULL));
    reed_log_set_sink(count_errors, &error_count);
    take_in();
    reed_log_set_sink(NULL, NULL);
    assert_int_equal(error_count, 0);

    reed_timeline_seek(timeline, 10);
    tick(1);
    assert_lua(FLOOR_HEIGHT, "-2");
}

static void copy_font(const char *name) {
    ReedPath folder = reed_path_installed("fonts");
    test_write_bytes("own.ttf", test_read(reed_path_join(folder.text, name).text));
}

static double label_width(void) {
    return strtod(value("reed.ui.rect(e'Label').size.x"), NULL);
}

#define THEME(size) \
    "{'format': 1, 'styles': {'default': {'font': 'own.ttf', 'font_size': " size "}}}"

static void the_ui_follows_its_font_theme_and_strings(void **state) {
    (void)state;
    write_project("{'name': 'Label', 'components': {'ui_text': {'key': 'word'}}}");
    test_write("reed.json", json("{'ui': {'theme': 'a.theme.json'}}"));
    test_write("a.theme.json", json(THEME("50")));
    copy_font("DejaVuSans.ttf");
    start();
    tick(1);
    assert_lua("reed.tr('word')", "word");

    test_write("translations/en.strings.json", json("{'format': 1, 'strings': {'word': 'ii'}}"));
    take_in();
    assert_lua("reed.tr('word')", "ii");

    // Every letter of this font is 0.6 em wide.
    copy_font("SourceCodePro-Regular.ttf");
    take_in();
    assert_near(label_width(), 60, 1);

    test_write("a.theme.json", json(THEME("100")));
    test_write("translations/en.strings.json", json("{'format': 1, 'strings': {'word': 'iii'}}"));
    take_in();
    assert_near(label_width(), 180, 1);

    test_write("a.theme.json", "{");
    test_write("own.ttf", "");
    take_in();
    assert_near(label_width(), 180, 1);
}

static void settings_change_but_for_overrides_and_the_few_that_need_a_restart(void **state) {
    (void)state;
    write_project("");
    start();
    assert_true(reed_project_set(project, "physics.substeps=3", NULL));
    value("reed.input.bind('sprint', {'Q'})");
    tick(10);

    assert_true(save("reed.json", "{'tick_rate': 30, 'window': {'vsync': false},"
                                  "'physics': {'gravity': [0, -1, 0], 'substeps': 2},"
                                  "'input': {'actions': {'dash': ['X'], 'sprint': ['Z']}},"
                                  "'audio': {'buses': {'voices': {'volume': 0.5}}}}"));
    const char *probe = "reed.physics.gravity.y, reed.input.bindings('dash')[1], "
                        "reed.input.bindings('sprint')[1], reed.settings.vsync, "
                        "reed.audio.bus_volume('voices')";
    assert_lua(probe, "-1.0 X Q false 0.5");
    assert_int_equal(REED_PROJECT_SETTINGS(project, ReedPhysicsSettings)->substeps, 3);
    assert_int_equal(REED_PROJECT_SETTINGS(project, ReedProjectSettings)->tick_rate, 60);

    assert_false(save("reed.json", "{'physics': {'gravity': [0, -5, 0]}, 'inp"));
    tick(10);
    assert_lua(probe, "-1.0 X Q false 0.5");

    // The past keeps its own settings, until it is played on from.
    reed_timeline_seek(timeline, 5);
    assert_lua("reed.physics.gravity.y < -9, (pcall(reed.input.down, 'dash'))", "true false");
    tick(1);
    assert_lua("reed.physics.gravity.y, reed.input.down('dash')", "-1.0 false");
}

static ReedProcess *process;

static void stop_process(void) {
    if (process) {
        reed_process_interrupt(process);
        test_finish(process);
    }
}

static void wait_for_log(const char *part) {
    for (bool is_there = false; !is_there; reed_clock_sleep(0.01)) {
        bool has_ended = reed_process_has_ended(process);
        ReedBytes log = reed_process_log(process);
        is_there = log.data && strstr(log.data, part);
        reed_free(log.data);
        assert_true(is_there || !has_ended);
    }
}

static void the_program_hears_of_renames_and_of_a_checkout(void **state) {
    (void)state;
    test_require_program("git");
    const char *git = "git -c user.name=Test -c user.email=test@example.com";
    write_project("{'name': 'Before', 'components': {'watch': {}}}");
    test_write("scripts/watch.lua",
               "local Watch = reed.component('watch')\n"
               "function Watch:start() reed.start_coroutine(error, 'started') end\n"
               "function Watch:update()\n"
               "  if total == 1000 and self.entity.name == 'After' then reed.quit() end\n"
               "end");
    assert_status(RUN("sh", "-c",
                      test_format("git init -q -b one && git add -A && %s commit -qm one && "
                                  "git checkout -qb two && mkdir scripts/many && "
                                  "for i in $(seq 1000); do "
                                  "echo 'total = (total or 0) + 1' >scripts/many/$i.lua; done && "
                                  "git add -A && %s commit -qm two && git checkout -q one",
                                  git, git)),
                  0);

    program_isolate();
    process =
        reed_process_start((const char *const[]){REED_PROGRAM, "play", "--headless", NULL}, NULL);
    test_at_end(stop_process);
    wait_for_log("started");
    test_write(MAIN, "{\"entities\": [");
    wait_for_log(MAIN ":1:");

    test_write("reed.json", json("{'tick_rate': 30}"));
    wait_for_log("\"tick_rate\" takes effect when the game is next started");

    test_write("draft", json("{'entities': [{'name': 'After', 'components': {'watch': {}}}]}"));
    assert_status(RUN("mv", "draft", MAIN), 0);
    wait_for_log("reload: info: " MAIN);
    assert_status(RUN("git", "checkout", "-q", "two"), 0);
    ReedProcessResult result = test_finish(process);
    process = NULL;
    assert_contains(result.log.data, " more scripts\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scripts_keep_their_fields_and_new_ones_get_defaults),
        cmocka_unit_test(a_broken_script_changes_nothing_and_a_mended_one_revives_its_components),
        cmocka_unit_test(modules_systems_and_timers_carry_on),
        cmocka_unit_test(a_scene_applies_only_what_changed),
        cmocka_unit_test(a_changed_default_is_no_change_to_a_scene),
        cmocka_unit_test(a_scene_is_taken_in_when_its_missing_prefab_appears),
        cmocka_unit_test(a_prefab_reaches_placed_nested_and_spawned_instances),
        cmocka_unit_test(scenes_and_prefabs_in_lua_reload_too),
        cmocka_unit_test(the_same_input_plays_out_with_a_changed_script),
        cmocka_unit_test(colliders_and_sounds_follow_their_files),
        cmocka_unit_test(the_ui_follows_its_font_theme_and_strings),
        cmocka_unit_test(settings_change_but_for_overrides_and_the_few_that_need_a_restart),
        cmocka_unit_test(the_program_hears_of_renames_and_of_a_checkout),
    };
    return RUN_TESTS(tests);
}
