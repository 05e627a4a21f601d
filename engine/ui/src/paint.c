// How each kind of element looks.
#include "internal.h"

#define WHITE ((ReedColor){1, 1, 1, 1})

// How a state looks when the theme does not say.
#define HOVER_LIGHTENING 0.11f
#define PRESSED_DARKENING 0.62f
#define DISABLED_OPACITY 0.4f

// Opacities.
#define SHADOW_ALPHA 0.55f
#define PLACEHOLDER_ALPHA 0.45f
#define SELECTION_ALPHA 0.45f
#define HIGHLIGHT_ALPHA 0.14f
#define THUMB_ALPHA 0.32f
#define HELD_THUMB_ALPHA 0.6f

// In units.
#define RING_WIDTH 2
#define RING_GAP 2
#define BARE_RING_MARGIN 6
#define KNOB_ELEVATION 4
#define KNOB_MARGIN 3
#define THUMB_MARGIN 4
#define ARROW_STROKE 2

/// Of a slider's knob.
#define TRACK_THICKNESS 0.3f

/// Any radius this large makes a pill or a disc.
#define ROUND 1e6f

static ReedColor fade(ReedColor color, float alpha) {
    color.a *= alpha;
    return color;
}

/// The square root of light is near enough to how bright it seems.
static float lighten_part(float part) {
    float brightness = reed_lerp(sqrtf(fmaxf(part, 0)), 1, HOVER_LIGHTENING);
    return brightness * brightness;
}

static ReedColor lighten(ReedColor color) {
    return (ReedColor){lighten_part(color.r), lighten_part(color.g), lighten_part(color.b),
                       color.a > 0 ? reed_lerp(color.a, 1, HOVER_LIGHTENING) : 0};
}

static ReedColor darken(ReedColor color) {
    return reed_color_lerp((ReedColor){0, 0, 0, color.a}, color, PRESSED_DARKENING);
}

static ReedUiLook look_over(ReedUiLook base, const ReedUiLook *over) {
    return (ReedUiLook){color_or(over->fill, base.fill), color_or(over->border, base.border),
                        color_or(over->color, base.color), color_or(over->accent, base.accent),
                        name_or(over->image, base.image)};
}

static ReedUiLook plain_look(const ReedUiStyle *style) {
    return (ReedUiLook){style->fill, style->border, style->color, style->accent, style->image};
}

static ReedUiLook hovered_look(const Element *element, ReedUiLook plain) {
    ReedUiLook lit = plain;
    if (is_control(element)) {
        lit.fill = element->kind == KIND_TEXT_FIELD ? lit.fill : lighten(lit.fill);
        lit.border = lighten(lit.border);
        lit.accent = lighten(lit.accent);
    }
    lit = look_over(lit, &element->style->hover);

    float t = element->warmth;
    return (ReedUiLook){reed_color_lerp(plain.fill, lit.fill, t),
                        reed_color_lerp(plain.border, lit.border, t),
                        reed_color_lerp(plain.color, lit.color, t),
                        reed_color_lerp(plain.accent, lit.accent, t), lit.image};
}

/// The pointer holds a button down only while it stays on it.
static bool looks_pressed(const ReedUi *ui, const Element *element) {
    const Interaction *state = &ui->state;
    bool is_on_it = reed_entity_equal(state->hovered, element->entity) || element->slider;
    return is_control(element) && element->kind != KIND_TEXT_FIELD &&
           reed_entity_equal(state->pressed, element->entity) &&
           (state->grip == GRIP_KEY || (state->grip == GRIP_POINTER && is_on_it));
}

static ReedUiLook look_of(const ReedUi *ui, const Element *element) {
    const ReedUiStyle *style = element->style;
    ReedUiLook look = plain_look(style);
    if (element->is_disabled) {
        return look_over(look, &style->disabled);
    }
    if (looks_pressed(ui, element)) {
        look.fill = darken(look.fill);
        look.accent = darken(look.accent);
        look.image = name_or(style->hover.image, look.image);
        return look_over(look, &style->pressed);
    }
    return element->warmth > 0 ? hovered_look(element, look) : look;
}

