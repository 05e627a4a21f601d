// Events on clips.
#include "theatre.h"

#include <reed/hash.h>

#define EVENTS \
    "'events': [{'clip': 'x', 'time': 1, 'name': 'last'}, {'clip': 'x', 'time': 0.5, 'name': " \
    "'mid'}, {'clip': 'x', 'name': 'first'}, {'clip': 'y', 'time': 1, 'name': 'other'}]"

static int count_of(const char *text, const char *word) {
    int count = 0;
    for (; (text = strstr(text, word)); text++) {
        count++;
    }
    return count;
}

static void each_comes_once_a_lap_in_its_tick(void **state) {
    (void)state;
    theatre_open(PUPPET("'clip': 'x', " EVENTS));
    assert_string_equal(run(1), "first ");
    assert_string_equal(run(28), "");
    assert_string_equal(run(1), "mid ");
    assert_string_equal(run(29), "");
    assert_string_equal(run(1), "last first ");
    assert_string_equal(run(59), "mid ");
}

static void steps_that_land_on_events_do_not_repeat_them(void **state) {
    (void)state;
    write_puppet();
    theatre_open_with("'tick_rate': 64", PUPPET("'clip': 'x', 'speed': 32, " EVENTS));
    assert_string_equal(run(4), "first mid last first mid last first ");
    animator()->speed = -32;
    assert_string_equal(run(4), "mid first last mid first last ");
    animator()->speed = 0;
    assert_string_equal(run(4), "");
}

static void they_come_backwards_and_stop_at_the_end(void **state) {
    (void)state;
    theatre_open(PUPPET("'clip': 'x', 'loop': false, 'speed': -1000, " EVENTS));
    assert_string_equal(run(9), "last mid first end:x ");
    animator()->speed = 1;
    assert_string_equal(run(99), "mid last end:x ");
}

static void their_number_follows_the_way_covered_in_steps_of_any_size(void **state) {
    (void)state;
    ReedRandom random = {5};
    for (int direction = -1; direction <= 1; direction += 2) {
        theatre_open(PUPPET("'clip': 'x', " EVENTS));
        double laps = 0;
        int count = 0;
        for (int tick = 0; tick < 300; tick++) {
            float speed = reed_random_range(&random, 0, tick % 3 == 0 ? 1000 : 5);
            animator()->speed = speed * (float)direction;
            laps += speed * (double)(float)TICK;
            count += count_of(run(1), "mid");
            assert_int_equal(count, (int)(laps + 0.5));
        }
    }
}

static void what_is_skipped_or_fading_out_is_silent(void **state) {
    (void)state;
    theatre_open(PUPPET("'clip': 'x', 'time': 0.1, " EVENTS));
    assert_string_equal(run(6), "");
    reed_animator_seek(THE_PUPPET, 0.9f, NULL);
    assert_string_equal(run(1), "");
    reed_animator_cross_fade(THE_PUPPET, "y", 5);
    assert_string_equal(run(100), "other ");
}

static void a_blend_has_those_of_its_heaviest_clip(void **state) {
    (void)state;
    theatre_open_machine(
        "'parameters': {'v': {'value': 0.6}}, " EVENTS ", 'states': {'a': {'x': "
        "'v', 'clips': [{'clip': 'x'}, {'clip': 'y', 'x': 1, 'speed': 2}]}},"
        "'layers': [{'name': 'mute', 'weight': 0, 'states': {'b': {'clip': 'x'}}}]",
        "");
    assert_string_equal(run(70), "other ");
    reed_animator_set_number(THE_PUPPET, "v", 0.4f);
    assert_string_equal(run(60), "mid last first ");
}

static void scripts_hear_them_on_the_entity_and_its_character(void **state) {
    (void)state;
    write_puppet();
    test_write("m.machine.json",
               json("{" EVENTS
                    ", 'layers': [{'name': 'top', 'start': 'a', 'states': {'a': {'clip': "
                    "'y', 'speed': 4, 'next': 'b'}, 'b': {}}}]}"));
    test_write("scripts/ear.lua",
               "local Ear = reed.component('ear')\n"
               "function Ear:on_animation_event(name, e)\n"
               "  print(self.entity.name, name, e.entity.name, e.clip, e.layer, reed.tick())\n"
               "end\n"
               "function Ear:on_animation_end(name) print(self.entity.name, 'end', name) end\n"
               "function Ear:on_animation_state(name, e)\n"
               "  print(self.entity.name, 'state', name)\n"
               "  if self.entity.character then e.entity:destroy() end\n"
               "end\n");
    write_project("{'id': 'Hero', 'name': 'Hero', 'components': {'character': {}, 'ear': {}}},"
                  "{'name': 'Body', 'parent': 'Hero', 'components': {'ear': {}, 'mesh': {'model': "
                  "'puppet.gltf'}, 'animator': {'machine': 'm.machine.json'}}}");
    assert_string_equal(REED_OK("play", "--headless", "--ticks", "90").output.data,
                        "Body\tother\tBody\ty\ttop\t15\nHero\tother\tBody\ty\ttop\t15\n"
                        "Body\tend\ta\nHero\tend\ta\nBody\tstate\tb\nHero\tstate\tb\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_comes_once_a_lap_in_its_tick),
        cmocka_unit_test(steps_that_land_on_events_do_not_repeat_them),
        cmocka_unit_test(they_come_backwards_and_stop_at_the_end),
        cmocka_unit_test(their_number_follows_the_way_covered_in_steps_of_any_size),
        cmocka_unit_test(what_is_skipped_or_fading_out_is_silent),
        cmocka_unit_test(a_blend_has_those_of_its_heaviest_clip),
        cmocka_unit_test(scripts_hear_them_on_the_entity_and_its_character),
    };
    return RUN_TESTS(tests);
}
