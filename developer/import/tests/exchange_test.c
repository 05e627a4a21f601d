// FBX and OBJ.
#include "loading.h"
#include "program.h"

#define TRIANGLE \
    "v 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nvt 0 0\r\nvt 1 0\r\nvt 0 1\r\nusemtl paint\r\nf 1/1 2/2 " \
    "3/3\r\n"

static void assert_same_triangles(const ReedModelData *model, const ReedModelData *reference) {
    Triangles found = drawn_triangles(model, 0);
    Triangles expected = drawn_triangles(reference, 0);
    assert_int_equal(found.count, expected.count);

    for (const Triangle *a = expected.items; a < expected.items + expected.count; a++) {
        int matches = 0;
        for (const Triangle *b = found.items; b < found.items + found.count; b++) {
            for (int i = 0; i < 9; i++) {
                matches += reed_vec3_distance(a->face, b->face) < 1e-3f &&
                           reed_vec3_distance(a->positions[i / 3], b->positions[i % 3]) < 1e-3f;
            }
        }
        assert_int_equal(matches, 3);
    }
}

static void assert_blender_materials(const ReedModelData *model) {
    const ReedMaterialData *brass = material_named(model, "brass");
    assert_int_equal(model->source_material_count, 2);
    assert_vec3_near(reed_vec3(brass->base_color.g, brass->metallic, brass->roughness),
                     reed_vec3(0.5f, 1, 0.3f), 1e-4);

    uint32_t painted = (uint32_t)(material_named(model, "painted") - model->materials);
    assert_int_equal(texel_at(map_of(model, painted, REED_MAP_BASE_COLOR), 0, 0), 0xff0000ff);
    assert_int_equal(texel_at(map_of(model, painted, REED_MAP_NORMAL), 0, 0), 0x8080ffff);
    assert_int_equal(
        texel_at(map_of(model, painted, REED_MAP_METALLIC_ROUGHNESS), 0, 0) >> 16 & 0xff, 51);
    assert_near(model->materials[painted].metallic, 0, 0);
}

/// Where the game has the point (1, 2, 3) of an entity that is attached to each of the empties.
static void find_markers(const char *model, ReedVec3 tips[3]) {
    static const char *const empties[] = {"Empty", "Empty.001", "Empty.002"};
    const char *entities =
        test_format("{'id': 'model', 'components': {'mesh': {'model': '%s'}}}", model);
    for (size_t i = 0; i < REED_COUNT(empties); i++) {
        entities = test_format(
            "%s, {'id': 'm%zu', 'parent': 'model', 'components': {'attachment': {'bone': '%s'}}},"
            "{'name': '%s', 'parent': 'm%zu', 'components': {'transform': {'position': [1, 2, "
            "3]}}}",
            entities, i, empties[i], empties[i], i);
    }
    write_project(entities);

    const ReedJsonValue *dump = parse_json(
        reed_bytes_string(REED_OK("play", "--headless", "--ticks=1", "--dump=-").output));
    for (size_t i = 0; i < REED_COUNT(empties); i++) {
        tips[i] = json_vec3(dumped_entity(dump, empties[i]), "world_position");
    }
}

static void assert_same_empties(void) {
    ReedVec3 gltf[3];
    ReedVec3 fbx[3];
    find_markers("scene.glb", gltf);
    find_markers("default.fbx", fbx);

    // The first empty is at (3, 5, -4) and doubles; the last is only moved.
    assert_near(reed_vec3_distance(fbx[0], reed_vec3(3, 5, -4)), 2 * sqrt(14), 1e-4);
    assert_vec3_near(fbx[2], reed_vec3(11, 32, -17), 1e-4);
    for (size_t i = 0; i < REED_COUNT(fbx); i++) {
        assert_vec3_near(fbx[i], gltf[i], 1e-4);
    }
}

