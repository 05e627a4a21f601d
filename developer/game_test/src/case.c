// Finding and running tests, each in a game of its own.
#include "internal.h"

#include <reed/clock.h>
#include <reed/number.h>
#include <reed/process.h>

#include <stdatomic.h>

/// A test's errors, and the rest of what it logs, are each cut off after so much.
#define LOG_SIZE_LIMIT REED_MIB(1)

typedef struct Run {
    Case *test;
    const ReedTestOptions *options;
    ReedGame *game;
    Photographer photographer;
    atomic_bool has_failed; ///< Any thread may log.
} Run;

static const ReedProjectSettings *settings_of(const ReedProject *project) {
    return REED_PROJECT_SETTINGS(project, ReedProjectSettings);
}

bool cases_add_file(ReedHost *host, ReedProject *project, ReedName file, Cases *cases,
                    ReedProblems *problems) {
    ReedRecording *history = reed_recording_create("", 0);
    reed_recording_set_test(history, (ReedRecordedTest){file});

    ReedError error;
    ReedGame *game = reed_game_create(
        &(ReedGameDesc){host, project, .headless = true, .is_quiet = true, .history = history},
        &error);
    bool is_loaded = false;
    if (game) {
        TestDriver *driver = reed_game_subsystem(game, &driver_subsystem);
        driver->declared = cases;
        is_loaded = reed_script_load(reed_game_script(game), problems);
        reed_game_destroy(game);
    } else {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
    }
    reed_recording_destroy(history);
    return is_loaded;
}

static void hear(void *user, ReedLogLevel level, const char *category, const char *line) {
    (void)category;
    Run *run = user;
    ReedText *text = level == REED_LOG_ERROR ? &run->test->errors : &run->test->output;
    if (text->length < LOG_SIZE_LIMIT) {
        reed_text_format(text, "%s\n", line);
        reed_text_add(text, text->length < LOG_SIZE_LIMIT ? "" : "(the rest is left out)\n");
    }
    if (level == REED_LOG_ERROR) {
        run->has_failed = true;
    }
}

static void fail_at(Place place, const char *message) {
    ReedError error;
    reed_error_set(&error, reed_name_text(place.file), "%s", message);
    error.line = place.line;
    reed_log_error(REED_LOG_ERROR, LOG_CATEGORY, &error);
}

static void push_window_size(const Run *run) {
    ReedWindowDesc window = reed_settings_window(reed_game_settings(run->game));
    const Case *test = run->test;
    ReedEvent size = {REED_EVENT_WINDOW_SIZE,
                      .x = (float)(test->width ? test->width : window.width),
                      .y = (float)(test->height ? test->height : window.height)};
    reed_input_push(reed_game_input(run->game), &size);
}

/// Whatever the test cannot find out for itself, between two ticks.
static bool supervise(Run *run, TestDriver *driver, ReedError *error) {
    Screenshot screenshot = driver->screenshot;
    driver->screenshot = (Screenshot){0};
    if (screenshot.reference.id != 0 &&
        !screenshot_check(&run->photographer, run->game, &screenshot, error)) {
        return false;
    }
    if (reed_game_is_over(run->game)) {
        return reed_error_set(error, NULL, "the game quit while the test was waiting here");
    }
    if (reed_process_interrupted()) {
        return reed_error_set(error, NULL, "the test was interrupted");
    }

    double timeout = run->test->timeout > 0 ? run->test->timeout : (double)run->options->timeout;
    double tick_limit = timeout * settings_of(reed_game_project(run->game))->tick_rate;
    return (double)run->test->ticks <= tick_limit ||
           reed_error_set(error, NULL, "the test timed out here, after %s s of game time",
                          reed_number_format(timeout).text);
}

static void play(Run *run) {
    TestDriver *driver = reed_game_subsystem(run->game, &driver_subsystem);
    driver->is_live = true;
    driver->input = run->options->input ? &run->test->input : NULL;
    driver->place = run->test->place;
    push_window_size(run);

    while (!run->has_failed && !driver->has_finished) {
        Place place = driver->place;
        reed_game_tick(run->game);
        reed_settings_apply(reed_game_settings(run->game), NULL);
        run->test->ticks++;

        ReedError error;
        if (run->has_failed && !driver->has_failed) {
            fail_at(place, "the test was here when that happened");
        } else if (!run->has_failed && !driver->has_finished && !supervise(run, driver, &error)) {
            fail_at(driver->place, error.message);
        }
    }

    // A file that cannot be loaded fails the test, however soon that ends.
    if (!run->has_failed) {
        reed_game_wait_for_assets(run->game);
    }
}

