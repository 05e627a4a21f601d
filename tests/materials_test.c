// Material files, measured in pictures against closed forms.
#include "manual.h"
#include "picture.h"

/// A plane four metres across that faces MAP_CAMERA, with more of `mesh`'s fields.
#define TILE(x, z, fields) \
    "{'components': {'transform': {'position': [" #x ", 0, " #z "], 'scale': [4, 1, 4]}, " \
    "'mesh': {'model': 'builtin:plane', " fields "}}},"

#define MATERIAL(name) "'material': '" name ".material.json'"

static void write_material(const char *name, const char *fields) {
    test_write(test_format("%s.material.json", name),
               json(test_format("{'format': 1, %s}", fields)));
}

/// Two texels side by side, each sixteen pixels square.
static void write_halves(const char *path, const uint8_t left[4], const uint8_t right[4]) {
    ReedImage image = reed_image_create(32, 16);
    for (uint32_t i = 0; i < image.width * image.height; i++) {
        memcpy(image.pixels + (size_t)4 * i, i % image.width < 16 ? left : right, 4);
    }
    assert_true(reed_image_write_png(&image, path, NULL));
    reed_image_free(&image);
}

#define RGBA(...) ((const uint8_t[]){__VA_ARGS__})

/// What an sRGB value of 128 stands for.
#define HALF_GREY 0.2159f

static void colors_maps_and_alpha_are_drawn_as_stated(void **state) {
    (void)state;
    write_halves("halves.png", RGBA(128, 128, 128, 255), RGBA(255, 0, 0, 64));
    write_material("plain", "'base_color': [0.2, 0.4, 0.6], 'unlit': true");
    write_material("glow",
                   "'emissive': [1, 0.5, 0], 'emissive_strength': 2, 'emissive_map': 'halves.png'");
    write_material(
        "tiled",
        "'base_color_map': 'Halves.PNG', 'tiling': [2, 1], 'offset': [0.5, 0], 'unlit': true");
    write_material("cut", "'base_color_map': 'halves.png', 'alpha_mode': 'cutout', 'unlit': true");
    write_material("glass",
                   "'base_color': [0, 0.8, 0, 0.25], 'alpha_mode': 'blend', 'unlit': true");
    write_material("sheet", "'two_sided': true, 'unlit': true");

#define UPSIDE_DOWN(x, name) \
    "{'components': {'transform': {'position': [" #x ", 0, 4], 'rotation': [180, 0, 0]}, " \
    "'mesh': {'model': 'builtin:plane', " MATERIAL(name) "}}},"
    ReedImage image = DRAW(NO_SKY MAP_CAMERA TILE(-4, -4, MATERIAL("plain"))
                               TILE(0, -4, MATERIAL("glow")) TILE(4, -4, MATERIAL("tiled"))
                                   TILE(-4, 0, MATERIAL("cut")) TILE(0, 0, MATERIAL("glass"))
                                       TILE(4, 0, MATERIAL("plain") ", 'color': [0.5, 1, 0]")
                                           UPSIDE_DOWN(-4, "plain") UPSIDE_DOWN(0, "sheet"));

    assert_vec3_near(seen_at(&image, -4, 4), reed_vec3(0.2f, 0.4f, 0.6f), 0.01);
    assert_vec3_near(seen_at(&image, -1, 4), reed_vec3(2 * HALF_GREY, HALF_GREY, 0), 0.015);
    for (int i = 0; i < 4; i++) {
        assert_vec3_near(seen_at(&image, 2.45f + (float)i, 4),
                         i % 2 ? grey(HALF_GREY) : reed_vec3(1, 0, 0), 0.02);
    }

    assert_vec3_near(seen_at(&image, -5, 0), grey(HALF_GREY), 0.01);
    assert_vec3_near(seen_at(&image, -3, 0), grey(0), 0.005);
    assert_vec3_near(seen_at(&image, 0, 0), reed_vec3(0, 0.2f, 0), 0.01);
    assert_vec3_near(seen_at(&image, 4, 0), reed_vec3(0.1f, 0.4f, 0), 0.01);
    assert_vec3_near(seen_at(&image, -4, -4), grey(0), 0.005);
    assert_vec3_near(seen_at(&image, 0, -4), grey(1), 0.01);
}

