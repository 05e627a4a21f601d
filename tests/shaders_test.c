// Users' shaders, further lobes, decals and entities' own values, against closed forms. Compiling
// is most of the time that a picture takes, so each one holds many cases.
#include "manual.h"
#include "picture.h"

#include <reed/hash.h>
#include <reed/text.h>

/// Entities are laid out for MAP_CAMERA, in cells two metres wide.
typedef struct Board {
    ReedText entities;
    uint32_t count;
} Board;

static float cell_x(uint32_t cell) {
    return (float)(cell % 6) * 2 - 5;
}

static float cell_z(uint32_t cell) {
    return (float)(cell - cell % 6) / 3 - 5;
}

static const char *material(const char *fields) {
    const char *path =
        test_format("%x.material.json", (uint32_t)reed_hash_bytes(fields, strlen(fields), 0));
    test_write(path, json(test_format("{%s}", fields)));
    return path;
}

/// Adds an entity to the last cell, at a height.
static void add(Board *board, int height, const char *components) {
    reed_text_format(
        &board->entities,
        "{'components': {'transform': {'position': [%d, %d, %d], 'scale': [1.8, 1.8, 1.8]}, %s}},",
        (int)cell_x(board->count - 1), height, (int)cell_z(board->count - 1), components);
}

static const char *mesh(const char *shape, const char *fields) {
    return test_format("'mesh': {'model': 'builtin:%s', 'material': '%s'}", shape,
                       material(fields));
}

/// Starts a cell with a mesh, and gives the cell.
static uint32_t place(Board *board, const char *shape, const char *fields, const char *more) {
    board->count++;
    add(board, 0, test_format("%s, %s", mesh(shape, fields), more));
    return board->count - 1;
}

static ReedVec3 seen(const ReedImage *image, uint32_t cell, float right) {
    return seen_at(image, cell_x(cell) + right, -cell_z(cell));
}

/// Checks that the forward pipeline draws the same.
static ReedImage draw_both_ways(Board *board, const char *rest) {
    const char *entities = test_format("%s%s", board->entities.text, rest);
    reed_text_free(&board->entities);
    ReedImage forward = DRAW(entities, "ambient_occlusion=off", "pipeline=forward", );
    ReedImage deferred = DRAW(entities, "ambient_occlusion=off", );
    assert_true(reed_image_compare(&forward, &deferred, 1).overall > 40);
    return deferred;
}

#define BLACK "'base_color': [0, 0, 0], 'roughness': 0, "
#define SOWN "'instance_layer': {}, 'sow': {'material': '%s'}"
#define LAMP "'unlit': true, 'base_color': "

