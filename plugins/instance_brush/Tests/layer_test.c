// Layers with no world: precision, edits, and files.
#include "testing.h"

#include <reed/file.h>
#include <reed/hash.h>
#include <reed/layer.h>

static const ReedBounds everywhere = {{-INFINITY, -INFINITY, -INFINITY},
                                      {INFINITY, INFINITY, INFINITY}};

static ReedVec3 random_vec3(ReedRandom *random, float low, float high) {
    float x = reed_random_range(random, low, high);
    float y = reed_random_range(random, low, high);
    return reed_vec3(x, y, reed_random_range(random, low, high));
}

/// Anywhere in a cube around `center`, turned any way and of any colour.
static ReedInstance random_instance(ReedRandom *random, ReedVec3 center, float reach) {
    ReedInstance instance =
        reed_instance_at(reed_vec3_add(center, random_vec3(random, -reach, reach)));
    ReedVec3 axis = random_vec3(random, -1, 1);
    ReedVec3 color = random_vec3(random, 0, 1);
    float scale = reed_random_range(random, 0.5f, 2);
    instance.rotation =
        reed_quat_normalize((ReedQuat){axis.x, axis.y, axis.z, reed_random_range(random, -1, 1)});
    instance.scale = reed_vec3(scale, scale, scale);
    instance.color = (ReedColor){color.x, color.y, color.z, 1};
    return instance;
}

static ReedInstance *random_instances(uint64_t seed, uint32_t count, float reach) {
    ReedRandom random = {seed};
    ReedInstance *instances = REED_ARENA_NEW(test_arena(), ReedInstance, count);
    for (uint32_t i = 0; i < count; i++) {
        instances[i] = random_instance(&random, (ReedVec3){0}, reach);
    }
    return instances;
}

static ReedLayer *layer_of(const ReedInstance *instances, uint32_t count) {
    ReedLayer *layer = reed_layer_create(NULL);
    assert_int_equal(reed_layer_add(layer, instances, count), count);
    return layer;
}

static ReedString keep(ReedText *text) {
    ReedString kept = {reed_arena_copy(test_arena(), text->text, text->length), text->length};
    reed_text_free(text);
    return kept;
}

static ReedString bytes_of(const ReedLayer *layer) {
    ReedText bytes = {0};
    reed_layer_write(layer, &bytes);
    return keep(&bytes);
}

static ReedString change_of(const ReedLayer *layer, ReedLayerEdit edit) {
    ReedText change = {0};
    reed_layer_record(layer, &edit, &change);
    return keep(&change);
}

static double degrees_between(ReedQuat a, ReedQuat b) {
    ReedQuat turn = reed_quat_multiply(a, reed_quat_inverse(b));
    return reed_degrees(2 * asinf(fminf(reed_vec3_length(reed_vec3(turn.x, turn.y, turn.z)), 1)));
}

static void test_rounding_is_within_2_mm_and_1_degree_and_happens_once(void **state) {
    (void)state;
    ReedRandom random = {1};
    for (int i = 0; i < 200000; i++) {
        ReedVec3 center = reed_vec3_scale(reed_vec3(1e4f, -1e4f, 1e4f), (float)(i % 3 - 1));
        ReedInstance exact = random_instance(&random, center, 100);
        exact.scale = random_vec3(&random, 0.01f, 200);
        exact.custom = random_vec3(&random, -1e9f, 1e9f);
        if (i % 5 == 0) {
            // Quarter turns tie for the quaternion's largest part.
            exact.rotation = reed_quat_from_degrees(
                reed_vec3((float)(i % 4 * 90), (float)(i / 4 % 4 * 90), (float)(i / 16 % 4 * 90)));
        }

        ReedInstance rounded = exact;
        assert_true(reed_instance_round(&rounded));
        assert_near(reed_vec3_distance(rounded.position, exact.position), 0, 0.002);
        assert_near(degrees_between(rounded.rotation, exact.rotation), 0, 0.8);
        assert_near(rounded.scale.y / exact.scale.y, 1, 0.006);
        assert_near(rounded.color.b, exact.color.b, 0.004);
        assert_vec3_near(rounded.custom, exact.custom, 0);

        ReedInstance again = rounded;
        assert_true(reed_instance_round(&again));
        assert_memory_equal(&again, &rounded, sizeof again);
    }
}

static void test_what_is_not_a_number_or_out_of_reach_is_passed_over(void **state) {
    (void)state;
    ReedInstance *instances = random_instances(2, 5, 10);
    instances[0].position.y = NAN;
    instances[1].position.x = 2e6f;
    instances[2].custom.z = INFINITY;
    instances[3].position = reed_vec3(REED_LAYER_REACH, -REED_LAYER_REACH, 0);

    ReedLayer *layer = reed_layer_create(NULL);
    assert_int_equal(reed_layer_add(layer, instances, 5), 2);
    ReedLayer *read = reed_layer_read(bytes_of(layer), "", NULL);
    assert_near(reed_layer_bounds(read).max.x, REED_LAYER_REACH, 0);
    reed_layer_destroy(read);
    reed_layer_destroy(layer);
}

