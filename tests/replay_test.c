// `--record` and `--replay`, through the real program.
#include "desktop.h"
#include "random_input.h"

#include <stdlib.h>

#define MEADOW REED_SOURCE_FOLDER "/samples/meadow"

#ifdef REED_SANITIZED
#define ROAMING_TICKS 1200
#else
#define ROAMING_TICKS 36000
#endif

#define RECORD(...) REED_OK("play", "--headless", "--record=run.replay", __VA_ARGS__)
#define REPLAY(...) REED("play", "--headless", "--replay=run.replay", __VA_ARGS__)

static const char *hash_in(const char *dump) {
    return json_at(parse_json(test_read(dump)), "hash")->string.text;
}

static void ten_minutes_of_meadow_replay_on_any_number_of_threads(void **state) {
    (void)state;
    write_random_input("input.txt", 11, ROAMING_TICKS);
    RECORD(MEADOW, "--scene", MEADOW_MORNING, "--input=input.txt", "--seed=5", "--set=threads=1",
           test_format("--ticks=%d", ROAMING_TICKS), "--dump=recorded.json");

    for (int threads = 2; threads <= 8; threads *= 4) {
        ReedProcessResult result =
            REPLAY(MEADOW, test_format("--set=threads=%d", threads), "--dump=replayed.json");
        assert_status(result, 0);
        assert_contains(result.log.data,
                        test_format("%d of %d ticks went as", ROAMING_TICKS, ROAMING_TICKS));
        assert_null(strstr(result.log.data, "warning"));
        assert_string_equal(hash_in("replayed.json"), hash_in("recorded.json"));
    }
}

static void write_runner(const char *update) {
    write_project("{'name': 'Still', 'components': {'runner': {'speed': 0}}},"
                  "{'name': 'Hare', 'components': {'runner': {}}}");
    test_write("scripts/runner.lua",
               test_format("local Runner = reed.component('runner', {speed = 1, laps = 0})\n"
                           "function Runner:update(dt) %s end",
                           update));
}

#define RUNS \
    "if reed.input.down('jump') then self.entity.transform:translate(self.speed, 0, 0) end "

static void a_difference_is_named_by_tick_entity_and_field(void **state) {
    (void)state;
    test_write("input.txt", "5 key down Space\n");
    write_runner(RUNS);
    RECORD("--input=input.txt", "--ticks=50");
    assert_status(REPLAY("."), 0);

    write_runner(RUNS "if reed.tick() == 17 then self.laps = self.speed end");
    ReedProcessResult result = REPLAY(".");
    assert_status(result, 1);
    assert_contains(result.log.data, "changed since this was recorded:\n  scripts/runner.lua has");
    assert_contains(result.log.data, "run.replay: error: tick 17 differs from the recording, in "
                                     "entity \"Hare\": runner.laps\n");

    write_runner("self.speed = self.speed * 1 " RUNS RUNS);
    assert_contains(REPLAY(".").log.data, "tick 5 differs from the recording, in entity \"Hare\": "
                                          "transform.position\n");

    write_runner(RUNS "if reed.tick() == 30 then math.random() end");
    assert_contains(REPLAY(".").log.data, "tick 30 differs from the recording, in state such as");

    write_runner(RUNS "if reed.tick() == 40 then reed.quit() end");
    assert_contains(REPLAY(".").log.data, "tick 40 differs from the recording: the game quit");
}

#define PANEL \
    "local fields = {}\n" \
    "for i = 1, 35 do fields['flag' .. i], fields['dial' .. i] = false, 0 end\n" \
    "local Panel = reed.component('panel', fields)\n" \
    "local Switch = reed.component('switch', {on = false})\n" \
    "function Panel:update() self.dial2 = reed.tick() self.flag2 = not self.flag2\n" \
    "  local it = self.entity if reed.tick() == 3 then %s end\n" \
    "end"

static void a_difference_in_any_field_or_group_shows_on_its_tick(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"self.flag1 = true", ": panel.flag1\n"},  {"self.flag9 = true", ": panel.flag9\n"},
        {"self.dial1 = 1e-30", ": panel.dial1\n"}, {"self.dial9 = -1", ": panel.dial9\n"},
        {"it.switch.on = true", ": switch.on\n"},  {"it:set_in_group('lit')", "in state such as"},
    };
    write_project("{'name': 'Desk', 'components': {'panel': {}, 'switch': {}}}");
    test_write("scripts/panel.lua", test_format(PANEL, ""));
    RECORD("--ticks=5");

    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        test_write("scripts/panel.lua", test_format(PANEL, cases[i][0]));
        const char *log = REPLAY(".").log.data;
        assert_contains(log, "tick 3 differs");
        assert_contains(log, cases[i][1]);
    }
}

