// Materials, culling and anti-aliasing, against closed forms and against each other.
#include "picture.h"

#define UNLIT "'extensions': {'KHR_materials_unlit': {}}"

/// A two-metre square that faces +Z, as an entity. Its vertex colours are (1, 0.5, 1) if `tinted`.
/// `material` may use texture 0, which is `texture.png`.
static const char *card(const char *name, const char *transform, const char *material,
                        bool tinted) {
    static const float data[] = {-1, -1,   0, 1, -1,   0, 1, 1,    0, -1, 1,    0, // Positions.
                                 0,  1,    1, 1, 1,    0, 0, 0,                    // Coordinates.
                                 1,  0.5f, 1, 1, 0.5f, 1, 1, 0.5f, 1, 1,  0.5f, 1};
    test_write_bytes("card.bin", (ReedString){(const char *)data, sizeof data});

    test_write(
        test_format("%s.gltf", name),
        json(test_format("{'asset': {'version': '2.0'}, 'extensionsUsed': ['KHR_materials_unlit'],"
                         "'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}], 'materials': [{%s}],"
                         "'meshes': [{'primitives': [{'mode': 6, 'material': 0, 'attributes': "
                         "{'POSITION': 0, 'TEXCOORD_0': 1%s}}]}],"
                         "'textures': [{'source': 0, 'sampler': 0}], 'samplers': [{'magFilter': "
                         "9728}], 'images': [{'uri': '%s.png'}],"
                         "'buffers': [{'uri': 'card.bin', 'byteLength': 128}], 'bufferViews': "
                         "[{'buffer': 0, 'byteLength': 128}],"
                         "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 4, "
                         "'type': 'VEC3', 'min': [-1, -1, 0], 'max': [1, 1, 0]},"
                         "{'bufferView': 0, 'byteOffset': 48, 'componentType': 5126, 'count': 4, "
                         "'type': 'VEC2'},"
                         "{'bufferView': 0, 'byteOffset': 80, 'componentType': 5126, 'count': 4, "
                         "'type': 'VEC3'}]}",
                         material, tinted ? ", 'COLOR_0': 2" : "", name)));
    return test_format("{'components': {'transform': {%s}, 'mesh': {'model': '%s.gltf'}}},",
                       transform, name);
}

/// Shows the card's mesh on other nodes.
static void write_nodes(const char *name, const char *indices, const char *nodes) {
    const char *path = test_format("%s.gltf", name);
    const char *text = test_read(path).text;
    const char *start = strstr(text, "\"scenes\"");
    test_write(path, json(test_format("%.*s'scenes': [{'nodes': [%s]}], 'nodes': [%s], %s",
                                      (int)(start - text), text, indices, nodes,
                                      strstr(text, "\"materials\""))));
}

/// Two texels for the card of that name: its top half and its bottom half.
static void write_texture(const char *name, uint32_t top, uint32_t bottom) {
    uint32_t texels[] = {__builtin_bswap32(top), __builtin_bswap32(bottom)};
    assert_true(reed_image_write_png(&(ReedImage){1, 2, (uint8_t *)texels},
                                     test_format("%s.png", name), NULL));
}

static void test_colours_come_from_factors_textures_vertices_and_tints(void **state) {
    (void)state;
    write_texture("base", 0xff8000ff, 0x0000ffff);
    write_texture("glow", 0xbc0000ff, 0x00bc00ff);
    const char *base = card("base", "'position': [-3, 3, 0]",
                            "'pbrMetallicRoughness': {'baseColorFactor': [0.5, 1, 1, 1], "
                            "'baseColorTexture': {'index': 0}}," UNLIT,
                            true);
    const char *glow =
        card("glow", "'position': [3, 3, 0]",
             "'emissiveFactor': [1, 0.5, 1], 'emissiveTexture': {'index': 0}", false);
    card("white", "", UNLIT, false);

    ReedImage image =
        DRAW(test_format(
                 NO_SKY FRONT_CAMERA
                 "%s%s{'components': {'mesh': {'model': 'white.gltf', 'color': [0.1, 0.4, 0.7]}}}",
                 base, glow), );
    assert_vec3_near(seen_at(&image, -3, 3.5f), reed_vec3(0.5f, 0.2159f * 0.5f, 0), 0.008);
    assert_vec3_near(seen_at(&image, -3, 2.5f), reed_vec3(0, 0, 1), 0.008);
    assert_vec3_near(seen_at(&image, 3, 3.5f), reed_vec3(0.503f, 0, 0), 0.008);
    assert_vec3_near(seen_at(&image, 3, 2.5f), reed_vec3(0, 0.251f, 0), 0.008);
    assert_vec3_near(seen_at(&image, 0, 0), reed_vec3(0.1f, 0.4f, 0.7f), 0.008);
}