static void test_a_search_finds_exactly_what_is_in_its_box(void **state) {
    (void)state;
    enum {
        COUNT = 5000
    };
    ReedInstance *instances = random_instances(3, COUNT, 50);
    ReedLayer *layer = layer_of(instances, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        reed_instance_round(&instances[i]);
    }

    ReedRandom random = {4};
    for (uint32_t round = 0; round < 200; round++) {
        // One face goes through an instance, and some boxes are inside out.
        ReedVec3 low = instances[round].position;
        ReedVec3 high = reed_vec3_add(low, random_vec3(&random, -20, 70));
        uint32_t expected = 0;
        for (uint32_t i = 0; i < COUNT; i++) {
            ReedVec3 at = instances[i].position;
            expected += at.x >= low.x && at.y >= low.y && at.z >= low.z && at.x <= high.x &&
                        at.y <= high.y && at.z <= high.z;
        }

        ReedInstanceArray found = {0};
        reed_layer_find(layer, (ReedBounds){low, high}, &found);
        assert_int_equal(found.count, expected);
        REED_ARRAY_FREE(&found);
    }
    reed_layer_destroy(layer);
}

static void test_a_file_depends_only_on_what_the_layer_holds(void **state) {
    (void)state;
    enum {
        COUNT = 3000
    };
    ReedInstance *instances = random_instances(5, COUNT, 30);
    instances[7].custom = reed_vec3(1, -2, 3e-20f);
    instances[8] = instances[9];
    instances[10].position = instances[9].position;
    ReedLayer *whole = layer_of(instances, COUNT);

    ReedInstance *extra = random_instances(6, 500, 60);
    extra[0].custom.x = 4;
    ReedLayer *pieced = layer_of(extra, 500);
    for (uint32_t i = COUNT; i-- > 0;) {
        reed_layer_add(pieced, &instances[i], 1);
    }
    assert_int_not_equal(reed_layer_hash(pieced), reed_layer_hash(whole));
    assert_int_equal(reed_layer_remove(pieced, extra, 500), 500);
    assert_int_equal(reed_layer_remove(pieced, extra, 500), 0);

    ReedString bytes = bytes_of(whole);
    ReedLayer *read = reed_layer_read(bytes, "", NULL);
    assert_true(reed_string_equal(bytes_of(pieced), bytes));
    assert_true(reed_string_equal(bytes_of(read), bytes));
    assert_int_equal(reed_layer_hash(read), reed_layer_hash(pieced));
    assert_int_equal(reed_layer_remove(read, instances, COUNT), COUNT);
    assert_true(reed_bounds_is_empty(reed_layer_bounds(read)));

    reed_layer_destroy(whole);
    reed_layer_destroy(pieced);
    reed_layer_destroy(read);
}

/// Nothing about these is regular but an even scale, so there is little to compress.
static void test_an_instance_takes_at_most_12_bytes_on_disk(void **state) {
    (void)state;
    enum {
        COUNT = 280000
    };
    ReedLayer *layer = layer_of(random_instances(7, COUNT, 64), COUNT);
    ReedString bytes = bytes_of(layer);
    assert_true(bytes.length <= (size_t)12 * COUNT);

    ReedLayer *read = reed_layer_read(bytes, "", NULL);
    assert_int_equal(reed_layer_hash(read), reed_layer_hash(layer));
    reed_layer_destroy(read);
    reed_layer_destroy(layer);
}

static void test_the_cap_stops_additions_but_not_changes(void **state) {
    (void)state;
    ReedInstance *instances = random_instances(8, 20, 10);
    ReedLayer *layer = reed_layer_create(&(ReedLayerSettings){.cap = 6});
    assert_int_equal(reed_layer_add(layer, instances, 10), 6);
    assert_int_equal(reed_layer_room(layer), 0);

    reed_layer_configure(layer, &(ReedLayerSettings){.cap = 2});
    ReedString change = change_of(layer, (ReedLayerEdit){instances, 3, instances + 10, 5});
    assert_true(reed_layer_apply(layer, change, false, NULL));
    assert_int_equal(reed_layer_count(layer), 6);
    assert_int_equal(reed_layer_remove(layer, instances + 10, 5), 3);
    reed_layer_destroy(layer);
}

