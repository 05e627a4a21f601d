#include "testing.h"

#include <reed/file_copy.h>
#include <reed/memory.h>

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *reason_for_not_reading(const char *path, size_t size_limit) {
    ReedBytes bytes;
    ReedError error;
    assert_false(reed_file_read(path, size_limit, &bytes, &error));
    assert_null(bytes.data);
    assert_string_equal(error.file, path);
    return test_format("%s", error.message);
}

static void what_is_written_reads_back(void **state) {
    (void)state;
    ReedString contents = {"a\0b", 3};
    assert_true(reed_file_write("new folder/é/a", contents, NULL));
    assert_true(reed_string_equal(test_read("new folder/é/a"), contents));
    assert_int_equal(reed_file_info("new folder/é/a").size, 3);
    assert_int_equal(reed_file_info("new folder").kind, REED_FILE_FOLDER);
}

static void reading_names_what_is_wrong(void **state) {
    (void)state;
    test_write("large", "");
    assert_int_equal(truncate("large", REED_MIB(1) + 1), 0);
    assert_int_equal(mkfifo("pipe", 0600), 0);

    assert_contains(reason_for_not_reading("large", REED_MIB(1)), "2 MiB, and the limit is 1 MiB");
    assert_contains(reason_for_not_reading("absent", SIZE_MAX), "no such file");
    assert_contains(reason_for_not_reading(".", SIZE_MAX), "this is a folder");
    assert_contains(reason_for_not_reading("pipe", SIZE_MAX), "device or pipe");
}

static void a_write_that_runs_out_of_room_leaves_the_old_file(void **state) {
    (void)state;
    test_write("scene", "old");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);

    ReedError error;
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){5, usual.rlim_max}), 0);
    bool written = reed_file_write("scene", reed_string("new, and longer"), &error);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);

    assert_false(written);
    assert_string_equal(error.file, "scene");
    assert_contains(error.message, "cannot write the file");
    assert_string_equal(test_read("scene").text, "old");
    assert_string_equal(RUN("ls", "-A").output.data, "scene\n");
}

static void writing_where_no_file_can_be_fails(void **state) {
    (void)state;
    test_write("folder/file", "old");
    ReedError error;
    assert_false(reed_file_write("folder", reed_string("new"), &error));
    assert_false(reed_file_write("folder/file/inner", reed_string("new"), &error));
    assert_contains(error.message, "a file has that name");
    assert_false(reed_file_write("", reed_string("new"), &error));
    assert_contains(error.message, "its path is empty");
    assert_string_equal(test_read("folder/file").text, "old");
}

static void replacing_a_file_keeps_its_mode_and_its_links(void **state) {
    (void)state;
    test_write("real", "old");
    assert_int_equal(chmod("real", 0750), 0);
    assert_int_equal(symlink("real", "link"), 0);
    assert_true(reed_file_write("link", reed_string("new"), NULL));

    struct stat status;
    assert_int_equal(stat("real", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0750);
    assert_string_equal(test_read("real").text, "new");
}

static void add_path(void *user, const char *path) {
    *(const char **)user = test_format("%s%s ", *(const char **)user, path);
}

static void walking_and_removing_do_not_follow_links_to_folders(void **state) {
    (void)state;
    static const char *const files[] = {"top/b", "top/a/z", "top/C", "top/.git/x", "other/kept"};
    for (size_t i = 0; i < REED_COUNT(files); i++) {
        test_write(files[i], "");
    }
    assert_int_equal(symlink("../other", "top/link"), 0);

    const char *paths = "";
    reed_folder_walk("top", add_path, (void *)&paths);
    assert_string_equal(paths, "C a/z b ");

    assert_true(reed_file_remove("top", NULL));
    assert_int_equal(reed_file_info("top").kind, REED_FILE_MISSING);
    assert_int_equal(reed_file_info("other/kept").kind, REED_FILE_REGULAR);
}

static void a_draft_replaces_its_file_only_when_committed(void **state) {
    (void)state;
    test_write("out/take", "old");
    ReedFileDraft *dropped = reed_file_draft_open("out/take", NULL);
    assert_true(reed_file_draft_write(dropped, 0, reed_string("never")));
    reed_file_draft_discard(dropped);

    ReedFileDraft *draft = reed_file_draft_open("out/take", NULL);
    assert_true(reed_file_draft_write(draft, 0, reed_string("?? and ")));
    assert_true(reed_file_draft_write(draft, 7, reed_string("on")));
    assert_true(reed_file_draft_write(draft, 0, reed_string("on")));
    assert_string_equal(test_read("out/take").text, "old");

    assert_true(reed_file_draft_commit(draft, NULL));
    assert_string_equal(test_read("out/take").text, "on and on");
    assert_string_equal(RUN("ls", "-A", "out").output.data, "take\n");
}

static void a_held_file_grows_and_has_one_holder(void **state) {
    (void)state;
    ReedError error;
    ReedHeldFile *file = reed_file_hold("logs/one", &error);
    assert_true(reed_file_append(file, reed_string("a"), &error));
    assert_null(reed_file_hold("logs/one", &error));
    assert_contains(error.message, "in use");
    reed_file_release(file);

    file = reed_file_hold("logs/one", &error);
    assert_true(reed_file_append(file, reed_string("b"), &error));
    assert_string_equal(test_read("logs/one").text, "ab");
    reed_file_release(file);
}

static void a_copy_has_every_byte_and_replaces_nothing(void **state) {
    (void)state;
    assert_int_equal(RUN("sh", "-c", "mkdir a; seq 400000 > a/long; : > a/empty").status, 0);
    assert_true(reed_file_copy("a", "b", NULL));
    assert_int_equal(RUN("diff", "-r", "a", "b").status, 0);

    ReedError error;
    assert_false(reed_file_copy("a/empty", "b/long", &error));
    assert_false(reed_file_move("a/empty", "b/long", &error));
    assert_contains(error.message, "b/long exists");
    assert_int_equal(RUN("diff", "-r", "a", "b").status, 0);
}

static void a_date_in_the_far_future_is_late(void **state) {
    (void)state;
    test_write("now", "");
    assert_int_equal(RUN("touch", "-d", "2400-01-01", "later").status, 0);
    assert_true(reed_file_info("later").modified > reed_file_info("now").modified);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_draft_replaces_its_file_only_when_committed),
        cmocka_unit_test(what_is_written_reads_back),
        cmocka_unit_test(reading_names_what_is_wrong),
        cmocka_unit_test(a_write_that_runs_out_of_room_leaves_the_old_file),
        cmocka_unit_test(writing_where_no_file_can_be_fails),
        cmocka_unit_test(replacing_a_file_keeps_its_mode_and_its_links),
        cmocka_unit_test(walking_and_removing_do_not_follow_links_to_folders),
        cmocka_unit_test(a_held_file_grows_and_has_one_holder),
        cmocka_unit_test(a_copy_has_every_byte_and_replaces_nothing),
        cmocka_unit_test(a_date_in_the_far_future_is_late),
    };
    return RUN_TESTS(tests);
}