/// Under an even sky, whatever absorbs nothing is invisible.
static void test_white_surfaces_keep_energy_and_maps_take_it_away(void **state) {
    (void)state;
    write_texture("occluded", 0x80ffffff, 0xffffffff);
    write_texture("metal", 0x0000ffff, 0x00ff00ff);
    const char *cards = test_format(
        "%s%s%s%s%s", card("rough", "'position': [-3, 3, 0]", "'name': 'rough metal'", false),
        card("mirror", "'position': [0, 3, 0], 'rotation': [0, 60, 0]",
             "'pbrMetallicRoughness': {'roughnessFactor': 0}", false),
        card("chalk", "'position': [3, 3, 0]", "'pbrMetallicRoughness': {'metallicFactor': 0}",
             false),
        card("occluded", "'position': [-3, 0, 0]", "'occlusionTexture': {'index': 0}", false),
        card("metal", "'position': [3, 0, 0]",
             "'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1], "
             "'metallicRoughnessTexture': {'index': 0}}",
             false));

    ReedImage image = DRAW(test_format(EVEN_SKY FRONT_CAMERA "%s", cards), );
    for (int x = -3; x <= 3; x += 3) {
        assert_vec3_near(seen_at(&image, (float)x, 3), grey(0.5f), 0.012);
    }
    assert_vec3_near(seen_at(&image, -3, 0.5f), grey(0.251f), 0.01);
    assert_vec3_near(seen_at(&image, -3, -0.5f), grey(0.5f), 0.012);

    // Red metal reflects no green head on; red paint has its clear coat's few per cent.
    assert_near(seen_at(&image, 3, 0.5f).y, 0, 0.002);
    assert_near(seen_at(&image, 3, -0.5f).y, 0.01, 0.006);
}

/// The texels lean 45 degrees to the right and upwards, and the sun is 45 degrees to the right.
static void test_normal_maps_tilt_shading_on_plain_and_mirrored_meshes(void **state) {
    (void)state;
    write_texture("bumps", 0xda80daff, 0x80dadaff);
    const char *material =
        "'pbrMetallicRoughness': {'metallicFactor': 0}, 'normalTexture': {'index': 0}";
    ReedImage image = DRAW(
        test_format(
            NO_SKY FRONT_CAMERA "%s%s%s{'components': {'transform': {'rotation': [0, 45, 0]}, "
                                "'light': {'type': 'directional', 'intensity': 0.5}}}",
            card("bumps", "'position': [-3, 0, 0]", material, false),
            card("bumps", "'scale': [-1, 1, 1]", material, false),
            card("bumps", "'position': [3, 0, 0], 'rotation': [0, 0, -90]", material, false)), );

    assert_near(seen_at(&image, -3, 0.5f).x, 0.485, 0.015);
    assert_near(seen_at(&image, -3, -0.5f).x, 0.243, 0.015);
    assert_near(seen_at(&image, 0, 0.5f).x, 0, 0.01);
    assert_near(seen_at(&image, 0, -0.5f).x, 0.243, 0.015);
    assert_near(seen_at(&image, 2.5f, 0).x, 0.485, 0.015);
}

static const char *veil(const char *name, const char *transform, const char *color,
                        const char *more) {
    return card(
        name, transform,
        test_format(
            "'alphaMode': 'BLEND', %s'pbrMetallicRoughness': {'baseColorFactor': [%s]}," UNLIT,
            more, color),
        false);
}

