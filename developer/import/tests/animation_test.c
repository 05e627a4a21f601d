// Small animated files, whose poses are known in closed form.
#include "posing.h"

/// Accessors of floats, numbered as they are added. The triangle's positions are the first.
typedef struct Accessors {
    ReedText bytes;
    const char *text;
    uint32_t count;
} Accessors;

#define ADD(accessors, type, width, ...) \
    add_accessor(accessors, type, width, (const float[]){__VA_ARGS__}, \
                 sizeof((float[]){__VA_ARGS__}))

static void add_accessor(Accessors *accessors, const char *type, size_t width, const float *numbers,
                         size_t size) {
    accessors->text =
        test_format("%s%s{'bufferView': 0, 'componentType': 5126, 'type': '%s', 'count': %zu, "
                    "'byteOffset': %zu}",
                    accessors->text ? accessors->text : "", accessors->count++ > 0 ? "," : "", type,
                    size / sizeof(float) / width, accessors->bytes.length);
    reed_text_append(&accessors->bytes, (ReedString){(const char *)numbers, size});
}

static Accessors begin_accessors(void) {
    Accessors accessors = {0};
    ADD(&accessors, "VEC3", 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    return accessors;
}

/// Gives the members that hold the accessors, and frees them.
static const char *save_accessors(Accessors *accessors) {
    const char *members = test_format(
        "'buffers': [{'uri': 'data.bin'}], 'bufferViews': [{'buffer': 0, 'byteLength': %zu}],"
        "'accessors': [%s], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]",
        accessors->bytes.length, accessors->text);
    test_write_bytes("data.bin", reed_text_string(&accessors->bytes));
    reed_text_free(&accessors->bytes);
    return members;
}

static const ReedModelData *load_gltf(Workbench *bench, const char *data, const char *members) {
    const char *path = test_format("%u.gltf", reed_name(members).id);
    write_triangle(path, test_format("%s, %s", data, members));
    return load_model(bench, path);
}

static void eight_weights_and_two_skins_all_count(void **state) {
    (void)state;
    Accessors accessors = begin_accessors();
    ADD(&accessors, "VEC4", 4, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3);
    ADD(&accessors, "VEC4", 4, 4, 5, 6, 7, 4, 5, 6, 7, 4, 5, 6, 7);
    ADD(&accessors, "VEC4", 4, 1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4);

    // The last joint is outside the scene, under a parent that is too.
    Workbench *bench = workbench_open();
    const ReedModelData *model = load_gltf(
        bench, save_accessors(&accessors),
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'JOINTS_1': 2,"
        " 'WEIGHTS_0': 3, 'WEIGHTS_1': 3}}]}], 'scenes': [{'nodes': [0, 1, 2]}],"
        "'skins': [{'joints': [2, 2, 2, 2, 3, 2, 2, 2]}, {'joints': [2, 2, 2, 2, 2, 2, 2, 3]}],"
        "'nodes': [{'mesh': 0, 'skin': 0, 'scale': [9, 9, 9]}, {'mesh': 0, 'skin': 1}, {},"
        " {'translation': [0, 0, 15]}, {'translation': [0, 0, 5], 'children': [3]}]");

    assert_int_equal(model->skin_count, 2);
    assert_vec3_near(model->bounds.min, reed_vec3(0, 0, 1), 1e-3);
    assert_vec3_near(model->bounds.max, reed_vec3(1, 1, 4), 1e-3);
    workbench_close(bench);
}

static void only_what_a_clip_moves_is_kept_apart(void **state) {
    (void)state;
    Accessors accessors = begin_accessors();
    ADD(&accessors, "SCALAR", 1, 1, 3);
    ADD(&accessors, "VEC3", 3, 9, 9, 9, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 2, 0, 9, 9, 9);
    ADD(&accessors, "VEC3", 3, 2, 2, 2, 2, 2, 2);
    const char *mesh = "{'primitives': [{'attributes': {'POSITION': 0}}]}";

    Workbench *bench = workbench_open();
    const ReedModelData *model = load_gltf(
        bench, save_accessors(&accessors),
        test_format("'meshes': [%s, %s, %s], 'scenes': [{'nodes': [0, 1, 3]}],"
                    "'nodes': [{'mesh': 0}, {'mesh': 1}, {'mesh': 2, 'translation': [0, 0, 1]}, "
                    "{'name': 'arm', 'children': [2]}],"
                    "'animations': [{'samplers': [{'input': 1, 'output': 2, 'interpolation': "
                    "'CUBICSPLINE'}, {'input': 1, 'output': 3}],"
                    " 'channels': [{'sampler': 0, 'target': {'node': 3, 'path': 'translation'}},"
                    " {'sampler': 1, 'target': {'node': 3, 'path': 'scale'}}, {'sampler': 0, "
                    "'target': {'path': 'pointer'}}]}]",
                    mesh, mesh, mesh));

    assert_int_equal(model->part_count, 2);
    assert_true(model->parts[0].motion == REED_PART_STILL &&
                model->parts[1].motion == REED_PART_RIGID);
    assert_near(clip_named(model, "clip0")->duration, 3, 0);
    assert_int_equal(model->channels[0].key_count + model->channels[1].key_count, 3);

    // Half way, a Hermite curve is at the mean of its ends plus an eighth of the span's tangent.
    ReedPose pose = pose_at(model, model->clips, 2);
    assert_vec3_near(pose.nodes[node_named(model, "arm")].origin, reed_vec3(1, 1, 0), 1e-6);
    assert_vec3_near(reed_model_posed_bounds(model, pose).max, reed_vec3(3, 3, 2), 1e-6);
    workbench_close(bench);
}

static void sparse_targets_turn_flat_normals(void **state) {
    (void)state;
    Accessors accessors = begin_accessors();
    ADD(&accessors, "VEC3", 3, 0, -1, 1);
    ADD(&accessors, "SCALAR", 1, 2);
    accessors.text =
        test_format("%s, {'componentType': 5126, 'type': 'VEC3', 'count': 3, 'sparse': {'count': 1,"
                    "'indices': {'bufferView': 0, 'byteOffset': 48, 'componentType': 5126},"
                    "'values': {'bufferView': 0, 'byteOffset': 36}}}",
                    accessors.text);

    Workbench *bench = workbench_open();
    const ReedModelData *model = load_gltf(
        bench, save_accessors(&accessors),
        "'meshes': [{'extras': {'targetNames': ['', 'lie']}, 'weights': [0, 0.5],"
        " 'primitives': [{'attributes': {'POSITION': 0}, 'targets': [{}, {'POSITION': 3}]}]}]");
    assert_string_equal(model->strings + model->morphs[0].name, "morph0");
    assert_string_equal(model->strings + model->morphs[1].name, "lie");
    assert_vec3_near(model->bounds.max, reed_vec3(1, 0.5f, 0.5f), 0);

    // At full weight the triangle lies on the ground, and faces down.
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(model->deformers[i].delta_count, 1);
        assert_vec3_near(model->deltas[model->deformers[i].first_delta].normal,
                         reed_vec3(0, -1, -1), 1e-6);
    }
    workbench_close(bench);
}

