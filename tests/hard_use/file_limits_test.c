// Files that are too large, or that hold or claim too much.
#include "capped.h"

#include <reed/pack.h>

#include <unistd.h>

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
    ASSERT_UNREAD("edit.lua", REED_MIB(64), EDIT);
    ASSERT_UNREAD("plugins/A/A.plugin.json", REED_MIB(1), PLAY);
    ASSERT_UNREAD("source/A/A.module.json", REED_MIB(1), PLAY);
    ASSERT_UNREAD(".reed/journal/a.journal", REED_MIB(4096), "edit", "--headless", "--recover");
    ASSERT_UNREAD("a.scene.json", REED_MIB(4095), "merge", "a.scene.json", "a.scene.json",
                  "a.scene.json");

    test_write("edit.lua", "editor.brush.load_profile('a')");
    ASSERT_UNREAD("brushes/a.brush.json", REED_MIB(1), EDIT);

    write_sparse("a.data", REED_MIB(4096));
    assert_too_large(REFUSED("export", "--out=out", "--fast"), "a.data", REED_MIB(4096));

    write_sparse("player/settings.json", REED_MIB(32));
    write_sparse("player/saves/a.json", REED_MIB(256));
    test_write("scripts/a.lua", "reed.save.read('a')");
    const char *log = REFUSED(PLAY, "--save-dir=player");
    assert_too_large(log, "settings.json", REED_MIB(32));
    assert_too_large(log, "a.json", REED_MIB(256));

    test_write("edit.lua", "editor.open('a.json')");
    ASSERT_UNREAD("a.json", REED_MIB(1024), EDIT);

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

static void test_a_sound_that_lasts_a_day(void **state) {
    (void)state;
    // A sample a second, for 24 hours and a second.
    write_project("");
    test_write_bytes("day.wav", BYTES("RIFF\xa6\x51\1\0WAVEfmt \x10\0\0\0\1\0\1\0\1\0\0\0"
                                      "\1\0\0\0\1\0\x08\0data\x81\x51\1\0"));
    append_excess(&(Excess){"day.wav", "", "a", 24 * 3600 + 2, ""});
    assert_says(REFUSED("check"), "day.wav", "more than 24 hours");
}

static void test_a_shader_of_too_many_files(void **state) {
    (void)state;
    write_project("");
    write_excess(&(Excess){"all.wgsl", "", "#include '$.wgsl'\n", 32, ""});
    for (int i = 0; i < 32; i++) {
        test_write(test_format("%d.wgsl", i), "");
    }
    assert_says(REFUSED("check"), "all.wgsl:32", "32 files at most");
}

static void test_a_path_that_is_too_long(void **state) {
    (void)state;
    write_project("");
    write_excess(&(Excess){"scenes/main.scene.json", "{'entities': [{'prefab': '", "a/", 2041,
                           "bb.prefab.json'}]}"});
    assert_says(REFUSED("check"), "main.scene.json", "under 4096 bytes");
}

static uint32_t count_of(const char *text, const char *part) {
    uint32_t count = 0;
    for (; (text = strstr(text, part)); text++) {
        count++;
    }
    return count;
}

static void test_a_flood_of_errors_is_cut_short(void **state) {
    (void)state;
    write_project("");
    Excess scene = {"0.scene.json", "{'entities': [", "{'wrong': 1},\n", 101, "]}"};
    write_excess(&scene);
    const char *log = REFUSED("check");
    assert_int_equal(count_of(log, ": error: "), 100);
    assert_says(log, scene.path, "stopped after 100 errors");

    for (int i = 0; i < 11; i++) {
        write_excess(
            &(Excess){test_format("%d.prefab.json", i), "{'entities': [{},", scene.item, 91, "]}"});
    }
    write_excess(
        &(Excess){"scenes/main.scene.json", scene.head, "{'prefab': '$.prefab.json'},", 11, "]}"});
    log = REFUSED(PLAY);
    assert_int_equal(count_of(log, ": error: "), 1000);
    assert_contains(log, "only the first 1000 problems are shown");
}

static const char *play_pack(void) {
    const char *const game[] = {"out/test", "--headless", "--ticks=1", NULL};
    return assert_status(capped_run(game), 1).log.data;
}

static void test_a_pack_that_holds_too_much(void **state) {
    (void)state;
    write_project("");
    REED_OK("export", "--out=out", "--fast");

    struct {
        ReedPackHeader header;
        ReedPackEntry entry;
        char paths[8];
    } pack = {{"", REED_PACK_VERSION, 1, 0, sizeof pack.paths, sizeof pack.header},
              {REED_MIB(4096) + 1},
              "a.data"};
    memcpy(pack.header.magic, REED_PACK_MAGIC, sizeof pack.header.magic);
    pack.header.checksum = reed_pack_checksum(
        &pack.header, (ReedString){(char *)&pack.entry, sizeof pack.entry + sizeof pack.paths});
    test_write_bytes("out/game.pack", (ReedString){(char *)&pack, sizeof pack});
    assert_says(play_pack(), "game.pack", "the pack is damaged: its index makes no sense");

    pack.header.paths_size = REED_MIB(256) - sizeof pack.entry + 1;
    test_write_bytes("out/game.pack", (ReedString){(char *)&pack, sizeof pack});
    assert_int_equal(truncate("out/game.pack", sizeof pack.header + REED_MIB(256) + 1), 0);
    assert_too_large(play_pack(), "game.pack", REED_MIB(256));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_file_that_is_too_large_is_not_read),
        cmocka_unit_test(test_nor_is_one_that_only_some_command_reads),
        cmocka_unit_test(test_too_many_of_a_thing_in_a_file),
        cmocka_unit_test(test_small_files_that_claim_to_be_huge),
        cmocka_unit_test(test_a_sound_that_lasts_a_day),
        cmocka_unit_test(test_a_shader_of_too_many_files),
        cmocka_unit_test(test_a_path_that_is_too_long),
        cmocka_unit_test(test_a_flood_of_errors_is_cut_short),
        cmocka_unit_test(test_a_pack_that_holds_too_much),
    };
    return RUN_TESTS(tests);
}