static void run_game(Run *run, const ReedGameDesc *desc, const char *scene) {
    ReedError error;
    run->game = reed_game_create(desc, &error);
    if (!run->game) {
        reed_log_error(REED_LOG_ERROR, LOG_CATEGORY, &error);
        return;
    }

    ReedScript *script = reed_game_script(run->game);
    reed_script_log_printing(script);
    reed_script_load(script, NULL);
    if (reed_scene_change(reed_game_world(run->game), scene, NULL, NULL)) {
        play(run);
    } else {
        fail_at(run->test->place, "the test's scene did not load");
    }

    reed_display_close(&run->photographer.display);
    if (!reed_game_destroy(run->game) && !run->has_failed) {
        fail_at(run->test->place, "a part of the game failed");
    }
}

static ReedRecording *begin_recording(const Run *run, ReedProject *project) {
    const Case *test = run->test;
    ReedName scene = test->scene.id != 0 ? test->scene : settings_of(project)->start_scene;
    ReedRecording *recording = reed_recording_create(
        reed_name_text(scene), test->has_seed ? test->seed : run->options->seed);
    reed_recording_set_test(recording, test->test);

    REED_ARRAY_EACH(assignment, &run->options->overrides) {
        reed_recording_add_override(recording, *assignment);
    }
    REED_ARRAY_EACH(assignment, &test->overrides) {
        reed_recording_add_override(recording, reed_name_text(*assignment));
    }
    reed_recording_override(recording, project);
    return recording;
}

/// The recording is written as the test goes, so that a crash leaves one too.
static void run_and_record(Run *run, ReedHost *host, ReedProject *project, const char *path) {
    ReedRecording *recording = begin_recording(run, project);
    ReedError error;
    if (!reed_recording_stream(recording, path, &error)) {
        reed_error_set(
            &error, error.file,
            "%s; each test is recorded as it runs, so give --out a folder that can be written",
            error.message);
        reed_log_error(REED_LOG_ERROR, LOG_CATEGORY, &error);
        reed_recording_destroy(recording);
        return;
    }

    ReedGameDesc desc = {host, project, .headless = true, .seed = reed_recording_seed(recording),
                         .history = recording};
    run_game(run, &desc, reed_name_text(reed_recording_scene(recording)));
    run->test->has_recording = run->has_failed && run->test->ticks > 0;
    if (run->test->has_recording) {
        reed_recording_add_contents(recording, project);
        reed_text_format(&run->test->notes, "recording: %s\n", path);
    }
    reed_recording_destroy(recording);
    if (!run->test->has_recording) {
        reed_file_remove(path, NULL);
    }
}

void case_run(Case *test, ReedHost *host, const ReedProject *project,
              const ReedTestOptions *options, const char *stem) {
    if (test->skip.id != 0) {
        test->outcome = OUTCOME_SKIPPED;
        return;
    }

    double start = reed_clock_seconds();
    Run run = {test, options, .photographer = {host, stem, options->updates, &test->notes}};
    ReedProject *copy = reed_project_copy(project);
    ReedText path = {0};
    reed_text_format(&path, "%s" REED_RECORDING_SUFFIX, stem);
    screenshots_remove(stem);

    reed_log_set_sink(hear, &run);
    run_and_record(&run, host, copy, path.text);
    reed_log_set_sink(NULL, NULL);

    reed_text_free(&path);
    reed_project_close(copy);
    test->outcome = run.has_failed ? OUTCOME_FAILED : OUTCOME_PASSED;
    test->seconds = reed_clock_seconds() - start;
}

void case_free(Case *test) {
    REED_ARRAY_FREE(&test->overrides);
    reed_text_free(&test->errors);
    reed_text_free(&test->output);
    reed_text_free(&test->notes);
    reed_text_free(&test->input);
}
