// Games on a sound card. OpenAL's `wave` driver stands in for one: it mixes in real time, on a
// thread of its own, into a file.
#include "desktop.h"
#include "studio.h"

#include <reed/audio.h>
#include <reed/game.h>

#include <signal.h>
#include <sys/resource.h>

#define CARD "card.wav"
#define FRAME_SIZE 4

typedef struct Run {
    ReedHost *host;
    ReedProject *project;
    ReedGame *game;
    ReedAudio *audio;
} Run;

/// OpenAL reads these once in a process, so the paths are relative to whichever test is running.
static void plug_in_card(void) {
    test_write("openal.conf", "[general]\nchannels = stereo\nsample-type = int16\n"
                              "frequency = 48000\ndither = false\n[wave]\nfile = " CARD "\n");
    reed_environment_set("ALSOFT_CONF", "openal.conf");
    reed_environment_set("ALSOFT_DRIVERS", "wave");
}

static Run start(void) {
    plug_in_card();
    Run run = {reed_host_create()};
    ReedProblems problems = {0};
    assert_true(reed_engine_start(run.host, NULL));
    run.project = reed_project_open(".", reed_host_types(run.host), &problems);
    run.game = reed_game_create(&(ReedGameDesc){run.host, run.project, "saves"}, NULL);
    run.audio = reed_world_object(reed_game_world(run.game), "ReedAudio");
    assert_true(reed_scene_change(reed_game_world(run.game), "scenes/main.scene.json", NULL, NULL));
    return run;
}

static void finish(Run run) {
    assert_true(reed_game_destroy(run.game));
    reed_project_close(run.project);
    reed_host_destroy(run.host);
}

/// How much the card has played.
static double card_seconds(void) {
    return (double)reed_file_info(CARD).size / FRAME_SIZE / MIX_RATE;
}

static double let_card_play(double seconds) {
    double until = card_seconds() + seconds;
    WAIT_UNTIL(card_seconds() >= until);
    return until;
}

static void streamed_music_plays_through_a_long_frame(void **state) {
    (void)state;
    TONE("long.wav", 12, {1000}, 2);
    SCENE(FLAT("Tune", LOOPING "'sound': 'long.wav'"));
    Run run = start();
    reed_game_tick(run.game);

    // Longer than a stream decodes ahead.
    double end = let_card_play(2);
    finish(run);
    assert_near(level(read_mix(CARD), LEFT, 1000, end - 0.2, end - 0.1), 1, 0.01);
}

static void a_paused_game_is_silent_but_for_previews(void **state) {
    (void)state;
    TONE("game.wav", 0.1, {1000});
    TONE("preview.wav", 0.2, {2000});
    SCENE(FLAT("Hum", LOOPING "'sound': 'game.wav'"));
    Run run = start();
    reed_game_tick(run.game);
    double playing = let_card_play(0.3);
    reed_audio_set_paused(run.audio, true);
    double paused = let_card_play(0.3);

    reed_game_tick(run.game);
    ReedError error;
    assert_false(reed_audio_preview(run.audio, "none.wav", &error));
    assert_string_equal(error.file, "none.wav");
    assert_true(reed_audio_preview(run.audio, "preview.wav", &error));
    WAIT_UNTIL(!reed_audio_is_previewing(run.audio));
    double previewed = let_card_play(0.1);

    reed_audio_set_paused(run.audio, false);
    reed_game_tick(run.game);
    double resumed = let_card_play(0.3);
    finish(run);

    Mix mix = read_mix(CARD);
    assert_near(level(mix, LEFT, 1000, playing - 0.11, playing - 0.01), 1, 0.01);
    assert_near(peak(mix, paused - 0.11, paused - 0.01), 0, 0);
    assert_near(level(mix, LEFT, 1000, paused, previewed - 0.01), 0, 0.01);
    assert_near(peak(mix, paused, previewed - 0.01), 1, 0.02);
    assert_near(level(mix, LEFT, 1000, resumed - 0.11, resumed - 0.01), 1, 0.01);
}

static void note_loss(void *user, ReedLogLevel level, const char *category, const char *line) {
    (void)level, (void)category;
    *(bool *)user |= strstr(line, "the sound card has gone") != NULL;
}

static void limit_file_size(rlim_t bytes) {
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = REED_MIN(bytes, limit.rlim_max);
    setrlimit(RLIMIT_FSIZE, &limit);
}

static void mend_card(void) {
    limit_file_size(RLIM_INFINITY);
    reed_log_set_sink(NULL, NULL);
}

static bool tick(Run run) {
    reed_game_tick(run.game);
    return true;
}

