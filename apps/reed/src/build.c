#include "command.h"

#include <reed/plugin.h>

static Status run(ReedHost *host, const Arguments *arguments) {
    ReedError error;
    if (!reed_project_check_folder(arguments->operand, &error)) {
        return failure(&error);
    }

    ReedProblems problems = {0};
    ReedPlugins plugins = reed_plugins_find(arguments->operand, REED_MODULE_EDITOR, &problems);
    reed_plugins_free(&plugins);
    reed_plugins_build(host, arguments->operand, REED_MODULE_EDITOR, &problems);

    Status status = problems.error_count == 0 ? STATUS_SUCCESS : STATUS_FAILURE;
    reed_problems_flush(&problems, "build");
    reed_problems_free(&problems);
    return status;
}

const Command build_command = {
    .name = "build",
    .operand = "[DIR]",
    .summary = "Compiles the C modules of a project and of its plugins.\n"
               "It uses the compiler in the variable CC, or else cc, and writes "
               "compile_commands.json.",
    .example = "reed build crates",
    .run = run,
};