static void saves_settings_and_overrides_are_part_of_a_recording(void **state) {
    (void)state;
    write_runner("if reed.tick() == 3 and self.speed > 0 then\n"
                 "  local laps, version = reed.save.read('laps')\n"
                 "  print(laps, version, reed.save.exists('laps'), reed.save.list()[1],\n"
                 "        reed.settings.get('mood'), math.floor(1 / dt + 0.5), math.random(1e9))\n"
                 "  reed.save.write('laps', (laps or 0) + 1, 4)\n"
                 "  reed.settings.set('mood', laps and 'tired' or 'fresh')\n"
                 "end");
    REED_OK("play", "--headless", "--ticks=5", "--save-dir=saves");
    const char *printed =
        RECORD("--ticks=5", "--save-dir=saves", "--set=tick_rate=50", "--seed=77").output.data;
    assert_contains(printed, "1\t4\ttrue\tlaps\tfresh\t50\t");

    ReedString save = test_read("saves/saves/laps.json");
    ReedProcessResult result = REPLAY("--save-dir=saves");
    assert_status(result, 0);
    assert_string_equal(result.output.data, printed);
    assert_string_equal(test_read("saves/saves/laps.json").text, save.text);
}

static void a_recording_outlasts_a_game_that_is_killed(void **state) {
    (void)state;
    write_runner("if reed.tick() == 40 then reed.save.write('stuck', true) while true do end end");
    program_isolate();
    RUN("sh", "-c",
        "\"$0\" play --headless --record=run.replay --save-dir=saves --set=script.time_limit=600 "
        "&\n"
        "while kill -0 $! && [ ! -f saves/saves/stuck.json ]; do sleep 0.01; done; kill -9 $!",
        REED_PROGRAM);

    write_runner("");
    const char *log = REPLAY(".").log.data;
    assert_contains(log, "run.replay: warning: the recording breaks off at tick 40");
    assert_contains(log, "40 of 40 ticks went as recorded");
}

static void a_recording_that_runs_out_of_room_says_so_and_replays_that_far(void **state) {
    (void)state;
    write_runner("self.laps = math.random(100)");
    program_isolate();
    ReedProcessResult result = RUN("prlimit", "--fsize=100000", REED_PROGRAM, "play", "--headless",
                                   "--ticks=6000", "--record=run.replay");
    assert_status(result, 1);
    assert_int_equal(reed_file_info("run.replay").size, 100000);

    const char *notice = "run.replay ends at tick ";
    assert_contains(result.log.data, notice);
    long last = strtol(strstr(result.log.data, notice) + strlen(notice), NULL, 10);
    const char *log = assert_status(REPLAY("."), 0).log.data;
    assert_contains(log, " ticks went as recorded");
    assert_int_in_range(strtol(strstr(log, " of ") + strlen(" of "), NULL, 10), last - 1, last);
}

static void a_run_in_a_window_replays_with_one_and_without(void **state) {
    (void)state;
    desktop_start();
    write_runner(
        "self.laps = self.laps + math.random(9)\n"
        "if reed.input.pressed('jump') then print(reed.tick(), self.laps) reed.quit() end");
    test_write("scripts/dice.lua", "print(math.random(1 << 60))");
    DESKTOP_RUN("play", "--size=96x64", "--record=run.replay");
    XDOTOOL("key", "space");
    const char *printed = assert_status(desktop_finish(false), 0).output.data;
    assert_contains(printed, "\t");

    assert_string_equal(assert_status(REPLAY("."), 0).output.data, printed);
    desktop_launch(
        (const char *const[]){REED_PROGRAM, "play", "--size=80x80", "--replay=run.replay", NULL});
    assert_string_equal(assert_status(desktop_finish(false), 0).output.data, printed);

    // Only a run in a window has a seed of its own.
    const char *again = REED_OK("play", "--size=32x32", "--ticks=0").output.data;
    assert_true(strtoull(again, NULL, 10) > 0);
    assert_int_not_equal(strtoull(again, NULL, 10), strtoull(printed, NULL, 10));
    assert_string_equal(REED_OK("play", "--headless", "--ticks=0").output.data,
                        REED_OK("play", "--headless", "--ticks=0").output.data);
}

