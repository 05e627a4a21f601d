// Assets that are saved under a game that is being drawn.
#include "darkroom.h"

#define PAINT(color) \
    "#include \"tint.wgsl\"\n" \
    "fn surface(given: Surface, point: Point) -> Surface {\n" \
    "    var it = given; it.base_color = " color "; return it;\n}"

#define EFFECT(color) "fn effect(pixel: Pixel) -> vec3f { return " color "; }"

static Darkroom room;
static ReedImage picture;

static void look(void) {
    reed_game_reload_assets(room.game);
    reed_game_wait_for_assets(room.game);
    reed_game_tick(room.game);
    picture = darkroom_still(&room);
}

static void write_image(const char *path, uint8_t red, uint8_t green, uint8_t blue) {
    ReedImage image = reed_image_create(4, 4);
    for (size_t i = 0; i < 16; i++) {
        memcpy(image.pixels + i * 4, (uint8_t[]){red, green, blue, UINT8_MAX}, 4);
    }
    assert_true(reed_image_write_png(&image, path, NULL));
    reed_image_free(&image);
}

/// Two metres high, from its origin to `right`.
static void write_quad(const char *path, int right) {
    test_write(path, test_format("mtllib quad.mtl\nusemtl glow\n"
                                 "v 0 -1 0\nv %d -1 0\nv %d 1 0\nv 0 1 0\nf 1 2 3 4\n",
                                 right, right));
}

static const char *shown(float x, float y, const char *model, const char *material) {
    return test_format("{'components': {'transform': {'position': [%g, %g, 0]},"
                       "'mesh': {'model': '%s', 'material': '%s'}}},",
                       x, y, model, material);
}

static void write_material(const char *name, const char *more) {
    test_write(test_format("%s.material.json", name),
               json(test_format("{'format': 1, 'unlit': true, %s}", more)));
}

#define assert_light(x, y, r, g, b) \
    assert_vec3_near(darkroom_light(&picture, x, y), reed_vec3(r, g, b), 0.06)

static void open_gallery(void) {
    test_write("quad.mtl", "newmtl glow\nKd 0 0 0\nKs 0 0 0\nKe 1 0 0\n");
    write_quad("quad.obj", 1);
    write_image("map.png", 255, 0, 0);
    write_material("mapped", "'base_color': [1, 1, 1], 'base_color_map': 'map.png'");
    write_material("plain", "'base_color': [1, 0, 0]");
    write_material("shaded", "'shader': 'paint.wgsl'");
    test_write("paint.wgsl", PAINT("TINT"));
    test_write("tint.wgsl", "const TINT = vec3f(1.0, 0.0, 0.0);");
    test_write("effect.wgsl", EFFECT("pixel.color"));

    room = darkroom_open(test_format(
        FLAT_CAMERA BLACK_SKY
        "%s%s%s%s%s%s"
        "{'components': {'screen_effect': {'shader': 'effect.wgsl'}}},"
        "{'components': {'transform': {'position': [4, -4, 0]}, 'particle_emitter': {'rate': 0,"
        " 'bursts': [{'count': 1}], 'size': 2, 'speed': 0, 'life': 99, 'gravity_scale': 0,"
        " 'texture': 'map.png'}}},"
        "{'components': {'ui_image': {'image': 'map.png'},"
        " 'ui_element': {'anchor': 'bottom_left', 'size': [200, 200]}}}",
        shown(-5, 4, "quad.obj", ""), shown(1, 4, "quad.obj", "plain.material.json"),
        shown(-4, 0, "builtin:cube", "mapped.material.json"),
        shown(0, 0, "builtin:cube", "shaded.material.json"),
        shown(4, 0, "builtin:cube", "late.material.json"),
        shown(0, -4, "late.obj", "plain.material.json")));
    reed_renderer_add_passes(room.renderer, stage_host());
    reed_input_push(reed_game_input(room.game),
                    &(ReedEvent){REED_EVENT_WINDOW_SIZE, .x = SIDE, .y = SIDE});
}

static void check_mapped(float red, float green) {
    assert_light(-4, 0, red, green, 0);
    assert_light(4, -4, red, green, 0);
    assert_light(-5.2f, -5.2f, red, green, 0);
}