static void further_lobes_keep_their_energy_and_follow_their_specifications(void **state) {
    (void)state;
    static const char *const white[] = {"'clear_coat': 1, 'clear_coat_roughness': 0.3",
                                        "'sheen': [1, 1, 1]",
                                        "'metallic': 1, 'anisotropy': 0.8",
                                        "'transmission': 1, 'roughness': 0.2",
                                        "'ior': 2.5, 'roughness': 1",
                                        "'specular': 0.3, 'metallic': 0.5"};
    Board board = {0};
    for (size_t i = 0; i < REED_COUNT(white); i++) {
        place(&board, "sphere", white[i], "");
    }

    uint32_t dense = place(&board, "plane", BLACK "'ior': 3", "");
    uint32_t tinted =
        place(&board, "plane", BLACK "'specular_color': [10, 5, 0], 'specular': 0.5", "");
    uint32_t coated =
        place(&board, "plane", BLACK "'specular': 0, 'clear_coat': 1, 'emissive': [0.5, 0, 0]", "");
    uint32_t volume =
        place(&board, "plane",
              "'roughness': 0, 'transmission': 1, 'thickness': 1, 'base_color': [1, 1, 0.5], "
              "'attenuation_color': [0.5, 1, 1], 'attenuation_distance': 0.9",
              "");
    add(&board, -3, mesh("plane", LAMP "[1, 0.25, 1]"));

    // Painted instances have them too.
    test_write("scripts/sow.lua",
               "local Sow = reed.component('sow', {material = ''})\n"
               "function Sow:start() local layer = self.entity.instance_layer\n"
               "layer:configure{model = 'builtin:plane', material = self.material}\n"
               "layer:add{{position = reed.vec3(0, 0, 0)}} end");
    uint32_t painted = board.count++;
    add(&board, 0, test_format(SOWN, material(BLACK "'ior': 3")));
    uint32_t pane = board.count++;
    add(&board, 0, test_format(SOWN, material("'roughness': 0, 'transmission': 1")));
    add(&board, -3, mesh("plane", LAMP "[0.5, 0, 0]"));

    ReedImage image = draw_both_ways(&board, EVEN_SKY MAP_CAMERA);
    assert_vec3_near(seen(&image, painted, 0), grey(0.5f * 0.25f), 0.005);
    assert_vec3_near(seen(&image, pane, 0), reed_vec3(0.5f, 0.02f, 0.02f), 0.012);
    for (uint32_t cell = 0; cell < REED_COUNT(white); cell++) {
        assert_vec3_near(seen(&image, cell, 0), grey(0.5f), 0.015);
        assert_vec3_near(seen(&image, cell, 0.65f), grey(0.5f), 0.025);
    }
    assert_vec3_near(seen(&image, dense, 0), grey(0.5f * 0.25f), 0.005);
    assert_vec3_near(seen(&image, tinted, 0), reed_vec3(0.1f, 0.05f, 0), 0.005);
    assert_vec3_near(seen(&image, coated, 0), reed_vec3(0.96f * 0.5f + 0.02f, 0.02f, 0.02f), 0.005);

    // The mesh's scale makes it 1.8 m thick, which is twice the attenuation distance.
    assert_vec3_near(seen(&image, volume, 0),
                     reed_vec3_add(reed_vec3(0.24f, 0.24f, 0.48f), grey(0.02f)), 0.012);
}

/// A floor twelve metres wide, of a material that only the extensions describe, under a lamp.
#define LIT_FLOOR \
    "{'asset': {'version': '2.0'}, 'extensionsRequired': ['KHR_lights_punctual', " \
    "'KHR_materials_specular'], " \
    "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'point', 'intensity': 12.566, " \
    "'color': [1, 0.5, 0]}]}}, " \
    "'nodes': [{'mesh': 0, 'scale': [24, 24, 24], 'translation': [-6, 0, 6], 'rotation': " \
    "[-0.7071, 0, 0, 0.7071]}, " \
    "{'translation': [0, 2, 0], 'extensions': {'KHR_lights_punctual': {'light': 0}}}], " \
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}], " \
    "'materials': [{'pbrMetallicRoughness': {'metallicFactor': 0}, 'extensions': " \
    "{'KHR_materials_specular': {'specularFactor': 0}}}], " \
    "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}], " \
    "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'byteLength': 36, 'uri': " \
    "'data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA'}]}"

static void a_models_light_falls_off_from_its_candela(void **state) {
    (void)state;
    test_write("floor.gltf", json(LIT_FLOOR));
    ReedImage image =
        DRAW(NO_SKY MAP_CAMERA "{'components': {'mesh': {'model': 'floor.gltf', 'lights': 0.5}}}",
             "ambient_occlusion=off", );

    // Half of 4 pi candela, on a Lambertian floor two metres below.
    assert_vec3_near(seen_at(&image, 0, 0), reed_vec3(0.5f, 0.25f, 0), 0.01);
    assert_near(seen_at(&image, 2, 0).x, 2 * sqrt(0.5) / 8, 0.012);
}

