// A full disk, a read-only project and two editors on one project lose nothing.
#include "sampler.h"

#include <reed/clock.h>

#include <reed/text.h>

#include <linux/capability.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define SCENE "scenes/main.scene.json"
#define PICCOLO_LEVEL \
    REED_SOURCE_FOLDER "/tests/stability/stored/0.1/piccolo/asset/level/well.level.json"
#define EDIT(script) "edit", "--headless", "--script=" script

/// Runs `reed` on a disk that fills up after `room` writes. ASan would rather be loaded first.
#define CRAMPED(room, ...) \
    program_run((const char *const[]){ \
        "env", "LD_PRELOAD=" REED_BUILD_FOLDER "/tests/libfull_disk.so", \
        "ASAN_OPTIONS=verify_asan_link_order=0", test_format("REED_TEST_ROOM=%d", room), \
        REED_PROGRAM, __VA_ARGS__, NULL})

/// No sweep needs more.
#define MOST_ROOM 200

/// The names and checksums of the files in a folder, but for Reed's own state.
static const char *contents_of(const char *folder) {
    return RUN("sh", "-c",
               "cd \"$0\" && find . -name .reed -prune -o -name .user -prune -o -type f -exec "
               "cksum {} + | sort -k3",
               folder)
        .output.data;
}

static bool is_anywhere(const char *text, const char *folder) {
    return RUN("grep", "-rqF", text, folder).status == 0;
}

static bool ran_out(ReedProcessResult result) {
    assert_status(result, result.status != 0);
    if (result.status != 0) {
        assert_contains(result.log.data, "No space left on device");
    }
    return result.status != 0;
}

/// Paints a layer, and changes a scene and the settings.
#define EDITS \
    "editor.rename('floor', 'Lawn')\n" \
    "editor.set_in('reed.json', 'render.exposure', 1.5)\n" \
    "editor.brush.paint('grass', {{0, 0, 0}, {2, 0, 0}})\n"

static void write_garden(void) {
    write_project("{'id': 'floor', 'components': {'collider': {'size': [40, 1, 40]}}}");
    test_write("sow.lua",
               "editor.brush.add_layer{name = 'grass', model = 'builtin:cube'} editor.save()");
    test_write("edit.lua", EDITS "editor.save()");
    REED_OK(EDIT("sow.lua"));
}

static void enter_copy(const char *from, const char *to) {
    assert_status(RUN("cp", "-R", from, to), 0);
    assert_int_equal(chdir(to), 0);
}

static void enter_new(const char *folder) {
    assert_true(reed_folder_create(folder, NULL));
    assert_int_equal(chdir(folder), 0);
}

static void test_wherever_the_disk_fills_each_saved_file_is_the_old_one_or_the_new(void **state) {
    (void)state;
    enter_new("old");
    write_garden();
    const char *old = contents_of(".");
    enter_copy(".", "../new");
    REED_OK(EDIT("edit.lua"));
    const char *new = contents_of(".");
    assert_string_not_equal(old, new);

    int room = 0;
    for (bool has_failed = true; has_failed; room++) {
        assert_true(room < MOST_ROOM);
        enter_copy("../old", test_format("../%d", room));
        has_failed = ran_out(CRAMPED(room, EDIT("edit.lua")));

        char *now = (char *)contents_of(".");
        assert_true(has_failed || strcmp(now, new) == 0);
        for (char *line = strtok(now, "\n"); line; line = strtok(NULL, "\n")) {
            assert_true(strstr(old, line) || strstr(new, line));
        }
    }
    assert_true(room > 3);
}

/// Leaves the journals of an editor that was killed after EDITS.
static void crash_after_edits(void) {
    test_write("crash.lua", EDITS "editor.create_file('ready', '') while true do end");
    program_isolate();
    RUN("sh", "-c",
        "\"$0\" edit --headless --script=crash.lua & "
        "while [ ! -e ready ] && kill -0 $!; do sleep 0.01; done; kill -9 $!; wait; rm ready "
        "crash.lua",
        REED_PROGRAM);
}

