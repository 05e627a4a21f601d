/// What the commands of `reed` share, and the player of exported games has no need of.
#pragma once

#include "command.h"

#include <reed/editor_launch.h>
#include <reed/game.h>
#include <reed/game_test.h>

/// The installed project that stands in where there is none.
ReedPath empty_project_folder(void);

/// Loads the plugins that an empty project has, and starts their modules of the earliest phase.
void start_engine_plugins(ReedHost *host);

/// Loads the editor's library. Null on failure.
const ReedEditorLauncher *load_editor(ReedHost *host, ReedError *error);

/// Loads the library that runs games' tests. Null on failure.
const ReedTester *load_tester(ReedHost *host, ReedError *error);

/// A headless game whose scripts print nothing. Null on failure.
ReedGame *create_quiet_game(ReedHost *host, ReedProject *project, ReedError *error);

/// The ending of a noun after this number.
static inline const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}
