// Layers in the real program: scripts, colliders, `reed info` and `reed check`.
#include "manual.h"
#include "program.h"

#include <reed/layer.h>

#define FOREST "assets/forest.instances"
#define FOREST_LAYER "'instance_layer': {'layer': '" FOREST "'}"
#define TRUNKS \
    "'collider': {'size': [1, 4, 1], 'offset': [0, 2, 0], " \
    "'layer': 'trees'}"
#define GROUND \
    "{'components': {'transform': {'position': [0, -0.5, 0]}, " \
    "'collider': {'size': [900, 1, 900]}}}"

/// Ten thousand trees, one every 10 m from the origin on, and the one at x = 500 twice as large.
static void write_forest(const char *model) {
    ReedInstanceArray trees = {0};
    for (int i = 0; i < 10000; i++) {
        int row = i / 100;
        REED_ARRAY_PUSH(&trees,
                        reed_instance_at(reed_vec3((float)(i % 100 * 10), 0, (float)(row * 10))));
    }
    trees.items[50].scale = reed_vec3(2, 2, 2);

    ReedLayer *layer = reed_layer_create(&(ReedLayerSettings){.model = reed_name(model)});
    reed_layer_add(layer, trees.items, trees.count);
    assert_true(reed_layer_save(layer, FOREST, NULL));
    reed_layer_destroy(layer);
    REED_ARRAY_FREE(&trees);
}

static void write_start(const char *body) {
    test_write(
        "scripts/probe.lua",
        test_format("local Probe = reed.component('probe', {})\n"
                    "function Probe:start()\nlocal layer = self.entity.instance_layer\n%s\nend",
                    body));
}

static const ReedJsonValue *play(const char *ticks, const char *threads) {
    ReedProcessResult result =
        REED_OK("play", "--headless", "--ticks", ticks, "--set", threads, "--dump=-");
    return parse_json(reed_bytes_string(result.output));
}

static const char *hash_of(const ReedJsonValue *dump) {
    return json_at(dump, "hash")->string.text;
}

static void test_the_manual_s_example_runs(void **state) {
    (void)state;
    write_project("");
    assert_int_equal(manual_write_examples("instance-layers.md"), 4);
    ReedProcessResult result = REED_OK("play", "--headless", "--ticks=2", "--size=64x36",
                                       "--set=render.shadow_size=64", "--screenshot=a.png");
    manual_check_output("instance-layers.md", result.output.data);
    assert_null(strstr(result.log.data, "error"));
}

static void test_edits_are_in_the_hash_and_belong_to_one_entity(void **state) {
    (void)state;
    write_project("{'components': {" FOREST_LAYER ", 'probe': {}}}, "
                  "{'name': 'Other', 'components': {" FOREST_LAYER "}}");
    write_forest("builtin:cube");
    ReedString file = test_read(FOREST);

    write_start("");
    const char *untouched = hash_of(play("1", "threads=1"));
    write_start("local found = layer:find_in_box(reed.vec3(25, 1, 25), reed.vec3(0, -1, 0))\n"
                "assert(layer:remove(found) == 9 and layer.count == 9991)\n"
                "assert(reed.find('Other').instance_layer.count == 10000)\n"
                "assert(layer:add(found) == 9 and layer.settings.model == 'builtin:cube')");
    assert_string_equal(hash_of(play("1", "threads=4")), untouched);
    write_start("assert(layer:erase(reed.vec3(0, 0, 0), 1) == 1)");
    assert_string_not_equal(hash_of(play("1", "threads=1")), untouched);
    write_start("layer:clear() assert(layer.count == 0)");
    assert_string_not_equal(hash_of(play("1", "threads=1")), untouched);
    assert_true(reed_string_equal(test_read(FOREST), file));
}

