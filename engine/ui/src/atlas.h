/// The picture in which glyphs are kept, each drawn at the very size at which it is shown.
#pragma once

#include "fonts.h"

#include FT_STROKER_H

/// Glyphs can start at this many places within a pixel, from left to right.
#define GLYPH_PHASES 4

/// Sizes and outlines are rounded to a pixel over this.
#define GLYPH_SIZE_STEPS 4

/// Pixels to the em. Larger text is magnified.
#define GLYPH_SIZE_LIMIT 512

typedef struct StampKey {
    uint32_t font, glyph;
    uint16_t size, outline; ///< In steps.
    uint32_t phase;
} StampKey;

/// A glyph's place in the atlas, and that of its top left from the pen, in pixels.
typedef struct Stamp {
    uint16_t x, y, width, height;
    int16_t left, top;
} Stamp;

/// A row of glyphs of about one height.
typedef struct Shelf {
    uint32_t y, height, used;
} Shelf;

/// Zeroed, it is empty and ready.
typedef struct Atlas {
    uint8_t *coverage;
    uint32_t side;
    uint32_t changed_top, changed_bottom; ///< The rows that the GPU has yet to see.
    bool is_full;                         ///< A glyph has been left out.

    REED_ARRAY(Shelf) shelves;
    REED_ARRAY(Stamp) stamps;
    ReedMap places; ///< In `stamps`, plus one, by a hash of the key.
    FT_Stroker stroker;
} Atlas;

/// Draws the glyph unless it is there already. One that has no ink, or no room, has no width.
Stamp atlas_stamp(Atlas *atlas, Fonts *fonts, StampKey key);

/// Forgets every glyph, and if `grows` doubles the side. False when it can grow no more.
bool atlas_clear(Atlas *atlas, bool grows);

/// Before the fonts.
void atlas_free(Atlas *atlas);