static void test_recovered_edits_outlast_every_save_that_fails(void **state) {
    (void)state;
    enter_new("crashed");
    write_garden();
    enter_copy(".", "../new");
    REED_OK(EDIT("edit.lua"));
    const char *new = contents_of(".");

    assert_int_equal(chdir("../crashed"), 0);
    crash_after_edits();
    int room = 0;
    for (bool has_failed = true; has_failed; room++) {
        assert_true(room < MOST_ROOM);
        enter_copy("../crashed", test_format("../%d", room));
        has_failed = ran_out(CRAMPED(room, "edit", "--headless", "--recover"));
        REED_OK("edit", "--headless", "--recover");
        assert_string_equal(contents_of("."), new);
    }
    assert_true(room > 3);
}

static void test_a_move_changes_every_reference_or_none(void **state) {
    (void)state;
    write_project("{'prefab': 'a.prefab.json'}");
    test_write("a.prefab.json", json("{'entities': [{}]}"));
    test_write("b.prefab.json", json("{'entities': [{'prefab': 'a.prefab.json'}]}"));
    test_write("c.prefab.json", json("{'entities': [{'prefab': 'a.prefab.json'}]}"));
    test_write("move.lua", "editor.move_file('a.prefab.json', 'props/a.prefab.json')");
    const char *before = contents_of(".");

    int room = 0;
    for (; ran_out(CRAMPED(room, EDIT("move.lua"))); room++) {
        assert_true(room < MOST_ROOM);
        assert_string_equal(contents_of("."), before);
    }
    assert_true(room >= 3);
    assert_contains(test_read("c.prefab.json").text, "props/a.prefab.json");
}

static void test_what_a_save_would_drop_is_put_in_the_trash_first(void **state) {
    (void)state;
    test_write("edit.lua", "editor.create{} editor.save()");
    for (int room = 0;; room++) {
        assert_true(room < MOST_ROOM);
        write_project("// A remark\n");
        bool has_failed = ran_out(CRAMPED(room, EDIT("edit.lua")));
        assert_true(is_anywhere("A remark", "."));
        if (!has_failed) {
            break;
        }
    }
    assert_true(is_anywhere("A remark", ".reed/trash"));

    test_write("scenes/other.scene.json", json("{'entities': [{'name': 'Theirs'}]}"));
    test_write("edit.lua", "editor.save_as('scenes/other')");
    assert_contains(REED_OK(EDIT("edit.lua")).log.data, ".reed/trash");
    assert_true(is_anywhere("Theirs", ".reed/trash"));
}

static void test_a_player_keeps_the_last_save_and_settings(void **state) {
    (void)state;
    write_project("");
    test_write("scripts/a.lua",
               "local count = (reed.save.read('slot') or 0) + 1\n"
               "print(count, reed.settings.get('count', 0), reed.save.write('slot', count))\n"
               "reed.settings.set('count', count)");
#define PLAY "play", "--headless", "--ticks=2", "--save-dir=player"
    assert_string_equal(REED_OK(PLAY).output.data, "1\t0\ttrue\n");
    const char *before = contents_of("player");

    ReedProcessResult full = CRAMPED(0, PLAY);
    assert_string_equal(full.output.data, "2\t1\tfalse\n");
    assert_contains(full.log.data, "slot.json: error: cannot write the file: No space left");
    assert_contains(full.log.data, "settings.json: warning: cannot write the file: No space left");
    assert_string_equal(contents_of("player"), before);

    // There is room to replace a damaged save, but not to copy it too.
    test_write("player/saves/slot.json", "{\"format\": 1, \"value\": \"Cut sh");
    CRAMPED(0, PLAY);
    assert_contains(test_read("player/saves/slot.json.damaged-1").text, "Cut sh");
}

static void test_a_recording_replays_as_far_as_it_got(void **state) {
    (void)state;
    write_project("{'components': {'collider': {}, 'rigid_body': {}}}");
    REED_OK("play", "--headless", "--ticks=5", "--record=run.replay");
    const char *before = contents_of(".");
#define RECORD "play", "--headless", "--ticks=4000", "--save-dir=.", "--record=run.replay"
    assert_true(ran_out(CRAMPED(0, RECORD)));
    assert_string_equal(contents_of("."), before);

    for (int room = 1; room <= 2; room++) {
        ReedProcessResult full = CRAMPED(room, RECORD);
        assert_true(ran_out(full));
        assert_contains(full.log.data, "run.replay ends at tick");
        assert_contains(REED_OK("play", "--headless", "--replay=run.replay").log.data,
                        "breaks off");
    }
}