static void test_queries_hit_far_instances_and_see_edits_at_once(void **state) {
    (void)state;
    write_project(
        "{'name': 'Forest', 'components': {'transform': {'position': [0, 0, 100]}, " FOREST_LAYER
        ", " TRUNKS ", 'probe': {}}}");
    write_forest("builtin:cube");
    write_start("local function cast(x, options)\n"
                "  local hit = reed.physics.raycast(reed.vec3(x, 1, -900), reed.vec3(0, 0, 1), "
                "5000, options)\n"
                "  print(hit and ('%s %.2f'):format(hit.entity.name, hit.point.z))\n"
                "end\n"
                "cast(700) cast(705) cast(500) cast(700, {layers = {'default'}})\n"
                "layer:erase(reed.vec3(700, 0, 0), 15) cast(700)\n"
                "layer:add{{position = reed.vec3(705, 0, 3000)}} cast(705)\n"
                "print(#reed.physics.overlap_sphere(reed.vec3(321, 1, 420), 0.6))\n"
                "self.entity.transform.position = reed.vec3(0, 0, 0) cast(700)\n"
                "self.entity:remove('instance_layer') cast(700)");
    assert_string_equal(REED_OK("play", "--headless", "--ticks=1").output.data,
                        "Forest 99.50\nnil\nForest 99.00\nnil\nForest 119.50\nForest 3099.50\n1\n"
                        "Forest 19.50\nnil\n");
}

/// The crate falls asleep on a tree, and must still be there after unused patches are dropped.
static void test_characters_and_bodies_meet_instances_repeatably(void **state) {
    (void)state;
    write_project(GROUND
                  ", {'components': {" FOREST_LAYER ", " TRUNKS "}}, "
                  "{'name': 'Hero', 'components': {'transform': {'position': [30, 0, -12]}, "
                  "'character': {'radius': 0.4}, 'walker': {}}}, "
                  "{'name': 'Crate', 'components': {'transform': {'position': [200, 9, 300]}, "
                  "'collider': {'size': [0.5, 0.5, 0.5]}, 'rigid_body': {}}}");
    test_write("scripts/walker.lua", "local Walker = reed.component('walker', {})\n"
                                     "function Walker:update()\n"
                                     "  self.entity.character:move(reed.vec3(0, 0, 1))\nend");
    write_forest("builtin:cube");

    const ReedJsonValue *dump = play("520", "threads=1");
    assert_vec3_near(json_vec3(dumped_entity(dump, "Crate"), "world_position"),
                     reed_vec3(200, 4.25f, 300), 0.05);
    assert_string_equal(hash_of(play("520", "threads=4")), hash_of(dump));

    float hero = json_vec3(dumped_entity(play("240", "threads=1"), "Hero"), "world_position").z;
    assert_near(hero, -0.9, 0.1);
}

/// Both crates are asleep throughout. A far ray gives another cell a body, which must not end the
/// contact in the first.
static void test_sleepers_enter_and_leave_triggers_as_instances_come_and_go(void **state) {
    (void)state;
    write_project(
        GROUND
        ", {'components': {'instance_layer': {}, 'collider': {'trigger': true}, 'coins': {}}}, "
        "{'name': 'A', 'components': {'transform': {'position': [5, 0.5, 5]}, 'collider': {}, "
        "'rigid_body': {}}}, "
        "{'name': 'B', 'components': {'transform': {'position': [85, 0.5, 5]}, 'collider': {}, "
        "'rigid_body': {}}}");
    test_write(
        "scripts/coins.lua",
        "local Coins = reed.component('coins', {})\n"
        "function Coins:on_trigger_enter(other) print(reed.tick(), 'in', other.name) end\n"
        "function Coins:on_trigger_exit(other) print(reed.tick(), 'out', other.name) end\n"
        "function Coins:update()\n"
        "  local layer, tick = self.entity.instance_layer, reed.tick()\n"
        "  if tick == 1 then layer:add{{position = {5, 0, 5}}, {position = {300, 0, 5}}} end\n"
        "  if tick == 90 then reed.physics.raycast({300, 9, 5}, {0, -1, 0}, 20, {triggers = true}) "
        "end\n"
        "  if tick == 100 then layer:add{position = {85, 0, 5}} end\n"
        "  if tick == 110 then layer:erase({5, 0, 5}, 1) end\n"
        "end");
    assert_string_equal(REED_OK("play", "--headless", "--ticks=400").output.data,
                        "1\tin\tA\n100\tin\tB\n110\tout\tA\n");
}

