/// The formats of image that sources have and Reed's assets do not. The caller frees `image`, after
/// a failure too.
#pragma once

#include <reed/image.h>

bool bmp_decode(const char *file, ReedString bytes, ReedImage *image, ReedError *error);

/// True colour, grey or paletted, plain or run-length coded.
bool tga_decode(const char *file, ReedString bytes, ReedImage *image, ReedError *error);

static inline bool check_image_size(const char *file, uint32_t width, uint32_t height,
                                    ReedError *error) {
    return REED_MAX(width, height) <= REED_IMAGE_SIZE_LIMIT ||
           reed_error_set(error, file, "the image is %ux%u, and the limit is %d pixels a side",
                          width, height, REED_IMAGE_SIZE_LIMIT);
}
