// Playing, pausing, seeking, looping, and what scenes do to sounds.
#include "studio.h"

/// A sweep tells, by its pitch, where in it the mix is.
#define SWEEP_START 500
#define SWEEP_RATE 1000

/// The limiter looks this far ahead, and so delays the mix.
#define DELAY 0.001

static void write_sweep(const char *path, double seconds, int rate) {
    TONE(path, seconds, {SWEEP_START}, .rate = rate, .sweep = SWEEP_RATE);
}

/// Seconds into the sweep, at a time in the mix.
static double place(Mix mix, double time) {
    return (pitch(mix, time + DELAY - 0.02, time + DELAY + 0.02) - SWEEP_START) / SWEEP_RATE;
}

static void an_emitter_keeps_its_settings_and_plays_pauses_seeks_and_plays_again(void **state) {
    (void)state;
    write_sweep("sweep.wav", 1, 44100);
    SCENE(FLAT("Radio", ""));
    write_cues(
        "local e local Fan = reed.component('fan')\n"
        "function Fan:on_sound_finished() print('finished in tick ' .. reed.tick()) end\n"
        "at(0, function() e = emitter('Radio') reed.find('Radio'):add('fan')\n"
        "  e:seek(0.5) e.sound = 'sweep.wav' e.volume = 0.5\n"
        "  near(e.duration, 1) assert(not e.playing) end)\n"
        "at(0.1, function() e:play() assert(e.playing) end)\n"
        "at(0.3, function() e:pause() near(e.time, 0.7) assert(e.paused and not e.playing) end)\n"
        "at(0.5, function() near(e.time, 0.7) e:play() end)\n"
        "at(0.9, function() assert(e.finished and not e.playing) near(e.time, 1) e:play() end)\n"
        "at(1.1, function() e.time = 0.8 end)\n"
        "at(1.2, function() e:play() end)\n"
        "at(1.3, function() e:stop() near(e.time, 0) assert(not e.finished) end)\n"
        "at(1.4, function() e.pitch = 2 e:play() end)");
    Mix mix = RECORD(2);

    assert_int_equal(mix.frame_count, 2 * MIX_RATE);
    assert_near(peak(mix, 0, 0.1), 0, 0);
    assert_near(place(mix, 0.2), 0.6, 0.001);
    assert_near(peak(mix, 0.31, 0.5), 0, 0);
    assert_near(place(mix, 0.6), 0.8, 0.001);
    assert_near(peak(mix, 0.79, 0.8), 0.5, 0.01);
    assert_near(peak(mix, 0.81, 0.9), 0, 0);
    assert_near(place(mix, 1), 0.1, 0.001);
    assert_near(peak(mix, 0.95, 1.05), 0.5, 0.01);
    assert_near(place(mix, 1.15), 0.85, 0.001);
    assert_near(place(mix, 1.25), 0.05, 0.001);
    assert_near(peak(mix, 1.31, 1.4), 0, 0);
    assert_near(pitch(mix, 1.6 + DELAY, 1.7 + DELAY), 2 * (SWEEP_START + 0.5 * SWEEP_RATE), 1);
    assert_string_equal(mix.result.output.data, "finished in tick 48\nfinished in tick 114\n");
}

static bool is_streamed(const char *path) {
    return json_at(parse_json(reed_bytes_string(REED_OK("info", path).output)), "streamed")
        ->boolean;
}

/// Each tone has a whole number of cycles, so its loop is a steady sine. A lossy format is rough at
/// its ends, but keeps the phase only if not one sample is lost or added.
static void loops_have_no_seam_in_memory_or_streamed(void **state) {
    (void)state;
    static const struct {
        const char *path;
        double seconds, roughness;
    } cases[] = {{"short.wav", 0.13, 0.003}, {"short.flac", 0.13, 0.003},
                 {"short.ogg", 0.13, 0.15},  {"short.mp3", 0.13, 0.15},
                 {"long.wav", 12.03, 0.003}, {"long.flac", 12.03, 0.003},
                 {"long.ogg", 12.03, 0.15},  {"long.mp3", 12.03, 0.15}};

    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        TONE(cases[i].path, cases[i].seconds, {1000}, 2, 44100);
        assert_int_equal(is_streamed(cases[i].path), cases[i].seconds > 1);
        SCENE(test_format(FLAT("Hum", LOOPING "'sound': '%s'"), cases[i].path));
        write_cues("at(0, function() local e = emitter('Hum') e:seek(e.duration - 0.1) end)");
        Mix mix = RECORD(2);

        assert_string_equal(mix.result.log.data, "");
        assert_near(roughness(mix, 1000, 0.02, 2), 0, cases[i].roughness);
        assert_near(pitch(mix, 0.02, 0.18), 1000, 0.05);
        assert_near(level(mix, LEFT, 1000, 1.8, 2), 1, 0.05);
    }
}

