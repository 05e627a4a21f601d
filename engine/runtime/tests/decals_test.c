// A decal's maps are filtered as a mesh's are, whatever lies in the pixels beside them.
#include "darkroom.h"

#include <reed/appearance.h>
#include <reed/visuals.h>

/// Green within a red border, which every coarse mip mixes in.
static void write_map(void) {
    enum {
        SIZE = 64,
        BORDER = 12
    };
    ReedImage map = reed_image_create(SIZE, SIZE);
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        bool is_inside =
            i % SIZE - BORDER < SIZE - 2 * BORDER && i / SIZE - BORDER < SIZE - 2 * BORDER;
        memcpy(map.pixels + (size_t)4 * i,
               (uint8_t[]){is_inside ? 0 : 255, is_inside ? 255 : 0, 0, 255}, 4);
    }
    assert_true(reed_image_write_png(&map, "map.png", NULL));
    reed_image_free(&map);
}

/// The wall ends within the green, before the sky, and a blue rod stands far in front of it.
static void test_no_pixel_takes_a_coarse_mip_at_an_edge(void **state) {
    (void)state;
    write_map();
    test_write("map.material.json", json("{'unlit': true, 'base_color_map': 'map.png'}"));
    test_write("own.wgsl", "@parameter var map: texture_2d<f32>;\n"
                           "fn surface(given: Surface, point: Point) -> Surface {\n"
                           "    var it = given;\n"
                           "    it.base_color = textureSample(map, repeating, point.uv).rgb;\n"
                           "    return it;\n"
                           "}");
    test_write("own.material.json",
               json("{'unlit': true, 'shader': 'own.wgsl', 'textures': {'map': 'map.png'}}"));
    Darkroom room = darkroom_open(test_format(
        "{'components': {'transform': {'position': [0, 0, 10]}, 'camera': {'fov': 62}}}," BLACK_SKY
        "{'name': 'Decal', 'components': {'transform': {'position': [0.3, 0, 0], 'rotation': [90, "
        "0, 0]}, "
        "'decal': {'size': [16, 1, 16]}}}, %s%s",
        darkroom_card("Wall", reed_vec3(0, 0, 0), (ReedVec2){7.3f, 7.3f}, reed_vec3(1, 1, 1)),
        darkroom_card("Rod", reed_vec3(0.8f, 0, 6), (ReedVec2){0.23f, 9}, reed_vec3(0, 0, 1))));

    for (int i = 0; i < 3; i++) {
        room.settings->pipeline = i == 1 ? REED_PIPELINE_FORWARD : REED_PIPELINE_DEFERRED;
        room.settings->anisotropy = i == 1 ? 1 : 4;
        REED_WRITE(room.world, stage_find("Decal"), ReedDecal)->material =
            reed_name(i < 2 ? "map.material.json" : "own.material.json");
        ReedImage image = darkroom_frame(&room);

        uint32_t green = 0;
        uint32_t reddish = 0;
        for (uint32_t pixel = 0; pixel < SIDE * SIDE; pixel++) {
            green += image.pixels[4 * pixel + 1] > 250;
            reddish += image.pixels[4 * pixel] > 8;
        }
        assert_int_equal(reddish, 0);
        assert_near(green, 58 * (58 - 4.6), 60);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_no_pixel_takes_a_coarse_mip_at_an_edge),
    };
    return RUN_TESTS(tests);
}
