// Tone curves, grading, exposure, bloom and scale, against closed forms.
#include "darkroom.h"
#include "manual.h"

#include <reed/appearance.h>
#include <reed/transform.h>
#include <reed/visuals.h>

static const ReedVec3 swatches[] = {
    {0.18f, 0.18f, 0.18f}, {0.6f, 0.3f, 0.1f}, {0.05f, 0.5f, 0.25f}, {0.3f, 0.1f, 0.8f}, {1, 1, 1}};

#define EACH_SWATCH(i) for (uint32_t i = 0; i < REED_COUNT(swatches); i++)

static ReedVec3 grey(float level) {
    return reed_vec3(level, level, level);
}

static Darkroom open_swatches(void) {
    const char *scene = FLAT_CAMERA BLACK_SKY;
    EACH_SWATCH(i) {
        ReedVec3 place = {2 * (float)i - 4, 0, 0};
        scene = test_format("%s%s", scene, darkroom_card("", place, (ReedVec2){2, 2}, swatches[i]));
    }
    return darkroom_open(scene);
}

static ReedVec3 swatch(const ReedImage *image, uint32_t index) {
    return darkroom_light(image, 2 * (float)index - 4, 0);
}

static void test_tone_curves_and_grades_follow_their_formulas(void **state) {
    (void)state;
    Darkroom room = open_swatches();
    room.settings->tone_mapping = REED_TONE_MAPPING_REINHARD;
    room.settings->exposure = 2;
    ReedImage image = darkroom_still(&room);
    assert_vec3_near(swatch(&image, 1), reed_vec3(2.4f / 3.4f, 1.2f / 2.2f, 0.4f / 1.4f), 0.006);

    room.settings->tone_mapping = REED_TONE_MAPPING_FILMIC;
    room.settings->exposure = log2f(5.6f);
    image = darkroom_still(&room);
    assert_vec3_near(swatch(&image, 4), grey(1), 0.006);

    // AgX shows middle grey at half of the display's range, and a far brighter colour as pale.
    room.settings->exposure = 0;
    room.settings->tone_mapping = REED_TONE_MAPPING_AGX;
    image = darkroom_still(&room);
    assert_vec3_near(swatch(&image, 0), grey(reed_srgb_to_linear(0.5f)), 0.006);
    room.settings->exposure = 6;
    image = darkroom_still(&room);
    assert_true(swatch(&image, 2).x > 0.8f);

    room.settings->exposure = 0;
    room.settings->tone_mapping = REED_TONE_MAPPING_ACES;
    image = darkroom_still(&room);
    assert_vec3_near(swatch(&image, 0), grey(0.18f), 0.006);
    assert_true(swatch(&image, 4).x > 0.7f && swatch(&image, 4).x < 0.8f);

    room.settings->tone_mapping = REED_TONE_MAPPING_NONE;
    room.settings->saturation = 0;
    image = darkroom_still(&room);
    assert_vec3_near(swatch(&image, 1), grey(0.6f * 0.2126f + 0.3f * 0.7152f + 0.1f * 0.0722f),
                     0.006);

    room.settings->saturation = 1;
    room.settings->contrast = 0.5f;
    room.settings->tint = (ReedColor){1, 0.25f, 1, 1};
    image = darkroom_still(&room);
    assert_vec3_near(swatch(&image, 4), reed_vec3(sqrtf(0.18f), sqrtf(0.045f), sqrtf(0.18f)),
                     0.006);

    room.settings->contrast = 1;
    room.settings->tint = (ReedColor){1, 1, 1, 1};
    room.settings->warmth = 1;
    image = darkroom_still(&room);
    assert_near(swatch(&image, 0).x / swatch(&image, 0).z, 2, 0.06);

    room.settings->warmth = 0;
    room.settings->vignette = 1;
    image = darkroom_still(&room);
    assert_vec3_near(swatch(&image, 2), swatches[2], 0.006);
    assert_true(swatch(&image, 4).x < 0.97f);
}

typedef ReedVec3 Grade(ReedVec3 color);

