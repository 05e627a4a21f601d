// Skinned, morphed and moving meshes in pictures, against closed forms.
#include "picture.h"

#include <reed/name.h>

#define UNLIT "'extensions': {'KHR_materials_unlit': {}}"
#define CHALK "'pbrMetallicRoughness': {'metallicFactor': 0}"

/// A card's mesh node, and what its primitive has besides positions and coordinates.
#define RIGID "'nodes': [{}, {'children': [2], 'translation': [-100, 0, 0]}, {'mesh': 0}],", "}"
#define SKIN_NODES \
    "'nodes': [{'mesh': 0, 'skin': 0}, {'translation': [-100, 0, 0]}, {}], 'skins': [{'joints': " \
    "[2, 1]}],"
#define SKINNED SKIN_NODES, ", 'JOINTS_0': 2, 'WEIGHTS_0': 3}"
#define MORPHED \
    "'nodes': [{}, {'children': [2]}, {'mesh': 0, 'weights': [0, -100]}],", \
        "}, 'targets': [{}, {'POSITION': 4}]"

/// Of its eight equal weights, only the last is the moving joint's.
#define SKINNED_LIGHTLY \
    SKIN_NODES, ", 'JOINTS_0': 5, 'WEIGHTS_0': 3, 'JOINTS_1': 6, 'WEIGHTS_1': 3}"

typedef struct Motion {
    ReedVec3 translation;
    float yaw;
    ReedVec3 scale;
    float weight;
} Motion;

static const char *accessor(const char *type, int count, size_t first) {
    return test_format(
        "{'bufferView': 0, 'componentType': 5126, 'type': '%s', 'count': %d, 'byteOffset': %zu},",
        type, count, first * sizeof(float));
}

