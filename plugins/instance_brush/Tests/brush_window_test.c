// The brush in the editor's real window.
#include <editor_window.h>

#include <stdlib.h>

static const char set_up[] =
    "editor.viewport.set_view{pivot = {0, 0, 0}, yaw = 0, pitch = -60, distance = 20}\n"
    "editor.brush.configure{size = 2, interval = 1, object_size = 0.3, ring_color = '#00ff00'}\n";

/// The ground is red, ends 8 m from the origin, and has no collider.
static void start_on_ground(void) {
    write_project(
        "{'name': 'Sun', 'components': {'light': {'type': 'directional', 'shadows': false},"
        " 'transform': {'position': [0, 40, 0], 'rotation': [-60, 0, 0]}}},"
        "{'name': 'Ground', 'components': {'transform': {'scale': [16, 1, 16]},"
        " 'mesh': {'model': 'builtin:plane', 'color': [1, 0, 0]}}},"
        "{'name': 'Ledge', 'components': {'mesh': {'model': 'assets/ledge.obj'}}}");
    test_write("assets/ledge.obj", "v -1 -1 1\nv 1 -1 1\nv 0 -1 -1\nf 1 2 3\n");
    test_write("assets/blade.obj", "v -1 0 0\nv 1 0 0\nv 0 3 0\nf 1 2 3\n");
    test_write("set_up.lua", set_up);
    EDITOR_START(".", "--script", "set_up.lua");
}

static ReedVec2 in_picture(float right, float down) {
    ReedVec2 center = editor_center("viewport/picture");
    return (ReedVec2){center.x + right, center.y + down};
}

static bool reads(const char *label, const char *value) {
    return editor_has(test_format("readout/%s/%s", label, value));
}

static double field(const char *name) {
    return strtod(editor_text(test_format("brush/%s", name)), NULL);
}

static void hold(const char *action, const char *key) {
    XDOTOOL(action, key);
    editor_settle();
}

static uint32_t count_green_pixels(void) {
    ReedImage image = editor_capture();
    ReedVec2 corner = in_picture(-100, -100);
    uint32_t count = 0;
    for (uint32_t i = 0; i < 200 * 200; i++) {
        const uint8_t *pixel =
            reed_image_pixel(&image, (uint32_t)corner.x + i % 200, (uint32_t)corner.y + i / 200);
        count += pixel[1] > 200 && pixel[0] < 80 && pixel[2] < 80;
    }
    return count;
}

static void drop_a_model_and_take_up_the_brush(void) {
    editor_click("right tabs/brush");
    editor_click("bottom tabs/assets");
    editor_fill("assets/search", "blade.obj");
    editor_save_picture("brush-empty");
    editor_drag("assets/grid/blade.obj", "brush/layers");
    editor_point_at(in_picture(0, 0));
    assert_int_equal(count_green_pixels(), 0);
    editor_key("b");
    assert_true(editor_has("readout/blade") && editor_has("viewport/ring"));
    assert_true(count_green_pixels() > 100);
}

static void paint_and_erase(void) {
    // A press that lasts dabs again, so the area cap is what makes the count certain.
    editor_fill("brush/area_cap", "6");
    editor_key("ctrl+s");
    assert_string_equal(editor_text("document"), "main.scene.json");
    editor_click_at(in_picture(0, 0));
    assert_true(reads("Instances", "6") && reads("Under the brush", "6 of 6"));
    assert_string_equal(editor_text("document"), "main.scene.json *");
    editor_click_at(in_picture(0, 0));
    assert_true(editor_has("readout/The brush has its area cap of 6 instances under it"));

    editor_drag_between(in_picture(-70, 60), in_picture(70, 60));
    assert_false(reads("Instances", "6"));
    editor_save_picture("brush-painted");
    editor_key("ctrl+z");
    assert_true(reads("Instances", "6"));

    hold("keydown", "shift");
    assert_true(editor_has("readout/Erase"));
    editor_click_at(in_picture(0, 0));
    hold("keyup", "shift");
    assert_true(editor_has("readout/Paint") && reads("Instances", "0"));

    editor_click_at(in_picture(230, 40));
    assert_true(editor_has("readout/No ray hit: there is no collider or visible mesh there"));

    // A model that is saved again counts at once, with the brush still in hand.
    assert_false(editor_has("viewport/ring"));
    test_write("assets/ledge.obj", "v -90 -1 90\nv 90 -1 90\nv 0 -1 -90\nf 1 2 3\n");
    EDITOR_AWAIT(editor_has("viewport/ring"));
}