/// Read as sRGB, each of these maps would give another picture than its factors alone do.
static void data_and_normal_maps_are_not_srgb(void **state) {
    (void)state;
    write_halves("data.png", RGBA(128, 128, 128, 255), RGBA(128, 128, 128, 255));
    write_halves("normals.png", RGBA(128, 128, 255, 255), RGBA(218, 128, 218, 255));
    write_material("factors", "'metallic': 0.502, 'roughness': 0.502");
    write_material("mapped", "'metallic': 1, 'roughness': 1, 'metallic_roughness_map': 'data.png'");
    write_material("matte", "'roughness': 1");
    write_material("bumped", "'roughness': 1, 'normal_map': 'normals.png'");
    write_material("occluded", "'roughness': 1, 'occlusion_map': 'data.png'");

    // The sun is 60 degrees from overhead, towards +X.
    ReedImage lit =
        DRAW(NO_SKY MAP_CAMERA "{'components': {'transform': {'rotation': [-30, 90, 0]}, "
                               "'light': {'type': 'directional', 'intensity': 0.8}}}," TILE(
                                   -4, -4, MATERIAL("factors")) TILE(0, -4, MATERIAL("mapped"))
                                   TILE(-4, 0, MATERIAL("matte")) TILE(0, 0, MATERIAL("bumped")));
    assert_true(seen_at(&lit, -4, 4).x > 0.1f);
    assert_vec3_near(seen_at(&lit, 0, 4), seen_at(&lit, -4, 4), 0.01);
    assert_vec3_near(seen_at(&lit, -1, 0), seen_at(&lit, -4, 0), 0.015);
    assert_near(seen_at(&lit, 1, 0).x / seen_at(&lit, -4, 0).x,
                cosf(reed_radians(15)) / cosf(reed_radians(60)), 0.08);

    ReedImage sky =
        DRAW(EVEN_SKY MAP_CAMERA TILE(-4, 0, MATERIAL("matte")) TILE(0, 0, MATERIAL("occluded")));
    assert_near(seen_at(&sky, 0, 0).x / seen_at(&sky, -4, 0).x, 0.502, 0.03);
}

static void single_materials_are_replaced_by_name(void **state) {
    (void)state;
    test_write("pair.mtl", "newmtl Left\nKd 0 0 0\nKe 1 0 0\nnewmtl Right\nKd 0 0 0\nKe 0 0 1\n");
    test_write("pair.obj",
               "mtllib pair.mtl\nv -2 0 -1\nv -2 0 1\nv 0 0 1\nv 0 0 -1\nv 2 0 1\nv 2 0 -1\n"
               "usemtl Left\nf 1 2 3 4\nusemtl Right\nf 4 3 5 6\n");
    write_material("green", "'base_color': [0, 1, 0], 'unlit': true");
    write_material("white", "'unlit': true");

#define PAIR(z, fields) \
    "{'components': {'transform': {'position': [0, 0, " #z \
    "]}, 'mesh': {'model': 'pair.obj'" fields "}}},"
    ReedImage image = DRAW(
        NO_SKY MAP_CAMERA PAIR(-3, "") PAIR(0, ", 'materials': {'right': 'green.material.json'}")
            PAIR(3, ", " MATERIAL("white") ", 'materials': {'Left': 'green.material.json'}"));
    const ReedVec3 expected[][2] = {
        {{1, 0, 0}, {0, 0, 1}}, {{1, 0, 0}, {0, 1, 0}}, {{0, 1, 0}, {1, 1, 1}}};
    for (int row = 0; row < 3; row++) {
        assert_vec3_near(seen_at(&image, -1, 3 - 3 * (float)row), expected[row][0], 0.01);
        assert_vec3_near(seen_at(&image, 1, 3 - 3 * (float)row), expected[row][1], 0.01);
    }

    write_project(MAP_CAMERA PAIR(0, ", 'materials': {'Rihgt': 'green.material.json'}"));
    assert_contains(
        REED_OK("play", "--headless", "--ticks=1", "--size=16x16", "--screenshot=a.png").log.data,
        "\"Rihgt\", but it has none of that name; it has \"Left\", \"Right\"");
}

static void a_script_changes_a_material_and_a_missing_one_is_magenta(void **state) {
    (void)state;
    write_material("red", "'base_color': [1, 0, 0], 'unlit': true");
    write_material("green", "'base_color': [0, 1, 0], 'unlit': true");
    test_write("scripts/paint.lua", "local Paint = reed.component('paint', {})\n"
                                    "function Paint:update()\n"
                                    "  self.entity.mesh.material = 'green.material.json'\n"
                                    "end\n");
    ReedImage image = DRAW(EVEN_SKY MAP_CAMERA TILE(-4, 0, MATERIAL("red") "}, 'paint': {")
                               TILE(0, 0, MATERIAL("red")) TILE(4, 0, MATERIAL("gone")));
    assert_vec3_near(seen_at(&image, -4, 0), reed_vec3(0, 1, 0), 0.01);
    assert_vec3_near(seen_at(&image, 0, 0), reed_vec3(1, 0, 0), 0.01);
    assert_vec3_near(seen_at(&image, 4, 0), reed_vec3(0.5f, 0, 0.5f), 0.04);
}