static void test_alpha_cuts_out_or_blends_from_far_to_near(void **state) {
    (void)state;
    write_texture("leaf", 0xffffffc0, 0xffffff40);
    write_texture("solid", 0xffffff00, 0xffffff00);
    const char *textured = "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}," UNLIT;
    const char *cards = test_format("%s%s%s%s%s%s%s",
                                    card("leaf", "'position': [-3, 3, 0]",
                                         test_format("'alphaMode': 'MASK', %s", textured), false),
                                    card("solid", "'position': [3, 3, 0]", textured, false),
                                    veil("green", "'position': [3, 3, -1]", "0, 1, 0, 0.5", ""),
                                    veil("red", "'position': [-3, 0, 1]", "1, 0, 0, 0.5", ""),
                                    veil("green", "'position': [-3, 0, 0]", "0, 1, 0, 0.5", ""),
                                    veil("red", "'position': [3, 0, 0]", "1, 0, 0, 0.5", ""),
                                    veil("green", "'position': [3, 0, 1]", "0, 1, 0, 0.5", ""));

    ReedImage image = DRAW(test_format(NO_SKY FRONT_CAMERA "%s", cards), );
    assert_vec3_near(seen_at(&image, -3, 3.5f), grey(1), 0.01);
    assert_vec3_near(seen_at(&image, -3, 2.5f), grey(0), 0.01);
    assert_vec3_near(seen_at(&image, 3, 3), grey(1), 0.01);
    assert_vec3_near(seen_at(&image, -3, 0), reed_vec3(0.5f, 0.25f, 0), 0.01);
    assert_vec3_near(seen_at(&image, 3, 0), reed_vec3(0.25f, 0.5f, 0), 0.01);
}

static void test_backs_are_hidden_unless_two_sided_and_then_lit_as_fronts(void **state) {
    (void)state;
    const char *one = "'pbrMetallicRoughness': {'metallicFactor': 0}";
    const char *two = test_format("'doubleSided': true, %s", one);
    const char *cards = test_format(
        "%s%s%s%s%s%s%s%s%s", card("one", "'position': [-3, 3, 0]", one, false),
        card("alone", "", one, false), card("pair", "'position': [0, -3, 0]", one, false),
        card("one", "'position': [0, 3, 0], 'rotation': [0, 180, 0]", one, false),
        card("one", "'position': [3, 3, 0], 'scale': [1, -1, 1]", one, false),
        card("two", "'position': [-3, 0, 0], 'rotation': [0, 180, 0]", two, false),
        card("two", "'position': [3, 0, 0], 'scale': [1, 1, -1]", two, false),
        veil("front", "'position': [-3, -3, 0], 'rotation': [0, 180, 0]", "1, 1, 1, 0.5", ""),
        veil("both", "'position': [3, -3, 0], 'rotation': [0, 180, 0]", "1, 1, 1, 0.5",
             "'doubleSided': true,"));

    // A mesh that is shown once takes in its node's mirror, and one that is shown twice cannot.
    write_nodes("alone", "0", "{'mesh': 0, 'scale': [-1, 1, 1]}");
    write_nodes("pair", "0, 1",
                "{'mesh': 0, 'scale': [-1, 1, 1]}, {'mesh': 0, 'translation': [20, 0, 0]}");

    ReedImage image =
        DRAW(test_format(NO_SKY FRONT_CAMERA
                         "%s{'components': {'light': {'type': 'directional', 'intensity': 0.5}}}",
                         cards), );
    ReedVec3 lit = grey(0.485f);
    assert_vec3_near(seen_at(&image, -3, 3), lit, 0.015);
    assert_vec3_near(seen_at(&image, 0, 3), grey(0), 0.001);
    assert_vec3_near(seen_at(&image, 3, 3), lit, 0.015);
    assert_vec3_near(seen_at(&image, -3, 0), lit, 0.015);
    assert_vec3_near(seen_at(&image, 3, 0), lit, 0.015);
    assert_vec3_near(seen_at(&image, 0, 0), lit, 0.015);
    assert_vec3_near(seen_at(&image, 0, -3), lit, 0.015);
    assert_vec3_near(seen_at(&image, -3, -3), grey(0), 0.001);
    assert_vec3_near(seen_at(&image, 3, -3), grey(0.5f), 0.01);
}

