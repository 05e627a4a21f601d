/// Text that has been shaped into glyphs and broken into lines. Lengths are in ems and owe nothing
/// to hinting, so text breaks in the same places at every size of window.
#pragma once

#include "fonts.h"

/// Bytes past this many are not shown.
#define LABEL_SIZE_LIMIT REED_MIB(1)

typedef struct Glyph {
    Font *font; ///< Null for a line end.
    uint32_t id;
    uint32_t cluster; ///< Where in the text the letter that it is part of starts.
    float advance;
    ReedVec2 offset;
    bool is_space, may_start_line;
} Glyph;

typedef struct Line {
    uint32_t first, end; ///< Of the glyphs.
    float width;         ///< Without the spaces that it broke at.
} Line;

/// Zeroed, it is empty and ready.
typedef struct Label {
    uint64_t key; ///< A hash of what it was shaped from.
    Font *font;
    REED_ARRAY(Glyph) glyphs;
    float natural_width; ///< Of its widest line, when none is wrapped.
    float least_width;   ///< Of its widest word.

    REED_ARRAY(Line) lines;
    float wrapped_width;
} Label;

typedef struct Shaping {
    ReedName font, language;
    bool is_editable; ///< One line with no ligatures, so that a caret can stand between letters.
} Shaping;

/// Does nothing when the label already shows this. Otherwise it is left unwrapped.
void label_set(Label *label, Fonts *fonts, ReedString text, Shaping shaping);

/// Breaks the lines at `width`, which may be infinite. There is always at least one.
void label_wrap(Label *label, float width);

void label_free(Label *label);

// line_breaks.c

/// Whether a line may end with it, and it is then not seen.
bool is_breaking_space(uint32_t character);

/// Whether a line may break between two characters, of which the first follows `earlier`.
bool may_break_between(uint32_t earlier, uint32_t before, uint32_t after);