/// Its names are the engine's too.
#define PAINT \
    "@parameter @color var material: vec3f = vec3f(0.25, 0, 0);\n" \
    "@parameter var view: f32;\n" \
    "@parameter var image: texture_2d<f32>;\n" \
    "fn shade(x: f32) -> f32 { return x; }\n" \
    "fn vertex(given: Point) -> Point { var it = given; it.extra.x = view; return it; }\n" \
    "fn surface(given: Surface, point: Point) -> Surface { var it = given;\n" \
    "it.base_color *= material * textureSample(image, repeating, point.uv).rgb;\n" \
    "it.base_color.b += shade(point.extra.x) * point.time * 30.0; return it; }"

static void write_texel(const char *path, const uint8_t texel[4]) {
    ReedImage image = reed_image_create(1, 1);
    memcpy(image.pixels, texel, 4);
    assert_true(reed_image_write_png(&image, path, NULL));
    reed_image_free(&image);
}

static void shaders_flashes_and_decals_colour_what_they_are_told_to(void **state) {
    (void)state;
    test_write("paint.wgsl", PAINT);
    test_write("broken.wgsl",
               "fn surface(it: Surface, point: Point) -> Surface { return it.colour; }");
    write_texel("data.png", (const uint8_t[]){128, 255, 255, 255});
    test_write(
        "scripts/dye.lua",
        "local Dye = reed.component('dye', {})\n"
        "function Dye:start() local own = self.entity.appearance\n"
        "own:set('Material', reed.color(0, 0.5, 0)) own:set('view', 9) own:reset('view') end");
    test_write("half.wgsl", "fn surface(given: Surface, point: Point) -> Surface {\n"
                            "if point.local.x > 0.1 { discard; }\n"
                            "var it = given; it.alpha = 0.0; return it; }");
    test_write("sunk.wgsl", "@reach(0.25) fn vertex(given: Point) -> Point {\n"
                            "var it = given; it.position -= 0.25 * given.normal; return it; }");
    const char *painted = "'unlit': true, 'shader': 'paint.wgsl'";

    Board board = {0};
    uint32_t usual = place(&board, "plane", painted, "");
    uint32_t given = place(
        &board, "plane",
        test_format("%s, 'parameters': {'material': '#ffff00'}, 'textures': {'image': 'data.png'}",
                    painted),
        "");
    uint32_t own = place(&board, "plane", painted,
                         "'appearance': {'parameters': {'view': 1, 'material': 1}}, 'dye': {}");
    uint32_t broken = place(&board, "plane", "'unlit': true, 'shader': 'broken.wgsl'", "");
    uint32_t halved = place(&board, "plane", LAMP "[1, 0, 0], 'shader': 'half.wgsl'", "");
    add(&board, -1, mesh("plane", LAMP "[0, 1, 0]"));
    uint32_t mirrored = board.count++;
    reed_text_format(
        &board.entities,
        "{'components': {'transform': {'position': [%g, 0, %g], 'scale': [-1, 1, 1]}, %s}},",
        cell_x(mirrored), cell_z(mirrored),
        mesh("plane", LAMP "[0, 0, 1], 'two_sided': true, 'shader': 'sunk.wgsl'"));
    uint32_t flashed = place(&board, "plane", LAMP "[0, 0, 0.8]",
                             "'appearance': {'flash': 0.5, 'flash_color': [1, 0, 0]}");

    const char *red = test_format("'decal': {'material': '%s', 'size': [0.5, 0.5, 1]",
                                  material(LAMP "[1, 0, 0]"));
    const char *green =
        test_format("'decal': {'material': '%s', 'order': 1, 'color': [1, 1, 1, 0.5]}",
                    material(LAMP "[0, 1, 0]"));
    uint32_t stained = place(&board, "plane", LAMP "[0, 0, 1]", green);
    add(&board, 0, test_format("%s}", red));
    uint32_t missed = place(&board, "plane", LAMP "[0, 0, 1]", "");
    add(&board, 1, test_format("%s}", red));
    uint32_t steep =
        place(&board, "cone", LAMP "[0, 0, 1]", test_format("%s, 'steepest': 45}", red));

    ReedImage image = draw_both_ways(&board, NO_SKY MAP_CAMERA);
    assert_vec3_near(seen(&image, usual, 0), reed_vec3(0.25f, 0, 0), 0.01);
    assert_vec3_near(seen(&image, given, 0), reed_vec3(0.5f, 1, 0), 0.015);
    assert_vec3_near(seen(&image, own, 0), reed_vec3(0, 0.5f, 30.0f / 60), 0.01);
    assert_vec3_near(seen(&image, flashed, 0), reed_vec3(0.5f, 0, 0.4f), 0.01);
    assert_true(seen(&image, broken, 0).x > 0.1f && seen(&image, broken, 0).y == 0);
    assert_vec3_near(seen(&image, mirrored, 0), reed_vec3(0, 0, 1), 0.01);
    assert_vec3_near(seen(&image, halved, -0.5f), reed_vec3(1, 0, 0), 0.01);
    assert_vec3_near(seen(&image, halved, 0.65f), reed_vec3(0, 1, 0), 0.01);

    assert_vec3_near(seen(&image, stained, 0), reed_vec3(0.5f, 0.5f, 0), 0.01);
    assert_vec3_near(seen(&image, stained, 0.65f), reed_vec3(0, 0.5f, 0.5f), 0.01);
    assert_vec3_near(seen(&image, missed, 0), reed_vec3(0, 0, 1), 0.01);
    assert_vec3_near(seen(&image, steep, 0.3f), reed_vec3(0, 0, 1), 0.01);
}

