// The archive of `./dev package`, unpacked elsewhere and used with nothing of the checkout's.
#include "shipping.h"

#define PREFIX "Reed here"
#define TOOLS "PATH=/usr/bin:/bin"

/// The unpacked `reed`, with the system's compiler on the PATH and no Vulkan driver of the
/// system's.
#define PACKAGED(...) \
    assert_status(RUN("env", "-i", TOOLS, "VK_DRIVER_FILES=none", \
                      "MESA_SHADER_CACHE_DIR=" REED_BUILD_FOLDER "/tests/shaders", \
                      PREFIX "/bin/reed", __VA_ARGS__), \
                  0)

static void assert_links_resolve(const char *folder, const char *page) {
    const char *link = test_read(test_format("%s/%s", folder, page)).text;
    while ((link = strstr(link, "]("))) {
        link += strlen("](");
        const char *target = test_format("%.*s", (int)strcspn(link, "#)"), link);
        if (!strchr(target, ':') && !exists(test_format("%s/%s", folder, target))) {
            fail_msg("%s links to %s, which is not in the package", page, target);
        }
    }
}

static void check_manual(void) {
    assert_links_resolve(PREFIX "/share/doc/reed", "README.md");
    ReedString pages = reed_bytes_string(RUN("ls", PREFIX "/share/doc/reed/docs").output);
    assert_contains(pages.text, "samples.md");
    while (pages.length > 0) {
        ReedString line = reed_string_take_line(&pages);
        const char *page = test_format("%.*s", (int)line.length, line.text);
        if (reed_path_has_suffix(page, ".md")) {
            assert_links_resolve(PREFIX "/share/doc/reed/docs", page);
        }
    }
}

static void unpack(void) {
    assert_status(RUN(REED_CPACK, "--config", REED_BUILD_FOLDER "/CPackConfig.cmake", "-B",
                      absolute("dist"), "-D", "CPACK_COMPRESSION_LEVEL=1"),
                  0);
    assert_status(RUN("sh", "-c",
                      "mkdir \"$0\" && tar -xzf dist/reed-*.tar.gz -C \"$0\" --strip-components=1 "
                      "&& rm -r dist",
                      PREFIX),
                  0);

    assert_string_equal(RUN("find", PREFIX, "-type", "l").output.data, "");
    assert_self_contained(PREFIX);
    assert_no_path_of_the_checkout(PREFIX);
    assert_true(exists(PREFIX "/share/doc/reed/licenses/assimp"));
    assert_true(exists(PREFIX "/share/reed/samples/meadow/reed.json"));
    assert_true(exists(PREFIX "/share/reed/samples/heft/source/Grip/Private/grip.c"));
}

/// Gives the hash of the game's thirtieth tick.
static const char *make_and_ship_a_game(void) {
    PACKAGED("new", "crates");
    write_counter_module("crates/source");
    test_write("crates/wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_contains(PACKAGED("build", "crates").log.data, "built Counter");

    test_write("add.lua", "editor.create{name = 'Counter', components = {counter = {step = 3},\n"
                          "  mesh = {model = 'wedge.obj'}}}\n"
                          "editor.save()");
    PACKAGED("edit", "crates", "--headless", "--script=add.lua");

    ReedProcessResult played = PACKAGED("play", "crates", "--headless", "--ticks=30", "--dump=-",
                                        "--size=64x64", "--screenshot=a.png");
    assert_int_equal(counted(played), 90);
    assert_contains(played.log.data, "lavapipe");
    assert_int_equal(read_png("a.png").width, 64);

    PACKAGED("export", "crates", "--out=game", "--fast");
    assert_string_equal(hash_in(ALONE("game/crates", "--headless", "--ticks=30", "--dump=-")),
                        hash_in(played));
    assert_no_path_of_the_checkout("game");
    return hash_in(played);
}

/// Copies the manual's one block in this language.
static void copy_example(const char *language, const char *path) {
    const char *fence = test_format("```%s\n", language);
    const char *start = strstr(test_read(PREFIX "/share/doc/reed/docs/shipping.md").text, fence);
    assert_non_null(start);
    start += strlen(fence);
    test_write_bytes(path, (ReedString){start, (size_t)(strstr(start, "```") - start)});
}

static void embed(const char *hash) {
    copy_example("c", "host/main.c");
    copy_example("cmake", "host/CMakeLists.txt");
    assert_status(RUN("env", "-i", TOOLS, REED_CMAKE, "-S", "host", "-B", "host/build", "-GNinja",
                      "-DCMAKE_MAKE_PROGRAM=" REED_NINJA,
                      test_format("-DCMAKE_PREFIX_PATH=%s", absolute(PREFIX))),
                  0);
    assert_status(RUN("env", "-i", TOOLS, REED_NINJA, "-C", "host/build"), 0);

    // The shell reads pkg-config's escapes only through `eval`, as make does.
    assert_status(RUN("env", "-i", TOOLS,
                      test_format("PKG_CONFIG_PATH=%s/lib/pkgconfig", absolute(PREFIX)), "sh", "-c",
                      "eval cc -o host/plain host/main.c $(pkg-config --cflags --libs reed)"),
                  0);

    // From a folder with no space, the flags need no `eval`.
    assert_status(RUN("ln", "-s", PREFIX, "plain"), 0);
    test_write("own.c", "#include <reed/module.h>\nREED_MODULE(Own);");
    assert_status(RUN("env", "-i", TOOLS, "PKG_CONFIG_PATH=plain/lib/pkgconfig", "sh", "-c",
                      "cc -Werror -c own.c $(pkg-config --cflags reed)"),
                  0);

    const char *expected = test_format("%s\n", hash);
    assert_string_equal(assert_status(ALONE("host/build/host", absolute("game")), 0).output.data,
                        expected);
    assert_string_equal(assert_status(ALONE("host/plain", absolute("crates")), 0).output.data,
                        expected);
}

/// One test, since making the archive takes seconds.
static void test_the_package_makes_builds_plays_edits_exports_and_embeds(void **state) {
    (void)state;
    test_require_program("pkg-config");
    unpack();
    check_manual();
    embed(make_and_ship_a_game());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_package_makes_builds_plays_edits_exports_and_embeds),
    };
    return RUN_TESTS(tests);
}
