// Flying, orbiting, panning and zooming.
#include "panel.h"

#include <reed/clock.h>

#define LOOK_DEGREES_PER_POINT 0.15f
#define ORBIT_DEGREES_PER_POINT 0.35f
#define ZOOM_PER_NOTCH 0.85f
#define SPEED_PER_NOTCH 1.25f
#define SPRINT_FACTOR 4.0f
#define LEAST_SPEED 0.01f
#define GREATEST_SPEED 10000.0f
#define LONGEST_STEP 0.25f
#define SPEED_NOTE_SECONDS 1.5

/// A glide covers all but 1/e of what is left in this time.
#define GLIDE_SECONDS 0.05f

/// The Create commands put things at the pivot, rounded to this share of a metre.
#define SPAWN_STEPS_PER_METRE 10.0f

static float key_axis(const ReedGuiInput *input, const char *negative, const char *positive) {
    return (float)input->keys[reed_key_from_name(positive)] -
           (float)input->keys[reed_key_from_name(negative)];
}

static void leave_axis_view(Viewport *viewport, ReedViewpoint *view) {
    view->orthographic &= !viewport->is_axis_view;
    viewport->is_axis_view = false;
}

static void fly(Panel *panel, ReedViewpoint *view) {
    const ReedGuiInput *input = panel->input;
    ReedGui *gui = panel->frame.gui;
    float *speed = &panel->viewport->settings.fly_speed;
    reed_gui_capture_pointer(gui);
    reed_gui_claim_keys(gui);

    if (input->wheel.y != 0) {
        *speed *= powf(SPEED_PER_NOTCH, input->wheel.y);
        *speed = REED_CLAMP(*speed, LEAST_SPEED, GREATEST_SPEED);
        panel->speed_shown_until = reed_clock_seconds() + SPEED_NOTE_SECONDS;
    }

    ReedVec3 way = {key_axis(input, "A", "D"), key_axis(input, "Q", "E"),
                    key_axis(input, "S", "W")};
    if (reed_vec3_length(way) > 0) {
        // The time before the key went down is no part of the flight.
        float seconds = panel->is_flying ? fminf((float)input->seconds, LONGEST_STEP) : 0;
        float metres = *speed * (input->shift ? SPRINT_FACTOR : 1) * seconds;
        viewpoint_fly(view, reed_vec3_scale(reed_vec3_normalize(way), metres));
        reed_gui_request_frame(gui, 0);
    }
    panel->is_flying = reed_vec3_length(way) > 0;

    if (panel->is_flying || input->motion.x != 0 || input->motion.y != 0) {
        leave_axis_view(panel->viewport, view);
        viewpoint_look(view, -input->motion.x * LOOK_DEGREES_PER_POINT,
                       -input->motion.y * LOOK_DEGREES_PER_POINT);
    }
}

static void orbit(Panel *panel, ReedViewpoint *view, ReedVec2 travel) {
    if (travel.x != 0 || travel.y != 0) {
        leave_axis_view(panel->viewport, view);
        viewpoint_orbit(view, -travel.x * ORBIT_DEGREES_PER_POINT,
                        -travel.y * ORBIT_DEGREES_PER_POINT);
    }
}

static void begin_gesture(Panel *panel) {
    Gesture drag = panel->input->shift ? GESTURE_PAN : GESTURE_ORBIT;
    if (panel_begin_gesture(panel, GESTURE_FLY, REED_MOUSE_RIGHT) ||
        panel_begin_gesture(panel, drag, REED_MOUSE_MIDDLE) ||
        (panel->input->alt && panel_begin_gesture(panel, drag, REED_MOUSE_LEFT))) {
        panel->is_flying = false;
        panel->last_pointer = panel->frame.pointer;
    }
}

/// Returns whether the user has the camera in hand.
static bool steer(Panel *panel, ReedViewpoint *view, ReedVec2 size) {
    const ReedViewportFrame *frame = &panel->frame;
    ReedVec2 travel = point_subtract(frame->pointer, panel->last_pointer);
    panel->last_pointer = frame->pointer;

    if (panel->gesture == GESTURE_FLY) {
        fly(panel, view);
    } else if (panel->gesture == GESTURE_PAN) {
        viewpoint_pan(view, size, travel);
        reed_gui_set_cursor(frame->gui, REED_CURSOR_MOVE);
    } else if (panel->gesture == GESTURE_ORBIT ||
               (panel->gesture == GESTURE_COMPASS &&
                panel->input->buttons[REED_MOUSE_LEFT].has_dragged)) {
        orbit(panel, view, travel);
    } else {
        return false;
    }
    return true;
}

static void glide(Panel *panel, const ReedViewpoint *view) {
    float share = 1 - expf(-(float)panel->input->seconds / GLIDE_SECONDS);
    ReedViewpoint next = viewpoint_blend(&panel->shown, view, share);
    float left = reed_vec3_distance(viewpoint_eye(&next), viewpoint_eye(view)) +
                 reed_vec3_distance(next.pivot, view->pivot) +
                 fabsf(reed_radians(remainderf(next.yaw - view->yaw, 360))) * view->distance;

    // Far from the origin, rounding can keep the last small step from ever being taken.
    float rounding = reed_vec3_length(view->pivot) * 1e-5f;
    panel->viewport->glides &= left > view->distance / 500 + rounding;
    panel->shown = panel->viewport->glides ? next : *view;
    if (panel->viewport->glides) {
        reed_gui_request_frame(panel->frame.gui, 0);
    }
}

static float round_for_spawning(float metres) {
    return roundf(metres * SPAWN_STEPS_PER_METRE) / SPAWN_STEPS_PER_METRE + 0.0f;
}

void navigation_update(Panel *panel) {
    Viewport *viewport = panel->viewport;
    ReedViewportFrame *frame = &panel->frame;
    ReedVec2 size = {frame->rect.width, frame->rect.height};
    if (play_shows_game_camera(viewport)) {
        frame->lens = reed_lens_of(&panel->stage->camera, size);
        return;
    }

    ReedViewpoint *view = viewport_view(viewport);
    begin_gesture(panel);
    if (steer(panel, view, size)) {
        viewport->glides = false;
    } else if (frame->is_hovered && panel->gesture == GESTURE_NONE && panel->input->wheel.y != 0) {
        viewpoint_zoom(view, size, frame->pointer, powf(ZOOM_PER_NOTCH, panel->input->wheel.y));
        viewport->glides = true;
    }
    glide(panel, view);

    ReedRenderCamera camera = viewpoint_camera(&panel->shown);
    frame->lens = reed_lens_of(&camera, size);
    reed_editor_set_spawn_point(viewport->editor, reed_vec3(round_for_spawning(view->pivot.x),
                                                            round_for_spawning(view->pivot.y),
                                                            round_for_spawning(view->pivot.z)));
}
