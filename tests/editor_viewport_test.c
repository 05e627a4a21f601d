// The viewport in the real window. It looks down -Z with no perspective, so that the place of
// everything in the picture is known.
#include "editor_window.h"

#define SCENE "scenes/main.scene.json"
#define SOUND REED_SOURCE_FOLDER "/samples/meadow/assets/sounds/tick.ogg"

/// The metres from the bottom of the picture to its top, at the editor's field of view of 50°.
#define DISTANCE 10
#define HEIGHT (2 * DISTANCE * tanf(reed_radians(25)))

static void open_scene(void) {
    write_project(
        "{'id': 'crate', 'name': 'Crate', 'components': {'transform': {'position': [-2, 0, 0]}, "
        "'mesh': {'model': 'builtin:cube'}}},"
        "{'id': 'arm', 'name': 'Arm', 'components': {'transform': {'position': [2, 0, 0], "
        "'rotation': [0, 0, 90], 'scale': [2, 2, 2]}}},"
        "{'id': 'ball', 'name': 'Ball', 'parent': 'arm', 'components': {'transform': {}, "
        "'mesh': {'model': 'builtin:sphere'}}},"
        "{'id': 'wall', 'name': 'Wall', 'components': {'transform': {'position': [2, 0, -3], "
        "'scale': [3, 3, 1]}, 'mesh': {'model': 'builtin:cube'}}},"
        "{'id': 'lamp', 'name': 'Lamp', 'components': {'transform': {'position': [0, 3, 0]}, "
        "'light': {'range': 1}}},"
        "{'id': 'spawn', 'name': 'Spawn', 'components': {'transform': {'position': [3.2, 0, -5]}, "
        "'spawner': {}}},"
        "{'id': 'eye', 'name': 'Eye', 'components': {'transform': {'position': [0, -3, 9]}, "
        "'camera': {}, 'pilot': {}}}");
    test_write("reed.json", json("{'format': 1, 'render': {'shadow_size': 256}}"));
    test_write("scripts/spawner.lua",
               "reed.component('spawner', {}, {icon = 'character', icon_in_viewport = true})");
    test_write("scripts/pilot.lua",
               "local Pilot = reed.component('pilot', {heard = ''})\n"
               "function Pilot:hear()\n"
               "  self.heard = self.heard .. #self.heard + 1\n"
               "  print('heard ' .. self.heard)\n"
               "end\n"
               "function Pilot:update()\n"
               "  local input = reed.input\n"
               "  if input.key_pressed('W') then self:hear() end\n"
               "  if input.key_released('W') then self:hear() end\n"
               "  if input.key_pressed('M') then input.capture_mouse() end\n"
               "  if input.key_pressed('Delete') then reed.find('Crate'):destroy() end\n"
               "  if input.mouse_pressed('left') and not input.mouse_captured() then\n"
               "    local at, size = input.mouse_position(), reed.window.size()\n"
               "    print(('click %d %d of %d %d'):format(at.x, at.y, size.x, size.y))\n"
               "  end\n"
               "end\n");
    test_write(
        "view.lua",
        test_format(
            "editor.viewport.set_view{yaw = 0, pitch = 0, distance = %d, "
            "orthographic = true}\n"
            "function face_lamp()\n"
            "  editor.viewport.set_view{pivot = {0, 3, 0}, yaw = 0, pitch = 0, distance = 1}\n"
            "end\n"
            "local function sign(n) return n > 0.01 and '+' or n < -0.01 and '-' or '0' end\n"
            "function way()\n"
            "  local at = editor.viewport.view().pivot\n"
            "  return sign(at.x) .. sign(at.y - 3) .. sign(at.z)\n"
            "end",
            DISTANCE));
    EDITOR_START("--script", "view.lua");
}

static float pixels_per_metre(void) {
    return (float)editor_find("viewport/picture").height / HEIGHT;
}

static ReedVec2 shifted(ReedVec2 point, float right, float up) {
    return (ReedVec2){point.x + right * pixels_per_metre(), point.y - up * pixels_per_metre()};
}

