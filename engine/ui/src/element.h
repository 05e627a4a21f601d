/// An element as layout leaves it. All of it follows from components and the window's size, but for
/// the few members that say otherwise.
#pragma once

#include "label.h"
#include "styles.h"

typedef enum Axis {
    X,
    Y,
    AXIS_COUNT,
} Axis;

typedef struct Box {
    float start[AXIS_COUNT], size[AXIS_COUNT];
} Box;

/// Larger than any window, and small enough that adding to it loses less than a unit.
#define EVERYWHERE ((Box){{-0x1p20f, -0x1p20f}, {0x1p21f, 0x1p21f}})

/// What an element asks for along one axis, and how little of that it can do with.
typedef struct Extent {
    float natural, least;
} Extent;

/// From the pixels of an element's layout to those of the window.
typedef struct Projection {
    float zoom;
    float shift[AXIS_COUNT];
    Box clip; ///< In the window.
} Projection;

typedef struct Element Element;

struct Element {
    ReedEntity entity;
    Element *root, *parent, *first_child, *next;
    uint32_t place; ///< Greater than that of any earlier sibling.

    // Its components. Only `placement` is never null.
    const ReedUiElement *placement;
    const ReedUiLayout *layout;
    const ReedUiFollow *follow;
    const ReedUiText *text;
    const ReedUiImage *image;
    const ReedUiPanel *panel;
    const ReedUiScroll *scroll;
    const ReedUiBar *bar;
    const ReedUiButton *button;
    const ReedUiToggle *toggle;
    const ReedUiSlider *slider;
    const ReedUiDropdown *dropdown;
    const ReedUiTextField *field;

    Kind kind;
    const ReedUiStyle *style;
    float font_size;
    bool is_disabled;   ///< It is a control that is greyed out, or lies within one.
    bool click_through; ///< Counting its ancestors, as does...
    float opacity;

    Label label;               ///< Its text, or its field's.
    REED_ARRAY(Label) options; ///< Of a drop-down. A field's one is its placeholder.

    // In units. Those of a follower and its descendants count from the point that it follows.
    Extent extents[AXIS_COUNT];
    Box box, clip;
    float scrolled[AXIS_COUNT], overflow[AXIS_COUNT];

    // Of a root.
    uint32_t scene_height;
    uint32_t first_painted, painted_count;
    float shift[AXIS_COUNT]; ///< Units to the point that it follows.
    float distance;          ///< Metres to it.
    bool is_out_of_sight;

    // Changed by ticks.
    bool has_appeared; ///< `autofocus` has had its chance.
    float warmth;      ///< How far its look has gone towards `hover`, from 0 to 1.
    float knob_lag;    ///< How much of its way a toggle's knob has yet to slide.

    // Changed by frames.
    Projection projection;
    float drawn_shift[AXIS_COUNT];
    bool was_drawn, is_gliding; ///< Of a follower.
};

typedef REED_ARRAY(Element *) ElementArray;

static inline float along(ReedVec2 pair, Axis axis) {
    return axis == X ? pair.x : pair.y;
}

static inline Axis other_axis(Axis axis) {
    return axis == X ? Y : X;
}

/// Halves go up on both sides of zero, so that moving a box by a whole number keeps its size.
static inline float nearest_whole(float value) {
    return floorf(value + 0.5f);
}

static inline float box_end(Box box, Axis axis) {
    return box.start[axis] + box.size[axis];
}

static inline float box_middle(Box box, Axis axis) {
    return box.start[axis] + box.size[axis] / 2;
}

static inline ReedVec2 box_center(Box box) {
    return (ReedVec2){box_middle(box, X), box_middle(box, Y)};
}

static inline Box box_around(ReedVec2 center, float width, float height) {
    return (Box){{center.x - width / 2, center.y - height / 2}, {width, height}};
}

static inline bool box_is_empty(Box box) {
    return !(box.size[X] > 0 && box.size[Y] > 0);
}

static inline bool box_contains(Box box, ReedVec2 point) {
    return point.x >= box.start[X] && point.x < box_end(box, X) && point.y >= box.start[Y] &&
           point.y < box_end(box, Y);
}

static inline Box box_inset(Box box, float x, float y) {
    return (Box){{box.start[X] + x, box.start[Y] + y},
                 {fmaxf(box.size[X] - 2 * x, 0), fmaxf(box.size[Y] - 2 * y, 0)}};
}

static inline Box box_intersect(Box a, Box b) {
    Box both;
    for (Axis axis = X; axis < AXIS_COUNT; axis++) {
        both.start[axis] = fmaxf(a.start[axis], b.start[axis]);
        both.size[axis] = fmaxf(fminf(box_end(a, axis), box_end(b, axis)) - both.start[axis], 0);
    }
    return both;
}

static inline bool is_control(const Element *element) {
    return element->kind >= KIND_BUTTON;
}

static inline bool has_label(const Element *element) {
    return element->text && element->kind < KIND_SLIDER;
}

static inline bool scrolls(const Element *element, Axis axis) {
    return element->scroll && (axis == X ? element->scroll->horizontal : element->scroll->vertical);
}

static inline float line_height(const Element *element) {
    return element->font_size * element->style->line_height;
}

static inline float padding(const Element *element, Axis axis) {
    return along(element->style->padding, axis) +
           (element->layout ? along(element->layout->padding, axis) : 0);
}

static inline Box content_box(const Element *element) {
    return box_inset(element->box, padding(element, X), padding(element, Y));
}

/// Whether `element` is `ancestor` or lies within it.
static inline bool is_within(const Element *element, const Element *ancestor) {
    while (element && element != ancestor) {
        element = element->parent;
    }
    return element != NULL;
}

/// How far `value` is from `min` to `max`, from 0 to 1.
static inline float fraction_between(float value, float min, float max) {
    return REED_CLAMP((value - min) / (max - min), 0, 1);
}
