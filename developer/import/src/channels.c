// Making one map out of the grey images that FBX and OBJ have in its place.
#include "images.h"

/// How steep a height map is: from black to white it rises this share of its width.
#define BUMP_HEIGHT 0.01f

bool image_is_grey(const ReedImage *image) {
    static const int tolerance = 8;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        int difference = image->pixels[i * 4] - image->pixels[i * 4 + 2];
        if (difference > tolerance || difference < -tolerance) {
            return false;
        }
    }
    return true;
}

static bool has_alpha(const ReedImage *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        if (image->pixels[i * 4 + 3] < UINT8_MAX) {
            return true;
        }
    }
    return false;
}

void image_turn_heights_to_normals(ReedImage *heights) {
    uint32_t width = heights->width;
    uint32_t height = heights->height;
    ReedImage normals = reed_image_create(width, height);
    float steepness = BUMP_HEIGHT * (float)width / (2 * UINT8_MAX);

    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            int leftwards = *reed_image_pixel(heights, (x + width - 1) % width, y) -
                            *reed_image_pixel(heights, (x + 1) % width, y);
            int downwards = *reed_image_pixel(heights, x, (y + 1) % height) -
                            *reed_image_pixel(heights, x, (y + height - 1) % height);
            ReedVec3 normal = reed_vec3_normalize(
                reed_vec3((float)leftwards * steepness, (float)downwards * steepness, 1));

            float values[] = {normal.x, normal.y, normal.z, 1};
            for (int i = 0; i < 4; i++) {
                reed_image_pixel(&normals, x, y)[i] = (uint8_t)lrintf(127.5f * (values[i] + 1));
            }
        }
    }
    reed_image_free(heights);
    *heights = normals;
}

void image_replace_channel(ReedImage *image, int channel, const ReedImage *source) {
    if (!image->pixels) {
        *image = reed_image_create(source->width, source->height);
        memset(image->pixels, UINT8_MAX, (size_t)image->width * image->height * 4);
    }

    // Reading the same channel suits grey images and those packed as glTF packs them.
    int from = channel == 3 && !has_alpha(source) ? 0 : channel;
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            reed_image_pixel(image, x, y)[channel] = reed_image_pixel(
                source, x * source->width / image->width, y * source->height / image->height)[from];
        }
    }
}
