// The running game's past as a track to drag along.
#include "panel.h"

#include <inttypes.h>
#include <stdio.h>

#define TRACK_HEIGHT 48.0f
#define RULER_HEIGHT 18.0f
#define MARK_RADIUS 5.0f
#define LEAST_LABEL_GAP 64.0f

/// A young game does not fill the track, so that its first seconds do not race by.
#define LEAST_SECONDS 10

typedef struct Track {
    ReedRect rect;
    uint64_t first, last;
    uint32_t tick_rate;
} Track;

typedef struct Label {
    char text[160];
} Label;

static float place_of(const Track *track, uint64_t tick) {
    double share = (double)(tick - track->first) / (double)(track->last - track->first);
    return roundf(track->rect.x + track->rect.width * (float)share);
}

static uint64_t tick_at(const Track *track, float x) {
    double share = REED_CLAMP((x - track->rect.x) / track->rect.width, 0, 1);
    return track->first + (uint64_t)round(share * (double)(track->last - track->first));
}

static Label clock_label(uint64_t tick, uint32_t tick_rate, bool is_fine) {
    Label label;
    uint64_t seconds = tick / tick_rate;
    snprintf(label.text, sizeof label.text, is_fine ? "%" PRIu64 ":%02u.%02u" : "%" PRIu64 ":%02u",
             seconds / 60, (unsigned)(seconds % 60),
             (unsigned)(tick % tick_rate * 100 / tick_rate));
    return label;
}

static void draw_ruler(ReedGui *gui, const Track *track) {
    static const uint32_t steps[] = {1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600};
    uint64_t step = 0;
    for (size_t i = 0; i < REED_COUNT(steps); i++) {
        step = (uint64_t)steps[i] * track->tick_rate;
        if (place_of(track, track->first + step) - track->rect.x >= LEAST_LABEL_GAP) {
            break;
        }
    }

    reed_gui_push_font(gui, REED_GUI_FONT_SMALL);
    for (uint64_t tick = (track->first + step - 1) / step * step; tick <= track->last;
         tick += step) {
        ReedVec2 top = {place_of(track, tick), track->rect.y};
        reed_gui_draw_line(gui, top, (ReedVec2){top.x, top.y + TRACK_HEIGHT}, REED_GUI_LINE, 1);
        reed_gui_draw_text(gui, (ReedVec2){top.x + REED_GUI_GAP, top.y + 1},
                           clock_label(tick, track->tick_rate, false).text, REED_GUI_DIM);
    }
    reed_gui_pop_font(gui);
}

static void draw_span(ReedGui *gui, const Track *track, uint64_t from, uint64_t to,
                      ReedGuiColor color) {
    float left = place_of(track, from);
    ReedRect rect = {left, track->rect.y + RULER_HEIGHT, place_of(track, to) - left,
                     TRACK_HEIGHT - RULER_HEIGHT - REED_GUI_GAP};
    if (to > from) {
        reed_gui_draw_rect(gui, rect, color, 0, 0);
    }
}

static void draw_marks(ReedGui *gui, const Track *track, const ReedTimelineInfo *info) {
    static const ReedGuiColor colors[] = {[REED_MARK_ERROR] = REED_GUI_ERROR,
                                          [REED_MARK_CHANGE] = REED_GUI_SUCCESS,
                                          [REED_MARK_DIVERGENCE] = REED_GUI_WARNING};
    float y = track->rect.y + (RULER_HEIGHT + TRACK_HEIGHT - REED_GUI_GAP) / 2;
    for (const ReedMark *mark = info->marks; mark < info->marks + info->mark_count; mark++) {
        if (mark->tick >= track->first) {
            reed_gui_draw_circle(gui, (ReedVec2){place_of(track, mark->tick), y}, MARK_RADIUS,
                                 colors[mark->kind], 0);
        }
    }
}

static void draw_head(ReedGui *gui, const Track *track, uint64_t tick) {
    float x = place_of(track, tick);
    float y = track->rect.y;
    ReedVec2 tip[] = {{x - 6, y}, {x + 6, y}, {x, y + 8}};
    reed_gui_draw_line(gui, (ReedVec2){x, y}, (ReedVec2){x, y + TRACK_HEIGHT}, REED_GUI_TEXT, 2);
    reed_gui_draw_polygon(gui, tip, REED_COUNT(tip), REED_GUI_TEXT);
}

/// A mark draws the pointer to it, and a drag that runs into a new one ends there.
static void scrub(ReedGui *gui, ReedEditor *editor, const Track *track,
                  const ReedTimelineInfo *info) {
    const ReedGuiInput *input = reed_gui_input(gui);
    Play *play = &viewport_of(editor)->play;
    bool is_held = reed_gui_last_widget(gui).is_active && input->buttons[REED_MOUSE_LEFT].is_down;
    play->has_ended_drag &= is_held;
    if (!is_held || play->has_ended_drag) {
        return;
    }

    uint64_t tick = REED_MIN(tick_at(track, input->pointer.x), info->last);
    for (const ReedMark *mark = info->marks; mark < info->marks + info->mark_count; mark++) {
        if (mark->tick >= track->first &&
            fabsf(place_of(track, mark->tick) - input->pointer.x) <= MARK_RADIUS) {
            tick = mark->tick;
        }
    }

    reed_editor_game_seek(editor, (uint32_t)tick, NULL);
    play->has_ended_drag = (uint64_t)reed_editor_game_tick(editor) != tick;
    if (tick != info->now) {
        reed_gui_request_frame(gui, 0);
    }
}