static void the_check_names_the_users_own_files_and_lines(void **state) {
    (void)state;
    write_project("");
    test_write("assets/typo.wgsl", "@parameter var swing: f32;\r\n"
                                   "fn vertex(it: Point) -> Point {\r\n"
                                   "  let a = swing * swng;\r\n"
                                   "  return it; }");
    test_write("assets/user.wgsl",
               "#include \"parts/lib.wgsl\"\nfn vertex(it: Point) -> Point { return it; }");
    test_write("assets/parts/lib.wgsl", "#include \"assets/user.wgsl\"\nconst size: u32 = 1.5;");
    test_write("assets/form.wgsl", "\n\nfn surface(it: Surface) -> Surface { return it; }");
    test_write("assets/sides.wgsl", "fn surface(given: Surface, point: Point) -> Surface {\n"
                                    "\tvar it = given; let tint = point.color;\n"
                                    "\tit.alpha = 1.0; it.base_color = tint;\n"
                                    "\treturn it; }");
    test_write("assets/sizes.wgsl", "@parameter var a: vec2f;\n"
                                    "fn vertex(given: Point) -> Point { var it = given;\n"
                                    "  it.position += a;\n  return it; }");
    test_write("assets/stage.wgsl", "fn vertex(it: Point) -> Point {\n  discard; }");
    test_write("assets/escape.wgsl", "\n#include \"../../outside.wgsl\"");
    test_write(
        "assets/a.material.json",
        json("{'shader': 'assets/typo.wgsl',\n'parameters': {'swign': 1,\n'swing': [1, 2]}}"));

    const char *log = assert_status(REED("check"), 1).log.data;
    assert_contains(log,
                    "assets/typo.wgsl:3:19: error: no definition in scope for identifier: `swng`");
    assert_contains(log, "assets/parts/lib.wgsl:2:7: error: ");
    assert_contains(log, "assets/sides.wgsl:3:18: error: Function 'surface' is invalid; the two");
    assert_contains(log, "assets/sizes.wgsl:3:3: error: ");
    assert_contains(log, "a value (of type vec3<f32>) and a value (of type vec2<f32>)");
    assert_contains(log, "assets/sizes.wgsl:2:1: warning: this moves vertices");
    assert_contains(log, "assets/stage.wgsl:2:3: error: only a surface function can use `discard`");
    assert_contains(log, "assets/form.wgsl:3:1: error: ");
    assert_contains(log, "`fn surface(surface: Surface, point: Point) -> Surface`");
    assert_contains(log, "assets/escape.wgsl:2:1: error: it includes \"../../outside.wgsl\"");
    assert_contains(log, "a.material.json:2:25: error: assets/typo.wgsl has no parameter "
                         "\"swign\"; did you mean \"swing\"?");
    assert_contains(
        log, "a.material.json:3:10: error: \"swing\" is of type f32, and cannot take 2 numbers");
}

