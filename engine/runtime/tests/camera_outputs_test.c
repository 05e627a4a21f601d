// Cameras that draw to a part of the window or to a texture, and that see only some layers.
#include "darkroom.h"

#define CAMERA(name, x, more) \
    "{'name': '" name "', 'components': {'transform': {'position': [" x ", 0, 20]}, 'camera': " \
    "{'projection': 'orthographic', 'size': 12, " more "}}},"

#define CARD(position, scale, more) \
    "{'components': {'transform': {'position': " position ", 'scale': " scale \
    "}, 'mesh': {'model': " \
    "'builtin:quad', " more "}}},"
#define FLAT "'material': 'flat.material.json', "

#define SPARKS \
    "{'components': {'transform': {'position': [0, 2, 0]}, 'particle_emitter': {'rate': 0, " \
    "'bursts': [{'count': 20}], 'speed': 0, 'gravity_scale': 0, 'size': 2, 'life': 9, " \
    "'render_layer': 'map'}}}"
#define IMAGE \
    "{'components': {'ui_element': {'anchor': 'top_left', 'size': [1, 1], 'relative_size': " \
    "[0.06, 0.08]}, 'ui_image': {'fit': 'stretch', 'image': 'feed.target.json'}}}"

static void assert_seen(const ReedImage *image, float right, float up, ReedVec3 light) {
    assert_vec3_near(darkroom_light(image, right, up), light, 0.03);
}

static Darkroom open_room(const char *const *entities) {
    const char *text = BLACK_SKY;
    for (; *entities; entities++) {
        text = test_format("%s%s", text, *entities);
    }

    Darkroom room = darkroom_open(text);
    reed_renderer_add_passes(room.renderer, stage_host());
    return room;
}

static const char *const shared_window[] = {
    CAMERA("Left", "0", "'area_size': [0.5, 1], 'hidden_layers': ['map']"),
    CAMERA("Right", "0", "'area_position': [0.5, 0], 'area_size': [0.5, 1], 'layers': ['map']"),
    CAMERA("Inset", "40", "'area_position': [0.375, 0], 'area_size': [0.25, 0.25], 'priority': 1"),
    CARD("[0, 0, 0]", "[2, 2, 1]", FLAT "'color': [1, 0, 0]"),
    CARD("[0, -3, 0]", "[2, 2, 1]", FLAT "'color': [0, 1, 0], 'render_layer': 'map'"),
    CARD("[40, 0, 0]", "[20, 20, 1]", FLAT "'color': [0, 0, 1]"),
    SPARKS,
    NULL};

static void test_cameras_share_the_window_and_each_sees_its_layers(void **state) {
    (void)state;
    Darkroom room = open_room(shared_window);
    ReedImage image = darkroom_still(&room);

    assert_seen(&image, -3, 0, reed_vec3(1, 0, 0));
    assert_seen(&image, -3, -3, reed_vec3(0, 0, 0));
    assert_seen(&image, -3, 2, reed_vec3(0, 0, 0));
    assert_seen(&image, 3, 0, reed_vec3(0, 0, 0));
    assert_seen(&image, 3, -3, reed_vec3(0, 1, 0));
    assert_true(darkroom_light(&image, 3, 2).x > 0.5f);
    assert_seen(&image, -1, 4.5f, reed_vec3(0, 0, 1));
    assert_seen(&image, 1, 4.5f, reed_vec3(0, 0, 1));
    assert_seen(&image, 0, 2.5f, reed_vec3(0, 0, 0));

    // The stage's window is 800 by 600.
    ReedVec2 pixel;
    ReedEntity right = stage_find("Right");
    assert_int_equal(reed_camera_current(room.world).index, stage_find("Left").index);
    assert_true(reed_camera_world_to_screen(room.world, right, reed_vec3(1, 3, 0), &pixel));
    assert_near(pixel.x, 650, 0.01);
    assert_near(pixel.y, 150, 0.01);
    assert_near(reed_camera_screen_to_ray(room.world, right, pixel).origin.x, 1, 1e-4);

    // What no camera covers is black.
    REED_WRITE(room.world, right, ReedCamera)->area_size.y = 0.25f;
    image = darkroom_frame(&room);
    assert_seen(&image, 3, -3, reed_vec3(0, 0, 0));
}

static const char *const spied_on[] = {
    FLAT_CAMERA,
    CAMERA("Spy", "100", "'target': 'feed.target.json', 'priority': 5"),
    CARD("[94, 3, 0]", "[12, 6, 1]", FLAT "'color': [0.5, 0, 0]"),
    CARD("[106, 0, 0]", "[12, 12, 1]", FLAT "'color': [0, 0.25, 0]"),
    CARD("[0, -3, 0]", "[4, 4, 1]", "'material': 'monitor.material.json'"),
    IMAGE,
    NULL};

static void test_a_camera_s_target_shows_on_a_material_and_in_the_ui(void **state) {
    (void)state;
    test_write("feed.target.json", json("{'format': 1, 'width': 128, 'height': 64}"));
    test_write("monitor.material.json",
               json("{'format': 1, 'unlit': true, 'base_color_map': 'Feed.target.json'}"));
    Darkroom room = open_room(spied_on);
    darkroom_frame(&room);
    ReedImage image = darkroom_still(&room);

    assert_seen(&image, -1, -2, reed_vec3(0.5f, 0, 0));
    assert_seen(&image, -1, -4, reed_vec3(0, 0, 0));
    assert_seen(&image, 1, -3, reed_vec3(0, 0.25f, 0));

    // The UI is laid out for the stage's window, of which the picture is the corner.
    assert_seen(&image, -4.5f, 4, reed_vec3(0.5f, 0, 0));
    assert_seen(&image, -1.5f, 3, reed_vec3(0, 0.25f, 0));

    // A material shows the picture of this frame, not of the last.
    ReedEntity spy = stage_find("Spy");
    REED_WRITE(room.world, spy, ReedCamera)->size = 1;
    REED_WRITE(room.world, spy, ReedCamera)->far = 1;
    image = darkroom_frame(&room);
    assert_seen(&image, 1, -3, reed_vec3(0, 0, 0));
}

static void test_a_bad_target_is_named(void **state) {
    (void)state;
    test_write("wide.target.json", "{\"format\": 1,\n\"width\": 99999}");
    write_project(CAMERA("Spy", "0", "'target': 'wide.target.json'"));
    ReedProcessResult result = REED("check");
    assert_int_not_equal(result.status, 0);
    assert_contains(result.log.data,
                    "\"wide.target.json\": line 2: \"width\" must be at most 4096");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_cameras_share_the_window_and_each_sees_its_layers),
        cmocka_unit_test(test_a_camera_s_target_shows_on_a_material_and_in_the_ui),
        cmocka_unit_test(test_a_bad_target_is_named),
    };
    return RUN_TESTS(tests);
}
