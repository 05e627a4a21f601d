// Plugins and modules, through the real program and with real libraries.
#include "program.h"

#include <reed/game.h>
#include <reed/plugin.h>
#include <reed/text.h>

static void install_as(const char *probe, const char *module) {
    ReedString library = test_read(test_format(REED_BUILD_FOLDER "/tests/lib%s.so", probe));
    assert_true(
        reed_file_write_cache(test_format(".reed/lib/libreed_%s.so", module), library, NULL));
}

static void write_plugin(const char *name, const char *members) {
    test_write(test_format("plugins/%s/%s.plugin.json", name, name),
               json(test_format("{%s}", members)));
}

static void write_module(const char *source, const char *name, const char *members) {
    test_write(test_format("%s/%s/%s.module.json", source, name, name),
               json(test_format("{%s}", members)));
    install_as("probe", name);
}

static const char *play(void) {
    return REED_OK("play", "--headless", "--ticks=1").output.data;
}

static const ReedJsonValue *list(int status) {
    return parse_json(
        reed_bytes_string(assert_status(REED("plugin", "list", "--json"), status).output));
}

/// The names in a list, but for those that come with the engine, which have no capital.
static const char *names(const ReedJsonValue *items) {
    const char *text = "";
    for (uint32_t i = 0; i < items->count; i++) {
        const char *name = json_at(&items->items[i], "name")->string.text;
        text = *name == reed_lower_case(*name) ? text : test_format("%s%s ", text, name);
    }
    return text;
}

static void test_each_phase_has_its_point_and_shutdown_runs_in_reverse(void **state) {
    (void)state;
    write_project("");
    const char *phases[] = {"None",
                            "PostEngineInit",
                            "PostDefault",
                            "Default",
                            "PreDefault",
                            "PreLoadingScreen",
                            "PreEarlyLoadingScreen",
                            "PostSplashScreen",
                            "post_config_init",
                            "EarliestPossible"};
    for (size_t i = 0; i < REED_COUNT(phases); i++) {
        write_module("source", test_format("%c", (int)('A' + i)),
                     test_format("'loading_phase': '%s'", phases[i]));
    }

    assert_string_equal(play(), "+J0 +I0 +H1 +G2 +F3 +E4 +D4 +C4 +B5 -B -C -D -E -F -G -H -I -J ");
    assert_string_equal(names(json_at(list(0), "modules")), "J I H G F E D C B A ");

    test_write("scripts/main.lua",
               "assert(not reed.modules.is_running('A'))\nreed.modules.start('A')\n"
               "assert(reed.modules.is_running('A') and not pcall(reed.modules.start, 'import'))");
    assert_contains(play(), "+B5 +A5 -A -B ");
}

static void test_dependencies_start_first_whatever_their_phase(void **state) {
    (void)state;
    write_project("");
    write_plugin("Sky", "'modules': [{'name': 'A', 'loading_phase': 'PreLoadingScreen'}], "
                        "'plugins': [{'name': 'Wind'}, {'name': 'Moon', 'optional': true}]");
    write_plugin("Wind", "'enabled_by_default': false, 'modules': [{'name': 'B', 'loading_phase': "
                         "'None'}, {'name': 'C'}]");
    write_module("plugins/Sky/Source", "A",
                 "'private_dependencies': ['core', 'B'], 'optional_dependencies': ['Moon']");
    write_module("source", "D", "'public_dependencies': ['A']");
    install_as("probe", "B");
    install_as("probe", "C");

    assert_string_equal(play(), "+B3 +A3 +C4 +D4 -D -C -A -B ");
    assert_string_equal(names(json_at(list(0), "plugins")), "Wind Sky ");
    assert_string_equal(names(json_at(list(0), "modules")), "B A C D ");
    assert_null(strstr(REED_OK("plugin", "list").log.data, "code ran"));
}

static bool loads_as_shipped(const char *module) {
    ReedHost *host = reed_host_create();
    assert_true(reed_engine_start(host, NULL));
    ReedProblems problems = {0};
    reed_project_close(reed_plugins_open_project(host, ".", REED_MODULE_RUNTIME, &problems));
    reed_problems_free(&problems);

    bool is_loaded = reed_host_is_loaded(host, module);
    assert_false(reed_host_is_running(host, "build"));
    reed_host_destroy(host);
    return is_loaded;
}

