// Past each limit in docs/limits.md, the real program refuses within 1 GiB of memory.
#include "program.h"

#include <reed/text.h>

#include <unistd.h>

// A sanitizer's shadow memory would count towards the cap.
#ifdef REED_SANITIZED
#define CAP ""
#else
#define CAP "ulimit -d 1048576 && "
#endif

#define CAPPED(...) \
    program_run((const char *const[]){"sh", "-c", CAP "exec \"$@\"", "sh", REED_PROGRAM, \
                                      __VA_ARGS__, NULL})
#define REFUSED(...) assert_status(CAPPED(__VA_ARGS__), 1).log.data
#define PLAY "play", "--headless", "--ticks=2"

#define BYTES(text) (ReedString){text, sizeof(text) - 1}

/// Text that goes one past a limit: `item` comes `count` times, with its number for each `$`.
typedef struct Excess {
    const char *path, *head, *item;
    uint32_t count;
    const char *tail, *message;
} Excess;

static void write_excess(const Excess *excess) {
    ReedText text = {0};
    reed_text_add(&text, json(excess->head));
    const char *item = json(excess->item);
    for (uint32_t i = 0; i < excess->count; i++) {
        for (const char *letter = item; *letter; letter++) {
            *letter == '$' ? reed_text_format(&text, "%u", i)
                           : reed_text_append(&text, (ReedString){letter, 1});
        }
    }
    reed_text_add(&text, json(excess->tail));
    test_write_bytes(excess->path, reed_text_string(&text));
    reed_text_free(&text);
}

/// It takes no room on the disk.
static void write_sparse(const char *path, size_t limit) {
    test_write(path, "");
    assert_int_equal(truncate(path, (off_t)limit + 1), 0);
}

/// Fails unless one line of the log has both.
static void assert_says(const char *log, const char *subject, const char *message) {
    for (const char *line = log; *line; line += strcspn(line, "\n"), line += *line != '\0') {
        const char *text = test_format("%.*s", (int)strcspn(line, "\n"), line);
        if (strstr(text, subject) && strstr(text, message)) {
            return;
        }
    }
    fail_msg("no line has \"%s\" and \"%s\" in:\n%.6000s", subject, message, log);
}

static void assert_too_large(const char *log, const char *path, size_t limit) {
    assert_says(log, path,
                limit < REED_MIB(1) ? test_format("the limit is %zu KiB", limit >> 10)
                                    : test_format("the limit is %zu MiB", limit >> 20));
}

static void test_a_file_that_is_too_large_is_not_read(void **state) {
    (void)state;
    static const struct {
        const char *path;
        size_t limit;
    } files[] = {
        {"a.scene.json", REED_MIB(1024)}, {"a.prefab.json", REED_MIB(1024)},
        {"a.glb", REED_MIB(2047)},        {"a.gltf", REED_MIB(2047)},
        {"a.fbx", REED_MIB(2047)},        {"a.obj", REED_MIB(2047)},
        {"a.png", REED_MIB(2047)},        {"a.cube", REED_MIB(256)},
        {"a.ttf", REED_MIB(256)},         {"a.material.json", REED_MIB(16)},
        {"a.machine.json", REED_MIB(16)}, {"a.bones.json", REED_MIB(16)},
        {"a.target.json", REED_KIB(64)},  {"a.wgsl", REED_KIB(256)},
        {"a.theme.json", REED_MIB(64)},   {"translations/es.strings.json", REED_MIB(64)},
        {"scripts/a.lua", REED_MIB(64)},  {"a.instances", 12000000000},
    };

    write_project("");
    for (size_t i = 0; i < REED_COUNT(files); i++) {
        write_sparse(files[i].path, files[i].limit);
    }
    const char *log = REFUSED("check");
    for (size_t i = 0; i < REED_COUNT(files); i++) {
        assert_too_large(log, files[i].path, files[i].limit);
    }
    assert_contains(log, "scripts/a.lua: error: the file has");
}

#define ASSERT_UNREAD(path, limit, ...) \
    (write_sparse(path, limit), assert_too_large(CAPPED(__VA_ARGS__).log.data, path, limit), \
     assert_true(reed_file_remove(path, NULL)))

