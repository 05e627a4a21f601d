/// The fonts that one UI has opened, for shaping with HarfBuzz and drawing with FreeType.
#pragma once

#include "loader.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

#define DEFAULT_FONT "builtin:sans"

typedef struct Font {
    uint32_t number; ///< From one.
    hb_font_t *shaper;
    FT_Face face;
    float ems_per_unit; ///< Of the positions that `shaper` gives.
    float middle;       ///< Ems above the baseline of what a line of text is centred on.
} Font;

/// Zeroed but for `loader`, it is ready.
typedef struct Fonts {
    Loader *loader;
    ReedList fallbacks; ///< Of paths.

    FT_Library library;
    REED_ARRAY(Font *) opened;
    ReedMap by_path;
    hb_buffer_t *buffer; ///< For whoever is shaping.
} Fonts;

/// The font at `path`, or the default one if that cannot be loaded, or else null.
Font *fonts_get(Fonts *fonts, ReedName path);

/// `first` if it has the character; or else a fallback that does; or else `first`.
Font *fonts_choose(Fonts *fonts, Font *first, uint32_t character);

void fonts_free(Fonts *fonts);
