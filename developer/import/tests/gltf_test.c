// Small glTF files, right and wrong.
#include "loading.h"

static const ReedModelData *load_triangle(Workbench *bench, const char *members) {
    const char *path = test_format("%u.gltf", reed_name(members).id);
    write_triangle(path, members);
    return load_model(bench, path);
}

static ReedVec3 tangent_of(const ReedVertex *vertex) {
    return reed_vec3_scale(reed_vec3(vertex->tangent[0], vertex->tangent[1], vertex->tangent[2]),
                           1 / 127.0f);
}

static void missing_normals_and_tangents_follow_the_surface(void **state) {
    (void)state;
    Workbench *bench = workbench_open();
    for (int sign = -1; sign <= 1; sign += 2) {
        const ReedModelData *model =
            load_triangle(bench, test_format("'nodes': [{'mesh': 0, 'scale': [%d, 1, 1]}]", sign));
        Triangle triangle = drawn_triangles(model, 0).items[0];
        const ReedVertex *vertex = triangle.vertices[0];
        ReedVec3 normal = reed_normal_decode(vertex->normal);

        assert_vec3_near(triangle.face, reed_vec3(0, 0, 0.5f), 1e-6);
        assert_vec3_near(normal, reed_vec3(0, 0, 1), 1e-4);
        assert_vec3_near(tangent_of(vertex), reed_vec3(sign, 0, 0), 0.01);
        assert_near(reed_vec3_cross(normal, tangent_of(vertex)).y * vertex->tangent[3], 127, 1);
        assert_near(vertex->uv[0].y, 1, 0);
    }
    workbench_close(bench);
}

static void only_the_default_scene_is_drawn_and_repeats_share_a_mesh(void **state) {
    (void)state;
    Workbench *bench = workbench_open();
    const ReedModelData *model = load_triangle(
        bench, "'scene': 1, 'scenes': [{'nodes': [2]}, {'nodes': [0]}], 'nodes': ["
               "{'mesh': 0, 'children': [1], 'rotation': [0, 0, 0.70710678, 0.70710678]},"
               "{'mesh': 0, 'translation': [4, 0, 0]}, {'mesh': 0, 'scale': [99, 99, 99]}]");
    assert_int_equal(model->mesh_count, 1);
    assert_int_equal(model->part_count, 2);
    assert_vec3_near(model->bounds.min, reed_vec3(-1, 0, 0), 1e-5);
    assert_vec3_near(model->bounds.max, reed_vec3(0, 5, 0), 1e-5);

    assert_int_equal(load_triangle(bench, "'scenes': []")->part_count, 1);
    assert_int_equal(load_triangle(bench, "'nodes': [{}]")->part_count, 0);
    workbench_close(bench);
}

static void opaque_parts_merge_and_blended_ones_stay_apart(void **state) {
    (void)state;
    Workbench *bench = workbench_open();
    const char *format = "'materials': [{'alphaMode': '%s'}], 'meshes': [{'primitives': [%s, %s]}]";
    const char *primitive = "{'attributes': {'POSITION': 0}, 'material': 0}";
    assert_int_equal(
        load_triangle(bench, test_format(format, "MASK", primitive, primitive))->part_count, 1);
    assert_int_equal(
        load_triangle(bench, test_format(format, "BLEND", primitive, primitive))->part_count, 2);
    workbench_close(bench);
}

static void integers_are_normalised_and_a_skin_ignores_its_node(void **state) {
    (void)state;
    static const uint8_t bytes[3][12] = {{255, 51, 0, 0, 0, 1, 0, 0, 51, 204, 0, 0},
                                         {255, 51, 0, 0, 0, 1, 0, 0, 51, 204, 0, 0},
                                         {255, 51, 0, 0, 0, 1, 0, 0, 51, 204, 0, 0}};
    test_write_bytes("bytes.bin", (ReedString){(const char *)bytes, sizeof bytes});
    const char *common = "'bufferView': 1, 'componentType': 5121, 'count': 3";

    Workbench *bench = workbench_open();
    const ReedModelData *model = load_triangle(
        bench,
        test_format(
            "'buffers': [{'uri': 'triangle.bin'}, {'uri': 'bytes.bin'}], 'bufferViews': ["
            "{'buffer': 0, 'byteLength': 36}, {'buffer': 1, 'byteLength': 36, 'byteStride': 12}],"
            "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
            "{%s, 'type': 'VEC3', 'normalized': true}, {%s, 'type': 'VEC2', 'normalized': true},"
            "{%s, 'type': 'VEC4', 'byteOffset': 4},"
            "{%s, 'type': 'VEC4', 'byteOffset': 8, 'normalized': true}],"
            "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'COLOR_0': 1,"
            "'TEXCOORD_1': 2, 'JOINTS_0': 3, 'WEIGHTS_0': 4}}]}], 'skins': [{'joints': [1, 2]}],"
            "'nodes': [{'mesh': 0, 'skin': 0, 'translation': [50, 50, 50]},"
            "{'translation': [10, 0, 0]}, {'translation': [0, 0, 10]}],"
            "'scenes': [{'nodes': [0, 1, 2]}]",
            common, common, common, common));

    const uint16_t color[] = {65535, 13107, 0, 65535};
    assert_memory_equal(model->vertices[0].color, color, sizeof color);
    assert_near(model->vertices[0].uv[1].x, 1, 1e-6);
    assert_near(model->vertices[0].uv[1].y, 0.2, 1e-6);
    assert_vec3_near(model->bounds.min, reed_vec3(2, 0, 8), 1e-5);
    assert_int_equal(model->bone_count, 2);
    workbench_close(bench);
}

