#include "testing.h"

#include <reed/watcher.h>

#include <stdio.h>

static void note(void *user, const char *path) {
    const char **heard = user;
    if (!strstr(*heard, test_format("<%s>", path))) {
        *heard = test_format("%s<%s>", *heard, path);
    }
}

static const char *news(ReedWatcher *watcher) {
    const char *heard = "";
    assert_true(reed_watcher_wait(watcher, 0, note, (void *)&heard));
    return heard;
}

static void test_saves_are_heard_of_once_they_are_whole(void **state) {
    (void)state;
    test_write("my game/source/a.c", "");
    ReedWatcher *watcher = reed_watcher_create("my game", NULL);
    assert_string_equal(news(watcher), "");
    assert_true(reed_watcher_wait(watcher, -1, note, NULL));

    FILE *file = fopen("my game/source/b.c", "w");
    assert_non_null(file);
    assert_string_equal(news(watcher), "");
    fclose(file);
    assert_string_equal(news(watcher), "<source/b.c>");

    for (int i = 0; i < 2; i++) {
        test_write("elsewhere", "text");
        assert_int_equal(rename("elsewhere", "my game/source/a.c"), 0);
        assert_string_equal(news(watcher), "<source/a.c>");
    }

    test_write("my game/.reed/cache/file", "");
    assert_true(reed_file_remove("my game/source/b.c", NULL));
    assert_string_equal(news(watcher), "<source/b.c>");

    reed_watcher_interrupt(watcher);
    assert_false(reed_watcher_wait(watcher, INFINITY, note, NULL));
    reed_watcher_destroy(watcher);
}

static void test_folders_are_followed_as_they_come_and_move(void **state) {
    (void)state;
    ReedWatcher *watcher = reed_watcher_create(".", NULL);
    test_write("old/inner/first", "");
    assert_string_equal(news(watcher), "<old>");

    assert_true(reed_file_move("old", "new", NULL));
    assert_string_equal(news(watcher), "<old><new>");
    test_write("new/inner/second", "");
    assert_contains(news(watcher), "<new/inner/second>");

    assert_true(reed_file_remove("new", NULL));
    assert_contains(news(watcher), "<new>");
    reed_watcher_destroy(watcher);

    ReedError error;
    assert_null(reed_watcher_create("absent", &error));
    assert_contains(error.message, "cannot watch the folder");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_saves_are_heard_of_once_they_are_whole),
        cmocka_unit_test(test_folders_are_followed_as_they_come_and_move),
    };
    return RUN_TESTS(tests);
}