static void test_games_that_record_to_one_path_leave_one_whole_recording(void **state) {
    (void)state;
    write_project("{'components': {'collider': {}, 'rigid_body': {}}}");
    program_isolate();
    for (int round = 0; round < 4; round++) {
        ReedProcess *games[6];
        for (int i = 0; i < (int)REED_COUNT(games); i++) {
            games[i] = reed_process_start(
                (const char *const[]){REED_PROGRAM, "play", "--headless", "--record=run.replay",
                                      test_format("--seed=%d", i),
                                      test_format("--ticks=%d", 1 + 200 * i), NULL},
                NULL);
        }
        for (size_t i = 0; i < REED_COUNT(games); i++) {
            assert_status(test_finish(games[i]), 0);
        }
        assert_null(
            strstr(REED_OK("play", "--headless", "--replay=run.replay").log.data, "warning"));
    }
}

/// The game prints more than a pipe holds, and so waits while the shell runs `meddling`.
static ReedProcessResult record_with_meddling(const char *meddling, int ticks) {
    test_write("scripts/a.lua", "reed.component('a').update = function()\n"
                                "  if reed.tick() == 5 then print(('x\\n'):rep(1 << 20)) end\n"
                                "end");
    program_isolate();
    reed_file_remove("run.replay", NULL);
    return RUN(
        "sh", "-c",
        test_format("{ \"$0\" play --headless --ticks=%d --record=run.replay; echo $? >status; }"
                    " | { read line; %s; cat >/dev/null; }",
                    ticks, meddling),
        REED_PROGRAM);
}

static void test_a_game_outlives_its_recording_being_written_over(void **state) {
    (void)state;
    write_project("{'components': {'a': {}}}");
    assert_contains(record_with_meddling(": >run.replay", 10).log.data,
                    "another program has written over the file");
    assert_string_equal(test_read("status").text, "1\n");
    assert_int_equal(reed_file_info("run.replay").size, 0);

    // The page that the game writes to is still there, so only the file's length tells.
    assert_contains(record_with_meddling("truncate -s 60000 run.replay", 10).log.data,
                    "run.replay cannot be finished");
    assert_string_equal(test_read("status").text, "1\n");
    assert_int_equal(reed_file_info("run.replay").size, 60000);
}

static void test_the_cache_is_never_left_half_written(void **state) {
    (void)state;
    write_project("");
    test_write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    for (int room = 0; room < 4; room++) {
        reed_file_remove(".reed", NULL);
        const char *info = assert_status(CRAMPED(room, "info", "a.obj"), 0).output.data;
        assert_string_equal(REED_OK("info", "a.obj").output.data, info);
        assert_string_equal(RUN("find", ".", "-name", "*.tmp").output.data, "");
    }
}

static void test_an_import_is_whole_or_leaves_nothing(void **state) {
    (void)state;
    write_project("");
    const char *before = contents_of(".");
    int room = 0;
    for (; ran_out(CRAMPED(room, "import", PICCOLO_LEVEL)); room++) {
        assert_true(room < MOST_ROOM);
        assert_string_equal(contents_of("."), before);
    }
    assert_true(room > 3);
    assert_contains(test_read("reed.json").text, "well.scene.json");
    REED_OK("check");
}

static void test_an_export_that_fails_leaves_the_last_one(void **state) {
    (void)state;
    enter_new("game");
    write_project("");
    REED_OK("export", "--out=../out", "--fast");
    const char *before = contents_of("../out");

    write_project("{'name': 'New'}");
    int room = 1;
    for (; ran_out(CRAMPED(room, "export", "--out=../out", "--fast")); room *= 3) {
        assert_string_equal(contents_of("../out"), before);
    }
    assert_true(room > 3);
    assert_string_not_equal(contents_of("../out"), before);
}

