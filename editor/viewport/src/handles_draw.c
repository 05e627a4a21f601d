// How the gizmo looks.
#include "panel.h"

#include <stdio.h>

#define LINE_WIDTH 2.5f
#define HEAD_LENGTH 16.0f
#define HEAD_RADIUS 6.0f
#define KNOB_RADIUS 5.5f
#define NOTE_OFFSET 26.0f

#define SHADE_COLOR 0x00000050
#define CENTER_COLOR 0xf0f0f0ff
#define LIT_COLOR 0xffe14dff

static const char *const handle_names[HANDLE_NONE] = {"x", "y", "z", "yz", "zx", "xy", "center"};

static ReedGuiColor color_of(Handle handle) {
    static const ReedGuiColor colors[AXIS_COUNT] = {0xf5414fff, 0x7ed32bff, 0x2f86ffff};
    return handle == HANDLE_CENTER ? CENTER_COLOR : colors[handle % AXIS_COUNT];
}

static void draw_path(ReedGui *gui, const HandleShape *shape, ReedGuiColor color, float width) {
    reed_gui_draw_path(gui, shape->points, shape->count, shape->is_filled, SHADE_COLOR, width + 2);
    reed_gui_draw_path(gui, shape->points, shape->count, shape->is_filled, color, width);
}

static void draw_arm(ReedGui *gui, GizmoMode mode, HandleShape shape, ReedGuiColor color) {
    ReedVec2 tip = shape.points[1];
    ReedVec2 run = point_subtract(tip, shape.points[0]);
    ReedVec2 along = point_scale(run, 1 / fmaxf(sqrtf(point_dot(run, run)), 1));
    ReedVec2 across = {-along.y, along.x};

    if (mode == GIZMO_SCALE) {
        ReedRect knob = {tip.x - KNOB_RADIUS, tip.y - KNOB_RADIUS, 2 * KNOB_RADIUS,
                         2 * KNOB_RADIUS};
        draw_path(gui, &shape, color, LINE_WIDTH);
        reed_gui_draw_rect(gui, knob, SHADE_COLOR, 2, 3);
        reed_gui_draw_rect(gui, knob, color, 2, 0);
        return;
    }

    ReedVec2 neck = point_add_scaled(tip, along, -HEAD_LENGTH);
    ReedVec2 head[] = {tip, point_add_scaled(neck, across, HEAD_RADIUS),
                       point_add_scaled(neck, across, -HEAD_RADIUS)};
    shape.points[1] = neck;
    reed_gui_draw_path(gui, head, REED_COUNT(head), true, SHADE_COLOR, 2);
    draw_path(gui, &shape, color, LINE_WIDTH);
    reed_gui_draw_polygon(gui, head, REED_COUNT(head), color);
}

static void mark(ReedGui *gui, Handle handle, const HandleShape *shape) {
    // Where rings cross, a test could not say which it meant.
    ReedVec2 place = shape->points[shape->count * 3 / 8];
    if (shape->is_filled || shape->count == 2) {
        place = point_scale(point_add(shape->points[0], shape->points[shape->count / 2]), 0.5f);
    }
    reed_gui_mark(gui, handle_names[handle], (ReedRect){place.x - 1, place.y - 1, 2, 2});
}

static void draw_handle(const Panel *panel, const Gizmo *gizmo, Handle handle, float stretch) {
    ReedGui *gui = panel->frame.gui;
    HandleShape shape = gizmo_shape(gizmo, &panel->frame.lens, handle);
    if (shape.count == 0) {
        return;
    }

    ReedVec2 origin = reed_lens_project(&panel->frame.lens, gizmo->origin);
    for (uint32_t i = 0; i < shape.count; i++) {
        ReedVec2 offset = point_subtract(shape.points[i], origin);
        shape.points[i] = panel_to_window(panel, point_add_scaled(origin, offset, stretch));
    }
    mark(gui, handle, &shape);

    bool is_lit = handle == panel->hovered_handle;
    ReedGuiColor color = is_lit ? LIT_COLOR : color_of(handle);
    if (shape.is_filled) {
        shape.count -= handle == HANDLE_CENTER;
        reed_gui_draw_polygon(gui, shape.points, shape.count,
                              reed_gui_fade(color, is_lit ? 0.7f : 0.4f));
        draw_path(gui, &shape, color, 1.5f);
    } else if (gizmo->mode == GIZMO_ROTATE) {
        draw_path(gui, &shape, color, handle == HANDLE_CENTER && !is_lit ? 1.5f : LINE_WIDTH);
    } else {
        draw_arm(gui, gizmo->mode, shape, color);
    }
}

/// A line through the whole picture, along one of the axes that are being dragged.
static void draw_guide(const Panel *panel, const Gizmo *gizmo, Handle axis) {
    HandleShape shape = gizmo_shape(gizmo, &panel->frame.lens, axis);
    if (shape.count == 2) {
        ReedVec2 start = panel_to_window(panel, shape.points[0]);
        ReedVec2 run = point_subtract(shape.points[1], shape.points[0]);
        float reach = (panel->frame.rect.width + panel->frame.rect.height) /
                      fmaxf(sqrtf(point_dot(run, run)), 1);
        reed_gui_draw_line(panel->frame.gui, point_add_scaled(start, run, -reach),
                           point_add_scaled(start, run, reach), reed_gui_fade(color_of(axis), 0.7f),
                           1);
    }
}

