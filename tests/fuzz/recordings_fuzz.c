// Recordings, and scripted input.
#include "fuzz.h"

#include <reed/replay.h>
#include <reed/scene.h>

#define SCENE "scenes/main.scene.json"

enum {
    TICK_LIMIT = 8,
    SEAL_SIZE = 18
};

static const char events[] = "format 1\n"
                             "1 key down Left Shift # A comment.\n"
                             "1 mouse move 40 30\n1 mouse down left\n2 mouse delta 1 -2\n"
                             "2 mouse wheel 0 1\n2 gamepad connect\n2 gamepad down a\n"
                             "3 gamepad axis leftx 0.5\n3 action down ring\n3 click Name\n"
                             "4 text \"Zoë\"\n4 window resize 320 200\n5 window unfocus\n";

static ReedProject *open_project(void) {
    fuzz_write(REED_PROJECT_FILE, reed_string("{\"input\": {\"actions\": {\"ring\": [\"B\", "
                                              "\"gamepad a\", \"mouse left\"]}}}"));
    fuzz_write(SCENE,
               reed_string("{\"entities\": [{\"components\": {\"walker\": {}}}, "
                           "{\"name\": \"Name\", \"components\": {\"ui_text_field\": {}}}]}"));
    fuzz_write("scripts/walker.lua",
               reed_string("local Walker = reed.component('walker')\n"
                           "function Walker:update()\n"
                           "  local mouse = reed.input.mouse_position()\n"
                           "  self.entity.transform.position = {mouse.x, #reed.input.text(), 0}\n"
                           "  if reed.input.pressed('ring') then\n"
                           "    reed.save.write('a', {1}) reed.save.read('a') reed.save.list()\n"
                           "  end\n"
                           "end\n"));

    ReedProject *project = fuzz_project();
    REED_ASSERT(reed_project_read_settings(project, REED_PROJECT_FILE, &(ReedProblems){0}));
    return project;
}

static bool play(ReedGameDesc desc, const char *scene, const char *script, uint64_t tick_count) {
    ReedGame *game = fuzz_game(desc);
    if (!game) {
        return false;
    }

    ReedProblems problems = {0};
    if ((!script || reed_input_load_script(reed_game_input(game), script, &problems)) &&
        reed_scene_change(reed_game_world(game), scene, NULL, &problems)) {
        fuzz_play(game, REED_MIN(tick_count, TICK_LIMIT));
    }

    const ReedDivergence *divergence = reed_game_divergence(game);
    bool is_same = !divergence || fuzz_check(false, &divergence->error);
    bool has_run = reed_game_destroy(game);
    return fuzz_check_problems(&problems) && has_run && is_same;
}

/// Its seal is left off, as a crash leaves it, so that no checksum is in the way.
static void seed(void) {
    fuzz_seed_text("input.txt", events);
    fuzz_write(".input", reed_string(events));

    ReedProject *project = open_project();
    ReedRecording *history = reed_recording_create(SCENE, 0);
    reed_recording_add_override(history, "render.exposure=2");
    reed_recording_add_contents(history, project);
    fuzz_write("player/settings.json", fuzz_source(FUZZ_STORED "/player/settings.json"));
    play((ReedGameDesc){.project = project, .history = history}, SCENE, fuzz_path(".input"), 5);
    REED_ASSERT(reed_recording_save(history, fuzz_path("run.replay"), NULL));

    ReedString file = fuzz_read("run.replay");
    fuzz_seed(&(FuzzInput){{{"run.replay", {file.text, file.length - SEAL_SIZE}}}, 1});
    fuzz_seed(&(FuzzInput){{{"sealed.replay", file}}, 1});
    reed_recording_destroy(history);
    reed_project_close(project);
}

static bool replay(ReedProject *project, const char *path) {
    ReedError error;
    ReedRecording *recording = reed_recording_load(path, &error);
    if (!fuzz_check(recording, &error)) {
        return false;
    }

    reed_recording_check_contents(recording, project, path);
    reed_recording_override(recording, project);
    const char *scene = reed_name_text(reed_recording_scene(recording));
    ReedRecording *history = reed_recording_create(scene, reed_recording_seed(recording));
    reed_recording_copy_overrides(history, recording);
    bool is_good = play((ReedGameDesc){.project = project, .replay = recording, .history = history},
                        scene, NULL, reed_recording_length(recording));

    reed_recording_destroy(history);
    reed_recording_destroy(recording);
    return is_good;
}

static bool run(const FuzzInput *input) {
    ReedProject *project = open_project();
    const char *path = fuzz_path(input->files[0].path);
    bool is_good = fuzz_is(input, REED_RECORDING_SUFFIX)
                       ? replay(project, path)
                       : play((ReedGameDesc){.project = project}, SCENE, path, TICK_LIMIT);
    reed_project_close(project);
    return is_good;
}

FUZZ_TARGET(recordings);