/// The error is against the true share of each pixel that a slanted edge covers.
static double edge_error(const ReedImage *image) {
    double sum = 0;
    for (uint32_t x = 20; x < 76; x++) {
        double covered = 0;
        for (uint32_t y = 38; y < 58; y++) {
            covered += reed_image_pixel(image, x, y)[1] / 255.0;
        }
        sum += fabs(covered - (10 + ((double)x + 0.5 - 48) * tan(reed_radians(8))));
    }
    return sum / 56;
}

static void test_fxaa_brings_an_edge_nearer_to_the_true_line(void **state) {
    (void)state;
    card("white", "", UNLIT, false);
    const char *scene =
        NO_SKY FRONT_CAMERA "{'id': 'pivot', 'components': {'transform': {'rotation': [0, 0, 8]}}},"
                            "{'parent': 'pivot', 'components': {'transform': {'position': [0, -9, "
                            "0], 'scale': [9, 9, 1]}, "
                            "'mesh': {'model': 'white.gltf'}}}";

    ReedImage plain = DRAW(scene, );
    ReedImage smooth = DRAW(scene, "antialiasing=fxaa", );
    assert_near(edge_error(&plain), 0.25, 0.05);
    assert_true(edge_error(&smooth) < 0.12);
}

static const char *still_life(float x) {
    const char *shapes[] = {"cube", "sphere", "cone", "capsule", "cylinder"};
    const char *scene =
        test_format("{'id': 'all', 'components': {'transform': {'position': [%g, 0, 0]}}},"
                    "{'parent': 'all', 'components': {'transform': {'position': [0, 2, 4], "
                    "'rotation': [-20, 0, 0]}, 'camera': {}}},"
                    "{'components': {'transform': {'rotation': [-30, 70, 0]}, 'light': {'type': "
                    "'directional'}}},"
                    "{'parent': 'all', 'components': {'transform': {'scale': [64, 1, 64]}, 'mesh': "
                    "{'model': 'builtin:plane'}}},",
                    x);

    for (int i = 0; i < 49; i++) {
        int row = i / 7;
        scene = test_format("%s{'parent': 'all', 'components': {'transform': {'position': [%d, "
                            "0.5, %d], 'rotation': [0, %d, 0], "
                            "'scale': [1, %d, 1]}, 'mesh': {'model': 'builtin:%s'}}},",
                            scene, (i % 7 - 3) * 3, 7 - row * 4, i * 20, 1 + i % 3, shapes[i % 5]);
    }
    return scene;
}

static void test_culling_changes_no_pixel_and_distance_from_the_origin_hardly_any(void **state) {
    (void)state;
    ReedImage culled = DRAW(still_life(0), );
    ReedImage whole = DRAW(still_life(0), "culling=false", );
    assert_true(isinf(reed_image_compare(&culled, &whole, 1).overall));

    ReedImage far = DRAW(still_life(100000), );
    assert_true(reed_image_compare(&culled, &far, 4).overall > 40);
}