static void damaged_and_foreign_files_are_named(void **state) {
    (void)state;
    write_runner("self.laps = math.random(100)");
    RECORD("--ticks=20");
    ReedString whole = test_read("run.replay");

    assert_status(REED("play", "--headless", "--scene=none", "--record=run.replay"), 1);
    assert_true(reed_string_equal(test_read("run.replay"), whole));

    test_write_bytes("run.replay", (ReedString){whole.text, whole.length - 50});
    assert_contains(assert_status(REPLAY("."), 0).log.data, "the recording breaks off");
    test_write_bytes("run.replay", (ReedString){whole.text, 14});
    assert_contains(REPLAY(".").log.data, "run.replay: error: the recording is damaged");

    char *bytes = reed_arena_copy(test_arena(), whole.text, whole.length);
    char *version = bytes;
    while (strcmp(version, REED_VERSION) != 0) {
        version++;
    }
    version[sizeof REED_VERSION] ^= 1;
    test_write_bytes("run.replay", (ReedString){bytes, whole.length});
    assert_contains(assert_status(REPLAY("."), 1).log.data, "error: the recording is damaged");

    // With its seal cut, the change goes unnoticed.
    test_write_bytes("run.replay", (ReedString){bytes, whole.length - 1});
    assert_contains(REPLAY(".").log.data, "warning: this was recorded with another build of Reed");

    bytes[strlen("REEDPLAY")] = 2;
    test_write_bytes("run.replay", (ReedString){bytes, whole.length});
    assert_contains(REPLAY(".").log.data, "has format 2, and this version of Reed reads format 1");

    test_write("run.replay", "my notes, which are long enough");
    assert_contains(REPLAY(".").log.data, "run.replay: error: this is not a recording");
    assert_status(REED("play", "--headless", "--ticks=1", "--record=run.replay"), 1);
    assert_contains(test_read("run.replay").text, "my notes");
    assert_status(REPLAY("--seed=3"), 2);
}

static void the_editor_goes_back_stops_at_errors_and_opens_recordings(void **state) {
    (void)state;
    write_runner("self.laps = self.laps + self.speed\n"
                 "if self.laps == 300 then print('lap 300') end\n"
                 "assert(self.laps ~= 400, 'out of breath')");
    test_write("edit.lua",
               "local function laps() return editor.game.get('Hare', 'runner', 'laps') end\n"
               "editor.step(1000)\n"
               "assert(editor.game.tick() == 400 and editor.play_state() == 'paused')\n"
               "editor.game.seek(350) assert(laps() == 350)\n"
               "editor.run('step_back') assert(laps() == 349)\n"
               "editor.game.save_recording('recordings/hare.replay')\n"
               "editor.game.set('Hare', 'runner', 'speed', 2)\n"
               "editor.step(1000) assert(editor.game.tick() == 400 and laps() == 451)\n"
               "editor.game.seek(10) assert(laps() == 10)\n"
               "editor.game.seek(360) assert(laps() == 371)\n"
               "editor.game.take_over() editor.game.seek(400) assert(editor.game.tick() == 360)\n"
               "editor.replay('recordings/hare.replay') assert(editor.game.tick() == 0)\n"
               "editor.game.seek(200) assert(laps() == 200) print('done')");

    ReedProcessResult result = REED_OK("edit", "--headless", "--script=edit.lua");
    assert_string_equal(result.output.data, "lap 300\ndone\n");
    assert_contains(result.log.data, "out of breath");
    assert_null(strstr(result.log.data, "warning"));
    assert_null(
        strstr(REED("play", "--headless", "--replay=recordings/hare.replay").log.data, "warning"));
}

static void all_of_an_open_recording_stays_in_reach(void **state) {
    (void)state;
    write_runner("self.laps = self.laps + 1 ballast = ballast or ('x'):rep(2e6)");
    RECORD("--ticks=3000", "--set=rewind.memory=1");
    test_write("edit.lua",
               "editor.replay('run.replay') editor.game.seek(3000) editor.game.seek(5)\n"
               "print(editor.game.tick(), editor.game.get('Hare', 'runner', 'laps'))");
    assert_string_equal(REED_OK("edit", "--headless", "--script=edit.lua").output.data, "5\t5\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_minutes_of_meadow_replay_on_any_number_of_threads),
        cmocka_unit_test(a_difference_is_named_by_tick_entity_and_field),
        cmocka_unit_test(a_difference_in_any_field_or_group_shows_on_its_tick),
        cmocka_unit_test(saves_settings_and_overrides_are_part_of_a_recording),
        cmocka_unit_test(a_recording_outlasts_a_game_that_is_killed),
        cmocka_unit_test(a_recording_that_runs_out_of_room_says_so_and_replays_that_far),
        cmocka_unit_test(a_run_in_a_window_replays_with_one_and_without),
        cmocka_unit_test(damaged_and_foreign_files_are_named),
        cmocka_unit_test(the_editor_goes_back_stops_at_errors_and_opens_recordings),
        cmocka_unit_test(all_of_an_open_recording_stays_in_reach),
    };
    return RUN_TESTS(tests);
}
