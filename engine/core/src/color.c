#include <reed/color.h>

float reed_srgb_to_linear(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

float reed_linear_to_srgb(float linear) {
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}

uint32_t reed_color_encode(ReedColor color) {
    return reed_unit_byte(reed_linear_to_srgb(color.r)) |
           reed_unit_byte(reed_linear_to_srgb(color.g)) << 8 |
           reed_unit_byte(reed_linear_to_srgb(color.b)) << 16 | reed_unit_byte(color.a) << 24;
}

static int hex_digit(char letter) {
    static const char digits[] = "0123456789abcdef";
    const char *found = memchr(digits, reed_lower_case(letter), sizeof digits - 1);
    return found ? (int)(found - digits) : -1;
}

bool reed_color_parse(ReedString text, ReedColor *color) {
    if ((text.length != 4 && text.length != 7 && text.length != 9) || text.text[0] != '#') {
        return false;
    }

    float channels[4] = {1, 1, 1, 1};
    size_t width = text.length == 4 ? 1 : 2;
    for (size_t i = 0; 1 + i * width < text.length; i++) {
        int high = hex_digit(text.text[1 + i * width]);
        int low = hex_digit(text.text[(i + 1) * width]);
        if (high < 0 || low < 0) {
            return false;
        }
        channels[i] = (float)(high * 16 + low) / 255;
    }

    *color = (ReedColor){reed_srgb_to_linear(channels[0]), reed_srgb_to_linear(channels[1]),
                         reed_srgb_to_linear(channels[2]), channels[3]};
    return true;
}