static ReedVec2 seen(float x, float y) {
    return shifted(editor_center("viewport/picture"), x, y);
}

static bool is_selected(const char *name) {
    return strcmp(editor_text(test_format("outliner/%s", name)), "selected") == 0;
}

static const ReedJsonValue *saved(void) {
    editor_key("ctrl+s");
    REED_OK("play", "--headless", "--ticks=0", "--dump=state.json");
    return parse_json(test_read("state.json"));
}

static ReedVec3 saved_position(const char *name) {
    return json_vec3(dumped_entity(saved(), name), "world_position");
}

static void hold(const char *action, const char *what) {
    XDOTOOL(action, what);
    editor_settle();
}

/// The spawner stands behind the wall.
static void check_hidden_icon(void) {
    assert_false(editor_has("viewport/icon/Spawn"));
    editor_click_at(seen(3.2f, 0));
    assert_true(is_selected("Wall"));

    editor_key("h");
    editor_click("viewport/icon/Spawn");
    editor_key("alt+h");
    assert_true(is_selected("Spawn") && editor_has("viewport/icon/Spawn"));
    editor_click_at(seen(-3, -2));
    assert_false(editor_has("viewport/icon/Spawn"));
}

static void check_selecting(void) {
    check_hidden_icon();

    // The corner of the ball's box shows the wall.
    editor_click_at(seen(2.85f, 0.85f));
    assert_true(is_selected("Wall"));
    editor_key("ctrl+l");
    editor_click_at(seen(2.85f, -0.85f));
    assert_false(is_selected("Wall"));

    editor_click("viewport/icon/Lamp");
    assert_true(is_selected("Lamp"));
    editor_click_at(seen(-2, 0));
    editor_key("h");
    editor_click_at(seen(-2.3f, -0.3f));
    assert_false(is_selected("Crate"));
    editor_key("alt+h");

    editor_drag_between(seen(-3, -1), seen(3, 2));
    assert_true(is_selected("Crate") && !is_selected("Lamp") && !is_selected("Wall"));
    assert_near(editor_center("viewport/gizmo/center").x, seen(0, 0).x, 1);

    // The outline is orange, just outside the crate.
    ReedImage picture = editor_capture();
    ReedVec2 edge = seen(-2.5f, 0.3f);
    assert_true(light_at(&picture, (uint32_t)edge.x - 1, (uint32_t)edge.y, 0).z < 0.1f);
    editor_save_picture("viewport-selection");
}

static void check_moving(void) {
    // Both move, though the ball's parent is turned and scaled, and one step undoes it.
    ReedVec2 handle = editor_center("viewport/gizmo/x");
    editor_key("y");
    editor_drag_between(handle, shifted(handle, 1.4f, 1));
    const ReedJsonValue *state = saved();
    assert_vec3_near(json_vec3(dumped_entity(state, "Crate"), "world_position"),
                     reed_vec3(-0.5f, 0, 0), 0);
    assert_vec3_near(json_vec3(dumped_entity(state, "Ball"), "components.transform.position"),
                     reed_vec3(0, -0.75f, 0), 0);

    editor_key("ctrl+z");
    assert_vec3_near(saved_position("Ball"), reed_vec3(2, 0, 0), 0);
    const char *before = test_read(SCENE).text;

    editor_point_at(editor_center("viewport/gizmo/y"));
    hold("mousedown", "1");
    editor_point_at(seen(1, 3));
    assert_true(editor_center("viewport/gizmo/y").y < seen(0, 2).y);
    editor_key("Delete");
    editor_key("Escape");
    hold("mouseup", "1");
    assert_true(is_selected("Crate"));
    editor_key("ctrl+s");
    assert_string_equal(test_read(SCENE).text, before);
}

