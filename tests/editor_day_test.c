// All of the editor's panels together, in the real window: from a model file to a saved scene.
#include "editor_window.h"

#define SCENE "scenes/main.scene.json"
#define CRATE REED_SOURCE_FOLDER "/samples/meadow/assets/models/crate.glb"

static double shown(const char *axis) {
    const char *text = editor_text(test_format("inspector/transform/position/%s", axis));
    return parse_json(reed_string(text))->number;
}

static ReedVec3 shown_position(void) {
    return reed_vec3((float)shown("x"), (float)shown("y"), (float)shown("z"));
}

/// Drags the X arrow further the way that it points.
static void move_along_x(void) {
    ReedVec2 center = editor_center("viewport/gizmo/center");
    ReedVec2 arrow = editor_center("viewport/gizmo/x");
    editor_drag_between(arrow, (ReedVec2){2 * arrow.x - center.x, 2 * arrow.y - center.y});
}

static void a_model_is_placed_moved_edited_saved_and_played(void **state) {
    (void)state;
    write_project("{'name': 'Camera', 'components': {'transform': {'position': [0, 2, 6]}, "
                  "'camera': {}}}");
    test_write_bytes("assets/crate.glb", test_read(CRATE));

    // Play moves the crate, which must leave no trace.
    test_write("scripts/lift.lua",
               "local Lift = reed.component('lift', {})\n"
               "function Lift:start() self.entity.transform:translate(0, 50, 0) print('up') end\n");
    EDITOR_START(".");

    EDITOR_AWAIT(editor_has("assets/grid/crate.glb"));
    editor_drag("assets/grid/crate.glb", "viewport/picture");
    assert_string_equal(editor_text("outliner/crate"), "selected");
    ReedVec3 placed = shown_position();

    move_along_x();
    ReedVec3 moved = shown_position();
    assert_true(moved.x > placed.x + 0.2f && moved.y == placed.y && moved.z == placed.z);

    editor_fill("inspector/transform/scale/y", "2.5");
    editor_fill("inspector/transform/position/z", "-7");
    assert_near(shown("z"), -7, 0);
    editor_key("ctrl+z");
    assert_vec3_near(shown_position(), moved, 0);

    editor_click("inspector/add component");
    editor_type("lift");
    editor_key("Return");
    editor_click("bottom tabs/console");
    editor_key("ctrl+s");
    editor_save_picture("day");
    const char *saved = test_read(SCENE).text;

    editor_click("toolbar/play");
    EDITOR_AWAIT(editor_has("console/lines/up"));
    assert_near(shown("y"), moved.y + 50, 0.001);
    editor_click("toolbar/stop");
    assert_vec3_near(shown_position(), moved, 0);

    // With nothing unsaved, closing asks no question.
    editor_key("ctrl+s");
    assert_status(desktop_finish(true), 0);
    assert_string_equal(test_read(SCENE).text, saved);

    const ReedJsonValue *scene = parse_json(reed_string(saved));
    assert_int_equal(json_at(scene, "entities")->count, 2);
    const ReedJsonValue *crate = json_at(scene, "entities.1.components");
    assert_string_equal(json_at(crate, "mesh.model")->string.text, "assets/crate.glb");
    assert_vec3_near(json_vec3(crate, "transform.position"), moved, 0.001);
    assert_vec3_near(json_vec3(crate, "transform.scale"), reed_vec3(1, 2.5f, 1), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_is_placed_moved_edited_saved_and_played),
    };
    return RUN_TESTS(tests);
}
