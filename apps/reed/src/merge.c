#include "command.h"

#include <reed/game.h>
#include <reed/merge.h>
#include <reed/process.h>

#include <stdio.h>

#define ATTRIBUTES_SIZE_LIMIT REED_MIB(16)

/// The project that `folder` is in, or else an empty one. In the middle of a merge its files may
/// well be broken, and the merge then does without whatever they declare.
static ReedProject *open_nearest_project(ReedHost *host, const char *folder) {
    ReedPath root = reed_path_absolute(folder);
    while (!reed_project_check_folder(root.text, NULL) && *reed_path_name(root.text)) {
        root = reed_path_parent(root.text);
    }

    ReedProblems ignored = {0};
    ReedProject *project = reed_plugins_open_project(host, root.text, REED_MODULE_EDITOR, &ignored);
    if (!project) {
        project = reed_plugins_open_project(host, reed_path_installed("templates/empty").text,
                                            REED_MODULE_EDITOR, &ignored);
    }
    reed_problems_free(&ignored);
    return project;
}

static Status merge(ReedHost *host, ReedGame *game, ReedMergeDesc *desc) {
    const ReedMergeDriver *driver = reed_host_service(host, REED_MERGE_DRIVER_SERVICE);
    desc->types = game ? reed_world_types(reed_game_world(game)) : reed_host_types(host);

    ReedError error;
    uint32_t conflict_count;
    if (!driver->merge_files(desc, &conflict_count, &error)) {
        failure(&error);
        reed_log(REED_LOG_ERROR, "merge", "nothing was merged, and %s is still our version",
                 desc->path);
        return STATUS_FAILURE;
    }
    return conflict_count > 0 ? STATUS_FAILURE : STATUS_SUCCESS;
}

static bool set_in_git(const char *folder, const char *key, const char *value, ReedError *error) {
    ReedProcess *git = reed_process_start(
        (const char *const[]){"git", "-C", folder, "config", "--local", key, value, NULL}, error);
    if (!git) {
        return false;
    }

    ReedProcessResult result = reed_process_finish(git);
    bool is_set =
        result.status == 0 || reed_error_set(error, NULL, "git did not take the driver: %.*s",
                                             (int)strcspn(result.log.data, "\n"), result.log.data);
    reed_process_result_free(&result);
    return is_set;
}

/// Git fills in the placeholders, quoting the path, and hands the line to a shell.
static bool register_driver(const char *folder, ReedError *error) {
    ReedPath program = reed_path_join(reed_path_program_folder().text, "reed");
    ReedText line = {0};
    reed_text_add(&line, "'");
    for (const char *letter = program.text; *letter; letter++) {
        reed_text_append(&line, *letter == '\''  ? reed_string("'\\''")
                                : *letter == '%' ? reed_string("%%")
                                                 : (ReedString){letter, 1});
    }
    reed_text_add(&line, "' merge %O %A %B --path=%P");

    bool is_set = set_in_git(folder, "merge.reed.driver", line.text, error) &&
                  set_in_git(folder, "merge.reed.name", "Reed's merge", error);
    reed_text_free(&line);
    return is_set;
}

static bool has_line(const char *text, const char *start) {
    const char *found = strstr(text, start);
    while (found && found > text && found[-1] != '\n') {
        found = strstr(found + 1, start);
    }
    return found != NULL;
}

/// Adds a line for each kind of file that has none.
static bool complete_attributes(const ReedHost *host, const char *folder, ReedError *error) {
    ReedPath path = reed_path_join(folder, ".gitattributes");
    ReedBytes old = {0};
    if (reed_file_info(path.text).kind != REED_FILE_MISSING &&
        !reed_file_read(path.text, ATTRIBUTES_SIZE_LIMIT, &old, error)) {
        return false;
    }

    ReedText text = {0};
    reed_text_append(&text, old.data ? reed_bytes_string(old) : reed_string(""));
    REED_SERVICE_EACH(ReedFileMerger, merger, host, REED_FILE_MERGER_SERVICE) {
        for (size_t i = 0; i < REED_COUNT(merger->suffixes) && merger->suffixes[i]; i++) {
            char line[128];
            snprintf(line, sizeof line, "*%s %smerge=reed", merger->suffixes[i],
                     merger->is_binary ? "binary " : "");
            if (!has_line(reed_text_string(&text).text, line)) {
                bool is_line_open = text.length > 0 && text.text[text.length - 1] != '\n';
                reed_text_format(&text, "%s%s\n", is_line_open ? "\n" : "", line);
            }
        }
    }

    bool is_complete =
        text.length == old.size || reed_file_write(path.text, reed_text_string(&text), error);
    reed_text_free(&text);
    reed_free(old.data);
    return is_complete;
}

static Status install(const ReedHost *host, const char *folder) {
    ReedError error;
    if (!register_driver(folder, &error) || !complete_attributes(host, folder, &error)) {
        return failure(&error);
    }
    puts("In this clone, git now merges the files that .gitattributes lists with Reed.");
    return STATUS_SUCCESS;
}

/// Installs the driver in `folder` when there is no `desc`. The project's scripts are run to learn
/// their components.
static Status run_in(ReedHost *host, const char *folder, ReedMergeDesc *desc) {
    ReedProject *project = open_nearest_project(host, folder);
    ReedGame *game =
        project ? reed_game_create(
                      &(ReedGameDesc){host, project, .headless = true, .is_quiet = true}, NULL)
                : NULL;
    if (game) {
        ReedProblems ignored = {0};
        reed_script_load(reed_game_script(game), &ignored);
        reed_problems_free(&ignored);
    }

    Status status = desc ? merge(host, game, desc) : install(host, folder);
    if (game) {
        reed_game_destroy(game);
    }
    if (project) {
        reed_project_close(project);
    }
    return status;
}

static Status run(ReedHost *host, const Arguments *arguments) {
    const char *const *files = arguments->list.items;
    uint32_t count = arguments->list.count;
    bool installs = arguments_value(arguments, "--install") != NULL;
    if (installs ? count > 1 : count != REED_MERGE_SIDE_COUNT) {
        return usage_error(arguments->command,
                           installs ? "--install takes one folder, but got %u"
                                    : "`reed merge` needs BASE, OURS and THEIRS, but got %u files",
                           count);
    }

    // Plugins' mergers are Editor modules, so that no game has them.
    ReedError error;
    if (!load_editor(host, &error) || !reed_host_start(host, "conversion", &error)) {
        return failure(&error);
    }
    if (installs) {
        return run_in(host, count > 0 ? files[0] : ".", NULL);
    }

    ReedArena arena = {0};
    ReedTypeList types = reed_host_types(host);
    types.items = (const ReedType *const *)reed_arena_copy(&arena, (const void *)types.items,
                                                           types.count * sizeof *types.items);
    const char *path = arguments_value(arguments, "--path");
    ReedMergeDesc desc = {host,
                          {files[0], files[1], files[2]},
                          path ? path : files[REED_MERGE_OURS],
                          .engine_types = types};
    Status status = run_in(host, reed_path_parent(desc.path).text, &desc);
    reed_arena_free(&arena);
    return status;
}

const Command merge_command = {
    .name = "merge",
    .operand = "BASE OURS THEIRS",
    .takes_list = true,
    .summary = "Merges scenes, prefabs and instance layers, for git.\n"
               "It writes OURS, and exits with 1 if there is a conflict.",
    .example = "reed merge --install",
    .options =
        {
            {"--install", NULL, "Register the driver with git, for this folder or the one given."},
            {"--path", "FILE", "The file's real path, when the three are temporary copies."},
        },
    .run = run,
};
