// Sound files of every kind, whole and damaged, and the file that --audio-out writes.
#include "studio.h"

#include <reed/hash.h>

#include <sndfile.h>

static const char *const suffixes[] = {"wav", "ogg", "flac", "mp3"};

static const ReedJsonValue *info(const char *path) {
    return parse_json(reed_bytes_string(REED_OK("info", path).output));
}

static void every_format_plays_at_its_own_pitch_and_length(void **state) {
    (void)state;
    static const int rates[] = {8000, 22050, 96000, 44100};
    for (size_t i = 0; i < REED_COUNT(suffixes); i++) {
        for (int channels = 1; channels <= 2; channels++) {
            const char *path = test_format("sonidos/año %d.%s", channels, suffixes[i]);
            TONE(path, 0.4, {440, 660}, channels, rates[i]);
            assert_near(json_at(info(path), "duration")->number, 0.4, 1e-9);
            assert_near(json_at(info(path), "channels")->number, channels, 0);

            SCENE(test_format(FLAT("Tone", "'autoplay': true, 'sound': 'Sonidos\\\\%s'"),
                              reed_path_name(path)));
            Mix mix = RECORD(0.5);
            assert_string_equal(mix.result.log.data, "");
            assert_near(pitch(mix, 0.05, 0.35), 440, 0.2);
            assert_near(level(mix, LEFT, 440, 0.05, 0.35), 1, 0.06);
            assert_near(level(mix, RIGHT, channels == 1 ? 440 : 660, 0.05, 0.35), 1, 0.06);
            assert_near(peak(mix, 0.41, 0.5), 0, 0);
        }
    }
}

static void surround_sound_is_folded_into_stereo(void **state) {
    (void)state;
    enum {
        FRONT_LEFT = 300,
        FRONT_RIGHT = 500,
        CENTER = 700,
        BASS = 100,
        REAR_LEFT = 900,
        REAR_RIGHT = 1100
    };
    TONE("six.wav", 0.3, {FRONT_LEFT, FRONT_RIGHT, CENTER, BASS, REAR_LEFT, REAR_RIGHT}, 6);
    TONE("six.ogg", 0.3, {FRONT_LEFT, CENTER, FRONT_RIGHT, REAR_LEFT, REAR_RIGHT, BASS}, 6);
    const double expected[][3] = {
        {FRONT_LEFT, 1, 0}, {FRONT_RIGHT, 0, 1},       {CENTER, sqrt(0.5), sqrt(0.5)},
        {BASS, 0, 0},       {REAR_LEFT, sqrt(0.5), 0}, {REAR_RIGHT, 0, sqrt(0.5)}};

    for (size_t file = 0; file < 2; file++) {
        const char *path = test_format("six.%s", suffixes[file]);
        assert_near(json_at(info(path), "channels")->number, 6, 0);
        SCENE(test_format(FLAT("Film", "'autoplay': true, 'sound': '%s'"), path));
        Mix mix = RECORD(0.3);
        for (size_t i = 0; i < REED_COUNT(expected); i++) {
            assert_near(level(mix, LEFT, expected[i][0], 0.05, 0.25), expected[i][1], 0.06);
            assert_near(level(mix, RIGHT, expected[i][0], 0.05, 0.25), expected[i][2], 0.06);
        }
    }
}

static uint64_t little_endian(const char *bytes, size_t size) {
    uint64_t value = 0;
    memcpy(&value, bytes, size);
    return value;
}

/// By the Ogg and Vorbis specifications: the first packet has the channels and the rate, and the
/// last page the number of frames.
static void check_shared_sound(void *user, const char *name) {
    if (!reed_path_has_suffix(name, ".ogg")) {
        return;
    }

    const char *path = test_shared_path(name);
    ReedString bytes = test_read(path);
    const char *packet = bytes.text + 27 + (uint8_t)bytes.text[26];
    const char *last_page = bytes.text + bytes.length - 27;
    while (memcmp(last_page, "OggS", 4) != 0) {
        last_page--;
    }

    const ReedJsonValue *told = info(path);
    assert_near(json_at(told, "channels")->number, packet[11], 0);
    assert_near(json_at(told, "duration")->number,
                (double)little_endian(last_page + 6, 8) / (double)little_endian(packet + 12, 4),
                0.003);
    test_write_bytes(test_format("assets/%s", reed_path_name(name)), bytes);
    ++*(int *)user;
}