/// A ground that runs behind the eye, meshes that hide others, a mirror, both sides of a cut-out,
/// a blended caster, a pose, and lines, which only the hardware draws.
static void test_compute_rasterises_as_the_hardware_does(void **state) {
    (void)state;
    write_texture("leaf", 0x40c020ff, 0xff000000);
    const char *leaf = "'alphaMode': 'MASK', 'doubleSided': true, 'pbrMetallicRoughness': "
                       "{'metallicFactor': 0, 'baseColorTexture': {'index': 0}}";
    const char *glass = "'alphaMode': 'BLEND', 'doubleSided': true, 'pbrMetallicRoughness': "
                        "{'baseColorFactor': [0, 0, 1, 0.6]}";
    test_write("wire.obj", "v -3 0 2\nv 3 2 -6\nl 1 2\n");
    test_write_bytes("hero.glb",
                     test_read(REED_SOURCE_FOLDER "/samples/meadow/assets/models/hero.glb"));
    const char *scene = test_format(
        "%s%s%s{'components': {'mesh': {'model': 'wire.obj'}}},"
        "{'components': {'transform': {'position': [-0.6, 0.3, 1.6], 'scale': [-1, 1, 1]}, "
        "'mesh': {'model': 'hero.glb'}}}",
        still_life(0),
        card("leaf", "'position': [1, 0.4, 1], 'rotation': [20, 140, 30]", leaf, true),
        card("glass", "'position': [2, 2, -2], 'rotation': [0, 50, 0]", glass, false));

    ReedImage hardware = DRAW(scene, "shadow_size=200", "anisotropy=1", "shadow_distance=30", );
    ReedImage compute = DRAW(scene, "shadow_size=200", "anisotropy=1", "shadow_distance=30",
                             "rasterizer=compute", );
    ReedImageLikeness likeness = reed_image_compare(&hardware, &compute, 1);
    assert_true(likeness.overall > 60 && likeness.worst_row > 45);
}

static void test_a_missing_or_broken_model_is_named_and_a_placeholder_drawn(void **state) {
    (void)state;
    test_write("assets/broken.glb", "not a model");
    write_project(NO_SKY FRONT_CAMERA "\n"
                                      "{'name': 'Crate', 'components': {'transform': {'scale': "
                                      "[12, 12, 1]}, 'mesh': {'model': 'assets/crate.glb'}}},\n"
                                      "{'name': 'Wreck', 'components': {'transform': {'position': "
                                      "[99, 0, 0]}, 'mesh': {'model': 'assets/broken.glb'}}}");

    const char *log =
        REED_OK("play", "--headless", "--ticks=1", "--size=96x96", "--screenshot=a.png").log.data;
    assert_contains(log, "scenes/main.scene.json:3:");
    assert_contains(log,
                    "entity \"Crate\": cannot load \"assets/crate.glb\": there is no such file");
    assert_contains(log, "entity \"Wreck\": cannot load \"assets/broken.glb\"");

    ReedImage image = read_png("a.png");
    ReedVec3 checks = reed_vec3_add(seen_at(&image, 1.5f, 1.5f), seen_at(&image, -1.5f, 1.5f));
    assert_true(checks.x > 0.7f && checks.z > 0.7f && checks.y < 0.1f);
}

static void test_a_view_stands_in_for_the_games_camera(void **state) {
    (void)state;
    write_project("{'components': {'camera': {}}}, {'components': {'transform': {'position': "
                  "[-4, 0, 7]}, 'mesh': {'model': 'builtin:cube', 'color': [1, 0, 0]}}}");
    REED_OK("play", "--headless", "--ticks=0", "--size=32x32", "--screenshot=view.png",
            "--view=0,4,7,-45,90");

    ReedImage image = read_png("view.png");
    ReedVec3 middle = light_at(&image, 16, 16, 0), corner = light_at(&image, 3, 3, 0);
    assert_true(middle.x > 0.02f && middle.x > 4 * middle.z);
    assert_true(corner.x < 2 * corner.z);
}

static void test_view_frames_a_model_from_another_tool(void **state) {
    (void)state;
    REED_OK("view", test_shared_path("gltf/Box/glTF-Binary/Box.glb"), "--screenshot=box.png",
            "--size=120x80");
    ReedImage image = read_png("box.png");
    assert_int_equal(image.width, 120);

    uint32_t top = UINT32_MAX;
    uint32_t bottom = 0;
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            bool is_red = reed_image_pixel(&image, x, y)[0] > 2 * reed_image_pixel(&image, x, y)[1];
            top = is_red ? REED_MIN(top, y) : top;
            bottom = is_red ? y : bottom;
        }
    }
    assert_true(top >= 2 && bottom <= 77 && bottom - top > 55);
}

