#include "tools.h"

#include <reed/replay.h>

ReedPath empty_project_folder(void) {
    return reed_path_installed("templates/empty");
}

void start_engine_plugins(ReedHost *host) {
    ReedProject *project = open_project(host, empty_project_folder().text);
    if (project) {
        reed_project_close(project);
    }
}

const ReedEditorLauncher *load_editor(ReedHost *host, ReedError *error) {
    return reed_host_start_service(host, "editor", REED_EDITOR_LAUNCHER_SERVICE, error);
}

const ReedTester *load_tester(ReedHost *host, ReedError *error) {
    return reed_host_start_service(host, REED_TEST_MODULE, REED_TESTER_SERVICE, error);
}

ReedGame *create_quiet_game(ReedHost *host, ReedProject *project, ReedError *error) {
    return reed_game_create(&(ReedGameDesc){host, project, .headless = true, .is_quiet = true},
                            error);
}