static void paint_shadow(Painter *painter, Box box, float radius, float elevation, float alpha) {
    box.start[Y] += elevation / 3;
    if (elevation > 0) {
        paint_shape(painter, box,
                    &(Shape){{0, 0, 0, SHADOW_ALPHA * alpha}, radius, .softness = elevation});
    }
}

static void paint_box(Painter *painter, Box box, const ReedUiStyle *style, const ReedUiLook *look,
                      ReedColor tint) {
    if (look->image.id != 0) {
        paint_picture(painter, box, &(Picture){look->image, tint, style->slice});
        return;
    }

    paint_shadow(painter, box, style->radius, style->elevation, look->fill.a);
    paint_shape(painter, box,
                &(Shape){look->fill, style->radius, look->border, style->border_width});
}

static void paint_background(ReedUi *ui, const Element *element, ReedUiLook look) {
    const ReedUiStyle *style = element->style;
    const ReedUiButton *button = element->button ? element->button : &(ReedUiButton){0};
    bool is_pressed = looks_pressed(ui, element);
    ReedName hovered = name_or(button->hover_image, button->image);
    ReedName own = is_pressed            ? name_or(button->pressed_image, hovered)
                   : element->warmth > 0 ? hovered
                                         : button->image;
    look.image = name_or(own, look.image);

    // An image that has no pressed twin is darkened, as a fill would be.
    bool has_twin = button->pressed_image.id != 0 || style->pressed.image.id != 0;
    ReedColor tint = is_pressed && !has_twin ? darken(WHITE) : WHITE;
    if (element->panel) {
        look.fill = color_or(element->panel->color, look.fill);
        tint = color_or(element->panel->color, tint);
    }
    paint_box(&ui->painter, element->box, style, &look, tint);
}

static Lettering lettering_of(const Element *element, ReedColor color) {
    const ReedUiStyle *style = element->style;
    const ReedUiText *text =
        element->text ? element->text : &(ReedUiText){.vertical_align = REED_UI_VERTICAL_MIDDLE};
    ReedUiTextAlign align = text->align != REED_UI_TEXT_AUTO ? text->align : style->align;
    bool has_shadow = text->shadow.x != 0 || text->shadow.y != 0;
    return (Lettering){element->font_size,
                       color_or(text->color, color),
                       line_height(element),
                       {(float)(align - REED_UI_TEXT_LEFT) / 2, (float)text->vertical_align / 2},
                       text->outline > 0 ? text->outline : style->outline,
                       color_or(text->outline_color, style->outline_color),
                       has_shadow ? text->shadow : style->shadow,
                       color_or(text->shadow_color, style->shadow_color)};
}

/// The full part is the whole bar, clipped, so that its end is square and its start stays round.
static void paint_bar(Painter *painter, const Element *element, const ReedUiLook *look) {
    const ReedUiBar *bar = element->bar;
    Axis axis =
        bar->direction == REED_UI_DIRECTION_RIGHT || bar->direction == REED_UI_DIRECTION_LEFT ? X
                                                                                              : Y;
    bool is_reversed = bar->direction >= REED_UI_DIRECTION_LEFT;
    float border = bar->image.id != 0 ? 0 : element->style->border_width;
    ReedVec2 frame = element->image && element->layout ? element->layout->padding : (ReedVec2){0};
    Box inner = box_inset(element->box, border + frame.x, border + frame.y);

    Box full = inner;
    full.size[axis] *= fraction_between(bar->value, bar->min, bar->max);
    full.start[axis] += is_reversed ? inner.size[axis] - full.size[axis] : 0;

    Box clip = painter->projection.clip;
    painter_clip(painter, full);
    paint_picture(painter, inner,
                  bar->image.id != 0 ? &(Picture){bar->image, color_or(bar->color, WHITE)}
                                     : &(Picture){.tint = color_or(bar->color, look->accent),
                                                  .radius = element->style->radius - border});
    painter->projection.clip = clip;
}

static void paint_knob(Painter *painter, Box box, ReedColor color) {
    paint_shadow(painter, box, ROUND, KNOB_ELEVATION, 1);
    paint_shape(painter, box, &(Shape){color, ROUND});
}

