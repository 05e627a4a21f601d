// Where lines may break: the part of Unicode's annex 14 that European and East Asian text needs.
#include "label.h"

#include <uchar.h>

#define ZERO_WIDTH_SPACE 0x200b

static bool is_among(uint32_t character, const char32_t *characters) {
    while (*characters != 0 && *characters != character) {
        characters++;
    }
    return *characters != 0;
}

bool is_breaking_space(uint32_t character) {
    return is_among(character, U" \t\u2002\u2003\u2009\u3000") || character == ZERO_WIDTH_SPACE;
}

/// Whether it belongs to a script that is written without spaces and may break anywhere.
static bool is_ideographic(uint32_t character) {
    static const uint32_t ranges[][2] = {
        {0x2e80, 0x312f},   // Radicals, punctuation, kana and bopomofo.
        {0x3190, 0xa4cf},   // Ideographs and Yi.
        {0xf900, 0xfaff},   // Compatibility ideographs.
        {0xff01, 0xff9f},   // Full-width and half-width forms.
        {0x20000, 0x3ffff}, // Rarer ideographs.
    };
    for (size_t i = 0; i < REED_COUNT(ranges); i++) {
        if (character >= ranges[i][0] && character <= ranges[i][1]) {
            return true;
        }
    }
    return false;
}

static bool may_start_line(uint32_t character) {
    return !is_among(character,
                     U"!%),.:;?]}»’”…‥、。〉》」』】〕〗〞々・ー！％），．：；？］｝～"
                     U"ぁぃぅぇぉっゃゅょゎゝゞァィゥェォッャュョヮヵヶヽヾ\u00a0\u2060");
}

static bool may_end_line(uint32_t character) {
    return !is_among(character, U"$([{¡¿£¥«‘“〈《「『【〔〖〝＄（［｛￥\u00a0\u2060");
}

static bool is_digit(uint32_t character) {
    return character >= '0' && character <= '9';
}

bool may_break_between(uint32_t earlier, uint32_t before, uint32_t after) {
    if (is_breaking_space(after)) {
        return false;
    }

    // A dash that starts a word, as in "-5" or a Spanish line of dialogue, stays with it.
    bool follows_dash = is_among(before, U"-‐–—") && earlier != 0 && !is_breaking_space(earlier) &&
                        !is_digit(after) && after != before;
    bool is_gap = is_breaking_space(before) || follows_dash || is_ideographic(before) ||
                  is_ideographic(after);
    return is_gap && may_end_line(before) && may_start_line(after);
}