static void blender_s_fbx_and_obj_match_its_gltf(void **state) {
    (void)state;
    test_require_program("blender");
    ReedProcessResult blender =
        RUN("blender", "--background", "--factory-startup", "--python-exit-code", "1", "--python",
            test_format("%s/developer/import/tests/export_scene.py", REED_SOURCE_FOLDER));
    assert_int_equal(blender.status, 0);

    // Embedded images need no files, so those are gone by the time that this copy loads.
    test_write_bytes("alone/deep/embedded.fbx", test_read("embedded.fbx"));
    Workbench *bench = workbench_open();
    const ReedModelData *gltf = load_model(bench, "scene.glb");
    assert_near(gltf->bounds.max.y, 33, 1e-4);
    assert_near(gltf->bounds.min.z, -22, 1e-4);

    static const char *const paths[] = {"default.fbx", "z_up.fbx", "absolute.fbx", "scene.obj",
                                        "alone/deep/embedded.fbx"};
    for (size_t i = 0; i < REED_COUNT(paths); i++) {
        if (strstr(paths[i], "embedded")) {
            assert_true(reed_file_remove("pictures", NULL));
        }
        assert_same_triangles(load_model(bench, paths[i]), gltf);
        assert_blender_materials(load_model(bench, paths[i]));
    }

    const ReedModelData *fbx = load_model(bench, "default.fbx");
    assert_int_equal(fbx->bone_count, 1);
    assert_near(fbx->clips[0].duration, 2, 1e-3);
    assert_int_equal(reed_assets_warning_count(bench->assets), 0);

    test_write_bytes("damaged.fbx", test_read("default.fbx"));
    assert_true(load_damaged_copies(bench, "damaged.fbx", 60) >= 10);
    workbench_close(bench);
    assert_same_empties();
}

static void obj_reads_as_people_save_it(void **state) {
    (void)state;
    test_write("my art/Été.OBJ", "\xef\xbb\xbfmtllib My Paints.mtl\r\n" TRIANGLE);
    test_write("my art/my paints.MTL",
               "\xef\xbb\xbfnewmtl paint\r\nKd 0.2 0.2 0.2\r\nNs 250\r\nd 0.5\r\n"
               "map_Kd C:\\Users\\ana\\Desktop\\old wood.png\r\n");
    write_png("my art/old wood.png", 1, 1, &(uint32_t){0x804020ff});

    Workbench *bench = workbench_open();
    const ReedModelData *model = load_model(bench, "my art/Été.OBJ");
    assert_string_equal(workbench_log(bench), "");
    assert_int_equal(texel_at(map_of(model, 0, REED_MAP_BASE_COLOR), 0, 0), 0x804020ff);
    assert_int_equal(model->materials[0].alpha_mode, REED_ALPHA_BLEND);
    assert_near(model->materials[0].base_color.r, 1, 0);
    assert_near(model->materials[0].roughness, 0.5, 1e-6);
    assert_near(model->vertices[0].uv[0].y, 1, 0);
    workbench_close(bench);
}

static void obj_masks_and_bumps_become_alpha_and_normals(void **state) {
    (void)state;
    uint32_t ramp[256];
    for (uint32_t i = 0; i < 256; i++) {
        ramp[i] = i * 0x01010100 | 0xff;
    }
    write_png("ramp.png", 256, 1, ramp);
    test_write("leaf.obj", "mtllib leaf.mtl\n" TRIANGLE);
    test_write("leaf.mtl", "newmtl paint\nmap_d ramp.png\nbump ramp.png\n");

    Workbench *bench = workbench_open();
    const ReedModelData *model = load_model(bench, "leaf.obj");
    assert_int_equal(model->materials[0].alpha_mode, REED_ALPHA_CUTOUT);
    assert_int_equal(texel_at(map_of(model, 0, REED_MAP_BASE_COLOR), 0, 100), 0xffffff00 | 100);

    // It rises to the right by a hundredth of its width, so the normal leans left by as much.
    assert_int_equal(texel_at(map_of(model, 0, REED_MAP_NORMAL), 0, 100), 0x7e80ffff);
    workbench_close(bench);
}

static void lines_beside_faces_with_normals_are_unlit(void **state) {
    (void)state;
    test_write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 1\nf 1//1 2//1 3//1\nl 1 2\n");
    Workbench *bench = workbench_open();
    const ReedModelData *model = load_model(bench, "a.obj");
    assert_int_equal(model->mesh_count, 2);
    for (const ReedMeshData *mesh = model->meshes; mesh < model->meshes + 2; mesh++) {
        bool is_unlit = model->materials[mesh->material].flags & REED_MATERIAL_UNLIT;
        assert_int_equal(is_unlit, mesh->topology == REED_TOPOLOGY_LINES);
    }
    workbench_close(bench);
}

static void a_missing_material_library_is_a_warning(void **state) {
    (void)state;
    test_write("a.obj", "mtllib gone.mtl\n" TRIANGLE);
    Workbench *bench = workbench_open();
    assert_int_equal(reed_model_triangle_count(load_model(bench, "a.obj")), 1);
    assert_contains(workbench_log(bench), "a.obj: warning: the materials in \"gone.mtl\"");
    workbench_close(bench);
}