/// The strip is straight at rest, so two triangles would do for it then.
static void levels_of_detail_keep_an_elbow(void **state) {
    (void)state;
    enum {
        COUNT = 2 * 41
    };
    float positions[COUNT][3] = {0};
    float normals[COUNT][3] = {0};
    float joints[COUNT][4] = {0};
    float weights[COUNT][4] = {0};
    for (int i = 0; i < COUNT; i++) {
        positions[i][0] = (float)(i - i % 2) / 40 - 1;
        positions[i][1] = i % 2 == 0 ? 0.3f : 0;
        joints[i][0] = positions[i][0] > 0;
        weights[i][0] = normals[i][2] = 1;
    }
    Accessors accessors = {0};
    add_accessor(&accessors, "VEC3", 3, positions[0], sizeof positions);
    add_accessor(&accessors, "VEC4", 4, joints[0], sizeof joints);
    add_accessor(&accessors, "VEC4", 4, weights[0], sizeof weights);
    add_accessor(&accessors, "VEC3", 3, normals[0], sizeof normals);

    Workbench *bench = workbench_open();
    const ReedModelData *model = load_gltf(
        bench, save_accessors(&accessors),
        "'meshes': [{'primitives': [{'mode': 5, 'attributes': {'NORMAL': 3, 'POSITION': 0, "
        "'JOINTS_0': 1, 'WEIGHTS_0': 2}}]}],"
        "'nodes': [{'mesh': 0, 'skin': 0}, {}], 'skins': [{'joints': [0, 1]}]");
    const ReedMeshData *mesh = model->meshes;
    assert_true(mesh->level_count > 1 &&
                mesh->levels[1].index_count < mesh->levels[0].index_count / 4);

    // Bent square, the strip is half as far from a chord as the chord's ends are from the elbow.
    for (const ReedMeshLevel *level = mesh->levels; level < mesh->levels + mesh->level_count;
         level++) {
        float nearest = INFINITY;
        for (uint32_t i = 0; i < level->index_count; i++) {
            nearest =
                fminf(nearest, fabsf(model->positions[model->indices[level->first_index + i]].x));
        }
        assert_true(level->index_count == 0 || nearest / 2 <= fmaxf(4 * level->error, 0.03f));
    }
    workbench_close(bench);
}

