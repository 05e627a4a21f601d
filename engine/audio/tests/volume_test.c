// Fades, music, buses and the player's volumes.
#include "manual.h"
#include "studio.h"

static double level_at(Mix mix, double hertz, double time) {
    return level(mix, LEFT, hertz, time - 1.0 / 30, time + 1.0 / 30);
}

static void write_tones(void) {
    for (int hertz = 1000; hertz <= 4000; hertz += 1000) {
        TONE(test_format("%d.wav", hertz), 0.1, {hertz});
    }
}

static void fades_are_even_and_end_on_time(void **state) {
    (void)state;
    write_tones();
    SCENE(FLAT("Hum", "'loop': true, 'sound': '1000.wav'"));
    write_cues("local e\n"
               "at(0, function() e = emitter('Hum') e:play(1) end)\n"
               "at(1, function() e:fade_to(0.2, 0.5) end)\n"
               "at(1.5, function() near(e.volume, 0.2) e:fade_to(0, 1) end)\n"
               "at(1.6, function() e.volume = 1 end)\n"
               "at(2, function() e:pause(0.5) assert(e.playing) end)\n"
               "at(2.5, function() assert(e.paused) end)\n"
               "at(2.6, function() e:play() e:stop(0.4) end)\n"
               "at(2.7, function() e:stop(0.4) end)\n"
               "at(3, function() print(e.playing, e.volume) end)");
    Mix mix = RECORD(3.1);

    static const double expected[][2] = {{0.25, 0.25}, {0.5, 0.5},  {0.75, 0.75}, {1.25, 0.6},
                                         {1.8, 1},     {2.1, 0.8},  {2.4, 0.2},   {2.55, 0},
                                         {2.7, 0.75},  {2.9, 0.25}, {3.05, 0}};
    for (size_t i = 0; i < REED_COUNT(expected); i++) {
        assert_near(level_at(mix, 1000, expected[i][0]), expected[i][1], 0.01);
    }
    assert_string_equal(mix.result.output.data, "false\t1.0\n");
}

static void music_cross_fades_at_an_even_power(void **state) {
    (void)state;
    write_tones();
    write_project("");
    write_cues("local first = reed.audio.play_music('1000.wav', {fade = 0})\n"
               "at(0.05, function() assert(reed.audio.play_music('./1000.wav') == first) end)\n"
               "at(0.2, function() local second = reed.audio.play_music('2000.wav')\n"
               "  assert(reed.audio.music == second) end)\n"
               "at(1.3, function() assert(not first.alive) reed.audio.stop_music(0.2) end)\n"
               "at(1.5, function() print(reed.audio.music, #reed.find_all('audio_emitter')) end)");
    Mix mix = RECORD(1.6);

    assert_near(roughness(mix, 1000, 0.01, 0.2), 0, 0.003);
    for (int quarter = 1; quarter < 4; quarter++) {
        double angle = reed_radians(90) * quarter / 4, time = 0.2 + quarter / 4.0;
        assert_near(level_at(mix, 1000, time), cos(angle), 0.01);
        assert_near(level_at(mix, 2000, time), sin(angle), 0.01);
    }
    assert_near(peak(mix, 1.51, 1.6), 0, 0);
    assert_string_equal(mix.result.output.data, "nil\t0\n");
}

static void write_buses(const char *buses) {
    test_write("reed.json", json(test_format("{'audio': {'buses': {%s}}}", buses)));
}

static void buses_multiply_up_to_the_master(void **state) {
    (void)state;
    write_tones();
    SCENE(FLAT("Effect", LOOPING "'sound': '1000.wav'"),
          FLAT("Step", LOOPING "'sound': '2000.wav', 'bus': 'Steps'"),
          FLAT("Tune", LOOPING "'sound': '3000.wav', 'bus': 'music'"));
    write_buses("'steps': {'volume': 0.5, 'parent': 'effects'}, 'effects': {'volume': 0.8}");
    write_cues("at(0.2, function() reed.audio.set_bus_volume('master', 0.5) end)\n"
               "at(0.4, function() reed.audio.set_bus_volume('effects', 0, 0.4) end)\n"
               "at(0.6, function() near(reed.audio.bus_volume('effects'), 0.4) end)");
    Mix mix = RECORD(1);

    static const double expected[][4] = {
        {0.1, 0.8, 0.4, 1}, {0.3, 0.4, 0.2, 0.5}, {0.6, 0.2, 0.1, 0.5}, {0.9, 0, 0, 0.5}};
    for (size_t i = 0; i < REED_COUNT(expected); i++) {
        for (int tone = 1; tone <= 3; tone++) {
            assert_near(level_at(mix, tone * 1000, expected[i][0]), expected[i][tone], 0.01);
        }
    }
}

