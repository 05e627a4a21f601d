// Saved games, and the player's settings.
#include "fuzz.h"

#define SAVE "player/saves/slot.json"

static const char script[] =
    "local slot = reed.save.read('slot')\n"
    "if slot ~= nil then reed.save.write('copy', slot) reed.save.read('copy') end\n"
    "reed.save.list() reed.settings.get('volume', 1) reed.audio.player_volume('music')\n"
    "reed.settings.set('played', true)\n";

static void seed(void) {
    fuzz_seed(&(FuzzInput){{{SAVE, fuzz_source(FUZZ_STORED "/player/saves/slot 1.json")}}, 1});
    fuzz_seed_text(SAVE, "{\"format\": 1, \"value\": [{\"$pairs\": [{\"$vec2\": [1, 2]}, 0.5, 2.5, "
                         "[]]}, {\"$$a\": \"\\u0000\"}, 9007199254740993, null]}");
    FUZZ_SEED_FILES(FUZZ_STORED, "player/settings.json");
    fuzz_seed_text("player/settings.json",
                   "{\"window\": {\"width\": 640, \"height\": 360, \"fullscreen\": true}, "
                   "\"bindings\": {\"ring\": [\"gamepad leftx+\", \"mouse left\"], \"gone\": []}, "
                   "\"game\": {\"language\": \"es\", \"volume\": 0.5}}");
}

static bool run(const FuzzInput *input) {
    (void)input;
    fuzz_write("scripts/load.lua", reed_string(script));
    ReedProject *project = fuzz_project();
    REED_ASSERT(reed_project_set(project, "input.actions={\"ring\": [\"B\"]}", NULL));

    ReedGame *game = fuzz_game((ReedGameDesc){.project = project});
    if (game) {
        reed_settings_window(reed_game_settings(game));
        fuzz_play(game, 1);
    }
    bool is_good = game && reed_game_destroy(game);
    reed_project_close(project);
    return is_good && fuzz_log()[0] == '\0';
}

FUZZ_TARGET(saves);
