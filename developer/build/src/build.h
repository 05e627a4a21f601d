/// One build of a project's modules: reflect, compile, link. Paths are absolute, and all text
/// lasts as long as the build's arena.
#pragma once

#include <reed/builder.h>
#include <reed/jobs.h>
#include <reed/map.h>
#include <reed/process.h>
#include <reed/text.h>

#define LOG_CATEGORY "build"
#define FILE_SIZE_LIMIT REED_MIB(1024)

typedef REED_ARRAY(const char *) Words;

/// A module that has sources.
typedef struct Target {
    const ReedModuleInfo *module;
    const char *folder;     ///< For all that is made on the way to its library.
    Words sources, headers; ///< The headers are those with annotations.
    Words objects;
    Words include_folders, libraries; ///< Those that its build file names.

    /// The modules whose public headers it may include.
    REED_ARRAY(const ReedModuleInfo *) visible;

    uint32_t depth; ///< One more than that of any target that it depends on.
    bool is_wanted, has_failed;
} Target;

/// A command, which is run only if it or a file that it reads or writes differs from last time.
typedef struct Step {
    Target *target;
    Words command;
    Words inputs, outputs;
    const char *rule_file; ///< Where the compiler lists more inputs, or null.

    bool has_started;
    ReedProcessResult result;
} Step;

typedef REED_ARRAY(Step) Steps;

typedef struct Build {
    const char *root;
    ReedProblems *problems;
    const char *output_root; ///< All that is written goes under it.
    ReedArena arena;
    ReedJobs *jobs;
    Words compiler;
    REED_ARRAY(Target) targets; ///< Each after those that it depends on.
    ReedMap hashes;             ///< Of files' contents, by the hash of their paths.
    bool lacks_tool;
} Build;

#define BUILD_TEXT(build, ...) reed_arena_format(&(build)->arena, __VA_ARGS__)

void targets_find(Build *build, const ReedPlugins *plugins, ReedModuleType program);
void targets_free(Build *build);

/// Null for a module that this build does not make.
Target *target_of(const Build *build, const ReedModuleInfo *module);

/// Sets `compiler` from the variable CC.
void commands_choose_compiler(Build *build);

/// Release each with step_free.
Step command_reflect(Build *build, Target *target);
Step command_compile(Build *build, Target *target, uint32_t source);
Step command_link(Build *build, Target *target);

/// Runs the stale steps side by side, marks the targets of those that fail, and empties the list.
void steps_run(Build *build, Steps *steps);
void step_free(Step *step);

/// The file's contents as they were when this build first asked. Zero when it cannot be read.
uint64_t build_file_hash(Build *build, const char *path);

/// Leaves a file that would not change alone.
bool build_write(Build *build, const char *path, ReedString contents);

/// Reads a word of a makefile's rule, undoing the compiler's escapes, and returns what follows.
const char *rule_read_word(const char *at, ReedText *word);

/// Turns what the step printed into problems. One that failed gives at least one error.
void diagnostics_report(Build *build, const Step *step);

/// Writes compile_commands.json.
void database_write(Build *build);

/// The members of ReedBuilder.
bool build_project(const char *folder, ReedModuleType program, ReedProblems *problems);
void live_start(ReedHost *host, const char *folder, ReedModuleType program);

/// Waits for a build that is under way.
void live_stop(ReedHost *host);
