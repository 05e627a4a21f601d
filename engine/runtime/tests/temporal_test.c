// Temporal anti-aliasing. A frame of a moving scene should look as a still of that moment does.
#include "darkroom.h"

#include <reed/motion.h>
#include <reed/transform.h>
#include <reed/visuals.h>

#include <stdlib.h>

#define WHITE reed_vec3(1, 1, 1)

#define LENS_CAMERA \
    "{'name': 'Camera', 'components': {'transform': {'position': [0, 0, 10]}, 'camera': {'fov': " \
    "62}}},"

static Darkroom open_temporal(const char *entities) {
    Darkroom room = darkroom_open(entities);
    room.settings->antialiasing = REED_ANTIALIASING_TEMPORAL;
    room.settings->sharpening = 0;
    return room;
}

/// Two metres of the picture's height, as a picture.
static ReedImage band(const ReedImage *image, float up) {
    uint32_t top = (uint32_t)(SIDE / 2.0f - (up + 1) * PIXELS_PER_METRE);
    return (ReedImage){SIDE, 2 * PIXELS_PER_METRE, reed_image_pixel(image, 0, top)};
}

static double likeness(ReedImage a, ReedImage b) {
    return reed_image_compare(&a, &b, 1).overall;
}

static void write_noise(void) {
    enum {
        SIZE = 12
    };
    ReedImage noise = reed_image_create(SIZE, SIZE);
    for (uint32_t i = 0; i < SIZE * SIZE * 4; i++) {
        noise.pixels[i] = i % 4 == 3 ? UINT8_MAX : (uint8_t)(64 + (i * i * 2654435761u >> 25));
    }
    assert_true(reed_image_write_png(&noise, "noise.png", NULL));
    reed_image_free(&noise);
}

/// A three-metre square of noise. Its clip takes it 12 m a second along +X, by one of its channels.
static const char *write_card(const char *name, float up, const char *node, const char *attributes,
                              const char *channel) {
    static const float data[] = {
        -1.5f, -1.5f, 0, 1.5f, -1.5f, 0, 1.5f, 1.5f, 0, -1.5f, 1.5f, 0,             // Positions.
        0,     1,     1, 1,    1,     0, 0,    0,                                   // Coordinates.
        0,     0,     0, 0,    0,     0, 0,    0,    0, 0,     0,    0, 0, 0, 0, 0, // Joints.
        1,     0,     0, 0,    1,     0, 0,    0,    1, 0,     0,    0, 1, 0, 0, 0, // Weights.
        12,    0,     0, 12,   0,     0, 12,   0,    0, 12,    0,    0, // A morph target.
        0,     1,                                                       // Times, or its weights.
        0,     0,     0, 12,   0,     0};
    static const struct {
        const char *type;
        int count, first;
    } accessors[] = {{"VEC3", 4, 0},  {"VEC2", 4, 12},   {"VEC4", 4, 20}, {"VEC4", 4, 36},
                     {"VEC3", 4, 52}, {"SCALAR", 2, 64}, {"VEC3", 2, 66}};

    const char *list = "";
    for (size_t i = 0; i < REED_COUNT(accessors); i++) {
        list = test_format("%s{'bufferView': 0, 'componentType': 5126, 'type': '%s', 'count': %d, "
                           "'byteOffset': %d},",
                           list, accessors[i].type, accessors[i].count, accessors[i].first * 4);
    }
    test_write_bytes("card.bin", (ReedString){(const char *)data, sizeof data});
    test_write(
        test_format("%s.gltf", name),
        json(test_format(
            "{'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0%s}, {}], 'skins': [{'joints': "
            "[1]}],"
            "'materials': [{'extensions': {'KHR_materials_unlit': {}}, 'pbrMetallicRoughness': "
            "{'baseColorTexture': {'index': 0}}}], 'accessors': [%s], 'meshes': [{'primitives': "
            "[{'mode': 6, 'material': 0, 'attributes': {'POSITION': 0, 'TEXCOORD_0': 1%s}]}],"
            "'textures': [{'source': 0}], 'images': [{'uri': 'noise.png'}], 'buffers': [{'uri': "
            "'card.bin'}], 'bufferViews': [{'buffer': 0, 'byteLength': %zu}], 'animations': "
            "[{'name': 'go', 'samplers': [{'input': 5, 'output': 6}, {'input': 5, 'output': 5}], "
            "'channels': [{%s}]}]}",
            node, list, attributes, sizeof data, channel)));
    return test_format("{'name': '%s', 'components': {'transform': {'position': [-3, %g, 0]}, "
                       "'mesh': {'model': '%s.gltf'}, 'animator': {'clip': 'go'}}},",
                       name, up, name);
}

