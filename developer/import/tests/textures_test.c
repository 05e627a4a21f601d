#include "loading.h"

#include <reed/hash.h>

#include <png.h>
#include <turbojpeg.h>

#define BLACK 0x000000ffu
#define WHITE 0xffffffffu

static const char *const map_members[] = {
    [REED_MAP_BASE_COLOR] = "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}",
    [REED_MAP_NORMAL] = "'normalTexture': {'index': 0}",
    [REED_MAP_OCCLUSION] = "'occlusionTexture': {'index': 0}",
};

static const ReedTextureData *load_as(Workbench *bench, const char *image, ReedMapKind kind,
                                      const char *alpha_mode) {
    const char *path = test_format("%s-%d-%s.gltf", image, kind, alpha_mode);
    write_textured_triangle(path, image,
                            test_format("%s, 'alphaMode': '%s'", map_members[kind], alpha_mode));
    return map_of(load_model(bench, path), 0, kind);
}

static void colour_is_averaged_in_linear_light_and_data_as_it_is(void **state) {
    (void)state;
    write_png("a.png", 2, 2, (uint32_t[]){BLACK, WHITE, WHITE, BLACK});
    Workbench *bench = workbench_open();
    assert_int_equal(texel_at(load_as(bench, "a.png", REED_MAP_BASE_COLOR, "OPAQUE"), 1, 0),
                     0xbcbcbcff);
    assert_int_equal(texel_at(load_as(bench, "a.png", REED_MAP_OCCLUSION, "OPAQUE"), 1, 0),
                     0x808080ff);
    workbench_close(bench);
}

static void every_plain_colour_survives_its_mips(void **state) {
    (void)state;
    uint32_t pixels[2][512];
    for (uint32_t i = 0; i < 1024; i++) {
        pixels[i / 512][i % 512] = i % 512 / 2 * 0x01010101u;
    }
    write_png("a.png", 512, 2, pixels[0]);

    Workbench *bench = workbench_open();
    const ReedTextureData *texture = load_texture(bench, "a.png");
    for (uint32_t i = 0; i < 256; i++) {
        assert_int_equal(texel_at(texture, 1, i), i * 0x01010101u);
    }
    workbench_close(bench);
}

static void odd_sizes_weigh_every_texel_alike(void **state) {
    (void)state;
    ReedRandom random = {1};
    Workbench *bench = workbench_open();
    for (int round = 0; round < 20; round++) {
        uint32_t width = 1 + reed_random_below(&random, 15);
        uint32_t height = 1 + reed_random_below(&random, 15);
        uint32_t pixels[15 * 15];
        double mean = 0;
        for (uint32_t i = 0; i < width * height; i++) {
            pixels[i] = (uint32_t)reed_random_next(&random);
            mean += (double)(pixels[i] >> 24) / (width * height);
        }

        const char *name = test_format("%d.png", round);
        write_png(name, width, height, pixels);
        const ReedTextureData *texture = load_as(bench, name, REED_MAP_OCCLUSION, "OPAQUE");
        assert_near(texel_at(texture, texture->mip_count - 1, 0) >> 24, mean, 1.5);
    }
    workbench_close(bench);
}

static void clear_texels_lend_no_colour_where_alpha_is_used(void **state) {
    (void)state;
    write_png("a.png", 2, 1, (uint32_t[]){0xff0000ff, 0x00ff0000});
    Workbench *bench = workbench_open();
    assert_int_equal(texel_at(load_as(bench, "a.png", REED_MAP_BASE_COLOR, "BLEND"), 1, 0),
                     0xff000080);
    assert_int_equal(texel_at(load_as(bench, "a.png", REED_MAP_BASE_COLOR, "OPAQUE"), 1, 0),
                     0xbcbc0080);
    workbench_close(bench);
}

static void cut_outs_keep_their_coverage(void **state) {
    (void)state;
    ReedRandom random = {2};
    static uint32_t pixels[128 * 128];
    for (size_t i = 0; i < REED_COUNT(pixels); i++) {
        pixels[i] = reed_random_below(&random, 4) == 0 ? WHITE : 0;
    }
    write_png("a.png", 128, 128, pixels);

    Workbench *bench = workbench_open();
    const ReedTextureData *texture = load_as(bench, "a.png", REED_MAP_BASE_COLOR, "MASK");
    for (uint32_t mip = 1; mip <= 4; mip++) {
        uint32_t count = REED_COUNT(pixels) >> 2 * mip;
        double kept = 0;
        for (uint32_t i = 0; i < count; i++) {
            kept += (texel_at(texture, mip, i) & 0xff) >= 128;
        }
        assert_near(kept / count, 0.25, 0.08);
    }
    assert_true((texel_at(texture, 7, 0) & 0xff) >= 128);
    workbench_close(bench);
}

