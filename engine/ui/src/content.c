// What one element shows: its components, its style, its text and its images.
#include "internal.h"

#include <reed/unicode.h>

#define SECRET_MARK "•"

static void read_components(const ReedUi *ui, Element *element) {
    const void *parts[PART_CURSOR];
    element->is_disabled = element->parent && element->parent->is_disabled;
    for (Part part = 0; part < PART_CURSOR; part++) {
        const ReedColumn *column = ui->columns[part];
        bool is_present = reed_bitset_has(&column->present, element->entity.index);
        bool is_off = is_present && !reed_column_is_enabled(column, element->entity);
        bool greys_out = part >= PART_BUTTON;
        parts[part] =
            is_present && (greys_out || !is_off) ? reed_column_get(column, element->entity) : NULL;
        element->is_disabled |= greys_out && is_off;
    }

    element->placement = parts[PART_ELEMENT] ? parts[PART_ELEMENT] : &ui->default_placement;
    element->layout = parts[PART_LAYOUT];
    element->follow = parts[PART_FOLLOW];
    element->text = parts[PART_TEXT];
    element->image = parts[PART_IMAGE];
    element->panel = parts[PART_PANEL];
    element->scroll = parts[PART_SCROLL];
    element->bar = parts[PART_BAR];
    element->button = parts[PART_BUTTON];
    element->toggle = parts[PART_TOGGLE];
    element->slider = parts[PART_SLIDER];
    element->dropdown = parts[PART_DROPDOWN];
    element->field = parts[PART_TEXT_FIELD];

    // Kinds and parts are in the same order.
    element->kind = KIND_PLAIN;
    for (Part part = PART_TEXT; part < PART_CURSOR; part++) {
        element->kind = parts[part] ? KIND_TEXT + (part - PART_TEXT) : element->kind;
    }
}

static void want_images(Images *images, const Element *element, const ReedUiStyle *style) {
    const ReedUiButton *button = element->button ? element->button : &(ReedUiButton){0};
    ReedName paths[] = {style->image,
                        style->hover.image,
                        style->pressed.image,
                        style->disabled.image,
                        button->image,
                        button->hover_image,
                        button->pressed_image,
                        element->image ? element->image->image : (ReedName){0},
                        element->bar ? element->bar->image : (ReedName){0}};
    for (size_t i = 0; i < REED_COUNT(paths); i++) {
        images_want(images, paths[i]);
    }
}

static ReedString translated(ReedUi *ui, ReedName key, ReedName arguments, ReedName otherwise) {
    return key.id != 0 ? translator_text(&ui->translator, reed_name_string(key),
                                         reed_name_string(arguments))
                       : reed_name_string(otherwise);
}

static void resize_options(Element *element, uint32_t count) {
    while (element->options.count > count) {
        label_free(&element->options.items[--element->options.count]);
    }
    REED_ARRAY_EXTEND(&element->options, count);
}

static void shape_options(ReedUi *ui, Element *element, Shaping shaping) {
    uint32_t count;
    const ReedName *options = reed_list_items(element->dropdown->options, sizeof *options, &count);
    resize_options(element, count);
    for (uint32_t i = 0; i < count; i++) {
        ReedName key = element->dropdown->translate ? options[i] : (ReedName){0};
        label_set(&element->options.items[i], &ui->fonts,
                  translated(ui, key, (ReedName){0}, options[i]), shaping);
    }
}

/// Shows a mark for each character, which points to that character as its glyph would have.
static void shape_secret(ReedUi *ui, Label *label, ReedString text, Shaping shaping) {
    ui->scratch.length = 0;
    for (ReedString rest = text; rest.length > 0; reed_utf8_next(&rest)) {
        reed_text_add(&ui->scratch, SECRET_MARK);
    }
    label_set(label, &ui->fonts, reed_text_string(&ui->scratch), shaping);
    label->key = 0;

    ReedString rest = text;
    for (uint32_t i = 0; i < label->glyphs.count && rest.length > 0; i++) {
        label->glyphs.items[i].cluster = (uint32_t)(text.length - rest.length);
        reed_utf8_next(&rest);
    }
}

static void shape_field(ReedUi *ui, Element *element, Shaping shaping) {
    const ReedUiTextField *field = element->field;
    shaping.is_editable = true;
    resize_options(element, 1);
    label_set(&element->options.items[0], &ui->fonts,
              translated(ui, field->placeholder_key, (ReedName){0}, field->placeholder), shaping);

    if (field->secret) {
        shape_secret(ui, &element->label, reed_name_string(field->text), shaping);
    } else {
        label_set(&element->label, &ui->fonts, reed_name_string(field->text), shaping);
    }
}

static void shape_text(ReedUi *ui, Element *element) {
    const ReedUiText *text = element->text ? element->text : &(ReedUiText){0};
    Shaping shaping = {name_or(text->font, style_font(element->style)), ui->translator.language};
    element->font_size = text->size > 0 ? text->size : element->style->font_size;
    ui->fonts.fallbacks = styles_fallback_fonts(&ui->styles);

    if (element->kind == KIND_TEXT_FIELD) {
        shape_field(ui, element, shaping);
    } else if (element->kind == KIND_DROPDOWN) {
        shape_options(ui, element, shaping);
    } else if (element->text) {
        label_set(&element->label, &ui->fonts,
                  translated(ui, text->key, text->arguments, text->text), shaping);
    }
}

void content_read(ReedUi *ui, Element *element) {
    read_components(ui, element);

    const Element *parent = element->parent;
    const ReedUiElement *placement = element->placement;
    element->opacity = REED_CLAMP(placement->opacity, 0, 1) * (parent ? parent->opacity : 1);
    element->click_through = placement->click_through || (parent && parent->click_through);

    // A panel that scrolls is styled as any other.
    uint32_t kinds = KIND_BIT(element->kind);
    kinds = element->panel ? (kinds & ~KIND_BIT(KIND_SCROLL)) | KIND_BIT(KIND_PANEL) : kinds;
    element->style = styles_get(&ui->styles, kinds, placement->style);
    want_images(&ui->images, element, element->style);
    if (element->kind == KIND_DROPDOWN) {
        want_images(&ui->images, element,
                    styles_get(&ui->styles, KIND_BIT(KIND_LIST), (ReedName){0}));
    }
    shape_text(ui, element);
}
