// An image format. A .flag file has a letter for each pixel: r for red, and any other for white.
#include "formats.h"

#define SIDE_LIMIT 256

static void paint(ReedImage *image, const Lines *lines) {
    static const uint8_t red[] = {200, 30, 30, 255}, white[] = {255, 255, 255, 255};
    for (uint32_t y = 0; y < image->height; y++) {
        ReedString line = lines->items[y];
        for (uint32_t x = 0; x < image->width; x++) {
            bool is_red = x < line.length && line.text[x] == 'r';
            memcpy(reed_image_pixel(image, x, y), is_red ? red : white, sizeof red);
        }
    }
}

static bool decode(ReedCook *cook, ReedString source, ReedImage *image, ReedError *error) {
    ReedText storage = {0};
    Lines lines = split_lines(source, &storage);
    bool fits = lines.count > 0 && lines.count <= SIDE_LIMIT && lines.items[0].length <= SIDE_LIMIT;
    if (fits) {
        *image = reed_image_create((uint32_t)lines.items[0].length, lines.count);
        paint(image, &lines);
    }

    REED_ARRAY_FREE(&lines);
    reed_text_free(&storage);
    return fits || reed_error_set(error, reed_cook_path(cook), "a flag has 1 to %d pixels a side",
                                  SIDE_LIMIT);
}

const ReedSourceFormat flag_format = {{".flag"}, .version = 1, .decode_image = decode};