static void normal_maps_are_alike_in_8_and_16_bits_and_stay_unit(void **state) {
    (void)state;
    // libpng marks the first as sRGB and the second as linear, and neither mark may matter.
    write_png("8.png", 1, 1, (uint32_t[]){0x8080ffff});
    png_image deep = {
        .version = PNG_IMAGE_VERSION, .width = 1, .height = 1, .format = PNG_FORMAT_LINEAR_RGB};
    assert_true(
        png_image_write_to_file(&deep, "16.png", 0, (uint16_t[]){32768, 32768, 65535}, 0, NULL));
    write_png("ridge.png", 2, 1, (uint32_t[]){0x2580daff, 0xda80daff});

    Workbench *bench = workbench_open();
    const ReedTextureData *texture = load_as(bench, "16.png", REED_MAP_NORMAL, "OPAQUE");
    assert_int_equal(texture->format, REED_TEXEL_RGBA8);
    assert_int_equal(texel_at(texture, 0, 0), 0x8080ffff);
    assert_int_equal(texel_at(load_as(bench, "8.png", REED_MAP_NORMAL, "OPAQUE"), 0, 0),
                     0x8080ffff);
    assert_int_equal(
        texel_at(load_as(bench, "ridge.png", REED_MAP_NORMAL, "OPAQUE"), 1, 0) & 0xffff, 0xffff);
    workbench_close(bench);
}

static void write_jpeg(const char *path, int format, const uint8_t *pixel, bool is_progressive) {
    uint8_t pixels[16 * 16 * 4];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = pixel[i % tjPixelSize[format]];
    }

    tjhandle encoder = tj3Init(TJINIT_COMPRESS);
    tj3Set(encoder, TJPARAM_QUALITY, 100);
    tj3Set(encoder, TJPARAM_SUBSAMP, format == TJPF_GRAY ? TJSAMP_GRAY : TJSAMP_420);
    tj3Set(encoder, TJPARAM_PROGRESSIVE, is_progressive);
    unsigned char *bytes = NULL;
    size_t size = 0;
    assert_int_equal(tj3Compress8(encoder, pixels, 16, 0, 16, format, &bytes, &size), 0);
    test_write_bytes(path, (ReedString){(const char *)bytes, size});
    tj3Free(bytes);
    tj3Destroy(encoder);
}

static void assert_color(Workbench *bench, const char *path, ReedVec3 expected) {
    uint32_t texel = texel_at(load_texture(bench, path), 0, 100);
    assert_vec3_near(reed_vec3(texel >> 24, texel >> 16 & 0xff, texel >> 8 & 0xff), expected, 3);
    assert_int_equal(texel & 0xff, 255);
}

static void jpeg_reads_in_each_form_whatever_its_name(void **state) {
    (void)state;
    write_jpeg("grey.jpg", TJPF_GRAY, (uint8_t[]){90}, false);
    write_jpeg("progressive.png", TJPF_RGB, (uint8_t[]){200, 100, 50}, true);
    write_jpeg("inks.jpeg", TJPF_CMYK, (uint8_t[]){255, 128, 0, 204}, false);
    Workbench *bench = workbench_open();
    assert_color(bench, "grey.jpg", reed_vec3(90, 90, 90));
    assert_color(bench, "progressive.png", reed_vec3(200, 100, 50));
    assert_color(bench, "inks.jpeg", reed_vec3(204, 102, 0));

    ReedString whole = test_read("grey.jpg");
    test_write_bytes("short.jpg", (ReedString){whole.text, whole.length - 5});
    assert_contains(load_error(bench, "short.jpg"), "short.jpg:0: this JPEG image is damaged");
    test_write_bytes("damaged.jpg", test_read("progressive.png"));
    assert_true(load_damaged_copies(bench, "damaged.jpg", 60) >= 10);
    workbench_close(bench);
}