static void check_and_info_know_materials(void **state) {
    (void)state;
    write_project(TILE(0, 0, MATERIAL("gone")));
    test_write("good.material.json", "\xef\xbb\xbf{\r\n// Gold\r\n\"Metallic\": 1,\r\n}\r\n");
    test_write("bad.material.json", json("{'format': 1,\n'roughnes': 1}"));
    test_write("lost.material.json", json("{'format': 1,\n\n'normal_map': 'none.png'}"));
    test_write("newer.material.json", json("{'sheen': 1, 'format': 2}"));

    const char *log = assert_status(REED("check"), 1).log.data;
    assert_contains(log, "gone.material.json");
    assert_contains(
        log, "bad.material.json:2:1: error: \"material\" has no field \"roughnes\"; did you mean");
    assert_contains(log, "lost.material.json:3:15: error: \"normal_map\" names \"none.png\"");
    assert_contains(log, "newer.material.json:1:");
    assert_true(!strstr(log, "good.material.json:") && !strstr(log, "sheen"));

    const ReedJsonValue *facts =
        parse_json(reed_bytes_string(REED_OK("info", "good.material.json").output));
    assert_near(json_at(facts, "metallic")->number, 1, 0);
    assert_near(json_at(facts, "roughness")->number, 0.5, 0);
    assert_string_equal(json_at(facts, "alpha_mode")->string.text, "opaque");
}

#define HOUSE "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Walls\nf 1 2 3\n"

static void the_check_finds_what_would_have_no_effect(void **state) {
    (void)state;
    test_write("house.obj", HOUSE);
    write_project("{'components': {'mesh': {'model': 'house.obj', 'materials': {'walls': "
                  "'idle.material.json', 'Roof': 'bumpy.material.json'}}}}");
    test_write("view.target.json", json("{'format': 1}"));
    write_material("idle", "\n'shader_only': true,\n'parameters': {'swing': 1}");
    write_material("bumpy",
                   "'base_color_map': 'view.target.json',\n'normal_map': 'view.target.json'");

    ReedProcessResult result = assert_status(REED("check"), 1);
    const char *log = result.log.data;
    assert_contains(log, "house.obj has no material \"Roof\"; it has \"Walls\"");
    assert_contains(log, "idle.material.json:2:16: warning: \"shader_only\" is of no use without");
    assert_contains(log, "idle.material.json:3:15: warning: \"parameters\" is of no use without");
    assert_contains(log,
                    "bumpy.material.json:2:15: error: \"normal_map\" names \"view.target.json\"");
    assert_contains(result.output.data, " 2 errors, 2 warnings");
}

static void the_manuals_examples_pass_the_check(void **state) {
    (void)state;
    write_project("");
    write_halves("assets/brick.png", RGBA(160, 80, 60, 255), RGBA(150, 70, 50, 255));
    write_halves("assets/brick_normals.png", RGBA(128, 128, 255, 255), RGBA(128, 128, 255, 255));
    test_write("assets/house.obj", HOUSE);
    assert_int_equal(manual_write_examples("materials.md"), 4);
    assert_contains(REED_OK("check").output.data, "0 errors, 0 warnings");
}

/// A triangle that faces +Z, with its right angle at the origin and its tip at this height.
static void export_sail(float height) {
    const char *text = json(test_format(
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}], "
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}], "
        "'materials': [{'name': 'Cloth'}], 'accessors': [{'bufferView': 0, 'componentType': 5126, "
        "'count': 3, 'type': 'VEC3', 'min': [0, 0, 0], 'max': [4, %g, 0]}], 'bufferViews': "
        "[{'buffer': 0, 'byteLength': 36}], 'buffers': [{'byteLength': 36}]}",
        (double)height));

    struct {
        char magic[4];
        uint32_t version, size, document_size;
        char document_kind[4], document[512];
        uint32_t points_size;
        char points_kind[4];
        float points[9];
    } file = {{'g', 'l', 'T', 'F'},
              2,
              sizeof file,
              sizeof file.document,
              {'J', 'S', 'O', 'N'},
              .points_size = sizeof file.points,
              "BIN",
              {0, 0, 0, 4, 0, 0, 0, height, 0}};
    for (size_t i = 0, length = strlen(text); i < sizeof file.document; i++) {
        file.document[i] = (char)(i < length ? text[i] : ' ');
    }
    test_write_bytes("sail.glb", (ReedString){(const char *)&file, sizeof file});
}

