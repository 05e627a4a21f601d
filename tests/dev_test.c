// What ./dev decides to install and configure. Scripts that note their calls stand in for the
// installer, the compilers, CMake and Ninja, so nothing is downloaded.
#include "testing.h"

#include <stdio.h>
#include <sys/stat.h>

#define CHECKOUT "mon jeu é"

static const char installer[] = "echo \"install $*\" >>calls\n"
                                "while [ \"$1\" != --prefix ]; do shift; done\n"
                                "mkdir -p \"$2/bin\" && cp tools/* \"$2/bin\"\n"
                                "[ ! -e install-fails ]";

static const char cmake[] = "echo \"configure $*\" >>calls\n"
                            "while [ \"$1\" != -B ]; do shift; done\n"
                            ": >\"$2/build.ninja\"\n"
                            "[ ! -e configure-fails ]";

static void write_script(const char *path, const char *body) {
    test_write(path, test_format("#!/bin/sh\n%s\n", body));
    assert_int_equal(chmod(path, 0755), 0);
}

static void make_checkout(void) {
    test_write(CHECKOUT "/dev", test_read(REED_SOURCE_FOLDER "/dev").text);
    test_write(CHECKOUT "/environment.yml", "channels:\n  - conda-forge\ndependencies:\n  - a=1\n");
    test_write(CHECKOUT "/cmake/environment-compiler.yml", "dependencies:\n  - clang=1\n");

    write_script("tools/cmake", cmake);
    write_script("tools/ninja", "");
    write_script("bin/cc", "");
    write_script("bin/c++", "");
    write_script("bin/micromamba", installer);
    const char *link_tools = "for tool in bash cp dirname mkdir mv nproc rm sed; do\n"
                             "    ln -s \"$(command -v $tool)\" bin\n"
                             "done";
    assert_int_equal(RUN("sh", "-c", link_tools).status, 0);
}

/// Runs `./dev build` with only bin/ on the PATH. Gives the calls it made, then what it said.
static const char *build(const char *checkout, int expected_status) {
    test_write("calls", "");
    const char *path = test_format("PATH=%s", reed_path_absolute("bin").text);
    ReedProcessResult result =
        RUN("env", "-i", path, "bash", test_format("%s/dev", checkout), "build");
    assert_int_equal(result.status, expected_status);
    return test_format("%s%s", test_read("calls").text, result.log.data);
}

/// As build, for a command line that may start with variables. Gives the calls, then the output.
static const char *run_line(const char *line) {
    test_write("calls", "");
    const char *path = test_format("PATH=%s", reed_path_absolute("bin").text);
    ReedProcessResult result = RUN("env", "-i", path, "bash", "-c", line);
    assert_int_equal(result.status, 0);
    return test_format("%s%s", test_read("calls").text, result.output.data);
}

static void any_installer_serves_and_a_second_run_does_nothing(void **state) {
    (void)state;
    make_checkout();
    static const char *const installers[] = {"micromamba", "mamba", "conda"};
    assert_int_equal(remove("bin/micromamba"), 0);

    for (size_t i = 0; i < REED_COUNT(installers); i++) {
        const char *program = test_format("bin/%s", installers[i]);
        write_script(program, installer);
        const char *calls = build(CHECKOUT, 0);
        assert_contains(calls, "--channel conda-forge a=1\nconfigure");
        assert_contains(calls, test_format("with %s", installers[i]));
        assert_null(strstr(calls, "--toolchain"));

        assert_int_equal(remove(program), 0);
        assert_string_equal(build(CHECKOUT, 0), "");
        assert_true(reed_file_remove(CHECKOUT "/.env", NULL));
    }
    assert_contains(build(CHECKOUT, 1), "none of micromamba, mamba or conda");
}

static void a_changed_list_or_a_move_sets_up_again(void **state) {
    (void)state;
    make_checkout();
    build(CHECKOUT, 0);

    test_write(CHECKOUT "/environment.yml", "dependencies:\r\n  - a=2 # Newer.\r\n  - b\r\n");
    assert_contains(build(CHECKOUT, 0), "conda-forge a=2 b\nconfigure");

    assert_int_equal(rename(CHECKOUT, "moved"), 0);
    assert_contains(build("moved", 0), "conda-forge a=2 b\nconfigure");
    assert_string_equal(build("moved", 0), "");
}

static void a_step_that_did_not_finish_is_done_again(void **state) {
    (void)state;
    make_checkout();
    test_write("install-fails", "");
    test_write("configure-fails", "");
    assert_contains(build(CHECKOUT, 1), "could not install what environment.yml lists");

    assert_int_equal(remove("install-fails"), 0);
    assert_contains(build(CHECKOUT, 1), "a=1\nconfigure");

    assert_int_equal(remove("configure-fails"), 0);
    assert_memory_equal(build(CHECKOUT, 0), "configure", strlen("configure"));
}

static void a_compiler_is_installed_where_none_works(void **state) {
    (void)state;
    make_checkout();
    write_script("bin/c++", "exit 1");
    const char *calls = build(CHECKOUT, 0);
    assert_contains(calls, "clang=1\nconfigure");
    assert_contains(calls, "--toolchain");
    assert_string_equal(build(CHECKOUT, 0), "");

    test_write(CHECKOUT "/cmake/environment-compiler.yml", "dependencies:\n  - clang=2\n");
    assert_contains(build(CHECKOUT, 0), "clang=2\nconfigure");
}

static void a_wrong_command_gives_the_usage(void **state) {
    (void)state;
    ReedProcessResult result = RUN(REED_SOURCE_FOLDER "/dev", "biuld");
    assert_int_equal(result.status, 2);
    assert_contains(result.log.data, "Usage: ./dev COMMAND");
}

static void each_command_builds_and_then_runs_its_program(void **state) {
    (void)state;
    make_checkout();
    write_script("tools/ninja", "echo built >>calls");
    write_script("tools/ctest", "echo ctest >>calls");
    write_script("tools/cpack", "mkdir \"$4\" && : >\"$4/reed-1.tar.gz\"");
    write_script(CHECKOUT "/build/bin/reed", "printf '<%s>' \"$@\" >>calls");
    const char *root = test_format("%s", reed_path_absolute(CHECKOUT).text);

#define DEV "bash '" CHECKOUT "/dev' "
    assert_contains(run_line(DEV "run view 'a b.glb'"), "built\n<view><a b.glb>");
    assert_contains(run_line("DISPLAY=:9 " DEV "run"),
                    test_format("built\n<edit><%s/samples/meadow>", root));

    const char *headless = run_line(DEV "run");
    assert_contains(headless, test_format("built\n<play><%s/samples/meadow><--headless>", root));
    assert_contains(headless, test_format("<--screenshot><%s/build/sample.png>", root));
    assert_contains(headless, test_format("Its picture is %s/build/sample.png\n", root));

    assert_string_equal(run_line(DEV "test"), "built\nctest\n");
    assert_string_equal(run_line(DEV "bench city"), "built\n<bench><city>");
    assert_string_equal(run_line(DEV "package"),
                        test_format("built\n%s/dist/reed-1.tar.gz\n", root));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_installer_serves_and_a_second_run_does_nothing),
        cmocka_unit_test(a_changed_list_or_a_move_sets_up_again),
        cmocka_unit_test(a_step_that_did_not_finish_is_done_again),
        cmocka_unit_test(a_compiler_is_installed_where_none_works),
        cmocka_unit_test(a_wrong_command_gives_the_usage),
        cmocka_unit_test(each_command_builds_and_then_runs_its_program),
    };
    return RUN_TESTS(tests);
}