static void paint_slider(Painter *painter, const Element *element, const ReedUiLook *look) {
    const ReedUiSlider *slider = element->slider;
    Box knob = slider_knob(element, fraction_between(slider->value, slider->min, slider->max));
    Box content = content_box(element);
    Box track = box_around(box_center(content), content.size[X], knob.size[Y] * TRACK_THICKNESS);
    paint_box(painter, track, element->style, look, WHITE);

    track.size[X] = box_middle(knob, X) - track.start[X];
    paint_shape(painter, track, &(Shape){look->accent, element->style->radius});
    paint_knob(painter, knob, look->color);
}

static void paint_switch(Painter *painter, const Element *element, ReedUiLook look) {
    float on = element->toggle->on ? 1 - element->knob_lag : element->knob_lag;
    Box track = ornament_box(element);
    paint_shape(painter, track,
                &(Shape){reed_color_lerp(look.fill, look.accent, on), ROUND, look.border,
                         element->style->border_width});

    Box knob = box_inset(track, KNOB_MARGIN, KNOB_MARGIN);
    knob.start[X] += (knob.size[X] - knob.size[Y]) * on;
    knob.size[X] = knob.size[Y];
    paint_knob(painter, knob, look.color);
}

static void paint_clipped_label(Painter *painter, Box box, const Label *label,
                                const Lettering *lettering) {
    Box clip = painter->projection.clip;
    painter_clip(painter, box_inset(box, -1, -lettering->size));
    paint_label(painter, box, label, lettering);
    painter->projection.clip = clip;
}

static void paint_dropdown(ReedUi *ui, const Element *element, const ReedUiLook *look) {
    Painter *painter = &ui->painter;
    Lettering lettering = lettering_of(element, look->color);
    uint32_t selected = element->dropdown->selected;
    if (selected >= 1 && selected <= element->options.count) {
        paint_clipped_label(painter, label_box(element), &element->options.items[selected - 1],
                            &lettering);
    }

    Box arrow = ornament_box(element);
    ReedVec2 middle = box_center(arrow);
    float drop = arrow.size[X] / (reed_entity_equal(ui->state.open, element->entity) ? -4 : 4);
    ReedVec2 tip = {middle.x, middle.y + drop};
    paint_stroke(painter, (ReedVec2){arrow.start[X], middle.y - drop}, tip, ARROW_STROKE,
                 look->color);
    paint_stroke(painter, (ReedVec2){box_end(arrow, X), middle.y - drop}, tip, ARROW_STROKE,
                 look->color);
}

static void paint_field(ReedUi *ui, const Element *element, const ReedUiLook *look) {
    Painter *painter = &ui->painter;
    bool is_focused = element == field_find(ui);
    bool is_empty = element->label.glyphs.count == 0;
    Lettering lettering = lettering_of(element, look->color);
    lettering.color = fade(lettering.color, is_empty ? PLACEHOLDER_ALPHA : 1);
    lettering.align[X] = 0;

    Box clip = painter->projection.clip;
    Box caret = field_caret(ui, element);
    Box box = content_box(element);
    painter_clip(painter, box_inset(box, -caret.size[X], -padding(element, Y)));
    box.start[X] -= is_focused ? ui->state.text_scroll : 0;

    if (is_focused) {
        float ends[] = {field_x(element, ui->state.caret),
                        field_x(element, ui->state.selection_end)};
        Box selection = {{box.start[X] + fminf(ends[0], ends[1]), caret.start[Y]},
                         {fabsf(ends[0] - ends[1]), caret.size[Y]}};
        paint_shape(painter, selection, &(Shape){fade(look->accent, SELECTION_ALPHA)});
    }
    paint_label(painter, box, is_empty ? &element->options.items[0] : &element->label, &lettering);
    if (is_focused && caret_is_lit(ui)) {
        paint_shape(painter, caret, &(Shape){look->color});
    }
    painter->projection.clip = clip;
}

static void paint_focus_ring(ReedUi *ui, const Element *element) {
    bool is_field = element->kind == KIND_TEXT_FIELD;
    if (!reed_entity_equal(ui->state.focused, element->entity) ||
        (ui->state.hides_focus && !is_field)) {
        return;
    }

    // Sliders and toggles have no box, so their content reaches their very edges.
    bool is_bare = element->kind == KIND_SLIDER || element->kind == KIND_TOGGLE;
    float reach = RING_GAP + RING_WIDTH;
    Box ring =
        box_inset(element->box, -reach - (is_bare ? BARE_RING_MARGIN : 0), is_bare ? 0 : -reach);
    paint_shape(&ui->painter, ring,
                &(Shape){.radius = element->style->radius + (is_bare ? 0 : reach),
                         .border = element->style->focus_color,
                         .border_width = RING_WIDTH});
}

