// Play, pause, step and stop.
#include "viewport.h"

#include <reed/audio.h>
#include <reed/process.h>

ReedPlayState reed_editor_play_state(ReedEditor *editor) {
    return !reed_editor_running_game(editor)     ? REED_PLAY_STATE_STOPPED
           : viewport_of(editor)->play.is_paused ? REED_PLAY_STATE_PAUSED
                                                 : REED_PLAY_STATE_PLAYING;
}

bool play_shows_game_camera(const Viewport *viewport) {
    return reed_editor_running_game(viewport->editor) && !viewport->play.uses_editor_camera;
}

static void set_paused(ReedEditor *editor, bool is_paused) {
    Play *play = &viewport_of(editor)->play;
    ReedWorld *world = reed_game_world(reed_editor_running_game(editor));
    play->is_paused = is_paused;
    play->has_input = !is_paused && !play->uses_editor_camera;
    reed_audio_set_paused(reed_world_object(world, "ReedAudio"), is_paused);
}

static void begin_session(Viewport *viewport, ReedGame *game) {
    ReedDebugViews *views = reed_world_object(reed_game_world(game), "ReedDebugViews");
    for (ReedDebugView view = 0; view < REED_DEBUG_VIEW_COUNT; view++) {
        if (viewport->debug_views[view]) {
            reed_debug_show(views, view, true);
        }
    }
    viewport->play.session++;
    viewport->play.uses_editor_camera = false;
}

static bool start(Viewport *viewport, ReedError *error) {
    if (reed_editor_running_game(viewport->editor)) {
        return true;
    }

    ReedGame *game = reed_editor_start_game(viewport->editor, error);
    if (game) {
        begin_session(viewport, game);
    }
    return game != NULL;
}

bool reed_editor_replay_file(ReedEditor *editor, const char *file, ReedError *error) {
    ReedGame *game = reed_editor_start_replay(editor, file, error);
    if (game) {
        begin_session(viewport_of(editor), game);
        set_paused(editor, true);
        viewport_of(editor)->play.wants_timeline = true;
    }
    return game != NULL;
}

/// After ticks have run. One that quits where it has been before can still be looked at.
static void follow_ticks(ReedEditor *editor) {
    ReedTimeline *timeline = reed_editor_timeline(editor);
    if (reed_timeline_take_stop(timeline)) {
        set_paused(editor, true);
        viewport_of(editor)->play.wants_timeline = true;
    } else if (reed_game_is_over(reed_editor_running_game(editor))) {
        reed_editor_stop(editor);
    }
}

bool reed_editor_play(ReedEditor *editor, ReedError *error) {
    if (!start(viewport_of(editor), error)) {
        return false;
    }
    set_paused(editor, false);
    return true;
}

void reed_editor_pause(ReedEditor *editor) {
    if (reed_editor_running_game(editor)) {
        set_paused(editor, true);
    }
}

void reed_editor_stop(ReedEditor *editor) {
    if (reed_editor_running_game(editor)) {
        reed_editor_stop_game(editor);
    }
    viewport_of(editor)->play.has_input = false;
}

bool reed_editor_step(ReedEditor *editor, uint32_t ticks, ReedError *error) {
    if (!start(viewport_of(editor), error)) {
        return false;
    }
    set_paused(editor, true);

    ReedGame *game = reed_editor_running_game(editor);
    reed_timeline_resume(reed_editor_timeline(editor));
    for (uint32_t i = 0; i < ticks && !reed_game_is_over(game) && !reed_process_interrupted();
         i++) {
        if (!reed_game_tick(game)) {
            break;
        }
    }
    follow_ticks(editor);
    return true;
}

void play_advance(Viewport *viewport, double seconds) {
    ReedGame *game = reed_editor_running_game(viewport->editor);
    if (!game) {
        return;
    }

    reed_timeline_update(reed_editor_timeline(viewport->editor));
    if (!viewport->play.is_paused) {
        reed_timeline_resume(reed_editor_timeline(viewport->editor));
        reed_game_advance(game, seconds, REED_NO_TICK_LIMIT);
        follow_ticks(viewport->editor);
    }
}

static bool is_running(ReedEditor *editor, void *user) {
    (void)user;
    return reed_editor_running_game(editor) != NULL;
}

static bool is_paused(ReedEditor *editor, void *user) {
    (void)user;
    return reed_editor_play_state(editor) == REED_PLAY_STATE_PAUSED;
}

static bool uses_editor_camera(ReedEditor *editor, void *user) {
    return is_running(editor, user) && viewport_of(editor)->play.uses_editor_camera;
}

static bool run_play(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user, (void)argument;
    return reed_editor_play(editor, error);
}

static bool run_pause(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)argument, (void)error;
    set_paused(editor, !is_paused(editor, user));
    return true;
}

static bool run_step(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user, (void)argument;
    return reed_editor_step(editor, 1, error);
}

static bool run_stop(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user, (void)argument, (void)error;
    reed_editor_stop(editor);
    return true;
}

static bool switch_camera(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user, (void)argument, (void)error;
    Play *play = &viewport_of(editor)->play;
    play->uses_editor_camera = !play->uses_editor_camera;
    set_paused(editor, play->is_paused);
    return true;
}

void play_add_commands(Viewport *viewport) {
    static const ReedCommand commands[] = {
        {"play", "Play", "Play", "F5", run_play, NULL, is_running},
        {"pause", "Pause", "Play", "F7", run_pause, is_running, is_paused},
        {"step", "Step", "Play", "F10", run_step},
        {"stop", "Stop", "Play", "F8", run_stop, is_running},
        {"editor_camera", "Editor's Camera", "Play", "F9", switch_camera, is_running,
         uses_editor_camera, .starts_group = true},
    };
    for (size_t i = 0; i < REED_COUNT(commands); i++) {
        reed_editor_add_command(viewport->editor, &commands[i]);
    }
}