static void the_players_volumes_come_back_in_the_next_run(void **state) {
    (void)state;
    write_tones();
    SCENE(FLAT("Tune", LOOPING "'sound': '1000.wav', 'bus': 'music'"));
    write_buses("'music': {'volume': 0.5}");
    write_cues(
        "print(reed.audio.player_volume('music')) reed.audio.set_player_volume('music', 0.3)");
    assert_string_equal(RECORD(0, "--save-dir", "saves").result.output.data, "1\n");

    write_cues("print(reed.audio.player_volume('music')) at(0.2, reed.settings.reset)");
    Mix mix = RECORD(0.4, "--save-dir", "saves");
    assert_string_equal(mix.result.output.data, "0.3\n");
    assert_near(level_at(mix, 1000, 0.1), 0.15, 0.002);
    assert_near(level_at(mix, 1000, 0.3), 0.5, 0.002);
}

static void too_loud_a_mix_is_turned_down_and_not_clipped(void **state) {
    (void)state;
    write_tones();
    SCENE(FLAT("Blast", LOOPING "'sound': '1000.wav', 'volume': 16"));
    Mix mix = RECORD(0.5);
    assert_true(level(mix, LEFT, 1000, 0.3, 0.5) > 0.5 / AMPLITUDE);
    assert_near(level(mix, LEFT, 3000, 0.3, 0.5), 0, 0.02);
}

static void faulty_buses_are_reported_and_the_game_goes_on(void **state) {
    (void)state;
    write_tones();
    SCENE(FLAT("Tune", LOOPING "'sound': '1000.wav',\n'bus': 'musik'"));
    write_buses("'a': {'parent': 'b'}, 'b': {'parent': 'a'}, 'c': {'parent': 'efects'}");

    const char *log = assert_status(REED("check"), 1).log.data;
    assert_contains(log, "reed.json: error: the bus \"b\": its parent leads back to it");
    assert_contains(log, "the bus \"c\": there is no bus \"efects\"; did you mean \"effects\"?");
    assert_contains(log, "scenes/main.scene.json:3:8: error: entity \"Tune\": there is no bus "
                         "\"musik\"; did you mean \"music\"?");

    Mix mix = RECORD(0.2);
    assert_contains(mix.result.log.data, "there is no bus \"musik\"");
    assert_near(level_at(mix, 1000, 0.1), 1, 0.01);
}

static void the_manuals_project_prints_and_sounds_as_it_says(void **state) {
    (void)state;
    assert_true(manual_write_examples("sound.md") >= 6);
    TONE("assets/fire.ogg", 0.5, {400});
    TONE("assets/news.flac", 2, {1000});
    TONE("assets/coin.wav", 0.3, {2000});
    TONE("assets/calm.mp3", 0.5, {3000});
    TONE("assets/chase.mp3", 0.5, {4000});
    assert_string_equal(REED_OK("check").log.data, "");

    Mix mix = RECORD(5);
    assert_string_equal(mix.result.log.data, "");
    manual_check_output("sound.md", mix.result.output.data);

    assert_true(level(mix, RIGHT, 400, 4, 5) > 2 * level(mix, LEFT, 400, 4, 5));
    assert_near(level(mix, LEFT, 3000, 4.5, 5), 0, 0.01);
    assert_near(level(mix, LEFT, 4000, 4.6, 4.9), 0.6 * 0.5, 0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fades_are_even_and_end_on_time),
        cmocka_unit_test(music_cross_fades_at_an_even_power),
        cmocka_unit_test(buses_multiply_up_to_the_master),
        cmocka_unit_test(the_players_volumes_come_back_in_the_next_run),
        cmocka_unit_test(too_loud_a_mix_is_turned_down_and_not_clipped),
        cmocka_unit_test(faulty_buses_are_reported_and_the_game_goes_on),
        cmocka_unit_test(the_manuals_project_prints_and_sounds_as_it_says),
    };
    return RUN_TESTS(tests);
}