/// Makes permissions bind the programs that are started from now on, even for root.
static void give_up_overriding_permissions(void) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3];
    if (syscall(SYS_capget, &header, sets) == 0) {
        sets[0].inheritable = 0;
        syscall(SYS_capset, &header, sets);
    }
    prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0);

    if (RUN("sh", "-c", "mkdir -m 500 locked && touch locked/file").status == 0) {
        test_skip("this user cannot be kept from writing");
    }
}

static void test_a_read_only_project_works_and_its_edits_wait_in_the_users_journal(void **state) {
    (void)state;
    give_up_overriding_permissions();
    write_sampler("game");
    test_write("edit.lua", "editor.rename('floor', 'Lawn') print(select(2, pcall(editor.save)))\n"
                           "print(editor.document().modified)\n"
                           "print(select(2, pcall(editor.delete_file, 'assets/model.obj')))");
    assert_status(RUN("chmod", "-R", "a-w", "game"), 0);
    const char *before = contents_of("game");

    REED_OK("check", "game");
    REED_OK("play", "game", "--headless", "--ticks=2");
    assert_contains(assert_status(REED("test", "game"), 1).output.data, "give --out a folder");
    REED_OK("test", "game", "--out=failures");
    REED_OK("export", "game", "--out=out", "--fast");
    const char *said = REED_OK("edit", "game", "--headless", "--script=edit.lua").output.data;
    assert_contains(said, "not saved: cannot write the file: Permission denied\ntrue\n");
    assert_contains(strstr(said, "true"), "Permission denied");
    assert_contains(assert_status(REED("import", PICCOLO_LEVEL, "--into=game"), 1).log.data,
                    "Permission denied");

    test_write("edit.lua", "editor.create{name = 'Shed'} print('ready') while true do end");
    RUN("sh", "-c",
        "\"$0\" edit game --headless --script=edit.lua >said & "
        "until grep -q ready said || ! kill -0 $!; do sleep 0.01; done; kill -9 $!; wait",
        REED_PROGRAM);
    assert_status(REED("edit", "game", "--headless", "--recover"), 1);
    assert_string_equal(contents_of("game"), before);

    // Some version control protects only the files.
    assert_status(RUN("find", "game", "-type", "d", "-exec", "chmod", "u+w", "{}", "+"), 0);
    assert_status(REED("edit", "game", "--headless", "--recover"), 1);
    assert_string_equal(contents_of("game"), before);

    assert_status(RUN("chmod", "-R", "u+w", "game"), 0);
    REED_OK("edit", "game", "--headless", "--recover");

    // The first is from the script whose save failed, and the second from the one that was killed.
    assert_contains(test_read("game/" SCENE).text, "Lawn");
    assert_contains(test_read("game/" SCENE).text, "Shed");
    assert_contains(REED_OK("edit", "game", "--headless", "--recover").log.data,
                    "nothing to recover");
}

static void test_a_script_that_another_editor_overtakes_keeps_its_edits(void **state) {
    (void)state;
    write_project("");
    test_write(
        "theirs.lua",
        "editor.create{id = 'theirs'} editor.save() editor.create_file('done.json', '{\"a\": 1}')");
    test_write("mine.lua", "editor.create{id = 'mine'} editor.create_file('ready', '')\n"
                           "repeat until pcall(editor.get_in, 'done.json', 'a')\n"
                           "editor.save()");
    program_isolate();
    ReedProcess *mine =
        reed_process_start((const char *const[]){REED_PROGRAM, EDIT("mine.lua"), NULL}, NULL);
    while (reed_file_info("ready").kind == REED_FILE_MISSING && !reed_process_has_ended(mine)) {
        reed_clock_sleep(0.01);
    }
    REED_OK(EDIT("theirs.lua"));
    assert_contains(assert_status(test_finish(mine), 1).log.data, "stay in the journal");

    REED_OK("edit", "--headless", "--recover");
    assert_contains(test_read(SCENE).text, "mine");
    assert_contains(test_read(SCENE).text, "theirs");
}

static void write_module(const char *name, const char *greeting) {
    test_write(test_format("game/source/%s/Private/%s.c", name, name),
               test_format("#include <reed/module.h>\n#include <stdio.h>\n"
                           "static bool start(ReedHost *host, ReedError *error) {\n"
                           "    (void)host, (void)error;\n"
                           "    return puts(\"%s\") >= 0;\n"
                           "}\nREED_MODULE(%s, .startup = start);\n",
                           greeting, name));
}

