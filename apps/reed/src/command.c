// Running a command, for `reed` and for the player of exported games.
#include "command.h"

#include <reed/game.h>
#include <reed/plugin.h>

#include <stdio.h>

Status failure(const ReedError *error) {
    reed_log_error(REED_LOG_ERROR, "reed", error);
    return STATUS_FAILURE;
}

Status write_result(const char *path, ReedString text) {
    ReedError error;
    bool written = strcmp(path, "-") == 0
                       ? fwrite(text.text, 1, text.length, stdout) == text.length ||
                             reed_error_set(&error, NULL, "cannot write the output")
                       : reed_file_write(path, text, &error);
    return written ? STATUS_SUCCESS : failure(&error);
}

ReedProject *open_project(ReedHost *host, const char *folder) {
    return open_project_for(host, folder, REED_MODULE_DEVELOPER);
}

ReedProject *open_project_for(ReedHost *host, const char *folder, ReedModuleType program) {
    ReedProblems problems = {0};
    ReedProject *project = reed_plugins_open_project(host, folder, program, &problems);
    if (project && problems.error_count > 0) {
        reed_project_close(project);
        project = NULL;
    }

    reed_problems_flush(&problems, "project");
    reed_problems_free(&problems);
    return project;
}

bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

Status run_command(const Command *command, int count, char **words) {
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++) {
        if (is_help(words[i])) {
            command_print_help(command);
            return STATUS_SUCCESS;
        }
    }

    Arguments arguments;
    Status status = STATUS_USAGE;
    if (arguments_parse(&arguments, command, count, words)) {
        ReedError error;
        ReedHost *host = reed_host_create();
        status = reed_engine_start(host, &error) ? command->run(host, &arguments) : failure(&error);
        reed_host_destroy(host);
    }

    REED_ARRAY_FREE(&arguments.options);
    REED_ARRAY_FREE(&arguments.list);
    return status;
}

Status flush_output(Status status) {
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == STATUS_SUCCESS) {
        reed_log(REED_LOG_ERROR, "reed", "cannot write the output");
        return STATUS_FAILURE;
    }
    return status;
}
