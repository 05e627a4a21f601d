/// Pictures in memory: reading and writing PNG, and comparing. Any thread.
#pragma once

#include <reed/error.h>

/// The longest side of any image, in pixels.
#define REED_IMAGE_SIZE_LIMIT 16384

/// Rows from the top, four bytes a pixel: red, green, blue and straight alpha.
typedef struct ReedImage {
    uint32_t width, height;
    uint8_t *pixels;
} ReedImage;

/// Transparent black. Neither side is above the limit. Release with reed_image_free.
REED_API ReedImage reed_image_create(uint32_t width, uint32_t height);
REED_API void reed_image_free(ReedImage *image);

/// Its four bytes. The place, from the top left, is not checked.
static inline uint8_t *reed_image_pixel(const ReedImage *image, uint32_t x, uint32_t y) {
    return image->pixels + ((size_t)y * image->width + x) * 4;
}

/// Gives the stored values, scaled to eight bits. Gamma and colour profiles are ignored, as glTF
/// requires: the colour space comes from what the image is used for. `file` is for messages.
/// Release `image` with reed_image_free; after a failure it is empty.
REED_API bool reed_image_decode_png(const char *file, ReedString bytes, ReedImage *image,
                                    ReedError *error);

/// Saves atomically, as sRGB.
REED_API bool reed_image_write_png(const ReedImage *image, const char *path, ReedError *error);

/// Peak signal-to-noise ratios of the colours, in decibels; infinite where nothing differs.
typedef struct ReedImageLikeness {
    double overall;
    double worst_row;
} ReedImageLikeness;

/// Compares two images of one size after averaging each over squares of `block_size` pixels.
REED_API ReedImageLikeness reed_image_compare(const ReedImage *a, const ReedImage *b,
                                              uint32_t block_size);