static void every_shared_sound_loads(void **state) {
    (void)state;
    int count = 0;
    reed_folder_walk(test_shared_path("."), check_shared_sound, &count);
    assert_true(count >= 16);

    SCENE(FLAT("Air", "'autoplay': true, 'sound': 'assets/ambience.ogg'"));
    assert_string_equal(REED_OK("check").log.data, "");
    assert_true(peak(RECORD(2), 1, 2) > 0.001);
}

static void a_seek_into_the_last_page_of_an_ogg_file_is_exact(void **state) {
    (void)state;
    test_write_bytes("air.ogg", test_read(test_shared_path("art/audio/ambience.ogg")));
    SCENE(FLAT("Air", "'autoplay': true, 'sound': 'air.ogg'"));
    write_cues("at(0, function() local e = emitter('Air') e:seek(e.duration - 3) end)");
    Mix early = RECORD(3);
    write_cues("at(0, function() local e = emitter('Air') e:seek(e.duration - 0.1) end)");
    Mix late = RECORD(0.1);

    const int16_t *expected = early.samples + (early.frame_count - late.frame_count) * 2;
    double error = 0, power = 0;
    for (size_t i = late.frame_count / 2; i < late.frame_count * 2; i++) {
        error += pow(late.samples[i] - expected[i], 2);
        power += pow(expected[i], 2);
    }
    assert_near(error / power, 0, 0.02);
}

static void write_cut_short(const char *path, const char *whole) {
    ReedString bytes = test_read(whole);
    test_write_bytes(path, (ReedString){bytes.text, bytes.length * 6 / 10});
}

static void missing_and_damaged_sounds_are_reported_and_the_game_goes_on(void **state) {
    (void)state;
    for (size_t i = 0; i < REED_COUNT(suffixes); i++) {
        const char *whole = test_format("whole.%s", suffixes[i]);
        TONE(whole, 8, {440}, .rate = 22050, .sweep = 1000);
        write_cut_short(test_format("half.%s", suffixes[i]), whole);
        test_write(test_format("empty.%s", suffixes[i]), "");
        test_write(test_format("text.%s", suffixes[i]),
                   "version https://git-lfs.github.com/spec/v1\n");
    }
    SCENE(FLAT("Gone", LOOPING "'sound': 'hole.wav'"),
          FLAT("Half", LOOPING "'sound': "
                               "'half."
                               "ogg'"),
          FLAT("Thief", LOOPING "'sound': '../outside.wav'"),
          FLAT("Folder", LOOPING "'sound': 'scenes'"),
          FLAT("Whole", LOOPING "'sound': "
                                "'whole.wav'"));

    ReedProcessResult check = assert_status(REED("check"), 1);
    assert_contains(check.output.data, "15 errors");
    assert_contains(check.log.data, "scenes/main.scene.json:2:");
    assert_contains(check.log.data, "entity \"Gone\": cannot load \"hole.wav\"");
    assert_contains(check.log.data,
                    "entity \"Half\": cannot load \"half.ogg\": the sound is cut short");
    assert_contains(check.log.data, "half.wav: error: the sound is cut short");
    assert_contains(check.log.data, "text.mp3: error: this is not a WAV, OGG, FLAC or MP3 sound");
    assert_status(REED("info", "half.flac"), 1);

    write_cues("at(0, function() reed.audio.play('text.wav') reed.audio.play('text.wav') end)\n"
               "at(0.1, function() print(emitter('Gone').finished, emitter('Gone').duration,\n"
               "  #reed.find_all('audio_emitter')) end)");
    Mix mix = RECORD(0.2);
    assert_string_equal(mix.result.output.data, "true\t0\t5\n");
    assert_contains(mix.result.log.data, "entity \"Gone\": cannot load \"hole.wav\"");
    assert_contains(mix.result.log.data, "cannot load \"text.wav\"");
    assert_null(strstr(strstr(mix.result.log.data, "text.wav") + 1, "text.wav"));
    assert_near(peak(mix, 0.1, 0.2), 1, 0.02);
}

