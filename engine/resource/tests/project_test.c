#include "sample_settings.h"
#include "testing.h"

#include <reed/project.h>
#include <reed/test_project.reflect.h>

#include <unistd.h>

static ReedProject *open_project(const char *text) {
    test_write("mon jeu/reed.json", text);
    ReedProblems problems = {0};
    ReedProject *project = reed_project_open("mon jeu", reed_test_project_types, &problems);
    reed_problems_flush(&problems, "test");
    reed_problems_free(&problems);
    assert_non_null(project);
    return project;
}

static const char *reason_for_not_opening(const char *folder) {
    ReedProblems problems = {0};
    assert_null(reed_project_open(folder, reed_test_project_types, &problems));
    assert_int_equal(problems.error_count, 1);

    const ReedError *error = &problems.list.items[0].error;
    const char *reason =
        test_format("%s:%u:%u: %s", error->file, error->line, error->column, error->message);
    reed_problems_free(&problems);
    return reason;
}

static void settings_come_from_the_file_or_their_defaults(void **state) {
    (void)state;
    ReedProject *project =
        open_project("\xef\xbb\xbf{\"format\": 1, \"Name\": \"Été\", // title\r\n"
                     "\"levels\": [\"scenes\\\\a.json\"], \"climate\": {\"sky\": \"cloudy\"},}");
    const ReedProjectSettings *settings = REED_PROJECT_SETTINGS(project, ReedProjectSettings);
    assert_string_equal(reed_name_text(settings->name), "Été");
    assert_string_equal(reed_name_text(settings->start_scene), "scenes/main.scene.json");
    assert_int_equal(settings->tick_rate, 60);

    uint32_t count;
    const ReedName *levels = reed_list_items(settings->levels, sizeof *levels, &count);
    assert_string_equal(reed_name_text(levels[0]), "scenes/a.json");

    assert_int_equal(REED_PROJECT_SETTINGS(project, Weather)->sky, SKY_CLOUDY);
    assert_near(REED_PROJECT_SETTINGS(project, Weather)->wind, 2, 0);
    assert_string_equal(reed_project_root(project), reed_path_absolute("mon jeu").text);
    reed_project_close(project);
}

static void a_broken_project_file_gives_place_and_cause(void **state) {
    (void)state;
    assert_contains(reason_for_not_opening("."), "this is not a folder with a reed.json");

    static const char *const cases[][2] = {
        {"", "reed.json:1:1: the file ends"},
        {"[]", "a project file must be an object in braces, not a list"},
        {"{\"format\": 2, \"novelty\": 1}", "1:12: this file has format 2"},
        {"{\"format\": 0.5}", "must be a whole number from 1"},
        {"{\n\"tick_rate\": 0}", "reed.json:2:14: \"tick_rate\" must be at least 1"},
        {"{\"wether\": {}}", "1:2: there is no setting \"wether\"; did you mean \"weather\"?"},
        {"{\"weather\": {\"wnd\": 1}}", "did you mean \"wind\"?"},
        {"{\"name\": \"a\", \"NAME\": \"b\"}", "1:15: \"name\" is given twice"},
    };
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        test_write("reed.json", cases[i][0]);
        assert_contains(reason_for_not_opening("."), cases[i][1]);
    }
}

static void assignments_change_one_setting(void **state) {
    (void)state;
    static const char *const assignments[] = {
        "name=a=\"b\" é",   "start_scene=scenes\\new.json",  "TICK_RATE=30", "weather.wind=1.5",
        "weather.fog=#000", "weather={\"sky\": \"cloudy\"}",
    };
    ReedProject *project = open_project("{}");
    for (size_t i = 0; i < REED_COUNT(assignments); i++) {
        assert_true(reed_project_set(project, assignments[i], NULL));
    }

    const ReedProjectSettings *settings = REED_PROJECT_SETTINGS(project, ReedProjectSettings);
    const Weather *weather = REED_PROJECT_SETTINGS(project, Weather);
    assert_string_equal(reed_name_text(settings->name), "a=\"b\" é");
    assert_string_equal(reed_name_text(settings->start_scene), "scenes/new.json");
    assert_int_equal(settings->tick_rate, 30);
    assert_true(weather->wind == 1.5f && weather->fog.r == 0 && weather->sky == SKY_CLOUDY);
    reed_project_close(project);
}

