/// For tests of exported games and of installations.
#pragma once

#include "program.h"

/// Runs a program with an empty environment, from the root folder.
#define ALONE(program, ...) RUN("env", "-i", "-C", "/", absolute(program), __VA_ARGS__)

static inline const char *absolute(const char *path) {
    return test_format("%s", reed_path_absolute(path).text);
}

static inline bool exists(const char *path) {
    return reed_file_info(path).kind != REED_FILE_MISSING;
}

static inline const char *hash_in(ReedProcessResult run) {
    ReedString dump = reed_bytes_string(assert_status(run, 0).output);
    return json_at(parse_json(dump), "hash")->string.text;
}

static inline double counted(ReedProcessResult run) {
    const ReedJsonValue *dump = parse_json(reed_bytes_string(assert_status(run, 0).output));
    return json_at(dumped_entity(dump, "Counter"), "components.counter.total")->number;
}

/// Every library that a binary in `folder` links is in there too, or is the C library's. The
/// modules of the player's kit are passed over, since they find theirs only once they are in a
/// game.
static inline void assert_self_contained(const char *folder) {
    const char *script =
        "cd \"$1\" && for file in $(find . -type f \\( -name '*.so*' -o -perm -100 \\) "
        "! -path '*/player/modules/*'); do "
        "env -i ldd $file 2>/dev/null; done | grep '=>' | "
        "grep -vE '^\\s*(lib(c|m|dl|rt|pthread)\\.so|libreed[._])'";
    const char *lines = RUN("sh", "-c", script, "sh", folder).output.data;
    assert_contains(lines, "libSDL3");

    const char *inside = test_format("=> %s/", absolute(folder));
    for (const char *arrow = lines; (arrow = strstr(arrow, "=>")); arrow++) {
        if (strncmp(arrow, inside, strlen(inside)) != 0) {
            fail_msg("a library is not in %s: %.*s", folder, (int)strcspn(arrow, "\n"), arrow);
        }
    }
}

/// Neither Reed's own binaries nor any text under `folder` names the checkout. Other libraries may,
/// where conda's cache has been emptied; assert_self_contained shows that they do not need it.
static inline void assert_no_path_of_the_checkout(const char *folder) {
    ReedProcessResult found =
        RUN("grep", "-rlF", "-e", REED_SOURCE_FOLDER "/", "-e", REED_BUILD_FOLDER "/",
            "--include=*", "--exclude=lib*.so*", "--include=libreed*", folder);
    assert_string_equal(found.output.data, "");
    assert_int_equal(found.status, 1);
}

/// An entity for write_project, with the component of the module below.
#define COUNTER_ENTITY "{'name': 'Counter', 'components': {'counter': {'step': 3}}}"

/// A C module that adds `step` to `total` in each tick.
static inline void write_counter_module(const char *parent) {
    test_write(test_format("%s/Counter/Public/counter.h", parent),
               "#pragma once\n#include <reed/Counter.reflect.h>\n"
               "REED_COMPONENT()\ntypedef struct Counter { int32_t step, total; } Counter;\n");
    test_write(
        test_format("%s/Counter/Private/counter.c", parent),
        "#include <counter.h>\n#include <reed/game.h>\n"
        "static void count(ReedContext context, ReedBatch batch) {\n"
        "    Counter *all = reed_column_write_batch(REED_COLUMN(context.world, Counter), batch);\n"
        "    REED_BATCH_EACH(i, batch) all[i].total += all[i].step;\n"
        "}\n"
        "static bool start(ReedHost *host, ReedError *error) {\n"
        "    static const ReedSystem system = {\"counting\", .process = count,\n"
        "                                      .aspect = {.all = {REED_TYPE(Counter)}}};\n"
        "    reed_host_provide(host, REED_SYSTEM_SERVICE, &system);\n"
        "    return true;\n"
        "}\n"
        "REED_MODULE(Counter, .types = &reed_Counter_types, .startup = start);\n");
}
