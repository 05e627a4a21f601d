// The outline of the brush, laid on the surface by the rays that would paint there.
#include "tool.h"

enum {
    /// A multiple of eight, so that a square's corners are among them.
    RING_POINTS = 96,
    EDGE_STEPS = 24,
    EDGE_HALVINGS = 8,
    DOTS_ACROSS = 21,
};

#define SHADOW 0x00000066u
#define THICKNESS 2.0f
#define DOT_RADIUS 2.0f
#define HANGING_OPACITY 0.3f

/// The stalk that shows the normal, as a share of the size.
#define STALK 0.25f

typedef struct RingPoint {
    ReedVec2 place; ///< In the window.
    bool is_seen, is_on_surface;
} RingPoint;

ReedGuiColor gui_color_of(ReedColor color) {
    return __builtin_bswap32(reed_color_encode(color));
}

static RingPoint project(const ReedViewportFrame *frame, ReedVec3 point) {
    if (reed_lens_depth(&frame->lens, point) <= frame->lens.near) {
        return (RingPoint){0};
    }
    ReedVec2 place = reed_lens_project(&frame->lens, point);
    return (RingPoint){{frame->rect.x + place.x, frame->rect.y + place.y}, true, true};
}

static RingPoint lay(Tool *tool, const ReedViewportFrame *frame, const Footprint *footprint,
                     ReedVec2 place) {
    SurfaceHit hit = {.point = footprint_point(footprint, place)};
    bool has_hit = surfaces_cast(&tool->brush->surfaces, footprint_probe(footprint, place), &hit);
    RingPoint point = project(frame, hit.point);
    point.is_on_surface = has_hit;
    return point;
}

/// The outermost place of the shape in one direction from its middle.
static ReedVec2 find_edge(Shape shape, float angle) {
    float longer = fmaxf(fabsf(cosf(angle)), fabsf(sinf(angle)));
    ReedVec2 border = {cosf(angle) / longer, sinf(angle) / longer};

    float step = 1.0f / EDGE_STEPS;
    float share = 1;
    while (share > step &&
           shape_cover(shape, (ReedVec2){border.x * share, border.y * share}) == 0) {
        share -= step;
    }
    for (int i = 0; i < EDGE_HALVINGS; i++) {
        step /= 2;
        ReedVec2 further = {border.x * (share + step), border.y * (share + step)};
        share += shape_cover(shape, further) > 0 ? step : 0;
    }
    return (ReedVec2){border.x * share, border.y * share};
}

static void draw_piece(ReedGui *gui, RingPoint from, RingPoint to, ReedGuiColor color,
                       float thickness) {
    if (from.is_seen && to.is_seen) {
        float opacity = from.is_on_surface && to.is_on_surface ? 1 : HANGING_OPACITY;
        reed_gui_draw_line(gui, from.place, to.place, reed_gui_fade(color, opacity), thickness);
    }
}

/// An outline says little about a picture, so that is shown in dots.
static void draw_mask(Tool *tool, const ReedViewportFrame *frame, const Footprint *footprint,
                      ReedGuiColor color) {
    for (int row = 0; row < DOTS_ACROSS; row++) {
        for (int column = 0; column < DOTS_ACROSS; column++) {
            ReedVec2 place = {(float)(2 * column + 1) / DOTS_ACROSS - 1,
                              (float)(2 * row + 1) / DOTS_ACROSS - 1};
            float cover = shape_cover(footprint->shape, place);
            RingPoint dot = cover > 0 ? lay(tool, frame, footprint, place) : (RingPoint){0};
            if (dot.is_seen && dot.is_on_surface) {
                reed_gui_draw_circle(frame->gui, dot.place, DOT_RADIUS, reed_gui_fade(color, cover),
                                     0);
            }
        }
    }
}

void ring_draw(Tool *tool, const ReedViewportFrame *frame, const Footprint *footprint) {
    ReedGui *gui = frame->gui;
    Action action = tool_action(tool, reed_gui_input(gui));
    ReedGuiColor color =
        action == ACTION_ERASE ? REED_GUI_ERROR : gui_color_of(tool->brush->settings.ring_color);

    // Filling has no shape.
    RingPoint ring[RING_POINTS] = {0};
    for (int i = 0; i < RING_POINTS && action != ACTION_FILL; i++) {
        ring[i] = lay(tool, frame, footprint,
                      find_edge(footprint->shape, 2 * REED_PI * (float)i / RING_POINTS));
    }
    for (int i = 0; i < RING_POINTS; i++) {
        draw_piece(gui, ring[i], ring[(i + 1) % RING_POINTS], SHADOW, THICKNESS + 2);
    }
    for (int i = 0; i < RING_POINTS; i++) {
        draw_piece(gui, ring[i], ring[(i + 1) % RING_POINTS], color, THICKNESS);
    }
    if (footprint->shape.mask && action != ACTION_FILL) {
        draw_mask(tool, frame, footprint, color);
    }

    RingPoint foot = project(frame, footprint->center);
    ReedVec3 tip =
        reed_vec3_add_scaled(footprint->center, footprint->normal, footprint->radius * STALK);
    draw_piece(gui, foot, project(frame, tip), SHADOW, THICKNESS + 2);
    draw_piece(gui, foot, project(frame, tip), color, THICKNESS);
    if (foot.is_seen) {
        reed_gui_draw_circle(gui, foot.place, DOT_RADIUS + 1, color, 0);
        reed_gui_mark(gui, "ring", (ReedRect){foot.place.x - 1, foot.place.y - 1, 2, 2});
    }
}
