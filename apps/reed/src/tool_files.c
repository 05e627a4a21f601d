#include "tool_files.h"

#include "tools.h"

#include <reed/conversion.h>
#include <reed/file_checker.h>

bool tool_file_may_be(const char *path) {
    const char *name = reed_path_name(path);
    return reed_path_has_suffix(name, ".json") && strchr(name, '.') != strrchr(name, '.') &&
           !reed_path_has_suffix(name, ".plugin.json") &&
           !reed_path_has_suffix(name, ".module.json") &&
           !reed_path_has_suffix(name, REED_IMPORT_RECORD_SUFFIX);
}

static bool check_file(const ReedHost *host, const ReedProject *project, const char *path,
                       ReedProblems *problems) {
    REED_SERVICE_EACH(ReedFileChecker, checker, host, REED_FILE_CHECKER_SERVICE) {
        if (reed_path_has_suffix(path, checker->suffix)) {
            checker->check(host, project, path, problems);
            return true;
        }
    }
    return false;
}

static uint32_t check_in(ReedHost *host, ReedProject *project, const ReedNameArray *paths,
                         ReedProblems *problems) {
    // Making a game takes the modules through their loading phases.
    ReedError error;
    ReedGame *game = create_quiet_game(host, project, &error);
    if (!game) {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
        return 0;
    }

    uint32_t count = 0;
    REED_ARRAY_EACH(path, paths) {
        count += check_file(host, project, reed_name_text(*path), problems);
    }
    reed_game_destroy(game);
    return count;
}

uint32_t tool_files_check(const char *folder, const ReedNameArray *paths, ReedProblems *problems) {
    // In a host of their own, so that no scene passes for using an Editor module's component.
    ReedHost *host = reed_host_create();
    ReedProject *project = NULL;
    ReedError error;
    if (reed_engine_start(host, &error) && load_editor(host, &error)) {
        project = reed_plugins_open_project(host, folder, REED_MODULE_EDITOR, problems);
    } else {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
    }

    uint32_t count = 0;
    if (project) {
        count = check_in(host, project, paths, problems);
        reed_project_close(project);
    }
    reed_host_destroy(host);
    return count;
}