/// The driver takes a failed write for a card that is gone.
static void sound_returns_after_the_card_has_gone(void **state) {
    (void)state;
    static bool is_gone;
    TONE("hum.wav", 0.1, {1000});
    SCENE(FLAT("Hum", LOOPING "'sound': 'hum.wav'"));
    Run run = start();
    test_at_end(mend_card);
    signal(SIGXFSZ, SIG_IGN);
    reed_log_set_sink(note_loss, &is_gone);
    tick(run);

    limit_file_size(1);
    WAIT_UNTIL(tick(run) && is_gone);
    mend_card();
    reed_file_remove(CARD, NULL);
    WAIT_UNTIL(tick(run) && card_seconds() > 0);
    double end = let_card_play(0.3);
    finish(run);
    assert_near(level(read_mix(CARD), LEFT, 1000, end - 0.11, end - 0.01), 1, 0.01);
}

static void two_games_in_one_process_keep_their_sounds_apart(void **state) {
    (void)state;
    Run runs[2];
    for (int i = 0; i < 2; i++) {
        TONE(test_format("%d.wav", i), 0.1, {1000 + 1000 * i});
        SCENE(test_format(FLAT("Hum", LOOPING "'sound': '%d.wav'"), i));
        runs[i] = start();
        assert_true(reed_audio_start_recording(runs[i].audio, test_format("mix%d.wav", i), NULL));
    }
    for (int i = 0; i < 24; i++) {
        tick(runs[i % 2]);
    }

    for (int i = 0; i < 2; i++) {
        assert_true(reed_audio_finish_recording(runs[i].audio, NULL));
        finish(runs[i]);
        Mix mix = read_mix(test_format("mix%d.wav", i));
        assert_near(level(mix, LEFT, 1000, 0.1, 0.2), i == 0, 0.01);
        assert_near(level(mix, LEFT, 2000, 0.1, 0.2), i == 1, 0.01);
    }
}

#define PLAY(...) \
    assert_status(RUN(REED_PROGRAM, "play", "--ticks=20", "--seed=1", "--size=32x32", "--dump=-", \
                      __VA_ARGS__), \
                  0)

static void the_game_is_the_same_with_a_card_with_none_and_in_a_recording(void **state) {
    (void)state;
    TONE("ping.wav", 0.1, {1000});
    SCENE(PLACED("Ping", "3, 0, 0", "'autoplay': true, 'sound': 'ping.wav'"));
    write_cues("reed.every(0.02, function() local ping = reed.find('Ping')\n"
               "  ping.transform:translate(ping.audio_emitter.time, 0, 0)\n"
               "  if ping.audio_emitter.finished then ping.audio_emitter:play() end end)");
    desktop_start();
    program_isolate();
    plug_in_card();

    const char *expected = PLAY("--headless").output.data;
    assert_string_equal(PLAY("--headless", "--audio-out=headless.wav").output.data, expected);
    assert_int_equal(reed_file_info(CARD).kind, REED_FILE_MISSING);

    assert_string_equal(PLAY("--audio-out=window.wav").output.data, expected);
    assert_int_equal(reed_file_info(CARD).kind, REED_FILE_REGULAR);
    assert_true(peak(read_mix("window.wav"), 0.2, 0.3) > 0.1);
    assert_true(reed_string_equal(test_read("window.wav"), test_read("headless.wav")));

    // ALSA, told of no card at all. What it has to say goes to the log, where only this shows it.
    test_write("alsa.conf", "");
    reed_environment_set("ALSA_CONFIG_PATH", reed_path_absolute("alsa.conf").text);
    reed_environment_set("ALSOFT_DRIVERS", "alsa");
    reed_environment_set("REED_LOG", "audio=debug");
    ReedProcessResult silent = PLAY(".");
    assert_string_equal(silent.output.data, expected);
    assert_contains(silent.log.data, "audio: debug: ALSA: ");
    assert_contains(silent.log.data, "audio: debug: there is no sound card");
    assert_null(strstr(silent.log.data, "ALSA lib"));
    assert_null(strstr(silent.log.data, "[ALSOFT]"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(streamed_music_plays_through_a_long_frame),
        cmocka_unit_test(a_paused_game_is_silent_but_for_previews),
        cmocka_unit_test(sound_returns_after_the_card_has_gone),
        cmocka_unit_test(two_games_in_one_process_keep_their_sounds_apart),
        cmocka_unit_test(the_game_is_the_same_with_a_card_with_none_and_in_a_recording),
    };
    return RUN_TESTS(tests);
}
