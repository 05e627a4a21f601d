// Gives each element its box, one axis at a time, from the roots down.
#include "internal.h"

/// The stretch of one axis in which children are placed.
typedef struct Span {
    float start, size;
} Span;

static float wanted_size(const Element *element, Axis axis, float room) {
    const ReedUiElement *placement = element->placement;
    return has_own_size(element, axis)
               ? fmaxf(along(placement->size, axis) + along(placement->relative_size, axis) * room,
                       0)
               : element->extents[axis].natural;
}

/// Content gives way, as far as it can, where `available` is less than it wants.
static float fitted_size(const Element *element, Axis axis, float room, float available) {
    Extent extent = element->extents[axis];
    return has_own_size(element, axis) ? wanted_size(element, axis, room)
                                       : REED_CLAMP(available, extent.least, extent.natural);
}

static void put(Element *element, Axis axis, float room, Span span) {
    const ReedUiElement *placement = element->placement;
    element->box.start[axis] = span.start + along(placement->offset, axis) +
                               along(placement->relative_offset, axis) * room;
    element->box.size[axis] = span.size;
}

static float anchor_fraction(const Element *element, Axis axis) {
    uint32_t anchor = element->placement->anchor;
    return (float)(axis == X ? anchor % 3 : anchor / 3) / 2;
}

static void put_at_anchor(Element *element, Axis axis, Span room) {
    // An offset from an edge is as a rule a margin, which the other edge deserves too.
    float margins = 2 * fabsf(along(element->placement->offset, axis));
    bool has_margins = anchor_fraction(element, axis) != 0.5f && margins < room.size / 2;
    float size = fitted_size(element, axis, room.size, room.size - (has_margins ? margins : 0));

    float start = element->follow
                      ? -size * anchor_fraction(element, axis)
                      : room.start + (room.size - size) * anchor_fraction(element, axis);
    put(element, axis, room.size, (Span){start, size});
}

static void put_across(Element *element, Axis axis, Span room, ReedUiAlign align) {
    bool stretches = align == REED_UI_ALIGN_STRETCH && !has_own_size(element, axis) &&
                     element->kind != KIND_IMAGE;
    float size = stretches ? room.size : fitted_size(element, axis, room.size, room.size);
    float fraction = align == REED_UI_ALIGN_START ? 0 : align == REED_UI_ALIGN_END ? 1 : 0.5f;
    put(element, axis, room.size, (Span){room.start + (room.size - size) * fraction, size});
}

/// What the children of a row or a column want along it.
typedef struct Demand {
    uint32_t count;
    float size, grow, slack;
} Demand;

static float slack_of(const Element *element, Axis axis) {
    return element->extents[axis].natural - element->extents[axis].least;
}

static Demand add_up(const Element *parent, Axis axis, float room) {
    Demand demand = {.size = -parent->layout->spacing};
    for (const Element *child = parent->first_child; child; child = child->next) {
        if (!child->placement->floating) {
            demand.count++;
            demand.size += wanted_size(child, axis, room) + parent->layout->spacing;
            demand.grow += child->placement->grow;
            demand.slack += slack_of(child, axis);
        }
    }
    return demand;
}

static void put_along(Element *parent, Axis axis, Span room) {
    Demand demand = add_up(parent, axis, room.size);
    float spare = room.size - demand.size;
    float growth = spare > 0 && demand.grow > 0 ? spare / demand.grow : 0;
    float shrinkage = spare < 0 && demand.slack > 0 ? fminf(-spare / demand.slack, 1) : 0;
    spare = growth > 0 ? 0 : fmaxf(spare, 0);

    ReedUiJustify justify = parent->layout->justify;
    bool spreads = justify == REED_UI_JUSTIFY_SPACE_BETWEEN && demand.count > 1;
    float gap = parent->layout->spacing + (spreads ? spare / (float)(demand.count - 1) : 0);
    float start = room.start + (justify == REED_UI_JUSTIFY_CENTER ? spare / 2
                                : justify == REED_UI_JUSTIFY_END  ? spare
                                                                  : 0);

    for (Element *child = parent->first_child; child; child = child->next) {
        if (!child->placement->floating) {
            float size = wanted_size(child, axis, room.size) + growth * child->placement->grow -
                         shrinkage * slack_of(child, axis);
            put(child, axis, room.size, (Span){start, size});
            start += size + gap;
        }
    }
}

/// In a scrolling panel, that is all of the room that its children want, and it moves.
static Span room_inside(Element *parent, Axis axis) {
    Box content = content_box(parent);
    float wanted = scrolls(parent, axis) ? measure_children(parent, axis).natural : 0;
    float position = parent->scroll ? along(parent->scroll->position, axis) : 0;

    parent->overflow[axis] = fmaxf(wanted - content.size[axis], 0);
    parent->scrolled[axis] = REED_CLAMP(position, 0, parent->overflow[axis]);
    return (Span){content.start[axis] - parent->scrolled[axis],
                  content.size[axis] + parent->overflow[axis]};
}

static void put_children(Element *parent, Axis axis) {
    const ReedUiLayout *layout = parent->layout;
    bool flows = layout && (layout->direction == REED_UI_FLOW_ROW) == (axis == X);
    Span room = room_inside(parent, axis);
    if (flows) {
        put_along(parent, axis, room);
    }

    for (Element *child = parent->first_child; child; child = child->next) {
        if (child->placement->floating) {
            put_at_anchor(child, axis, (Span){parent->box.start[axis], parent->box.size[axis]});
        } else if (!layout) {
            put_at_anchor(child, axis, room);
        } else if (!flows) {
            put_across(child, axis, room, layout->align);
        }
    }
}

void layout_tree(ReedUi *ui) {
    for (Axis axis = X; axis < AXIS_COUNT; axis++) {
        measure_tree(ui, axis);
        REED_ARRAY_EACH(element, &ui->elements) {
            if (!(*element)->parent) {
                put_at_anchor(*element, axis, (Span){0, window_box(ui).size[axis]});
            }
            put_children(*element, axis);
        }
    }

    REED_ARRAY_EACH(element, &ui->elements) {
        const Element *parent = (*element)->parent;
        (*element)->clip = !parent          ? EVERYWHERE
                           : parent->scroll ? box_intersect(parent->clip, scroll_window(parent))
                                            : parent->clip;
    }
}