static void the_check_finds_what_scenes_ask_of_shaders_and_cameras_in_vain(void **state) {
    (void)state;
    write_project(
        "{'components': {'screen_effect': {'shader': 'paint.wgsl'}}},\n"
        "{'components': {'screen_effect': {'shader': 'ink.wgsl', 'parameters': {'inc': 1}, "
        "'textures': {'paper': 'data.png'}}}},\n"
        "{'components': {'mesh': {'material': 'a.material.json'}, 'appearance': "
        "{'parameters': {'veiw': 1, 'material': 1}}}},\n"
        "{'components': {'camera': {'near': 5, 'far': 1, 'target': 'data.png'}}}");
    test_write("paint.wgsl", PAINT);
    test_write("ink.wgsl", "@parameter var ink: f32;\n"
                           "fn effect(pixel: Pixel) -> vec3f { return pixel.color * ink; }");
    test_write("a.material.json", json("{'shader': 'paint.wgsl', 'base_color_map': 'ink.wgsl'}"));
    write_texel("data.png", (const uint8_t[]){0, 0, 0, 255});

    const char *log = assert_status(REED("check"), 1).log.data;
    assert_contains(log, "a screen effect needs `fn effect");
    assert_contains(log, "ink.wgsl has no parameter \"inc\"; did you mean \"ink\"?");
    assert_contains(log, "ink.wgsl has no texture \"paper\"");
    assert_contains(log, "paint.wgsl has no parameter \"veiw\"");
    assert_null(strstr(log, "no parameter \"material\""));
    assert_contains(log, "\"far\" must be more than its \"near\"");
    assert_contains(log, "\"target\" must be a .target.json file");
    assert_contains(log, "a map must be an image, not a shader");
}

static void a_boolean_parameter_comes_back_as_one(void **state) {
    (void)state;
    write_project(
        "{'components': {'main': {}, 'appearance': {'parameters': {'lit': true, 'count': 1}}}}");
    test_write("scripts/main.lua", "local Main = reed.component('main', {})\n"
                                   "function Main:start()\n"
                                   "  local it = self.entity.appearance\n"
                                   "  it:set('wet', false)\n"
                                   "  print(it:get('lit'), it:get('wet'), it:get('count'))\n"
                                   "end");
    const char *output = REED_OK("play", "--headless", "--ticks=1", "--dump=-").output.data;
    assert_contains(output, "true\tfalse\t1.0\n");
    assert_contains(output, "\"lit\": true");
}

static void the_manuals_examples_compile_and_run(void **state) {
    (void)state;
    write_project("");
    assert_int_equal(manual_write_examples("shaders.md"), 7);
    assert_contains(REED_OK("check").output.data, "0 errors, 0 warnings");
    manual_check_output("shaders.md", REED_OK("play", "--headless", "--ticks=3").output.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(further_lobes_keep_their_energy_and_follow_their_specifications),
        cmocka_unit_test(a_models_light_falls_off_from_its_candela),
        cmocka_unit_test(shaders_flashes_and_decals_colour_what_they_are_told_to),
        cmocka_unit_test(the_check_names_the_users_own_files_and_lines),
        cmocka_unit_test(the_check_finds_what_scenes_ask_of_shaders_and_cameras_in_vain),
        cmocka_unit_test(a_boolean_parameter_comes_back_as_one),
        cmocka_unit_test(the_manuals_examples_compile_and_run),
    };
    return RUN_TESTS(tests);
}