static void draw_track(ReedGui *gui, ReedEditor *editor, uint32_t tick_rate) {
    ReedTimelineInfo info = reed_timeline_info(reed_editor_timeline(editor));
    ReedRect room = reed_gui_room(gui);
    Track track = {{room.x, room.y, fmaxf(room.width, 1), TRACK_HEIGHT},
                   info.first,
                   REED_MAX(info.last, info.first + (uint64_t)LEAST_SECONDS * tick_rate),
                   tick_rate};

    reed_gui_area(gui, "track", track.rect);
    scrub(gui, editor, &track, &info);
    info = reed_timeline_info(reed_editor_timeline(editor));

    reed_gui_draw_rect(gui, track.rect, REED_GUI_WELL, 3, 0);
    reed_gui_push_clip(gui, track.rect);
    draw_ruler(gui, &track);
    reed_gui_pop_clip(gui);
    draw_span(gui, &track, info.first, info.now, reed_gui_fade(REED_GUI_ACCENT, 0.7f));
    draw_span(gui, &track, info.now, info.lived, REED_GUI_SELECTED);
    draw_span(gui, &track, info.lived, info.last, REED_GUI_RAISED);
    draw_head(gui, &track, info.now);
    draw_marks(gui, &track, &info);
}

static const char *describe(const ReedTimelineInfo *info, ReedGuiColor *color) {
    for (const ReedMark *mark = info->marks; mark < info->marks + info->mark_count; mark++) {
        if (mark->tick == info->now && mark->kind != REED_MARK_CHANGE) {
            *color = mark->kind == REED_MARK_ERROR ? REED_GUI_ERROR : REED_GUI_WARNING;
            return mark->kind == REED_MARK_ERROR
                       ? "A script failed in this tick; the console says why."
                       : "This tick differs from the recording; the console says how.";
        }
    }
    return info->now < info->last
               ? "Play runs the same input again. Take Over gives it back to you."
               : "Drag along the track to go back.";
}

static void draw_bar(ReedGui *gui, ReedWorkspace *workspace, const ReedTimelineInfo *info,
                     uint32_t tick_rate) {
    bool is_paused = reed_editor_play_state(workspace->editor) == REED_PLAY_STATE_PAUSED;
    reed_workspace_tool(workspace, "step_back", REED_ICON_LEFT);
    reed_gui_same_line(gui);
    reed_workspace_tool(workspace, is_paused ? "play" : "pause",
                        is_paused ? REED_ICON_PLAY : REED_ICON_PAUSE);
    reed_gui_same_line(gui);
    reed_workspace_tool(workspace, "step", REED_ICON_RIGHT);
    reed_gui_same_line(gui);
    reed_workspace_tool(workspace, "save_recording", REED_ICON_SAVE);

    reed_gui_same_line(gui);
    if (reed_gui_button(gui, "take_over",
                        &(ReedGuiButton){"Take Over", "Play on from here with your own input (F6)",
                                         REED_ICON_KEYBOARD,
                                         .is_disabled = info->now >= info->last})) {
        reed_workspace_run(workspace, "take_over");
    }

    Label labels[] = {clock_label(info->now, tick_rate, true), {""}, {""}};
    snprintf(labels[1].text, sizeof(Label), "tick %" PRIu64 " of %" PRIu64, info->now, info->last);
    snprintf(labels[2].text, sizeof(Label), "%zu of %zu MiB",
             (info->size + REED_MIB(1) - 1) / REED_MIB(1), info->budget / REED_MIB(1));
    for (size_t i = 0; i < REED_COUNT(labels); i++) {
        reed_gui_divider(gui);
        reed_gui_label(gui, labels[i].text, i == 0 ? REED_GUI_TEXT : REED_GUI_DIM);
    }
}

static void draw(void *state, ReedGui *gui) {
    ReedWorkspace *workspace = state;
    ReedEditor *editor = workspace->editor;
    const ReedTimeline *timeline = reed_editor_timeline(editor);
    if (!timeline) {
        reed_gui_placeholder(gui, REED_ICON_UNDO,
                             "Play the game or open a recording, and go back in it here");
        return;
    }

    const ReedProject *project = reed_game_project(reed_editor_running_game(editor));
    uint32_t tick_rate = REED_PROJECT_SETTINGS(project, ReedProjectSettings)->tick_rate;
    ReedTimelineInfo info = reed_timeline_info(timeline);
    draw_bar(gui, workspace, &info, tick_rate);
    draw_track(gui, editor, tick_rate);

    ReedGuiColor color = REED_GUI_DIM;
    info = reed_timeline_info(timeline);
    const char *text = describe(&info, &color);
    reed_gui_label(gui, text, color);
}

static void update(void *state) {
    ReedWorkspace *workspace = state;
    Play *play = &viewport_of(workspace->editor)->play;
    if (play->wants_timeline) {
        reed_workspace_show(workspace, "timeline");
        play->wants_timeline = false;
    }
}

const ReedPanel timeline_panel = {"timeline",       "Timeline",       REED_ICON_UNDO,
                                  REED_AREA_BOTTOM, .update = update, .draw = draw};
