// Physics through the real program: the manual's project, and repeatability across processes.
#include "manual.h"
#include "program.h"

static ReedVec3 position_in(const ReedJsonValue *dump, const char *name) {
    return json_vec3(dumped_entity(dump, name), "world_position");
}

static void the_manuals_project_does_what_it_says(void **state) {
    (void)state;
    assert_int_equal(manual_write_examples("physics.md"), 7);
    test_write("input.txt", "1 key down W\n180 key up W\n");
    ReedProcessResult result = REED_OK("play", "--headless", "--ticks", "209", "--input",
                                       "input.txt", "--dump", "state.json");
    assert_string_equal(result.log.data, "");
    assert_string_equal(result.output.data, "Player took the coin\nCrate hit Ground at 10 m/s\n");

    const ReedJsonValue *dump = parse_json(test_read("state.json"));
    assert_vec3_near(position_in(dump, "Passenger"), reed_vec3(-5, 0.1f + 0.5f * 208 / 60, 0),
                     0.01);
    assert_true(position_in(dump, "Player").z < -9);
    assert_true(position_in(dump, "Door").x < -0.5f);
    assert_true(position_in(dump, "Guard").z < 5);

    // The mine gave it 5 m/s half a second ago.
    ReedVec3 velocity = json_vec3(dumped_entity(dump, "Crate"), "components.rigid_body.velocity");
    assert_near(velocity.y, 5 - 9.81 / 2, 1e-3);
}

static const char *const chaos =
    "local Chaos = reed.component('chaos', {})\n"
    "local function any(reach)\n"
    "  return reed.vec3(math.random() - 0.5, math.random(), math.random() - 0.5) * reach\n"
    "end\n"
    "function Chaos:start()\n"
    "  for i = 1, 120 do reed.spawn('box.prefab.json').transform.position = any(10) end\n"
    "end\n"
    "function Chaos:update()\n"
    "  self.entity.character:move(any(2))\n"
    "  for _, other in ipairs(reed.physics.overlap_sphere(any(8), 1.5)) do\n"
    "    if other.rigid_body then other.rigid_body:add_impulse(any(2)) end\n"
    "  end\n"
    "end\n"
    "local Fragile = reed.component('fragile', {})\n"
    "function Fragile:on_collision_enter(other, contact)\n"
    "  local hit = reed.physics.raycast(contact.point, any(1), 5, {ignore = {self.entity}})\n"
    "  if hit and math.random(20) == 1 then\n"
    "    self.entity:destroy()\n"
    "    reed.spawn('box.prefab.json').transform.position = any(10)\n"
    "  end\n"
    "end\n";

static const char *hash_after_chaos(const char *seed, const char *threads) {
    ReedProcessResult result = REED_OK("play", "--headless", "--ticks", "1000", "--seed", seed,
                                       "--set", threads, "--dump", "-");
    assert_string_equal(result.log.data, "");
    return json_at(parse_json(reed_string(result.output.data)), "hash")->string.text;
}

static void random_scripts_give_one_hash_in_any_process_on_any_threads(void **state) {
    (void)state;
    write_project("{'components': {'transform': {'position': [0, -0.5, 0]},"
                  "  'collider': {'size': [99, 1, 99]}}},"
                  "{'components': {'character': {}, 'chaos': {}}}");
    test_write("box.prefab.json", json("{'format': 1, 'entities': [{'components': {"
                                       "'collider': {}, 'rigid_body': {}, 'fragile': {}}}]}"));
    test_write("scripts/chaos.lua", chaos);

    const char *hash = hash_after_chaos("5", "threads=1");
    assert_string_equal(hash_after_chaos("5", "threads=2"), hash);
    assert_string_equal(hash_after_chaos("5", "threads=8"), hash);
    assert_string_not_equal(hash_after_chaos("6", "threads=1"), hash);
}

static void a_collider_takes_the_triangles_of_its_entitys_model(void **state) {
    (void)state;

    // A valley, which its hull would fill to the brim.
    test_write("valley.obj", "v -4 2 -4\nv 0 0 -4\nv 4 2 -4\nv -4 2 4\nv 0 0 4\nv 4 2 4\n"
                             "f 1 4 5 2\nf 2 5 6 3\n");
    static const char *const shapes[] = {"mesh", "convex"};
    for (size_t i = 0; i < REED_COUNT(shapes); i++) {
        write_project(test_format(
            "{'components': {'mesh': {'model': 'valley.obj'}, 'collider': {'shape': '%s'}}},"
            "{'name': 'Ball', 'components': {'transform': {'position': [0, 3, 0]},"
            "  'collider': {'shape': 'sphere'}, 'rigid_body': {}}}",
            shapes[i]));
        REED_OK("play", "--headless", "--ticks", "180", "--dump", "state.json");
        assert_near(position_in(parse_json(test_read("state.json")), "Ball").y,
                    i == 0 ? 0.5 * sqrt(1.25) : 2.5, 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manuals_project_does_what_it_says),
        cmocka_unit_test(random_scripts_give_one_hash_in_any_process_on_any_threads),
        cmocka_unit_test(a_collider_takes_the_triangles_of_its_entitys_model),
    };
    return RUN_TESTS(tests);
}
