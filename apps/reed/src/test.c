#include "tools.h"

#include <reed/process.h>

static Status test_project(ReedHost *host, ReedProject *project, const Arguments *arguments,
                           ReedTestOptions *options) {
    ReedError error;
    const ReedTester *tester = load_tester(host, &error);
    if (!tester) {
        return failure(&error);
    }

    REED_ARRAY_EACH(option, &arguments->options) {
        if (strcmp(option->name, "--filter") == 0) {
            REED_ARRAY_PUSH(&options->filters, option->value);
        } else if (strcmp(option->name, "--set") == 0) {
            REED_ARRAY_PUSH(&options->overrides, option->value);
        }
    }

    reed_process_catch_interrupts();
    bool has_passed = tester->run(host, project, options);
    REED_ARRAY_FREE(&options->filters);
    REED_ARRAY_FREE(&options->overrides);
    return has_passed ? STATUS_SUCCESS : STATUS_FAILURE;
}

static Status run(ReedHost *host, const Arguments *arguments) {
    ReedTestOptions options = {.timeout = REED_TEST_TIMEOUT,
                               .folder = arguments_value(arguments, "--out"),
                               .junit = arguments_value(arguments, "--junit"),
                               .input = arguments_value(arguments, "--save-input"),
                               .only_lists = arguments_value(arguments, "--list") != NULL,
                               .updates = arguments_value(arguments, "--update") != NULL};
    if (!arguments_integer(arguments, "--timeout", 1, REED_TEST_TIMEOUT_LIMIT, &options.timeout) ||
        !arguments_integer(arguments, "--seed", 0, UINT64_MAX, &options.seed)) {
        return STATUS_USAGE;
    }

    ReedProject *project = open_project(host, arguments->operand);
    if (!project) {
        return STATUS_FAILURE;
    }

    Status status = arguments_apply_settings(arguments, project)
                        ? test_project(host, project, arguments, &options)
                        : STATUS_USAGE;
    reed_project_close(project);
    return status;
}

const Command test_command = {
    .name = "test",
    .operand = "[DIR]",
    .summary = "Runs the game's tests/*.lua, headless.\n"
               "A failure leaves a recording, and makes the exit status 1.",
    .example = "reed test crates --filter jump --junit report.xml",
    .options =
        {
            {"--filter", "TEXT", "Only tests with this in their file or name. May be repeated."},
            {"--list", NULL, "Name the tests, and run none."},
            {"--timeout", "SECONDS", "Of game time, for tests that set none. Otherwise 60."},
            {"--seed", "N", "The random seed, for tests that set none. Otherwise 0."},
            {"--update", NULL, "Save screenshots that are new or differ as the references."},
            {"--junit", "FILE", "Also write the results as JUnit XML."},
            {"--save-input", "FILE", "Save what one test presses, for `play --input`."},
            {"--out", "FOLDER", "Where failures leave their files. Otherwise .reed/tests."},
            OPTION_SET,
        },
    .run = run,
};
