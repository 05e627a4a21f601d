#include "images.h"

static bool decode(const char *file, ReedString bytes, uint32_t jpeg_shrinking, Picture *picture,
                   ReedError *error) {
    *picture = (Picture){.is_hdr = reed_string_starts_with(bytes, "#?")};
    if (picture->is_hdr) {
        return hdr_decode(file, bytes, &picture->image, error);
    }
    if (reed_string_starts_with(bytes, "\x89PNG")) {
        return reed_image_decode_png(file, bytes, &picture->image, error);
    }
    if (reed_string_starts_with(bytes, "\xff\xd8")) {
        return jpeg_decode(file, bytes, jpeg_shrinking, &picture->image, error);
    }
    return reed_error_set(error, file, "this is not a PNG, JPEG or Radiance HDR image");
}

bool picture_decode(const char *file, ReedString bytes, Picture *picture, ReedError *error) {
    return decode(file, bytes, 1, picture, error);
}

bool picture_check(const char *file, ReedString bytes, ReedError *error) {
    Picture picture;
    bool is_sound = decode(file, bytes, 8, &picture, error);
    reed_image_free(&picture.image);
    return is_sound;
}

bool image_check_size(const char *file, int64_t width, int64_t height, ReedError *error) {
    if (width < 1 || height < 1) {
        return reed_error_set(error, file, "the image is damaged: it has no pixels");
    }
    return (width <= REED_IMAGE_SIZE_LIMIT && height <= REED_IMAGE_SIZE_LIMIT) ||
           reed_error_set(error, file, "the image is %lldx%lld, and the limit is %d pixels a side",
                          (long long)width, (long long)height, REED_IMAGE_SIZE_LIMIT);
}
