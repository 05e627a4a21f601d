#include "merge_install.h"
#include "tools.h"

#include <reed/merge.h>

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
        project = reed_plugins_open_project(host, empty_project_folder().text, REED_MODULE_EDITOR,
                                            &ignored);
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

/// Installs the driver in `folder` when there is no `desc`. The project's scripts are run to learn
/// their components.
static Status run_in(ReedHost *host, const char *folder, ReedMergeDesc *desc) {
    ReedProject *project = open_nearest_project(host, folder);
    ReedGame *game = project ? create_quiet_game(host, project, NULL) : NULL;
    if (game) {
        ReedProblems ignored = {0};
        reed_script_load(reed_game_script(game), &ignored);
        reed_problems_free(&ignored);
    }

    Status status = desc ? merge(host, game, desc) : merge_install(host, folder);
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
