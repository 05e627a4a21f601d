// From Piccolo's cube maps to Reed's panoramas.
#include "assets.h"
#include "rendering.h"

#include <reed/memory.h>

#define FACE_COUNT 6
#define WIDTH_LIMIT 8192

/// Where Reed cuts off a panorama's light, in a scene that has a sun.
#define BRIGHTEST_LIGHT 8.0f

/// In Reed's axes, the way to a face's middle, and those along its rows and down its columns. They
/// follow from Vulkan's cube, which Piccolo loads as +x, -x, +z, -z, +y, -y and reads at (x, z, y).
static const struct {
    const char *key;
    ReedVec3 middle, right, down;
} faces[FACE_COUNT] = {
    {"positive_x_map", {1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    {"negative_x_map", {-1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {"positive_z_map", {0, 1, 0}, {1, 0, 0}, {0, 0, -1}},
    {"negative_z_map", {0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
    {"positive_y_map", {0, 0, -1}, {1, 0, 0}, {0, -1, 0}},
    {"negative_y_map", {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}},
};

static bool read_face(Game *game, Data cube, int face, ReedLinearImage *image) {
    return image_read(game, data_member(cube, faces[face].key), image) != NULL;
}

static ReedVec3 pixel_at(const ReedLinearImage *image, uint32_t x, uint32_t y) {
    ReedColor color = image->pixels[(size_t)REED_MIN(y, image->height - 1) * image->width +
                                    REED_MIN(x, image->width - 1)];
    return reed_color_rgb(color);
}

/// `u` and `v` go from -1 to 1.
static ReedVec3 sample(const ReedLinearImage *image, float u, float v) {
    float x = fmaxf((u + 1) / 2 * (float)image->width - 0.5f, 0);
    float y = fmaxf((v + 1) / 2 * (float)image->height - 0.5f, 0);
    uint32_t left = (uint32_t)x, top = (uint32_t)y;
    ReedVec3 above =
        reed_vec3_lerp(pixel_at(image, left, top), pixel_at(image, left + 1, top), x - (float)left);
    ReedVec3 below = reed_vec3_lerp(pixel_at(image, left, top + 1),
                                    pixel_at(image, left + 1, top + 1), x - (float)left);
    return reed_vec3_lerp(above, below, y - (float)top);
}

/// Each pixel counts by the share of the sphere that it covers.
static float face_brightness(const ReedLinearImage *image) {
    double sum = 0, total = 0;
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            float u = (2 * (float)x + 1) / (float)image->width - 1;
            float v = (2 * (float)y + 1) / (float)image->height - 1;
            float squared = 1 + u * u + v * v, share = 1 / (squared * sqrtf(squared));
            ReedVec3 color = pixel_at(image, x, y);
            sum += share * fminf((color.x + color.y + color.z) / 3, BRIGHTEST_LIGHT);
            total += share;
        }
    }
    return (float)(sum / total);
}

float sky_brightness(Game *game, Data cube) {
    float sum = 0;
    for (int face = 0; face < FACE_COUNT; face++) {
        ReedLinearImage image;
        if (!read_face(game, cube, face, &image)) {
            return 0;
        }
        sum += face_brightness(&image);
        reed_free(image.pixels);
    }
    return sum / FACE_COUNT;
}

static void encode_rgbe(ReedVec3 color, uint8_t *bytes) {
    float peak = fmaxf(fmaxf(color.x, color.y), color.z);
    if (peak > 1e-30f) {
        int exponent;
        frexpf(peak, &exponent);
        ReedVec3 scaled = reed_vec3_scale(color, ldexpf(256, -exponent));
        memcpy(bytes,
               (uint8_t[]){(uint8_t)scaled.x, (uint8_t)scaled.y, (uint8_t)scaled.z,
                           (uint8_t)(exponent + 128)},
               4);
    }
}

/// Fills the pixels that look at this face. The panorama's middle is towards -Z.
static void project_face(const ReedLinearImage *image, int face, uint8_t *panorama,
                         uint32_t width) {
    ReedVec2 *headings = reed_allocate(width * sizeof *headings);
    for (uint32_t x = 0; x < width; x++) {
        float angle = (((float)x + 0.5f) / (float)width - 0.5f) * 2 * REED_PI;
        headings[x] = (ReedVec2){sinf(angle), -cosf(angle)};
    }

    for (uint32_t y = 0; y < width / 2; y++) {
        float angle = ((float)y + 0.5f) / (float)width * 2 * REED_PI;
        float out = sinf(angle), up = cosf(angle);
        for (uint32_t x = 0; x < width; x++) {
            ReedVec3 way = {headings[x].x * out, up, headings[x].y * out};
            float depth = reed_vec3_dot(way, faces[face].middle);
            float u = reed_vec3_dot(way, faces[face].right),
                  v = reed_vec3_dot(way, faces[face].down);
            if (depth >= fabsf(u) && depth >= fabsf(v)) {
                encode_rgbe(sample(image, u / depth, v / depth),
                            panorama + ((size_t)y * width + x) * 4);
            }
        }
    }
    reed_free(headings);
}

const char *sky_import(Game *game, Data cube, float *brightness) {
    uint8_t *panorama = NULL;
    uint32_t width = 0;
    *brightness = 0;

    // A face that is lost stays black.
    for (int face = 0; face < FACE_COUNT; face++) {
        ReedLinearImage image;
        if (read_face(game, cube, face, &image)) {
            if (!panorama) {
                width = REED_CLAMP(image.width * 4, 64, WIDTH_LIMIT);
                panorama = reed_allocate((size_t)width * (width / 2) * 4);
            }
            project_face(&image, face, panorama, width);
            *brightness += face_brightness(&image) / FACE_COUNT;
            reed_free(image.pixels);
        }
    }
    if (!panorama) {
        return NULL;
    }

    ReedText file = {0};
    reed_text_format(&file, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %u +X %u\n", width / 2,
                     width);
    reed_text_append(&file, (ReedString){(const char *)panorama, (size_t)width * (width / 2) * 4});
    const char *path =
        reed_import_path(game->job, game_asset_folder(game, "textures"), "sky", ".hdr");
    reed_import_write(game->job, path, reed_text_string(&file));
    reed_text_free(&file);
    reed_free(panorama);
    return path;
}