static void damage_deep_in_a_long_sound_is_found_by_check_alone(void **state) {
    (void)state;
    TONE("long.flac", 3, {440}, .rate = 384000);
    ReedString bytes = test_read("long.flac");
    memset((char *)bytes.text + bytes.length / 2, 0x55, 3000);
    test_write_bytes("long.flac", bytes);
    SCENE(FLAT("Tune", LOOPING "'sound': 'long.flac'"));

    assert_contains(assert_status(REED("check"), 1).log.data,
                    "long.flac: error: the sound is cut short or damaged");
    assert_near(level(RECORD(3.5), LEFT, 440, 3.1, 3.5), 1, 0.02);
}

static void write_wild_floats(const char *path) {
    SF_INFO format = {
        .samplerate = 48000, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT};
    SNDFILE *file = sf_open(path, SFM_WRITE, &format);
    sf_write_float(file, (const float[]){NAN, INFINITY, -INFINITY, 3e38f}, 4);
    sf_close(file);
}

static void hostile_files_harm_neither_the_game_nor_other_sounds(void **state) {
    (void)state;
    ReedRandom random = {5};
    for (size_t i = 0; i < REED_COUNT(suffixes); i++) {
        const char *whole = test_format("whole.%s", suffixes[i]);
        TONE(whole, 0.1, {440, 550}, 2);
        for (int copy = 0; copy < 25; copy++) {
            ReedString bytes = test_read(whole);
            uint32_t reach = copy % 2 ? 60 : (uint32_t)bytes.length;
            for (int change = 0; change < 3; change++) {
                ((char *)bytes.text)[reed_random_below(&random, reach)] =
                    (char)reed_random_next(&random);
            }
            test_write_bytes(test_format("%d.%s", copy, suffixes[i]), bytes);
        }
    }
    write_project("");
    write_cues("for _, suffix in ipairs{'wav', 'ogg', 'flac', 'mp3'} do for copy = 0, 24 do\n"
               "  reed.audio.play(copy .. '.' .. suffix, {pitch = 1 + copy % 8}) end end");
    assert_status(REED("check"), 1);
    assert_true(RECORD(0.3, "--set", "audio.voices=128").result.peak_memory < REED_MIB(400));

    write_wild_floats("wild.wav");
    write_cues("reed.audio.play('wild.wav') at(1.5, function() reed.audio.play('whole.wav') end)");
    assert_true(level(RECORD(1.6), LEFT, 440, 1.52, 1.58) > 0.1);
}

static void a_wav_that_was_written_to_a_pipe_is_whole(void **state) {
    (void)state;
    TONE("piped.wav", 0.25, {440});
    ReedString bytes = test_read("piped.wav");
    assert_memory_equal(bytes.text + 36, "data", 4);
    memset((char *)bytes.text + 4, 0xff, 4);
    memset((char *)bytes.text + 40, 0xff, 4);
    test_write_bytes("piped.wav", bytes);
    assert_near(json_at(info("piped.wav"), "duration")->number, 0.25, 0);
}

/// Without its first block, which states the length, a file also keeps the encoder's padding.
static void an_mp3_that_does_not_state_its_length_plays_to_its_end(void **state) {
    (void)state;
    static const char picture[10 + 128 * 128] = "ID3\3\0\0\0\1\0\0";
    for (int seconds = 2; seconds <= 12; seconds += 10) {
        TONE("whole.mp3", seconds, {440, 660}, 2);
        ReedString whole = test_read("whole.mp3");
        size_t second_block = 1;
        while (memcmp(whole.text + second_block, whole.text, 2) != 0) {
            second_block++;
        }

        for (size_t tagged = 0; tagged < 2; tagged++) {
            ReedText bytes = {0};
            reed_text_append(&bytes, (ReedString){picture, tagged * sizeof picture});
            reed_text_append(&bytes,
                             (ReedString){whole.text + second_block, whole.length - second_block});
            test_write_bytes("bare.mp3", reed_text_string(&bytes));
            reed_text_free(&bytes);
            assert_near(json_at(info("bare.mp3"), "duration")->number, seconds + 0.04, 0.04);
        }

        SCENE(FLAT("Tune", "'autoplay': true, 'sound': 'bare.mp3'"));
        write_cues("at(0, function() local e = emitter('Tune') e:seek(e.duration - 0.3) end)");
        Mix mix = RECORD(0.3);
        assert_string_equal(mix.result.log.data, "");
        assert_near(level(mix, RIGHT, 660, 0.05, 0.2), 1, 0.05);
    }
}

