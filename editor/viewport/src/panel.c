// A frame of the viewport: what has the pointer, and the order in which things are drawn.
#include "panel.h"

#include <reed/swap.h>

#include <reed/clock.h>

#define SAVE_INTERVAL 2.0

/// Between pictures while assets load, which leaves the cores to the importer.
#define LOADING_INTERVAL 0.05

static void change_tool(Panel *panel, const ReedViewportTool *tool) {
    if (panel->tool && panel->tool != tool && panel->tool->put_down) {
        panel->tool->put_down(panel->tool->user);
    }
    panel->tool = tool;
}

static void put_down_tool(void *self, ReedSwap *swap) {
    (void)swap;
    change_tool(self, NULL);
}

static void *create(ReedWorkspace *workspace) {
    Panel *panel = REED_NEW(Panel);
    panel->workspace = workspace;
    panel->viewport = viewport_of(workspace->editor);
    panel->frame = (ReedViewportFrame){workspace->editor, workspace->gui, .panel = panel};
    panel->input = reed_gui_input(workspace->gui);
    panel->hovered_handle = HANDLE_NONE;
    stage_open(&panel->preview, workspace, reed_editor_preview(workspace->editor));
    reed_host_follow(workspace->host, &(ReedFollower){panel, REED_FOLLOWER_WINDOW, put_down_tool});
    return panel;
}

static void abandon_gestures(Panel *panel) {
    handles_cancel(panel);
    dropping_cancel(panel);
    change_tool(panel, NULL);
    panel->gesture = GESTURE_NONE;
}

static void destroy(void *state) {
    Panel *panel = state;
    reed_host_unfollow(reed_editor_host(panel->viewport->editor), panel);
    abandon_gestures(panel);
    stage_close(&panel->running);
    stage_close(&panel->preview);
    selection_free(&panel->selection);

    icons_free(panel);
    REED_ARRAY_FREE(&panel->drop.ids);
    previews_free(panel);
    reed_free(panel);
}

/// Any command may start or stop the game, so each step of a frame begins here.
static void follow_game(Panel *panel) {
    Viewport *viewport = panel->viewport;
    ReedGame *running = reed_editor_running_game(viewport->editor);
    uint64_t session = running ? viewport->play.session : 0;
    bool has_changed = session != panel->running.session;

    if (has_changed) {
        abandon_gestures(panel);
        stage_close(&panel->running);
        panel->selection.outline_is_stale = true;
        icons_free(panel);
    }

    panel->stage = running ? &panel->running : &panel->preview;
    panel->game = viewport_game(viewport);
    panel->world = reed_game_world(panel->game);

    if (has_changed && running) {
        stage_open(&panel->running, panel->workspace, running);
        panel->running.session = session;
        reed_game_wait_for_assets(running);
        reed_workspace_show(panel->workspace, viewport_panel.name);
        game_input_start(panel);
        panel->updated_at = reed_clock_seconds();
    }
}

static void update(void *state) {
    Panel *panel = state;
    Viewport *viewport = panel->viewport;
    follow_game(panel);
    game_input_update(panel);

    // Another panel may have started a load while the editor slept.
    if (panel->is_visible && stage_is_loading(panel)) {
        reed_gui_request_frame(panel->frame.gui, LOADING_INTERVAL);
    }

    double now = reed_clock_seconds();
    play_advance(viewport, now - panel->updated_at);
    panel->updated_at = now;
    if (reed_editor_play_state(viewport->editor) == REED_PLAY_STATE_PLAYING) {
        reed_gui_request_frame(panel->frame.gui, 0);
    }

    if (panel->gesture == GESTURE_NONE && now > panel->saved_at + SAVE_INTERVAL) {
        viewport_save(viewport);
        panel->saved_at = now;
    }
}

/// On whole pixels, so that the picture is not resampled.
static ReedRect align_to_pixels(ReedRect room, float scale) {
    float left = ceilf(room.x * scale);
    float top = ceilf(room.y * scale);
    float width = fmaxf(floorf((room.x + room.width) * scale) - left, 1);
    float height = fmaxf(floorf((room.y + room.height) * scale) - top, 1);
    return (ReedRect){left / scale, top / scale, width / scale, height / scale};
}

static void tell_size(Panel *panel, uint32_t width, uint32_t height) {
    ReedInput *input = reed_game_input(panel->game);
    ReedEvent event = {REED_EVENT_WINDOW_SIZE, .x = (float)width, .y = (float)height};
    panel->stage->width = width;
    panel->stage->height = height;
    panel->viewport->aspect = event.x / event.y;

    if (panel_is_running(panel)) {
        reed_input_push(input, &event);
    } else {
        reed_input_apply(input, (ReedInputRecord){&event, 1});
    }
}