static void every_kind_of_asset_shows_and_a_broken_one_leaves_the_last(void **state) {
    (void)state;
    open_gallery();
    look();
    check_mapped(1, 0);
    assert_light(-4.5f, 4, 1, 0, 0);
    assert_light(-2.5f, 4, 0, 0, 0);
    assert_light(3.5f, 4, 0, 0, 0);
    assert_light(0, 0, 1, 0, 0);

    write_quad("quad.obj", 3);
    write_quad("late.obj", 2);
    write_image("map.png", 0, 255, 0);
    write_material("plain", "'base_color': [0, 0, 1]");
    write_material("late", "'base_color': [1, 1, 0]");
    test_write("tint.wgsl", "const TINT = vec3f(0.0, 1.0, 1.0);");
    look();
    check_mapped(0, 1);
    assert_light(-2.5f, 4, 1, 0, 0);
    assert_light(3.5f, 4, 0, 0, 1);
    assert_light(1.5f, -4, 0, 0, 1);
    assert_light(4, 0, 1, 1, 0);
    assert_light(0, 0, 0, 1, 1);

    test_write("quad.mtl", "newmtl glow\nKd 0 0 0\nKs 0 0 0\nKe 0 1 0\n");
    test_write("effect.wgsl", EFFECT("pixel.color.bgr"));
    look();
    assert_light(-2.5f, 4, 0, 1, 0);
    assert_light(3.5f, 4, 1, 0, 0);

    ReedImage good = picture;
    test_write("map.png", "\x89PNG");
    test_write("late.obj", "");
    test_write("plain.material.json", "{\"format\": 1, \"base_co");
    test_write("paint.wgsl", PAINT("TINT * misspelt"));
    test_write("effect.wgsl", EFFECT("pixel.colour"));
    look();
    assert_memory_equal(picture.pixels, good.pixels, (size_t)SIDE * SIDE * 4);

    // Cut short where what is left would compile.
    test_write("paint.wgsl", "#include \"tint.wgsl\"\n");
    test_write("effect.wgsl", "");
    look();
    assert_memory_equal(picture.pixels, good.pixels, (size_t)SIDE * SIDE * 4);

    // A table that is not there yet, and then one that gives the negative.
    room.settings->color_table = reed_name("grade.cube");
    look();
    test_write("grade.cube",
               "LUT_3D_SIZE 2\n1 1 1\n0 1 1\n1 0 1\n0 0 1\n1 1 0\n0 1 0\n1 0 0\n0 0 0\n");
    look();
    assert_light(-2.5f, 4, 1, 0, 1);
}

#define TINT "@parameter var tint: vec3f;\n"
#define IMAGE "@parameter var image: texture_2d<f32>;\n"
#define DIMMING(value) "@parameter var dimming: f32 = " value ";\n"
#define OTHERS "@parameter var other: vec3f;\n@parameter var other_image: texture_2d<f32>;\n"
#define TINTED "tint * textureSampleLevel(image, clamped, vec2f(0.5), 0.0).rgb"

static void a_broken_shader_leaves_the_last_though_its_parameters_have_changed(void **state) {
    (void)state;
    write_image("map.png", 255, 255, 0);
    write_material("shaded", "'shader': 'paint.wgsl', 'parameters': {'tint': [0, 1, 1]},"
                             "'textures': {'image': 'map.png'}");
    test_write("tint.wgsl", TINT IMAGE);
    test_write("paint.wgsl", PAINT(TINTED));
    test_write("effect.wgsl", DIMMING("0.5") EFFECT("pixel.color * dimming"));
    room = darkroom_open(test_format(
        FLAT_CAMERA BLACK_SKY "%s{'components': {'screen_effect': {'shader': 'effect.wgsl'}}}",
        shown(0, 0, "builtin:cube", "shaded.material.json")));
    reed_renderer_add_passes(room.renderer, stage_host());
    look();
    assert_light(0, 0, 0, 0.5f, 0);

    // The material's parameters move to other places, and the effect's is gone.
    test_write("tint.wgsl", OTHERS TINT IMAGE);
    test_write("paint.wgsl", PAINT("misspelt"));
    test_write("effect.wgsl", OTHERS EFFECT("misspelt"));
    look();
    assert_light(0, 0, 0, 0.5f, 0);

    test_write("paint.wgsl", PAINT("tint"));
    test_write("effect.wgsl", OTHERS EFFECT("pixel.color"));
    look();
    assert_light(0, 0, 0, 1, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_asset_shows_and_a_broken_one_leaves_the_last),
        cmocka_unit_test(a_broken_shader_leaves_the_last_though_its_parameters_have_changed),
    };
    return RUN_TESTS(tests);
}
