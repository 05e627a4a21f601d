// Runs the fuzz targets without libFuzzer: on their seeds, and on what fuzzing has found. Those
// tests are here because it is the targets that use a parsed file in the ways that went wrong.
#include "fuzz.h"
#include "program.h"

extern const FuzzTarget blender_fuzz, cooked_fuzz, descriptors_fuzz, journal_fuzz, json_fuzz,
    layers_fuzz, models_fuzz, packs_fuzz, projects_fuzz, recordings_fuzz, saves_fuzz, scenes_fuzz,
    tools_fuzz;

static const FuzzTarget *const targets[] = {
    &blender_fuzz, &cooked_fuzz, &descriptors_fuzz, &journal_fuzz,  &json_fuzz,
    &layers_fuzz,  &models_fuzz, &packs_fuzz,       &projects_fuzz, &recordings_fuzz,
    &saves_fuzz,   &scenes_fuzz, &tools_fuzz};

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

static bool run_files(const FuzzTarget *target, FuzzInput input) {
    ReedText bytes = {0};
    fuzz_join(&input, &bytes);
    bool is_good = fuzz_run(target, reed_text_string(&bytes));
    reed_text_free(&bytes);
    return is_good;
}

/// A layer of one instance, which is so many of its 512 steps a metre above the origin.
static bool takes_an_instance_at_height(uint32_t steps) {
    const uint64_t bias = 1 << 20;
    uint64_t key = bias << 42 | bias << 21 | (bias + steps / 8192);
    char list[12] = {[8] = 1};
    char block[20] = {[4] = (char)steps, (char)(steps % 8192 / 256)};
    memcpy(list, &key, sizeof key);

    return run_files(&layers_fuzz, (FuzzInput){{{"block", {block, sizeof block}},
                                                {"list", {list, sizeof list}},
                                                {"settings", reed_string("{}")}},
                                               3});
}

/// A float has every step up to 32,768 m, then every second one, and at 1,000 km every 32nd.
static void test_a_layer_has_a_position_that_reed_cannot_give_out(void **state) {
    (void)state;
    assert_true(takes_an_instance_at_height(32768 * 512 - 1));
    assert_true(takes_an_instance_at_height(32768 * 512 + 2));
    assert_true(takes_an_instance_at_height(1000000 * 512));

    assert_false(takes_an_instance_at_height(32768 * 512 + 1));
    assert_false(takes_an_instance_at_height(800000 * 512 - 1));
    assert_false(takes_an_instance_at_height(1000000 * 512 + 32));
    assert_contains(fuzz_log(), "the layer is damaged: instances are unreadable");
}

/// `model` is the members of one that has a node, in an answer with a material and two numbers.
static void assert_blender_s_model_logs(const char *model, const char *message) {
    assert_logs(&blender_fuzz,
                test_format("@@@ answer.json\n{'format': 1, 'memory': {}, 'materials': [{'fields': "
                            "{}, 'is_painted': false}], 'models': [{'path': 'a.glb', "
                            "'nodes': [{}], %s}]}\n@@@ numbers\nabcdefgh",
                            model),
                message);
}

static void test_the_parts_of_blender_s_answer_do_not_fit(void **state) {
    (void)state;
    static const char *const models[][2] = {
        {"'nodes': [{'parent': 1}]", "a node comes before its parent"},
        {"'nodes': [{'parent': -1}]", "a node comes before its parent"},
        {"'joints': [1e20]", "a joint is no node"},
        {"'meshes': [{'node': 2, 'materials': [0]}]", "a mesh has no node of its own"},
        {"'meshes': [{'node': 1, 'materials': [0]}, {'node': 1}]", "a mesh has no node of its own"},
        {"'meshes': [{'node': 1, 'materials': []}]", "a mesh lacks a material"},
        {"'meshes': [{'node': 1, 'materials': [1]}]", "a mesh lacks a material"},
        {"'clips': [{'tracks': [{'values': [0, 1]}]}]", "a track moves no node"},
        {"'clips': [{'times': [0, 1], 'tracks': [{'node': 1, 'property': 'scale', "
         "'values': [0, 2]}]}]",
         "a track has too few values"},
        {"'clips': [{'times': [0, 1], 'tracks': [{'node': 1, 'property': 'scale', "
         "'values': [-1, 3]}]}]",
         "a track has too few values"},
    };
    for (size_t i = 0; i < REED_COUNT(models); i++) {
        assert_blender_s_model_logs(models[i][0], models[i][1]);
    }

    assert_logs(&blender_fuzz, "@@@ answer.json\n{'format': 1}\n@@@ numbers\n",
                "a.blend: error: Blender's answer cannot be read: it has no memory");
    assert_logs(&blender_fuzz,
                "@@@ answer.json\n{'format': 1, 'memory': 1, 'materials': [{}]}\n@@@ numbers\n",
                "a material is incomplete");
}

static void test_a_vertex_from_blender_follows_a_joint_below_zero(void **state) {
    (void)state;
    const float numbers[12] = {[3] = -INFINITY, [7] = 1};
    const char *answer =
        json("{'format': 1, 'memory': {}, 'materials': [{'fields': {}, 'is_painted': false}], "
             "'models': [{'path': 'a.glb', 'nodes': [{}], 'joints': [1], 'inverse_binds': [0, 12], "
             "'meshes': [{'node': 1, 'materials': [0], 'positions': [0, 3], 'corners': [0, 1], "
             "'triangles': [0, 3], 'bindings': [3, 8]}]}]}");
    run_files(&blender_fuzz, (FuzzInput){{{"answer.json", reed_string(answer)},
                                          {"numbers", {(const char *)numbers, sizeof numbers}}},
                                         2});
    assert_contains(fuzz_log(), "a mesh is left out: vertex 0 follows joint 65535, of only 1");
}

/// The first byte of this letter is that of the bars in the margin too.
static void test_a_shader_s_faulty_line_starts_with_a_letter_beyond_ascii(void **state) {
    (void)state;
    assert_logs(&tools_fuzz,
                "@@@ report\nShader validation error: it is wrong\n"
                "  ┌─ wgsl:1:1\n"
                "2 │   ℓ = 1u;\n"
                "  │       ^^\n"
                "@@@ a.wgsl\nfn a() {\n  ℓ = 1u;",
                ":2:7: error: it is wrong");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_seed_is_a_good_input),
        cmocka_unit_test(test_a_descriptor_s_version_is_past_any_number),
        cmocka_unit_test(test_a_journal_creates_an_entity_with_no_id),
        cmocka_unit_test(test_a_journal_sets_a_value_that_is_no_json),
        cmocka_unit_test(test_piccolo_s_configuration_is_read_from_beside_its_assets),
        cmocka_unit_test(test_a_layer_has_a_position_that_reed_cannot_give_out),
        cmocka_unit_test(test_the_parts_of_blender_s_answer_do_not_fit),
        cmocka_unit_test(test_a_vertex_from_blender_follows_a_joint_below_zero),
        cmocka_unit_test(test_a_shader_s_faulty_line_starts_with_a_letter_beyond_ascii),
    };

    fuzz_start();
    int status = RUN_TESTS(tests);
    fuzz_stop();
    return status;
}
