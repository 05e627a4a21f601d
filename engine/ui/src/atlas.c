#include "atlas.h"

#include <reed/hash.h>

#include FT_GLYPH_H
#include FT_OUTLINE_H

#define FIRST_SIDE 1024
#define SIDE_LIMIT 4096

/// Empty pixels around each glyph, so that filtering never reaches a neighbour.
#define GUTTER 1

#define SHELF_STEP 8

/// FreeType measures in 64ths of a pixel.
#define FREETYPE_PIXEL 64

/// Text that is larger than this, in pixels, gains nothing from hinting.
#define LARGEST_HINTED 48

static bool find_room(Atlas *atlas, uint32_t width, uint32_t height, Stamp *stamp) {
    height = (uint32_t)reed_align(height + 2 * GUTTER, SHELF_STEP);
    width += 2 * GUTTER;

    Shelf *found = NULL;
    uint32_t bottom = 0;
    REED_ARRAY_EACH(shelf, &atlas->shelves) {
        found = shelf->height == height && shelf->used + width <= atlas->side ? shelf : found;
        bottom = shelf->y + shelf->height;
    }
    if (!found && (bottom + height > atlas->side || width > atlas->side)) {
        return false;
    }
    if (!found) {
        REED_ARRAY_PUSH(&atlas->shelves, (Shelf){bottom, height});
        found = &atlas->shelves.items[atlas->shelves.count - 1];
    }

    stamp->x = (uint16_t)(found->used + GUTTER);
    stamp->y = (uint16_t)(found->y + GUTTER);
    found->used += width;
    atlas->changed_top = REED_MIN(atlas->changed_top, found->y);
    atlas->changed_bottom = REED_MAX(atlas->changed_bottom, found->y + height);
    return true;
}

static Stamp store(Atlas *atlas, FT_BitmapGlyph glyph) {
    const FT_Bitmap *bitmap = &glyph->bitmap;
    Stamp stamp = {.left = (int16_t)glyph->left, .top = (int16_t)-glyph->top};
    // A font may have a glyph of any size. One that no atlas can hold must not count as filling it.
    bool is_huge = REED_MAX(bitmap->width, bitmap->rows) > SIDE_LIMIT - 2 * GUTTER;
    if (bitmap->width == 0 || is_huge || bitmap->pixel_mode != FT_PIXEL_MODE_GRAY) {
        return stamp;
    }
    if (!find_room(atlas, bitmap->width, bitmap->rows, &stamp)) {
        atlas->is_full = true;
        return stamp;
    }

    stamp.width = (uint16_t)bitmap->width;
    stamp.height = (uint16_t)bitmap->rows;
    for (uint32_t row = 0; row < stamp.height; row++) {
        memcpy(atlas->coverage + (size_t)(stamp.y + row) * atlas->side + stamp.x,
               bitmap->buffer + (ptrdiff_t)row * bitmap->pitch, stamp.width);
    }
    return stamp;
}

/// Light hinting moves points up and down alone, and so keeps the widths that layout used.
static FT_Glyph load_outline(FT_Face face, StampKey key) {
    FT_F26Dot6 size = (FT_F26Dot6)key.size * (FREETYPE_PIXEL / GLYPH_SIZE_STEPS);
    FT_Int32 hinting =
        size > LARGEST_HINTED * FREETYPE_PIXEL ? FT_LOAD_NO_HINTING : FT_LOAD_TARGET_LIGHT;
    if (FT_Set_Char_Size(face, 0, size, 0, 0) ||
        FT_Load_Glyph(face, key.glyph, hinting | FT_LOAD_NO_BITMAP) ||
        face->glyph->format != FT_GLYPH_FORMAT_OUTLINE) {
        return NULL;
    }

    FT_Glyph glyph = NULL;
    FT_Outline_Translate(&face->glyph->outline, key.phase * (FREETYPE_PIXEL / GLYPH_PHASES), 0);
    FT_Get_Glyph(face->glyph, &glyph);
    return glyph;
}

static Stamp draw(Atlas *atlas, Fonts *fonts, StampKey key) {
    FT_Glyph glyph = load_outline(fonts->opened.items[key.font - 1]->face, key);
    if (!glyph) {
        return (Stamp){0};
    }

    if (key.outline > 0) {
        REED_ASSERT(atlas->stroker || FT_Stroker_New(fonts->library, &atlas->stroker) == 0);
        FT_Stroker_Set(atlas->stroker, (FT_Fixed)key.outline * (FREETYPE_PIXEL / GLYPH_SIZE_STEPS),
                       FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
        FT_Glyph_StrokeBorder(&glyph, atlas->stroker, false, true);
    }

    bool is_drawn = FT_Glyph_To_Bitmap(&glyph, FT_RENDER_MODE_NORMAL, NULL, true) == 0;
    Stamp stamp = is_drawn ? store(atlas, (FT_BitmapGlyph)glyph) : (Stamp){0};
    FT_Done_Glyph(glyph);
    return stamp;
}

Stamp atlas_stamp(Atlas *atlas, Fonts *fonts, StampKey key) {
    uint64_t hash = reed_hash_bytes(&key, sizeof key, 0);
    uint64_t place = reed_map_get(&atlas->places, hash);
    if (place != 0) {
        return atlas->stamps.items[place - 1];
    }
    if (atlas->is_full) {
        return (Stamp){0};
    }

    if (!atlas->coverage) {
        atlas_clear(atlas, true);
    }
    Stamp stamp = draw(atlas, fonts, key);
    REED_ARRAY_PUSH(&atlas->stamps, stamp);
    reed_map_set(&atlas->places, hash, atlas->stamps.count);
    return stamp;
}

bool atlas_clear(Atlas *atlas, bool grows) {
    if (grows && atlas->side == SIDE_LIMIT) {
        return false;
    }

    atlas->side = grows ? REED_MAX(2 * atlas->side, FIRST_SIDE) : atlas->side;
    reed_free(atlas->coverage);
    atlas->coverage = reed_allocate((size_t)atlas->side * atlas->side);
    atlas->changed_top = atlas->side;
    atlas->changed_bottom = 0;

    atlas->is_full = false;
    atlas->shelves.count = atlas->stamps.count = 0;
    reed_map_free(&atlas->places);
    return true;
}

void atlas_free(Atlas *atlas) {
    if (atlas->stroker) {
        FT_Stroker_Done(atlas->stroker);
    }
    reed_free(atlas->coverage);
    REED_ARRAY_FREE(&atlas->shelves);
    REED_ARRAY_FREE(&atlas->stamps);
    reed_map_free(&atlas->places);
}
