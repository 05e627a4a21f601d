#include "label.h"

#include <reed/hash.h>
#include <reed/unicode.h>

#define SPACES_PER_TAB 4

/// Ems by which a line may overrun, so that rounding never wraps text that was given its own width.
#define WRAP_TOLERANCE 0.01f

/// Part of the text that is in one font and one script.
typedef struct Run {
    size_t start, end;
    Font *font;
    hb_script_t script;
} Run;

typedef struct Shaper {
    Label *label;
    Fonts *fonts;
    ReedString text;
    Shaping shaping;
} Shaper;

static uint32_t character_at(ReedString text, size_t offset, size_t *next) {
    ReedString rest = {text.text + offset, text.length - offset};
    uint32_t character = reed_utf8_next(&rest);
    *next = text.length - rest.length;
    return character;
}

static void shape_run(const Shaper *shaper, Run run) {
    static const hb_feature_t no_ligatures[] = {
        {HB_TAG('l', 'i', 'g', 'a'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
        {HB_TAG('c', 'l', 'i', 'g'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END}};
    hb_buffer_t *buffer = shaper->fonts->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf8(buffer, shaper->text.text, (int)shaper->text.length, (unsigned)run.start,
                       (int)(run.end - run.start));
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, run.script);
    hb_buffer_set_language(buffer,
                           hb_language_from_string(reed_name_text(shaper->shaping.language), -1));
    hb_shape(run.font->shaper, buffer, no_ligatures,
             shaper->shaping.is_editable ? REED_COUNT(no_ligatures) : 0);

    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
    float ems = run.font->ems_per_unit;
    for (unsigned i = 0; i < count; i++) {
        ReedVec2 offset = {(float)positions[i].x_offset * ems, (float)-positions[i].y_offset * ems};
        REED_ARRAY_PUSH(&shaper->label->glyphs,
                        (Glyph){run.font, infos[i].codepoint, infos[i].cluster,
                                (float)positions[i].x_advance * ems, offset});
    }
}

/// Accents and joiners are shaped with the letter before them, in its font.
static bool clings(uint32_t character) {
    switch (hb_unicode_general_category(hb_unicode_funcs_get_default(), character)) {
    case HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_FORMAT:
        return true;
    default:
        return false;
    }
}

/// The run that starts at `start`, which is empty if a control character stands there.
static Run next_run(const Shaper *shaper, size_t start) {
    Run run = {start, start, shaper->label->font, HB_SCRIPT_COMMON};
    for (size_t next; run.end < shaper->text.length; run.end = next) {
        uint32_t character = character_at(shaper->text, run.end, &next);
        if (character < ' ') {
            break;
        }
        if (clings(character)) {
            continue;
        }

        Font *font = fonts_choose(shaper->fonts, shaper->label->font, character);
        hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
        script = script == HB_SCRIPT_COMMON ? run.script : script;
        bool changes_script = script != run.script && run.script != HB_SCRIPT_COMMON;
        if (run.end > start && (font != run.font || changes_script)) {
            break;
        }
        run.font = font;
        run.script = script;
    }
    return run;
}

static void add_control(const Shaper *shaper, size_t offset) {
    Label *label = shaper->label;
    char control = shaper->text.text[offset];
    if (control == '\n' && !shaper->shaping.is_editable) {
        REED_ARRAY_PUSH(&label->glyphs, (Glyph){.cluster = (uint32_t)offset});
    } else if (control == '\t' || control == '\n') {
        hb_codepoint_t space = 0;
        hb_font_get_nominal_glyph(label->font->shaper, ' ', &space);
        float width = (float)hb_font_get_glyph_h_advance(label->font->shaper, space) *
                      label->font->ems_per_unit;
        REED_ARRAY_PUSH(&label->glyphs,
                        (Glyph){label->font, space, (uint32_t)offset, SPACES_PER_TAB * width});
    }
}

static bool starts_cluster(const Label *label, uint32_t index) {
    return index == 0 ||
           label->glyphs.items[index].cluster != label->glyphs.items[index - 1].cluster;
}

static void find_breaks(Label *label, ReedString text) {
    uint32_t earlier = 0;
    uint32_t before = 0;
    float word = 0;
    label->least_width = 0;

    for (uint32_t i = 0; i < label->glyphs.count; i++) {
        Glyph *glyph = &label->glyphs.items[i];
        if (starts_cluster(label, i)) {
            uint32_t character = character_at(text, glyph->cluster, &(size_t){0});
            glyph->is_space = is_breaking_space(character);
            glyph->may_start_line = may_break_between(earlier, before, character);
            earlier = before;
            before = glyph->font ? character : 0;
        }

        word = glyph->may_start_line || !glyph->font ? glyph->advance : word + glyph->advance;
        label->least_width = glyph->is_space ? label->least_width : fmaxf(label->least_width, word);
    }
}

void label_set(Label *label, Fonts *fonts, ReedString text, Shaping shaping) {
    uint32_t settings[] = {shaping.font.id, shaping.language.id, shaping.is_editable,
                           fonts->fallbacks.id, fonts->loader->old_fonts.count};
    uint64_t key =
        reed_hash_bytes(text.text, text.length, reed_hash_bytes(settings, sizeof settings, 0));
    if (key == label->key) {
        return;
    }

    label->key = key;
    label->font = fonts_get(fonts, shaping.font);
    label->glyphs.count = 0;
    text.length = label->font ? REED_MIN(text.length, LABEL_SIZE_LIMIT) : 0;

    Shaper shaper = {label, fonts, text, shaping};
    for (size_t offset = 0; offset < text.length;) {
        Run run = next_run(&shaper, offset);
        run.end > offset ? shape_run(&shaper, run) : add_control(&shaper, offset);
        offset = REED_MAX(run.end, offset + 1);
    }
    find_breaks(label, text);

    label->wrapped_width = NAN;
    label_wrap(label, INFINITY);
    label->natural_width = 0;
    REED_ARRAY_EACH(line, &label->lines) {
        label->natural_width = fmaxf(label->natural_width, line->width);
    }
}

/// The longest line from `first` that fits. A word that is too long breaks between its letters.
static Line fill_line(const Label *label, uint32_t first, float width) {
    Line at_word = {first, first};
    Line at_letter = {first, first};
    float x = 0;
    float inked = 0;

    uint32_t i = first;
    for (; i < label->glyphs.count && label->glyphs.items[i].font; i++) {
        const Glyph *glyph = &label->glyphs.items[i];
        if (starts_cluster(label, i)) {
            at_letter = (Line){first, i, inked};
            at_word = glyph->may_start_line ? at_letter : at_word;
        }

        x += glyph->advance;
        if (!glyph->is_space && x > width + WRAP_TOLERANCE && at_letter.end > first) {
            return at_word.end > first ? at_word : at_letter;
        }
        inked = glyph->is_space ? inked : x;
    }
    return (Line){first, i, x <= width + WRAP_TOLERANCE ? x : inked};
}

void label_wrap(Label *label, float width) {
    if (width == label->wrapped_width) {
        return;
    }

    label->wrapped_width = width;
    label->lines.count = 0;
    for (uint32_t first = 0;;) {
        Line line = fill_line(label, first, width);
        REED_ARRAY_PUSH(&label->lines, line);
        if (line.end == label->glyphs.count) {
            return;
        }
        first = line.end + (label->glyphs.items[line.end].font ? 0 : 1);
    }
}

void label_free(Label *label) {
    REED_ARRAY_FREE(&label->glyphs);
    REED_ARRAY_FREE(&label->lines);
}