static void test_a_convex_collider_follows_the_layer_s_model(void **state) {
    (void)state;
    write_project("{'components': {" FOREST_LAYER
                  ", 'collider': {'shape': 'convex'}, 'probe': {}}}");
    write_forest("assets/tall.obj");
    test_write("assets/tall.obj",
               "v -1 0 -1\nv 1 0 -1\nv 0 0 1\nv 0 7 0\nf 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1\n");
    write_start(
        "local function top()\n"
        "  print(('%.0f'):format(reed.physics.raycast({500, 50, 0}, {0, -1, 0}, 99).point.y))\n"
        "end\n"
        "layer:configure{sway = 0.1} top()\n"
        "layer:configure{model = 'builtin:cube'} top()\n"
        "assert(layer.settings.sway > 0 and not pcall(layer.configure, layer, {swey = 1}))");
    assert_string_equal(REED_OK("play", "--headless", "--ticks=1").output.data, "14\n1\n");
}

static void test_info_and_check_know_layers(void **state) {
    (void)state;
    write_project("{'components': {" FOREST_LAYER "}}");
    write_forest("builtin:cube");
    const ReedJsonValue *info = parse_json(reed_bytes_string(REED_OK("info", FOREST).output));
    assert_near(json_at(info, "instances")->number, 10000, 0);
    assert_vec3_near(json_vec3(info, "bounds.max"), reed_vec3(990, 0, 990), 0);
    REED_OK("check");

    write_forest("assets/missing.glb");
    assert_contains(assert_status(REED("check"), 1).log.data,
                    FOREST ": error: the layer needs \"assets/missing.glb\"");

    ReedString cut = test_read(FOREST);
    cut.length /= 2;
    test_write_bytes(FOREST, cut);
    assert_contains(assert_status(REED("info", FOREST), 1).log.data,
                    FOREST ": error: the layer is cut short");
    assert_contains(assert_status(REED("check"), 1).log.data, "cut short");
    assert_contains(REED("play", "--headless", "--ticks=1").log.data, FOREST);
    assert_true(reed_string_equal(test_read(FOREST), cut));
}

static void test_the_foliage_benchmark_draws_less_and_nearly_the_same(void **state) {
    (void)state;
    ReedProcessResult result =
        REED_OK("bench", "foliage", "--json", "--instances=9000", "--frames=1", "--size=160x90",
                "--set=render.shadow_size=256");
    const ReedJsonValue *report = parse_json(reed_bytes_string(result.output));
    assert_near(json_at(report, "instances")->number, 9000, 0);
    assert_near(json_at(report, "metres_across")->number, 30, 0);
    assert_near(json_at(report, "triangles_each")->number, 25, 0);
    assert_true(json_at(report, "comparisons.0.triangles")->number > 1000);
    assert_true(json_at(report, "comparisons.0.triangles")->number < 9000 * 25 / 10.0);
    assert_true(json_at(report, "comparisons.0.psnr_db")->number > 28);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_manual_s_example_runs),
        cmocka_unit_test(test_edits_are_in_the_hash_and_belong_to_one_entity),
        cmocka_unit_test(test_queries_hit_far_instances_and_see_edits_at_once),
        cmocka_unit_test(test_characters_and_bodies_meet_instances_repeatably),
        cmocka_unit_test(test_sleepers_enter_and_leave_triggers_as_instances_come_and_go),
        cmocka_unit_test(test_a_convex_collider_follows_the_layer_s_model),
        cmocka_unit_test(test_info_and_check_know_layers),
        cmocka_unit_test(test_the_foliage_benchmark_draws_less_and_nearly_the_same),
    };
    return RUN_TESTS(tests);
}
