// The projects of samples/tiny. Their tests are in tiny_samples/, so that the samples stay tiny.
#include "program.h"

#define SAMPLES REED_SOURCE_FOLDER "/samples/tiny"
#define LINE_LIMIT 100

static void count_lines(void *user, const char *path) {
    if (reed_path_has_suffix(path, ".lua") || reed_path_has_suffix(path, ".json") ||
        reed_path_has_suffix(path, ".wgsl")) {
        for (const char *at = test_read(test_format("sample/%s", path)).text; *at; at++) {
            *(uint32_t *)user += *at == '\n';
        }
    }
}

static void try_sample(void *user, const char *name) {
    const char *folder = test_format(SAMPLES "/%s", name);
    if (reed_file_info(folder).kind != REED_FILE_FOLDER) {
        return;
    }

    assert_contains(test_read(REED_SOURCE_FOLDER "/docs/samples.md").text,
                    test_format("(../samples/tiny/%s)", name));
    assert_status(RUN("cp", "-R", folder, "sample"), 0);
    uint32_t lines = 0;
    reed_folder_walk("sample", count_lines, &lines);
    assert_true(lines > 0 && lines < LINE_LIMIT);
    assert_contains(REED_OK("check", "sample").output.data, " 0 errors, 0 warnings");

    test_write_bytes("sample/tests/sample.lua",
                     test_read(test_format(REED_SOURCE_FOLDER "/tests/tiny_samples/%s.lua", name)));
    assert_contains(REED_OK("test", "sample").output.data, "1 passed, 0 failed");
    assert_true(reed_file_move("sample", name, NULL));
    *(uint32_t *)user += 1;
}

static void each_is_short_and_in_the_gallery_and_does_what_it_shows(void **state) {
    (void)state;
    uint32_t count = 0;
    reed_folder_list(SAMPLES, try_sample, &count);
    assert_true(count >= 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_short_and_in_the_gallery_and_does_what_it_shows),
    };
    return RUN_TESTS(tests);
}