static void a_loop_goes_back_to_its_start_until_it_is_turned_off(void **state) {
    (void)state;
    static const int rates[] = {22050, 384000};
    for (size_t i = 0; i < REED_COUNT(rates); i++) {
        write_sweep("sweep.wav", 3, rates[i]);
        assert_int_equal(is_streamed("sweep.wav"), i == 1);
        SCENE(FLAT("Tune", LOOPING "'sound': 'sweep.wav', 'loop_start': 2.6"));
        write_cues(
            "at(0.2, function() emitter('Tune'):seek(2.8) end)\n"
            "at(0.9, function() near(emitter('Tune').time, 2.7) emitter('Tune').loop = false end)\n"
            "at(1.2, function() print(emitter('Tune').finished) end)");
        Mix mix = RECORD(1.4);

        assert_near(place(mix, 0.1), 0.1, 0.001);
        assert_near(place(mix, 0.3), 2.9, 0.001);
        assert_near(place(mix, 0.5), 2.7, 0.001);
        assert_near(place(mix, 1.1), 2.9, 0.001);
        assert_near(peak(mix, 1.21, 1.4), 0, 0);
        assert_string_equal(mix.result.output.data, "true\n");
    }
}

static void a_paused_scene_holds_its_sounds_but_not_music(void **state) {
    (void)state;
    write_sweep("sweep.wav", 1, 0);
    TONE("right.wav", 1, {0, 3000}, 2);
    TONE("music.wav", 1, {0, 4000}, 2);
    TONE("click.wav", 1, {0, 5000}, 2);
    SCENE(FLAT("Held", "'autoplay': true, 'sound': 'sweep.wav', 'volume': 0.5"),
          FLAT("Wind", LOOPING "'sound': 'right.wav', 'ignore_pause': true"));
    test_write("scenes/menu.scene.json", json("{'format': 1, 'entities': []}"));
    write_cues("at(0, function() reed.audio.play_music('music.wav', {fade = 0, volume = 0.5})\n"
               "  reed.audio.play('click.wav', {volume = 0.5}) end)\n"
               "at(0.2, function() reed.scene.push('scenes/menu.scene.json') end)\n"
               "at(0.4, function() reed.scene.pop() end)\n"
               "at(0.6, function() reed.scene.change('scenes/menu.scene.json') end)");
    Mix mix = RECORD(0.8);

    assert_near(level(mix, LEFT, 750, 0.25, 0.4), 0, 0);
    assert_near(level(mix, RIGHT, 3000, 0.25, 0.4), 1, 0.01);
    assert_near(place(mix, 0.5), 0.3, 0.001);

    assert_near(level(mix, LEFT, 1000, 0.65, 0.8), 0, 0);
    assert_near(level(mix, RIGHT, 3000, 0.65, 0.8), 0, 0.001);
    for (int part = 0; part < 4; part++) {
        double from = 0.04 + 0.2 * part;
        assert_near(level(mix, RIGHT, 4000, from, from + 0.15), 0.5, 0.01);
        assert_near(level(mix, RIGHT, 5000, from, from + 0.15), 0.5, 0.01);
    }
}

static void turning_an_emitter_off_stops_it(void **state) {
    (void)state;
    write_sweep("sweep.wav", 1, 0);
    SCENE(FLAT("Radio", "'autoplay': true, 'sound': 'sweep.wav'"));
    write_cues(
        "local radio\n"
        "reed.component('last').on_destroy = function() reed.audio.play('sweep.wav') end\n"
        "director:add('last')\n"
        "at(0.1, function() radio = reed.find('Radio') radio:set_active(false) end)\n"
        "at(0.2, function() assert(not radio.audio_emitter.playing) radio:set_active(true) end)\n"
        "at(0.4, function() radio.audio_emitter.enabled = false end)\n"
        "at(0.5, function() radio:remove('audio_emitter')\n"
        "  radio:add('audio_emitter', {sound = 'sweep.wav', spatial = false}):play() end)\n"
        "at(0.7, function() radio:destroy() end)");
    Mix mix = RECORD(0.8);

    assert_near(peak(mix, 0.11, 0.2), 0, 0);
    assert_near(place(mix, 0.3), 0.1, 1.0 / 60 + 0.001);
    assert_near(peak(mix, 0.41, 0.5), 0, 0);
    assert_near(place(mix, 0.6), 0.1, 0.001);
    assert_near(peak(mix, 0.71, 0.8), 0, 0);
}