#define MOVES_JOINT "'sampler': 0, 'target': {'node': 1, 'path': 'translation'}"

static void test_what_moves_stays_sharp_and_leaves_no_trail(void **state) {
    (void)state;
    write_noise();
    Darkroom room = open_temporal(test_format(
        LENS_CAMERA BLACK_SKY "%s%s%s%s", write_card("Carried", 4.5f, "", "}", MOVES_JOINT),
        write_card("Jointed", 1.5f, "", "}",
                   "'sampler': 0, 'target': {'node': 0, 'path': 'translation'}"),
        write_card("Skinned", -1.5f, ", 'skin': 0", ", 'JOINTS_0': 2, 'WEIGHTS_0': 3}",
                   MOVES_JOINT),
        write_card("Morphed", -4.5f, "", "}, 'targets': [{'POSITION': 4}]",
                   "'sampler': 1, 'target': {'node': 0, 'path': 'weights'}")));

    ReedImage moving;
    for (int tick = 0; tick < 20; tick++) {
        REED_WRITE(room.world, stage_find("Carried"), ReedTransform)->position.x += 0.2f;
        REED_WRITE(room.world, stage_find("Carried"), ReedMesh)->shadows = tick % 2;
        REED_WRITE(room.world, stage_find("Camera"), ReedTransform)->position.x -= 0.04f;
        moving = darkroom_frame(&room);
    }

    ReedImage still = darkroom_still(&room);
    for (int row = 0; row < 4; row++) {
        float up = 4.5f - 3 * (float)row;
        assert_true(darkroom_light(&still, 2, up).y > 0.05f);
        assert_true(likeness(band(&moving, up), band(&still, up)) > 35);
    }
}

static void test_a_vertex_function_is_followed_in_the_forward_pipeline(void **state) {
    (void)state;
    write_noise();
    test_write("slide.wgsl", "fn vertex(given: Point) -> Point {\n"
                             "    var point = given;\n"
                             "    point.position.x += 8.0 * point.time;\n"
                             "    return point;\n"
                             "}");
    test_write(
        "slide.material.json",
        json(
            "{'format': 1, 'unlit': true, 'base_color_map': 'noise.png', 'shader': 'slide.wgsl'}"));
    Darkroom room =
        open_temporal(LENS_CAMERA BLACK_SKY
                      "{'name': 'Box', 'components': {'transform': {'position': [-3, 0, 0], "
                      "'scale': [3, 3, 0.1]}, "
                      "'mesh': {'model': 'builtin:cube', 'material': 'slide.material.json'}}}");
    room.settings->pipeline = REED_PIPELINE_FORWARD;

    ReedImage moving;
    for (int tick = 0; tick < 20; tick++) {
        REED_WRITE(room.world, stage_find("Box"), ReedTransform)->position.x += 0.11f;
        moving = darkroom_frame(&room);
    }
    ReedImage still = darkroom_still(&room);
    assert_true(darkroom_light(&still, 2, 0).y > 0.05f);
    assert_true(likeness(band(&moving, 0), band(&still, 0)) > 35);
}

