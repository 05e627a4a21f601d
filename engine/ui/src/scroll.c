// Scrolling panels and their bars.
#include "internal.h"

// In units.
#define TRACK_WIDTH 14
#define TRACK_INSET 6
#define SHORTEST_THUMB 28

/// Room around an element that is scrolled to, for its focus ring.
#define REVEAL_MARGIN 8

/// Less than this is rounding, and nothing to scroll to.
#define LEAST_OVERFLOW 0.01f

Box scroll_window(const Element *element) {
    return box_inset(element->box, element->style->border_width, element->style->border_width);
}

Box scroll_track(const Element *element, Axis axis) {
    if (element->overflow[axis] < LEAST_OVERFLOW) {
        return (Box){0};
    }

    Axis across = other_axis(axis);
    float inset = fmaxf(TRACK_INSET, element->panel ? element->style->radius / 2 : 0);
    Box track = box_inset(element->box, inset, inset);
    track.start[across] = box_end(element->box, across) - TRACK_WIDTH;
    track.size[across] = TRACK_WIDTH;
    return track;
}

Box scroll_thumb(const Element *element, Axis axis) {
    Box thumb = scroll_track(element, axis);
    float track = thumb.size[axis];
    float seen = element->box.size[axis];
    if (track > 0) {
        thumb.size[axis] =
            REED_CLAMP(track * seen / (seen + element->overflow[axis]), SHORTEST_THUMB, track);
        thumb.start[axis] +=
            (track - thumb.size[axis]) * element->scrolled[axis] / element->overflow[axis];
    }
    return thumb;
}

/// False when it is there already, or as near as it can get.
static bool scroll_to(ReedUi *ui, const Element *element, Axis axis, float position) {
    position = REED_CLAMP(position, 0, element->overflow[axis]);
    if (!element->scroll || position == element->scrolled[axis]) {
        return false;
    }

    ReedUiScroll *scroll = reed_column_write(ui->columns[PART_SCROLL], element->entity);
    *(axis == X ? &scroll->position.x : &scroll->position.y) = position;
    return true;
}

void scroll_drag(ReedUi *ui, const Element *element, Axis axis, float place) {
    Box track = scroll_track(element, axis);
    float last = box_end(track, axis) - scroll_thumb(element, axis).size[axis];
    scroll_to(ui, element, axis,
              fraction_between(place, track.start[axis], last) * element->overflow[axis]);
}

void scroll_by(ReedUi *ui, const Element *element, Axis axis, float units) {
    for (; element && units != 0; element = element->parent) {
        // Most wheels turn one way only, which then serves a panel that scrolls the other.
        Axis own = axis == Y && !scrolls(element, Y) ? X : axis;
        if (scroll_to(ui, element, own, element->scrolled[own] + units)) {
            return;
        }
    }
}

void scroll_reveal(ReedUi *ui, const Element *element) {
    Box box = element->box;
    for (const Element *panel = element->parent; panel; panel = panel->parent) {
        for (Axis axis = X; panel->scroll && axis < AXIS_COUNT; axis++) {
            float margin = fmaxf(padding(panel, axis), REVEAL_MARGIN);
            float past_end = box_end(box, axis) + margin - box_end(panel->box, axis);
            float past_start = box.start[axis] - margin - panel->box.start[axis];
            float position = REED_CLAMP(panel->scrolled[axis] + REED_CLAMP(0, past_end, past_start),
                                        0, panel->overflow[axis]);

            box.start[axis] -= position - panel->scrolled[axis];
            scroll_to(ui, panel, axis, position);
        }
    }
}
