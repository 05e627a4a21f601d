// Limits that a running game meets, most of which only warn or hold a number back.
#include "models.h"

#include <stdlib.h>

static const char *printed_by(const char *script) {
    return play_script(script).output.data;
}

static void test_the_hierarchy_has_no_limit(void **state) {
    (void)state;
    write_project("");
    write_excess(&(Excess){"scenes/main.scene.json", "{'entities': [{'id': 'e0'},",
                           "{'id': 'e^', 'parent': 'e$', 'components': {'transform': "
                           "{'position': [1, 0, 0]}}},",
                           50000, "{'components': {'a': {}}}]}"});
    assert_string_equal(printed_by("reed.component('a').start = function()\n"
                                   "  print(reed.find('e50000').transform.world_position.x)\n"
                                   "  reed.find('e0'):destroy()\n"
                                   "end"),
                        "50000.0\n");
}

static void test_waves_past_the_last_wait(void **state) {
    (void)state;
    write_project("{'components': {'a': {}}}");
    const char *said = printed_by("local A, count = reed.component('a'), 0\n"
                                  "function A:start()\n"
                                  "  count = count + 1\n"
                                  "  reed.create{components = {a = {}}}\n"
                                  "end\n"
                                  "reed.system('s').update = function() print(count) end");

    // Each start makes the next wave, and each of the four systems takes 64.
    assert_string_equal(said, "256\n512\n");
}