static ReedVec2 ring_point(const Panel *panel, float degrees) {
    const GizmoDrag *drag = &panel->drag;
    const ReedLens *lens = &panel->frame.lens;
    float radius = drag->handle == HANDLE_CENTER ? GIZMO_OUTER_RING : GIZMO_RING;

    ReedQuat turn = reed_quat_from_axis(drag->axis, reed_radians(degrees));
    ReedVec3 point = reed_vec3_add_scaled(
        drag->gizmo.origin, reed_quat_rotate(turn, reed_vec3_normalize(drag->grip)),
        radius * reed_lens_metres_per_pixel(lens, drag->gizmo.origin));
    return panel_to_window(panel, reed_lens_project(lens, point));
}

/// The whole ring, and the slice of it that has been turned through.
static void draw_turn(const Panel *panel) {
    ReedGui *gui = panel->frame.gui;
    ReedGuiColor color = color_of(panel->drag.handle);
    float degrees = fmodf(panel->change.degrees, 360);
    ReedVec2 center =
        panel_to_window(panel, reed_lens_project(&panel->frame.lens, panel->drag.gizmo.origin));

    // Each half of a slice is convex.
    for (int half = 0; half < 2 && degrees != 0; half++) {
        ReedVec2 slice[RING_SEGMENTS / 2 + 2] = {center};
        for (int i = 0; i <= RING_SEGMENTS / 2; i++) {
            slice[i + 1] =
                ring_point(panel, degrees * ((float)i / RING_SEGMENTS + (float)half / 2));
        }
        reed_gui_draw_polygon(gui, slice, REED_COUNT(slice), reed_gui_fade(color, 0.3f));
    }

    HandleShape ring = {.count = RING_SEGMENTS, .is_filled = true};
    for (int i = 0; i < RING_SEGMENTS; i++) {
        ring.points[i] = ring_point(panel, 360.0f * (float)i / RING_SEGMENTS);
    }
    draw_path(gui, &ring, color, LINE_WIDTH);
    reed_gui_draw_line(gui, center, ring_point(panel, 0), color, 1.5f);
    reed_gui_draw_line(gui, center, ring_point(panel, degrees), LIT_COLOR, LINE_WIDTH);
}

static bool acts_on(Handle handle, Handle axis) {
    return handle == HANDLE_CENTER || (handle % AXIS_COUNT == axis) != handle_is_plane(handle);
}

static void draw_readout(const Panel *panel) {
    const GizmoChange *change = &panel->change;
    GizmoMode mode = change->gizmo.mode;
    ReedVec3 amount = mode == GIZMO_MOVE ? change->shift : change->factors;
    float amounts[AXIS_COUNT] = {amount.x, amount.y, amount.z};

    char text[128] = "";
    for (Handle axis = HANDLE_X; axis <= HANDLE_Z && mode != GIZMO_ROTATE; axis++) {
        size_t length = strlen(text);
        if (acts_on(panel->drag.handle, axis)) {
            snprintf(text + length, sizeof text - length,
                     mode == GIZMO_MOVE ? "%s%c %+.2f m" : "%s%c ×%.2f", length ? "    " : "",
                     'X' + axis, amounts[axis]);
        }
    }
    if (mode == GIZMO_ROTATE) {
        snprintf(text, sizeof text, "%+.1f°", change->degrees);
    }
    overlay_note(panel, point_add(panel->frame.pointer, (ReedVec2){0, NOTE_OFFSET}), text);
}

static void draw_drag(const Panel *panel) {
    const GizmoDrag *drag = &panel->drag;
    Gizmo gizmo = drag->gizmo;
    gizmo.origin =
        reed_vec3_add(gizmo.origin, reed_quat_rotate(gizmo.rotation, panel->change.shift));

    if (gizmo.mode == GIZMO_ROTATE) {
        draw_turn(panel);
    } else {
        ReedVec3 factors = panel->change.factors;
        float stretches[AXIS_COUNT] = {factors.x, factors.y, factors.z};
        for (Handle axis = HANDLE_X; axis <= HANDLE_Z; axis++) {
            if (drag->handle != HANDLE_CENTER && acts_on(drag->handle, axis)) {
                draw_guide(panel, &gizmo, axis);
            }
            draw_handle(panel, &gizmo, axis, stretches[axis]);
        }
        if (drag->handle > HANDLE_Z) {
            draw_handle(panel, &gizmo, drag->handle, 1);
        }
    }
    draw_readout(panel);
}

void handles_draw(const Panel *panel) {
    static const Handle back_to_front[] = {HANDLE_YZ, HANDLE_ZX, HANDLE_XY,    HANDLE_X,
                                           HANDLE_Y,  HANDLE_Z,  HANDLE_CENTER};
    Gizmo gizmo;
    reed_gui_push_scope(panel->frame.gui, "gizmo");

    if (panel->gesture == GESTURE_GIZMO) {
        draw_drag(panel);
    } else if (handles_gizmo(panel, &gizmo)) {
        for (size_t i = 0; i < REED_COUNT(back_to_front); i++) {
            draw_handle(panel, &gizmo, back_to_front[i], 1);
        }
    }
    reed_gui_pop_scope(panel->frame.gui);
}