static void test_nor_is_one_that_only_some_command_reads(void **state) {
    (void)state;
    write_project("");
    ASSERT_UNREAD("input.txt", REED_MIB(16), PLAY, "--input=input.txt");
    ASSERT_UNREAD("a.replay", REED_MIB(2047), PLAY, "--replay=a.replay");
    ASSERT_UNREAD("edit.lua", REED_MIB(64), "edit", "--headless", "--script=edit.lua");
    ASSERT_UNREAD("plugins/A/A.plugin.json", REED_MIB(1), PLAY);
    ASSERT_UNREAD("source/A/A.module.json", REED_MIB(1), PLAY);
    ASSERT_UNREAD(".reed/journal/a.journal", REED_MIB(4096), "edit", "--headless", "--recover");
    ASSERT_UNREAD("a.scene.json", REED_MIB(4095), "merge", "a.scene.json", "a.scene.json",
                  "a.scene.json");

    test_write("edit.lua", "editor.brush.load_profile('a')");
    ASSERT_UNREAD("brushes/a.brush.json", REED_MIB(1), "edit", "--headless", "--script=edit.lua");

    write_sparse("a.data", REED_MIB(4096));
    assert_too_large(REFUSED("export", "--out=out", "--fast"), "a.data", REED_MIB(4096));

    write_sparse("player/settings.json", REED_MIB(32));
    write_sparse("player/saves/a.json", REED_MIB(256));
    test_write("scripts/a.lua", "reed.save.read('a')");
    const char *log = REFUSED(PLAY, "--save-dir=player");
    assert_too_large(log, "settings.json", REED_MIB(32));
    assert_too_large(log, "a.json", REED_MIB(256));

    ASSERT_UNREAD("reed.json", REED_MIB(1024), PLAY);
}

#define GLTF "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], "

static void test_too_many_of_a_thing_in_a_file(void **state) {
    (void)state;
    static const Excess files[] = {
        {"deep.gltf", "", "[", 129, "", "nested more than 128 deep"},
        {"lights.gltf",
         "{'asset': {'version': '2.0'}, 'extensions': {'KHR_lights_punctual': {'lights': "
         "[{'type': 'point'}]}}, 'nodes': [",
         "{'extensions': {'KHR_lights_punctual': {'light': 0}}},", 4097, "]}",
         "more than 4096 lights"},
        {"deep.fbx", "; FBX 7.4.0 project file\n", "A: {\n", 65, "", "nested more than 64 deep"},
        {"values.wgsl", "", "@parameter var p$: f32 = 0.0;\n", 33, "", "32"},
        {"maps.wgsl", "", "@parameter var t$: texture_2d<f32>;\n", 5, "", "4"},
        {"cube.cube", "LUT_3D_SIZE 161\n", "", 0, "", "160"},
        {"curve.cube", "LUT_1D_SIZE 65537\n", "", 0, "", "65536"},
        {"layers.machine.json", "{'states': {'a': {}}, 'layers': [",
         "{'name': 'l$', 'states': {'a': {}}},", 8, "]}", "at most 8 layers"},
        {"dials.machine.json", "{'states': {'a': {}}, 'parameters': {", "'p$': {},", 65, "}}",
         "at most 64 parameters"},
        {"blend.machine.json", "{'parameters': {'x': {}}, 'states': {'a': {'x': 'x', 'clips': [",
         "{'clip': 'c', 'x': $},", 33, "]}}}", "at most 32 clips"},
        {"wide.target.json", "{'width': 16385}", "", 0, "", "must be at most"},
    };

    write_project("");
    for (size_t i = 0; i < REED_COUNT(files); i++) {
        write_excess(&files[i]);
    }
    const char *nodes = "";
    for (int i = 1; i <= 512; i++) {
        nodes = test_format("%s{'children': [%d]},", nodes, i);
    }
    test_write("chain.gltf", json(test_format(GLTF "'nodes': [%s {}]}", nodes)));

    const char *log = REFUSED("check");
    assert_says(log, "chain.gltf", "nested more than 512 deep");
    for (size_t i = 0; i < REED_COUNT(files); i++) {
        assert_says(log, files[i].path, files[i].message);
    }
}