static void broken_files_are_named(void **state) {
    (void)state;
    Workbench *bench = workbench_open();
    test_write("far.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n");
    assert_contains(load_error(bench, "far.obj"), "far.obj:0: the model cannot be read");
    test_write("nan.obj", "v 0 0 0\nv nan 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_contains(load_error(bench, "nan.obj"), "not a number");
    test_write("words.obj", "These are only some words of prose.\n");
    assert_contains(load_error(bench, "words.obj"), "words.obj:");
    test_write("empty.fbx", "");
    assert_contains(load_error(bench, "empty.fbx"), "the file is empty");

    test_write("damaged.obj", "mtllib damaged.mtl\n" TRIANGLE "l 1 2\np 3\nf 1 2 3 1\n");
    assert_true(load_damaged_copies(bench, "damaged.obj", 100) >= 10);
    workbench_close(bench);
}

/// Three nested nodes, of which the last has a triangle, in a file of inches with Z up.
static void write_text_fbx(const char *path, const char *more_connections) {
    test_write(
        path,
        test_format(
            "; FBX 7.4.0 project file {\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
            "GlobalSettings: {\n Properties70: {\n"
            "  P: \"UpAxis\", \"int\", \"Integer\", \"\",2\n"
            "  P: \"FrontAxis\", \"int\", \"Integer\", \"\",1\n"
            "  P: \"FrontAxisSign\", \"int\", \"Integer\", \"\",-1\n"
            "  P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",2.54\n }\n}\n"
            "Objects: {\n Geometry: 9, \"Geometry::\", \"Mesh\" {\n"
            "  Vertices: *9 {\n a: 0,0,0,100,0,0,0,200,300\n }\n"
            "  PolygonVertexIndex: *3 {\n a: 0,1,-3\n }\n }\n"
            " Model: 1, \"Model::a\", \"Null\" {\n }\n Model: 2, \"Model::b\", \"Null\" {\n }\n"
            " Model: 3, \"Model::c\", \"Mesh\" {\n }\n}\n"
            "Connections: {\n C: \"OO\",1,0\n C: \"OO\",2,1\n C: \"OO\",3,2\n C: \"OO\",9,3\n%s}\n",
            more_connections));
}

static void text_fbx_is_brought_to_metres_with_y_up(void **state) {
    (void)state;
    write_text_fbx("inches.fbx", "");
    Workbench *bench = workbench_open();
    const ReedModelData *model = load_model(bench, "inches.fbx");
    assert_vec3_near(model->bounds.max, reed_vec3(2.54f, 7.62f, 0), 1e-5);
    assert_vec3_near(model->bounds.min, reed_vec3(0, 0, -5.08f), 1e-5);

    write_text_fbx("cycle.fbx", " C: \"OO\",1,3\n");
    assert_contains(load_error(bench, "cycle.fbx"), "its nodes form a cycle");
    workbench_close(bench);
}

static void absurd_fbx_nesting_is_refused(void **state) {
    (void)state;
    ReedText text = {0};
    for (int i = 0; i < 200000; i++) {
        reed_text_add(&text, "A: {\n");
    }
    test_write("deep.fbx", text.text);
    reed_text_free(&text);

    Workbench *bench = workbench_open();
    assert_contains(load_error(bench, "deep.fbx"), "nested more than");
    workbench_close(bench);
}

/// A material with a picture of one colour inside the file. It takes three ids.
static const char *embedded_material(int id, const char *folder, uint32_t color) {
    write_png("color.png", 1, 1, &color);
    const char *picture = RUN("base64", "-w0", "color.png").output.data;
    return test_format(
        " Material: %d, \"Material::%s\", \"\" {\n }\n"
        " Texture: %d, \"Texture::\", \"\" {\n  RelativeFilename: \"%s/color.png\"\n }\n"
        " Video: %d, \"Video::\", \"Clip\" {\n  Type: \"Clip\"\n"
        "  RelativeFilename: \"%s/color.png\"\n  Content: ,\n \"%s\"\n }\n",
        id, folder, id + 1, folder, id + 2, folder, picture);
}

