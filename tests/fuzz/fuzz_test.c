// Runs the fuzz targets without libFuzzer: on their seeds, and on what fuzzing has found. Those
// tests are here because it is the targets that use a parsed file in the ways that went wrong.
#include "fuzz.h"
#include "program.h"

extern const FuzzTarget cooked_fuzz, descriptors_fuzz, journal_fuzz, json_fuzz, layers_fuzz,
    models_fuzz, packs_fuzz, projects_fuzz, recordings_fuzz, saves_fuzz, scenes_fuzz;

static const FuzzTarget *const targets[] = {
    &cooked_fuzz, &descriptors_fuzz, &journal_fuzz,    &json_fuzz,  &layers_fuzz, &models_fuzz,
    &packs_fuzz,  &projects_fuzz,    &recordings_fuzz, &saves_fuzz, &scenes_fuzz};

static void run_seed(void *user, const char *name) {
    const FuzzTarget *target = user;
    if (!fuzz_run(target, test_read(test_format("%s/%s", target->name, name)))) {
        fail_msg("%s refuses its seed %s:\n%s", target->name, name, fuzz_log());
    }
}

/// A seed that is refused would leave the fuzzer at the door.
static void test_every_seed_is_a_good_input(void **state) {
    (void)state;
    for (size_t i = 0; i < REED_COUNT(targets); i++) {
        fuzz_write_seeds(targets[i], targets[i]->name);
        assert_int_equal(reed_file_info(targets[i]->name).kind, REED_FILE_FOLDER);
        reed_folder_walk(targets[i]->name, run_seed, (void *)targets[i]);
    }
}

/// `input` is in the targets' form. Single quotes in it stand for double ones.
static void assert_logs(const FuzzTarget *target, const char *input, const char *message) {
    fuzz_run(target, reed_string(json(input)));
    assert_contains(fuzz_log(), message);
}

static void test_a_descriptor_s_version_is_past_any_number(void **state) {
    (void)state;
    assert_logs(&descriptors_fuzz, "@@@ plugins/A/A.plugin.json\n{'version': 1e999}",
                "A.plugin.json:1:13: error: this number is too large");
}

static void test_a_journal_creates_an_entity_with_no_id(void **state) {
    (void)state;
    assert_logs(
        &journal_fuzz,
        "@@@ journal\n['journal', 1, 'a.scene.json', '']\n"
        "['step', 'A', ['create', '', ''], ['create', 'b', ''], ['set', '', '', '', 'name', '1']]",
        "1 of the recovered changes concern what the file no longer has");
}

static void test_a_journal_sets_a_value_that_is_no_json(void **state) {
    (void)state;
    assert_logs(&journal_fuzz,
                "@@@ journal\n['journal', 1, 'a.scene.json', '']\n"
                "['step', 'A', ['create', 'a', ''], ['set', 'a', '', '', 'tag', '[1'], "
                "['set', 'a', '', '', 'name', '1 // b']]",
                "2 of the recovered changes");
}

static void test_piccolo_s_configuration_is_read_from_beside_its_assets(void **state) {
    (void)state;
    assert_logs(&projects_fuzz,
                "@@@ source/PiccoloEditor.ini\nGlobalRenderingRes=asset/look.json"
                "\n@@@ source/asset/level/a.level.json\n{}",
                "asset/look.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_seed_is_a_good_input),
        cmocka_unit_test(test_a_descriptor_s_version_is_past_any_number),
        cmocka_unit_test(test_a_journal_creates_an_entity_with_no_id),
        cmocka_unit_test(test_a_journal_sets_a_value_that_is_no_json),
        cmocka_unit_test(test_piccolo_s_configuration_is_read_from_beside_its_assets),
    };

    fuzz_start();
    int status = RUN_TESTS(tests);
    fuzz_stop();
    return status;
}
