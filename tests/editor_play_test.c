// Play and the viewport's commands, from editor scripts with no window.
#include "manual.h"
#include "program.h"

#define SCENE "scenes/main.scene.json"

static void write_game(void) {
    write_project("{'id': 'crate', 'name': 'Crate', 'components': {'transform': {'position': "
                  "[0, 5, 0]}, 'mesh': {'model': 'builtin:cube'}, 'collider': {}, "
                  "'rigid_body': {}}},"
                  "{'name': 'Broken', 'components': {'broken': {}}},"
                  "{'name': 'Clock', 'components': {'clock': {}}}");
    test_write(
        "scripts/game.lua",
        "local Clock = reed.component('clock', {ticks = 0, last = 1000, word = ''})\n"
        "function Clock:update()\n"
        "  self.ticks = self.ticks + 1\n"
        "  self.word = 'tick ' .. reed.tick()\n"
        "  if self.ticks >= self.last then reed.quit() end\n"
        "end\n"
        "local Broken = reed.component('broken', {armed = false})\n"
        "function Broken:update() if self.armed then self.entity.transfrom:spin() end end\n");
}

static ReedProcessResult run_script(const char *script) {
    test_write("edit.lua", script);
    return REED("edit", "--headless", "--script=edit.lua");
}

static void test_the_manuals_example_plays_without_touching_the_document(void **state) {
    (void)state;
    write_game();
    const char *before = test_read(SCENE).text;

    // After 30 steps of falling, at 9.81 / 3600 × (1 + 2 + ... + 30) metres below the start.
    ReedProcessResult result =
        run_script(test_format("%s editor.save()", manual_example("editor-viewport.md", "lua")));
    assert_string_equal(assert_status(result, 0).output.data, "3.73\n5.00\n");
    assert_string_equal(test_read(SCENE).text, before);
}

static void test_a_script_error_stops_that_script_alone(void **state) {
    (void)state;
    write_game();
    ReedProcessResult result =
        run_script("assert(editor.play_state() == 'stopped')\n"
                   "editor.run('play') assert(editor.play_state() == 'playing')\n"
                   "editor.run('step') assert(editor.play_state() == 'paused')\n"
                   "editor.game.set('Broken', 'broken', 'armed', true)\n"
                   "editor.step(9) assert(editor.game.tick() == 2) editor.step(8)\n"
                   "print(editor.game.tick(), editor.game.get('Clock', 'clock', 'word'))\n"
                   "editor.game.set('Clock', 'clock', 'last', 12)\n"
                   "editor.step(100)\n"
                   "print(editor.play_state(), editor.get(editor.find('Clock'), 'clock', 'last'))");
    assert_string_equal(result.output.data, "10\ttick 10\nstopped\t1000\n");
    assert_contains(result.log.data, "scripts/game.lua:8");
}

static void test_mistakes_about_the_running_game_are_named(void **state) {
    (void)state;
    write_game();
    const char *cases[][2] = {
        {"editor.game.get('Crate', 'mesh', 'model')", "no game is running"},
        {"editor.play() editor.game.get('Box', 'mesh', 'model')", "no entity \"Box\""},
        {"editor.play() editor.game.get('Crate', 'light', 'range')", "no component \"light\""},
        {"editor.play() editor.game.set('Crate', 'rigid_body', 'mass', -1)", "mass"},
    };
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        assert_contains(assert_status(run_script(cases[i][0]), 1).log.data, cases[i][1]);
    }
}

static void test_each_scene_keeps_its_view_and_a_damaged_file_is_replaced(void **state) {
    (void)state;
    write_game();
    test_write("scenes/other.scene.json", json("{'format': 1, 'entities': []}"));
    test_write(".reed/viewport.json", json("{'settings': {'move_step': -1}, 'views': [["));

    assert_status(run_script("editor.select{editor.find('Crate')}\n"
                             "editor.run('frame_selection') editor.run('view_top')\n"
                             "editor.open('scenes/other.scene.json')\n"
                             "editor.viewport.set_view{pivot = {1, 2, 3}}"),
                  0);

    ReedProcessResult result = run_script("local view = editor.viewport.view()\n"
                                          "print(view.pivot.y, view.pitch, view.orthographic)\n"
                                          "editor.open('scenes/other.scene.json')\n"
                                          "print(editor.viewport.view().pivot.z)");
    assert_string_equal(assert_status(result, 0).output.data, "5.0\t-90.0\ttrue\n3.0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_manuals_example_plays_without_touching_the_document),
        cmocka_unit_test(test_a_script_error_stops_that_script_alone),
        cmocka_unit_test(test_mistakes_about_the_running_game_are_named),
        cmocka_unit_test(test_each_scene_keeps_its_view_and_a_damaged_file_is_replaced),
    };
    return RUN_TESTS(tests);
}