static void test_a_program_loads_its_own_types_and_platforms(void **state) {
    (void)state;
    write_project("");
    write_plugin(
        "Tools",
        "'Modules': [{'Name': 'A', 'Type': 'Runtime', 'PlatformAllowList': ['Win64', 'linux']},"
        "{'Name': 'B', 'Type': 'UncookedOnly'}, {'Name': 'C', 'Type': 'Editor'},"
        "{'Name': 'D', 'PlatformAllowList': ['Mac']}, {'Name': 'E', 'BlacklistPlatforms': "
        "['Linux']}]");
    for (const char *name = "ABCDE"; *name; name++) {
        install_as("probe", test_format("%c", *name));
    }

    assert_string_equal(play(), "+A4 +B4 -B -A ");
    test_write("edit.lua", "");
    assert_string_equal(REED_OK("edit", "--headless", "--script=edit.lua").output.data,
                        "+A4 +B4 +C4 -C -B -A ");
    assert_contains(REED_OK("check").output.data, "+A4 +B4 Checked");
    assert_true(loads_as_shipped("A") && !loads_as_shipped("B") && !loads_as_shipped("C"));
    assert_string_equal(names(json_at(list(0), "modules")), "A B C ");
    assert_contains(REED_OK("plugin", "list").output.data, "module D: it is not for Linux");
}

static void test_broken_rules_name_the_chain(void **state) {
    (void)state;
    write_project("");
    write_plugin("Sky", "'modules': [{'name': 'A'}, {'name': 'B'}, {'name': 'G'}, {'name': 'H'}, "
                        "{'name': 'Physics'}]");
    write_plugin("Sea", "'modules': [{'name': 'I'}]");
    test_write("plugins/Sea/Source/I/I.module.json", "{}");
    write_module("plugins/Sky/Source", "A", "'public_dependencies': ['B']");
    write_module("plugins/Sky/Source", "B", "\n'public_dependencies': ['C']");
    write_module("plugins/Sky/Source", "G", "'public_dependencies': ['shell']");
    write_module("plugins/Sky/Source", "H", "'public_dependencies': ['I']");
    write_module("source", "C", "");
    write_module("source", "D", "'public_dependencies': ['E']");
    write_module("source", "E", "'private_dependencies': ['D']");
    write_module("source", "F", "'private_dependencies': ['sceen']");

    const char *log = assert_status(REED("check"), 1).log.data;
    assert_contains(
        log, "plugins/Sky/Source/B/B.module.json:2:25: error: B, at the project plugin level, "
             "cannot depend on C, at the higher project level: A -> B -> C");
    assert_contains(log, "in a cycle: D -> E -> D");
    assert_contains(log, "did you mean \"scene\"?");
    assert_contains(log, "the Runtime module G cannot depend on the Editor module shell");
    assert_contains(log, "I is in the plugin Sea; add that");
    assert_contains(log, "\"Physics\" is taken by a module of the engine");
    assert_contains(log, "module \"I\" is not built");
    assert_string_equal(names(json_at(list(1), "modules")), "I C ");
    assert_status(REED("play", "--headless", "--ticks=1"), 1);
}

/// The engine finds its plugins from where its library lies, so this installs another.
static void test_an_engine_plugin_cannot_depend_on_a_project_s(void **state) {
    (void)state;
    assert_true(reed_folder_create("engine/bin", NULL) && reed_folder_create("engine/lib", NULL));
    assert_status(RUN("cp", REED_PROGRAM, "engine/bin"), 0);
    assert_status(RUN("cp", REED_BUILD_FOLDER "/lib/libreed.so",
                      REED_BUILD_FOLDER "/lib/libreed_build.so", "engine/lib"),
                  0);
    assert_status(RUN("cp", REED_BUILD_FOLDER "/tests/libprobe.so", "engine/lib/libreed_A.so"), 0);
    test_write("engine/share/reed/plugins/Sky/Sky.plugin.json",
               json("{'enabled_by_default': true, 'modules': [{'name': 'A'}]}"));

    write_project("");
    write_plugin("Sea", "'modules': [{'name': 'B'}], 'plugins': [{'name': 'Sky'}]");
    write_module("plugins/Sea/Source", "B", "'public_dependencies': ['A']");
    const char *const play[] = {"engine/bin/reed", "play", "--headless", "--ticks=1", NULL};
    assert_string_equal(assert_status(program_run(play), 0).output.data, "+A4 +B4 -B -A ");

    write_module("plugins/Sea/Source", "B", "");
    write_module("engine/share/reed/plugins/Sky/Source", "A", "'public_dependencies': ['B']");
    assert_contains(assert_status(program_run(play), 1).log.data,
                    "A, at the engine plugin level, cannot depend on B, at the higher project "
                    "plugin level: A -> B");
}

