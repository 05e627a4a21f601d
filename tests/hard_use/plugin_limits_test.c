// The limits of layers, the brush and the importers.
#include "capped.h"

#include <reed/text.h>

static void add_number(ReedText *bytes, uint64_t number, size_t size) {
    reed_text_append(bytes, (ReedString){(const char *)&number, size});
}

/// It stops after its list of cells, a Zstandard frame whose blocks each repeat one byte.
static void write_layer(const char *path, uint32_t cell_count, uint32_t in_each) {
    enum {
        PLANE_COUNT = 12,
        BLOCK_SIZE = 1 << 17,
        REPEATS = 2
    };
    ReedText bytes = {0};
    reed_text_append(&bytes, BYTES("REEDINST\1\0\0\0"));
    add_number(&bytes, cell_count, 4);
    reed_text_append(&bytes, BYTES("\x28\xb5\x2f\xfd\x20\2\x11\0\0{}\x28\xb5\x2f\xfd\xa0"));
    add_number(&bytes, (uint64_t)cell_count * PLANE_COUNT, 4);

    uint8_t row[PLANE_COUNT] = {1};
    memcpy(row + 8, &in_each, sizeof in_each);
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        for (uint32_t left = cell_count; left > 0;) {
            uint32_t size = REED_MIN(left, BLOCK_SIZE);
            left -= size;
            add_number(&bytes, size << 3 | REPEATS | (left == 0 && plane == PLANE_COUNT - 1), 3);
            add_number(&bytes, row[plane], 1);
        }
    }
    test_write_bytes(path, reed_text_string(&bytes));
    reed_text_free(&bytes);
}

static void test_a_layer_that_claims_too_many_instances(void **state) {
    (void)state;
    static const uint32_t counts[][2] = {
        {1, 1000001}, {251, 1000000}, {2500001, 100}, {250000001, 1}};
    for (size_t i = 0; i < REED_COUNT(counts); i++) {
        write_layer("a.instances", counts[i][0], counts[i][1]);
        assert_says(REFUSED("info", "a.instances"), "a.instances",
                    "more than 250000000 instances, or 1000000 in a cell");
    }
}

static void test_a_brush_that_is_asked_too_much(void **state) {
    (void)state;
    static const char *const scripts[][2] = {
        {"local chain = {} for i = 1, 257 do chain[i] = {kind = 'scale'} end "
         "editor.brush.configure{modifiers = chain}",
         "at most 256"},
        {"editor.brush.paint('grass', {{0, 0, 0}, {5000, 0, 0}, {0, 0, 0}})",
         "more than 1000000 dabs"},
        {"editor.brush.configure{fill_density = 10.01} editor.brush.fill('grass', 'floor')",
         "one fill can try 10000000"},
    };

    write_project("{'id': 'floor', 'components': {'collider': {'size': [1000, 1, 1000]}}}");
    for (size_t i = 0; i < REED_COUNT(scripts); i++) {
        test_write("edit.lua",
                   test_format("editor.brush.add_layer{name = 'grass', model = 'builtin:cube'}\n"
                               "editor.brush.configure{size = 0.2, interval = 0.05}\n%s",
                               scripts[i][0]));
        assert_says(REFUSED(EDIT), "edit.lua:3", scripts[i][1]);
    }
}

#define MESH(file) \
    "{'$typeName': 'MeshComponent', '$context': {'mesh_res': {'sub_meshes': [{'obj_file_ref': " \
    "'asset/" file "'}]}}}"
#define ANIMATION(fields) \
    MESH("a.obj") \
    ", {'$typeName': 'AnimationComponent', '$context': {'animation_res': {" fields "}}}"

/// Imports a level of one object, which must succeed, and gives the warnings.
static const char *import_from_piccolo(const char *components) {
    test_write("source/asset/a.level.json",
               json(test_format("{'objects': [{'name': 'A', 'instanced_components': [%s]}]}",
                                components)));
    reed_file_remove("game", NULL);
    return TOLERATED("import", "source/asset/a.level.json", "--into=game");
}

