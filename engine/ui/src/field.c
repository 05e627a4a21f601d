// Editing in a text field. The caret stands only between clusters, so a letter and its accents are
// passed over and deleted as one.
#include "internal.h"
#include "keyboard.h"

#include <reed/unicode.h>

#define CARET_WIDTH 2
#define DELETE_CHARACTER 0x7f

Element *field_find(const ReedUi *ui) {
    Element *element = tree_find(ui, ui->state.focused);
    return is_usable(ui, element) && element->kind == KIND_TEXT_FIELD ? element : NULL;
}

static ReedString text_of(const Element *element) {
    return reed_name_string(element->field->text);
}

static uint32_t length_of(const Element *element) {
    return (uint32_t)text_of(element).length;
}

float field_x(const Element *element, uint32_t offset) {
    float ems = 0;
    REED_ARRAY_EACH(glyph, &element->label.glyphs) {
        ems += glyph->cluster < offset ? glyph->advance : 0;
    }
    return ems * element->font_size;
}

Box field_caret(const ReedUi *ui, const Element *element) {
    Box content = content_box(element);
    float x = content.start[X] + field_x(element, ui->state.caret) - ui->state.text_scroll;
    return box_around((ReedVec2){x, box_middle(content, Y)}, CARET_WIDTH, line_height(element));
}

static uint32_t stop_before(const Element *element, uint32_t offset) {
    uint32_t stop = 0;
    REED_ARRAY_EACH(glyph, &element->label.glyphs) {
        stop = glyph->cluster < offset ? glyph->cluster : stop;
    }
    return stop;
}

static uint32_t stop_after(const Element *element, uint32_t offset) {
    REED_ARRAY_EACH(glyph, &element->label.glyphs) {
        if (glyph->cluster > offset) {
            return glyph->cluster;
        }
    }
    return length_of(element);
}

/// A secret is one word, since its spaces are secret too.
static bool is_space_at(const Element *element, uint32_t offset) {
    return !element->field->secret && text_of(element).text[offset] == ' ';
}

static uint32_t skip_back(const Element *element, uint32_t offset, bool spaces) {
    while (offset > 0 && is_space_at(element, offset - 1) == spaces) {
        offset--;
    }
    return offset;
}

static uint32_t skip_on(const Element *element, uint32_t offset, bool spaces) {
    while (offset < length_of(element) && is_space_at(element, offset) == spaces) {
        offset++;
    }
    return offset;
}

/// Where one press of an arrow leads from the caret.
static uint32_t neighbour(const ReedUi *ui, const Element *element, bool backwards) {
    uint32_t caret = ui->state.caret;
    if (keys_hold_control(ui)) {
        return backwards ? skip_back(element, skip_back(element, caret, true), false)
                         : skip_on(element, skip_on(element, caret, true), false);
    }
    return backwards ? stop_before(element, caret) : stop_after(element, caret);
}

static void move_caret(ReedUi *ui, uint32_t offset, bool extends) {
    ui->state.caret = offset;
    ui->state.selection_end = extends ? ui->state.selection_end : offset;
    ui->state.blink_seconds = 0;
}

void field_point(ReedUi *ui, const Element *element, bool extends) {
    float x = local_pointer(ui, element).x - content_box(element).start[X] + ui->state.text_scroll;
    uint32_t offset = 0;
    REED_ARRAY_EACH(glyph, &element->label.glyphs) {
        float advance = glyph->advance * element->font_size;
        if (x < advance / 2 && advance > 0) {
            offset = glyph->cluster;
            break;
        }
        x -= advance;
        offset = length_of(element);
    }
    move_caret(ui, offset, extends);
}

void field_select_word(ReedUi *ui, const Element *element) {
    ui->state.selection_end = skip_back(element, ui->state.caret, false);
    move_caret(ui, skip_on(element, ui->state.caret, false), true);
}

static ReedString selection_of(const ReedUi *ui, const Element *element) {
    const Interaction *state = &ui->state;
    uint32_t start = REED_MIN(state->caret, state->selection_end);
    return (ReedString){text_of(element).text + start,
                        REED_MAX(state->caret, state->selection_end) - start};
}

static uint32_t count_characters(ReedString text) {
    uint32_t count = 0;
    for (; text.length > 0; count++) {
        reed_utf8_next(&text);
    }
    return count;
}

