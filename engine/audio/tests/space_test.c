// Panning, falloff, the Doppler effect and the listener, measured in the mix.
#include "studio.h"

#define SPEED_OF_SOUND 343.0

static void write_tones(void) {
    for (int hertz = 400; hertz <= 1400; hertz += 200) {
        TONE(test_format("%d.wav", hertz), 0.1, {hertz});
    }
}

static double balance(Mix mix, double hertz, double from) {
    double left = level(mix, LEFT, hertz, from, from + 0.1);
    double right = level(mix, RIGHT, hertz, from, from + 0.1);
    return (right - left) / (right + left);
}

static void sounds_come_from_their_side_even_in_stereo(void **state) {
    (void)state;
    write_tones();
    TONE("stereo.wav", 0.1, {2000, 2200}, 2);
    SCENE(PLACED("Left", "-5, 0, 0", LOOPING "'sound': '400.wav'"),
          PLACED("Right", "5, 0, 0", LOOPING "'sound': '600.wav'"),
          PLACED("Ahead", "0, 0, -5", LOOPING "'sound': '800.wav'"),
          PLACED("Aslant", "1, 0, -5", LOOPING "'sound': '1000.wav'"),
          PLACED("Stereo", "5, 0, 0", LOOPING "'sound': 'stereo.wav'"),
          PLACED("Flat", "50, 0, 0", LOOPING "'sound': '1200.wav', 'spatial': false"));
    Mix mix = RECORD(0.2);

    assert_true(balance(mix, 400, 0.1) < -0.8);
    assert_near(balance(mix, 600, 0.1), -balance(mix, 400, 0.1), 0.01);
    assert_near(balance(mix, 800, 0.1), 0, 0.01);
    assert_true(balance(mix, 1000, 0.1) > 0.05 && balance(mix, 1000, 0.1) < 0.6);

    double mono = level(mix, RIGHT, 600, 0.1, 0.2);
    for (int hertz = 2000; hertz <= 2200; hertz += 200) {
        assert_near(balance(mix, hertz, 0.1), balance(mix, 600, 0.1), 0.01);
        assert_near(level(mix, RIGHT, hertz, 0.1, 0.2), mono / 2, 0.002);
    }
    assert_near(level(mix, LEFT, 1200, 0.1, 0.2), 1, 0.01);
    assert_near(level(mix, RIGHT, 1200, 0.1, 0.2), 1, 0.01);
}

static void volume_falls_with_distance(void **state) {
    (void)state;
    write_tones();
    SCENE(PLACED("Inside", "0, 0, -30", LOOPING "'sound': '400.wav', 'min_distance': 40"),
          PLACED("Inverse", "0, 0, -16", LOOPING "'sound': '600.wav', 'min_distance': 2"),
          PLACED("Linear", "0, 0, -8",
                 LOOPING "'sound': '800.wav', 'falloff': 'linear', "
                         "'min_distance': 2, 'max_distance': 10"),
          PLACED("Beyond", "0, 0, -11", LOOPING "'sound': '1000.wav', 'max_distance': 10"),
          PLACED("Edge", "0, 0, -20", LOOPING "'sound': '1200.wav', 'max_distance': 21"),
          PLACED("None", "0, 0, -5000", LOOPING "'sound': '1400.wav', 'falloff': 'none'"));
    Mix mix = RECORD(0.2);

    double full = level(mix, LEFT, 400, 0.1, 0.2);
    assert_true(full > 0.5);
    assert_near(level(mix, LEFT, 600, 0.1, 0.2) / full, 2.0 / 16, 0.002);
    assert_near(level(mix, LEFT, 800, 0.1, 0.2) / full, 2.0 / 8, 0.002);
    assert_near(level(mix, LEFT, 1000, 0.1, 0.2), 0, 0.001);
    assert_near(level(mix, LEFT, 1200, 0.1, 0.2) / full, 1.0 / 20 / 2, 0.002);
    assert_near(level(mix, LEFT, 1400, 0.1, 0.2) / full, 1, 0.005);
}

