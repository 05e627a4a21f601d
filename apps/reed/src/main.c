#include "command.h"

#include <reed/text.h>

#include <stdio.h>

static const Command *const commands[] = {
    &new_command,         &edit_command,       &play_command,       &check_command,
    &test_command,        &build_command,      &api_command,        &view_command,
    &info_command,        &import_command,     &export_command,     &merge_command,
    &plugin_list_command, &plugin_new_command, &module_new_command, &bench_command};

static void print_overview(FILE *stream) {
    fputs("Usage: reed COMMAND [ARGUMENTS]\n\n", stream);
    for (size_t i = 0; i < REED_COUNT(commands); i++) {
        const Command *command = commands[i];
        fprintf(stream, "  %-11s %-10s %.*s\n", command->name,
                command->takes_list ? "FILES" : command->operand,
                (int)strcspn(command->summary, "\n"), command->summary);
    }
    fputs("\nEach command has --help. `reed --version` prints the version.\n"
          "\nExample: reed new crates && reed play crates\n",
          stream);
}

/// How many of the words spell the command's name, which may have two; zero when they do not.
static int count_name_words(const Command *command, int count, char **words) {
    size_t length = strcspn(command->name, " ");
    if (strlen(words[0]) != length || strncmp(words[0], command->name, length) != 0) {
        return 0;
    }
    if (command->name[length] == '\0') {
        return 1;
    }
    return count > 1 && strcmp(words[1], command->name + length + 1) == 0 ? 2 : 0;
}

/// For the first word of a command that has two, lists the second ones.
static bool explain_group(const char *word, FILE *stream) {
    bool is_group = false;
    for (size_t i = 0; i < REED_COUNT(commands); i++) {
        const char *name = commands[i]->name;
        if (strncmp(name, word, strlen(word)) == 0 && name[strlen(word)] == ' ') {
            fprintf(stream, "Usage: reed %s %s\nExample: %s\n", name, commands[i]->operand,
                    commands[i]->example);
            is_group = true;
        }
    }
    return is_group;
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
        int used = count_name_words(commands[i], count, words);
        if (used > 0) {
            return run_command(commands[i], count - used, words + used);
        }
        reed_suggestion_offer(&suggestion, commands[i]->name);
    }

    bool wants_help = count > 1 && is_help(words[1]);
    if (explain_group(words[0], wants_help ? stdout : stderr)) {
        return wants_help ? STATUS_SUCCESS : STATUS_USAGE;
    }
    return usage_error(NULL, "there is no command \"%s\"%s", words[0],
                       reed_suggestion_hint(&suggestion));
}

int main(int count, char **words) {
    return (int)flush_output(run(count - 1, words + 1));
}