static void a_wrong_assignment_is_explained_and_changes_nothing(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"weather.wind", "has no value; write KEY=VALUE"},
        {"weather.wind=", "write values as in JSON"},
        {"weather.wind=1,5", "\"wind\" cannot be \"1,5\"; write values as in JSON: 1.5"},
        {"weather.wind=-1", "must be at least 0"},
        {"weather={\"wind\": 9, \"sky\": 1}", "\"sky\" must be text"},
        {"weather.sky=clouy", "did you mean \"cloudy\"?"},
        {"wether.wind=1", "did you mean \"weather.wind\"?"},
        {"weather.wind.x=1", "there is no setting"},
        {"weather.=1", "there is no setting"},
        {"=1", "there is no setting"},
    };
    ReedProject *project = open_project("{}");
    ReedError error;
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        assert_false(reed_project_set(project, cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
        assert_near(REED_PROJECT_SETTINGS(project, Weather)->wind, 2, 0);
    }

    assert_false(reed_project_set(project, "weather.secret=1", &error));
    assert_string_equal(error.message, "there is no setting \"weather.secret\"");
    reed_project_close(project);
}

static void files_are_read_only_from_inside_the_project(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"Assets\\Crate.GLB", "crate"},
        {"assets/crat.glb", "there is no such file; did you mean \"assets/crate.glb\"?"},
        {"crate.glb", "there is no such file; did you mean \"assets/crate.glb\"?"},
        {"assets", "this is a folder, not a file"},
        {"../outside", "the path leads out of the project folder"},
        {"link", "a link on the path leads out of the project folder"},
    };
    ReedProject *project = open_project("{}");
    test_write("mon jeu/assets/crate.glb", "crate");
    test_write("outside", "");
    assert_int_equal(symlink("../outside", "mon jeu/link"), 0);

    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        ReedBytes bytes;
        ReedError error;
        bool found = reed_project_read(project, cases[i][0], SIZE_MAX, &bytes, &error);
        assert_string_equal(found ? bytes.data : error.message, cases[i][1]);
        assert_true(found || strcmp(error.file, cases[i][0]) == 0);
        reed_free(bytes.data);
    }
    reed_project_close(project);
}

static void check_around(const char *file, const char *root, const char *path, const char *cache) {
    ReedPath relative;
    ReedProject *project = reed_project_around(file, reed_test_project_types, &relative);
    assert_string_equal(reed_project_root(project), reed_path_absolute(root).text);
    assert_string_equal(relative.text, path);
    assert_string_equal(reed_project_cache_folder(project), reed_path_absolute(cache).text);
    reed_project_close(project);
}

static void a_loose_file_gets_the_nearest_root(void **state) {
    (void)state;
    reed_environment_set("XDG_CACHE_HOME", reed_path_absolute("caches").text);
    test_write("game/reed.json", "{}");
    test_write("loose/art/a.glb", "");
    check_around("game/art/a.glb", "game", "art/a.glb", "game/.reed/cache");
    check_around("loose/art/a.glb", ".", "loose/art/a.glb", "caches/reed");

    assert_int_equal(chdir("game"), 0);
    check_around("../loose/art/a.glb", "../loose/art", "a.glb", "../caches/reed");
}

static void a_copy_has_its_own_settings_and_substitutes(void **state) {
    (void)state;
    test_write("reed.json", "{\"tick_rate\": 30}");
    test_write("Data/a.txt", "disk");
    ReedProblems problems = {0};
    ReedProject *project = reed_project_open(".", reed_resource_types, &problems);
    ReedProject *copy = reed_project_copy(project);
    assert_true(reed_project_set(project, "tick_rate=50", NULL));
    assert_int_equal(REED_PROJECT_SETTINGS(copy, ReedProjectSettings)->tick_rate, 30);

    ReedBytes bytes;
    reed_project_substitute(copy, "Data/a.txt", reed_string("memory"));
    assert_true(reed_project_read(copy, "data\\A.txt", 100, &bytes, NULL));
    assert_string_equal(bytes.data, "memory");
    reed_free(bytes.data);

    ReedPath target;
    assert_true(reed_project_locate(project, "data/new/b.txt", &target, NULL));
    assert_true(reed_path_inside(reed_project_root(project), target.text));
    assert_contains(target.text, "/Data/new/b.txt");
    assert_false(reed_project_locate(project, "data/../../b.txt", &target, NULL));
    reed_project_close(copy);
    reed_project_close(project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_come_from_the_file_or_their_defaults),
        cmocka_unit_test(a_broken_project_file_gives_place_and_cause),
        cmocka_unit_test(assignments_change_one_setting),
        cmocka_unit_test(a_wrong_assignment_is_explained_and_changes_nothing),
        cmocka_unit_test(files_are_read_only_from_inside_the_project),
        cmocka_unit_test(a_loose_file_gets_the_nearest_root),
        cmocka_unit_test(a_copy_has_its_own_settings_and_substitutes),
    };
    return RUN_TESTS(tests);
}
