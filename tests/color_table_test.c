// Colour tables as people save them, and what is said of broken ones.
#include "program.h"

#include <reed/unicode.h>

#define ENTRIES "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n"

static void test_cubes_are_read_as_tools_write_them(void **state) {
    (void)state;
    const char *messy = "\xef\xbb\xbf# Made by hand\r\nTITLE \"Caf\xc3\xa9 #2\"\r\n\r\n"
                        "  lut_3d_size\t2  # two\r\nDOMAIN_MIN 0 0 0\rDOMAIN_MAX 1.0 1.0 1.0\r\n"
                        "LUT_IN_VIDEO_RANGE\r\n" ENTRIES "\t+1.0e0  1.\t.1E1";
    ReedText wide = {0};
    reed_unicode_encode_like(&wide, reed_string(messy + 3), (ReedString){"\xff\xfe#\0", 4});
    write_project("");
    test_write("my grades/Caf\xc3\xa9.CUBE", messy);
    test_write_bytes("wide.cube", reed_text_string(&wide));
    reed_text_free(&wide);

    assert_contains((const char *)REED_OK("check").output.data, "0 errors, 0 warnings");
    assert_contains((const char *)REED_OK("info", "wide.cube").output.data, "\"cube_size\": 2");
}

static void test_each_fault_is_named_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "1:1: error: a line such as \"LUT_3D_SIZE 33\" must come before"},
        {"LUT_3D_SIZE 2\n" ENTRIES, "8:6: error: the file ends after 7 of the table's 8 entries"},
        {"LUT_3D_SIZE 2\n" ENTRIES "1 1 1\n1 1 1", "10:1: error: the table's size calls for 8"},
        {"LUT_3D_SIZE 2\n0,5 0,5 0,5", "2:1: error: \"0,5\" is not a number; write decimals"},
        {"LUT_3D_SIZE 2\nnan 0 0\n", "2:1: error: \"nan\" is not a number"},
        {"LUT_3D_SIZE 2\n0 0\n", "2:4: error: this line needs 3 numbers, but has 2"},
        {"LUT_3D_SIZE 2\n0 0 0 0\n", "2:7: error: this line needs 3 numbers, but has more"},
        {"LUT_3D_SIZE 2\n0 1e999 0\n", "2:3: error: this number is too large"},
        {"\nLUT_3D_SIZE 4096", "2:1: error: LUT_3D_SIZE must be a whole number from 2 to 160"},
        {"LUT_1D_SIZE 2\nDOMAIN_MAX 1 0 1\n0 0 0", "3:1: error: the domain that is given above"},
    };
    write_project("{'components': {'render': {'color_table': 'photo.png'}}}");
    test_write("reed.json", json("{'format': 1, 'render': {'color_table': 'gone.cube'}}"));
    assert_true(reed_image_write_png(&(ReedImage){2, 3, (uint8_t[24]){0}}, "photo.png", NULL));
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        test_write(test_format("%zu.cube", i), cases[i][0]);
    }

    const char *log = (const char *)assert_status(REED("check"), 1).log.data;
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        assert_contains(log, test_format("%zu.cube:%s", i, cases[i][1]));
    }
    assert_contains(log, "such as 256x16 or 1024x32, but this is 2x3");
    assert_contains(log, "gone.cube");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_cubes_are_read_as_tools_write_them),
        cmocka_unit_test(test_each_fault_is_named_with_its_line),
    };
    return RUN_TESTS(tests);
}
