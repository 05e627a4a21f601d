// The inspector in the real window. What it did is read from the files that it saves.
#include "editor_window.h"

#define SCENE "scenes/main.scene.json"

static const ReedJsonValue *saved(const char *file, const char *path) {
    editor_key("ctrl+s");
    return json_at(parse_json(test_read(file)), path);
}

/// As JSON with no spaces, and with single quotes.
static const char *brief(const ReedJsonValue *value) {
    ReedJsonWriter writer = {0};
    reed_json_write_tree(&writer, value);
    char *text = reed_arena_allocate(test_arena(), writer.text.length + 1);
    for (size_t i = 0, length = 0; i < writer.text.length; i++) {
        if (!strchr(" \n", writer.text.text[i])) {
            text[length++] = (char)(writer.text.text[i] == '"' ? '\'' : writer.text.text[i]);
        }
    }
    reed_text_free(&writer.text);
    return text;
}

#define assert_saved(file, path, expected) assert_string_equal(brief(saved(file, path)), expected)
#define assert_shows(path, expected) assert_string_equal(editor_text("inspector/" path), expected)

static void drag_right(const char *path, float distance) {
    ReedVec2 from = editor_center(path);
    editor_drag_between(from, (ReedVec2){from.x + distance, from.y});
}

static void choose(const char *button, const char *search) {
    editor_click(button);
    editor_type(search);
    editor_key("Return");
}

static void turn_wheel(const char *button, const char *notches) {
    // "inspector" alone would find the tab, over which the wheel does nothing.
    ReedVec2 tab = editor_center("right tabs/inspector");
    editor_point_at((ReedVec2){tab.x, tab.y + 200});
    XDOTOOL("click", "--repeat", notches, "--delay", "0", button);
    editor_settle();
}

static void scroll_to(const char *path) {
    for (int turns = 0; turns < 10 && (!editor_has(path) || editor_find(path).height < 20);
         turns++) {
        turn_wheel("5", "1");
    }
}

static void scroll_to_top(void) {
    turn_wheel("4", "10");
}

static const char *tooltip_of(const char *path) {
    editor_point_at(editor_center(path));
    EDITOR_AWAIT(editor_has("tooltip"));
    return editor_text("tooltip");
}

static void check_numbers(void) {
    editor_fill("inspector/position/x", "2*3");
    editor_fill("inspector/light/intensity", "-5");
    assert_saved(SCENE, "entities.0.components",
                 "{'transform':{'position':[6,1,0]},'light':{'intensity':0,'range':4}}");

    // However many frames a drag takes, one undo takes it back.
    drag_right("inspector/position/y", 40);
    assert_true(saved(SCENE, "entities.0.components.transform.position.1")->number > 1.3);
    editor_key("ctrl+z");
    assert_shows("position/y", "1");
    assert_shows("light/intensity", "0");

    editor_click("inspector/light/range/reset field");
    assert_saved(SCENE, "entities.0.components.light", "{'intensity':0}");
    assert_contains(tooltip_of("inspector/light/range/row label"), "has faded to nothing");
}

/// Past a pitch of 90, the degrees that a quaternion gives would flip the other two axes.
static void check_rotation(void) {
    editor_fill("inspector/rotation/x", "80");
    drag_right("inspector/rotation/x", 60);
    editor_fill("inspector/rotation/y", "400");
    ReedVec3 degrees = json_vec3(saved(SCENE, "entities.0.components.transform"), "rotation");
    assert_vec3_near(degrees, reed_vec3(110, 400, 0), 2);

    editor_click("outliner/Bare");
    editor_click("outliner/Lamp");
    assert_shows("rotation/y", "400");
    assert_shows("rotation/z", "0");
}

static void check_choices(void) {
    assert_false(editor_has("inspector/light/inner_angle"));
    editor_click("inspector/light/type");
    editor_click("inspector/type/Spot");
    assert_true(editor_has("inspector/light/inner_angle"));

    editor_click("inspector/light/color");
    EditorPlace picker = editor_find("inspector/color/picker");
    editor_click_at((ReedVec2){(float)picker.x + 150, (float)picker.y + 10});
    editor_save_picture("inspector-color");
    editor_key("Escape");
    ReedVec3 color = json_vec3(saved(SCENE, "entities.0.components.light"), "color");
    assert_true(color.x > 0.7f && color.y < 0.2f && color.z < 0.2f);

    editor_click("inspector/light/is enabled");
    editor_fill("inspector/entity/name", "Torch ###%s");
    assert_saved(SCENE, "entities.0.disabled", "['light']");
    assert_true(editor_has("outliner/Torch ###%s"));
}

