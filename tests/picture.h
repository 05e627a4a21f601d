/// Small pictures of small scenes, drawn by the real program, for tests that measure light.
#pragma once

#include "program.h"

enum {
    PICTURE_SIZE = 96
};

#define NO_SKY "{'components': {'environment': {'intensity': 0}}},"

/// The same light, 0.5, from every direction.
#define EVEN_SKY \
    "{'components': {'environment': {'zenith': [0.5, 0.5, 0.5], 'horizon': [0.5, 0.5, 0.5], " \
    "'ground': [0.5, 0.5, 0.5], 'clouds': 0, 'ambient': 1, 'follows_sun': false}}},"

/// Both see twelve metres, without perspective: from above with -Z up the picture, and from +Z.
#define MAP_CAMERA \
    "{'components': {'transform': {'position': [0, 20, 0], 'rotation': [-90, 0, 0]}, " \
    "'camera': {'projection': 'orthographic', 'size': 12}}},"
#define FRONT_CAMERA \
    "{'components': {'transform': {'position': [0, 0, 20]}, " \
    "'camera': {'projection': 'orthographic', 'size': 12}}},"

#define GROUND \
    "{'components': {'transform': {'scale': [100, 1, 100]}, 'mesh': {'model': 'builtin:plane'}}},"

/// Draws `entities` with no tone curve and no anti-aliasing, then under any settings that follow.
#define DRAW(entities, ...) draw_picture(entities, (const char *const[]){__VA_ARGS__ "", NULL})

static inline ReedImage draw_picture(const char *entities, const char *const *settings) {
    const char *arguments[32] = {REED_PROGRAM,
                                 "play",
                                 "--headless",
                                 "--ticks=1",
                                 "--size=96x96",
                                 "--screenshot=picture.png",
                                 "--set=render.tone_mapping=none",
                                 "--set=render.antialiasing=none",
                                 "--set=render.shadow_size=1024"};
    for (size_t count = 9; **settings; settings++) {
        arguments[count++] = test_format("--set=render.%s", *settings);
    }

    write_project(entities);
    assert_status(program_run(arguments), 0);
    return read_png("picture.png");
}

/// The light that MAP_CAMERA or FRONT_CAMERA sees this many metres right of and above the middle.
static inline ReedVec3 seen_at(const ReedImage *image, float right, float up) {
    float pixels_per_metre = PICTURE_SIZE / 12.0f;
    return light_at(image, (uint32_t)((6 + right) * pixels_per_metre),
                    (uint32_t)((6 - up) * pixels_per_metre), 1);
}

static inline ReedVec3 grey(float level) {
    return reed_vec3(level, level, level);
}