/// A node that stays at x = 1 through a clip of ten microseconds, and has 65 morph targets.
static void write_puppet(void) {
    static const float numbers[] = {0, 1e-5f, 1, 0, 0, 1, 0, 0};
    write_project("");
    test_write_bytes("a.bin", (ReedString){(const char *)numbers, sizeof numbers});
    write_excess(&(Excess){
        "a.gltf",
        GLTF
        "'buffers': [{'uri': 'a.bin'}], 'bufferViews': [{'buffer': 0, 'byteLength': 32}], "
        "'accessors': [{'componentType': 5126, 'type': 'VEC3', 'count': 3}, {'bufferView': 0, "
        "'componentType': 5126, 'type': 'SCALAR', 'count': 2}, {'bufferView': 0, "
        "'byteOffset': 8, 'componentType': 5126, 'type': 'VEC3', 'count': 2}], "
        "'animations': [{'samplers': [{'input': 1, 'output': 2}], 'channels': [{'sampler': 0, "
        "'target': {'node': 0, 'path': 'translation'}}]}], 'nodes': [{'name': 'n', 'mesh': 0}], "
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'targets': [",
        "{},", 65, "]}]}]}"});
}

#define PUPPET(fields) \
    "{'components': {'a': {}, 'mesh': {'model': 'a.gltf'}, 'animator': {" fields "}}}"
#define PUPPET_SCRIPT "local A = reed.component('a')\n"

static void test_an_animator_that_is_asked_too_much(void **state) {
    (void)state;
    write_puppet();
    write_project(PUPPET(""));
    ReedProcessResult result = play_script(
        PUPPET_SCRIPT "function A:start()\n"
                      "  for i = 0, 64 do self.entity.animator:set_morph('morph' .. i, 1) end\n"
                      "end");
    assert_says(result.log.data, "warning", "at most 64 morph targets by hand");

    // The clip would go round 1,666 times in a tick.
    write_project(
        PUPPET("'clip': 'clip0', 'events': [{'clip': 'clip0', 'time': 5e-6, 'name': 'e'}]"));
    assert_string_equal(
        printed_by(PUPPET_SCRIPT
                   "local laps = 0\n"
                   "function A:on_animation_event() laps = laps + 1 end\n"
                   "function A:update() if reed.tick() == 2 then print(laps) end end"),
        "1024\n");

    write_project(PUPPET("'machine': 'a.machine.json'"));
    write_excess(&(Excess){"a.machine.json", "{'start': 's0', 'states': {",
                           "'s$': {'clip': 'clip0', 'next': 's^', 'fade': 0},", 40, "'s40': {}}}"});
    assert_string_equal(
        printed_by(PUPPET_SCRIPT
                   "function A:update()\n"
                   "  if reed.tick() == 2 then print(self.entity.animator.state) end\n"
                   "end"),
        "s16\n");

    // Were a state dropped and not merged, its weight would go to the rest pose, at x = 0.
    write_excess(&(Excess){"a.machine.json", "{'start': 's0', 'states': {",
                           "'s$': {'clip': 'clip0'},", 40, "}}"});
    test_write("scripts/a.lua",
               PUPPET_SCRIPT "function A:update()\n"
                             "  local animator = self.entity.animator\n"
                             "  animator:cross_fade('s' .. reed.tick(), 2)\n"
                             "  assert(math.abs(animator:bone('n').position.x - 1) < 1e-4)\n"
                             "  if reed.tick() == 30 then print(animator.state) end\n"
                             "end");
    assert_string_equal(assert_status(CAPPED("play", "--headless", "--ticks=30"), 0).output.data,
                        "s30\n");
}

static void test_a_body_that_is_too_fast(void **state) {
    (void)state;
    write_project("{'components': {'a': {}, 'collider': {'shape': 'sphere'}, 'rigid_body': "
                  "{'damping': 0, 'angular_damping': 0, 'gravity_scale': 0}}}");
    assert_string_equal(printed_by("reed.component('a').update = function(self)\n"
                                   "  local body = self.entity.rigid_body\n"
                                   "  if reed.tick() == 1 then\n"
                                   "    body.velocity = {2001, 0, 0}\n"
                                   "    body.angular_velocity = {0, 11500, 0}\n"
                                   "  else\n"
                                   "    print(('%.0f %.0f'):format(body.velocity.x, "
                                   "body.angular_velocity.y))\n"
                                   "  end\n"
                                   "end"),
                        "2000 11459\n");
}

static void test_colliders_with_too_many_triangles(void **state) {
    (void)state;
    write_grid("a.gltf", 32, 3907);
    write_project("{'components': {'collider': {'shape': 'mesh', 'model': 'a.gltf'}}}");
    assert_says(TOLERATED(PLAY), "its collider is a box", "the limit is 8000000 triangles");

    write_grid("a.gltf", 32, 8);
    write_excess(&(Excess){
        "scenes/main.scene.json",
        "{'entities': [{'id': 'body', 'components': {'rigid_body': {'type': "
        "'kinematic'}, 'collider': {'shape': 'mesh', 'model': 'a.gltf'}}},",
        "{'parent': 'body', 'components': {'collider': {'shape': 'mesh', 'model': 'a.gltf'}}},",
        16384, "]}"});
    assert_says(TOLERATED(PLAY), "warning", "some of its mesh colliders are left out");
}

/// Of `count` sounds, all are silence but the last, which is the least important.
static bool is_last_sound_heard(int count) {
    test_write("scripts/a.lua",
               test_format("reed.component('a').start = function()\n"
                           "  for i = 2, %d do reed.audio.play('hush.wav', {priority = 1}) end\n"
                           "  reed.audio.play('buzz.wav')\n"
                           "end",
                           count));
    assert_status(CAPPED("play", "--headless", "--ticks=6", "--audio-out=heard.wav"), 0);

    ReedString heard = test_read("heard.wav");
    int16_t last;
    memcpy(&last, heard.text + heard.length - sizeof last, sizeof last);
    return abs(last) > 1000;
}

static void test_sounds_past_the_last_voice_are_silent(void **state) {
    (void)state;
    static const char *const sounds[][2] = {{"hush.wav", "\x80"}, {"buzz.wav", "\xf0"}};
    write_project("{'components': {'a': {}}}");
    for (size_t i = 0; i < REED_COUNT(sounds); i++) {
        test_write_bytes(sounds[i][0],
                         BYTES("RIFF\x24\x20\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0"
                               "\x40\x1f\0\0\1\0\x08\0data\0\x20\0\0"));
        append_excess(&(Excess){sounds[i][0], "", sounds[i][1], 0x2000, ""});
    }
    assert_true(is_last_sound_heard(64));
    assert_false(is_last_sound_heard(65));
}

static void test_too_many_debug_drawings(void **state) {
    (void)state;
    static const char *const scripts[] = {
        "for i = 1, 262144 + excess do reed.debug.point{0, 0, 0} end",
        "for i = 1, 16 do reed.debug.text({0, 0, 0}, ('x'):rep((1 << 20) - 1 + excess)) end",
    };

    write_project("");
    for (size_t i = 0; i < REED_COUNT(scripts); i++) {
        for (int excess = 0; excess <= 1; excess++) {
            const char *script = test_format("local excess = %d %s", excess, scripts[i]);
            assert_int_equal(strstr(play_script(script).log.data, "262144") != NULL, excess);
        }
    }
}

static void test_a_field_takes_no_more_than_its_limit(void **state) {
    (void)state;
    write_project("{'components': {'a': {}, 'ui_element': {'autofocus': true}, 'ui_text_field': "
                  "{'max_length': 4096}}}");
    write_excess(&(Excess){"input.txt", "2 key down End\n2 text ", "b", 7, "\n"});
    test_write("scripts/a.lua",
               "local A = reed.component('a')\n"
               "function A:start() self.entity.ui_text_field.text = ('a'):rep(4090) end\n"
               "function A:update()\n"
               "  if reed.tick() == 4 then print(#self.entity.ui_text_field.text) end\n"
               "end");
    assert_string_equal(
        assert_status(CAPPED("play", "--headless", "--ticks=4", "--input=input.txt"), 0)
            .output.data,
        "4096\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_hierarchy_has_no_limit),
        cmocka_unit_test(test_waves_past_the_last_wait),
        cmocka_unit_test(test_an_animator_that_is_asked_too_much),
        cmocka_unit_test(test_a_body_that_is_too_fast),
        cmocka_unit_test(test_colliders_with_too_many_triangles),
        cmocka_unit_test(test_sounds_past_the_last_voice_are_silent),
        cmocka_unit_test(test_too_many_debug_drawings),
        cmocka_unit_test(test_a_field_takes_no_more_than_its_limit),
    };
    return RUN_TESTS(tests);
}