static void place_picture(Panel *panel, ReedGui *gui) {
    ReedViewportFrame *frame = &panel->frame;
    float scale = reed_gui_scale(gui);
    frame->rect = align_to_pixels(reed_gui_room(gui), scale);

    uint32_t width = (uint32_t)lroundf(frame->rect.width * scale);
    uint32_t height = (uint32_t)lroundf(frame->rect.height * scale);
    if (width != panel->stage->width || height != panel->stage->height) {
        tell_size(panel, width, height);
    }

    reed_gui_draw_image(gui, frame->rect,
                        reed_renderer_picture(panel->stage->renderer, width, height));
    reed_gui_area(gui, "picture", frame->rect);
    frame->is_hovered = reed_gui_last_widget(gui).is_hovered;
    frame->pointer = panel_from_window(panel, panel->input->pointer);
    frame->lines = reed_debug_next_frame(reed_world_object(panel->world, "ReedDebugViews"));
    reed_debug_clear(frame->lines);

    for (size_t i = 0; i < REED_MOUSE_BUTTON_COUNT; i++) {
        if (frame->is_hovered && panel->input->buttons[i].was_pressed) {
            reed_gui_take_focus(gui);
        }
    }
}

static void use_tool(Panel *panel) {
    ReedViewportFrame frame = panel->frame;
    frame.is_hovered &= panel->gesture == GESTURE_NONE;
    panel->tool->use(panel->tool->user, &frame);
}

/// In order of precedence: the first to start a gesture has the button.
static void edit(Panel *panel) {
    bool has_editor_camera = !play_shows_game_camera(panel->viewport);
    change_tool(panel, panel_is_running(panel) ? NULL : panel->viewport->tool);

    if (has_editor_camera) {
        compass_update(panel);
    }
    navigation_update(panel);
    selection_update(panel);
    icons_update(panel);

    handles_update(panel);
    if (panel->tool) {
        use_tool(panel);
    } else {
        selecting_update(panel);
    }
    dropping_update(panel);

    if (panel->gesture != GESTURE_NONE && !panel->input->buttons[panel->button].is_down) {
        panel->gesture = GESTURE_NONE;
    }

    // The gizmo is drawn where this frame's edits have put things.
    follow_game(panel);
    selection_update(panel);
    if (!panel->tool) {
        icons_draw(panel);
    }
    handles_draw(panel);
    selecting_draw(panel);
    if (has_editor_camera) {
        compass_draw(panel);
    }
}

static void draw(void *state, ReedGui *gui) {
    Panel *panel = state;
    toolbar_draw(panel);
    follow_game(panel);
    place_picture(panel, gui);
    panel->was_drawn = true;

    reed_gui_push_clip(gui, panel->frame.rect);
    Play *play = &panel->viewport->play;
    if (play_shows_game_camera(panel->viewport) && !play->is_paused) {
        abandon_gestures(panel);
        if (play->has_input && !reed_gui_has_keyboard(gui)) {
            reed_gui_take_focus(gui);
        }
    } else {
        edit(panel);
    }
    overlay_draw_status(panel);
    reed_gui_pop_clip(gui);
}

static bool render(void *state) {
    Panel *panel = state;
    const Viewport *viewport = panel->viewport;
    uint64_t session = reed_editor_running_game(viewport->editor) ? viewport->play.session : 0;

    // A panel that is hidden in the middle of a drag would never see the button come up.
    panel->is_visible = panel->was_drawn;
    panel->was_drawn = false;
    if (!panel->is_visible) {
        abandon_gestures(panel);
        return false;
    }

    // The picture that is on show belongs to the stage, which must stay until the next frame.
    if (session != panel->running.session) {
        reed_gui_request_frame(panel->frame.gui, 0);
        return false;
    }

    follow_game(panel);
    bool has_rendered = stage_render(panel);
    panel->is_refining = !reed_renderer_is_settled(panel->stage->renderer);
    panel->awaits_sightlines = sightlines_are_behind(panel->stage->sightlines);
    bool goes_on = panel->is_changing || panel->is_refining || panel->awaits_sightlines;
    if (goes_on || stage_is_loading(panel)) {
        reed_gui_request_frame(panel->frame.gui, goes_on ? 0 : LOADING_INTERVAL);
    }
    return has_rendered;
}

const ReedPanel viewport_panel = {
    .name = "viewport",
    .title = "Viewport",
    .icon = REED_ICON_SCENE,
    .area = REED_AREA_CENTER,
    .is_bare = true,
    .create = create,
    .update = update,
    .draw = draw,
    .render = render,
    .destroy = destroy,
};
