// Going back in the running game, and its recordings.
#include "viewport.h"

#include <reed/replay.h>

static ReedTimeline *find_timeline(ReedEditor *editor, ReedError *error) {
    ReedTimeline *timeline = reed_editor_timeline(editor);
    if (!timeline) {
        reed_error_set(error, NULL, "no game is running; call editor.play() first");
    }
    return timeline;
}

bool reed_editor_replay(ReedEditor *editor, const char *path, ReedError *error) {
    ReedPath file;
    return reed_project_resolve(reed_editor_project(editor), path, &file, error) &&
           reed_editor_replay_file(editor, file.text, error);
}

bool reed_editor_game_seek(ReedEditor *editor, uint32_t tick, ReedError *error) {
    ReedTimeline *timeline = find_timeline(editor, error);
    if (timeline) {
        reed_editor_pause(editor);
        reed_timeline_seek(timeline, tick);
    }
    return timeline != NULL;
}

bool reed_editor_game_take_over(ReedEditor *editor, ReedError *error) {
    ReedTimeline *timeline = find_timeline(editor, error);
    if (timeline) {
        reed_timeline_take_over(timeline);
    }
    return timeline != NULL;
}

bool reed_editor_game_save_recording(ReedEditor *editor, const char *path, ReedError *error) {
    ReedTimeline *timeline = find_timeline(editor, error);
    ReedPath file;
    return timeline && reed_project_locate(reed_editor_project(editor), path, &file, error) &&
           reed_timeline_save(timeline, file.text, error);
}

static bool is_running(ReedEditor *editor, void *user) {
    (void)user;
    return reed_editor_timeline(editor) != NULL;
}

static bool is_replaying(ReedEditor *editor, void *user) {
    return is_running(editor, user) && reed_game_is_replaying(reed_editor_running_game(editor));
}

static bool step_back(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user, (void)argument;
    return reed_editor_game_seek(editor, (uint32_t)REED_MAX(reed_editor_game_tick(editor) - 1, 0),
                                 error);
}

static bool take_over(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user, (void)argument;
    return reed_editor_game_take_over(editor, error) && reed_editor_play(editor, error);
}

static bool open_recording(ReedEditor *editor, void *user, const char *path, ReedError *error) {
    (void)user;
    return reed_editor_replay(editor, path, error);
}

static bool save_recording(ReedEditor *editor, void *user, const char *path, ReedError *error) {
    (void)user;
    return reed_editor_game_save_recording(editor, path, error);
}

void rewind_add_commands(Viewport *viewport) {
    static const ReedCommand commands[] = {
        {"step_back", "Step Back", "Play", "Shift+F10", step_back, is_running,
         .starts_group = true},
        {"take_over", "Take Over", "Play", "F6", take_over, is_replaying},
        {"open_recording", "Open Recording", "Play", NULL, open_recording,
         .argument = REED_ARGUMENT_FILE, .example = REED_RECORDING_SUFFIX},
        {"save_recording", "Save Recording", "Play", NULL, save_recording, is_running,
         .argument = REED_ARGUMENT_NEW_FILE, .example = "recordings/run" REED_RECORDING_SUFFIX},
    };
    for (size_t i = 0; i < REED_COUNT(commands); i++) {
        reed_editor_add_command(viewport->editor, &commands[i]);
    }
}