/// Puts `character`, or nothing if that is zero, in the place of the selection.
static void replace_selection(ReedUi *ui, const Element *element, uint32_t character) {
    ReedString text = text_of(element);
    ReedString selection = selection_of(ui, element);
    size_t start = (size_t)(selection.text - text.text);
    size_t end = start + selection.length;

    ReedText *edited = &ui->scratch;
    edited->length = 0;
    reed_text_append(edited, (ReedString){text.text, start});
    if (character != 0) {
        reed_utf8_append(edited, character);
    }
    move_caret(ui, (uint32_t)edited->length, false);
    reed_text_append(edited, (ReedString){text.text + end, text.length - end});

    if (!reed_string_equal(reed_text_string(edited), text)) {
        ReedUiTextField *field = reed_column_write(ui->columns[PART_TEXT_FIELD], element->entity);
        field->text = reed_world_changing_name(ui->world, reed_text_string(edited));
        notify(ui, element->entity, CHANGE);
    }
}

void field_type(ReedUi *ui, const Element *element, uint32_t character) {
    character = character == '\n' || character == '\t' ? ' ' : character;
    uint32_t kept =
        count_characters(text_of(element)) - count_characters(selection_of(ui, element));
    if (character >= ' ' && character != DELETE_CHARACTER && kept < element->field->max_length) {
        replace_selection(ui, element, character);
    }
}

static void press_shortcut(ReedUi *ui, const Element *element, uint32_t letter) {
    ReedString selection = selection_of(ui, element);
    if (letter == 'a') {
        ui->state.selection_end = 0;
        move_caret(ui, length_of(element), true);
    } else if (letter == 'v') {
        reed_input_paste(ui->input);
    } else if ((letter == 'c' || letter == 'x') && selection.length > 0 &&
               !element->field->secret) {
        reed_input_copy(ui->input, selection);
        if (letter == 'x') {
            replace_selection(ui, element, 0);
        }
    }
}

static void press_arrow(ReedUi *ui, const Element *element, bool backwards) {
    const Interaction *state = &ui->state;
    bool extends = keys_hold_shift(ui);
    uint32_t edge = backwards ? REED_MIN(state->caret, state->selection_end)
                              : REED_MAX(state->caret, state->selection_end);
    bool leaves_selection = state->caret != state->selection_end && !extends;
    move_caret(ui, leaves_selection ? edge : neighbour(ui, element, backwards), extends);
}

void field_press(ReedUi *ui, const Element *element, const ReedEvent *event) {
    uint32_t key = event->code;
    if (key == KEY_LEFT || key == KEY_RIGHT) {
        press_arrow(ui, element, key == KEY_LEFT);
    } else if (key == KEY_HOME || key == KEY_END) {
        move_caret(ui, key == KEY_HOME ? 0 : length_of(element), keys_hold_shift(ui));
    } else if (key == KEY_BACKSPACE || key == KEY_DELETE) {
        if (ui->state.caret == ui->state.selection_end) {
            move_caret(ui, neighbour(ui, element, key == KEY_BACKSPACE), true);
        }
        replace_selection(ui, element, 0);
    } else if (keys_hold_control(ui)) {
        // A layout with no Latin letters has its shortcuts where an American one does.
        uint32_t by_place = key >= KEY_A && key <= KEY_Z ? 'a' + key - KEY_A : 0;
        press_shortcut(ui, element, event->letter != 0 ? event->letter : by_place);
    }
}

static uint32_t start_of_character(ReedString text, uint32_t offset) {
    offset = (uint32_t)REED_MIN(offset, text.length);
    while (offset > 0 && (text.text[offset] & 0xc0) == 0x80) {
        offset--;
    }
    return offset;
}

void field_settle(ReedUi *ui, const Element *element) {
    Interaction *state = &ui->state;
    state->caret = start_of_character(text_of(element), state->caret);
    state->selection_end = start_of_character(text_of(element), state->selection_end);

    float room = content_box(element).size[X];
    float x = field_x(element, state->caret);
    float overflow = fmaxf(field_x(element, length_of(element)) - room, 0);
    state->text_scroll = REED_CLAMP(REED_CLAMP(state->text_scroll, x - room, x), 0, overflow);
}
