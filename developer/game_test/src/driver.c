// A test's part in a game, whether the suite runs that or it is a replay.
#include "internal.h"

#include <reed/game_test.reflect.h>
#include <reed/script_guest.h>
#include <reed/unicode.h>

#include <inttypes.h>

#define SCREENSHOT_FOLDER REED_TEST_FOLDER "/screenshots"
#define TAKEN_OVER "test taken over"

const char *driver_chosen(TestDriver *driver) {
    return reed_name_text(reed_game_test(driver->game).name);
}

const char *driver_chosen_file(TestDriver *driver) {
    return reed_name_text(reed_game_test(driver->game).file);
}

void driver_note_place(TestDriver *driver, ReedName file, uint32_t line) {
    driver->place = (Place){file, line};
}

void driver_declare(TestDriver *driver, ReedName name, ReedName scene, ReedName skip) {
    if (driver->declared) {
        ReedRecordedTest test = {reed_game_test(driver->game).file, name};
        REED_ARRAY_PUSH(driver->declared, (Case){test, driver->place, scene, skip});
    }
}

static Case *last_declared(const TestDriver *driver) {
    return driver->declared ? &driver->declared->items[driver->declared->count - 1] : NULL;
}

void driver_set_seed(TestDriver *driver, uint64_t seed) {
    Case *test = last_declared(driver);
    if (test) {
        test->seed = seed;
        test->has_seed = true;
    }
}

void driver_set_timeout(TestDriver *driver, double timeout) {
    Case *test = last_declared(driver);
    if (test) {
        test->timeout = timeout;
    }
}

void driver_set_size(TestDriver *driver, uint32_t width, uint32_t height) {
    Case *test = last_declared(driver);
    if (test) {
        test->width = width;
        test->height = height;
    }
}

void driver_set(TestDriver *driver, ReedName assignment, ReedError *error) {
    ReedProject *trial = reed_project_copy(reed_game_project(driver->game));
    Case *test = last_declared(driver);
    if (reed_project_set(trial, reed_name_text(assignment), error) && test) {
        REED_ARRAY_PUSH(&test->overrides, assignment);
    }
    reed_project_close(trial);
}

/// A replay has its input already.
static void push(void *user, const ReedEvent *event) {
    const TestDriver *driver = user;
    if (driver->is_live) {
        reed_input_push(reed_game_input(driver->game), event);
    }
}

/// Adds a line for the next tick, if the input is being saved.
static void write_down(TestDriver *driver, const char *before, ReedString words, const char *after,
                       ReedError *error) {
    if (!driver->input) {
        return;
    }
    if (memchr(words.text, '\n', words.length) || memchr(words.text, '\r', words.length)) {
        reed_error_set(error, NULL, "--save-input cannot write a line break");
        return;
    }

    uint64_t tick = reed_world_tick_count(reed_game_world(driver->game)) + 1;
    reed_text_format(driver->input, "%" PRIu64 " %s%.*s%s\n", tick, before, (int)words.length,
                     words.text, after);
}

/// Scripted input has no escapes, so each quotation mark gets a line of its own.
static void write_down_text(TestDriver *driver, ReedString text, ReedError *error) {
    while (text.length > 0) {
        const char *quote = memchr(text.text, '"', text.length);
        size_t length = quote ? (size_t)(quote - text.text) : text.length;
        ReedString part = {text.text, REED_MAX(length, 1)};
        write_down(driver, length > 0 ? "text \"" : "text ", part, length > 0 ? "\"" : "", error);
        text = (ReedString){text.text + part.length, text.length - part.length};
    }
}

void driver_input(TestDriver *driver, ReedString line, ReedError *error) {
    if (reed_input_read_line(reed_game_input(driver->game), line, push, driver, error)) {
        write_down(driver, "", line, "", error);
    }
}

static void spell(TestDriver *driver, ReedEventKind kind, ReedString text) {
    while (text.length > 0) {
        push(driver, &(ReedEvent){kind, reed_utf8_next(&text)});
    }
}

void driver_type(TestDriver *driver, ReedString text, ReedError *error) {
    write_down_text(driver, text, error);
    spell(driver, REED_EVENT_TEXT, text);
}

void driver_click(TestDriver *driver, ReedString name, ReedError *error) {
    write_down(driver, "click \"", name, "\"", error);
    spell(driver, REED_EVENT_CLICK, name);
    push(driver, &(ReedEvent){REED_EVENT_CLICK});
}

void driver_screenshot(TestDriver *driver, const char *name, double tolerance, uint32_t threshold,
                       ReedError *error) {
    ReedText file = {0};
    reed_text_format(&file, "%s%s", name, reed_path_has_suffix(name, ".png") ? "" : ".png");

    ReedPath tidy;
    if (*name && reed_path_confine(file.text, &tidy, NULL)) {
        ReedPath path = reed_path_join(SCREENSHOT_FOLDER, tidy.text);
        driver->screenshot = (Screenshot){reed_name(path.text), tolerance, threshold};
    } else {
        reed_error_set(error, NULL, "\"%s\" is not the name of a file in " SCREENSHOT_FOLDER, name);
    }
    reed_text_free(&file);
}

bool driver_has_quit(TestDriver *driver) {
    return reed_game_is_over(driver->game);
}

bool driver_is_taken_over(TestDriver *driver) {
    ReedAnswers *answers = reed_world_object(reed_game_world(driver->game), "ReedAnswers");
    ReedString answer;
    bool is_taken_over = reed_answers_recall(answers, TAKEN_OVER, &answer) ||
                         (!driver->is_live && !reed_game_tick_is_replayed(driver->game));
    if (is_taken_over) {
        reed_answers_note(answers, TAKEN_OVER, reed_string(""));
    }
    return is_taken_over;
}

void driver_finish(TestDriver *driver, bool has_passed) {
    driver->has_finished = true;
    driver->has_failed = !has_passed;
}

static void step(ReedContext context) {
    reed_script_step_guest(context.self);
}

static void *create(ReedGame *game, const ReedGameDesc *desc, ReedWorldConfig *config) {
    (void)desc;
    ReedName file = reed_game_test(game).file;
    if (file.id == 0) {
        return NULL;
    }

    TestDriver *driver = REED_NEW(TestDriver);
    driver->game = game;
    ReedScript *script = reed_game_script(game);
    reed_script_admit_guest(script,
                            &(ReedScriptGuest){test_lua_files[0].text, &reed_game_test_functions,
                                               reed_name_text(file)});

    // Just after scripts' `late_update`.
    reed_config_add_system(config, &(ReedSystem){"test", REED_PRIORITY_LATE_UPDATE - 2,
                                                 .self = script, .begin = step});
    reed_config_add_object(config, "TestDriver", NULL, driver);
    return driver;
}

const ReedSubsystem driver_subsystem = {.create = create, .destroy = reed_free};