/// A two-metre square that faces +Z and rests far to the left, as an entity that holds the pose in
/// which node 1 is moved so. Its second morph target moves its left edge by (1, 0, 1) and its right
/// by (1, 0, -1). `material` may use texture 0, which is `texture.png`.
static const char *card(const char *transform, const char *nodes, const char *attributes,
                        const char *material, Motion motion) {
    ReedQuat q = reed_quat_from_degrees(reed_vec3(0, motion.yaw, 0));
    ReedVec3 move = motion.translation;
    ReedVec3 size = motion.scale.x != 0 ? motion.scale : reed_vec3(1, 1, 1);
    const struct {
        float positions[12], coordinates[8], ones[16], deltas[12], zeros[16], last[16];
        float move[3], turn[4], size[3], weights[2];
    } data = {{-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0},
              {0, 1, 1, 1, 1, 0, 0, 0},
              {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
              {1, 0, 1, 1, 0, -1, 1, 0, -1, 1, 0, 1},
              {0},
              {[3] = 1, [7] = 1, [11] = 1, [15] = 1},
              {move.x, move.y, move.z},
              {q.x, q.y, q.z, q.w},
              {size.x, size.y, size.z},
              {0, motion.weight}};

    static const struct {
        const char *type;
        int count;
        size_t first;
    } accessors[] = {{"VEC3", 4, 0},  {"VEC2", 4, 12}, {"VEC4", 4, 20}, {"VEC4", 4, 20},
                     {"VEC3", 4, 36}, {"VEC4", 4, 48}, {"VEC4", 4, 64}, {"SCALAR", 1, 48},
                     {"VEC3", 1, 80}, {"VEC4", 1, 83}, {"VEC3", 1, 87}, {"SCALAR", 2, 90}};
    const char *list = "";
    for (size_t i = 0; i < REED_COUNT(accessors); i++) {
        list = test_format("%s%s", list,
                           accessor(accessors[i].type, accessors[i].count, accessors[i].first));
    }

    uint32_t name = reed_name(transform).id;
    test_write_bytes(test_format("%u.bin", name), (ReedString){(const char *)&data, sizeof data});
    test_write(
        test_format("%u.gltf", name),
        json(test_format(
            "{'asset': {'version': '2.0'}, %s 'materials': [{%s}], 'accessors': [%s],"
            "'meshes': [{'primitives': [{'mode': 6, 'material': 0, 'attributes': {'POSITION': 0, "
            "'TEXCOORD_0': 1%s}]}],"
            "'textures': [{'source': 0}], 'images': [{'uri': 'texture.png'}],"
            "'buffers': [{'uri': '%u.bin'}], 'bufferViews': [{'buffer': 0, 'byteLength': %zu}],"
            "'animations': [{'name': 'pose', 'samplers': [{'input': 7, 'output': 8}, {'input': 7, "
            "'output': 9},"
            " {'input': 7, 'output': 10}, {'input': 7, 'output': 11}], 'channels': ["
            " {'sampler': 0, 'target': {'node': 1, 'path': 'translation'}}, {'sampler': 1, "
            "'target': {'node': 1, 'path': 'rotation'}},"
            " {'sampler': 2, 'target': {'node': 1, 'path': 'scale'}}, {'sampler': 3, 'target': "
            "{'node': 2, 'path': 'weights'}}]}]}",
            nodes, material, list, attributes, name, sizeof data)));
    return test_format("{'components': {'transform': {%s}, 'mesh': {'model': '%u.gltf'}, "
                       "'animator': {'clip': 'pose'}}},",
                       transform, name);
}

/// Gives a card a shader that turns it red, and moves what is right of its origin up by a metre.
static const char *with_shader(const char *entity) {
    test_write("lift.wgsl", "@reach(1) fn vertex(given: Point) -> Point { var it = given;\n"
                            "it.position.y += step(it.origin.x, it.position.x); return it; }\n"
                            "fn surface(given: Surface, point: Point) -> Surface {\n"
                            "var it = given; it.base_color *= vec3f(1, 0, 0); return it; }");
    test_write("lift.material.json", json("{'shader': 'lift.wgsl', 'shader_only': true}"));
    const char *model = strstr(entity, "'model'");
    return test_format("%.*s'material': 'lift.material.json', %s", (int)(model - entity), entity,
                       model);
}

static void write_texture(uint32_t top, uint32_t bottom) {
    uint32_t texels[] = {__builtin_bswap32(top), __builtin_bswap32(top), __builtin_bswap32(bottom),
                         __builtin_bswap32(bottom)};
    assert_true(reed_image_write_png(&(ReedImage){1, 4, (uint8_t *)texels}, "texture.png", NULL));
}

#define MASK "'alphaMode': 'MASK', 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}"
#define GLASS "'alphaMode': 'BLEND', 'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 1, 0.25]}"

/// Each rests out of view, so culling by the rest pose would lose it.
static void test_every_kind_of_part_is_drawn_where_its_pose_puts_it(void **state) {
    (void)state;
    write_texture(0xffffffff, 0xffffff00);
    Motion right = {{2, 0, 0}, .weight = 2};
    ReedImage image = DRAW(
        test_format(
            NO_SKY FRONT_CAMERA "%s%s%s%s%s%s%s%s",
            with_shader(card("'position': [1, -5.5, 0]", SKINNED, UNLIT, right)),
            card("'position': [-5, 4, 0]", SKINNED, UNLIT, right),
            card("'position': [-5, 1, 0]", RIGID, UNLIT, right),
            card("'position': [-5, -2, 0]", MORPHED, UNLIT, (Motion){.weight = 2}),
            card("'position': [-5, -5, 0]", SKINNED_LIGHTLY, UNLIT, (Motion){{16, 0, 0}}),
            card("'position': [1, 4, 0]", SKINNED, MASK "," UNLIT, right),
            card("'position': [1, 1, 0]", SKINNED, GLASS "," UNLIT, right),
            card("'position': [1, -2, 0]", MORPHED, GLASS "," UNLIT, (Motion){.weight = 2})), );

    for (int up = 4; up >= -5; up -= 3) {
        assert_vec3_near(seen_at(&image, -4.3f, (float)up), grey(0), 0.004);
        assert_vec3_near(seen_at(&image, -3.7f, (float)up), grey(1), 0.004);
        assert_vec3_near(seen_at(&image, -2.3f, (float)up), grey(1), 0.004);
        assert_vec3_near(seen_at(&image, -1.7f, (float)up), grey(0), 0.004);
    }
    assert_vec3_near(seen_at(&image, 3, 4.5f), grey(1), 0.004);
    assert_vec3_near(seen_at(&image, 3, 3.5f), grey(0), 0.004);
    assert_vec3_near(seen_at(&image, 3, 1), grey(0.25f), 0.004);
    assert_vec3_near(seen_at(&image, 3, -2), grey(0.25f), 0.004);
    assert_vec3_near(seen_at(&image, 2.3f, -3.8f), reed_vec3(1, 0, 0), 0.004);
    assert_vec3_near(seen_at(&image, 2.3f, -5.8f), grey(0), 0.004);
}

/// A card that an entity's own transform places is lit by closed forms that other tests check.
static void test_normals_and_tangents_follow_joints_and_targets(void **state) {
    (void)state;
    write_texture(0xda80daff, 0x80dadaff);
    const char *bumps = CHALK ", 'normalTexture': {'index': 0}";
    Motion still = {{0, 0, 0}};
    Motion turned = {.yaw = -30, .scale = {1.3f, 1, 0.2f}};
    Motion mirrored = {.yaw = -30, .scale = {-1, 1, 1}};
    ReedImage image = DRAW(
        test_format(NO_SKY FRONT_CAMERA
                    "%s%s%s%s%s%s%s"
                    "{'components': {'transform': {'rotation': [0, 45, 0]}, 'light': {'type': "
                    "'directional', 'intensity': 0.5, 'shadows': false}}}",
                    card("'position': [-3, 4, 0], 'rotation': [0, -30, 0], 'scale': [1.3, 1, 0.2]",
                         RIGID, bumps, still),
                    card("'position': [0, 4, 0]", SKINNED, bumps, turned),
                    card("'position': [-3, 0, 0], 'rotation': [0, -30, 0], 'scale': [-1, 1, 1]",
                         RIGID, bumps, still),
                    card("'position': [0, 0, 0]", SKINNED, bumps, mirrored),
                    card("'position': [3, 0, 0]", RIGID, bumps, mirrored),
                    card("'position': [-3, -4, 0], 'rotation': [0, 45, 0]", RIGID, bumps, still),
                    card("'position': [-1, -4, 0]", MORPHED, bumps, (Motion){.weight = 1})), );

    // The top half leans 45 degrees to the right: 30 degrees short of the sun, or square on.
    assert_near(seen_at(&image, 0, 4.5f).x, 0.5 * cos(reed_radians(30)), 0.04);
    for (int row = -1; row <= 1; row++) {
        for (int half = -1; half <= 1; half += 2) {
            float up = 4 * (float)row + 0.5f * (float)half;
            assert_vec3_near(seen_at(&image, 0, up), seen_at(&image, -3, up), 0.01);
        }
    }
    assert_true(seen_at(&image, 3, -0.5f).x > 0.05f);
    assert_vec3_near(seen_at(&image, 3, -0.5f), seen_at(&image, -3, -0.5f), 0.01);
}

static void test_shadows_fall_from_the_pose(void **state) {
    (void)state;
    write_texture(0xffffffff, 0xffffff00);
    Motion right = {{2, 0, 0}};
    ReedImage image =
        DRAW(test_format(
                 NO_SKY MAP_CAMERA GROUND "%s%s"
                                          "{'components': {'transform': {'rotation': [-45, 0, 0]}, "
                                          "'light': {'type': 'directional', 'intensity': 0.5}}}",
                 card("'position': [-5, 3, 3], 'rotation': [-90, 0, 0]", SKINNED, CHALK, right),
                 card("'position': [1, 3, 3], 'rotation': [-90, 0, 0]", SKINNED, MASK, right)), );

    float lit = seen_at(&image, 0, 0).x;
    assert_true(lit > 0.1f);
    assert_near(seen_at(&image, -3, 0).x, 0, 0.004);
    assert_near(seen_at(&image, -5, 0).x, lit, 0.01);
    assert_near(seen_at(&image, 3, 0.5f).x, 0, 0.004);
    assert_near(seen_at(&image, 3, -0.5f).x, lit, 0.01);
}

/// At rest, seven eighths of the card's weight are at the origin and one is 100 m to the left.
static void test_a_collider_has_the_shape_of_the_rest_pose(void **state) {
    (void)state;
    const char *entity = card("", SKINNED_LIGHTLY, CHALK, (Motion){{0, 0, 0}});
    write_project(test_format("%.*s, 'collider': {'shape': 'mesh'}, 'probe': {}}}",
                              (int)(strlen(entity) - strlen("}},")), entity));
    test_write(
        "scripts/probe.lua",
        "reed.component('probe', {}).late_update = function()\n"
        "  for _, x in ipairs{-12.5, 0} do\n"
        "    print(reed.physics.raycast(reed.vec3(x, 0, 5), reed.vec3(0, 0, -1), 9) ~= nil)\n"
        "  end\n"
        "end\n");
    assert_string_equal(REED_OK("play", "--headless", "--ticks=1").output.data, "true\nfalse\n");
}

/// The fox rests within 13 units of its spine, and this camera sees only from 15 outwards.
static void test_the_fox_s_head_is_drawn_where_it_swings_to(void **state) {
    (void)state;
    test_write_bytes("fox.glb", test_read(test_shared_path("gltf/Fox/glTF-Binary/Fox.glb")));
    const char *scene = EVEN_SKY
        "{'components': {'transform': {'position': [-30, 100, 45], 'rotation': [-90, 0, 0]},"
        " 'camera': {'projection': 'orthographic', 'size': 30}}},"
        "{'components': {'mesh': {'model': 'fox.glb'}, 'animator': {'clip': 'Survey', 'time': "
        "0}}}";
    ReedImage culled = DRAW(scene, );
    ReedImage whole = DRAW(scene, "culling=false", );

    uint32_t orange = 0;
    for (uint32_t i = 0; i < PICTURE_SIZE * PICTURE_SIZE; i++) {
        orange += culled.pixels[4 * i] > culled.pixels[4 * i + 2] + 30;
    }
    assert_true(orange > 100);
    assert_memory_equal(culled.pixels, whole.pixels, (size_t)4 * PICTURE_SIZE * PICTURE_SIZE);
}

/// The triangle turns a whole circle in a second, so half way it is opposite its start.
static void test_view_shows_a_clip_at_a_time(void **state) {
    (void)state;
    const char *model = test_shared_path("gltf/AnimatedTriangle/glTF/AnimatedTriangle.gltf");
    REED_OK("view", model, "--clip=clip0", "--time=0.5", "--angle=0,0", "--screenshot=half.png",
            "--size=64x64");
    ReedImage image = read_png("half.png");
    assert_true(light_at(&image, 26, 38, 1).x > 1.5f * light_at(&image, 38, 26, 1).x);
    assert_true(light_at(&image, 26, 38, 1).x > 1.5f * light_at(&image, 38, 38, 1).x);

    assert_contains(
        assert_status(REED("view", model, "--clip=clip", "--screenshot=a.png"), 1).log.data,
        "it has no clip \"clip\"; it has \"clip0\"");
    assert_contains(assert_status(REED("view", model, "--time=soon"), 2).log.data,
                    "--time needs seconds");
}

static void test_the_crowd_benchmark_draws_less_and_nearly_the_same(void **state) {
    (void)state;
    ReedProcessResult result = REED_OK("bench", "crowd", "--json", "--characters=30", "--frames=1",
                                       "--size=320x180", "--set=render.shadow_size=512");
    const ReedJsonValue *report = parse_json(reed_bytes_string(result.output));

    assert_true(json_at(report, "bones_each")->number >= 40);
    assert_true(json_at(report, "comparisons.0.triangles")->number > 30);
    assert_true(json_at(report, "comparisons.0.triangles")->number <
                30 * json_at(report, "triangles_each")->number / 2);
    assert_true(json_at(report, "comparisons.0.psnr_db")->number > 35);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_kind_of_part_is_drawn_where_its_pose_puts_it),
        cmocka_unit_test(test_normals_and_tangents_follow_joints_and_targets),
        cmocka_unit_test(test_shadows_fall_from_the_pose),
        cmocka_unit_test(test_a_collider_has_the_shape_of_the_rest_pose),
        cmocka_unit_test(test_the_fox_s_head_is_drawn_where_it_swings_to),
        cmocka_unit_test(test_view_shows_a_clip_at_a_time),
        cmocka_unit_test(test_the_crowd_benchmark_draws_less_and_nearly_the_same),
    };
    return RUN_TESTS(tests);
}