static void broken_animation_gives_its_cause(void **state) {
    (void)state;
    Accessors accessors = begin_accessors();
    ADD(&accessors, "SCALAR", 1, 0, 1, 2);
    ADD(&accessors, "SCALAR", 1, 0, 2, 1);
    ADD(&accessors, "VEC3", 3, 0, 0, 0, NAN, 0, 0, 0, 0, 0);
    ADD(&accessors, "VEC4", 4, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1);
    const char *data = save_accessors(&accessors);

#define CLIP(sampler) \
    "'animations': [{'name': 'go', 'samplers': [" sampler \
    "], 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'scale'}}]}]"
    static const char *const cases[][2] = {
        {CLIP("{'input': 2, 'output': 0}"), "the keys of the clip \"go\" are not in order"},
        {CLIP("{'input': 1, 'output': 3}"), "a key of the clip \"go\" is not a number"},
        {CLIP("{'input': 1, 'output': 0, 'interpolation': 'CUBICSPLINE'}"),
         ":2: a sampler's 3 keys need 9 values"},
        {CLIP("{'input': 1, 'output': 0, 'interpolation': 'SMOOTH'}"),
         ":2: \"interpolation\" must be STEP"},
        {CLIP(""), ":2: a channel names no sampler"},
        {"'nodes': [{'mesh': 0, 'skin': 0}], 'skins': [{'joints': []}]", ":2: a skin needs joints"},
        {"'nodes': [{'mesh': 0, 'skin': 0}, {'children': [1]}], 'skins': [{'joints': [1]}]",
         "nested more than"},
        {"'nodes': [{'mesh': 0, 'skin': 0}], 'skins': [{'joints': [0]}], 'meshes': [{'primitives':"
         "[{'attributes': {'POSITION': 0, 'JOINTS_0': 4, 'WEIGHTS_0': 4}}]}]",
         ":2: a vertex names joint 1, but its skin has 1"},
        {"'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': "
         "3}]}]}]",
         "is not a number"},
    };

    Workbench *bench = workbench_open();
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        write_triangle("bad.gltf", test_format("%s, %s", data, cases[i][0]));
        assert_contains(load_error(bench, "bad.gltf"), cases[i][1]);
    }
    workbench_close(bench);
}

