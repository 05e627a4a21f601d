#include "testing.h"

#include <reed/hash.h>
#include <reed/image.h>
#include <reed/memory.h>
#include <reed/text.h>

#include <sys/resource.h>
#include <zlib.h>

static ReedImage decode(const char *path) {
    ReedImage image;
    ReedError error;
    if (!reed_image_decode_png(path, test_read(path), &image, &error)) {
        fail_msg("%s: %s", error.file, error.message);
    }
    return image;
}

static ReedImage decode_sample(const char *name) {
    return decode(test_shared_path(test_format("png/%s", name)));
}

static void assert_same_image(const ReedImage *a, const ReedImage *b) {
    assert_true(a->width == b->width && a->height == b->height);
    assert_memory_equal(a->pixels, b->pixels, (size_t)a->width * a->height * 4);
}

static ReedImage noise(uint32_t width, uint32_t height) {
    ReedRandom random = {1};
    ReedImage image = reed_image_create(width, height);
    for (size_t i = 0; i < (size_t)width * height * 4; i++) {
        image.pixels[i] = (uint8_t)reed_random_below(&random, 200);
    }
    return image;
}

/// In PngSuite, the fourth letter of a name is `i` for interlaced and `n` for not.
static void check_sample(void *user, const char *name) {
    if (!reed_path_has_suffix(name, ".png")) {
        return;
    }

    ReedImage image = decode_sample(name);
    const char *twin = test_format("%.3sn%s", name, name + 4);
    if (name[3] == 'i' && reed_file_info(test_shared_path(test_format("png/%s", twin))).size > 0) {
        ReedImage plain = decode_sample(twin);
        assert_same_image(&image, &plain);
        reed_image_free(&plain);
        ++*(uint32_t *)user;
    }
    reed_image_free(&image);
}

static void every_sample_decodes_the_same_interlaced_or_not(void **state) {
    (void)state;
    uint32_t pair_count = 0;
    reed_folder_walk(test_shared_path("png"), check_sample, &pair_count);
    assert_true(pair_count >= 33);
}

/// The values come from inflating and unfiltering each file as the PNG specification says.
static void pixels_are_the_stored_values(void **state) {
    (void)state;
    static const struct {
        const char *name;
        uint32_t x, y;
        uint8_t color[4];
    } cases[] = {
        {"basn0g02.png", 5, 2, {85, 85, 85, 255}},
        {"basn0g16.png", 9, 13, {107, 107, 107, 255}},
        {"basn2c16.png", 20, 21, {90, 82, 82, 255}},
        {"basn3p04.png", 10, 3, {255, 187, 0, 255}},
        {"basn4a16.png", 9, 13, {157, 157, 157, 148}},
        {"basn6a08.png", 20, 7, {255, 223, 7, 164}},
        {"g03n2c08.png", 8, 12, {182, 182, 255, 255}},
        {"g25n0g16.png", 8, 12, {24, 24, 24, 255}},
        {"tbbn0g04.png", 0, 0, {255, 255, 255, 0}},
        {"tbgn2c16.png", 0, 0, {255, 255, 255, 0}},
        {"tm3n3p02.png", 20, 3, {0, 0, 255, 85}},
    };
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        ReedImage image = decode_sample(cases[i].name);
        assert_memory_equal(reed_image_pixel(&image, cases[i].x, cases[i].y), cases[i].color, 4);
        reed_image_free(&image);
    }
}

static void a_saved_image_reads_back_exactly(void **state) {
    (void)state;
    ReedImage image = noise(37, 11);
    assert_true(reed_image_write_png(&image, "pictures/é.png", NULL));
    ReedImage copy = decode("pictures/é.png");
    assert_same_image(&image, &copy);
    reed_image_free(&copy);
    reed_image_free(&image);
}

static void a_damaged_file_is_refused(void **state) {
    (void)state;
    ReedImage image = noise(4, 4);
    assert_true(reed_image_write_png(&image, "a.png", NULL));
    reed_image_free(&image);

    // The last chunk, IEND, holds nothing and may be missing.
    ReedString bytes = test_read("a.png");
    const size_t end_size = 12;
    ReedError error;
    for (size_t length = 0; length < bytes.length - end_size; length++) {
        assert_false(
            reed_image_decode_png("a.png", (ReedString){bytes.text, length}, &image, &error));
        assert_contains(error.message, "cut short");
        assert_null(image.pixels);
    }

    ((char *)bytes.text)[bytes.length - 2 * end_size] ^= 1;
    assert_false(reed_image_decode_png("a.png", bytes, &image, &error));
    assert_contains(error.message, "damaged");
}

