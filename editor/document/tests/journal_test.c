// What the next editor finds after one has ended without saving.
#include "desk.h"

#include <reed/clock.h>

#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#define ROCKS "{'name': 'Rock'}, {'name': 'Rock'}, {'id': 'lamp', 'prefab': '" LAMP "'}"

static uint32_t count_recoveries(const Desk *desk) {
    uint32_t count;
    reed_editor_recoveries(desk->editor, &count);
    return count;
}

static const char *only_journal(void) {
    const char *path = RUN("find", ".reed/journal", "-type", "f").output.data;
    assert_ptr_equal(strchr(path, '\n'), path + strlen(path) - 1);
    return test_format("%.*s", (int)strlen(path) - 1, path);
}

static void restart(Desk *desk) {
    desk_close(desk);
    *desk = desk_open_with(NULL);
}

static void every_document_comes_back_with_its_steps(void **state) {
    (void)state;
    Desk desk = desk_open(ROCKS);
    LUA(&desk, "editor.rename(editor.children()[2], 'Pebble') editor.save()\n"
               "editor.set('lamp/bulb', 'light', 'range', 2) editor.apply('lamp')\n"
               "editor.delete(editor.find('Pebble')) editor.undo() editor.duplicate('lamp')\n"
               "editor.set_in('reed.json', 'tick_rate', 30)");
    const char *scene = LUA(&desk, "editor.text()");
    LUA(&desk, "editor.new_scene() editor.create{name = 'Sketch'}\n");
    reed_editor_begin(desk.editor, "Never finished");
    reed_edit_create(reed_editor_document(desk.editor), json("{'name': 'Half'}"), NULL);

    restart(&desk);
    restart(&desk);
    assert_int_equal(count_recoveries(&desk), 4);
    LUA(&desk, "editor.recover() assert(editor.get_in('reed.json', 'tick_rate') == 30)");

    // Recovering leaves the edits as safe as they were.
    restart(&desk);
    LUA(&desk, "editor.recover() editor.open('" MAIN "')\n"
               "assert(editor.get('lamp/bulb', 'light', 'range') == 2)");
    assert_string_equal(LUA(&desk, "editor.text()"), scene);
    LUA(&desk,
        "editor.save() editor.close() while editor.document().path ~= '' do editor.close() end\n"
        "assert(editor.find('Sketch') and not editor.find('Half')) editor.close('discard')");
    restart(&desk);
    assert_int_equal(count_recoveries(&desk), 0);
    desk_close(&desk);
}

static void a_torn_or_damaged_line_ends_the_journal(void **state) {
    (void)state;
    Desk desk = desk_open(ROCKS);
    LUA(&desk, "for i = 1, 3 do editor.rename('lamp', 'Name' .. i) end");
    desk_close(&desk);

    const char *path = only_journal();
    ReedString whole = test_read(path);
    for (int is_torn = 0; is_torn < 2; is_torn++) {
        char *bytes = reed_arena_string(test_arena(), whole);
        strstr(bytes, "Name3")[0] = is_torn ? 'N' : 'G';
        reed_file_remove(".reed/journal", NULL);
        test_write_bytes(path, (ReedString){bytes, whole.length - is_torn});

        desk = desk_open_with(NULL);
        assert_string_equal(LUA(&desk, "editor.recoveries()[1].steps, editor.recover()"), "2\n");
        assert_string_equal(LUA(&desk, "editor.name('lamp'), editor.undo(), editor.name('lamp')"),
                            "Name2\ttrue\tName1\n");
        desk_close(&desk);
    }

    test_write(only_journal(), "not a journal\n");
    desk = desk_open_with(NULL);
    assert_contains(take_log(), "left alone");
    assert_string_equal(test_read(only_journal()).text, "not a journal\n");
    desk_close(&desk);
}

static void edits_are_made_on_a_file_that_has_changed(void **state) {
    (void)state;
    Desk desk = desk_open(ROCKS);
    LUA(&desk,
        "editor.add(editor.children()[2], 'light', {range = 3}) editor.rename('lamp', 'Lost')");
    write_project("{'name': 'Tree'}, {'name': 'Rock'}, {'name': 'Rock', 'tag': 'theirs'}");

    restart(&desk);
    LUA(&desk, "assert(editor.recoveries()[1].file_changed) editor.recover()\n"
               "local rock = editor.entities('light')[1]\n"
               "assert(editor.get(rock, 'entity', 'tag') == 'theirs' and editor.find('Tree'))");
    assert_contains(take_log(), "1 of the recovered changes");
    assert_contains(RUN("grep", "-r", "Lost", ".reed/journal").output.data, ".kept:");
    desk_close(&desk);
}

static void a_crash_just_after_saving_offers_nothing(void **state) {
    (void)state;
    Desk desk = desk_open(ROCKS);
    LUA(&desk, "editor.create()");
    const char *path = only_journal();
    RUN("ln", path, "link");
    LUA(&desk, "editor.save()");
    RUN("mv", "link", path);

    restart(&desk);
    assert_int_equal(count_recoveries(&desk), 0);
    desk_close(&desk);
}