static ReedVec3 unchanged(ReedVec3 color) {
    return color;
}

static ReedVec3 turned(ReedVec3 color) {
    return reed_vec3(color.y, color.z, color.x);
}

static ReedVec3 negative(ReedVec3 color) {
    return reed_vec3_subtract(grey(1), color);
}

static ReedVec3 entry(Grade *grade, uint32_t size, uint32_t index) {
    ReedVec3 color = {(float)(index % size), (float)(index / size % size),
                      floorf((float)index / (float)(size * size))};
    return grade(reed_vec3_scale(color, 1 / (float)(size - 1)));
}

static const char *write_cube(const char *path, Grade *grade, uint32_t size) {
    ReedText text = {0};
    reed_text_format(&text, "LUT_3D_SIZE %u\n", size);
    for (uint32_t i = 0; i < size * size * size; i++) {
        ReedVec3 color = entry(grade, size, i);
        reed_text_format(&text, "%g %g %g\n", color.x, color.y, color.z);
    }
    test_write(path, text.text);
    reed_text_free(&text);
    return path;
}

static const char *write_strip(const char *path, Grade *grade, bool is_tall, bool is_flipped) {
    enum {
        SIZE = 16
    };
    ReedImage strip = reed_image_create(is_tall ? SIZE : SIZE * SIZE, is_tall ? SIZE * SIZE : SIZE);
    for (uint32_t i = 0; i < SIZE * SIZE * SIZE; i++) {
        uint32_t square = i / SIZE / SIZE * SIZE;
        uint32_t row = is_flipped ? SIZE - 1 - i / SIZE % SIZE : i / SIZE % SIZE;
        ReedVec3 color = reed_vec3_scale(entry(grade, SIZE, i), UINT8_MAX);
        uint8_t texel[] = {(uint8_t)lrintf(color.x), (uint8_t)lrintf(color.y),
                           (uint8_t)lrintf(color.z), UINT8_MAX};
        memcpy(reed_image_pixel(&strip, i % SIZE + (is_tall ? 0 : square),
                                row + (is_tall ? square : 0)),
               texel, sizeof texel);
    }
    assert_true(reed_image_write_png(&strip, path, NULL));
    reed_image_free(&strip);
    return path;
}

static ReedImage graded(const Darkroom *room, const char *table) {
    room->settings->color_table = reed_name(table);
    return darkroom_still(room);
}

/// The pixel at the middle of a swatch, from 0 to 1 as it is stored.
static ReedVec3 stored(const ReedImage *image, uint32_t index) {
    const uint8_t *pixel = reed_image_pixel(image, (2 * index + 2) * PIXELS_PER_METRE, SIDE / 2);
    return reed_vec3_scale(reed_vec3(pixel[0], pixel[1], pixel[2]), 1.0f / UINT8_MAX);
}

static void check_grade(const ReedImage *plain, ReedImage image, Grade *grade) {
    EACH_SWATCH(i) {
        assert_vec3_near(stored(&image, i), grade(stored(plain, i)), 1.8 / UINT8_MAX);
    }
}

static void test_tables_give_the_colours_that_they_hold(void **state) {
    (void)state;
    Darkroom room = open_swatches();
    ReedImage plain = darkroom_still(&room);
    const char *identities[] = {write_cube("2.cube", unchanged, 2),
                                write_cube("17.cube", unchanged, 17),
                                write_strip("wide.png", unchanged, false, false),
                                write_strip("tall.png", unchanged, true, false),
                                write_strip("flipped.png", unchanged, false, true)};
    for (size_t i = 0; i < REED_COUNT(identities); i++) {
        ReedImage image = graded(&room, identities[i]);
        assert_memory_equal(image.pixels, plain.pixels, (size_t)SIDE * SIDE * 4);
    }

    check_grade(&plain, graded(&room, write_cube("turned.cube", turned, 5)), turned);
    check_grade(&plain, graded(&room, write_strip("turned.png", turned, false, false)), turned);
    check_grade(&plain, graded(&room, write_strip("negative.png", negative, false, true)),
                negative);

    // A curve that halves, before a cube whose domain doubles.
    test_write("both.cube",
               "LUT_1D_SIZE 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 0.5\n0 0 0\n.5 .5 .5\n"
               "1 1 1\n0 1 1\n1 0 1\n0 0 1\n1 1 0\n0 1 0\n1 0 0\n0 0 0\n");
    check_grade(&plain, graded(&room, "both.cube"), negative);

    room.settings->color_table_strength = 0.5f;
    ReedImage half = darkroom_still(&room);
    assert_vec3_near(stored(&half, 1), grey(0.5f), 1.8 / UINT8_MAX);
    check_grade(&plain, graded(&room, "missing.cube"), unchanged);
}

