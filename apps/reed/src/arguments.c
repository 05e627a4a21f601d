#include "command.h"

#include <reed/image.h>
#include <reed/number.h>
#include <reed/text.h>

#include <inttypes.h>
#include <stdio.h>

/// What comes before the command's name.
static const char *prefix_of(const Command *command) {
    return command->is_program ? "" : "reed ";
}

Status usage_error(const Command *command, const char *format, ...) {
    ReedError error;
    va_list list;
    va_start(list, format);
    reed_error_set_list(&error, NULL, format, list);
    va_end(list);

    reed_log_error(REED_LOG_ERROR, "reed", &error);
    fprintf(stderr, "See `%s%s --help`.\n", command ? prefix_of(command) : "",
            command ? command->name : "reed");
    return STATUS_USAGE;
}

void command_print_help(const Command *command) {
    printf("Usage: %s%s%s%s%s\n\n%s\n", prefix_of(command), command->name,
           *command->operand ? " " : "", command->operand,
           command->options[0].name ? " [OPTIONS]" : "", command->summary);

    for (const Option *option = command->options; option->name; option++) {
        char usage[64];
        snprintf(usage, sizeof usage, "%s %s", option->name, option->value ? option->value : "");
        printf("%s  %-20s %s\n", option == command->options ? "\n" : "", usage, option->help);
    }
    printf("\nExample: %s\n", command->example);
}

static const Option *find_option(const Command *command, ReedString name) {
    ReedSuggestion suggestion = {name};
    for (const Option *option = command->options; option->name; option++) {
        if (reed_string_equal(name, reed_string(option->name))) {
            return option;
        }
        reed_suggestion_offer(&suggestion, option->name);
    }

    usage_error(command, "`%s%s` has no option \"%.*s\"%s", prefix_of(command), command->name,
                REED_STRING_ARGS(name), reed_suggestion_hint(&suggestion));
    return NULL;
}

/// Takes `--name`, `--name value` or `--name=value`. Returns how many words that was, or zero.
static int parse_option(Arguments *arguments, const char *word, const char *next) {
    const Command *command = arguments->command;
    ReedString name = {word, strcspn(word, "=")};
    const char *attached = word[name.length] == '=' ? word + name.length + 1 : NULL;

    const Option *option = find_option(command, name);
    if (!option) {
        return 0;
    }
    if (!option->value && attached) {
        usage_error(command, "%s takes no value", option->name);
        return 0;
    }

    bool takes_next = option->value && !attached;
    const char *value = takes_next ? next : attached ? attached : "";
    if (option->value && (!value || !*value || (takes_next && strncmp(value, "--", 2) == 0))) {
        usage_error(command, "%s needs a value: %s %s", option->name, option->name, option->value);
        return 0;
    }

    if (option->value && strcmp(option->value, "PNG") == 0 &&
        !reed_path_has_suffix(value, ".png") && strchr(reed_path_name(value), '.')) {
        usage_error(command, "%s saves a PNG; end its name in .png", option->name);
        return 0;
    }

    REED_ARRAY_PUSH(&arguments->options, (GivenOption){option->name, value});
    return 1 + takes_next;
}

bool arguments_parse(Arguments *arguments, const Command *command, int count, char **words) {
    *arguments = (Arguments){command};
    bool options_ended = false;

    for (int i = 0, taken = 1; i < count; i += taken, taken = 1) {
        const char *word = words[i];
        if (!options_ended && strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (!options_ended && word[0] == '-') {
            taken = parse_option(arguments, word, i + 1 < count ? words[i + 1] : NULL);
        } else if (!*command->operand) {
            usage_error(command, "`%s%s` takes only options, but got \"%s\"", prefix_of(command),
                        command->name, word);
            return false;
        } else if (command->takes_list) {
            REED_ARRAY_PUSH(&arguments->list, word);
        } else if (command->takes_name && !arguments->name) {
            arguments->name = word;
        } else if (arguments->operand) {
            usage_error(command, "`reed %s` takes one %s, but got \"%s\" and \"%s\"", command->name,
                        command->operand, arguments->operand, word);
            return false;
        } else {
            arguments->operand = word;
        }

        if (taken == 0) {
            return false;
        }
    }

    bool needs_operand = !arguments->name && !command->takes_list && command->operand[0] != '[' &&
                         command->operand[0] != '\0';
    if (arguments->operand ? !*arguments->operand : needs_operand) {
        usage_error(command, "`reed %s` needs a %s", command->name, command->operand);
        return false;
    }
    arguments->operand = arguments->operand ? arguments->operand : ".";
    return true;
}

const char *arguments_value(const Arguments *arguments, const char *name) {
    for (uint32_t i = arguments->options.count; i-- > 0;) {
        if (strcmp(arguments->options.items[i].name, name) == 0) {
            return arguments->options.items[i].value;
        }
    }
    return NULL;
}

/// Reads digits. Returns where they end, or null when there are none or they are out of range.
static const char *parse_integer(const char *text, uint64_t min, uint64_t max, uint64_t *value) {
    const char *cursor = text;
    for (*value = 0; reed_is_digit(*cursor); cursor++) {
        if (__builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, *cursor - '0', value)) {
            return NULL;
        }
    }
    return cursor > text && *value >= min && *value <= max ? cursor : NULL;
}

bool arguments_integer(const Arguments *arguments, const char *name, uint64_t min, uint64_t max,
                       uint64_t *value) {
    const char *text = arguments_value(arguments, name);
    const char *end = text ? parse_integer(text, min, max, value) : "";
    if (end && *end == '\0') {
        return true;
    }

    usage_error(arguments->command,
                "%s needs a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"", name, min,
                max, text);
    return false;
}

bool arguments_size(const Arguments *arguments, uint32_t *width, uint32_t *height) {
    const char *text = arguments_value(arguments, "--size");
    if (!text) {
        return true;
    }

    uint64_t x = 0;
    uint64_t y = 0;
    const char *end = parse_integer(text, 1, REED_IMAGE_SIZE_LIMIT, &x);
    end = end && reed_lower_case(*end) == 'x' ? parse_integer(end + 1, 1, REED_IMAGE_SIZE_LIMIT, &y)
                                              : NULL;
    if (!end || *end != '\0') {
        usage_error(arguments->command,
                    "--size needs two numbers from 1 to %d, as in 1280x720, not \"%s\"",
                    REED_IMAGE_SIZE_LIMIT, text);
        return false;
    }

    *width = (uint32_t)x;
    *height = (uint32_t)y;
    return true;
}

bool parse_numbers(const char *text, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t length = reed_number_parse(reed_string(text), &numbers[i]);
        if (length == 0 || text[length] != (i + 1 < count ? ',' : '\0')) {
            return false;
        }
        text += length + 1;
    }
    return true;
}

bool arguments_apply_settings(const Arguments *arguments, ReedProject *project) {
    REED_ARRAY_EACH(option, &arguments->options) {
        ReedError error;
        if (strcmp(option->name, "--set") == 0 &&
            !reed_project_set(project, option->value, &error)) {
            usage_error(arguments->command, "--set: %s", error.message);
            return false;
        }
    }
    return true;
}