static void two_editors_leave_each_others_work_alone(void **state) {
    (void)state;
    Desk first = desk_open(ROCKS);
    LUA(&first, "editor.rename('lamp', 'First')");
    Desk second = desk_open_with(NULL);
    assert_int_equal(count_recoveries(&second), 0);

    LUA(&second, "editor.create{name = 'Second'} editor.save()");
    LUA_FAILS(&first, "editor.save()", "the file has changed");
    desk_close(&first);
    restart(&second);
    LUA(&second, "editor.recover() assert(editor.find('First') and editor.find('Second'))");
    desk_close(&second);
}

static void a_project_that_cannot_be_written_has_its_journal_elsewhere(void **state) {
    (void)state;
    write_desk_project(ROCKS);
    test_write(".reed", "A file here bars even the superuser.");
    Desk desk = desk_open_with(NULL);
    LUA(&desk, "editor.rename('lamp', 'Kept')");
    assert_string_equal(take_log(), "");

    restart(&desk);
    LUA(&desk, "editor.recover() assert(editor.find('Kept'))");
    desk_close(&desk);
}

// A module's own kind of document: a text that changes by having words appended.

static void *load_words(ReedEditor *editor, const char *path, ReedString bytes, ReedError *error) {
    (void)editor, (void)path, (void)error;
    ReedText *words = REED_NEW(ReedText);
    reed_text_append(words, bytes);
    return words;
}

static void free_words(void *words) {
    reed_text_free(words);
    reed_free(words);
}

static void write_words(const void *words, ReedText *bytes) {
    reed_text_append(bytes, reed_text_string(words));
}

static bool append_words(void *data, ReedString change, bool is_undo, ReedError *error) {
    (void)error;
    ReedText *words = data;
    is_undo ? (void)(words->length -= change.length) : reed_text_append(words, change);
    return true;
}

static bool start_words(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedDocumentType type = {".words", load_words, free_words, write_words,
                                          append_words};
    reed_host_provide(host, REED_DOCUMENT_TYPE_SERVICE, &type);
    return true;
}

static void a_modules_own_document_is_journalled_too(void **state) {
    (void)state;
    static const ReedModule module = {"words", .startup = start_words};
    write_desk_project("");
    test_write("a.words", "one");
    Desk desk = desk_open_with(&module);
    ReedDocument *words = reed_editor_open_file(desk.editor, "a.words", NULL);
    MUST(reed_edit_custom(words, "Write", reed_string(" two"), &error));
    LUA(&desk, "editor.save() editor.undo()");
    MUST(reed_edit_custom(words, "Write", reed_string(" \xff"), &error));

    for (int i = 0; i < 2; i++) {
        desk_close(&desk);
        desk = desk_open_with(&module);
        LUA(&desk, "editor.recover()");
    }
    LUA(&desk, "editor.save()");
    assert_string_equal(test_read("a.words").text, "one \xff");

    test_write("a.words", "theirs");
    LUA(&desk, "editor.check_files()");
    assert_string_equal(text_of(reed_editor_open_file(desk.editor, "a.words", NULL)), "theirs");
    desk_close(&desk);
}

/// A disk that takes as long as the test likes, and tells the size of the last file that it took.
static atomic_bool disk_is_stuck;
static atomic_uint_fast64_t flushed_size;

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
REED_API int fsync(int file) {
    struct stat status;
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode)) {
        flushed_size = (uint64_t)status.st_size;
    }
    while (disk_is_stuck) {
        reed_clock_sleep(0.001);
    }
    return 0;
}

static void await_flush(const Desk *desk) {
    uint64_t size = reed_file_info(only_journal()).size;
    for (double start = reed_clock_seconds(); flushed_size != size; reed_clock_sleep(0.001)) {
        assert_true(reed_clock_seconds() - start < 60);
        reed_editor_check_files(desk->editor);
    }
}

static void the_journal_reaches_the_disk_while_editing_goes_on(void **state) {
    (void)state;
    Desk desk = desk_open(ROCKS);
    disk_is_stuck = true;
    LUA(&desk, "editor.rename('lamp', 'One')");
    await_flush(&desk);

    LUA(&desk, "editor.rename('lamp', 'Two') editor.check_files() editor.rename('lamp', 'Three')");
    assert_true(flushed_size < reed_file_info(only_journal()).size);
    disk_is_stuck = false;
    await_flush(&desk);
    desk_close(&desk);
}

static void discarded_edits_are_not_offered_again(void **state) {
    (void)state;
    Desk desk = desk_open(ROCKS);
    LUA(&desk, "editor.create{name = 'Sketch'}");
    restart(&desk);
    assert_int_equal(count_recoveries(&desk), 1);

    LUA(&desk, "editor.discard_recoveries()");
    assert_int_equal(count_recoveries(&desk), 0);
    restart(&desk);
    assert_int_equal(count_recoveries(&desk), 0);
    desk_close(&desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_document_comes_back_with_its_steps),
        cmocka_unit_test(a_torn_or_damaged_line_ends_the_journal),
        cmocka_unit_test(edits_are_made_on_a_file_that_has_changed),
        cmocka_unit_test(a_crash_just_after_saving_offers_nothing),
        cmocka_unit_test(two_editors_leave_each_others_work_alone),
        cmocka_unit_test(a_project_that_cannot_be_written_has_its_journal_elsewhere),
        cmocka_unit_test(a_modules_own_document_is_journalled_too),
        cmocka_unit_test(the_journal_reaches_the_disk_while_editing_goes_on),
        cmocka_unit_test(discarded_edits_are_not_offered_again),
    };
    return RUN_TESTS(tests);
}
