// `reed export`, and the games that it makes.
#include "shipping.h"
#include "studio.h"

#include <reed/pack.h>
#include <reed/text.h>

#define GAME "out/test"

static const char *export(void) {
    return REED_OK("export", "--out=out", "--fast").log.data;
}

static const char *failed_export(const char *folder) {
    return assert_status(REED("export", "--out", folder, "--fast"), 1).log.data;
}

static void write_settings(const char *members) {
    test_write("reed.json", json(test_format("{'name': 'test', %s}", members)));
}

/// Passes over the content of the engine's own plugin, which every project has.
static void note_path(void *user, const char *path) {
    if (!reed_path_inside("plugins/instance_brush", path)) {
        reed_text_format(user, "%s ", path);
    }
}

static const char *keep_text(ReedText text) {
    const char *kept = test_format("%s", reed_text_string(&text).text);
    reed_text_free(&text);
    return kept;
}

static const char *listing(const char *folder) {
    return RUN("env", "LC_ALL=C", "ls", "-Am", folder).output.data;
}

static const char *packed_files(void) {
    ReedText paths = {0};
    ReedPack *pack = reed_pack_open("out/" REED_PACK_FILE, NULL);
    reed_pack_walk(pack, ".", note_path, &paths);
    reed_pack_close(pack);
    return keep_text(paths);
}

static bool is_packed(const char *path) {
    ReedBytes bytes;
    ReedPack *pack = reed_pack_open("out/" REED_PACK_FILE, NULL);
    bool is_read = reed_pack_read(pack, path, REED_MIB(1), &bytes, NULL);
    reed_pack_close(pack);
    reed_free(bytes.data);
    return is_read;
}

static void write_image(const char *path) {
    uint8_t pixels[] = {128, 128, 255, 255};
    assert_true(reed_image_write_png(&(ReedImage){1, 1, pixels}, path, NULL));
}

static void write_weather_plugin(void) {
    test_write("plugins/Weather-main/Weather.plugin.json",
               json("{'modules': [{'name': 'Rain', 'loading_phase': 'PostConfigInit'},"
                    "{'name': 'RainTools', 'type': 'Developer'}, {'name': 'RainPanel', 'type': "
                    "'Editor'}]}"));
    const char *names[] = {"Rain", "RainTools", "RainPanel"};
    for (size_t i = 0; i < REED_COUNT(names); i++) {
        test_write(test_format("plugins/Weather-main/Source/%s/Private/main.c", names[i]),
                   test_format("#include <reed/module.h>\nREED_MODULE(%s);", names[i]));
    }

    test_write("plugins/Weather-main/LICENSE.md", "Do as you like.");
    test_write("plugins/Weather-main/Resources/icon.txt", "");
    test_write("plugins/Weather-main/Config/settings.json", json("{'tick_rate': 50}"));
    test_write("plugins/Weather-main/Content/scripts/wind.lua", "return {speed = 4}");
    test_write(
        "plugins/Weather-main/Content/drop.prefab.json",
        json("{'entities': [{'name': 'Drop', 'components': {'collider': {}, 'rigid_body': {}}}]}"));
    test_write("plugins/Unused/Unused.plugin.json", json("{'enabled_by_default': false}"));
    test_write("plugins/Unused/Content/secret.txt", "");
}