static void embedded_pictures_of_one_name_stay_apart(void **state) {
    (void)state;
    test_write(
        "two.fbx",
        test_format(
            "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
            "Objects: {\n Geometry: 9, \"Geometry::\", \"Mesh\" {\n"
            "  Vertices: *9 {\n a: 0,0,0,1,0,0,0,1,0\n }\n"
            "  PolygonVertexIndex: *6 {\n a: 0,1,-3,2,1,-1\n }\n"
            "  LayerElementMaterial: 0 {\n MappingInformationType: \"ByPolygon\"\n"
            " ReferenceInformationType: \"IndexToDirect\"\n Materials: *2 {\n a: 0,1\n }\n }\n"
            "  Layer: 0 {\n LayerElement: {\n Type: \"LayerElementMaterial\"\n TypedIndex: 0\n }\n "
            "}\n }\n"
            " Model: 3, \"Model::c\", \"Mesh\" {\n }\n%s%s}\n"
            "Connections: {\n C: \"OO\",3,0\n C: \"OO\",9,3\n"
            " C: \"OO\",10,3\n C: \"OP\",11,10,\"DiffuseColor\"\n C: \"OO\",12,11\n"
            " C: \"OO\",20,3\n C: \"OP\",21,20,\"DiffuseColor\"\n C: \"OO\",22,21\n}\n",
            embedded_material(10, "wood", 0xff0000ff), embedded_material(20, "iron", 0x0000ffff)));

    Workbench *bench = workbench_open();
    const ReedModelData *model = load_model(bench, "two.fbx");
    uint32_t wood = (uint32_t)(material_named(model, "wood") - model->materials);
    uint32_t iron = (uint32_t)(material_named(model, "iron") - model->materials);
    assert_int_equal(texel_at(map_of(model, wood, REED_MAP_BASE_COLOR), 0, 0), 0xff0000ff);
    assert_int_equal(texel_at(map_of(model, iron, REED_MAP_BASE_COLOR), 0, 0), 0x0000ffff);
    workbench_close(bench);
}

static void obj_is_read_in_spellings_that_assimp_misreads(void **state) {
    (void)state;
    static const char *const files[] = {
        "v 0 0 0\nv .5 0 0\nv 0 1 0\nv 0 0 7\nvt .5 .5\nvt 1\nf 1/1 2/1 3/2\n",
        "# from C:\\art\\\nv 0 0 0\nv 0.5 0 0\nv 0 1 0\nv 0 0 7\nf 1 2 3\n",
        "  v 0 0 0\n\tv 0.5 0\\\n 0\n  v 0 1 0 # top\n  f 1 2 3",
        "v 0 0 0 1 1 1 1\nv 0.5 0 0 1 1 1 1\nv 0 1 0 1 1 1 1\nf 1 2 3\n",
        "v 0 0 0\nv 0.5 0 0\nv 0 1 0\nv 0 0 7 1 0 0\nf 1 2 3\n",
    };

    Workbench *bench = workbench_open();
    for (size_t i = 0; i < REED_COUNT(files); i++) {
        const char *path = test_format("%zu.obj", i);
        test_write(path, files[i]);
        const ReedModelData *model = load_model(bench, path);
        assert_vec3_near(model->bounds.max, reed_vec3(0.5f, 1, 0), 0);
        assert_int_equal(model->vertices[0].color[0], UINT16_MAX);
    }

    test_write("grey.obj", "mtllib grey.mtl\n" TRIANGLE);
    test_write("grey.mtl", "newmtl paint\nKd .25\n");
    assert_near(material_named(load_model(bench, "grey.obj"), "paint")->base_color.b, 0.25, 0);

    test_write("short.obj", "v 0 0 0\nv 1 0\nv 0 1 0\nv 0 0 7\nf 1 2 3\n");
    assert_contains(load_error(bench, "short.obj"), "short.obj:2: a vertex needs three numbers");
    workbench_close(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blender_s_fbx_and_obj_match_its_gltf),
        cmocka_unit_test(obj_reads_as_people_save_it),
        cmocka_unit_test(obj_masks_and_bumps_become_alpha_and_normals),
        cmocka_unit_test(lines_beside_faces_with_normals_are_unlit),
        cmocka_unit_test(a_missing_material_library_is_a_warning),
        cmocka_unit_test(broken_files_are_named),
        cmocka_unit_test(text_fbx_is_brought_to_metres_with_y_up),
        cmocka_unit_test(absurd_fbx_nesting_is_refused),
        cmocka_unit_test(embedded_pictures_of_one_name_stay_apart),
        cmocka_unit_test(obj_is_read_in_spellings_that_assimp_misreads),
    };
    return RUN_TESTS(tests);
}