static void test_recorded_changes_undo_and_redo_and_leave_copies_alone(void **state) {
    (void)state;
    enum {
        STEPS = 30
    };
    ReedLayer *layer = reed_layer_create(NULL);
    ReedLayer *copies[STEPS];
    ReedString changes[STEPS];
    ReedRandom random = {9};

    for (uint32_t i = 0; i < STEPS; i++) {
        ReedInstanceArray found = {0};
        reed_layer_find(layer, (ReedBounds){random_vec3(&random, -30, 30), everywhere.max}, &found);
        ReedLayerSettings settings = {.model = reed_name(test_format("é %u.glb", i))};
        changes[i] =
            change_of(layer, (ReedLayerEdit){found.items, found.count, random_instances(i, 100, 30),
                                             100, i % 3 == 0 ? &settings : NULL});
        copies[i] = reed_layer_copy(layer);
        assert_true(reed_layer_apply(layer, changes[i], false, NULL));
        assert_int_equal(reed_layer_count(layer), reed_layer_count(copies[i]) - found.count + 100);
        REED_ARRAY_FREE(&found);
    }
    assert_string_equal(reed_name_text(reed_layer_settings(layer)->model), "é 27.glb");

    for (uint32_t i = STEPS; i-- > 0;) {
        assert_true(reed_layer_apply(layer, changes[i], true, NULL));
        assert_true(reed_string_equal(bytes_of(layer), bytes_of(copies[i])));
        reed_layer_destroy(copies[i]);
    }

    ReedError error;
    assert_false(reed_layer_apply(layer, changes[3], true, &error));
    assert_contains(error.message, "other instances");
    assert_false(reed_layer_apply(layer, (ReedString){changes[0].text, 99}, false, &error));
    assert_contains(error.message, "damaged");
    assert_int_equal(reed_layer_count(layer), 0);
    reed_layer_destroy(layer);
}

static void test_a_cut_or_changed_file_is_refused_by_name(void **state) {
    (void)state;
    ReedInstance *instances = random_instances(10, 60, 20);
    instances[0].custom.y = 1;
    ReedLayer *layer = layer_of(instances, 60);
    ReedString bytes = bytes_of(layer);

    ReedError error;
    for (size_t length = 0; length < bytes.length; length++) {
        assert_null(reed_layer_read((ReedString){bytes.text, length}, "a.instances", &error));
        assert_string_equal(error.file, "a.instances");
        assert_contains(error.message, "cut short");
    }

    // A frame has a few bits that mean nothing. Any other change must be noticed.
    char *changed = reed_arena_copy(test_arena(), bytes.text, bytes.length);
    for (size_t bit = 0; bit < bytes.length * 8; bit++) {
        changed[bit / 8] = (char)(changed[bit / 8] ^ 1 << bit % 8);
        ReedLayer *read = reed_layer_read((ReedString){changed, bytes.length}, "", &error);
        assert_true(!read || reed_layer_hash(read) == reed_layer_hash(layer));
        reed_layer_destroy(read);
        changed[bit / 8] = bytes.text[bit / 8];
    }

    changed[8] = 2;
    assert_null(reed_layer_read((ReedString){changed, bytes.length}, "", &error));
    assert_contains(error.message, "later Reed");
    reed_layer_destroy(layer);
}

static void test_saving_never_replaces_a_damaged_file(void **state) {
    (void)state;
    ReedLayer *layer = layer_of(random_instances(11, 100, 20), 100);
    assert_true(reed_layer_save(layer, "assets/a.instances", NULL));
    assert_true(reed_layer_save(layer, "assets/a.instances", NULL));

    ReedString cut = test_read("assets/a.instances");
    cut.length -= 5;
    test_write_bytes("assets/a.instances", cut);
    ReedError error;
    assert_false(reed_layer_save(layer, "assets/a.instances", &error));
    assert_contains(error.message, "not replaced");
    assert_true(reed_string_equal(test_read("assets/a.instances"), cut));
    reed_layer_destroy(layer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_rounding_is_within_2_mm_and_1_degree_and_happens_once),
        cmocka_unit_test(test_what_is_not_a_number_or_out_of_reach_is_passed_over),
        cmocka_unit_test(test_a_search_finds_exactly_what_is_in_its_box),
        cmocka_unit_test(test_a_file_depends_only_on_what_the_layer_holds),
        cmocka_unit_test(test_an_instance_takes_at_most_12_bytes_on_disk),
        cmocka_unit_test(test_the_cap_stops_additions_but_not_changes),
        cmocka_unit_test(test_recorded_changes_undo_and_redo_and_leave_copies_alone),
        cmocka_unit_test(test_a_cut_or_changed_file_is_refused_by_name),
        cmocka_unit_test(test_saving_never_replaces_a_damaged_file),
    };
    return RUN_TESTS(tests);
}