static void test_the_list_says_why_a_plugin_is_left_out(void **state) {
    (void)state;
    write_project("");
    test_write("reed.json",
               json("{'plugins': [{'name': 'off', 'enabled': false}], 'off': {'speed': 2}}"));
    write_plugin("Off", "");
    write_plugin("Base", "'version_name': '1.4'");
    write_plugin("Fits", "'engine_version': '0.1', 'plugins': [{'name': 'Base', 'version': "
                         "'^1.2'}, {'name': 'Off', 'optional': true}]");
    write_plugin("Picky", "'plugins': [{'name': 'Base', 'version': '>=1.5 <2'}]");
    write_plugin("Needy", "'plugins': [{'name': 'Off'}]");
    write_plugin("Lost", "'plugins': [{'name': 'Bass'}]");
    write_plugin("Future", "'engine_version': '99'");
    write_plugin("Hen", "'plugins': [{'name': 'Egg'}]");
    write_plugin("Egg", "'plugins': [{'name': 'Hen'}]");
    write_plugin("Typo", "'modules': [{'name': 'A', 'loading_phase': 'Defualt'}]");

    ReedProcessResult result = assert_status(REED("plugin", "list"), 1);
    const char *reasons[] = {"Off: it is disabled",
                             "Picky needs Base >=1.5 <2",
                             "Needy needs Off, which is left out",
                             "did you mean \"Base\"?",
                             "needs engine version 99",
                             "cycle: Egg -> Hen -> Egg",
                             "Typo: its descriptor has errors"};
    for (size_t i = 0; i < REED_COUNT(reasons); i++) {
        assert_contains(result.output.data, reasons[i]);
    }
    assert_contains(result.log.data, "Typo.plugin.json:1:45: error: there is no loading phase "
                                     "\"Defualt\"; did you mean \"Default\"?");
    assert_string_equal(names(json_at(list(1), "plugins")), "Base Fits ");
    assert_null(strstr(assert_status(REED("check"), 1).log.data, "no setting"));
}

static void test_a_module_s_components_and_settings_are_like_the_engine_s(void **state) {
    (void)state;
    write_project("{'name': 'Car', 'components': {'odometer': {'speed': 2}, 'driver': {}}}");
    test_write("reed.json", json("{'traffic': {'factor': 10}}"));
    write_plugin("Roads", "'modules': [{'name': 'Traffic'}]");
    install_as("probe", "Traffic");
    test_write("plugins/Roads/Config/settings.json",
               json("{'traffic': {'factor': 5, 'bonus': 1}}"));
    test_write(
        "scripts/driver.lua",
        "local Driver = reed.component('driver', {})\n"
        "function Driver:start() self.entity.odometer.speed = self.entity.odometer.speed + 1 end");

    ReedProcessResult result = REED_OK("play", "--headless", "--ticks=60", "--dump=-");
    const ReedJsonValue *car = dumped_entity(parse_json(reed_bytes_string(result.output)), "Car");
    assert_near(json_at(car, "components.odometer.distance")->number, 3 * 10 + 1, 1e-3);
    assert_contains(result.log.data, "roads: info: ready for 2 lanes");
}

