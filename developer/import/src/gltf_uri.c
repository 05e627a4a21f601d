// What a URI stands for: data that it holds, or a path.
#include "gltf.h"

/// The position of `letter` in `digits`, or -1.
static int digit_value(const char *digits, char letter) {
    const char *found = letter ? strchr(digits, letter) : NULL;
    return found ? (int)(found - digits) : -1;
}

static ReedString decode_percents(ReedArena *arena, ReedString text) {
    static const char hex[] = "0123456789abcdef";
    char *decoded = reed_arena_allocate(arena, text.length + 1);
    size_t length = 0;

    for (size_t i = 0; i < text.length; i++) {
        bool is_escape = text.text[i] == '%' && i + 2 < text.length;
        int high = is_escape ? digit_value(hex, reed_lower_case(text.text[i + 1])) : -1;
        int low = is_escape ? digit_value(hex, reed_lower_case(text.text[i + 2])) : -1;
        is_escape = high >= 0 && low >= 0;
        decoded[length++] = is_escape ? (char)(high * 16 + low) : text.text[i];
        i += is_escape ? 2 : 0;
    }
    return (ReedString){decoded, length};
}

/// Padding and line breaks are passed over.
static ReedString decode_base64(ReedArena *arena, ReedString text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *decoded = reed_arena_allocate(arena, text.length / 4 * 3 + 3);
    size_t length = 0;
    uint32_t bits = 0;
    int bit_count = 0;

    for (size_t i = 0; i < text.length; i++) {
        int value = digit_value(digits, text.text[i]);
        if (value >= 0) {
            bits = bits << 6 | (uint32_t)value;
            bit_count += 6;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            decoded[length++] = (char)(bits >> bit_count);
        }
    }
    return (ReedString){decoded, length};
}

ImageSource gltf_resolve_uri(Gltf *gltf, Json uri) {
    ReedArena *arena = gltf->draft->arena;
    const char *text = reed_json_string_or(uri, "");
    const char *comma = strchr(text, ',');
    if (strncmp(text, "data:", strlen("data:")) != 0 || !comma) {
        return (ImageSource){decode_percents(arena, reed_string(text)).text};
    }

    const char *mark = strstr(text, ";base64,");
    ReedString data = reed_string(comma + 1);
    return (ImageSource){"data", mark && mark < comma ? decode_base64(arena, data)
                                                      : decode_percents(arena, data)};
}