static void test_a_read_only_projects_modules_are_built_in_the_users_cache(void **state) {
    (void)state;
    give_up_overriding_permissions();
    enter_new("game");
    write_project("");
    assert_int_equal(chdir(".."), 0);

    // One comes built and with no source, and the other's library is out of date.
    write_module("bought", "bought");
    write_module("own", "stale");
    REED_OK("build", "game");
    assert_true(reed_file_remove("game/source/bought/Private/bought.c", NULL));
    write_module("own", "fresh");
    assert_status(RUN("chmod", "-R", "a-w", "game"), 0);

#define PLAY_GAME "play", "game", "--headless", "--ticks=1"
    ReedProcessResult first = REED_OK(PLAY_GAME);
    assert_string_equal(first.output.data, "bought\nfresh\n");
    assert_contains(first.log.data, "built own");
    assert_contains(RUN("find", ".user/cache/reed/modules").output.data, "libreed_own.so");
    assert_null(strstr(REED_OK(PLAY_GAME).log.data, "built"));

    REED_OK("export", "game", "--out=out", "--fast");
    assert_string_equal(RUN("out/test", "--headless", "--ticks=1").output.data, "bought\nfresh\n");

    assert_status(RUN("chmod", "-R", "a-w", ".user/cache"), 0);
    assert_contains(assert_status(REED(PLAY_GAME), 1).log.data, "its C modules cannot be built in");
    assert_status(RUN("chmod", "-R", "u+w", "."), 0);
}

static void test_two_editors_that_save_at_once_never_overwrite_each_other(void **state) {
    (void)state;
    enum {
        EDIT_COUNT = 30
    };
    write_project("");
    program_isolate();

    ReedProcess *editors[2];
    for (int i = 0; i < 2; i++) {
        const char *script = test_format("%d.lua", i);
        test_write(script, test_format("editor.create_file('ready%d.json', '{}')\n"
                                       "repeat until pcall(editor.get_in, 'ready%d.json', 'a')\n"
                                       "for i = 1, %d do\n"
                                       "  repeat\n"
                                       "    editor.reload() editor.create{id = 'e%d_' .. i}\n"
                                       "    local is_saved, why = pcall(editor.save)\n"
                                       "    assert(is_saved or why:find('has changed'), why)\n"
                                       "  until is_saved\n"
                                       "end",
                                       i, 1 - i, EDIT_COUNT, i));
        editors[i] = reed_process_start(
            (const char *const[]){REED_PROGRAM, "edit", "--headless", "--script", script, NULL},
            NULL);
    }
    assert_status(test_finish(editors[0]), 0);
    assert_status(test_finish(editors[1]), 0);
    assert_int_equal(json_at(parse_json(test_read(SCENE)), "entities")->count, 2 * EDIT_COUNT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_wherever_the_disk_fills_each_saved_file_is_the_old_one_or_the_new),
        cmocka_unit_test(test_recovered_edits_outlast_every_save_that_fails),
        cmocka_unit_test(test_a_move_changes_every_reference_or_none),
        cmocka_unit_test(test_what_a_save_would_drop_is_put_in_the_trash_first),
        cmocka_unit_test(test_a_player_keeps_the_last_save_and_settings),
        cmocka_unit_test(test_a_recording_replays_as_far_as_it_got),
        cmocka_unit_test(test_games_that_record_to_one_path_leave_one_whole_recording),
        cmocka_unit_test(test_a_game_outlives_its_recording_being_written_over),
        cmocka_unit_test(test_the_cache_is_never_left_half_written),
        cmocka_unit_test(test_an_import_is_whole_or_leaves_nothing),
        cmocka_unit_test(test_an_export_that_fails_leaves_the_last_one),
        cmocka_unit_test(test_a_script_that_another_editor_overtakes_keeps_its_edits),
        cmocka_unit_test(test_two_editors_that_save_at_once_never_overwrite_each_other),
        cmocka_unit_test(test_a_read_only_project_works_and_its_edits_wait_in_the_users_journal),
        cmocka_unit_test(test_a_read_only_projects_modules_are_built_in_the_users_cache),
    };
    return RUN_TESTS(tests);
}