static void check_turning_and_scaling(void) {
    // A quarter turn about the middle of the two.
    editor_key("r");
    ReedVec2 center = seen(0, 0);
    ReedVec2 grip = {center.x + 54, center.y + 54};
    editor_drag_between(grip, (ReedVec2){center.x + 54, center.y - 54});
    assert_vec3_near(saved_position("Crate"), reed_vec3(0, -2, 0), 1e-4);
    editor_key("ctrl+z");

    editor_key("c");
    editor_click_at(seen(-2.3f, -0.3f));
    center = seen(-2, 0);
    editor_drag_between((ReedVec2){center.x + 60, center.y}, (ReedVec2){center.x + 120, center.y});
    assert_vec3_near(json_vec3(dumped_entity(saved(), "Crate"), "components.transform.scale"),
                     reed_vec3(2, 1, 1), 0);
}

static ReedVec3 light_on(ReedVec2 point) {
    ReedImage picture = editor_capture();
    return light_at(&picture, (uint32_t)point.x, (uint32_t)point.y, 1);
}

/// The side of the ball's box crosses the wall here.
static void check_debug_menu(void) {
    ReedVec3 wall = light_on(seen(3, 0.85f));
    EDITOR_MENU("Debug", "Bounds");
    assert_true(reed_vec3_distance(light_on(seen(3, 0.85f)), wall) > 0.1f);
    EDITOR_MENU("Debug", "Bounds");
    assert_vec3_near(light_on(seen(3, 0.85f)), wall, 0.02);
}

/// The crate is selected, and has the scaling gizmo.
static void check_moving_again_and_deleting(void) {
    editor_key("t");
    ReedVec2 handle = editor_center("viewport/gizmo/y");
    editor_drag_between(handle, shifted(handle, 0, 1));
    assert_vec3_near(saved_position("Crate"), reed_vec3(-2, 1, 0), 0);

    editor_key("Delete");
    assert_false(editor_has("outliner/Crate"));
}

/// Flies from in front of the lamp until that is out of sight. `way` has the sign of each axis.
static void check_flying(const char *x, const char *y, const char *z, const char *way) {
    editor_fill("console/prompt", "face_lamp()");
    assert_true(editor_has("viewport/icon/Lamp"));
    editor_point_at(seen(0, -3));
    XDOTOOL("mousedown", "3", "keydown", x, "keydown", y, "keydown", z);
    EDITOR_AWAIT(!editor_has("viewport/icon/Lamp"));
    XDOTOOL("keyup", x, "keyup", y, "keyup", z, "mouseup", "3");
    editor_settle();

    editor_fill("console/prompt", "print(way())");
    assert_true(editor_has(test_format("console/lines/%s", way)));
}

static void test_entities_are_selected_and_moved(void **state) {
    (void)state;
    open_scene();
    check_debug_menu();
    check_selecting();
    check_moving();
    check_turning_and_scaling();
    check_moving_again_and_deleting();
    editor_key("ctrl+s");

    double shown = editor_figure("shown");
    editor_settle();
    editor_settle();
    assert_near(editor_figure("shown"), shown, 0);

    editor_click("bottom tabs/console");
    check_flying("a", "e", "w", "-+-");
    check_flying("d", "q", "s", "+-+");
    assert_status(desktop_finish(true), 0);
}

static const ReedJsonValue *remembered_view(void) {
    const ReedJsonValue *file = parse_json(test_read(".reed/viewport.json"));
    return reed_json_member(json_at(file, "views"), SCENE);
}