static void only_emitters_that_ask_follow_the_time_scale(void **state) {
    (void)state;
    TONE("left.wav", 1, {1000}, 2);
    TONE("right.wav", 1, {0, 3000}, 2);
    SCENE(FLAT("Slow", LOOPING "'sound': 'left.wav', 'follow_time_scale': true"),
          FLAT("Steady", LOOPING "'sound': 'right.wav'"));
    write_cues("reed.time.scale = 0.5\n"
               "at(0.2, function() reed.time.scale = 0 end)\n"
               "at(0.4, function() near(emitter('Slow').time, 13 / 120)\n"
               "  near(emitter('Steady').time, 0.4) print('checked') end)");
    Mix mix = RECORD(0.5);

    assert_near(pitch(mix, 0.05, 0.2), 500, 0.1);
    assert_near(level(mix, LEFT, 500, 0.3, 0.5), 0, 0);
    assert_near(level(mix, RIGHT, 3000, 0.05, 0.5), 1, 0.01);
    assert_string_equal(mix.result.output.data, "checked\n");
}

static void a_sound_without_a_voice_keeps_its_time(void **state) {
    (void)state;
    write_sweep("sweep.wav", 1, 0);
    for (int hertz = 3000; hertz <= 5000; hertz += 1000) {
        TONE(test_format("%d.wav", hertz), 0.2, {0, hertz}, 2);
    }
    SCENE(FLAT("Quiet", "'autoplay': true, 'sound': 'sweep.wav', 'volume': 0.3"),
          FLAT("Loud", LOOPING "'sound': '3000.wav'"));
    write_cues("at(0.2, function() reed.audio.play('4000.wav', {volume = 0.1, priority = 1})\n"
               "  reed.audio.play('5000.wav', {priority = -1}) end)\n"
               "at(0.3, function() print(emitter('Quiet').playing) end)");
    Mix mix = RECORD(0.6, "--set", "audio.voices=2");

    assert_near(place(mix, 0.1), 0.1, 0.001);
    assert_near(level(mix, LEFT, 800, 0.25, 0.35), 0, 0);
    assert_near(level(mix, RIGHT, 3000, 0.25, 0.35), 1, 0.01);
    assert_near(level(mix, RIGHT, 4000, 0.25, 0.35), 0.1, 0.01);
    assert_near(level(mix, RIGHT, 5000, 0.25, 0.35), 0, 0.001);
    assert_near(place(mix, 0.5), 0.5, 0.001);
    assert_string_equal(mix.result.output.data, "true\n");
}

static void a_flood_of_one_shots_fills_the_voices_and_no_more(void **state) {
    (void)state;
    TONE("tone.wav", 0.1, {1200});
    write_project("");
    write_cues("for tick = 0, 29 do at(tick / 60, function()\n"
               "  for _ = 1, 300 do reed.audio.play('tone.wav', {volume = 0.01}) end end) end\n"
               "at(0.7, function() print(#reed.find_all('audio_emitter')) end)");
    Mix mix = RECORD(0.8);
    assert_near(level(mix, LEFT, 1200, 0.52, 0.56), 0.64, 0.01);
    assert_string_equal(mix.result.output.data, "0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_emitter_keeps_its_settings_and_plays_pauses_seeks_and_plays_again),
        cmocka_unit_test(loops_have_no_seam_in_memory_or_streamed),
        cmocka_unit_test(a_loop_goes_back_to_its_start_until_it_is_turned_off),
        cmocka_unit_test(a_paused_scene_holds_its_sounds_but_not_music),
        cmocka_unit_test(turning_an_emitter_off_stops_it),
        cmocka_unit_test(only_emitters_that_ask_follow_the_time_scale),
        cmocka_unit_test(a_sound_without_a_voice_keeps_its_time),
        cmocka_unit_test(a_flood_of_one_shots_fills_the_voices_and_no_more),
    };
    return RUN_TESTS(tests);
}
