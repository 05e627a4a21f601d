/// The commands of the `reed` program, and what they share.
#pragma once

#include <reed/array.h>
#include <reed/library.h>
#include <reed/plugin.h>
#include <reed/project.h>

struct ReedGame;

typedef enum Status {
    STATUS_SUCCESS,
    STATUS_FAILURE,
    STATUS_USAGE, ///< The command line is wrong.
} Status;

enum {
    OPTION_LIMIT = 16
};

typedef struct Option {
    const char *name;  ///< With its dashes.
    const char *value; ///< What follows it, as the help shows it; null for a switch.
    const char *help;
} Option;

typedef struct GivenOption {
    const char *name, *value;
} GivenOption;

typedef struct Arguments {
    const struct Command *command;
    const char *operand; ///< Never null: an optional one defaults to the current folder.
    const char *name;    ///< For a command that takes one.
    REED_ARRAY(GivenOption) options;
    REED_ARRAY(const char *) list; ///< The operands of a command that takes several.
} Arguments;

typedef struct Command {
    const char *name;
    const char *operand; ///< As the help shows it, in brackets if it is optional; or empty.
    bool is_program;     ///< It is run by its name alone, without `reed`.
    const char *summary;
    const char *example;
    Option options[OPTION_LIMIT];
    bool takes_name; ///< Before its operand, which is then optional.
    bool takes_list; ///< Of any number of operands, which it counts itself.

    /// `host` has every engine module running.
    Status (*run)(ReedHost *host, const Arguments *arguments);
} Command;

extern const Command api_command, bench_command, build_command, check_command, edit_command,
    export_command, import_command, info_command, merge_command, module_new_command, new_command,
    play_command, plugin_list_command, plugin_new_command, test_command, view_command;

#define OPTION_SCREENSHOT {"--screenshot", "PNG", "Save the last frame."}
#define OPTION_SIZE {"--size", "WxH", "The size of the window or picture, in pixels."}
#define OPTION_SET {"--set", "KEY=VALUE", "Override a project setting. May be repeated."}

/// These three print their own message when they fail; a command then returns STATUS_USAGE.
bool arguments_parse(Arguments *arguments, const Command *command, int count, char **words);

/// Both leave their results alone when the option was not given.
bool arguments_integer(const Arguments *arguments, const char *name, uint64_t min, uint64_t max,
                       uint64_t *value);
bool arguments_size(const Arguments *arguments, uint32_t *width, uint32_t *height);

/// Whether `text` is exactly `count` numbers, with commas between them.
bool parse_numbers(const char *text, double *numbers, size_t count);

/// Applies every `--set`. Prints and fails likewise.
bool arguments_apply_settings(const Arguments *arguments, ReedProject *project);

/// The last value given for the option, "" for a switch, or null.
const char *arguments_value(const Arguments *arguments, const char *name);

void command_print_help(const Command *command);
bool is_help(const char *word);

/// Prints the help, or starts the engine and runs the command, as the words after its name ask.
Status run_command(const Command *command, int count, char **words);

/// Returns `status`, unless that is success and standard output could not be written.
Status flush_output(Status status);

/// Prints what is wrong with the command line, and returns STATUS_USAGE. `command` may be null.
Status usage_error(const Command *command, const char *format, ...) REED_PRINTF(2, 3);

/// Logs the error, and returns STATUS_FAILURE.
Status failure(const ReedError *error);

/// Writes a result to a file, or to standard output when `path` is "-".
Status write_result(const char *path, ReedString text);

/// Opens the project that the operand names, with its plugins and modules, logging its problems.
/// Null when it has errors.
ReedProject *open_project(ReedHost *host, const char *folder);

/// The same, with the modules of a program other than a Developer one.
ReedProject *open_project_for(ReedHost *host, const char *folder, ReedModuleType program);

/// Loads the scripts, a file of scripted input and a scene, logging their problems. Either may be
/// null, which for `scene` selects the start scene.
bool load_game(struct ReedGame *game, const char *scene, const char *input);