static void test_the_camera_is_steered_and_remembered(void **state) {
    (void)state;
    open_scene();

    // Panning and zooming take the lamp's icon along with the pointer.
    ReedVec2 lamp = editor_center("viewport/icon/Lamp");
    ReedVec2 target = {lamp.x - 90, lamp.y + 60};
    editor_point_at(lamp);
    XDOTOOL("keydown", "shift", "mousedown", "2");
    editor_point_at(target);
    XDOTOOL("mouseup", "2", "keyup", "shift", "click", "4", "click", "4");
    editor_settle();
    assert_near(editor_center("viewport/icon/Lamp").x, target.x, 2);
    assert_near(editor_center("viewport/icon/Lamp").y, target.y, 2);

    // F frames what was clicked, however soon it follows.
    editor_click("outliner/Wall");
    lamp = editor_center("viewport/icon/Lamp");
    editor_point_at(lamp);
    XDOTOOL("click", "--delay", "0", "1", "key", "--delay", "0", "f");
    editor_settle();
    assert_near(editor_center("viewport/icon/Lamp").x, seen(0, 0).x, 1);

    // The middle button orbits, and the right one looks about, each away from the axis.
    for (int button = 2; button <= 3; button++) {
        editor_click("viewport/compass/+z");
        float level = editor_center("viewport/compass/+z").y;
        editor_point_at(seen(0, -3));
        hold("mousedown", test_format("%d", button));
        XDOTOOL("mousemove_relative", "0", "60", "mouseup", test_format("%d", button));
        editor_settle();
        assert_true(editor_center("viewport/compass/+y").y < level - 20);
        assert_true(fabsf(editor_center("viewport/compass/+z").y - level) > 3);
    }

    editor_key("f");
    editor_click("viewport/compass/+x");
    editor_click("viewport/compass/projection");

    // From +X, D flies towards -Z. Q flies down, and does not choose the tool that it otherwise
    // does.
    editor_point_at(seen(0, -3));
    XDOTOOL("mousedown", "3", "keydown", "d", "keydown", "q");
    EDITOR_AWAIT(!editor_has("viewport/icon/Lamp"));
    XDOTOOL("keyup", "d", "keyup", "q", "mouseup", "3");
    editor_settle();
    EDITOR_MENU("View", "Tools");
    assert_string_equal(editor_text("menu/Tools/Move"), "checked");
    editor_key("Escape");
    assert_status(desktop_finish(true), 0);

    ReedVec3 pivot = json_vec3(remembered_view(), "pivot");
    assert_near(pivot.x, 0, 1e-3);
    assert_true(pivot.y < 3 && pivot.z < 0);
    assert_near(json_at(remembered_view(), "yaw")->number, 90, 0);

    test_write("recall.lua", "print(editor.viewport.view().yaw)");
    assert_string_equal(REED_OK("edit", "--headless", "--script=recall.lua").output.data, "90.0\n");
}

static void test_the_game_has_input_only_while_the_viewport_does(void **state) {
    (void)state;
    open_scene();
    const char *before = test_read(SCENE).text;
    EditorPlace picture = editor_find("viewport/picture");
    editor_click_at(seen(-2, 0));
    editor_key("F5");

    // Neither of these keys is the editor's now, and a held key is let go with the focus.
    editor_click_at((ReedVec2){(float)picture.x + 30, (float)picture.y + 40});
    editor_key("Delete");
    editor_key("ctrl+w");
    editor_key("m");
    hold("keydown", "w");
    EDITOR_AWAIT(editor_has("viewport/Shift+Esc frees the mouse"));
    editor_save_picture("viewport-playing");

    editor_key("shift+Escape");
    assert_true(editor_has("viewport/Click to control the game"));
    hold("keyup", "w");
    editor_key("w");

    editor_key("F7");
    editor_key("F10");
    editor_key("F10");

    // The paused game's ball can be selected and moved, through the editor's camera.
    editor_key("F9");
    editor_click_at(seen(2, 0));
    ReedVec2 handle = editor_center("viewport/gizmo/x");
    editor_drag_between(handle, shifted(handle, -3, 0));
    assert_near(editor_center("viewport/gizmo/center").x, seen(-1, 0).x, 2);

    editor_key("F8");
    assert_true(is_selected("Crate"));
    assert_null(strchr(editor_title(), '*'));

    ReedProcessResult result = assert_status(desktop_finish(true), 0);
    assert_contains(result.log.data,
                    test_format("click 30 40 of %d %d", picture.width, picture.height));

    // W went down twice in the game, once with Ctrl, and came up as often.
    const char *last = strstr(result.log.data, "heard 1234");
    assert_non_null(last);
    assert_null(strstr(last, "heard 12345"));
    assert_string_equal(test_read(SCENE).text, before);
}

