// Models that hold too much. benchmarks/limits has those that take long to write or to read.
#include "models.h"

static void check_all(const Excess *files, size_t count) {
    const char *log = REFUSED("check");
    for (size_t i = 0; i < count; i++) {
        assert_says(log, files[i].path, files[i].message);
    }
}

static void write_and_check(const Excess *files, size_t count) {
    write_project("");
    for (size_t i = 0; i < count; i++) {
        write_excess(&files[i]);
    }
    check_all(files, count);
}

#define POINTS(count) "{'componentType': 5126, 'type': 'VEC3', 'count': " #count "}"
#define PRIMITIVE "{'attributes': {'POSITION': 0}"
#define ONE_MESH "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': ["

static void test_a_small_gltf_file_that_repeats_itself(void **state) {
    (void)state;
    static const Excess files[] = {
        {"triangles.gltf", GLTF "'accessors': [" POINTS(65535) "]," ONE_MESH,
         PRIMITIVE ", 'mode': 5},", 513, "]}]}", "more than 33554432 triangles"},
        {"nodes.gltf", GLTF "'nodes': [", "{},", 1048577, "]}", "more than 1048576 nodes"},
        {"morphs.gltf", GLTF "'accessors': [" POINTS(3) "]," ONE_MESH PRIMITIVE ", 'targets': [",
         "{},", 65537, "]}]}]}", "more than 65536 morph targets"},
        {"blanks.gltf",
         GLTF "'accessors': [" POINTS(65535) "]," ONE_MESH PRIMITIVE ", 'targets': [", "{},", 8190,
         "]}]}]}", "more than 536870912 numbers"},
        {"keys.gltf",
         GLTF "'nodes': [{}], 'accessors': [" POINTS(
             65536) ", {'componentType': 5126, 'type': "
                    "'SCALAR', 'count': 65536}], 'animations': [",
         "{'samplers': [{'input': 1, 'output': 0}], 'channels': [{'sampler': 0, 'target': "
         "{'node': 0, 'path': 'scale'}}]},",
         513, "]}", "more than 33554432 keys"},
        {"far.gltf", GLTF "'nodes': [{'translation': [1.0001e9, 0, 0]}]}", "", 0, "", "a billion"},
        {"vast.gltf", GLTF "'nodes': [{'scale': [1, -1.0001e9, 1]}]}", "", 0, "", "a billion"},
    };
    write_and_check(files, REED_COUNT(files));
}

static void test_two_lists_in_a_gltf_file_that_multiply(void **state) {
    (void)state;
    static const Excess files[][2] = {
        {{"parts.gltf", GLTF "'accessors': [" POINTS(3) "], 'nodes': [", "{'mesh': 0},", 1025, "],",
          "more than 1048576 parts"},
         {"parts.gltf", "'meshes': [{'primitives': [", PRIMITIVE "},", 1024, "]}]}"}},
        {{"numbers.gltf", GLTF "'accessors': [", POINTS(65535) ",", 2732, "],",
          "more than 536870912 numbers"},
         {"numbers.gltf", ONE_MESH PRIMITIVE ", 'targets': [", "{'POSITION': ^},", 2731, "]}]}]}"}},
        {{"joints.gltf", GLTF SKINNED_MESH "'nodes': [{'mesh': 0, 'skin': 0},", "{},", 65537, "],",
          "more than 65536 joints in a skin"},
         {"joints.gltf", "'skins': [{'joints': [", "^,", 65537, "]}]}"}},
        {{"followers.gltf", GLTF SKINNED_MESH "'nodes': [", "{'mesh': 0, 'skin': 0},", 725, "],",
          "follow more than 524288 joints and morph targets"},
         {"followers.gltf", "'skins': [{'joints': [", "$,", 724, "]}]}"}},
    };

    write_project("");
    Excess firsts[REED_COUNT(files)];
    for (size_t i = 0; i < REED_COUNT(files); i++) {
        write_excess(&files[i][0]);
        append_excess(&files[i][1]);
        firsts[i] = files[i][0];
    }
    check_all(firsts, REED_COUNT(firsts));
}

