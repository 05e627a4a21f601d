// How much room each element asks for. Widths come first, since wrapped text's height follows.
#include "internal.h"

// In ems.
#define SWITCH_WIDTH 2.2f
#define SWITCH_HEIGHT 1.25f
#define ARROW_WIDTH 0.6f
#define ORNAMENT_GAP 0.7f

static float ornament_width(const Element *element) {
    return element->font_size * (element->kind == KIND_TOGGLE     ? SWITCH_WIDTH
                                 : element->kind == KIND_DROPDOWN ? ARROW_WIDTH
                                                                  : 0);
}

/// The ornament, and the gap between it and the text.
static float width_beside_label(const Element *element) {
    float width = ornament_width(element);
    bool has_gap = width > 0 && (element->text || element->dropdown);
    return width + (has_gap ? element->font_size * ORNAMENT_GAP : 0);
}

Box label_box(const Element *element) {
    Box box = content_box(element);
    box.size[X] = fmaxf(box.size[X] - width_beside_label(element), 0);
    return box;
}

Box ornament_box(const Element *element) {
    Box content = content_box(element);
    float width = ornament_width(element);
    return box_around((ReedVec2){box_end(content, X) - width / 2, box_middle(content, Y)}, width,
                      element->font_size * SWITCH_HEIGHT);
}

bool has_own_size(const Element *element, Axis axis) {
    return along(element->placement->size, axis) > 0 ||
           along(element->placement->relative_size, axis) > 0;
}

static Extent larger(Extent a, Extent b) {
    return (Extent){fmaxf(a.natural, b.natural), fmaxf(a.least, b.least)};
}

static Extent measure_label_width(const Element *element) {
    Extent ems = {0};
    if (has_label(element)) {
        const Label *label = &element->label;
        ems = (Extent){label->natural_width,
                       element->text->wrap ? label->least_width : label->natural_width};
    }
    for (uint32_t i = 0; element->kind == KIND_DROPDOWN && i < element->options.count; i++) {
        ems.natural = fmaxf(ems.natural, element->options.items[i].natural_width);
    }

    float beside = width_beside_label(element);
    return (Extent){ems.natural * element->font_size + beside,
                    ems.least * element->font_size + beside};
}

static Extent measure_label_height(Element *element) {
    float lines = element->kind == KIND_DROPDOWN || element->kind == KIND_TEXT_FIELD ? 1 : 0;
    if (has_label(element)) {
        float width = label_box(element).size[X] / element->font_size;
        label_wrap(&element->label, element->text->wrap ? width : INFINITY);
        lines = (float)element->label.lines.count;
    }
    return (Extent){lines * line_height(element), lines * line_height(element)};
}

static ReedName own_image(const Element *element) {
    return element->kind == KIND_BUTTON && element->button->image.id != 0 ? element->button->image
           : element->kind == KIND_BAR                                    ? element->bar->image
           : element->image                                               ? element->image->image
                                                                          : (ReedName){0};
}

/// An image keeps its shape if only one side is settled, unless it is sliced.
static float measure_image(ReedUi *ui, const Element *element, Axis axis) {
    ReedVec2 size = images_size(&ui->images, own_image(element));
    ReedUiSlice slice = element->image ? element->image->slice : (ReedUiSlice){0};
    float height = element->placement->size.y;
    if (size.x == 0 || element->kind != KIND_IMAGE || element->first_child ||
        slice.left + slice.top + slice.right + slice.bottom > 0) {
        return along(size, axis);
    }
    return axis == Y    ? element->box.size[X] * size.y / size.x
           : height > 0 ? height * size.x / size.y
                        : size.x;
}

Extent measure_children(const Element *element, Axis axis) {
    const ReedUiLayout *layout = element->layout;
    bool adds_up = layout && (layout->direction == REED_UI_FLOW_ROW) == (axis == X);
    Extent total = {0};
    float gap = 0;
    for (const Element *child = element->first_child; child; child = child->next) {
        Extent extent = child->extents[axis];
        if (child->placement->floating) {
            continue;
        }

        if (adds_up) {
            extent =
                (Extent){total.natural + gap + extent.natural, total.least + gap + extent.least};
            gap = layout->spacing;
        }
        total = adds_up ? extent : larger(total, extent);
    }
    return total;
}

static Extent measure(ReedUi *ui, Element *element, Axis axis) {
    Extent content = axis == X ? measure_label_width(element) : measure_label_height(element);
    if (has_own_size(element, axis)) {
        float size = fmaxf(along(element->placement->size, axis), 0);
        return (Extent){size, size};
    }

    content = larger(content, measure_children(element, axis));
    float edges = 2 * padding(element, axis);
    float smallest = own_image(element).id != 0 ? measure_image(ui, element, axis)
                                                : along(element->style->min_size, axis);
    Extent extent = {content.natural + edges,
                     scrolls(element, axis) ? edges : content.least + edges};

    // An image button is as large as its image, whatever padding the theme's buttons have.
    bool is_bare = content.natural == 0 && own_image(element).id != 0;
    return larger(is_bare ? (Extent){0} : extent, (Extent){smallest, smallest});
}

void measure_tree(ReedUi *ui, Axis axis) {
    for (uint32_t i = ui->elements.count; i-- > 0;) {
        Element *element = ui->elements.items[i];
        element->extents[axis] = measure(ui, element, axis);
    }
}
