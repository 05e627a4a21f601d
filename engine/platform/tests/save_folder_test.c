#include "testing.h"

#include <reed/save_folder.h>

#include <pwd.h>
#include <reed/unicode.h>
#include <unistd.h>

static const char *folder_of(const char *game) {
    ReedSaveFolder folder;
    assert_true(reed_save_folder_open(&folder, NULL, game, false, NULL));
    return test_format("%s", folder.path.text);
}

static void a_game_has_a_folder_among_the_users_data(void **state) {
    (void)state;
    reed_environment_set("XDG_DATA_HOME", "relative, so ignored");
    reed_environment_set("HOME", "/nowhere/ana");
    assert_string_equal(folder_of("El Niño"), "/nowhere/ana/.local/share/reed/El Niño");

    reed_environment_set("HOME", NULL);
    const struct passwd *account = getpwuid(getuid());
    if (account) {
        assert_contains(folder_of("game"), reed_path_absolute(account->pw_dir).text);
    }

    reed_environment_set("XDG_DATA_HOME", "/nowhere/data");
    assert_string_equal(folder_of("a/b: 100%"), "/nowhere/data/reed/a%2Fb%3A 100%25");
}

static void any_name_gives_one_usable_folder_of_its_own(void **state) {
    (void)state;
    reed_environment_set("XDG_DATA_HOME", reed_path_absolute(".").text);
    const char *long_name = "x";
    for (int i = 0; i < 200; i++) {
        long_name = test_format("%s你", long_name);
    }

    const char *names[] = {"",    ".",    "..",      "../up",
                           "/",   "a\\b", "a/b",     "a%2Fb",
                           "a\n", " ",    long_name, test_format("%s2", long_name)};
    for (size_t i = 0; i < REED_COUNT(names); i++) {
        const char *path = folder_of(names[i]);
        assert_string_equal(reed_path_parent(path).text, reed_path_absolute("reed").text);
        assert_int_equal(reed_utf8_valid_length(reed_string(path)), strlen(path));
        assert_int_equal(reed_file_info(path).kind, REED_FILE_MISSING);
        assert_true(reed_folder_create(path, NULL));
    }
}

static void only_a_temporary_folder_is_removed(void **state) {
    (void)state;
    for (int chosen = 0; chosen < 2; chosen++) {
        ReedSaveFolder folder;
        assert_true(reed_save_folder_open(&folder, chosen ? "saves" : NULL, "game", true, NULL));
        test_write(reed_path_join(folder.path.text, "slot").text, "1");
        reed_save_folder_close(&folder);
        assert_int_equal(reed_file_info(folder.path.text).kind,
                         chosen ? REED_FILE_FOLDER : REED_FILE_MISSING);
    }

    ReedSaveFolder folder;
    ReedError error;
    assert_false(reed_save_folder_open(&folder, "saves/slot", "game", true, &error));
    assert_contains(error.message, "this is a file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_has_a_folder_among_the_users_data),
        cmocka_unit_test(any_name_gives_one_usable_folder_of_its_own),
        cmocka_unit_test(only_a_temporary_folder_is_removed),
    };
    return RUN_TESTS(tests);
}