static void test_a_sound_is_dropped_and_a_games_button_is_clicked(void **state) {
    (void)state;
    write_project("{'name': 'Eye', 'components': {'camera': {}}},"
                  "{'components': {'transform': {'position': [0, 1, 0], 'scale': [9, 2, 9]}, "
                  "'mesh': {'model': 'builtin:cube'}}},"
                  "{'components': {'ui_button': {}, 'bell': {}, "
                  "'ui_element': {'anchor': 'top_left', 'size': [200, 100]}}}");
    test_write("reed.json", json("{'format': 1, 'render': {'shadow_size': 64}}"));
    test_write("scripts/bell.lua", "local Bell = reed.component('bell', {})\n"
                                   "function Bell:on_click() print('rung') end\n");
    test_write_bytes("assets/coin.ogg", test_read(SOUND));
    test_write("view.lua", "editor.viewport.set_view{pivot = {3, 0, 1}, pitch = -90, "
                           "orthographic = true}");
    EDITOR_START("--script", "view.lua");

    // It lands on top of the cube.
    EDITOR_AWAIT(editor_has("assets/grid/coin.ogg"));
    editor_drag("assets/grid/coin.ogg", "viewport/picture");
    const ReedJsonValue *coin = dumped_entity(saved(), "coin");
    assert_string_equal(json_at(coin, "components.audio_emitter.sound")->string.text,
                        "assets/coin.ogg");
    assert_vec3_near(json_vec3(coin, "world_position"), reed_vec3(3, 2, 1), 0.1);

    // The first click misses the button, which is in the picture's corner and not the window's.
    EditorPlace picture = editor_find("viewport/picture");
    editor_click("bottom tabs/console");
    editor_key("F5");
    editor_click("viewport/picture");
    editor_click_at((ReedVec2){(float)picture.x + 20, (float)picture.y + 10});
    EDITOR_AWAIT(editor_has("console/lines/rung"));
    editor_key("F8");

    const char *log = assert_status(desktop_finish(true), 0).log.data;
    assert_null(strstr(strstr(log, "rung") + 1, "rung"));
}

static float brightness_in_middle(void) {
    ReedImage picture = editor_capture();
    ReedVec2 middle = editor_center("viewport/picture");
    return light_at(&picture, (uint32_t)middle.x + 9, (uint32_t)middle.y + 9, 2).y;
}

static void test_a_prefab_is_lent_a_sun_and_saved_assets_show(void **state) {
    (void)state;
    write_project("{'name': 'Box', 'prefab': 'box.prefab.json'}");
    test_write("reed.json", json("{'format': 1, 'render': {'shadow_size': 256}}"));
    test_write("box.prefab.json",
               json("{'entities': [{'components': {'mesh': {'model': 'builtin:cube'}}}]}"));
    test_write("view.lua", "local view = {yaw = 0, pitch = 0, distance = 2}\n"
                           "editor.viewport.set_view(view) editor.open_prefab(editor.find('Box'))\n"
                           "editor.viewport.set_view(view)");
    EDITOR_START("--script", "view.lua");

    float lit = brightness_in_middle();
    editor_key("alt+Left");
    assert_true(brightness_in_middle() < lit / 1.5f);

    // A save of a file that a model uses shows with no input.
    test_write("box.prefab.json",
               json("{'entities': [{'components': {'mesh': {'model': 'wall.obj'}}}]}"));
    test_write("wall.mtl", "newmtl glow\nKd 0 0 0\nKe 0 9 0\n");
    test_write("wall.obj", "mtllib wall.mtl\nusemtl glow\nv -9 -9 1\nv 9 -9 1\nv 0 9 1\nf 1 2 3\n");
    EDITOR_AWAIT(brightness_in_middle() > 0.7f);
    test_write("wall.mtl", "newmtl glow\nKd 0 0 0\n");
    EDITOR_AWAIT(brightness_in_middle() < 0.2f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_entities_are_selected_and_moved),
        cmocka_unit_test(test_the_camera_is_steered_and_remembered),
        cmocka_unit_test(test_the_game_has_input_only_while_the_viewport_does),
        cmocka_unit_test(test_a_sound_is_dropped_and_a_games_button_is_clicked),
        cmocka_unit_test(test_a_prefab_is_lent_a_sun_and_saved_assets_show),
    };
    return RUN_TESTS(tests);
}