static bool has_disabled_look(const ReedUiStyle *style) {
    return color_is_set(style->disabled.fill) || color_is_set(style->disabled.color) ||
           style->disabled.image.id != 0;
}

static bool has_box(const Element *element) {
    return element->kind == KIND_BAR ? element->bar->image.id == 0
                                     : element->kind != KIND_SLIDER && element->kind != KIND_TOGGLE;
}

void paint_element(ReedUi *ui, const Element *element) {
    Painter *painter = &ui->painter;
    ReedUiLook look = look_of(ui, element);
    if (element->is_disabled && !has_disabled_look(element->style)) {
        painter->opacity *= DISABLED_OPACITY;
    }

    if (has_box(element)) {
        paint_background(ui, element, look);
    }
    if (element->image) {
        const ReedUiImage *image = element->image;
        paint_picture(painter, element->box,
                      &(Picture){image->image, image->color, image->slice, image->fit,
                                 image->radius, reed_radians(fmodf(image->rotation, 360))});
    }

    if (element->kind == KIND_BAR) {
        paint_bar(painter, element, &look);
    } else if (element->kind == KIND_TOGGLE) {
        paint_switch(painter, element, look);
    } else if (element->kind == KIND_SLIDER) {
        paint_slider(painter, element, &look);
    } else if (element->kind == KIND_DROPDOWN) {
        paint_dropdown(ui, element, &look);
    } else if (element->kind == KIND_TEXT_FIELD) {
        paint_field(ui, element, &look);
    }

    if (has_label(element)) {
        Lettering lettering = lettering_of(element, look.color);
        paint_label(painter, label_box(element), &element->label, &lettering);
    }
    paint_focus_ring(ui, element);
}

void paint_scroll_bars(ReedUi *ui, const Element *element) {
    for (Axis axis = X; axis < AXIS_COUNT; axis++) {
        bool is_held = reed_entity_equal(ui->state.pressed, element->entity) &&
                       ui->state.grip == (axis == X ? GRIP_THUMB_X : GRIP_THUMB_Y);
        Box thumb = box_inset(scroll_thumb(element, axis), axis == Y ? THUMB_MARGIN : 0,
                              axis == X ? THUMB_MARGIN : 0);
        paint_shape(
            &ui->painter, thumb,
            &(Shape){fade(element->style->color, is_held ? HELD_THUMB_ALPHA : THUMB_ALPHA), ROUND});
    }
}

void paint_list(ReedUi *ui, const List *list) {
    Painter *painter = &ui->painter;
    const Element *element = list->element;
    const ReedUiStyle *style = list->style;
    ReedUiLook look = plain_look(style);
    paint_box(painter, list->box, style, &look, WHITE);

    for (uint32_t option = list->first_row; option < list->first_row + list->row_count; option++) {
        Box row = list_row(list, option);
        if (option == ui->state.highlighted) {
            ReedColor fill = color_or(style->hover.fill, fade(look.color, HIGHLIGHT_ALPHA));
            paint_shape(painter, row, &(Shape){fill, style->radius / 2});
        }

        bool is_selected = option + 1 == element->dropdown->selected;
        Lettering lettering = lettering_of(element, is_selected ? look.accent : look.color);
        paint_clipped_label(painter, box_inset(row, style->padding.x, 0),
                            &element->options.items[option], &lettering);
    }

    if (list->row_count < element->options.count) {
        Box rows = list_row(list, list->first_row);
        float share = list->row_height * (float)list->row_count / (float)element->options.count;
        Box thumb = {
            {box_end(rows, X) - THUMB_MARGIN, rows.start[Y] + share * (float)list->first_row},
            {THUMB_MARGIN, share * (float)list->row_count}};
        paint_shape(painter, thumb, &(Shape){fade(look.color, THUMB_ALPHA), ROUND});
    }
}
