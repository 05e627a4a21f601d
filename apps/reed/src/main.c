#include "command.h"

#include <reed/game.h>
#include <reed/text.h>

#include <stdio.h>

static const Command *const commands[] = {&new_command,   &edit_command, &play_command,
                                          &check_command, &api_command,  &view_command,
                                          &info_command,  &bench_command};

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
    ReedProblems problems = {0};
    ReedProject *project = reed_project_open(folder, reed_host_types(host), &problems);
    reed_problems_flush(&problems, "project");
    reed_problems_free(&problems);
    return project;
}

ReedPath installed_path(const char *path) {
    ReedPath prefix = reed_path_parent(reed_path_program_folder().text);
    return reed_path_join(reed_path_join(prefix.text, "share/reed").text, path);
}

static void print_overview(FILE *stream) {
    fputs("Usage: reed COMMAND [ARGUMENTS]\n\n", stream);
    for (size_t i = 0; i < REED_COUNT(commands); i++) {
        const Command *command = commands[i];
        fprintf(stream, "  %-6s %-6s %.*s\n", command->name, command->operand,
                (int)strcspn(command->summary, "\n"), command->summary);
    }
    fputs("\nEach command has --help. `reed --version` prints the version.\n"
          "\nExample: reed new crates && reed play crates\n",
          stream);
}

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static Status run_command(const Command *command, int count, char **words) {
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
    return status;
}

static Status run(int count, char **words) {
    if (count == 0) {
        print_overview(stderr);
        return STATUS_USAGE;
    }
    if (is_help(words[0]) || strcmp(words[0], "help") == 0) {
        print_overview(stdout);
        return STATUS_SUCCESS;
    }
    if (strcmp(words[0], "--version") == 0) {
        puts("reed " REED_VERSION);
        return STATUS_SUCCESS;
    }

    ReedSuggestion suggestion = {reed_string(words[0])};
    for (size_t i = 0; i < REED_COUNT(commands); i++) {
        if (strcmp(words[0], commands[i]->name) == 0) {
            return run_command(commands[i], count - 1, words + 1);
        }
        reed_suggestion_offer(&suggestion, commands[i]->name);
    }
    return usage_error(NULL, "there is no command \"%s\"%s", words[0],
                       reed_suggestion_hint(&suggestion));
}

int main(int count, char **words) {
    Status status = run(count - 1, words + 1);
    if (fflush(stdout) != 0 && status == STATUS_SUCCESS) {
        reed_log(REED_LOG_ERROR, "reed", "cannot write the output");
        return STATUS_FAILURE;
    }
    return (int)status;
}
