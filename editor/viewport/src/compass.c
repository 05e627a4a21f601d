// The widget in the top right that shows which way the axes lie, and turns the camera.
#include "panel.h"

#define RADIUS 42.0f
#define MARGIN 8.0f
#define ARM 31.0f
#define BALL_RADIUS 9.0f
#define CAPTION_HEIGHT 20.0f

enum {
    SIDE_COUNT = 2 * AXIS_COUNT
};

/// The end of an axis, numbered as for viewport_look_along.
typedef struct Ball {
    unsigned side;
    ReedVec2 place;
    float nearness;
} Ball;

static ReedVec2 center_of(const Panel *panel) {
    return (ReedVec2){panel->frame.rect.width - RADIUS - MARGIN, RADIUS + MARGIN};
}

static ReedRect caption_of(const Panel *panel) {
    ReedVec2 center = panel_to_window(panel, center_of(panel));
    return (ReedRect){center.x - RADIUS, center.y + RADIUS + 2, 2 * RADIUS, CAPTION_HEIGHT};
}

/// From far to near.
static void find_balls(const Panel *panel, Ball balls[SIDE_COUNT]) {
    ReedQuat to_camera = reed_quat_inverse(viewpoint_rotation(&panel->shown));
    for (unsigned side = 0; side < SIDE_COUNT; side++) {
        float sign = side < AXIS_COUNT ? 1 : -1;
        unsigned axis = side % AXIS_COUNT;
        ReedVec3 seen = reed_quat_rotate(
            to_camera, reed_vec3_scale(reed_vec3(axis == 0, axis == 1, axis == 2), sign));
        Ball ball = {side, point_add_scaled(center_of(panel), (ReedVec2){seen.x, -seen.y}, ARM),
                     seen.z};

        unsigned place = side;
        for (; place > 0 && balls[place - 1].nearness > ball.nearness; place--) {
            balls[place] = balls[place - 1];
        }
        balls[place] = ball;
    }
}

/// Null when the pointer is on none.
static const Ball *pointed_ball(const Panel *panel, const Ball balls[SIDE_COUNT]) {
    for (unsigned i = SIDE_COUNT; i-- > 0;) {
        if (point_distance(balls[i].place, panel->frame.pointer) <= BALL_RADIUS + 1) {
            return &balls[i];
        }
    }
    return NULL;
}

static bool is_on_dial(const Panel *panel) {
    return panel->frame.is_hovered &&
           point_distance(center_of(panel), panel->frame.pointer) <= RADIUS;
}

static bool is_on_caption(const Panel *panel) {
    return panel->frame.is_hovered && reed_rect_contains(caption_of(panel), panel->input->pointer);
}

void compass_update(Panel *panel) {
    const ReedGuiButtonState *left = &panel->input->buttons[REED_MOUSE_LEFT];
    if (is_on_dial(panel) || is_on_caption(panel)) {
        panel_begin_gesture(panel, GESTURE_COMPASS, REED_MOUSE_LEFT);
    }
    if (panel->gesture != GESTURE_COMPASS || !left->was_released || left->has_dragged) {
        return;
    }

    Ball balls[SIDE_COUNT];
    find_balls(panel, balls);
    const Ball *ball = pointed_ball(panel, balls);

    // The axis that is looked along already leads to its opposite, which it hides.
    if (ball) {
        bool is_faced = ball->nearness > 0.999f && panel->shown.orthographic;
        viewport_look_along(panel->viewport, (ball->side + is_faced * AXIS_COUNT) % SIDE_COUNT);
    } else if (is_on_caption(panel)) {
        reed_workspace_run(panel->workspace, "orthographic");
    }
}

static void draw_ball(const Panel *panel, const Ball *ball, bool is_pointed_at) {
    static const char *const names[SIDE_COUNT] = {"+x", "+y", "+z", "-x", "-y", "-z"};
    static const char *const letters[AXIS_COUNT] = {"X", "Y", "Z"};
    static const ReedGuiColor colors[AXIS_COUNT] = {REED_GUI_AXIS_X, REED_GUI_AXIS_Y,
                                                    REED_GUI_AXIS_Z};
    ReedGui *gui = panel->frame.gui;
    ReedVec2 place = panel_to_window(panel, ball->place);
    ReedGuiColor color = colors[ball->side % AXIS_COUNT];
    ReedRect rect = {place.x - BALL_RADIUS, place.y - BALL_RADIUS, 2 * BALL_RADIUS,
                     2 * BALL_RADIUS};

    if (ball->side < AXIS_COUNT) {
        reed_gui_draw_line(gui, panel_to_window(panel, center_of(panel)), place, color, 2);
        reed_gui_draw_circle(gui, place, BALL_RADIUS, color, 0);
        reed_gui_draw_text_in(gui, rect, letters[ball->side], REED_GUI_BACKDROP, 0.5f);
    } else {
        reed_gui_draw_circle(gui, place, BALL_RADIUS - 2, reed_gui_fade(color, 0.35f), 0);
        reed_gui_draw_circle(gui, place, BALL_RADIUS - 2, color, 1.5f);
    }

    if (is_pointed_at) {
        reed_gui_draw_circle(gui, place, BALL_RADIUS + 1, 0xffffffff, 1.5f);
    }
    reed_gui_mark(gui, names[ball->side], rect);
}

void compass_draw(const Panel *panel) {
    ReedGui *gui = panel->frame.gui;
    bool is_idle = panel->gesture == GESTURE_NONE;
    bool is_lit = panel->gesture == GESTURE_COMPASS || (is_idle && is_on_dial(panel));
    reed_gui_push_scope(gui, "compass");
    reed_gui_push_font(gui, REED_GUI_FONT_SMALL);
    reed_gui_draw_circle(gui, panel_to_window(panel, center_of(panel)), RADIUS,
                         reed_gui_fade(OVERLAY_BACKDROP, is_lit ? 0.75f : 0.4f), 0);

    Ball balls[SIDE_COUNT];
    find_balls(panel, balls);
    const Ball *pointed = is_idle && is_lit ? pointed_ball(panel, balls) : NULL;
    for (unsigned i = 0; i < SIDE_COUNT; i++) {
        draw_ball(panel, &balls[i], &balls[i] == pointed);
    }

    ReedRect caption = caption_of(panel);
    reed_gui_draw_rect(gui, caption,
                       reed_gui_fade(OVERLAY_BACKDROP, is_idle && is_on_caption(panel) ? 1 : 0.55f),
                       CAPTION_HEIGHT / 2, 0);
    reed_gui_draw_text_in(gui, caption, panel->shown.orthographic ? "Orthographic" : "Perspective",
                          0xffffffff, 0.5f);
    reed_gui_mark(gui, "projection", caption);

    reed_gui_pop_font(gui);
    reed_gui_pop_scope(gui);
}
