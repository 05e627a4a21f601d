#include "decoders.h"

#define HEADER_SIZE 18

enum {
    PALETTED = 1,
    TRUE_COLOR = 2,
    GREY = 3,
    RUN_LENGTH_CODED = 8
};
enum {
    ALPHA_BITS = 0x0f,
    FROM_RIGHT = 0x10,
    FROM_TOP = 0x20
};
enum {
    RUN_BIT = 0x80,
    RUN_LIMIT = 128
};

typedef struct Tga {
    uint32_t type, descriptor, pixel_size;
    bool is_coded;
    const uint8_t *palette;
    uint32_t palette_first, palette_count, entry_size;
    const uint8_t *next, *end;
} Tga;

static uint32_t two_bytes(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

static void unpack_color(const uint8_t *from, uint32_t size, uint8_t *pixel) {
    for (uint32_t i = 0; i < 3; i++) {
        pixel[2 - i] = size == 2 ? (uint8_t)((two_bytes(from) >> 5 * i & 31) * 255 / 31) : from[i];
    }
    pixel[3] = size == 4 ? from[3] : UINT8_MAX;
}

static bool read_pixel(Tga *tga, uint8_t *pixel) {
    const uint8_t *from = tga->next;
    if ((size_t)(tga->end - from) < tga->pixel_size) {
        return false;
    }
    tga->next += tga->pixel_size;

    if (tga->type == GREY) {
        memset(pixel, from[0], 3);
        pixel[3] = tga->pixel_size == 2 ? from[1] : UINT8_MAX;
    } else if (tga->type == TRUE_COLOR) {
        unpack_color(from, tga->pixel_size, pixel);
    } else {
        uint32_t entry = (tga->pixel_size == 2 ? two_bytes(from) : from[0]) - tga->palette_first;
        if (entry >= tga->palette_count) {
            return false;
        }
        unpack_color(tga->palette + (size_t)entry * tga->entry_size, tga->entry_size, pixel);
    }
    return true;
}

static bool read_pixels(Tga *tga, ReedImage *image) {
    uint8_t pixel[4] = {0}, any_alpha = 0;
    uint32_t count = image->width * image->height, left = 0;
    bool repeats = false;
    for (uint32_t i = 0; i < count; i++, left--) {
        bool starts_packet = tga->is_coded && left == 0;
        if (starts_packet && tga->next < tga->end) {
            repeats = *tga->next & RUN_BIT;
            left = *tga->next++ % RUN_LIMIT + 1;
        }
        if ((starts_packet || !repeats) && !read_pixel(tga, pixel)) {
            return false;
        }

        uint32_t x = i % image->width, y = i / image->width;
        x = tga->descriptor & FROM_RIGHT ? image->width - 1 - x : x;
        y = tga->descriptor & FROM_TOP ? y : image->height - 1 - y;
        memcpy(reed_image_pixel(image, x, y), pixel, sizeof pixel);
        any_alpha |= pixel[3];
    }

    // Writers disagree about declaring alpha, but a fourth byte that is only padding is zero.
    for (size_t i = 0; !any_alpha && !(tga->descriptor & ALPHA_BITS) && i < count; i++) {
        image->pixels[4 * i + 3] = UINT8_MAX;
    }
    return true;
}

static bool is_known(const Tga *tga) {
    uint32_t color_size = tga->type == PALETTED ? tga->entry_size : tga->pixel_size;
    bool has_colors = color_size >= 2 && color_size <= 4;
    bool is_narrow = tga->pixel_size == 1 || tga->pixel_size == 2;
    return (tga->type == TRUE_COLOR && has_colors) || (tga->type == GREY && is_narrow) ||
           (tga->type == PALETTED && has_colors && is_narrow);
}

bool tga_decode(const char *file, ReedString bytes, ReedImage *image, ReedError *error) {
    const uint8_t *header = (const uint8_t *)bytes.text;
    if (bytes.length < HEADER_SIZE) {
        return reed_error_set(error, file, "the image is cut short");
    }

    Tga tga = {.type = header[2] & ~(uint32_t)RUN_LENGTH_CODED,
               .is_coded = header[2] & RUN_LENGTH_CODED,
               .palette_first = two_bytes(header + 3),
               .palette_count = header[1] ? two_bytes(header + 5) : 0,
               .entry_size = (header[7] + 7u) / 8,
               .pixel_size = (header[16] + 7u) / 8,
               .descriptor = header[17],
               .end = header + bytes.length};
    uint32_t width = two_bytes(header + 12), height = two_bytes(header + 14);
    if (!is_known(&tga) || width == 0 || height == 0) {
        return reed_error_set(error, file, "this is not a TGA image");
    }
    if (!check_image_size(file, width, height, error)) {
        return false;
    }

    size_t palette = HEADER_SIZE + (size_t)header[0];
    size_t pixels = palette + (size_t)tga.palette_count * tga.entry_size;
    if (pixels + (size_t)width * height / RUN_LIMIT > bytes.length) {
        return reed_error_set(error, file, "the image is cut short");
    }

    tga.palette = header + palette;
    tga.next = header + pixels;
    *image = reed_image_create(width, height);
    return read_pixels(&tga, image) ||
           reed_error_set(error, file, "the image is damaged or cut short");
}