/// Its buffer is too large to be read under the cap.
static void write_vast_gltf(const char *path, const char *type, uint32_t count, const char *use) {
    test_write(path,
               json(test_format(
                   GLTF "'buffers': [{'uri': 'a.bin'}], 'bufferViews': [{'buffer': 0, "
                        "'byteLength': 2000000000}], 'accessors': [{'bufferView': 0, "
                        "'componentType': 5126, 'type': '%s', 'count': %u}, " POINTS(3) "], %s}",
                   type, count, use)));
}

static void test_a_gltf_file_is_refused_before_its_buffers_are_read(void **state) {
    (void)state;
    static const struct {
        const char *type;
        uint32_t most, step;
        const char *use, *message;
    } kinds[] = {
        {"VEC3", 3 << 25, 3, ONE_MESH PRIMITIVE "}]}]", "more than 33554432 triangles"},
        {"VEC3", 1 << 20, 1,
         "'meshes': [{'primitives': [{'attributes': {'POSITION': 1}}]}], 'nodes': [{'mesh': 0, "
         "'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'SCALE': 0}}}}]",
         "more than 1048576 parts"},
        {"SCALAR", 1 << 25, 1,
         "'nodes': [{}], 'animations': [{'samplers': [{'input': 0, 'output': 0}], 'channels': "
         "[{'sampler': 0, 'target': {'node': 0, 'path': 'scale'}}]}]",
         "more than 33554432 keys"},
    };

    for (size_t i = 0; i < REED_COUNT(kinds); i++) {
        write_vast_gltf("a.gltf", kinds[i].type, kinds[i].most, kinds[i].use);
        assert_contains(REFUSED("info", "a.gltf"), "cannot read its buffer");

        write_sparse("a.bin", 2000000000);
        write_vast_gltf("a.gltf", kinds[i].type, kinds[i].most + kinds[i].step, kinds[i].use);
        assert_contains(REFUSED("info", "a.gltf"), kinds[i].message);
        assert_true(reed_file_remove("a.bin", NULL));
    }
}

static void test_an_fbx_file_is_refused_before_its_arrays_are_inflated(void **state) {
    (void)state;
    ReedString noughts = {REED_ARENA_NEW(test_arena(), char, REED_MIB(1)), REED_MIB(1)};
    write_project("");
    write_fbx_array("triangles.fbx", "Geometry", "PolygonVertexIndex", (1 << 25) + 3, noughts);
    write_fbx_array("keys.fbx", "AnimationCurve", "KeyTime", (1 << 25) + 1, noughts);
    write_fbx_array("numbers.fbx", "Geometry", "Vertices", (1 << 29) + 1, noughts);
    write_excess(
        &(Excess){"chain.fbx", FBX_TEXT, "Model: ^, 'Model::', 'Null' {\n}\n", 513, "}\n"});
    append_excess(&(Excess){"chain.fbx", "Connections: {\n", "C: 'OO', ^, $\n", 513, "}\n"});

    const char *log = REFUSED("check");
    assert_says(log, "triangles.fbx", "more than 33554432 triangles");
    assert_says(log, "keys.fbx", "more than 33554432 keys");
    assert_says(log, "numbers.fbx", "more than 536870912 numbers");
    assert_says(log, "chain.fbx", "nested more than 512 deep");
}

static void test_an_obj_file_is_refused_before_assimp_reads_it(void **state) {
    (void)state;
    static const Excess files[] = {
        {"parts.obj", "v 0 0 0\np 1\n", "g a\np 1\ng b\np 1\n", 524288, "",
         "more than 1048576 parts"},
        {"far.obj", "v 0 0 0\nv 1.0001e9 0 0\nv 0 1 0\nf 1 2 3\n", "", 0, "", "a billion"},
    };
    write_and_check(files, REED_COUNT(files));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_small_gltf_file_that_repeats_itself),
        cmocka_unit_test(test_two_lists_in_a_gltf_file_that_multiply),
        cmocka_unit_test(test_a_gltf_file_is_refused_before_its_buffers_are_read),
        cmocka_unit_test(test_an_fbx_file_is_refused_before_its_arrays_are_inflated),
        cmocka_unit_test(test_an_obj_file_is_refused_before_assimp_reads_it),
    };
    return RUN_TESTS(tests);
}