static void test_piccolos_files_and_numbers(void **state) {
    (void)state;
    write_sparse("source/asset/large.obj", REED_MIB(512));
    assert_too_large(import_from_piccolo(MESH("large.obj")), "large.obj", REED_MIB(512));
    write_sparse("source/asset/large.json", REED_MIB(512));
    assert_too_large(import_from_piccolo(MESH("large.json")), "large.json", REED_MIB(512));

    write_excess(&(Excess){"source/asset/a.obj", "v 0 0 0\nf", " 1", 1025, "\n"});
    assert_says(import_from_piccolo(MESH("a.obj")), "a.obj:2", "more than 1024 corners");
    test_write("source/asset/a.obj", "v 0 0 1000000001\n");
    assert_says(import_from_piccolo(MESH("a.obj")), "a.obj:1", "within ±10⁹");
    assert_says(import_from_piccolo("{'$typeName': 'TransformComponent', '$context': {'transform': "
                                    "{'position': {'x': -1000000001}}}}"),
                "a.level.json", "within ±10⁹");
}

static void test_piccolos_skeletons_and_blends(void **state) {
    (void)state;
    test_write("source/asset/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write_excess(&(Excess){"source/asset/a.skeleton.json", "{'bones_map': [", "{'name': 'b$'},",
                           65001, "]}"});
    assert_says(import_from_piccolo(ANIMATION("'skeleton_file_path': 'asset/a.skeleton.json'")),
                "a.skeleton.json", "from 1 to 65000");

    test_write("source/asset/a.skeleton.json", json("{'bones_map': [{'name': 'b'}]}"));
    test_write("source/asset/a.mask.json", json("{'enabled': [0]}"));
    test_write("source/asset/a.clip.json",
               json("{'clip_data': {'total_frame': 1, 'node_channels': [{'name': 'b', "
                    "'position_keys': [{'z': 4}]}]}}"));
    const char *clips = "", *masks = "";
    for (int i = 0; i < 33; i++) {
        clips = test_format("%s'asset/a.clip.json',", clips);
        masks = i < 8 ? test_format("%s'asset/a.mask.json',", masks) : masks;
    }
    const char *log = import_from_piccolo(
        test_format(ANIMATION("'skeleton_file_path': 'asset/a.skeleton.json', 'blend_state': "
                              "{'blend_clip_file_path': [%s], 'blend_mask_file_path': [%s]}"),
                    clips, masks));
    assert_says(log, "warning", "only the first 32 clips");
    assert_says(log, "warning", "at most 7");
    REED_OK("check", "game");
}

static void test_edens_files(void **state) {
    (void)state;
    static const struct {
        const char *name;
        size_t limit;
    } files[] = {{"large.mesh", REED_MIB(512)},
                 {"large.material", REED_MIB(512)},
                 {"scenes/Large.lua", REED_MIB(64)},
                 {"large.png", REED_MIB(2047)}};
    test_write("source/assets/scenes/Main.lua",
               "Entities = {{Name = 'A', Components = {{Name = 'MESH_RENDERER', Arguments = "
               "{Mesh = 'large'}}}}}");
    for (size_t i = 0; i < REED_COUNT(files); i++) {
        write_sparse(test_format("source/assets/%s", files[i].name), files[i].limit);
    }

    const char *log = TOLERATED("import", "source", "--into=game");
    for (size_t i = 0; i < REED_COUNT(files); i++) {
        assert_too_large(log, files[i].name, files[i].limit);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_layer_that_claims_too_many_instances),
        cmocka_unit_test(test_a_brush_that_is_asked_too_much),
        cmocka_unit_test(test_piccolos_files_and_numbers),
        cmocka_unit_test(test_piccolos_skeletons_and_blends),
        cmocka_unit_test(test_edens_files),
    };
    return RUN_TESTS(tests);
}