static float total_light(const ReedImage *image) {
    float sum = 0;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        sum += light_at(image, i % SIDE, i / SIDE, 0).y;
    }
    return sum;
}

static void test_bloom_spreads_light_and_makes_none(void **state) {
    (void)state;
    Darkroom room = darkroom_open(test_format(
        FLAT_CAMERA BLACK_SKY "%s", darkroom_card("", grey(0), (ReedVec2){1, 1}, grey(0.9f))));
    ReedImage plain = darkroom_still(&room);
    room.settings->bloom = true;
    ReedImage under = darkroom_still(&room);
    assert_memory_equal(under.pixels, plain.pixels, (size_t)SIDE * SIDE * 4);

    room.settings->bloom_threshold = 0;
    room.settings->bloom_intensity = 0.5f;
    ReedImage over = darkroom_still(&room);
    assert_near(total_light(&over) / total_light(&plain), 1, 0.01);
    float beside = light_at(&over, SIDE / 2 + 8, SIDE / 2, 0).y;
    assert_true(beside > 0.01f);
    assert_near(light_at(&over, SIDE / 2 - 1, SIDE / 2 - 9, 0).y, beside, 0.003);

    // The card ends four pixels from the middle. Its glow is tight or wide, and no more light.
    room.settings->bloom_spread = 0;
    ReedImage tight = darkroom_still(&room);
    assert_near(light_at(&tight, SIDE / 2 + 8, SIDE / 2, 0).y, 0, 0);
    assert_true(light_at(&tight, SIDE / 2 + 4, SIDE / 2, 0).y > 0.05f);
    assert_near(total_light(&tight) / total_light(&plain), 1, 0.01);

    room.settings->bloom_spread = 1;
    ReedImage wide = darkroom_still(&room);
    assert_true(light_at(&wide, SIDE / 2 + 12, SIDE / 2, 0).y >
                1.5f * light_at(&over, SIDE / 2 + 12, SIDE / 2, 0).y);
    assert_near(total_light(&wide) / total_light(&plain), 1, 0.01);
}

static void test_exposure_adapts_to_middle_grey(void **state) {
    (void)state;
    Darkroom room = darkroom_open(test_format(
        FLAT_CAMERA BLACK_SKY "%s%s", darkroom_card("Wall", grey(0), (ReedVec2){9, 9}, grey(0.03f)),
        darkroom_card("Lamp", reed_vec3(3, 3, 1), (ReedVec2){1, 1}, grey(1))));
    room.settings->auto_exposure = true;
    ReedImage image = darkroom_frame(&room);
    assert_near(darkroom_light(&image, 0, 0).y, 0.18, 0.003);

    room.settings->exposure = 1;
    room.settings->most_exposure = 2;
    image = darkroom_still(&room);
    assert_near(darkroom_light(&image, 0, 0).y, 0.03 * 4 * 2, 0.004);

    // The wall gets two stops brighter, and after a tenth of a second 1/e of that is left.
    room.settings->exposure = 0;
    room.settings->most_exposure = 4;
    room.settings->adaptation_speed = 10;
    darkroom_still(&room);
    REED_WRITE(room.world, stage_find("Wall"), ReedMesh)->color =
        (ReedColor){0.12f, 0.12f, 0.12f, 1};
    for (int tick = 0; tick < 6; tick++) {
        image = darkroom_frame(&room);
    }
    assert_near(darkroom_light(&image, 0, 0).y, 0.18 * exp2(2 / exp(1)), 0.006);
}

