#include "program.h"

#include <reed/hash.h>
#include <reed/layer.h>

/// Destroys the layer.
static void save(const char *path, ReedLayer *layer) {
    ReedText bytes = {0};
    reed_layer_write(layer, &bytes);
    test_write_bytes(path, reed_text_string(&bytes));
    reed_text_free(&bytes);
    reed_layer_destroy(layer);
}

static void assert_ours_is(ReedLayer *expected) {
    save("expected", expected);
    assert_true(reed_string_equal(test_read("ours"), test_read("expected")));
}

static ReedLayer *layer_of(const ReedInstance *instances, uint32_t count, float sway) {
    ReedLayer *layer = reed_layer_create(&(ReedLayerSettings){.sway = sway});
    reed_layer_add(layer, instances, count);
    return layer;
}

enum {
    BASE,
    OURS,
    THEIRS,
    BOTH,
    VERSION_COUNT
};

static void test_random_disjoint_strokes_merge_into_both(void **state) {
    (void)state;
    ReedRandom random = {7};
    ReedInstanceArray lists[VERSION_COUNT] = {0};
    for (uint32_t i = 0; i < 20000; i++) {
        ReedInstance instance = reed_instance_at(
            reed_vec3((float)i * 0.01f - 100, 0, reed_random_range(&random, -40, 40)));

        // Which side does each of these; any other number is neither.
        uint32_t adds = reed_random_below(&random, 12);
        uint32_t erases = adds == OURS || adds == THEIRS ? 0 : reed_random_below(&random, 12);
        uint32_t scales = erases == OURS || erases == THEIRS ? 0 : reed_random_below(&random, 5);
        uint32_t lifts = erases == OURS || erases == THEIRS ? 0 : reed_random_below(&random, 5);
        for (uint32_t version = 0; version < VERSION_COUNT; version++) {
#define HAS(side) (((side) == OURS || (side) == THEIRS) && (version == (side) || version == BOTH))
            bool is_new = adds == OURS || adds == THEIRS;
            ReedInstance edited = instance;
            edited.scale.y = !is_new && HAS(scales) ? 2 : 1;
            edited.position.y = !is_new && HAS(lifts) ? 20 : 0;
            if (is_new ? HAS(adds) : !HAS(erases)) {
                REED_ARRAY_PUSH(&lists[version], edited);
            }
        }
    }

    // They set a cap that the merged layer is over, and we change another setting.
    const ReedLayerSettings settings[] = {
        {.cap = 0}, {.sway = 1}, {.cap = 9}, {.sway = 1, .cap = 9}};
    const char *const names[] = {"base", "ours", "theirs", "both"};
    for (uint32_t version = 0; version < VERSION_COUNT; version++) {
        ReedLayer *layer = layer_of(lists[version].items, lists[version].count, 0);
        reed_layer_configure(layer, &settings[version]);
        save(names[version], layer);
        REED_ARRAY_FREE(&lists[version]);
    }
    REED_OK("merge", "base", "ours", "theirs");
    assert_true(reed_string_equal(test_read("ours"), test_read("both")));
}

static ReedInstance scaled(float x, float scale) {
    ReedInstance instance = reed_instance_at(reed_vec3(x, 0, 0));
    instance.scale.y = scale;
    return instance;
}

static void test_conflicts_keep_the_edits_and_list_both_values(void **state) {
    (void)state;
    save("base", layer_of((ReedInstance[]){scaled(1, 1), scaled(2, 1), scaled(3, 1)}, 3, 0));
    save("ours", layer_of((ReedInstance[]){scaled(1, 2), scaled(3, 2)}, 2, 0.25f));
    save("theirs", layer_of((ReedInstance[]){scaled(1, 4), scaled(2, 4), scaled(3, 2)}, 3, 0.5f));

    const char *log =
        assert_status(REED("merge", "base", "ours", "theirs", "--path=a.instances"), 1).log.data;
    assert_contains(log, "both changed sway of the layer; ours is kept. Ours: 0.25. Theirs: 0.5.");
    assert_contains(log, "both changed scale of the instance at [1, 0, 0]");
    assert_contains(log, "we deleted the instance at [2, 0, 0], which they edited");
    assert_ours_is(layer_of((ReedInstance[]){scaled(1, 2), scaled(2, 4), scaled(3, 2)}, 3, 0.25f));

    const ReedJsonValue *list = parse_json(test_read("a.instances.conflicts.json"));
    assert_int_equal(json_at(list, "conflicts")->count, 3);
    assert_vec3_near(json_vec3(list, "conflicts.1.theirs"), reed_vec3(1, 4, 1), 0);

    const char *warning = "a.instances: warning: a merge has left conflicts here";
    write_project("{'components': {'instance_layer': {'layer': 'a.instances'}}}");
    test_write_bytes("a.instances", test_read("ours"));
    assert_contains(REED_OK("check").log.data, warning);
    assert_contains(REED_OK("play", "--headless", "--ticks=1").log.data, warning);
    assert_true(reed_file_remove("a.instances.conflicts.json", NULL));
    assert_null(strstr(REED_OK("check").log.data, warning));
}

static void test_two_new_layers_are_joined_and_a_damaged_one_is_refused(void **state) {
    (void)state;
    test_write("base", "");
    save("ours", layer_of((ReedInstance[]){scaled(1, 1), scaled(2, 1)}, 2, 0));
    save("theirs", layer_of((ReedInstance[]){scaled(2, 1), scaled(3, 1)}, 2, 0));
    REED_OK("merge", "base", "ours", "theirs");

    ReedString bytes = test_read("theirs");
    test_write_bytes("theirs", (ReedString){bytes.text, bytes.length - 5});
    assert_contains(assert_status(REED("merge", "base", "ours", "theirs"), 1).log.data,
                    "theirs: error: the layer is cut short");
    assert_ours_is(layer_of((ReedInstance[]){scaled(1, 1), scaled(2, 1), scaled(3, 1)}, 3, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_random_disjoint_strokes_merge_into_both),
        cmocka_unit_test(test_conflicts_keep_the_edits_and_list_both_values),
        cmocka_unit_test(test_two_new_layers_are_joined_and_a_damaged_one_is_refused),
    };
    return RUN_TESTS(tests);
}