static void check_components(void) {
    editor_click("outliner/Bare");
    assert_contains(editor_text("inspector/weather/paragraph"), "It is kept");
    choose("inspector/add component", "rig bod");
    editor_fill("inspector/rigid_body/mass", "7");
    scroll_to("inspector/rigid_body/lock_position/y");
    editor_click("inspector/rigid_body/lock_position/y");
    scroll_to_top();
    assert_saved(SCENE, "entities.1.components",
                 "{'rigid_body':{'mass':7,'lock_position':{'y':true}},'weather':{'rain':3}}");

    editor_click("inspector/rigid_body/section menu");
    editor_click("inspector/rigid_body/Reset");
    assert_saved(SCENE, "entities.1.components.rigid_body", "{}");
    editor_right_click("inspector/rigid_body/section header");
    editor_click("inspector/rigid_body/Remove Component");
    assert_saved(SCENE, "entities.1.components", "{'weather':{'rain':3}}");
}

static void check_several(void) {
    editor_click("outliner/Left");
    editor_click_holding("outliner/Right", "ctrl");
    assert_shows("position/x", "mixed");
    assert_shows("position/y", "5");
    assert_shows("rotation/x", "0");
    assert_shows("rotation/y", "mixed");
    assert_true(editor_has("inspector/light/range") && !editor_has("inspector/camera/fov"));
    editor_save_picture("inspector-several");

    editor_fill("inspector/position/z", "9");
    editor_fill("inspector/rotation/x", "30");
    assert_saved(SCENE, "entities.2.components.transform",
                 "{'position':[1,5,9],'rotation':[30,10,0]}");
    assert_saved(SCENE, "entities.3.components.transform",
                 "{'position':[2,5,9],'rotation':[30,200,0]}");

    // A tag names one entity, so this is refused for both.
    editor_fill("inspector/entity/tag", "twin");
    assert_contains(editor_text("inspector/refusal/paragraph"), "a tag names one entity");
    editor_key("ctrl+z");
    assert_saved(SCENE, "entities.2.components.transform.rotation", "[0,10,0]");
    assert_saved(SCENE, "entities.3.components.transform.rotation", "[0,200,0]");
    assert_null(strstr(test_read(SCENE).text, "twin"));
}

static void fields_of_one_entity_and_of_several_are_edited(void **state) {
    (void)state;
    write_project("{'name': 'Lamp', 'components': {'transform': {'position': [0, 1, 0]}, "
                  "'light': {'range': 4}}},"
                  "{'name': 'Bare', 'components': {'weather': {'rain': 3}}},"
                  "{'name': 'Left', 'components': {'light': {}, 'transform': "
                  "{'position': [1, 5, 3], 'rotation': [0, 10, 0]}}},"
                  "{'name': 'Right', 'components': {'light': {}, 'camera': {}, 'transform': "
                  "{'position': [2, 5, 4], 'rotation': [0, 200, 0]}}}");
    EDITOR_START(".");
    editor_click("outliner/Lamp");
    check_numbers();
    check_rotation();
    check_choices();
    check_components();
    check_several();
    assert_status(desktop_finish(true), 0);
}

static void check_references(void) {
    assert_shows("guard/cry", "Missing: gone.wav");
    choose("inspector/guard/cry", "halt");
    editor_drag("outliner/Gate", "inspector/guard/post");
    assert_saved(SCENE, "entities.0.components.guard", "{'cry':'assets/halt.wav','post':'gate'}");

    editor_click("inspector/cry/clear");
    editor_drag("assets/grid/note.txt", "inspector/guard/cry");
    assert_shows("guard/cry", "None");
    editor_drag("assets/grid/halt.wav", "inspector/guard/cry");
    choose("inspector/guard/post", "lam");
    assert_saved(SCENE, "entities.0.components.guard", "{'cry':'assets/halt.wav','post':'lamp'}");
    assert_contains(tooltip_of("inspector/guard/pace/row label"), "Metres a second, 100%.");
}

static void check_lists(void) {
    choose("inspector/words/add item", "one");
    choose("inspector/words/add item", "two");
    choose("inspector/words/add item", "three");
    editor_drag("inspector/words/3/row label", "inspector/words/1/row label");
    assert_saved(SCENE, "entities.0.components.guard.words", "['three','one','two']");
    editor_save_picture("inspector-script");

    editor_click("inspector/words/2/remove item");
    editor_fill("inspector/words/2/words", "four");
    assert_saved(SCENE, "entities.0.components.guard.words", "['three','four']");
}