static void test_scale_softens_the_scene_and_not_the_interface(void **state) {
    (void)state;
    test_write("flat.material.json", json("{'format': 1, 'unlit': true, 'base_color': [1, 1, 1]}"));
    write_project(
        test_format(FLAT_CAMERA BLACK_SKY
                    "%s{'components': {'ui_element': {'anchor': 'top_left', 'size': [11, 11]}, "
                    "'ui_image': {'color': [0, 1, 0]}}}",
                    darkroom_card("", grey(0), (ReedVec2){4, 4}, grey(1))));
    REED_OK("play", "--headless", "--ticks=1", "--size=96x96", "--screenshot=picture.png",
            "--set=ui.size=[96,96]", "--set=render.quality=lowest", "--set=render.scale=0.25",
            "--set=render.antialiasing=none", "--set=render.tone_mapping=none");

    // A texel of the scene is four pixels wide, and the card's edge lies between two.
    ReedImage image = read_png("picture.png");
    assert_int_equal(image.width, SIDE);
    assert_near(reed_image_pixel(&image, 32, 48)[1], UINT8_MAX * 5 / 8.0, 1);
    assert_int_equal(reed_image_pixel(&image, 10, 5)[1], UINT8_MAX);
    assert_int_equal(reed_image_pixel(&image, 11, 5)[1], 0);
}

static void test_effects_run_in_order_with_their_values(void **state) {
    (void)state;
    test_write("add.wgsl", "@parameter var amount: vec3f = vec3f(0.125);\n"
                           "fn effect(pixel: Pixel) -> vec3f { return pixel.color + amount; }");
    test_write(
        "mirror.wgsl",
        "@parameter var filter_map: texture_2d<f32>;\n"
        "fn effect(pixel: Pixel) -> vec3f {\n"
        "    let other = vec2f(1.0 - pixel.uv.x, pixel.uv.y);\n"
        "    let color = scene_color(other) * textureSampleLevel(filter_map, clamped, other, "
        "0.0).r;\n"
        "    return vec3f(color.r, scene_distance(other) / 40.0, scene_point(other).x / 10.0);\n"
        "}");
    test_write("broken.wgsl", "fn effect(pixel: Pixel) -> vec3f {\n\n    return pixel.colour;\n}");
    assert_true(
        reed_image_write_png(&(ReedImage){1, 1, (uint8_t[]){102, 0, 0, 255}}, "dim.png", NULL));

    Darkroom room = darkroom_open(test_format(
        FLAT_CAMERA BLACK_SKY
        "%s"
        "{'name': 'Last', 'components': {'screen_effect': {'shader': "
        "'add.wgsl', 'order': 1}, 'appearance': {}}},"
        "{'components': {'screen_effect': {'shader': 'broken.wgsl'}}},"
        "{'components': {'screen_effect': {'shader': 'add.wgsl'}, 'camera': {'priority': -1}}},"
        "{'components': {'screen_effect': {'shader': 'mirror.wgsl', "
        "'textures': {'filter_map': 'dim.png'}}}},"
        "{'components': {'screen_effect': {'shader': 'add.wgsl', 'stage': "
        "'light', 'parameters': {'amount': 2}}}}",
        darkroom_card("", reed_vec3(3, 0, 0), (ReedVec2){2, 2}, grey(1))));
    room.settings->tone_mapping = REED_TONE_MAPPING_REINHARD;
    ReedImage image = darkroom_still(&room);

    // The card's light is 3 before the curve, and the map's 102 is read as data.
    ReedVec3 mirrored = {0.75f * 0.4f, 20.0f / 40, (3 - 0.5f / PIXELS_PER_METRE) / 10};
    assert_vec3_near(darkroom_light(&image, -3, 0), reed_vec3_add(mirrored, grey(0.125f)), 0.008);

    ReedShaderValue value = {1};
    reed_appearance_reset(room.world, REED_NO_ENTITY, reed_name("amount"));
    assert_false(reed_appearance_set(room.world, REED_NO_ENTITY, reed_name("amount"), value, NULL));
    assert_false(reed_appearance_get(room.world, REED_NO_ENTITY, reed_name("amount"), &value));

    ReedEntity last = stage_find("Last");
    assert_true(reed_appearance_set(room.world, last, reed_name("amount"),
                                    (ReedShaderValue){3, 0.25f}, NULL));
    image = darkroom_frame(&room);
    assert_vec3_near(darkroom_light(&image, -3, 0), reed_vec3_add(mirrored, reed_vec3(0.25f, 0, 0)),
                     0.008);

    test_write(
        "add.wgsl",
        "@parameter var amount: vec3f;\nfn effect(pixel: Pixel) -> vec3f { return amount; }");
    reed_game_reload_assets(room.game);
    image = darkroom_still(&room);
    assert_vec3_near(darkroom_light(&image, 0, 0), reed_vec3(0.25f, 0, 0), 0.004);

    assert_contains((const char *)assert_status(REED("check"), 1).log.data,
                    "broken.wgsl:3:18: error: ");
}