/// One moves, and the camera passes the other. What shows through the third is followed instead.
static void test_a_blended_mesh_is_followed_where_it_shows_most(void **state) {
    (void)state;
    write_noise();
    const char *entities = LENS_CAMERA BLACK_SKY;
    static const struct {
        const char *name, *mode;
        float up, ahead, alpha;
    } boxes[] = {{"Carried", "blend", 4, 0, 0.9f},
                 {"Passed", "blend", 0, 0, 0.9f},
                 {"Behind", "opaque", -4, 0, 1},
                 {"Veil", "blend", -2, 5, 0.02f}};
    for (size_t i = 0; i < REED_COUNT(boxes); i++) {
        test_write(test_format("%zu.material.json", i),
                   json(test_format("{'unlit': true, 'base_color_map': 'noise.png', 'alpha_mode': "
                                    "'%s', 'base_color': [1, 1, 1, %g]}",
                                    boxes[i].mode, boxes[i].alpha)));
        entities = test_format(
            "%s{'name': '%s', 'components': {'transform': {'position': [0, %g, %g], 'scale': [3, "
            "%d, 0.1]}, "
            "'mesh': {'model': 'builtin:cube', 'material': '%zu.material.json'}}},",
            entities, boxes[i].name, boxes[i].up, boxes[i].ahead, boxes[i].ahead > 0 ? 2 : 3, i);
    }
    Darkroom room = open_temporal(entities);

    ReedImage moving;
    for (int tick = 0; tick < 12; tick++) {
        REED_WRITE(room.world, stage_find("Carried"), ReedTransform)->position.x += 0.1f;
        REED_WRITE(room.world, stage_find("Camera"), ReedTransform)->position.x -= 0.1f;
        moving = darkroom_frame(&room);
    }
    ReedImage still = darkroom_still(&room);
    for (int row = 0; row < 3; row++) {
        assert_true(darkroom_light(&still, 2, boxes[row].up).y > 0.05f);
        assert_true(likeness(band(&moving, boxes[row].up), band(&still, boxes[row].up)) > 35);
    }
}

/// The widths in pixels that the whole of a row adds up to, after the curve that frames are blended
/// under, which is all but straight for so dim a card.
static float row_width(const ReedImage *image, uint32_t row, float level) {
    float sum = 0;
    for (uint32_t x = 0; x < SIDE; x++) {
        sum += light_at(image, x, row, 0).y / level;
    }
    return sum;
}

static void test_a_still_covers_what_the_shapes_do_and_then_rests(void **state) {
    (void)state;
    Darkroom room = open_temporal(test_format(
        FLAT_CAMERA BLACK_SKY "%s",
        darkroom_card("Rod", reed_vec3(0.01f, 0, 0), (ReedVec2){0.375f / PIXELS_PER_METRE, 8},
                      reed_vec3(0.05f, 0.05f, 0.05f))));
    ReedImage first = darkroom_still(&room);
    assert_near(row_width(&first, SIDE / 2, 0.05f), 0.375, 0.04);

    darkroom_frame(&room);
    int frames = 1;
    for (; !reed_renderer_is_settled(room.renderer) && frames < 100; frames++) {
        reed_renderer_draw(room.renderer, SIDE, SIDE, (ReedTexture){0});
    }
    assert_int_equal(frames, 8);
    ReedImage second = darkroom_still(&room);
    assert_memory_equal(first.pixels, second.pixels, (size_t)SIDE * SIDE * 4);

    // In play the rod is missed by five frames in eight, and must not flicker for that.
    float least = INFINITY;
    float most = 0;
    for (int tick = 0; tick < 48; tick++) {
        ReedImage image = darkroom_frame(&room);
        least = tick < 40 ? least : fminf(least, row_width(&image, SIDE / 2, 0.05f));
        most = tick < 40 ? most : fmaxf(most, row_width(&image, SIDE / 2, 0.05f));
    }
    assert_near(least, 0.375, 0.08);
    assert_near(most, 0.375, 0.08);

    // Drawn at half the size, it is found again by more frames.
    room.settings->scale = 0.5f;
    ReedImage scaled = darkroom_still(&room);
    assert_near(row_width(&scaled, SIDE / 2, 0.05f), 0.375, 0.04);
    assert_true(likeness(scaled, first) > 45);
}