/// Presses a key, moves 50 points to the right, and ends with a button.
static void adjust(const char *key, bool is_fine, const char *button) {
    editor_point_at(in_picture(0, 0));
    editor_key(key);
    if (is_fine) {
        hold("keydown", "shift");
    }
    editor_point_at(in_picture(50, 0));
    editor_save_picture("brush-adjusting");
    XDOTOOL("click", button, "keyup", "shift");
    editor_settle();
}

static void adjust_each_setting(void) {
    // 50 points are a tenth of a range, and a hundredth with Shift.
    adjust("d", false, "1");
    adjust("shift+d", true, "1");
    adjust("shift+f", false, "1");
    adjust("shift+s", false, "1");
    assert_true(reads("Noise weight", "0.6") && reads("Noise strength", "1.05"));
    assert_true(reads("Density", "12") && reads("Object size", "0.37"));

    adjust("f", false, "3");
    assert_true(reads("Size", "2 m"));
    adjust("f", false, "1");
    assert_true(field("size") > 3);
    assert_true(reads("Instances", "0"));

    assert_true(reads("Colour", "#ffffff"));
    adjust("s", false, "3");
    assert_true(reads("Colour", "#ffffff"));
    adjust("s", false, "1");
    assert_false(reads("Colour", "#ffffff"));
}

static void change_layer_and_focus(void) {
    editor_click("brush/add_layer");
    editor_click("builtin:sphere");
    assert_true(editor_has("readout/sphere"));
    editor_key("Prior");
    assert_true(editor_has("readout/blade"));
    editor_key("Next");

    // The chosen layer outlasts putting the brush down.
    editor_key("b");
    assert_false(editor_has("readout/sphere"));
    editor_key("b");
    assert_true(editor_has("readout/sphere"));

    editor_point_at(in_picture(100, 0));
    editor_key("g");
    editor_click_at(in_picture(0, 0));
    editor_key("ctrl+s");
}

static void bring_a_layer_back(void) {
    editor_click("outliner/blade");
    editor_key("Delete");
    editor_click("right tabs/brush");
    assert_false(editor_has("brush/layers/blade"));
    editor_fill("assets/search", "blade.instances");
    editor_drag("assets/grid/blade.instances", "brush/layers/sphere");
    assert_true(editor_has("readout/blade"));
    editor_key("ctrl+s");
    editor_point_at(in_picture(0, 0));
}

static void every_key_does_its_job(void **state) {
    (void)state;
    start_on_ground();
    drop_a_model_and_take_up_the_brush();
    paint_and_erase();
    adjust_each_setting();
    change_layer_and_focus();
    bring_a_layer_back();

    editor_key("b");
    assert_false(editor_has("readout/blade"));
    assert_status(desktop_finish(true), 0);

    // The camera looks at what was to the right, and G left the grid alone. The ground gave its
    // red.
    const ReedJsonValue *view = parse_json(test_read(".reed/viewport.json"));
    assert_true(json_at(view, "settings.shows_grid")->boolean);
    assert_true(json_vec3(json_at(view, "views")->items, "pivot").x > 2);
    test_write("check.lua", "local all = editor.brush.instances('sphere')\n"
                            "assert(#all == 6 and all[1].color.r > 4 * all[1].color.g)");
    REED_OK("edit", "--script", "check.lua", "--headless");
}

static void rebind_size(void) {
    editor_key("ctrl+shift+p");
    editor_type("brush_size");
    editor_click("palette/brush_size/key");
    editor_key("r");
    editor_key("Escape");

    editor_key("r");
    assert_true(editor_has("adjusting/Size/2 m"));
    editor_key("Escape");
    editor_key("f");
    assert_false(editor_has("adjusting/Size/2 m"));

    // With the brush put down, the key is the viewport's still.
    editor_key("b");
    EDITOR_MENU("View", "Tools");
    assert_string_not_equal(editor_text("Rotate"), "checked");
    editor_key("Escape");
    editor_key("Escape");
    editor_key("r");
    EDITOR_MENU("View", "Tools");
    assert_string_equal(editor_text("Rotate"), "checked");
}

static void a_killed_editor_recovers_strokes_and_keys_can_be_rebound(void **state) {
    (void)state;
    start_on_ground();
    editor_key("b");
    editor_click("brush/add_layer");
    editor_click("assets/blade.obj");
    editor_fill("brush/area_cap", "5");
    editor_click_at(in_picture(-70, 60));
    editor_click_at(in_picture(70, 60));
    assert_true(reads("Instances", "10"));
    editor_kill();

    EDITOR_START(".");
    editor_click("recover/Recover");
    editor_key("b");
    assert_true(reads("Instances", "10"));
    editor_key("ctrl+z");
    assert_true(reads("Instances", "5"));
    rebind_size();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_does_its_job),
        cmocka_unit_test(a_killed_editor_recovers_strokes_and_keys_can_be_rebound),
    };
    return RUN_TESTS(tests);
}