static void test_modules_and_plugins_ship_and_give_the_same_hash(void **state) {
    (void)state;
    write_project(COUNTER_ENTITY ", {'components': {'spawner': {}}}");
    write_counter_module("source");
    test_write("source/Counter/Counter.module.json",
               json("{'public_dependencies': ['runtime'], 'private_dependencies': ['Rain']}"));
    write_weather_plugin();
    test_write("scripts/game.lua",
               "local Spawner = reed.component('spawner', {wind = 0})\n"
               "function Spawner:start()\n"
               "  self.wind = require('weather.Wind').speed\n"
               "  reed.spawn('PLUGINS\\\\weather\\\\content/' .. 'Drop.prefab.json')\n"
               "end");
    assert_null(strstr(export(), "warning"));

    test_write(".reed/play.lua", "editor.step(40) print(editor.game.hash())");
    const char *hash = hash_in(REED("play", "--headless", "--ticks=40", "--dump=-"));
    assert_string_equal(REED_OK("edit", "--headless", "--script=.reed/play.lua").output.data,
                        test_format("%s\n", hash));
    assert_string_equal(packed_files(), "plugins/Weather/Config/settings.json "
                                        "plugins/Weather/Content/drop.prefab.json "
                                        "plugins/Weather/Content/scripts/wind.lua "
                                        "plugins/Weather/Resources/icon.txt reed.json "
                                        "scenes/main.scene.json scripts/game.lua ");

    assert_status(RUN("rm", "-r", "plugins", "source", "scripts", "scenes", ".reed"), 0);
    ReedProcessResult run = ALONE(GAME, "--headless", "--ticks=40", "--dump=-");
    assert_string_equal(hash_in(run), hash);
    assert_int_equal(counted(run), 120);
    assert_true(exists("out/licenses/plugins/Weather/LICENSE.md"));
    assert_null(strstr(listing("out/lib"), "RainTools"));
    assert_null(strstr(listing("out/lib"), "RainPanel"));
    assert_status(RUN("grep", "-rqF", absolute("."), "out"), 1);

    assert_true(reed_file_remove("out/lib/libreed_Rain.so", NULL));
    assert_contains(assert_status(ALONE(GAME, "--headless"), 1).log.data, "libreed_Rain.so: error");
}