static void test_too_many_of_a_thing_in_a_project(void **state) {
    (void)state;
    static const Excess settings[] = {
        {"reed.json", "{'audio': {'buses': {", "'b$': {},", 257, "}}}", "at most 256 buses"},
        {"reed.json", "{'audio': {'voices': 257}}", "", 0, "", "at most 256"},
        {"reed.json", "{'threads': 257}", "", 0, "", "at most 256"},
        {"reed.json", "{'tick_rate': 1001}", "", 0, "", "at most 1000"},
        {"reed.json", "{'script': {'memory_limit': 1025}}", "", 0, "", "at most 1024"},
        {"reed.json", "{'particles': {'limit': 2000001}}", "", 0, "", "at most 2"},
        {"reed.json", "{'input': {'actions': {'", "a", 101, "': []}}}", "at most 100 bytes"},
        {"reed.json", "{'physics': {'layers': [", "'l$',", 64, "]}}", "only 64 layers"},
    };

    write_project("");
    for (size_t i = 0; i < REED_COUNT(settings); i++) {
        write_excess(&settings[i]);
        assert_contains(CAPPED(PLAY).log.data, settings[i].message);
    }

    write_project("");
    assert_contains(CAPPED(PLAY, "--size=16385x1").log.data, "16384");
    for (int i = 0; i <= 1024; i++) {
        test_write(test_format("plugins/P%d/P%d.plugin.json", i, i), "{}");
    }
    assert_contains(REFUSED(PLAY), "at most 1024 plugins");
}

/// Prefab `i` holds `breadth` of the one before.
static void write_tower(int height, uint32_t breadth) {
    test_write("p0.prefab.json", json("{'entities': [{'components': {'mesh': {}, 'collider': {}, "
                                      "'light': {}, 'rigid_body': {}}}]}"));
    for (int i = 1; i <= height; i++) {
        write_excess(&(Excess){test_format("p%d.prefab.json", i), "{'entities': [{},",
                               test_format("{'prefab': 'p%d.prefab.json'},", i - 1), breadth,
                               "]}"});
    }
}

static void test_prefabs_that_multiply(void **state) {
    (void)state;
    write_project("{'prefab': 'p65.prefab.json'}");
    write_tower(65, 1);
    assert_contains(REFUSED(PLAY), "nested more than 64 deep");

    write_project("{'prefab': 'p9.prefab.json'}");
    write_tower(9, 30);
    assert_says(REFUSED(PLAY), "p4.prefab.json", "more than 250000 entities");

    // Four million of these would not fit under the cap.
    write_excess(&(Excess){"scenes/main.scene.json", "{'entities': [",
                           "{'prefab': 'p3.prefab.json'},", 144, "]}"});
    assert_says(REFUSED(PLAY), "main.scene.json", "more than 4000000 entities");
    test_write("edit.lua", "");
    assert_says(REFUSED("edit", "--headless", "--script=edit.lua"), "main.scene.json",
                "4000000 entities");
}

static uint32_t checksum_for_png(const uint8_t *bytes, size_t size) {
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size * 8; i++) {
        sum = sum >> 1 ^ ((sum ^ bytes[i / 8] >> i % 8) & 1 ? 0xedb88320 : 0);
    }
    return ~sum;
}

static void put_big_endian(uint8_t *place, uint32_t number) {
    number = __builtin_bswap32(number);
    memcpy(place, &number, sizeof number);
}

/// One pixel, under a header that gives `side`.
static void write_boastful_png(const char *path, uint32_t side) {
    assert_true(reed_image_write_png(&(ReedImage){1, 1, (uint8_t[4]){0}}, path, NULL));
    ReedString png = test_read(path);
    uint8_t *header = (uint8_t *)png.text + 12;
    put_big_endian(header + 4, side);
    put_big_endian(header + 8, side);
    put_big_endian(header + 17, checksum_for_png(header, 17));
    test_write_bytes(path, png);
}

#define ONES "\1\1\1\1\1\1\1\1\1\1\1\1\1\1\1\1"
#define JPEG(side) \
    BYTES("\xff\xd8\xff\xdb\0\x43\0" ONES ONES ONES ONES "\xff\xc0\0\x0b\x08" side side \
          "\1\1\x11\0\xff\xda\0\x08\1\1\0\0\x3f\0\0\0\xff\xd9")

/// `format` has the channels and the rate.
#define WAV(format) \
    BYTES("RIFF\x24\1\0\0WAVEfmt \x10\0\0\0\1\0" format \
          "\0\0\0\0\1\0\x08\0data\0\1\0\0" ONES ONES ONES ONES ONES)