static void variants_of_a_model_keep_their_materials_when_it_is_exported_again(void **state) {
    (void)state;
    write_material("red", "'base_color': [0.8, 0, 0], 'unlit': true");
    write_material("blue", "'base_color': [0, 0, 0.8], 'unlit': true");
    write_project(NO_SKY FRONT_CAMERA);
    export_sail(2);
    test_write("place.lua",
               "for color, x in pairs{red = -5, blue = 1} do\n"
               "  local sail = editor.place('sail.glb', {x, -5, 0})\n"
               "  editor.set(sail, 'mesh', 'materials', {Cloth = color .. '.material.json'})\n"
               "  editor.make_prefab(sail, color)\n"
               "end\n"
               "editor.save()");
    REED_OK("edit", "--headless", "--script=place.lua");
    test_write("save.lua", "editor.save_as(editor.document().path)");

    for (int height = 2; height <= 10; height += 4) {
        export_sail((float)height);
        REED_OK("edit", "--headless", "--script=save.lua");
        REED_OK("play", "--headless", "--ticks=1", "--size=96x96", "--screenshot=picture.png",
                "--set=render.tone_mapping=none", "--set=render.antialiasing=none");

        // The last export did not reach this high.
        ReedImage image = read_png("picture.png");
        float up = (float)height * 0.65f - 5;
        assert_vec3_near(seen_at(&image, -4.6f, up), reed_vec3(0.8f, 0, 0), 0.01);
        assert_vec3_near(seen_at(&image, 1.4f, up), reed_vec3(0, 0, 0.8f), 0.01);
        assert_vec3_near(seen_at(&image, 1.4f, (float)height - 4.5f), grey(0), 0.01);
    }
}

/// How many pixels show the red inlays of Heft's stone, from where a pixel spans 1.7 cm.
static int count_inlay_pixels(const char *material) {
    test_write("inlay.material.json", json(material));
    ReedImage image = DRAW(NO_SKY "{'components': {'transform': {'position': [0, 0, 5]}, "
                                  "'camera': {'projection': 'orthographic', 'size': 1.6}}},"
                                  "{'components': {'mesh': {'model': 'stone.glb', 'materials': "
                                  "{'Rune': 'inlay.material.json'}}}}",
                           "lod_error=6", );
    int count = 0;
    for (uint32_t i = 0; i < PICTURE_SIZE * PICTURE_SIZE; i++) {
        count += light_at(&image, i % PICTURE_SIZE, i / PICTURE_SIZE, 0).x > 0.5f;
    }
    return count;
}

static void test_glowing_trim_outlasts_coarse_levels_of_detail(void **state) {
    (void)state;
    assert_status(RUN("cp", REED_SOURCE_FOLDER "/samples/heft/assets/models/stone.glb", "."), 0);
    test_write("glow.wgsl", "fn surface(given: Surface, point: Point) -> Surface {\n"
                            "    var it = given;\n    it.emissive = vec3f(1.0, 0.0, 0.0);\n"
                            "    return it;\n}\n");

    // A ring between radii of 16 and 13.8 cm, and a square 14 cm from corner to corner.
    double pixels = (REED_PI * (0.16 * 0.16 - 0.138 * 0.138) + 0.14 * 0.14 / 2) * 60 * 60;
    assert_near(count_inlay_pixels("{'emissive': [1, 0, 0]}"), pixels, pixels / 4);
    assert_near(count_inlay_pixels("{'shader': 'glow.wgsl'}"), pixels, pixels / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colors_maps_and_alpha_are_drawn_as_stated),
        cmocka_unit_test(data_and_normal_maps_are_not_srgb),
        cmocka_unit_test(single_materials_are_replaced_by_name),
        cmocka_unit_test(a_script_changes_a_material_and_a_missing_one_is_magenta),
        cmocka_unit_test(check_and_info_know_materials),
        cmocka_unit_test(the_check_finds_what_would_have_no_effect),
        cmocka_unit_test(the_manuals_examples_pass_the_check),
        cmocka_unit_test(variants_of_a_model_keep_their_materials_when_it_is_exported_again),
        cmocka_unit_test(test_glowing_trim_outlasts_coarse_levels_of_detail),
    };
    return RUN_TESTS(tests);
}