static void the_listener_hears_or_else_the_camera(void **state) {
    (void)state;
    write_tones();
    SCENE("{'components': {'camera': {}, 'transform': {'position': [10, 0, 0]}}}",
          "{'name': 'Hero', 'components': {'transform': {'position': [-5, 0, 0], 'rotation': [0, "
          "180, 0]}}}",
          PLACED("Bell", "0, 0, 0", LOOPING "'sound': '400.wav'"));
    write_cues("at(0.2, function() reed.find('Hero'):add('audio_listener') end)\n"
               "at(0.4, function() reed.find('Hero').audio_listener.turns_with_camera = true end)");
    Mix mix = RECORD(0.6);

    assert_true(balance(mix, 400, 0.1) < -0.8);
    assert_true(balance(mix, 400, 0.3) < -0.8);
    assert_true(balance(mix, 400, 0.5) > 0.8);

    double from_camera = level(mix, LEFT, 400, 0.1, 0.2);
    assert_near(level(mix, LEFT, 400, 0.3, 0.4) / from_camera, 2, 0.02);
    assert_near(level(mix, RIGHT, 400, 0.5, 0.6) / from_camera, 2, 0.02);
}

static void motion_bends_the_pitch_but_a_teleport_does_not(void **state) {
    (void)state;
    write_tones();
    SCENE("{'name': 'Ears', 'components': {'audio_listener': {}, 'mover': {}}}",
          "{'name': 'Car', 'components': {'transform': {'position': [0, 0, -100]}, "
          "'mover': {'speed': 40}, "
          "'audio_emitter': {" LOOPING "'sound': '1000.wav', 'falloff': 'none'}}}");
    write_cues(
        "local Mover = reed.component('mover', {speed = 0})\n"
        "function Mover:update(dt) self.entity.transform:translate(0, 0, self.speed * dt) end\n"
        "local function drive(car, ears)\n"
        "  reed.find('Car').mover.speed, reed.find('Ears').mover.speed = car, ears end\n"
        "at(0.2, function() drive(-40, 0) end)\n"
        "at(0.4, function() drive(0, -40) end)\n"
        "at(0.6, function() emitter('Car').doppler = 0.5 end)\n"
        "at(0.8, function() drive(0, 0) end)\n"
        "at(0.9, function() reed.find('Car').transform:translate(0, 0, 3) end)");
    Mix mix = RECORD(1);

    assert_near(pitch(mix, 0.1, 0.2), 1000 * SPEED_OF_SOUND / (SPEED_OF_SOUND - 40), 0.5);
    assert_near(pitch(mix, 0.3, 0.4), 1000 * SPEED_OF_SOUND / (SPEED_OF_SOUND + 40), 0.5);
    assert_near(pitch(mix, 0.5, 0.6), 1000 * (SPEED_OF_SOUND + 40) / SPEED_OF_SOUND, 0.5);
    assert_near(pitch(mix, 0.7, 0.8), 1000 * (SPEED_OF_SOUND + 20) / SPEED_OF_SOUND, 0.5);
    assert_near(pitch(mix, 0.85, 1), 1000, 0.5);

    mix = RECORD(0.2, "--set", "audio.speed_of_sound=200");
    assert_near(pitch(mix, 0.1, 0.2), 1250, 0.5);
}

static void a_one_shot_follows_an_entity_and_outlives_it(void **state) {
    (void)state;
    TONE("long.wav", 0.6, {400});
    TONE("short.wav", 0.2, {800});
    SCENE("{'name': 'Coin', 'components': {'transform': {'position': [-2, 0, 0]}}}",
          "{'components': {'camera': {}, 'transform': {'position': [-1, 0, 0]}}}");
    write_cues("local shot\n"
               "at(0, function()\n"
               "  shot = reed.audio.play('long.wav', {follow = reed.find('Coin')})\n"
               "  reed.audio.play('short.wav', {position = {0, 0, 0}}) end)\n"
               "at(0.2, function() reed.find('Coin').transform.position = {2, 0, 0} end)\n"
               "at(0.3, function() reed.find('Coin'):destroy() end)\n"
               "at(0.5, function() assert(shot.alive) end)\n"
               "at(0.6, function() print(shot.alive, #reed.find_all('audio_emitter')) end)");
    Mix mix = RECORD(0.7);

    assert_true(balance(mix, 400, 0.05) < -0.8);
    assert_true(balance(mix, 800, 0.05) > 0.8);
    assert_true(balance(mix, 400, 0.45) > 0.8);
    assert_near(peak(mix, 0.62, 0.7), 0, 0);
    assert_string_equal(mix.result.output.data, "false\t0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sounds_come_from_their_side_even_in_stereo),
        cmocka_unit_test(volume_falls_with_distance),
        cmocka_unit_test(the_listener_hears_or_else_the_camera),
        cmocka_unit_test(motion_bends_the_pitch_but_a_teleport_does_not),
        cmocka_unit_test(a_one_shot_follows_an_entity_and_outlives_it),
    };
    return RUN_TESTS(tests);
}