static void test_the_city_benchmark_draws_less_and_nearly_the_same(void **state) {
    (void)state;
    ReedProcessResult result =
        REED_OK("bench", "city", "--json", "--meshes=100", "--lights=10", "--frames=1",
                "--size=640x360", "--set=render.shadow_size=512");
    const ReedJsonValue *report = parse_json(reed_bytes_string(result.output));

    assert_true(json_at(report, "models")->number >= 20);
    assert_true(json_at(report, "average_triangles")->number >= 2000);
    assert_true(json_at(report, "comparisons.0.triangles")->number > 0);
    assert_true(json_at(report, "comparisons.0.triangles")->number <
                100 * json_at(report, "average_triangles")->number / 4);
    assert_true(json_at(report, "comparisons.0.psnr_db")->number > 35);
    assert_true(json_at(report, "comparisons.0.worst_row_psnr_db")->number > 25);
}

static void test_the_flight_benchmark_finds_a_paused_scene_far_from_its_camera(void **state) {
    (void)state;
    write_project("{'components': {'camera': {'far': 100}, 'title': {}}},"
                  "{'components': {'transform': {'position': [5000, 300, 0]}, "
                  "'mesh': {'model': 'builtin:cube'}}}");

    // It starts paused, under a menu.
    test_write("menu.scene.json", json("{'entities': []}"));
    test_write("scripts/title.lua",
               "reed.component('title').start = function() reed.scene.push('menu.scene.json') end");
    ReedProcessResult result = REED_OK("bench", "flight", "--json", "--frames=2", "--size=64x36",
                                       "--set=render.quality=lowest");
    const ReedJsonValue *report = parse_json(reed_bytes_string(result.output));
    assert_near(json_at(report, "comparisons.0.triangles")->number, 12, 0);
    assert_near(json_at(report, "comparisons.1.triangles")->number, 12, 0);
    assert_true(json_at(report, "comparisons.1.gpu_ms.lighting")->number > 0);

    write_project("{'components': {'camera': {}}}");
    result = REED("bench", "flight", ".");
    assert_status(result, 1);
    assert_contains(result.log.data, "no meshes to fly among");
}

static void test_a_scene_is_drawn_under_one_that_is_pushed(void **state) {
    (void)state;
    test_write("top.scene.json",
               json(test_format("{'entities': [%s]}",
                                card("white", "'position': [3, 0, 0]", UNLIT, false))));
    test_write("scripts/pusher.lua",
               "reed.component('pusher').start = function() reed.scene.push('top.scene.json') end");
    ReedImage image = DRAW(test_format(NO_SKY FRONT_CAMERA "%s{'components': {'pusher': {}}}",
                                       card("white", "'position': [-3, 0, 0]", UNLIT, false)), );
    assert_vec3_near(seen_at(&image, -3, 0), grey(1), 0.008);
    assert_vec3_near(seen_at(&image, 0, 0), grey(0), 0.008);
    assert_vec3_near(seen_at(&image, 3, 0), grey(1), 0.008);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_colours_come_from_factors_textures_vertices_and_tints),
        cmocka_unit_test(test_white_surfaces_keep_energy_and_maps_take_it_away),
        cmocka_unit_test(test_normal_maps_tilt_shading_on_plain_and_mirrored_meshes),
        cmocka_unit_test(test_alpha_cuts_out_or_blends_from_far_to_near),
        cmocka_unit_test(test_backs_are_hidden_unless_two_sided_and_then_lit_as_fronts),
        cmocka_unit_test(test_fxaa_brings_an_edge_nearer_to_the_true_line),
        cmocka_unit_test(test_culling_changes_no_pixel_and_distance_from_the_origin_hardly_any),
        cmocka_unit_test(test_compute_rasterises_as_the_hardware_does),
        cmocka_unit_test(test_a_missing_or_broken_model_is_named_and_a_placeholder_drawn),
        cmocka_unit_test(test_a_view_stands_in_for_the_games_camera),
        cmocka_unit_test(test_view_frames_a_model_from_another_tool),
        cmocka_unit_test(test_the_flight_benchmark_finds_a_paused_scene_far_from_its_camera),
        cmocka_unit_test(test_the_city_benchmark_draws_less_and_nearly_the_same),
        cmocka_unit_test(test_a_scene_is_drawn_under_one_that_is_pushed),
    };
    return RUN_TESTS(tests);
}
