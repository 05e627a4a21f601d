// The example in docs/cameras.md.
#include "manual.h"
#include "program.h"

static void test_a_click_moves_the_hero_to_the_ground_under_the_pointer(void **state) {
    (void)state;
    write_project("");
    test_write("scenes/main.scene.json", manual_example("cameras.md", "json"));
    test_write("scripts/blink.lua", manual_example("cameras.md", "lua"));
    test_write("input.txt", "5 mouse move 400 300\n5 mouse down left\n");

    ReedProcessResult result = REED_OK("play", "--headless", "--ticks=6", "--size=800x600",
                                       "--input=input.txt", "--dump=state.json");
    assert_string_equal(result.output.data, "Ground at 400, 300\n");

    // The middle ray passes 1.6 m above the origin, and falls at 20 degrees.
    const ReedJsonValue *dump = parse_json(test_read("state.json"));
    assert_vec3_near(json_vec3(dumped_entity(dump, "Hero"), "world_position"),
                     reed_vec3(0, 0, -1.6f / tanf(reed_radians(20))), 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_click_moves_the_hero_to_the_ground_under_the_pointer),
    };
    return RUN_TESTS(tests);
}