static void test_the_manuals_examples_run(void **state) {
    (void)state;
    const char *page = manual_read("picture.md");
    const char *cave = manual_next_example(&page, "json");
    test_write("scripts/wounded.lua", manual_next_example(&page, "lua"));
    test_write("assets/ink.wgsl", manual_next_example(&page, "wgsl"));
    write_project(test_format("%s, %s, {'components': {'render': {}, 'wounded': {'health': 0.1}}}",
                              cave, manual_next_example(&page, "json")));
    assert_contains((const char *)REED_OK("check").output.data, "0 errors, 0 warnings");
    assert_contains(
        (const char *)REED_OK("play", "--headless", "--ticks=1", "--dump=-").output.data,
        "\"saturation\": 0.33333");
}

static void test_maps_follow_the_anisotropy_as_it_changes(void **state) {
    (void)state;
    ReedImage stripes = reed_image_create(64, 64);
    for (uint32_t i = 0; i < 64 * 64 * 4; i++) {
        stripes.pixels[i] = i % 4 == 3 || i / 4 % 16 < 8 ? UINT8_MAX : 0;
    }
    assert_true(reed_image_write_png(&stripes, "stripes.png", NULL));
    reed_image_free(&stripes);
    test_write(
        "stripes.material.json",
        json("{'format': 1, 'unlit': true, 'base_color_map': 'stripes.png', 'tiling': [1, 20]}"));

    // A pixel covers sixteen texels along the stripes, and one across them.
    Darkroom room =
        darkroom_open(FLAT_CAMERA BLACK_SKY
                      "{'components': {'transform': {'scale': [8, 10, 1]}, "
                      "'mesh': {'model': 'builtin:cube', 'material': 'stripes.material.json'}}}");
    ReedImage blurred = darkroom_still(&room);
    room.settings->anisotropy = 16;
    ReedImage sharp = darkroom_still(&room);
    assert_near(darkroom_light(&blurred, 0.5f, 0).y, 0.5, 0.05);
    assert_near(darkroom_light(&sharp, 0.5f, 0).y, 1, 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_tone_curves_and_grades_follow_their_formulas),
        cmocka_unit_test(test_tables_give_the_colours_that_they_hold),
        cmocka_unit_test(test_bloom_spreads_light_and_makes_none),
        cmocka_unit_test(test_exposure_adapts_to_middle_grey),
        cmocka_unit_test(test_effects_run_in_order_with_their_values),
        cmocka_unit_test(test_the_manuals_examples_run),
        cmocka_unit_test(test_maps_follow_the_anisotropy_as_it_changes),
        cmocka_unit_test(test_scale_softens_the_scene_and_not_the_interface),
    };
    return RUN_TESTS(tests);
}