/// In centimetres: "hand" is a metre along the X of "arm", and a clip of two seconds drives one
/// number of one of the arm's properties from 0 to `end`, with the keys' `attributes`.
static const ReedModelData *load_arm(Workbench *bench, const char *properties, const char *driven,
                                     const char *axis, int end, const char *attributes) {
    const char *text = test_format(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\nObjects: {\n"
        " Model: 1, \"Model::arm\", \"LimbNode\" {\n Properties70: {\n%s }\n }\n"
        " Model: 2, \"Model::hand\", \"LimbNode\" {\n Properties70: {\n"
        "  P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",100,0,0\n  P: \"InheritType\", "
        "\"enum\", \"\", \"\",2\n }\n }\n"
        " AnimationStack: 3, \"AnimStack::wave\", \"\" {\n }\n AnimationLayer: 4, \"AnimLayer::\", "
        "\"\" {\n }\n"
        " AnimationCurveNode: 5, \"AnimCurveNode::\", \"\" {\n }\n AnimationCurve: 6, "
        "\"AnimCurve::\", \"\" {\n"
        "  KeyTime: *2 {\n a: 46186158000,138558474000\n }\n  KeyValueFloat: *2 {\n a: 0,%d\n }\n%s"
        "  KeyAttrRefCount: *1 {\n a: 2\n }\n }\n}\n"
        "Connections: {\n C: \"OO\",1,0\n C: \"OO\",2,1\n C: \"OO\",4,3\n C: \"OO\",5,4\n"
        " C: \"OP\",5,1, \"%s\"\n C: \"OP\",6,5, \"d|%s\"\n}\n",
        properties, end, attributes, driven, axis);
    const char *path = test_format("%u.fbx", reed_name(text).id);
    test_write(path, text);
    test_write("last.fbx", text);
    return load_model(bench, path);
}

#define FLAGS(number) "  KeyAttrFlags: *1 {\n a: " #number "\n }\n"
#define VECTOR(name, numbers) "  P: \"" name "\", \"Vector3D\", \"Vector\", \"\"," numbers "\n"

static ReedAffine hand_at(const ReedModelData *model, float time) {
    return pose_at(model, clip_named(model, "wave"), time).nodes[node_named(model, "hand")];
}

static void fbx_turns_whole_circles_about_pivots(void **state) {
    (void)state;
    Workbench *bench = workbench_open();
    const ReedModelData *model = load_arm(
        bench,
        "  P: \"RotationActive\", \"bool\", \"\", \"\",1\n" VECTOR("RotationPivot", "40,0,0")
            VECTOR("RotationOffset", "0,0,10") VECTOR("PreRotation", "90,0,0")
                VECTOR("PostRotation", "0,0,90"),
        "Lcl Rotation", "Z", 720, FLAGS(4));
    assert_near(model->clips[0].duration, 2, 1e-6);
    assert_int_equal(model->bone_count, 2);

    // The circle is tipped from the XY plane into XZ, and starts a quarter turn back.
    for (int i = 0; i <= 20; i++) {
        float angle = (float)i * REED_PI / 5 - REED_PI / 2;
        ReedAffine hand = hand_at(model, (float)i / 10);
        assert_vec3_near(hand.origin,
                         reed_vec3(0.4f + 0.6f * cosf(angle), 0, 0.1f + 0.6f * sinf(angle)), 1e-3);
        assert_vec3_near(hand.x, reed_vec3(cosf(angle), 0, sinf(angle)), 1e-3);
    }
    assert_true(load_damaged_copies(bench, "last.fbx", 200) >= 10);
    workbench_close(bench);
}

static void fbx_keys_are_held_or_curved(void **state) {
    (void)state;
    Workbench *bench = workbench_open();
    const ReedModelData *held = load_arm(bench, "", "Lcl Translation", "Y", 300, FLAGS(2));
    assert_near(hand_at(held, 1.99f).origin.y, 0, 0);
    assert_near(hand_at(held, 2).origin.y, 3, 1e-6);

    // The slopes are 0 and 1200 cm/s, as the bits of floats, which makes the curve a cube.
    const ReedModelData *curved =
        load_arm(bench, "", "Lcl Translation", "Y", 800,
                 FLAGS(1032) "  KeyAttrDataFloat: *4 {\n a: 0,1150681088,218434821,0\n }\n");
    for (int i = 0; i <= 20; i++) {
        assert_near(hand_at(curved, (float)i / 10).origin.y, pow(i / 10.0, 3), 2e-3);
    }

    // The hand undoes the arm's scale, but is still carried by it.
    const ReedModelData *grown =
        load_arm(bench, VECTOR("Lcl Scaling", "1,2,2"), "Lcl Scaling", "X", 4, FLAGS(4));
    assert_vec3_near(hand_at(grown, 1).origin, reed_vec3(2, 0, 0), 1e-5);
    assert_vec3_near(hand_at(grown, 1).x, reed_vec3(1, 0, 0), 1e-3);
    workbench_close(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_weights_and_two_skins_all_count),
        cmocka_unit_test(only_what_a_clip_moves_is_kept_apart),
        cmocka_unit_test(sparse_targets_turn_flat_normals),
        cmocka_unit_test(levels_of_detail_keep_an_elbow),
        cmocka_unit_test(broken_animation_gives_its_cause),
        cmocka_unit_test(fbx_turns_whole_circles_about_pivots),
        cmocka_unit_test(fbx_keys_are_held_or_curved),
    };
    return RUN_TESTS(tests);
}