static void check_overrides(void) {
    editor_click("outliner/Lamp/arrow");
    editor_click("outliner/Bulb");
    assert_shows("prefab/source", "Inside lamp");
    assert_shows("prefab/overrides", "No Overrides");
    assert_false(editor_has("inspector/range/revert field"));

    editor_fill("inspector/light/range", "8");
    editor_fill("inspector/light/intensity", "3");
    editor_click("inspector/prefab/overrides");
    assert_true(editor_has("inspector/Bulb: Light \u203a Intensity/Apply"));
    editor_save_picture("inspector-prefab");
    editor_key("Escape");

    editor_click("inspector/range/revert field");
    assert_shows("light/range", "4");
    editor_right_click("inspector/light/intensity/row label");
    editor_click("inspector/Apply to Prefab");
    assert_saved("prefabs/lamp.prefab.json", "entities.1.components.light",
                 "{'intensity':3,'range':4}");
    assert_null(strstr(test_read(SCENE).text, "overrides"));

    editor_click("inspector/prefab/open");
    assert_contains(editor_title(), "lamp.prefab.json");
    EDITOR_MENU("Prefab", "Leave Prefab");
}

static void check_playing(void) {
    editor_click("outliner/Guard");
    editor_click("toolbar/play");
    assert_true(editor_has("inspector/Running game: changes end at Stop"));
    editor_fill("inspector/guard/pace", "50");
    editor_fill("inspector/words/1/words", "live");
    EDITOR_AWAIT(editor_has("outliner/live at 50"));
    assert_shows("position/x", "50");
    editor_save_picture("inspector-playing");

    editor_click("toolbar/stop");
    assert_shows("guard/pace", "1.5");
    assert_null(strchr(editor_title(), '*'));
}

static void scripts_prefabs_and_the_running_game_are_edited(void **state) {
    (void)state;
    write_project("{'name': 'Guard', 'components': {'guard': {'cry': 'assets/gone.wav'}}},"
                  "{'id': 'gate', 'name': 'Gate'},"
                  "{'id': 'lamp', 'name': 'Lamp', 'prefab': 'prefabs/lamp.prefab.json'}");
    test_write("prefabs/lamp.prefab.json",
               json("{'format': 1, 'entities': [{'id': 'post', 'name': 'Post'}, {'id': 'bulb', "
                    "'name': 'Bulb', 'parent': 'post', 'components': {'light': {'range': 4}}}]}"));
    test_write(
        "scripts/guard.lua",
        "---@field pace number Metres a second, 100%.\r\n"
        "local Guard = reed.component('guard', {pace = 1.5, cry = reed.field.asset('sound'),\n"
        "  post = reed.field.entity(), words = reed.field.list('string')})\n"
        "function Guard:update()\n"
        "  self.entity.transform.position = reed.vec3(self.pace, 0, 0)\n"
        "  self.entity.name = ('%s at %g'):format(self.words[1], self.pace)\n"
        "end\n");
    test_write("assets/halt.wav", "");
    test_write("assets/note.txt", "");

    EDITOR_START(".");
    editor_click("outliner/Guard");
    check_references();
    check_lists();
    check_overrides();
    check_playing();
    assert_status(desktop_finish(true), 0);
}

#define MACHINE "assets/hero.machine.json"

static void check_machine(void) {
    editor_click("assets/grid/hero.machine.json");
    EDITOR_AWAIT(editor_has("inspector/problem/transitions \u203a 1 \u203a to"));
    assert_contains(editor_text("inspector/problem/paragraph"), "\"rnu\"");

    editor_click("inspector/transitions/1/row label");
    editor_click("inspector/to/choose");
    assert_true(editor_has("inspector/choices/idle"));
    editor_save_picture("inspector-machine");
    editor_click("inspector/choices/run");
    EDITOR_AWAIT(!editor_has("inspector/problem/paragraph"));
    editor_click("inspector/transitions/1/row label");

    editor_click("inspector/states/2/row label");
    editor_fill("inspector/states/2/name", "IDLE");
    assert_contains(editor_text("inspector/refusal/paragraph"), "in this list already");
    editor_fill("inspector/states/2/name", "dash");
    editor_click("inspector/states/2/row label");
    editor_click("inspector/parameters/1/row label");
    editor_fill("inspector/parameters/1/name", "pace");
    assert_saved(MACHINE, "transitions", "[{'from':'idle','to':'dash','when':['notpace<1']}]");

    editor_key("ctrl+z");
    editor_key("ctrl+z");
    assert_saved(MACHINE, "states", "{'idle':{},'run':{}}");
    assert_saved(MACHINE, "transitions.0.to", "'run'");
}

static void check_settings(void) {
    EDITOR_MENU("Edit", "Project Settings");
    editor_fill("inspector/project/tick_rate", "5000");
    editor_click("inspector/levels/add item");
    editor_click("inspector/choices/main.scene.json");
    scroll_to("inspector/buses/add item");
    choose("inspector/buses/add item", "voices");
    editor_save_picture("inspector-settings");

    scroll_to_top();
    editor_click("inspector/save");
    const ReedJsonValue *project = parse_json(test_read("reed.json"));
    assert_string_equal(brief(json_at(project, "tick_rate")), "1000");
    assert_string_equal(brief(json_at(project, "levels")), "['scenes/main.scene.json']");
    assert_string_equal(brief(json_at(project, "audio.buses")), "{'voices':{}}");
}

