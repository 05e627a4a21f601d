/// Runs a game's tests; see docs/testing.md. Start the module REED_TEST_MODULE, and ask the host
/// for this service. Main thread only.
#pragma once

#include <reed/project.h>
#include <reed/text.h>

#define REED_TESTER_SERVICE "tester"

/// In seconds of game time.
#define REED_TEST_TIMEOUT 60
#define REED_TEST_TIMEOUT_LIMIT 86400

typedef struct ReedTestOptions {
    REED_ARRAY(const char *) filters;   ///< With none, every test runs.
    REED_ARRAY(const char *) overrides; ///< As for reed_project_set.
    uint64_t timeout, seed;             ///< For tests that set none.

    const char *folder; ///< For what failures leave. Null selects one in the project's cache.
    const char *junit;  ///< Where to write a report, or null.
    const char *input;  ///< Where to save what the one test presses, as scripted input; or null.
    bool only_lists;
    bool updates; ///< Screenshots that are new or differ become the references.
} ReedTestOptions;

typedef struct ReedTester {
    /// Prints each result, and takes over the log's sink meanwhile. Returns whether there were
    /// tests and none failed. Gives up once the process is interrupted.
    bool (*run)(ReedHost *host, ReedProject *project, const ReedTestOptions *options);

    /// Adds what is wrong with the files of tests, short of running any test.
    void (*check)(ReedHost *host, ReedProject *project, ReedProblems *problems);

    /// Appends the `test` table to a definition file for the Lua language server.
    void (*write_annotations)(ReedText *text);
} ReedTester;
