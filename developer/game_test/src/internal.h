/// What the files of the module share.
///
/// A test is a coroutine in the game's own heap, which a system of the game steps. A recording
/// names its test, so any game that is given the recording does the same again. The suite only
/// makes such games, watches them, and turns what the test presses into their input.
#pragma once

#include "driver.h"

#include <reed/display.h>
#include <reed/embedded.h>
#include <reed/game_test.h>
#include <reed/replay.h>
#include <reed/subsystem.h>

#define LOG_CATEGORY "test"

/// lua/test.lua, and a null one.
extern const ReedEmbeddedFile test_lua_files[];

typedef struct Place {
    ReedName file;
    uint32_t line;
} Place;

typedef enum Outcome {
    OUTCOME_PASSED,
    OUTCOME_FAILED,
    OUTCOME_SKIPPED,
    OUTCOME_COUNT,
} Outcome;

typedef struct Case {
    ReedRecordedTest test; ///< One with no name stands for a file that does not load.
    Place place;
    ReedName scene, skip; ///< These and the rest may be zero.
    ReedNameArray overrides;
    uint64_t seed;
    bool has_seed;
    double timeout;
    uint32_t width, height;

    Outcome outcome;
    uint64_t ticks;
    double seconds;
    bool has_recording; ///< It failed, and not before its first tick.
    ReedText errors, output;
    ReedText notes; ///< The files that it has left, a line each.
    ReedText input; ///< What it pressed, as scripted input, if the options ask for that.
} Case;

typedef REED_ARRAY(Case) Cases;

typedef struct Screenshot {
    ReedName reference; ///< Project-relative; null for no screenshot.
    double tolerance;   ///< The share of pixels that may differ,
    uint32_t threshold; ///< by more than this in any channel.
} Screenshot;

// driver.c

struct TestDriver {
    ReedGame *game;
    Cases *declared; ///< Takes what the file declares, unless it is null.
    ReedText *input; ///< Takes the input as lines of a script, unless it is null.
    bool is_live;    ///< The suite runs it, so its input counts.

    // For the suite. They are not rewound, and the test never reads them.
    Place place;
    Screenshot screenshot;
    bool has_finished, has_failed;
};

extern const ReedSubsystem driver_subsystem;

// case.c

/// Appends the tests that a file declares. Returns whether it and the game's scripts loaded.
bool cases_add_file(ReedHost *host, ReedProject *project, ReedName file, Cases *cases,
                    ReedProblems *problems);

/// Fills in its outcome. The names of the files that it leaves start with `stem`.
void case_run(Case *test, ReedHost *host, const ReedProject *project,
              const ReedTestOptions *options, const char *stem);

void case_free(Case *test);

static inline const char *case_name(const Case *test) {
    return test->test.name.id != 0 ? reed_name_text(test->test.name) : "(loading)";
}

// screenshot.c

/// Zeroed but for its first four members, it is ready.
typedef struct Photographer {
    ReedHost *host;
    const char *stem;
    bool updates;
    ReedText *notes;

    ReedDisplay display;
    ReedRenderSettings settings;
} Photographer;

/// Draws the game, and compares that with the reference. Between ticks.
bool screenshot_check(Photographer *photographer, ReedGame *game, const Screenshot *screenshot,
                      ReedError *error);

/// Removes the pictures that an earlier failure left.
void screenshots_remove(const char *stem);

// suite.c, junit.c and annotations.c

bool suite_run(ReedHost *host, ReedProject *project, const ReedTestOptions *options);
void suite_check(ReedHost *host, ReedProject *project, ReedProblems *problems);

/// The tests of one file are next to each other.
void junit_write(const Cases *cases, ReedText *xml);

void annotations_write(ReedText *text);