static void test_small_files_that_claim_to_be_huge(void **state) {
    (void)state;
    write_project("");
    write_boastful_png("over.png", 16385);
    write_boastful_png("short.png", 16384);
    test_write_bytes("over.jpg", JPEG("\x40\1"));
    test_write_bytes("short.jpg", JPEG("\x40\0"));
    test_write("over.hdr", "#?RADIANCE\n\n-Y 16385 +X 1\nabcd");
    test_write("short.hdr", "#?RADIANCE\n\n-Y 16384 +X 16384\nabcd");
    test_write_bytes("channels.wav", WAV("\x41\0\x40\x1f\0\0"));
    test_write_bytes("rate.wav", WAV("\1\0\x01\xb8\x0b\0"));
    test_write("blank.gltf",
               json(GLTF "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': "
                         "{'POSITION': 0}}]}], 'accessors': [{'componentType': 5126, 'type': "
                         "'VEC3', 'count': 3000000000}]}"));

    // The list of 250 million cells, said to be in a Zstandard frame of one byte.
    test_write_bytes("cells.instances", BYTES("REEDINST\1\0\0\0\x80\xb2\xe6\x0e"
                                              "\x28\xb5\x2f\xfd\x20\2\x11\0\0{}"
                                              "\x28\xb5\x2f\xfd\x80\0\0\x5e\xd0\xb2\x0b\0\0\1"));

    const char *log = REFUSED("check");
    static const char *const kinds[] = {"png", "jpg", "hdr"};
    for (size_t i = 0; i < REED_COUNT(kinds); i++) {
        assert_says(log, test_format("over.%s", kinds[i]), "the limit is 16384 pixels");
        assert_says(log, test_format("short.%s", kinds[i]), "cut short");
    }
    assert_says(log, "channels.wav", "the limit is 64");
    assert_says(log, "rate.wav", "the limit is 768000");
    assert_says(log, "blank.gltf", "too many elements");
    assert_says(log, "cells.instances", "its list of cells is unreadable");
}

static void test_scripts_that_ask_too_much(void **state) {
    (void)state;
    static const char *const scripts[][2] = {
        {"local text = ('x'):rep(1 << 31)", "script.memory_limit is 256 MiB"},
        {"local function f() return 1 + f() end f()", "stack overflow"},
        {"local t = {} for i = 1, 61 do t = {t} end reed.save.write('a', t)", "60"},
        {"local t = ('x'):rep(1 << 24) for i = 1, 30 do t = {t, t} end reed.save.write('a', t)",
         "more than 128 MiB"},
        {"reed.save.write(('x'):rep(101), 1)", "1 to 100 bytes"},
        {"local e, text = reed.create{}, ('x'):rep(1 << 22) "
         "for i = 1, 1000 do e.name = text .. i end",
         "fill 256 MiB"},
        {"reed.component(('x'):rep(41))", "up to 40 letters"},
        {"local t = {} for i = 1, 257 do t['f' .. i] = 0 end reed.component('c', t)",
         "at most 256 fields"},
        {"for i = 1, 1024 do reed.component('c' .. i) end", "at most 1023 kinds"},
        {"local e = reed.create{components = {appearance = {}}} "
         "for i = 1, 17 do e.appearance:set('p' .. i, 1) end",
         "16 parameters at most"},
        {"reed.settings.set('a', ('x'):rep(4097))", "the limit is 4096"},
        {"for i = 1, 1025 do reed.settings.set('s' .. i, 1) end", "1024"},
        {"local t = {} for i = 1, 65 do t[i] = 'A' end reed.input.bind('jump', t)",
         "at most 64 controls"},
    };

    write_project("");
    for (size_t i = 0; i < REED_COUNT(scripts); i++) {
        test_write("scripts/a.lua", scripts[i][0]);
        assert_says(REFUSED(PLAY, "--set=script.time_limit=600"), "a.lua", scripts[i][1]);
    }

    test_write("scripts/a.lua", "while true do end");
    assert_contains(REFUSED(PLAY, "--set=script.time_limit=0.05"), "ran too long");

#ifndef REED_SANITIZED
    test_write("scripts/a.lua", "while true do reed.create{} end");
    assert_contains(REFUSED(PLAY, "--set=script.time_limit=600"),
                    "no room for another entity; the limit is 4194304");
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_file_that_is_too_large_is_not_read),
        cmocka_unit_test(test_nor_is_one_that_only_some_command_reads),
        cmocka_unit_test(test_too_many_of_a_thing_in_a_file),
        cmocka_unit_test(test_too_many_of_a_thing_in_a_project),
        cmocka_unit_test(test_prefabs_that_multiply),
        cmocka_unit_test(test_small_files_that_claim_to_be_huge),
        cmocka_unit_test(test_scripts_that_ask_too_much),
    };
    return RUN_TESTS(tests);
}