static void test_a_plugin_may_be_lua_and_content_alone(void **state) {
    (void)state;
    write_project("{'prefab': 'plugins/Greeter/Content/host.prefab.json'}");
    write_plugin("Greeter", "");
    test_write("plugins/Greeter/Content/host.prefab.json",
               json("{'entities': [{'components': {'greeting': {}}}]}"));
    test_write("plugins/Greeter/Content/scripts/words.lua", "print('words') return 'hola'");
    test_write("plugins/Greeter/Content/scripts/greeting.lua",
               "local word = require('Greeter.words')\nreed.component('greeting', {}).start = "
               "function() print(word) end");
    test_write("scripts/main.lua", "print(require('greeter.words') .. '!')");
    assert_string_equal(play(), "words\nhola!\nhola\n");
    assert_contains(REED_OK("check").output.data, "0 errors");
    test_write("plugins/Greeter/Content/unused.prefab.json", "{");
    assert_contains(assert_status(REED("check"), 1).log.data, "Greeter/Content/unused.prefab.json");

    write_plugin("Greeter", "'CanContainContent': false");
    const char *log = assert_status(REED("check"), 1).log.data;
    assert_contains(log, "its Content folder is not used");
    assert_null(strstr(log, "unused.prefab.json"));

    write_plugin("Greeter", "");
    test_write("reed.json", json("{'plugins': [{'name': 'Greeter', 'enabled': false}]}"));
    assert_contains(assert_status(REED("check"), 1).log.data, "of a plugin that loads");
}

static void test_a_library_that_cannot_run_is_refused_by_name(void **state) {
    (void)state;
    write_project("");
    write_module("source", "A", "");
    install_as("stale_probe", "A");
    const char *log = assert_status(REED("play", "--headless", "--ticks=1"), 1).log.data;
    assert_contains(log, "module \"A\" was built for Reed 0.0.7");
    assert_null(strstr(log, "code ran"));

    install_as("probe", "A");
    write_module("source", "Broken", "");
    ReedProcessResult result = assert_status(REED("play", "--headless", "--ticks=1"), 1);
    assert_contains(result.log.data, "module \"Broken\" failed to start: no licence");
    assert_string_equal(result.output.data, "+A4 -A ");
}

static void copy_descriptor(void *count, const char *path) {
    if (reed_path_has_suffix(path, ".uplugin")) {
        ReedString text = test_read(test_format("%s/%s", test_shared_path("uplugin"), path));
        assert_true(reed_file_write(test_format("plugins/%s", path), text, NULL));
        ++*(int *)count;
    }
}

static void test_unreal_s_descriptors_read(void **state) {
    (void)state;
    write_project("");
    int count = 0;
    reed_folder_walk(test_shared_path("uplugin"), copy_descriptor, &count);
    assert_int_equal(count, 7);

    ReedProcessResult result = assert_status(REED("plugin", "list"), 1);
    assert_string_equal(result.log.data,
                        "plugins/04/HotPatcher.uplugin:46:12: error: HotPatcher needs the plugin "
                        "\"Paper2D\", which is neither in plugins/ nor in the engine\n");
    const char *expected[] = {
        "HermesCore", "HermesBranchSupport", "HotPatcher", "AsyncLoadingScreen", "VaRest", "Sentry",
        "m2uPlugin"};
    for (size_t i = 0; i < REED_COUNT(expected); i++) {
        assert_contains(result.output.data, expected[i]);
    }
    assert_contains(result.output.data, "VaRestEditor             Developer  Default");
}

static void test_a_large_project_file_still_chooses_its_plugins(void **state) {
    (void)state;
    test_write("reed.json",
               test_format("%s%*s", json("{'plugins': [{'name': 'Off', 'enabled': false}]}"),
                           (int)REED_MIB(2), ""));
    write_plugin("Off", "");
    assert_contains(assert_status(REED("plugin", "list"), 0).output.data, "Off: it is disabled");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_phase_has_its_point_and_shutdown_runs_in_reverse),
        cmocka_unit_test(test_dependencies_start_first_whatever_their_phase),
        cmocka_unit_test(test_a_program_loads_its_own_types_and_platforms),
        cmocka_unit_test(test_broken_rules_name_the_chain),
        cmocka_unit_test(test_an_engine_plugin_cannot_depend_on_a_project_s),
        cmocka_unit_test(test_the_list_says_why_a_plugin_is_left_out),
        cmocka_unit_test(test_a_module_s_components_and_settings_are_like_the_engine_s),
        cmocka_unit_test(test_a_plugin_may_be_lua_and_content_alone),
        cmocka_unit_test(test_a_library_that_cannot_run_is_refused_by_name),
        cmocka_unit_test(test_unreal_s_descriptors_read),
        cmocka_unit_test(test_a_large_project_file_still_chooses_its_plugins),
    };
    return RUN_TESTS(tests);
}