static void a_node_s_morph_weights_outrank_its_mesh_s(void **state) {
    (void)state;
    Workbench *bench = workbench_open();
    const char *mesh = "'meshes': [{'weights': [0.5], 'primitives': [{'attributes':"
                       "{'POSITION': 0}, 'targets': [{'POSITION': 0}]}]}]";
    assert_near(load_triangle(bench, mesh)->bounds.max.x, 1.5, 0);
    const char *both = test_format("%s, 'nodes': [{'mesh': 0, 'weights': [2]}]", mesh);
    assert_near(load_triangle(bench, both)->bounds.max.x, 3, 0);
    workbench_close(bench);
}

static void materials_keep_their_factors_and_mappings(void **state) {
    (void)state;
    write_png("a.png", 1, 1, &(uint32_t){0});
    Workbench *bench = workbench_open();
    const ReedModelData *model = load_triangle(
        bench,
        "'images': [{'uri': 'a.png'}], 'textures': [{'source': 0, 'sampler': 0}],"
        "'samplers': [{'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9728}],"
        "'materials': [{'name': 'lamp', 'emissiveFactor': [1, 0.5, 0], 'doubleSided': true,"
        "'alphaMode': 'MASK', 'alphaCutoff': 0.25, 'extensions': {'KHR_materials_unlit': {},"
        "'KHR_materials_emissive_strength': {'emissiveStrength': 4}}, 'normalTexture': {'index': 0,"
        "'scale': 2, 'extensions': {'KHR_texture_transform': {'texCoord': 1, 'offset': [5, 6],"
        "'rotation': 1.57079633, 'scale': [2, 3]}}}}]");

    const ReedMaterialData *lamp = material_named(model, "lamp");
    assert_int_equal(model->source_material_count, 1);
    assert_int_equal(lamp->flags, REED_MATERIAL_TWO_SIDED | REED_MATERIAL_UNLIT);
    assert_int_equal(lamp->alpha_mode, REED_ALPHA_CUTOUT);
    assert_vec3_near(lamp->emissive, reed_vec3(4, 2, 0), 0);
    assert_vec3_near(reed_vec3(lamp->metallic, lamp->alpha_cutoff, lamp->normal_scale),
                     reed_vec3(1, 0.25f, 2), 0);

    // A quarter turn counter-clockwise sends +u up the picture, which is -v.
    const ReedMaterialMap *map = &lamp->maps[REED_MAP_NORMAL];
    assert_vec3_near(map->u, reed_vec3(0, 3, 5), 1e-6);
    assert_vec3_near(map->v, reed_vec3(-2, 0, 6), 1e-6);
    assert_true(map->wrap_u == REED_WRAP_CLAMP && map->wrap_v == REED_WRAP_MIRROR);
    assert_true(map->nearest && map->uv_set == 1);
    workbench_close(bench);
}

static void a_later_minor_version_reads_as_2_0(void **state) {
    (void)state;
    Workbench *bench = workbench_open();
    const char *asset = "'asset': {'version': '2.1', 'minVersion': '2.0'}";
    assert_int_equal(reed_model_triangle_count(load_triangle(bench, asset)), 1);
    workbench_close(bench);
}

static void a_texture_with_no_source_is_a_warning(void **state) {
    (void)state;
    Workbench *bench = workbench_open();
    load_triangle(bench, "'textures': [{}], 'materials': [{'normalTexture': {'index': 0}}]");
    assert_contains(workbench_log(bench), "a texture is left out: it has no \"source\"");
    workbench_close(bench);
}

static void lines_of_one_material_share_its_unlit_copy(void **state) {
    (void)state;
    Workbench *bench = workbench_open();
    const char *line = "{'attributes': {'POSITION': 0}, 'mode': 3}";
    const ReedModelData *model =
        load_triangle(bench, test_format("'meshes': [{'primitives': [%s, %s]}]", line, line));
    assert_int_equal(model->mesh_count, 2);
    assert_int_equal(model->meshes[0].material, model->meshes[1].material);
    assert_true(model->materials[model->meshes[0].material].flags & REED_MATERIAL_UNLIT);
    workbench_close(bench);
}