static void stray_bytes_in_a_jpeg_are_harmless_and_hide_no_damage(void **state) {
    (void)state;
    write_jpeg("whole.jpg", TJPF_GRAY, (uint8_t[]){90}, false);
    ReedString whole = test_read("whole.jpg");

    // They go after the start marker and the JFIF segment.
    static const size_t place = 20;
    ReedText stray = {0};
    reed_text_append(&stray, (ReedString){whole.text, place});
    reed_text_add(&stray, "stray");
    reed_text_append(&stray, (ReedString){whole.text + place, whole.length - place});
    test_write_bytes("stray.jpg", reed_text_string(&stray));
    test_write_bytes("short.jpg", (ReedString){stray.text, stray.length - 5});
    reed_text_free(&stray);

    Workbench *bench = workbench_open();
    assert_color(bench, "stray.jpg", reed_vec3(90, 90, 90));
    assert_contains(load_error(bench, "short.jpg"), "this JPEG image is damaged");
    workbench_close(bench);
}

#define WRITE_HDR(path, rest) \
    test_write_bytes(path, (ReedString){"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n" rest, \
                                        sizeof "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n" rest - 1})

static void hdr_reads_flat_and_run_length_rows(void **state) {
    (void)state;
    enum {
        HALF = 0x3800,
        ONE = 0x3c00,
        TWO = 0x4000,
        LARGEST = 0x7bff
    };
    WRITE_HDR("upwards.hdr", "+Y 2 +X 1\n\x80\x40\x00\x81\x80\x00\x00\xff");
    WRITE_HDR("repeats.hdr", "-Y 1 +X 4\n\x80\x00\x00\x82\x01\x01\x01\x03");
    WRITE_HDR("runs.hdr",
              "-Y 1 +X 8\n\x02\x02\x00\x08\x86\x80\x02\x40\x00\x88\x00\x88\x80\x88\x81");

    Workbench *bench = workbench_open();
    const uint16_t upwards[] = {LARGEST, 0, 0, ONE, ONE, HALF, 0, ONE};
    assert_memory_equal(load_texture(bench, "upwards.hdr")->texels, upwards, sizeof upwards);
    const uint16_t *repeats = load_texture(bench, "repeats.hdr")->texels;
    assert_true(repeats[3 * 4] == TWO && repeats[6 * 4] == TWO);
    const uint16_t *runs = load_texture(bench, "runs.hdr")->texels;
    const uint16_t last[] = {ONE, 0, ONE, ONE, HALF, 0, ONE, ONE, 0, 0, ONE, ONE};
    assert_memory_equal(runs + 5 * 4, last, sizeof last);

    WRITE_HDR("huge.hdr", "-Y 99999 +X 99999\n");
    assert_contains(load_error(bench, "huge.hdr"), "the limit is 16384 pixels a side");
    test_write_bytes("damaged.hdr", test_read("runs.hdr"));
    assert_true(load_damaged_copies(bench, "damaged.hdr", 100) >= 25);
    workbench_close(bench);
}

static void a_broken_texture_is_a_warning_in_a_model_and_an_error_alone(void **state) {
    (void)state;
    test_write("a.png", "GIF89a");
    write_textured_triangle("a.gltf", "a.png", map_members[REED_MAP_NORMAL]);
    Workbench *bench = workbench_open();
    assert_int_equal(load_model(bench, "a.gltf")->materials[0].maps[REED_MAP_NORMAL].texture, 0);
    assert_contains(workbench_log(bench), "the texture \"a.png\" is left out: this is not a PNG");
    assert_contains(load_error(bench, "a.png"), "a.png:0: this is not a PNG");
    workbench_close(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colour_is_averaged_in_linear_light_and_data_as_it_is),
        cmocka_unit_test(every_plain_colour_survives_its_mips),
        cmocka_unit_test(odd_sizes_weigh_every_texel_alike),
        cmocka_unit_test(clear_texels_lend_no_colour_where_alpha_is_used),
        cmocka_unit_test(cut_outs_keep_their_coverage),
        cmocka_unit_test(normal_maps_are_alike_in_8_and_16_bits_and_stay_unit),
        cmocka_unit_test(jpeg_reads_in_each_form_whatever_its_name),
        cmocka_unit_test(stray_bytes_in_a_jpeg_are_harmless_and_hide_no_damage),
        cmocka_unit_test(hdr_reads_flat_and_run_length_rows),
        cmocka_unit_test(a_broken_texture_is_a_warning_in_a_model_and_an_error_alone),
    };
    return RUN_TESTS(tests);
}
