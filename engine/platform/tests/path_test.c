#include "testing.h"

#include <reed/accents.h>

#include <unistd.h>

/// Where `path` leads under the folder "game", or the message that refuses it.
static const char *resolve(const char *path) {
    ReedPath root = reed_path_absolute("game");
    ReedPath found;
    ReedError error;
    bool resolved = reed_path_resolve(root.text, path, &found, &error);
    return test_format("%s", resolved ? reed_path_inside(root.text, found.text) : error.message);
}

static void normalizing_needs_no_disk(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "."},
        {"a/..", "."},
        {".\\a\\\\b/", "a/b"},
        {"a/b/../../../c", "../c"},
        {"../../a", "../../a"},
        {"/a/..", "/"},
        {"/../a", "/a"},
        {"a/..b/...", "a/..b/..."},
    };
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        assert_string_equal(reed_path_normalize(cases[i][0]).text, cases[i][1]);
    }
}

static void paths_split_and_join(void **state) {
    (void)state;
    assert_string_equal(reed_path_join("a", "b").text, "a/b");
    assert_string_equal(reed_path_join("/", "b").text, "/b");
    assert_string_equal(reed_path_join(".", "b").text, "b");
    assert_string_equal(reed_path_join("a", "/b").text, "/b");
    assert_string_equal(reed_path_parent("a/b").text, "a");
    assert_string_equal(reed_path_parent("/a").text, "/");
    assert_string_equal(reed_path_parent("a").text, ".");
    assert_string_equal(reed_path_name("a/b.c"), "b.c");

    assert_true(reed_path_has_suffix("Crate.GLB", ".glb"));
    assert_false(reed_path_has_suffix("glb", ".glb"));
    assert_string_equal(reed_path_inside("/game", "/game/a"), "a");
    assert_string_equal(reed_path_inside("/", "/a"), "a");
    assert_null(reed_path_inside("/game", "/games/a"));
}

static void a_path_too_long_names_no_file(void **state) {
    (void)state;
    const char *longest = test_format("%0*d", REED_PATH_CAPACITY - 1, 0);
    const char *too_long = test_format("%s0", longest);
    assert_string_equal(reed_path_normalize(longest).text, longest);
    assert_string_equal(reed_path_normalize(too_long).text, "");
    assert_string_equal(reed_path_join("a", longest).text, "");
    assert_string_equal(reed_path_absolute(longest).text, "");
    assert_string_equal(reed_path_absolute(too_long).text, "");
    assert_contains(resolve(too_long), "longer than 4096 bytes");
}

static void absolute_paths_follow_links_as_far_as_they_exist(void **state) {
    (void)state;
    test_write("real/a", "");
    assert_int_equal(symlink("real", "link"), 0);

    char here[REED_PATH_CAPACITY];
    assert_non_null(getcwd(here, sizeof here));
    assert_string_equal(reed_path_absolute("link/new/./b").text,
                        test_format("%s/real/new/b", here));
    assert_string_equal(reed_path_program_folder().text,
                        reed_path_absolute(REED_BUILD_FOLDER "/tests/bin").text);
}

static void resolving_accepts_backslashes_and_another_case(void **state) {
    (void)state;
    test_write("game/Mes Modèles/Été.glb", "");
    assert_string_equal(resolve("mes modÈles\\éTÉ.GLB"), "Mes Modèles/Été.glb");
    assert_string_equal(resolve("./x/../Mes Modèles//Été.glb"), "Mes Modèles/Été.glb");
    assert_string_equal(resolve("Mes Modèles/Ete.glb"), "there is no such file");

    test_write("game/ab", "");
    test_write("game/AB", "");
    assert_string_equal(resolve("AB"), "AB");
    assert_contains(resolve("Ab"), "several files differ from \"Ab\" only by letter case");
}

static void resolving_accepts_accents_however_they_are_stored(void **state) {
    (void)state;
    // From the examples of Unicode's annex 15: two accents in either order, Hangul, and Ångström.
    static const char *const spellings[][2] = {
        {"mur\u00e9", "mure\u0301"},      {"\u00c9t\u00e9/a", "e\u0301TE\u0301/a"},
        {"\u1e69", "s\u0307\u0323"},      {"q\u0307\u0323", "q\u0323\u0307"},
        {"\uac01", "\u1100\u1161\u11a8"}, {"\u212b", "A\u030a"},
    };
    for (size_t i = 0; i < 2 * REED_COUNT(spellings); i++) {
        const char *stored = test_format("%zu/%s", i, spellings[i / 2][i % 2]);
        test_write(test_format("game/%s", stored), "");
        assert_string_equal(resolve(test_format("%zu/%s", i, spellings[i / 2][1 - i % 2])), stored);
    }
    assert_string_equal(resolve("1/mure"), "there is no such file");
    assert_string_equal(resolve("1/mur\u00e8"), "there is no such file");
    assert_false(reed_path_same_but_for_case("a\u0301\u0308", "a\u0308\u0301"));

    test_write("game/0/mure\u0301", "");
    assert_string_equal(resolve("0/mure\u0301"), "0/mure\u0301");
    assert_contains(resolve("0/Mur\u00e9"), "by how accents are stored");

    // U+0958 is never composed, so it doubles in length.
    char longest[REED_PATH_CAPACITY] = "";
    for (size_t i = 0; i + 3 < sizeof longest; i += 3) {
        memcpy(longest + i, "\u0958", 4);
    }
    assert_string_equal(reed_path_compose_accents("\u0958").text, "\u0915\u093c");
    assert_string_equal(reed_path_compose_accents(longest).text, "");
}

static void resolving_never_leaves_the_root(void **state) {
    (void)state;
    test_write("game/art/a", "");
    test_write("games/b", "");
    assert_int_equal(symlink("art", "game/inner"), 0);
    assert_int_equal(symlink("../games", "game/outer"), 0);
    assert_int_equal(symlink("../games/b", "game/b"), 0);

    assert_string_equal(resolve("inner/a"), "inner/a");
    assert_contains(resolve("OUTER/b"), "a link on the path leads out");
    assert_contains(resolve("b"), "a link on the path leads out");
    assert_contains(resolve("art\\..\\..\\games\\b"), "the path leads out");
    assert_contains(resolve(".."), "the path leads out");
    assert_contains(resolve("outer/../games/b"), "there is no such file");
    assert_contains(resolve(reed_path_absolute("games/b").text), "the path is absolute");
    assert_contains(resolve("C:\\art\\a"), "the path is absolute");
}

static void names_that_are_not_unicode_stay_apart(void **state) {
    (void)state;
    test_write("game/caf\xe9", "");
    assert_string_equal(resolve("CAF\xe9"), "caf\xe9");
    assert_string_equal(resolve("caf\xe8"), "there is no such file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(normalizing_needs_no_disk),
        cmocka_unit_test(paths_split_and_join),
        cmocka_unit_test(a_path_too_long_names_no_file),
        cmocka_unit_test(absolute_paths_follow_links_as_far_as_they_exist),
        cmocka_unit_test(resolving_accepts_backslashes_and_another_case),
        cmocka_unit_test(resolving_accepts_accents_however_they_are_stored),
        cmocka_unit_test(resolving_never_leaves_the_root),
        cmocka_unit_test(names_that_are_not_unicode_stay_apart),
    };
    return RUN_TESTS(tests);
}