static void utf16_reads_like_utf8(void **state) {
    (void)state;
    write_triangle("wide.gltf", "// saved by hand\r\n");
    ReedText wide = {0};
    reed_text_add(&wide, "\xff\xfe");
    for (const char *letter = test_read("wide.gltf").text; *letter; letter++) {
        reed_text_append(&wide, (ReedString){(char[]){*letter, 0}, 2});
    }
    test_write_bytes("wide.gltf", reed_text_string(&wide));
    reed_text_free(&wide);

    Workbench *bench = workbench_open();
    assert_int_equal(reed_model_triangle_count(load_model(bench, "wide.gltf")), 1);
    workbench_close(bench);
}

static void a_broken_model_gives_its_line_and_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'nodes': [{'mesh': 0}", ":2: "},
        {"'asset': {'version': '1.0'}", ":2: the version is not \"2.0\""},
        {"'asset': {'version': '2.1', 'minVersion': '2.1'}", ":2: it needs glTF 2.1"},
        {"'buffers': [{'byteLength': 60}]", ":2: a buffer needs a \"uri\""},
        {"'extensionsRequired': ['KHR_texture_basisu']",
         "KHR_texture_basisu, which Reed does not read; export it again with PNG or JPEG"},
        {"'nodes': [{'mesh': 7}]", ":2: \"meshes\" has no object at index 7"},
        {"'nodes': [{'mesh': -1}]", ":2: an index into \"meshes\" must be a whole number"},
        {"'nodes': [{'name': 'a', 'children': [1]}, {'children': [0]}]", "\"a\" is in a cycle"},
        {"'nodes': [{'mesh': 0, 'scale': [1, 1e60, 1]}]", "\"scale\" must be 3 finite numbers"},
        {"'nodes': [{'mesh': 0, 'scale': [1, 1e30, 1]}]", "more than a billion metres"},
        {"'nodes': 3", ":2: \"nodes\" must be an array"},
        {"'buffers': [{'uri': 'gone.bin'}]", ":2: cannot read its buffer \"gone.bin\""},
        {"'buffers': [{'uri': 'data:;base64,AAAA'}]", "it has 3 bytes, and a view needs 60"},
        {"'buffers': [{'uri': 'nan.bin'}]", "is not a number"},
        {"'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 6, 'type': 'VEC3'}]",
         ":2: an accessor's 6 elements do not fit"},
        {"'accessors': [{'componentType': 5126, 'count': 4000000000, 'type': 'VEC3'}]",
         ":2: an accessor has too many elements"},
        {"'meshes': [{'primitives': [{'attributes': {'POSITION': 1}}]}]", "the wrong \"type\""},
        {"'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}],"
         "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
         "{'bufferView': 0, 'componentType': 5121, 'count': 18, 'type': 'SCALAR'}]",
         "index 128 is past the mesh's 3 vertices"},
    };

    char nans[60];
    test_write_bytes("nan.bin", (ReedString){memset(nans, 0xff, sizeof nans), sizeof nans});
    Workbench *bench = workbench_open();
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        write_triangle("bad.gltf", cases[i][0]);
        const char *error = load_error(bench, "bad.gltf");
        assert_contains(error, "bad.gltf:");
        assert_contains(error, cases[i][1]);
    }
    workbench_close(bench);
}

static const char *chain_of_nodes(int depth) {
    ReedText text = {0};
    for (int i = 1; i < depth; i++) {
        reed_text_format(&text, "{'children': [%d], 'translation': [1, 0, 0]},", i);
    }
    const char *members = test_format("'nodes': [%s {'mesh': 0}]", text.text);
    reed_text_free(&text);
    return members;
}

static void nesting_works_up_to_its_limit(void **state) {
    (void)state;
    Workbench *bench = workbench_open();
    assert_near(load_triangle(bench, chain_of_nodes(512))->bounds.max.x, 512, 0);
    write_triangle("deep.gltf", chain_of_nodes(50000));
    assert_contains(load_error(bench, "deep.gltf"), "nested more than 512 deep");
    workbench_close(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(missing_normals_and_tangents_follow_the_surface),
        cmocka_unit_test(only_the_default_scene_is_drawn_and_repeats_share_a_mesh),
        cmocka_unit_test(opaque_parts_merge_and_blended_ones_stay_apart),
        cmocka_unit_test(integers_are_normalised_and_a_skin_ignores_its_node),
        cmocka_unit_test(a_node_s_morph_weights_outrank_its_mesh_s),
        cmocka_unit_test(materials_keep_their_factors_and_mappings),
        cmocka_unit_test(a_later_minor_version_reads_as_2_0),
        cmocka_unit_test(a_texture_with_no_source_is_a_warning),
        cmocka_unit_test(lines_of_one_material_share_its_unlit_copy),
        cmocka_unit_test(utf16_reads_like_utf8),
        cmocka_unit_test(a_broken_model_gives_its_line_and_cause),
        cmocka_unit_test(nesting_works_up_to_its_limit),
    };
    return RUN_TESTS(tests);
}
