// Real files, posed here and by someone else: Blender, or a script that follows the specification.
#include "posing.h"

#include <reed/json_tree.h>

#define SCRIPT(name) REED_SOURCE_FOLDER "/developer/import/tests/" name
#define BLENDER \
    "blender", "--background", "--factory-startup", "--python-exit-code", "1", "--python"

static ReedVec3 to_point(const ReedJsonValue *value) {
    return reed_vec3((float)value->items[0].number, (float)value->items[1].number,
                     (float)value->items[2].number);
}

static float distance_to_a_vertex(const ReedModelData *model, ReedPose pose, ReedVec3 point) {
    float least = INFINITY;
    for (const ReedPartData *part = model->parts; part < model->parts + model->part_count; part++) {
        for (uint32_t i = 0; i < model->meshes[part->mesh].vertex_count; i++) {
            least = fminf(least,
                          reed_vec3_distance(point, reed_model_posed_point(model, pose, part, i)));
        }
    }
    return least;
}

/// Gives how many poses poses.json has.
static uint32_t assert_poses_match(Workbench *bench) {
    const ReedJsonValue *poses =
        reed_json_parse("poses.json", test_read("poses.json"), test_arena(), NULL);
    for (const ReedJsonValue *wanted = poses->items; wanted < poses->items + poses->count;
         wanted++) {
        const char *file = reed_json_member(wanted, "file")->string.text;
        const char *clip = reed_json_string_or(reed_json_member(wanted, "clip"), NULL);
        float time = (float)reed_json_member(wanted, "time")->number;
        const ReedModelData *model = load_model(bench, file);
        ReedPose pose = pose_at(model, clip ? clip_named(model, clip) : NULL, time);

        ReedBounds bounds = reed_model_posed_bounds(model, pose);
        float error =
            fmaxf(reed_vec3_distance(bounds.min, to_point(reed_json_member(wanted, "min"))),
                  reed_vec3_distance(bounds.max, to_point(reed_json_member(wanted, "max"))));
        const ReedJsonValue *points = reed_json_member(wanted, "points");
        for (uint32_t i = 0; i < points->count; i++) {
            error = fmaxf(error, distance_to_a_vertex(model, pose, to_point(&points->items[i])));
        }
        if (!(error < 1e-4f * reed_vec3_distance(bounds.min, bounds.max))) {
            fail_msg("%s is %g out at %g s of %s", file, error, time, clip ? clip : "rest");
        }
    }
    return poses->count;
}

static void every_sample_is_posed_as_the_specification_says(void **state) {
    (void)state;
    test_require_program("blender");
    ReedProcessResult script =
        RUN(BLENDER, SCRIPT("pose_gltf.py"), "--", borrow("art/characters/Knight.glb"),
            borrow("gltf/AnimatedMorphCube/glTF-Binary/AnimatedMorphCube.glb"),
            borrow("gltf/AnimatedMorphCube/glTF-Quantized/AnimatedMorphCube.gltf"),
            borrow("gltf/AnimatedTriangle/glTF/AnimatedTriangle.gltf"),
            borrow("gltf/Fox/glTF-Binary/Fox.glb"),
            borrow("gltf/InterpolationTest/glTF-Binary/InterpolationTest.glb"),
            borrow("gltf/MorphPrimitivesTest/glTF-Binary/MorphPrimitivesTest.glb"),
            borrow("gltf/RiggedSimple/glTF-Binary/RiggedSimple.glb"),
            borrow("gltf/SimpleMorph/glTF/SimpleMorph.gltf"),
            borrow("gltf/SimpleSkin/glTF/SimpleSkin.gltf"));
    assert_int_equal(script.status, 0);

    Workbench *bench = workbench_open();
    assert_true(assert_poses_match(bench) >= 60);

    bench = workbench_reopen(bench);
    assert_true(load_damaged_copies(bench, "gltf/SimpleSkin/glTF/SimpleSkin.gltf", 150) >= 30);
    assert_true(load_damaged_copies(bench, "gltf/SimpleMorph/glTF/SimpleMorph.gltf", 150) >= 30);
    workbench_close(bench);
}

static void assert_same_node(const ReedModelData *model, const ReedModelData *reference,
                             const char *name) {
    ReedAffine found = pose_at(model, NULL, 0).nodes[node_named(model, name)];
    ReedAffine wanted = pose_at(reference, NULL, 0).nodes[node_named(reference, name)];
    assert_vec3_near(found.x, wanted.x, 1e-4);
    assert_vec3_near(found.y, wanted.y, 1e-4);
    assert_vec3_near(found.z, wanted.z, 1e-4);
    assert_vec3_near(found.origin, wanted.origin, 1e-4);
}

static void fbx_is_posed_as_blender_poses_it(void **state) {
    (void)state;
    test_require_program("blender");
    assert_int_equal(RUN(BLENDER, SCRIPT("export_animation.py")).status, 0);

    Workbench *bench = workbench_open();
    assert_int_equal(assert_poses_match(bench), 8);
    assert_int_equal(reed_assets_warning_count(bench->assets), 0);

    const ReedModelData *fbx = load_model(bench, "default.fbx");
    assert_int_equal(fbx->bone_count, 6);
    assert_int_equal(fbx->morph_count, 2);
    assert_string_equal(fbx->strings + fbx->morphs[1].name, "Tall");
    assert_near(fbx->morphs[1].weight, 0.25, 1e-6);

    // Whatever is attached to an empty is the same in both formats.
    assert_same_node(fbx, load_model(bench, "scene.glb"), "Shoulder");
    assert_same_node(fbx, load_model(bench, "scene.glb"), "Hand");
    assert_same_node(load_model(bench, "z_up.fbx"), load_model(bench, "scene.glb"), "Hand");

    const ReedModelData *clips = load_model(bench, "clips.fbx");
    assert_int_equal(clips->part_count, 0);
    assert_vec3_near(pose_at(clips, clip_named(clips, "ArmatureAction"), 0.5f)
                         .nodes[node_named(clips, "Bone5")]
                         .origin,
                     pose_at(fbx, fbx->clips, 0.5f).nodes[node_named(fbx, "Bone5")].origin, 0.02);

    bench = workbench_reopen(bench);
    assert_true(load_damaged_copies(bench, "z_up.fbx", 40) >= 10);
    workbench_close(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_is_posed_as_the_specification_says),
        cmocka_unit_test(fbx_is_posed_as_blender_poses_it),
    };
    return RUN_TESTS(tests);
}