static void an_mp3_may_start_with_padding(void **state) {
    (void)state;
    TONE("whole.mp3", 0.5, {440});
    ReedText bytes = {0};
    static const char padding[300];
    reed_text_append(&bytes, (ReedString){padding, sizeof padding});
    reed_text_append(&bytes, test_read("whole.mp3"));
    test_write_bytes("padded.mp3", reed_text_string(&bytes));
    reed_text_free(&bytes);
    assert_near(json_at(info("padded.mp3"), "duration")->number, 0.5, 0.001);
}

static void the_recording_is_a_plain_wav_that_appears_whole_or_not_at_all(void **state) {
    (void)state;
    write_project("");
    Mix mix = RECORD(1, "--set", "tick_rate=7");
    assert_int_equal(mix.frame_count, 60 * MIX_RATE / 7);
    assert_near(peak(mix, 0, 8), 0, 0);

    ReedString before = test_read("out/mix.wav");
    assert_int_equal(before.length, 44 + mix.frame_count * 4);
    assert_memory_equal(before.text + 8, "WAVEfmt \x10\0\0\0\1\0\2\0", 16);
    assert_int_equal(little_endian(before.text + 40, 4), mix.frame_count * 4);

    ReedProcessResult full =
        RUN("sh", "-c", "ulimit -f 100; exec \"$@\"", "sh", REED_PROGRAM, "play", "--headless",
            "--ticks", "600", "--audio-out", "out/mix.wav");
    assert_contains(assert_status(full, 1).log.data, "out/mix.wav: error: cannot write the file");
    assert_true(reed_string_equal(test_read("out/mix.wav"), before));
    assert_string_equal(RUN("ls", "-A", "out").output.data, "mix.wav\n");
    assert_status(REED("play", "--headless", "--audio-out", "out"), 1);
}

/// OpenAL takes at most ten frames of a sound for each that it mixes.
static void high_rates_play_at_every_pitch(void **state) {
    (void)state;
    static const struct {
        int rate, channels;
        double pitch;
    } cases[] = {{768000, 1, 1}, {96000, 2, 8}};
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        double factor = cases[i].pitch;
        TONE("fine.wav", 0.3 * factor, {200, 300}, cases[i].channels, cases[i].rate);
        SCENE(test_format(FLAT("Tone", "'autoplay': true, 'sound': 'fine.wav', 'pitch': %d"),
                          (int)factor));
        Mix mix = RECORD(0.4);
        assert_near(pitch(mix, 0.05, 0.25), 200 * factor, 0.5);
        assert_near(level(mix, RIGHT, (cases[i].channels == 1 ? 200 : 300) * factor, 0.05, 0.25), 1,
                    0.06);
        assert_near(peak(mix, 0.31, 0.4), 0, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_plays_at_its_own_pitch_and_length),
        cmocka_unit_test(surround_sound_is_folded_into_stereo),
        cmocka_unit_test(every_shared_sound_loads),
        cmocka_unit_test(a_seek_into_the_last_page_of_an_ogg_file_is_exact),
        cmocka_unit_test(missing_and_damaged_sounds_are_reported_and_the_game_goes_on),
        cmocka_unit_test(damage_deep_in_a_long_sound_is_found_by_check_alone),
        cmocka_unit_test(hostile_files_harm_neither_the_game_nor_other_sounds),
        cmocka_unit_test(a_wav_that_was_written_to_a_pipe_is_whole),
        cmocka_unit_test(an_mp3_that_does_not_state_its_length_plays_to_its_end),
        cmocka_unit_test(an_mp3_may_start_with_padding),
        cmocka_unit_test(the_recording_is_a_plain_wav_that_appears_whole_or_not_at_all),
        cmocka_unit_test(high_rates_play_at_every_pitch),
    };
    return RUN_TESTS(tests);
}