static bool sees(ReedVec2 point, float green, float blue) {
    ReedImage image = editor_capture();
    ReedVec3 light = light_at(&image, (uint32_t)point.x, (uint32_t)point.y, 2);
    return reed_vec3_distance(light, reed_vec3(0, green, blue)) < 0.2f;
}

static void check_material(void) {
    editor_click("outliner/Wall");
    editor_drag("assets/grid/paint.material.json", "inspector/mesh/material");
    ReedVec2 wall = editor_center("viewport/gizmo/center");
    wall = (ReedVec2){wall.x - 45, wall.y - 20};
    EDITOR_AWAIT(sees(wall, 0, 0.9f));
    test_write("assets/paint.material.json", json("{'format': 1, 'base_color': [0, 0, 0], "
                                                  "'roughness': 1, 'emissive': [0, 1, 0]}"));
    EDITOR_AWAIT(sees(wall, 0.9f, 0));

    editor_click("inspector/material/go to");
    scroll_to("inspector/emissive_strength");
    editor_fill("inspector/emissive_strength", "0");
    EDITOR_AWAIT(sees(wall, 0, 0));
    editor_key("ctrl+z");
    EDITOR_AWAIT(sees(wall, 0.9f, 0));

    scroll_to("inspector/tiling/x");
    editor_fill("inspector/tiling/x", "3");
    editor_save_picture("inspector-material");
    assert_saved("assets/paint.material.json", "tiling", "[3,1]");
    scroll_to_top();
    editor_click("inspector/back");
    assert_shows("mesh/material", "paint");
}

#define DYE(result) \
    "/// How green.\n@parameter @range(0, 1) var green: f32 = 1.0;\n" \
    "@parameter @color var tint: vec3f = vec3f(1.0, 0.5, 0.0);\n@parameter var mask: " \
    "texture_2d<f32>;\n" \
    "fn surface(given: Surface, point: Point) -> Surface {\n" \
    "var it = given; it.base_color *= 0.0; it.metallic = 1.0; it.emissive = " result \
    "; return it; }"

static void check_shader(void) {
    editor_drag("assets/grid/dye.material.json", "inspector/mesh/material");
    ReedVec2 wall = editor_center("viewport/gizmo/center");
    wall = (ReedVec2){wall.x - 45, wall.y - 20};
    EDITOR_AWAIT(sees(wall, 0.9f, 0));
    test_write("assets/dye.wgsl", DYE("vec3f(0.0, 0.0, green)"));
    EDITOR_AWAIT(sees(wall, 0, 0.9f));

    scroll_to("inspector/appearance/green");
    editor_fill("inspector/appearance/green", "0");
    EDITOR_AWAIT(sees(wall, 0, 0));
    editor_save_picture("inspector-appearance");
    assert_saved(SCENE, "entities.0.components.appearance", "{'parameters':{'green':0}}");
    editor_click("inspector/appearance/green/reset");
    EDITOR_AWAIT(sees(wall, 0, 0.9f));

    editor_click("inspector/material/go to");
    editor_save_picture("inspector-shader");
    editor_fill("inspector/parameters/green", "-3");
    EDITOR_AWAIT(sees(wall, 0, 0));
    assert_saved("assets/dye.material.json", "parameters", "{'green':0}");
    scroll_to_top();
    editor_click("inspector/back");
}

static void machines_settings_and_materials_are_edited(void **state) {
    (void)state;
    write_project("{'name': 'Wall', 'components': {'transform': {'scale': [3, 3, 3]}, "
                  "'mesh': {'model': 'builtin:cube'}, 'appearance': {}}},"
                  "{'components': {'transform': {'position': [0, 0, 4]}, 'camera': {}}}");
    test_write(MACHINE, json("{'format': 1, 'parameters': {'speed': {}}, "
                             "'start': 'idle', 'states': {'idle': {}, 'run': {}}, 'transitions': "
                             "[{'from': 'idle', 'to': 'rnu', 'when': ['not speed < 1']}]}"));
    test_write("assets/paint.material.json", json("{'base_color': [0, 0, 1], 'unlit': true}"));
    test_write("assets/dye.material.json",
               json("{'shader': 'assets/dye.wgsl', 'shader_only': true}"));
    test_write("assets/dye.wgsl", DYE("vec3f(0.0, green, 0.0)"));

    EDITOR_START(".");
    check_machine();
    check_material();
    check_shader();
    check_settings();
    assert_status(desktop_finish(true), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_of_one_entity_and_of_several_are_edited),
        cmocka_unit_test(scripts_prefabs_and_the_running_game_are_edited),
        cmocka_unit_test(machines_settings_and_materials_are_edited),
    };
    return RUN_TESTS(tests);
}