static void test_a_cut_keeps_nothing_and_a_change_shows_at_once(void **state) {
    (void)state;
    write_noise();
    Darkroom room = open_temporal(
        test_format(LENS_CAMERA BLACK_SKY "%s%s", write_card("Card", 0, "", "}", MOVES_JOINT),
                    darkroom_card("Lamp", reed_vec3(3, 0, 0), (ReedVec2){3, 3}, WHITE)));
    ReedEntity camera = stage_find("Camera");
    ReedImage first = darkroom_frame(&room);
    for (int tick = 0; tick < 12; tick++) {
        REED_WRITE(room.world, camera, ReedTransform)->position.x = 0.3f;
        darkroom_frame(&room);
    }

    REED_WRITE(room.world, stage_find("Lamp"), ReedMesh)->color = (ReedColor){0, 0, 0, 1};
    ReedImage dark = darkroom_frame(&room);
    assert_near(darkroom_light(&dark, 3, 0).y, 0, 0.003);

    REED_WRITE(room.world, stage_find("Lamp"), ReedMesh)->color = (ReedColor){1, 1, 1, 1};
    REED_WRITE(room.world, camera, ReedTransform)->position.x = 0;
    reed_entity_skip_interpolation(room.world, camera);
    ReedImage cut = darkroom_frame(&room);
    assert_memory_equal(first.pixels, cut.pixels, (size_t)SIDE * SIDE * 4);
}

/// The greatest difference in any channel, of the pixels left of a column.
static int worst_difference(const ReedImage *a, const ReedImage *b, uint32_t columns) {
    int worst = 0;
    for (uint32_t i = 0; i < SIDE * SIDE * 4; i++) {
        worst = i / 4 % SIDE < columns ? REED_MAX(worst, abs(a->pixels[i] - b->pixels[i])) : worst;
    }
    return worst;
}

/// Slides the box over the ground, to where it and its shadow are right of the picture's middle.
static ReedImage slide_box(const Darkroom *room, float metres_per_frame) {
    ReedImage image;
    for (int tick = -20; tick <= 0; tick++) {
        REED_WRITE(room->world, stage_find("Box"), ReedTransform)->position.x =
            2 + metres_per_frame * (float)tick;
        image = darkroom_frame(room);
    }
    return image;
}

static void test_a_shadow_and_the_foot_of_its_caster_leave_no_trail(void **state) {
    (void)state;
    Darkroom room = open_temporal(
        "{'components': {'transform': {'position': [0, 4, 7], 'rotation': [-30, 0, 0]}, 'camera': "
        "{}}},"
        "{'components': {'transform': {'rotation': [-35, 170, 0]}, 'light': {'type': "
        "'directional'}, 'environment': {'clouds': 0, 'intensity': 0.4}}},"
        "{'components': {'transform': {'scale': [30, 1, 30]}, 'mesh': {'model': 'builtin:plane'}}},"
        "{'name': 'Box', 'components': {'transform': {'position': [-4, 1, 0], 'scale': [1.5, 2, "
        "1]}, 'mesh': {'model': 'builtin:cube', 'color': [1, 0.2, 0.1]}}}");
    room.settings->sun_shadows = true;
    room.settings->shadow_filter = REED_SHADOW_FILTER_SMOOTH;

    ReedImage fast = slide_box(&room, 0.3f);
    ReedImage still = darkroom_still(&room);
    assert_true(light_at(&still, 68, 62, 1).y < light_at(&still, 40, 62, 1).y / 3);
    assert_int_in_range(worst_difference(&fast, &still, SIDE / 2), 0, 10);

    // A shadow that creeps is not smeared.
    assert_near(likeness(slide_box(&room, 0.02f), still), 99, 99 - 35);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_what_moves_stays_sharp_and_leaves_no_trail),
        cmocka_unit_test(test_a_vertex_function_is_followed_in_the_forward_pipeline),
        cmocka_unit_test(test_a_blended_mesh_is_followed_where_it_shows_most),
        cmocka_unit_test(test_a_still_covers_what_the_shapes_do_and_then_rests),
        cmocka_unit_test(test_a_shadow_and_the_foot_of_its_caster_leave_no_trail),
        cmocka_unit_test(test_a_cut_keeps_nothing_and_a_change_shows_at_once),
    };
    return RUN_TESTS(tests);
}