static void likeness_is_the_peak_signal_to_noise_ratio(void **state) {
    (void)state;
    ReedImage a = noise(20, 28);
    ReedImage b = noise(20, 28);
    assert_true(isinf(reed_image_compare(&a, &b, 8).worst_row));

    // Red is off by 30 in the last of four rows of blocks, which is only half as tall.
    for (uint32_t i = 24 * 20; i < 28 * 20; i++) {
        b.pixels[4 * i] += 30;
    }
    ReedImageLikeness likeness = reed_image_compare(&a, &b, 8);
    assert_near(likeness.worst_row, 10 * log10(255.0 * 255 / 300), 1e-9);
    assert_near(likeness.overall, 10 * log10(255.0 * 255 / 75), 1e-9);
    reed_image_free(&a);
    reed_image_free(&b);
}

static void differences_that_cancel_within_a_block_do_not_count(void **state) {
    (void)state;
    ReedImage a = {2, 1, (uint8_t[]){255, 255, 255, 255, 0, 0, 0, 255}};
    ReedImage b = {2, 1, (uint8_t[]){0, 0, 0, 0, 255, 255, 255, 0}};
    assert_near(reed_image_compare(&a, &b, 1).overall, 0, 1e-9);
    assert_true(isinf(reed_image_compare(&a, &b, 2).overall));
}

/// The signature and the header's chunk.
#define PNG_START_SIZE 33

static void append_big_endian(ReedText *bytes, uint32_t value) {
    value = __builtin_bswap32(value);
    reed_text_append(bytes, (ReedString){(const char *)&value, sizeof value});
}

/// `chunk` starts with its type.
static void append_chunk(ReedText *bytes, ReedString chunk) {
    append_big_endian(bytes, (uint32_t)chunk.length - 4);
    reed_text_append(bytes, chunk);
    append_big_endian(bytes, (uint32_t)crc32(0, (const Bytef *)chunk.text, (uInt)chunk.length));
}

static ReedString small_png(void) {
    ReedImage image = noise(4, 4);
    assert_true(reed_image_write_png(&image, "a.png", NULL));
    reed_image_free(&image);
    return test_read("a.png");
}

static size_t peak_memory(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return REED_KIB(usage.ru_maxrss);
}

static void texts_in_a_file_cost_no_memory(void **state) {
    (void)state;
    static const char start[] = "zTXtComment\0";
    char chunk[REED_KIB(16)];
    memcpy(chunk, start, sizeof start);
    uLongf size = sizeof chunk - sizeof start;
    Bytef *text = memset(reed_allocate(REED_MIB(4)), 'a', REED_MIB(4));
    assert_int_equal(compress((Bytef *)chunk + sizeof start, &size, text, REED_MIB(4)), Z_OK);
    reed_free(text);

    ReedString plain = small_png();
    ReedText bytes = {0};
    reed_text_append(&bytes, (ReedString){plain.text, PNG_START_SIZE});
    for (int i = 0; i < 64; i++) {
        append_chunk(&bytes, (ReedString){chunk, sizeof start + size});
    }
    reed_text_append(&bytes,
                     (ReedString){plain.text + PNG_START_SIZE, plain.length - PNG_START_SIZE});

    size_t before = peak_memory();
    ReedImage image;
    assert_true(reed_image_decode_png("a.png", reed_text_string(&bytes), &image, NULL));
    assert_true(peak_memory() - before < REED_MIB(64));
    reed_image_free(&image);
    reed_text_free(&bytes);
}

/// Why the small image is refused once its header has these sides.
static const char *refusal_at_size(uint32_t width, uint32_t height) {
    ReedText header = {0};
    reed_text_add(&header, "IHDR");
    append_big_endian(&header, width);
    append_big_endian(&header, height);
    reed_text_append(&header, (ReedString){"\x08\x06\0\0\0", 5});

    ReedString plain = small_png();
    ReedText bytes = {0};
    reed_text_append(&bytes, (ReedString){plain.text, 8});
    append_chunk(&bytes, reed_text_string(&header));
    reed_text_append(&bytes,
                     (ReedString){plain.text + PNG_START_SIZE, plain.length - PNG_START_SIZE});

    ReedImage image;
    ReedError error;
    assert_false(reed_image_decode_png("a.png", reed_text_string(&bytes), &image, &error));
    reed_text_free(&header);
    reed_text_free(&bytes);
    return test_format("%s", error.message);
}

static void a_size_is_not_taken_on_trust(void **state) {
    (void)state;
    assert_contains(refusal_at_size(16384, 16384), "cut short");
    assert_contains(refusal_at_size(2000000, 1), "the limit is 16384 pixels");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_decodes_the_same_interlaced_or_not),
        cmocka_unit_test(pixels_are_the_stored_values),
        cmocka_unit_test(a_saved_image_reads_back_exactly),
        cmocka_unit_test(a_damaged_file_is_refused),
        cmocka_unit_test(likeness_is_the_peak_signal_to_noise_ratio),
        cmocka_unit_test(differences_that_cancel_within_a_block_do_not_count),
        cmocka_unit_test(texts_in_a_file_cost_no_memory),
        cmocka_unit_test(a_size_is_not_taken_on_trust),
    };
    return RUN_TESTS(tests);
}