static void test_everything_ships_but_what_is_excluded_or_cooked(void **state) {
    (void)state;
    write_project(
        "{'components': {'mesh': {'model': 'art/a.obj', 'material': 'art/a.material.json'}}}");
    write_settings("'export': {'keep_sources': ['height*'], 'exclude': ['Drafts/', '*.PSD', "
                   "'!keep.psd', '/notes', 'art\\\\**\\\\old_?.txt', 'ÑANDÚ*', '!tool.py', 'typo', "
                   "'*.json', '!*.scene.json', '!art/*.json']}");
    const char *empty_files[] = {"drafts/broken.glb", "art/drafts/x",  "art/b/drafts",
                                 "art/a.psd",         "art/keep.psd",  "notes",
                                 "art/notes",         "art/old_1.txt", "art/b/c/old_ñ.txt",
                                 "art/old_12.txt",    "ñandú.txt",     "n\u0303andu\u0301.bin",
                                 "tool.py",           "art/make.py",   "art/a.blend",
                                 ".secret",           "art/a.mtl",     "table.bin"};
    for (size_t i = 0; i < REED_COUNT(empty_files); i++) {
        test_write(empty_files[i], "");
    }
    test_write("art/a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    test_write("art/c.glbuf", "four");
    test_write(
        "art/c.gltf",
        json("{'asset': {'version': '2.0'}, 'buffers': [{'uri': 'c.glbuf'}],"
             " 'bufferViews': [{'buffer': 0, 'byteLength': 4}], 'accessors': [{'count': 1,"
             " 'bufferView': 0, 'componentType': 5121, 'type': 'VEC3'}], 'nodes': [{'mesh':"
             " 0}], 'meshes': [{'primitives': [{'mode': 0, 'attributes': {'POSITION': 0}}]}]}"));
    test_write("art/a.material.json", json("{'normal_map': 'ART/bumps.png'}"));
    write_image("art/bumps.png");
    write_image("height.png");
    assert_status(RUN("ln", "-s", "art/b", "linked"), 0);
    assert_status(RUN("ln", "-s", "..", "art/loop"), 0);

    export();
    ReedString first = test_read("out/" REED_PACK_FILE);
    assert_contains(export(), "reed.json: warning: \"typo\" in \"export.exclude\" matches no file");
    assert_true(reed_string_equal(first, test_read("out/" REED_PACK_FILE)));
    assert_string_equal(packed_files(),
                        "art/a.material.json art/a.mtl art/a.obj art/b/drafts art/bumps.png "
                        "art/c.glbuf art/c.gltf art/keep.psd art/notes art/old_12.txt height.png "
                        "reed.json scenes/main.scene.json table.bin tool.py ");

    assert_true(is_packed("height.png") && is_packed("table.bin") && is_packed("linked/drafts"));
    assert_false(is_packed("art/bumps.png") || is_packed("art/a.obj") || is_packed("art/a.mtl"));
    assert_false(is_packed("art/c.glbuf"));
    assert_true(is_packed(".reed/models/art/a.obj") &&
                is_packed(".reed/normal_maps/art/bumps.png"));
}

static void test_colour_tables_and_shaders_ship_as_they_are(void **state) {
    (void)state;
    write_project("{'components': {'render': {'color_table': 'night.png'}, 'mesh': {'model': "
                  "'builtin:cube', 'material': 'a.material.json'}}}");
    test_write("a.material.json", json("{'shader': 'a.wgsl', 'textures': {'mask': 'mask.png'}}"));
    test_write("a.wgsl", "#include \"B.wgsl\"\n#include \"mur\u00e9.wgsl\"\nfn vertex(it: Point) "
                         "-> Point { return it; }");
    test_write("b.wgsl", "@parameter var mask: texture_2d<f32>;");
    test_write("mure\u0301.wgsl", "const WALL = 1;");
    write_image("mask.png");
    assert_true(reed_image_write_png(&(ReedImage){4, 2, (uint8_t[32]){0}}, "night.png", NULL));
    test_write("day.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
    export();
    assert_true(is_packed("night.png") && is_packed("day.cube") && is_packed("b.wgsl"));
    assert_null(
        strstr(assert_status(RUN("out/test", "--headless", "--ticks=1"), 0).log.data, "error"));
}

static void test_a_failure_says_why_and_leaves_the_earlier_export_whole(void **state) {
    (void)state;
    write_project("{'prefab': 'lamp.prefab.json'}");
    test_write("lamp.prefab.json", json("{'entities': [{}]}"));
    export();
    assert_status(RUN("cp", "-r", "out", ".earlier"), 0);

    write_settings("'export': {'exclude': ['lamp*']}");
    assert_contains(failed_export("out"), "scenes/main.scene.json:2:");
    write_settings("");
    test_write("broken.glb", "not a model");
    assert_contains(failed_export("out"), "broken.glb");
    assert_contains(failed_export("fresh"), "broken.glb");
    assert_false(exists("fresh"));

    assert_true(reed_file_remove("broken.glb", NULL));
    test_write("source/Bad/Private/bad.c", "\noops");
    assert_contains(failed_export("out"), "source/Bad/Private/bad.c:2:");
    assert_status(RUN("diff", "-r", "out", ".earlier"), 0);
}

static void test_only_what_an_export_wrote_is_replaced(void **state) {
    (void)state;
    write_project("");
    test_write("mine/lib/thesis.txt", "years of work");
    assert_contains(failed_export("mine"), "not an earlier export");
    assert_contains(failed_export("."), "not an earlier export");
    assert_contains(failed_export("reed.json"), "a file has that name");
    assert_string_equal(listing("mine"), "lib\n");
    assert_status(REED("export"), 2);

    export();
    test_write("out/README", "How to play");
    test_write("out/lib/stale.so", "");
    test_write("reed.json", json("{'name': 'README'}"));
    assert_contains(failed_export("out"), "exists");
    assert_string_equal(listing("out"), "README, game.pack, lib, licenses, share, test\n");

    test_write("reed.json", json("{'name': '../AC/DC ñ'}"));
    export();
    assert_string_equal(test_read("out/README").text, "How to play");
    assert_false(exists("out/test") || exists("out/lib/stale.so"));
    assert_status(ALONE("out/_._AC_DC ñ", "--headless", "--ticks=1"), 0);
}

static void test_the_player_has_a_log_and_the_options_of_play(void **state) {
    (void)state;
    write_project("");
    test_write("scripts/main.lua", "error('no luck')");
    assert_contains(failed_export("out"), "scripts/main.lua:1");

    test_write("scripts/main.lua", "");
    export();
    assert_status(RUN("ln", "-s", GAME, "shortcut"), 0);
    assert_status(RUN("./shortcut", "--headless", "--save-dir=saves", "--scene=gone.scene.json"),
                  1);
    assert_contains(test_read("saves/log.txt").text, "gone.scene.json: error: ");

    assert_status(RUN(GAME, "--headless", "--save-dir=saves", "--ticks=1", "--set=tick_rate=30"),
                  0);
    assert_string_equal(test_read("saves/log.txt").text, "test, on Reed " REED_VERSION "\n");
    assert_contains(test_read("saves/log.previous.txt").text, "gone.scene.json");

    // With no display this fails, and the log among the user's data says so.
    assert_status(RUN("env", "-i", test_format("HOME=%s", absolute("home")), GAME), 1);
    assert_contains(test_read("home/.local/share/reed/test/log.txt").text, "cannot open a window");

    assert_contains(assert_status(RUN(GAME, "--help"), 0).output.data, "Usage: test [OPTIONS]");
    assert_contains(assert_status(RUN(GAME, "--tiks=1"), 2).log.data, "See `test --help`");
    assert_contains(assert_status(RUN(GAME, "."), 2).log.data, "takes only options");
}

static void test_the_log_says_why_a_game_crashed(void **state) {
    (void)state;
    write_project("");
    test_write("source/Frail/Private/frail.c",
               "#include <reed/module.h>\n#include <signal.h>\n#include <stdlib.h>\n"
               "static bool start(ReedHost *host, ReedError *error) {\n"
               "    REED_ASSERT(!getenv(\"TRIP\"));\n"
               "    return !getenv(\"FAULT\") || raise(SIGSEGV) == 0;\n"
               "}\nREED_MODULE(Frail, .startup = start);");
    export();

    const char *causes[][2] = {{"TRIP=1", "frail.c:5: assertion failed: "},
                               {"FAULT=1", "(SIGSEGV)"}};
    for (size_t i = 0; i < REED_COUNT(causes); i++) {
        const char *script = "ulimit -c 0; env \"$0\" \"$1\" --headless --ticks=1 --save-dir=saves "
                             "2>crash.txt; echo $?";
        assert_string_not_equal(RUN("sh", "-c", script, causes[i][0], GAME).output.data, "0\n");
        assert_contains(test_read("saves/log.txt").text, causes[i][1]);
    }
}

static ReedProcessResult play_damaged(ReedString pack, size_t size, size_t flipped) {
    char *bytes = reed_arena_string(test_arena(), pack);
    bytes[flipped] = (char)~bytes[flipped];
    test_write_bytes("out/" REED_PACK_FILE, (ReedString){bytes, size});

    program_isolate();
    return RUN(GAME, "--headless", "--ticks=1500", "--audio-out=.damaged.wav");
}

static void test_music_streams_from_the_pack_and_damage_is_named(void **state) {
    (void)state;
    TONE("music.wav", 25, {440}, .sweep = 37);
    SCENE(FLAT("Music", LOOPING "'sound': 'Music.WAV'"));
    assert_contains(REED_OK("info", "music.wav").output.data, "\"streamed\": true");
    export();

    REED_OK("play", "--headless", "--ticks=1560", "--audio-out=.played.wav");
    assert_status(RUN(GAME, "--headless", "--ticks=1560", "--audio-out=.shipped.wav"), 0);
    assert_true(reed_string_equal(test_read(".played.wav"), test_read(".shipped.wav")));
    assert_near(peak(read_mix(".shipped.wav"), 24, 26), 1, 0.3);

    // The music is nearly all of the pack. Its start is heard, so its middle was not read early.
    ReedString pack = test_read("out/" REED_PACK_FILE);
    ReedProcessResult run = assert_status(play_damaged(pack, pack.length, pack.length / 2), 0);
    assert_contains(run.log.data, REED_PACK_FILE " is damaged");
    assert_near(peak(read_mix(".damaged.wav"), 1, 2), 1, 0.3);

    run = assert_status(play_damaged(pack, pack.length / 2, pack.length), 1);
    assert_contains(run.log.data, REED_PACK_FILE ": error: the pack is damaged");
    assert_true(reed_file_remove("out/" REED_PACK_FILE, NULL));
    assert_contains(assert_status(RUN(GAME, "--headless"), 1).log.data, REED_PACK_FILE ": error");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_modules_and_plugins_ship_and_give_the_same_hash),
        cmocka_unit_test(test_everything_ships_but_what_is_excluded_or_cooked),
        cmocka_unit_test(test_colour_tables_and_shaders_ship_as_they_are),
        cmocka_unit_test(test_a_failure_says_why_and_leaves_the_earlier_export_whole),
        cmocka_unit_test(test_only_what_an_export_wrote_is_replaced),
        cmocka_unit_test(test_the_player_has_a_log_and_the_options_of_play),
        cmocka_unit_test(test_the_log_says_why_a_game_crashed),
        cmocka_unit_test(test_music_streams_from_the_pack_and_damage_is_named),
    };
    return RUN_TESTS(tests);
}
